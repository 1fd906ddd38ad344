//! Registers, their parts, their classes and their banks.
//!
//! The tables list each register's sub-registers, each class's members and each class's
//! subclasses. Super-registers, compositions, units and the narrowing of classes are derived from
//! those three, so no two tables can disagree.

mod banks;
mod calls;
mod classes;
mod ids;
mod modes;
mod names;
mod numbers;
mod rows;
mod units;

pub use banks::{BankCoverage, RegBankTable};
pub use calls::CalleeSavedInfo;
pub use ids::{CalleeSavedId, HwModeId, RegBankId, RegClassId, RegId, SubRegIndexId};
pub use modes::{ClassInMode, HwModeInfo, IndexInMode};
pub use names::{RegName, name_order};
pub use rows::{
    ClassVariant, RegBankInfo, RegClassInfo, RegInfo, RegRun, SubReg, SubRegIndexInfo, TupleFamily,
};
pub use units::{LaneBitmask, RegUnitId};

/// A target's register tables, and the lookups over them.
///
/// Methods take ids, or the generated enums that convert to them. They panic on an id from
/// another target's tables.
#[derive(Clone, Copy, Debug)]
pub struct RegisterInfo<'a> {
    registers: &'a [RegInfo<'a>],
    tuples: &'a [TupleFamily<'a>],
    indices: &'a [SubRegIndexInfo<'a>],
    classes: &'a [RegClassInfo<'a>],
    banks: &'a [RegBankInfo<'a>],
    modes: &'a [HwModeInfo<'a>],
    dwarf: &'a [&'a [(u32, RegId)]],
    callee_saved: &'a [CalleeSavedInfo<'a>],
}

impl<'a> RegisterInfo<'a> {
    /// The tables. `registers`, `indices` and `classes` are sorted by [`name_order`].
    pub const fn new(
        registers: &'a [RegInfo<'a>],
        tuples: &'a [TupleFamily<'a>],
        indices: &'a [SubRegIndexInfo<'a>],
        classes: &'a [RegClassInfo<'a>],
        banks: &'a [RegBankInfo<'a>],
    ) -> Self {
        let modes = modes::ONLY_DEFAULT;
        Self { registers, tuples, indices, classes, banks, modes, dwarf: &[], callee_saved: &[] }
    }

    /// Every register: the declared ones, then the tuples.
    pub fn registers(&self) -> impl Iterator<Item = RegId> + use<'a> {
        self.declared().chain(self.families().flat_map(|(run, _)| run.iter()))
    }

    /// Every sub-register index.
    pub fn indices(&self) -> impl Iterator<Item = SubRegIndexId> + use<> {
        (0..self.indices.len() as u16).map(SubRegIndexId::new)
    }

    /// The row of `index`.
    pub fn sub_reg_index(&self, index: impl Into<SubRegIndexId>) -> &'a SubRegIndexInfo<'a> {
        &self.indices[index.into().index()]
    }

    /// The declared index of the `size` bits from bit `offset` on.
    pub fn index_for(&self, offset: u32, size: u32) -> Option<SubRegIndexId> {
        self.indices().find(|&id| {
            let index = self.sub_reg_index(id);
            index.offset == Some(offset) && index.size == Some(size) && !index.inferred
        })
    }

    /// The sub-registers of `reg`, at every depth, each with its index.
    pub fn sub_registers(
        &self,
        reg: impl Into<RegId>,
    ) -> impl Iterator<Item = (SubRegIndexId, RegId)> {
        let reg = reg.into();
        self.subs(reg).iter().map(move |sub| (sub.index, sub.of(reg.position)))
    }

    /// The part of `reg` at `index`.
    pub fn sub_register(
        &self,
        reg: impl Into<RegId>,
        index: impl Into<SubRegIndexId>,
    ) -> Option<RegId> {
        let reg = reg.into();
        self.sub(reg, index.into()).map(|sub| sub.of(reg.position))
    }

    /// The index at which `reg` has `sub`.
    pub fn index_of(&self, reg: impl Into<RegId>, sub: impl Into<RegId>) -> Option<SubRegIndexId> {
        let sub = sub.into();
        self.sub_registers(reg).find(|&(_, part)| part == sub).map(|(index, _)| index)
    }

    /// The registers that `reg` is a part of, each with the index at which it has `reg`.
    pub fn super_registers(
        &self,
        reg: impl Into<RegId>,
    ) -> impl Iterator<Item = (SubRegIndexId, RegId)> {
        let reg = reg.into();
        let declared = self.declared().filter_map(move |id| Some((self.index_of(id, reg)?, id)));
        declared.chain(self.families().flat_map(move |(tuples, family)| {
            let holder = move |sub: &SubReg| sub.run(family.count).find(reg).map(|n| tuples.at(n));
            family.subs.iter().filter_map(move |sub| Some((sub.index, holder(sub)?)))
        }))
    }

    /// The member of `class` that has `reg` at `index`.
    pub fn super_register(
        &self,
        reg: impl Into<RegId>,
        index: impl Into<SubRegIndexId>,
        class: impl Into<RegClassId>,
    ) -> Option<RegId> {
        let (reg, index) = (reg.into(), index.into());
        self.members(class).find(|&member| self.sub_register(member, index) == Some(reg))
    }

    /// The index of the part at `inner` of the part at `outer`, if some register has such a part.
    pub fn compose(
        &self,
        outer: impl Into<SubRegIndexId>,
        inner: impl Into<SubRegIndexId>,
    ) -> Option<SubRegIndexId> {
        let (outer, inner) = (outer.into(), inner.into());
        let within = |reg: RegId, sub: SubReg| {
            self.index_of(reg, self.sub_register(sub.of(reg.position), inner)?)
        };
        let in_tuples = self.families().find_map(|(tuples, _)| {
            let sub = self.sub(tuples.first, outer)?;
            // Parts that are tuples themselves share one shape, so the first speaks for all.
            let shapes = if sub.of(0).family().is_some() { 1 } else { usize::MAX };
            tuples.iter().take(shapes).find_map(|reg| within(reg, sub))
        });
        in_tuples.or_else(|| self.declared().find_map(|reg| within(reg, self.sub(reg, outer)?)))
    }

    /// Whether writing one of the registers can change the other.
    pub fn overlap(&self, a: impl Into<RegId>, b: impl Into<RegId>) -> bool {
        let (a, b) = (a.into(), b.into());
        self.declared_within(a).any(|x| {
            let aliases = self.registers[usize::from(x.position)].aliases;
            self.declared_within(b).any(|y| x == y || aliases.contains(&y))
        })
    }

    /// `reg` and its sub-registers, except for tuples, which have no bits of their own.
    fn declared_within(&self, reg: RegId) -> impl Iterator<Item = RegId> {
        let parts = self.sub_registers(reg).map(|(_, sub)| sub);
        core::iter::once(reg).chain(parts).filter(|part| part.family().is_none())
    }

    fn declared(&self) -> impl Iterator<Item = RegId> + use<> {
        (0..self.registers.len() as u16).map(RegId::new)
    }

    fn families(&self) -> impl Iterator<Item = (RegRun, &'a TupleFamily<'a>)> + use<'a> {
        let rows = self.tuples.iter().zip(0..);
        rows.map(|(family, row)| (RegRun::new(RegId::tuple(row, 0), family.count, 1), family))
    }

    fn subs(&self, reg: RegId) -> &'a [SubReg] {
        match reg.family() {
            Some(family) => self.tuples[usize::from(family)].subs,
            None => self.registers[usize::from(reg.position)].subs,
        }
    }

    fn sub(&self, reg: RegId, index: SubRegIndexId) -> Option<SubReg> {
        self.subs(reg).iter().copied().find(|sub| sub.index == index)
    }
}
