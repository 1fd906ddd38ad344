//! A summary of what could change a value, so that a pass skips what it cannot affect.

use std::ops::{BitOr, BitOrAssign};

use super::Store;
use crate::id::Table;
use crate::symbol::Symbol;

/// One bit for each group of variables, and two for changes that need no variable.
///
/// Several names share a bit, and a binder does not clear its variable's. Either only causes a
/// visit that changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask(u32);

const ITERATOR_BITS: std::ops::Range<u32> = 3..17;
const OWNER_BITS: std::ops::Range<u32> = 17..32;

impl Mask {
    pub(crate) const NONE: Self = Self(0);
    /// Holds something that reads the table of defs again in a record's final pass.
    pub(crate) const FINAL: Self = Self(1);
    /// Holds something that any pass rewrites, such as `!and(0, x)`.
    pub(crate) const ALWAYS: Self = Self(2);
    pub(crate) const FIELDS: Self = Self(4);
    pub(crate) const VARIABLES: Self = Self(!3);

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Mask {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy)]
pub(crate) enum VariableKind {
    Field,
    Iterator,
    /// The `NAME` of a class or multiclass.
    Owner,
    /// A template argument, with the `NAME` of its owner. One pass binds them all together.
    ArgumentOf(Symbol),
}

#[derive(Default)]
pub(super) struct Masks {
    by_name: Table<Symbol, Mask>,
    iterators: u32,
    owners: u32,
}

impl Store {
    /// Gives `name` its bit. The first use decides, since values remember it.
    pub(crate) fn declare_variable(&mut self, name: Symbol, kind: VariableKind) {
        if self.mask_of_variable(name) != Mask::NONE {
            return;
        }
        let in_turn = |count: &mut u32, bits: std::ops::Range<u32>| {
            *count += 1;
            Mask(1 << (bits.start + *count % (bits.end - bits.start)))
        };
        let mask = match kind {
            VariableKind::Field => Mask::FIELDS,
            VariableKind::Iterator => in_turn(&mut self.masks.iterators, ITERATOR_BITS),
            VariableKind::Owner => in_turn(&mut self.masks.owners, OWNER_BITS),
            VariableKind::ArgumentOf(owner) => self.mask_of_variable(owner),
        };
        self.masks.by_name.set(name, mask);
    }

    #[inline]
    pub(crate) fn mask_of_variable(&self, name: Symbol) -> Mask {
        self.masks.by_name.get_or_default(name)
    }
}
