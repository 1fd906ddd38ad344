//! A quick way to tell that two formulas cannot both hold, for checks that ask about every pair.

use tblgen_runtime::rules::Operator as Op;

use super::solve::{Case, conjuncts, settled};
use super::terms::{Head, Term, Terms};

/// The constants that a formula says outright that terms are, in each of the ways in which it can
/// hold. A pattern has several ways if it holds commutable instructions.
pub(crate) struct Outline {
    common: Case,
    /// Never empty.
    ways: Vec<Case>,
}

impl Outline {
    pub(super) fn of(terms: &Terms<'_>, formula: Term) -> Self {
        let choices = conjuncts(terms, &formula).iter().map(|&part| &terms[part]);
        let ways = choices
            .filter(|node| node.head == Head::Op(Op::Or))
            .map(|node| node.args.iter().map(|&way| settled(terms, way)).collect::<Vec<_>>())
            .find(|ways| ways.iter().all(|way| !way.is_empty()));
        Self { common: settled(terms, formula), ways: ways.unwrap_or_else(|| vec![Case::new()]) }
    }

    /// Whether, in any two ways, the formulas say that one thing is two different constants.
    pub(crate) fn excludes(&self, other: &Self) -> bool {
        let clash =
            |a: &Case, b: &Case| a.iter().any(|a| b.iter().any(|b| a.0 == b.0 && a.1 != b.1));
        let fails = |own: &Case| {
            clash(own, &other.common)
                || other.ways.iter().all(|way| clash(way, own) || clash(way, &self.common))
        };
        clash(&self.common, &other.common) || self.ways.iter().all(fails)
    }
}
