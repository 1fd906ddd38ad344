//! `tblgen-rs report`.

use std::path::PathBuf;

use bumpalo::Bump;
use clap::Args;
use tblgen_lang::Error;

use super::console;
use super::target::TargetOptions;
use crate::report;

const EXAMPLES: &str = "\
Examples:
  tblgen-rs report -o report.html           The nearest target
  tblgen-rs report td/toy -o toy.html";

/// Write one web page of a target's legality, features, intrinsics and register classes
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    #[command(flatten)]
    target: TargetOptions,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Options {
    pub(super) fn run(&self) -> Result<(), Error> {
        let (loaded, arena) = (self.target.load()?, Bump::new());
        let target = loaded.target(&arena)?;
        let page = report::page(&target, &loaded.context(&target, &arena)?);
        console::deliver(Some(&self.output), page.as_bytes())
    }
}
