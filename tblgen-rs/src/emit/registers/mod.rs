//! The tables of registers, sub-register indices, classes and banks.

mod banks;
mod enums;
mod families;
mod rows;

use serde_json::json;
use tblgen_lang::{Diagnostic, Records, Value};

use super::{Expr, Module, features, template};
use crate::model::registers::{DEFAULT_MODE, Registers};
use crate::model::subtarget::Subtargets;
pub(crate) use banks::banks;
use rows::Tables;

pub(crate) fn emit(model: &Registers<'_>) -> Result<Module, Vec<Diagnostic>> {
    Ok(Module { name: "registers", text: render(model, true)? })
}

/// The same tables as a file that needs only the runtime. It has no inner attributes, so it can be
/// a crate, a module or the subject of `include!`.
pub(crate) fn standalone(
    records: &Records,
    model: &Registers<'_>,
) -> Result<String, Vec<Diagnostic>> {
    let mut text = render(model, false)?;
    if names_features(model) {
        text.push('\n');
        text += &features::render(&Subtargets::new(records)?, false)?;
    }
    Ok(text)
}

fn names_features(model: &Registers<'_>) -> bool {
    let mut variants = model.classes.iter().flat_map(|class| &class.variants);
    variants.any(|variant| !variant.requires.is_empty() || !variant.unless.is_empty())
}

fn render(model: &Registers<'_>, is_module: bool) -> Result<String, Vec<Diagnostic>> {
    let tables = Tables::new(model)?;
    let has_modes = !model.modes.others().is_empty();
    let has_callee_saved = !model.callee_saved.is_empty();
    let enums = [&tables.banks, &tables.classes, &tables.indices, &tables.declared]
        .into_iter()
        .chain(has_modes.then_some(&tables.modes))
        .chain(has_callee_saved.then_some(&tables.callee_saved));
    let declared = model.registers[..model.declared].iter().zip(&model.dwarf.numbers);
    let families = tables.numbering.families.iter().zip(&tables.families.variants);
    let (dwarf, callee_saved) = (&model.dwarf.owners, model.callee_saved.iter());
    Ok(template!("registers.rs.hbs").render(&json!({
        "is_module": is_module,
        "imports_features": is_module && names_features(model),
        "enums": enums::render("REGISTERS", enums),
        "families": tables.families.lines(),
        "modes": has_modes.then(|| modes(model)),
        "banks": Expr::rows(model.banks.iter().map(|bank| tables.bank(bank))),
        "classes": Expr::rows(model.classes.iter().map(|class| tables.class(class))),
        "indices": Expr::rows(model.indices.iter().map(|index| tables.index(index))),
        "declared": Expr::rows(declared.map(|(register, dwarf)| tables.register(register, dwarf))),
        "tuples": Expr::rows(families.map(|(range, name)| tables.family(range).comment(name))),
        "dwarf": (!dwarf.is_empty()).then(|| Expr::rows(dwarf.iter().map(|it| tables.flavour(it)))),
        "callee_saved":
            has_callee_saved.then(|| Expr::rows(callee_saved.map(|set| tables.callee_saved(set)))),
    })))
}

fn modes(model: &Registers<'_>) -> Expr {
    let others = model.modes.others().iter();
    let others = others.map(|mode| (mode.name(), mode.get("Features").and_then(Value::as_str)));
    Expr::rows([(DEFAULT_MODE, None)].into_iter().chain(others).map(|(name, features)| {
        Expr::call("rt::HwModeInfo::new", [name, features.unwrap_or("")].map(Expr::string))
    }))
}
