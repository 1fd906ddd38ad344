//! The options that say which target a command is about.

use std::path::PathBuf;

use clap::Args;
use tblgen_lang::Error;

use super::console;
use crate::load::Loaded;

#[derive(Args)]
pub(super) struct TargetOptions {
    /// The manifest or its folder [default: target.toml or td/*/target.toml, here or above]
    pub(super) manifest: Option<PathBuf>,
    /// Read the prelude from this folder instead of the embedded one
    #[arg(long, hide = true, value_name = "DIR")]
    pub(super) prelude: Option<PathBuf>,
}

impl TargetOptions {
    /// Shows the records' warnings, so that they precede any error.
    pub(super) fn load(&self) -> Result<Loaded, Error> {
        let loaded = Loaded::read(self.manifest.as_deref(), self.prelude.as_deref())?;
        console::report_warnings(&loaded.records);
        Ok(loaded)
    }
}
