//! Times whole processes in alternation with their peers, and prints the medians as Markdown.

mod backend;
mod editing;
mod kernels;
mod measure;
mod scaling;
mod table;
mod tablegen;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use crate::workspace::Workspace;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Builds the commands in the release profile and times them. Needs LLVM 22's tools.
#[derive(Parser)]
struct Settings {
    /// What to measure [default: everything]
    #[arg(value_name = "SUITE")]
    suites: Vec<Suite>,
    /// How often each process is timed
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// A folder that holds LLVM's llvm/lib/Target and llvm/include, for `tablegen`
    #[arg(long, value_name = "FOLDER")]
    llvm_source: Option<PathBuf>,
    /// A folder of OpenCL kernels [default: tests/fixtures/kernels]
    #[arg(long, value_name = "FOLDER")]
    kernels: Option<PathBuf>,
    /// The processors that the backend compiles for; `scaling` takes the first
    #[arg(long, value_name = "CPU", value_delimiter = ',', default_value = "gfx1100,gfx942")]
    mcpu: Vec<String>,
    /// Time the commands that are already built
    #[arg(long)]
    no_build: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// tblgen-rs beside llvm-tblgen, on LLVM's targets
    Tablegen,
    /// `generate` and a rebuild, after a change to one rule
    Editing,
    /// The backend beside llc, from generic to selected MIR
    Backend,
    /// What ten times the instructions, blocks or rules cost
    Scaling,
}

fn run(settings: &Settings) -> Result<()> {
    let workspace = Workspace::open()?;
    if !settings.no_build {
        workspace.build()?;
    }
    let suites =
        if settings.suites.is_empty() { Suite::value_variants() } else { &settings.suites };
    suites.iter().try_for_each(|suite| match suite {
        Suite::Tablegen if settings.suites.is_empty() && settings.llvm_source.is_none() => {
            eprintln!("Leaving out `tablegen`, which needs --llvm-source.");
            Ok(())
        }
        Suite::Tablegen => tablegen::run(&workspace, settings),
        Suite::Editing => editing::run(&workspace, settings),
        Suite::Backend => backend::run(&workspace, settings),
        Suite::Scaling => scaling::run(&workspace, settings),
    })
}

fn main() -> ExitCode {
    match run(&Settings::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
