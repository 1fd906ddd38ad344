//! What every command is given: a processor, and a file of MIR.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use amdgpu_backend::{Module, Options};

#[derive(clap::Args)]
pub(crate) struct Source {
    /// The processor
    #[arg(long, value_name = "CPU")]
    mcpu: String,
    /// Features to turn on or off, such as +wavefrontsize64,-xnack
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    mattr: Vec<String>,
    /// The MIR to read, or - for standard input
    #[arg(value_name = "IN.mir")]
    input: PathBuf,
}

impl Source {
    pub(crate) fn options(&self) -> Result<Options, String> {
        Options::new(&self.mcpu, &self.mattr.join(",")).map_err(|error| error.to_string())
    }

    pub(crate) fn read(&self) -> Result<Module, String> {
        let (name, text) = if self.input == Path::new("-") {
            ("<stdin>".into(), io::read_to_string(io::stdin()))
        } else {
            (self.input.to_string_lossy(), fs::read_to_string(&self.input))
        };
        let text = text.map_err(|error| format!("error: cannot read {name}: {error}"))?;
        Module::parse(&name, &text).map_err(|error| error.to_string())
    }
}
