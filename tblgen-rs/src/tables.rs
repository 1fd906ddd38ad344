//! A target's rules in memory, so that a test can run a backend on changed descriptions without
//! compiling them. Not a stable interface.

use std::path::Path;

use bumpalo::Bump;
use tblgen_lang::Error;
use tblgen_runtime::rules::{BankRules, Legality, Meanings, Row, RuleSet, Selection, Step};
use tblgen_runtime::{InstrInfo, OpcodeId};

use crate::check::context::Context;
use crate::lint::{Gaps, Report};
use crate::load::Loaded;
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
}

impl Tables {
    /// Reads a target, with the prelude in the folder `prelude` or else the embedded one. Its memory
    /// is never freed.
    ///
    /// # Errors
    /// If the descriptions have any.
    pub fn load(manifest: &Path, prelude: Option<&Path>) -> Result<Self, Error> {
        let (loaded, arena) = (leak(Loaded::read(Some(manifest), prelude)?), leak(Bump::new()));
        let target = loaded.target(arena)?;
        Ok(Self::new(&target, loaded.context(&target, arena)?))
    }

    /// Like [`load`](Self::load), and lints what it has read. There are tables unless the
    /// descriptions cannot be read, and then the report says why.
    pub fn load_and_lint(manifest: &Path, prelude: Option<&Path>) -> (Option<Self>, Report) {
        let both = || {
            let (loaded, arena) = (leak(Loaded::read(Some(manifest), prelude)?), leak(Bump::new()));
            let target = loaded.target(arena)?;
            let cx = loaded.context(&target, arena)?;
            let report = Report::new(&target, &cx, Gaps::Refused);
            Ok((Some(Self::new(&target, cx)), report))
        };
        both().unwrap_or_else(|refusal| (None, Report::refused(&refusal)))
    }

    fn new(target: &Target<'static>, cx: Context<'static>) -> Self {
        let rules = &target.rules;
        let expands = |step: &Row<Step>| matches!(step.action, Step::Expand(_) | Step::Prefer(_));
        let expanded = (rules.legality.iter())
            .filter(|(_, tables)| tables.iter().any(|table| table.1.rows.iter().any(expands)));
        Self {
            hooks: rules.hooks.iter().map(|h| (h.record.name(), !h.builds.is_empty())).collect(),
            expanded: expanded.map(|entry| *entry.0).collect(),
            features: target.subtargets.features.iter().map(|row| row.name).collect(),
            opcodes: cx.opcodes,
            legality: leak(cx.legality),
            banks: leak(cx.bank_rules),
            selection: leak(cx.selection),
            meanings: leak(cx.meanings),
            combines: cx.combines.into_iter().map(|(stage, rules)| (stage, leak(rules))).collect(),
        }
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
