//! `InstrMapping`s: instructions that agree in the `RowFields` are forms of one operation, and the
//! `ColFields` tell the forms apart.

use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, Value};
use tblgen_runtime::OpcodeId;

use super::opcodes::Opcodes;
use super::{filtered, strings, wanted};
use crate::model::ids::items;

pub(crate) struct Mapping<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) column_fields: Vec<&'r str>,
    pub(crate) columns: Vec<Column<'r>>,
}

pub(crate) struct Column<'r> {
    pub(crate) values: Vec<&'r str>,
    /// From the key form to this one, in order.
    pub(crate) pairs: Vec<(OpcodeId, OpcodeId)>,
}

pub(super) fn read<'r>(
    record: Record<'r>,
    opcodes: &Opcodes<'r>,
) -> Result<Mapping<'r>, Diagnostic> {
    let (row_fields, column_fields) = (strings(record, "RowFields"), strings(record, "ColFields"));
    let key = strings(record, "KeyCol");
    let texts = |list: Value<'r>| list.as_list().into_iter().flatten().filter_map(Value::as_str);
    let headings: Vec<Vec<_>> = items(record, "ValueCols").map(|it| texts(it).collect()).collect();
    if headings.is_empty() {
        let message = format!("`{}` needs at least one of `ValueCols`", record.name());
        return Err(record.field_error("ValueCols", message));
    }
    let lists = headings.iter().map(|values| ("ValueCols", values)).chain([("KeyCol", &key)]);
    for (field, values) in lists {
        if values.len() != column_fields.len() {
            let message = format!("`{field}` needs one value for each of the `ColFields`");
            return Err(record.field_error(field, message));
        }
    }

    // The instructions in each column, by row.
    let mut cells: FxHashMap<Vec<String>, FxHashMap<Vec<Value<'r>>, Vec<OpcodeId>>> =
        FxHashMap::default();
    for member in filtered(record)? {
        let Some(opcode) = opcodes.id(member) else { continue };
        let values = |fields: &[&str]| -> Result<Vec<_>, _> {
            fields.iter().map(|field| wanted(member, field, record)).collect()
        };
        let column = values(&column_fields)?.into_iter().map(unquoted).collect();
        cells.entry(column).or_default().entry(values(&row_fields)?).or_default().push(opcode);
    }
    let column = |values: &[&str]| cells.get(&values.iter().map(|&v| v.into()).collect::<Vec<_>>());
    let keys = column(&key).into_iter().flatten();
    let mut keys: Vec<_> =
        keys.flat_map(|(row, all)| all.iter().map(move |&it| (it, row))).collect();
    keys.sort_by_key(|&(opcode, _)| opcode);

    let mut columns = Vec::new();
    for values in headings {
        let (rows, mut pairs) = (column(&values), Vec::new());
        for &(from, row) in &keys {
            match rows.and_then(|rows| rows.get(row)).map_or(&[][..], Vec::as_slice) {
                [] => {}
                &[to] => pairs.push((from, to)),
                &[a, b, ..] => {
                    return Err(ambiguous(
                        record,
                        [from, a, b].map(|it| opcodes.records[it.index()]),
                    ));
                }
            }
        }
        columns.push(Column { values, pairs });
    }
    Ok(Mapping { record, column_fields, columns })
}

fn unquoted(value: Value<'_>) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn ambiguous(mapping: Record<'_>, instructions: [Record<'_>; 3]) -> Diagnostic {
    let [from, a, b] = instructions.map(Record::name);
    mapping
        .error(format!("`{}` maps `{from}` to both `{a}` and `{b}`", mapping.name()))
        .label(instructions[1].span(), "one")
        .label(instructions[2].span(), "the other")
}
