//! Checks of a target's rules as a whole.
//!
//! `seeds` lists the instructions that a program may hold, and `search` follows them through the
//! stages, by the runtime's own lookups and matcher, on programs that have types but no values.
//! `examples` makes up a program for each rule that needs more than one instruction to match.

pub(crate) mod banks;
mod build;
mod combines;
pub(crate) mod context;
mod cycles;
mod dead;
pub(crate) mod draft;
pub(crate) mod examples;
pub(crate) mod finding;
mod gaps;
mod grow;
pub(crate) mod machines;
pub(crate) mod prospects;
pub(crate) mod search;
pub(crate) mod seeds;
pub(crate) mod shape;
pub(crate) mod sketch;
pub(crate) mod steps;
mod unsigned;
pub(crate) mod unused;
pub(crate) mod walk;
pub(crate) mod witness;
pub(crate) mod world;

use context::Context;
use examples::Tried;
use finding::{Finding, Hole};
use search::Search;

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
    let (mut findings, holes) = gaps::report(&reporter);
    findings.extend(cycles::report(&reporter));
    findings.extend(combines::report(&reporter, &tried));
    // What lies behind a fault is never reached, and is not to blame for that.
    if findings.is_empty() {
        findings.extend(dead::rows(&reporter));
        findings.extend(unsigned::report(&reporter));
    }
    findings.extend(dead::rules(&reporter, &tried));
    findings.sort_by(|a, b| (a.code, a.place, &a.message).cmp(&(b.code, b.place, &b.message)));
    Report { findings, holes, search, tried }
}
