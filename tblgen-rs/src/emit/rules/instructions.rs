//! The table of opcodes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::json;
use tblgen_lang::Diagnostic;
use tblgen_runtime::{Constants, InstrInfo, OperandInfo, OperandKind};

use super::spelling::{Speller, static_name};
use crate::emit::{Case, Expr, Module, Scope, template};
use crate::model::Target;

pub(super) fn emit(target: &Target<'_>, errors: &mut Vec<Diagnostic>) -> Module {
    let instructions = &target.instructions;
    let mut speller = Speller::new(target, "instructions");
    for ty in ["InstrInfo", "OpcodeId", "Ty"] {
        speller.runtime(ty);
    }

    let mut operands = Operands::default();
    let (mut scope, mut variants) = (Scope::new(Case::Verbatim), Vec::new());
    let rows = Expr::rows(instructions.rows.iter().map(|&(record, info)| {
        errors.extend(scope.declare(record.name(), record.span()).err().map(Diagnostic::from));
        let variant = Case::Verbatim.ident(record.name());
        let info = row(&mut speller, &mut operands, info).packed();
        let row = [Expr::atom(format_args!("Opcode::{variant}")), info];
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
        let value = speller.set(value, "implicit", limit.implicit, Speller::register);
        read_limits.push(json!({ "name": limit_name(record.name()), "value": value }));
    }

    let inputs = instructions.rows.iter().flat_map(|(_, info)| info.defs.iter().chain(info.uses));
    let sets: BTreeMap<_, _> =
        inputs.filter_map(|input| input.constants).map(|set| (set.name, set)).collect();
    let mut constants = Vec::new();
    for set in sets.into_values() {
        let value = constant_set(&mut speller, set);
        constants.push(json!({ "name": constants_name(set), "value": value }));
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
        "constants": constants,
        "operands": operands.constants(),
        "rows": rows,
    }));
    Module { name: "instructions", text }
}

fn limit_name(name: &str) -> String {
    format!("{}_LIMIT", static_name(name))
}

fn constants_name(set: &Constants<'_>) -> String {
    format!("{}_SET", static_name(set.name))
}

fn constant_set(speller: &mut Speller<'_, '_>, set: &Constants<'_>) -> Expr {
    let integers = Expr::tuple([set.integers.0, set.integers.1].map(Expr::atom));
    let args = [Expr::string(set.name), Expr::atom(set.size), integers];
    let hex = |bits: &u64| Expr::atom(format_args!("{bits:#x}"));
    Expr::call(speller.runtime("Constants::new"), args)
        .method("patterns", [Expr::packed_slice(set.patterns.iter().map(hex))])
        .method("literal_bits", [hex(&set.literal_bits)])
}

fn row<'r>(
    speller: &mut Speller<'_, 'r>,
    operands: &mut Operands<'r>,
    info: InstrInfo<'r>,
) -> Expr {
    let row = Expr::call("InstrInfo::new", [Expr::string(info.name)]);
    let mut list = |speller: &mut Speller<'_, 'r>, row: Expr, setter, items: &[OperandInfo<'r>]| {
        let names = items.iter().map(|&each| operands.name(speller, each));
        row.method_if(!items.is_empty(), setter, [Expr::packed_slice(names)])
    };
    let row = list(speller, row, "defs", info.defs);
    let row = list(speller, row, "uses", info.uses);
    let row = speller.set(row, "implicit_defs", info.implicit_defs, Speller::register);
    let row = speller.set(row, "implicit_uses", info.implicit_uses, Speller::register);
    let row = speller.set(row, "traits", info.traits, |speller, each| {
        Expr::atom(speller.runtime(format_args!("Trait::{each:?}")))
    });
    let row = speller.set(row, "requires", info.requires, Speller::feature);
    let row = speller.set(row, "unless", info.unless, Speller::feature);
    let row = speller.set(row, "literal_requires", info.literal_requires, Speller::feature);
    let replaces = Expr::option(info.replaces.map(|first| speller.opcode(first)));
    let row = row.method_if(info.replaces.is_some(), "replaces", [replaces]);
    let row = speller.set(row, "replaced_by", info.replaced_by, Speller::opcode);
    let row = row.method_if(!info.stem_of.is_empty(), "stem_of", [Expr::string(info.stem_of)]);
    speller.set(row, "read_limits", info.read_limits, |speller, limit| {
        let mut known = speller.target.instructions.read_limits.iter();
        let (record, _) =
            known.find(|known| std::ptr::eq(known.1, limit)).expect("every limit is listed");
        Expr::atom(format_args!("&{}", limit_name(record.name())))
    })
}

/// A constant for each distinct operand, named after all that it says so that names are stable.
#[derive(Default)]
struct Operands<'r> {
    constants: BTreeMap<String, (OperandInfo<'r>, Expr)>,
    /// Their names, by the operands' own.
    names: FxHashMap<&'r str, Vec<(OperandInfo<'r>, String)>>,
}

impl<'r> Operands<'r> {
    fn name(&mut self, speller: &mut Speller<'_, 'r>, info: OperandInfo<'r>) -> Expr {
        let namesakes = self.names.entry(info.name).or_default();
        if let Some((_, name)) = namesakes.iter().find(|known| known.0 == info) {
            return Expr::atom(name);
        }
        let kind = match (info.kind, info.default) {
            (_, Some(default)) => format!("or {default}").replace('-', "minus "),
            (OperandKind::Register(class), _) => {
                format!("in {}", speller.target.registers.classes[class.index()].name)
            }
            (kind, _) => format!("{kind:?}"),
        };
        let details = [
            info.extension.map(|extension| format!(" {extension:?} extended")),
            info.variadic.then(|| " list".to_owned()),
            info.early_clobber.then(|| " early".to_owned()),
            info.constants.map(|set| format!(" or {}", set.name)),
            info.tied_to.map(|result| format!(" tied to {result}")),
        ];
        let details: String = details.into_iter().flatten().collect();
        let mut name = static_name(&format!("{} {kind}{details}", info.name));
        // Names that differ only in case come out alike, and those of limits and sets are taken.
        while name.ends_with("_LIMIT")
            || name.ends_with("_SET")
            || self.constants.get(&name).is_some_and(|known| known.0 != info)
        {
            name.push('_');
        }
        let atom = Expr::atom(&name);
        namesakes.push((info, name.clone()));
        self.constants.entry(name).or_insert_with(|| (info, operand(speller, info)));
        atom
    }

    fn constants(self) -> Vec<serde_json::Value> {
        self.constants
            .into_iter()
            .map(|(name, (_, value))| json!({ "name": name, "value": value }))
            .collect()
    }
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
    if let Some(result) = operand.tied_to {
        row = row.method("tied_to", [Expr::atom(result)]);
    }
    if let Some(default) = operand.default {
        row = row.method("optional", [Expr::atom(default)]);
    }
    if let Some(set) = operand.constants {
        row = row.method("constants", [Expr::atom(format_args!("&{}", constants_name(set)))]);
    }
    row.method_if(operand.variadic, "variadic", []).method_if(
        operand.early_clobber,
        "early_clobber",
        [],
    )
}
