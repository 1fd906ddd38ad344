//! Prints what is legal and yet not selected.

use amdgpu_tables::instructions::Opcode;
use tblgen_tests::descriptions::Descriptions;
use tblgen_tests::legality::gaps;
use tblgen_tests::values::processors;

use crate::{Outcome, is_named};

#[derive(clap::Args)]
pub(crate) struct Gaps {
    /// Processors, each with any features after a colon; all by default
    #[arg(long, value_delimiter = ',')]
    mcpu: Vec<String>,
    /// Also have llc verify and finish what is selected
    #[arg(long)]
    llc: bool,
    /// Print the MIR of the functions instead, which `values` can read
    #[arg(long)]
    print: bool,
    /// The most lines for one opcode on one processor
    #[arg(long, default_value_t = 3)]
    most: usize,
    /// Names in MIR; one that ends in * stands for all that start so
    #[arg(required = true)]
    opcodes: Vec<String>,
}

impl Gaps {
    pub(crate) fn run(&self, descriptions: &Descriptions) -> Outcome {
        let tables = descriptions.for_backend();
        let all = processors().filter(|_| self.mcpu.is_empty());
        let (mut tried, mut failed) = (0, 0);
        for target in self.mcpu.iter().map(String::as_str).chain(all.map(|name| -> &str { name })) {
            for opcode in Opcode::all().filter(|&opcode| is_named(opcode, &self.opcodes)) {
                let jobs = gaps::jobs(opcode, target, tables);
                if self.print {
                    jobs.iter().for_each(|job| print!("{}", job.mir));
                    continue;
                }
                let (mut selected, mut problems) = (Vec::new(), Vec::new());
                for job in &jobs {
                    gaps::select(job, tables)
                        .map_or_else(|why| problems.push(why), |mir| selected.push(mir));
                }
                if self.llc && !selected.is_empty() {
                    problems.extend(gaps::unfinished(&selected, target, self.most));
                }
                (tried, failed) = (tried + jobs.len(), failed + problems.len());
                let step = problems.len().div_ceil(self.most.max(1)).max(1);
                problems.iter().step_by(step).for_each(|problem| println!("{problem}"));
            }
        }
        if failed == 0 { Ok(()) } else { Err(format!("{failed} of {tried} functions fail").into()) }
    }
}
