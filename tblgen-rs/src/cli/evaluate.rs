//! `tblgen-rs [FILE]`: evaluates one file and runs an action on it, in llvm-tblgen's place.

use std::fmt::Write as _;
use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use clap::Args;
use clap::builder::{BoolishValueParser, OsStringValueParser, TypedValueParser};
use tblgen_lang::{Diagnostic, Error, Loader, Records};

use super::console;
use crate::action::{self, Action, Job};
use crate::output::OutputFile;
use crate::{cannot, unlocated, with_prelude};

/// The file name that stands for standard input or output.
const STANDARD: &str = "-";

#[derive(Args)]
#[group(skip)]
pub(super) struct Options {
    /// The .td or .toml file to evaluate, or - for standard input
    #[arg(value_name = "FILE", default_value = STANDARD)]
    input: PathBuf,
    /// Look for included files in DIR
    // Build scripts pass empty ones, which clap's parser of paths refuses.
    #[arg(short = 'I', value_name = "DIR", value_parser = OsStringValueParser::new().map(PathBuf::from))]
    include_dirs: Vec<PathBuf>,
    /// Define MACRO for the preprocessor
    #[arg(short = 'D', value_name = "MACRO")]
    defines: Vec<String>,
    /// Write to FILE, or - for standard output
    #[arg(short, value_name = "FILE", default_value = STANDARD)]
    output: PathBuf,
    /// Write the included files to FILE as a Make rule (needs -o)
    #[arg(short, value_name = "FILE")]
    dependencies: Option<PathBuf>,
    /// Leave the output file alone if it would not change
    #[arg(long)]
    write_if_changed: bool,
    /// Do not warn about unused template arguments
    #[arg(long)]
    no_warn_on_unused_template_args: bool,
    /// Report the time of each phase on standard error
    #[arg(long)]
    time_phases: bool,
    /// Colour diagnostics, or not [default: on a terminal, unless NO_COLOR is set]
    #[arg(long, value_name = "BOOL", value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true)]
    color: Option<bool>,
    /// Ignored. LLVM's CMake rules pass it to every action, and it only shapes C++.
    #[arg(long = "long-string-literals", hide = true)]
    _long_string_literals: bool,
    #[command(flatten)]
    action: action::Options,
}

impl Options {
    pub(super) fn run(&self, action: Action) -> Result<(), Error> {
        let job = Job { action, options: self.action.clone() };
        if let Some(colour) = self.color {
            if colour { ColorChoice::Always } else { ColorChoice::Never }.write_global();
        }
        if self.dependencies.is_some() && is_standard(&self.output) {
            return Err(unlocated(Diagnostic::error("-d needs -o to name the rule's target")));
        }
        // The process is about to end, which frees the records faster than dropping them would.
        let records = ManuallyDrop::new(self.loader()?.load()?);
        console::report_warnings(&records);

        let start = Instant::now();
        if is_standard(&self.output) {
            console::printed(job.stream(&records, &mut console::stdout(), &mut io::stderr())?)?;
        } else {
            self.write_files(&job, &records)?;
        }
        if self.time_phases {
            let phases = [records.phases(), &[("Run the action and write", start.elapsed())]];
            console::say(&timing_table(&phases.concat()));
        }
        Ok(())
    }

    fn loader(&self) -> Result<Loader, Error> {
        let loader = with_prelude(Loader::new())
            .warn_on_unused_template_args(!self.no_warn_on_unused_template_args);
        let loader = self.include_dirs.iter().fold(loader, Loader::include_dir);
        let loader =
            self.defines.iter().filter(|name| !name.is_empty()).fold(loader, Loader::define);
        if is_standard(&self.input) {
            let (name, mut text) = (Path::new("<stdin>"), Vec::new());
            io::stdin().read_to_end(&mut text).map_err(|cause| cannot("read", name, &cause))?;
            return Ok(loader.text(name, text));
        }
        if self.input.extension().is_none() && !self.input.exists() {
            let word = self.input.to_string_lossy();
            let unknown = Diagnostic::error(format!("there is no file or command `{word}`"));
            return Err(unlocated(unknown.suggest(&word, super::command_names())));
        }
        Ok(loader.file(&self.input))
    }

    fn write_files(&self, job: &Job, records: &Records) -> Result<(), Error> {
        let unwritable = |cause| cannot("write", &self.output, &cause);
        let mut output = OutputFile::create(&self.output).map_err(unwritable)?;
        job.stream(records, &mut output, &mut io::stderr())?.map_err(unwritable)?;
        // Written even when unchanged: Ninja deletes the file once it has read it.
        if let Some(path) = &self.dependencies {
            let rule = make_rule(&self.output, records.included_files().chain(job.options.files()));
            if is_standard(path) {
                console::print(&rule)?;
            } else {
                OutputFile::holding(path, &rule)
                    .and_then(OutputFile::commit)
                    .map_err(|cause| cannot("write", path, &cause))?;
            }
        }
        if self.write_if_changed { output.commit_if_changed() } else { output.commit() }
            .map_err(unwritable)
    }
}

fn is_standard(path: &Path) -> bool {
    path.as_os_str() == STANDARD
}

/// `target: a.td b.td`, escaped as Make and Ninja read it.
fn make_rule<'a>(target: &Path, inputs: impl Iterator<Item = &'a Path>) -> Vec<u8> {
    fn push_path(rule: &mut Vec<u8>, path: &Path) {
        for &byte in path.as_os_str().as_encoded_bytes() {
            match byte {
                b' ' | b'#' => rule.push(b'\\'),
                b'$' => rule.push(b'$'),
                _ => {}
            }
            rule.push(byte);
        }
    }

    let mut inputs: Vec<_> = inputs.collect();
    // By bytes, as llvm-tblgen sorts them, rather than by components.
    inputs.sort_by_key(|input| input.as_os_str());
    let mut rule = Vec::new();
    push_path(&mut rule, target);
    rule.push(b':');
    for input in inputs {
        rule.push(b' ');
        push_path(&mut rule, input);
    }
    rule.push(b'\n');
    rule
}

fn timing_table(phases: &[(&str, Duration)]) -> String {
    let total: Duration = phases.iter().map(|&(_, time)| time).sum();
    let mut table = String::from("TableGen Phase Timing (wall clock)\n");
    for &(name, time) in phases.iter().chain(&[("Total", total)]) {
        let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
        _ = writeln!(table, "{:10.4} s {share:5.1}%  {name}", time.as_secs_f64());
    }
    table
}
