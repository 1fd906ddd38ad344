//! Low-level types.

use core::fmt;

/// The type of a value: a scalar `sN`, a pointer `pN`, or a vector of either.
///
/// A scalar is only bits; the opcode decides whether they are an integer or a float.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ty {
    /// 1 for what is no vector.
    count: u16,
    address_space: Option<u32>,
    element_size: u32,
}

impl Ty {
    /// The scalar of `size` bits.
    pub const fn scalar(size: u32) -> Self {
        Self { count: 1, address_space: None, element_size: size }
    }

    /// The pointer of `size` bits into `address_space`.
    pub const fn pointer(address_space: u32, size: u32) -> Self {
        Self { count: 1, address_space: Some(address_space), element_size: size }
    }

    /// The vector of `count` of `element`'s elements. A vector of one is its element.
    pub const fn vector(count: u16, element: Self) -> Self {
        Self { count, ..element }
    }

    /// Its size in bits, or `u32::MAX` if that does not fit.
    pub const fn size(self) -> u32 {
        self.element_size.saturating_mul(self.count as u32)
    }

    /// A vector's element; any other type is its own.
    pub const fn element(self) -> Self {
        Self { count: 1, ..self }
    }

    /// How many elements it has: 1 unless it is a vector.
    pub const fn element_count(self) -> u16 {
        self.count
    }

    /// Where it points, or where its elements do.
    pub const fn address_space(self) -> Option<u32> {
        self.address_space
    }

    /// Whether it is neither a pointer nor a vector.
    pub const fn is_scalar(self) -> bool {
        !self.is_vector() && self.address_space.is_none()
    }

    /// Whether it is one pointer.
    pub const fn is_pointer(self) -> bool {
        !self.is_vector() && self.address_space.is_some()
    }

    /// Whether it has several elements.
    pub const fn is_vector(self) -> bool {
        self.count != 1
    }
}

/// As MIR spells it: `s32`, `p1`, `<2 x s16>`.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.address_space {
            _ if self.is_vector() => write!(f, "<{} x {}>", self.count, self.element()),
            Some(space) => write!(f, "p{space}"),
            None => write!(f, "s{}", self.element_size),
        }
    }
}

impl fmt::Debug for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
