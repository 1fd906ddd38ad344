//! Prints the functions whose values the passes change.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use tblgen_tests::descriptions::Descriptions;
use tblgen_tests::values::{Checker, Job, Stage, cases, llvm, processors};

use crate::Outcome;

#[derive(clap::Args)]
pub(crate) struct Values {
    /// Processors, each with any features after a colon; all by default
    #[arg(long, value_delimiter = ',')]
    mcpu: Vec<String>,
    /// Check only the functions whose names hold this text
    #[arg(long, default_value = "")]
    only: String,
    /// How many waves to run through each function
    #[arg(long, default_value_t = 4)]
    waves: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Check only this stage; both by default
    #[arg(long, value_parser = ["legalized", "selected"])]
    stage: Option<String>,
    /// Check llc's passes instead of ours
    #[arg(long)]
    llc: bool,
    /// Print the MIR of the functions instead, at the stage if one is given
    #[arg(long)]
    print: bool,
    /// The most findings to print
    #[arg(long, default_value_t = 20)]
    most: usize,
    /// A line as in a .cases file
    #[arg(long)]
    case: Vec<String>,
    /// .cases, .mir, .ll or .cl
    #[arg(required_unless_present = "case")]
    files: Vec<PathBuf>,
}

impl Values {
    pub(crate) fn run(&self, descriptions: &Descriptions) -> Outcome {
        let mut checker = Checker::new(descriptions).trials(self.waves, self.seed);
        if let Some(name) = &self.stage {
            checker =
                checker.only(if name == "selected" { Stage::Selected } else { Stage::Legalized });
        }
        let (mut counts, mut reported) = (BTreeMap::new(), Vec::new());
        for mut job in self.jobs()? {
            job.retain(&self.only);
            if self.print && self.stage.is_none() {
                print!("{}", job.mir);
                continue;
            }
            let compile = |&stage| {
                if self.llc { llvm::compile(&job, stage) } else { checker.compile(&job, stage) }
            };
            let compiled = checker.stages().iter().map(compile).collect::<Result<Vec<_>, _>>()?;
            if self.print {
                print!("{}", compiled[0].mir);
                continue;
            }
            let findings = checker.check_against(&job, &compiled)?;
            for finding in findings {
                *counts.entry(finding.kind()).or_insert(0) += 1;
                let key = (finding.function.clone(), finding.kind());
                if !finding.agrees() && !reported.contains(&key) {
                    reported.push(key);
                    if reported.len() <= self.most {
                        println!("{finding}");
                    }
                }
            }
        }
        counts.iter().for_each(|(kind, count)| println!("{count:6} {kind}"));
        if reported.is_empty() { Ok(()) } else { Err("not every function agrees".into()) }
    }

    fn jobs(&self) -> Result<Vec<Job>, Box<dyn std::error::Error>> {
        let mut targets = self.mcpu.clone();
        if targets.is_empty() {
            targets.extend(processors().map(str::to_owned));
        }
        let given = format!("let targets = {}\n{}", targets.join("|"), self.case.join("\n"));
        let mut jobs = cases::jobs(&given)?;
        for path in &self.files {
            if path.extension().is_some_and(|extension| extension == "cases") {
                let own = cases::jobs(&fs::read_to_string(path)?)?.into_iter();
                jobs.extend(
                    own.filter(|job| targets.iter().any(|t| t.starts_with(&job.processor))),
                );
            } else {
                for target in &targets {
                    jobs.push(llvm::read(path, target)?);
                }
            }
        }
        Ok(jobs)
    }
}
