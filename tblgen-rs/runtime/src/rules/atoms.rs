//! What an instruction holds besides values and integers.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Half, Single};

/// Declares an enum whose variants have names, with a list of them all.
macro_rules! named_enum {
    ($(#[$doc:meta])* $enum:ident { $($variant:ident = $name:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $(#[doc = concat!("`", $name, "`.")] $variant),*
        }

        impl $enum {
            /// Each of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// How MIR spells it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }
    };
}

named_enum! {
    /// What a comparison tests.
    Predicate {
        IntEq = "eq",
        IntNe = "ne",
        IntUgt = "ugt",
        IntUge = "uge",
        IntUlt = "ult",
        IntUle = "ule",
        IntSgt = "sgt",
        IntSge = "sge",
        IntSlt = "slt",
        IntSle = "sle",
        FloatFalse = "false",
        FloatOeq = "oeq",
        FloatOgt = "ogt",
        FloatOge = "oge",
        FloatOlt = "olt",
        FloatOle = "ole",
        FloatOne = "one",
        FloatOrd = "ord",
        FloatUno = "uno",
        FloatUeq = "ueq",
        FloatUgt = "ugt",
        FloatUge = "uge",
        FloatUlt = "ult",
        FloatUle = "ule",
        FloatUne = "une",
        FloatTrue = "true",
    }
}

impl Predicate {
    /// The comparison of integers that MIR calls `name`.
    pub fn int(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|each| each.is_int() && each.name() == name)
    }

    /// The comparison of floats that MIR calls `name`.
    pub fn float(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|each| !each.is_int() && each.name() == name)
    }

    /// Whether it compares integers.
    pub fn is_int(self) -> bool {
        self < Self::FloatFalse
    }
}

named_enum! {
    /// A promise or a licence that MIR writes before an opcode.
    Flag {
        Nnan = "nnan",
        Ninf = "ninf",
        Nsz = "nsz",
        Arcp = "arcp",
        Contract = "contract",
        Afn = "afn",
        Reassoc = "reassoc",
        NoFpExcept = "nofpexcept",
        Nuw = "nuw",
        Nsw = "nsw",
        Exact = "exact",
        Disjoint = "disjoint",
        Inbounds = "inbounds",
    }
}

/// Some [`Flag`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FlagSet(u32);

impl FlagSet {
    /// No flag.
    pub const EMPTY: Self = Self(0);

    /// These and `flag`.
    pub const fn with(self, flag: Flag) -> Self {
        Self(self.0 | 1 << flag as u32)
    }

    /// Whether `flag` is among them.
    pub const fn contains(self, flag: Flag) -> bool {
        self.0 == self.with(flag).0
    }

    /// These and those of `other` that are about floats.
    pub(super) const fn with_float_flags(self, other: Self) -> Self {
        Self(self.0 | other.0 & ((1 << Flag::Nuw as u32) - 1))
    }
}

/// An operand that rules only pass on. The number means something to the host alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(u64);

impl SymbolId {
    /// The symbol that the host knows as `number`.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// What the host knows it as.
    pub const fn number(self) -> u64 {
        self.0
    }
}

/// The bits of the IEEE number of `size` bits that is nearest to the decimal or hexadecimal `text`.
pub fn float_bits(size: u32, text: &str) -> Option<u64> {
    fn parse<F: Float>(text: &str) -> Option<u64> {
        text.parse::<F>().ok().map(|float| float.to_bits() as u64)
    }
    match size {
        16 => parse::<Half>(text),
        32 => parse::<Single>(text),
        64 => parse::<Double>(text),
        _ => None,
    }
}
