//! What every command is given: a processor, and a file of MIR.

use std::fs;
use std::io::{self, Read};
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
        let (name, bytes) = if path == Path::new("-") {
            let mut bytes = Vec::new();
            ("<stdin>".into(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (path.to_string_lossy(), fs::read(path))
        };
        let bytes = bytes.map_err(|error| format!("error: cannot read {name}: {error}"))?;
        let text = String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            format!("error: cannot read {name}: it is not UTF-8\n --> {name}:{line}")
        })?;
        Ok(Self { name: name.into_owned(), text })
    }

    pub(crate) fn parse(&self) -> Result<Module, String> {
        Module::parse(&self.name, &self.text).map_err(|error| error.to_string())
    }
}
