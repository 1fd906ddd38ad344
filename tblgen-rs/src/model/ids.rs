//! What the records that instructions and rules mention are in the runtime's terms.

use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, RecordId, Value};
use tblgen_runtime::{FeatureId, RegBankId, RegClassId, RegId, Ty};

use super::registers::Registers;
use super::subtarget::Subtargets;

/// The row of each feature, register, class and bank in its own table.
pub(super) struct Ids(FxHashMap<RecordId, u16>);

impl Ids {
    pub(super) fn new(subtargets: &Subtargets<'_>, registers: &Registers<'_>) -> Self {
        let mut ids = Self::of_registers(registers);
        ids.0.extend(subtargets.features.iter().map(|feature| feature.record.id()).zip(0..));
        ids
    }

    /// Those of registers, classes and banks alone.
    pub(super) fn of_registers(registers: &Registers<'_>) -> Self {
        let declared = &registers.registers[..registers.declared];
        let declared = declared.iter().map(|register| Some(register.record)).zip(0..=u16::MAX);
        let classes = registers.classes.iter().map(|class| class.record).zip(0..=u16::MAX);
        let banks = registers.banks.iter().map(|bank| Some(bank.record)).zip(0..);
        let rows = declared.chain(classes).chain(banks);
        Self(rows.filter_map(|(record, row)| Some((record?.id(), row))).collect())
    }

    fn row(&self, record: Record<'_>, class: &str) -> Option<u16> {
        self.0.get(&record.id()).copied().filter(|_| record.is_a(class))
    }

    pub(super) fn feature(&self, record: Record<'_>) -> Option<FeatureId> {
        self.row(record, "SubtargetFeature").map(FeatureId::new)
    }

    pub(super) fn register(&self, record: Record<'_>) -> Option<RegId> {
        self.row(record, "Register").map(RegId::new)
    }

    pub(super) fn class(&self, record: Record<'_>) -> Option<RegClassId> {
        self.row(record, "RegisterClass").map(RegClassId::new)
    }

    pub(super) fn bank(&self, record: Record<'_>) -> Option<RegBankId> {
        self.row(record, "RegisterBank").map(RegBankId::new)
    }

    /// The features that `record` lists in `field`.
    pub(super) fn features(&self, record: Record<'_>, field: &str) -> Vec<FeatureId> {
        listed(record, field).filter_map(|feature| self.feature(feature)).collect()
    }

    /// The banks that `record` lists in `field`.
    pub(super) fn banks(&self, record: Record<'_>, field: &str) -> Vec<RegBankId> {
        listed(record, field).filter_map(|bank| self.bank(bank)).collect()
    }
}

/// The type that a record of the class `Type` describes.
pub(super) fn ty(record: Record<'_>) -> Result<Ty, Diagnostic> {
    if record.is_a("VectorType") {
        let element = reference(record, "Element")?;
        if element.is_a("VectorType") {
            return Err(record.field_error("Element", "a vector's element cannot be a vector"));
        }
        return Ok(Ty::vector(number(record, "Count", 2, u16::MAX)?, ty(element)?));
    }
    let size = number(record, "Size", 1, u32::MAX)?;
    Ok(match record.is_a("PointerType") {
        true => Ty::pointer(number(record, "AddressSpace", 0, u32::MAX)?, size),
        false => Ty::scalar(size),
    })
}

/// The value of `field`, unless it is `?`.
pub(super) fn given<'r>(record: Record<'r>, field: &str) -> Option<Value<'r>> {
    record.get(field).filter(|value| !value.is_unset())
}

/// The items of the list in `field`.
pub(super) fn items<'r>(
    record: Record<'r>,
    field: &str,
) -> impl Iterator<Item = Value<'r>> + use<'r> {
    record.get(field).and_then(Value::as_list).into_iter().flatten()
}

/// The records of the list in `field`.
pub(crate) fn listed<'r>(
    record: Record<'r>,
    field: &str,
) -> impl Iterator<Item = Record<'r>> + use<'r> {
    items(record, field).filter_map(Value::as_record)
}

pub(crate) fn is_set(record: Record<'_>, field: &str) -> bool {
    record.get(field).and_then(Value::as_bool) == Some(true)
}

pub(super) fn missing(record: Record<'_>, field: &str) -> Diagnostic {
    record.field_error(field, format!("`{field}` of `{}` needs a value", record.name()))
}

/// The record in `field`.
pub(super) fn reference<'r>(record: Record<'r>, field: &str) -> Result<Record<'r>, Diagnostic> {
    record.get(field).and_then(Value::as_record).ok_or_else(|| missing(record, field))
}

/// The integer in `field`, from `min` to `max`.
pub(super) fn number<T>(record: Record<'_>, field: &str, min: T, max: T) -> Result<T, Diagnostic>
where
    T: TryFrom<i64> + PartialOrd + std::fmt::Display,
{
    let int = record.get(field).and_then(Value::as_int).ok_or_else(|| missing(record, field))?;
    T::try_from(int).ok().filter(|int| (&min..=&max).contains(&int)).ok_or_else(|| {
        record.field_error(field, format!("`{field}` is {int}, but must be from {min} to {max}"))
    })
}
