//! `amdgpu-backend compile`.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use amdgpu_backend::{Module, Pass};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::Source;

pub(crate) const HELP: &str = "Example:
  llc -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=$CPU -stop-after=irtranslator f.ll -o in.mir
  amdgpu-backend compile --mcpu $CPU in.mir -o out.mir
  llc -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=$CPU -start-after=instruction-select out.mir -o f.s";

#[derive(clap::Args)]
pub(crate) struct Compile {
    #[command(flatten)]
    source: Source,
    /// The last pass to run
    #[arg(long, value_name = "PASS", value_parser = pass_parser())]
    stop_after: Option<Pass>,
    /// Write the output even if some functions fail, with those marked `failedISel: true`
    #[arg(long)]
    keep_going: bool,
    /// Where to write the result, or - for standard output
    #[arg(short, value_name = "OUT.mir", default_value = "-")]
    output: PathBuf,
}

fn pass_parser() -> impl TypedValueParser<Value = Pass> {
    PossibleValuesParser::new(Pass::ALL.iter().map(|pass| pass.name())).try_map(|name| {
        Pass::ALL.iter().copied().find(|pass| pass.name() == name).ok_or("no such pass")
    })
}

impl Compile {
    /// Returns the error that stopped it. Those that it went on after are added to `errors`.
    pub(crate) fn run(&self, errors: &mut Vec<String>) -> Result<(), String> {
        let mut options = self.source.options()?;
        if let Some(last) = self.stop_after {
            options = options.stop_after(last);
        }
        let mut module = self.source.read()?;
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
