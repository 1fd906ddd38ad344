//! Tables with a row for each def of a class, and the look-ups over them.

use std::cmp::Ordering;

use tblgen_lang::{Diagnostic, Record};

use super::cells::{Cell, Kind, Reader};
use crate::model::llvm::strings;

pub(crate) struct Table<'r> {
    pub(crate) name: String,
    pub(crate) record: Record<'r>,
    pub(crate) columns: Vec<(&'r str, Kind)>,
    /// In order of the primary key, then of all columns.
    pub(crate) rows: Vec<Vec<Cell<'r>>>,
    pub(crate) lookups: Vec<Lookup<'r>>,
}

pub(crate) struct Lookup<'r> {
    pub(crate) name: String,
    pub(crate) record: Record<'r>,
    /// The positions of its columns.
    pub(crate) key: Vec<usize>,
    /// The positions of the rows in order of the key, unless it is the primary one.
    pub(crate) order: Option<Vec<usize>>,
    pub(crate) finds_all: bool,
}

impl<'r> Table<'r> {
    pub(super) fn new(
        name: String,
        record: Record<'r>,
        fields: &[&'r str],
        members: &[Record<'r>],
        reader: &Reader<'r, '_>,
    ) -> Result<Self, Diagnostic> {
        let Some(&first) = members.first() else {
            let error = record.error(format!("the table `{name}` has no rows"));
            return Err(error.note("the types of its fields are those of their values"));
        };
        let mut rows = vec![Vec::with_capacity(fields.len()); members.len()];
        let mut columns = Vec::new();
        for &field in fields {
            let declared = reader.declared_kind(record, field)?;
            let (kind, _) = reader.read(record, first, field, declared)?;
            for (&member, row) in members.iter().zip(&mut rows) {
                let (own, cell) = reader.read(record, member, field, declared)?;
                if own != kind {
                    let message = format!("the rows of `{name}` differ in the type of `{field}`");
                    let error = member.field_error(field, message);
                    return Err(error.label(first.field_span(field), "the other type"));
                }
                row.push(cell);
            }
            columns.push((field, kind));
        }
        rows.sort_by(|a, b| {
            first_difference(a.iter().zip(b).map(|(a, &b)| a.compare_as_listed(b)))
        });
        Ok(Self { name, record, columns, rows, lookups: Vec::new() })
    }

    /// Reorders the rows, so it comes before any index.
    pub(super) fn add_primary(&mut self, name: &str, finds_all: bool) -> Result<(), Diagnostic> {
        let record = self.record;
        let key = self.key(&strings(record, "PrimaryKey"), (record, "PrimaryKey"))?;
        self.rows.sort_by(|a, b| compare(&key, a, b));
        self.lookups.push(Lookup { name: name.to_owned(), record, key, order: None, finds_all });
        Ok(())
    }

    /// `place` is the field that lists `fields`.
    pub(super) fn add_index(
        &mut self,
        name: String,
        fields: &[&str],
        place: (Record<'r>, &str),
    ) -> Result<(), Diagnostic> {
        let key = self.key(fields, place)?;
        let mut order: Vec<_> = (0..self.rows.len()).collect();
        order.sort_by(|&a, &b| compare(&key, &self.rows[a], &self.rows[b]));
        self.lookups.push(Lookup {
            name,
            record: place.0,
            key,
            order: Some(order),
            finds_all: false,
        });
        Ok(())
    }

    fn key(&self, fields: &[&str], place: (Record<'r>, &str)) -> Result<Vec<usize>, Diagnostic> {
        let error = |message| place.0.field_error(place.1, message);
        let names = || self.columns.iter().map(|column| column.0);
        let mut key = Vec::new();
        for &field in fields {
            let column = names().position(|name| name == field).ok_or_else(|| {
                error(format!("the table `{}` has no field `{field}`", self.name))
                    .suggest(field, names())
            })?;
            if key.contains(&column) {
                return Err(error(format!("`{field}` is listed twice")));
            }
            key.push(column);
        }
        if key.is_empty() {
            Err(error("a key needs at least one field".to_owned()))
        } else {
            Ok(key)
        }
    }
}

fn compare<'r>(key: &[usize], a: &[Cell<'r>], b: &[Cell<'r>]) -> Ordering {
    first_difference(key.iter().map(|&column| a[column].compare(b[column])))
}

fn first_difference(mut orderings: impl Iterator<Item = Ordering>) -> Ordering {
    orderings.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
}
