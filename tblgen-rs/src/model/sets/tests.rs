use pretty_assertions::assert_eq;
use tblgen_lang::Loader;

use super::NamedSets;

const HEADER: &str = "class Set<dag d> { dag Elements = d; } \
    def add; def sub; def and; def shl; def trunc; def rotl; def rotr; def decimate; \
    def interleave; def sequence; def addd; def R07; def Ra; foreach i = 0...9 in def R#i;\n";

/// What `--print-sets` prints, or else each error's line and message.
fn print(text: &str) -> String {
    let records = Loader::new().text("sets.td", format!("{HEADER}{text}")).load().unwrap();
    match NamedSets::new(&records) {
        Ok(sets) => {
            let mut out = Vec::new();
            sets.print(&mut out).unwrap();
            String::from_utf8(out).unwrap()
        }
        Err(errors) => crate::model::testing::summary(&records, &errors),
    }
}

#[test]
fn operators_keep_order_and_drop_repeats() {
    for (dag, members) in [
        ("(add)", ""),
        ("(add R1, [R0, R1], (add R2))", " R1 R0 R2"),
        ("(sub Five, R1, (add R3, R9))", " R0 R2 R4"),
        ("(and (add R9, R3, R1), Five)", " R3 R1"),
        ("(shl Five, 3)", " R3 R4"),
        ("(shl Five, 6)", ""),
        ("(trunc Five, 2)", " R0 R1"),
        ("(rotl Five, 4000000001)", " R1 R2 R3 R4 R0"),
        ("(rotl Five, -1)", " R4 R0 R1 R2 R3"),
        ("(rotr Five, -9223372036854775808)", " R3 R4 R0 R1 R2"),
        ("(rotr (add), 1)", ""),
        ("(decimate Five, 2)", " R0 R2 R4"),
        ("(interleave (add R0, R1, R2), R5, (add R1, R7))", " R0 R5 R1 R7 R2"),
        (r#"(sequence "R%u", 7, 1, 3)"#, " R7 R4 R1"),
        (r#"(sequence "R%u", 1, 7, -2)"#, ""),
        (r#"(sequence "R%02u", 7, 7)"#, " R07"),
        (r#"(sequence "R%x", 9, 10)"#, " R9 Ra"),
        (r#"(sequence "R1", 0, 1000000000)"#, " R1"),
    ] {
        let printed =
            print(&format!("def Five : Set<(sequence \"R%u\", 0, 4)>; def S : Set<{dag}>;"));
        assert_eq!(printed, format!("Five = [ R0 R1 R2 R3 R4 ]\nS = [{members} ]\n"), "{dag}");
    }
}

#[test]
fn a_malformed_set_is_an_error_at_its_record() {
    for (dag, message) in [
        ("(addd R0)", "`addd` is not a set operator"),
        ("(add 1)", "`1` is neither a set nor a member of one"),
        ("(sub R0)", "`sub` takes two sets or more"),
        ("(and R0, R1, R2)", "`and` takes two sets"),
        ("(shl R0, -1)", "`shl` takes a set and a count of zero or more"),
        ("(rotl R0, 0b1)", "`rotl` takes a set and a count"),
        ("(decimate R0, 0)", "`decimate` takes a set and a stride of one or more"),
        (r#"(sequence "R%u")"#, "`sequence` takes a format, two bounds and perhaps a stride"),
        (r#"(sequence "R%u", 0, 3, 0)"#, "the stride of a `sequence` cannot be zero"),
        (r#"(sequence "R%u", -1, 3)"#, "the bounds of a `sequence` lie between 0 and 1073741823"),
        (r#"(sequence "R%s", 0, 3)"#, r#"`sequence` cannot put a number into "R%s""#),
        (r#"(sequence "R%u%u", 0, 3)"#, r#"`sequence` cannot put a number into "R%u%u""#),
        (
            r#"(sequence "R%u", 0, 1000000000)"#,
            "this `sequence` reaches `R10`, which is not defined",
        ),
        ("(add R0, S)", "the set `S` is defined in terms of itself"),
    ] {
        assert_eq!(print(&format!("def S : Set<{dag}>;")), format!("2: {message}\n"), "{dag}");
    }
}

#[test]
fn each_mistake_is_reported_once_and_not_again_for_its_users() {
    let text = r#"def A : Set<(sequence "B%u", 0, 1)>;
        def B0 : Set<(sub R0)>;
        def B1 : Set<(add A)>;
        def C : Set<(add B0)>;"#;
    assert_eq!(
        print(text),
        "3: `sub` takes two sets or more\n4: the set `B1` is defined in terms of itself\n"
    );
}

#[test]
fn a_long_chain_of_sets_needs_no_deep_stack() {
    let chain =
        r#"foreach i = !range(20000) in def S#i : Set<(sequence "S%u", !add(i, 1), !add(i, 1))>;"#;
    let printed = print(&format!("{chain} def S20000 : Set<(add R3)>;"));
    assert_eq!(printed.lines().next(), Some("S0 = [ R3 ]"));
}

#[test]
fn a_dag_that_is_used_many_times_is_evaluated_once() {
    let doubled = "!foldl((add R1), !range(20), set, i, (interleave set, set))";
    assert_eq!(print(&format!("def S : Set<{doubled}>;")), "S = [ R1 ]\n");
}
