//! Terms over bit-vectors. Equal terms are one, and each is simplified as it is made, so most rules
//! are proved by building both of their sides. A condition is a term of one bit.

mod arithmetic;
mod derived;
mod polynomial;
mod rewrite;
mod smt;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tblgen_runtime::meaning::{IBig, UBig};

pub(super) use polynomial::Algebra;
pub(super) use smt::Script;

/// A term's arguments are older than it, and so less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Const(UBig),
    /// An odd one is garbage: the setting of undefined bits.
    Var(u32),
    /// A function of which nothing is known.
    Call(Rc<str>),
    /// The first argument is lowest.
    Concat,
    /// From this bit on.
    Extract(u32),
    /// Copies of one bit.
    Spread,
    Not,
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    /// Unsigned. By 0, the quotient is 0 and the remainder is the dividend.
    Div,
    Rem,
    /// The amount of a shift has any width.
    Shl,
    Lshr,
    Ashr,
    Ite,
    Eq,
    /// Unsigned.
    Below,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub(super) op: Op,
    pub(super) width: u32,
    pub(super) args: SmallVec<[Term; 3]>,
}

/// What stands in the place of some terms.
pub(super) type Bindings = FxHashMap<Term, Term>;

#[derive(Default)]
pub(super) struct Terms {
    /// Each with the most that it can be, read as unsigned.
    nodes: Vec<(Node, UBig)>,
    /// What each node that was asked for simplifies to.
    made: FxHashMap<Node, Term>,
    ranges: FxHashMap<Term, (IBig, IBig)>,
}

impl std::ops::Index<Term> for Terms {
    type Output = Node;
    fn index(&self, term: Term) -> &Node {
        &self.nodes[term.0 as usize].0
    }
}

pub(super) fn ones(count: u32) -> UBig {
    (UBig::ONE << count as usize) - UBig::ONE
}

/// The lowest `width` bits of `int` in two's complement.
fn wrapped(int: IBig, width: u32) -> UBig {
    (int & IBig::from(ones(width))).into_parts().1
}

fn bit_length(number: &UBig) -> u32 {
    let words = number.as_words();
    words.last().map_or(0, |top| (size_of_val(words) * 8) as u32 - top.leading_zeros())
}

impl Terms {
    /// How many have been asked for, which measures both time and memory.
    pub(super) fn len(&self) -> usize {
        self.made.len()
    }

    pub(super) fn make(&mut self, op: Op, width: u32, args: &[Term]) -> Term {
        let node = Node { op, width, args: SmallVec::from_slice(args) };
        if let Some(&term) = self.made.get(&node) {
            return term;
        }
        let term = self.folded(&node).or_else(|| self.rewritten(&node)).unwrap_or_else(|| {
            let most = self.bound(&node);
            if most.is_zero() && !matches!(node.op, Op::Const(_)) {
                return self.int(width, 0);
            }
            self.nodes.push((node.clone(), most));
            Term(self.nodes.len() as u32 - 1)
        });
        self.made.insert(node, term);
        term
    }

    pub(super) fn constant(&mut self, width: u32, value: impl Into<IBig>) -> Term {
        self.make(Op::Const(wrapped(value.into(), width)), width, &[])
    }

    pub(super) fn int(&mut self, width: u32, value: i128) -> Term {
        self.constant(width, value)
    }

    pub(super) fn truth(&mut self, holds: bool) -> Term {
        self.make(Op::Const(holds.into()), 1, &[])
    }

    pub(super) fn variable(&mut self, number: u32, width: u32, is_garbage: bool) -> Term {
        self.make(Op::Var(number * 2 + u32::from(is_garbage)), width, &[])
    }

    /// Whether it is garbage, or a part of some.
    pub(super) fn is_garbage(&self, term: Term) -> bool {
        match self[term].op {
            Op::Extract(_) => self.is_garbage(self[term].args[0]),
            Op::Var(number) => number % 2 == 1,
            _ => false,
        }
    }

    pub(super) fn width(&self, term: Term) -> u32 {
        self[term].width
    }

    pub(super) fn value(&self, term: Term) -> Option<&UBig> {
        if let Op::Const(value) = &self[term].op { Some(value) } else { None }
    }

    pub(super) fn signed_value(&self, term: Term) -> Option<IBig> {
        let (value, width) = (self.value(term)?, self.width(term));
        let excess = IBig::from(bit_length(value) == width) << width as usize;
        Some(IBig::from(value.clone()) - excess)
    }

    pub(super) fn is_zero(&self, term: Term) -> bool {
        self.value(term).is_some_and(UBig::is_zero)
    }

    pub(super) fn is_ones(&self, term: Term) -> bool {
        self.value(term).is_some_and(|value| *value == ones(self.width(term)))
    }

    pub(super) fn most(&self, term: Term) -> &UBig {
        &self.nodes[term.0 as usize].1
    }

    /// All that `roots` are made of, each after its arguments.
    pub(super) fn reachable(&self, roots: &[Term]) -> Vec<Term> {
        let (mut seen, mut pending) = (FxHashSet::default(), roots.to_vec());
        let mut all = Vec::new();
        while let Some(term) = pending.pop() {
            if self.value(term).is_none() && seen.insert(term) {
                all.push(term);
                pending.extend(&self[term].args);
            }
        }
        all.sort_unstable();
        all
    }

    fn those(&self, roots: &[Term], test: fn(&Op) -> bool) -> Vec<Term> {
        self.reachable(roots).into_iter().filter(|&term| test(&self[term].op)).collect()
    }

    pub(super) fn variables(&self, roots: &[Term]) -> Vec<Term> {
        self.those(roots, |op| matches!(op, Op::Var(_)))
    }

    pub(super) fn nonlinear(&self, roots: &[Term]) -> Vec<Term> {
        self.those(roots, |op| matches!(op, Op::Mul | Op::Div | Op::Rem))
    }

    pub(super) fn calls(&self, roots: &[Term]) -> Vec<Term> {
        self.those(roots, |op| matches!(op, Op::Call(_)))
    }

    /// Applies `bindings` to each of `roots`, but not to what they put in.
    pub(super) fn substitute(&mut self, roots: &mut [Term], bindings: &Bindings) {
        let mut new = Bindings::default();
        for term in self.reachable(roots) {
            if let Some(&bound) = bindings.get(&term) {
                new.insert(term, bound);
            } else if self[term].args.iter().any(|arg| new.contains_key(arg)) {
                let Node { op, width, mut args } = self[term].clone();
                args.iter_mut().for_each(|arg| *arg = *new.get(arg).unwrap_or(arg));
                let made = self.make(op, width, &args);
                new.insert(term, made);
            }
        }
        roots.iter_mut().for_each(|root| *root = *new.get(root).unwrap_or(root));
    }

    pub(super) fn with(&mut self, term: Term, bindings: &Bindings) -> Term {
        let mut roots = [term];
        self.substitute(&mut roots, bindings);
        roots[0]
    }

    /// The constant that `node` is, if its arguments are constants.
    fn folded(&mut self, node: &Node) -> Option<Term> {
        let values = node.args.iter().map(|&arg| self.value(arg));
        let (values, width): (SmallVec<[_; 3]>, _) = (values.collect::<Option<_>>()?, node.width);
        let amount = |by: &UBig| u32::try_from(by).unwrap_or(width).min(width) as usize;
        let value: IBig = match (&node.op, &values[..]) {
            (Op::Concat, _) => {
                let parts = node.args.iter().zip(&values).rev();
                let push = |all, (&arg, &part)| all << self.width(arg) as usize | part;
                parts.fold(UBig::ZERO, push).into()
            }
            (&Op::Extract(offset), &[a]) => (a >> offset as usize).into(),
            (Op::Spread, &[a]) => -IBig::from(a.clone()),
            (Op::Not, &[a]) => !IBig::from(a.clone()),
            (Op::And, &[a, b]) => (a & b).into(),
            (Op::Or, &[a, b]) => (a | b).into(),
            (Op::Xor, &[a, b]) => (a ^ b).into(),
            (Op::Add, &[a, b]) => (a + b).into(),
            (Op::Sub, &[a, b]) => a.as_ibig() - b.as_ibig(),
            (Op::Mul, &[a, b]) => (a * b).into(),
            (Op::Div, &[a, b]) => if b.is_zero() { UBig::ZERO } else { a / b }.into(),
            (Op::Rem, &[a, b]) => if b.is_zero() { a.clone() } else { a % b }.into(),
            (Op::Shl, &[a, b]) => (a << amount(b)).into(),
            (Op::Lshr, &[a, b]) => (a >> amount(b)).into(),
            (Op::Ashr, &[_, b]) => self.signed_value(node.args[0])? >> amount(b),
            (Op::Eq, &[a, b]) => (a == b).into(),
            (Op::Below, &[a, b]) => (a < b).into(),
            _ => return None,
        };
        drop(values);
        Some(self.constant(width, value))
    }

    /// The most that `node` can be.
    fn bound(&self, node: &Node) -> UBig {
        let most = |position: usize| self.most(node.args[position]);
        let bound = match &node.op {
            Op::Const(value) => return value.clone(),
            Op::Concat => (node.args.iter().rev())
                .fold(UBig::ZERO, |all, &part| all << self.width(part) as usize | self.most(part)),
            &Op::Extract(offset) => most(0) >> offset as usize,
            Op::And => most(0).min(most(1)).clone(),
            Op::Or | Op::Xor => ones(bit_length(most(0).max(most(1)))),
            Op::Add => most(0) + most(1),
            Op::Mul => most(0) * most(1),
            Op::Rem if self.value(node.args[1]).is_some_and(|by| !by.is_zero()) => {
                most(1) - UBig::ONE
            }
            Op::Div | Op::Rem | Op::Lshr => most(0).clone(),
            Op::Ite => most(1).max(most(2)).clone(),
            _ => return ones(node.width),
        };
        bound.min(ones(node.width))
    }
}
