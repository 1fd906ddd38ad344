//! `compile --trace` and `compile --coverage`.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use amdgpu_backend::watch::{Coverage, Detail, Watch};
use amdgpu_backend::{Error, Module, Options, Tables};
use clap::{ArgGroup, ValueEnum};
use tblgen_runtime::rules::explain::{Atlas, commas};

use crate::console;

/// Where a checkout keeps the descriptions that the tables come from.
const MANIFEST: &str = "td/amdgpu/target.toml";

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
#[command(group = ArgGroup::new("watched").args(["trace", "coverage"]).multiple(true))]
pub(crate) struct Watching {
    /// Tell on standard error each rule that fires, and why those before it do not
    #[arg(long, value_name = "DETAIL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "reasons")]
    trace: Option<TraceDetail>,
    /// Trace only this function; may be repeated
    #[arg(long, value_name = "NAME", requires = "trace")]
    trace_function: Vec<String>,
    /// Trace only this rule or table, wherever it is tried
    #[arg(long, value_name = "NAME", requires = "trace")]
    trace_rule: Option<String>,
    /// List on standard output the rules that never fire
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "never")]
    coverage: Option<Listing>,
    /// Add the counts to this file, and report on all that it holds
    #[arg(long, value_name = "FILE", requires = "coverage")]
    tally: Option<PathBuf>,
    /// The manifest, or its folder, in which to find the lines of rules [default: td/amdgpu]
    #[arg(long, value_name = "MANIFEST", requires = "watched")]
    descriptions: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TraceDetail {
    /// Only what fires
    Brief,
    /// Also why earlier candidates do not
    Reasons,
    /// Every reason on its own line, and the combines that do not fire
    Full,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Listing {
    /// What never fires although its features are on
    Never,
    /// Everything, with how often it fires
    All,
}

/// Compiles modules, and watches them if that is asked for.
pub(crate) struct Session<'a> {
    asked: &'a Watching,
    atlas: Atlas,
    watch: Option<Watch>,
    coverage: Coverage,
    functions: BTreeSet<String>,
}

impl Watching {
    pub(crate) fn covers(&self) -> bool {
        self.coverage.is_some()
    }

    pub(crate) fn start(&self) -> Result<Session<'_>, String> {
        // A file that is no tally must be refused before anything is added to it.
        self.tally.as_deref().map(read_tally).transpose()?;
        let is_watched = self.trace.is_some() || self.covers();
        let atlas = if is_watched { self.atlas()? } else { Atlas::default() };
        let tracing = self.trace.map(|detail| {
            let detail = match detail {
                TraceDetail::Brief => Detail::Brief,
                TraceDetail::Reasons => Detail::Reasons,
                TraceDetail::Full => Detail::Full,
            };
            let (functions, focus) = (&self.trace_function, self.trace_rule.as_deref());
            Watch::tracing(&Tables::default(), atlas.clone(), detail, functions, focus)
        });
        let tracing = tracing.transpose().map_err(|error| error.to_string())?;
        let watch = tracing.or_else(|| is_watched.then(Watch::default));
        let (coverage, functions) = Default::default();
        Ok(Session { asked: self, atlas, watch, coverage, functions })
    }

    /// The tables hold no lines, so that a new rule changes no other's. The descriptions do.
    fn atlas(&self) -> Result<Atlas, String> {
        let read = |manifest: &Path| tblgen_rs::explain::atlas(manifest).map_err(|e| e.to_string());
        if let Some(given) = &self.descriptions {
            return read(given);
        }
        let why = match find_manifest() {
            None => format!("there is no {MANIFEST} here or above"),
            Some(manifest) => match read(&manifest) {
                Ok(atlas) => return Ok(atlas),
                Err(_) => format!("{} does not load", manifest.display()),
            },
        };
        let effect = "so rules are named without their places; see --descriptions";
        console::say(&format!("note: {why}, {effect}"));
        Ok(Atlas::default())
    }
}

/// That of the checkout which holds this program or, once it is installed, the current folder.
fn find_manifest() -> Option<PathBuf> {
    let starts = [env::current_exe(), env::current_dir()];
    let folders = starts.iter().flatten().flat_map(|start| start.ancestors());
    folders.map(|folder| folder.join(MANIFEST)).find(|manifest| manifest.is_file())
}

impl Session<'_> {
    pub(crate) fn compile(
        &mut self,
        module: &mut Module,
        options: &Options,
        file: &str,
        processor: &str,
    ) -> Result<(), Error> {
        let Some(watch) = &self.watch else { return module.compile(options) };
        module.compile_watched(options, watch, &mut |log| {
            if let Some(trace) = &log.trace {
                // A trace that nobody reads changes nothing.
                _ = writeln!(
                    io::stderr(),
                    "`{}` of {file}, for {processor}\n{trace}",
                    log.function
                );
            }
            self.coverage.add(&log);
            self.functions.insert(log.function);
        })
    }

    /// Checks that each function that was to be traced has been met.
    pub(crate) fn check_functions(&self) -> Result<(), String> {
        match self.asked.trace_function.iter().find(|&name| !self.functions.contains(name)) {
            None => Ok(()),
            Some(name) => {
                let some = commas(self.functions.iter().take(20));
                let more = if self.functions.len() > 20 { " and more" } else { "" };
                Err(format!("error: there is no function `{name}` to trace, only {some}{more}"))
            }
        }
    }

    pub(crate) fn report_coverage(mut self) -> Result<(), String> {
        let Some(listing) = self.asked.coverage else { return Ok(()) };
        if let Some(path) = &self.asked.tally {
            // One write at the file's end, so that runs may share it.
            let file = File::options().append(true).create(true).open(path);
            file.and_then(|mut file| file.write_all(self.coverage.tally().as_bytes()))
                .map_err(|error| format!("error: cannot write {}: {error}", path.display()))?;
            self.coverage = read_tally(path)?;
        }
        let report = self.coverage.report(&Tables::default(), self.atlas, listing == Listing::All);
        console::print(report.as_bytes())
    }
}

fn read_tally(path: &Path) -> Result<Coverage, String> {
    let name = path.to_string_lossy();
    match fs::read_to_string(path) {
        Ok(text) => Coverage::parse(&name, &text).map_err(|error| error.to_string()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Coverage::default()),
        Err(error) => Err(format!("error: cannot read {name}: {error}")),
    }
}
