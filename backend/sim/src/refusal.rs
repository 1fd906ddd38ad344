//! Why a function cannot be run.

use std::fmt;

/// Something in a function that the simulator does not model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// What kind of thing it is.
    pub reason: Reason,
    /// The opcode, operand or instruction.
    pub subject: String,
}

/// A kind of thing that the simulator does not model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The function is marked as failed, or is for another processor.
    NotCompiled,
    /// An image instruction.
    Image,
    /// A ray intersection.
    Bvh,
    /// A call.
    Call,
    /// Inline assembly.
    InlineAssembly,
    /// A jump table, a block's address or a branch to one.
    IndirectBranch,
    /// An opcode for which the descriptions declare no meaning.
    NoMeaning,
    /// Selected code that no processor can run, such as a copy from a VGPR to an SGPR.
    Invalid,
    /// An operand or a state of the machine that has no model, or that a meaning does not cover.
    Unmodelled,
}

impl Refusal {
    pub(crate) fn new(reason: Reason, subject: impl fmt::Display) -> Self {
        Self { reason, subject: subject.to_string() }
    }

    pub(crate) fn unmodelled(subject: impl fmt::Display) -> Self {
        Self::new(Reason::Unmodelled, subject)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NotCompiled => "unfit for this processor",
            Self::Image => "an image instruction",
            Self::Bvh => "a ray intersection",
            Self::Call => "a call",
            Self::InlineAssembly => "inline assembly",
            Self::IndirectBranch => "an indirect branch",
            Self::NoMeaning => "an opcode without a meaning",
            Self::Invalid => "invalid machine code",
            Self::Unmodelled => "not modelled",
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.reason, self.subject)
    }
}

impl std::error::Error for Refusal {}
