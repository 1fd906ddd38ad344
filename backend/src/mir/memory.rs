//! What an instruction says about the memory that it touches.

use bitflags::bitflags;
use tblgen_runtime::Ty;

use super::Symbol;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct MemFlags: u8 {
        const LOAD = 1 << 0;
        const STORE = 1 << 1;
        const VOLATILE = 1 << 2;
        const NON_TEMPORAL = 1 << 3;
        const DEREFERENCEABLE = 1 << 4;
        const INVARIANT = 1 << 5;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MemOperand {
    pub(crate) flags: MemFlags,
    /// The target's own flags, each in quotes.
    pub(crate) target_flags: Option<Symbol>,
    /// The scope and the orderings, if the access is atomic.
    pub(crate) atomic: Option<Symbol>,
    /// The type in memory, if the size is known.
    pub(crate) ty: Option<Ty>,
    /// The IR value or stack object that `offset` counts from.
    pub(crate) base: Option<Symbol>,
    pub(crate) offset: i64,
    /// The base is aligned to two to this power, in bytes.
    pub(crate) base_align_log2: u8,
    pub(crate) addr_space: u32,
    /// Metadata about what the access may alias, each item after a comma.
    pub(crate) aliasing: Option<Symbol>,
    /// The `!range` of the value loaded.
    pub(crate) range: Option<Symbol>,
}

impl MemOperand {
    /// The alignment of the address, in bytes.
    pub(crate) fn align(&self) -> u64 {
        1 << self.offset.trailing_zeros().min(self.base_align_log2.into())
    }

    /// Whether it is volatile or atomic, and so must happen even if nothing uses its result.
    pub(crate) fn is_ordered(&self) -> bool {
        self.flags.contains(MemFlags::VOLATILE) || self.atomic.is_some()
    }

    /// The load and the store of an instruction that copies from `addr_space` to this access. An
    /// intrinsic names only the destination, which would let its load pass a store to the source.
    pub(crate) fn as_copy_from(&self, addr_space: u32) -> [Self; 2] {
        let flags = (self.flags & MemFlags::VOLATILE) | MemFlags::LOAD;
        // Each lane has its own place, so the store's extent is not known.
        let store = Self { flags: self.flags - MemFlags::LOAD, ty: None, ..*self };
        [Self { flags, ty: self.ty, addr_space, ..Self::default() }, store]
    }

    /// The access of type `ty` that starts `bytes` further on.
    pub(crate) fn part(&self, bytes: i64, ty: Ty) -> Self {
        // The range describes the whole value, not a piece of it.
        let part =
            Self { ty: Some(ty), offset: self.offset.wrapping_add(bytes), range: None, ..*self };
        match self.base {
            Some(_) => part,
            None => Self { offset: 0, base_align_log2: part.align().ilog2() as u8, ..part },
        }
    }
}
