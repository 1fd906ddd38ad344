//! `--gen-instr-info`.

use serde_json::json;
use tblgen_lang::{Diagnostic, Records};
use tblgen_runtime::RegId;
use tblgen_runtime::llvm::Operand;

use super::{Pool, idents, numbers, variants};
use crate::emit::{Case, Expr, banner, template, text};
use crate::model::llvm::instructions::{Instructions, Operands, Properties};
use crate::model::llvm::mappings::Mapping;

pub(crate) fn emit(records: &Records) -> Result<String, Vec<Diagnostic>> {
    let model = Instructions::new(records)?;
    let opcodes = idents(Case::Verbatim, model.rows.iter().map(|r| (r.record.name(), r.record)))?;
    let operand_names = model.operand_names();
    let operand_idents = idents(Case::Verbatim, operand_names.iter().copied())?;
    let statics = idents(Case::Shouty, model.mappings.iter().map(|m| (m.record.name(), m.record)))?;

    let (mut lists, mut operands, mut shared) = (Pool::new(), Pool::new(), Pool::new());
    let rows = Expr::rows(model.rows.iter().map(|row| {
        let name = text::string(row.record.name());
        let (list, properties) = (lists.position(&row.operands), shared.position(&row.properties));
        Expr::atom(format_args!("({name}, {list}, {properties}, {:#x})", row.ts_flags))
    }));
    let lists = lists.rows(|Operands { list, def_count, .. }| {
        let positions = numbers(list.iter().map(|operand| operands.position(operand)));
        (Expr::tuple([Expr::atom(def_count), positions]), String::new())
    });
    let mut by_name: Vec<_> = (0..model.rows.len()).collect();
    by_name.sort_by_key(|&row| model.rows[row].record.name());
    let mappings = model.mappings.iter().zip(statics).map(|(each, ident)| mapping(each, &ident));
    Ok(template!("llvm/instructions.rs.hbs").render(&json!({
        "banner": banner("Instructions"),
        "opcodes": variants(&opcodes),
        "operand_idents": variants(&operand_idents),
        "operand_names": Expr::packed_slice(operand_names.iter().map(|it| Expr::string(it.0))),
        "rows": rows,
        "by_name": numbers(by_name),
        "lists": lists,
        "operands": operands.rows(|each| (operand(each), String::new())),
        "properties": shared.rows(properties),
        "mappings": mappings.collect::<Vec<_>>(),
    })))
}

fn operand(operand: &Operand<'_>) -> Expr {
    let texts = [operand.name, operand.ty, operand.kind].map(Expr::string);
    let mut row = Expr::call("Operand::new", texts);
    if let Some(part) = operand.part {
        let args = [Expr::atom(part.index), Expr::string(part.name), Expr::string(part.ty)];
        row = row.method("part", args);
    }
    if let Some(class) = operand.class {
        row = row.method("class", [Expr::atom(class.index())]);
    }
    for (setter, number) in [("pointer_kind", operand.pointer_kind), ("tied_to", operand.tied_to)] {
        row = row.method_if(number.is_some(), setter, [Expr::option(number.map(Expr::atom))]);
    }
    let marks = [
        ("early_clobber", operand.early_clobber),
        ("is_predicate", operand.is_predicate),
        ("is_optional_def", operand.is_optional_def),
        ("is_branch_target", operand.is_branch_target),
    ];
    marks.into_iter().fold(row, |row, (setter, on)| row.method_if(on, setter, [Expr::atom(true)]))
}

fn properties(properties: &Properties<'_>) -> (Expr, String) {
    let flags = properties.flags.iter().map(|flag| Expr::atom(format_args!("F::{flag:?}")));
    let args = [Expr::atom(properties.size), Expr::packed_slice(flags)];
    let (mut row, mut remark) = (Expr::call("Properties::new", args), String::new());
    let id = |&(id, _): &(RegId, _)| Expr::atom(format_args!("reg({})", id.position()));
    for (setter, verb, list) in [
        ("implicit_defs", " writes", &properties.implicit_defs),
        ("implicit_uses", " reads", &properties.implicit_uses),
    ] {
        if !list.is_empty() {
            row = row.method(setter, [Expr::packed_slice(list.iter().map(id))]);
            remark.extend([verb].into_iter().chain(list.iter().flat_map(|&(_, name)| [" ", name])));
        }
    }
    (row, remark)
}

fn mapping(mapping: &Mapping<'_>, ident: &str) -> serde_json::Value {
    let columns = mapping.columns.iter().map(|column| {
        let pairs =
            column.pairs.iter().map(|(from, to)| format!("({}, {})", from.index(), to.index()));
        let values = Expr::slice(column.values.iter().copied().map(Expr::string));
        Expr::tuple([values, Expr::packed_slice(pairs.map(Expr::atom))])
    });
    json!({
        "ident": ident,
        "name": mapping.record.name(),
        "fields": mapping.column_fields,
        "columns": Expr::rows(columns).layout(4),
    })
}
