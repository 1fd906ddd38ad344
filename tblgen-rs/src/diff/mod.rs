//! What differs in meaning between two descriptions, or between two processors.
//!
//! Nothing is silent: `definitions`, `rules` and `rows` compare all that the generated tables hold,
//! by names and without regard to processors. `subtargets` and `legality` then say what follows from
//! that on each processor.

mod change;
mod definitions;
mod legality;
mod markdown;
mod properties;
mod revision;
mod rows;
mod rules;
mod subtargets;
#[cfg(test)]
mod tests;
mod text;
mod wording;

use bumpalo::Bump;
use serde::Serialize;
use tblgen_lang::Error;

use change::{Change, Found};
pub(crate) use revision::Revision;
pub(crate) use wording::Detail;

use crate::check::context::Context;
use crate::check::machines::{self, MachineId, Machines};
use crate::explain::{self, Places};
use crate::load::Loaded;
use crate::model::Target;
use crate::tables::{Contents, Key, Speller};
use crate::unlocated;

/// Goes up when a key of the JSON is removed or changes its meaning.
const JSON_VERSION: u32 = 1;

/// docs/diff.md documents the fields of this and its parts, as the keys of the JSON.
#[derive(Serialize)]
pub(crate) struct Diff {
    version: u32,
    old: String,
    new: String,
    changes: Vec<Change>,
}

/// Which machines a side has.
#[derive(Clone, Copy)]
pub(crate) enum Choice<'a> {
    All,
    /// This processor, in each of its modes.
    Processor(&'a str),
    /// This processor in its default mode, or with the changes that follow a colon.
    Machine(&'a str),
}

/// One of the two things that are compared.
pub(crate) struct Side<'r> {
    title: String,
    target: Target<'r>,
    cx: Context<'r>,
    choice: Choice<'r>,
    speller: Speller<'r>,
    contents: Contents<'r>,
    /// What each of the manifest's `files` holds.
    files: Vec<(&'r str, Key)>,
}

impl<'r> Side<'r> {
    pub(crate) fn new(
        title: String,
        loaded: &'r Loaded,
        choice: Choice<'r>,
        arena: &'r Bump,
    ) -> Result<Self, Error> {
        let target = loaded.target(arena)?;
        let select = |given: &str| {
            let (name, changes) = given.split_once(':').unwrap_or((given, ""));
            explain::select(&target.subtargets, name, &[changes.to_owned()]).map_err(unlocated)
        };
        let cx = match choice {
            Choice::All => loaded.context(&target, arena)?,
            Choice::Machine(given) => Context::on(&target, vec![select(given)?], arena),
            Choice::Processor(name) => {
                let wanted = select(name)?.processor;
                let mut modes = machines::list(&target.subtargets).map_err(unlocated)?;
                modes.retain(|each| each.processor == wanted);
                Context::on(&target, modes, arena)
            }
        };
        let mut files = Vec::new();
        for request in &loaded.manifest.files {
            files.push((&*request.name, Key::of(request.job.run(&loaded.records)?.bytes)));
        }
        let speller = Speller::new(&target);
        let contents = Contents::new(&target, &cx, &speller);
        Ok(Self { title, target, cx, choice, speller, contents, files })
    }

    /// Whether it is one machine, which is set against the other side's whatever that is called.
    fn is_one_machine(&self) -> bool {
        matches!(self.choice, Choice::Machine(_))
    }

    /// The file and line of the record called `name`.
    fn place(&self, name: &str) -> Option<String> {
        Some(Places::new(&self.target).of(self.target.records.def(name)?).to_string())
    }
}

/// Every set of machines in a change counts those of `new`.
struct Comparison<'a, 'r> {
    old: &'a Side<'r>,
    new: &'a Side<'r>,
    /// Each old machine that has a new counterpart, and that one.
    pairs: Vec<(MachineId, MachineId)>,
}

impl Comparison<'_, '_> {
    /// The counterparts of `old` machines.
    fn carried(&self, old: Machines) -> Machines {
        among(self.pairs.iter().copied(), old)
    }

    /// Where something that was on the `old` machines and is on the `new` has come, and has gone.
    fn gained_and_lost(&self, old: Machines, new: Machines) -> [Machines; 2] {
        let (old, new) = (self.carried(old), new & self.carried(self.old.cx.all));
        [new - old, old - new]
    }
}

fn among(pairs: impl Iterator<Item = (MachineId, MachineId)>, firsts: Machines) -> Machines {
    let own = pairs.filter(|pair| !(firsts & pair.0.into()).is_empty());
    own.fold(Machines::NONE, |all, pair| all | pair.1.into())
}

impl Diff {
    pub(crate) fn new<'r>(old: &Side<'r>, new: &Side<'r>) -> Self {
        let counterpart = |id: MachineId| {
            let own = &old.cx.machines[id.index()];
            let alike = Machines::of(&new.cx.machines, |each| {
                new.is_one_machine()
                    || (each.processor, &each.changes) == (own.processor, &own.changes)
            });
            Some((id, alike.first()?))
        };
        let pairs = old.cx.all.iter().filter_map(counterpart).collect();
        let comparison = Comparison { old, new, pairs };
        let mut found = Found::default();
        subtargets::compare(&comparison, &mut found);
        definitions::compare(&comparison, &mut found);
        let renamed = rules::compare(&comparison, &mut found);
        rows::compare(&comparison, &mut found);
        legality::compare(&comparison, &renamed, &mut found);
        let changes = found.grouped(&comparison);
        Self { version: JSON_VERSION, old: old.title.clone(), new: new.title.clone(), changes }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The changes of each topic that has any.
    fn sections(&self) -> impl Iterator<Item = &[Change]> {
        self.changes.chunk_by(|a, b| a.topic == b.topic)
    }
}
