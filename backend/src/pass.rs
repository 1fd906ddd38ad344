//! The passes, and how one fails.

use crate::mir::InstId;

/// A step of the pipeline. The order is that in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Pass {
    /// llc's last step before this backend. Stopping after it changes no instruction.
    IrTranslator,
    /// Simplifies generic instructions of any type.
    PreLegalizerCombiner,
    /// Rewrites the operations and types that the processor lacks.
    Legalizer,
    /// Simplifies legal instructions into legal ones.
    PostLegalizerCombiner,
    /// Puts each value in a register bank.
    RegBankSelect,
    /// llc's step before selection. Here, combines that need banks run as those are assigned.
    RegBankCombiner,
    /// Replaces generic instructions with the processor's.
    InstructionSelect,
}

impl Pass {
    /// Every pass, in order.
    pub const ALL: &'static [Self] = &[
        Self::IrTranslator,
        Self::PreLegalizerCombiner,
        Self::Legalizer,
        Self::PostLegalizerCombiner,
        Self::RegBankSelect,
        Self::RegBankCombiner,
        Self::InstructionSelect,
    ];

    /// What llc calls it, in `-stop-after` and `-start-after`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::IrTranslator => "irtranslator",
            Self::PreLegalizerCombiner => "amdgpu-prelegalizer-combiner",
            Self::Legalizer => "legalizer",
            Self::PostLegalizerCombiner => "amdgpu-postlegalizer-combiner",
            Self::RegBankSelect => "regbankselect",
            Self::RegBankCombiner => "amdgpu-regbank-combiner",
            Self::InstructionSelect => "instruction-select",
        }
    }
}

/// Why a pass gave up. The pipeline adds the function, the processor and the instruction's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PassError {
    pub(crate) inst: InstId,
    pub(crate) reason: String,
}

impl PassError {
    pub(crate) fn new(inst: InstId, reason: impl Into<String>) -> Self {
        Self { inst, reason: reason.into() }
    }
}
