//! Runs AMDGPU MIR, generic or selected, and compares a function with what the passes made of it.
//!
//! What an instruction computes is the meaning that the descriptions declare for its opcode. This
//! crate adds the machine around that: control flow, registers, memory and the calling convention.
//! It shares only the MIR reader with the passes that it judges.
//!
//! Its items serve this workspace, and are not a stable interface.

mod compare;
mod dispatch;
mod ir;
mod machine;
mod refusal;
mod routine;
mod value;
mod wave;

#[doc(hidden)]
pub use compare::{Mismatch, Trials, Verdict, compare, compare_each};
#[doc(hidden)]
pub use dispatch::{Argument, Buffer, Dispatch};
#[doc(hidden)]
pub use refusal::{Reason, Refusal};
#[doc(hidden)]
pub use routine::Routine;
