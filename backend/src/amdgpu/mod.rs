//! What only AMDGPU needs, and the descriptions cannot say.

mod hooks;
mod resume;

use amdgpu_tables::registers::RegBank;
pub(crate) use hooks::{TargetHooks, read_preloaded};
pub(crate) use resume::prepare_for_llc;
use tblgen_runtime::RegBankId;

/// The size of one register, of which larger ones are runs.
pub(crate) const WORD_BITS: u32 = 32;

/// Whether a register of `bank` holds one bit for each lane.
pub(crate) fn is_lane_mask_bank(bank: RegBankId) -> bool {
    bank == RegBank::Vcc.id()
}

/// Whether a register of `bank` holds one value for the whole wave.
pub(crate) fn is_uniform_bank(bank: RegBankId) -> bool {
    bank == RegBank::Sgpr.id()
}

/// Whether one address may mean another place in each lane: in scratch memory, or in flat memory,
/// which includes it.
pub(crate) fn is_per_lane(address_space: u32) -> bool {
    const FLAT: u32 = 0;
    const PRIVATE: u32 = 5;
    matches!(address_space, FLAT | PRIVATE)
}
