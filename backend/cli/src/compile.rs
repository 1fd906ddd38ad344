//! `amdgpu-backend compile`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use amdgpu_backend::{Module, Options, Pass};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tblgen_rs::output::OutputFile;

use crate::source::{Features, Input};
use crate::watch::Watching;

pub(crate) const HELP: &str = "Example:
  llc -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=$CPU -stop-after=irtranslator f.ll -o in.mir
  amdgpu-backend compile --mcpu $CPU in.mir -o out.mir
  llc -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=$CPU -start-after=instruction-select out.mir -o f.s

Which rules fire:
  amdgpu-backend compile --mcpu $CPU --trace --trace-function f in.mir -o out.mir
  amdgpu-backend compile --mcpu $CPU,$OTHER --coverage tests/*.mir";

#[derive(clap::Args)]
pub(crate) struct Compile {
    /// The processor, or with --coverage several
    #[arg(long, value_name = "CPU", required = true, value_delimiter = ',')]
    mcpu: Vec<String>,
    #[command(flatten)]
    features: Features,
    /// The MIR to read, or - for standard input; with --coverage, any number of files
    #[arg(value_name = "IN.mir", required = true)]
    inputs: Vec<PathBuf>,
    /// The last pass to run
    #[arg(long, value_name = "PASS", value_parser = pass_parser())]
    stop_after: Option<Pass>,
    /// Write the output even if some functions fail, with those marked `failedISel: true`
    #[arg(long)]
    keep_going: bool,
    /// Where to write the result, or - for standard output [default: -, or nowhere with --coverage]
    #[arg(short, value_name = "OUT.mir")]
    output: Option<PathBuf>,
    #[command(flatten)]
    watching: Watching,
}

fn pass_parser() -> impl TypedValueParser<Value = Pass> {
    PossibleValuesParser::new(Pass::ALL.iter().map(|pass| pass.name())).try_map(|name| {
        Pass::ALL.iter().copied().find(|pass| pass.name() == name).ok_or("no such pass")
    })
}

impl Compile {
    /// Returns the error that stopped it. Those that it went on after are added to `errors`.
    pub(crate) fn run(&self, errors: &mut Vec<String>) -> Result<(), String> {
        let covers = self.watching.covers();
        if self.mcpu.len() * self.inputs.len() > 1 && (!covers || self.output.is_some()) {
            let problem = "several inputs or processors need --coverage, and have no -o";
            return Err(format!("error: {problem}"));
        }
        let options = self.mcpu.iter().map(|processor| {
            let options = self.features.options(processor)?;
            Ok((processor, self.stop_after.into_iter().fold(options, Options::stop_after)))
        });
        let options = options.collect::<Result<Vec<_>, String>>()?;
        let output = self.output.as_deref().or((!covers).then_some(Path::new("-")));
        let (mut session, mut compiled) = (self.watching.start()?, None);
        for path in &self.inputs {
            let input = Input::read(path)?;
            for (processor, options) in &options {
                let mut module = input.parse()?;
                let outcome = session.compile(&mut module, options, &input.name, processor);
                compiled = (outcome.is_ok() || self.keep_going).then_some(module);
                errors.extend(outcome.err().map(|error| error.to_string()));
            }
        }
        session.check_functions()?;
        if let Some((path, module)) = output.zip(compiled) {
            write(path, &module)
                .map_err(|error| format!("error: cannot write {}: {error}", path.display()))?;
            // The process is about to end, and freeing the module piece by piece takes a while.
            std::mem::forget(module);
        }
        session.report_coverage()
    }
}

/// Replaces the file at `path` in one step, so that it is never seen half written.
fn write(path: &Path, module: &Module) -> io::Result<()> {
    if path == Path::new("-") {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        return write!(out, "{module}").and_then(|()| out.flush());
    }
    let mut file = OutputFile::create(path)?;
    write!(file, "{module}")?;
    file.commit()
}
