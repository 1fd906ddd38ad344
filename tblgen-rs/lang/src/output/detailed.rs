//! `--print-detailed-records`: globals too, and the place of every record and field.

use super::listing::{write_field, write_parameter};
use super::stream::{Sink, Stop};
use super::syntax::{Printed, write_formatted, write_value};
use crate::store::FieldPlaces;
use crate::{Record, Records, Span};

pub(crate) fn write(records: &Records, sink: &mut Sink) -> Result<(), Stop> {
    let store = &records.store;
    let root = records.root.to_string_lossy();
    let root = if root == "<stdin>" { "-" } else { &root };
    write_formatted(&mut sink.out, format_args!("DETAILED RECORDS for file {root}\n"));

    let mut globals: Vec<_> =
        store.globals.iter().map(|(&name, &value)| (store.symbols.get(name), value)).collect();
    globals.sort_by_key(|&(name, _)| name);
    heading("Global Variables", globals.len(), &mut sink.out);
    sink.out.push(b'\n');
    for (name, value) in globals {
        sink.out.extend([name, b" = "].concat());
        write_value(store, value, &mut sink.out)
            .map_err(|limit| Stop::Over(limit, Span::default()))?;
        sink.out.push(b'\n');
        sink.pace()?;
    }

    let mut places = FieldPlaces::default();
    for (title, ids) in [("Classes", records.sorted_classes()), ("Records", records.sorted_defs())]
    {
        heading(title, ids.len(), &mut sink.out);
        for record in ids.iter().map(|&id| records.get(id)) {
            write_record(record, &mut places, &mut sink.out)
                .map_err(|limit| Stop::Over(limit, record.span()))?;
            sink.pace()?;
        }
    }
    Ok(())
}

fn heading(title: &str, count: usize, out: &mut Vec<u8>) {
    write_formatted(
        out,
        format_args!("\n-------------------- {title} ({count}) --------------------\n"),
    );
}

fn write_record(record: Record<'_>, places: &mut FieldPlaces, out: &mut Vec<u8>) -> Printed {
    let (records, body) = (record.records(), record.body());
    let store = &records.store;
    let place = |span| format!("|{}|", records.short_place(span));
    let name = store.symbols.get(record.symbol());
    out.extend(
        [
            &b"\n"[..],
            if name.is_empty() { b"\"\"" } else { name },
            b"  ",
            place(body.span).as_bytes(),
            b"\n",
        ]
        .concat(),
    );

    let defms: Vec<String> = store.defms(body).map(place).collect();
    if !defms.is_empty() {
        write_formatted(
            out,
            format_args!("  Defm sequence: {} {}\n", defms.join(" "), place(body.span)),
        );
    }
    if record.is_class() {
        list_heading("Template args", record.parameters().is_empty(), out);
        for parameter in record.parameters() {
            out.extend_from_slice(b"    ");
            write_parameter(store, parameter, out)?;
            write_formatted(out, format_args!("  {}\n", place(parameter.span)));
        }
    }

    let superclasses = store.superclasses(body.parents);
    out.extend_from_slice(if superclasses.is_empty() {
        b"  Superclasses: (none)"
    } else {
        b"  Superclasses:"
    });
    for class in superclasses {
        let name = store.symbols.show(store.classes[class].name);
        match store.parents(body.parents).contains(&class) {
            true => write_formatted(out, format_args!(" {name}")),
            false => write_formatted(out, format_args!(" ({name})")),
        }
    }
    out.push(b'\n');

    // llvm-tblgen counts template arguments among the fields here, though it does not list them.
    list_heading("Fields", body.row.is_empty() && record.parameters().is_empty(), out);
    for ((field, value), span) in store.fields(body).zip(store.field_places(body, places)) {
        out.extend_from_slice(b"    ");
        write_field(store, field, value, out)?;
        write_formatted(out, format_args!("  {}\n", place(span)));
    }
    Ok(())
}

fn list_heading(title: &str, is_empty: bool, out: &mut Vec<u8>) {
    write_formatted(out, format_args!("  {title}:{}\n", if is_empty { " (none)" } else { "" }));
}
