//! Constants, also those that casts, merges and copies make of others.

use amdgpu_tables::instructions::Opcode::*;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::explain::Stage;

use super::Selector;
use crate::engine;
use crate::mir::{Builder, Constraint, Function, InstFlags, InstId, Operand, VReg};
use crate::pass::PassError;

/// How many instructions may lie between a constant and its user.
const MAX_DEPTH: u32 = 8;

/// The bits of `vreg`, if it has at most 64 and they are constant.
pub(super) fn bits_of(f: &Function, vreg: VReg) -> Option<u64> {
    part_of(f, vreg, 0, f.ty(vreg).map(Ty::size).filter(|&size| size <= 64)?, 0)
}

/// A narrow value as a wider operand may see it. Its sign keeps a small negative number inline, but
/// a single bit must be 0 or 1.
pub(super) fn widened(bits: u64, size: u32) -> i64 {
    if size == 1 { bits.cast_signed() } else { signed(bits, size) }
}

fn signed(bits: u64, size: u32) -> i64 {
    bits.cast_signed() << (64 - size) >> (64 - size)
}

/// The `size` bits of `vreg` from `offset` on.
fn part_of(f: &Function, vreg: VReg, offset: u32, size: u32, depth: u32) -> Option<u64> {
    let def = f.def(vreg).filter(|_| depth <= MAX_DEPTH)?;
    let cut = |value: i64| (value >> offset.min(63)).cast_unsigned() & (u64::MAX >> (64 - size));
    let input = |n: usize| {
        let input = f.inputs(def).get(n)?.whole_vreg()?;
        Some((input, f.ty(input)?.size()))
    };
    match f.opcode(def)? {
        G_CONSTANT | G_FCONSTANT => match f.inputs(def)[0] {
            Operand::Int { value, .. } | Operand::Imm(value) => Some(cut(value)),
            Operand::Float { bits, .. } => Some(cut(bits.cast_signed())),
            _ => None,
        },
        opcode @ (COPY | G_BITCAST | G_INTTOPTR | G_PTRTOINT | G_FREEZE | G_TRUNC | G_ANYEXT
        | G_ZEXT | G_SEXT) => {
            let (source, has) = input(0)?;
            if offset + size <= has {
                return part_of(f, source, offset, size, depth + 1);
            }
            let bits = (has < 64).then(|| part_of(f, source, 0, has, depth + 1))??;
            Some(cut(match opcode {
                G_ZEXT => bits.cast_signed(),
                G_SEXT => signed(bits, has),
                _ => widened(bits, has),
            }))
        }
        G_UNMERGE_VALUES => {
            let before = f.defined(def).position(|result| result == vreg)? as u32;
            part_of(f, input(0)?.0, before * f.ty(vreg)?.size() + offset, size, depth + 1)
        }
        G_MERGE_VALUES | G_BUILD_VECTOR | G_CONCAT_VECTORS => {
            let (each, mut bits, mut done) = (input(0)?.1, 0, 0);
            while done < size {
                let (n, skip) = ((offset + done) / each, (offset + done) % each);
                let (piece, count) = (input(n as usize)?.0, (each - skip).min(size - done));
                bits |= part_of(f, piece, skip, count, depth + 1)? << done;
                done += count;
            }
            Some(bits)
        }
        _ => None,
    }
}

impl Selector<'_> {
    /// Defines `result` by a move in front of `inst`, if it is constant and its bank has a move.
    pub(super) fn remake_constant(
        &mut self,
        inst: InstId,
        result: VReg,
    ) -> Result<bool, PassError> {
        let has_bank = matches!(self.f.constraint(result), Constraint::Bank(_));
        let Some(bits) = bits_of(self.f, result).filter(|_| has_bank) else { return Ok(false) };
        let width = self.f.value_ty(result).size();
        let operands = [Operand::def(result), Operand::Int { width, value: signed(bits, width) }];
        let constant =
            Builder::before(self.f, inst).inst(G_CONSTANT, &operands, InstFlags::empty());
        let rules = self.subtarget.tables.selection.rules(G_CONSTANT);
        let is_made = engine::rewrite(self.f, self.subtarget, Stage::Selection, constant, rules)?;
        if !is_made {
            self.f.erase(constant);
        }
        Ok(is_made)
    }
}
