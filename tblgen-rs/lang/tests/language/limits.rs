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
fn reading_stops_after_fifty_errors() {
    let text: String = (0..80).map(|n| format!("def X{n} : Missing;\n")).collect();
    let error = Loader::new().text("a.td", text).load().unwrap_err();
    assert_eq!(error.diagnostics().len(), 51);
    assert_eq!(error.diagnostics()[50].message(), "over the limit of 50 errors");
}
