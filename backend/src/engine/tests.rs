use amdgpu_tables::instructions::Opcode;
use pretty_assertions::assert_eq;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::{Build, Expr, Operator, Pattern, Rule};

use super::{Handover, apply_first, walk};
use crate::mir::verify;
use crate::target::Subtarget;
use crate::text::File;

const A: Pattern = Pattern::Bind("a", &Pattern::Any);
const B: Pattern = Pattern::Bind("b", &Pattern::Any);
const ANY_ADD: Pattern = Pattern::Inst(Opcode::G_ADD.id(), &[A, B]);

/// What is left of `last` and its inputs once `rule` has been applied wherever it matches.
fn rewritten(rule: Rule<'_>, last: &str) -> Result<String, String> {
    rewritten_in(rule, &format!("%r:_(s32) = {last}\n    $vgpr0 = COPY %r"))
}

/// Likewise for the value that the last of these `lines` reads.
fn rewritten_in(rule: Rule<'_>, lines: &str) -> Result<String, String> {
    let text = format!(
        "name: f\nbody: |\n  bb.0:
    %x:_(s32) = COPY $vgpr0
    %p:_(p1) = COPY $vgpr2_vgpr3
    %small:_(s32) = G_CONSTANT i32 3
    %loaded:_(s32) = G_LOAD %p :: (load (s32), addrspace 1)
    {lines}\n"
    );
    let mut f = File::read(&text).unwrap().documents.remove(0).function;
    let subtarget = Subtarget::new("gfx900", "").unwrap();
    walk(&mut f, |f, inst| {
        apply_first(f, &subtarget, inst, &[&rule], Handover::MoveUsers, |_, _, _| {})
    })
    .map_err(|error| error.reason)?;
    verify(&f).unwrap();
    let result = f.used(f.last(f.entry()).unwrap()).next().unwrap();
    Ok(format!("{} = {}", f.show(result), f.operation_name(f.def(result).unwrap())))
}

#[test]
fn a_condition_that_fails_one_way_round_is_tried_the_other_way() {
    let when = [Expr::Op(Operator::LeadingZeros, &[Expr::Var("b"), Expr::Int(30)])];
    let keep_a = |pattern| Rule::new("R", pattern).when(&when).body(Expr::Var("a"));
    assert_eq!(rewritten(keep_a(ANY_ADD), "G_ADD %small, %x").unwrap(), "%x = COPY");
    let sub = Pattern::Inst(Opcode::G_SUB.id(), &[A, B]);
    assert_eq!(rewritten(keep_a(sub), "G_SUB %small, %x").unwrap(), "%r = G_SUB");
}

#[test]
fn a_name_used_twice_matches_only_equal_operands() {
    let rule = Rule::new("R", Pattern::Inst(Opcode::G_OR.id(), &[A, A])).body(Expr::Var("a"));
    assert_eq!(rewritten(rule, "G_OR %x, %x").unwrap(), "%x = COPY");
    assert_eq!(rewritten(rule, "G_OR %x, %small").unwrap(), "%r = G_OR");
}

#[test]
fn a_pattern_takes_in_a_constant_but_no_load() {
    let inner = |opcode: Opcode, last| {
        let inputs = [A, Pattern::Inst(opcode.id(), &[Pattern::Any])];
        let rule = Rule::new("R", Pattern::Inst(Opcode::G_SUB.id(), &inputs));
        rewritten(rule.body(Expr::Var("a")), last).unwrap()
    };
    assert_eq!(inner(Opcode::G_CONSTANT, "G_SUB %x, %small"), "%x = COPY");
    assert_eq!(inner(Opcode::G_LOAD, "G_SUB %x, %loaded"), "%r = G_SUB");
}

#[test]
fn rules_that_undo_themselves_are_stopped() {
    let swapped = Build::new(Opcode::G_ADD.id(), &[Expr::Var("b"), Expr::Var("a")]);
    let outcome =
        rewritten(Rule::new("R", ANY_ADD).body(Expr::Build(&swapped)), "G_ADD %x, %small");
    assert_eq!(outcome.unwrap_err(), "the rules that rewrite `G_ADD` never end");
}

#[test]
fn a_rule_that_would_build_ill_typed_code_fails_by_name() {
    let (a, s64) = ([Expr::Var("a")], [Expr::Type(Ty::scalar(64))]);
    let extended = Build::new(Opcode::G_ZEXT.id(), &a).types(&s64);
    let cut = Build::new(Opcode::G_TRUNC.id(), &a).types(&s64);
    let unequal = [Expr::Var("b"), Expr::Build(&extended)];
    let mixed = Build::new(Opcode::G_SUB.id(), &unequal);
    for (body, reason) in [
        (Expr::Build(&extended), "it yields a value of another type than it replaces"),
        (Expr::Build(&cut), "the sizes of a cast do not add up"),
        (Expr::Build(&mixed), "operands that share a type differ in it"),
        (
            Expr::Op(Operator::At, &[Expr::Var("a"), Expr::Int(1)]),
            "an argument of At is out of range",
        ),
        (
            Expr::Repeat("i", &Expr::Int(i64::MAX), &Expr::Block(&[])),
            "it takes more than 4194304 steps",
        ),
    ] {
        let outcome = rewritten(Rule::new("Broken", ANY_ADD).body(body), "G_ADD %x, %small");
        assert_eq!(outcome.unwrap_err(), format!("the rule Broken fails: {reason}"));
    }
}

const NEGATED: Pattern = Pattern::EachElement(&Pattern::Inst(Opcode::G_FNEG.id(), &[A]));
const SPLAT: Pattern = Pattern::EachElement(&Pattern::Inst(Opcode::G_CONSTANT.id(), &[B]));

/// What `body` makes of the truncation of a value that is put together from these pieces.
fn of_pieces(pattern: Pattern<'static>, body: Expr<'static>, pieces: [&str; 3]) -> String {
    let [first, second, third] = pieces;
    let lines = format!(
        "%r:_(s32) = G_FNEG %loaded
    %minus:_(s32) = G_FNEG %x
    %open:_(s32) = G_IMPLICIT_DEF
    %other:_(s32) = G_CONSTANT i32 4
    %copy:_(s32) = COPY {first}
    %pair:_(<2 x s32>) = G_BUILD_VECTOR %copy, {second}
    %low:_(s64) = G_BITCAST %pair
    %high:_(s64) = G_MERGE_VALUES {third}, {third}
    %all:_(s128) = G_MERGE_VALUES %low, %high
    %word:_(s32) = G_TRUNC %all
    $vgpr0 = COPY %word"
    );
    let inputs = [pattern];
    let rule = Rule::new("R", Pattern::Inst(Opcode::G_TRUNC.id(), &inputs)).body(body);
    rewritten_in(rule, &lines).unwrap()
}

#[test]
fn each_element_lists_the_values_of_all_pieces_from_the_lowest() {
    let second = Expr::Op(Operator::At, &[Expr::Var("a"), Expr::Int(1)]);
    let last = Expr::Op(Operator::At, &[Expr::Var("a"), Expr::Int(3)]);
    assert_eq!(of_pieces(NEGATED, second, ["%r", "%minus", "%r"]), "%x = COPY");
    assert_eq!(of_pieces(NEGATED, last, ["%minus", "%minus", "%r"]), "%loaded = G_LOAD");
    for odd_one in ["%x", "%open"] {
        assert_eq!(of_pieces(NEGATED, last, ["%r", odd_one, "%r"]), "%word = G_TRUNC");
    }
}

#[test]
fn each_element_wants_one_integer_of_all_pieces_that_are_defined() {
    const CONSTANT: Build =
        Build::new(Opcode::G_CONSTANT.id(), &[Expr::Var("b")]).types(&[Expr::Type(Ty::scalar(32))]);
    let folded = |pieces| of_pieces(SPLAT, Expr::Build(&CONSTANT), pieces);
    assert_eq!(folded(["%small", "%open", "%small"]), "%word = G_CONSTANT");
    assert_eq!(folded(["%small", "%other", "%small"]), "%word = G_TRUNC");
    assert_eq!(folded(["%open"; 3]), "%word = G_TRUNC");
}
