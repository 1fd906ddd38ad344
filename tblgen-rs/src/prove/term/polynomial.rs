//! Proves sums and products equal by algebra, where a solver would try their bits.
//!
//! Each term is read as the unsigned number that it is, and that is written as a polynomial with
//! integer coefficients. Cutting a number P to k bits gives P - 2^k floor(P / 2^k), where the floor is
//! a new unknown. The carry out of one limb and the carry into the next are the same unknown, so in a
//! right long addition or multiplication they all cancel. Every step is an identity of integers.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::arithmetic::signed_width;
use super::{IBig, Node, Op, Term, Terms, ones, wrapped};

/// A product with more monomials than this is left as an unknown, and likewise a choice.
const MAX_PRODUCT: usize = 1 << 13;
const MAX_CHOICE: usize = 64;

/// Positions in `Algebra::unknowns`, sorted.
type Monomial = SmallVec<[u32; 4]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Polynomial(BTreeMap<Monomial, IBig>);

impl Polynomial {
    fn constant(value: impl Into<IBig>) -> Self {
        let mut sum = Self::default();
        sum.add_term(smallvec![], value.into());
        sum
    }

    fn add_term(&mut self, monomial: Monomial, coefficient: IBig) {
        let sum = self.0.remove(&monomial).unwrap_or_default() + coefficient;
        if !sum.is_zero() {
            self.0.insert(monomial, sum);
        }
    }

    /// `self + factor * other`.
    fn plus(mut self, factor: impl Into<IBig>, other: &Self) -> Self {
        let factor = factor.into();
        other.0.iter().for_each(|(monomial, c)| self.add_term(monomial.clone(), c * &factor));
        self
    }

    fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for ((x, c), (y, d)) in self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b))) {
            let mut monomial: Monomial = x.iter().chain(y).copied().collect();
            monomial.sort_unstable();
            product.add_term(monomial, c * d);
        }
        product
    }

    /// A and B, for which it is 2^k A + B and B's coefficients are as near to 0 as can be.
    fn split(&self, k: u32) -> (Self, Self) {
        let (mut high, mut low) = (Self::default(), Self::default());
        let bias = IBig::from(ones(k - 1));
        for (monomial, coefficient) in &self.0 {
            let rest = IBig::from(wrapped(coefficient + &bias, k)) - &bias;
            high.add_term(monomial.clone(), (coefficient - &rest) >> k as usize);
            low.add_term(monomial.clone(), rest);
        }
        (high, low)
    }
}

fn power(k: u32) -> IBig {
    IBig::ONE << k as usize
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Unknown {
    /// Of a polynomial over 2 to this power.
    Floor(Polynomial, u32),
    /// An operation of this width, on arguments of these widths and values.
    Opaque(Op, u32, Vec<(u32, Polynomial)>),
    /// An operation that is associative and commutative, of this width, on these sorted values.
    Fold(Family, u32, Vec<Polynomial>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Family {
    And,
    Or,
    Xor,
    Extreme { is_signed: bool, is_least: bool },
}

/// The family that `term` is of, and its two operands.
fn family(terms: &mut Terms, term: Term) -> Option<(Family, [Term; 2])> {
    let Node { op, width, args } = terms[term].clone();
    let family = match (op, &args[..]) {
        (Op::And, _) => Family::And,
        (Op::Or, _) => Family::Or,
        (Op::Xor, _) if width > 1 => Family::Xor,
        (Op::Ite, &[test, yes, no]) if terms[test].op == Op::Below => {
            let mut kinds =
                [(false, false), (false, true), (true, false), (true, true)].into_iter();
            let (is_signed, is_least) = kinds.find(|&(is_signed, is_least)| {
                let [a, b] = if is_least { [yes, no] } else { [no, yes] };
                test == if is_signed { terms.less(a, b) } else { terms.below(a, b) }
            })?;
            Family::Extreme { is_signed, is_least }
        }
        _ => return None,
    };
    Some((family, [args[args.len() - 2], args[args.len() - 1]]))
}

#[derive(Default)]
pub(in crate::prove) struct Algebra {
    unknowns: Vec<Unknown>,
    positions: FxHashMap<Unknown, u32>,
    values: FxHashMap<Term, Polynomial>,
    /// The operands of each term that is of a family.
    folds: FxHashMap<Term, (Family, Vec<Polynomial>)>,
}

impl Algebra {
    /// Whether `a` and `b` are shown to be equal where `premises` hold.
    pub(in crate::prove) fn equates(
        terms: &mut Terms,
        premises: &[Term],
        [a, b]: [Term; 2],
    ) -> bool {
        let (mut algebra, width) = (Self::default(), terms.width(a));
        let mut difference = algebra.value(terms, a).plus(-1, &algebra.value(terms, b));
        let is_zero = |difference: &Polynomial| difference.split(width).1.0.is_empty();
        if is_zero(&difference) {
            return true;
        }
        // A premise about the bits of a sum, as that nothing is carried, says that a polynomial is 0.
        let mut zeros = Vec::new();
        for &premise in premises {
            let (term, value) = match (&terms[premise].op, &terms[premise].args[..]) {
                (Op::Not, &[bit]) => (bit, terms.truth(false)),
                (Op::Eq, &[term, value]) => (term, value),
                _ => (premise, terms.truth(true)),
            };
            if matches!(terms[term].op, Op::Extract(_)) {
                zeros.push(algebra.value(terms, term).plus(-1, &algebra.value(terms, value)));
            }
        }
        while let Some(zero) = zeros.pop() {
            let mut units = zero.0.iter().filter(|(_, c)| c.is_one() || (-*c).is_one());
            let Some((pivot, unit)) = units.next_back() else { continue };
            for other in zeros.iter_mut().chain([&mut difference]) {
                let factor = other.0.get(pivot).map_or(IBig::ZERO, |c| -c * unit);
                *other = std::mem::take(other).plus(factor, &zero);
            }
        }
        is_zero(&difference)
    }

    fn value(&mut self, terms: &mut Terms, root: Term) -> Polynomial {
        for term in terms.reachable(&[root]) {
            if !self.values.contains_key(&term) {
                let value =
                    self.special(terms, term).unwrap_or_else(|| self.read(terms, &terms[term]));
                self.values.insert(term, value);
            }
        }
        self.of(terms, root)
    }

    /// The value of a term that flips by a sign, of one of a family, or of signed arithmetic.
    fn special(&mut self, terms: &mut Terms, term: Term) -> Option<Polynomial> {
        let Node { op, width, args } = terms[term].clone();
        let flip = args.iter().position(|&arg| op == Op::Xor && terms[arg].op == Op::Spread);
        if let Some(flip) = flip {
            let (bit, x) =
                (self.of(terms, terms[args[flip]].args[0]), self.of(terms, args[1 - flip]));
            let change = Polynomial::constant(ones(width)).plus(-2, &x);
            return (x.0.len() <= MAX_CHOICE).then(|| x.plus(1, &bit.times(&change)));
        } else if let Some((family, operands)) = family(terms, term) {
            let leaves = operands.iter().flat_map(|operand| match self.folds.get(operand) {
                Some((inner, leaves)) if *inner == family && leaves.len() <= MAX_CHOICE => {
                    leaves.clone()
                }
                _ => vec![self.of(terms, *operand)],
            });
            let mut leaves: Vec<_> = leaves.collect();
            leaves.sort();
            self.folds.insert(term, (family, leaves.clone()));
            return Some(self.unknown(Unknown::Fold(family, width, leaves)));
        }
        let range = matches!(op, Op::Add | Op::Sub | Op::Mul)
            .then(|| terms.exact_range(&op, args[0], args[1]))?;
        (range.0 < IBig::ZERO && signed_width(&range) <= width).then_some(())?;
        let [a, b] = [args[0], args[1]].map(|arg| {
            let (value, is_natural) = (self.of(terms, arg), terms.range(arg).0 >= IBig::ZERO);
            let sign =
                if is_natural { Polynomial::default() } else { self.floor(&value, width - 1) };
            value.plus(-power(width), &sign)
        });
        let exact = match op {
            Op::Mul => (a.0.len() * b.0.len() <= MAX_PRODUCT).then(|| a.times(&b))?,
            _ => a.plus(if op == Op::Add { 1 } else { -1 }, &b),
        };
        // It does not wrap, so this floor is -1 where it is negative, and else 0.
        let sign = self.floor(&exact, width - 1);
        Some(exact.plus(-power(width), &sign))
    }

    fn of(&self, terms: &Terms, term: Term) -> Polynomial {
        let constant = |value: &super::UBig| Polynomial::constant(value.clone());
        terms.value(term).map_or_else(|| self.values[&term].clone(), constant)
    }

    fn unknown(&mut self, unknown: Unknown) -> Polynomial {
        let position = *self.positions.entry(unknown).or_insert_with_key(|unknown| {
            self.unknowns.push(unknown.clone());
            self.unknowns.len() as u32 - 1
        });
        Polynomial([(smallvec![position], IBig::ONE)].into())
    }

    /// floor(`number` / 2^k).
    fn floor(&mut self, number: &Polynomial, k: u32) -> Polynomial {
        if k == 0 {
            return number.clone();
        }
        let (high, mut low) = number.split(k);
        if low.0.keys().all(|monomial| monomial.is_empty()) {
            let is_negative = low.0.values().any(|constant| *constant < IBig::ZERO);
            return high.plus(-1, &Polynomial::constant(is_negative));
        }
        let floors = low.0.iter().filter_map(|(monomial, coefficient)| match monomial[..] {
            [only] if coefficient.is_one() => match &self.unknowns[only as usize] {
                Unknown::Floor(inner, j) => Some((only, inner.clone(), *j)),
                _ => None,
            },
            _ => None,
        });
        let rest = match &floors.collect::<Vec<_>>()[..] {
            // floor((X + floor(P / 2^j)) / 2^k) = floor((2^j X + P) / 2^(j + k)).
            [(only, inner, j)] => {
                low.0.remove(&[*only][..]);
                self.floor(&inner.clone().plus(power(*j), &low), j + k)
            }
            _ => self.unknown(Unknown::Floor(low, k)),
        };
        high.plus(1, &rest)
    }

    /// The lowest `width` bits of `number`, which it has already if it `fits`.
    fn cut(&mut self, number: Polynomial, width: u32, fits: bool) -> Polynomial {
        if fits {
            return number;
        }
        let excess = self.floor(&number, width);
        number.plus(-power(width), &excess)
    }

    fn read(&mut self, terms: &Terms, node: &Node) -> Polynomial {
        let mut values: Vec<_> = node.args.iter().map(|&arg| self.of(terms, arg)).collect();
        let (width, all) = (node.width, ones(node.width));
        let most = |position: usize| terms.most(node.args[position]);
        let size: usize = values.iter().map(|value| value.0.len()).sum();
        match (&node.op, &values[..]) {
            (Op::Concat, _) => {
                let parts = node.args.iter().zip(values).rev();
                let push =
                    |high, (&arg, low): (_, Polynomial)| low.plus(power(terms.width(arg)), &high);
                parts.fold(Polynomial::default(), push)
            }
            (&Op::Extract(offset), [a]) => {
                let high = self.floor(a, offset);
                self.cut(high, width, most(0) >> offset as usize <= all)
            }
            (Op::Spread, [a]) => Polynomial::default().plus(all, a),
            (Op::Not, [a]) => Polynomial::constant(all).plus(-1, a),
            (Op::Add, [a, b]) => self.cut(a.clone().plus(1, b), width, most(0) + most(1) <= all),
            (Op::Sub, [a, b]) => self.cut(a.clone().plus(-1, b), width, false),
            (Op::Xor, [a, b]) if width == 1 => self.cut(a.clone().plus(1, b), 1, false),
            (Op::Mul, [a, b]) if a.0.len() * b.0.len() <= MAX_PRODUCT => {
                self.cut(a.times(b), width, most(0) * most(1) <= all)
            }
            (Op::Below, [a, b]) => {
                let borrow = self.floor(&a.clone().plus(-1, b), terms.width(node.args[0]));
                Polynomial::default().plus(-1, &borrow)
            }
            (Op::Ite, [test, yes, no]) if size <= MAX_CHOICE => {
                no.clone().plus(1, &test.times(&yes.clone().plus(-1, no)))
            }
            _ => {
                if matches!(node.op, Op::Eq | Op::Mul) {
                    values.sort();
                }
                let args = node.args.iter().map(|&arg| terms.width(arg)).zip(values).collect();
                self.unknown(Unknown::Opaque(node.op.clone(), width, args))
            }
        }
    }
}
