//! Rules, and the functions that they use: which have come, gone, changed or moved.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{DiffTag, TextDiff};
use tblgen_runtime::rules::{Expr, Pattern, Rule};

use super::change::{Edit, Found, Topic, ops};
use super::{Comparison, Side, rows, subtargets};
use crate::check::machines::Machines;
use crate::check::ties;
use crate::check::walk::Mention;
use crate::facts;
use crate::tables::{Key, Site, Source, Spelled};

/// The new name of each old rule that is still there.
pub(super) type Renamed<'r> = FxHashMap<&'r str, &'r str>;

/// A rule that something tries.
struct Tried<'r> {
    rule: &'r Rule<'r>,
    spelled: Arc<Spelled<'r>>,
    on: Machines,
    /// Those of a combine.
    stages: BTreeSet<&'r str>,
}

/// By the rule's name, or for a meaning by its opcode's.
type Catalogue<'r> = BTreeMap<(Topic, &'r str), Tried<'r>>;

fn catalogue<'r>(side: &Side<'r>) -> Catalogue<'r> {
    let (cx, mut all) = (&side.cx, Catalogue::new());
    let mut add = |id, rule: &'r Rule<'r>, on, stage: Option<&'r str>| {
        let spelled = side.speller.rule(rule);
        let new = || Tried { rule, spelled, on: Machines::NONE, stages: BTreeSet::new() };
        let tried = all.entry(id).or_insert_with(new);
        tried.on |= cx.with(rule.requires) & on;
        tried.stages.extend(stage);
    };
    for (&(site, _), list) in &side.contents.0 {
        for entry in &list.entries {
            let on = rows::where_on(side, list, entry);
            match (entry.source, site) {
                (Source::Rule(rule), Site::Combiner(stage)) => {
                    add((Topic::Combine, rule.name), rule, on, Some(stage));
                }
                (Source::Rule(rule), _) => add((Topic::Selection, rule.name), rule, on, None),
                _ => {}
            }
            for &(rule, _) in &entry.expansions {
                add((Topic::Expansion, rule.name), rule, on, None);
            }
        }
    }
    for (&opcode, meanings) in &side.target.rules.meanings {
        // The forms that replace an instruction share its meaning.
        let forms = [&opcode].into_iter().chain(cx.info(opcode).replaced_by);
        let on = forms.fold(Machines::NONE, |on, &form| on | facts::available(cx, form));
        meanings.iter().for_each(|each| add((Topic::Meaning, cx.name(opcode)), each.1, on, None));
    }
    all
}

type Id<'r> = (Topic, &'r str);

/// The old rule that each new one continues: that of its name, or else one that says the same.
fn predecessors<'r>(old: &Catalogue<'r>, new: &Catalogue<'r>) -> BTreeMap<Id<'r>, Id<'r>> {
    let is_named = |id: &Id<'_>, of: &Catalogue<'_>| {
        of.get(id).is_some_and(|each| id.0 == Topic::Meaning || !each.spelled.is_anonymous)
    };
    let same_name = new.keys().filter(|id| is_named(id, old) && is_named(id, new));
    let mut found: BTreeMap<_, _> = same_name.map(|&id| (id, id)).collect();
    let keys: [fn(&Spelled<'_>) -> Key; 2] = [|each| each.whole, |each| each.own];
    for key in keys {
        let taken: FxHashSet<_> = found.values().copied().collect();
        let mut free = FxHashMap::<_, VecDeque<_>>::default();
        for (&id, was) in old.iter().filter(|each| !taken.contains(each.0)) {
            free.entry((id.0, key(&was.spelled))).or_default().push_back(id);
        }
        for (&id, is) in new {
            if !found.contains_key(&id) {
                let alike = free.get_mut(&(id.0, key(&is.spelled)));
                found.extend(alike.and_then(VecDeque::pop_front).map(|was| (id, was)));
            }
        }
    }
    found
}

fn title((topic, name): Id<'_>, tried: &Tried<'_>) -> String {
    if topic == Topic::Meaning { name.to_owned() } else { tried.spelled.title() }
}

/// Whether the difference is in its own text, rather than in names or in what it refers to.
fn is_rewritten(was: &Spelled<'_>, is: &Spelled<'_>) -> bool {
    was.whole != is.whole && was.own != is.own
}

fn patch(was: &Spelled<'_>, is: &Spelled<'_>) -> Vec<String> {
    let (old, new) = (was.lines(), is.lines());
    Edit::patch(&ops(&old, &new), [&old, &new], 0)
}

pub(super) fn compare<'r>(comparison: &Comparison<'_, 'r>, found: &mut Found) -> Renamed<'r> {
    let (old, new) = (catalogue(comparison.old), catalogue(comparison.new));
    let predecessors = predecessors(&old, &new);
    for (&id, is) in &new {
        let (topic, title) = (id.0, title(id, is));
        let name = (&*title, Some(is.rule.name));
        let Some(was) = predecessors.get(&id).map(|was| &old[was]) else {
            found.add_defined(topic, name, Edit::Added, Some(is.on));
            continue;
        };
        let (either, switch) =
            (comparison.carried(was.on) | is.on, comparison.gained_and_lost(was.on, is.on));
        if is_rewritten(&was.spelled, &is.spelled) {
            let is_alike = was.spelled.is_alike_where_on(&is.spelled);
            let on = if is_alike { switch[0] | switch[1] } else { either };
            let lines = patch(&was.spelled, &is.spelled);
            found.add_defined(
                topic,
                name,
                Edit::Rewritten { lines, used_by: Vec::new() },
                Some(on),
            );
        } else if topic != Topic::Meaning {
            found.add_switch(topic, &title, switch);
        }
        if was.stages != is.stages {
            let [gained, lost] = [(is, was), (was, is)]
                .map(|(a, b)| a.stages.difference(&b.stages).map(|&s| s.to_owned()).collect());
            let edit = Edit::Members { property: "stages", gained, lost };
            found.add_defined(topic, name, edit, Some(either));
        }
    }
    let continued: FxHashSet<_> = predecessors.values().collect();
    for (&id, was) in old.iter().filter(|each| !continued.contains(each.0)) {
        found.add(id.0, &title(id, was), Edit::Removed, Some(comparison.carried(was.on)));
    }
    let renamed = predecessors.iter().filter(|each| each.0.0 != Topic::Meaning);
    let renamed = renamed.map(|(is, was)| (was.1, is.1)).collect();
    moves(comparison, &new, &renamed, found);
    indirect_changes(comparison, &new, found);
    renamed
}

/// Reports the rules that have passed others in the order of some stage.
fn moves<'r>(
    comparison: &Comparison<'_, 'r>,
    new: &Catalogue<'r>,
    renamed: &Renamed<'r>,
    found: &mut Found,
) {
    // Each rule that has moved, with another that it has passed, and whether it is now the earlier.
    let mut passed = BTreeSet::new();
    for (key @ (site, _), list) in &comparison.new.contents.0 {
        let (topic, old_list) = match (site, comparison.old.contents.0.get(key)) {
            (Site::Combiner(_), Some(old_list)) => (Topic::Combine, old_list),
            (Site::Selection, Some(old_list)) => (Topic::Selection, old_list),
            _ => continue,
        };
        let was = old_list.entries.iter().filter_map(|entry| renamed.get(entry.spelled.name));
        let mut was: Vec<_> = was.copied().collect();
        let mut is: Vec<_> = list.entries.iter().map(|entry| entry.spelled.name).collect();
        if was == is {
            continue;
        }
        let rank: FxHashMap<_, _> = was.iter().copied().zip(0usize..).collect();
        is.retain(|name| rank.contains_key(name));
        was.retain(|name| is.contains(name));
        let moved = ops(&was, &is).into_iter().filter(|op| op.tag() != DiffTag::Equal);
        for at in moved.flat_map(|op| op.new_range()) {
            for (other_at, &other) in is.iter().enumerate() {
                let is_earlier = at < other_at;
                if is_earlier != (rank[is[at]] < rank[other])
                    && !passed.contains(&(topic, other, is[at], !is_earlier))
                {
                    passed.insert((topic, is[at], other, is_earlier));
                }
            }
        }
    }
    if passed.is_empty() {
        return;
    }
    // An order that only the names give, on both sides, changes whenever an anonymous rule moves.
    let were: FxHashMap<_, _> = renamed.iter().map(|(&was, &is)| (is, was)).collect();
    let pairs =
        |a: &'r str, b: &'r str| [[were[a], were[b]], [a, b]].map(|[a, b]| [a.min(b), a.max(b)]);
    let harmless = [(0, comparison.old), (1, comparison.new)].map(|(at, side)| {
        let own = passed.iter().map(|each| pairs(each.1, each.2)[at]).collect();
        ties::harmless(&side.target, &side.cx, &own)
    });
    passed.retain(|&(_, a, b, _)| {
        pairs(a, b).iter().zip(&harmless).any(|(pair, harmless)| !harmless.contains(pair))
    });
    let passed = Vec::from_iter(passed);
    for own in passed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (topic, name) = (own[0].0, own[0].1);
        let (moved, mut on) = (&new[&(topic, name)], Machines::NONE);
        let [mut before, mut after] = [Vec::new(), Vec::new()];
        for &(_, _, other, is_earlier) in own {
            let other = &new[&(topic, other)];
            on |= moved.on & other.on;
            (if is_earlier { &mut before } else { &mut after }).push(other.spelled.title());
        }
        let edit = Edit::Moved { before, after };
        found.add_defined(topic, (&moved.spelled.title(), Some(name)), edit, Some(on));
    }
}

/// The named functions and matchers.
fn functions<'r>(side: &Side<'r>) -> BTreeMap<&'r str, Arc<Spelled<'r>>> {
    let (rules, speller) = (&side.target.rules, &side.speller);
    let functions = rules.functions.iter().map(|each| speller.function(each.1));
    let all = functions.chain(rules.matchers.iter().map(|each| speller.matcher(each.1)));
    all.filter(|each| !each.is_anonymous).map(|each| (each.name, each)).collect()
}

/// The patch for a function under a new name, from the likest of those that are `gone`, or else from
/// nothing. Its users show only the name, which would pass for a mere renaming.
fn newcomer(is: &Spelled<'_>, gone: &[&Arc<Spelled<'_>>]) -> Option<Vec<String>> {
    const LEAST_LIKENESS: f32 = 0.6;
    if gone.iter().any(|was| was.whole == is.whole) {
        return None;
    }
    let text = is.line();
    let likeness = |was: &Spelled<'_>| TextDiff::from_words(&was.line(), &text).ratio();
    let rated = gone.iter().map(|was| (likeness(was), was)).filter(|it| it.0 >= LEAST_LIKENESS);
    match rated.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, was)) => is_rewritten(was, is).then(|| patch(was, is)),
        None => Some(is.lines().iter().map(|line| format!("+ {line}")).collect()),
    }
}

/// Reports each changed function once, with all that uses it, and what asks about a changed feature.
fn indirect_changes<'r>(comparison: &Comparison<'_, 'r>, new: &Catalogue<'r>, found: &mut Found) {
    let (side, were) = (comparison.new, functions(comparison.old));
    let (are, mut rewritten) = (functions(side), BTreeMap::new());
    let gone: Vec<_> = were.values().filter(|was| !are.contains_key(was.name)).collect();
    for (&name, is) in &are {
        let lines = match were.get(name) {
            Some(was) => is_rewritten(was, is).then(|| patch(was, is)),
            None => newcomer(is, &gone),
        };
        rewritten.extend(lines.map(|lines| (name, (lines, Vec::new(), Machines::NONE))));
    }
    let switched: FxHashMap<_, _> = subtargets::switched_features(comparison).collect();
    if rewritten.is_empty() && switched.is_empty() {
        return;
    }
    let rules =
        new.iter().map(|(&id, each)| (id.0, title(id, each), Source::Rule(each.rule), each.on));
    for (topic, name, source, on) in rules.chain(rows::all(side)) {
        let mut steered = Machines::NONE;
        let mut uses = |function| {
            if let Some((_, users, affected)) = rewritten.get_mut(function) {
                users.push(name.clone());
                *affected |= on;
            }
        };
        source.walk(|mention| match mention {
            Mention::Function(function) => uses(function.name),
            Mention::Pattern(Pattern::Operand(matcher, _)) => uses(matcher.name),
            Mention::Expr(Expr::Has(feature)) => {
                let name = side.target.subtargets.features[feature.index()].record.name();
                switched.get(name).into_iter().flatten().for_each(|&some| steered |= some & on);
            }
            _ => {}
        });
        // What the legality steps make of a feature shows in their answers.
        if !steered.is_empty() && topic != Topic::LegalitySteps {
            found.add(topic, &name, Edit::Steered, Some(steered));
        }
    }
    for (name, (lines, mut used_by, on)) in rewritten {
        used_by.sort();
        used_by.dedup();
        if !used_by.is_empty() {
            let edit = Edit::Rewritten { lines, used_by };
            found.add_defined(Topic::Function, (name, Some(name)), edit, Some(on));
        }
    }
}
