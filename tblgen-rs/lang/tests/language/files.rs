//! Includes, the preprocessor, and files as people save them.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;
use tblgen_lang::{Files, Loader};

use crate::{load, printed, refusal};

struct Memory(HashMap<PathBuf, &'static str>);

impl Files for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.as_bytes().to_vec())
    }
}

pub(crate) fn in_memory(files: &[(&str, &'static str)]) -> Loader {
    Loader::new().files(Memory(files.iter().map(|&(path, text)| (path.into(), text)).collect()))
}

fn names(loader: Loader) -> Vec<String> {
    loader.load().unwrap().defs().map(|def| def.name().to_owned()).collect()
}

#[test]
fn includes_are_found_in_the_working_directory_then_folders_then_embedded_files() {
    let files = [
        ("src/main.td", r#"include "a.td" include "b.td" include "c.td""#),
        ("a.td", "def Working;"),
        ("src/a.td", "def Beside;"),
        ("one/b.td", "def First;"),
        ("two/b.td", "def Second;"),
    ];
    let loader = || {
        let embedded =
            in_memory(&files).embed("b.td", "def Hidden;").embed("c.td", "def Embedded;");
        embedded.include_dir("one").include_dir("two").file("src/main.td")
    };
    assert_eq!(names(loader()), ["Embedded", "First", "Working"]);
    assert_eq!(names(loader().include_beside_includer()), ["Beside", "Embedded", "First"]);
    let records = loader().load().unwrap();
    assert_eq!(records.included_files().collect::<Vec<_>>(), ["a.td", "one/b.td"].map(Path::new));
}

#[test]
fn an_include_may_stand_inside_a_statement() {
    let records = in_memory(&[("l.inc", "1, 2")])
        .text("a.td", r#"def X { list<int> v = [include "l.inc", 3]; }"#);
    assert_eq!(
        records.load().unwrap().def("X").unwrap().get("v").unwrap().to_string(),
        "[1, 2, 3]"
    );
}

#[test]
fn a_root_that_was_included_is_not_loaded_again() {
    let files = [("a.td", r#"include "b.td" def A;"#), ("b.td", "def B;")];
    assert_eq!(names(in_memory(&files).file("a.td").file("./b.td")), ["A", "B"]);
}

#[test]
fn a_cycle_of_includes_needs_a_guard() {
    let files = [
        ("a.td", "#ifndef A\n#define A\ninclude \"a.td\"\ndef A;\n#endif"),
        ("b.td", "\ninclude \"b.td\""),
    ];
    assert_eq!(names(in_memory(&files).file("a.td")), ["A"]);
    assert_eq!(refusal(in_memory(&files).file("b.td")), ("`b.td` includes itself".into(), 2));
}

#[test]
fn macros_come_from_the_caller_too() {
    let text = "#ifdef ON\ndef On;\n#else\ndef Off;\n#endif\n";
    assert_eq!(names(Loader::new().define("ON").text("a.td", text)), ["On"]);
    assert_eq!(names(Loader::new().text("a.td", text)), ["Off"]);
    let error = Loader::new().define("ON=1").text("a.td", text).load().unwrap_err();
    assert_eq!(error.diagnostics()[0].message(), "`ON=1` is not a macro name");
}

#[test]
fn crlf_a_byte_order_mark_and_no_final_newline_change_nothing() {
    let clean = "#ifndef G // größe\n#define G\ndef X { code c = [{a\nb}]; }\n#endif\n";
    let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
    assert_eq!(printed(&load(&saved)), printed(&load(clean)));
}

#[test]
fn text_that_cannot_be_read_gives_one_error_that_names_the_cause() {
    for (text, message) in [
        (&b"\xff\xfed\0e\0f\0"[..], "this file is in UTF-16; save it as UTF-8"),
        ("def X { string s = “a”; }".as_bytes(), "unexpected character '“' (U+201C)"),
        (b"def X { string s = \"a\n\"; }", "this string does not end on its line"),
        (b"def X { int v = 0x10000000000000000; }", "this number does not fit in 64 bits"),
        (b"def X { /* a", "this comment never ends"),
        (b"#ifdef A\n", "the file ends before `#endif`"),
    ] {
        let error = Loader::new().text("a.td", text).load().unwrap_err();
        assert_eq!(
            error.diagnostics().iter().map(|each| each.message()).collect::<Vec<_>>(),
            [message]
        );
    }
}

#[test]
fn a_byte_order_mark_moves_no_error() {
    for (name, text) in [("a.td", "def A : Absent;"), ("a.toml", "[Absent.a]"), ("a.toml", "[A")] {
        let shown = |text: &str| Loader::new().text(name, text).load().unwrap_err().to_string();
        assert_eq!(shown(&format!("\u{feff}{text}")), shown(text));
    }
}

/// Every fixture, cut short or missing a run of bytes at many places.
#[test]
fn damaged_text_never_panics_and_is_never_refused_silently() {
    for entry in std::fs::read_dir("tests/fixtures/pass").unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read(&path).unwrap();
        for at in (0..text.len()).step_by(13).filter(|_| path.extension().unwrap() == "td") {
            for rest in [&[][..], &text[(at + 1 + at % 5).min(text.len())..]] {
                if let Err(error) = Loader::new().text("a.td", [&text[..at], rest].concat()).load()
                {
                    assert!(error.to_string().contains("error: "), "{} at {at}", path.display());
                }
            }
        }
    }
}
