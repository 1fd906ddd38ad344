//! Where the sources, the commands and the scratch files are.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Result;

pub(crate) struct Workspace {
    pub(crate) root: &'static Path,
    /// The folder that this program and the commands are in.
    binaries: PathBuf,
}

impl Workspace {
    pub(crate) fn open() -> Result<Self> {
        if cfg!(debug_assertions) {
            return Err("run the benchmarks with `cargo run --release -p benchmarks`".into());
        }
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("no workspace")?;
        Ok(Self { root, binaries: env::current_exe()?.with_file_name("") })
    }

    /// Builds the commands as users do, and then this crate's helper.
    pub(crate) fn build(&self) -> Result<()> {
        for selection in [&[][..], &["-p", "benchmarks"]] {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.current_dir(self.root).args(["build", "--release"]).args(selection);
            if !cargo.status()?.success() {
                return Err("the build failed".into());
            }
        }
        Ok(())
    }

    /// One of the workspace's own programs.
    pub(crate) fn command(&self, name: &str) -> Command {
        Command::new(self.binaries.join(name))
    }

    /// An empty folder under `target/`. It outlives the run, so that its files can be profiled.
    pub(crate) fn scratch(&self, name: &str) -> Result<PathBuf> {
        let folder = self.binaries.join("benchmark-files").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }
}
