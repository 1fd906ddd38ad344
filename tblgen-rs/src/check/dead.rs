//! Rows and rules that the search has not seen fire. Only for those is a proof sought.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_lang::{Record, Severity};
use tblgen_runtime::rules::{Legality, Query, Row, Step, Table};
use tblgen_runtime::{OpcodeId, Trait};

use super::context::Context;
use super::examples::Tried;
use super::finding::{Code, Finding, Reporter};
use super::lists::{Action, Ladder, List, Rung, Tables};
use super::logic::Logic;
use super::machines::Machines;
use super::search::Node;
use super::shadows;
use super::steps::{Cause, Stage};
use super::witness::Witness;
use super::world::World;
use crate::model::is_set;

/// A rule that has lost so many examples to earlier ones, and won none, is taken to lose all.
const MIN_LOSSES: usize = 40;

const WIDEN: &str = "if a program may need it, add that case to a `TypeUniverse` or a `Signature`";

/// `is_whole` says that no fault has stopped the search, behind which a row might be reached.
pub(super) fn rows<'r>(
    reporter: &Reporter<'_, 'r>,
    logic: &mut Logic<'_, 'r>,
    tables: &Tables<'r>,
    is_whole: bool,
) -> Vec<Finding> {
    let (mut decided, mut preferred) = (FxHashSet::default(), FxHashSet::default());
    let mut met: FxHashMap<(Stage, OpcodeId), Vec<&Node<'r>>> = FxHashMap::default();
    for node in reporter.search.nodes.iter().filter(|node| !node.reached.is_empty()) {
        for branch in node.branches.iter().filter(|each| !(each.machines & node.reached).is_empty())
        {
            decided.extend(branch.cause.row);
            preferred.extend(branch.cause.preferred.iter().map(|rule| rule.name));
        }
        if node.example.is_none() && matches!(node.stage, Stage::Legalize | Stage::Banks) {
            met.entry((node.stage, node.shape.opcode)).or_default().push(node);
        }
    }
    let is_live = |rung: &Rung<'r>| match rung.row.action {
        Action::Step(Step::Prefer(rules)) => rules.iter().any(|rule| preferred.contains(rule.name)),
        _ => decided.contains(&rung.id),
    };
    let mut idle: BTreeMap<_, Vec<Ladder<'_, 'r>>> = BTreeMap::new();
    for ladder in tables.ladders().filter(|ladder| !is_live(ladder.last)) {
        idle.entry(ladder.last.id).or_default().push(ladder);
    }
    let mut judge = |ladders: Vec<Ladder<'_, 'r>>| {
        let rung = ladders[0].last;
        let stage =
            if let Action::Step(_) = rung.row.action { Stage::Legalize } else { Stage::Banks };
        let nodes = ladders.iter().filter_map(|ladder| met.get(&(stage, ladder.last.opcode)));
        let nodes: Vec<_> = nodes.flatten().copied().collect();
        if let Some(proved) = shadows::row(reporter, logic, &ladders) {
            return Some(Finding { witness: unreached(reporter, rung, &nodes).witness, ..proved });
        }
        // To refuse what no signature stands for is no fault, and a table that nothing reaches is
        // counted among what is not searched.
        (is_whole && !rung.refuses() && !nodes.is_empty())
            .then(|| unreached(reporter, rung, &nodes))
    };
    let judged = idle
        .into_iter()
        .filter_map(|(id, ladders)| Some((reporter.row_record(id), judge(ladders)?)));
    judged.filter_map(unless_spare).collect()
}

/// Whether `rung` would decide about `query` if it were the first.
fn applies(rung: &Rung<'_>, query: &Query<'_>) -> bool {
    rung.row.applies(query) == Ok(true)
        && match rung.row.action {
            // A step that changes a type applies only where it would.
            Action::Step(step) if !rung.passes_on() => {
                let rows = [Row::new(step)];
                let tables = [&Table::new("", &rows)];
                let index = [(query.opcode, &tables[..])];
                Legality::new(&index).decide(query).is_ok_and(|decision| decision.is_some())
            }
            _ => true,
        }
}

/// Tells what happens instead to those of `nodes` that `rung` applies to.
fn unreached<'r>(reporter: &Reporter<'_, 'r>, rung: &Rung<'r>, nodes: &[&Node<'r>]) -> Finding {
    let (cx, name) = (reporter.cx, reporter.name_of_row(rung.id));
    let place = reporter.place_of_row(rung.id);
    let mut finding =
        Finding::new(Code::NeverWins, format!("{name} was never seen to fire"), place);
    finding.notes.push("earlier rows take all that was found for it".to_owned());
    for node in nodes {
        World::explore(&cx.having, node.reached, |world| {
            if !node.shape.with_query(cx, world, |query| applies(rung, query)) {
                return;
            }
            finding.machines |= world.machines();
            let taken = node.branches.iter().find(|b| !(b.machines & world.machines()).is_empty());
            let Some(branch) = taken else { return };
            let winner = Cause {
                rule: branch.cause.rule.filter(|_| branch.cause.row.is_none()),
                ..branch.cause.clone()
            };
            if let Some(place) = reporter.place_of_cause(&winner)
                && finding.labels.iter().all(|label| label.0 != place)
            {
                let (winner, shown) = (reporter.name_of_cause(&winner), node.shape.show(cx));
                finding
                    .labels
                    .push((place, format!("{} takes `{shown}` first", winner.unwrap_or_default())));
            }
            if finding.witness.is_none() {
                finding.witness = Witness::of_node(cx, node, world.machines(), world.assumptions());
            }
        });
    }
    if finding.machines == Machines::NONE {
        let message = format!("{name} applies to nothing that reaches it");
        finding = Finding::new(Code::NeverApplies, message, place);
        finding.machines = cx.with(rung.row.requires);
    }
    finding.help = Some(WIDEN.to_owned());
    finding
}

/// Likewise. The prelude's rules are for any target, so this one need not have a use for them.
pub(super) fn rules<'r>(
    reporter: &Reporter<'_, 'r>,
    logic: &mut Logic<'_, 'r>,
    lists: &[List<'_, 'r>],
    tried: &[Tried<'r>],
    is_whole: bool,
) -> Vec<Finding> {
    let mut idle: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
    for list in lists {
        for (position, rule) in list.rules.iter().enumerate() {
            idle.entry(rule.name).or_default().0.push((list, position));
        }
    }
    for each in tried {
        if each.fired_plainly || !each.fired.is_empty() {
            idle.remove(each.rule.name);
        } else if let Some((_, trials)) = idle.get_mut(each.rule.name) {
            trials.push(each);
        }
    }
    let mut judge = |(name, (places, trials)): (&str, (Vec<_>, Vec<&Tried<'r>>))| {
        let loss = trials.iter().find_map(|each| each.first_lost.as_ref());
        let witness = || loss.and_then(|(example, _)| Witness::of_example(reporter.cx, example));
        if let Some(proved) = shadows::rule(reporter, logic, &places) {
            return Some(Finding { witness: witness(), ..proved });
        }
        let &(list, position): &(&List<'_, 'r>, usize) = places.first()?;
        let (place, lost) = (reporter.place_of(name), trials.iter().map(|each| each.lost).sum());
        let mut finding = match (loss, lost) {
            (Some((_, winner)), MIN_LOSSES..) => {
                let message = format!("`{name}` was never seen to fire");
                let mut finding = Finding::new(Code::NeverWins, message, place);
                let label = format!("`{}` is tried first", winner.name);
                finding.labels.extend(reporter.place_of(winner.name).map(|place| (place, label)));
                let note = "earlier rules took all the programs that were made to match it";
                Finding { notes: vec![note.to_owned()], witness: witness(), ..finding }
            }
            _ if is_whole
                && trials.iter().all(|each| each.roots == 0)
                && is_searched(reporter.cx, list.opcode, !trials.is_empty()) =>
            {
                let message = format!("`{name}` applies to nothing that reaches it");
                let finding = Finding::new(Code::NeverApplies, message, place);
                Finding { help: Some(WIDEN.to_owned()), ..finding }
            }
            _ => return None,
        };
        finding.machines = reporter.cx.with(list.rules[position].requires)
            & reporter.cx.suiting[list.opcode.index()];
        Some(finding).filter(|finding| !finding.machines.is_empty())
    };
    let own = idle.into_iter().filter(|each| !reporter.is_library(each.0));
    let judged = own.filter_map(|each| Some((reporter.target.records.def(each.0), judge(each)?)));
    judged.filter_map(unless_spare).collect()
}

/// Whether the search has met all that `opcode` may be. Any program may hold an intrinsic, but
/// another opcode that `is_met` may be one that only rules build.
fn is_searched(cx: &Context<'_>, opcode: OpcodeId, is_met: bool) -> bool {
    (is_met && !cx.info(opcode).has(Trait::Intrinsic))
        || cx.signatures.iter().any(|signature| signature.opcodes.contains(&opcode))
}

/// `finding`, unless it only warns of a row or a rule that is kept for later.
fn unless_spare((record, finding): (Option<Record<'_>>, Finding)) -> Option<Finding> {
    let is_spare = record.is_some_and(|record| is_set(record, "IsSpare"));
    (!is_spare || finding.code.severity() == Severity::Error).then_some(finding)
}
