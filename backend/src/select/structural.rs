//! Selecting the generic opcodes that only move or regroup registers.

use amdgpu_tables::instructions::Opcode::{self, *};
use tblgen_runtime::{RegBankId, RegClassId, Ty};

use super::Selector;
use crate::amdgpu::WORD_BITS;
use crate::mir::{Builder, InstFlags, InstId, Operand, VReg};
use crate::target::REGISTERS;

/// `size` bits of a register, from bit `offset` on.
#[derive(Clone, Copy)]
struct Bits {
    vreg: VReg,
    offset: u32,
    size: u32,
}

impl Selector<'_> {
    /// Builds what replaces `inst`, if it is such an opcode and its values are whole registers.
    pub(super) fn structural(&mut self, inst: InstId, opcode: Opcode) -> Option<()> {
        let result = self.f.defined(inst).next()?;
        let (ty, bank) = (self.f.value_ty(result), self.f.bank(result)?);
        let f = &*self.f;
        f.used(inst)
            .all(|vreg| f.bank(vreg).is_some_and(|from| self.is_plain_copy(from, bank)))
            .then_some(())?;
        let inputs: Vec<_> = f.used(inst).map(|vreg| self.whole(vreg)).collect::<Option<_>>()?;
        let from = inputs.first().map_or(ty, |input| f.value_ty(input.vreg));
        let size = self.whole(result)?.size;
        let is_part = self.classes.is_in_part(f, result);
        let part_bank = self.classes.part_copy.and_then(|copy| REGISTERS.class(copy.part).bank);
        let are_parts = |ty: Ty| {
            part_bank == Some(bank)
                && self.classes.for_bank(bank, ty.size()).is_some_and(|of| self.classes.is_part(of))
        };
        match opcode {
            G_IMPLICIT_DEF => {
                _ = Builder::before(self.f, inst).define(IMPLICIT_DEF, &[result], &[])
            }
            G_PHI => {
                f.used(inst).all(|vreg| f.bank(vreg) == Some(bank)).then_some(())?;
                let operands = f.operands(inst).to_vec();
                Builder::before(self.f, inst).inst(PHI, &operands, InstFlags::empty());
            }
            G_FREEZE
            | G_CONSTANT_FOLD_BARRIER
            | G_BITCAST
            | G_PTRTOINT
            | G_INTTOPTR
            | G_ASSERT_ZEXT
            | G_ASSERT_SEXT
            | G_ASSERT_ALIGN
                if from.size() == ty.size() =>
            {
                Builder::before(self.f, inst).define(COPY, &[result], &[inputs[0].vreg]);
            }
            G_TRUNC | G_ANYEXT if ty.is_scalar() && size.max(inputs[0].size) <= WORD_BITS => {
                Builder::before(self.f, inst).define(COPY, &[result], &[inputs[0].vreg]);
            }
            G_TRUNC if ty.is_scalar() && is_part => {
                let whole = self.copied_to(inst, inputs[0].vreg, bank, from)?;
                self.assemble(inst, result, &[Bits { size, ..whole }])?
            }
            G_TRUNC if ty.is_scalar() => {
                self.assemble(inst, result, &[Bits { size, ..inputs[0] }])?
            }
            G_ANYEXT if ty.is_scalar() => {
                let mut pieces = inputs;
                if pieces[0].size < WORD_BITS {
                    pieces[0] =
                        self.copied_to(inst, pieces[0].vreg, bank, Ty::scalar(WORD_BITS))?;
                }
                let words = (size - pieces[0].size) / WORD_BITS;
                if words > 0 {
                    let vreg = self.f.new_vreg_in(Some(Ty::scalar(WORD_BITS)), bank.into());
                    Builder::before(self.f, inst).define(IMPLICIT_DEF, &[vreg], &[]);
                    pieces.extend((0..words).map(|_| Bits { vreg, offset: 0, size: WORD_BITS }));
                }
                self.assemble(inst, result, &pieces)?;
            }
            G_MERGE_VALUES | G_BUILD_VECTOR | G_CONCAT_VECTORS
                if from.size().is_multiple_of(WORD_BITS) =>
            {
                let pieces: Vec<_> =
                    inputs.iter().map(|&input| Bits { size: from.size(), ..input }).collect();
                self.assemble(inst, result, &pieces)?;
            }
            G_MERGE_VALUES | G_BUILD_VECTOR if are_parts(from) => {
                let pieces =
                    inputs.iter().map(|input| self.copied_to(inst, input.vreg, bank, from));
                let pieces: Vec<_> = pieces.collect::<Option<_>>()?;
                self.assemble(inst, result, &pieces)?;
            }
            G_UNMERGE_VALUES if ty.size().is_multiple_of(WORD_BITS) || is_part => {
                let results: Vec<_> = f.defined(inst).collect();
                let whole = match is_part {
                    true => self.copied_to(inst, inputs[0].vreg, bank, from)?,
                    false => inputs[0],
                };
                for (result, offset) in results.into_iter().zip((0..).step_by(ty.size() as usize)) {
                    if self.f.use_count(result) > 0 {
                        self.assemble(inst, result, &[Bits { offset, size: ty.size(), ..whole }])?;
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn whole(&self, vreg: VReg) -> Option<Bits> {
        Some(Bits { vreg, offset: 0, size: REGISTERS.class(self.classes.of(self.f, vreg)?).size })
    }

    /// `vreg`, or a copy of it before `inst`, as a `ty` in `bank`.
    fn copied_to(&mut self, inst: InstId, vreg: VReg, bank: RegBankId, ty: Ty) -> Option<Bits> {
        if self.f.constraint(vreg) == bank.into() && self.f.ty(vreg) == Some(ty) {
            return self.whole(vreg);
        }
        let copy = self.f.new_vreg_in(Some(ty), bank.into());
        Builder::before(self.f, inst).define(COPY, &[copy], &[vreg]);
        self.whole(copy)
    }

    /// Defines `result` as `pieces`, the lowest first.
    fn assemble(&mut self, inst: InstId, result: VReg, pieces: &[Bits]) -> Option<()> {
        let class = self.classes.of(self.f, result)?;
        let mut operands = vec![Operand::def(result)];
        let fills = pieces[0].size == REGISTERS.class(class).size;
        let opcode = if let Some(operand) = self.read(pieces[0]).filter(|_| fills) {
            operands.push(operand);
            COPY
        } else {
            let mut offset = 0;
            for &piece in pieces {
                // Alignment leaves some runs of words without an index, but never a single word.
                if self.place(piece, class, offset, &mut operands).is_none() {
                    for at in (0..piece.size).step_by(WORD_BITS as usize) {
                        let word = Bits { offset: piece.offset + at, size: WORD_BITS, ..piece };
                        self.place(word, class, offset + at, &mut operands)?;
                    }
                }
                offset += piece.size;
            }
            REG_SEQUENCE
        };
        Builder::before(self.f, inst).inst(opcode, &operands, InstFlags::empty());
        Some(())
    }

    /// Adds the operands of a `REG_SEQUENCE` that put `bits` at `offset` of a register of `class`.
    fn place(
        &mut self,
        bits: Bits,
        class: RegClassId,
        offset: u32,
        operands: &mut Vec<Operand>,
    ) -> Option<()> {
        let index = self.classes.part(class, offset, bits.size)?;
        operands.extend([self.read(bits)?, Operand::SubRegIndex(index.into())]);
        Some(())
    }

    fn read(&mut self, Bits { vreg, offset, size }: Bits) -> Option<Operand> {
        let class = self.classes.of(self.f, vreg)?;
        if size == REGISTERS.class(class).size {
            return Some(Operand::using(vreg));
        }
        Some(Operand::part(vreg, self.classes.part(class, offset, size)?))
    }
}
