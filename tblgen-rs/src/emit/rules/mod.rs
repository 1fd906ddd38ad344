//! The tables of opcodes and rules. Each rule is a `static` of its own, and an index by opcode
//! refers to it, so adding a rule changes only its own lines and one of the index.

mod hooks;
mod instructions;
mod spelling;
mod stages;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use tblgen_lang::{Diagnostic, Record, Span};

use super::{Case, Expr, Module, Scope, template};
use crate::model::Target;
use spelling::{Speller, static_name};

pub(crate) fn emit(target: &Target<'_>) -> Result<Vec<Module>, Vec<Diagnostic>> {
    let stages =
        [stages::legality, stages::banks, stages::combines, stages::selection, stages::meanings];
    let mut files: Vec<_> = stages.par_iter().map(|stage| stage(target)).collect();
    files.push(expansions(target, &mentioned(&files)));
    let shared = mentioned(&files);

    let mut errors = Vec::new();
    let (mut modules, rendered) = rayon::join(
        || vec![instructions::emit(target, &mut errors), hooks::emit(target, &mut errors)],
        || {
            files.push(functions(target, shared));
            files.into_par_iter().map(File::render).collect::<Vec<_>>()
        },
    );
    for (module, more) in rendered {
        modules.push(module);
        errors.extend(more);
    }
    if errors.is_empty() { Ok(modules) } else { Err(errors) }
}

fn mentioned<'r>(files: &[File<'_, 'r>]) -> BTreeSet<&'r str> {
    files.iter().flat_map(|file| &file.speller.mentioned).copied().collect()
}

/// The expansions that some table names. No other could ever run.
fn expansions<'a, 'r>(target: &'a Target<'r>, wanted: &BTreeSet<&str>) -> File<'a, 'r> {
    let mut file =
        File::new(target, "expansions", "The rules that legality steps and bank rules name.");
    for &(record, rule) in &target.rules.expansions {
        if wanted.contains(record.name()) {
            file.define(record, "pub(super) ", "Rule", |speller| speller.rule(*rule));
        }
    }
    file
}

/// The functions and operand matchers that are `wanted`, and those that they need in turn.
fn functions<'a, 'r>(target: &'a Target<'r>, wanted: BTreeSet<&'r str>) -> File<'a, 'r> {
    let doc = "The conditions, sub-rules and operand matchers that rules share.";
    let mut file = File::new(target, "functions", doc);
    file.speller.mentioned = wanted;
    loop {
        let defined = file.items.len();
        for &(record, function) in &target.rules.functions {
            if file.speller.mentioned.contains(record.name()) {
                file.define(record, "pub(super) ", "Function", |speller| {
                    let params = speller.slice(function.params, |_, name| Expr::string(name));
                    let args = [Expr::string(function.name), params, speller.expr(function.body)];
                    Expr::call("Function::new", args)
                });
            }
        }
        for &(record, matcher) in &target.rules.matchers {
            if file.speller.mentioned.contains(record.name()) {
                file.define(record, "pub(super) ", "OperandMatcher", |speller| {
                    let cases = speller.slice(matcher.cases, Speller::rule);
                    Expr::call("OperandMatcher::new", [Expr::string(matcher.name), cases])
                });
            }
        }
        if file.items.len() == defined {
            return file;
        }
    }
}

#[derive(Serialize)]
struct Item {
    /// A documentation comment if the item is exported, else a plain one.
    comment: String,
    visibility: &'static str,
    name: String,
    ty: &'static str,
    /// Laid out at once, while its tree is still in the cache.
    value: String,
}

/// A module of `static`s.
struct File<'a, 'r> {
    name: &'static str,
    doc: &'static str,
    speller: Speller<'a, 'r>,
    exports: Vec<Item>,
    items: BTreeMap<&'r str, (Span, Item)>,
}

impl<'a, 'r> File<'a, 'r> {
    fn new(target: &'a Target<'r>, name: &'static str, doc: &'static str) -> Self {
        let speller = Speller::new(target, name);
        Self { name, doc, speller, exports: Vec::new(), items: BTreeMap::new() }
    }

    fn export(&mut self, name: &str, doc: String, ty: &'static str, value: Expr) {
        self.speller.rules(ty);
        self.exports.push(Item {
            comment: doc,
            visibility: "pub ",
            name: static_name(name),
            ty,
            value: value.layout(0),
        });
    }

    /// Adds the item for `record`, unless it is there.
    fn define(
        &mut self,
        record: Record<'r>,
        visibility: &'static str,
        ty: &'static str,
        value: impl FnOnce(&mut Speller<'a, 'r>) -> Expr,
    ) {
        self.items.entry(record.name()).or_insert_with(|| {
            for part in ty.split(['<', '>']).filter(|part| !part.is_empty()) {
                self.speller.rules(part);
            }
            let (comment, name) = (self.speller.origin(record), static_name(record.name()));
            (
                record.span(),
                Item { comment, visibility, name, ty, value: value(&mut self.speller).layout(0) },
            )
        });
    }

    fn render(self) -> (Module, Vec<Diagnostic>) {
        let (mut scope, mut errors) = (Scope::new(Case::Shouty), Vec::new());
        for (name, (span, item)) in &self.items {
            errors.extend(scope.declare(name, *span).err().map(Diagnostic::from));
            if self.exports.iter().any(|export| export.name == item.name) {
                let message = format!("`{name}` is `{}` in Rust, which names a table", item.name);
                errors.push(Diagnostic::error(message).at(*span));
            }
        }
        let text = template!("rules.rs.hbs").render(&json!({
            "doc": self.doc,
            "imports": self.speller.imports(),
            "exports": self.exports,
            "items": self.items.values().map(|(_, item)| item).collect::<Vec<_>>(),
        }));
        (Module { name: self.name, text }, errors)
    }
}
