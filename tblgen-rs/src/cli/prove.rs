//! `tblgen-rs prove`.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tblgen_lang::Error;

use super::console;
use super::target::TargetOptions;
use crate::prove::{self, Class, Limits, Prover};

const EXAMPLES: &str = "\
Examples:
  tblgen-rs prove                           Prove the rules of the nearest target
  tblgen-rs prove --class integer --list    Say how each rule on integers stands
  tblgen-rs prove --filter WideMul --max-width 1024";

/// Prove with z3 that each rule computes what it matches
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    #[command(flatten)]
    target: TargetOptions,
    /// Prove only the rules whose name or file holds this, in which `*` is any text
    #[arg(long, value_name = "TEXT", value_parser = filter)]
    filter: Vec<glob::Pattern>,
    /// Prove only the rules of this class
    #[arg(long, value_enum)]
    class: Vec<Class>,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Print a line for each rule
    #[arg(long)]
    list: bool,
    /// The widest scalar or element to try
    #[arg(long, value_name = "BITS", default_value_t = Limits::DEFAULT.width)]
    max_width: u32,
    /// The most instances of one rule
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.instances)]
    max_instances: usize,
    /// The most questions to z3 about one rule; an integer rule gets 30 times as many
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.questions)]
    max_questions: usize,
    /// z3's resource limit for one question, which no clock affects
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.effort)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    effort: u32,
    /// How long one question may take
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    /// Check the prover itself: compare each instance's terms with the evaluator on so many inputs
    #[arg(long, hide = true, value_name = "N", default_value_t)]
    audit: usize,
    /// The solver
    #[arg(long, value_name = "PATH", default_value = "z3")]
    z3: PathBuf,
    /// Keep verdicts in this folder [default: tblgen-rs in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Neither read nor write verdicts
    #[arg(long, conflicts_with = "cache")]
    no_cache: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// Counts on standard output, and diagnostics on standard error
    #[default]
    Text,
    /// One object, on standard output
    Json,
}

fn filter(text: &str) -> Result<glob::Pattern, glob::PatternError> {
    let pieces = text.split('*').filter(|piece| !piece.is_empty());
    let pieces: String = pieces.map(|piece| glob::Pattern::escape(piece) + "*").collect();
    glob::Pattern::new(&format!("*{pieces}"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number")
}

fn usual_cache() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let all = folder("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(all.join("tblgen-rs"))
}

impl Options {
    pub(super) fn run(self) -> Result<ExitCode, Error> {
        let prover = Prover::new(prove::Options {
            z3: self.z3,
            limits: Limits {
                width: self.max_width,
                effort: self.effort,
                instances: self.max_instances,
                questions: self.max_questions,
                audits: self.audit,
            },
            timeout: self.timeout,
            cache: self.cache.or_else(usual_cache).filter(|_| !self.no_cache),
            filters: self.filter,
            classes: self.class,
        })?;
        // It draws nothing unless standard error is a terminal.
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
        let bar = ProgressBar::no_length()
            .with_style(style.expect("the template is right"))
            .with_finish(ProgressFinish::AndClear);
        let TargetOptions { manifest, prelude } = &self.target;
        let report =
            prover.prove(manifest.as_deref(), prelude.as_deref(), &|done, all, rule| {
                bar.set_length(all as u64);
                bar.set_position(done as u64);
                bar.set_message(rule.to_owned());
            })?;
        drop(bar);
        let text = match self.format {
            Format::Text => {
                let failures = report.failures_as_text(console::wants_colour());
                if !failures.is_empty() {
                    console::say(&failures);
                }
                let list = self.list.then(|| report.rules_as_text() + "\n");
                list.unwrap_or_default() + &report.summary_as_text()
            }
            Format::Json => {
                serde_json::to_string_pretty(&report).expect("its keys are names") + "\n"
            }
        };
        console::print(text.as_bytes())?;
        Ok(if report.failures().next().is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
