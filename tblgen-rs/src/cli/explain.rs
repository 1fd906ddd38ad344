//! `tblgen-rs explain`.

use std::path::PathBuf;

use bumpalo::Bump;
use clap::Args;
use tblgen_lang::Error;

use super::console;
use super::target::TargetOptions;
use crate::explain::{self, Question};
use crate::unlocated;

const EXAMPLES: &str = "\
Examples:
  tblgen-rs explain --cpu $CPU G_MUL s64
  tblgen-rs explain --cpu $CPU G_SHL s64 s32 --input 2=40
  tblgen-rs explain --cpu $CPU G_LOAD s32 p1 --mem-size 2 --align 1
  tblgen-rs explain --cpu $CPU G_FDIV v2s16 --flag afn --divergent
  tblgen-rs explain $CPU";

/// Follow an operation through the rules, or say what a name stands for
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    #[command(flatten)]
    question: Question,
    /// The manifest or its folder [default: target.toml or td/*/target.toml, here or above]
    #[arg(long, value_name = "MANIFEST", help_heading = None)]
    manifest: Option<PathBuf>,
}

impl Options {
    pub(super) fn run(self) -> Result<(), Error> {
        let loaded = TargetOptions { manifest: self.manifest, prelude: None }.load()?;
        let arena = Bump::new();
        let target = loaded.target(&arena)?;
        let cx = loaded.context(&target, &arena)?;
        let answer = explain::answer(&target, &cx, &arena, &self.question).map_err(unlocated)?;
        console::print(answer.as_bytes())
    }
}
