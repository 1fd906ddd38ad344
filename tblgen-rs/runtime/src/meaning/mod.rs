//! What opcodes compute. The prelude's `meanings.td` defines the language.
//!
//! [`Meanings::program`] evaluates an opcode's meaning for the types and immediates of one
//! instruction. What remains is a straight line of [`Primitive`]s, which [`Program::run`] applies to
//! the lanes of a [`Machine`].

mod bits;
mod compile;
mod effects;
mod float;
mod integer;
mod machine;
mod primitive;
mod program;
mod steps;
#[cfg(test)]
mod tests;

pub use bits::Bits;
pub use compile::{MeaningError, Meanings};
pub use dashu_int::{IBig, UBig};
pub use machine::{Fault, Machine};
pub use primitive::{Param, Primitive, Rounding};
pub use program::Program;
