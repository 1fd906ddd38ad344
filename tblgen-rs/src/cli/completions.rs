//! `tblgen-rs completions`.

use clap::{Args, Command};
use clap_complete::Shell;
use tblgen_lang::Error;

use super::console;

const EXAMPLES: &str = "\
Examples:
  tblgen-rs completions bash > ~/.local/share/bash-completion/completions/tblgen-rs
  tblgen-rs completions zsh > ~/.zfunc/_tblgen-rs
  tblgen-rs completions fish > ~/.config/fish/completions/tblgen-rs.fish";

/// Print a script with which a shell completes the commands and their flags
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The shell
    shell: Shell,
}

impl Options {
    pub(super) fn run(&self) -> Result<(), Error> {
        console::print(completion_script(self.shell, super::command()).as_bytes())
    }
}

/// The script with which `shell` completes `program`.
pub fn completion_script(shell: Shell, mut program: Command) -> String {
    let name = program.get_name().to_owned();
    if shell == Shell::Zsh && name == env!("CARGO_PKG_NAME") {
        // Its script would take the first word for FILE, and look for a command in the second.
        let flags = program.get_arguments().filter(|arg| !arg.is_positional());
        program = Command::new(env!("CARGO_PKG_NAME"))
            .version(env!("CARGO_PKG_VERSION"))
            .args(flags)
            .subcommands(program.get_subcommands());
    }
    // With a hyphen in the program's name, clap_complete's script for bash finds no command.
    let stand_in = if shell == Shell::Bash { name.replace('-', "_") } else { name.clone() };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, &stand_in, &mut script);
    String::from_utf8_lossy(&script).replace(&format!(" {stand_in}\n"), &format!(" {name}\n"))
}
