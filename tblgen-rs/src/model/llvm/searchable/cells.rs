//! The values in a table, and the types of its columns.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, RecordId, Records, ValueKind};
use tblgen_runtime::OpcodeId;
use tblgen_runtime::llvm::{IntrinsicId, search};

use super::Enum;
use crate::model::llvm::opcodes::Opcodes;
use crate::model::llvm::{intrinsics, text, wanted};

/// The type of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Bit,
    /// Of at most so many bits: 8, 16, 32, 64 or 128.
    Unsigned(usize),
    Int,
    /// A string, or code.
    Text,
    Instruction,
    Intrinsic,
    /// The enum at this position.
    Enum(usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Cell<'r> {
    Bit(bool),
    Unsigned(u128),
    Int(i64),
    Text(&'r str),
    Instruction(OpcodeId, Record<'r>),
    Intrinsic(IntrinsicId, Record<'r>),
    /// The position of an entry in its enum, and its value.
    Entry(usize, i64),
}

impl Cell<'_> {
    /// The order that look-ups search in. The cells are of one column.
    pub(super) fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Bit(a), Self::Bit(b)) => a.cmp(&b),
            (Self::Unsigned(a), Self::Unsigned(b)) => a.cmp(&b),
            (Self::Int(a), Self::Int(b)) | (Self::Entry(_, a), Self::Entry(_, b)) => a.cmp(&b),
            (Self::Text(a), Self::Text(b)) => search::caseless(a, b),
            (Self::Instruction(a, _), Self::Instruction(b, _)) => a.cmp(&b),
            (Self::Intrinsic(a, _), Self::Intrinsic(b, _)) => a.cmp(&b),
            _ => Ordering::Equal,
        }
    }

    /// The order of rows where no key decides. llvm-tblgen compares strings with their closing
    /// quotes, which puts `a b` before `a`.
    pub(super) fn compare_as_listed(self, other: Self) -> Ordering {
        let (Self::Text(a), Self::Text(b)) = (self, other) else { return self.compare(other) };
        let [a, b] = [a, b].map(|text| text.bytes().map(|c| c.to_ascii_uppercase()).chain([b'"']));
        a.cmp(b)
    }
}

pub(super) struct Reader<'r, 'a> {
    enums: &'a [Enum<'r>],
    /// By the position of an enum and a member, the position of its entry.
    entries: FxHashMap<(usize, RecordId), usize>,
    opcodes: Opcodes<'r>,
    intrinsics: FxHashMap<RecordId, IntrinsicId>,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub(super) fn new(
        records: &'r Records,
        enums: &'a [Enum<'r>],
    ) -> Result<Self, Vec<Diagnostic>> {
        let entries = enums.iter().enumerate().flat_map(|(which, each)| {
            each.entries.iter().enumerate().map(move |(at, entry)| ((which, entry.record.id()), at))
        });
        let intrinsics = intrinsics::list(records)?;
        Ok(Self {
            enums,
            entries: entries.collect(),
            opcodes: Opcodes::new(records),
            intrinsics: intrinsics.iter().map(|each| (each.record.id(), each.id)).collect(),
        })
    }

    /// The type that `table` gives to `field` in a `TypeOf_` field.
    pub(super) fn declared_kind(
        &self,
        table: Record<'r>,
        field: &str,
    ) -> Result<Option<Kind>, Diagnostic> {
        let setting = format!("TypeOf_{field}");
        let kind = |name| match self.enums.iter().position(|each| each.name == name) {
            Some(which) => Ok(Kind::Enum(which)),
            None if name == "code" => Ok(Kind::Text),
            None => Err(table
                .field_error(&setting, format!("`{name}` is neither `code` nor a `GenericEnum`"))
                .suggest(name, self.enums.iter().map(|each| &each.name))),
        };
        text(table, &setting).map(kind).transpose()
    }

    pub(super) fn read(
        &self,
        table: Record<'r>,
        row: Record<'r>,
        field: &str,
        declared: Option<Kind>,
    ) -> Result<(Kind, Cell<'r>), Diagnostic> {
        let value = wanted(row, field, table)?;
        let refuse = |why: &str| {
            row.field_error(field, format!("`{field}` of `{}` is `{value}`, {why}", row.name()))
                .label(table.span(), "in this table")
        };
        if let Some(kind @ Kind::Enum(which)) = declared {
            let Enum { name, entries, .. } = &self.enums[which];
            let at = value.as_record().and_then(|member| self.entries.get(&(which, member.id())));
            let &at = at.ok_or_else(|| refuse(&format!("which is not in `{name}`")))?;
            return Ok((kind, Cell::Entry(at, entries[at].value)));
        }
        Ok(match value.kind() {
            ValueKind::Str(text) => (Kind::Text, Cell::Text(text)),
            _ if declared.is_some() => return Err(refuse("which is not code")),
            ValueKind::Bit(bit) => (Kind::Bit, Cell::Bit(bit)),
            ValueKind::Int(int) => (Kind::Int, Cell::Int(int)),
            ValueKind::Bits(bits) if bits.len() <= 128 => {
                let kind = Kind::Unsigned(bits.len().next_power_of_two().max(8));
                let number = bits
                    .rev()
                    .try_fold(0, |high, bit| Some(high << 1 | u128::from(bit.as_bool()?)));
                (kind, Cell::Unsigned(number.ok_or_else(|| refuse("which is not a number"))?))
            }
            ValueKind::Record(def) => {
                match (self.opcodes.id(def), self.intrinsics.get(&def.id())) {
                    (Some(id), _) => (Kind::Instruction, Cell::Instruction(id, def)),
                    (_, Some(&id)) => (Kind::Intrinsic, Cell::Intrinsic(id, def)),
                    _ => {
                        return Err(refuse("which is neither an instruction nor an intrinsic")
                            .help(format!("name its `GenericEnum` in a string `TypeOf_{field}`")));
                    }
                }
            }
            _ => return Err(refuse("which a table cannot hold")),
        })
    }
}
