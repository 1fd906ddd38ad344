//! The rows that register tables are made of.

use super::{ClassInMode, IndexInMode, LaneBitmask, RegBankId, RegClassId, RegId, SubRegIndexId};
use crate::{FeatureId, FeatureSet};

/// Evenly spaced registers, all declared or all of one family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegRun {
    pub(super) first: RegId,
    pub(super) count: u16,
    pub(super) step: i32,
}

impl RegRun {
    /// `count` registers from `first` on, `step` rows apart.
    pub const fn new(first: RegId, count: u16, step: i32) -> Self {
        Self { first, count, step }
    }

    pub(super) fn at(self, n: u16) -> RegId {
        let position = i32::from(self.first.position) + i32::from(n) * self.step;
        RegId { position: position as u16, ..self.first }
    }

    /// The first `n` for which `at(n)` is `reg`.
    pub(super) fn find(self, reg: RegId) -> Option<u16> {
        if reg.table != self.first.table {
            return None;
        }
        let distance = i32::from(reg.position) - i32::from(self.first.position);
        let n = u16::try_from(distance.checked_div(self.step).unwrap_or(0)).ok()?;
        (n < self.count && self.at(n) == reg).then_some(n)
    }

    /// Whether all of `other`, which is not empty, is in this run.
    pub(super) fn covers(self, other: Self) -> bool {
        let has = |n: u16| self.find(other.at(n.min(other.count - 1))).is_some();
        has(0) && has(1) && has(u16::MAX)
    }

    pub(super) fn iter(self) -> impl Iterator<Item = RegId> {
        (0..self.count).map(move |n| self.at(n))
    }

    /// The registers of `runs`, in order.
    pub(super) fn chain(runs: &[Self]) -> impl Iterator<Item = RegId> {
        runs.iter().flat_map(|run| run.iter())
    }
}

/// A sub-register of a declared register, or of every tuple in a family.
#[derive(Clone, Copy, Debug)]
pub struct SubReg {
    pub(super) index: SubRegIndexId,
    first: RegId,
    step: i32,
}

impl SubReg {
    /// The first register has `first` at `index`; each further tuple's is `step` rows on.
    pub const fn new(index: SubRegIndexId, first: RegId, step: i32) -> Self {
        Self { index, first, step }
    }

    /// This sub-register of each of a family's `count` tuples.
    pub(super) fn run(self, count: u16) -> RegRun {
        RegRun::new(self.first, count, self.step)
    }

    /// This sub-register of a family's tuple number `n`.
    pub(super) fn of(self, n: u16) -> RegId {
        self.run(0).at(n)
    }
}

/// A register that a description declares by name.
#[derive(Clone, Copy, Debug)]
pub struct RegInfo<'a> {
    pub(super) name: &'a str,
    pub(super) subs: &'a [SubReg],
    pub(super) aliases: &'a [RegId],
    pub(super) encoding: u16,
    pub(super) dwarf: &'a [i32],
    pub(super) costs: &'a [u8],
    pub(super) constant: bool,
    pub(super) artificial: bool,
}

impl<'a> RegInfo<'a> {
    /// A register with no parts.
    pub const fn new(name: &'a str) -> Self {
        Self {
            name,
            subs: &[],
            aliases: &[],
            encoding: 0,
            dwarf: &[],
            costs: &[],
            constant: false,
            artificial: false,
        }
    }

    /// Sets its sub-registers, at every depth. Their steps are zero.
    pub const fn subs(self, subs: &'a [SubReg]) -> Self {
        Self { subs, ..self }
    }

    /// Sets the registers that it overlaps without sharing a sub-register.
    pub const fn aliases(self, aliases: &'a [RegId]) -> Self {
        Self { aliases, ..self }
    }

    /// Sets its DWARF number in each flavour, which is negative where it has none.
    pub const fn dwarf(self, dwarf: &'a [i32]) -> Self {
        Self { dwarf, ..self }
    }

    /// Sets its cost of use in each cost model.
    pub const fn costs(self, costs: &'a [u8]) -> Self {
        Self { costs, ..self }
    }

    setters! { encoding: u16, constant: bool, artificial: bool }
}

/// Tuples of one shape whose sub-registers are evenly spaced, so that one row serves them all.
#[derive(Clone, Copy, Debug)]
pub struct TupleFamily<'a> {
    pub(super) count: u16,
    pub(super) parts: u16,
    pub(super) subs: &'a [SubReg],
}

impl<'a> TupleFamily<'a> {
    /// `count` tuples with the sub-registers `subs`, at every depth. A tuple is made of, and named
    /// after, the first `parts` of them. Steps are not zero unless `count` is one.
    pub const fn new(count: u16, parts: u16, subs: &'a [SubReg]) -> Self {
        Self { count, parts, subs }
    }
}

/// Where a sub-register lies in its register.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SubRegIndexInfo<'a> {
    /// Its name in the description.
    pub name: &'a str,
    /// Its size in bits, if that is fixed.
    pub size: Option<u32>,
    /// Its first bit, if it is contiguous and its place is fixed.
    pub offset: Option<u32>,
    /// Whether the compiler made it up, for a part that no declared index names.
    pub inferred: bool,
    /// The lanes of a register that the part covers.
    pub lanes: LaneBitmask,
    pub(super) modes: &'a [IndexInMode],
}

impl<'a> SubRegIndexInfo<'a> {
    /// A declared index of unknown size and place.
    pub const fn new(name: &'a str) -> Self {
        Self {
            name,
            size: None,
            offset: None,
            inferred: false,
            lanes: LaneBitmask::ALL,
            modes: &[],
        }
    }

    /// Sets [`size`](#structfield.size).
    pub const fn size(self, bits: u32) -> Self {
        Self { size: Some(bits), ..self }
    }

    /// Sets [`offset`](#structfield.offset).
    pub const fn offset(self, bits: u32) -> Self {
        Self { offset: Some(bits), ..self }
    }

    /// Sets [`inferred`](#structfield.inferred).
    pub const fn inferred(self) -> Self {
        Self { inferred: true, ..self }
    }

    /// Sets the bits of [`lanes`](#structfield.lanes).
    pub const fn lanes(self, bits: u64) -> Self {
        Self { lanes: LaneBitmask::new(bits), ..self }
    }

    /// Sets where it lies in the hardware modes in which that differs.
    pub const fn modes(self, modes: &'a [IndexInMode]) -> Self {
        Self { modes, ..self }
    }
}

/// A set of registers that can stand in for each other.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RegClassInfo<'a> {
    /// Its name in the description.
    pub name: &'a str,
    /// The size in bits of the values that it holds.
    pub size: u32,
    /// The size in bits of the stack slot that one of its registers spills to.
    pub spill_size: u32,
    /// The alignment in bits of that slot.
    pub spill_alignment: u32,
    /// The names of the value types that it holds, such as `v4i32`.
    pub types: &'a [&'a str],
    /// The lanes that its registers have between them.
    pub lanes: LaneBitmask,
    /// The cost of a copy between two of its registers; none if they cannot be copied.
    pub copy_cost: Option<u32>,
    /// An allocator serves classes of higher priority first.
    pub allocation_priority: u8,
    /// Flags whose meaning is the target's own.
    pub ts_flags: u8,
    /// The bank that its registers are in; none if they are in several, or in none.
    pub bank: Option<RegBankId>,
    /// Whether a virtual register may have this class.
    pub allocatable: bool,
    /// Whether the compiler made it up, as an intersection of others for instance.
    pub inferred: bool,
    pub(super) members: &'a [RegRun],
    pub(super) subclasses: &'a [RegClassId],
    pub(super) variants: &'a [ClassVariant<'a>],
    pub(super) orders: &'a [&'a [RegRun]],
    pub(super) modes: &'a [ClassInMode<'a>],
}

impl<'a> RegClassInfo<'a> {
    /// A declared, allocatable class of `size` bits with these members, in order of allocation.
    pub const fn new(name: &'a str, size: u32, members: &'a [RegRun]) -> Self {
        Self {
            name,
            size,
            spill_size: size,
            spill_alignment: 1,
            types: &[],
            lanes: LaneBitmask::new(1),
            copy_cost: Some(1),
            allocation_priority: 0,
            ts_flags: 0,
            bank: None,
            allocatable: true,
            inferred: false,
            members,
            subclasses: &[],
            variants: &[],
            orders: &[],
            modes: &[],
        }
    }

    /// Sets [`bank`](#structfield.bank).
    pub const fn bank(self, bank: RegBankId) -> Self {
        Self { bank: Some(bank), ..self }
    }

    /// Clears [`allocatable`](#structfield.allocatable).
    pub const fn unallocatable(self) -> Self {
        Self { allocatable: false, ..self }
    }

    /// Sets [`inferred`](#structfield.inferred).
    pub const fn inferred(self) -> Self {
        Self { inferred: true, ..self }
    }

    /// Sets its subclasses other than itself, each before its own subclasses.
    pub const fn subclasses(self, subclasses: &'a [RegClassId]) -> Self {
        Self { subclasses, ..self }
    }

    /// Sets the classes that replace it on some processors; the first that applies wins.
    pub const fn variants(self, variants: &'a [ClassVariant<'a>]) -> Self {
        Self { variants, ..self }
    }

    /// Sets [`spill_size`](#structfield.spill_size) and
    /// [`spill_alignment`](#structfield.spill_alignment).
    pub const fn spill(self, spill_size: u32, spill_alignment: u32) -> Self {
        Self { spill_size, spill_alignment, ..self }
    }

    /// Sets the bits of [`lanes`](#structfield.lanes).
    pub const fn lanes(self, bits: u64) -> Self {
        Self { lanes: LaneBitmask::new(bits), ..self }
    }

    /// Sets its orders of allocation other than that of its members.
    pub const fn orders(self, orders: &'a [&'a [RegRun]]) -> Self {
        Self { orders, ..self }
    }

    /// Sets its sizes and types in the hardware modes in which they differ.
    pub const fn modes(self, modes: &'a [ClassInMode<'a>]) -> Self {
        Self { modes, ..self }
    }

    setters! {
        types: &'a [&'a str],
        copy_cost: Option<u32>,
        allocation_priority: u8,
        ts_flags: u8,
    }
}

/// A class that replaces another under some features.
#[derive(Clone, Copy, Debug)]
pub struct ClassVariant<'a> {
    pub(super) class: RegClassId,
    requires: &'a [FeatureId],
    unless: &'a [FeatureId],
}

impl<'a> ClassVariant<'a> {
    /// `class`, where all of `requires` are on and none of `unless`.
    pub const fn new(
        class: RegClassId,
        requires: &'a [FeatureId],
        unless: &'a [FeatureId],
    ) -> Self {
        Self { class, requires, unless }
    }

    pub(super) fn applies(&self, features: &FeatureSet) -> bool {
        features.contains_all(self.requires) && !features.contains_any(self.unless)
    }
}

/// A register file, as instruction selection sees it before values have classes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RegBankInfo<'a> {
    /// Its name in MIR, where it is written in lower case.
    pub name: &'a str,
    /// The classes that its values get, narrowest first.
    pub classes: &'a [RegClassId],
    /// Whether a register of it holds one value for all lanes.
    pub uniform: bool,
    /// Whether a register of it holds one bit for each lane.
    pub lane_mask: bool,
}

impl<'a> RegBankInfo<'a> {
    /// A bank with these classes.
    pub const fn new(name: &'a str, classes: &'a [RegClassId]) -> Self {
        Self { name, classes, uniform: false, lane_mask: false }
    }

    setters! { uniform: bool, lane_mask: bool }
}
