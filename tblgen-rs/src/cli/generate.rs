//! `tblgen-rs generate`.

use std::ffi::OsStr;
use std::mem::ManuallyDrop;

use bumpalo::Bump;
use clap::Args;
use tblgen_lang::{Diagnostic, Error, Severity};

use super::console;
use super::target::TargetOptions;
use crate::check;
use crate::generate::{self, Change};
use crate::lint::{Detail, Gaps, Report, count};
use crate::unlocated;

const EXAMPLES: &str = "\
Examples:
  tblgen-rs generate                        Update the tables of the nearest target
  tblgen-rs generate --check td/toy         Fail if that target's tables are out of date";

/// Write the Rust tables and other files that a manifest asks for
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    #[command(flatten)]
    target: TargetOptions,
    /// Write nothing; print what would change as a diff, and exit 1 if anything would
    #[arg(long)]
    check: bool,
    /// Write the tables although some instructions have no rule yet
    #[arg(long, conflicts_with = "check")]
    allow_gaps: bool,
}

impl Options {
    pub(super) fn run(&self, program: &OsStr) -> Result<(), Error> {
        // The process is about to end, which frees large things faster than dropping them would.
        let (loaded, arena) = (ManuallyDrop::new(self.target.load()?), Bump::new());
        let (manifest, mut remarks) = (&loaded.manifest, String::new());
        let target = manifest.tables.then(|| loaded.target(&arena)).transpose()?;
        let with_rules = target.as_ref().filter(|target| !target.rules.is_empty());
        let cx = with_rules.map(|target| loaded.context(target, &arena)).transpose()?;
        let gaps = if self.allow_gaps { Gaps::Allowed } else { Gaps::Refused };
        let lint = |(target, cx)| {
            let found = ManuallyDrop::new(check::lint(target, cx));
            Report::of_check(&found, target, cx, gaps)
        };
        // The emitters need nothing of the lint, so they run beside it.
        let mut report = None;
        let changes = rayon::in_place_scope(|scope| {
            scope.spawn(|_| report = with_rules.zip(cx.as_ref()).map(lint));
            generate::plan(&loaded, target.as_ref(), &mut remarks)
        })?;
        if !remarks.is_empty() {
            console::say(&remarks);
        }
        report.map_or(Ok(()), |report| self.heed(&report))?;
        if !self.check {
            generate::apply(&manifest.output, &changes)?;
        }
        if changes.is_empty() {
            console::say(&format!("{} is up to date", manifest.output.display()));
            return Ok(());
        }
        if self.check {
            console::print(changes.iter().map(Change::diff).collect::<String>().as_bytes())?;
            return Err(unlocated(self.out_of_date(program, &changes)));
        }
        for change in &changes {
            let done = if change.new.is_some() { "wrote" } else { "removed" };
            console::say(&format!("{done} {}", change.path.display()));
        }
        Ok(())
    }

    fn heed(&self, report: &Report) -> Result<(), Error> {
        if !report.findings.is_empty() {
            console::say(&report.findings_as_text(Detail::CAPPED, console::wants_colour()));
        }
        let errors = report.count(Severity::Error);
        if errors == 0 {
            return Ok(());
        }
        let outcome = if self.check { "" } else { ", so nothing is written" };
        let error =
            Diagnostic::error(format!("the lint found {}{outcome}", count(errors, "error")));
        Err(unlocated(match report.has_only_gaps() && !self.check {
            true => error.help("`generate --allow-gaps` writes the tables in spite of gaps"),
            false => error,
        }))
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
        if let Some(manifest) = &self.target.manifest {
            fix += &format!(" {}", shell_word(manifest.as_os_str()));
        }
        Diagnostic::error(message).help(format!("to update them, run: {fix}"))
    }
}

fn shell_word(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    shlex::try_quote(&word).map_or_else(|_| word.to_string(), String::from)
}
