//! What an expression yields.

use std::fmt;

use tblgen_lang::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    Boolean,
    Text,
    Type,
    Register,
    Predicate,
    Flag,
    Symbol,
    Mask,
    Value,
    /// A list of values, with its length if that is the same every time.
    Values(Option<usize>),
}

impl Kind {
    pub(super) const NOTHING: Self = Self::Values(Some(0));
    pub(super) const LIST: Self = Self::Values(None);

    /// The kind that the prelude defines as `record`.
    pub(super) fn named(record: Record<'_>) -> Option<Self> {
        Some(match record.name() {
            "integer" => Self::Integer,
            "boolean" => Self::Boolean,
            "text" => Self::Text,
            "type" => Self::Type,
            "register" => Self::Register,
            "relation" => Self::Predicate,
            "symbol" => Self::Symbol,
            "value" => Self::Value,
            "values" => Self::LIST,
            _ => return None,
        })
    }

    /// That many values.
    pub(super) fn values(count: Option<usize>) -> Self {
        if count == Some(1) { Self::Value } else { Self::Values(count) }
    }

    /// How many values it is, if it is a known number of them.
    pub(super) fn count(self) -> Option<usize> {
        match self {
            Self::Value => Some(1),
            Self::Values(count) => count,
            _ => None,
        }
    }

    /// Whether `given` will do where this kind is wanted.
    pub(super) fn accepts(self, given: Self) -> bool {
        match (self, given) {
            (Self::Values(Some(count)), Self::Values(None)) => count > 0,
            (Self::Values(None), Self::Value | Self::Values(_)) | (Self::Type, Self::Value) => true,
            _ => self == given,
        }
    }

    /// The kind of what is either this or `other`.
    pub(super) fn or(self, other: Self) -> Option<Self> {
        let are_values = Self::LIST.accepts(self) && Self::LIST.accepts(other);
        if self == other { Some(self) } else { are_values.then_some(Self::LIST) }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Integer => "an integer",
            Self::Boolean => "a condition",
            Self::Text => "a text",
            Self::Type => "a type",
            Self::Register => "a physical register",
            Self::Predicate => "a predicate",
            Self::Flag => "a flag",
            Self::Symbol => "a symbol",
            Self::Mask => "a shuffle mask",
            Self::Value => "one value",
            Self::Values(None) => "a list of values",
            Self::Values(Some(0)) => "nothing",
            Self::Values(Some(count)) => return write!(f, "{count} values"),
        })
    }
}
