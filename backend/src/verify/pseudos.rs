//! The instructions that only move registers, and take any class.

use tblgen_runtime::RegBankId;

use super::Checker;
use crate::amdgpu::WORD_BITS;
use crate::mir::{Named, Operand, Reg};
use crate::select::Source;
use crate::target::REGISTERS;

impl Checker<'_> {
    pub(super) fn copy(&mut self) {
        match (self.f.defs(self.inst), self.f.arguments(self.inst)) {
            // llc's selector leaves some copies of the wrong size that nothing reads.
            (&[to], &[Operand::Reg(_)])
                if to.vreg().is_some_and(|to| self.f.use_count(to) == 0) => {}
            (&[to], &[from @ Operand::Reg(_)]) => self.moved(from, to, self.size(to)),
            _ => self.problems.push("`COPY` has one result and reads one register".to_owned()),
        }
    }

    pub(super) fn phi(&mut self) {
        let Some((to, pairs)) = self.pairs(|second| second.block().is_some()) else {
            let problem = "`PHI` has one result, and pairs of a register and a block";
            return self.problems.push(problem.to_owned());
        };
        pairs.into_iter().for_each(|(from, _)| self.moved(from, to, self.size(to)));
    }

    pub(super) fn sequence(&mut self) {
        let is_index = |second| matches!(second, Operand::SubRegIndex(_) | Operand::Imm(_));
        let Some((to, pairs)) = self.pairs(is_index) else {
            let problem = "`REG_SEQUENCE` has one result, and pairs of a register and an index";
            return self.problems.push(problem.to_owned());
        };
        let class = to.vreg().and_then(|vreg| self.f.class(vreg));
        for (from, index) in pairs {
            let Operand::SubRegIndex(Named::Known(index)) = index else { continue };
            let part = REGISTERS.sub_reg_index(index);
            if class.is_some_and(|class| REGISTERS.subclass_with_index(class, index).is_none()) {
                self.problems.push(format!("`{}` has no part `{}`", self.named(to), part.name));
            }
            self.moved(from, to, part.size);
        }
    }

    fn pairs(
        &self,
        is_second: impl Fn(Operand) -> bool,
    ) -> Option<(Operand, Vec<(Operand, Operand)>)> {
        let &[to] = self.f.defs(self.inst) else { return None };
        let pairs = self.f.arguments(self.inst).chunks(2).map(|pair| match *pair {
            [first @ Operand::Reg(_), second] if is_second(second) => Some((first, second)),
            _ => None,
        });
        Some((to, pairs.collect::<Option<_>>()?))
    }

    /// Checks that `from` can fill `size` bits of `to`. llc moves between a word and a half as well.
    fn moved(&mut self, from: Operand, to: Operand, size: Option<u32>) {
        let (source, target) = (self.named(from), self.named(to));
        if let Some((has, wanted)) = self.size(from).zip(size)
            && has.min(wanted) > 1
            && has.max(WORD_BITS) != wanted.max(WORD_BITS)
        {
            self.problems.push(format!("{has} bits of `{source}` go into {wanted} of `{target}`"));
        }
        if let Some((from, to)) = self.bank(from).zip(self.bank(to))
            && from != to
            && self
                .subtarget
                .tables
                .selection
                .copy(from, to)
                .is_none_or(|copy| !copy.rules.is_empty())
        {
            let [from, to] = [from, to].map(|bank| REGISTERS.bank(bank).name);
            let problem = format!("`{source}` cannot be copied from the bank {from} to {to}");
            self.problems.push(problem);
        }
    }

    pub(super) fn bank(&self, operand: Operand) -> Option<RegBankId> {
        let Source::Register(.., bank) = Source::register(self.f, operand)? else { return None };
        Some(bank)
    }

    fn size(&self, operand: Operand) -> Option<u32> {
        let Operand::Reg(operand) = operand else { return None };
        match (operand.reg, operand.sub_reg) {
            (_, Some(index)) => REGISTERS.sub_reg_index(index.known()?).size,
            (Reg::Virtual(vreg), _) => Some(REGISTERS.class(self.f.class(vreg)?).size),
            (Reg::Physical(reg), _) => REGISTERS.size_of(reg.known()?),
            (Reg::None, _) => None,
        }
    }
}
