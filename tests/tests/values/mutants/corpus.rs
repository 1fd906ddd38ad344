//! Decides whether a mutant changes behaviour, by compiling and simulating the functions of the value
//! tests. It asks neither the lint nor the prover.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use amdgpu_backend::watch::Watch;
use amdgpu_backend::{Module, Options};
use fastrand::Rng;
use tblgen_rs::tables::Changes;
use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::explain::{Entry, Stage as Pass};
use tblgen_tests::descriptions::{Descriptions, workspace};
use tblgen_tests::values::{Checker, Job, Stage, cases, processors};

use crate::{files, in_parallel, random_programs, sized_job};

/// How many functions are tried for each rule or row that differs, and for each of their opcodes.
const SAMPLE: usize = 48;

/// How many are compiled for one mutant, and how many of those whose code differs are simulated.
const MOST_COMPILED: usize = 600;
const MOST_SIMULATED: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// Every function gets the code that it got before.
    SameCode,
    /// Some get other code, which computes the same.
    OtherCode,
    /// This function no longer compiles, or computes something else.
    Breaks(String),
}

pub(super) struct Corpus {
    /// Each with the code that it gets from the original descriptions.
    programs: Vec<(Job, String)>,
    /// Positions in `programs`, shuffled.
    firing: BTreeMap<Entry<'static>, Vec<usize>>,
    holding: BTreeMap<(Pass, OpcodeId), Vec<usize>>,
}

impl Corpus {
    pub(super) fn new(original: &Descriptions) -> Self {
        let mut compiled = in_parallel(jobs(), |job| {
            let mut module = Module::parse("in.mir", &job.mir).unwrap();
            let options = Options::new(&job.processor, &job.features).unwrap();
            let (options, mut logs) = (options.tables(original.for_backend()), Vec::new());
            module.compile_watched(&options, &Watch::default(), &mut |log| logs.push(log)).unwrap();
            let fired: BTreeSet<_> =
                logs.iter().flat_map(|log| log.fired.keys()).copied().collect();
            let held: BTreeSet<_> = logs.iter().flat_map(|log| &log.looked_up).copied().collect();
            vec![(job, module.to_string(), fired, held)]
        });
        compiled.sort_by(|a, b| {
            (&a.0.mir, &a.0.processor, &a.0.features).cmp(&(
                &b.0.mir,
                &b.0.processor,
                &b.0.features,
            ))
        });
        Rng::with_seed(0).shuffle(&mut compiled);
        let (programs, firing, holding) = Default::default();
        let mut corpus = Self { programs, firing, holding };
        for (at, (job, code, fired, held)) in compiled.into_iter().enumerate() {
            fired.into_iter().for_each(|entry| corpus.firing.entry(entry).or_default().push(at));
            held.into_iter().for_each(|key| corpus.holding.entry(key).or_default().push(at));
            corpus.programs.push((job, code));
        }
        corpus
    }

    pub(super) fn effect(&self, mutant: &Descriptions, changes: &Changes) -> Effect {
        let (mut checker, mut simulated) = (Checker::new(mutant).only(Stage::Selected), 0);
        for (job, code) in self.affected(changes).map(|at| &self.programs[at]) {
            let compiled = match checker.compile(job, Stage::Selected) {
                Ok(compiled) if compiled.mir == *code => continue,
                Ok(compiled) => compiled,
                Err(invalid) => return Effect::Breaks(invalid),
            };
            if simulated < MOST_SIMULATED || !compiled.errors.is_empty() {
                simulated += 1;
                let findings = checker.check_against(job, &[compiled]).unwrap();
                if let Some(finding) = findings.iter().find(|finding| !finding.agrees()) {
                    return Effect::Breaks(finding.to_string());
                }
            }
        }
        if simulated == 0 { Effect::SameCode } else { Effect::OtherCode }
    }

    /// Programs from each changed rule, row and opcode in turn, so that the rare ones have their share.
    fn affected(&self, changes: &Changes) -> impl Iterator<Item = usize> {
        let is_changed = |entry: &Entry<'_>| {
            let (Entry::Rule(name) | Entry::Step(name, _) | Entry::BankRule(name, _)) = *entry;
            changes.names.contains(name)
        };
        let firing = self.firing.iter().filter(|each| is_changed(each.0)).map(|each| each.1);
        let holding = self.holding.iter().filter(|each| changes.opcodes.contains(&each.0.1));
        let groups: Vec<_> = firing.chain(holding.map(|each| each.1)).collect();
        let turns = (0..SAMPLE).flat_map(|turn| groups.iter().filter_map(move |g| g.get(turn)));
        let mut seen = BTreeSet::new();
        let distinct: Vec<_> = turns.copied().filter(|&at| seen.insert(at)).collect();
        distinct.into_iter().take(MOST_COMPILED)
    }
}

/// One function each, but for those of one MIR file.
fn jobs() -> Vec<Job> {
    let folder = workspace().join("tests/fixtures/values");
    let mut jobs = Vec::new();
    for path in files(&folder, "cases") {
        let add = |case: &str, variables: &BTreeMap<&str, Vec<&str>>| {
            for (_, mir) in cases::functions(case, variables) {
                jobs.extend(variables["targets"].iter().map(|target| Job::new(&mir, target)));
            }
        };
        cases::for_each(&fs::read_to_string(path).unwrap(), add).unwrap();
    }
    for text in files(&folder, "mir").into_iter().map(|path| fs::read_to_string(path).unwrap()) {
        jobs.extend(processors().map(|processor| sized_job(&text, processor)));
    }
    jobs.extend(random_programs::jobs(random_programs::SEEDS).into_iter().map(|each| each.0));
    jobs
}
