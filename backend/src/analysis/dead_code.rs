//! Instructions whose results nothing needs.

use smallvec::{SmallVec, smallvec};
use tblgen_runtime::Trait;

use crate::mir::{Function, InstId, MemFlags, Operand, RegFlags};

/// Whether all that `inst` does is define virtual registers. What is not described may do more.
fn is_removable(f: &Function, inst: InstId) -> bool {
    let Some(info) = f.opcode(inst).map(|opcode| opcode.info()) else { return false };
    let writes_live_register = |op: &Operand| {
        op.is_def()
            && op.vreg().is_none()
            && !matches!(op, Operand::Reg(reg) if reg.flags.contains(RegFlags::DEAD))
    };
    let is_effect =
        |t: &Trait| matches!(t, Trait::SideEffects | Trait::MayStore | Trait::Terminator);
    let touches_memory = match f.memory(inst) {
        // Nothing says that the load is not volatile.
        [] => info.has(Trait::MayLoad),
        memory => memory.iter().any(|m| m.is_ordered() || m.flags.contains(MemFlags::STORE)),
    };
    // Until selection attaches its implicit operands, nothing says that they are dead.
    let is_incomplete =
        !info.implicit_defs.is_empty() && !f.inputs(inst).iter().any(|op| op.is_implicit());
    !(f.defs(inst).is_empty()
        || is_incomplete
        || touches_memory
        || info.traits.iter().any(is_effect)
        || f.operands(inst).iter().any(writes_live_register))
}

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
    let mut needed = vec![false; f.mark()];
    let mut pending: Vec<_> = f.all_insts().filter(|&inst| !is_removable(f, inst)).collect();
    pending.iter().for_each(|inst| needed[inst.index()] = true);
    while let Some(inst) = pending.pop() {
        if !f.is_debug(inst) {
            let defs = f.used(inst).filter_map(|vreg| f.def(vreg));
            pending.extend(defs.filter(|def| !std::mem::replace(&mut needed[def.index()], true)));
        }
    }
    pending.extend(f.all_insts().filter(|inst| !needed[inst.index()]));
    pending.into_iter().for_each(|inst| f.erase(inst));
}
