//! Legality steps, lowerings and selection rules that never end.

use rustc_hash::FxHashSet;

use super::finding::{Code, Finding, Reporter};
use super::machines::Machines;
use super::search::{Edge, MAX_DEPTH, MAX_NODES, MAX_SIZE, NodeId, Premise, Search, Visit};
use super::steps::Branch;
use super::witness::Witness;

/// How many steps of a way that only grows are shown.
const SHOWN_STEPS: usize = 8;

type Way<'s, 'r> = Vec<(NodeId, &'s Branch<'r, Edge>)>;

pub(super) fn report(reporter: &Reporter<'_, '_>) -> Vec<Finding> {
    let search = reporter.search;
    let mut hunt = Hunt { reporter, suspects: suspects(reporter), cleared: FxHashSet::default() };
    let mut findings: Vec<(Vec<String>, Finding)> = Vec::new();
    for (_, visit) in
        search.each_visit().filter(|each| hunt.suspects[each.1.node.index()]).collect::<Vec<_>>()
    {
        for machine in visit.machines.iter().map(Machines::from) {
            let (mut way, premise) = (Way::new(), search.premise(visit.premise));
            let Some(start) = hunt.descend(visit.node, machine, premise, &mut way) else {
                continue;
            };
            let names =
                way[start..].iter().filter_map(|step| reporter.name_of_cause(&step.1.cause));
            let mut names: Vec<_> = names.collect();
            names.sort();
            names.dedup();
            if let Some((_, same)) = findings.iter_mut().find(|each| each.0 == names) {
                same.machines |= machine;
                continue;
            }
            let mut finding = endless(reporter, &way[start..], "and so again");
            let mut assumed = premise.assumed.clone();
            assumed.extend(way.iter().flat_map(|step| step.1.assumed.iter().cloned()));
            finding.machines = machine;
            finding.witness =
                Witness::of_node(reporter.cx, &search[way[start].0], machine, assumed);
            findings.push((names, finding));
        }
    }
    let runaway = search.runaways.first().map(|id| runaway(reporter, search.visits[id.index()]));
    findings.into_iter().map(|each| each.1).chain(runaway).collect()
}

fn endless<'r>(
    reporter: &Reporter<'_, 'r>,
    steps: &[(NodeId, &Branch<'r, Edge>)],
    then: &str,
) -> Finding {
    let first = steps.first().map(|step| reporter.search[step.0].shape.show(reporter.cx));
    let mut places: Vec<_> =
        steps.iter().filter_map(|s| reporter.place_of_cause(&s.1.cause)).collect();
    let mut seen = FxHashSet::default();
    places.retain(|&place| seen.insert(place));
    let message = format!("the rules never finish with `{}`", first.unwrap_or_default());
    let mut finding = Finding::new(Code::EndlessRules, message, places.first().copied());
    finding
        .labels
        .extend(places.iter().skip(1).map(|&place| (place, "this takes part".to_owned())));
    finding.notes.push(format!("the cycle:{}\n  {then}", reporter.show_way(steps)));
    finding
}

/// A way that comes back to nothing, but passes a limit.
fn runaway(reporter: &Reporter<'_, '_>, visit: Visit) -> Finding {
    let way = reporter.search.way_to(visit);
    let then = format!(
        "and so on, past {MAX_DEPTH} steps, {MAX_SIZE} bits, or {MAX_NODES} instructions in all"
    );
    let mut finding = endless(reporter, &way[way.len().saturating_sub(SHOWN_STEPS)..], &then);
    let seed = &reporter.search[way.first().map_or(visit.node, |step| step.0)];
    let assumed = reporter.search.premise(visit.premise).assumed.clone();
    finding.machines = visit.machines;
    finding.witness = Witness::of_node(reporter.cx, seed, visit.machines, assumed);
    finding
}

/// The edges along which a cycle would be one in the backend too.
fn lasting<'s>(
    reporter: &'s Reporter<'_, '_>,
    from: NodeId,
    branch: &'s Branch<'_, Edge>,
) -> impl Iterator<Item = Edge> {
    let search: &Search<'_> = reporter.search;
    // Casts and merges of different kinds are lowered to each other, and cancel on the way.
    let stays = move |edge: &Edge| {
        !search.may_cancel(reporter.cx, *edge)
            || search[edge.to].shape.opcode == search[from].shape.opcode
    };
    branch.outcome.iter().flatten().copied().filter(stays)
}

/// For each node, whether it leads to a cycle if machines and assumptions are ignored.
fn suspects(reporter: &Reporter<'_, '_>) -> Vec<bool> {
    let search = reporter.search;
    let mut edges = Vec::new();
    let mut open = vec![0_u32; search.nodes.len()];
    for from in search.ids() {
        let onward =
            search[from].branches.iter().flat_map(|branch| lasting(reporter, from, branch));
        // Stages only go forwards.
        for edge in onward.filter(|edge| search[edge.to].stage == search[from].stage) {
            edges.push((edge.to, from));
            open[from.index()] += 1;
        }
    }
    edges.sort_unstable();
    let mut ends: Vec<_> = search.ids().filter(|node| open[node.index()] == 0).collect();
    while let Some(end) = ends.pop() {
        let arriving = edges[edges.partition_point(|edge| edge.0 < end)..].iter();
        for &(_, from) in arriving.take_while(|edge| edge.0 == end) {
            open[from.index()] -= 1;
            ends.extend((open[from.index()] == 0).then_some(from));
        }
    }
    open.into_iter().map(|count| count > 0).collect()
}

struct Hunt<'s, 'r> {
    reporter: &'s Reporter<'s, 'r>,
    suspects: Vec<bool>,
    /// What has been looked below.
    cleared: FxHashSet<(NodeId, Machines, Premise)>,
}

impl<'s, 'r> Hunt<'s, 'r> {
    /// Extends `way` until it meets itself, and gives the position at which it does.
    fn descend(
        &mut self,
        node: NodeId,
        machine: Machines,
        premise: &Premise,
        way: &mut Way<'s, 'r>,
    ) -> Option<usize> {
        let search = self.reporter.search;
        let repeats =
            |step: &(NodeId, &Branch<'_, _>)| step.0 == node && premise.allows(&step.1.assumed);
        if let Some(start) = way.iter().position(repeats) {
            return Some(start);
        }
        let is_new =
            self.suspects[node.index()] && self.cleared.insert((node, machine, premise.clone()));
        (is_new && way.len() < usize::from(MAX_DEPTH)).then_some(())?;
        let fits =
            |b: &&Branch<'_, _>| !(b.machines & machine).is_empty() && premise.allows(&b.assumed);
        for branch in search[node].branches.iter().filter(fits) {
            way.push((node, branch));
            for edge in lasting(self.reporter, node, branch) {
                let premise = premise.then(
                    &branch.assumed,
                    edge.flags,
                    search[edge.to].shape.access.is_some(),
                );
                if let Some(start) = self.descend(edge.to, machine, &premise, way) {
                    return Some(start);
                }
            }
            way.pop();
        }
        None
    }
}
