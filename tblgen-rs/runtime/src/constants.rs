//! The constants that an instruction can hold in the place of a register.

/// How an instruction holds a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// In the operand's own field, at no cost.
    Inline,
    /// In the one extra word that an instruction may have.
    Literal,
}

/// The constants that a register operand takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constants<'a> {
    /// Its name in the description.
    pub name: &'a str,
    /// How many bits of a constant the instruction reads, from 1 to 64.
    pub size: u32,
    /// The least and the greatest of the inline integers.
    pub integers: (i64, i64),
    /// The bits of the other inline constants.
    pub patterns: &'a [u64],
    /// The bits that may be set in a literal.
    pub literal_bits: u64,
}

impl<'a> Constants<'a> {
    /// Constants of `size` bits, of which only `integers` are inline, and none can be a literal.
    pub const fn new(name: &'a str, size: u32, integers: (i64, i64)) -> Self {
        Self { name, size, integers, patterns: &[], literal_bits: 0 }
    }

    setters! {
        patterns: &'a [u64],
        literal_bits: u64,
    }

    /// The bits of `value` that the instruction reads, as a signed number.
    pub const fn read(&self, value: i64) -> i64 {
        value << (64 - self.size) >> (64 - self.size)
    }

    /// How the operand holds `value`, if it can.
    pub fn encoding(&self, value: i64) -> Option<Encoding> {
        let bits = value.cast_unsigned() & (u64::MAX >> (64 - self.size));
        let (least, greatest) = self.integers;
        if (least..=greatest).contains(&self.read(value)) || self.patterns.contains(&bits) {
            Some(Encoding::Inline)
        } else {
            (bits & !self.literal_bits == 0).then_some(Encoding::Literal)
        }
    }
}
