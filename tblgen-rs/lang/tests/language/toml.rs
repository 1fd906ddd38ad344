//! TOML as a second spelling of records.

use pretty_assertions::assert_eq;
use tblgen_lang::Loader;

use crate::files::in_memory;
use crate::{printed, refusal};

const CLASSES: &str = r#"
class Feature<string Name = ""> { string Name2 = Name; list<Feature> Implies = []; }
class Step<int min_size = 0, list<Feature> Requires = []> {
  int MinSize = min_size; list<Feature> Needs = Requires; bit Last = false;
}
class Tagged { string Tag = NAME; }
class Cpu<int Level> {
  int Level2 = Level; bits<4> Mask = 0; bit IsGPU = false; string Doc = ""; code Body = [{}];
  Cpu Extends = ?; list<Step> Steps = []; dag Pattern = ?; list<list<int>> Grid = [];
}
def op;
"#;

const AS_TD: &str = r#"
def Mul : Feature<"mul">;
def "wide.mul" : Feature { let Implies = [Mul]; }
def base : Cpu<1>;
def : Step<min_size = 8> { let Last = true; }
def next : Cpu<2>, Tagged {
  let Mask = 0b1010;
  let IsGPU = true;
  let Doc = "a \"b\"";
  let Body = [{one
two}];
  let Extends = base;
  let Steps = [anonymous_0, Step<Requires = [!cast<Feature>("wide.mul")]>, Step<32>];
  let Pattern = (op base:$a, 3);
  let Grid = [[1, -2], [], !range(2)];
}
"#;

const AS_TOML: &str = r#"
["Cpu, Tagged".next]
steps = [{ last = true, min_size = 8 }, { requires = ["wide.mul"] }, "Step<32>"]
level = 2
mask = 0b1010
is_gpu = true
doc = 'a "b"'
body = '''
one
two'''
extends = "base"
pattern = "(op base:$a, 3)"
grid = [[1, -2], [], "!range(2)"]

[Feature."wide.mul"]
implies = ["Mul"]

[Cpu.base]
level = 1

[Feature.Mul]
name = "mul"
"#;

fn with_classes() -> Loader {
    Loader::new().text("classes.td", CLASSES)
}

fn records_of(loader: Loader) -> String {
    printed(&loader.load().unwrap())
}

#[test]
fn a_description_written_both_ways_gives_identical_records() {
    assert_eq!(
        records_of(with_classes().text("a.toml", AS_TOML)),
        records_of(with_classes().text("a.td", AS_TD))
    );
}

#[test]
fn the_order_of_tables_and_files_means_nothing() {
    let split = AS_TOML.split("\n\n").collect::<Vec<_>>().into_iter().rev().enumerate();
    let scattered =
        split.fold(with_classes(), |loader, (n, table)| loader.text(format!("{n}.toml"), table));
    assert_eq!(records_of(scattered), records_of(with_classes().text("a.toml", AS_TOML)));
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{feff}{}", AS_TOML.replace('\n', "\r\n"));
    assert_eq!(
        records_of(with_classes().text("a.toml", saved)),
        records_of(with_classes().text("a.toml", AS_TOML))
    );
}

#[test]
fn an_argument_wins_over_a_field_with_the_same_key() {
    let class = "class C<int size> { int Size = !mul(size, 2); }";
    let records =
        Loader::new().text("a.td", class).text("a.toml", "[C.x]\nsize = 4").load().unwrap();
    assert_eq!(records.def("x").unwrap().get("Size").unwrap().as_int(), Some(8));
}

#[test]
fn td_and_toml_name_each_other() {
    let records = with_classes()
        .text("a.toml", "[Feature.A]\n[Feature.C]\nimplies = ['B']")
        .text("b.td", r#"def B : Feature { let Implies = [A]; } def All { list<Feature> v = !instances<Feature>(); }"#)
        .load()
        .unwrap();
    assert_eq!(records.def("All").unwrap().get("v").unwrap().to_string(), "[A, B, C]");
}

#[test]
fn included_toml_takes_the_lets_and_defsets_around_it() {
    let files = [
        ("a.toml", "[Cpu.a]\nlevel = 1\nextends = 'b'"),
        ("b.toml", "[Cpu.b]\nlevel = 1\ndoc = 'own'"),
    ];
    let text = r#"defset list<Cpu> Cpus = { let Doc = "outer" in { include "a.toml" include "b.toml" } }
        def X { list<string> v = !foreach(cpu, Cpus, cpu # ":" # cpu.Doc); }"#;
    let records = in_memory(&files).text("classes.td", CLASSES).text("a.td", text).load().unwrap();
    assert_eq!(records.def("X").unwrap().get("v").unwrap().to_string(), r#"["b:own", "a:outer"]"#);
}

#[test]
fn toml_that_is_both_loaded_and_included_counts_once() {
    let files = [
        ("a.toml", "[Feature.A]"),
        (
            "b.td",
            r#"defset list<Feature> All = { include "./a.toml" } def X { int v = !size(All); }"#,
        ),
    ];
    let files = [files[0], files[1], ("./a.toml", files[0].1)];
    let records =
        in_memory(&files).text("classes.td", CLASSES).file("a.toml").file("b.td").load().unwrap();
    assert_eq!(records.def("X").unwrap().get("v").unwrap().as_int(), Some(1));
}

#[test]
fn a_field_is_traced_to_its_toml_value() {
    let records = with_classes().text("a.toml", AS_TOML).load().unwrap();
    let next = records.def("next").unwrap();
    let step = next.get("Steps").unwrap().as_list().unwrap().nth(1).unwrap().as_record().unwrap();
    let at = |span| (records.sources().locate(span).line, records.sources().locate(span).column);
    assert_eq!(
        [next.field_span("Level2"), next.field_span("Mask"), step.field_span("Needs")].map(at),
        [(4, 9), (5, 8), (3, 54)]
    );
}

#[test]
fn a_name_in_both_spellings_is_a_clash() {
    let loader = with_classes().text("a.toml", "[Feature.A]").text("b.td", "\ndef A;");
    assert_eq!(refusal(loader), ("`A` is defined twice".into(), 2));
}

#[test]
fn broken_toml_has_a_place() {
    assert_eq!(
        refusal(with_classes().text("a.toml", "[Feature.A]\n[Feature.A]")),
        ("duplicate key".into(), 2)
    );
    assert_eq!(
        refusal(with_classes().text("a.toml", *b"\n# \xe9")),
        ("this file is not UTF-8, as TOML must be".into(), 2)
    );
}

#[test]
fn every_file_that_does_not_parse_is_reported() {
    let error = with_classes()
        .text("a.toml", "[A")
        .text("b.toml", "x =")
        .text("c.td", "def C : Lost;")
        .load()
        .unwrap_err();
    let file = |each: &tblgen_lang::Diagnostic| error.sources().locate(each.span().unwrap()).path;
    assert_eq!(
        error.diagnostics().iter().map(file).collect::<Vec<_>>(),
        ["a.toml", "b.toml"].map(std::path::Path::new)
    );
}

#[test]
fn errors_mark_a_repeated_class_and_a_string_with_escapes() {
    let error = Loader::new()
        .text("a.td", "def op; class Rule { dag Match; }")
        .text("a.toml", "[Rul.a]\n[Rul.b]\n[Rule.c]\nmatch = \"(op \\\"s\\\", nope)\"")
        .load()
        .unwrap_err();
    let places =
        error.diagnostics().iter().map(|each| error.sources().locate(each.span().unwrap()));
    let places: Vec<_> = places.map(|place| (place.line, place.column)).collect();
    assert_eq!(places, [(1, 2), (2, 2), (4, 10)]);
}

#[test]
fn a_slip_is_told_how_to_mend_it() {
    for (line, said) in [
        ("implies = ['mull']", "did you mean `Mul`?"),
        ("implies = ['<mul>']", "did you mean `Mul`?"),
        ("implied = []", "did you mean `implies`?"),
        ("implies = 'Mul'", "a list of one is written `['Mul']`"),
        ("[Cpu.c]\nlevel = 1\npattern = 'op'", "a dag with no arguments is written `\"(op)\"`"),
        ("name =\u{a0}\"a\"", "this is the character U+00A0"),
        ("name = “a”", "this is the character U+201C"),
    ] {
        let text = format!("[Feature.Mul]\n[Feature.A]\n{line}");
        let error = with_classes().text("a.toml", &*text).load().unwrap_err().to_string();
        let place = format!("a.toml:{}:", text.lines().count());
        assert!(error.contains(said) && error.contains(&place), "{error}");
    }
}
