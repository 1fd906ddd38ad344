//! Attaching operands to a selected instruction: the one place where classes are reconciled.
//!
//! A register's class is narrowed to what its operand takes. Where that cannot be, or where the
//! instruction would read more of some bank than it may, the value goes through a copy, which the
//! table of cross-bank copies selects in turn.

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::{InstrInfo, OperandInfo, OperandKind, RegBankId, RegClassId, Ty};

use super::Selector;
use super::classes::Classes;
use crate::engine;
use crate::mir::{
    Builder, Constraint, InstFlags, InstId, NewInst, Operand, Position, Reg, RegFlags, RegOperand,
    VReg,
};
use crate::pass::PassError;
use crate::target::{REGISTERS, bank_of};

type Operands = SmallVec<[Operand; 12]>;

/// A register operand: its position, its register and the class that it must be in.
type Slot = (usize, VReg, RegClassId);

impl Selector<'_> {
    pub(super) fn attach(
        &mut self,
        inst: InstId,
        opcode: Opcode,
        depth: usize,
    ) -> Result<(), PassError> {
        let info = opcode.info();
        let inst = self.complete(inst, info);
        let mark = self.f.mark();
        let defs = self.f.defs(inst).len();
        let mut slots: SmallVec<[Slot; 8]> = (self.f.operands(inst).iter().enumerate())
            .filter(|(_, operand)| !operand.is_implicit())
            .filter_map(|(position, operand)| {
                let described =
                    position.checked_sub(defs).map_or(info.def_at(position), |n| info.use_at(n));
                Some((position, operand.whole_vreg()?, self.wanted_class(described?)?))
            })
            .collect();
        // Inputs that have no choice of bank get the first claim on the read limits.
        slots.sort_by_key(|&(_, _, class)| REGISTERS.class(class).bank.is_none());
        let mut read: SmallVec<[VReg; 8]> = SmallVec::new();
        for slot @ (position, old, _) in slots {
            let vreg = if position < defs {
                self.attach_result(inst, slot)?
            } else {
                let input = self.attach_input(inst, info, slot, &read)?;
                read.extend(Some(input).filter(|input| !read.contains(input)));
                input
            };
            if let Operand::Reg(operand) = self.f.operands(inst)[position]
                && vreg != old
            {
                self.f.set_operand(
                    inst,
                    position,
                    Operand::Reg(RegOperand { reg: vreg.into(), ..operand }),
                );
            }
        }
        self.select_since(mark, depth)
    }

    fn wanted_class(&self, info: &OperandInfo<'_>) -> Option<RegClassId> {
        match info.kind {
            OperandKind::Register(class) => {
                Some(REGISTERS.variant(class, &self.subtarget.features))
            }
            _ => None,
        }
    }

    /// Adds the early clobbers and implicit operands that a rule leaves out.
    fn complete(&mut self, inst: InstId, info: &InstrInfo<'_>) -> InstId {
        let mut operands = Operands::from_slice(self.f.operands(inst));
        if operands.iter().any(|operand| operand.is_implicit()) {
            return inst;
        }
        for (operand, described) in operands.iter_mut().zip(info.defs) {
            if let (Operand::Reg(def), true) = (operand, described.early_clobber) {
                def.flags |= RegFlags::EARLY_CLOBBER;
            }
        }
        for &reg in info.implicit_defs {
            let mut flags = RegFlags::IMPLICIT | RegFlags::DEF;
            flags.set(RegFlags::DEAD, !self.read_later.contains(&reg));
            self.read_later.retain(|read| *read != reg);
            operands.push(Operand::reg(reg, flags));
        }
        self.read_later.extend_from_slice(info.implicit_uses);
        operands
            .extend(info.implicit_uses.iter().map(|&reg| Operand::reg(reg, RegFlags::IMPLICIT)));
        if *operands == *self.f.operands(inst) {
            return inst;
        }
        let memory: SmallVec<[_; 1]> = self.f.memory(inst).into();
        let complete = NewInst { memory: &memory, ..self.f.like(inst, &operands) };
        let complete = self.f.insert(Position::Before(inst), complete);
        self.f.erase(inst);
        complete
    }

    fn attach_result(&mut self, inst: InstId, (_, vreg, class): Slot) -> Result<VReg, PassError> {
        if self.classes.narrow(self.f, vreg, class) {
            return Ok(vreg);
        }
        let result = self.stand_in(inst, vreg, class, None)?;
        let origin = self.f.origin(inst);
        Builder::at(self.f, Position::After(inst), origin).define(Opcode::COPY, &[vreg], &[result]);
        Ok(result)
    }

    /// The register that the operand is to read, given those in `read` that others already do.
    fn attach_input(
        &mut self,
        inst: InstId,
        info: &InstrInfo<'_>,
        (_, vreg, class): Slot,
        read: &[VReg],
    ) -> Result<VReg, PassError> {
        let mut spill_to = None;
        for candidate in self.copied_across_banks(vreg).into_iter().chain([vreg]) {
            spill_to = self.exceeded_limit(info, candidate, read);
            if spill_to.is_none() && self.classes.narrow(self.f, candidate, class) {
                return Ok(candidate);
            }
        }
        let input = self.stand_in(inst, vreg, class, spill_to)?;
        Builder::before(self.f, inst).define(Opcode::COPY, &[input], &[vreg]);
        Ok(input)
    }

    /// The value in another bank that `vreg` is a plain copy of.
    fn copied_across_banks(&self, vreg: VReg) -> Option<VReg> {
        let f = &*self.f;
        let source = f.copied_from(vreg).filter(|&source| f.ty(source) == f.ty(vreg))?;
        let (from, to) = (f.bank(source)?, f.bank(vreg)?);
        // An implicit operand ties a copy to its place.
        let is_free = f.operands(f.def(vreg)?).len() == 2;
        (from != to && is_free && self.is_plain_copy(from, to)).then_some(source)
    }

    /// The bank that `vreg` must be copied to, if reading it besides `read` is one too many.
    fn exceeded_limit(&self, info: &InstrInfo<'_>, vreg: VReg, read: &[VReg]) -> Option<RegBankId> {
        let mut limits = info.read_limits.iter().filter(|_| !read.contains(&vreg));
        let exceeded = limits.find(|limit| {
            let counts = |vreg| self.f.bank(vreg).is_some_and(|bank| limit.banks.contains(&bank));
            counts(vreg)
                && read.iter().filter(|&&other| counts(other)).count()
                    >= limit.count(&self.subtarget.features)
        });
        exceeded.map(|limit| limit.spill_to)
    }

    /// A new register for the value of `vreg` that is in `class`, and in `bank` if one is given.
    fn stand_in(
        &mut self,
        inst: InstId,
        vreg: VReg,
        class: RegClassId,
        bank: Option<RegBankId>,
    ) -> Result<VReg, PassError> {
        let ty = self.f.ty(vreg).unwrap_or(Ty::scalar(REGISTERS.class(class).size));
        let own = self.f.bank(vreg);
        let reachable = |&to: &RegBankId| own.is_some_and(|from| self.is_plain_copy(from, to));
        let others =
            own.into_iter().chain(REGISTERS.banks().filter(reachable)).chain(REGISTERS.banks());
        let fits = |&bank: &RegBankId| {
            self.classes
                .for_bank(bank, ty.size())
                .and_then(|have| Classes::common(have, class))
                .is_some()
        };
        let bank = if bank.is_some() { bank.filter(fits) } else { others.into_iter().find(fits) };
        let Some(bank) = bank else {
            let (class, vreg) = (REGISTERS.class(class).name, self.f.show(vreg));
            return Err(PassError::new(
                inst,
                format!("`{vreg}` cannot be put in the class {class}"),
            ));
        };
        let stand_in = self.f.new_vreg_in(Some(ty), Constraint::Bank(bank));
        self.classes.narrow(self.f, stand_in, class);
        Ok(stand_in)
    }

    /// Selects a `COPY`, which within a bank means leaving it.
    pub(super) fn copy(&mut self, inst: InstId) -> Result<(), PassError> {
        let [Operand::Reg(to), Operand::Reg(from), ..] = *self.f.operands(inst) else {
            return Ok(());
        };
        let physical = |reg| if let Reg::Physical(reg) = reg { reg.known() } else { None };
        self.read_later.retain(|read| physical(to.reg) != Some(*read));
        self.read_later.extend(physical(from.reg));
        let bank = |reg, other| match (reg, other) {
            (Reg::Virtual(vreg), _) => self.f.bank(vreg),
            (_, Reg::Virtual(vreg)) => {
                let (reg, class) = (physical(reg)?, self.classes.of(self.f, vreg)?);
                if REGISTERS.contains(class, reg) { self.f.bank(vreg) } else { bank_of(reg) }
            }
            _ => None,
        };
        let (Some(to_bank), Some(from_bank)) = (bank(to.reg, from.reg), bank(from.reg, to.reg))
        else {
            return Ok(());
        };
        if self.is_plain_copy(from_bank, to_bank) {
            return Ok(());
        }
        // Rules match virtual registers, so a physical one gets a copy of its own.
        for (position, reg, bank, other) in [(0, to, to_bank, from), (1, from, from_bank, to)] {
            if let (Reg::Physical(_), Reg::Virtual(other)) = (reg.reg, other.reg) {
                let between = self.f.new_vreg_in(self.f.ty(other), Constraint::Bank(bank));
                let (def, using) = (Operand::def(between), Operand::using(between));
                let (operand, place, operands) = match position {
                    0 => (def, Position::After(inst), [Operand::Reg(reg), using]),
                    _ => (using, Position::Before(inst), [def, Operand::Reg(reg)]),
                };
                self.f.set_operand(inst, position, operand);
                let origin = self.f.origin(inst);
                Builder::at(self.f, place, origin).inst(
                    Opcode::COPY,
                    &operands,
                    InstFlags::empty(),
                );
            }
        }
        let rules = self
            .subtarget
            .tables
            .selection
            .copy(from_bank, to_bank)
            .map_or(&[][..], |copy| copy.rules);
        if engine::rewrite(self.f, self.subtarget, inst, rules)? {
            return Ok(());
        }
        let [from, to] = [from_bank, to_bank].map(|bank| REGISTERS.bank(bank).name);
        Err(PassError::new(inst, format!("no rule copies this value from the bank {from} to {to}")))
    }

    /// Whether a `COPY` from one bank to the other stays a `COPY`.
    pub(super) fn is_plain_copy(&self, from: RegBankId, to: RegBankId) -> bool {
        from == to
            || self
                .subtarget
                .tables
                .selection
                .copy(from, to)
                .is_some_and(|copy| copy.rules.is_empty())
    }
}
