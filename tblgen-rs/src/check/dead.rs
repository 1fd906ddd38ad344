//! Rows and rules that never fire.

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::{BankAction, Legality, Query, Row, Step, Table};

use super::examples::Tried;
use super::finding::{Code, Finding, Reporter};
use super::machines::Machines;
use super::search::Node;
use super::steps::{Cause, RowId, Stage};
use super::witness::Witness;
use super::world::World;
use crate::model::rules::ByOpcode;

/// A rule that has lost so many examples to earlier ones, and won none, is taken to lose all.
const MIN_LOSSES: usize = 40;

const WIDEN: &str = "if a program may need it, add that case to a `TypeUniverse` or a `Signature`";

pub(super) fn rows(reporter: &Reporter<'_, '_>) -> Vec<Finding> {
    let (mut decided, mut preferred) = (FxHashSet::default(), FxHashSet::default());
    for node in &reporter.search.nodes {
        for branch in node.branches.iter().filter(|each| !(each.machines & node.reached).is_empty())
        {
            decided.extend(branch.cause.row);
            preferred.extend(branch.cause.preferred.iter().map(|rule| rule.name));
        }
    }
    let step_state = |id, row: &Row<'_, Step<'_>>| match row.action {
        Step::Prefer(rules) if rules.iter().any(|rule| preferred.contains(rule.name)) => {
            State::Live
        }
        _ if decided.contains(&id) => State::Live,
        Step::Unsupported(_) => State::Guard,
        _ => State::Dead,
    };
    // A step that changes a type applies only where it would.
    let step_applies = |row: &Row<'_, Step<'_>>, query: &Query<'_>| {
        let (rows, opcode) = ([*row], query.opcode);
        let (table, is_preference) = (Table::new("", &rows), matches!(row.action, Step::Prefer(_)));
        let decides =
            || Legality::new(&[(opcode, &[&table])]).decide(query).is_ok_and(|d| d.is_some());
        if is_preference { row.applies(query) == Ok(true) } else { decides() }
    };
    let bank_state = |id, row: &Row<'_, BankAction<'_>>| match row.action {
        _ if decided.contains(&id) => State::Live,
        BankAction::Unsupported(_) => State::Guard,
        _ => State::Dead,
    };
    let rules = &reporter.target.rules;
    let mut findings =
        in_tables(reporter, Stage::Legalize, &rules.legality, step_state, step_applies);
    findings.extend(in_tables(reporter, Stage::Banks, &rules.banks, bank_state, |row, query| {
        row.applies(query) == Ok(true)
    }));
    findings
}

#[derive(PartialEq, Eq)]
enum State {
    Live,
    /// It refuses what no signature stands for, which is no fault.
    Guard,
    Dead,
}

fn in_tables<'r, A: Copy>(
    reporter: &Reporter<'_, 'r>,
    stage: Stage,
    index: &ByOpcode<'r, Table<'r, A>>,
    state: impl Fn(RowId<'r>, &Row<'r, A>) -> State,
    applies: impl Fn(&Row<'r, A>, &Query<'_>) -> bool,
) -> Vec<Finding> {
    let mut nodes: FxHashMap<OpcodeId, Vec<&Node<'r>>> = FxHashMap::default();
    let is_met = |node: &&Node<'_>| {
        node.stage == stage && node.example.is_none() && !node.reached.is_empty()
    };
    for node in reporter.search.nodes.iter().filter(is_met) {
        nodes.entry(node.shape.opcode).or_default().push(node);
    }
    let mut tables: FxHashMap<&str, (&Table<'r, A>, Vec<&Node<'r>>)> = FxHashMap::default();
    for (opcode, (_, table)) in
        index.iter().flat_map(|(opcode, all)| all.iter().map(move |t| (opcode, t)))
    {
        tables
            .entry(table.name)
            .or_insert((table, Vec::new()))
            .1
            .extend(nodes.get(opcode).into_iter().flatten());
    }
    let mut findings = Vec::new();
    // A table that nothing reaches is not searched, which is reported for its opcodes.
    for (table, nodes) in tables.into_values().filter(|entry| !entry.1.is_empty()) {
        for (position, row) in table.rows.iter().enumerate() {
            let id = RowId { table: table.name, position };
            if state(id, row) == State::Dead {
                findings.push(dead_row(reporter, id, &nodes, |query| applies(row, query)));
            }
        }
    }
    findings
}

fn dead_row<'r>(
    reporter: &Reporter<'_, 'r>,
    row: RowId<'r>,
    nodes: &[&Node<'r>],
    applies: impl Fn(&Query<'_>) -> bool,
) -> Finding {
    let (cx, name, place) = (reporter.cx, reporter.name_of_row(row), reporter.place_of_row(row));
    let mut finding = Finding::new(Code::Shadowed, format!("{name} can never fire"), place);
    finding.notes.push(format!("earlier rows take all that it applies to; {WIDEN}"));
    for node in nodes {
        World::explore(&cx.having, node.reached, |world| {
            if !node.shape.with_query(cx, world, &applies) {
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
        finding = Finding::new(Code::NeverApplies, format!("{name} applies to nothing"), place);
        finding.machines = cx.all;
        let note = "no processor has its features, or nothing that reaches the table has its types";
        finding.notes.push(format!("{note}; {WIDEN}"));
    }
    finding
}

pub(super) fn rules(reporter: &Reporter<'_, '_>, tried: &[Tried<'_>]) -> Vec<Finding> {
    let fires = |each: &&Tried<'_>| each.fired_plainly || !each.fired.is_empty();
    let mut settled: FxHashSet<_> = tried.iter().filter(fires).map(|each| each.rule.name).collect();
    let mut findings = Vec::new();
    for Tried { rule, first_lost, lost, .. } in tried.iter().filter(|each| each.lost >= MIN_LOSSES)
    {
        let Some((example, winner)) = first_lost.as_ref().filter(|_| settled.insert(rule.name))
        else {
            continue;
        };
        let message = format!("`{}` can never fire", rule.name);
        let mut finding = Finding::new(Code::Shadowed, message, reporter.place_of(rule.name));
        let label = format!("`{}` is tried first", winner.name);
        finding.labels.extend(reporter.place_of(winner.name).map(|place| (place, label)));
        finding
            .notes
            .push(format!("an earlier rule took all {lost} programs that were made to match it"));
        finding.machines = reporter.cx.with(rule.requires);
        finding.witness = Witness::of_example(reporter.cx, example);
        findings.push(finding);
    }
    findings
}
