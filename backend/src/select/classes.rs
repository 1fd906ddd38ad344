//! The class of each virtual register, narrowed as operands are attached.

use rustc_hash::FxHashMap;
use tblgen_runtime::rules::PartCopy;
use tblgen_runtime::{FeatureSet, RegBankId, RegClassId, SubRegIndexId};

use crate::amdgpu::WORD_BITS;
use crate::mir::{Constraint, Function, VReg};
use crate::pass::PassError;
use crate::target::{REGISTERS, Subtarget};

pub(super) struct Classes<'a> {
    features: &'a FeatureSet,
    /// The copy between registers and their parts, if the processor keeps values in parts.
    pub(super) part_copy: Option<PartCopy>,
    narrowed: Vec<Option<RegClassId>>,
    parts: FxHashMap<(RegClassId, u32, u32), Option<SubRegIndexId>>,
}

impl<'a> Classes<'a> {
    pub(super) fn new(subtarget: &'a Subtarget) -> Self {
        let features = &subtarget.features;
        let mut copies = subtarget.tables.selection.part_copies().iter().copied();
        let part_copy = copies.find(|copy| REGISTERS.variant(copy.part, features) == copy.part);
        Self { features, part_copy, narrowed: Vec::new(), parts: FxHashMap::default() }
    }

    /// The class for a value of `size` bits in `bank`. A small value gets a whole word, unless it
    /// fills a part or the bank has no words: a lane mask is one bit to each lane.
    pub(super) fn for_bank(&self, bank: RegBankId, size: u32) -> Option<RegClassId> {
        let class_for = |size| REGISTERS.class_for(bank, size, self.features);
        if size >= WORD_BITS {
            return class_for(size);
        }
        let fills =
            |&class: &RegClassId| self.is_part(class) && size == REGISTERS.class(class).size;
        let narrowest = class_for(size);
        narrowest.filter(fills).or_else(|| class_for(WORD_BITS)).or(narrowest)
    }

    pub(super) fn is_part(&self, class: RegClassId) -> bool {
        self.part_copy.is_some_and(|copy| copy.part == class)
    }

    /// Whether `vreg` lives in a part of a register.
    pub(super) fn is_in_part(&self, f: &Function, vreg: VReg) -> bool {
        self.part_copy.is_some() && self.of(f, vreg).is_some_and(|class| self.is_part(class))
    }

    pub(super) fn of(&self, f: &Function, vreg: VReg) -> Option<RegClassId> {
        let narrowed = self.narrowed.get(vreg.index()).copied().flatten();
        narrowed.or_else(|| match f.constraint(vreg) {
            Constraint::Class(class) => Some(class),
            Constraint::Bank(bank) => self.for_bank(bank, f.ty(vreg)?.size()),
            Constraint::None | Constraint::Unknown(_) => None,
        })
    }

    /// The registers of both classes, if llc knows them as a class of the same size as `have`.
    pub(super) fn common(have: RegClassId, wanted: RegClassId) -> Option<RegClassId> {
        REGISTERS.common_subclass(have, wanted).filter(|&common| {
            let info = REGISTERS.class(common);
            !info.inferred && info.allocatable && info.size == REGISTERS.class(have).size
        })
    }

    /// Narrows the class of `vreg` to lie within `wanted`, if it can.
    pub(super) fn narrow(&mut self, f: &Function, vreg: VReg, wanted: RegClassId) -> bool {
        let Some(common) = self.of(f, vreg).and_then(|have| Self::common(have, wanted)) else {
            return false;
        };
        if self.narrowed.len() <= vreg.index() {
            self.narrowed.resize(f.vregs().len() * 2, None);
        }
        self.narrowed[vreg.index()] = Some(common);
        true
    }

    /// The index of the `size` bits from `offset` on, if every register of `class` has that part.
    pub(super) fn part(
        &mut self,
        class: RegClassId,
        offset: u32,
        size: u32,
    ) -> Option<SubRegIndexId> {
        *self.parts.entry((class, offset, size)).or_insert_with(|| {
            let index = REGISTERS.index_for(offset, size)?;
            (REGISTERS.subclass_with_index(class, index) == Some(class)).then_some(index)
        })
    }

    /// Gives each register that the body mentions its class, in place of its bank and type.
    pub(super) fn commit(self, f: &mut Function) -> Result<(), PassError> {
        for vreg in f.vregs() {
            let Some(inst) = f.def(vreg).or_else(|| f.users(vreg).next()) else { continue };
            match self.of(f, vreg) {
                Some(class) => f.set_constraint(vreg, Constraint::Class(class)),
                None if matches!(f.constraint(vreg), Constraint::Unknown(_)) => {}
                None => {
                    return Err(PassError::new(
                        inst,
                        format!("no register class holds `{}`", f.show(vreg)),
                    ));
                }
            }
            f.set_ty(vreg, None);
        }
        Ok(())
    }
}
