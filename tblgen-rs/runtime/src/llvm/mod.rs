//! The tables that are made of a description in LLVM's own vocabulary.
//!
//! Such a target has tens of thousands of opcodes. So a row is a tuple of literals, which rustc
//! checks quickly, and refers by position to the parts that it shares with other rows. [`Instr`]
//! and [`IntrinsicInfo`] put the parts together again.

mod flags;
mod instructions;
mod intrinsics;
mod mappings;
#[doc(hidden)]
pub mod search;
mod signatures;

pub use flags::{Flag, Flags};
pub use instructions::{Instr, InstrTable, Operand, Part, Properties};
pub use intrinsics::{
    Access, Attribute, Attributes, IntrinsicId, IntrinsicInfo, IntrinsicTable, Memory,
    ValueAttribute,
};
pub use mappings::InstrMapping;
pub use signatures::{IrType, Overload, Signature};
