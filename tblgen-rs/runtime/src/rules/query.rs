//! The question that legality and bank tables answer.

use crate::{FeatureSet, OpcodeId, RegBankId, Ty};

/// An instruction, as far as a table row can see it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Query<'a> {
    /// Its opcode or intrinsic.
    pub opcode: OpcodeId,
    /// Its types, by type index.
    pub types: &'a [Ty],
    /// The processor's features.
    pub features: &'a FeatureSet,
    /// Its memory access.
    pub memory: Option<Access<'a>>,
    /// Whether it does the same in every lane.
    pub uniform: bool,
    /// The banks of the values that it reads, once they have banks.
    pub input_banks: Option<&'a [RegBankId]>,
}

impl<'a> Query<'a> {
    /// A divergent instruction that touches no memory.
    pub const fn new(opcode: OpcodeId, types: &'a [Ty], features: &'a FeatureSet) -> Self {
        Self { opcode, types, features, memory: None, uniform: false, input_banks: None }
    }

    setters! { memory: Option<Access<'a>>, uniform: bool, input_banks: Option<&'a [RegBankId]> }
}

/// A memory access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access<'a> {
    /// How many bits it transfers.
    pub size: u64,
    /// What its address is a multiple of, in bits.
    pub align: u64,
    /// Whether it is atomic.
    pub atomic: bool,
    /// Whether it is volatile.
    pub volatile: bool,
    /// Whether the memory never changes.
    pub invariant: bool,
    /// The names of the target's own flags that it has, with spaces between them.
    pub flags: &'a str,
}

impl<'a> Access<'a> {
    /// A plain access. Both measures are in bits.
    pub const fn new(size: u64, align: u64) -> Self {
        Self { size, align, atomic: false, volatile: false, invariant: false, flags: "" }
    }

    setters! { atomic: bool, volatile: bool, invariant: bool, flags: &'a str }
}
