//! What bank rules build with: placements, and the merging of lane masks.

use tblgen_lang::Record;
use tblgen_runtime::RegBankId;
use tblgen_runtime::rules::{Function, LaneMerge, Place};

use super::reader::{Checked, Reader, Reported};
use super::{Defined, Kind};
use crate::model::ids::{given, is_set, reference};

/// Reads a `RegisterBank` or a `Placement`.
pub(super) fn place<'r>(reader: &mut Reader<'r, '_>, record: Record<'r>) -> Checked<Place<'r>> {
    if let Some(bank) = reader.ids.bank(record) {
        return Ok(Place::Bank(bank));
    }
    let bank = bank_that(reader, record, "IsUniform", "uniform")?;
    if given(record, "Loop").is_none() {
        return Ok(Place::Promised(bank));
    }
    let shape = "takes a list of values and yields one";
    Ok(Place::Looped(bank, function(reader, record, "Loop", &[Kind::LIST], shape)?))
}

pub(super) fn lane_merges<'r>(reader: &mut Reader<'r, '_>) -> Vec<Defined<'r, LaneMerge<'r>>> {
    reader.each("LaneMerge", |reader, record| {
        let bank = bank_that(reader, record, "IsLaneMask", "a bank of lane masks");
        let shape = "takes two values and yields one";
        let merge = function(reader, record, "Merge", &[Kind::Value; 2], shape);
        Some(&*reader.arena.alloc(LaneMerge::new(bank.ok()?, merge.ok()?)))
    })
}

/// The `Bank` of `record`, whose `property` must be set.
fn bank_that<'r>(
    reader: &mut Reader<'r, '_>,
    record: Record<'r>,
    property: &str,
    what: &str,
) -> Checked<RegBankId> {
    let bank = reader.check(reference(record, "Bank"))?;
    reader.ids.bank(bank).filter(|_| is_set(bank, property)).ok_or_else(|| {
        reader.report(record.field_error("Bank", format!("`{}` is not {what}", bank.name())))
    })
}

/// The function in `field`, which must take `params` and yield the like of the first.
fn function<'r>(
    reader: &mut Reader<'r, '_>,
    record: Record<'r>,
    field: &str,
    params: &[Kind],
    shape: &str,
) -> Checked<&'r Function<'r>> {
    let named = reader.check(reference(record, field))?;
    let callable = reader.function(named).ok_or(Reported)?;
    if callable.params == params && params[0].accepts(callable.result) {
        return Ok(callable.function);
    }
    let message = format!("`{}` is not a function that {shape}", named.name());
    Err(reader.report(record.field_error(field, message)))
}
