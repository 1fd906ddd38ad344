//! Enums with an entry for each def of a class.

use tblgen_lang::{Diagnostic, Record};

use crate::model::llvm::{text, wanted};

pub(crate) struct Enum<'r> {
    pub(crate) name: String,
    pub(crate) record: Record<'r>,
    /// In order of name.
    pub(crate) entries: Vec<Entry<'r>>,
}

pub(crate) struct Entry<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) name: &'r str,
    /// Several entries may have the same.
    pub(crate) value: i64,
}

impl<'r> Enum<'r> {
    /// `settings` has a `NameField` and a `ValueField`, with `prefix` before their names.
    pub(super) fn new(
        name: String,
        record: Record<'r>,
        members: &[Record<'r>],
        settings: Record<'r>,
        prefix: &str,
    ) -> Result<Self, Diagnostic> {
        let [name_field, value_field] =
            ["NameField", "ValueField"].map(|field| text(settings, &format!("{prefix}{field}")));
        let mut entries = Vec::new();
        for &member in members {
            let must_be = |field, what| {
                member
                    .field_error(field, format!("`{field}` of `{}` must be {what}", member.name()))
            };
            let name = name_field.map_or(Ok(member.name()), |field| {
                wanted(member, field, record)?.as_str().ok_or_else(|| must_be(field, "a string"))
            })?;
            let value = value_field.map_or(Ok(0), |field| {
                wanted(member, field, record)?.as_int().ok_or_else(|| must_be(field, "a number"))
            })?;
            entries.push(Entry { record: member, name, value });
        }
        entries.sort_by_key(|entry| entry.name);
        if value_field.is_none() {
            entries.iter_mut().zip(0..).for_each(|(entry, value)| entry.value = value);
        }
        Ok(Self { name, record, entries })
    }
}
