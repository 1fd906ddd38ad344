//! Rows of bits, of which some may be undefined.

use core::fmt::{self, Write};

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

/// A value of any width, with element 0 of a vector lowest.
///
/// Every bit has a concrete setting. An undefined one could as well have had the other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bits {
    width: u32,
    value: UBig,
    undefined: UBig,
}

/// The number whose lowest `count` bits are set.
pub(super) fn ones(count: u32) -> UBig {
    UBig::ones(count as usize)
}

fn cut(mut number: UBig, width: u32) -> UBig {
    number.clear_high_bits(width as usize);
    number
}

impl Bits {
    /// The lowest `width` bits of `value`.
    pub fn new(width: u32, value: impl Into<UBig>) -> Self {
        Self { width, value: cut(value.into(), width), undefined: UBig::ZERO }
    }

    /// The lowest `width` bits of `value` in two's complement.
    pub fn signed(width: u32, value: impl Into<IBig>) -> Self {
        Self::new(width, (value.into() & IBig::from(ones(width))).into_parts().1)
    }

    /// Zeros, all undefined.
    pub fn undefined(width: u32) -> Self {
        Self { width, value: UBig::ZERO, undefined: ones(width) }
    }

    /// These bytes, the first lowest.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self::new(bytes.len() as u32 * 8, UBig::from_le_bytes(bytes))
    }

    /// The same, with the bits of `mask` undefined too.
    pub fn with_undefined(self, mask: impl Into<UBig>) -> Self {
        Self { undefined: cut(self.undefined | mask.into(), self.width), ..self }
    }

    /// The same concrete bits, all defined.
    pub fn frozen(self) -> Self {
        Self { undefined: UBig::ZERO, ..self }
    }

    /// How many bits it has.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its concrete bits.
    pub fn value(&self) -> &UBig {
        &self.value
    }

    /// Its concrete bits, read in two's complement.
    pub fn signed_value(&self) -> IBig {
        let value = IBig::from(self.value.clone());
        if self.top_of(&self.value) { value - (IBig::ONE << self.width as usize) } else { value }
    }

    /// The lowest 128 of its concrete bits.
    pub fn low(&self) -> u128 {
        u128::try_from(&self.value).unwrap_or_else(|_| &self.value & u128::MAX)
    }

    /// The mask of its undefined bits.
    pub fn undefined_bits(&self) -> &UBig {
        &self.undefined
    }

    /// Whether no bit is undefined.
    pub fn is_defined(&self) -> bool {
        self.undefined.is_zero()
    }

    /// Whether its concrete bits are those of `spec`, wherever those are defined.
    pub fn refines(&self, spec: &Self) -> bool {
        self.width == spec.width && &self.value | &spec.undefined == spec.possible_ones()
    }

    /// The `width` bits from `offset` on. Any past the end are zeros.
    pub fn extract(&self, offset: u32, width: u32) -> Self {
        self.map(width, |bits| bits >> offset as usize)
    }

    /// The pieces side by side, the first lowest.
    pub fn concat<'a>(pieces: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::new(0, UBig::ZERO);
        for piece in pieces {
            all.value |= &piece.value << all.width as usize;
            all.undefined |= &piece.undefined << all.width as usize;
            all.width += piece.width;
        }
        all
    }

    /// Extended with zeros, or cut, to `width` bits.
    pub fn zext(&self, width: u32) -> Self {
        self.map(width, UBig::clone)
    }

    /// Extended with its sign, or cut, to `width` bits.
    pub fn sext(&self, width: u32) -> Self {
        self.map(width, |bits| match self.top_of(bits) {
            true => bits | (ones(width.saturating_sub(self.width)) << self.width as usize),
            false => bits.clone(),
        })
    }

    /// Moves the bits about, whether they are defined or not.
    pub(super) fn map(&self, width: u32, place: impl Fn(&UBig) -> UBig) -> Self {
        let undefined =
            if self.is_defined() { UBig::ZERO } else { cut(place(&self.undefined), width) };
        Self { width, value: cut(place(&self.value), width), undefined }
    }

    /// The same, but wholly undefined unless `defined`.
    pub(super) fn defined_if(self, defined: bool) -> Self {
        if defined { self } else { Self { undefined: ones(self.width), ..self } }
    }

    /// The least that it could be.
    pub(super) fn certain_ones(&self) -> UBig {
        self.possible_ones() ^ &self.undefined
    }

    /// The most that it could be.
    pub(super) fn possible_ones(&self) -> UBig {
        &self.value | &self.undefined
    }

    fn top_of(&self, bits: &UBig) -> bool {
        self.width > 0 && bits.bit(self.width as usize - 1)
    }
}

/// In hexadecimal, with `?` for a digit that has an undefined bit.
impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("0x")?;
        (0..self.width.div_ceil(4)).rev().map(|at| self.extract(at * 4, 4)).try_for_each(|digit| {
            if digit.is_defined() { write!(f, "{:x}", digit.low()) } else { f.write_char('?') }
        })
    }
}

impl fmt::Debug for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "s{} {:#x}", self.width, self.value)?;
        if self.is_defined() { Ok(()) } else { write!(f, " (undefined {:#x})", self.undefined) }
    }
}
