//! The ids of registers, and of the rows of the other register tables.

/// A register: a declared one, or one of a family of tuples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegId {
    /// Zero for a declared register, else one more than the row of its [`TupleFamily`].
    pub(super) table: u16,
    pub(super) position: u16,
}

impl RegId {
    /// The declared register in row `index`.
    pub const fn new(index: u16) -> Self {
        Self { table: 0, position: index }
    }

    /// The tuple at `position` in the family in row `family`.
    pub const fn tuple(family: u16, position: u16) -> Self {
        Self { table: family + 1, position }
    }

    /// The row of its [`TupleFamily`], if it is a tuple.
    pub const fn family(self) -> Option<u16> {
        self.table.checked_sub(1)
    }

    /// Its row among the declared registers, or its position in its family.
    pub const fn position(self) -> u16 {
        self.position
    }
}

macro_rules! row_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u16);

        impl $name {
            /// The id of row `index`.
            pub const fn new(index: u16) -> Self {
                Self(index)
            }

            /// The row.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

row_id! {
    /// A sub-register index: the name of a part of a register.
    SubRegIndexId
}
row_id! {
    /// A register class.
    RegClassId
}
row_id! {
    /// A register bank.
    RegBankId
}
row_id! {
    /// A hardware mode: a variant of a target, in which classes and indices can have other sizes.
    HwModeId
}
row_id! {
    /// A set of registers that a call preserves.
    CalleeSavedId
}

impl HwModeId {
    /// The mode that holds when no other does. Every target has it.
    pub const DEFAULT: Self = Self(0);
}
