//! Instructions whose results nothing needs.

use smallvec::{SmallVec, smallvec};
use tblgen_runtime::Trait;

use crate::mir::{Function, InstId, MemFlags, Operand, RegFlags, Traits};

/// Whether all that `inst` does is define virtual registers. What is not described may do more.
fn is_removable(f: &Function, inst: InstId) -> bool {
    const EFFECTS: Traits = Traits::of(&[Trait::SideEffects, Trait::MayStore, Trait::Terminator]);
    let Some(opcode) = f.opcode(inst) else { return false };
    if f.own_traits(inst).intersects(EFFECTS) || f.defs(inst).is_empty() {
        return false;
    }
    let writes_live_register = |op: &Operand| {
        op.is_def()
            && op.vreg().is_none()
            && !matches!(op, Operand::Reg(reg) if reg.flags.contains(RegFlags::DEAD))
    };
    let touches_memory = match f.memory(inst) {
        // Nothing says that the load is not volatile.
        [] => f.own_traits(inst).contains(Trait::MayLoad),
        memory => memory.iter().any(|m| m.is_ordered() || m.flags.contains(MemFlags::STORE)),
    };
    // Until selection attaches its implicit operands, nothing says that they are dead.
    let is_incomplete = !opcode.info().implicit_defs.is_empty()
        && !f.inputs(inst).iter().any(|op| op.is_implicit());
    !(is_incomplete || touches_memory || f.operands(inst).iter().any(writes_live_register))
}

#[inline]
pub(crate) fn is_dead(f: &Function, inst: InstId) -> bool {
    f.defined(inst).all(|vreg| f.use_count(vreg) == 0) && is_removable(f, inst)
}

/// Erases `inst`, and then whatever only it needed.
pub(crate) fn erase_with_dead_inputs(f: &mut Function, inst: InstId) {
    f.erase(inst);
    let mut erased: SmallVec<[InstId; 8]> = smallvec![inst];
    while let Some(inst) = erased.pop() {
        for position in 0..f.inputs(inst).len() {
            let def = f.inputs(inst)[position].vreg().and_then(|vreg| f.def(vreg));
            if let Some(def) = def.filter(|&def| is_dead(f, def)) {
                f.erase(def);
                erased.push(def);
            }
        }
    }
}

/// Erases every instruction that no effect depends on, cycles through phis included.
pub(crate) fn remove_dead_code(f: &mut Function) {
    let insts = f.insts_of(f.blocks());
    let (mut needed, mut pending) = (vec![false; f.mark()], Vec::new());
    // Users mostly follow their inputs, so most instructions are known to be needed when met.
    for &inst in insts.iter().rev() {
        if needed[inst.index()] || is_removable(f, inst) {
            continue;
        }
        needed[inst.index()] = true;
        pending.push(inst);
        while let Some(inst) = pending.pop() {
            for input in f.used(inst).filter(|_| !f.is_debug(inst)) {
                if let Some(def) = f.def(input)
                    && !std::mem::replace(&mut needed[def.index()], true)
                {
                    pending.push(def);
                }
            }
        }
    }
    insts.into_iter().filter(|inst| !needed[inst.index()]).for_each(|inst| f.erase(inst));
}
