//! Gathers the faults and the holes that the search has met, by their cause.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tblgen_lang::Span;

use super::finding::{Code, Finding, Hole, Reporter};
use super::search::{NodeId, Visit};
use super::steps::{Fault, Stop};
use super::witness::Witness;

pub(super) fn report(reporter: &Reporter<'_, '_>) -> (Vec<Finding>, Vec<Hole>) {
    let search = reporter.search;
    let mut faults: BTreeMap<_, (Finding, FxHashSet<NodeId>)> = BTreeMap::new();
    let mut holes = BTreeMap::new();
    for (id, visit) in search.each_visit() {
        for (position, branch, machines) in search.taken(visit) {
            match &branch.outcome {
                Ok(_) => {}
                Err(Stop::Hole(reason)) => {
                    let key = (branch.cause.rule.map(|rule| rule.name), branch.cause.row, reason);
                    let hole = holes.entry(key).or_insert_with(|| {
                        let place = reporter.place_of_cause(&branch.cause);
                        Hole { reason: reason.clone(), place, meetings: Vec::new() }
                    });
                    hole.meetings.push((id, position, machines));
                }
                Err(Stop::Fault(fault)) => {
                    let node = &search[visit.node];
                    // The combine that built it is to blame.
                    let builder = visit.from.filter(|_| fault.code == Code::IllegalResult);
                    let cause = builder.map_or(&branch.cause, |(earlier, position)| {
                        &search[search.visits[earlier.index()].node].branches[position].cause
                    });
                    let blamed = reporter.place_of_cause(cause);
                    let place =
                        blamed.unwrap_or(reporter.place_to_add(node.stage, node.shape.opcode));
                    // Several rules may share a place. Without a row, each opcode has its own gap.
                    let subject = match cause.rule {
                        None if blamed.is_none() => reporter.cx.name(node.shape.opcode),
                        rule => rule.map_or("", |rule| rule.name),
                    };
                    let (finding, nodes) =
                        faults.entry((fault.code, Some(place), subject)).or_insert_with(|| {
                            let rule = cause.rule.map(|rule| rule.name);
                            let visit = Visit { machines, ..visit };
                            (
                                describe(reporter, visit, position, fault, rule, place),
                                FxHashSet::default(),
                            )
                        });
                    finding.machines |= machines;
                    nodes.insert(visit.node);
                }
            }
        }
    }
    let counted = |(mut finding, nodes): (Finding, FxHashSet<NodeId>)| {
        if nodes.len() > 1 {
            finding.notes.push(format!("{} instructions fare the same", nodes.len()));
        }
        finding
    };
    (faults.into_values().map(counted).collect(), holes.into_values().collect())
}

fn describe(
    reporter: &Reporter<'_, '_>,
    visit: Visit,
    branch: usize,
    fault: &Fault,
    rule: Option<&str>,
    place: Span,
) -> Finding {
    let (cx, search) = (reporter.cx, reporter.search);
    let (way, shown) = (search.way_to(visit), search[visit.node].shape.show(cx));
    let message = match (rule, fault.text.strip_prefix("it ")) {
        (Some(rule), Some(rest)) if fault.code != Code::RuleFails => {
            format!("`{rule}` {rest}: {shown}")
        }
        (Some(rule), _) => format!("`{rule}` fails on `{shown}`: {}", fault.text),
        (None, _) => format!("{}: {shown}", fault.text),
    };
    let mut finding = Finding::new(fault.code, message, Some(place));
    if let Some(&(_, last)) = way.last() {
        let builder = reporter.place_of_cause(&last.cause).filter(|&builder| builder != place);
        finding.labels.extend(builder.map(|builder| (builder, "this leads to it".to_owned())));
        finding.notes.push(format!("the way there:{}", reporter.show_way(&way)));
    }
    if search[visit.node].branches[branch].is_guessed() {
        let note =
            "this depends on what a hook or an analysis says, so the witness may not show it";
        finding.notes.push(note.to_owned());
    }
    finding.witness = match way.last() {
        Some(&(builder, _)) if fault.code == Code::IllegalResult => {
            search[builder].example.as_ref().and_then(|example| Witness::of_example(cx, example))
        }
        _ => Witness::of_visit(cx, search, visit, branch),
    };
    finding
}
