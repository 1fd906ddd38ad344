//! Turns the model into Rust source.
//!
//! An emitter fills a [`Template`] and returns a [`Module`]. Text from a description reaches the
//! output only through [`Case`] and [`Scope`], [`Expr`], or the functions of [`text`], so it is
//! always inert.

mod features;
mod ident;
mod layout;
pub(crate) mod registers;
mod rules;
mod template;
pub(crate) mod text;

use serde_json::json;
use tblgen_lang::Diagnostic;

pub(crate) use ident::{Case, Scope};
pub(crate) use layout::Expr;
pub(crate) use template::{Template, template};

use crate::model::Target;

/// The name of the module that declares the others.
pub(crate) const ROOT_MODULE: &str = "lib";

/// The modules that export nothing: only the other tables refer to what they hold.
const PRIVATE_MODULES: [&str; 2] = ["expansions", "functions"];

/// One file of the generated crate. The crate's root declares it as a module.
#[derive(Debug)]
pub(crate) struct Module {
    /// The module's name, which is also the stem of its file.
    pub(crate) name: &'static str,
    /// Formatted Rust that opens with the module's `//!` documentation.
    pub(crate) text: String,
}

/// Every file of the crate of `target`'s tables.
pub(crate) fn modules(target: &Target<'_>) -> Result<Vec<Module>, Vec<Diagnostic>> {
    let emitted = [
        features::emit(&target.subtargets).map(|module| vec![module]),
        registers::emit(&target.registers).map(|module| vec![module]),
        rules::emit(target),
    ];
    let (mut modules, mut errors) = (Vec::new(), Vec::new());
    for result in emitted {
        match result {
            Ok(more) => modules.extend(more),
            Err(diagnostics) => errors.extend(diagnostics),
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    modules.push(root(target, &modules));
    Ok(modules)
}

fn root(target: &Target<'_>, modules: &[Module]) -> Module {
    let mut names: Vec<_> = modules.iter().map(|module| module.name).collect();
    names.sort_unstable();
    let declare = |name| json!({ "name": name, "public": !PRIVATE_MODULES.contains(&name) });
    let modules: Vec<_> = names.into_iter().map(declare).collect();
    let text =
        template!("lib.rs.hbs").render(&json!({ "target": target.name, "modules": modules }));
    Module { name: ROOT_MODULE, text }
}
