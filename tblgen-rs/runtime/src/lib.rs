//! The types that generated tables are made of, and the lookups over them.

#![no_std]

extern crate alloc;

/// Defines a `const` setter for each field, which is how generated code fills in a row.
macro_rules! setters {
    ($($field:ident: $ty:ty),* $(,)?) => {$(
        #[doc = concat!("Sets the field `", stringify!($field), "`.")]
        pub const fn $field(self, $field: $ty) -> Self {
            Self { $field, ..self }
        }
    )*};
}

mod constants;
mod instructions;
pub mod llvm;
#[doc(hidden)]
pub mod meaning;
mod registers;
pub mod rules;
mod subtarget;
mod ty;

pub use constants::{Constants, Encoding};
pub use instructions::{
    Extension, InstrInfo, OpcodeId, OperandInfo, OperandKind, ReadLimit, Trait,
};
pub use registers::{
    BankCoverage, CalleeSavedId, CalleeSavedInfo, ClassInMode, ClassVariant, HwModeId, HwModeInfo,
    IndexInMode, LaneBitmask, RegBankId, RegBankInfo, RegBankTable, RegClassId, RegClassInfo,
    RegId, RegInfo, RegName, RegRun, RegUnitId, RegisterInfo, SubReg, SubRegIndexId,
    SubRegIndexInfo, TupleFamily, name_order,
};
pub use subtarget::{
    FeatureId, FeatureInfo, FeatureSet, ProcessorInfo, SubtargetError, SubtargetInfo,
};
pub use ty::Ty;
