//! What the records mean that only LLVM's own vocabulary has.
//!
//! A field that a description lacks has its neutral value, so the prelude's instructions and
//! intrinsics can be read this way too.

mod attributes;
mod flags;
pub(crate) mod instructions;
pub(crate) mod intrinsics;
pub(crate) mod mappings;
mod opcodes;
mod operands;
mod patterns;
pub(crate) mod searchable;
mod signatures;

use tblgen_lang::{Diagnostic, Record, Value};

use super::ids::{items, missing};

/// All the values, or all the errors.
pub(crate) fn gather<T>(
    results: impl IntoIterator<Item = Result<T, Diagnostic>>,
) -> Result<Vec<T>, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let values = results.into_iter().filter_map(|each| each.map_err(|e| errors.push(e)).ok());
    let values = values.collect();
    if errors.is_empty() { Ok(values) } else { Err(errors) }
}

/// The string in `field`, unless there is none or it is empty.
fn text<'r>(record: Record<'r>, field: &str) -> Option<&'r str> {
    record.get(field).and_then(Value::as_str).filter(|text| !text.is_empty())
}

/// The strings of the list in `field`.
fn strings<'r>(record: Record<'r>, field: &str) -> Vec<&'r str> {
    items(record, field).filter_map(Value::as_str).collect()
}

/// The defs of the class that `record` names in its `FilterClass`.
fn filtered(record: Record<'_>) -> Result<Vec<Record<'_>>, Diagnostic> {
    let records = record.records();
    let class = text(record, "FilterClass").ok_or_else(|| missing(record, "FilterClass"))?;
    if records.class(class).is_none() {
        let error = record.field_error("FilterClass", format!("there is no class `{class}`"));
        return Err(error.suggest(class, records.classes().map(Record::name)));
    }
    Ok(records.instances_of(class))
}

/// The value of a `field` of `row` that the record `user` asks for.
fn wanted<'r>(row: Record<'r>, field: &str, user: Record<'_>) -> Result<Value<'r>, Diagnostic> {
    row.get(field).ok_or_else(|| {
        row.error(format!("`{}` has no field `{field}`", row.name()))
            .label(user.span(), format!("`{}` needs it", user.name()))
            .suggest(field, row.fields().map(|(name, _)| name))
    })
}
