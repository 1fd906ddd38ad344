//! Processors that come and go, and what each of the others gains and loses.

use std::collections::{BTreeMap, BTreeSet};

use tblgen_runtime::{FeatureSet, OpcodeId};

use super::change::{Edit, Found, Topic};
use super::{Comparison, Side};
use crate::check::machines::Machines;
use crate::facts;

pub(super) fn compare(comparison: &Comparison<'_, '_>, found: &mut Found) {
    let Comparison { old, new, .. } = comparison;
    let newcomers = if new.is_one_machine() { Machines::NONE } else { processors(old, new, found) };
    for (name, switch) in switched_features(comparison) {
        found.add_switch(Topic::Feature, name, switch);
    }
    for (info, id) in new.cx.opcodes.iter().zip((0..).map(OpcodeId::new)) {
        let Some(old_id) = old.cx.opcode(info.name) else { continue };
        let (was, is) = (facts::available(&old.cx, old_id), facts::available(&new.cx, id));
        let [gained, lost] = comparison.gained_and_lost(was, is);
        // Of all that a new processor has, only what none had before is news.
        let first = if was.is_empty() { is & newcomers } else { Machines::NONE };
        found.add_switch(Topic::of_opcode(info), info.name, [gained | first, lost]);
    }
    let were = stand_ins(old);
    for (names @ (class, variant), is) in stand_ins(new) {
        if let Some(&was) = were.get(&names) {
            let name = format!("{variant} for {class}");
            found.add_switch(Topic::ClassVariant, &name, comparison.gained_and_lost(was, is));
        }
    }
}

/// For each feature that both sides define, where it has come and where it has gone.
pub(super) fn switched_features<'r>(
    comparison: &Comparison<'_, 'r>,
) -> impl Iterator<Item = (&'r str, [Machines; 2])> {
    let having = |side: &Side<'r>| -> BTreeMap<_, _> {
        let names = side.target.subtargets.features.iter().map(|each| each.record.name());
        names.zip(side.cx.having.iter().copied()).collect()
    };
    let were = having(comparison.old);
    (having(comparison.new).into_iter())
        .filter_map(move |(name, is)| {
            Some((name, comparison.gained_and_lost(*were.get(name)?, is)))
        })
        .filter(|(_, [gained, lost])| !(*gained | *lost).is_empty())
}

/// By the names of a class and its variant.
fn stand_ins<'a>(side: &'a Side<'_>) -> BTreeMap<(&'a str, &'a str), Machines> {
    let mut all = BTreeMap::new();
    for class in &side.target.registers.classes {
        for (variant, machines) in facts::stand_ins(&side.target, &side.cx, class) {
            *all.entry((&*class.name, variant)).or_default() |= machines;
        }
    }
    all
}

/// Reports those that only one side has, and gives the machines of the new ones.
fn processors(old: &Side<'_>, new: &Side<'_>, found: &mut Found) -> Machines {
    let has =
        |side: &Side<'_>, name: &str| side.cx.machines.iter().any(|each| each.processor == name);
    let features = |set: &FeatureSet| -> BTreeSet<_> {
        set.iter().map(|id| new.target.subtargets.features[id.index()].record.name()).collect()
    };
    let defaults = new.cx.machines.iter().filter(|machine| machine.changes.is_empty());
    let (known, added): (Vec<_>, Vec<_>) = defaults.partition(|each| has(old, each.processor));
    for machine in added {
        let own = features(&machine.features);
        let others = known.iter().map(|each| (each.processor, features(&each.features)));
        let nearest = others.min_by_key(|other| own.symmetric_difference(&other.1).count());
        let edit = nearest.map_or(Edit::Added, |(like, theirs)| Edit::AddedLike {
            like: like.to_owned(),
            gained: own.difference(&theirs).map(|&name| name.to_owned()).collect(),
            lost: theirs.difference(&own).map(|&name| name.to_owned()).collect(),
        });
        found.add(Topic::Processor, machine.processor, edit, None);
    }
    for machine in old.cx.machines.iter().filter(|machine| !has(new, machine.processor)) {
        found.add(Topic::Processor, machine.processor, Edit::Removed, None);
    }
    Machines::of(&new.cx.machines, |machine| !has(old, machine.processor))
}
