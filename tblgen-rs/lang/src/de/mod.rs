//! Reads records and values into Rust types with serde.

mod error;
mod record;
#[cfg(test)]
mod tests;
mod value;

use std::fmt;

use serde::de::{Deserialize, Deserializer, Visitor};

use self::error::Error;
use self::record::RecordReader;
use self::value::ValueReader;
use crate::limits::Limit;
use crate::{Diagnostic, Record, RecordId, Records, Value};

/// How deep a deserialized type may nest. A recursive type over a cycle of records ends here.
const MAX_DEPTH: usize = 128;

/// The name by which [`RecordId`] asks for a record's identity rather than its fields.
const RECORD_ID: &str = "$tblgen_lang::RecordId";

impl Records {
    /// Reads each def of `class` into a `T`, as [`Record::deserialize`] does, in
    /// [`natural_order`](crate::natural_order).
    ///
    /// # Errors
    ///
    /// If there is no such class, or some defs do not fit `T`. The first 50 of those are shown.
    pub fn deserialize_all<'r, T: Deserialize<'r>>(
        &'r self,
        class: &str,
    ) -> Result<Vec<T>, crate::Error> {
        let (mut all, mut errors) = (Vec::new(), Vec::new());
        self.try_class(class).map_err(|unknown| self.error(unknown))?;
        for def in self.instances_of(class) {
            match def.deserialize() {
                Ok(each) => all.push(each),
                // Defs that name one faulty record have one error.
                Err(error) if errors.contains(&error) => {}
                Err(error) => errors.push(error),
            }
            if errors.len() == Limit::Errors.max() {
                break;
            }
        }
        if errors.is_empty() { Ok(all) } else { Err(self.sources().error(errors)) }
    }
}

impl<'r> Record<'r> {
    /// Reads this record into a `T`.
    ///
    /// A struct's field takes the record's field of the same name, or else the one whose
    /// snake_case it is. A field renamed to `NAME` takes the record's name. A field that is `?`
    /// counts as absent, so it needs an `Option` or a default.
    ///
    /// | TableGen | Rust |
    /// |---|---|
    /// | `bit`, `bits`, `int` | an integer that can hold it, or `bool` |
    /// | `string`, `code` | `&str`, `String`, or the enum variant of that name |
    /// | `list`, `bits` (lowest first) | a `Vec`, array or tuple |
    /// | a record | a struct, a map of its fields, a [`RecordId`], or a string for its name |
    /// | a record | the enum variant named after it, or else after its nearest superclass |
    /// | `dag` | a `Vec` of its arguments as `(value, name)`, or a `String` of its text |
    ///
    /// Where serde does not say which type it wants (`flatten`, `untagged`), fields keep their
    /// TableGen names and a field that holds a record gives that record's name.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Register<'r> {
    ///     #[serde(rename = "NAME")]
    ///     name: &'r str,
    ///     hw_encoding: u8,
    ///     alias: Option<&'r str>,
    /// }
    ///
    /// let source = "def R5 { bits<4> HWEncoding = 5; string Alias = ?; }";
    /// let records = tblgen_lang::Loader::new().text("r.td", source).load()?;
    /// let r5: Register = records.def("R5").unwrap().deserialize()?;
    /// assert_eq!((r5.name, r5.hw_encoding, r5.alias), ("R5", 5, None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the record does not fit `T`, or `T` nests more than 128 deep. The error points at the
    /// innermost field at fault.
    pub fn deserialize<T: Deserialize<'r>>(self) -> Result<T, Diagnostic> {
        T::deserialize(RecordReader { record: self, depth: Depth(0) })
            .map_err(|error| error.in_record(self).into())
    }
}

impl<'r> Value<'r> {
    /// Reads this value into a `T`, as [`Record::deserialize`] reads a field.
    ///
    /// # Errors
    ///
    /// If the value does not fit `T`. A value has no place of its own, so the error has one only
    /// when the fault is inside a record that the value names.
    pub fn deserialize<T: Deserialize<'r>>(self) -> Result<T, Diagnostic> {
        Ok(T::deserialize(ValueReader { value: self, depth: Depth(0) })?)
    }
}

#[derive(Clone, Copy)]
struct Depth(usize);

impl Depth {
    fn deeper(self) -> Result<Self, Error> {
        if self.0 == MAX_DEPTH {
            let problem =
                format!("records refer to each other in a cycle, or over {MAX_DEPTH} deep");
            return Err(Error::Unplaced(problem));
        }
        Ok(Self(self.0 + 1))
    }
}

impl<'de> Deserialize<'de> for RecordId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Index;

        impl Visitor<'_> for Index {
            type Value = RecordId;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a record")
            }

            // Only `RecordReader` answers a request for a newtype with a number.
            fn visit_u64<E>(self, index: u64) -> Result<RecordId, E> {
                Ok(RecordId::from_index(index as usize))
            }
        }

        deserializer.deserialize_newtype_struct(RECORD_ID, Index)
    }
}
