//! Calls and returns, whose arguments are implicit operands that no rule can name.

use amdgpu_tables::instructions::Opcode;

use crate::mir::{Function, InstId};

/// If `inst` is a call, the first and the last of the instructions that make it.
pub(crate) fn call_sequence(f: &Function, inst: InstId) -> Option<(InstId, InstId)> {
    let find = |step: fn(&Function, InstId) -> Option<InstId>, opcode| {
        std::iter::successors(Some(inst), |&inst| step(f, inst))
            .find(|&inst| f.opcode(inst) == Some(opcode))
    };
    (f.opcode(inst) == Some(Opcode::G_SI_CALL)).then_some(())?;
    find(Function::prev, Opcode::ADJCALLSTACKUP).zip(find(Function::next, Opcode::ADJCALLSTACKDOWN))
}

/// The instruction that takes over all the operands of the generic `opcode`, as they are.
pub(crate) fn selected_as(opcode: Opcode) -> Option<Opcode> {
    match opcode {
        Opcode::G_SI_CALL => Some(Opcode::SI_CALL),
        Opcode::G_AMDGPU_WHOLE_WAVE_FUNC_RETURN => Some(Opcode::SI_WHOLE_WAVE_FUNC_RETURN),
        _ => None,
    }
}

/// Whether the opcode called `name`, which need not be described, is a return, a tail call or a jump.
pub(crate) fn is_barrier(name: &str) -> bool {
    let families =
        ["SI_RETURN", "SI_TCRETURN", "SI_CS_CHAIN_TC", "S_ENDPGM", "S_SETPC", "S_BRANCH"];
    families.iter().any(|family| name.starts_with(family)) || name.ends_with("_FUNC_RETURN")
}
