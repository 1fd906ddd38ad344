//! Proves that rules compute what they match. docs/prove.md says what that covers. Not a stable
//! interface.
//!
//! `plan` takes from the lint's search the instructions that each rule is offered. `matcher` and
//! `eval` run the rule on one, with terms for its constants, once for each `path` through it. `wiring`
//! runs the declared meanings of what was matched and of what was built, `claims` compares them, and
//! `decide` settles each claim. `replay` runs the same wiring on numbers, with the runtime's evaluator.

mod build;
mod cache;
mod claim;
mod claims;
mod content;
mod counterexample;
mod decide;
mod effects;
mod eval;
mod floats;
mod graph;
mod integers;
mod knowledge;
mod matcher;
mod meaning;
mod path;
mod plan;
mod primitives;
mod replay;
mod report;
mod rough;
mod rule;
mod run;
mod sample;
mod solver;
mod term;
mod wiring;

use std::path::PathBuf;
use std::time::Duration;

pub use content::Class;
pub use counterexample::Counterexample;
pub use report::{Counts, Outcome, Report};
pub use rule::Verdict;
pub use run::{Baseline, Progress, Prover};
use serde::{Deserialize, Serialize};

/// How a rule stands. The later are worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It never builds anything, so there is nothing to prove.
    Unused,
    /// Every instance computes what it matches.
    Proved,
    /// Neither proved nor refuted.
    #[default]
    Unknown,
    /// Its conditions cannot hold.
    Vacuous,
    /// It goes wrong on some inputs.
    Refuted,
}

/// How far the prover goes. A verdict depends on these, and on no clock.
#[derive(Clone, Debug, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// The size of the widest scalar or element that is tried.
    pub width: u32,
    /// z3's `rlimit` for one question.
    pub effort: u32,
    /// The most instances of one rule.
    pub instances: usize,
    /// The most questions to z3 about one rule. An integer rule gets more.
    pub questions: usize,
    /// Unless 0, each instance is not proved, but checked against the evaluator on so many inputs.
    pub audits: usize,
}

impl Limits {
    /// Those of the command.
    pub const DEFAULT: Self =
        Self { width: 128, effort: 4_000_000, instances: 4000, questions: 64, audits: 0 };
}

/// What a [`Prover`] works with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solver.
    pub z3: PathBuf,
    /// How far it goes.
    pub limits: Limits,
    /// How long one question may take by the clock.
    pub timeout: Duration,
    /// The folder that keeps verdicts between runs.
    pub cache: Option<PathBuf>,
    /// If there are any, only the rules whose name or file matches one of these are proved.
    pub filters: Vec<glob::Pattern>,
    /// If there are any, only the rules of these classes are.
    pub classes: Vec<Class>,
}

impl Default for Options {
    fn default() -> Self {
        let (cache, filters, classes) = Default::default();
        let timeout = Duration::from_secs(60);
        Self { z3: "z3".into(), limits: Limits::DEFAULT, timeout, cache, filters, classes }
    }
}
