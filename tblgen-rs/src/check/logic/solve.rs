//! Whether a formula can hold, by splitting it into cases.
//!
//! "No" is a proof. "Yes" only says that no contradiction was found: two terms that differ are taken
//! to have nothing to do with each other.

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_runtime::rules::Operator as Op;

use super::terms::{Args, Constant, Head, Term, Terms};
use crate::check::machines::Machines;

/// The most cases that are tried for one question.
const MAX_CASES: usize = 4096;

/// What some terms are in one case.
pub(super) type Case = Vec<(Term, Term)>;

/// A term that is compared with a constant.
#[derive(Clone, Copy)]
struct Comparison<'r> {
    whole: Term,
    subject: Term,
    constant: Constant<'r>,
}

pub(super) struct Solver<'a, 'r> {
    terms: &'a mut Terms<'r>,
    /// For each feature, the machines that have it. Without this, any features may go together.
    having: Option<&'a [Machines]>,
    refuted: FxHashSet<(Term, Machines)>,
    cases_left: usize,
}

impl<'a, 'r> Solver<'a, 'r> {
    pub(super) fn new(terms: &'a mut Terms<'r>, having: Option<&'a [Machines]>) -> Self {
        Self { terms, having, refuted: FxHashSet::default(), cases_left: MAX_CASES }
    }

    /// Some of `machines` on which `formula` may hold, unless it holds on none.
    pub(super) fn solve(&mut self, formula: Term, machines: Machines) -> Option<Machines> {
        if formula == Term::FALSE || !self.refuted.insert((formula, machines)) {
            return None;
        } else if formula == Term::TRUE || self.cases_left == 0 {
            return Some(machines);
        }
        self.cases_left -= 1;
        self.split(formula, machines).into_iter().find_map(|(case, machines)| {
            let oldest = case.iter().map(|each| each.0).min()?;
            let rest = replace(self.terms, formula, oldest, &mut case.into_iter().collect());
            self.solve(rest, machines)
        })
    }

    /// Cases of which one must hold, each with its machines.
    fn split(&mut self, formula: Term, machines: Machines) -> Vec<(Case, Machines)> {
        let settled = settled(self.terms, formula);
        if !settled.is_empty() {
            return vec![(settled, machines)];
        }
        let atom = self.first_atom(self.most_pressing(formula));
        if matches!(self.terms[atom].head, Head::Has(_) | Head::On(_)) {
            return self.either(atom, machines);
        }
        // A type goes before what is computed from it, for it tells that too.
        let (all, parts) = (self.comparisons(formula), self.terms.parts(atom));
        let types = all.iter().filter(|each| matches!(each.constant, Constant::Type(_)));
        let ty = types.map(|each| each.subject).filter(|ty| parts.contains(ty)).min();
        let subject = ty.or_else(|| Some(comparison(self.terms, atom)?.subject));
        if let Some(subject) = subject {
            let own: Vec<_> = all.into_iter().filter(|each| each.subject == subject).collect();
            return self.values(subject, &own).into_iter().map(|case| (case, machines)).collect();
        }
        self.either(atom, machines)
    }

    /// The part of `formula` that leaves the least choice.
    fn most_pressing(&self, formula: Term) -> Term {
        let freedom = |&part: &Term| {
            let node = &self.terms[part];
            let node =
                if node.head == Head::Op(Op::Not) { &self.terms[node.args[0]] } else { node };
            match node.head {
                Head::Has(_) | Head::On(_) => 0,
                Head::Op(Op::And | Op::Or) => node.args.len(),
                _ => 1,
            }
        };
        conjuncts(self.terms, &formula).iter().copied().min_by_key(freedom).unwrap_or(formula)
    }

    /// `atom` holds, or it does not.
    fn either(&self, atom: Term, machines: Machines) -> Vec<(Case, Machines)> {
        let (yes, no) = match (self.terms[atom].head, self.having) {
            (Head::Has(feature), Some(having)) => {
                (machines & having[feature.index()], machines - having[feature.index()])
            }
            (Head::On(some), Some(_)) => (machines & some, machines - some),
            _ => (machines, machines),
        };
        // Two things that are equal are one.
        let holds = match (self.terms[atom].head, &self.terms[atom].args[..]) {
            (Head::Op(Op::Eq), &[older, younger]) => (younger, older),
            _ => (atom, Term::TRUE),
        };
        let cases = [(vec![holds], yes), (vec![(atom, Term::FALSE)], no)];
        cases.into_iter().filter(|case| !case.1.is_empty()).collect()
    }

    /// The first condition in `term` that holds no other.
    fn first_atom(&self, term: Term) -> Term {
        let node = &self.terms[term];
        let inner = match node.head {
            Head::Op(Op::And | Op::Or | Op::Not | Op::Choose) => node.args.first(),
            _ => node.args.iter().find(|&&arg| self.terms[arg].has_choice),
        };
        inner.map_or(term, |&inner| self.first_atom(inner))
    }

    fn comparisons(&self, formula: Term) -> Vec<Comparison<'r>> {
        let (mut all, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![formula]);
        while let Some(term) = pending.pop() {
            all.extend(comparison(self.terms, term).filter(|_| !self.terms[term].has_choice));
            let may_hold_some = |arg: &&Term| {
                let node = &self.terms[**arg];
                node.has_choice
                    || matches!(node.head, Head::Op(Op::And | Op::Or | Op::Not | Op::Eq | Op::Lt))
            };
            let args = self.terms[term].args.iter().rev().filter(may_hold_some);
            pending.extend(args.filter(|&&arg| seen.insert(arg)));
        }
        all
    }

    /// `subject` is one of the constants that it is compared with, or lies between them.
    fn values(&mut self, subject: Term, compared: &[Comparison<'r>]) -> Vec<Case> {
        let is_positive = matches!(self.terms[subject].head, Head::Op(Op::SizeOf | Op::CountOf));
        let can_be = |int: i128| !is_positive || int > 0;
        let (mut cases, mut between) = (Vec::new(), Vec::new());
        for each in compared {
            if let Constant::Int(int) = each.constant {
                between.extend([int.saturating_sub(1), int.saturating_add(1)].map(Some));
                if !can_be(int) {
                    between.push(Some(1));
                    continue;
                }
            } else {
                between.push(None);
            }
            let case = vec![(subject, self.terms.constant(each.constant))];
            if !cases.contains(&case) {
                cases.push(case);
            }
        }
        let is_named = |int| compared.iter().any(|each| each.constant == Constant::Int(int));
        between.retain(|other| other.is_none_or(|int| can_be(int) && !is_named(int)));
        for other in between {
            let outcome = |each: &Comparison<'_>| {
                let node = &self.terms[each.whole];
                let holds = match (node.head, other, each.constant) {
                    (Head::Op(Op::Lt), Some(own), Constant::Int(int)) => {
                        (own < int) == (node.args[0] == subject)
                    }
                    _ => false,
                };
                (each.whole, Term::truth(holds))
            };
            let case: Case = compared.iter().map(outcome).collect();
            if !cases.contains(&case) {
                cases.push(case);
            }
        }
        cases
    }
}

fn comparison<'r>(terms: &Terms<'r>, whole: Term) -> Option<Comparison<'r>> {
    let (Head::Op(Op::Eq | Op::Lt), &[a, b]) = (terms[whole].head, &terms[whole].args[..]) else {
        return None;
    };
    let of =
        |subject, other| Some(Comparison { whole, subject, constant: terms.as_constant(other)? });
    of(a, b).or_else(|| of(b, a))
}

pub(super) fn conjuncts<'a>(terms: &'a Terms<'_>, formula: &'a Term) -> &'a [Term] {
    let node = &terms[*formula];
    if node.head == Head::Op(Op::And) { &node.args } else { std::slice::from_ref(formula) }
}

/// The constants that `formula` says outright that terms are. What is computed is left out, for it
/// must first be seen whether it agrees with what it is computed from.
pub(super) fn settled(terms: &Terms<'_>, formula: Term) -> Case {
    let equation = |&part: &Term| {
        let subject =
            comparison(terms, part).filter(|_| terms[part].head == Head::Op(Op::Eq))?.subject;
        let is_given = matches!(terms[subject].head, Head::Fact(_) | Head::Op(Op::TypeAt));
        let constant = terms[part].args.iter().find(|&&side| side != subject)?;
        is_given.then_some((subject, *constant))
    };
    conjuncts(terms, &formula).iter().filter_map(equation).collect()
}

/// `term`, with what `known` says in the place of its parts. `known` learns what they became.
/// It says nothing of those before `oldest`.
fn replace(
    terms: &mut Terms<'_>,
    term: Term,
    oldest: Term,
    known: &mut FxHashMap<Term, Term>,
) -> Term {
    if term < oldest {
        return term;
    } else if let Some(&new) = known.get(&term) {
        return new;
    } else if terms[term].args.is_empty() {
        return term;
    }
    let head = terms[term].head;
    let decisive = match head {
        Head::Op(Op::And) => Some(Term::FALSE),
        Head::Op(Op::Or) => Some(Term::TRUE),
        _ => None,
    };
    let mut args = Args::new();
    for position in 0..terms[term].args.len() {
        args.push(replace(terms, terms[term].args[position], oldest, known));
        if args.last() == decisive.as_ref() {
            break;
        }
    }
    let new = if args == terms[term].args { term } else { terms.make(head, &args) };
    known.insert(term, new);
    new
}
