//! Each test shows one thread several cases that differ in one thing, and then shows them again.

use amdgpu_tables::features::Feature;
use amdgpu_tables::instructions::Opcode::{G_CONSTANT, G_LOAD, G_MUL, G_SUB};
use pretty_assertions::assert_eq;
use tblgen_runtime::rules::explain::Stage;
use tblgen_runtime::rules::{Expr, Flag, Operator, Pattern, Rule};

use crate::engine::rewrite;
use crate::target::Subtarget;
use crate::text::function;

const A: Pattern = Pattern::Bind("a", &Pattern::Any);
const B: Pattern = Pattern::Bind("b", &Pattern::Any);
const ANY_SUB: Pattern = Pattern::Inst(G_SUB.id(), &[A, B]);

const fn keep_a(pattern: Pattern<'static>, when: &'static [Expr<'static>]) -> Rule<'static> {
    Rule::new("KeepA", pattern).when(when).body(Expr::Var("a"))
}

/// What stands for `%r` once `rules` have been offered the last of `lines`, which defines it.
fn result(subtarget: &Subtarget, rules: &'static [&'static Rule<'static>], lines: &str) -> String {
    let mut f = function(&format!(
        "%x:_(s32) = COPY $vgpr0\n%y:_(s32) = COPY $vgpr1\n%p:_(p1) = COPY $vgpr2_vgpr3\n{lines}
$vgpr0 = COPY %r"
    ));
    let reader = f.last(f.entry()).unwrap();
    let root = f.prev(reader).unwrap();
    rewrite(&mut f, subtarget, Stage::PreLegalizer, root, rules).unwrap();
    f.show(f.input(reader, 0)).to_string()
}

fn check(rules: &'static [&'static Rule<'static>], cases: &[(&str, &str)]) {
    let subtarget = Subtarget::new("gfx900", "").unwrap();
    for (lines, expected) in cases.iter().chain(cases) {
        assert_eq!(result(&subtarget, rules, lines), *expected, "{lines}");
    }
}

#[test]
fn a_remembered_match_tells_equal_values_from_different_ones_and_binds_its_own() {
    static RULES: &[&Rule] = &[&keep_a(Pattern::Inst(G_SUB.id(), &[A, A]), &[])];
    check(
        RULES,
        &[
            ("%r:_(s32) = G_SUB %x, %x", "%x"),
            ("%r:_(s32) = G_SUB %x, %y", "%r"),
            ("%r:_(s32) = G_SUB %y, %y", "%y"),
        ],
    );
}

#[test]
fn a_remembered_match_heeds_what_makes_an_input() {
    const SEVEN: Pattern = Pattern::Inst(G_CONSTANT.id(), &[Pattern::Int(7)]);
    const PRODUCT: Pattern = Pattern::Inst(G_MUL.id(), &[A, SEVEN]);
    static RULES: &[&Rule] = &[&keep_a(Pattern::Inst(G_SUB.id(), &[PRODUCT, B]), &[])];
    let case = |factor, middle| {
        format!(
            "%c:_(s32) = G_CONSTANT i32 {factor}\n%d:_(s32) = COPY %c\n%m:_(s32) = {middle}\n%r:_(s32) = G_SUB %m, %y"
        )
    };
    check(
        RULES,
        &[
            (&case(7, "G_MUL %x, %c"), "%x"),
            (&case(8, "G_MUL %x, %c"), "%r"),
            (&case(7, "G_ADD %x, %c"), "%r"),
            (&case(7, "G_MUL %d, %y"), "%y"),
            (&case(8, "G_MUL %d, %y"), "%r"),
        ],
    );
}

#[test]
fn a_remembered_match_heeds_known_bits_uses_and_flags() {
    static RULES: &[&Rule] = &[&keep_a(
        ANY_SUB,
        &[
            Expr::Op(Operator::HasFlag, &[Expr::Flag(Flag::Nsw)]),
            Expr::Op(Operator::LeadingZeros, &[Expr::Var("b"), Expr::Int(24)]),
            Expr::Op(
                Operator::Eq,
                &[Expr::Op(Operator::UseCount, &[Expr::Var("b")]), Expr::Int(1)],
            ),
        ],
    )];
    let case = |mask, more, flag| {
        format!(
            "%c:_(s32) = G_CONSTANT i32 {mask}\n%b:_(s32) = G_AND %y, %c\n{more}\n%r:_(s32) = {flag} G_SUB %x, %b"
        )
    };
    check(
        RULES,
        &[
            (&case(255, "", "nsw"), "%x"),
            (&case(256, "", "nsw"), "%r"),
            (&case(255, "$vgpr1 = COPY %b", "nsw"), "%r"),
            (&case(255, "", "nuw"), "%r"),
        ],
    );
}

#[test]
fn a_remembered_match_heeds_the_access() {
    static RULES: &[&Rule] = &[&keep_a(
        Pattern::Inst(G_LOAD.id(), &[A]),
        &[
            Expr::Op(Operator::MemHasFlag, &[Expr::Text("kept")]),
            Expr::Op(Operator::Ge, &[Expr::Op(Operator::MemAlign, &[]), Expr::Int(64)]),
            Expr::Op(Operator::Not, &[Expr::Op(Operator::MemIsVolatile, &[])]),
        ],
    )];
    check(
        RULES,
        &[
            ("%r:_(p1) = G_LOAD %p :: (\"kept\" load (p1))", "%p"),
            ("%r:_(p1) = G_LOAD %p :: (\"lost\" load (p1))", "%r"),
            ("%r:_(p1) = G_LOAD %p :: (\"kept\" load (p1), align 4)", "%r"),
            ("%r:_(p1) = G_LOAD %p :: (volatile \"kept\" load (p1))", "%r"),
        ],
    );
}

#[test]
fn a_remembered_match_heeds_the_features_and_the_settings() {
    const MODE: Expr = Expr::Op(Operator::Setting, &[Expr::Text("mode"), Expr::Int(1)]);
    static RULES: &[&Rule] = &[&keep_a(
        ANY_SUB,
        &[Expr::Has(Feature::ScalarMulU64.id()), Expr::Op(Operator::Eq, &[MODE, Expr::Int(1)])],
    )];
    let cases = [
        ("gfx1200", None, "%x"),
        ("gfx1200", Some(0), "%r"),
        ("gfx900", None, "%r"),
        ("gfx1200", Some(1), "%x"),
    ];
    for (processor, mode, expected) in cases.into_iter().chain(cases) {
        let mut subtarget = Subtarget::new(processor, "").unwrap();
        subtarget.settings.extend(mode.map(|mode| ("mode".to_owned(), mode)));
        assert_eq!(result(&subtarget, RULES, "%r:_(s32) = G_SUB %x, %y"), expected);
    }
}
