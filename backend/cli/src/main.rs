//! The `amdgpu-backend` command.

mod compile;
mod run;
mod source;
mod verify;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::source::Source;

/// An AMDGPU backend between two halves of LLVM 22's llc.
#[derive(Parser)]
#[command(name = "amdgpu-backend", version)]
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
}

fn main() -> ExitCode {
    let mut errors = Vec::new();
    let outcome = match Command::try_parse() {
        Ok(Command::Compile(compile)) => compile.run(&mut errors),
        Ok(Command::Run(run)) => run.run(),
        Ok(Command::Verify(verify)) => verify.run(),
        // clap would exit with 2.
        Err(usage) => {
            return ExitCode::from(u8::from(usage.print().is_err() || usage.use_stderr()));
        }
    };
    errors.extend(outcome.err());
    for error in &errors {
        // There is nowhere left to report a failure to report.
        let _ = writeln!(io::stderr(), "{error}");
    }
    ExitCode::from(u8::from(!errors.is_empty()))
}
