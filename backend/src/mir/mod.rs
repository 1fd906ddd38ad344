//! Machine IR in memory.
//!
//! A [`Function`] owns its blocks, instructions and virtual registers in arenas, and hands out
//! typed ids. Inserting or erasing an instruction, and finding a register's definition or use
//! count, take constant time. Whatever the tables do not describe is kept as a [`Symbol`], so that
//! it is printed as it was read.

mod block;
mod builder;
mod function;
mod global;
mod instruction;
mod memory;
mod operand;
mod queries;
mod shapes;
mod summary;
mod symbol;
mod verify;
mod vreg;

pub(crate) use block::{Block, Incoming, Successor};
pub(crate) use builder::Builder;
pub(crate) use function::{Function, LiveIn, Preloaded, Stages};
pub(crate) use global::{Global, Globals, Layout};
pub(crate) use instruction::{InstFlags, NewInst, Origin, Position};
pub(crate) use memory::{MemFlags, MemOperand};
pub(crate) use operand::{FloatFormat, Operand, Reg, RegFlags, RegOperand};
pub(crate) use queries::MAX_COPIES;
pub(crate) use summary::Traits;
pub(crate) use symbol::Named;
pub(crate) use verify::{undefine_early_reads, verify};
pub(crate) use vreg::{Constraint, VRegName};

/// Declares the id of a row in one of a function's arenas.
macro_rules! arena_id {
    ($(#[$doc:meta] $name:ident;)*) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(std::num::NonZeroU32);

        impl $name {
            fn new(index: usize) -> Self {
                let number = u32::try_from(index + 1).ok().and_then(std::num::NonZeroU32::new);
                Self(number.expect("an arena has fewer than 2^32 rows"))
            }

            /// Its row, for tables kept beside the function.
            pub(crate) fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

arena_id! {
    /// A basic block.
    BlockId;
    /// An instruction. Ids grow, and that of an erased instruction is never used again.
    InstId;
    /// A virtual register.
    VReg;
    /// Text that is kept without being understood.
    Symbol;
    /// An integer constant that does not fit in 64 signed bits.
    WideIntId;
    /// The place of one operand.
    SlotId;
    /// What the instructions of one block bear, to find it by.
    Tag;
}
