//! How far the search went.

use std::collections::BTreeSet;

use serde::Serialize;
use tblgen_lang::Sources;

use super::{Place, Processor};
use crate::check::context::Context;
use crate::check::examples::Tried;
use crate::check::machines::Machines;
use crate::check::{self, finding};
use crate::model::Target;

/// A row or a rule that refuses some instructions on purpose.
#[derive(Debug, Serialize)]
pub(crate) struct Hole {
    pub reason: String,
    pub span: Option<Place>,
    pub instructions: usize,
    pub example: Option<String>,
    pub processors: Vec<Processor>,
}

impl Hole {
    pub(super) fn new(
        hole: &finding::Hole,
        found: &check::Report<'_>,
        cx: &Context<'_>,
        sources: &Sources,
    ) -> Self {
        let search = &found.search;
        let nodes: BTreeSet<_> =
            hole.meetings.iter().map(|meeting| search.visits[meeting.0.index()].node).collect();
        let machines = hole.meetings.iter().fold(Machines::NONE, |all, meeting| all | meeting.2);
        Self {
            reason: hole.reason.clone(),
            span: hole.place.map(|span| Place::new(span, None, sources)),
            instructions: nodes.len(),
            example: nodes.first().map(|&node| search[node].shape.show(cx)),
            processors: Processor::each(cx, machines),
        }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    pub processors: usize,
    pub modes: usize,
    pub declared: usize,
    pub followed: usize,
    pub rules_fired: usize,
    pub unsearched_opcodes: Vec<String>,
    pub cut_short: Vec<String>,
    pub rules_without_example: Vec<String>,
}

impl Summary {
    pub(super) fn new(found: &check::Report<'_>, target: &Target<'_>, cx: &Context<'_>) -> Self {
        let nodes = &found.search.nodes;
        let names = |wanted: bool| -> BTreeSet<_> {
            let fires = |each: &Tried<'_>| each.fired_plainly || !each.fired.is_empty();
            found.tried.iter().filter(|each| fires(each) == wanted).map(|t| t.rule.name).collect()
        };
        let fired = names(true);
        let cut_short = nodes.iter().filter(|node| node.is_cut_short);
        let cut_short: BTreeSet<_> = cut_short.map(|node| node.shape.show(cx)).collect();
        let unsearched = check::unused::unsearched(target, &found.search);
        Self {
            processors: target.subtargets.processors.len(),
            modes: cx.machines.len(),
            declared: nodes.iter().filter(|node| !node.seeded.is_empty()).count(),
            followed: nodes.iter().filter(|node| !node.reached.is_empty()).count(),
            rules_fired: fired.len(),
            unsearched_opcodes: unsearched.into_iter().map(|id| cx.name(id).to_owned()).collect(),
            cut_short: cut_short.into_iter().collect(),
            rules_without_example: names(false).difference(&fired).map(|&n| n.to_owned()).collect(),
        }
    }
}
