//! `tblgen-rs diff`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bumpalo::Bump;
use clap::{Args, ValueEnum, ValueHint};
use tblgen_lang::{Diagnostic, Error};

use super::console;
use crate::diff::{Choice, Detail, Diff, Revision, Side};
use crate::load::Loaded;
use crate::unlocated;

/// As for diff(1), whose 1 says that there are differences.
pub(super) const TROUBLE: u8 = 2;

const EXAMPLES: &str = "\
Exits with 0 if nothing differs, 1 if something does, and 2 on any error.

Examples:
  tblgen-rs diff --against main                      The work tree against a git revision
  tblgen-rs diff old/td/toy td/toy                   Two trees of descriptions
  tblgen-rs diff --cpu $OLD_CPU --cpu $NEW_CPU       Two processors
  tblgen-rs diff --against main --format markdown -o comment.md";

/// Say what changed in meaning between two descriptions, or two processors
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The old and the new manifest, or their folders. With --against or two --cpu, one is enough
    /// [default: target.toml or td/*/target.toml, here or above]
    #[arg(value_name = "MANIFEST", num_args = 0..=2)]
    manifests: Vec<PathBuf>,
    /// Take the old descriptions from this git revision
    #[arg(long, value_name = "REVISION")]
    against: Option<String>,
    /// Look only at this processor. Twice: the old one and the new. `CPU:+a,-b` changes features
    #[arg(long, value_name = "CPU")]
    cpu: Vec<String>,
    /// Read the prelude from this folder instead of the embedded one. Twice: the old and the new
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    prelude: Vec<PathBuf>,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Print every change, and every name and line of each
    #[arg(long)]
    all: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// A line for each change; nothing if there is none
    #[default]
    Text,
    /// A comment for a pull request
    Markdown,
    /// One object, with every change
    Json,
}

fn misuse(message: &str, help: &str) -> Error {
    unlocated(Diagnostic::error(message).help(help))
}

/// The old and the new of an option that is given up to twice.
fn sides<'a, T>(option: &str, given: &'a [T]) -> Result<[Option<&'a T>; 2], Error> {
    if given.len() > 2 {
        let message = format!("{option} is given {} times", given.len());
        return Err(misuse(&message, "give one for both sides, or the old and then the new"));
    }
    Ok([given.first(), given.last()])
}

impl Options {
    pub(super) fn run(&self) -> Result<ExitCode, Error> {
        self.check()?;
        let [old_path, new_path] =
            sides("MANIFEST", &self.manifests)?.map(|p| p.map(PathBuf::as_path));
        let [old_prelude, new_prelude] =
            sides("--prelude", &self.prelude)?.map(|p| p.map(PathBuf::as_path));
        let [old_cpu, new_cpu] = sides("--cpu", &self.cpu)?.map(|cpu| cpu.map(String::as_str));

        let new = Loaded::read(new_path, new_prelude)?;
        console::report_warnings(&new.records);
        let revision =
            self.against.as_ref().map(|name| Revision::check_out(name, &new)).transpose()?;
        let old = match &revision {
            Some(revision) => Some(revision.load(old_path, old_prelude)),
            None if (old_path, old_prelude) == (new_path, new_prelude) => None,
            None => Some(Loaded::read(old_path, old_prelude).map_err(Error::from)),
        };
        let refuse = |error: Error| {
            let message = error.render(console::wants_colour());
            console::say(
                &revision.as_ref().map_or_else(|| message.clone(), |r| r.relabel(&message)),
            );
            Ok(TROUBLE.into())
        };
        let old = match old.transpose() {
            Ok(old) => old,
            Err(error) => return refuse(error),
        };

        let title = |tree: Option<String>, cpu: Option<&str>| match (tree, cpu) {
            (_, Some(cpu)) if old.is_none() => cpu.to_owned(),
            (Some(tree), Some(cpu)) => format!("{cpu} in {tree}"),
            (tree, _) => tree.unwrap_or_default(),
        };
        let shown = |path: &Path| path.display().to_string();
        let old_title = title(self.against.clone().or(old_path.map(shown)), old_cpu);
        let new_title = title(Some(new_path.map_or("the work tree".to_owned(), shown)), new_cpu);
        let arena = Bump::new();
        let choice = |cpu| match cpu {
            None => Choice::All,
            Some(cpu) if self.cpu.len() > 1 || str::contains(cpu, ':') => Choice::Machine(cpu),
            Some(cpu) => Choice::Processor(cpu),
        };
        let on_one_side = |error: Error, title: &str, has_it: bool| {
            let help = "to compare it with another, give --cpu twice: the old and then the new";
            let explain = |each: &Diagnostic| match each.message().starts_with("unknown processor")
            {
                true if self.cpu.len() == 1 && has_it => {
                    Diagnostic::error(format!("{title}: there is no such processor")).help(help)
                }
                _ => each.clone(),
            };
            error.sources().error(error.diagnostics().iter().map(explain).collect())
        };
        let old_side =
            Side::new(old_title.clone(), old.as_ref().unwrap_or(&new), choice(old_cpu), &arena);
        let new_side = Side::new(new_title.clone(), &new, choice(new_cpu), &arena)
            .map_err(|error| on_one_side(error, &new_title, old_side.is_ok()))?;
        let diff = match old_side {
            Ok(old_side) => Diff::new(&old_side, &new_side),
            Err(error) => return refuse(on_one_side(error, &old_title, true)),
        };
        console::deliver(self.output.as_deref(), self.render(&diff).as_bytes())?;
        Ok(u8::from(!diff.is_empty()).into())
    }

    fn check(&self) -> Result<(), Error> {
        let has_two =
            [self.manifests.len(), self.cpu.len(), self.prelude.len()].iter().any(|&n| n > 1);
        if let Some(missing) = self.manifests.iter().find(|path| !path.exists()) {
            let message = format!("there is no manifest or folder `{}`", missing.display());
            Err(misuse(&message, "a revision goes after --against, and a processor after --cpu"))
        } else if self.against.is_some() && self.manifests.len() > 1 {
            Err(misuse("--against goes with one manifest at most", "it gives the old descriptions"))
        } else if self.against.is_none() && !has_two {
            let help = "give two manifests, or --against REVISION, or --cpu twice";
            Err(misuse("there is nothing to compare with", help))
        } else {
            Ok(())
        }
    }

    fn render(&self, diff: &Diff) -> String {
        let detail = if self.all { Detail::ALL } else { Detail::CAPPED };
        match self.format {
            Format::Text => {
                diff.as_text(detail, self.output.is_none() && console::stdout_wants_colour())
            }
            Format::Markdown => diff.as_markdown(detail),
            Format::Json => {
                serde_json::to_string_pretty(diff).expect("its keys are strings") + "\n"
            }
        }
    }
}
