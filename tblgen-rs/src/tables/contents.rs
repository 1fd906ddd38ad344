//! What each stage tries on each opcode, in order, to tell what differs between two descriptions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tblgen_runtime::rules::{Function, Rule};
use tblgen_runtime::{FeatureId, OpcodeId, RegBankId};

use super::{Key, Spelled, Speller};
use crate::check::context::Context;
use crate::check::lists::{self, Action, Rung};
use crate::check::walk::{Mention, Walk};
use crate::model::Target;

/// Where two sets of tables differ.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// The rules and tables that have been added, removed, changed or moved.
    pub names: BTreeSet<&'static str>,
    /// The opcodes that those are about.
    pub opcodes: BTreeSet<OpcodeId>,
}

/// Who tries a list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Site<'r> {
    /// The stage of this name.
    Combiner(&'r str),
    Legality,
    Banks,
    Selection,
    /// From the first of these banks to the second.
    Copy(&'r str, &'r str),
    /// Of the lane masks of this bank.
    Merge(&'r str),
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'r> {
    Rule(&'r Rule<'r>),
    Row(Rung<'r>),
    Copy,
    Merge(&'r Function<'r>),
}

impl<'r> Source<'r> {
    pub(crate) fn requires(&self) -> &'r [FeatureId] {
        match self {
            Self::Rule(rule) => rule.requires,
            Self::Row(rung) => rung.row.requires,
            Self::Copy | Self::Merge(_) => &[],
        }
    }

    /// Visits what it mentions, other than through its expansions.
    pub(crate) fn walk(&self, visit: impl FnMut(Mention<'r>)) {
        let mut walk = Walk::new(visit);
        match *self {
            Self::Rule(rule) => walk.rule(rule),
            Self::Row(Rung { row, .. }) => {
                row.types.iter().copied().flatten().for_each(|&test| walk.test(test));
                walk.exprs(row.when);
                row.action.functions().into_iter().for_each(|function| walk.function(function));
            }
            Self::Copy => {}
            Self::Merge(function) => walk.function(function),
        }
    }
}

pub(crate) struct Entry<'r> {
    pub(crate) source: Source<'r>,
    pub(crate) spelled: Arc<Spelled<'r>>,
    /// Those that it names for its list's opcode.
    pub(crate) expansions: Vec<(&'r Rule<'r>, Arc<Spelled<'r>>)>,
}

/// The first entry that applies wins.
pub(crate) struct List<'r> {
    pub(crate) opcode: OpcodeId,
    pub(crate) entries: Vec<Entry<'r>>,
}

/// By site, and by the name of the opcode.
pub(crate) struct Contents<'r>(pub(crate) BTreeMap<(Site<'r>, &'r str), List<'r>>);

impl<'r> Contents<'r> {
    pub(crate) fn new(target: &Target<'r>, cx: &Context<'r>, speller: &Speller<'r>) -> Self {
        let mut lists = BTreeMap::new();
        let mut add = |site, opcode, source, spelled, rules: &[&'r Rule<'r>]| {
            let own = rules.iter().filter(|rule| rule.pattern.opcode() == Some(opcode));
            let expansions = own.map(|&rule| (rule, speller.rule(rule))).collect();
            let list = lists.entry((site, cx.name(opcode)));
            let list = list.or_insert_with(|| List { opcode, entries: Vec::new() });
            list.entries.push(Entry { source, spelled, expansions });
        };
        let rules = &target.rules;
        let stages = rules.combiners.iter().map(|each| (Site::Combiner(each.0.name()), &each.1));
        for (site, index) in stages.chain([(Site::Selection, &rules.selection)]) {
            for (&opcode, rules) in index {
                for &(_, rule) in rules {
                    add(site, opcode, Source::Rule(rule), speller.rule(rule), &[]);
                }
            }
        }
        for rung in lists::Tables::new(target).ladders().map(|ladder| *ladder.last) {
            let site = match rung.row.action {
                Action::Step(_) => Site::Legality,
                Action::Bank(_) => Site::Banks,
            };
            let spelled = speller.row(rung.id.table, &rung.row, rung.opcode).into();
            add(site, rung.opcode, Source::Row(rung), spelled, rung.rules());
        }
        let bank = |id: RegBankId| target.registers.banks[id.index()].record.name();
        for &(record, copy) in &rules.copies {
            let site = Site::Copy(bank(copy.from), bank(copy.to));
            let spelled = speller.copy(record.name(), copy.rules).into();
            add(site, cx.generic("COPY"), Source::Copy, spelled, copy.rules);
        }
        for &(_, each) in &rules.merges {
            let (site, spelled) = (Site::Merge(bank(each.bank)), speller.merge(each.merge).into());
            add(site, cx.generic("G_PHI"), Source::Merge(each.merge), spelled, &[]);
        }
        Self(lists)
    }
}

impl Contents<'static> {
    /// `other` has the same opcodes.
    pub(super) fn changes(&self, other: &Self) -> Changes {
        let [old, new] = [self, other].map(Self::placed);
        let mut changes = Changes::default();
        for each in old.symmetric_difference(&new) {
            changes.names.insert(each.name);
            changes.opcodes.insert(each.opcode);
        }
        changes
    }

    fn placed(&self) -> BTreeSet<Placed> {
        let mut placed = BTreeSet::new();
        for (&(site, _), &List { opcode, ref entries }) in &self.0 {
            let mut after = "";
            for Entry { source, spelled, expansions } in entries {
                let row = if let Source::Row(rung) = source { rung.id.position } else { 0 };
                let expansions = expansions.iter().map(|each| (&each.1, 0));
                for (each, row) in [(spelled, row)].into_iter().chain(expansions) {
                    let (name, key) = (each.name, each.whole);
                    placed.insert(Placed { site, opcode, after, name, row, key });
                    after = name;
                }
            }
        }
        placed
    }
}

/// A rule or a row, with the name of the one before it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    site: Site<'static>,
    opcode: OpcodeId,
    after: &'static str,
    name: &'static str,
    row: usize,
    key: Key,
}
