//! Legality steps, bank rules, copies and lane merges. Each opcode's rows are compared as one list,
//! so it does not matter which tables hold them, or what those are called.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use similar::DiffTag;

use super::change::{Edit, Found, Topic, ops};
use super::{Comparison, Side};
use crate::check::machines::Machines;
use crate::tables::{Entry, List, Site, Source};

/// The topic of a list of rows, and its name.
fn subject(site: Site<'_>, opcode: &str) -> Option<(Topic, String)> {
    match site {
        Site::Legality => Some((Topic::LegalitySteps, opcode.to_owned())),
        Site::Banks => Some((Topic::BankRules, opcode.to_owned())),
        Site::Copy(from, to) => Some((Topic::Copy, format!("{from} to {to}"))),
        Site::Merge(bank) => Some((Topic::LaneMerge, bank.to_owned())),
        Site::Combiner(_) | Site::Selection => None,
    }
}

pub(super) fn where_on(side: &Side<'_>, list: &List<'_>, entry: &Entry<'_>) -> Machines {
    side.cx.suiting[list.opcode.index()] & side.cx.with(entry.source.requires())
}

/// Each row for each of its opcodes, under the name of its table.
pub(super) fn all<'r>(side: &Side<'r>) -> Vec<(Topic, String, Source<'r>, Machines)> {
    let mut all = Vec::new();
    for (&(site, opcode), list) in &side.contents.0 {
        let Some((topic, name)) = subject(site, opcode) else { continue };
        for entry in &list.entries {
            let name = if let Source::Row(_) = entry.source { entry.spelled.name } else { &name };
            all.push((topic, name.to_owned(), entry.source, where_on(side, list, entry)));
        }
    }
    all
}

pub(super) fn compare(comparison: &Comparison<'_, '_>, found: &mut Found) {
    let Comparison { old, new, .. } = comparison;
    for key @ &(site, opcode) in
        BTreeSet::from_iter(old.contents.0.keys().chain(new.contents.0.keys()))
    {
        let Some((topic, name)) = subject(site, opcode) else { continue };
        let [was, is] = [old, new].map(|side| {
            let list = side.contents.0.get(key).into_iter();
            let rows =
                list.flat_map(|l| l.entries.iter().map(|e| (&e.spelled, where_on(side, l, e))));
            rows.collect::<Vec<_>>()
        });
        // A row that does the same is the same. So is one that reads the same, for then a rule or a
        // function that it names has changed, and is reported.
        let known: FxHashMap<_, _> = was.iter().map(|(row, _)| (row.whole, row.own)).collect();
        let [old_keys, new_keys] = [&was, &is].map(|rows| {
            Vec::from_iter(rows.iter().map(|(row, _)| *known.get(&row.whole).unwrap_or(&row.own)))
        });
        let (ops, mut affected) = (ops(&old_keys, &new_keys), Machines::NONE);
        for (tag, old_range, new_range) in ops.iter().map(similar::DiffOp::as_tag_tuple) {
            let (was, is) = (&was[old_range], &is[new_range]);
            let switches =
                was.iter().zip(is).map(|(a, b)| (b.0, comparison.gained_and_lost(a.1, b.1)));
            let is_alike = || was.iter().zip(is).all(|(a, b)| a.0.is_alike_where_on(b.0));
            if tag == DiffTag::Equal {
                // What comes of a step that is turned on shows in the answers.
                for (row, switch) in switches.filter(|_| topic == Topic::BankRules) {
                    found.add_switch(topic, row.name, switch);
                }
            } else if was.len() == is.len() && is_alike() {
                switches.for_each(|(_, [gained, lost])| affected |= gained | lost);
            } else {
                was.iter().for_each(|row| affected |= comparison.carried(row.1));
                is.iter().for_each(|row| affected |= row.1);
            }
        }
        if old_keys != new_keys {
            let first = ops.iter().find(|op| op.tag() != DiffTag::Equal);
            let table = first.and_then(|op| is.get(op.new_range().start).or(is.last()));
            let table = table.map(|row| row.0.name);
            let [old, new] =
                [&was, &is].map(|rows| Vec::from_iter(rows.iter().map(|r| r.0.line())));
            let lines = Edit::patch(&ops, [&old, &new], 1);
            let edit = Edit::Rewritten { lines, used_by: Vec::new() };
            found.add_defined(topic, (&name, table), edit, Some(affected));
        }
    }
}
