//! Input just inside the limits works, and runaway input is refused with a place.

use pretty_assertions::assert_eq;
use tblgen_lang::Loader;

use crate::{load, printed, refusal};

fn assert_over(limit: &str, text: String) {
    assert_eq!(
        refusal(Loader::new().text("a.td", text)),
        (format!("over the limit of {limit}"), 1)
    );
}

fn nested(open: &str, inside: &str, close: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_near_the_limit_is_evaluated_and_printed() {
    let (sum, dag) = (nested("!add(1, ", "n", ")", 4900), nested("(op ", "n", ")", 4900));
    let loops = "foreach i = [0] in ".repeat(4900);
    let records = load(&format!(
        "def op; class C<int n> {{ int v = {sum}; dag d = {dag}; }} {loops} def X : C<5>;"
    ));
    let x = records.def("X").unwrap();
    assert_eq!(x.get("v").unwrap().as_int(), Some(4905));
    assert_eq!(x.get("d").unwrap().to_string(), dag.replace('n', "5"));
    assert!(printed(&records).contains(&sum.replace('n', "C:n")));
}

#[test]
fn a_class_may_recurse_thousands_of_times() {
    let records =
        load("class F<int n> { int v = !if(n, !add(F<!sub(n, 1)>.v, 1), 0); } def X : F<3000>;");
    assert_eq!(records.def("X").unwrap().get("v").unwrap().as_int(), Some(3000));
}

#[test]
fn deeper_nesting_is_refused() {
    for value in
        [nested("[", "1", "]", 6000), nested("!not(", "1", ")", 6000), "\"a\"#".repeat(6000)]
    {
        assert_over("5000 levels of nesting", format!("defvar v = {value};"));
    }
    assert_over(
        "5000 levels of nesting",
        "def op; defvar v = !foldl((op), !range(6000), d, i, (op d));".into(),
    );
    let chain: String =
        (1..26000).map(|n| format!("int f{n} = 0; let f{} = f{n}; ", n - 1)).collect();
    assert_over("25000 levels of evaluation", format!("def X {{ int f0; {chain} }}"));
}

#[test]
fn oversize_values_are_refused() {
    let elements = "16777216 elements in one list, dag or range";
    assert_over(elements, "defvar v = !range(4000000000);".into());
    assert_over(elements, "foreach i = 0...4000000000 in def X#i;".into());
    assert_over(elements, "def op; defvar v = !foldl((op), !range(40), d, i, (op d, d));".into());
    assert_over("65536 bits in one value", "def X { bits<65537> v; }".into());
    assert_over(
        "67108864 bytes in one string",
        r#"defvar v = !foldl("a", !range(50), s, i, s#s);"#.into(),
    );
}

#[test]
fn doubling_inheritance_is_refused() {
    let level = |n: usize| {
        format!("class L{n} : D{0}; class R{n} : D{0}; class D{n} : L{n}, R{n}; ", n - 1)
    };
    assert_over(
        "4096 superclasses of one record",
        format!("class D0; {}", (1..40).map(level).collect::<String>()),
    );
}

#[test]
fn endless_work_is_refused() {
    let loops = "foreach i = l in ".repeat(4);
    assert_over(
        "200000000 evaluation steps in one statement",
        format!("defvar l = !range(100000); {loops} {{}}"),
    );
}

#[test]
fn oversize_types_patterns_and_toml_are_refused() {
    let aliases: String = (0..6000).map(|n| format!("deftype T{} = list<T{n}>; ", n + 1)).collect();
    assert_over("5000 levels of nesting", format!("deftype T0 = int; {aliases}"));
    assert_over(
        "65536 bytes in one regular expression",
        format!(r#"defvar v = !match("a", "{}");"#, "a".repeat(70_000)),
    );
    assert_eq!(
        refusal(Loader::new().text("a.toml", format!("a = [{}]", "1,".repeat(5_000_000)))),
        ("over the limit of 8388608 words and marks in one TOML file".into(), 1)
    );
}

#[test]
fn a_record_too_large_to_print_is_refused() {
    let fields: String = (0..300).map(|n| format!("string f{n} = s; ")).collect();
    let text = format!(r#"defvar s = !foldl("a", !range(20), t, i, t#t); def X {{ {fields} }}"#);
    assert_over(
        "268435456 bytes in one printed value or record",
        format!("{text} defvar r = !repr(X);"),
    );
    let error = load(&text).print_detailed_records(&mut std::io::sink()).unwrap_err();
    assert!(error.to_string().starts_with("the record at test.td:1:52 is over"), "{error}");
}

#[test]
fn heavy_statements_add_up() {
    let heavy = r#"assert !not(!match(s, "(b{200}){50}")), ""; "#;
    let text = format!(r#"defvar s = "{}"; {}"#, "a".repeat(300_000), heavy.repeat(10));
    assert_over("600000000 evaluation steps", text);
}

#[test]
fn a_class_may_have_very_many_arguments() {
    let each = |pattern: &str| {
        (0..30_000).map(|n| pattern.replace('@', &n.to_string())).collect::<Vec<_>>().join(",")
    };
    let (declared, used, given) = (each("int a@"), each("a@"), each("a@ = @"));
    let records = load(&format!(
        "class C<{declared}> {{ defvar all = [{used}]; int v = all[29998]; }} def X : C<{given}>;"
    ));
    assert_eq!(records.def("X").unwrap().get("v").unwrap().as_int(), Some(29998));
}

#[test]
fn endless_notes_are_cut_short_and_the_input_is_accepted() {
    let records = load(r#"foreach i = 0...50000 in dump "note"; def X;"#);
    let (last, shown) = records.diagnostics().split_last().unwrap();
    assert_eq!(last.message(), "over the limit of 8388608 bytes of warnings and notes");
    assert_eq!(shown.len(), 32263);
    assert!(records.def("X").is_some());
}

#[test]
fn an_error_on_a_huge_line_shows_its_column_and_its_neighbourhood() {
    let comment = format!("/*{}*/", "x".repeat(1_000_000));
    let text = format!("{comment} def X : Missing; {comment}");
    let shown = Loader::new().text("a.td", text).load().unwrap_err().to_string();
    assert!(shown.contains("a.td:1:1000014") && shown.contains("def X : Missing;"), "{shown}");
    assert!(shown.len() < 1000);
}

#[test]
fn syntax_errors_around_a_deep_and_long_statement_are_reported_once() {
    let inside = "def X;".repeat(10_000);
    let text = nested("if 1 then { ", &inside, "} else ) ", 1000);
    let error = Loader::new().text("a.td", text).load().unwrap_err();
    let messages: Vec<_> = error.diagnostics().iter().map(|each| each.message()).collect();
    assert_eq!(messages, ["expected a statement, found `)`"]);
}

#[test]
fn each_of_very_many_fields_is_printed_with_its_place() {
    let fields: String = (2..50_000).map(|line| format!("\nint f{line};")).collect();
    let mut out = Vec::new();
    load(&format!("class C {{{fields}}} def X : C;")).print_detailed_records(&mut out).unwrap();
    assert!(out.ends_with(b"int f49999 = ?  |test.td:49999|\n"));
}

#[test]
fn reading_stops_after_fifty_errors() {
    let text: String = (0..80).map(|n| format!("def X{n} : Missing;\n")).collect();
    let error = Loader::new().text("a.td", text).load().unwrap_err();
    assert_eq!(error.diagnostics().len(), 51);
    assert_eq!(error.diagnostics()[50].message(), "over the limit of 50 errors");
}

#[test]
fn endless_records_are_refused() {
    let text = "foreach i = 0...9999 in foreach j = 0...9999 in def X#i#_#j;";
    assert_over("2000000 records, those in multiclasses included", text.into());
}
