//! A record as a struct, a map, an enum, a name or an id.

use heck::ToSnakeCase;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::forward_to_deserialize_any;

use super::{Depth, Error, RECORD_ID, ValueReader};
use crate::{Record, Value};

/// The field that every record seems to have, holding its name.
const NAME: &str = "NAME";

/// The field of `record` that a Rust field called `wanted` stands for.
pub(super) fn find_field<'r>(record: Record<'r>, wanted: &'r str) -> Option<(&'r str, Value<'r>)> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }

    record.get(wanted).map(|value| (wanted, value)).or_else(|| {
        // Comparing the letters first spares nearly every field the conversion.
        record.fields().find(|(field, _)| {
            letters(field).eq(letters(wanted)) && field.to_snake_case() == wanted
        })
    })
}

#[derive(Clone, Copy)]
pub(super) struct RecordReader<'r> {
    pub(super) record: Record<'r>,
    pub(super) depth: Depth,
}

impl<'r> RecordReader<'r> {
    fn deeper(self) -> Result<Self, Error> {
        Ok(Self { depth: self.depth.deeper()?, ..self })
    }

    fn visit_entries<V: Visitor<'r>>(
        self,
        entries: impl Iterator<Item = (&'r str, Entry<'r>)>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let fields = Fields { reader: self.deeper()?, entries, pending: Entry::Name };
        visitor.visit_map(fields).map_err(|error| error.in_record(self.record))
    }
}

impl<'r> Deserializer<'r> for RecordReader<'r> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        let set = self.record.fields().filter(|(_, value)| !value.is_unset());
        self.visit_entries(set.map(|(field, value)| (field, Entry::Field(field, value))), visitor)
    }

    fn deserialize_struct<V: Visitor<'r>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let entries = fields.iter().filter_map(|&wanted| {
            if wanted == NAME {
                return Some((wanted, Entry::Name));
            }
            let (field, value) = find_field(self.record, wanted)?;
            (!value.is_unset()).then_some((wanted, Entry::Field(field, value)))
        });
        self.visit_entries(entries, visitor)
    }

    fn deserialize_enum<V: Visitor<'r>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let own = self.record.name();
        let mut names = [own].into_iter().chain(self.record.superclasses().rev().map(Record::name));
        // With no match, the record's name lets serde pick a catch-all or list the variants.
        let name = names.find(|name| variants.contains(name)).unwrap_or(own);
        visitor.visit_enum(Variant { name, reader: self.deeper()? })
    }

    fn deserialize_newtype_struct<V: Visitor<'r>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == RECORD_ID {
            return visitor.visit_u64(self.record.id().index() as u64);
        }
        visitor.visit_newtype_struct(self.deeper()?)
    }

    fn deserialize_option<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_str<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_borrowed_str(self.record.name())
    }

    fn deserialize_string<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'r>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        <W: Visitor<'r>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char bytes byte_buf unit unit_struct
        seq tuple tuple_struct map identifier
    }
}

#[derive(Clone, Copy)]
enum Entry<'r> {
    Name,
    Field(&'r str, Value<'r>),
}

struct Fields<'r, I> {
    reader: RecordReader<'r>,
    entries: I,
    /// What the last key stands for.
    pending: Entry<'r>,
}

impl<'r, I: Iterator<Item = (&'r str, Entry<'r>)>> MapAccess<'r> for Fields<'r, I> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'r>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        let Some((key, entry)) = self.entries.next() else { return Ok(None) };
        self.pending = entry;
        seed.deserialize(BorrowedStrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'r>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let RecordReader { record, depth } = self.reader;
        match self.pending {
            Entry::Name => seed.deserialize(self.reader),
            Entry::Field(field, value) => seed
                .deserialize(ValueReader { value, depth })
                .map_err(|error| error.in_field(record, field)),
        }
    }
}

struct Variant<'r> {
    name: &'r str,
    reader: RecordReader<'r>,
}

impl<'r> EnumAccess<'r> for Variant<'r> {
    type Error = Error;
    type Variant = RecordReader<'r>;

    fn variant_seed<V: DeserializeSeed<'r>>(
        self,
        seed: V,
    ) -> Result<(V::Value, Self::Variant), Error> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Error>::new(self.name))?, self.reader))
    }
}

impl<'r> VariantAccess<'r> for RecordReader<'r> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'r>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'r>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        Err(Error::mismatch(&visitor, self.record.name()))
    }

    fn struct_variant<V: Visitor<'r>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}
