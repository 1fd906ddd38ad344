//! What the loops of bank rules build. Hundreds of instructions share each, and few loops look at
//! more than the value that they are given.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use tblgen_runtime::rules::{Datum, Evaluator, Expr, Function, Operator as Op, Query};
use tblgen_runtime::{OpcodeId, Trait};

use super::context::Context;
use super::draft::Draft;
use super::machines::Machines;
use super::shape::{Shape, Value};
use super::sketch::Sketch;
use super::steps::{self, Next, Stage, Stop};
use super::walk::{Mention, Walk};
use super::world::World;

const ABOUT_THE_ROOT: [Op; 14] = [
    Op::TypeAt,
    Op::Results,
    Op::RootImm,
    Op::RootIntrinsic,
    Op::IsUniform,
    Op::MemSize,
    Op::MemType,
    Op::MemAlign,
    Op::MemIsAtomic,
    Op::MemIsVolatile,
    Op::MemIsInvariant,
    Op::MemHasFlag,
    Op::UseCount,
    Op::DecidesBranch,
];

type Outcome = Result<Vec<Next>, Stop>;

/// The outcome on each of some sets of machines, which together are all that have the opcode.
type Cases = Arc<[(Machines, Outcome)]>;

/// The loop's name, the root's opcode and the value.
type Key = (String, OpcodeId, Value);

/// `None` if more than the key makes a difference.
#[derive(Default)]
pub(crate) struct Loops(Mutex<FxHashMap<Key, Option<Cases>>>);

/// A loop over one of the values that an instruction reads.
pub(super) struct Loop<'a, 'r> {
    pub(super) cx: &'a Context<'r>,
    pub(super) shape: &'a Shape,
    pub(super) build: &'r Function<'r>,
    pub(super) position: usize,
}

impl Loop<'_, '_> {
    pub(super) fn outcome(&self, world: &World<'_>, query: &Query<'_>) -> Outcome {
        let cases = self.shared_cases();
        let mut cases = cases.iter().flat_map(|cases| cases.iter());
        match cases.find(|case| world.is_among(case.0)) {
            Some(case) => case.1.clone(),
            None => self.evaluate(world, query),
        }
    }

    fn evaluate(&self, world: &World<'_>, query: &Query<'_>) -> Outcome {
        let (mut sketch, root) = Sketch::of(self.cx, self.shape);
        let input = sketch[root].inst.used().nth(self.position).map(Datum::Value);
        let start = sketch.lines.len();
        let mut draft = Draft::new(self.cx, world, &mut sketch, root);
        let list = Datum::List(input.into_iter().collect());
        let yielded = Evaluator::new(query, &mut draft).call(self.build, [list]);
        let applied = draft.finish(yielded, start)?;
        steps::follow(&mut draft, Stage::Banks, &applied)
    }

    /// Only a divergent value is looped over, so it is no constant.
    fn shared_cases(&self) -> Option<Cases> {
        let value = self.shape.used().nth(self.position)?;
        let key = (self.build.name.to_owned(), self.shape.opcode, value);
        let known = || self.cx.loops.0.lock().expect("nothing panics while it holds the lock");
        if let Some(cases) = known().get(&key) {
            return cases.clone();
        }
        let cases = self.ignores_root().then(|| self.cases()).flatten();
        known().insert(key, cases.clone());
        cases
    }

    fn cases(&self) -> Option<Cases> {
        let (cx, mut cases, mut assumes) = (self.cx, Vec::new(), false);
        let is_complete = World::explore(&cx.having, cx.suiting[self.shape.opcode.index()], |it| {
            let outcome = self.shape.with_query(cx, it, |query| self.evaluate(it, query));
            cases.push((it.machines(), outcome));
            assumes |= !it.assumptions().is_empty();
        });
        (is_complete && !assumes).then(|| cases.into())
    }

    /// What depends on circumstances, such as a flag or a hook, shows in the assumptions instead.
    fn ignores_root(&self) -> bool {
        let mut asks = false;
        Walk::new(|mention| {
            asks |= match mention {
                Mention::Expr(Expr::Op(operator, _)) => ABOUT_THE_ROOT.contains(&operator),
                Mention::Expr(Expr::InputsIn(_) | Expr::InputIn(..)) => true,
                Mention::Expr(Expr::Build(build)) => {
                    let opcodes = build.choices.iter().chain([&build.opcode]);
                    let mut infos = opcodes.map(|&opcode| self.cx.info(opcode));
                    infos.any(|info| info.has(Trait::MayLoad) || info.has(Trait::MayStore))
                }
                _ => false,
            }
        })
        .function(self.build);
        !asks
    }
}
