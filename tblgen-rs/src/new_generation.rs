//! The first file of a new generation, whose processors start as copies of an earlier one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tblgen_lang::{Diagnostic, Error, Record, Records, Value};

use crate::{cannot, unlocated};

/// A file that is yet to be written.
pub(crate) struct Draft {
    pub(crate) path: PathBuf,
    text: String,
    /// The processor that the new ones copy, if the extended generation has any.
    pub(crate) elder: Option<String>,
}

impl Draft {
    /// The generation `name`, beside the one that it `extends`.
    pub(crate) fn new(
        records: &Records,
        name: &str,
        extends: &str,
        processors: &[String],
    ) -> Result<Self, Error> {
        let parent = generation(records, extends).map_err(|error| records.error(error))?;
        let faults = name_faults(records, name, processors);
        if !faults.is_empty() {
            return Err(records.sources().error(faults));
        }
        // Defaults and bugs are set on a processor, so the generation alone would behave otherwise.
        let is_child = |processor: &Record<'_>| {
            processor.get("Generation").and_then(Value::as_record) == Some(parent)
        };
        let children = records.instances_of("Processor").into_iter().filter(is_child);
        let elder = children.max_by_key(|child| (cpu_name(*child).len(), cpu_name(*child)));
        let beside = records.sources().locate(parent.span()).path;
        Ok(Self {
            path: beside.with_file_name(format!("{}.toml", name.to_lowercase())),
            text: text(name, parent, processors, elder),
            elder: elder.map(|elder| cpu_name(elder).to_owned()),
        })
    }

    /// Fails if anything is at the path, even a broken link.
    pub(crate) fn write(&self) -> Result<(), Error> {
        let mut file = File::create_new(&self.path).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => {
                let exists = Diagnostic::error(format!("`{}` exists already", self.path.display()));
                unlocated(
                    exists.help("the file is named after the generation; choose another name"),
                )
            }
            _ => cannot("create", &self.path, &cause),
        })?;
        file.write_all(self.text.as_bytes()).map_err(|cause| {
            _ = fs::remove_file(&self.path);
            cannot("write", &self.path, &cause)
        })
    }

    /// Its path as a pattern of the manifest in `folder`.
    pub(crate) fn pattern(&self, folder: &Path) -> String {
        let path = pathdiff::diff_paths(&self.path, folder).unwrap_or_else(|| self.path.clone());
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        quoted(&glob::Pattern::escape(&parts.join("/")))
    }
}

fn generation<'r>(records: &'r Records, name: &str) -> Result<Record<'r>, Diagnostic> {
    let found = records.def(name);
    if let Some(generation) = found.filter(|record| record.is_a("Generation")) {
        return Ok(generation);
    }
    let unknown = Diagnostic::error(format!("there is no generation `{}`", name.escape_debug()));
    let all: Vec<_> = records.instances_of("Generation").into_iter().map(Record::name).collect();
    Err(match found.and_then(|processor| processor.get("Generation")?.as_record()) {
        Some(own) => unknown.help(format!("it is a processor of the generation `{}`", own.name())),
        None if all.is_empty() => unknown.help("the target has none to extend"),
        None => unknown.suggest(name, &all).help(format!("the generations are {}", all.join(", "))),
    })
}

fn name_faults(records: &Records, generation: &str, processors: &[String]) -> Vec<Diagnostic> {
    let described = records.instances_of("Processor");
    let names: Vec<_> = [generation].into_iter().chain(processors.iter().map(|p| &**p)).collect();
    let fault = |(position, &name): (usize, &&str)| {
        // A generation's name must also serve in .td files.
        let (what, marks, rule) = match position {
            0 => ("generation", "_", "letters, digits and `_`"),
            _ => ("processor", "_-", "letters, digits, `_` and `-`"),
        };
        let is_valid = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c));
        if !is_valid {
            let invalid = Diagnostic::error(format!("{name:?} cannot be the name of a {what}"));
            return Some(invalid.help(format!("start with a letter, and go on with {rule}")));
        }
        if names[..position].contains(&name) {
            return Some(Diagnostic::error(format!("the name `{name}` is given twice")));
        }
        let namesake = described.iter().copied().find(|&other| cpu_name(other) == name);
        let taken = records.def(name).or(namesake.filter(|_| position > 0))?;
        Some(taken.error(format!("the name `{name}` is taken")))
    };
    names.iter().enumerate().filter_map(fault).collect()
}

fn cpu_name(processor: Record<'_>) -> &str {
    processor.get("Name").and_then(Value::as_str).unwrap_or(processor.name())
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string is JSON, whose escapes TOML reads too")
}

fn text(
    name: &str,
    parent: Record<'_>,
    processors: &[String],
    elder: Option<Record<'_>>,
) -> String {
    let (extends, shown) = (quoted(parent.name()), parent.name().escape_debug());
    let mut text = format!(
        r#"# {name}, told as what changed since {shown}.
#
# Rules test features, never processors. After each change here, `tblgen-rs lint` lists the rules
# that are still owed, and `tblgen-rs explain PROCESSOR` shows which features it has and lacks.

[Generation.{name}]
extends = {extends}
# Features that {shown} has, and that this generation drops.
removes = []
# Features that it gains: those of other generations, or new ones.
adds = []

# A new feature is declared like this. Instructions and rules then name it in `Requires`.
#
# [SubtargetFeature.{name}Insts]
# name = "{lower}-insts"
# desc = "The instructions that {name} added."
"#,
        lower = name.to_lowercase().replace('_', "-"),
    );
    let copied = |field| {
        let list = elder.and_then(|elder| elder.get(field)?.as_list());
        let features = list.into_iter().flatten().filter_map(Value::as_record);
        features.map(|feature| quoted(feature.name())).collect::<Vec<_>>().join(", ")
    };
    let (removes, features) = (copied("Removes"), copied("Features"));
    let origin = elder.filter(|_| !(removes.is_empty() && features.is_empty())).map(|elder| {
        format!(
            "\n# These are copied from {}. Keep those that apply.",
            cpu_name(elder).escape_debug()
        )
    });
    let origin = origin.unwrap_or_default();
    for processor in processors {
        text += &format!(
            r#"
[Processor.{processor}]
generation = "{name}"
# How this chip differs from its generation, such as by a bug or a default mode.{origin}
removes = [{removes}]
features = [{features}]
"#
        );
    }
    text
}
