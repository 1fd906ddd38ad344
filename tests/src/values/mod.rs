//! Checks in the simulator that compiling keeps the values of functions.

pub mod cases;
pub mod launch;
pub mod llvm;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use amdgpu_backend::{Module, Options, Pass, Tables};
use amdgpu_sim::{Routine, Trials, Verdict, compare_each};
use amdgpu_tables::meanings::MEANINGS;
use tblgen_runtime::meaning::Meanings;

use crate::descriptions::Descriptions;

/// The name of each processor, except one that has just an earlier one's features, and so its code.
pub fn processors() -> impl Iterator<Item = &'static str> {
    let mut seen = HashSet::new();
    let rows = amdgpu_tables::features::SUBTARGETS.processors().iter();
    rows.filter(move |row| seen.insert(row.feature_set())).map(|row| row.name)
}

/// A MIR file, and what to compile it for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// The file's text.
    pub mir: String,
    /// As for `--mcpu`.
    pub processor: String,
    /// As for `--mattr`.
    pub features: String,
    /// The IR that it was translated from, since llc cannot read back all the MIR that it prints.
    pub ir: Option<String>,
}

impl Job {
    /// `target` is a processor, which a colon and features may follow.
    pub fn new(mir: &str, target: &str) -> Self {
        let (processor, features) = target.split_once(':').unwrap_or((target, ""));
        Self { mir: mir.into(), processor: processor.into(), features: features.into(), ir: None }
    }

    /// Leaves out the functions whose names do not hold `text`.
    pub fn retain(&mut self, text: &str) {
        let is_kept = |document: &&str| name_of(document).is_none_or(|name| name.contains(text));
        self.mir = self.mir.split("\n---").filter(is_kept).collect::<Vec<_>>().join("\n---");
    }
}

/// Checks all that was selected for `module`.
///
/// # Errors
/// With the report, if anything is wrong.
pub fn verify(module: &Module, options: &Options) -> Result<(), String> {
    let report = module.verify(options);
    if report.is_valid() { Ok(()) } else { Err(report.to_string()) }
}

fn name_of(document: &str) -> Option<&str> {
    Some(document.lines().find_map(|line| line.strip_prefix("name:"))?.trim().trim_matches('\''))
}

/// How far a function has been compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Up to and including the legalizer.
    Legalized,
    /// Through the whole pipeline.
    Selected,
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::Legalized { "legalized" } else { "selected" })
    }
}

/// A job's MIR at some stage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// How far it has come.
    pub stage: Stage,
    /// Its functions.
    pub mir: String,
    /// Why those that are marked as failed are.
    pub errors: String,
}

impl Compiled {
    /// With no word on the functions that failed.
    pub fn new(stage: Stage, mir: String) -> Self {
        Self { stage, mir, errors: String::new() }
    }
}

/// What became of one function on one processor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its name.
    pub function: String,
    /// The processor, with any features.
    pub target: String,
    /// The first stage at which it does not agree, or else the last.
    pub stage: Stage,
    /// The comparison's verdict, or why a pass gave up.
    pub verdict: Result<Verdict, String>,
}

impl Finding {
    /// Whether values were compared, and all agreed.
    pub fn agrees(&self) -> bool {
        matches!(self.verdict, Ok(Verdict::Agree(_)))
    }

    /// A few words by which to count it.
    pub fn kind(&self) -> String {
        match &self.verdict {
            Ok(Verdict::Agree(_)) => "agree".to_owned(),
            Ok(Verdict::Inconclusive(_)) => "nothing to compare".to_owned(),
            Ok(Verdict::Refused(refusal)) => format!("refused: {}", refusal.reason),
            Ok(_) => "wrong".to_owned(),
            Err(_) => format!("not {}", self.stage),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` on {}, {}: ", self.function, self.target, self.stage)?;
        match &self.verdict {
            Ok(verdict) => verdict.fmt(out),
            Err(error) => {
                let mut lines =
                    error.lines().filter(|line| !line.contains(" |") && !line.contains("-->"));
                lines.try_for_each(|line| write!(out, "{} ", line.trim()))
            }
        }
    }
}

/// Compiles and compares, by one set of descriptions.
pub struct Checker {
    tables: Tables,
    meanings: &'static Meanings<'static>,
    stages: Vec<Stage>,
    waves: u32,
    seed: u64,
    /// By a hash of the function before and after. Most processors get the same code as another.
    verdicts: HashMap<u64, Verdict>,
}

impl Default for Checker {
    /// By the generated tables.
    fn default() -> Self {
        let (tables, verdicts) = Default::default();
        let stages = vec![Stage::Legalized, Stage::Selected];
        Self { tables, meanings: &MEANINGS, stages, waves: 4, seed: 0, verdicts }
    }
}

impl Checker {
    /// By descriptions that were loaded at run time.
    pub fn new(descriptions: &Descriptions) -> Self {
        let meanings = descriptions.tables().meanings;
        Self { tables: descriptions.for_backend(), meanings, ..Self::default() }
    }

    /// Runs this many waves through each function, with inputs from `seed`.
    #[must_use]
    pub fn trials(self, waves: u32, seed: u64) -> Self {
        Self { waves, seed, ..self }
    }

    /// Checks only this stage, rather than both.
    #[must_use]
    pub fn only(self, stage: Stage) -> Self {
        Self { stages: vec![stage], ..self }
    }

    /// The stages that it checks.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// What our passes make of `job`.
    ///
    /// # Errors
    /// If the MIR cannot be read, the processor is unknown, or what is selected does not verify.
    pub fn compile(&self, job: &Job, stage: Stage) -> Result<Compiled, String> {
        let (mut module, options) = self.read(job, &job.mir)?;
        let last =
            if stage == Stage::Legalized { Pass::Legalizer } else { Pass::InstructionSelect };
        let options = options.stop_after(last);
        let errors = module.compile(&options).err().map(|error| error.to_string());
        if stage == Stage::Selected && errors.is_none() {
            verify(&module, &options)?;
        }
        Ok(Compiled { stage, mir: module.to_string(), errors: errors.unwrap_or_default() })
    }

    /// Compares each function of `job` with what our passes make of it.
    ///
    /// # Errors
    /// As [`compile`](Self::compile).
    pub fn check(&mut self, job: &Job) -> Result<Vec<Finding>, String> {
        let compiled = self.stages.iter().map(|&stage| self.compile(job, stage));
        self.check_against(job, &compiled.collect::<Result<Vec<_>, _>>()?)
    }

    /// Compares each function of `job` with its namesake at each stage.
    ///
    /// # Errors
    /// As [`compile`](Self::compile).
    pub fn check_against(
        &mut self,
        job: &Job,
        stages: &[Compiled],
    ) -> Result<Vec<Finding>, String> {
        let originals = documents(&job.mir);
        let keys: Vec<_> = stages.iter().map(|compiled| self.keys(&originals, compiled)).collect();
        self.simulate(job, stages, &keys)?;
        let target = format!("{}:{}", job.processor, job.features).trim_end_matches(':').to_owned();
        let finding = |&(name, _): &(&str, _)| {
            let at_stage = |(compiled, keys): (&Compiled, &Keys<'_>)| {
                let verdict = keys[name].clone().map(|key| self.verdicts[&key].clone());
                Finding {
                    function: name.to_owned(),
                    target: target.clone(),
                    stage: compiled.stage,
                    verdict,
                }
            };
            stages.iter().zip(&keys).map(at_stage).reduce(|a, b| if a.agrees() { b } else { a })
        };
        Ok(originals.iter().filter_map(finding).collect())
    }

    fn keys<'j>(&self, originals: &[(&'j str, &str)], compiled: &Compiled) -> Keys<'j> {
        let rewritten: HashMap<_, _> = documents(&compiled.mir).into_iter().collect();
        let key = |&(name, before): &(&'j str, &str)| {
            let Some(after) = rewritten.get(name) else {
                return (name, Err("it is missing".to_owned()));
            };
            if has_failed(after) {
                let mut errors = compiled.errors.split("\n\n");
                let error = errors.find(|error| error.contains(&format!("`{name}` for")));
                return (name, Err(error.unwrap_or("it is marked as failed").to_owned()));
            }
            let mut hasher = DefaultHasher::new();
            (self.seed, before, after).hash(&mut hasher);
            (name, Ok(hasher.finish()))
        };
        originals.iter().map(key).collect()
    }

    /// Finds the verdicts that are not known yet.
    fn simulate(
        &mut self,
        job: &Job,
        stages: &[Compiled],
        keys: &[Keys<'_>],
    ) -> Result<(), String> {
        let fresh = |keys: &Keys<'_>, name: &str| {
            keys.get(name)?.clone().ok().filter(|key| !self.verdicts.contains_key(key))
        };
        let routines = |mir: &str, keys: &[Keys<'_>]| {
            let is_fresh = |name| keys.iter().any(|keys| fresh(keys, name).is_some());
            let kept = mir.split("\n---").filter(|document| name_of(document).is_none_or(is_fresh));
            let (module, options) = self.read(job, &kept.collect::<Vec<_>>().join("\n---"))?;
            Ok::<HashMap<_, _>, String>(
                Routine::all(&module, &options, self.meanings).into_iter().collect(),
            )
        };
        let rewritten =
            stages.iter().zip(keys.chunks(1)).map(|(each, keys)| routines(&each.mir, keys));
        let rewritten = rewritten.collect::<Result<Vec<_>, _>>()?;
        let mut found = Vec::new();
        for (name, before) in routines(&job.mir, keys)? {
            let mut runnable = Vec::new();
            for (keys, rewritten) in keys.iter().zip(&rewritten) {
                let (Some(key), Some(after)) = (fresh(keys, &name), rewritten.get(&name)) else {
                    continue;
                };
                match (&before, after) {
                    (Ok(_), Ok(after)) => runnable.push((key, after)),
                    (Err(refusal), _) | (_, Err(refusal)) => {
                        found.push((key, Verdict::Refused(refusal.clone())))
                    }
                }
            }
            let (keys, afters): (Vec<_>, Vec<_>) = runnable.into_iter().unzip();
            if let (Ok(before), Some(&seed)) = (&before, keys.first()) {
                found.extend(keys.into_iter().zip(compare_each(
                    before,
                    &afters,
                    Trials::new(self.waves, seed),
                )));
            }
        }
        self.verdicts.extend(found);
        Ok(())
    }

    fn read(&self, job: &Job, mir: &str) -> Result<(Module, Options), String> {
        let options = Options::new(&job.processor, &job.features).map_err(|e| e.to_string())?;
        let module = Module::parse("in.mir", mir).map_err(|error| error.to_string())?;
        Ok((module, options.tables(self.tables)))
    }
}

/// For each function by name, a hash of its text before and after, or why a pass gave up.
type Keys<'j> = HashMap<&'j str, Result<u64, String>>;

/// The name and the text of each function.
fn documents(mir: &str) -> Vec<(&str, &str)> {
    mir.split("\n---").filter_map(|document| Some((name_of(document)?, document))).collect()
}

fn has_failed(document: &str) -> bool {
    document.lines().any(|line| line.starts_with("failedISel:") && line.ends_with("true"))
}

/// The names of the functions in `mir` that are not marked as failed.
pub fn legalized_names(mir: &str) -> impl Iterator<Item = &str> {
    documents(mir).into_iter().filter(|each| !has_failed(each.1)).map(|each| each.0)
}
