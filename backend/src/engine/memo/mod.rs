//! Remembers what the tables have said, so that each case is worked out once.
//!
//! What a row or a pattern says about an instruction follows from the instruction's own shape, and
//! from the answers to the questions that the evaluator asks about its surroundings. So the first
//! time, the evaluator runs on a [`Recorder`], and its questions become a path in a [`Tree`]. Later
//! instructions follow such paths, and ask each question once rather than once for each rule.
//!
//! Only the evaluator ever decides, so the output does not depend on what is remembered. That lets
//! each thread keep its own memory, and drop it when it grows large.

mod key;
mod recorder;
#[cfg(test)]
mod tests;
mod tree;

use std::cell::RefCell;
use std::ptr;
use std::rc::Rc;

use amdgpu_tables::instructions::Opcode;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tblgen_runtime::rules::explain::Stage;
use tblgen_runtime::rules::{
    Action, BankAction, Datum, Decision, EvalError, Evaluator, Query, Rule,
};
use tblgen_runtime::{FeatureSet, Ty};

use self::key::{Detail, Key};
use self::recorder::{Notes, Recorder};
use self::tree::{Found, Tree};
use super::Facts;
use super::program::{Item, Program};
use crate::mir::{Function, InstId, VReg};
use crate::target::Subtarget;

/// How many sets of features one thread keeps a memo for.
const MAX_MEMOS: usize = 8;

type Decided<A> = Result<Option<Decision<'static, A>>, EvalError>;

/// What is remembered for one set of features. Keys hold the addresses of the tables, which are static.
#[derive(Default)]
struct Memo {
    features: FeatureSet,
    key: Key,
    matches: Tree<Option<Rc<Match>>>,
    legality: Tree<Rc<Verdict>>,
    banks: Tree<Decided<BankAction<'static>>>,
    legal_types: FxHashMap<(usize, Opcode, Ty, Option<Ty>), bool>,
}

fn with_memo<T>(subtarget: &Subtarget, work: impl FnOnce(&mut Memo) -> T) -> T {
    thread_local! {
        /// The last that was used comes first.
        static MEMOS: RefCell<Vec<Memo>> = const { RefCell::new(Vec::new()) };
    }
    MEMOS.with_borrow_mut(|memos| {
        if memos.first().is_none_or(|memo| memo.features != subtarget.features) {
            bring_forward(memos, subtarget.features);
        }
        work(&mut memos[0])
    })
}

#[cold]
fn bring_forward(memos: &mut Vec<Memo>, features: FeatureSet) {
    let known = memos.iter().position(|memo| memo.features == features).map(|at| memos.remove(at));
    memos.insert(0, known.unwrap_or_else(|| Memo { features, ..Memo::default() }));
    memos.truncate(MAX_MEMOS);
}

/// What the legality steps say about an instruction.
pub(crate) struct Verdict {
    pub(crate) preferred: Result<Vec<&'static Rule<'static>>, EvalError>,
    pub(crate) decision: Decided<Action<'static>>,
}

pub(crate) fn legality(f: &Function, subtarget: &Subtarget, inst: InstId) -> Rc<Verdict> {
    let table = subtarget.tables.legality;
    with_memo(subtarget, |Memo { key, legality, .. }| {
        key.start([address(table)]);
        decide(legality, key, f, subtarget, inst, |query| {
            Rc::new(Verdict { preferred: table.preferred(query), decision: table.decide(query) })
        })
    })
}

pub(crate) fn bank_rule(
    f: &Function,
    subtarget: &Subtarget,
    inst: InstId,
    uniform: bool,
) -> Decided<BankAction<'static>> {
    let table = subtarget.tables.banks;
    with_memo(subtarget, |Memo { key, banks, .. }| {
        key.start([address(table), uniform.into()]);
        decide(banks, key, f, subtarget, inst, |query| table.decide(&query.uniform(uniform)))
    })
}

/// What `ask` says about `inst`. The `key` so far tells apart all else that it depends on.
fn decide<T: Clone>(
    tree: &mut Tree<T>,
    key: &mut Key,
    f: &Function,
    subtarget: &Subtarget,
    inst: InstId,
    ask: impl FnOnce(&Query<'_>) -> T,
) -> T {
    let answer = |key: &mut Key, question: &_| key.answer_about_function(subtarget, question);
    let is_new = match key.root(f, inst, Detail::Shape).map(|()| tree.find(key, answer)) {
        Some(Found::Verdict(verdict)) => return verdict.clone(),
        found => matches!(found, Some(Found::Nothing)),
    };
    let (facts, notes) = (Facts::of(f, inst), Notes::new(subtarget));
    let verdict = ask(&notes.listening_to(facts.query(subtarget)));
    if is_new {
        tree.learn(key, notes, answer, |_| verdict.clone());
    }
    verdict
}

/// Whether `opcode` is legal with one or two `types`, if nothing else is known about it.
pub(crate) fn is_legal(subtarget: &Subtarget, opcode: Opcode, types: &[Ty]) -> bool {
    debug_assert!(matches!(types.len(), 1 | 2));
    subtarget.watched(|watcher| watcher.looks_up(Stage::Legality, opcode));
    let table = subtarget.tables.legality;
    with_memo(subtarget, |memo| {
        if memo.legal_types.len() > tree::MAX_STATES {
            memo.legal_types.clear();
        }
        let key = (address(table), opcode, types[0], types.get(1).copied());
        *memo.legal_types.entry(key).or_insert_with(|| {
            let decision = table.decide(&Query::new(opcode.id(), types, &subtarget.features));
            matches!(decision, Ok(Some(decision)) if matches!(decision.action, Action::Legal))
        })
    })
}

/// Rules to try in turn.
#[derive(Clone, Copy)]
pub(super) enum List<'l> {
    /// A list of the tables, which its address stands for.
    Fixed(&'static [&'static Rule<'static>]),
    Gathered(&'l [&'static Rule<'static>]),
}

impl<'l> List<'l> {
    pub(super) fn rules(self) -> &'l [&'static Rule<'static>] {
        match self {
            Self::Fixed(rules) => rules,
            Self::Gathered(rules) => rules,
        }
    }
}

/// The first rule of a list that matches, as it did when the case was first met.
pub(super) struct Match {
    pub(super) position: usize,
    pub(super) facts: Facts,
    names: Vec<(&'static str, Item<'static>)>,
    /// The values that the questions came upon, in order.
    values: Vec<VReg>,
}

impl Match {
    /// What the rule's names stand for, where the same questions have come upon `values`.
    pub(super) fn names(
        &self,
        values: &[VReg],
    ) -> impl Iterator<Item = (&'static str, Item<'static>)> {
        self.names.iter().map(|(name, item)| (*name, self.translate(item, values)))
    }

    fn translate(&self, item: &Item<'static>, values: &[VReg]) -> Item<'static> {
        match item {
            Datum::Value(then) => {
                let position = self.values.iter().position(|value| value == then);
                Datum::Value(values[position.expect("a rule learns of values only by asking")])
            }
            Datum::List(items) => {
                Datum::List(items.iter().map(|item| self.translate(item, values)).collect())
            }
            other => other.clone(),
        }
    }
}

pub(super) enum Recalled {
    NoMatch,
    Match(Rc<Match>, SmallVec<[VReg; 16]>),
    /// The case cannot be put in a key, so the rules must be tried.
    Unknown,
}

/// Which of `list` matches the root of `program` first. Its results must be whole registers.
pub(super) fn first_match(program: &Program<'_>, list: List<'_>) -> Recalled {
    with_memo(program.subtarget, |Memo { key, matches, .. }| {
        match list {
            List::Fixed(rules) => key.start([rules.len() << 1, rules.as_ptr().addr()]),
            List::Gathered(rules) => {
                let addresses = rules.iter().map(|&rule| address(rule));
                key.start([rules.len() << 1 | 1].into_iter().chain(addresses));
            }
        }
        // A key does not say what makes the root's result, so that must be the root.
        let (f, root) = (&*program.f, program.root);
        let is_usual = f.defined(root).next().is_none_or(|result| f.def(result) == Some(root));
        if !is_usual || key.root(f, root, Detail::Operands).is_none() {
            return Recalled::Unknown;
        }
        let found = match matches.find(key, |key, question| key.answer(program, question)) {
            Found::Verdict(found) => Some(found.clone()),
            Found::Unknowable => None,
            Found::Nothing => learn_match(matches, key, program, list.rules()),
        };
        match found {
            Some(Some(found)) => Recalled::Match(found, SmallVec::from_slice(key.values())),
            Some(None) => Recalled::NoMatch,
            None => Recalled::Unknown,
        }
    })
}

#[inline(never)]
fn learn_match(
    tree: &mut Tree<Option<Rc<Match>>>,
    key: &mut Key,
    program: &Program<'_>,
    rules: &[&'static Rule<'static>],
) -> Option<Option<Rc<Match>>> {
    let subtarget = program.subtarget;
    let (facts, notes) = (Facts::of(program.f, program.root), Notes::new(subtarget));
    let query = notes.listening_to(facts.query(subtarget));
    let mut recorder = Recorder { program, notes: &notes };
    let mut evaluator = Evaluator::new(&query, &mut recorder);
    let position = rules.iter().position(|rule| {
        let is_due = rule.pattern.opcode() == Some(query.opcode)
            && query.features.contains_all(rule.requires);
        evaluator.unbind(0);
        // The error comes again, and is reported, when the rules are tried on the program itself.
        is_due && evaluator.matches(rule).map_err(|_| notes.spoil()) != Ok(false)
    });
    let names = position.map(|position| (position, evaluator.bound_since(0).to_vec()));
    drop(evaluator);
    let answer = |key: &mut Key, question: &_| key.answer(program, question);
    let verdict = |values: &[VReg]| {
        let (position, names) = names?;
        Some(Rc::new(Match { position, facts, names, values: values.to_vec() }))
    };
    tree.learn(key, notes, answer, verdict).cloned()
}

fn address<T>(table: &'static T) -> usize {
    ptr::from_ref(table).addr()
}
