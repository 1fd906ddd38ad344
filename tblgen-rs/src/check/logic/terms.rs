//! Formulas and the terms in them. Each exists once, and is simplified as it is made.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tblgen_runtime::rules::{Datum, Evaluator, Expr, Flag, NoProgram, Operator, Predicate, Query};
use tblgen_runtime::{FeatureId, FeatureSet, OpcodeId, RegBankId, RegId, Ty};

use crate::check::machines::Machines;

/// Nothing is known of a term that would be deeper, which bounds all recursion over terms.
const MAX_DEPTH: u16 = 256;

/// A term is younger, and so greater, than those that it is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

impl Term {
    pub(crate) const FALSE: Self = Self(0);
    pub(crate) const TRUE: Self = Self(1);

    pub(super) fn truth(holds: bool) -> Self {
        Self(holds.into())
    }
}

/// Two that are not the same are unequal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Constant<'r> {
    Bool(bool),
    Int(i128),
    Type(Ty),
    Text(&'r str),
    Predicate(Predicate),
    Flag(Flag),
    Register(RegId),
    Opcode(OpcodeId),
    Bank(RegBankId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Head<'r> {
    Constant(Constant<'r>),
    Op(Operator),
    Has(FeatureId),
    /// Whether the machine is one of these.
    On(Machines),
    /// A value: its arguments are where it stands, and its type.
    Value,
    /// Something about its arguments that is the same whenever they are.
    Fact(Fact<'r>),
    Unknown(u32),
}

/// Unless it says otherwise, each is about one value, or the instruction that makes that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fact<'r> {
    /// The place of the root's result.
    Root,
    /// Its opcode, through copies.
    Maker,
    IsCopy,
    /// What it is a copy of.
    Source,
    Input(usize),
    /// The list of its variadic inputs.
    Rest,
    TypeAt(u8),
    Bank,
    /// Whether all the root's inputs are in this bank.
    InputsIn(RegBankId),
    /// An output of this matcher.
    Output(&'r str, usize),
    /// Whether its pieces match the pattern with this number, and what a name then stands for.
    Pieces(usize, Option<&'r str>),
}

impl Hash for Head<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Constant(constant) => constant.hash(state),
            Self::Op(operator) => std::mem::discriminant(operator).hash(state),
            Self::Has(feature) => feature.hash(state),
            Self::On(machines) => machines.hash(state),
            Self::Value => {}
            Self::Fact(fact) => fact.hash(state),
            Self::Unknown(number) => number.hash(state),
        }
    }
}

pub(super) type Args = SmallVec<[Term; 4]>;

pub(super) struct Node<'r> {
    pub(super) head: Head<'r>,
    pub(super) args: Args,
    depth: u16,
    /// Whether it holds a `choose`.
    pub(super) has_choice: bool,
}

pub(super) struct Terms<'r> {
    nodes: Vec<Node<'r>>,
    ids: FxHashMap<(Head<'r>, Args), Term>,
}

impl<'r> std::ops::Index<Term> for Terms<'r> {
    type Output = Node<'r>;
    fn index(&self, term: Term) -> &Node<'r> {
        &self.nodes[term.0 as usize]
    }
}

impl<'r> Terms<'r> {
    pub(super) fn new() -> Self {
        let mut terms = Self { nodes: Vec::new(), ids: FxHashMap::default() };
        [false, true].into_iter().for_each(|truth| _ = terms.constant(Constant::Bool(truth)));
        terms
    }

    pub(super) fn constant(&mut self, constant: Constant<'r>) -> Term {
        self.intern(Head::Constant(constant), &[])
    }

    pub(super) fn int(&mut self, int: impl Into<i128>) -> Term {
        self.constant(Constant::Int(int.into()))
    }

    pub(super) fn as_constant(&self, term: Term) -> Option<Constant<'r>> {
        if let Head::Constant(constant) = self[term].head { Some(constant) } else { None }
    }

    /// `whole` and all that it is computed from, down to values and facts.
    pub(super) fn parts(&self, whole: Term) -> FxHashSet<Term> {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![whole]);
        while let Some(term) = pending.pop() {
            if seen.insert(term) && matches!(self[term].head, Head::Op(_)) {
                pending.extend(&self[term].args);
            }
        }
        seen
    }

    /// A term that has nothing to do with any other.
    pub(super) fn unknown(&mut self) -> Term {
        self.intern(Head::Unknown(self.nodes.len() as u32), &[])
    }

    pub(super) fn fact(&mut self, fact: Fact<'r>, about: Term) -> Term {
        self.intern(Head::Fact(fact), &[about])
    }

    pub(super) fn equals(&mut self, term: Term, constant: Constant<'r>) -> Term {
        let constant = self.constant(constant);
        self.op(Operator::Eq, &[term, constant])
    }

    pub(super) fn not(&mut self, term: Term) -> Term {
        match (self.as_constant(term), self[term].head) {
            (Some(Constant::Bool(truth)), _) => Term::truth(!truth),
            (_, Head::Op(Operator::Not)) => self[term].args[0],
            _ => self.intern(Head::Op(Operator::Not), &[term]),
        }
    }

    pub(super) fn make(&mut self, head: Head<'r>, args: &[Term]) -> Term {
        if let Head::Op(operator) = head {
            self.op(operator, args)
        } else {
            self.intern(head, args)
        }
    }

    /// Of the comparisons, only `Eq` and `Lt` remain.
    pub(super) fn op(&mut self, operator: Operator, args: &[Term]) -> Term {
        use Operator as Op;
        let negated = |this: &mut Self, operator, a, b| {
            let opposite = this.op(operator, &[a, b]);
            this.not(opposite)
        };
        match (operator, args) {
            (Op::And, _) => self.junction(operator, Term::TRUE, args),
            (Op::Or, _) => self.junction(operator, Term::FALSE, args),
            (Op::Not, &[term]) => self.not(term),
            (Op::Choose, &[Term::TRUE, arm, _] | &[Term::FALSE, _, arm]) => arm,
            (Op::Ne, &[a, b]) => negated(self, Op::Eq, a, b),
            (Op::Ge, &[a, b]) => negated(self, Op::Lt, a, b),
            (Op::Le, &[a, b]) => negated(self, Op::Lt, b, a),
            (Op::Gt, &[a, b]) => self.op(Op::Lt, &[b, a]),
            (Op::Eq | Op::Lt, &[a, b]) if a == b => Term::truth(operator == Op::Eq),
            (Op::Eq, &[a, b]) => match [a, b].map(|side| self.as_constant(side).is_some()) {
                [true, true] => Term::FALSE,
                _ => self.intern(Head::Op(operator), &[a.min(b), a.max(b)]),
            },
            (Op::TypeOf, &[subject]) => self.type_of(subject),
            (Op::SizeOf | Op::CountOf | Op::ElementOf | Op::IsPointer, &[subject]) => {
                let ty = self.type_of(subject);
                self.computed(operator, &[ty])
            }
            (Op::IsConstant | Op::TypeAt | Op::RootImm | Op::Setting, _)
            | (Op::HasFlag | Op::MemHasFlag | Op::Require, _)
            | (_, []) => self.intern(Head::Op(operator), args),
            _ => self.computed(operator, args),
        }
    }

    fn type_of(&mut self, subject: Term) -> Term {
        use Operator as Op;
        match self[subject].head {
            Head::Value => self[subject].args[1],
            Head::Constant(_)
            | Head::Fact(Fact::TypeAt(_))
            | Head::Op(Op::TypeAt | Op::TypeOf | Op::MemType)
            | Head::Op(Op::Scalar | Op::Vector | Op::ElementOf) => subject,
            _ => self.intern(Head::Op(Op::TypeOf), &[subject]),
        }
    }

    /// An `and` or an `or`, on which `neutral` has no effect.
    fn junction(&mut self, operator: Operator, neutral: Term, args: &[Term]) -> Term {
        let decisive = Term::truth(neutral == Term::FALSE);
        let mut parts = Args::new();
        for arg in args {
            let is_alike = self[*arg].head == Head::Op(operator);
            for &part in if is_alike { &self[*arg].args[..] } else { std::slice::from_ref(arg) } {
                if part == decisive {
                    return decisive;
                } else if part != neutral && !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        match parts[..] {
            [] => neutral,
            [only] => only,
            _ => self.intern(Head::Op(operator), &parts),
        }
    }

    /// What the runtime makes of `operator`, if all of `args` are known.
    fn computed(&mut self, operator: Operator, args: &[Term]) -> Term {
        match self.evaluate(operator, args) {
            Some(constant) => self.constant(constant),
            None => self.intern(Head::Op(operator), args),
        }
    }

    fn evaluate(&self, operator: Operator, args: &[Term]) -> Option<Constant<'r>> {
        const NAMES: [&str; 2] = ["a", "b"];
        const VARIABLES: &[Expr<'_>] = &[Expr::Var(NAMES[0]), Expr::Var(NAMES[1])];
        let datum = |&arg| match self.as_constant(arg)? {
            Constant::Int(int) => Some(Datum::Int(int)),
            Constant::Type(ty) => Some(Datum::Type(ty)),
            Constant::Text(text) => Some(Datum::Text(text)),
            _ => None,
        };
        let data: SmallVec<[_; 2]> = args.iter().map(datum).collect::<Option<_>>()?;
        let (features, mut host) = (FeatureSet::default(), NoProgram);
        let query = Query::new(OpcodeId::new(0), &[], &features);
        let mut evaluator = Evaluator::new(&query, &mut host);
        NAMES.into_iter().zip(data).for_each(|(name, datum)| evaluator.bind(name, datum));
        match evaluator.eval(&Expr::Op(operator, VARIABLES.get(..args.len())?)).ok()? {
            Datum::Bool(truth) => Some(Constant::Bool(truth)),
            Datum::Int(int) => Some(Constant::Int(int)),
            Datum::Type(ty) => Some(Constant::Type(ty)),
            _ => None,
        }
    }

    fn intern(&mut self, head: Head<'r>, args: &[Term]) -> Term {
        let key = (head, Args::from_slice(args));
        if let Some(&term) = self.ids.get(&key) {
            return term;
        }
        let depth = args.iter().map(|&arg| self[arg].depth + 1).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return self.unknown();
        }
        let has_choice =
            head == Head::Op(Operator::Choose) || args.iter().any(|&arg| self[arg].has_choice);
        let term = Term(self.nodes.len() as u32);
        self.nodes.push(Node { head, args: key.1.clone(), depth, has_choice });
        self.ids.insert(key, term);
        term
    }
}
