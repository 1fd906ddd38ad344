//! Prints where our legality differs from llc's.

use std::collections::BTreeMap;
use std::env;

use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use tblgen_tests::descriptions::Descriptions;
use tblgen_tests::legality::{Comparison, Verdict, probes};

use crate::{Outcome, is_named};

#[derive(clap::Args)]
pub(crate) struct Legality {
    /// Processors; all by default
    #[arg(long, value_delimiter = ',')]
    mcpu: Vec<String>,
    #[arg(long, allow_hyphen_values = true, default_value = "")]
    mattr: String,
    /// Also run our legalizer on whatever llc legalizes
    #[arg(long)]
    complete: bool,
    /// Print llc's verdicts instead
    #[arg(long)]
    llc: bool,
    /// The most lines for one opcode
    #[arg(long, default_value_t = 25)]
    most: usize,
    /// Names in MIR; one that ends in * stands for all that start so
    #[arg(required = true)]
    opcodes: Vec<String>,
}

impl Legality {
    pub(crate) fn run(&self, descriptions: &Descriptions) -> Outcome {
        let cache = env::temp_dir().join("tblgen-rs-llc-verdicts");
        let processors = SUBTARGETS.processors().iter().map(|row| row.name);
        let processors: Vec<_> = processors
            .filter(|name| self.mcpu.is_empty() || self.mcpu.iter().any(|cpu| cpu == name))
            .collect();
        let (mut compared, mut differing) = (0, 0);
        for opcode in Opcode::all().filter(|&opcode| is_named(opcode, &self.opcodes)) {
            let mut lines: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for &processor in &processors {
                let (tables, cache) = (descriptions.for_backend(), Some(cache.as_path()));
                let comparison = Comparison { tables, processor, features: &self.mattr, cache };
                for (position, (probe, verdict)) in
                    comparison.verdicts(probes(opcode)).iter().enumerate()
                {
                    compared += 1;
                    let finding = match self.llc {
                        true => Some(format!("{verdict:?}")),
                        false => comparison.disagreement(probe, *verdict).or_else(|| {
                            (self.complete && *verdict == Verdict::Changed)
                                .then(|| comparison.failure(probe))?
                                .map(|failure| failure.replace(processor, "it"))
                        }),
                    };
                    if let Some(finding) = finding {
                        lines
                            .entry((position, format!("{probe}: {finding}")))
                            .or_default()
                            .push(processor);
                    }
                }
            }
            differing += lines.len();
            for ((_, line), on) in lines.iter().step_by(lines.len().div_ceil(self.most).max(1)) {
                let on = if on.len() == processors.len() { "all".to_owned() } else { on.join(" ") };
                println!("{line} [{on}]");
            }
            if lines.len() > self.most {
                println!("... a sample of {} lines", lines.len());
            }
        }
        println!("{compared} compared, {differing} lines");
        Ok(())
    }
}
