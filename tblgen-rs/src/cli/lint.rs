//! `tblgen-rs lint`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use rustc_hash::FxHashMap;
use tblgen_lang::{Error, Severity};

use super::console;
use super::target::TargetOptions;
use crate::cannot;
use crate::lint::{Detail, Report};
use crate::output::OutputFile;

const EXAMPLES: &str = "\
Examples:
  tblgen-rs lint                            Check the nearest target
  tblgen-rs lint --witnesses gaps           Also write a MIR file that shows each finding
  tblgen-rs lint --format github --deny-warnings";

/// Find gaps, cycles and dead rules, for every processor
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    #[command(flatten)]
    target: TargetOptions,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// List what the descriptions refuse on purpose
    #[arg(long)]
    holes: bool,
    /// Write the MIR function that shows each finding into this folder
    #[arg(long, value_name = "DIR")]
    witnesses: Option<PathBuf>,
    /// Print every finding, and every line of each
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// Diagnostics, on standard error
    #[default]
    Text,
    /// One object, on standard output
    Json,
    /// Workflow commands that annotate a pull request, on standard output
    Github,
}

impl Options {
    pub(super) fn run(&self) -> Result<ExitCode, Error> {
        let TargetOptions { manifest, prelude } = &self.target;
        let mut report = Report::of(manifest.as_deref(), prelude.as_deref());
        if let Some(folder) = &self.witnesses {
            write_witnesses(folder, &mut report)?;
        }
        self.print(&report)?;
        let denied = if self.deny_warnings { report.count(Severity::Warning) } else { 0 };
        let passes = report.count(Severity::Error) + denied == 0;
        Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn print(&self, report: &Report) -> Result<(), Error> {
        let detail = if self.all { Detail::ALL } else { Detail::CAPPED };
        let holes =
            |show: fn(&Report) -> String| if self.holes { show(report) } else { String::new() };
        match self.format {
            Format::Text => {
                console::print(holes(Report::holes_as_text).as_bytes())?;
                let findings = report.findings_as_text(detail, console::wants_colour());
                console::say(&(findings + &report.summary_as_text(detail)));
            }
            Format::Json => {
                let json = serde_json::to_string_pretty(report).expect("its keys are strings");
                console::print((json + "\n").as_bytes())?;
            }
            Format::Github => {
                let commands = report.findings_for_github() + &holes(Report::holes_for_github);
                console::print(commands.as_bytes())?;
                console::say(&report.summary_as_text(detail));
            }
        }
        Ok(())
    }
}

/// Names each file by its code, which unlike a message is safe in a path.
fn write_witnesses(folder: &Path, report: &mut Report) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| cannot("create", folder, &cause))?;
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    for finding in &mut report.findings {
        let Some(witness) = &mut finding.witness else { continue };
        let number = counts.entry(finding.code).or_default();
        *number += 1;
        let path = folder.join(format!("{}-{number}.mir", finding.code));
        let comments = [&finding.message, &witness.processor.options()];
        let comments = comments.map(|text| format!("# {}\n", text.replace(char::is_control, " ")));
        OutputFile::holding(&path, (comments.concat() + &witness.mir).as_bytes())
            .and_then(OutputFile::commit)
            .map_err(|e| cannot("write", &path, &e))?;
        witness.file = Some(path.to_string_lossy().into_owned());
    }
    Ok(())
}
