//! The types of intrinsics.

/// What a caller may choose for an overloaded type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overload {
    /// Any type.
    Any,
    /// An integer, or a vector of them.
    Integer,
    /// A float, or a vector of them.
    Float,
    /// A vector.
    Vector,
    /// A pointer into any address space.
    Pointer,
    /// A vector of pointers, as long as the vector in this slot.
    PointersLike(u8),
}

/// The type of a result or parameter.
///
/// The types that a caller chooses are numbered from 0, results first, which is their order in a
/// mangled name. A *slot* is such a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IrType<'a> {
    /// An integer of so many bits.
    Integer(u32),
    /// A pointer into this address space.
    Pointer(u32),
    /// The value type of this name, such as `f32`, `bf16` or `token`.
    Named(&'a str),
    /// So many elements of a type.
    Vector(u32, &'a IrType<'a>),
    /// A multiple of so many elements of a type.
    ScalableVector(u32, &'a IrType<'a>),
    /// Any number of further parameters.
    VarArg,
    /// The caller's choice for this slot.
    Overloaded(u8, Overload),
    /// The type in this slot.
    Same(u8),
    /// The type in this slot, with elements twice as wide.
    Extended(u8),
    /// The type in this slot, with elements half as wide.
    Truncated(u8),
    /// The element of the vector in this slot.
    ElementOf(u8),
    /// The type in this slot, with integers of the same width for elements.
    AsIntegers(u8),
    /// The given type, or if this slot has a vector, as many elements of it.
    SameLength(u8, &'a IrType<'a>),
    /// The vector in this slot, with its length divided by a number.
    Fraction(u8, u32),
    /// The vector in this slot, with each element split into so many.
    Subdivided(u8, u32),
}

/// What an intrinsic gives and takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Signature<'a> {
    /// Its results. Several are returned as a struct.
    pub results: &'a [IrType<'a>],
    /// Its parameters.
    pub params: &'a [IrType<'a>],
}

impl<'a> Signature<'a> {
    /// The signature with these types.
    pub const fn new(results: &'a [IrType<'a>], params: &'a [IrType<'a>]) -> Self {
        Self { results, params }
    }

    /// What each slot may hold.
    pub fn overloads(&self) -> impl Iterator<Item = Overload> + use<'a> {
        self.results.iter().chain(self.params).filter_map(|ty| match *ty {
            IrType::Overloaded(_, overload) => Some(overload),
            _ => None,
        })
    }

    /// Whether a caller chooses any type.
    pub fn is_overloaded(&self) -> bool {
        self.overloads().next().is_some()
    }
}
