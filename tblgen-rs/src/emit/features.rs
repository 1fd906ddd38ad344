//! The table of features and processors.

use serde_json::json;
use tblgen_lang::{Diagnostic, Records};
use tblgen_runtime::FeatureId;

use super::{Case, Expr, Module, Scope, banner, template};
use crate::model::subtarget::Subtargets;

pub(crate) fn emit(subtargets: &Subtargets<'_>) -> Result<Module, Vec<Diagnostic>> {
    Ok(Module { name: "features", text: render(subtargets, true)? })
}

/// The same table as a file that needs only the runtime.
pub(crate) fn standalone(records: &Records) -> Result<String, Vec<Diagnostic>> {
    let items = render(&Subtargets::new(records)?, false)?;
    Ok(format!("{}\nuse tblgen_runtime as rt;\n\n{items}", banner("Features and processors")))
}

/// The items, with the documentation and imports of a module of their own if `is_module`.
pub(super) fn render(
    subtargets: &Subtargets<'_>,
    is_module: bool,
) -> Result<String, Vec<Diagnostic>> {
    let mut scope = Scope::new(Case::Verbatim);
    let mut errors = Vec::new();
    let idents: Vec<_> = (subtargets.features.iter())
        .map(|feature| scope.declare(feature.record.name(), feature.record.span()))
        .filter_map(|ident| ident.map_err(|collision| errors.push(collision.into())).ok())
        .collect();
    if !errors.is_empty() {
        return Err(errors);
    }

    let id = |id: FeatureId| Expr::atom(format_args!("Feature::{}.id()", idents[id.index()]));
    let features = subtargets.features.iter().map(|feature| {
        let lists = [
            ("implies", &feature.implies),
            ("requires", &feature.requires),
            ("excludes", &feature.excludes),
        ];
        let row = Expr::call("rt::FeatureInfo::new", [Expr::string(feature.name)]);
        lists.into_iter().fold(row, |row, (setter, list)| {
            row.method_if(!list.is_empty(), setter, [Expr::slice(list.iter().copied().map(id))])
        })
    });
    let processors = subtargets.processors.iter().map(|processor| {
        let features = Expr::rows(processor.features.iter().map(id));
        let tuning = Expr::rows(processor.tune_features.iter().map(id));
        let is_tuned = processor.tune_features.iter().next().is_some();
        let aliases = Expr::slice(processor.aliases.iter().copied().map(Expr::string));
        Expr::call("rt::ProcessorInfo::new", [Expr::string(processor.name), features])
            .method_if(!processor.aliases.is_empty(), "aliases", [aliases])
            .method_if(is_tuned, "tune_features", [tuning])
    });
    let variants = subtargets.features.iter().zip(&idents).map(|(feature, ident)| {
        json!({ "ident": ident, "name": feature.name, "description": feature.description.trim() })
    });
    Ok(template!("features.rs.hbs").render(&json!({
        "is_module": is_module,
        "variants": variants.collect::<Vec<_>>(),
        "features": Expr::rows(features),
        "processors": Expr::rows(processors),
    })))
}
