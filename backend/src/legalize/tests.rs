//! The type actions on their own, and steps that td/ does not hold. Whole functions are checked by
//! value in the end-to-end tests.

use amdgpu_tables::instructions::Opcode::{G_AND, G_ZEXT};
use pretty_assertions::assert_eq;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::{Build, Expr, Legality, Pattern, Row, Rule, Step, Table};

use super::legalize;
use super::type_actions::{PhiEnds, Rewrite};
use crate::mir::verify;
use crate::target::Subtarget;
use crate::text::function;

/// The last block of `body` once `action` has replaced what defines `%x`.
fn after(
    body: &str,
    action: impl FnOnce(&mut Rewrite<'_>) -> Result<(), String>,
) -> Result<Vec<String>, String> {
    let mut f = function(body);
    let x = f.vregs().find(|&vreg| f.show(vreg).to_string() == "%x").unwrap();
    let inst = f.def(x).unwrap();
    action(&mut Rewrite { f: &mut f, inst, phi_ends: &mut PhiEnds::default() })?;
    verify(&f).unwrap();
    Ok(f.insts(f.blocks().next_back().unwrap()).map(|inst| f.show(inst).to_string()).collect())
}

#[test]
fn widening_extends_each_input_as_described_and_drops_promises_about_overflow() {
    let body = "%a:_(s8) = COPY $vgpr0\n%x:_(s8) = nsw exact G_ASHR %a, %a";
    let expected = [
        "%a:_(s8) = COPY $vgpr0",
        "%1:_(s32) = G_SEXT %a",
        "%0:_(s32) = exact G_ASHR %1, %a",
        "%x:_(s8) = G_TRUNC %0",
    ];
    assert_eq!(after(body, |rewrite| rewrite.widen(0, Ty::scalar(32))).unwrap(), expected);
}

#[test]
fn a_phi_s_inputs_are_split_where_they_are_defined_and_its_result_joined_after_all_phis() {
    let body = "%a:_(s64) = COPY $vgpr0_vgpr1
        bb.1:
        %x:_(s64) = G_PHI %a, %bb.0, %y, %bb.1
        %y:_(s64) = G_PHI %a, %bb.0, %x, %bb.1
        G_BR %bb.1";
    let expected = [
        "%0:_(s32) = G_PHI %2, %bb.0, %4, %bb.1",
        "%1:_(s32) = G_PHI %3, %bb.0, %5, %bb.1",
        "%y:_(s64) = G_PHI %a, %bb.0, %x, %bb.1",
        "%4:_(s32), %5:_(s32) = G_UNMERGE_VALUES %y",
        "%x:_(s64) = G_MERGE_VALUES %0, %1",
        "G_BR %bb.1",
    ];
    assert_eq!(after(body, |rewrite| rewrite.narrow(0, Ty::scalar(32))).unwrap(), expected);
}

#[test]
fn narrowing_a_sign_extension_repeats_the_sign() {
    let body = "%a:_(s32) = COPY $vgpr0\n%x:_(s96) = G_SEXT %a";
    let expected = [
        "%a:_(s32) = COPY $vgpr0",
        "%0:_(s32) = COPY %a",
        "%3:_(s32) = G_CONSTANT i32 31",
        "%1:_(s32) = G_ASHR %0, %3",
        "%2:_(s32) = COPY %1",
        "%x:_(s96) = G_MERGE_VALUES %0, %1, %2",
    ];
    assert_eq!(after(body, |rewrite| rewrite.narrow(0, Ty::scalar(32))).unwrap(), expected);
}

#[test]
fn an_action_that_would_change_the_value_is_refused() {
    let high = "%a:_(s64) = G_IMPLICIT_DEF\n%x:_(s64) = G_UMULH %a, %a";
    let shuffle = "%a:_(<2 x s8>) = G_IMPLICIT_DEF\n%x:_(<2 x s8>) = G_SHUFFLE_VECTOR %a, %a, shufflemask(1, 0)";
    let reasons = [
        after(high, |rewrite| rewrite.widen(0, Ty::scalar(96))),
        after(high, |rewrite| rewrite.narrow(0, Ty::scalar(32))),
        after(high, |rewrite| rewrite.narrow(0, Ty::scalar(48))),
        after(shuffle, |rewrite| rewrite.fewer_elements(0, Ty::scalar(8))),
    ];
    let expected = [
        "its description does not say how to widen `$a`",
        "only a bitwise opcode can be narrowed",
        "s64 is not a whole number of s48",
        "it does not work element by element",
    ];
    assert_eq!(reasons.map(Result::unwrap_err), expected);
}

static EXTENDS_AGAIN: Rule =
    Rule::new("ExtendsAgain", Pattern::Inst(G_ZEXT.id(), &[Pattern::Bind("a", &Pattern::Any)]))
        .body(Expr::Build(
            &Build::new(G_ZEXT.id(), &[Expr::Var("a")]).types(&[Expr::Type(Ty::scalar(64))]),
        ));

static WIDER_AND_NARROWER: Table<Step> =
    Table::new("Logic", &[Row::new(Step::MinScalar(0, 64)), Row::new(Step::MaxScalar(0, 32))]);

static CYCLES: Legality = Legality::new(&[
    (G_AND.id(), &[&WIDER_AND_NARROWER]),
    (G_ZEXT.id(), &[&Table::new("Extension", &[Row::new(Step::Expand(&[&EXTENDS_AGAIN]))])]),
]);

#[test]
fn steps_that_form_a_cycle_are_stopped() {
    let mut subtarget = Subtarget::new("gfx900", "").unwrap();
    subtarget.tables.legality = &CYCLES;
    for (last, name) in [("G_AND %wide, %wide", "G_AND"), ("G_ZEXT %a", "G_ZEXT")] {
        let mut f = function(&format!(
            "%a:_(s32) = COPY $vgpr0\n%wide:_(s64) = COPY $vgpr2_vgpr3\n%x:_(s64) = {last}\n$vgpr0_vgpr1 = COPY %x"
        ));
        let reason = legalize(&mut f, &subtarget).unwrap_err().reason;
        assert_eq!(reason, format!("the legality steps of `{name}` never end"));
    }
}
