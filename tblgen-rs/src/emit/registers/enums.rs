//! The enums that name the rows of the register tables.

use serde_json::json;
use tblgen_lang::{Diagnostic, Record};
use tblgen_runtime::RegClassId;

use crate::emit::{Case, Expr, Scope, template};
use crate::model::registers::{DEFAULT_MODE, Names, Registers};

/// An enum with a variant for each row of a table.
pub(super) struct Enum {
    name: &'static str,
    doc: &'static str,
    pub(super) variants: Vec<String>,
}

impl Enum {
    /// A row with a record is spelled as the record is, since other tables name it so. A row
    /// without one makes way by taking a number.
    pub(super) fn new<'r>(
        name: &'static str,
        doc: &'static str,
        rows: impl Iterator<Item = (&'r str, Option<Record<'r>>)> + Clone,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut scope = Scope::new(Case::Verbatim);
        let mut declare = |name, record: Record<'_>| {
            scope.declare(name, record.span()).map_err(|clash| errors.push(clash.into())).ok()
        };
        let declared: Vec<_> = rows.clone().map(|(name, record)| declare(name, record?)).collect();
        let mut taken = Names::new(declared.iter().flatten().cloned());
        let made_up = |((name, _), ident): ((&str, _), Option<String>)| {
            ident.unwrap_or_else(|| taken.fresh(Case::Verbatim.ident(name)))
        };
        Self { name, doc, variants: rows.zip(declared).map(made_up).collect() }
    }

    pub(super) fn of_classes(model: &Registers<'_>, errors: &mut Vec<Diagnostic>) -> Self {
        let rows = model.classes.iter().map(|class| (&*class.name, class.record));
        Self::new("RegClass", "A register class.", rows, errors)
    }

    pub(super) fn of_banks(model: &Registers<'_>, errors: &mut Vec<Diagnostic>) -> Self {
        let rows = model.banks.iter().map(|bank| named(bank.record));
        Self::new("RegBank", "A register bank.", rows, errors)
    }

    pub(super) fn of_modes(model: &Registers<'_>, errors: &mut Vec<Diagnostic>) -> Self {
        let others = model.modes.others().iter().copied().map(named);
        Self::new(
            "HwMode",
            "A hardware mode.",
            [(DEFAULT_MODE, None)].into_iter().chain(others),
            errors,
        )
    }

    /// The variants, a line each.
    pub(super) fn lines(&self) -> String {
        self.variants.iter().flat_map(|ident| ["    ", ident, ",\n"]).collect()
    }

    /// The ids of these classes, where this is the enum of classes and is imported as `C`.
    pub(super) fn class_list(&self, ids: impl Iterator<Item = RegClassId>) -> Expr {
        let id = |id: RegClassId| Expr::atom(format_args!("C::{}.id()", self.variants[id.index()]));
        Expr::packed_slice(ids.map(id))
    }
}

/// The row of a record.
pub(super) fn named(record: Record<'_>) -> (&str, Option<Record<'_>>) {
    (record.name(), Some(record))
}

/// The definitions of `enums`, each after an empty line. Their ids are for the static `table`.
pub(super) fn render<'e>(table: &str, enums: impl IntoIterator<Item = &'e Enum>) -> String {
    let fields = |it: &Enum| json!({ "name": it.name, "doc": it.doc, "variants": it.lines() });
    let enums: Vec<_> = enums.into_iter().map(fields).collect();
    let text =
        template!("register_enums.rs.hbs").render(&json!({ "table": table, "enums": enums }));
    text.trim_end().to_owned()
}
