//! Decides one claim, by the cheapest means that will do: simplification under its premises, algebra,
//! a split into cases, the solver on weaker questions, and last the solver on the question itself.

use super::claim::{Claim, weakened};
use super::effects::MEMORY;
use super::solver::{Answer, Solver};
use super::term::{Algebra, Bindings, Op, Term, Terms};

/// The first tries get this fraction of the effort.
const GLANCE: u32 = 8;

/// The most cases of one split, and the most disjunctions that are split together.
const MAX_CASES: u32 = 2200;
const MAX_DISJUNCTIONS: usize = 3;

/// Some cases, and the condition for all others.
type Split = (Vec<Term>, Term);

pub(super) struct Judge<'a> {
    pub(super) terms: &'a mut Terms,
    pub(super) solver: &'a mut Solver,
    pub(super) effort: u32,
}

fn is_shift(terms: &Terms, term: Term) -> bool {
    matches!(terms[term].op, Op::Shl | Op::Lshr | Op::Ashr)
}

impl Judge<'_> {
    /// Whether the claim can fail. A model leaves out the variables that do not matter. One that
    /// is `unlikely` to hold gets only a glance.
    pub(super) fn deny(&mut self, claim: &Claim, unlikely: bool) -> Answer {
        let Some(mut open) = self.remainder(&claim.sliced(self.terms)) else {
            return Answer::Impossible;
        };
        let answer = match self.terms.calls(&open.sides).is_empty() {
            true => self.by_tactics(&mut open),
            false => self.by_addresses(&mut open),
        };
        match answer.unwrap_or_else(Answer::Failed) {
            Answer::TooHard if !unlikely => match self.ask(&open) {
                Answer::Possible(_) => self.ask(claim),
                answer => answer,
            },
            // Only the claim itself has all the premises and variables.
            Answer::Possible(_) => self.ask(claim),
            answer => answer,
        }
    }

    fn ask(&mut self, claim: &Claim) -> Answer {
        let denial = claim.denial(self.terms);
        self.solver.check(self.terms, &denial, self.effort)
    }

    /// What is left of `claim` without a solver.
    fn remainder(&mut self, claim: &Claim) -> Option<Claim> {
        let is_plain = |terms: &mut Terms, [a, b]: [Term; 2]| {
            let equal = terms.equal(a, b);
            terms.is_ones(equal)
        };
        (!is_plain(self.terms, claim.sides)).then_some(())?;
        let open = claim.simplified(self.terms)?;
        let is_shown = is_plain(self.terms, open.sides)
            || Algebra::equates(self.terms, &open.premises, open.sides);
        (!is_shown).then_some(open)
    }

    /// Asks with a `fraction` of the effort, and without products and quotients.
    fn glance(&mut self, claim: &Claim, fraction: u32) -> Answer {
        if self.solver.allowance == 0 {
            return Answer::TooHard;
        }
        let (denial, effort) = (claim.denial(self.terms), self.effort.div_ceil(fraction));
        let weaker = weakened(self.terms, &denial);
        match self.solver.check(self.terms, weaker.as_ref().unwrap_or(&denial), effort) {
            Answer::Possible(_) if weaker.is_some() => Answer::TooHard,
            answer => answer,
        }
    }

    /// Whether a glance proves `claim`. The error is why the solver has failed.
    fn is_shown(&mut self, claim: &Claim, fraction: u32) -> Result<bool, String> {
        match self.remainder(claim).map(|open| self.glance(&open, fraction)) {
            Some(Answer::Failed(why)) => Err(why),
            answer => Ok(matches!(answer, None | Some(Answer::Impossible))),
        }
    }

    /// Leaves in `open` what is still to be shown.
    fn by_tactics(&mut self, open: &mut Claim) -> Result<Answer, String> {
        if self.by_cases(open, false)? {
            return Ok(Answer::Impossible);
        }
        let usual = self.nothing_is_garbage(open);
        let unusual = open.with([self.terms.not(usual)]);
        if !self.terms.is_ones(usual) && self.is_shown(&unusual, GLANCE)? {
            let Some(rest) = self.remainder(&open.with([usual])) else {
                return Ok(Answer::Impossible);
            };
            *open = rest;
        }
        if self.by_parts(open)? {
            return Ok(Answer::Impossible);
        }
        Ok(match self.glance(open, GLANCE) {
            Answer::TooHard if self.by_cases(open, true)? => Answer::Impossible,
            answer => answer,
        })
    }

    /// If the first bytes that the sides load are at one address, so are those that follow them.
    fn by_addresses(&mut self, open: &mut Claim) -> Result<Answer, String> {
        let [old, new] = open.sides.map(|side| {
            let mut loads = self.terms.calls(&[side]);
            loads.retain(|&call| self.terms[call].op == Op::Call(MEMORY.into()));
            loads.into_iter().map(|load| self.terms[load].args[0]).collect::<Vec<_>>()
        });
        if let (Some(&a), Some(&b)) = (old.first(), new.first())
            && a != b
            && self.terms.width(a) == self.terms.width(b)
            && self.is_shown(&Claim { premises: open.premises.clone(), sides: [a, b] }, GLANCE)?
        {
            let ((base, start), mut moved) = (self.terms.base_and_offset(b), Bindings::default());
            for address in new {
                let (own, offset) = self.terms.base_and_offset(address);
                if own == base && self.terms.width(address) == self.terms.width(a) {
                    let distance = offset.as_ibig() - start.as_ibig();
                    let distance = self.terms.constant(self.terms.width(a), distance);
                    moved.insert(address, self.terms.add(a, distance));
                }
            }
            open.sides[1] = self.terms.with(open.sides[1], &moved);
            if self.remainder(open).is_none() {
                return Ok(Answer::Impossible);
            }
        }
        Ok(self.glance(open, GLANCE))
    }

    /// The condition that each choice between garbage and something else takes the latter.
    fn nothing_is_garbage(&mut self, claim: &Claim) -> Term {
        let (terms, mut all) = (&mut *self.terms, Vec::new());
        for term in terms.reachable(&claim.sides) {
            match (&terms[term].op, &terms[term].args[..]) {
                (Op::Ite, &[test, _, no]) if terms.is_garbage(no) => all.push(test),
                (Op::Ite, &[test, yes, _]) if terms.is_garbage(yes) => all.push(terms.not(test)),
                _ => {}
            }
        }
        all.into_iter().fold(terms.truth(true), |all, each| terms.and(all, each))
    }

    /// Two shifts are equal if their amounts are, and what they shift.
    fn by_parts(&mut self, claim: &Claim) -> Result<bool, String> {
        let [a, b] = claim.sides.map(|side| self.terms[side].clone());
        if a.op != b.op || !is_shift(self.terms, claim.sides[0]) {
            return Ok(false);
        }
        let width = self.terms.width(a.args[1]).max(self.terms.width(b.args[1]));
        let amounts = [a.args[1], b.args[1]].map(|amount| self.terms.zext(amount, width));
        let [amounts, shifted] = [amounts, [a.args[0], b.args[0]]]
            .map(|sides| Claim { premises: claim.premises.clone(), sides });
        Ok(self.is_shown(&amounts, GLANCE)?
            && (self.by_parts(&shifted)? || self.is_shown(&shifted, GLANCE)?))
    }

    /// Whether some split has only cases that hold: without the solver, or else `with_solver`.
    fn by_cases(&mut self, claim: &Claim, with_solver: bool) -> Result<bool, String> {
        let splits = [self.alternatives(claim), self.amounts(claim)];
        'splits: for (cases, rest) in splits.into_iter().flatten().chain(self.powers(claim)) {
            if with_solver && !self.is_shown(&claim.with([rest]), 1)? {
                continue;
            }
            for case in cases {
                let case = claim.with([case]);
                if !(if with_solver {
                    self.is_shown(&case, GLANCE)?
                } else {
                    self.remainder(&case).is_none()
                }) {
                    continue 'splits;
                }
            }
            if with_solver || self.is_shown(&claim.with([rest]), 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each way for the premises that are disjunctions to hold.
    fn alternatives(&mut self, claim: &Claim) -> Option<Split> {
        let terms = &mut *self.terms;
        let either = claim.premises.iter().filter(|&&premise| terms[premise].op == Op::Or);
        let either: Vec<_> =
            either.take(MAX_DISJUNCTIONS).map(|&p| terms[p].args.clone()).collect();
        let mut cases = vec![terms.truth(true)];
        for options in &either {
            let pairs =
                cases.iter().flat_map(|&case| options.iter().map(move |&each| (case, each)));
            cases = pairs.map(|(case, each)| terms.and(case, each)).collect();
        }
        (!either.is_empty()).then(|| (cases, terms.truth(false)))
    }

    /// Each amount of the first shift.
    fn amounts(&mut self, claim: &Claim) -> Option<Split> {
        let terms = &mut *self.terms;
        let mut all = claim.sides.iter().flat_map(|&side| terms.reachable(&[side]));
        let shift = all.find(|&term| is_shift(terms, term) && terms.width(term) < MAX_CASES)?;
        let (amount, width) = (terms[shift].args[1], terms.width(shift));
        let last = u32::try_from(terms.most(amount)).unwrap_or(width).min(width);
        let cases = (0..=last).rev().map(|by| terms.equals(amount, by.into())).collect();
        let last = terms.int(terms.width(amount), last.into());
        Some((cases, terms.below(last, amount)))
    }

    /// Each power of two, for each factor of the match's first product that a premise is about.
    fn powers(&mut self, claim: &Claim) -> Vec<Split> {
        let (terms, mut splits) = (&mut *self.terms, Vec::new());
        let constrained = terms.variables(&claim.premises);
        let product = terms.nonlinear(&claim.sides[..1]).first().map(|&first| terms[first].clone());
        for factor in product.into_iter().flat_map(|product| product.args).rev() {
            let width = terms.width(factor);
            if width < MAX_CASES
                && terms.variables(&[factor]).iter().any(|v| constrained.contains(v))
            {
                let one = terms.int(width, 1);
                let case = |log: u32| {
                    let log = terms.int(u32::BITS, log.into());
                    let power = terms.shl(one, log);
                    terms.equal(factor, power)
                };
                let cases: Vec<_> = (0..width).rev().map(case).collect();
                let (less, is_zero) = (terms.sub(factor, one), terms.equals(factor, 0));
                let others = terms.and(factor, less);
                let has_others = terms.any(others);
                splits.push((cases, terms.or(is_zero, has_others)));
            }
        }
        splits
    }
}
