//! Our verdict of legal beside llc's, over the target's universe of types.

mod oracle;
mod probes;

use std::path::Path;

use amdgpu_backend::{Module, Options, Pass, Tables};
use amdgpu_tables::features::SUBTARGETS;
use tblgen_runtime::rules::{Action, EvalError};

pub use self::oracle::Verdict;
pub use self::probes::{Probe, probes};

/// Where and how to compare.
#[derive(Clone, Copy)]
#[allow(clippy::exhaustive_structs)]
pub struct Comparison<'a> {
    /// Our rules.
    pub tables: Tables,
    /// The processor.
    pub processor: &'a str,
    /// Changes to its features.
    pub features: &'a str,
    /// A folder in which llc's answers are remembered.
    pub cache: Option<&'a Path>,
}

impl Comparison<'_> {
    /// Each of `probes`, with what llc does to it.
    pub fn verdicts(&self, probes: Vec<Probe>) -> Vec<(Probe, Verdict)> {
        let verdicts = oracle::ask(self, &probes);
        probes.into_iter().zip(verdicts).collect()
    }

    /// Whether our rules leave `probe` as it is.
    ///
    /// # Errors
    /// If they cannot be evaluated for it.
    pub fn is_legal(&self, probe: &Probe) -> Result<bool, EvalError> {
        let features = SUBTARGETS.select(self.processor, self.features).expect("a known processor");
        let is_legal = match probe.with_query(&features, |q| self.tables.legality.decide(q))? {
            Some(decision) => decision.action == Action::Legal,
            None => probe.is_intrinsic() && !self.tables.legality.has_steps(probe.opcode.id()),
        };
        Ok(is_legal && features.contains_all(probe.opcode.info().requires))
    }

    /// Why we disagree with llc's `verdict` on whether `probe` is legal, if we do.
    pub fn disagreement(&self, probe: &Probe, verdict: Verdict) -> Option<String> {
        let is_legal = match self.is_legal(probe) {
            Ok(is_legal) => is_legal,
            Err(error) => return Some(format!("ours cannot be decided: {error}")),
        };
        match (is_legal, verdict) {
            (true, Verdict::Legal) => None,
            (true, _) => Some(format!("ours is legal, but llc: {verdict:?}")),
            (false, Verdict::Legal) => Some("legal in llc, but not ours".to_owned()),
            (false, _) => None,
        }
    }

    /// Why our legalizer does not get through `probe` between loads and stores, if llc's does.
    pub fn failure(&self, probe: &Probe) -> Option<String> {
        let options = Options::new(self.processor, self.features).expect("a known processor");
        let options = options.tables(self.tables).stop_after(Pass::Legalizer);
        let function = probe.function_on_memory();
        let compiled =
            Module::parse("probe", &function).and_then(|mut module| module.compile(&options));
        let failure = compiled.err()?.to_string().lines().next()?.to_owned();
        oracle::gets_through(self, function).then_some(failure)
    }
}
