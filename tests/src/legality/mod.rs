//! Our verdict of legal beside llc's, over the target's universe of types.

pub mod gaps;
mod oracle;
mod probes;

use std::path::Path;

use amdgpu_backend::{Module, Options, Pass, Tables};
use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::Action;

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
    /// Each probe of `opcode`, with what llc does to it.
    pub fn verdicts(&self, opcode: Opcode) -> Vec<(Probe, Verdict)> {
        let probes = probes(opcode);
        let verdicts = oracle::ask(self, &probes);
        probes.into_iter().zip(verdicts).collect()
    }

    /// Why we disagree with llc's `verdict` on whether `probe` is legal, if we do.
    pub fn disagreement(&self, probe: &Probe, verdict: Verdict) -> Option<String> {
        let features = SUBTARGETS.select(self.processor, self.features).expect("a known processor");
        let decision = probe.with_query(&features, |query| self.tables.legality.decide(query));
        let is_legal = match decision {
            Ok(Some(decision)) => decision.action == Action::Legal,
            Ok(None) => probe.is_intrinsic() && !self.tables.legality.has_steps(probe.opcode.id()),
            Err(error) => return Some(format!("ours cannot be decided: {error}")),
        };
        let is_legal = is_legal && features.contains_all(probe.opcode.info().requires);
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
