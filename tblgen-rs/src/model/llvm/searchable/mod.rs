//! `GenericEnum`, `GenericTable` and `SearchIndex`, and `SearchableTable`, which is all three.

mod cells;
mod enums;
mod tables;

use rustc_hash::FxHashSet;
use tblgen_lang::{Diagnostic, Record, Records, Value};

use super::{filtered, gather, strings, text, wanted};
use crate::model::ids::{is_set, missing, reference};
pub(crate) use cells::{Cell, Kind};
pub(crate) use enums::Enum;
pub(crate) use tables::{Lookup, Table};

/// The fields of `SearchableTable` itself, which are not columns.
const SETTINGS: [&str; 3] = ["SearchableFields", "EnumNameField", "EnumValueField"];

pub(crate) struct Searchable<'r> {
    pub(crate) enums: Vec<Enum<'r>>,
    pub(crate) tables: Vec<Table<'r>>,
}

impl<'r> Searchable<'r> {
    pub(crate) fn new(records: &'r Records) -> Result<Self, Vec<Diagnostic>> {
        let families = families(records);
        let declared = records.instances_of("GenericEnum").into_iter().map(|record| {
            Enum::new(record.name().to_owned(), record, &filtered(record)?, record, "")
        });
        let named = families.iter().filter(|(_, rows)| text(rows[0], "EnumNameField").is_some());
        let implied = named.map(|(class, rows)| {
            Enum::new(format!("{}Values", class.name()), *class, rows, rows[0], "Enum")
        });
        let enums = gather(declared.chain(implied))?;

        let reader = cells::Reader::new(records, &enums)?;
        let indices = records.instances_of("SearchIndex").into_iter();
        let indices = gather(indices.map(|index| Ok((reference(index, "Table")?, index))))?;
        let declared = records.instances_of("GenericTable").into_iter();
        let declared = declared.map(|record| generic_table(record, &indices, &reader));
        let implied = families.iter().map(|(class, rows)| family_table(*class, rows, &reader));
        let mut tables = gather(declared.chain(implied))?;
        name_overloads(&mut tables);
        Ok(Self { enums, tables })
    }
}

/// C++ lets an index have the name of a primary key's function. Such a one is named after its key.
fn name_overloads(tables: &mut [Table<'_>]) {
    let primaries = tables.iter().flat_map(|table| &table.lookups).filter(|it| it.order.is_none());
    let taken: FxHashSet<_> = primaries.map(|lookup| lookup.name.clone()).collect();
    for Table { lookups, columns, .. } in tables {
        for index in lookups.iter_mut().filter(|it| it.order.is_some() && taken.contains(&it.name))
        {
            index.name.push_str("_by");
            index.name.extend(index.key.iter().flat_map(|&at| ["_", columns[at].0]));
        }
    }
}

/// Each class that derives from `SearchableTable` alone, with its defs if it has any.
fn families(records: &Records) -> Vec<(Record<'_>, Vec<Record<'_>>)> {
    let is_direct =
        |class: &Record<'_>| class.superclasses().map(Record::name).eq(["SearchableTable"]);
    let classes = records.classes().filter(is_direct);
    let families = classes.map(|class| (class, records.instances_of(class.name())));
    families.filter(|(_, rows)| !rows.is_empty()).collect()
}

fn generic_table<'r>(
    record: Record<'r>,
    indices: &[(Record<'r>, Record<'r>)],
    reader: &cells::Reader<'r, '_>,
) -> Result<Table<'r>, Diagnostic> {
    let mut rows = Vec::new();
    for row in filtered(record)? {
        let is_wanted = match text(record, "FilterClassField") {
            Some(field) => wanted(row, field, record)?.as_bool().ok_or_else(|| {
                row.field_error(field, format!("`{field}` of `{}` must be 0 or 1", row.name()))
            })?,
            None => true,
        };
        rows.extend(is_wanted.then_some(row));
    }
    let fields = strings(record, "Fields");
    let mut seen = FxHashSet::default();
    if let Some(field) = fields.iter().find(|&field| !seen.insert(field)) {
        return Err(record.field_error("Fields", format!("`{field}` is listed twice")));
    }
    let mut table = Table::new(record.name().to_owned(), record, &fields, &rows, reader)?;
    if record.get("PrimaryKey").and_then(Value::as_list).is_some() {
        let name =
            text(record, "PrimaryKeyName").ok_or_else(|| missing(record, "PrimaryKeyName"))?;
        table.add_primary(name, is_set(record, "PrimaryKeyReturnRange"))?;
    }
    for &(_, index) in indices.iter().filter(|entry| entry.0 == record) {
        table.add_index(index.name().to_owned(), &strings(index, "Key"), (index, "Key"))?;
    }
    Ok(table)
}

fn family_table<'r>(
    class: Record<'r>,
    rows: &[Record<'r>],
    reader: &cells::Reader<'r, '_>,
) -> Result<Table<'r>, Diagnostic> {
    let fields = class.fields().map(|(name, _)| name);
    let fields: Vec<_> =
        fields.filter(|name| !SETTINGS.contains(name) && !name.contains(':')).collect();
    let mut table = Table::new(format!("{}sList", class.name()), class, &fields, rows, reader)?;
    for field in strings(rows[0], "SearchableFields") {
        let name = format!("lookup{}By{field}", class.name());
        table.add_index(name, &[field], (rows[0], "SearchableFields"))?;
    }
    Ok(table)
}
