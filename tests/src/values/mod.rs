//! Checks in the simulator that legalization keeps the values of functions.

pub mod cases;
pub mod llvm;

use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use amdgpu_backend::{Module, Options, Pass, Tables};
use amdgpu_sim::{Routine, Trials, Verdict, compare};
use amdgpu_tables::meanings::MEANINGS;
use tblgen_runtime::meaning::Meanings;

use crate::descriptions::Descriptions;

/// The name of each processor.
pub fn processors() -> impl Iterator<Item = &'static str> {
    amdgpu_tables::features::SUBTARGETS.processors().iter().map(|row| row.name)
}

/// A MIR file, and what to legalize it for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// The file's text.
    pub mir: String,
    /// As for `--mcpu`.
    pub processor: String,
    /// As for `--mattr`.
    pub features: String,
}

impl Job {
    /// `target` is a processor, which a colon and features may follow.
    pub fn new(mir: &str, target: &str) -> Self {
        let (processor, features) = target.split_once(':').unwrap_or((target, ""));
        Self { mir: mir.into(), processor: processor.into(), features: features.into() }
    }

    /// Leaves out the functions whose names do not hold `text`.
    pub fn retain(&mut self, text: &str) {
        let is_kept = |document: &&str| name_of(document).is_none_or(|name| name.contains(text));
        self.mir = self.mir.split("\n---").filter(is_kept).collect::<Vec<_>>().join("\n---");
    }
}

fn name_of(document: &str) -> Option<&str> {
    Some(document.lines().find_map(|line| line.strip_prefix("name:"))?.trim().trim_matches('\''))
}

/// What became of one function on one processor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its name.
    pub function: String,
    /// The processor, with any features.
    pub target: String,
    /// The comparison's verdict, or why the legalizer gave up.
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
            Err(_) => "not legalized".to_owned(),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` on {}: ", self.function, self.target)?;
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

/// Legalizes and compares, by one set of descriptions.
pub struct Checker {
    tables: Tables,
    meanings: &'static Meanings<'static>,
    waves: u32,
    seed: u64,
    /// By a hash of the function before and after. Most processors get the same code as another.
    verdicts: HashMap<u64, Verdict>,
}

impl Default for Checker {
    /// By the generated tables.
    fn default() -> Self {
        let (tables, verdicts) = Default::default();
        Self { tables, meanings: &MEANINGS, waves: 4, seed: 0, verdicts }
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

    /// Compares each function of `job` with what our legalizer makes of it.
    ///
    /// # Errors
    /// If the MIR cannot be read, or the processor is unknown.
    pub fn check(&mut self, job: &Job) -> Result<Vec<Finding>, String> {
        let (mut module, options) = self.read(job, &job.mir)?;
        let errors = module.compile(&options).err().map(|error| error.to_string());
        self.check_against(job, &module.to_string(), &errors.unwrap_or_default())
    }

    /// Compares each function of `job` with its namesake in `legalized`. `errors` tell of those that
    /// are marked as failed.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn check_against(
        &mut self,
        job: &Job,
        legalized: &str,
        errors: &str,
    ) -> Result<Vec<Finding>, String> {
        let (originals, rewritten) = (documents(&job.mir), documents(legalized));
        let (mut findings, mut fresh) = (Vec::new(), Vec::new());
        let target = format!("{}:{}", job.processor, job.features).trim_end_matches(':').to_owned();
        for (&(name, before), &(_, after)) in originals.iter().zip(&rewritten) {
            let mut hasher = DefaultHasher::new();
            (self.seed, before, after).hash(&mut hasher);
            let key = hasher.finish();
            let error = errors.split("\n\n").find(|error| error.contains(&format!("`{name}` for")));
            let error = has_failed(after).then(|| error.unwrap_or("it is marked as failed"));
            if error.is_none() && !self.verdicts.contains_key(&key) {
                fresh.push((name, key));
            }
            findings.push((name, error.map_or(Ok(key), |error| Err(error.to_owned()))));
        }
        let [before, after] = [&job.mir, legalized].map(|mir| {
            let is_fresh = |name| fresh.iter().any(|each| each.0 == name);
            let kept = mir.split("\n---").filter(|document| name_of(document).is_none_or(is_fresh));
            let (module, options) = self.read(job, &kept.collect::<Vec<_>>().join("\n---"))?;
            Ok::<_, String>(Routine::all(&module, &options, self.meanings))
        });
        for (((_, before), (_, after)), &(_, key)) in before?.into_iter().zip(after?).zip(&fresh) {
            let verdict = match (before, after) {
                (Ok(before), Ok(after)) => compare(&before, &after, Trials::new(self.waves, key)),
                (Err(refusal), _) | (_, Err(refusal)) => Verdict::Refused(refusal),
            };
            self.verdicts.insert(key, verdict);
        }
        let finding = |(name, key): (&str, Result<u64, String>)| Finding {
            function: name.to_owned(),
            target: target.clone(),
            verdict: key.map(|key| self.verdicts[&key].clone()),
        };
        Ok(findings.into_iter().map(finding).collect())
    }

    fn read(&self, job: &Job, mir: &str) -> Result<(Module, Options), String> {
        let options = Options::new(&job.processor, &job.features).map_err(|e| e.to_string())?;
        let module = Module::parse("in.mir", mir).map_err(|error| error.to_string())?;
        Ok((module, options.tables(self.tables).stop_after(Pass::Legalizer)))
    }
}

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
