//! The command line. This is the only module that prints.

mod actions;
mod completions;
mod console;
mod diff;
mod evaluate;
mod explain;
mod generate;
#[cfg(test)]
mod help_rules;
mod init;
mod lint;
mod new_generation;
mod prove;
mod report;
mod spelling;
mod target;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tblgen_lang::{Diagnostic, Error};

pub use completions::completion_script;

use crate::unlocated;

const EXAMPLES: &str = "\
Long flags take one dash or two.

Examples:
  tblgen-rs init finch                      Start a new target
  tblgen-rs generate                        Update a target's Rust tables
  tblgen-rs lint                            Find the gaps in its rules
  tblgen-rs explain --cpu CPU G_MUL s64     Follow an operation through them
  tblgen-rs -I include Target.td            Print every record
  tblgen-rs --dump-json Target.td -o t.json";

/// Evaluates TableGen and TOML descriptions, and compiles them into Rust tables.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    evaluate: evaluate::Options,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Options),
    Generate(generate::Options),
    Lint(lint::Options),
    Explain(Box<explain::Options>),
    Prove(prove::Options),
    NewGeneration(new_generation::Options),
    Diff(diff::Options),
    Report(report::Options),
    Completions(completions::Options),
}

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        console::report(&error);
        failure()
    })
}

/// The exit status of any error.
fn failure() -> ExitCode {
    let is_diff = std::env::args_os().nth(1).is_some_and(|command| command == "diff");
    if is_diff { diff::TROUBLE.into() } else { ExitCode::FAILURE }
}

fn run() -> Result<ExitCode, Error> {
    let mut args = std::env::args_os();
    let program = args.next().unwrap_or_else(|| env!("CARGO_PKG_NAME").into());
    // Someone at a terminal who gives no input wants help rather than a silent wait.
    let mut command = command().arg_required_else_help(io::stdin().is_terminal());
    command.build();
    let args = spelling::normalize(&command, args.collect())?;
    let parsed = command
        .try_get_matches_from([program.clone()].into_iter().chain(args))
        .and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, actions::chosen(&matches))));
    match parsed {
        Ok((Cli { command: Some(Command::Init(options)), .. }, _)) => options.run()?,
        Ok((Cli { command: Some(Command::Completions(options)), .. }, _)) => options.run()?,
        Ok((Cli { command: Some(Command::Generate(options)), .. }, _)) => options.run(&program)?,
        Ok((Cli { command: Some(Command::Lint(options)), .. }, _)) => return options.run(),
        Ok((Cli { command: Some(Command::Explain(options)), .. }, _)) => options.run()?,
        Ok((Cli { command: Some(Command::Prove(options)), .. }, _)) => return options.run(),
        Ok((Cli { command: Some(Command::NewGeneration(options)), .. }, _)) => options.run()?,
        Ok((Cli { command: Some(Command::Diff(options)), .. }, _)) => return options.run(),
        Ok((Cli { command: Some(Command::Report(options)), .. }, _)) => options.run()?,
        Ok((Cli { command: None, evaluate }, action)) => evaluate.run(action)?,
        // Clap takes a second file for a misplaced command.
        Err(usage) if usage.get(ContextKind::InvalidSubcommand).is_some() => {
            let word = usage.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
            let error =
                Diagnostic::error(format!("unexpected argument `{}`", word.unwrap_or_default()));
            return Err(unlocated(error.help("give one FILE, or a command as the first argument")));
        }
        Err(usage) => {
            _ = usage.print();
            // Build scripts expect llvm-tblgen's status of 1, not clap's 2.
            return Ok(if usage.use_stderr() { failure() } else { ExitCode::SUCCESS });
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn command() -> clap::Command {
    actions::add_flags(Cli::command())
}

fn command_names() -> Vec<String> {
    Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect()
}

#[test]
fn every_command_has_help_with_an_example_that_parses() {
    help_rules::check(&command(), include_str!("../../../docs/commands.md"));
}
