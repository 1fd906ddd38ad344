//! The table of the classes that each bank covers.

use serde_json::json;
use tblgen_lang::Diagnostic;

use super::enums::{self, Enum};
use crate::emit::{Expr, template};
use crate::model::registers::{Bank, Coverage, Registers};

/// A file that needs only the runtime, as [`standalone`](super::standalone) is.
pub(crate) fn banks(model: &Registers<'_>) -> Result<String, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let [banks, classes, modes] =
        [Enum::of_banks, Enum::of_classes, Enum::of_modes].map(|of| of(model, &mut errors));
    if !errors.is_empty() {
        return Err(errors);
    }
    let row = |(bank, coverage): (&Bank<'_>, Coverage)| {
        let sizes = Expr::slice(coverage.size.iter().map(Expr::atom));
        let covered = classes.class_list(coverage.classes.into_iter());
        Expr::call("rt::BankCoverage::new", [Expr::string(bank.name), sizes, covered])
    };
    Ok(template!("register_banks.rs.hbs").render(&json!({
        "enums": enums::render("BANKS", [&banks, &classes, &modes]),
        "banks": Expr::rows(model.banks.iter().zip(model.coverage()).map(row)),
    })))
}
