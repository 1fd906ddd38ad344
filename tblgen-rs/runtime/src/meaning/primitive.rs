//! The primitives and what they take. The prelude's `meanings.td` documents each under its name.

/// What a primitive takes as one of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Param {
    /// The type of its result.
    Type,
    /// A value of the same size as its other such arguments, or an integer that stands for one.
    Operand,
    /// Likewise a float, or a text that stands for one.
    Float,
    /// A value of any size.
    Value,
    /// A value of one bit.
    Bit,
    /// A pointer.
    Address,
    /// A value of any size, or an integer.
    Amount,
    /// Values and lists of them, to the end of the arguments.
    Pieces,
    /// An integer.
    Integer,
    /// The name of a [`Rounding`].
    Mode,
    /// A text.
    Text,
}

/// Where a number goes that lies between two that can be represented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rounding {
    /// To the nearer, or else the even one.
    Even,
    /// To the nearer, or else away from zero.
    Away,
    /// Towards zero.
    Zero,
    /// To the greater.
    Up,
    /// To the lesser.
    Down,
}

impl Rounding {
    /// The mode that descriptions call `name`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "even" => Self::Even,
            "away" => Self::Away,
            "zero" => Self::Zero,
            "up" => Self::Up,
            "down" => Self::Down,
            _ => return None,
        })
    }
}

/// What a primitive yields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Yield {
    Nothing,
    /// A scalar of this size.
    Scalar(u32),
    /// A value of the type that it is given, or else of its operands' type.
    Alike,
}

/// What a primitive works on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Domain {
    Bits,
    Floats,
    /// Floats, with results that need not be correctly rounded.
    Approximations,
    /// The values of other lanes.
    Lanes,
    /// Memory, state and the like, for each lane in turn.
    Effects,
}

macro_rules! primitives {
    ($($domain:ident { $(
        $params:tt -> $yield:expr => $($variant:ident $name:literal),+;
    )* })*) => {
        /// An operation that meanings are made of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Primitive {
            $($($(#[doc = concat!("`", $name, "`.")] $variant,)+)*)*
        }

        impl Primitive {
            /// Each of them.
            pub const ALL: &[Self] = &[$($($(Self::$variant,)+)*)*];

            /// Its name in descriptions.
            pub const fn name(self) -> &'static str {
                match self {
                    $($($(Self::$variant => $name,)+)*)*
                }
            }

            /// What it takes.
            pub const fn params(self) -> &'static [Param] {
                use Param::*;
                match self {
                    $($($(Self::$variant)|+ => &$params,)*)*
                }
            }

            pub(super) const fn yields(self) -> Yield {
                use Yield::*;
                match self {
                    $($($(Self::$variant)|+ => $yield,)*)*
                }
            }

            pub(super) const fn domain(self) -> Domain {
                match self {
                    $($($(Self::$variant)|+ => Domain::$domain,)*)*
                }
            }
        }
    };
}

primitives! {
    Bits {
        [Type, Integer] -> Alike => Constant "bv";
        [Type] -> Alike => Undefined "undefined";
        [Type, Value] -> Alike => Cast "cast", ZeroExtend "zext", SignExtend "sext";
        [Type, Value, Integer] -> Alike => Extract "extract";
        [Pieces] -> Alike => Concat "concat";
        [Bit, Operand, Operand] -> Alike => Ite "ite";
        [Operand, Operand] -> Alike => Add "bvadd", Sub "bvsub", Mul "bvmul", UDiv "bvudiv",
            URem "bvurem", SDiv "bvsdiv", SRem "bvsrem", And "bvand", Or "bvor", Xor "bvxor";
        [Operand] -> Alike => Not "bvnot", LeadingZeros "bvclz", TrailingZeros "bvctz",
            CountOnes "bvpopcount";
        [Operand, Amount] -> Alike => Shl "bvshl", LShr "bvlshr", AShr "bvashr";
        [Operand, Operand] -> Scalar(1) => Eq "bveq", Ne "bvne", Ult "bvult", Ule "bvule",
            Slt "bvslt", Sle "bvsle";
        [] -> Scalar(32) => LaneCount "lane_count";
    }
    Floats {
        [Float, Float] -> Alike => FAdd "fp_add", FSub "fp_sub", FMul "fp_mul", FDiv "fp_div",
            FRem "fp_rem";
        [Float, Float, Float] -> Alike => Fma "fp_fma";
        [Float] -> Alike => Sqrt "fp_sqrt", FlushInput "flush_input", FlushOutput "flush_output";
        [Float, Float, Float, Amount] -> Alike => ScaledFma "fp_fma_scaled";
        [Float, Amount] -> Alike => Scale "fp_scale";
        [Float] -> Scalar(32) => Exponent "fp_exponent";
        [Float, Mode] -> Alike => Round "fp_round";
        [Type, Float, Mode] -> Alike => Convert "fp_convert";
        [Type, Value] -> Alike => FromInt "fp_from_int";
        [Type, Float] -> Alike => ToInt "fp_to_int";
        [Float, Float] -> Scalar(1) => FEq "fp_eq", FLt "fp_lt";
        [Float] -> Scalar(1) => IsNan "fp_is_nan";
    }
    Approximations {
        [Float] -> Alike => Exp "fp_exp", Exp2 "fp_exp2", Exp10 "fp_exp10", Log "fp_log",
            Log2 "fp_log2", Log10 "fp_log10", Sin "fp_sin", Cos "fp_cos", Tan "fp_tan",
            Asin "fp_asin", Acos "fp_acos", Atan "fp_atan", Sinh "fp_sinh", Cosh "fp_cosh",
            Tanh "fp_tanh";
        [Float, Float] -> Alike => Pow "fp_pow", Atan2 "fp_atan2";
        [Float, Integer] -> Alike => Approximate "approximate";
    }
    Lanes {
        [Bit] -> Scalar(64) => Ballot "ballot";
        [Operand, Amount] -> Alike => ReadLane "read_lane";
    }
    Effects {
        [Type, Address] -> Alike => Load "load";
        [Bit, Type, Address] -> Alike => LoadIf "load_if";
        [Value, Address] -> Nothing => Store "store";
        [Bit, Value, Address] -> Nothing => StoreIf "store_if";
        [Address, Address, Amount] -> Nothing => CopyMemory "copy_memory";
        [Address, Value, Amount] -> Nothing => FillMemory "fill_memory";
        [] -> Scalar(32) => LaneId "lane_id";
        [Type, Text] -> Alike => ReadState "read_state";
        [Text, Value] -> Nothing => WriteState "write_state";
        [Bit, Text] -> Nothing => Assume "assume";
    }
}

impl Primitive {
    /// Whether its result need not be correctly rounded.
    pub const fn is_approximate(self) -> bool {
        matches!(self.domain(), Domain::Approximations)
    }

    /// Whether it yields a value.
    pub const fn has_result(self) -> bool {
        !matches!(self.yields(), Yield::Nothing)
    }
}
