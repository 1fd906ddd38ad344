//! Bank assignment. Instructions are taken inputs first, so a rule can ask where its inputs are.

mod carry;
mod masks;
mod phis;
mod place;

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::explain::Stage;
use tblgen_runtime::rules::{BankAction, Place};

use self::phis::Phis;
use crate::analysis::{ControlFlow, Uniformity, remove_dead_code};
use crate::combine::combine_one;
use crate::engine;
use crate::mir::{Constraint, Function, InstId};
use crate::pass::PassError;
use crate::target::Subtarget;
use crate::watch::Watcher;

/// How often a function is gone through to find better banks for the phis of its loops.
const MAX_ROUNDS: usize = 4;

pub(crate) fn assign(f: &mut Function, subtarget: &Subtarget) -> Result<(), PassError> {
    remove_dead_code(f);
    masks::adopt(f, 0);
    masks::spread_class(f, subtarget);
    let flow = ControlFlow::of(f)?;
    let carries = carry::out_of_divergent_loops(f, &flow);
    let uniformity = Uniformity::of(f, &flow);
    let has_loop_phis = phis::any_in_loop(f, &flow);

    let mut assigner =
        Assigner { subtarget, uniformity: uniformity.clone(), phis: Phis::default() };
    for round in 1..=MAX_ROUNDS {
        let before = (has_loop_phis && round < MAX_ROUNDS).then(|| f.clone());
        let seen = before.as_ref().and_then(|_| subtarget.watched(Watcher::save));
        engine::walk(f, |f, inst| assigner.visit(f, inst))?;
        match before {
            Some(before) if assigner.revise_loop_phis(f)? => f.restore(before),
            _ => break,
        }
        subtarget.watcher.iter().zip(seen).for_each(|(watcher, seen)| watcher.restore(seen));
        assigner.uniformity = uniformity.clone();
    }

    // Lowerings and placements may have cut blocks.
    let flow = ControlFlow::of(f)?;
    phis::join_inputs(f, subtarget, &flow)?;
    carries.into_iter().try_for_each(|carry| carry.accumulate(f, subtarget, &flow))
}

struct Assigner<'a> {
    subtarget: &'a Subtarget,
    uniformity: Uniformity,
    phis: Phis,
}

impl Assigner<'_> {
    /// Gives `inst` its banks, and tells whether what that built needs banks in turn.
    fn visit(&mut self, f: &mut Function, inst: InstId) -> Result<bool, PassError> {
        if f.is_phi(inst) || f.is_tied_copy(inst) {
            return self.place_like_phi(f, inst).map(|()| false);
        }
        let mark = f.mark();
        let built = combine_one(f, self.subtarget, Stage::DuringBanks, inst)?
            || (needs_banks(f, inst) && self.map_or_lower(f, inst)?);
        self.uniformity.update(f, mark);
        Ok(built)
    }

    /// Applies the first bank rule that covers `inst`.
    fn map_or_lower(&self, f: &mut Function, inst: InstId) -> Result<bool, PassError> {
        let fail = |reason: String| PassError::new(inst, reason);
        let Some(name) = f.operation(inst).map(|operation| operation.info().name) else {
            return Err(fail(format!("`{}` is not described", f.operation_name(inst))));
        };
        if f.used(inst).any(|vreg| f.bank(vreg).is_none()) {
            return Err(fail(format!("an input of this `{name}` is in no bank")));
        }
        let is_divergent = |vreg| self.uniformity.is_divergent(vreg);
        let uniform = match f.defined(inst).next() {
            None => !f.used(inst).any(is_divergent),
            Some(_) => !f.defined(inst).any(is_divergent),
        };
        let case = if uniform { "uniform" } else { "divergent" };
        self.subtarget.watched(|watcher| {
            engine::with_query(f, self.subtarget, inst, |query| {
                watcher.takes_bank_rule(
                    f,
                    self.subtarget.tables.banks,
                    inst,
                    &query.uniform(uniform),
                );
            });
        });
        let decision = engine::bank_rule(f, self.subtarget, inst, uniform)
            .map_err(|error| fail(format!("the banks of `{name}` cannot be decided: {error}")))?
            .ok_or_else(|| fail(format!("no bank rule covers this {case} `{name}`")))?;
        match decision.action {
            BankAction::Map(defs, uses) => {
                self.place(f, inst, defs, uses.iter().copied().map(Place::Bank))
            }
            BankAction::Place(defs, uses) => self.place(f, inst, defs, uses.iter().copied()),
            BankAction::Lower(rules)
                if engine::rewrite(f, self.subtarget, Stage::Lowering, inst, rules)? =>
            {
                Ok(true)
            }
            BankAction::Unsupported(reason) => {
                let (table, rule) = (decision.table, decision.step + 1);
                let reason = self.subtarget.explain_refusal(reason);
                Err(fail(format!("this {case} `{name}` stops at rule {rule} of {table}: {reason}")))
            }
            _ => {
                let (table, rule) = (decision.table, decision.step + 1);
                Err(fail(format!("`{name}` stops at rule {rule} of {table}: no lowering matches")))
            }
        }
    }
}

/// A pseudo-instruction takes any bank, so it needs a rule only if its result has no place yet.
fn needs_banks(f: &Function, inst: InstId) -> bool {
    let is_open = |vreg| f.constraint(vreg) == Constraint::None;
    let is_pseudo = matches!(f.opcode(inst), Some(Opcode::COPY | Opcode::IMPLICIT_DEF));
    f.is_generic(inst) || (is_pseudo && f.defined(inst).any(is_open))
}
