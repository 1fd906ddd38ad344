//! What only AMDGPU needs, and the descriptions cannot say.

mod calls;
mod globals;
mod hooks;
mod resume;
mod settings;

use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::registers::{Reg as Register, RegBank};
use tblgen_runtime::{InstrInfo, RegBankId, RegId};

pub(crate) use calls::{call_sequence, is_barrier, selected_as};
pub(crate) use globals::{read_globals, record_shares};
pub(crate) use hooks::{TargetHooks, read_surroundings};
pub(crate) use resume::prepare_for_llc;
pub(crate) use settings::read_settings;

/// The register that has a bit for each lane that runs.
pub(crate) const ACTIVE_LANES: RegId = Register::EXEC.id();

/// The size of one register, of which larger ones are runs.
pub(crate) const WORD_BITS: u32 = 32;

/// What puts a symbol in a register for all lanes.
pub(crate) const MOVE_SYMBOL: Opcode = Opcode::S_MOV_B32;

/// Whether an instruction computes with floats, all of which read the mode.
pub(crate) fn computes_with_floats(info: &InstrInfo<'_>) -> bool {
    info.implicit_uses.contains(&Register::MODE.into())
}

/// Whether `name` is one of the target's own generic opcodes, all of which LLVM takes to be legal.
pub(crate) fn is_own_opcode(name: &str) -> bool {
    name.starts_with("G_AMDGPU_")
}

/// No integer is aligned to more bytes than the widest one that the data layout lists.
pub(crate) const MAX_INTEGER_ALIGN: u64 = 8;

/// The bits of the IR type `target(...)` that has these `arguments`.
pub(crate) fn size_of_target_type(arguments: &str) -> Option<u64> {
    arguments.contains("\"amdgcn.named.barrier\"").then_some(128)
}

/// Whether a module for `triple` is ours. An empty one leaves the choice to the command line.
pub(crate) fn is_own_triple(triple: &str) -> bool {
    matches!(triple.split('-').next(), Some("amdgcn" | ""))
}

/// The changes to a processor's features that `triple` makes. Only HSA's runtime sets the hardware
/// to allow unaligned accesses.
pub(crate) fn features_of_triple(triple: &str) -> &'static str {
    let is_hsa = triple.is_empty() || triple.split('-').any(|part| part == "amdhsa");
    if is_hsa { "" } else { "-unaligned-access-mode," }
}

/// The bank of a class that is not described. llc gives such classes to the targets of tail calls and
/// to operands of inline assembly, and their names tell their registers.
pub(crate) fn bank_of_class_named(name: &str) -> Option<RegBankId> {
    name.split('_').find_map(|word| match word {
        "sgpr" | "sreg" => Some(RegBank::Sgpr.id()),
        "vgpr" | "vreg" => Some(RegBank::Vgpr.id()),
        "agpr" | "areg" => Some(RegBank::Agpr.id()),
        _ => None,
    })
}
