//! The question that legality and bank tables answer.

use alloc::string::String;

use super::{Flag, FlagSet};
use crate::{FeatureId, FeatureSet, OpcodeId, RegBankId, Ty};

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
    /// For each input in turn, its value if it is an immediate.
    pub immediates: &'a [Option<i64>],
    /// Its flags.
    pub flags: FlagSet,
    /// What is known about its function, sorted by name.
    pub settings: &'a [Setting],
    /// Whether it does the same in every lane.
    pub uniform: bool,
    /// The banks of the values that it reads, once they have banks.
    pub input_banks: Option<&'a [RegBankId]>,
    /// What answers in place of the features, flags and settings, while a tool searches them.
    #[doc(hidden)]
    pub circumstances: Option<&'a dyn Circumstances>,
}

/// Something about an instruction or its function that rules can ask.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question<'a> {
    Setting(&'a str),
    Flag(Flag),
    Volatile,
    Invariant,
    AccessFlag(&'a str),
}

/// Answers that are settled only as they are asked for, so that a search splits no sooner.
#[doc(hidden)]
pub trait Circumstances: core::fmt::Debug {
    fn has(&self, feature: FeatureId) -> bool;
    fn answer(&self, question: Question<'_>, default: i128) -> i128;
}

impl<'a> Query<'a> {
    /// A divergent instruction that touches no memory.
    pub const fn new(opcode: OpcodeId, types: &'a [Ty], features: &'a FeatureSet) -> Self {
        Self {
            opcode,
            types,
            features,
            memory: None,
            immediates: &[],
            flags: FlagSet::EMPTY,
            settings: &[],
            uniform: false,
            input_banks: None,
            circumstances: None,
        }
    }

    setters! {
        memory: Option<Access<'a>>,
        immediates: &'a [Option<i64>],
        flags: FlagSet,
        settings: &'a [Setting],
        uniform: bool,
        input_banks: Option<&'a [RegBankId]>,
    }

    /// Whether all of `features` are on.
    #[inline]
    pub fn has_all(&self, features: &[FeatureId]) -> bool {
        match self.circumstances {
            None => self.features.contains_all(features),
            Some(open) => features.iter().all(|&feature| open.has(feature)),
        }
    }

    /// Whether what is `known` to hold does, or else may be taken to.
    pub(super) fn holds(&self, question: Question<'_>, known: bool) -> bool {
        known || self.circumstances.is_some_and(|open| open.answer(question, 0) != 0)
    }

    /// The value of the setting called `name`, if the function has it.
    pub fn setting(&self, name: &str) -> Option<i64> {
        let found = self.settings.binary_search_by(|setting| setting.0.as_str().cmp(name));
        found.ok().map(|at| self.settings[at].1)
    }
}

/// The name and value of a fact about a function, such as its floating-point mode.
pub type Setting = (String, i64);

/// A memory access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Access<'a> {
    /// What it transfers.
    pub ty: Ty,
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
    /// A plain access, whose alignment is in bits.
    pub const fn new(ty: Ty, align: u64) -> Self {
        Self { ty, align, atomic: false, volatile: false, invariant: false, flags: "" }
    }

    setters! { atomic: bool, volatile: bool, invariant: bool, flags: &'a str }
}
