//! `tblgen-rs generate`.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::Args;
use tblgen_lang::{Diagnostic, Error};

use super::console;
use crate::generate::{self, Change};
use crate::manifest::{self, Manifest};
use crate::unlocated;

const EXAMPLES: &str = "\
Examples:
  tblgen-rs generate                        Update the tables of the nearest target
  tblgen-rs generate --check td/toy         Fail if that target's tables are out of date";

/// Write every Rust table of the target that a manifest describes
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The manifest or its folder [default: target.toml or td/*/target.toml, here or above]
    manifest: Option<PathBuf>,
    /// Write nothing; print what would change as a diff, and exit 1 if anything would
    #[arg(long)]
    check: bool,
}

impl Options {
    pub(super) fn run(&self, program: &OsStr) -> Result<(), Error> {
        let manifest = Manifest::read(&manifest::locate(self.manifest.as_deref())?)?;
        let changes = generate::plan(&manifest, console::report_warnings)?;
        if changes.is_empty() {
            console::say(&format!("{} is up to date", manifest.output.display()));
            return Ok(());
        }
        if self.check {
            console::print(changes.iter().map(Change::diff).collect::<String>().as_bytes())?;
            return Err(unlocated(self.out_of_date(program, &changes)));
        }
        generate::apply(&manifest.output, &changes)?;
        for change in &changes {
            let done = if change.new.is_some() { "wrote" } else { "removed" };
            console::say(&format!("{done} {}", change.path.display()));
        }
        Ok(())
    }

    fn out_of_date(&self, program: &OsStr, changes: &[Change]) -> Diagnostic {
        let mut message = String::from("the generated files are out of date");
        for change in changes {
            let fault = match (&change.old, &change.new) {
                (None, _) => "missing",
                (_, None) => "left over",
                _ => "stale",
            };
            message += &format!("\n{} is {fault}", change.path.display());
        }
        let mut fix = format!("{} generate", shell_word(program));
        if let Some(manifest) = &self.manifest {
            fix += &format!(" {}", shell_word(manifest.as_os_str()));
        }
        Diagnostic::error(message).help(format!("to update them, run: {fix}"))
    }
}

fn shell_word(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    shlex::try_quote(&word).map_or_else(|_| word.to_string(), String::from)
}
