//! `amdgpu-backend verify`.

use crate::{Source, console};

pub(crate) const HELP: &str = "Example:
  llc -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=$CPU -stop-after=instruction-select f.ll -o f.mir
  amdgpu-backend verify --mcpu $CPU f.mir";

#[derive(clap::Args)]
pub(crate) struct Verify {
    #[command(flatten)]
    source: Source,
    /// Fail as well if something is not described, and so cannot be checked
    #[arg(long)]
    strict: bool,
}

impl Verify {
    pub(crate) fn run(&self) -> Result<(), String> {
        let options = self.source.options()?;
        let report = self.source.read()?.verify(&options);
        if !report.is_valid() || (self.strict && !report.is_complete()) {
            return Err(report.to_string());
        }
        if !report.is_complete() {
            console::say(&report.to_string());
        }
        Ok(())
    }
}
