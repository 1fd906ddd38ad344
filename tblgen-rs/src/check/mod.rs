//! Checks of a target's rules as a whole.
//!
//! `seeds` lists the instructions that a program may hold, and `search` follows them through the
//! stages, by the runtime's own lookups and matcher, on programs that have types but no values.
//! `examples` makes up a program for each rule that needs more than one instruction to match.
//!
//! The other checks read the rules alone. `logic` turns them into formulas, with which `overlap`,
//! `shadows` and `availability` prove what they say for all programs.

mod availability;
pub(crate) mod banks;
mod build;
mod combines;
pub(crate) mod context;
mod cycles;
mod dead;
mod declarations;
pub(crate) mod draft;
pub(crate) mod examples;
pub(crate) mod finding;
mod gaps;
mod grow;
pub(crate) mod lists;
mod logic;
mod loops;
pub(crate) mod machines;
mod overlap;
pub(crate) mod prospects;
pub(crate) mod search;
pub(crate) mod seeds;
mod shadows;
pub(crate) mod shape;
pub(crate) mod sketch;
pub(crate) mod steps;
pub(crate) mod ties;
mod unsigned;
pub(crate) mod unused;
pub(crate) mod walk;
pub(crate) mod witness;
pub(crate) mod world;

use std::collections::BTreeSet;

use context::Context;
use examples::Tried;
use finding::{Finding, Hole};
use lists::Tables;
use logic::Logic;
use search::Search;
use tblgen_runtime::OpcodeId;

use crate::model::Target;

/// All that the lint has learnt about a target.
pub(crate) struct Report<'r> {
    /// The worst first.
    pub(crate) findings: Vec<Finding>,
    pub(crate) holes: Vec<Hole>,
    pub(crate) search: Search<'r>,
    pub(crate) tried: Vec<Tried<'r>>,
}

pub(crate) fn lint<'r>(target: &Target<'r>, cx: &Context<'r>) -> Report<'r> {
    let mut search = Search::new(cx, seeds::all(cx));
    let tried = examples::try_rules(cx, &mut search);
    let reporter = finding::Reporter { target, cx, search: &search };
    let ((mut findings, holes), endless) =
        rayon::join(|| gaps::report(&reporter), || cycles::report(&reporter));
    findings.extend(endless);
    findings.extend(combines::report(&reporter, &tried));
    add_static_findings(&reporter, &tried, &mut findings);
    findings.sort_by(|a, b| (a.code, a.place, &a.message).cmp(&(b.code, b.place, &b.message)));
    Report { findings, holes, search, tried }
}

/// The part of what [`lint`] finds that the declared instructions of `opcodes` lead to by themselves.
pub(crate) fn faults_from<'r>(
    target: &Target<'r>,
    cx: &Context<'r>,
    opcodes: &BTreeSet<OpcodeId>,
) -> Vec<Finding> {
    let signatures = cx.signatures.iter().filter(|s| s.opcodes.iter().any(|o| opcodes.contains(o)));
    let seeds = signatures.flat_map(|signature| seeds::of(cx, signature));
    let search = Search::new(cx, seeds.filter(|seed| opcodes.contains(&seed.0.opcode)));
    let reporter = finding::Reporter { target, cx, search: &search };
    let mut findings = gaps::report(&reporter).0;
    findings.extend(cycles::report(&reporter));
    findings
}

fn add_static_findings<'r>(
    reporter: &finding::Reporter<'_, 'r>,
    tried: &[Tried<'r>],
    findings: &mut Vec<Finding>,
) {
    let tables = Tables::new(reporter.target);
    let lists = tables.lists(reporter.target, reporter.cx.generic("COPY"));
    // What lies behind a fault is never reached, and is not to blame for that.
    let is_whole = findings.is_empty();
    let of_order = || {
        let logic = &mut Logic::new(reporter.cx);
        let mut found = dead::rows(reporter, logic, &tables, is_whole);
        found.extend(dead::rules(reporter, logic, &lists, tried, is_whole));
        found.extend(overlap::report(reporter, logic));
        found
    };
    let (more, ()) = rayon::join(of_order, || {
        findings.extend(unsigned::report(reporter, is_whole));
        findings.extend(declarations::report(reporter, &lists));
        findings.extend(unused::report(reporter, &tables, &lists));
        availability::report(reporter, &mut Logic::new(reporter.cx), &tables, &lists, findings);
    });
    findings.extend(more);
}
