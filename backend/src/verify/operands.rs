//! The operands of a target's instruction, against its description.

use tblgen_runtime::{Encoding, InstrInfo, OperandInfo, OperandKind, RegClassId, RegId};

use super::Checker;
use crate::mir::{Named, Operand, Reg, RegOperand};
use crate::select::{Reads, Source, takes_splat};
use crate::target::{REGISTERS, bank_of};

impl Checker<'_> {
    pub(super) fn operands(&mut self, info: &'static InstrInfo<'static>) {
        let (f, name) = (self.f, info.name);
        let (defs, inputs) = (f.defs(self.inst), f.arguments(self.inst));
        for (what, given, described) in [("result", defs, info.defs), ("input", inputs, info.uses)]
        {
            let is_open = described.last().is_some_and(|last| last.variadic);
            let (least, count) = (described.len() - usize::from(is_open), given.len());
            if count < least || (count > least && !is_open) {
                let plural = if least == 1 { "" } else { "s" };
                let problem = format!("`{name}` takes {least} {what}{plural}, not {count}");
                return self.problems.push(problem);
            }
        }
        self.implicit_operands(info);
        let mut reads = Reads::new(info, &self.subtarget.features);
        let results = defs.iter().zip((0..).map_while(|n| info.def_at(n)));
        for (&operand, described) in
            results.chain(inputs.iter().zip((0..).map_while(|n| info.use_at(n))))
        {
            let checked = self.operand(operand, described).and_then(|source| {
                self.tie(operand, described)?;
                source.map_or(Ok(()), |source| self.read(source, info, &mut reads))
            });
            if let Err(problem) = checked {
                let (operand, role) = (self.named(operand), described.name);
                self.problems.push(format!("`{operand}`, as `${role}` of `{name}`, {problem}"));
            }
        }
    }

    fn implicit_operands(&mut self, info: &InstrInfo<'_>) {
        for (what, is_def, registers) in
            [("implicit-def", true, info.implicit_defs), ("implicit", false, info.implicit_uses)]
        {
            // A wave of 32 names the low half of a mask.
            let names = |wanted: RegId, operand: &Operand| {
                matches!(operand, Operand::Reg(RegOperand { reg: Reg::Physical(Named::Known(reg)), .. })
                    if operand.is_implicit() && operand.is_def() == is_def && REGISTERS.overlap(*reg, wanted))
            };
            for &wanted in registers {
                if !self.f.inputs(self.inst).iter().any(|operand| names(wanted, operand)) {
                    let register = self.f.show(Operand::using(wanted));
                    self.problems.push(format!("`{}` lacks `{what} {register}`", info.name));
                }
            }
        }
    }

    /// What reading `operand` counts as, if it fits.
    fn operand(
        &self,
        operand: Operand,
        described: &OperandInfo<'_>,
    ) -> Result<Option<Source>, String> {
        let class = match (described.kind, operand) {
            (OperandKind::Register(class), _) => REGISTERS.variant(class, &self.subtarget.features),
            (OperandKind::Immediate, Operand::Reg(_)) => return Err("is no immediate".to_owned()),
            _ => return Ok(None),
        };
        let outside = || format!("is not in the class {}", REGISTERS.class(class).name);
        match (operand, described.constants) {
            (Operand::Reg(reg), _) if !self.is_in(reg, class) => Err(outside()),
            (Operand::Reg(_), _) => {
                Ok(Source::register(self.f, operand).filter(|_| !operand.is_def()))
            }
            _ if self.f.is_frame_index(operand) => Ok(None),
            (Operand::Imm(value), Some(set)) => match set.encoding(value) {
                Some(Encoding::Inline) => Ok(None),
                Some(_) => Ok(Some(Source::Literal(Operand::Imm(set.read(value)), set.size))),
                None => Err("is neither an inline constant nor a literal that it takes".to_owned()),
            },
            (Operand::Imm(_), None) if takes_splat(class) => Ok(None),
            (_, Some(set)) if set.literal_bits != 0 => Ok(Some(Source::Literal(operand, set.size))),
            _ => Err(outside()),
        }
    }

    /// What has no described class passes, as it is reported elsewhere.
    fn is_in(&self, operand: RegOperand, wanted: RegClassId) -> bool {
        match (operand.reg, operand.sub_reg) {
            (Reg::Virtual(vreg), None) => {
                self.f.class(vreg).is_none_or(|class| REGISTERS.is_subclass(class, wanted))
            }
            (Reg::Virtual(vreg), Some(Named::Known(index))) => {
                self.f.class(vreg).is_none_or(|class| {
                    REGISTERS.subclass_with_part_in(class, index, wanted) == Some(class)
                })
            }
            // One that is in no bank stands for a register that llc has yet to choose.
            (Reg::Physical(Named::Known(reg)), _) => {
                REGISTERS.contains(wanted, reg)
                    || (bank_of(reg).is_none()
                        && REGISTERS.size_of(reg) == Some(REGISTERS.class(wanted).size))
            }
            (Reg::None, _) => false,
            _ => true,
        }
    }

    fn tie(&self, operand: Operand, described: &OperandInfo<'_>) -> Result<(), String> {
        let written = if let Operand::Reg(reg) = operand { reg.tied_to } else { None };
        let Some(position) = described.tied_to else {
            let may_be_tied = written.is_none() || described.variadic;
            return may_be_tied.then_some(()).ok_or_else(|| "cannot be tied".to_owned());
        };
        let result = self.f.defs(self.inst)[usize::from(position)];
        let fits = match (result, operand) {
            (Operand::Reg(to), Operand::Reg(from)) => match (to.reg, from.reg) {
                (Reg::Physical(_), Reg::Physical(_)) => to.reg == from.reg,
                _ => self.bank(result).zip(self.bank(operand)).is_none_or(|(a, b)| a == b),
            },
            _ => false,
        };
        let fits = fits && written.is_none_or(|written| written == u16::from(position));
        let result = self.named(result);
        fits.then_some(())
            .ok_or_else(|| format!("is tied to `{result}`, but cannot be its register"))
    }

    fn read(
        &self,
        source: Source,
        info: &InstrInfo<'_>,
        reads: &mut Reads<'_>,
    ) -> Result<(), String> {
        let features = &self.subtarget.features;
        if let Source::Literal(..) = source {
            if let Some(lack) = self.subtarget.explain_lack(&[info.literal_requires]) {
                return Err(format!("is a literal, which {lack}"));
            }
            if reads.has_other_literal(source) {
                return Err("is a second literal".to_owned());
            }
        }
        let exceeded = reads.exceeded_by(source);
        reads.add(source);
        exceeded.map_or(Ok(()), |limit| {
            let count = limit.count(features);
            Err(format!("is one too many for the constant bus, which carries {count}"))
        })
    }
}
