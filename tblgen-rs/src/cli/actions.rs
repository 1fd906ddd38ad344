//! A flag for each row of the table of actions.

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use tblgen_lang::Diagnostic;

use crate::action::{Action, ROWS, Row};

fn flags() -> impl Iterator<Item = &'static str> {
    ROWS.iter().map(|row| row.flag)
}

/// As in llvm-tblgen, the last one given wins.
pub(super) fn add_flags(command: Command) -> Command {
    ROWS.iter().fold(command, |command, row| {
        let describe =
            |flag: Arg| flag.help(row.about).help_heading("Actions").overrides_with_all(flags());
        if row.is_an_option() {
            return command.mut_arg(row.flag, describe);
        }
        command.arg(describe(Arg::new(row.flag).long(row.flag).action(ArgAction::SetTrue)))
    })
}

pub(super) fn chosen(matches: &ArgMatches) -> Action {
    let is_given = |row: &&Row| matches.value_source(row.flag) == Some(ValueSource::CommandLine);
    ROWS.iter().find(is_given).map_or(Action::PrintRecords, |row| row.action)
}

/// The error for an action that is not among ours.
pub(super) fn refuse(flag: &str) -> Diagnostic {
    let available: Vec<_> = flags().map(|flag| format!("--{flag}")).collect();
    Diagnostic::error(format!("tblgen-rs has no action `--{flag}`"))
        .help(format!("its actions are {}", available.join(", ")))
}
