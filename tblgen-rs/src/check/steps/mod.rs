//! What each stage does to one instruction, on every machine and in all circumstances.

mod banks;
mod legalize;
mod select;

use hashbrown::HashTable;
use tblgen_runtime::rules::{Decision, FlagSet, Query, Rule};
use tblgen_runtime::{OperandKind, Trait};

use super::context::Context;
use super::draft::{Applied, Draft};
use super::finding::Code;
use super::machines::Machines;
use super::shape::{KEPT, Operand, Shape};
use super::sketch::{LineId, Sketch};
use super::world::{Assumptions, Fact, World};

/// What is about to be done to an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stage {
    Legalize,
    /// A combine has built it after legalization, so it must be legal as it is.
    Recheck,
    Banks,
    Select,
    /// It is a constant that is copied to this bank, where it is made anew if a rule can.
    Remake,
}

/// A row of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RowId<'r> {
    pub(crate) table: &'r str,
    /// Counted from 0.
    pub(crate) position: usize,
}

impl<'r, A> From<&Decision<'r, A>> for RowId<'r> {
    fn from(decision: &Decision<'r, A>) -> Self {
        Self { table: decision.table, position: decision.step }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) code: Code,
    /// What is wrong. If a rule is to blame, that is the "it".
    pub(crate) text: String,
}

impl Fault {
    pub(crate) fn new(code: Code, text: impl Into<String>) -> Self {
        Self { code, text: text.into() }
    }
}

/// Why an instruction gets no further.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// The descriptions say so, for this reason.
    Hole(String),
    Fault(Fault),
}

/// An instruction that takes the place of another, or is the same at the next stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Next {
    pub(crate) stage: Stage,
    pub(crate) shape: Shape,
    /// Its flags. With `KEPT`, it also has the other's.
    pub(crate) flags: FlagSet,
}

impl Next {
    fn same(stage: Stage, shape: Shape) -> Self {
        Self { stage, shape, flags: FlagSet::EMPTY.with(KEPT) }
    }
}

/// What decided about an instruction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cause<'r> {
    pub(crate) row: Option<RowId<'r>>,
    /// The rules that were tried before the row, and those that were tried in all.
    pub(crate) preferred: Vec<&'r Rule<'r>>,
    pub(crate) offered: &'r [&'r Rule<'r>],
    /// The one of them that matched.
    pub(crate) rule: Option<&'r Rule<'r>>,
}

/// One way that it goes for an instruction. `N` stands for another.
#[derive(Clone, Debug)]
pub(crate) struct Branch<'r, N> {
    pub(crate) machines: Machines,
    pub(crate) assumed: Assumptions,
    pub(crate) cause: Cause<'r>,
    pub(crate) outcome: Result<Vec<N>, Stop>,
}

impl<'r, N> Branch<'r, N> {
    pub(crate) fn map<M>(self, convert: impl FnMut(N) -> M) -> Branch<'r, M> {
        let Self { machines, assumed, cause, outcome } = self;
        // Collecting in place would keep the room of the larger type.
        let outcome = outcome.map(|mut all| all.drain(..).map(convert).collect());
        Branch { machines, assumed, cause, outcome }
    }

    pub(crate) fn is_guessed(&self) -> bool {
        self.assumed.iter().any(|each| each.0 == Fact::Guessed)
    }
}

/// Every way that `stage` treats `shape`, and whether that is really all.
pub(crate) fn branches<'r, N>(
    cx: &Context<'r>,
    stage: Stage,
    shape: &Shape,
    convert: impl Fn(Next) -> N,
) -> (Vec<Branch<'r, N>>, bool) {
    let mut branches = Vec::with_capacity(1);
    let is_complete = World::explore(&cx.having, cx.suiting[shape.opcode.index()], |world| {
        branches.push(branch(cx, world, stage, shape).map(&convert));
    });
    (branches, is_complete)
}

/// The way that `stage` treats `shape` in one `world`.
pub(crate) fn branch<'r>(
    cx: &Context<'r>,
    world: &World<'_>,
    stage: Stage,
    shape: &Shape,
) -> Branch<'r, Next> {
    let (cause, outcome) = shape.with_query(cx, world, |query| {
        let mut step = Step { cx, world, query, shape, cause: Cause::default() };
        let outcome = match stage {
            Stage::Legalize => step.legalize(),
            Stage::Recheck => step.recheck(),
            Stage::Banks => step.assign_banks(),
            Stage::Select => step.select(),
            Stage::Remake => step.remake(),
        };
        (step.cause, outcome)
    });
    let (machines, assumed) = (world.machines(), world.assumptions());
    Branch { machines, assumed, cause, outcome }
}

/// One run of a stage on an instruction.
struct Step<'a, 'r> {
    cx: &'a Context<'r>,
    world: &'a World<'a>,
    query: &'a Query<'a>,
    shape: &'a Shape,
    cause: Cause<'r>,
}

impl<'r> Step<'_, 'r> {
    fn name(&self) -> &'r str {
        self.cx.name(self.shape.opcode)
    }

    /// What the first of `rules` that matches builds for `stage`.
    fn rewrite(&mut self, stage: Stage, rules: &[&'r Rule<'r>]) -> Result<Option<Vec<Next>>, Stop> {
        if rules.is_empty() {
            return Ok(None);
        }
        let (mut sketch, root) = Sketch::of(self.cx, self.shape);
        let mut draft = Draft::new(self.cx, self.world, &mut sketch, root);
        draft.has_banks = stage == Stage::Select;
        for &rule in rules {
            self.cause.rule = Some(rule);
            if let Some(applied) = draft.apply(self.query, rule)? {
                return follow(&mut draft, stage, &applied).map(Some);
            }
        }
        self.cause.rule = None;
        Ok(None)
    }
}

fn fault(code: Code, text: impl Into<String>) -> Stop {
    Stop::Fault(Fault::new(code, text))
}

/// The instructions that a rule has built for `stage`, each once.
pub(crate) fn follow(
    draft: &mut Draft<'_, '_>,
    stage: Stage,
    applied: &Applied,
) -> Result<Vec<Next>, Stop> {
    let (mut seen, mut all) = (HashTable::<(u64, usize)>::new(), Vec::new());
    let mut add = |next: Next| {
        let hash = next.shape.fingerprint();
        if seen.find(hash, |&(_, at)| all[at] == next).is_none() {
            seen.insert_unique(hash, (hash, all.len()), |entry| entry.0);
            all.push(next);
        }
    };
    if stage == Stage::Select {
        select::hand_over(draft, applied, &mut add);
    }
    for &line in &applied.built {
        let info = draft.cx.info(draft.sketch[line].inst.opcode);
        let (mut shape, flags) = (built_shape(draft, line), draft.sketch[line].flags);
        let is_copy = info.name == "COPY" && shape.used().next().is_some();
        match stage {
            Stage::Banks => banks::foresee(draft, line, &mut shape),
            Stage::Select if !info.has(Trait::Generic) => select::attach(draft, line, &mut add)?,
            _ => {}
        }
        if stage == Stage::Select {
            select::forget_divergence(draft.cx, &mut shape);
        }
        let is_known = stage < Stage::Banks || shape.used().all(|value| value.bank.is_some());
        if is_known && (info.has(Trait::Generic) || (is_copy && stage >= Stage::Banks)) {
            if stage < Stage::Banks {
                shape.indexed(draft.cx).for_each(|(_, value)| value.bank = None);
            }
            add(Next { stage, shape, flags });
        }
    }
    Ok(all)
}

/// What a rule has built, without the constants that make no difference to whether it is covered.
fn built_shape(draft: &Draft<'_, '_>, line: LineId) -> Shape {
    let (cx, opcode) = (draft.cx, draft.sketch[line].inst.opcode);
    // A rule may reduce an instruction to its own opcode on constants, which is no cycle.
    let keeps =
        !cx.takes_any_input[opcode.index()] || opcode == draft.sketch[draft.root].inst.opcode;
    let mut shape = draft.sketch.shape(cx, line, keeps);
    let kind = cx.info(opcode).uses.first().map(|first| first.kind);
    if let Some(OperandKind::Constant | OperandKind::FloatConstant) = kind {
        shape.inputs[0] = Operand::Int(0);
    }
    shape
}
