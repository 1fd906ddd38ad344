//! The table of opcodes.

use serde_json::json;
use tblgen_lang::Diagnostic;
use tblgen_runtime::{InstrInfo, OperandInfo, OperandKind};

use super::spelling::{Speller, static_name};
use crate::emit::{Case, Expr, Module, Scope, template};
use crate::model::Target;

pub(super) fn emit(target: &Target<'_>, errors: &mut Vec<Diagnostic>) -> Module {
    let instructions = &target.instructions;
    let mut speller = Speller::new(target, "instructions");
    for ty in ["InstrInfo", "OpcodeId", "Ty"] {
        speller.runtime(ty);
    }

    let (mut scope, mut variants) = (Scope::new(Case::Verbatim), Vec::new());
    let rows = Expr::rows(instructions.rows.iter().map(|&(record, info)| {
        errors.extend(scope.declare(record.name(), record.span()).err().map(Diagnostic::from));
        let variant = Case::Verbatim.ident(record.name());
        let row = [Expr::atom(format_args!("Opcode::{variant}")), row(&mut speller, info)];
        variants.push(variant);
        Expr::tuple(row)
    }));

    let mut scope = Scope::new(Case::Shouty);
    let mut read_limits = Vec::new();
    for &(record, limit) in &instructions.read_limits {
        errors.extend(scope.declare(record.name(), record.span()).err().map(Diagnostic::from));
        let args = [
            speller.slice(limit.banks, Speller::bank),
            speller.bank(limit.spill_to),
            Expr::atom(limit.base),
            speller.slice(limit.raised_by, Speller::feature),
        ];
        let value = Expr::call(speller.runtime("ReadLimit::new"), args);
        read_limits.push(json!({ "name": limit_name(record.name()), "value": value }));
    }

    let [pointers, per_lane_pointers, universe] =
        [&instructions.pointers, &instructions.per_lane_pointers, &instructions.universe]
            .map(|types| Expr::rows(types.iter().map(|&ty| speller.ty(ty))));
    let text = template!("instructions.rs.hbs").render(&json!({
        "imports": speller.imports(),
        "variants": variants,
        "pointers": pointers,
        "per_lane_pointers": per_lane_pointers,
        "universe": universe,
        "read_limits": read_limits,
        "rows": rows,
    }));
    Module { name: "instructions", text }
}

fn limit_name(name: &str) -> String {
    format!("{}_LIMIT", static_name(name))
}

fn row<'r>(speller: &mut Speller<'_, 'r>, info: InstrInfo<'r>) -> Expr {
    let row = Expr::call("InstrInfo::new", [Expr::string(info.name)]);
    let row = speller.set(row, "defs", info.defs, operand);
    let row = speller.set(row, "uses", info.uses, operand);
    let row = speller.set(row, "implicit_defs", info.implicit_defs, Speller::register);
    let row = speller.set(row, "implicit_uses", info.implicit_uses, Speller::register);
    let row = speller.set(row, "traits", info.traits, |speller, each| {
        Expr::atom(speller.runtime(format_args!("Trait::{each:?}")))
    });
    let row = speller.set(row, "requires", info.requires, Speller::feature);
    speller.set(row, "read_limits", info.read_limits, |speller, limit| {
        let mut known = speller.target.instructions.read_limits.iter();
        let (record, _) =
            known.find(|known| std::ptr::eq(known.1, limit)).expect("every limit is listed");
        Expr::atom(format_args!("&{}", limit_name(record.name())))
    })
}

fn operand(speller: &mut Speller<'_, '_>, operand: OperandInfo<'_>) -> Expr {
    let kind = match operand.kind {
        OperandKind::Register(class) => {
            Expr::call(speller.runtime("OperandKind::Register"), [speller.class(class)])
        }
        kind => Expr::atom(speller.runtime(format_args!("OperandKind::{kind:?}"))),
    };
    let mut row =
        Expr::call(speller.runtime("OperandInfo::new"), [Expr::string(operand.name), kind]);
    if let Some(extension) = operand.extension {
        let extension = speller.runtime(format_args!("Extension::{extension:?}"));
        row = row.method("extension", [Expr::atom(extension)]);
    }
    row.method_if(operand.variadic, "variadic", []).method_if(
        operand.early_clobber,
        "early_clobber",
        [],
    )
}
