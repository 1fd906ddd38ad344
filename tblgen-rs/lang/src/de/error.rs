//! An error that gains its place as it passes up through fields and records.

use std::fmt;

use serde::de::Expected;

use super::record::find_field;
use crate::{Diagnostic, Record};

#[derive(Debug)]
pub(super) enum Error {
    Unplaced(String),
    /// A struct's field that the record lacks or leaves unset.
    Missing(&'static str),
    Placed(Box<Diagnostic>),
}

impl Error {
    pub(super) fn mismatch(expected: &dyn Expected, found: impl fmt::Display) -> Self {
        const SHOWN: usize = 80;
        let mut found = found.to_string();
        if let Some((end, _)) = found.char_indices().nth(SHOWN) {
            found.replace_range(end.., "...");
        }
        Self::Unplaced(format!("expected {expected}, found `{found}`"))
    }

    pub(super) fn in_field(self, record: Record<'_>, field: &str) -> Self {
        if let Self::Placed(_) = self {
            return self;
        }
        let message = format!("in field `{field}` of `{}`: {self}", record.name());
        Self::Placed(Box::new(record.field_error(field, message)))
    }

    pub(super) fn in_record(self, record: Record<'_>) -> Self {
        let name = record.name();
        Self::Placed(Box::new(match self {
            Self::Placed(_) => return self,
            Self::Unplaced(message) => record.error(format!("in `{name}`: {message}")),
            Self::Missing(wanted) => match find_field(record, wanted) {
                Some((field, _)) => {
                    record.error(format!("`{name}` does not set its field `{field}`"))
                }
                None => record
                    .error(format!("`{name}` has no field `{wanted}`"))
                    .suggest(wanted, record.fields().map(|(field, _)| field)),
            },
        }))
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        match error {
            Error::Placed(diagnostic) => *diagnostic,
            _ => Diagnostic::error(error.to_string()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unplaced(message) => f.write_str(message),
            Self::Missing(field) => write!(f, "there is no field `{field}`"),
            Self::Placed(diagnostic) => f.write_str(diagnostic.message()),
        }
    }
}

impl std::error::Error for Error {}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Unplaced(message.to_string())
    }

    fn invalid_type(found: serde::de::Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Unplaced(format!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: serde::de::Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}
