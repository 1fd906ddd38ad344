//! The copies that cancelled artifacts leave behind, and values that rules have built twice.

use std::collections::hash_map::Entry;

use amdgpu_tables::instructions::Opcode::{self, *};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use tblgen_runtime::{Trait, Ty};

use crate::mir::{Constraint, Function, InstFlags, InstId, Operand, VReg};

/// Whether `inst` is a copy that says something about its value. Any type is legal for those.
pub(super) fn is_hint(f: &Function, inst: InstId) -> bool {
    matches!(f.opcode(inst), Some(G_ASSERT_ZEXT | G_ASSERT_SEXT | G_ASSERT_ALIGN))
}

/// The copy that defines `vreg`, and its source, if that may stand wherever `vreg` does.
fn plain_copy(f: &Function, vreg: VReg) -> Option<(InstId, VReg)> {
    let (source, copy) = (f.copied_from(vreg)?, f.def(vreg)?);
    let is_alike = (f.ty(vreg), f.constraint(vreg)) == (f.ty(source), f.constraint(source));
    (is_alike && f.operands(copy).len() == 2 && f.def(source).is_some()).then_some((copy, source))
}

/// Makes `inst` read what its inputs are copies of. So do the copies, which keeps chains short.
pub(super) fn read_past_copies(f: &mut Function, inst: InstId) {
    for position in f.defs(inst).len()..f.operands(inst).len() {
        let Some(input) = f.operands(inst)[position].whole_vreg() else { continue };
        let Some(first) = plain_copy(f, input) else { continue };
        let chain = std::iter::successors(Some(first), |link| plain_copy(f, link.1));
        let chain: SmallVec<[_; 4]> = chain.collect();
        let Some(&(_, source)) = chain.last() else { continue };
        f.set_operand(inst, position, Operand::using(source));
        for (copy, _) in chain {
            match f.use_count(f.result(copy, 0)) {
                0 => {
                    f.replace_uses(f.result(copy, 0), source);
                    f.erase(copy);
                }
                _ => f.set_operand(copy, 1, Operand::using(source)),
            }
        }
    }
}

/// Makes the users of each copy read its source.
pub(super) fn bypass_copies(f: &mut Function) {
    for inst in f.insts_of(f.reverse_post_order()) {
        if let Some(copy) = f.defs(inst).first().and_then(|def| def.vreg())
            && let Some((_, source)) = plain_copy(f, copy)
        {
            f.replace_uses(copy, source);
        }
    }
}

/// All that decides the results of an instruction that only makes or moves bits.
type Recipe = (Opcode, InstFlags, Ty, SmallVec<[Operand; 2]>);

/// Makes the users of a constant, or of moved bits, read the first equal value in its block.
pub(super) fn share_equal_values(f: &mut Function) {
    for block in f.reverse_post_order() {
        let insts: Vec<_> = f.insts(block).collect();
        let mut firsts = FxHashMap::with_capacity_and_hasher(insts.len(), FxBuildHasher);
        for inst in insts {
            match recipe(f, inst).map(|recipe| firsts.entry(recipe)) {
                Some(Entry::Occupied(first)) => (0..f.defs(inst).len())
                    .for_each(|n| f.replace_uses(f.result(inst, n), f.result(*first.get(), n))),
                Some(Entry::Vacant(slot)) => _ = slot.insert(inst),
                None => {}
            }
        }
    }
}

fn recipe(f: &Function, inst: InstId) -> Option<Recipe> {
    let opcode = f.opcode(inst)?;
    let is_leaf = matches!(opcode, G_CONSTANT | G_FCONSTANT | G_IMPLICIT_DEF);
    let moves_bits = f.has(inst, Trait::Artifact)
        || f.has(inst, Trait::Bitwise)
        || matches!(opcode, G_SHL | G_LSHR | G_ASHR | G_SEXT_INREG | G_INTTOPTR | G_PTRTOINT);
    let is_plain = || {
        f.annotations(inst).is_none()
            && !f.inputs(inst).iter().any(|operand| operand.is_implicit())
            && f.defined(inst).all(|result| f.constraint(result) == Constraint::None)
    };
    ((is_leaf || moves_bits) && is_plain())
        .then(|| (opcode, f.flags(inst), f.value_ty(f.result(inst, 0)), f.inputs(inst).into()))
}
