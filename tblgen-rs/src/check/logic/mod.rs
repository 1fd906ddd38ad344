//! When a rule or a row applies, as a formula, and proofs that formulas cannot hold.
//!
//! A formula speaks of the root and of the instructions above it by their places, so those of two
//! rules for one opcode can be set against each other. It holds for all types and programs, not only
//! for those that signatures declare.

mod expressions;
mod outline;
mod patterns;
mod solve;
mod terms;

use rustc_hash::FxHashMap;
use tblgen_runtime::rules::{Operator as Op, Pattern, Row, Rule, Step, TypeAction};
use tblgen_runtime::{FeatureId, OpcodeId};

pub(super) use expressions::{Built, Product};
pub(super) use outline::Outline;
use solve::Solver;
pub(super) use terms::Term;
use terms::{Args, Fact, Head, Terms};

use super::context::Context;
use super::machines::Machines;

/// The most expressions that are read for one rule or row. Nothing is known of the rest.
const FUEL: usize = 1 << 16;

type Names<'r> = Vec<(&'r str, Term)>;

pub(super) struct Logic<'a, 'r> {
    pub(super) cx: &'a Context<'r>,
    terms: Terms<'r>,
    /// The root's.
    opcode: OpcodeId,
    fuel: usize,
    rules: FxHashMap<&'r str, Term>,
    calls: FxHashMap<(OpcodeId, &'r str, Args), Term>,
    /// The patterns that stand in an `each_element`.
    pieces: Vec<Pattern<'r>>,
    /// While a body is read: what it has built so far.
    built: Option<Vec<Built<'r>>>,
    /// What must hold for the expression at hand to be evaluated, and the function that it is in.
    path: Vec<Term>,
    function: Option<&'r str>,
}

impl<'a, 'r> Logic<'a, 'r> {
    pub(super) fn new(cx: &'a Context<'r>) -> Self {
        let (rules, calls, pieces, built, path, function) = Default::default();
        let (terms, opcode) = (Terms::new(), OpcodeId::new(0));
        Self { cx, terms, opcode, fuel: FUEL, rules, calls, pieces, built, path, function }
    }

    pub(super) fn all(&mut self, formulas: &[Term]) -> Term {
        self.terms.op(Op::And, formulas)
    }

    pub(super) fn any(&mut self, formulas: &[Term]) -> Term {
        self.terms.op(Op::Or, formulas)
    }

    /// That `formula` holds, and none of `others`.
    pub(super) fn without(&mut self, formula: Term, others: &[Term]) -> Term {
        let (mut parts, outline) = (vec![formula], self.outline(formula));
        for &other in others {
            if !outline.excludes(&self.outline(other)) {
                parts.push(self.terms.not(other));
            }
        }
        self.all(&parts)
    }

    /// What `formula` says outright.
    pub(super) fn outline(&self, formula: Term) -> Outline {
        Outline::of(&self.terms, formula)
    }

    /// Whether `formula` may hold on any of `machines`.
    pub(super) fn is_possible(&mut self, formula: Term, machines: Machines) -> bool {
        self.some_machines(formula, machines).is_some()
    }

    /// Those of `machines` on which `formula` may hold.
    pub(super) fn machines(&mut self, formula: Term, machines: Machines) -> Machines {
        let mut found = Machines::NONE;
        while let Some(more) = self.some_machines(formula, machines - found) {
            found |= more;
        }
        found
    }

    fn some_machines(&mut self, formula: Term, machines: Machines) -> Option<Machines> {
        (!machines.is_empty()).then_some(())?;
        Solver::new(&mut self.terms, Some(&self.cx.having)).solve(formula, machines)
    }

    /// Whether `formula` fails whatever features are on.
    pub(super) fn is_contradiction(&mut self, formula: Term) -> bool {
        Solver::new(&mut self.terms, None).solve(formula, self.cx.all).is_none()
    }

    /// That `rule` is on, and matches the root.
    pub(super) fn rule(&mut self, rule: &Rule<'r>) -> Term {
        if let Some(&known) = self.rules.get(rule.name) {
            return known;
        }
        self.begin(rule.pattern.opcode().unwrap_or(self.opcode));
        let root = self.root();
        let parts = [self.accepts(rule, root), self.features(rule.requires)];
        let formula = self.all(&parts);
        self.rules.insert(rule.name, formula);
        formula
    }

    /// What the body of `rule` may build for a root of `opcode`.
    pub(super) fn products(&mut self, opcode: OpcodeId, rule: &Rule<'r>) -> Vec<Built<'r>> {
        self.begin(opcode);
        let (root, mut all) = (self.root(), Vec::new());
        for mut way in self.ways(rule, root) {
            let matches = self.all(&way.holds);
            self.path.clear();
            self.built = Some(Vec::new());
            self.expr(rule.body, &mut way.names);
            all.extend(self.built.take().into_iter().flatten().map(|b| Built { matches, ..b }));
        }
        all
    }

    /// That the machine is one of `machines`.
    pub(super) fn on(&mut self, machines: Machines) -> Term {
        self.terms.make(Head::On(machines), &[])
    }

    /// Whether `formula` depends on what an earlier stage may have ruled out, such as some types,
    /// or on something that is not known.
    pub(super) fn depends_on_stages(&self, formula: Term) -> bool {
        self.terms.parts(formula).into_iter().any(|part| {
            matches!(
                self.terms[part].head,
                Head::Op(Op::TypeAt | Op::TypeOf | Op::MemSize | Op::MemType | Op::MemAlign)
                    | Head::Op(Op::Length | Op::At | Op::ImmAt | Op::Setting | Op::UseCount)
                    | Head::Fact(Fact::Bank | Fact::InputsIn(_) | Fact::TypeAt(_) | Fact::Input(_))
                    | Head::Unknown(_)
            )
        })
    }

    /// That the features, types and conditions of `row` fit a root of `opcode`.
    pub(super) fn row<A>(&mut self, opcode: OpcodeId, row: &Row<'r, A>) -> Term {
        self.begin(opcode);
        let mut parts = vec![self.features(row.requires)];
        for (tests, index) in row.types.iter().zip(0..=u8::MAX).filter(|each| !each.0.is_empty()) {
            let ty = self.type_at(index);
            let tests: Vec<_> = tests.iter().map(|&test| self.passes(test, ty)).collect();
            parts.push(self.any(&tests));
        }
        parts.extend(row.when.iter().map(|&condition| self.expr(condition, &mut Names::new())));
        self.all(&parts)
    }

    /// That `step` would change the type that it is about, if it is about one.
    pub(super) fn has_effect(&mut self, step: Step<'r>) -> Term {
        let (Step::MinScalar(index, _)
        | Step::MaxScalar(index, _)
        | Step::RoundUp(index, _)
        | Step::MaxElements(index, _)
        | Step::Change(_, index, _)) = step
        else {
            return Term::TRUE;
        };
        let from = self.type_at(index);
        let [size, count] = [Op::SizeOf, Op::CountOf].map(|op| self.terms.op(op, &[from]));
        let (operator, subject, bound) = match step {
            Step::MaxElements(_, most) => return self.compared(Op::Gt, count, most.into()),
            Step::Change(how, _, change) => {
                let to = self.call(change, &[from]);
                return self.leads(how, from, to);
            }
            Step::MinScalar(_, least) => (Op::Lt, size, least),
            Step::MaxScalar(_, most) => (Op::Gt, size, most),
            Step::RoundUp(_, unit) => (Op::Ne, self.compared(Op::Rem, size, unit), 0),
            _ => return self.terms.unknown(),
        };
        let parts = [self.is_scalar(from), self.compared(operator, subject, bound)];
        self.all(&parts)
    }

    /// That `to` differs from `from` in the way that `how` says.
    fn leads(&mut self, how: TypeAction, from: Term, to: Term) -> Term {
        let mut both = |relation, measure| {
            let sides = [from, to].map(|ty| self.terms.op(measure, &[ty]));
            self.terms.op(relation, &sides)
        };
        let (grows, shrinks) = (both(Op::Lt, Op::SizeOf), both(Op::Gt, Op::SizeOf));
        let (same_count, same_element) = (both(Op::Eq, Op::CountOf), both(Op::Eq, Op::ElementOf));
        let parts = match how {
            TypeAction::Bitcast => vec![both(Op::Eq, Op::SizeOf), both(Op::Ne, Op::TypeOf)],
            TypeAction::FewerElements => vec![same_element, shrinks],
            TypeAction::MoreElements => {
                let count = self.terms.op(Op::CountOf, &[from]);
                vec![same_element, grows, self.compared(Op::Gt, count, 1)]
            }
            TypeAction::Narrow => vec![self.is_scalar(from), self.is_scalar(to), shrinks],
            TypeAction::Widen => {
                let [from, to] = [from, to].map(|ty| self.terms.op(Op::ElementOf, &[ty]));
                vec![self.is_scalar(from), self.is_scalar(to), same_count, grows]
            }
            _ => vec![self.terms.unknown()],
        };
        self.all(&parts)
    }

    fn is_scalar(&mut self, ty: Term) -> Term {
        let [count, is_pointer] = [Op::CountOf, Op::IsPointer].map(|op| self.terms.op(op, &[ty]));
        let parts = [self.compared(Op::Eq, count, 1), self.terms.not(is_pointer)];
        self.all(&parts)
    }

    fn compared(&mut self, operator: Op, term: Term, int: u32) -> Term {
        let int = self.terms.int(int);
        self.terms.op(operator, &[term, int])
    }

    fn begin(&mut self, opcode: OpcodeId) {
        (self.opcode, self.fuel) = (opcode, FUEL);
        self.path.clear();
    }

    fn type_at(&mut self, index: u8) -> Term {
        let index = self.terms.int(index);
        self.terms.op(Op::TypeAt, &[index])
    }

    fn features(&mut self, features: &[FeatureId]) -> Term {
        let each: Args = features.iter().map(|&id| self.terms.make(Head::Has(id), &[])).collect();
        self.all(&each)
    }
}
