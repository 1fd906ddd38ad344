//! Querying records, and the values on which llvm-tblgen crashes or loses the answer.

use pretty_assertions::assert_eq;
use tblgen_lang::{Loader, Severity, ValueKind};

use crate::{load, refusal};

fn field(text: &str) -> String {
    load(text).def("X").unwrap().get("v").unwrap().to_string()
}

#[test]
fn defs_sort_bytewise_and_instances_by_number() {
    let records = load("class R; class S : R; def R10 : R; def R2 : S; def Other;");
    assert_eq!(format!("{:?}", records.defs().collect::<Vec<_>>()), "[Other, R10, R2]");
    assert_eq!(format!("{:?}", records.instances_of("R")), "[R2, R10]");
    assert_eq!(records.instances_of("Missing"), []);
    let r2 = records.def("R2").unwrap();
    assert_eq!(format!("{:?}", r2.superclasses().collect::<Vec<_>>()), "[R, S]");
    assert!(r2.is_a("R") && !records.def("R10").unwrap().is_a("S"));
}

#[test]
fn values_open_up_by_kind() {
    let records = load(
        r#"def op; def X { bits<3> b = 6; list<string> l = ["a"]; dag d = (op:$n 1:$a, $b);
           bits<1> r; bits<1> e = r; }"#,
    );
    let get = |name| records.def("X").unwrap().get(name).unwrap();
    assert_eq!(get("b").as_int(), Some(6));
    let bits: Vec<_> = get("b").as_bits().unwrap().map(|bit| bit.as_bool().unwrap()).collect();
    assert_eq!(bits, [false, true, true]);
    assert_eq!(get("l").as_list().unwrap().next().unwrap().as_str(), Some("a"));
    let dag = get("d").as_dag().unwrap();
    assert_eq!((dag.operator().as_record(), dag.name()), (records.def("op"), Some("n")));
    assert_eq!(
        format!("{:?}", dag.args().collect::<Vec<_>>()),
        r#"[(1, Some("a")), (?, Some("b"))]"#
    );
    assert!(matches!(get("e").as_bits().unwrap().next().unwrap().kind(), ValueKind::Unresolved));
}

#[test]
fn text_that_is_not_utf8_is_kept() {
    let records =
        Loader::new().text("a.td", *b"def \"\xff\" { string s = \"\xfe\"; }").load().unwrap();
    let def = records.defs().next().unwrap();
    assert_eq!(def.name(), "\u{fffd}");
    assert!(matches!(def.get("s").unwrap().kind(), ValueKind::Bytes(b"\xfe")));
}

#[test]
fn a_field_is_traced_to_the_let_or_argument_that_set_it() {
    let records = load(
        "class C<int size, int other> { int Size = size; int Copy = other; int A = 0; int B = 0; int D = 0; }
         let A = 1 in
         def X : C<
           4,
           5> {
           let B = 2;
         }",
    );
    let line = |name| records.sources().locate(records.def("X").unwrap().field_span(name)).line;
    assert_eq!(["A", "D", "Size", "Copy", "B"].map(line), [2, 3, 4, 5, 6]);
}

#[test]
fn dumps_and_unused_arguments_are_reported_without_failing() {
    let text = r#"class C<int unused> { dump "in " # NAME; } def X : C<1>;"#;
    let said = |warn| {
        let records =
            Loader::new().warn_on_unused_template_args(warn).text("a.td", text).load().unwrap();
        records
            .diagnostics()
            .iter()
            .map(|each| (each.severity(), each.to_string()))
            .collect::<Vec<_>>()
    };
    let note = (Severity::Note, "in X".to_owned());
    assert_eq!(
        said(true),
        [(Severity::Warning, "unused template argument `C:unused`".into()), note.clone()]
    );
    assert_eq!(said(false), [note]);
}

#[test]
fn a_cond_converts_an_arm_that_is_not_yet_known() {
    assert_eq!(
        field("class C<int n> { int v = !cond(true : !eq(n, 1), false : 7); } def X : C<1>;"),
        "1"
    );
}

#[test]
fn a_top_level_assertion_may_look_up_records() {
    assert_eq!(field(r#"class U; assert !not(!exists<U>("F")), "F"; def X { int v = 1; }"#), "1");
}

#[test]
fn a_fold_under_a_late_condition_takes_linear_time() {
    assert_eq!(
        field(
            "def X { int k = 150; int v = !foldl(0, !range(200), a, i, !if(!lt(i, k), !add(a, 1), a)); }"
        ),
        "150"
    );
}

#[test]
fn what_llvm_wraps_or_crashes_on_is_a_located_error() {
    for (text, message) in [
        (
            "def X { bits<70> a = 0; let a{69} = 1; int v = a; }",
            "the field `v` of `X` cannot be resolved",
        ),
        ("def X { bits<4> v; let v{4} = 1; }", "`v` has 4 bits, so no bit 4"),
        ("defvar v = !div(1, 0);", "`!div` of 1 by zero"),
        (r#"defvar v = !subst("", "x", "a");"#, "`!subst` cannot replace the empty string"),
        ("class C<list<int> l> { int v = !head(l); } def X : C<[]>;", "`!head` of an empty list"),
        ("class A; class B : A; class A : B;", "a class cannot inherit from itself"),
        ("class C<int n> { int v = C<n>.v; } def X : C<1>;", "`C<0: 1>` needs itself"),
        (
            "def op; defvar v = !getdagname((op), 0);",
            "`!getdagname` finds no argument 0 among the dag's 0",
        ),
    ] {
        assert_eq!(refusal(Loader::new().text("a.td", text)), (message.to_owned(), 1));
    }
}

#[test]
fn patterns_outside_posix_are_refused() {
    for pattern in
        ["", "a|", "a**", "a+?", "*a", "a)", "(a", "a{256}", "a{2,1}", "^*", "[b-a]", "[[:word:]]"]
    {
        let text = format!(r#"defvar v = !match("a", "{pattern}");"#);
        let message = format!("`{pattern}` is not a POSIX extended regular expression");
        assert_eq!(refusal(Loader::new().text("a.td", text)), (message, 1));
    }
}

#[test]
fn instances_include_defs_whose_class_gained_a_parent_later() {
    let text =
        "class A; class B; def b : B; defvar before = !instances<A>(); class B : A; def a : A;
                def X { list<A> v = before # !instances<A>(); }";
    assert_eq!(field(text), "[a, b]");
}
