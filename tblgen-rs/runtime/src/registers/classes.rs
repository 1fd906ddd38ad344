//! The lookups over classes and banks.

use core::cmp::Reverse;

use super::{
    RegBankId, RegBankInfo, RegClassId, RegClassInfo, RegId, RegRun, RegisterInfo, SubRegIndexId,
};
use crate::FeatureSet;

impl<'a> RegisterInfo<'a> {
    /// Every class, the inferred ones included.
    pub fn classes(&self) -> impl Iterator<Item = RegClassId> + use<> {
        (0..self.classes.len() as u16).map(RegClassId::new)
    }

    /// The row of `class`.
    pub fn class(&self, class: impl Into<RegClassId>) -> &'a RegClassInfo<'a> {
        &self.classes[class.into().index()]
    }

    /// Every bank.
    pub fn banks(&self) -> impl Iterator<Item = RegBankId> + use<> {
        (0..self.banks.len() as u16).map(RegBankId::new)
    }

    /// The row of `bank`.
    pub fn bank(&self, bank: impl Into<RegBankId>) -> &'a RegBankInfo<'a> {
        &self.banks[bank.into().index()]
    }

    /// The registers of `class`, in order of allocation.
    pub fn members(&self, class: impl Into<RegClassId>) -> impl Iterator<Item = RegId> {
        RegRun::chain(self.class(class).members)
    }

    /// The orders in which `class` can be allocated: that of its members, then its `AltOrders`.
    pub fn allocation_orders(
        &self,
        class: impl Into<RegClassId>,
    ) -> impl Iterator<Item = impl Iterator<Item = RegId>> {
        let class = self.class(class);
        core::iter::once(class.members).chain(class.orders.iter().copied()).map(RegRun::chain)
    }

    /// Whether `reg` is a member of `class`.
    pub fn contains(&self, class: impl Into<RegClassId>, reg: impl Into<RegId>) -> bool {
        let reg = reg.into();
        self.class(class).members.iter().any(|run| run.find(reg).is_some())
    }

    /// The declared class that says most about `reg`: of the widest that hold it, the smallest.
    pub fn class_of(&self, reg: impl Into<RegId>) -> Option<RegClassId> {
        let reg = reg.into();
        self.classes()
            .filter(|&class| !self.class(class).inferred && self.contains(class, reg))
            .min_by_key(|&class| self.looseness(class))
    }

    /// The size of `reg` in bits, if it is in a class.
    pub fn size_of(&self, reg: impl Into<RegId>) -> Option<u32> {
        self.class_of(reg).map(|class| self.class(class).size)
    }

    /// The bank that `reg` is in.
    pub fn bank_of(&self, reg: impl Into<RegId>) -> Option<RegBankId> {
        let reg = reg.into();
        self.classes()
            .filter(|&class| self.class(class).bank.is_some() && self.contains(class, reg))
            .min_by_key(|&class| self.looseness(class))
            .and_then(|class| self.class(class).bank)
    }

    /// `class` and its subclasses, each before its own subclasses.
    pub fn subclasses(&self, class: impl Into<RegClassId>) -> impl Iterator<Item = RegClassId> {
        let class = class.into();
        core::iter::once(class).chain(self.class(class).subclasses.iter().copied())
    }

    /// Whether a register of `class` will do wherever one of `of` is wanted.
    pub fn is_subclass(&self, class: impl Into<RegClassId>, of: impl Into<RegClassId>) -> bool {
        let (class, of) = (class.into(), of.into());
        class == of || self.class(of).subclasses.contains(&class)
    }

    /// The class of exactly the registers that `a` and `b` share, if they share any.
    pub fn common_subclass(
        &self,
        a: impl Into<RegClassId>,
        b: impl Into<RegClassId>,
    ) -> Option<RegClassId> {
        let (a, b) = (a.into(), b.into());
        // Of two classes with the same members, `a` wins unless it is of no use to a register.
        if self.is_subclass(b, a) && !(self.is_subclass(a, b) && self.class(a).allocatable) {
            return Some(b);
        }
        self.subclasses(a).find(|&class| self.is_subclass(class, b))
    }

    /// The largest subclass of `class` in which every register has a part at `index`.
    pub fn subclass_with_index(
        &self,
        class: impl Into<RegClassId>,
        index: impl Into<SubRegIndexId>,
    ) -> Option<RegClassId> {
        let index = index.into();
        self.subclasses(class).find(|&class| self.parts(class, index).all(|run| run.is_some()))
    }

    /// The largest subclass of `class` in which every register's part at `index` is in `parts`.
    pub fn subclass_with_part_in(
        &self,
        class: impl Into<RegClassId>,
        index: impl Into<SubRegIndexId>,
        parts: impl Into<RegClassId>,
    ) -> Option<RegClassId> {
        let (index, parts) = (index.into(), parts.into());
        self.subclasses(class).find(|&class| self.has_parts_in(class, index, parts))
    }

    /// The smallest declared class that holds the part at `index` of every register of `class`.
    pub fn part_class(
        &self,
        class: impl Into<RegClassId>,
        index: impl Into<SubRegIndexId>,
    ) -> Option<RegClassId> {
        let (class, index) = (class.into(), index.into());
        let sample = self.parts(class, index).next()??.first;
        self.classes()
            .filter(|&parts| !self.class(parts).inferred && self.contains(parts, sample))
            .filter(|&parts| self.has_parts_in(class, index, parts))
            .min_by_key(|&parts| self.looseness(parts))
    }

    /// The class that stands for `class` under `features`: its aligned form, say, or itself.
    pub fn variant(&self, class: impl Into<RegClassId>, features: &FeatureSet) -> RegClassId {
        let class = class.into();
        let variant = self.class(class).variants.iter().find(|variant| variant.applies(features));
        variant.map_or(class, |variant| variant.class)
    }

    /// The class for a value of `size` bits in `bank`: the [`variant`](Self::variant) of the
    /// bank's narrowest class that is wide enough.
    pub fn class_for(
        &self,
        bank: impl Into<RegBankId>,
        size: u32,
        features: &FeatureSet,
    ) -> Option<RegClassId> {
        let class =
            self.bank(bank).classes.iter().find(|&&class| self.class(class).size >= size)?;
        Some(self.variant(*class, features))
    }

    fn looseness(&self, class: RegClassId) -> (Reverse<u32>, usize) {
        let class = self.class(class);
        (Reverse(class.size), class.members.iter().map(|run| usize::from(run.count)).sum())
    }

    fn has_parts_in(&self, class: RegClassId, index: SubRegIndexId, parts: RegClassId) -> bool {
        let covered = |run: RegRun| {
            self.class(parts).members.iter().any(|members| members.covers(run))
                || run.iter().all(|reg| self.contains(parts, reg))
        };
        self.parts(class, index).all(|run| run.is_some_and(covered))
    }

    /// The parts at `index` of the members of `class`, with `None` where members have none.
    fn parts(
        &self,
        class: RegClassId,
        index: SubRegIndexId,
    ) -> impl Iterator<Item = Option<RegRun>> {
        self.class(class).members.iter().flat_map(move |&run| {
            // A run of tuples maps to a run. Declared registers each have a shape of their own.
            let count = if run.first.family().is_some() { run.count } else { 1 };
            run.iter().take(usize::from(run.count / count)).map(move |first| {
                let parts = self.sub(first, index)?.run(0);
                Some(RegRun::new(parts.at(first.position), count, parts.step * run.step))
            })
        })
    }
}
