//! Selection with tables that td/ does not hold. The real ones are in the end-to-end tests.

use amdgpu_tables::instructions::Opcode::{COPY, G_ADD};
use amdgpu_tables::registers::RegBank::{Sgpr, Vgpr};
use pretty_assertions::assert_eq;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::{Build, CrossCopy, Expr, Pattern, Rule, RuleSet, Selection};

use super::select;
use crate::mir::Stages;
use crate::target::Subtarget;
use crate::text::function;

const A: Pattern = Pattern::Bind("a", &Pattern::Any);

/// Builds two of what it matches, so only stopping early can end it.
static DOUBLES: Rule = Rule::new("Doubles", Pattern::Inst(G_ADD.id(), &[A, Pattern::Any])).body(
    Expr::Build(&Build::new(
        G_ADD.id(),
        &[Expr::Build(&Build::new(G_ADD.id(), &[Expr::Var("a"), Expr::Var("a")])), Expr::Var("a")],
    )),
);

/// Its result takes the place of the one in the other bank, so it is the same copy again.
static COPIES_AGAIN: Rule = Rule::new("CopiesAgain", Pattern::Inst(COPY.id(), &[A])).body(
    Expr::Build(&Build::new(COPY.id(), &[Expr::Var("a")]).types(&[Expr::Type(Ty::scalar(32))])),
);

static CYCLES: Selection = Selection::new(
    RuleSet::new(&[(G_ADD.id(), &[&DOUBLES])]),
    &[CrossCopy::new(Sgpr.id(), Vgpr.id(), &[&COPIES_AGAIN])],
);

#[test]
fn rules_that_build_what_they_select_are_stopped() {
    let mut subtarget = Subtarget::new("gfx900", "").unwrap();
    subtarget.tables.selection = &CYCLES;
    for (last, name) in [("sgpr(s32) = G_ADD %a, %a", "G_ADD"), ("vgpr(s32) = COPY %a", "COPY")] {
        let mut f =
            function(&format!("%a:sgpr(s32) = COPY $sgpr0\n%x:{last}\nS_ENDPGM 0, implicit %x"));
        f.stages |= Stages::BANKS_SELECTED;
        let reason = select(&mut f, &subtarget).unwrap_err().reason;
        assert_eq!(reason, format!("the selection rules of `{name}` never end"));
    }
}
