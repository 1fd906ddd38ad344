//! A target's rules in memory, so that a test can run a backend on changed descriptions without
//! compiling them. Not a stable interface.

use std::path::Path;

use bumpalo::Bump;
use tblgen_lang::Error;
use tblgen_runtime::rules::{BankRules, Legality, Meanings, Row, RuleSet, Selection, Step};
use tblgen_runtime::{InstrInfo, OpcodeId};

use crate::manifest::Manifest;
use crate::model::Target;
use crate::model::rules::ByOpcode;
use crate::prelude::Prelude;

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
        let prelude = prelude.map_or_else(|| Ok(Prelude::embedded()), Prelude::read)?;
        let manifest = leak(Manifest::read(manifest)?);
        let records = leak(manifest.loader_with(&prelude).load()?);
        let arena = leak(Bump::new());
        let target = Target::read(&manifest.name, &manifest.folder, records, arena)
            .map_err(|diagnostics| records.sources().error(diagnostics))?;
        let rules = &target.rules;
        let copies = arena.alloc_slice_fill_iter(rules.copies.iter().map(|copy| *copy.1));
        let merges = arena.alloc_slice_fill_iter(rules.merges.iter().map(|merge| *merge.1));
        let selection = Selection::new(RuleSet::new(index(arena, &rules.selection)), copies);
        let parts = arena.alloc_slice_fill_iter(rules.part_copies.iter().map(|copy| *copy.1));
        let combines = (rules.combiners.iter())
            .map(|(stage, rules)| (stage.name(), leak(RuleSet::new(index(arena, rules)))));
        let expands = |step: &Row<Step>| matches!(step.action, Step::Expand(_) | Step::Prefer(_));
        let expanded = (rules.legality.iter())
            .filter(|(_, tables)| tables.iter().any(|table| table.1.rows.iter().any(expands)));
        Ok(Self {
            hooks: rules.hooks.iter().map(|h| (h.record.name(), !h.builds.is_empty())).collect(),
            expanded: expanded.map(|entry| *entry.0).collect(),
            opcodes: target.instructions.rows.iter().map(|row| row.1).collect(),
            features: target.subtargets.features.iter().map(|row| row.name).collect(),
            legality: leak(Legality::new(index(arena, &rules.legality))),
            banks: leak(BankRules::new(index(arena, &rules.banks)).merges(merges)),
            selection: leak(selection.with_part_copies(parts)),
            meanings: leak(Meanings::new(RuleSet::new(index(arena, &rules.meanings)))),
            combines: combines.collect(),
        })
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn index<'r, T>(arena: &'r Bump, entries: &ByOpcode<'r, T>) -> &'r [(OpcodeId, &'r [&'r T])] {
    arena.alloc_slice_fill_iter(entries.iter().map(|(&opcode, entries)| {
        (opcode, &*arena.alloc_slice_fill_iter(entries.iter().map(|entry| entry.1)))
    }))
}
