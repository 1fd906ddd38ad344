//! The `amdgpu-backend` command.

mod compile;
mod completions;
mod console;
#[cfg(test)]
#[path = "../../../tblgen-rs/src/cli/help_rules.rs"]
mod help_rules;
mod run;
mod source;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::source::Source;

const HELP: &str = "Examples:
  amdgpu-backend compile --mcpu gfx1200 in.mir -o out.mir
  amdgpu-backend verify --mcpu gfx1200 out.mir
  amdgpu-backend help compile               Also shows how llc makes in.mir and finishes out.mir";

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An AMDGPU backend between two halves of LLVM 22's llc.
#[derive(Parser)]
#[command(name = "amdgpu-backend", version, after_help = HELP)]
enum Command {
    /// Legalize generic MIR, assign register banks and select instructions
    #[command(after_help = compile::HELP)]
    Compile(compile::Compile),
    /// Run a kernel, generic or selected, in the simulator
    #[command(after_help = run::HELP)]
    Run(run::Run),
    /// Check the operands, classes and availability of selected instructions
    #[command(after_help = verify::HELP)]
    Verify(verify::Verify),
    /// Print a script with which a shell completes the commands and their flags
    #[command(after_help = completions::HELP)]
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    let mut errors = Vec::new();
    let outcome = match Command::try_parse() {
        Ok(Command::Compile(compile)) => compile.run(&mut errors),
        Ok(Command::Run(run)) => run.run(),
        Ok(Command::Verify(verify)) => verify.run(),
        Ok(Command::Completions(completions)) => completions.run(),
        // clap would exit with 2.
        Err(usage) => {
            return ExitCode::from(u8::from(usage.print().is_err() || usage.use_stderr()));
        }
    };
    errors.extend(outcome.err());
    errors.iter().for_each(|error| console::say(error));
    ExitCode::from(u8::from(!errors.is_empty()))
}

#[test]
fn every_command_has_help_with_an_example_that_parses() {
    let command = <Command as clap::CommandFactory>::command();
    help_rules::check(&command, include_str!("../../../docs/commands.md"));
}
