//! `amdgpu-backend completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use tblgen_rs::cli::completion_script;

use crate::{Command, console};

pub(crate) const HELP: &str = "Examples:
  amdgpu-backend completions bash > ~/.local/share/bash-completion/completions/amdgpu-backend
  amdgpu-backend completions zsh > ~/.zfunc/_amdgpu-backend
  amdgpu-backend completions fish > ~/.config/fish/completions/amdgpu-backend.fish";

#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self) -> Result<(), String> {
        console::print(completion_script(self.shell, Command::command()).as_bytes())
    }
}
