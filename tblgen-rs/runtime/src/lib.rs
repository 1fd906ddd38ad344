//! The types that generated tables are made of, and the lookups over them.

#![no_std]

mod registers;
mod subtarget;

pub use registers::{
    ClassVariant, RegBankId, RegBankInfo, RegClassId, RegClassInfo, RegId, RegInfo, RegName,
    RegRun, RegisterInfo, SubReg, SubRegIndexId, SubRegIndexInfo, TupleFamily, name_order,
};
pub use subtarget::{
    FeatureId, FeatureInfo, FeatureSet, ProcessorInfo, SubtargetError, SubtargetInfo,
};
