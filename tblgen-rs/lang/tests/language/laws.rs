//! What holds for any text that is loaded: it is refused with a place for every error, or gives
//! records that every printer takes. The property tests and `fuzz/` both check it.

use std::io;
use std::path::Path;

use tblgen_lang::{Diagnostic, Files, Loader, Severity, Sources};

const SCHEMA: &str = include_str!("../fixtures/tables/schema.td");
const TABLES: &str = include_str!("../fixtures/tables/tables.toml");

/// The text as `in.td`, which can include itself, and two more files in place of the disk.
struct Folder(Vec<u8>);

impl Files for Folder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path.to_str() {
            Some("in.td") => Ok(self.0.clone()),
            Some("schema.td") => Ok(SCHEMA.into()),
            Some("tables.toml") => Ok(TABLES.into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

/// The printed records of a .td file, unless it is refused.
pub(crate) fn tablegen(text: &[u8]) -> Option<Vec<u8>> {
    check(Loader::new().files(Folder(text.into())).file("in.td"))
}

/// The printed records of a TOML file in the classes of `schema.td`, unless it is refused.
pub(crate) fn toml(text: &[u8]) -> Option<Vec<u8>> {
    check(Loader::new().text("schema.td", SCHEMA).text("in.toml", text))
}

fn check(loader: Loader) -> Option<Vec<u8>> {
    let is_error = |each: &Diagnostic| each.severity() == Severity::Error;
    let records = match loader.load() {
        Ok(records) => records,
        Err(error) => {
            assert!(error.diagnostics().iter().any(is_error), "refused without an error: {error}");
            assert_located(error.diagnostics(), error.sources());
            return None;
        }
    };
    assert!(!records.diagnostics().iter().any(is_error), "accepted in spite of an error");
    assert_located(records.diagnostics(), records.sources());
    // A printer may refuse what is past a limit.
    _ = records.print_detailed_records(&mut io::sink());
    _ = records.dump_json(&mut io::sink());
    let mut printed = Vec::new();
    records.print_records(&mut printed).ok().map(|()| printed)
}

fn assert_located(diagnostics: &[Diagnostic], sources: &Sources) {
    for diagnostic in diagnostics {
        let shown = sources.render(diagnostic, false);
        let line = diagnostic.span().map_or(0, |span| sources.locate(span).line);
        // A limit on the messages themselves is met at no one place.
        let is_last_word = [" errors", " warnings and notes"]
            .iter()
            .any(|what| diagnostic.message().ends_with(what));
        assert!(is_last_word || (line > 0 && shown.contains("--> ")), "no place:\n{shown}");
    }
}
