//! `--dump-json`. Keys are in byte order. Written by hand, to stream and to match LLVM's escapes.

use rustc_hash::FxHashMap;

use super::lines::Lines;
use super::stream::{Sink, Stop};
use super::syntax::{Printed, write_formatted, write_value};
use crate::limits::Limit;
use crate::store::{Field, Store, Term, Val};
use crate::symbol::Symbol;
use crate::{Record, Records};

const INSTANCES: &[u8] = b"!instanceof";
const VERSION: &[u8] = b"!tablegen_json_version";

pub(crate) fn write(records: &Records, sink: &mut Sink) -> Result<(), Stop> {
    let store = &records.store;
    let by_name = |store: &Store, fields: &[Field]| {
        let mut slots: Vec<usize> = (0..fields.len()).collect();
        slots.sort_by_key(|&slot| store.symbols.get(fields[slot].name));
        slots
    };
    let member = |store: &Store, field: Field, value, out: &mut Vec<u8>| {
        out.push(b',');
        write_key(store.symbols.get(field.name), out);
        write_json(store, value, out)
    };
    let mut lines = Lines::new(store, by_name, member);

    let defs = records.defs().map(|def| (store.symbols.get(def.symbol()), Some(def)));
    let mut members: Vec<_> =
        defs.filter(|(name, _)| ![INSTANCES, VERSION].contains(name)).collect();
    members.extend([(INSTANCES, None), (VERSION, None)]);
    members.sort_by_key(|&(name, _)| name);

    let mut superclasses = FxHashMap::default();
    for (index, (name, def)) in members.into_iter().enumerate() {
        sink.out.push(if index == 0 { b'{' } else { b',' });
        write_key(name, &mut sink.out);
        match def {
            None if name == VERSION => sink.out.push(b'1'),
            None => write_instances(records, sink)?,
            Some(def) => {
                write_header(def, &mut sink.out);
                sink.out.extend_from_slice(superclasses.entry(def.body().parents).or_insert_with(
                    || {
                        let mut text = Vec::new();
                        write_names(store, def.superclasses().map(Record::symbol), &mut text);
                        text
                    },
                ));
                lines
                    .write(def.body(), &mut sink.out)
                    .map_err(|limit| Stop::Over(limit, def.span()))?;
                sink.out.push(b'}');
            }
        }
        sink.pace()?;
    }
    sink.out.extend_from_slice(b"}\n");
    Ok(())
}

/// A def is listed under a class as often as it inherits from it.
fn write_instances(records: &Records, sink: &mut Sink) -> Result<(), Stop> {
    let store = &records.store;
    let mut instances = FxHashMap::<Symbol, Vec<Symbol>>::default();
    let mut least_bytes = 0;
    for def in records.defs() {
        least_bytes += store.superclass_count(def.body().parents) * r#""x","#.len();
        if least_bytes > Limit::PrintedBytes.max() {
            return Err(Stop::Over(Limit::PrintedBytes, def.span()));
        }
        def.superclasses()
            .for_each(|class| instances.entry(class.symbol()).or_default().push(def.symbol()));
    }
    sink.out.push(b'{');
    for (index, class) in records.classes().enumerate() {
        sink.out.extend((index > 0).then_some(b','));
        write_key(store.symbols.get(class.symbol()), &mut sink.out);
        write_names(store, instances.remove(&class.symbol()).unwrap_or_default(), &mut sink.out);
        sink.pace()?;
    }
    sink.out.push(b'}');
    Ok(())
}

/// Up to the value of `!superclasses`.
fn write_header(def: Record<'_>, out: &mut Vec<u8>) {
    let (records, body) = (def.records(), def.body());
    let store = &records.store;
    write_formatted(out, format_args!(r#"{{"!anonymous":{},"!fields":"#, body.anonymous));
    let lenient = store.layouts.fields(body.layout).iter().filter(|field| field.lenient);
    write_names(store, lenient.map(|field| field.name), out);
    out.extend_from_slice(br#","!locs":"#);
    let places: Vec<_> = store.defms(body).chain([body.span]).collect();
    let _ = write_array(places.into_iter().rev(), out, |span, out| {
        write_string(records.short_place(span).as_bytes(), out);
        Ok(())
    });
    out.extend_from_slice(br#","!name":"#);
    write_string(store.symbols.get(def.symbol()), out);
    out.extend_from_slice(br#","!superclasses":"#);
}

fn write_json(store: &Store, value: Val, out: &mut Vec<u8>) -> Printed {
    let each = |item, out: &mut Vec<u8>| match out.len() > Limit::PrintedBytes.max() {
        true => Err(Limit::PrintedBytes),
        false => write_json(store, item, out),
    };
    match store.term(value) {
        Term::Unset => out.extend_from_slice(b"null"),
        Term::Bit(bit) => out.push(b'0' + u8::from(bit)),
        Term::Int(number) => write_formatted(out, format_args!("{number}")),
        Term::Str { text, .. } => write_string(store.symbols.get(text), out),
        Term::Word { width, value } => {
            write_array((0..width).map(|at| Val::bit(value >> at & 1 == 1)), out, each)?
        }
        Term::Bits(items, _) | Term::List(items, ..) => {
            write_array(store.items(items).iter().copied(), out, each)?
        }
        _ => write_object(store, value, out, each)?,
    }
    Ok(())
}

fn write_object(
    store: &Store,
    value: Val,
    out: &mut Vec<u8>,
    each: impl Fn(Val, &mut Vec<u8>) -> Printed,
) -> Printed {
    let variable =
        |value| if let Term::Var { name, .. } = store.term(value) { Some(name) } else { None };
    let mut name = variable(value);
    match store.term(value) {
        Term::Def(def) => {
            out.extend_from_slice(br#"{"def":"#);
            write_string(store.symbols.get(store.defs[def].name), out);
            out.extend_from_slice(br#","kind":"def""#);
        }
        Term::Var { .. } => out.extend_from_slice(br#"{"kind":"var""#),
        Term::BitOf { of, index } if variable(of).is_some() => {
            name = variable(of);
            write_formatted(out, format_args!(r#"{{"index":{index},"kind":"varbit""#));
        }
        Term::Dag(parts, ..) => {
            let (operator, arguments) = store.items(parts).split_at(2);
            out.extend_from_slice(br#"{"args":"#);
            write_array(arguments.chunks(2), out, |pair, out| {
                write_array(pair.iter().copied(), out, &each)
            })?;
            out.extend_from_slice(br#","kind":"dag""#);
            if operator[1] != Val::UNSET {
                out.extend_from_slice(br#","name":"#);
                each(operator[1], out)?;
            }
            out.extend_from_slice(br#","operator":"#);
            each(operator[0], out)?;
        }
        _ => out.extend_from_slice(br#"{"kind":"complex""#),
    }
    let mut printable = Vec::new();
    write_value(store, value, &mut printable)?;
    // Each level of a dag repeats all that is inside it.
    if out.len() + printable.len() > Limit::PrintedBytes.max() {
        return Err(Limit::PrintedBytes);
    }
    out.extend_from_slice(br#","printable":"#);
    write_string(&printable, out);
    if let Some(name) = name {
        out.extend_from_slice(br#","var":"#);
        write_string(store.symbols.get(name), out);
    }
    out.push(b'}');
    Ok(())
}

fn write_array<T>(
    items: impl IntoIterator<Item = T>,
    out: &mut Vec<u8>,
    each: impl Fn(T, &mut Vec<u8>) -> Printed,
) -> Printed {
    out.push(b'[');
    for (index, item) in items.into_iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        each(item, out)?;
    }
    out.push(b']');
    Ok(())
}

fn write_names(store: &Store, names: impl IntoIterator<Item = Symbol>, out: &mut Vec<u8>) {
    let _ = write_array(names, out, |name, out| {
        write_string(store.symbols.get(name), out);
        Ok(())
    });
}

fn write_key(key: &[u8], out: &mut Vec<u8>) {
    write_string(key, out);
    out.push(b':');
}

fn write_string(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    let text = String::from_utf8_lossy(text);
    let mut rest = text.as_bytes();
    while let Some(at) = rest.iter().position(|&byte| matches!(byte, b'"' | b'\\' | ..0x20)) {
        out.extend_from_slice(&rest[..at]);
        match rest[at] {
            b'\t' => out.extend_from_slice(br"\t"),
            b'\n' => out.extend_from_slice(br"\n"),
            b'\r' => out.extend_from_slice(br"\r"),
            control @ ..0x20 => write_formatted(out, format_args!(r"\u{control:04x}")),
            quoted => out.extend([b'\\', quoted]),
        }
        rest = &rest[at + 1..];
    }
    out.extend_from_slice(rest);
    out.push(b'"');
}
