//! Copies between banks, and between registers and their parts, from the tables of both.

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::explain::Stage;
use tblgen_runtime::{RegBankId, Ty};

use super::Selector;
use crate::engine;
use crate::mir::{
    Builder, Constraint, Function, InstFlags, InstId, Operand, Position, Reg, RegOperand,
};
use crate::pass::PassError;
use crate::target::{REGISTERS, bank_of};

impl Selector<'_> {
    /// Selects a `COPY`, which within a bank means leaving it.
    pub(super) fn copy(&mut self, inst: InstId) -> Result<(), PassError> {
        self.copy_part(inst);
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
        // Rules match values, so a register without a type gets a copy of its own.
        for (position, reg, bank, other) in [(0, to, to_bank, from), (1, from, from_bank, to)] {
            let is_value = matches!(reg.reg, Reg::Virtual(vreg) if self.f.ty(vreg).is_some());
            if let (false, Reg::Virtual(other)) = (is_value, other.reg) {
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
        if engine::rewrite(self.f, self.subtarget, Stage::Selection, inst, rules)? {
            return Ok(());
        }
        let [from, to] = [from_bank, to_bank].map(|bank| REGISTERS.bank(bank).name);
        Err(PassError::new(inst, format!("no rule copies this value from the bank {from} to {to}")))
    }

    /// Makes a `COPY` between a whole register and a part one between equals.
    fn copy_part(&mut self, inst: InstId) -> Option<()> {
        let copy = self.classes.part_copy?;
        let [Operand::Reg(to), Operand::Reg(from), ..] = *self.f.operands(inst) else {
            return None;
        };
        let (part, whole) = (REGISTERS.class(copy.part), REGISTERS.class(copy.whole));
        let is_part = |operand: RegOperand| match (operand.reg, operand.sub_reg) {
            (_, Some(index)) => Some(REGISTERS.sub_reg_index(index.known()?).size? == part.size),
            (Reg::Virtual(vreg), _) => Some(self.classes.is_part(self.classes.of(self.f, vreg)?)),
            (Reg::Physical(reg), _) => Some(REGISTERS.contains(copy.part, reg.known()?)),
            (Reg::None, _) => None,
        };
        let (to_part, from_part, bank) = (is_part(to)?, is_part(from)?, whole.bank?);
        (to_part != from_part).then_some(())?;
        let low = self.classes.part(copy.whole, 0, part.size)?;
        let new = |f: &mut Function, size| f.new_vreg_in(Some(Ty::scalar(size)), bank.into());
        let (origin, flags) = (self.f.origin(inst), InstFlags::empty());
        let source =
            Operand::Reg(from).whole_vreg().filter(|&vreg| self.f.bank(vreg) == Some(bank));
        if let (true, Some(source)) = (to_part, source) {
            self.f.set_operand(inst, 1, Operand::part(source, low));
        } else if to_part {
            let word = new(self.f, whole.size);
            self.f.set_operand(inst, 0, Operand::def(word));
            let operands = [Operand::Reg(to), Operand::part(word, low)];
            Builder::at(self.f, Position::After(inst), origin).inst(Opcode::COPY, &operands, flags);
        } else {
            let word = new(self.f, whole.size);
            let (value, rest) =
                (source.unwrap_or_else(|| new(self.f, part.size)), new(self.f, part.size));
            let mut operands = vec![Operand::def(word)];
            for offset in (0..whole.size).step_by(part.size as usize) {
                let index = self.classes.part(copy.whole, offset, part.size)?;
                let piece = if offset == 0 { value } else { rest };
                operands.extend([Operand::using(piece), Operand::SubRegIndex(index.into())]);
            }
            let mut builder = Builder::before(self.f, inst);
            if source.is_none() {
                builder.inst(Opcode::COPY, &[Operand::def(value), Operand::Reg(from)], flags);
            }
            builder.define(Opcode::IMPLICIT_DEF, &[rest], &[]);
            builder.inst(Opcode::REG_SEQUENCE, &operands, flags);
            self.f.set_operand(inst, 1, Operand::using(word));
        }
        Some(())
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
