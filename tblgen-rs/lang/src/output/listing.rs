//! `--print-records`, and `!repr`, which shows a def the same way.

use rustc_hash::FxHashMap;

use super::lines::Lines;
use super::stream::{Sink, Stop};
use super::syntax::{Printed, write_type, write_value};
use crate::Records;
use crate::limits::Limit;
use crate::store::{Field, Parameter, Parents, RecordBody, Store, Val};
use crate::symbol::Symbol;

struct Listing<'s> {
    store: &'s Store,
    lines: Lines<'s>,
    openings: FxHashMap<Parents, Vec<u8>>,
}

pub(crate) fn write(records: &Records, sink: &mut Sink) -> Result<(), Stop> {
    let mut listing = Listing::new(&records.store);
    let sections = [
        ("class ", "------------- Classes", records.sorted_classes()),
        ("def ", "------------- Defs", records.sorted_defs()),
    ];
    for (keyword, heading, ids) in sections {
        sink.out.extend_from_slice(format!("{heading} -----------------\n").as_bytes());
        for &id in ids {
            let record = records.get(id);
            sink.out.extend_from_slice(keyword.as_bytes());
            let written =
                listing.record(record.symbol(), record.parameters(), record.body(), &mut sink.out);
            written.map_err(|limit| Stop::Over(limit, record.span()))?;
            sink.pace()?;
        }
    }
    Ok(())
}

pub(crate) fn repr(store: &Store, value: Val) -> Result<Vec<u8>, Limit> {
    let mut out = Vec::new();
    match value.as_def().map(|def| &store.defs[def]) {
        Some(def) => Listing::new(store).record(def.name, &[], &def.body, &mut out)?,
        None => write_value(store, value, &mut out)?,
    }
    Ok(out)
}

impl<'s> Listing<'s> {
    fn new(store: &'s Store) -> Self {
        let lenient_first = |_: &Store, fields: &[Field]| {
            let mut slots: Vec<usize> = (0..fields.len()).collect();
            slots.sort_by_key(|&slot| !fields[slot].lenient);
            slots
        };
        let line = |store: &Store, field, value, out: &mut Vec<u8>| {
            out.extend_from_slice(b"  ");
            write_field(store, field, value, out).map(|()| out.extend_from_slice(b";\n"))
        };
        Self {
            store,
            lines: Lines::new(store, lenient_first, line),
            openings: FxHashMap::default(),
        }
    }

    fn record(
        &mut self,
        name: Symbol,
        parameters: &[Parameter],
        body: &RecordBody,
        out: &mut Vec<u8>,
    ) -> Printed {
        let store = self.store;
        out.extend_from_slice(store.symbols.get(name));
        for (index, parameter) in parameters.iter().enumerate() {
            out.extend_from_slice(if index == 0 { b"<" } else { b", " });
            write_parameter(store, parameter, out)?;
        }
        out.extend_from_slice(if parameters.is_empty() { b"" } else { b">" });
        out.extend_from_slice(self.openings.entry(body.parents).or_insert_with(|| {
            let mut opening = b" {".to_vec();
            for (index, class) in store.superclasses(body.parents).into_iter().enumerate() {
                opening.extend_from_slice(if index == 0 { b"\t// " } else { b" " });
                opening.extend_from_slice(store.symbols.get(store.classes[class].name));
            }
            opening.push(b'\n');
            opening
        }));
        self.lines.write(body, out)?;
        out.extend_from_slice(b"}\n");
        Ok(())
    }
}

pub(super) fn write_parameter(store: &Store, parameter: &Parameter, out: &mut Vec<u8>) -> Printed {
    write_field(
        store,
        Field { name: parameter.qualified, ty: parameter.ty, lenient: false },
        parameter.default,
        out,
    )
}

pub(super) fn write_field(store: &Store, field: Field, value: Val, out: &mut Vec<u8>) -> Printed {
    if field.lenient {
        out.extend_from_slice(b"field ");
    }
    match value.is_code() {
        true => out.extend_from_slice(b"code"),
        false => write_type(store, field.ty, out),
    }
    out.push(b' ');
    out.extend_from_slice(store.symbols.get(field.name));
    if value == Val::BLANK {
        return Ok(());
    }
    out.extend_from_slice(b" = ");
    write_value(store, value, out)
}
