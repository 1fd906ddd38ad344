//! A TOML file as a tree with spans, before any class gives it meaning.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::parse_toml;
use crate::symbol::{Symbol, Symbols};
use crate::syntax::ast::Name;
use crate::syntax::unix_line_ends;
use crate::{Diagnostic, Sources, Span};

pub(super) struct RecordTable {
    pub(super) classes: Vec<Name>,
    pub(super) name: Name,
    pub(super) entries: Vec<(Name, Node)>,
}

pub(super) struct Node {
    pub(super) span: Span,
    pub(super) kind: NodeKind,
}

pub(super) enum NodeKind {
    /// `inside` is the span within the quotes.
    Text {
        text: Symbol,
        inside: Span,
        multi_line: bool,
    },
    Int(i64),
    Bool(bool),
    Array(Vec<Node>),
    Table(Vec<(Name, Node)>),
    /// Something that TableGen has no value for, by description.
    Foreign(&'static str),
}

struct Reader<'a> {
    text: &'a [u8],
    file: Span,
    symbols: &'a mut Symbols,
}

/// The records in the file at `file`, and its errors.
pub(super) fn parse(
    file: Span,
    sources: &Sources,
    symbols: &mut Symbols,
) -> (Vec<RecordTable>, Vec<Diagnostic>) {
    let bytes = sources.line(file).map_or(&[][..], |line| &line.file.text);
    let root = match parse_toml(bytes, file) {
        Ok(root) => root,
        Err(error) => return (vec![], vec![error]),
    };

    let mut reader = Reader { text: bytes, file, symbols };
    let (mut tables, mut errors) = (Vec::new(), Vec::new());
    let mut misplaced = |key: &Spanned<DeString<'_>>| {
        let error = Diagnostic::error(format!("`{}` is not in a record", key.get_ref()))
            .at(file.slice(key.span()));
        errors.push(error.help("a record is a table of the form `[Class.Name]`"));
    };
    for (classes, records) in &root {
        let DeValue::Table(records) = records.get_ref() else {
            misplaced(classes);
            continue;
        };
        for (name, record) in records {
            match record.get_ref() {
                DeValue::Table(entries) => {
                    tables.push(RecordTable {
                        classes: reader.classes(classes, name.span()),
                        name: reader.key(name),
                        entries: reader.entries(entries),
                    });
                }
                _ => misplaced(name),
            }
        }
    }
    (tables, errors)
}

impl Reader<'_> {
    fn key(&mut self, key: &Spanned<DeString<'_>>) -> Name {
        Name {
            symbol: self.symbols.intern(key.get_ref().as_bytes()),
            span: self.file.slice(key.span()),
        }
    }

    /// `["A, B".Name]` has two parents. The parser keeps only the first place of a class's key, so
    /// a later one is looked for before the record's name, which otherwise stands for it.
    fn classes(&mut self, key: &Spanned<DeString<'_>>, name: Range<usize>) -> Vec<Name> {
        let written = &self.text[key.span()];
        let before =
            self.text[..name.start].strip_suffix(b".").and_then(|text| text.strip_suffix(written));
        let span =
            self.file.slice(before.map_or(name, |text| text.len()..text.len() + written.len()));
        key.get_ref()
            .split(',')
            .map(|class| Name { symbol: self.symbols.intern(class.trim().as_bytes()), span })
            .collect()
    }

    fn entries(&mut self, table: &DeTable<'_>) -> Vec<(Name, Node)> {
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| (self.key(key), self.node(value))).collect();
        entries.sort_by_key(|(key, _)| key.span);
        entries
    }

    fn node(&mut self, value: &Spanned<DeValue<'_>>) -> Node {
        let (range, span) = (value.span(), self.file.slice(value.span()));
        let kind = match value.get_ref() {
            DeValue::String(text) => {
                let written = &self.text[range];
                let multi_line = written.starts_with(b"\"\"\"") || written.starts_with(b"'''");
                let quotes = if multi_line { 3 } else { 1 };
                // A line break right after the opening quotes is not part of the string.
                let after = &written[quotes..];
                let start = written.len()
                    - after
                        .strip_prefix(b"\n")
                        .or(after.strip_prefix(b"\r\n"))
                        .unwrap_or(after)
                        .len();
                let text = if multi_line {
                    unix_line_ends(text.as_bytes())
                } else {
                    text.as_bytes().into()
                };
                NodeKind::Text {
                    text: self.symbols.intern(&text),
                    inside: span.slice(start..written.len() - quotes),
                    multi_line,
                }
            }
            DeValue::Integer(number) => {
                let (digits, radix) = (number.as_str(), number.radix());
                let number = i64::from_str_radix(digits, radix)
                    .or(u64::from_str_radix(digits, radix).map(|bits| bits as i64));
                number.map_or(NodeKind::Foreign("an integer of more than 64 bits"), NodeKind::Int)
            }
            DeValue::Boolean(value) => NodeKind::Bool(*value),
            DeValue::Float(_) => NodeKind::Foreign("a float"),
            DeValue::Datetime(_) => NodeKind::Foreign("a date or time"),
            DeValue::Array(items) => {
                NodeKind::Array(items.iter().map(|item| self.node(item)).collect())
            }
            DeValue::Table(table) => NodeKind::Table(self.entries(table)),
        };
        Node { span, kind }
    }
}
