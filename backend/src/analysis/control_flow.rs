//! Loops and dominators, and where the lanes of a wave part ways and meet again.
//!
//! Lanes part only at a terminator that is described as never uniform. The whole wave takes one
//! edge of any other branch.

use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;
use tblgen_runtime::Trait;

use crate::mir::{BlockId, Function, InstId};
use crate::pass::PassError;

/// A block that cannot be reached is in no loop, and is nobody's predecessor.
pub(crate) struct ControlFlow {
    nodes: Vec<Node>,
    has_inner_latches: bool,
}

#[derive(Clone, Default)]
struct Node {
    predecessors: SmallVec<[BlockId; 2]>,
    /// The other blocks that have an edge to it, none of which can be reached.
    dead_predecessors: Vec<BlockId>,
    /// Its place in an order in which only back edges go backwards, and each loop is one run.
    rank: usize,
    dominator: Option<BlockId>,
    /// The header of the innermost loop around it. For a header, that is the next loop out.
    outer: Option<BlockId>,
    /// The loop that it is the header of.
    heads: Option<Loop>,
    is_join: bool,
}

#[derive(Clone, Default)]
struct Loop {
    size: usize,
    /// Where the edges that leave it go.
    exits: Vec<BlockId>,
    /// Whether lanes may leave it in different iterations.
    is_divergent: bool,
    /// The ranks of the divergent branches that go back to the header or on within the loop. Lanes
    /// wait there while others go round, so each ends an inner loop that shares the header.
    inner_latches: Vec<usize>,
}

impl ControlFlow {
    pub(crate) fn of(f: &Function) -> Result<Self, PassError> {
        let mut this =
            Self { nodes: vec![Node::default(); f.block_count()], has_inner_latches: false };
        let order = this.link(f);
        let branches = order.iter().filter_map(|&block| divergent_branch(f, block));
        let branches: Vec<_> = branches.collect();
        let Some(&first) = branches.first() else { return Ok(this) };
        if !this.find_loops(&order) {
            let reason = "lanes part ways here, in a function with a loop that has several entries";
            return Err(PassError::new(first, reason));
        }
        this.find_dominators(&order);
        this.gather_loops(f, &order);
        for branch in branches {
            this.find_joins(f, f.block_of(branch));
            this.note_inner_latch(f, f.block_of(branch));
        }
        Ok(this)
    }

    pub(crate) fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.node(block).predecessors
    }

    /// With those that cannot be reached, which a phi must name too.
    pub(crate) fn all_predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.predecessors(block).iter().chain(&self.node(block).dead_predecessors).copied()
    }

    pub(crate) fn rank(&self, block: BlockId) -> usize {
        self.node(block).rank
    }

    /// The nearest other block that every path to `block` passes.
    pub(crate) fn dominator(&self, block: BlockId) -> Option<BlockId> {
        self.node(block).dominator
    }

    /// Whether the lanes that run `block` together may have come by different edges.
    pub(crate) fn is_join(&self, block: BlockId) -> bool {
        self.node(block).is_join
    }

    /// The ranks of the blocks of the loop that `header` starts; none if it starts no loop.
    pub(crate) fn loop_ranks(&self, header: BlockId) -> Range<usize> {
        let Node { rank, heads, .. } = self.node(header);
        *rank..rank + heads.as_ref().map_or(0, |heads| heads.size)
    }

    /// The header of the outermost loop that lanes leave at different times between `from` and `to`.
    pub(crate) fn divergent_loop_left(&self, from: BlockId, to: BlockId) -> Option<BlockId> {
        let holds_both = |&header: &BlockId| self.loop_ranks(header).contains(&self.rank(to));
        let between = self.rank(from)..self.rank(to);
        let is_left = |header: &BlockId| {
            self.node(*header).heads.as_ref().is_some_and(|heads| match holds_both(header) {
                true => heads.inner_latches.iter().any(|latch| between.contains(latch)),
                false => heads.is_divergent,
            })
        };
        let may_be_left = |header: &BlockId| self.has_inner_latches || !holds_both(header);
        self.loops_around(from).take_while(may_be_left).filter(is_left).last()
    }

    /// Their headers, the innermost first.
    fn loops_around(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let node = self.node(block);
        let innermost = if node.heads.is_some() { Some(block) } else { node.outer };
        std::iter::successors(innermost, |&header| self.node(header).outer)
    }

    fn node(&self, block: BlockId) -> &Node {
        &self.nodes[block.index()]
    }

    fn node_mut(&mut self, block: BlockId) -> &mut Node {
        &mut self.nodes[block.index()]
    }

    /// Finds predecessors, and ranks the blocks that can be reached in reverse post-order.
    fn link(&mut self, f: &Function) -> Vec<BlockId> {
        let mut order = Vec::new();
        for block in f.reverse_post_order() {
            if block == f.entry() || !self.predecessors(block).is_empty() {
                self.node_mut(block).rank = order.len();
                order.push(block);
                f.successors(block).for_each(|next| self.node_mut(next).predecessors.push(block));
            } else {
                f.successors(block).for_each(|to| self.node_mut(to).dead_predecessors.push(block));
            }
        }
        order
    }

    /// Finds the loops, inner ones first, and tells whether each has only one entry.
    fn find_loops(&mut self, order: &[BlockId]) -> bool {
        // Leads from a block to the header of the outermost loop found around it so far.
        let mut merged: Vec<Option<BlockId>> = vec![None; self.nodes.len()];
        for &header in order.iter().rev() {
            let is_latch = |&from: &BlockId| self.rank(from) >= self.rank(header);
            let mut pending: Vec<_> =
                self.predecessors(header).iter().copied().filter(is_latch).collect();
            if pending.is_empty() {
                continue;
            }
            let mut size = 1;
            while let Some(mut block) = pending.pop() {
                while block != header
                    && let Some(next) = merged[block.index()].replace(header)
                {
                    block = next;
                }
                if self.rank(block) < self.rank(header) {
                    return false;
                } else if block != header {
                    size += self.loop_ranks(block).len().max(1);
                    self.node_mut(block).outer = Some(header);
                    pending.extend(self.predecessors(block));
                }
            }
            self.node_mut(header).heads = Some(Loop { size, ..Loop::default() });
        }
        true
    }

    /// Back edges change no dominator, as each loop has one entry.
    fn find_dominators(&mut self, order: &[BlockId]) {
        for &block in order {
            let earlier = self.predecessors(block).iter().copied();
            let earlier = earlier.filter(|&from| self.rank(from) < self.rank(block));
            let common = earlier.reduce(|mut a, mut b| {
                while a != b {
                    let later = if self.rank(a) > self.rank(b) { &mut a } else { &mut b };
                    *later = self.dominator(*later).expect("only the entry has no dominator");
                }
                a
            });
            self.node_mut(block).dominator = common;
        }
    }

    /// Ranks the blocks again so that each loop is one run, and finds the loops' exits.
    fn gather_loops(&mut self, f: &Function, order: &[BlockId]) {
        let (mut free_outside, mut free_inside) = (0, vec![0; self.nodes.len()]);
        for &block in order {
            let outer = self.node(block).outer;
            let free = outer.map_or(&mut free_outside, |header| &mut free_inside[header.index()]);
            let rank = *free;
            *free += self.loop_ranks(block).len().max(1);
            self.node_mut(block).rank = rank;
            free_inside[block.index()] = rank + 1;
        }
        for (from, to) in
            order.iter().flat_map(|&from| f.successors(from).map(move |to| (from, to)))
        {
            let is_left = |&header: &BlockId| !self.loop_ranks(header).contains(&self.rank(to));
            for header in self.loops_around(from).take_while(is_left).collect::<Vec<_>>() {
                self.node_mut(header).heads.get_or_insert_default().exits.push(to);
            }
        }
    }

    fn note_inner_latch(&mut self, f: &Function, branch: BlockId) {
        let rank = self.rank(branch);
        for header in f.successors(branch) {
            let ranks = self.loop_ranks(header);
            let goes_on = |to| (rank + 1..ranks.end).contains(&self.rank(to));
            if ranks.contains(&rank) && f.successors(branch).any(goes_on) {
                self.node_mut(header).heads.get_or_insert_default().inner_latches.push(rank);
                self.has_inner_latches = true;
            }
        }
    }

    /// Follows the groups of lanes that part at the end of `branch`, until one is left.
    fn find_joins(&mut self, f: &Function, branch: BlockId) {
        let mut front = Front::new();
        f.successors(branch).for_each(|to| self.arrive(&mut front, branch, branch, to, to));
        while front.len() > 1
            && let Some(((_, stop), (block, group))) = front.pop_first()
        {
            let next: SmallVec<[BlockId; 4]> = match (stop, &mut self.node_mut(block).heads) {
                // These lanes go round again, while the others have left.
                (Stop::BackEdge(_), Some(heads)) => {
                    heads.is_divergent = true;
                    heads.exits.iter().copied().collect()
                }
                _ => f.successors(block).collect(),
            };
            let group = if stop == Stop::Block { group } else { block };
            next.into_iter().for_each(|to| self.arrive(&mut front, branch, block, to, group));
        }
    }

    fn arrive(
        &mut self,
        front: &mut Front,
        branch: BlockId,
        from: BlockId,
        to: BlockId,
        group: BlockId,
    ) {
        let ranks = self.loop_ranks(to);
        let key = match self.rank(to) {
            rank if rank > self.rank(from) => (rank, Stop::Block),
            _ if ranks.contains(&self.rank(branch)) => (ranks.end, Stop::BackEdge(ranks.len())),
            // All lanes enter a later loop as one group.
            _ => return,
        };
        let (_, arrived) = front.entry(key).or_insert((to, group));
        if *arrived != group {
            *arrived = to;
            self.node_mut(to).is_join = true;
        }
    }
}

/// Where groups of lanes stand, by rank: a block, and the group there, which is known by the block
/// at which it formed.
type Front = BTreeMap<(usize, Stop), (BlockId, BlockId)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stop {
    /// Before the header of a loop of this size. That comes after all the loop's blocks.
    BackEdge(usize),
    Block,
}

fn divergent_branch(f: &Function, block: BlockId) -> Option<InstId> {
    f.terminators(block).find(|&inst| f.has(inst, Trait::NeverUniform))
}
