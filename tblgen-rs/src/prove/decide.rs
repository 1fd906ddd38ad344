//! Decides one claim, by the cheapest means that will do: simplification under its premises, algebra,
//! the solver on a weaker question, a split into cases, and last the solver on the question itself.

use super::solver::{Answer, Solver};
use super::term::{Algebra, Bindings, Op, Term, Terms};

/// The first tries get this fraction of the effort.
const GLANCE: u32 = 16;

/// The most premises that are put to use by substitution.
const MAX_SUBSTITUTIONS: usize = 200;

/// The most cases of one split.
const MAX_CASES: u32 = 2200;

/// That two terms are equal wherever the premises hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    pub(super) premises: Vec<Term>,
    pub(super) sides: [Term; 2],
}

impl Claim {
    /// What a counterexample meets.
    fn denial(&self, terms: &mut Terms) -> Vec<Term> {
        let equal = terms.equal(self.sides[0], self.sides[1]);
        [&self.premises[..], &[terms.not(equal)]].concat()
    }

    fn with(&self, premises: impl IntoIterator<Item = Term>) -> Self {
        Self { premises: self.premises.iter().copied().chain(premises).collect(), ..*self }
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

pub(super) struct Judge<'a> {
    pub(super) terms: &'a mut Terms,
    pub(super) solver: &'a mut Solver,
    pub(super) effort: u32,
}

impl Judge<'_> {
    /// Whether the claim can fail. A model leaves out the variables that do not matter. One that
    /// is `unlikely` to hold gets only a glance.
    pub(super) fn deny(&mut self, claim: &Claim, unlikely: bool) -> Answer {
        let Some(open) = self.remainder(claim) else { return Answer::Impossible };
        let mut answer = self.glance(&open);
        if unlikely {
            return answer;
        } else if matches!(answer, Answer::TooHard) {
            answer = self.by_cases(&open);
        }
        if matches!(answer, Answer::Impossible | Answer::Failed(_)) {
            return answer;
        }
        let asked = if matches!(answer, Answer::TooHard) { &open } else { claim };
        let denial = asked.denial(self.terms);
        match self.solver.check(self.terms, &denial, self.effort) {
            // Only the claim itself has all the variables.
            Answer::Possible(_) if asked != claim => {
                let denial = claim.denial(self.terms);
                self.solver.check(self.terms, &denial, self.effort)
            }
            answer => answer,
        }
    }

    /// What is left of `claim` without a solver.
    fn remainder(&mut self, claim: &Claim) -> Option<Claim> {
        let is_plain = |terms: &mut Terms, [a, b]: [Term; 2]| {
            let equal = terms.equal(a, b);
            terms.is_ones(equal)
        };
        (!is_plain(self.terms, claim.sides)).then_some(())?;
        let open = claim.simplified(self.terms)?;
        let [a, b] = open.sides;
        let computes = |&term: &Term| matches!(self.terms[term].op, Op::Add | Op::Sub | Op::Mul);
        let has_sums = self.terms.reachable(&open.sides).iter().any(computes);
        (!is_plain(self.terms, open.sides) && !(has_sums && Algebra::equates(self.terms, a, b)))
            .then_some(open)
    }

    /// Asks briefly, with a variable in the place of each product and quotient.
    fn glance(&mut self, claim: &Claim) -> Answer {
        let mut denial = claim.denial(self.terms);
        let mut hard = self.nonlinear(&denial);
        hard.sort_by_key(|&term| std::cmp::Reverse(self.terms.width(term)));
        let mut stand_ins = Bindings::default();
        for (&term, number) in hard.iter().zip((0..=u32::MAX).rev()) {
            let width = self.terms.width(term);
            let mut wider = hard.iter().take_while(|&&other| other != term);
            let whole = wider.find(|&&other| self.terms.extract(other, 0, width) == term);
            let stand_in = match whole {
                Some(whole) => self.terms.extract(stand_ins[whole], 0, width),
                None => self.terms.make(Op::Var(number), width, &[]),
            };
            stand_ins.insert(term, stand_in);
        }
        self.terms.substitute(&mut denial, &stand_ins);
        match self.solver.check(self.terms, &denial, self.effort.div_ceil(GLANCE)) {
            Answer::Possible(_) if !hard.is_empty() => Answer::TooHard,
            answer => answer,
        }
    }

    fn nonlinear(&self, roots: &[Term]) -> Vec<Term> {
        let mut all = self.terms.reachable(roots);
        all.retain(|&term| matches!(self.terms[term].op, Op::Mul | Op::Div | Op::Rem));
        all
    }

    /// Tries each value of a shift's amount, or else each power of two for a factor or a divisor.
    fn by_cases(&mut self, claim: &Claim) -> Answer {
        let terms = &mut *self.terms;
        let is_shift = |&term: &Term| matches!(terms[term].op, Op::Shl | Op::Lshr | Op::Ashr);
        let shift = terms.reachable(&claim.sides[..1]).into_iter().find(is_shift);
        let mut splits: Vec<Vec<Term>> = Vec::new();
        if let Some(shift) = shift.filter(|&shift| terms.width(shift) < MAX_CASES) {
            let (amount, width) = (terms[shift].args[1], terms.width(shift));
            let last = u32::try_from(terms.most(amount)).unwrap_or(width).min(width);
            splits.push((0..=last).map(|by| terms.equals(amount, by.into())).collect());
        }
        let constrained = terms.variables(&claim.premises);
        for product in self.nonlinear(&claim.sides[..1]).into_iter().take(1) {
            for factor in self.terms[product].args.clone().into_iter().rev() {
                let terms = &mut *self.terms;
                if terms.variables(&[factor]).iter().any(|var| constrained.contains(var)) {
                    let (width, one) = (terms.width(factor), terms.int(terms.width(factor), 1));
                    let case = |log: u32| {
                        let log = terms.int(32, log.into());
                        let power = terms.shl(one, log);
                        terms.equal(factor, power)
                    };
                    splits.push((0..width.min(MAX_CASES)).map(case).collect());
                }
            }
        }
        for cases in splits {
            let others = claim.with(cases.iter().map(|&case| self.terms.not(case)));
            let mut answer = self.glance(&others);
            for case in cases {
                if !matches!(answer, Answer::Impossible) {
                    break;
                } else if let Some(open) = self.remainder(&claim.with([case])) {
                    answer = self.glance(&open);
                }
            }
            if !matches!(answer, Answer::TooHard) {
                return answer;
            }
        }
        Answer::TooHard
    }
}
