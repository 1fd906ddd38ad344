//! The combiner: one walk that folds constants and applies a stage's rules, to each instruction and
//! to what they build.

mod fold;

use tblgen_runtime::rules::explain::Stage;

use crate::analysis::remove_dead_code;
use crate::engine;
use crate::mir::{Function, InstId};
use crate::pass::PassError;
use crate::target::Subtarget;

pub(crate) fn before_legalizer(f: &mut Function, subtarget: &Subtarget) -> Result<(), PassError> {
    combine(f, subtarget, Stage::PreLegalizer)
}

pub(crate) fn after_legalizer(f: &mut Function, subtarget: &Subtarget) -> Result<(), PassError> {
    combine(f, subtarget, Stage::PostLegalizer)
}

fn combine(f: &mut Function, subtarget: &Subtarget, stage: Stage) -> Result<(), PassError> {
    remove_dead_code(f);
    engine::walk(f, |f, inst| combine_one(f, subtarget, stage, inst))
}

/// Whether constants, or a rule of `stage`, replaced `inst`.
pub(crate) fn combine_one(
    f: &mut Function,
    subtarget: &Subtarget,
    stage: Stage,
    inst: InstId,
) -> Result<bool, PassError> {
    if fold::fold(f, subtarget, stage, inst) {
        return Ok(true);
    }
    let rules = f
        .operation(inst)
        .map_or(&[][..], |operation| subtarget.tables.combines(stage).rules(operation));
    engine::rewrite(f, subtarget, stage, inst, rules)
}
