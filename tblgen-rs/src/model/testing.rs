//! What the model's tests share.

use tblgen_lang::{Diagnostic, Loader, Records};

/// The records of the prelude and `text`.
pub(super) fn load(text: &str) -> Records {
    let loader = crate::prelude::Prelude::embedded().load_core(Loader::new());
    loader.text("test.td", text).load().unwrap_or_else(|error| panic!("{error}"))
}

/// The line and message of each of `errors`.
pub(super) fn summary(records: &Records, errors: &[Diagnostic]) -> String {
    let line = |error: &Diagnostic| records.sources().locate(error.span().unwrap()).line;
    errors.iter().map(|error| format!("{}: {}\n", line(error), error.message())).collect()
}
