//! What can be done with the records of one input file.

use std::io::{self, Write};

use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use tblgen_lang::{Diagnostic, Records};

use crate::emit;
use crate::model::registers::Registers;
use crate::model::sets::NamedSets;

pub(super) struct Action {
    flag: &'static str,
    about: &'static str,
    /// Finds its errors before it writes, since standard output cannot be taken back.
    pub(super) run: fn(&Records, &Options, &mut dyn Write) -> Result<(), Failure>,
}

/// The first is the default.
const ACTIONS: &[Action] = &[
    Action {
        flag: "print-records",
        about: "Print every class and def (the default)",
        run: |records, _, out| Ok(records.print_records(out)?),
    },
    Action {
        flag: "print-detailed-records",
        about: "Print every variable, class and def with where it was defined",
        run: |records, _, out| Ok(records.print_detailed_records(out)?),
    },
    Action {
        flag: "dump-json",
        about: "Print every def as JSON",
        run: |records, _, out| Ok(records.dump_json(out)?),
    },
    Action { flag: "null-backend", about: "Evaluate and print nothing", run: |_, _, _| Ok(()) },
    Action {
        flag: "print-enums",
        about: "Print the names of the defs of --class",
        run: print_enums,
    },
    Action {
        flag: "print-sets",
        about: "Print the members of each def of class Set",
        run: |records, _, out| Ok(NamedSets::new(records)?.print(out)?),
    },
    Action {
        flag: "gen-register-info",
        about: "Print the tables of registers and their classes, as Rust",
        run: gen_register_info,
    },
];

/// The flags that only some actions read.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Options of actions")]
pub(super) struct Options {
    /// The class that --print-enums lists
    #[arg(long)]
    class: Option<String>,
    /// With --gen-register-info, describe the registers on standard error too
    #[arg(long)]
    register_info_debug: bool,
}

/// Why an action stopped.
pub(super) enum Failure {
    Input(Vec<Diagnostic>),
    Output(io::Error),
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Input(diagnostics)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(vec![diagnostic])
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Output(cause)
    }
}

fn flags() -> impl Iterator<Item = &'static str> {
    ACTIONS.iter().map(|action| action.flag)
}

/// Adds a flag for each action. As in llvm-tblgen, the last one given wins.
pub(super) fn add_flags(command: Command) -> Command {
    command.next_help_heading("Actions").args(ACTIONS.iter().map(|action| {
        Arg::new(action.flag)
            .long(action.flag)
            .help(action.about)
            .action(ArgAction::SetTrue)
            .overrides_with_all(flags())
    }))
}

pub(super) fn chosen(matches: &ArgMatches) -> &'static Action {
    ACTIONS.iter().find(|action| matches.get_flag(action.flag)).unwrap_or(&ACTIONS[0])
}

/// The error for an action that is not among ours.
pub(super) fn refuse(flag: &str) -> Diagnostic {
    let available: Vec<_> = flags().map(|flag| format!("--{flag}")).collect();
    Diagnostic::error(format!("tblgen-rs has no action `--{flag}`"))
        .help(format!("its actions are {}", available.join(", ")))
}

fn print_enums(records: &Records, options: &Options, out: &mut dyn Write) -> Result<(), Failure> {
    let Some(class) = &options.class else {
        return Err(Diagnostic::error("--print-enums needs --class=CLASS").into());
    };
    if records.class(class).is_none() {
        let classes = records.classes().map(|class| class.name());
        let unknown = Diagnostic::error(format!("the class `{class}` is not defined"));
        return Err(unknown.suggest(class, classes).into());
    }
    for def in records.instances_of(class) {
        write!(out, "{}, ", def.name())?;
    }
    Ok(writeln!(out)?)
}

fn gen_register_info(
    records: &Records,
    options: &Options,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let registers = Registers::new(records)?;
    if options.register_info_debug {
        // As with any message, a closed standard error does not stop the work.
        _ = registers.dump(&mut io::stderr().lock());
    }
    Ok(out.write_all(emit::registers::standalone(records, &registers)?.as_bytes())?)
}
