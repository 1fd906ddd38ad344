//! The language, through the public API.

mod api;
mod files;
mod fixtures;
mod laws;
mod limits;
mod properties;
mod toml;

use tblgen_lang::{Loader, Records};

fn load(text: &str) -> Records {
    Loader::new().text("test.td", text).load().unwrap()
}

fn printed(records: &Records) -> String {
    let mut out = Vec::new();
    records.print_records(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// The first error's message, and the line that it is on.
fn refusal(loader: Loader) -> (String, usize) {
    let error = loader.warn_on_unused_template_args(false).load().unwrap_err();
    let first = &error.diagnostics()[0];
    (first.message().to_owned(), error.sources().locate(first.span().unwrap()).line)
}
