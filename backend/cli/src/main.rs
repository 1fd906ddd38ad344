//! The `amdgpu-backend` command.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use amdgpu_backend::{Module, Options, Pass};
use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// An AMDGPU backend between two halves of LLVM 22's llc.
#[derive(Parser)]
#[command(name = "amdgpu-backend", version)]
enum Command {
    /// Legalize generic MIR, assign register banks and select instructions
    #[command(after_help = "Example:
  llc -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -stop-after=irtranslator f.ll -o in.mir
  amdgpu-backend compile --mcpu gfx1200 in.mir -o out.mir
  llc -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -start-after=instruction-select out.mir -o f.s")]
    Compile(Compile),
}

#[derive(clap::Args)]
struct Compile {
    /// The processor to compile for
    #[arg(long, value_name = "CPU")]
    mcpu: String,
    /// Features to turn on or off, such as +wavefrontsize64,-xnack
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    mattr: Vec<String>,
    /// The last pass to run
    #[arg(long, value_name = "PASS", value_parser = pass_parser())]
    stop_after: Option<Pass>,
    /// Write the output even if some functions fail, with those marked `failedISel: true`
    #[arg(long)]
    keep_going: bool,
    /// The MIR to compile, or - for standard input
    #[arg(value_name = "IN.mir")]
    input: PathBuf,
    /// Where to write the result, or - for standard output
    #[arg(short, value_name = "OUT.mir", default_value = "-")]
    output: PathBuf,
}

fn pass_parser() -> impl TypedValueParser<Value = Pass> {
    PossibleValuesParser::new(Pass::ALL.iter().map(|pass| pass.name())).try_map(|name| {
        Pass::ALL.iter().copied().find(|pass| pass.name() == name).ok_or("no such pass")
    })
}

fn main() -> ExitCode {
    let mut errors = Vec::new();
    match Command::try_parse() {
        Ok(Command::Compile(compile)) => {
            let fatal = compile.run(&mut errors).err();
            errors.extend(fatal);
        }
        // clap would exit with 2.
        Err(usage) => {
            return ExitCode::from(u8::from(usage.print().is_err() || usage.use_stderr()));
        }
    }
    for error in &errors {
        // There is nowhere left to report a failure to report.
        let _ = writeln!(io::stderr(), "{error}");
    }
    ExitCode::from(u8::from(!errors.is_empty()))
}

impl Compile {
    /// Returns the error that stopped it. Those that it went on after are added to `errors`.
    fn run(&self, errors: &mut Vec<String>) -> Result<(), String> {
        let mut options =
            Options::new(&self.mcpu, &self.mattr.join(",")).map_err(|e| e.to_string())?;
        if let Some(last) = self.stop_after {
            options = options.stop_after(last);
        }
        let (name, text) = if self.input == Path::new("-") {
            ("<stdin>".into(), io::read_to_string(io::stdin()))
        } else {
            (self.input.to_string_lossy(), fs::read_to_string(&self.input))
        };
        let text = text.map_err(|error| format!("error: cannot read {name}: {error}"))?;
        let mut module = Module::parse(&name, &text).map_err(|e| e.to_string())?;
        match module.compile(&options) {
            Ok(()) => {}
            Err(error) if self.keep_going => errors.push(error.to_string()),
            Err(error) => return Err(error.to_string()),
        }
        write(&self.output, &module)
            .map_err(|error| format!("error: cannot write {}: {error}", self.output.display()))
    }
}

/// Replaces the file at `path` in one step, so that it is never seen half written.
fn write(path: &Path, module: &Module) -> io::Result<()> {
    let print = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write!(out, "{module}")?;
        out.flush()
    };
    if path == Path::new("-") {
        return print(&mut io::stdout().lock());
    }
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must stay one.
        return print(&mut fs::File::create(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    print(&mut file)?;
    file.persist(&path)?;
    Ok(())
}
