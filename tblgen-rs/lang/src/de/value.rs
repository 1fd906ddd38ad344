//! A value as a number, a string, a sequence, or the record that it names.

use serde::de::value::{BorrowedStrDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Expected, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::{Depth, Error, RECORD_ID, RecordReader};
use crate::{Value, ValueKind, Values};

#[derive(Clone, Copy)]
pub(super) struct ValueReader<'r> {
    pub(super) value: Value<'r>,
    pub(super) depth: Depth,
}

impl<'r> ValueReader<'r> {
    fn mismatch(self, expected: &dyn Expected) -> Error {
        Error::mismatch(expected, self.value)
    }

    fn record(self) -> Result<RecordReader<'r>, Error> {
        let record = self.value.as_record().ok_or_else(|| self.mismatch(&"a record"))?;
        Ok(RecordReader { record, depth: self.depth })
    }

    fn visit_items<V: Visitor<'r>>(self, items: Values<'r>, visitor: V) -> Result<V::Value, Error> {
        let depth = self.depth.deeper()?;
        SeqDeserializer::new(items.map(|value| Self { value, depth })).deserialize_any(visitor)
    }

    fn visit_integer<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        match (self.value.as_bits().map(unsigned), self.value.as_int()) {
            (Some(Some(bits)), _) => match u64::try_from(bits) {
                Ok(bits) => visitor.visit_u64(bits),
                Err(_) => visitor.visit_u128(bits),
            },
            (None, Some(int)) => visitor.visit_i64(int),
            _ => Err(self.mismatch(&"an integer")),
        }
    }
}

/// The number that `bits` spell, if all are known and it fits.
fn unsigned(bits: Values<'_>) -> Option<u128> {
    bits.rev().try_fold(0u128, |high, bit| Some(high.checked_mul(2)? | u128::from(bit.as_bool()?)))
}

impl<'r> IntoDeserializer<'r, Error> for ValueReader<'r> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! deserialize_integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
            self.visit_integer(visitor)
        }
    )*};
}

impl<'r> Deserializer<'r> for ValueReader<'r> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.kind() {
            ValueKind::Unset => visitor.visit_unit(),
            ValueKind::Bit(bit) => visitor.visit_bool(bit),
            ValueKind::Int(int) => visitor.visit_i64(int),
            ValueKind::Str(text) => visitor.visit_borrowed_str(text),
            ValueKind::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            ValueKind::Bits(bits) => match unsigned(bits.clone()).map(u64::try_from) {
                Some(Ok(number)) => visitor.visit_u64(number),
                _ => self.visit_items(bits, visitor),
            },
            ValueKind::List(items) => self.visit_items(items, visitor),
            ValueKind::Record(record) => visitor.visit_borrowed_str(record.name()),
            ValueKind::Dag(_) | ValueKind::Unresolved => {
                visitor.visit_string(self.value.to_string())
            }
        }
    }

    deserialize_integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i128 deserialize_f32
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_f64
    }

    fn deserialize_i64<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        // TableGen's own conversion, in which the top bit of a `bits<64>` is the sign.
        visitor.visit_i64(self.value.as_int().ok_or_else(|| self.mismatch(&"an integer"))?)
    }

    fn deserialize_bool<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.value.as_bool().ok_or_else(|| self.mismatch(&"a bit"))?)
    }

    fn deserialize_str<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.kind() {
            ValueKind::Str(_) | ValueKind::Record(_) | ValueKind::Dag(_) => {
                self.deserialize_any(visitor)
            }
            ValueKind::Bytes(_) => Err(self.mismatch(&"a string in UTF-8")),
            _ => Err(self.mismatch(&"a string")),
        }
    }

    fn deserialize_string<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        // A `bits` field that was never set holds a `?` for each bit.
        let blank = |mut bits: Values<'_>| bits.len() > 0 && bits.all(Value::is_unset);
        if self.value.is_unset() || self.value.as_bits().is_some_and(blank) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_seq<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Some(dag) = self.value.as_dag() {
            let depth = self.depth.deeper()?;
            let pairs = dag.pairs().map(|pair| Vec::from(pair.map(|value| Self { value, depth })));
            return SeqDeserializer::new(pairs).deserialize_any(visitor);
        }
        let items = self.value.as_list().or_else(|| self.value.as_bits());
        self.visit_items(items.ok_or_else(|| self.mismatch(&"a list"))?, visitor)
    }

    fn deserialize_tuple<V: Visitor<'r>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'r>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'r>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == RECORD_ID {
            return self.record()?.deserialize_newtype_struct(name, visitor);
        }
        visitor.visit_newtype_struct(Self { depth: self.depth.deeper()?, ..self })
    }

    fn deserialize_map<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        self.record()?.deserialize_map(visitor)
    }

    fn deserialize_struct<V: Visitor<'r>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.record()?.deserialize_struct(name, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'r>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value.as_str() {
            Some(variant) => visitor.visit_enum(BorrowedStrDeserializer::new(variant)),
            None => self.record()?.deserialize_enum(name, variants, visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        <W: Visitor<'r>>
        char bytes byte_buf unit unit_struct identifier
    }
}
