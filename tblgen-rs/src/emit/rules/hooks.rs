//! The trait that a backend implements for the target's hooks, and the function that calls them.

use serde_json::{Value, json};
use tblgen_lang::Diagnostic;

use super::spelling::{Speller, static_name};
use crate::emit::{Case, Module, Scope, template, text};
use crate::model::Target;
use crate::model::rules::{Hook, Kind};

/// rustfmt's limit, past which it gives each parameter a line.
const MAX_WIDTH: usize = 100;

pub(super) fn emit(target: &Target<'_>, errors: &mut Vec<Diagnostic>) -> Module {
    let mut speller = Speller::new(target, "hooks");
    let mut scope = Scope::new(Case::Snake);
    let mut hooks = Vec::new();
    for hook in &target.rules.hooks {
        let (name, span) = (hook.record.name(), hook.record.span());
        let mut params = Scope::new(Case::Snake);
        let declared = hook.params.iter().map(|param| params.declare(param.0, span));
        let collisions = declared.chain([scope.declare(name, span)]).filter_map(Result::err);
        errors.extend(collisions.map(Diagnostic::from));
        hooks.push(method(&mut speller, hook));
    }
    let data = json!({ "imports": speller.imports(), "hooks": hooks });
    Module { name: "hooks", text: template!("hooks.rs.hbs").render(&data) }
}

/// The variant of `Datum` that holds `kind`, and the type inside it.
fn rust_type(speller: &mut Speller<'_, '_>, kind: Kind) -> (&'static str, String) {
    match kind {
        Kind::Integer => ("Int", "i128".to_owned()),
        Kind::Boolean => ("Bool", "bool".to_owned()),
        Kind::Text => ("Text", "&str".to_owned()),
        Kind::Type => ("Type", speller.runtime("Ty")),
        Kind::Register => ("Register", speller.runtime("RegId")),
        Kind::Value => ("Value", "Self::Value".to_owned()),
        Kind::Predicate => ("Predicate", speller.rules("Predicate")),
        Kind::Symbol => ("Symbol", speller.rules("SymbolId")),
        Kind::Flag | Kind::Mask | Kind::Values(_) => {
            unreachable!("the model lets no hook take or yield {kind}")
        }
    }
}

fn method(speller: &mut Speller<'_, '_>, hook: &Hook<'_>) -> Value {
    for ty in ["Datum", "EvalError", "HookId"] {
        speller.rules(ty);
    }
    let (mut params, mut patterns, mut args) =
        (vec!["&mut self".to_owned()], Vec::new(), Vec::new());
    for (&(name, kind), arg) in hook.params.iter().zip('a'..) {
        let (variant, ty) = rust_type(speller, kind);
        params.push(format!("{}: {ty}", Case::Snake.ident(name)));
        patterns.push(format!("Datum::{variant}({arg})"));
        args.push(arg.to_string());
    }
    let name = Case::Snake.ident(hook.record.name());
    let (variant, result) = rust_type(speller, hook.result);
    let declare =
        |params: String| format!("    fn {name}({params}) -> Result<{result}, EvalError>;");
    let signature = Some(declare(params.join(", ")))
        .filter(|line| line.len() <= MAX_WIDTH)
        .unwrap_or_else(|| declare(format!("\n        {},\n    ", params.join(",\n        "))));
    let builds: Vec<_> = hook.builds.iter().map(|opcode| text::code(opcode.name())).collect();
    json!({
        "name": hook.record.name(),
        "constant": static_name(hook.record.name()),
        "method": name,
        "doc": hook.doc,
        "builds": builds.join(", "),
        "signature": signature,
        "patterns": patterns.join(", "),
        "args": args.join(", "),
        "variant": variant,
    })
}
