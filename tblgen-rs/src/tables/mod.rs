//! A target's rules in memory, so that a test can run a backend on changed descriptions without
//! compiling them, and what those rules say, so that two descriptions can be compared. Not a stable
//! interface.

mod contents;
mod spelling;
mod subject;
mod tree;

use std::path::Path;

use tblgen_lang::Error;
use tblgen_runtime::rules::{BankRules, Legality, Meanings, Row, RuleSet, Selection, Step};
use tblgen_runtime::{InstrInfo, OpcodeId};

pub use contents::Changes;
pub(crate) use contents::{Contents, Entry, List, Site, Source};
pub(crate) use spelling::Speller;
pub use subject::{Alarm, Subject};
pub(crate) use tree::{Key, Spelled};

use crate::check::context::Context;
use crate::model::Target;

/// What `generate` would write as `static`s. They suit only a backend that was compiled with the
/// same `opcodes` and `features`, and with the same hooks and registers.
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Tables {
    pub opcodes: Vec<InstrInfo<'static>>,
    pub features: Vec<&'static str>,
    /// Each hook, and whether it builds instructions.
    pub hooks: Vec<(&'static str, bool)>,
    /// The opcodes that some legality step expands or lowers.
    pub expanded: Vec<OpcodeId>,
    pub legality: &'static Legality<'static>,
    pub banks: &'static BankRules<'static>,
    pub selection: &'static Selection<'static>,
    pub meanings: &'static Meanings<'static>,
    /// By the name of their stage.
    pub combines: Vec<(&'static str, &'static RuleSet<'static>)>,
    contents: Contents<'static>,
}

impl Tables {
    /// Reads a target, as [`Subject::load`] does.
    ///
    /// # Errors
    /// If the descriptions have any.
    pub fn load(manifest: &Path, prelude: Option<&Path>) -> Result<Self, Error> {
        Ok(Subject::load(manifest, prelude)?.tables())
    }

    /// Where `other` differs, which must have the same opcodes and features.
    pub fn changes(&self, other: &Self) -> Changes {
        self.contents.changes(&other.contents)
    }

    fn new(target: &Target<'static>, cx: &Context<'static>) -> Self {
        let rules = &target.rules;
        let expands = |step: &Row<Step>| matches!(step.action, Step::Expand(_) | Step::Prefer(_));
        let expanded = (rules.legality.iter())
            .filter(|(_, tables)| tables.iter().any(|table| table.1.rows.iter().any(expands)));
        Self {
            contents: Contents::new(target, cx, &Speller::new(target)),
            hooks: rules.hooks.iter().map(|h| (h.record.name(), !h.builds.is_empty())).collect(),
            expanded: expanded.map(|entry| *entry.0).collect(),
            features: target.subtargets.features.iter().map(|row| row.name).collect(),
            opcodes: cx.opcodes.clone(),
            legality: leak(cx.legality),
            banks: leak(cx.bank_rules),
            selection: leak(cx.selection),
            meanings: leak(cx.meanings),
            combines: cx.combines.iter().map(|&(stage, rules)| (stage, leak(rules))).collect(),
        }
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
