//! A claim, and what follows from its premises by substitution.

use rustc_hash::FxHashSet;

use super::term::{Bindings, Op, Term, Terms};

/// The most premises that are put to use by substitution.
const MAX_SUBSTITUTIONS: usize = 200;

/// That two terms are equal wherever the premises hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    pub(super) premises: Vec<Term>,
    pub(super) sides: [Term; 2],
}

impl Claim {
    /// What a counterexample meets.
    pub(super) fn denial(&self, terms: &mut Terms) -> Vec<Term> {
        let equal = terms.equal(self.sides[0], self.sides[1]);
        [&self.premises[..], &[terms.not(equal)]].concat()
    }

    pub(super) fn with(&self, premises: impl IntoIterator<Item = Term>) -> Self {
        Self { premises: self.premises.iter().copied().chain(premises).collect(), ..*self }
    }

    /// One that implies this, without the premises that share no variable with its sides.
    pub(super) fn sliced(&self, terms: &Terms) -> Self {
        let mut reached: FxHashSet<_> = terms.variables(&self.sides).into_iter().collect();
        let mut left: Vec<_> = self.premises.iter().map(|&p| (p, terms.variables(&[p]))).collect();
        while let Some(at) = left.iter().position(|each| each.1.iter().any(|v| reached.contains(v)))
        {
            reached.extend(left.swap_remove(at).1);
        }
        let is_kept = |premise: &&Term| left.iter().all(|each| each.0 != **premise);
        Self { premises: self.premises.iter().filter(is_kept).copied().collect(), ..*self }
    }

    /// One that implies this, with the premises put to use. There is none if they cannot hold.
    pub(super) fn simplified(&self, terms: &mut Terms) -> Option<Self> {
        let (mut pending, mut kept, mut sides) = (self.premises.clone(), Vec::new(), self.sides);
        let mut budget = MAX_SUBSTITUTIONS;
        while let Some(premise) = pending.pop() {
            let inner = (terms[premise].op == Op::Not).then(|| terms[premise].args[0]);
            if terms.is_zero(premise) {
                return None;
            } else if terms[premise].op == Op::And {
                pending.extend(&terms[premise].args);
            } else if let Some(either) = inner.filter(|&inner| terms[inner].op == Op::Or) {
                pending.extend(terms[either].args.clone().into_iter().map(|arg| terms.not(arg)));
            } else if budget == 0 {
                kept.push(premise);
            } else if !terms.is_ones(premise) {
                budget -= 1;
                let (old, new) = consequence(terms, premise);
                let mut all = [&sides[..], &pending, &kept].concat();
                terms.substitute(&mut all, &[(old, new)].into_iter().collect());
                sides = [all[0], all[1]];
                let now = all.split_off(2 + pending.len());
                pending = all.split_off(2);
                pending.extend(now.iter().filter(|each| !kept.contains(each)));
                kept.retain(|each| now.contains(each));
                if !matches!(terms[old].op, Op::Var(_)) {
                    kept.push(premise);
                }
            }
        }
        Some(Self { premises: kept, sides })
    }
}

/// A term, and what it equals where `premise` holds.
fn consequence(terms: &mut Terms, premise: Term) -> (Term, Term) {
    let is_variable = |terms: &Terms, term: Term| matches!(terms[term].op, Op::Var(_));
    let is_slice = |term: Term| match terms[term].op {
        Op::Extract(_) => is_variable(terms, terms[term].args[0]),
        _ => is_variable(terms, term),
    };
    let (old, new) = match (&terms[premise].op, &terms[premise].args[..]) {
        (Op::Not, &[inner]) => (inner, terms.truth(false)),
        (Op::Eq, &[a, b]) if terms.value(b).is_some() => (a, b),
        (Op::Eq, &[a, b]) if is_slice(a) && terms[b].op == Op::Spread => (a, b),
        (Op::Eq, &[a, b]) if is_slice(b) && (is_slice(a) || terms[a].op == Op::Spread) => (b, a),
        _ => (premise, terms.truth(true)),
    };
    match (&terms[old].op, &terms[old].args[..]) {
        (&Op::Extract(offset), &[whole]) if is_variable(terms, whole) => {
            (whole, terms.insert(whole, offset, new))
        }
        _ => (old, new),
    }
}

/// The same premises, but no other holds a one-bit variable that is itself among them. Premises
/// about the elements of a vector then have no variable in common.
pub(super) fn untangled(terms: &mut Terms, premises: &[Term]) -> Vec<Term> {
    let (mut pending, mut all) = (premises.to_vec(), Vec::new());
    while let Some(premise) = pending.pop() {
        match terms[premise].op {
            Op::And => pending.extend(&terms[premise].args),
            _ => all.push(premise),
        }
    }
    let (bits, mut rest): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|&premise| matches!(terms[premise].op, Op::Var(_)));
    let bindings: Bindings = bits.iter().map(|&bit| (bit, terms.truth(true))).collect();
    terms.substitute(&mut rest, &bindings);
    [bits, rest].concat()
}

/// Conditions that can hold if these can, with a variable in the place of each product and quotient.
/// There are none if there is nothing to replace.
pub(super) fn weakened(terms: &mut Terms, conditions: &[Term]) -> Option<Vec<Term>> {
    let mut hard = terms.nonlinear(conditions);
    hard.sort_by_key(|&term| std::cmp::Reverse(terms.width(term)));
    let (mut stand_ins, mut bounds) = (Bindings::default(), Vec::new());
    for (&term, number) in hard.iter().zip((0..=u32::MAX / 2).rev()) {
        let width = terms.width(term);
        let mut wider = hard.iter().take_while(|&&other| other != term);
        let stand_in = match wider.find(|&&other| terms.extract(other, 0, width) == term) {
            Some(whole) => terms.extract(stand_ins[whole], 0, width),
            None => terms.variable(number, width, false),
        };
        let most = terms.constant(width, terms.most(term).clone());
        let exceeds = terms.below(most, stand_in);
        bounds.push(terms.not(exceeds));
        stand_ins.insert(term, stand_in);
    }
    let mut conditions = (!hard.is_empty()).then(|| conditions.to_vec())?;
    terms.substitute(&mut conditions, &stand_ins);
    Some([conditions, bounds].concat())
}
