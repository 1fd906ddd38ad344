//! Whether an instruction gets all the way through the stages, and what stops it if not.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::machines::Machines;
use super::search::{NodeId, Search};
use super::steps::Stop;
use super::world::{Assumptions, Fact};

/// The machines on which an instruction may be stopped, for each hole's reason. A fault has none.
pub(crate) type Stops<'s> = Vec<(Option<&'s str>, Machines)>;

/// Judges instructions in one function. What is not the function's to settle may go either way.
pub(crate) struct Prospects<'s, 'r> {
    cx: &'s Context<'r>,
    search: &'s Search<'r>,
    /// The settings that are not the default.
    settings: Assumptions,
    known: FxHashMap<NodeId, Stops<'s>>,
}

impl<'s, 'r> Prospects<'s, 'r> {
    pub(crate) fn new(cx: &'s Context<'r>, search: &'s Search<'r>, settings: Assumptions) -> Self {
        Self { cx, search, settings, known: FxHashMap::default() }
    }

    pub(crate) fn stops(&mut self, node: NodeId) -> Stops<'s> {
        if let Some(known) = self.known.get(&node) {
            return known.clone();
        }
        self.known.insert(node, Stops::new());
        let (search, mut stops) = (self.search, Stops::new());
        let mut add = |reason, machines: Machines| match stops.iter_mut().find(|s| s.0 == reason) {
            Some(same) => same.1 |= machines,
            None if machines.is_empty() => {}
            None => stops.push((reason, machines)),
        };
        for branch in &search[node].branches {
            match &branch.outcome {
                _ if !self.allows(&branch.assumed) => {}
                Err(Stop::Hole(reason)) => add(Some(reason.as_str()), branch.machines),
                Err(Stop::Fault(_)) => add(None, branch.machines),
                Ok(edges) => {
                    for &edge in edges {
                        if !search.may_cancel(self.cx, edge) {
                            let later = self.stops(edge.to).into_iter();
                            later.for_each(|(reason, on)| add(reason, on & branch.machines));
                        }
                    }
                }
            }
        }
        self.known.insert(node, stops.clone());
        stops
    }

    fn allows(&self, assumed: &Assumptions) -> bool {
        let given =
            |fact: &Fact| self.settings.iter().find(|each| each.0 == *fact).and_then(|each| each.1);
        (assumed.iter())
            .all(|(fact, value)| !matches!(fact, Fact::Setting(_)) || given(fact) == *value)
    }
}
