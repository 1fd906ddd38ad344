//! The registers that calls preserve.

use super::{CalleeSavedId, RegId, RegRun, RegisterInfo};

/// What one `CalleeSavedRegs` record says.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CalleeSavedInfo<'a> {
    /// Its name in the description.
    pub name: &'a str,
    saved: &'a [RegRun],
    preserved: &'a [RegRun],
}

impl<'a> CalleeSavedInfo<'a> {
    /// A callee saves `saved`, so that its caller finds all of `preserved` unchanged.
    pub const fn new(name: &'a str, saved: &'a [RegRun], preserved: &'a [RegRun]) -> Self {
        Self { name, saved, preserved }
    }

    /// The registers that a callee saves, in the order of their stack slots.
    pub fn saved(&self) -> impl Iterator<Item = RegId> + use<'a> {
        RegRun::chain(self.saved)
    }

    /// Whether a call leaves every bit of `reg` as it was.
    pub fn preserves(&self, reg: impl Into<RegId>) -> bool {
        let reg = reg.into();
        self.preserved.iter().any(|run| run.find(reg).is_some())
    }
}

impl<'a> RegisterInfo<'a> {
    /// Sets the table of the sets of callee-saved registers.
    pub const fn with_callee_saved(self, callee_saved: &'a [CalleeSavedInfo<'a>]) -> Self {
        Self { callee_saved, ..self }
    }

    /// Every set of callee-saved registers.
    pub fn callee_saved_sets(&self) -> impl Iterator<Item = CalleeSavedId> + use<> {
        (0..self.callee_saved.len() as u16).map(CalleeSavedId::new)
    }

    /// The row of `set`.
    pub fn callee_saved(&self, set: impl Into<CalleeSavedId>) -> &'a CalleeSavedInfo<'a> {
        &self.callee_saved[set.into().index()]
    }
}
