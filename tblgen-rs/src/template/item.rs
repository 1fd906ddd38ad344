//! The values that a template works with.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

use tblgen_lang::{Dag, Diagnostic, Record, Span, Value, ValueKind, natural_order};

/// The field that every record seems to have, holding its name.
const NAME: &str = "NAME";

/// Where a value was found: in a field of a record, or as its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Origin<'r> {
    pub(super) record: Record<'r>,
    pub(super) field: Option<&'r str>,
}

impl Origin<'_> {
    pub(super) fn span(self) -> Span {
        self.field.map_or(self.record.span(), |field| self.record.field_span(field))
    }
}

#[derive(Clone)]
pub(super) struct Text<'r> {
    pub(super) text: Cow<'r, str>,
    /// What it was before its case was changed.
    pub(super) was: Option<Cow<'r, str>>,
    pub(super) origin: Option<Origin<'r>>,
}

impl Text<'_> {
    /// As the description has it.
    pub(super) fn name(&self) -> &str {
        self.was.as_deref().unwrap_or(&self.text)
    }
}

#[derive(Clone)]
pub(super) enum Item<'r> {
    Unset(Option<Origin<'r>>),
    Bool(bool),
    Int(i128),
    Text(Text<'r>),
    /// Lowest first.
    Bits(Rc<[Item<'r>]>),
    List(Rc<[Item<'r>]>),
    Record(Record<'r>),
    Dag(Dag<'r>, Origin<'r>),
    /// A dag's argument with its name.
    Named(Rc<[(&'r str, Item<'r>)]>),
    /// Digits that a helper has written, which are safe anywhere.
    Digits(String),
    /// To be written as Rust's literal for it.
    Literal(Rc<Item<'r>>),
    /// Likewise, as an `Option`.
    Optional(Rc<Item<'r>>),
}

impl<'r> Item<'r> {
    pub(super) fn text(text: impl Into<Cow<'r, str>>, origin: Option<Origin<'r>>) -> Self {
        Self::Text(Text { text: text.into(), was: None, origin })
    }

    /// `work` counts the items made.
    pub(super) fn of(value: Value<'r>, origin: Origin<'r>, work: &mut usize) -> Self {
        *work += 1;
        // Lists can share parts, and so be far larger than what stores them.
        let mut item =
            |value| (*work <= super::walk::MOST_WORK).then(|| Self::of(value, origin, work));
        match value.kind() {
            ValueKind::Unset => Self::Unset(Some(origin)),
            ValueKind::Bit(bit) => Self::Bool(bit),
            ValueKind::Int(int) => Self::Int(int.into()),
            ValueKind::Str(text) => Self::text(text, Some(origin)),
            ValueKind::Bytes(bytes) => Self::text(String::from_utf8_lossy(bytes), Some(origin)),
            ValueKind::Bits(bits) => Self::Bits(bits.map_while(&mut item).collect()),
            ValueKind::List(items) => Self::List(items.map_while(&mut item).collect()),
            ValueKind::Dag(dag) => Self::Dag(dag, origin),
            ValueKind::Record(record) => Self::Record(record),
            _ => Self::text(value.to_string(), Some(origin)),
        }
    }

    /// What `.key` gives.
    pub(super) fn get(&self, key: &'r str, work: &mut usize) -> Option<Self> {
        let name = |name: Option<&'r str>, origin| {
            name.map_or(Self::Unset(Some(origin)), |name| Self::text(name, Some(origin)))
        };
        match (self, key) {
            (Self::Record(_), NAME) => self.as_text().ok().map(Self::Text),
            (&Self::Record(record), _) => {
                Some(Self::of(record.get(key)?, Origin { record, field: Some(key) }, work))
            }
            (&Self::Dag(dag, origin), "operator") => Some(Self::of(dag.operator(), origin, work)),
            (&Self::Dag(dag, origin), "name") => Some(name(dag.name(), origin)),
            (&Self::Dag(dag, origin), "args") => {
                let argument = |(value, called)| {
                    let value = Self::of(value, origin, work);
                    Self::Named([("name", name(called, origin)), ("value", value)].into())
                };
                Some(Self::List(dag.args().map(argument).collect()))
            }
            (Self::Named(entries), _) => {
                entries.iter().find(|(name, _)| *name == key).map(|(_, item)| item.clone())
            }
            (Self::List(items) | Self::Bits(items), _) => {
                items.get(key.parse::<usize>().ok()?).cloned()
            }
            _ => None,
        }
    }

    /// The same, for a key that may have been computed.
    pub(super) fn get_by(&self, key: &Text<'r>, work: &mut usize) -> Option<Self> {
        match (&key.text, self) {
            (Cow::Borrowed(key), _) => self.get(key, work),
            (key, Self::List(items) | Self::Bits(items)) => {
                items.get(key.parse::<usize>().ok()?).cloned()
            }
            (key, _) => self.get(self.keys().into_iter().find(|known| known == key)?, work),
        }
    }

    fn keys(&self) -> Vec<&'r str> {
        match self {
            Self::Record(record) => record.fields().map(|(field, _)| field).chain([NAME]).collect(),
            Self::Dag(..) => vec!["operator", "name", "args"],
            Self::Named(entries) => entries.iter().map(|(name, _)| *name).collect(),
            _ => Vec::new(),
        }
    }

    /// Why [`get`](Self::get) gave nothing.
    pub(super) fn lacks(&self, key: &str) -> Diagnostic {
        let error = Diagnostic::error(format!("{} has no `{key}`", self.describe()));
        match self {
            Self::Record(record) => {
                Diagnostic::error(format!("`{}` has no field `{key}`", record.name()))
                    .label(record.span(), "it is defined here")
                    .suggest(key, self.keys())
            }
            Self::Dag(..) | Self::Named(_) => {
                error.help(format!("it has `{}`", self.keys().join("`, `")))
            }
            _ => self.point_at(error),
        }
    }

    fn describe(&self) -> String {
        let kind = match self {
            Self::Unset(_) => "`?`",
            Self::Bool(_) => "a bit",
            Self::Int(_) => "an integer",
            Self::Text(_) => "a string",
            Self::Bits(_) => "bits",
            Self::List(items) => return format!("a list of {}", items.len()),
            Self::Record(record) => return format!("the record `{}`", record.name()),
            Self::Dag(..) => "a dag",
            Self::Named(_) => "an argument",
            Self::Digits(_) | Self::Literal(_) | Self::Optional(_) => "a literal",
        };
        kind.to_owned()
    }

    fn point_at(&self, error: Diagnostic) -> Diagnostic {
        let (Self::Unset(Some(origin))
        | Self::Text(Text { origin: Some(origin), .. })
        | Self::Dag(_, origin)) = self
        else {
            return error;
        };
        let field = origin.field.unwrap_or(NAME);
        error.label(origin.span(), format!("it is from `{field}` of `{}`", origin.record.name()))
    }

    pub(super) fn is_not(&self, expected: &str) -> Diagnostic {
        self.point_at(Diagnostic::error(format!("expected {expected}, found {}", self.describe())))
    }

    pub(super) fn is_true(&self) -> bool {
        match self {
            Self::Unset(_) => false,
            Self::Bool(truth) => *truth,
            Self::Int(number) => *number != 0,
            Self::Text(text) => !text.text.is_empty(),
            Self::Bits(bits) => bits.iter().any(|bit| matches!(bit, Self::Bool(true))),
            Self::List(items) => !items.is_empty(),
            _ => true,
        }
    }

    /// Whether it is `?`, as are bits that were never set.
    pub(super) fn is_unset(&self) -> bool {
        match self {
            Self::Bits(bits) => !bits.is_empty() && bits.iter().all(Self::is_unset),
            _ => matches!(self, Self::Unset(_)),
        }
    }

    /// A string, a record's name, a dag as TableGen, or a number's digits.
    pub(super) fn as_text(&self) -> Result<Text<'r>, Diagnostic> {
        let (text, origin) = match self {
            Self::Text(text) => return Ok(text.clone()),
            &Self::Record(record) => (record.name().into(), Some(Origin { record, field: None })),
            Self::Dag(dag, origin) => (dag.to_string().into(), Some(*origin)),
            Self::Int(number) => (number.to_string().into(), None),
            Self::Bits(_) => (self.as_unsigned()?.to_string().into(), None),
            Self::Digits(digits) => (digits.clone().into(), None),
            _ => return Err(self.is_not("a string")),
        };
        Ok(Text { text, was: None, origin })
    }

    pub(super) fn as_int(&self) -> Result<i128, Diagnostic> {
        match *self {
            Self::Int(number) => Ok(number),
            Self::Bool(bit) => Ok(bit.into()),
            Self::Bits(_) => self.as_unsigned()?.try_into().map_err(|_| too_wide()),
            _ => Err(self.is_not("a number")),
        }
    }

    pub(super) fn as_unsigned(&self) -> Result<u128, Diagnostic> {
        self.as_bits()?.iter().enumerate().try_fold(0, |number, (at, bit)| match bit {
            Self::Bool(false) => Ok(number),
            Self::Bool(true) => Ok(number | 1u128.checked_shl(at as u32).ok_or_else(too_wide)?),
            _ => Err(bit
                .point_at(Diagnostic::error(format!("bit {at} has no value")))
                .help("`known_ones` and `known_mask` read such bits")),
        })
    }

    /// An integer has 64, as in TableGen.
    pub(super) fn as_bits(&self) -> Result<Rc<[Self]>, Diagnostic> {
        match self {
            Self::Bits(bits) => Ok(bits.clone()),
            Self::Bool(_) => Ok([self.clone()].into()),
            Self::Int(number) => Ok((0..64).map(|at| Self::Bool(number >> at & 1 == 1)).collect()),
            _ => Err(self.is_not("bits")),
        }
    }

    pub(super) fn as_list(&self) -> Result<&Rc<[Self]>, Diagnostic> {
        match self {
            Self::List(items) | Self::Bits(items) => Ok(items),
            _ => Err(self.is_not("a list")),
        }
    }

    pub(super) fn as_record(&self) -> Result<Record<'r>, Diagnostic> {
        if let Self::Record(record) = self { Ok(*record) } else { Err(self.is_not("a record")) }
    }

    /// Numbers of any type are compared by value, and a record equals its name.
    pub(super) fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| a.equals(b))
            }
            (Self::Dag(a, _), Self::Dag(b, _)) => a == b,
            (Self::Record(a), Self::Record(b)) => a == b,
            _ if self.is_unset() || other.is_unset() => self.is_unset() && other.is_unset(),
            _ => matches!((self.key(), other.key()), (Ok(a), Ok(b)) if a == b),
        }
    }

    pub(super) fn key(&self) -> Result<Key<'r>, Diagnostic> {
        match self {
            Self::Text(_) | Self::Record(_) => Ok(Key::Text(self.as_text()?.text)),
            Self::Bool(_) | Self::Int(_) | Self::Bits(_) => self.as_int().map(Key::Number),
            _ => Err(self.is_not("a number or a string")),
        }
    }
}

fn too_wide() -> Diagnostic {
    Diagnostic::error("this number is too wide").help("take it apart with `slice`")
}

/// What an item is ordered by.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key<'r> {
    Number(i128),
    Text(Cow<'r, str>),
}

impl Key<'_> {
    /// Numbers come before strings.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => natural_order(a, b),
            (Self::Number(_), Self::Text(_)) => Ordering::Less,
            (Self::Text(_), Self::Number(_)) => Ordering::Greater,
        }
    }
}
