//! What encoders, allocators and debuggers know a register by.

use super::{RegId, RegInfo, RegisterInfo};

impl<'a> RegisterInfo<'a> {
    /// Sets, for each DWARF flavour, the register of each number, in ascending order of number.
    pub const fn with_dwarf(self, dwarf: &'a [&'a [(u32, RegId)]]) -> Self {
        Self { dwarf, ..self }
    }

    /// The number of `reg` in machine code. A tuple has that of its first part.
    pub fn encoding(&self, reg: impl Into<RegId>) -> u16 {
        self.lead(reg.into()).encoding
    }

    /// What using `reg` costs over other registers, in the target's cost model number `model`.
    pub fn cost_per_use(&self, reg: impl Into<RegId>, model: usize) -> u8 {
        self.lead(reg.into()).costs.get(model).copied().unwrap_or(0)
    }

    /// Whether `reg` always holds the same value.
    pub fn is_constant(&self, reg: impl Into<RegId>) -> bool {
        self.lead(reg.into()).constant
    }

    /// Whether `reg` only names bits that no instruction can address.
    pub fn is_artificial(&self, reg: impl Into<RegId>) -> bool {
        self.lead(reg.into()).artificial
    }

    /// How many DWARF numberings the target has. X86 has three, for instance.
    pub fn dwarf_flavours(&self) -> usize {
        self.dwarf.len()
    }

    /// The DWARF number of `reg` in the numbering `flavour`. A tuple has none.
    pub fn dwarf_number(&self, reg: impl Into<RegId>, flavour: usize) -> Option<u32> {
        let reg = Some(reg.into()).filter(|reg| reg.family().is_none())?;
        self.lead(reg).dwarf.get(flavour).and_then(|&number| number.try_into().ok())
    }

    /// The register that has a DWARF number of its own, rather than through `DwarfAlias`.
    pub fn register_by_dwarf_number(&self, number: u32, flavour: usize) -> Option<RegId> {
        let rows = self.dwarf.get(flavour)?;
        rows.binary_search_by_key(&number, |&(number, _)| number).ok().map(|at| rows[at].1)
    }

    /// The row of `reg`, or for a tuple that of the declared register that it starts with.
    fn lead(&self, mut reg: RegId) -> &'a RegInfo<'a> {
        while reg.family().is_some() {
            reg = self.subs(reg)[0].of(reg.position);
        }
        &self.registers[usize::from(reg.position)]
    }
}
