//! Follows instructions through the stages until all that they lead to has been met.
//!
//! What a stage does to a shape is worked out once, for all machines and circumstances. A visit
//! then takes only the branches that fit what the way there has assumed, so that a rule which builds
//! something for one processor or mode is not blamed for another.

use std::sync::Arc;

use hashbrown::HashTable;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tblgen_runtime::Trait;
use tblgen_runtime::rules::FlagSet;

use super::context::Context;
use super::examples::Example;
use super::machines::Machines;
use super::shape::{KEPT, Shape};
use super::steps::{self, Branch, Next, Stage};
use super::world::{Assumptions, Fact};

/// Rules that take an instruction through more steps than this, or make a larger type, never end.
pub(crate) const MAX_DEPTH: u16 = 200;
pub(crate) const MAX_SIZE: u32 = u16::MAX as u32;

/// The most shapes that are met.
pub(crate) const MAX_NODES: usize = 1 << 20;

macro_rules! positions {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);

        impl $name {
            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

positions! {
    NodeId,
    VisitId,
    /// What the way to a node has assumed. The default is nothing.
    PremiseId
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) to: NodeId,
    /// As in [`Next`].
    pub(crate) flags: FlagSet,
}

/// A shape at a stage, looked up as far as a thread can that may not add nodes.
enum Key {
    Known(NodeId),
    New(u64, Stage, Arc<Shape>),
}

impl Key {
    fn hash(stage: Stage, shape: &Shape) -> u64 {
        shape.fingerprint().wrapping_add(stage as u64)
    }
}

pub(crate) struct Node<'r> {
    pub(crate) stage: Stage,
    pub(crate) shape: Arc<Shape>,
    /// The program around it, if it stands for one rule's example rather than for its shape.
    pub(crate) example: Option<Box<Example>>,
    /// Empty until it is visited.
    pub(crate) branches: Vec<Branch<'r, Edge>>,
    /// The machines on which a program may hold it, and those on which it is met.
    pub(crate) seeded: Machines,
    pub(crate) reached: Machines,
    /// Those on which it is met whatever is assumed.
    settled: Machines,
    is_huge: bool,
    /// Whether it has more branches than were followed.
    pub(crate) is_cut_short: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub(crate) node: NodeId,
    pub(crate) machines: Machines,
    pub(crate) premise: PremiseId,
    /// The visit before it, and the position of the branch that was taken there.
    pub(crate) from: Option<(VisitId, usize)>,
    pub(crate) depth: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Premise {
    /// Sorted.
    pub(crate) assumed: Assumptions,
    /// The instruction's flags, if a rule has given it just these.
    pub(crate) flags: Option<FlagSet>,
}

impl Premise {
    pub(crate) fn allows(&self, assumed: &Assumptions) -> bool {
        assumed.iter().all(|(fact, value)| match (fact, self.flags) {
            (&Fact::Flag(flag), Some(flags)) => flags.contains(flag) == value.is_some(),
            _ => self.assumed.iter().all(|known| known.0 != *fact || known.1 == *value),
        })
    }

    /// What holds for an instruction with `flags` that a branch which has `assumed` leads to.
    pub(crate) fn then(&self, assumed: &Assumptions, flags: FlagSet, has_access: bool) -> Self {
        let is_kept = flags == FlagSet::EMPTY.with(KEPT);
        let lasts = |(fact, _): &&(Fact, _)| match fact {
            Fact::Setting(_) => true,
            Fact::Flag(_) => is_kept,
            Fact::Guessed => false,
            _ => has_access,
        };
        let mut assumed: Vec<_> =
            self.assumed.iter().chain(assumed).filter(lasts).cloned().collect();
        assumed.sort();
        assumed.dedup();
        let flags = if is_kept { self.flags } else { Some(flags).filter(|f| !f.contains(KEPT)) };
        Self { assumed, flags }
    }
}

pub(crate) struct Search<'r> {
    pub(crate) nodes: Vec<Node<'r>>,
    /// The shorter ways first.
    pub(crate) visits: Vec<Visit>,
    /// The visits that were not followed, for they pass a limit.
    pub(crate) runaways: Vec<VisitId>,
    premises: Vec<Premise>,
    /// The nodes that stand for their shapes, each with its [`Key::hash`].
    by_shape: HashTable<(u64, NodeId)>,
    by_premise: FxHashMap<Premise, PremiseId>,
    seen: FxHashMap<(NodeId, PremiseId), Machines>,
    /// How many of the visits have been followed.
    followed: usize,
}

impl<'r> std::ops::Index<NodeId> for Search<'r> {
    type Output = Node<'r>;
    fn index(&self, node: NodeId) -> &Node<'r> {
        &self.nodes[node.index()]
    }
}

impl<'r> Search<'r> {
    pub(crate) fn new(
        cx: &Context<'r>,
        seeds: impl IntoIterator<Item = (Shape, Machines)>,
    ) -> Self {
        let mut search = Self {
            nodes: Vec::new(),
            visits: Vec::new(),
            runaways: Vec::new(),
            premises: vec![Premise::default()],
            by_shape: HashTable::new(),
            by_premise: [(Premise::default(), PremiseId::default())].into_iter().collect(),
            seen: FxHashMap::default(),
            followed: 0,
        };
        for (shape, machines) in seeds {
            let node = search.intern(search.key(Stage::Legalize, shape));
            search.nodes[node.index()].seeded |= machines;
            search.start_at(node, machines);
        }
        search.run(cx);
        search
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub(crate) fn each_visit(&self) -> impl Iterator<Item = (VisitId, Visit)> {
        (0..).map(VisitId).zip(self.visits.iter().copied())
    }

    pub(crate) fn premise(&self, premise: PremiseId) -> &Premise {
        &self.premises[premise.index()]
    }

    /// The branches that `visit` takes, each with its position and the machines that take it.
    pub(crate) fn taken(
        &self,
        visit: Visit,
    ) -> impl Iterator<Item = (usize, &Branch<'r, Edge>, Machines)> {
        self[visit.node].branches.iter().enumerate().filter_map(move |(position, branch)| {
            let machines = branch.machines & visit.machines;
            let is_taken =
                !machines.is_empty() && self.premise(visit.premise).allows(&branch.assumed);
            is_taken.then_some((position, branch, machines))
        })
    }

    /// The way to `visit` from its seed: each earlier node, and the branch that was taken there.
    pub(crate) fn way_to(&self, visit: Visit) -> Vec<(NodeId, &Branch<'r, Edge>)> {
        let earlier = |&(id, _): &(VisitId, usize)| self.visits[id.index()].from;
        let step = |(id, branch): (VisitId, usize)| {
            let node = self.visits[id.index()].node;
            (node, &self[node].branches[branch])
        };
        let mut way: Vec<_> = std::iter::successors(visit.from, earlier).map(step).collect();
        way.reverse();
        way
    }

    /// Whether `edge` leads to a cast or a merge that is likely to cancel against another.
    pub(crate) fn may_cancel(&self, cx: &Context<'_>, edge: Edge) -> bool {
        let to = &self[edge.to];
        to.stage == Stage::Legalize && cx.info(to.shape.opcode).has(Trait::Artifact)
    }

    /// Adds what a rule does to its example, for [`run`](Self::run) to follow.
    pub(super) fn add_example(
        &mut self,
        cx: &Context<'r>,
        example: Example,
        branch: Branch<'r, Next>,
    ) {
        let shape = example.sketch.shape(cx, example.root, true);
        let (node, machines) = (self.add_node(example.site.stage(), shape.into()), branch.machines);
        let branch = branch.map(|next| (self.key(next.stage, next.shape), next.flags));
        self.nodes[node.index()].branches = vec![self.link(branch)];
        self.nodes[node.index()].example = Some(example.into());
        self.start_at(node, machines);
    }

    pub(super) fn run(&mut self, cx: &Context<'r>) {
        while self.followed < self.visits.len() {
            let wave = self.followed..self.visits.len();
            self.followed = wave.end;
            let mut due = Vec::new();
            for id in wave.map(|n| VisitId(n as u32)) {
                let visit = self.visits[id.index()];
                let runs_away = visit.depth > MAX_DEPTH
                    || self[visit.node].is_huge
                    || self.nodes.len() > MAX_NODES;
                if runs_away { &mut self.runaways } else { &mut due }.push(id);
            }
            if !self.runaways.is_empty() {
                return;
            }
            let nodes = due.iter().map(|id| self.visits[id.index()].node);
            let mut new: Vec<_> = nodes.filter(|&node| self[node].branches.is_empty()).collect();
            new.sort();
            new.dedup();
            // In batches, so that the shapes which wait to be interned stay few.
            for batch in new.chunks(4096) {
                let key = |next: Next| (self.key(next.stage, next.shape), next.flags);
                let step = |&n: &NodeId| steps::branches(cx, self[n].stage, &self[n].shape, key);
                // Neighbours are alike, and some take a thousand times as long as most.
                let found: Vec<_> = batch.par_iter().with_max_len(8).map(step).collect();
                for (node, (branches, is_complete)) in batch.iter().zip(found) {
                    let branches = branches.into_iter().map(|branch| self.link(branch)).collect();
                    let node = &mut self.nodes[node.index()];
                    (node.branches, node.is_cut_short) = (branches, !is_complete);
                }
            }
            due.into_iter().for_each(|id| self.follow(id));
        }
    }

    fn follow(&mut self, id: VisitId) {
        let visit = self.visits[id.index()];
        let mut onward = Vec::new();
        for (position, branch, machines) in self.taken(visit) {
            let edges = branch.outcome.iter().flatten();
            for edge in edges.filter(|edge| !(machines - self[edge.to].settled).is_empty()) {
                let has_access = self[edge.to].shape.access.is_some();
                let premise =
                    self.premise(visit.premise).then(&branch.assumed, edge.flags, has_access);
                onward.push((edge.to, machines, premise, position));
            }
        }
        for (node, machines, premise, position) in onward {
            let premise = *self.by_premise.entry(premise).or_insert_with_key(|premise| {
                self.premises.push(premise.clone());
                PremiseId(self.premises.len() as u32 - 1)
            });
            let (from, depth) = (Some((id, position)), visit.depth + 1);
            self.visit(Visit { node, machines, premise, from, depth });
        }
    }

    fn start_at(&mut self, node: NodeId, machines: Machines) {
        self.visit(Visit { node, machines, premise: PremiseId::default(), from: None, depth: 0 });
    }

    fn visit(&mut self, visit: Visit) {
        let node = &mut self.nodes[visit.node.index()];
        let mut machines = visit.machines - node.settled;
        if visit.premise == PremiseId::default() {
            node.settled |= machines;
        } else {
            let seen = self.seen.entry((visit.node, visit.premise)).or_default();
            machines = machines - *seen;
            *seen |= machines;
        }
        node.reached |= machines;
        if !machines.is_empty() {
            self.visits.push(Visit { machines, ..visit });
        }
    }

    fn link(&mut self, branch: Branch<'r, (Key, FlagSet)>) -> Branch<'r, Edge> {
        branch.map(|(key, flags)| Edge { to: self.intern(key), flags })
    }

    fn key(&self, stage: Stage, shape: Shape) -> Key {
        let hash = Key::hash(stage, &shape);
        self.find(hash, stage, &shape)
            .map_or_else(|| Key::New(hash, stage, shape.into()), Key::Known)
    }

    fn find(&self, hash: u64, stage: Stage, shape: &Shape) -> Option<NodeId> {
        let is_same = |&(other, node): &(u64, NodeId)| {
            other == hash && self[node].stage == stage && *self[node].shape == *shape
        };
        self.by_shape.find(hash, is_same).map(|entry| entry.1)
    }

    fn intern(&mut self, key: Key) -> NodeId {
        match key {
            Key::Known(node) => node,
            Key::New(hash, stage, shape) => self.find(hash, stage, &shape).unwrap_or_else(|| {
                let node = self.add_node(stage, shape);
                self.by_shape.insert_unique(hash, (hash, node), |entry| entry.0);
                node
            }),
        }
    }

    fn add_node(&mut self, stage: Stage, shape: Arc<Shape>) -> NodeId {
        let is_huge = shape.values().any(|value| value.ty.size() > MAX_SIZE);
        self.nodes.push(Node {
            stage,
            is_huge,
            shape,
            example: None,
            branches: Vec::new(),
            seeded: Machines::NONE,
            reached: Machines::NONE,
            settled: Machines::NONE,
            is_cut_short: false,
        });
        NodeId(self.nodes.len() as u32 - 1)
    }
}
