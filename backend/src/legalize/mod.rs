//! The legalizer: applies legality steps until every generic instruction is legal.
//!
//! Changing an instruction's type wraps it in artifacts: extensions, truncations, merges and
//! unmerges. Most of those cancel against their neighbours', so the tables are asked about an
//! artifact only once nothing else is left to do.

mod artifacts;
mod regroup;
#[cfg(test)]
mod tests;
mod type_actions;

use std::collections::VecDeque;

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::Trait;
use tblgen_runtime::rules::Action;

use self::type_actions::PhiEnds;
use crate::analysis::{erase_with_dead_inputs, is_dead, remove_dead_code};
use crate::engine;
use crate::mir::{Function, InstId, MAX_COPIES, VReg};
use crate::pass::PassError;
use crate::target::Subtarget;

/// An instruction that is this many rewrites away from the input means that steps form a cycle.
const MAX_GENERATION: u16 = 4096;

pub(crate) fn legalize(f: &mut Function, subtarget: &Subtarget) -> Result<(), PassError> {
    remove_dead_code(f);
    let mut legalizer = Legalizer {
        subtarget,
        operations: Vec::new(),
        artifacts: VecDeque::new(),
        survivors: VecDeque::new(),
        states: vec![State::default(); f.mark()],
        phi_ends: PhiEnds::default(),
    };
    for block in f.reverse_post_order() {
        f.insts(block).for_each(|inst| legalizer.enqueue(f, inst));
    }
    legalizer.run(f)?;
    remove_copies(f);
    remove_dead_code(f);
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct State {
    generation: u16,
    /// Whether it is in `artifacts`.
    queued: bool,
    /// Whether it has gone on from there to be asked about.
    passed_on: bool,
}

struct Legalizer<'s> {
    subtarget: &'s Subtarget,
    /// Taken last first, so that a rule sees its inputs before they are cut up.
    operations: Vec<InstId>,
    /// Those that may cancel.
    artifacts: VecDeque<InstId>,
    /// Those that did not.
    survivors: VecDeque<InstId>,
    states: Vec<State>,
    phi_ends: PhiEnds,
}

impl Legalizer<'_> {
    fn run(&mut self, f: &mut Function) -> Result<(), PassError> {
        // An artifact that cannot be made legal may yet cancel, or lose its last use.
        let mut stuck = Vec::new();
        loop {
            if let Some(inst) = self.artifacts.pop_front() {
                self.combine(f, inst)?;
            } else if let Some(inst) = self.operations.pop() {
                self.step(f, inst)?;
            } else if let Some(inst) = self.survivors.pop_front() {
                stuck.extend(self.step(f, inst).err());
            } else {
                let is_needed =
                    |error: &PassError| !f.is_erased(error.inst) && !is_dead(f, error.inst);
                return stuck.into_iter().find(is_needed).map_or(Ok(()), Err);
            }
        }
    }

    fn enqueue(&mut self, f: &Function, inst: InstId) {
        if f.has(inst, Trait::Artifact) {
            if !std::mem::replace(&mut self.states[inst.index()].queued, true) {
                self.artifacts.push_back(inst);
            }
        } else if f.is_generic(inst) {
            self.operations.push(inst);
        }
    }

    fn combine(&mut self, f: &mut Function, inst: InstId) -> Result<(), PassError> {
        self.states[inst.index()].queued = false;
        if is_gone(f, inst) {
            return Ok(());
        }
        let mark = f.mark();
        if artifacts::combine(f, self.subtarget, inst) {
            erase_with_dead_inputs(f, inst);
            return self.adopt(f, inst, mark);
        }
        if !std::mem::replace(&mut self.states[inst.index()].passed_on, true) {
            // Splitting a vector extension uncovers artifacts that the survivors can cancel against.
            if f.has(inst, Trait::Elementwise) && f.value_ty(f.result(inst, 0)).is_vector() {
                self.survivors.push_front(inst);
            } else {
                self.survivors.push_back(inst);
            }
        }
        Ok(())
    }

    /// Applies the first legality step that covers `inst`.
    fn step(&mut self, f: &mut Function, inst: InstId) -> Result<(), PassError> {
        if is_gone(f, inst) {
            return Ok(());
        }
        let fail = |reason: String| PassError::new(inst, reason);
        let Some(operation) = f.operation(inst) else {
            if f.intrinsic(inst).is_some() {
                return Ok(());
            }
            return Err(fail(format!("`{}` is not described", f.operation_name(inst))));
        };
        if matches!(
            operation,
            Opcode::G_ASSERT_ZEXT | Opcode::G_ASSERT_SEXT | Opcode::G_ASSERT_ALIGN
        ) {
            // These are copies that carry a hint.
            return Ok(());
        }
        let name = operation.info().name;
        self.subtarget.check_has(operation).map_err(fail)?;
        let legality = self.subtarget.tables.legality;
        // As in LLVM, an intrinsic is legal unless something says otherwise.
        if f.intrinsic(inst).is_some() && !legality.has_steps(operation.id()) {
            return Ok(());
        }
        let undecided =
            |error| fail(format!("the legality of `{name}` cannot be decided: {error}"));
        let mark = f.mark();
        let preferred =
            engine::with_query(f, self.subtarget, inst, |query| legality.preferred(query));
        if engine::rewrite(f, self.subtarget, inst, &preferred.map_err(undecided)?)? {
            return self.adopt(f, inst, mark);
        }
        let decision = engine::with_query(f, self.subtarget, inst, |query| legality.decide(query))
            .map_err(undecided)?
            .ok_or_else(|| fail(format!("no legality step covers this `{name}`")))?;
        let mut types = type_actions::Rewrite { f, inst, phi_ends: &mut self.phi_ends };
        match decision.action {
            Action::Legal => return Ok(()),
            Action::Widen { index, to } => types.widen(index, to),
            Action::Narrow { index, to } => types.narrow(index, to),
            Action::FewerElements { index, to } => types.fewer_elements(index, to),
            Action::MoreElements { index, to } => types.more_elements(index, to),
            Action::Bitcast { index, to } => types.bitcast(index, to),
            Action::Expand(rules) => engine::rewrite(f, self.subtarget, inst, rules)?
                .then_some(())
                .ok_or_else(|| "none of its rules matches".to_owned()),
            Action::Unsupported(reason) => Err(reason.to_owned()),
            _ => Err("this backend does not know the action".to_owned()),
        }
        .map_err(|reason| {
            let (table, step) = (decision.table, decision.step + 1);
            fail(format!("`{name}` stops at step {step} of {table}: {reason}"))
        })?;
        self.adopt(f, inst, mark)
    }

    /// Queues what replaced `old`, and the artifacts that now read from something else.
    fn adopt(&mut self, f: &Function, old: InstId, mark: usize) -> Result<(), PassError> {
        let generation = self.states[old.index()].generation + 1;
        if let Some(new) = f.insts_since(mark).next().filter(|_| generation > MAX_GENERATION) {
            let reason = format!("the legality steps of `{}` never end", f.operation_name(old));
            return Err(PassError::new(new, reason));
        }
        self.states.resize(f.mark(), State { generation, ..State::default() });
        f.insts_since(mark).for_each(|inst| self.enqueue(f, inst));
        f.defined(old).for_each(|vreg| self.revisit_users(f, vreg, MAX_COPIES));
        Ok(())
    }

    /// Artifacts look through copies and bitcasts, so this does too, `depth` of them at most.
    fn revisit_users(&mut self, f: &Function, vreg: VReg, depth: usize) {
        for user in f.users(vreg) {
            if f.has(user, Trait::Artifact) {
                self.enqueue(f, user);
            }
            if depth > 0 && matches!(f.opcode(user), Some(Opcode::COPY | Opcode::G_BITCAST)) {
                f.defined(user).for_each(|copy| self.revisit_users(f, copy, depth - 1));
            }
        }
    }
}

/// Cancelled artifacts leave copies behind. Their users can as well read the source.
fn remove_copies(f: &mut Function) {
    for block in f.reverse_post_order() {
        for inst in f.insts(block).collect::<Vec<_>>() {
            if let Some(copy) = f.defs(inst).first().and_then(|def| def.vreg())
                && let Some(source) = f.copied_from(copy)
                && f.operands(inst).len() == 2
                && f.def(source).is_some()
                && (f.ty(copy), f.constraint(copy)) == (f.ty(source), f.constraint(source))
            {
                f.replace_uses(copy, source);
            }
        }
    }
}

/// Erases `inst` if it is dead, and says whether there is nothing left of it.
fn is_gone(f: &mut Function, inst: InstId) -> bool {
    if !f.is_erased(inst) && is_dead(f, inst) {
        erase_with_dead_inputs(f, inst);
    }
    f.is_erased(inst)
}
