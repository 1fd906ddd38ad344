//! The classes that each bank covers, as LLVM's GlobalISel counts them.

use super::{HwModeId, RegBankId, RegClassId};

/// A bank, and the classes that it covers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BankCoverage<'a> {
    /// Its name in MIR, where it is written in lower case.
    pub name: &'a str,
    /// In ascending order: the classes that it lists, their subclasses, and the classes that hold
    /// all the parts of one of those at some index.
    pub classes: &'a [RegClassId],
    sizes: &'a [u32],
}

impl<'a> BankCoverage<'a> {
    /// A bank that covers `classes`, the widest of which has these `sizes` in the hardware modes.
    pub const fn new(name: &'a str, sizes: &'a [u32], classes: &'a [RegClassId]) -> Self {
        Self { name, classes, sizes }
    }
}

/// What `--gen-register-bank` emits. Its ids are those of the same target's
/// [`RegisterInfo`](super::RegisterInfo), and its methods likewise panic on any other.
#[derive(Clone, Copy, Debug)]
pub struct RegBankTable<'a>(&'a [BankCoverage<'a>]);

impl<'a> RegBankTable<'a> {
    /// The table of these banks.
    pub const fn new(banks: &'a [BankCoverage<'a>]) -> Self {
        Self(banks)
    }

    /// Every bank.
    pub fn banks(&self) -> impl Iterator<Item = RegBankId> + use<> {
        (0..self.0.len() as u16).map(RegBankId::new)
    }

    /// The row of `bank`.
    pub fn bank(&self, bank: impl Into<RegBankId>) -> &'a BankCoverage<'a> {
        &self.0[bank.into().index()]
    }

    /// Whether a value in `bank` may be given `class`.
    pub fn covers(&self, bank: impl Into<RegBankId>, class: impl Into<RegClassId>) -> bool {
        self.bank(bank).classes.binary_search(&class.into()).is_ok()
    }

    /// The bank that covers `class`, if only one does.
    pub fn bank_of(&self, class: impl Into<RegClassId>) -> Option<RegBankId> {
        let class = class.into();
        let mut banks = self.banks().filter(|&bank| self.covers(bank, class));
        banks.next().filter(|_| banks.next().is_none())
    }

    /// The largest spill size, in bits, of the classes that `bank` covers.
    pub fn size(&self, bank: impl Into<RegBankId>, mode: impl Into<HwModeId>) -> u32 {
        self.bank(bank).sizes[mode.into().index()]
    }
}
