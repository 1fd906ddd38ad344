//! `--gen-searchable-tables`.

use serde_json::{Value, json};
use tblgen_lang::{Diagnostic, Record, Records};

use super::{numbers, variants};
use crate::emit::{Case, Expr, Scope, banner, template, text};
use crate::model::llvm::gather;
use crate::model::llvm::searchable::{Cell, Enum, Kind, Lookup, Searchable, Table};

/// The types and modules that the file itself names.
const OWN_TYPES: &str = "ExactSizeIterator IntrinsicId OpcodeId Option bool i64 search str \
    tblgen_runtime u8 u16 u32 u64 u128 usize";

/// An identifier for each name, all in one namespace. As with a keyword, one that is reserved for
/// `own` use gets a `_` at its end.
fn idents<'a>(
    case: Case,
    own: impl Fn(&str) -> bool,
    names: impl IntoIterator<Item = (&'a str, Record<'a>)>,
) -> Result<Vec<String>, Vec<Diagnostic>> {
    let mut scope = Scope::new(case);
    gather(names.into_iter().map(|(name, record)| {
        let ident = scope.declare(name, record.span())?;
        // What is already spelled so moves on too, and stays distinct.
        Ok(if own(ident.trim_end_matches('_')) { ident + "_" } else { ident })
    }))
}

fn is_own_type(ident: &str) -> bool {
    OWN_TYPES.split(' ').any(|own| own == ident)
}

fn is_own_local(ident: &str) -> bool {
    matches!(ident, "compare" | "row")
}

pub(crate) fn emit(records: &Records) -> Result<String, Vec<Diagnostic>> {
    let Searchable { enums, tables } = &Searchable::new(records)?;
    let table_names = || tables.iter().map(|table| (&*table.name, table.record));
    let enum_names = enums.iter().map(|each| (&*each.name, each.record));
    let types = idents(Case::Verbatim, is_own_type, enum_names.chain(table_names()))?;
    let (enum_types, row_types) = types.split_at(enums.len());
    // Without a letter, a static could be spelled as a function or a parameter is.
    let statics = super::idents(Case::Shouty, table_names())?
        .into_iter()
        .map(|ident| if ident.contains(char::is_alphabetic) { ident } else { ident + "__ROWS" });
    let lookups = tables.iter().flat_map(|table| &table.lookups);
    let functions = super::idents(Case::Snake, lookups.map(|each| (&*each.name, each.record)))?;
    let mut functions = functions.into_iter();

    let mut speller = Speller { enum_types, entries: Vec::new() };
    let mut enum_items = Vec::new();
    for (each, ident) in enums.iter().zip(enum_types) {
        let names = each.entries.iter().map(|entry| (entry.name, entry.record));
        let entries = idents(Case::Verbatim, is_own_item, names)?;
        enum_items.push(enumeration(each, ident, &entries));
        speller.entries.push(entries);
    }
    let mut table_items = Vec::new();
    for ((table, ty), ident) in tables.iter().zip(row_types).zip(statics) {
        let names = table.columns.iter().map(|column| (column.0, table.record));
        let fields = idents(Case::Snake, is_own_local, names)?;
        let members = table.columns.iter().zip(&fields).map(|(&(name, kind), field)| {
            json!({ "ident": field, "name": name, "type": speller.ty(kind, "&'static str") })
        });
        let lookups = table.lookups.iter().zip(functions.by_ref());
        let lookups = lookups.map(|(each, ident)| speller.lookup(table, &fields, each, &ident));
        table_items.push(json!({
            "name": table.name,
            "type": ty,
            "ident": ident,
            "fields": members.collect::<Vec<_>>(),
            "rows": Expr::rows(table.rows.iter().map(|row| speller.row(table, ty, &fields, row))),
            "lookups": lookups.collect::<Vec<_>>(),
        }));
    }
    Ok(template!("llvm/searchable.rs.hbs").render(&json!({
        "banner": banner("Searchable tables"),
        "enums": enum_items,
        "tables": table_items,
    })))
}

fn is_own_item(ident: &str) -> bool {
    matches!(ident, "all" | "from_value" | "name" | "value" | "ENTRIES")
}

fn enumeration(each: &Enum<'_>, ident: &str, entries: &[String]) -> Value {
    let rows = each.entries.iter().zip(entries).map(|(entry, variant)| {
        Expr::atom(format_args!("(Self::{variant}, {}, {})", text::string(entry.name), entry.value))
    });
    json!({
        "name": each.name,
        "ident": ident,
        "variants": variants(entries),
        "entries": Expr::rows(rows).layout(4),
    })
}

/// Spells types and values, given the identifiers of the enums and of their entries.
struct Speller<'a> {
    enum_types: &'a [String],
    entries: Vec<Vec<String>>,
}

impl Speller<'_> {
    fn ty(&self, kind: Kind, text: &str) -> String {
        match kind {
            Kind::Bit => "bool".to_owned(),
            Kind::Unsigned(bits) => format!("u{bits}"),
            Kind::Int => "i64".to_owned(),
            Kind::Text => text.to_owned(),
            Kind::Instruction => "OpcodeId".to_owned(),
            Kind::Intrinsic => "IntrinsicId".to_owned(),
            Kind::Enum(which) => self.enum_types[which].clone(),
        }
    }

    /// One line, under the name of the first instruction or intrinsic in it.
    fn row(&self, table: &Table<'_>, ty: &str, fields: &[String], row: &[Cell<'_>]) -> Expr {
        let cells = fields.iter().zip(&table.columns).zip(row);
        let cells =
            cells.map(|((field, column), &cell)| format!("{field}: {}", self.cell(column.1, cell)));
        let subject = row.iter().find_map(|cell| match cell {
            Cell::Instruction(_, record) | Cell::Intrinsic(_, record) => Some(record.name()),
            _ => None,
        });
        let cells = cells.collect::<Vec<_>>().join(", ");
        Expr::atom(format_args!("{ty} {{ {cells} }}")).comment(subject.unwrap_or(""))
    }

    fn cell(&self, kind: Kind, cell: Cell<'_>) -> String {
        match (cell, kind) {
            (Cell::Bit(bit), _) => bit.to_string(),
            (Cell::Unsigned(number), _) => number.to_string(),
            (Cell::Text(string), _) => text::string(string),
            (Cell::Instruction(id, _), _) => format!("OpcodeId({})", id.index()),
            (Cell::Intrinsic(id, _), _) => format!("IntrinsicId({})", id.number()),
            (Cell::Entry(at, _), Kind::Enum(which)) => {
                format!("{}::{}", self.enum_types[which], self.entries[which][at])
            }
            (Cell::Int(number) | Cell::Entry(_, number), _) => number.to_string(),
        }
    }

    fn lookup(
        &self,
        table: &Table<'_>,
        fields: &[String],
        lookup: &Lookup<'_>,
        ident: &str,
    ) -> Value {
        let key = || lookup.key.iter().map(|&at| (&fields[at], table.columns[at].1));
        let params = key().map(|(field, kind)| format!("{field}: {}", self.ty(kind, "&str")));
        let comparisons = key().map(|(field, kind)| match kind {
            Kind::Text => format!("search::caseless(row.{field}, {field})"),
            Kind::Enum(_) => format!("row.{field}.value().cmp(&{field}.value())"),
            _ => format!("row.{field}.cmp(&{field})"),
        });
        json!({
            "ident": ident,
            "name": lookup.name,
            "params": params.collect::<Vec<_>>().join(", "),
            "comparisons": comparisons.collect::<Vec<_>>(),
            "ignores_case": key().any(|(_, kind)| kind == Kind::Text),
            "finds_all": lookup.finds_all,
            "order": lookup.order.as_ref().map(|order| numbers(order.iter().copied()).layout(4)),
        })
    }
}
