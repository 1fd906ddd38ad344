//! The legalizer: applies legality steps until every generic instruction is legal.
//!
//! Changing an instruction's type wraps it in artifacts: extensions, truncations, merges and
//! unmerges. Most of those cancel against their neighbours', so the tables are asked about an
//! artifact only once nothing else is left to do.

mod artifacts;
mod copies;
mod regroup;
#[cfg(test)]
mod tests;
mod type_actions;

use amdgpu_tables::instructions::Opcode::*;
use tblgen_runtime::Trait;
use tblgen_runtime::rules::Action;
use tblgen_runtime::rules::explain::Stage;

use self::artifacts::{Artifacts, is_seen_through};
use self::copies::{bypass_copies, is_hint, read_past_copies, share_equal_values};
use self::type_actions::PhiEnds;
use crate::analysis::{erase_with_dead_inputs, is_dead, remove_dead_code};
use crate::mir::{Function, InstId, MAX_COPIES};
use crate::pass::PassError;
use crate::target::Subtarget;
use crate::{amdgpu, engine};

/// An instruction that is this many steps away from the input means that steps form a cycle.
const MAX_GENERATION: u16 = 4096;

/// The most instructions that may be built on behalf of one of the input. Each rule is bounded, but
/// what a division of thousands of bits builds is expanded again and again.
const MAX_DESCENDANTS: usize = 1 << 20;

pub(crate) fn legalize(f: &mut Function, subtarget: &Subtarget) -> Result<(), PassError> {
    bypass_copies(f);
    remove_dead_code(f);
    let mut legalizer = Legalizer {
        subtarget,
        stacks: Default::default(),
        states: (0..f.mark()).map(|ancestor| State { ancestor, ..State::default() }).collect(),
        descendants: vec![0; f.mark()],
        artifacts: Artifacts::new(subtarget),
        phi_ends: PhiEnds::default(),
    };
    legalizer.enqueue(f, f.insts_of(f.reverse_post_order()).iter().copied());
    let stuck = legalizer.run(f)?;
    bypass_copies(f);
    share_equal_values(f);
    remove_dead_code(f);
    stuck.into_iter().find(|error| !f.is_erased(error.inst)).map_or(Ok(()), Err)
}

/// What an instruction is waiting for. Each kind of work waits until none of those above is left.
#[derive(Clone, Copy)]
enum Work {
    /// A new artifact tries to cancel, so that the rules of its users see what it stands for.
    Cancel,
    /// Taken from the last to the first, so that a rule sees its inputs before they are cut up.
    Operation,
    /// An artifact whose input was replaced tries again. That makes these run from the first to
    /// the last, so each finds its inputs settled.
    CancelAgain,
    /// Constants stay whole for as long as a rule may want to read them.
    Constant,
    /// The rest is for the artifacts that survive. Splitting vectors uncovers more that cancel.
    Split,
    /// A merge must see its pieces before they turn into shifts.
    Merge,
    Unmerge,
    /// The lowering of merges and unmerges ends in truncations, which extensions cancel against.
    Resize,
    /// Whether a `G_EXTRACT` stays depends on what has become of its input.
    Extract,
}

impl Work {
    const ALL: [Self; 9] = [
        Self::Cancel,
        Self::Operation,
        Self::CancelAgain,
        Self::Constant,
        Self::Split,
        Self::Merge,
        Self::Unmerge,
        Self::Resize,
        Self::Extract,
    ];

    fn for_survivor(f: &Function, inst: InstId) -> Self {
        match f.opcode(inst) {
            Some(G_MERGE_VALUES | G_BUILD_VECTOR) => Self::Merge,
            Some(G_BITCAST) => Self::Split,
            _ if f.value_ty(f.result(inst, 0)).is_vector() => Self::Split,
            Some(G_UNMERGE_VALUES) => Self::Unmerge,
            _ => Self::Resize,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The index of the instruction of the input that it stems from.
    ancestor: usize,
    generation: u16,
    /// Whether it is an artifact that waits to try to cancel.
    may_cancel: bool,
    /// Whether it has failed to before, and so is due to be asked about.
    has_survived: bool,
}

struct Legalizer<'s> {
    subtarget: &'s Subtarget,
    /// One for each kind of work. Taking the newest first finds a cycle before it has branched out.
    stacks: [Vec<InstId>; Work::ALL.len()],
    states: Vec<State>,
    /// How many instructions stem from each of the input.
    descendants: Vec<usize>,
    artifacts: Artifacts<'s>,
    phi_ends: PhiEnds,
}

impl Legalizer<'_> {
    /// Returns why some artifacts could not be made legal. They may since have cancelled, or lost
    /// their last use.
    fn run(&mut self, f: &mut Function) -> Result<Vec<PassError>, PassError> {
        let mut stuck = Vec::new();
        while let Some((work, inst)) = self.next() {
            if !f.is_erased(inst) && is_dead(f, inst) {
                erase_with_dead_inputs(f, inst);
            }
            if f.is_erased(inst) {
                continue;
            }
            let mark = f.mark();
            match work {
                Work::Cancel | Work::CancelAgain => self.cancel(f, inst),
                Work::Operation | Work::Constant => self.step(f, inst)?,
                _ => {
                    read_past_copies(f, inst);
                    stuck.extend(self.step(f, inst).err());
                }
            }
            // Cancelling counts for no generation, so a cycle is blamed on a step that is part of it.
            let is_step = !matches!(work, Work::Cancel | Work::CancelAgain);
            self.adopt(f, inst, mark, is_step.into())?;
        }
        Ok(stuck)
    }

    fn next(&mut self) -> Option<(Work, InstId)> {
        Work::ALL.into_iter().find_map(|work| Some((work, self.stacks[work as usize].pop()?)))
    }

    /// Queues `insts`, in which inputs come before their users.
    fn enqueue(&mut self, f: &Function, insts: impl DoubleEndedIterator<Item = InstId> + Clone) {
        for inst in insts.clone().rev() {
            self.try_to_cancel(f, inst, Work::Cancel);
        }
        for inst in insts {
            let work = match f.opcode(inst) {
                Some(G_CONSTANT | G_IMPLICIT_DEF) => Work::Constant,
                Some(G_EXTRACT) => Work::Extract,
                _ if f.has(inst, Trait::Artifact) || !f.is_generic(inst) || is_hint(f, inst) => {
                    continue;
                }
                _ => Work::Operation,
            };
            self.stacks[work as usize].push(inst);
        }
    }

    fn try_to_cancel(&mut self, f: &Function, inst: InstId, when: Work) {
        if f.has(inst, Trait::Artifact)
            && !std::mem::replace(&mut self.states[inst.index()].may_cancel, true)
        {
            self.stacks[when as usize].push(inst);
        }
    }

    fn cancel(&mut self, f: &mut Function, inst: InstId) {
        let state = &mut self.states[inst.index()];
        state.may_cancel = false;
        if self.artifacts.combine(f, inst) {
            let deed = "it cancels against what makes its input";
            self.subtarget.watched(|watcher| watcher.note(f, Stage::Legality, inst, deed));
            erase_with_dead_inputs(f, inst);
        } else if !std::mem::replace(&mut state.has_survived, true) {
            self.stacks[Work::for_survivor(f, inst) as usize].push(inst);
        }
    }

    /// Applies the first legality step that covers `inst`.
    fn step(&mut self, f: &mut Function, inst: InstId) -> Result<(), PassError> {
        let fail = |reason: String| PassError::new(inst, reason);
        let Some(operation) = f.operation(inst) else {
            if f.intrinsic(inst).is_some() || amdgpu::is_own_opcode(f.opcode_name(inst)) {
                return Ok(());
            }
            return Err(fail(format!("`{}` is not described", f.operation_name(inst))));
        };
        let name = operation.info().name;
        self.subtarget.check_has(operation).map_err(fail)?;
        let legality = self.subtarget.tables.legality;
        self.subtarget.watched(|watcher| watcher.looks_up(Stage::Legality, operation));
        // As in LLVM, an intrinsic is legal unless something says otherwise.
        if f.intrinsic(inst).is_some() && !legality.has_steps(operation.id()) {
            return Ok(());
        }
        let undecided =
            |error| fail(format!("the legality of `{name}` cannot be decided: {error}"));
        let verdict = engine::legality(f, self.subtarget, inst);
        self.subtarget.watched(|watcher| watcher.prefers(f, self.subtarget, inst));
        let preferred = verdict.preferred.as_ref().map_err(|&error| undecided(error))?;
        if engine::expand(f, self.subtarget, inst, preferred)? {
            return Ok(());
        }
        self.subtarget.watched(|watcher| watcher.takes_step(f, self.subtarget, inst));
        let Some(decision) = verdict.decision.map_err(undecided)? else {
            let ways = engine::with_query(f, self.subtarget, inst, |q| legality.legal_with(q));
            if let Some(lack) = self.subtarget.explain_lack(&ways) {
                return Err(fail(format!("with these types, `{name}` {lack}")));
            }
            let last = legality.last_step(operation.id());
            let last = last.map(|(table, step)| format!(", up to step {} of {table}", step + 1));
            let last = last.unwrap_or_default();
            return Err(fail(format!("no legality step covers this `{name}`{last}")));
        };
        let mut types = type_actions::Rewrite { f, inst, phi_ends: &mut self.phi_ends };
        match decision.action {
            Action::Legal => Ok(()),
            Action::Widen { index, to } => types.widen(index, to),
            Action::Narrow { index, to } => types.narrow(index, to),
            Action::FewerElements { index, to } => types.fewer_elements(index, to),
            Action::MoreElements { index, to } => types.more_elements(index, to),
            Action::Bitcast { index, to } => types.bitcast(index, to),
            Action::Expand(rules) => match engine::expand(f, self.subtarget, inst, rules) {
                Ok(true) => Ok(()),
                Ok(false) => Err("none of its rules matches".to_owned()),
                Err(error) => Err(error.reason),
            },
            Action::Unsupported(reason) => Err(self.subtarget.explain_refusal(reason)),
            _ => Err("this backend does not know the action".to_owned()),
        }
        .map_err(|reason| {
            let (table, step) = (decision.table, decision.step + 1);
            fail(format!("`{name}` stops at step {step} of {table}: {reason}"))
        })
    }

    /// Queues what was built since `mark` to replace `old`, and the artifacts that now read that.
    fn adopt(
        &mut self,
        f: &Function,
        old: InstId,
        mark: usize,
        steps: u16,
    ) -> Result<(), PassError> {
        let State { ancestor, generation, .. } = self.states[old.index()];
        let (generation, built) = (generation + steps, f.insts_since(mark));
        let first = built.clone().next();
        if let Some(new) = first.filter(|_| generation > MAX_GENERATION) {
            let reason = format!("the legality steps of `{}` never end", f.operation_name(old));
            return Err(PassError::new(new, reason));
        }
        self.descendants[ancestor] += built.clone().count();
        if let Some(new) = first.filter(|_| self.descendants[ancestor] > MAX_DESCENDANTS) {
            let reason = format!("making it legal takes more than {MAX_DESCENDANTS} instructions");
            return Err(PassError::new(new, reason));
        }
        self.states.resize(f.mark(), State { ancestor, generation, ..State::default() });
        self.enqueue(f, built);
        if f.is_erased(old) {
            self.revisit_users(f, old, MAX_COPIES);
        }
        Ok(())
    }

    /// Gives another try to the artifacts that see `inst`, through `depth` instructions at most.
    fn revisit_users(&mut self, f: &Function, inst: InstId, depth: usize) {
        for user in f.defined(inst).flat_map(|result| f.users(result)) {
            if depth > 0 && is_seen_through(f, user) {
                self.revisit_users(f, user, depth - 1);
            }
            self.try_to_cancel(f, user, Work::CancelAgain);
        }
    }
}
