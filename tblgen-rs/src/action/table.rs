//! The one table of actions, and their options. The flags, a manifest's `files` and the library
//! are all made from it.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;
use tblgen_lang::{Diagnostic, Records};

use super::{Failure, Job, Output, Row};
use crate::model::registers::Registers;
use crate::model::sets::NamedSets;
use crate::{emit, import, template};

/// A row is `Variant = "flag" [the options that it reads] => function;`, under its line of help.
macro_rules! actions {
    ($(#[doc = $about:literal] $name:ident = $flag:literal [$($option:ident),*] => $run:expr;)*) => {
        /// Something to make of records. Each is a flag of the command too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Action {
            $(#[doc = $about] #[doc = concat!("(`--", $flag, "`).")] $name,)*
        }

        /// In the order of [`Action`]'s variants.
        pub(crate) const ROWS: &[Row] = &[$(Row {
            action: Action::$name,
            flag: $flag,
            about: $about.trim_ascii(),
            options: &[$(stringify!($option)),*],
            run: $run,
        }),*];
    };
}

actions! {
    /// Print every class and def (the default)
    PrintRecords = "print-records" [] => |records, _, out| Ok(records.print_records(out)?);
    /// Print every variable, class and def with where it was defined
    PrintDetailedRecords = "print-detailed-records" [] =>
        |records, _, out| Ok(records.print_detailed_records(out)?);
    /// Print every def as JSON
    DumpJson = "dump-json" [] => |records, _, out| Ok(records.dump_json(out)?);
    /// Evaluate and print nothing
    NullBackend = "null-backend" [] => |_, _, _| Ok(());
    /// Print the names of the defs of a class
    PrintEnums = "print-enums" [class] => print_enums;
    /// Print the members of each def of class Set
    PrintSets = "print-sets" [] => |records, _, out| Ok(NamedSets::new(records)?.print(out)?);
    /// Render a handlebars template over the records
    Template = "template" [template] => render_template;
    /// Print LLVM's GICombineRules that hold no C++ as Combines, in TableGen
    GenGlobalIselCombiner = "gen-global-isel-combiner" [combiners] => gen_global_isel_combiner;

    /// Print the tables of registers and their classes, as Rust
    GenRegisterInfo = "gen-register-info" [register_info_debug] => gen_register_info;
    /// Print the classes that each register bank covers, as Rust
    GenRegisterBank = "gen-register-bank" [] =>
        |records, _, out| print(out, emit::registers::banks(&Registers::new(records)?));

    /// Print the tables of features and processors, as Rust
    GenSubtarget = "gen-subtarget" [] =>
        |records, _, out| print(out, emit::features::standalone(records));
    /// Print the tables of instructions and their mappings, as Rust
    GenInstrInfo = "gen-instr-info" [] =>
        |records, _, out| print(out, emit::llvm::instructions::emit(records));
    /// Print the enum of one target's intrinsics, as Rust
    GenIntrinsicEnums = "gen-intrinsic-enums" [intrinsic_prefix] => |records, options, out| {
        let prefix = options.intrinsic_prefix.as_deref().unwrap_or("");
        print(out, emit::llvm::intrinsics::enums(records, prefix))
    };
    /// Print the table of intrinsics with their types and attributes, as Rust
    GenIntrinsicImpl = "gen-intrinsic-impl" [] =>
        |records, _, out| print(out, emit::llvm::intrinsics::table(records));
    /// Print the searchable tables and their look-ups, as Rust
    GenSearchableTables = "gen-searchable-tables" [] =>
        |records, _, out| print(out, emit::llvm::searchable::emit(records));
}

/// What only some actions read. A field is a flag, a key of a manifest, and a method of [`Job`].
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[group(skip)]
#[command(next_help_heading = "Options of actions")]
#[serde(default)]
pub(crate) struct Options {
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// The combiners or groups that --gen-global-isel-combiner reads [default: every rule]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    combiners: Vec<String>,
    /// The class that --print-enums lists
    #[arg(long)]
    class: Option<String>,
    /// The target whose intrinsics --gen-intrinsic-enums lists [default: those of no target]
    #[arg(long, value_name = "PREFIX")]
    intrinsic_prefix: Option<String>,
    /// With --gen-register-info, describe the registers on standard error too
    #[arg(long)]
    register_info_debug: bool,
}

impl Options {
    /// The files that an action reads beside the records.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.template.as_deref().into_iter()
    }

    /// The same, with paths that start from `folder`.
    pub(crate) fn within(self, folder: &Path) -> Self {
        Self { template: self.template.map(|path| folder.join(path)), ..self }
    }
}

impl Job {
    /// [`Action::Template`], with the template in this file.
    pub fn template(path: impl Into<PathBuf>) -> Self {
        let options = Options { template: Some(path.into()), ..Options::default() };
        Self { action: Action::Template, options }
    }

    /// Adds a combiner or a group for [`Action::GenGlobalIselCombiner`] to read.
    pub fn combiner(mut self, name: impl Into<String>) -> Self {
        self.options.combiners.push(name.into());
        self
    }

    /// Sets the class that [`Action::PrintEnums`] lists.
    pub fn class(mut self, class: impl Into<String>) -> Self {
        self.options.class = Some(class.into());
        self
    }

    /// Sets the `TargetPrefix` of the intrinsics that [`Action::GenIntrinsicEnums`] lists.
    pub fn intrinsic_prefix(mut self, prefix: impl Into<String>) -> Self {
        self.options.intrinsic_prefix = Some(prefix.into());
        self
    }

    /// Makes [`Action::GenRegisterInfo`] describe the registers in its remarks.
    pub fn register_info_debug(mut self) -> Self {
        self.options.register_info_debug = true;
        self
    }
}

fn print(out: &mut Output<'_>, text: Result<String, Vec<Diagnostic>>) -> Result<(), Failure> {
    Ok(out.write_all(text?.as_bytes())?)
}

fn print_enums(records: &Records, options: &Options, out: &mut Output<'_>) -> Result<(), Failure> {
    let Some(class) = &options.class else {
        return Err(Diagnostic::error("--print-enums needs --class=CLASS").into());
    };
    for def in records.instances_of(records.try_class(class)?.name()) {
        write!(out, "{}, ", def.name())?;
    }
    Ok(writeln!(out)?)
}

fn gen_global_isel_combiner(
    records: &Records,
    options: &Options,
    out: &mut Output<'_>,
) -> Result<(), Failure> {
    let imported = import::combiners(records, &options.combiners)?;
    _ = out.remarks.write_all(imported.account.as_bytes());
    Ok(out.write_all(imported.text.as_bytes())?)
}

fn render_template(
    records: &Records,
    options: &Options,
    out: &mut Output<'_>,
) -> Result<(), Failure> {
    let path = options.template.as_ref();
    let path = path.ok_or_else(|| Diagnostic::error("the action `template` needs a file"))?;
    Ok(out.write_all(template::render(path, records).map_err(Failure::Elsewhere)?.as_bytes())?)
}

fn gen_register_info(
    records: &Records,
    options: &Options,
    out: &mut Output<'_>,
) -> Result<(), Failure> {
    let registers = Registers::new(records)?;
    if options.register_info_debug {
        // As with any message, a closed standard error does not stop the work.
        _ = registers.dump(&mut out.remarks);
    }
    Ok(out.write_all(emit::registers::standalone(records, &registers)?.as_bytes())?)
}
