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
    #[command(flatten)]
    features: Features,
    /// The MIR to read, or - for standard input
    #[arg(value_name = "IN.mir")]
    input: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct Features {
    /// Features to turn on or off, such as +wavefrontsize64,-xnack
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    mattr: Vec<String>,
}

impl Features {
    pub(crate) fn options(&self, processor: &str) -> Result<Options, String> {
        Options::new(processor, &self.mattr.join(",")).map_err(|error| error.to_string())
    }
}

impl Source {
    pub(crate) fn options(&self) -> Result<Options, String> {
        self.features.options(&self.mcpu)
    }

    pub(crate) fn read(&self) -> Result<Module, String> {
        Input::read(&self.input)?.parse()
    }
}

/// The text of a file, or of standard input.
pub(crate) struct Input {
    pub(crate) name: String,
    text: String,
}

impl Input {
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let (name, text) = if path == Path::new("-") {
            ("<stdin>".into(), io::read_to_string(io::stdin()))
        } else {
            (path.to_string_lossy(), fs::read_to_string(path))
        };
        let text = text.map_err(|error| format!("error: cannot read {name}: {error}"))?;
        Ok(Self { name: name.into_owned(), text })
    }

    pub(crate) fn parse(&self) -> Result<Module, String> {
        Module::parse(&self.name, &self.text).map_err(|error| error.to_string())
    }
}
