//! Hardware modes. A row holds what is so in the default mode, and lists the modes that differ.

use super::{HwModeId, RegClassId, RegClassInfo, RegisterInfo, SubRegIndexId, SubRegIndexInfo};

pub(super) const ONLY_DEFAULT: &[HwModeInfo<'static>] = &[HwModeInfo::new("DefaultMode", "")];

/// A variant of a target, such as the 64-bit one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HwModeInfo<'a> {
    /// Its name in the description.
    pub name: &'a str,
    /// The features that turn it on, as in `+64bit`. Empty if the description says so only in C++.
    pub features: &'a str,
}

impl<'a> HwModeInfo<'a> {
    /// The mode that `features` turn on.
    pub const fn new(name: &'a str, features: &'a str) -> Self {
        Self { name, features }
    }
}

/// A class's sizes and types in a mode other than the default one.
#[derive(Clone, Copy, Debug)]
pub struct ClassInMode<'a> {
    mode: HwModeId,
    size: u32,
    spill: (u32, u32),
    types: &'a [&'a str],
}

impl<'a> ClassInMode<'a> {
    /// In `mode`, values of `size` bits and these `types` spill to a slot of this size and alignment.
    pub const fn new(mode: HwModeId, size: u32, spill: (u32, u32), types: &'a [&'a str]) -> Self {
        Self { mode, size, spill, types }
    }
}

/// Where a sub-register lies in a mode other than the default one.
#[derive(Clone, Copy, Debug)]
pub struct IndexInMode {
    mode: HwModeId,
    size: Option<u32>,
    offset: Option<u32>,
}

impl IndexInMode {
    /// In `mode`, the part is `size` bits from bit `offset` on.
    pub const fn new(mode: HwModeId, size: Option<u32>, offset: Option<u32>) -> Self {
        Self { mode, size, offset }
    }
}

impl<'a> RegisterInfo<'a> {
    /// Sets the table of hardware modes, of which the default one is the first.
    pub const fn with_modes(self, modes: &'a [HwModeInfo<'a>]) -> Self {
        Self { modes, ..self }
    }

    /// Every hardware mode, the default one first.
    pub fn modes(&self) -> impl Iterator<Item = HwModeId> + use<> {
        (0..self.modes.len() as u16).map(HwModeId::new)
    }

    /// The row of `mode`.
    pub fn mode(&self, mode: impl Into<HwModeId>) -> &'a HwModeInfo<'a> {
        &self.modes[mode.into().index()]
    }

    /// The row of `class`, with the sizes and types that it has in `mode`.
    pub fn class_in_mode(
        &self,
        class: impl Into<RegClassId>,
        mode: impl Into<HwModeId>,
    ) -> RegClassInfo<'a> {
        let (row, mode) = (*self.class(class), mode.into());
        row.modes.iter().find(|other| other.mode == mode).map_or(row, |other| {
            RegClassInfo { size: other.size, types: other.types, ..row }
                .spill(other.spill.0, other.spill.1)
        })
    }

    /// The row of `index`, with the size and offset that it has in `mode`.
    pub fn index_in_mode(
        &self,
        index: impl Into<SubRegIndexId>,
        mode: impl Into<HwModeId>,
    ) -> SubRegIndexInfo<'a> {
        let (row, mode) = (*self.sub_reg_index(index), mode.into());
        let other = row.modes.iter().find(|other| other.mode == mode);
        other.map_or(row, |other| SubRegIndexInfo { size: other.size, offset: other.offset, ..row })
    }
}
