//! Tries the descriptions as they are on disk, without regenerating or compiling the tables.
//!
//!     cargo run -p tblgen-tests --example dev -- compile --mcpu gfx900 in.mir

mod agreement;
mod legality;
mod values;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use amdgpu_backend::{Module, Options, Pass};
use amdgpu_tables::instructions::Opcode;
use clap::Parser;
use tblgen_tests::descriptions::Descriptions;
use tblgen_tests::{instructions, shapes};

type Outcome = Result<(), Box<dyn Error>>;

/// Tries the descriptions of the checkout that holds this program.
#[derive(Parser)]
enum Command {
    /// Report errors in the descriptions
    Check,
    /// Like `amdgpu-backend compile`
    Compile(Compile),
    /// Like `amdgpu-backend verify`
    Verify(Compile),
    /// Check the descriptions of instructions against llc and llvm-mc
    Instructions {
        /// Only the opcodes whose names hold this text
        #[arg(long, default_value = "")]
        only: String,
        /// Processors, each with any features after a colon; all by default
        targets: Vec<String>,
    },
    /// Print where our verdict of legal differs from llc's
    Legality(legality::Legality),
    /// Print where the backend, or llc, disagrees with the lint
    Agreement(agreement::Agreement),
    /// Compare values before and after compiling, in the simulator
    Values(values::Values),
    /// Check which instructions are selected for the functions of .cases files
    Shapes { files: Vec<PathBuf> },
}

#[derive(clap::Args)]
struct Compile {
    #[arg(long)]
    mcpu: String,
    #[arg(long, allow_hyphen_values = true, default_value = "")]
    mattr: String,
    #[arg(long)]
    stop_after: Option<String>,
    #[arg(long)]
    keep_going: bool,
    input: PathBuf,
    #[arg(short, default_value = "/dev/stdout")]
    output: PathBuf,
}

fn main() -> ExitCode {
    run(Command::parse()).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(command: Command) -> Outcome {
    let program = env::current_exe()?;
    let root = program.ancestors().find(|folder| folder.join("td").is_dir());
    let root = root.ok_or("this program is in no checkout")?;
    let descriptions = Descriptions::load(root)?;
    match command {
        Command::Check => Ok(()),
        Command::Agreement(agreement) => agreement.run(root, &descriptions),
        Command::Compile(compile) => compile.run(&descriptions),
        Command::Verify(source) => source.verify(),
        Command::Instructions { only, targets } => check_instructions(&only, targets),
        Command::Legality(legality) => legality.run(&descriptions),
        Command::Values(values) => values.run(&descriptions),
        Command::Shapes { files } => files.iter().try_for_each(|file| shapes(file, &descriptions)),
    }
}

/// Whether one of `names` is that of `opcode`, or ends in `*` after the start of it.
fn is_named(opcode: Opcode, names: &[String]) -> bool {
    let own = opcode.info().name;
    names
        .iter()
        .any(|name| name.strip_suffix('*').map_or(own == name, |start| own.starts_with(start)))
}

fn shapes(file: &Path, descriptions: &Descriptions) -> Outcome {
    let report = shapes::check(&fs::read_to_string(file)?, descriptions.for_backend())?;
    report.problems.iter().take(10).for_each(|problem| println!("{problem}"));
    println!("{}: {} of {} wrong", file.display(), report.problems.len(), report.checked);
    if report.problems.is_empty() { Ok(()) } else { Err("not every shape is right".into()) }
}

fn check_instructions(only: &str, targets: Vec<String>) -> Outcome {
    let targets = if targets.is_empty() { instructions::targets() } else { targets };
    let report = instructions::check(&targets, only)?;
    for ((opcode, complaint), targets) in &report.problems {
        println!("{opcode}: {complaint} {targets:?}");
    }
    let instructions::Report { verified, assembled, refused, .. } = report;
    println!("{verified} verified, {assembled} assembled, {refused} refused where unavailable");
    if report.problems.is_empty() { Ok(()) } else { Err("not every description is right".into()) }
}

impl Compile {
    fn verify(&self) -> Outcome {
        let module =
            Module::parse(&self.input.to_string_lossy(), &fs::read_to_string(&self.input)?)?;
        let report = module.verify(&Options::new(&self.mcpu, &self.mattr)?);
        if !report.is_valid() {
            return Err(report.to_string().into());
        }
        if !report.is_complete() {
            eprintln!("{report}");
        }
        Ok(())
    }

    fn run(&self, descriptions: &Descriptions) -> Outcome {
        let mut options = Options::new(&self.mcpu, &self.mattr)?.tables(descriptions.for_backend());
        if let Some(name) = &self.stop_after {
            let pass = Pass::ALL.iter().find(|pass| pass.name() == name);
            options = options.stop_after(*pass.ok_or("no such pass")?);
        }
        let text = fs::read_to_string(&self.input)?;
        let mut module = Module::parse(&self.input.to_string_lossy(), &text)?;
        let compiled = module.compile(&options);
        if compiled.is_ok() || self.keep_going {
            fs::write(&self.output, module.to_string())?;
        }
        Ok(compiled?)
    }
}
