//! Prints where the backend, or llc, disagrees with the lint.

use std::collections::BTreeMap;
use std::path::Path;

use tblgen_tests::agreement::{self, Case, Dispute, Sampling};
use tblgen_tests::descriptions::Descriptions;

use crate::Outcome;

#[derive(clap::Args)]
pub(crate) struct Agreement {
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Of n instructions that are alike, this many times the root of n are drawn
    #[arg(long, default_value_t = 1.0)]
    density: f64,
    /// Check instead that llc compiles nothing that a hole refuses, on so many for each opcode
    #[arg(long)]
    llc: Option<usize>,
    /// Also print each function, and all that was said about it
    #[arg(long)]
    print: bool,
    /// The most lines for one opcode
    #[arg(long, default_value_t = 2)]
    most: usize,
    /// Only the instructions whose text holds one of these
    only: Vec<String>,
}

impl Agreement {
    pub(crate) fn run(&self, root: &Path, descriptions: &Descriptions) -> Outcome {
        let tables = descriptions.for_backend();
        let survey = agreement::survey(root, Sampling { seed: self.seed, density: self.density });
        survey.findings.iter().for_each(|(code, message, _)| println!("{code}: {message}"));
        let is_wanted = |case: &&Case| {
            self.only.is_empty() || self.only.iter().any(|text| case.subject.contains(text))
        };
        let mut outcomes = Vec::new();
        if let Some(most) = self.llc {
            let refused = agreement::refused_programs(&survey, tables, most).into_iter();
            let refused = refused.filter(|(case, _)| is_wanted(case));
            outcomes.extend(refused.map(|(case, reason)| agreement::check_in_llc(case, reason)));
        } else {
            for (reason, hole) in &survey.holes {
                let witnesses = hole.witnesses.iter().filter(is_wanted);
                outcomes
                    .extend(witnesses.map(|case| agreement::check_refused(case, reason, tables)));
            }
            for (code, _, witness) in &survey.findings {
                outcomes
                    .extend(witness.iter().map(|case| agreement::check_gap(code, case, tables)));
            }
            let examples = survey.examples.iter().filter(is_wanted);
            outcomes.extend(examples.map(|case| agreement::check_example(case, &survey, tables)));
            let covered = survey.covered.iter().chain(&survey.covered_midway).filter(is_wanted);
            outcomes.extend(covered.map(|case| agreement::check_covered(case, tables)));
        }
        let disputes: Vec<_> = outcomes.iter().flatten().collect();
        self.show(&disputes);
        println!("{} of {} functions disagree", disputes.len(), outcomes.len());
        let is_clean = disputes.is_empty() && survey.findings.is_empty();
        if is_clean { Ok(()) } else { Err("not all agree".into()) }
    }

    fn show(&self, disputes: &[&Dispute]) {
        let mut by_opcode: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &dispute in disputes {
            by_opcode.entry(agreement::opcode_of(&dispute.case)).or_default().push(dispute);
        }
        for alike in by_opcode.into_values() {
            for dispute in alike.iter().step_by(alike.len().div_ceil(self.most.max(1))) {
                if self.print { println!("{dispute:#}") } else { println!("{dispute}") }
            }
        }
    }
}
