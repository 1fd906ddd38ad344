//! Plants one fault at a time in a copy of the descriptions, and counts those that the lint and the
//! prover find. docs/lint.md gives the method and the figures.

mod corpus;
mod draw;
mod edit;
mod in_td;
mod in_toml;

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use corpus::{Corpus, Effect};
use draw::{Family, Mutant};
use edit::Fault;
use tblgen_rs::prove::{Baseline, Options, Prover};
use tblgen_rs::tables::{Alarm, Changes, Subject};
use tblgen_tests::descriptions::{Descriptions, copy, manifest_and_prelude, workspace};

use crate::in_parallel;

/// How many mutants each family of rules gets, not counting those that do not load or change no table.
const QUOTAS: [(Fault, usize); 3] =
    [(Fault::Corrupt, 24), (Fault::Delete, 11), (Fault::Reorder, 6)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    SameCode,
    OtherCode,
    Linted,
    Refuted,
    Survived,
}

struct Judge {
    original: Descriptions,
    corpus: Corpus,
    prover: Prover,
    baseline: Baseline,
}

fn load(root: &Path) -> Option<(Subject, Descriptions)> {
    let (manifest, prelude) = manifest_and_prelude(root);
    let subject = Subject::load(&manifest, Some(&prelude)).ok()?;
    let descriptions = Descriptions::new(subject.tables()).ok()?;
    Some((subject, descriptions))
}

impl Judge {
    fn new(family: Family) -> Self {
        let (subject, original) = load(workspace()).unwrap();
        let (manifest, prelude) = manifest_and_prelude(workspace());
        let baseline = Baseline::of(&manifest, Some(&prelude)).unwrap();
        // Less than the command's, to save time. That can only lose refutations.
        let mut options = Options::default();
        (options.limits.effort, options.limits.instances) = (300_000, 300);
        options.limits.questions = 4;
        options.timeout = Duration::from_secs(10);
        let prover = Prover::new(options).unwrap_or_else(|error| panic!("{error}"));
        if family == Family::ALL[0] {
            let alarm = subject.alarm(&Changes::default(), &prover, &baseline);
            assert_eq!(alarm, None, "the descriptions must be clean to begin with");
        }
        Self { corpus: Corpus::new(&original), original, prover, baseline }
    }

    /// What becomes of the descriptions at `root`, and the evidence; `None` if they are no mutant.
    fn fate(&self, root: &Path) -> Option<(Fate, String)> {
        let (subject, mutant) = load(root)?;
        let changes = self.original.tables().changes(mutant.tables());
        if changes.names.is_empty() {
            return None;
        }
        Some(match self.corpus.effect(&mutant, &changes) {
            Effect::SameCode => (Fate::SameCode, String::new()),
            Effect::OtherCode => (Fate::OtherCode, String::new()),
            Effect::Breaks(how) => match subject.alarm(&changes, &self.prover, &self.baseline) {
                Some(Alarm::Lint(code, message)) => (Fate::Linted, format!("{code}: {message}")),
                Some(Alarm::Prove(rule)) => (Fate::Refuted, rule),
                None => (Fate::Survived, how),
            },
        })
    }
}

/// Prints a line for each mutant of `family`, which starts with its fate.
fn judge_each(family: Family) {
    let seed = env::var("MUTANT_SEED").map_or(0, |seed| seed.parse().unwrap());
    let (judge, mutants) = (Judge::new(family), draw::all(seed));
    let root = copy();
    for (fault, quota) in QUOTAS {
        let judged = |mutant: &Mutant| {
            let (fate, evidence) = mutant.planted(root.path(), || judge.fate(root.path()))?;
            Some(format!("{fate:?} {mutant}. {:.300}", evidence.replace('\n', " ")))
        };
        let pool = mutants.iter().filter(|each| (each.family, each.edit.fault) == (family, fault));
        pool.filter_map(judged).take(quota).for_each(|line| println!("\n{line}"));
    }
}

/// The fates of the mutants of `family`. Tables that a backend has run on are never freed, so each
/// family has a process of its own: this test again, with `MUTANT_FAMILY` set.
fn fates_in_child(family: Family) -> String {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--nocapture", module_path!().trim_start_matches("values::")])
        .env("MUTANT_FAMILY", format!("{family:?}"))
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "the mutants of {family:?} could not be judged");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs z3"]
fn lint_and_prove_catch_nineteen_in_twenty_of_the_mutants_that_break_a_function() {
    if let Ok(name) = env::var("MUTANT_FAMILY") {
        let family = Family::ALL.into_iter().find(|family| format!("{family:?}") == name);
        return judge_each(family.expect("a family of rules"));
    }
    let fates = [Fate::SameCode, Fate::OtherCode, Fate::Linted, Fate::Refuted, Fate::Survived];
    let rows = in_parallel(Family::ALL.to_vec(), |family| {
        let lines = fates_in_child(family);
        lines
            .lines()
            .filter(|line| line.starts_with("Survived"))
            .for_each(|line| println!("{line}"));
        let counts = fates.map(|fate| lines.matches(&format!("\n{fate:?} ")).count());
        vec![(family, counts)]
    });
    println!("{fates:?}");
    rows.iter().for_each(|(family, counts)| println!("{counts:?} {family:?}"));
    let totals: [usize; 5] = std::array::from_fn(|at| rows.iter().map(|row| row.1[at]).sum());
    let [.., linted, refuted, survived] = totals;
    assert!(totals.iter().sum::<usize>() >= 200, "too few mutants: {totals:?}");
    assert!(linted >= 40 && refuted >= 5, "too few break a function: {totals:?}");
    assert!(linted + refuted >= 19 * survived, "too many survive: {totals:?}");
}
