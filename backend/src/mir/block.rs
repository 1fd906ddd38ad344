//! Basic blocks and the edges between them.

use tblgen_runtime::{RegId, Trait};

use super::{BlockId, Function, InstId, Named, Operand, Position, Symbol, Tag, VReg};

/// The weights of new edges. llc scales those of a block so that they add up to one.
const USUAL_EDGE: u32 = 0x4000_0000;
const RARE_EDGE: u32 = 0x400;

#[derive(Clone, Default)]
pub(crate) struct Block {
    /// The `N` of `bb.N`, which the text around the body may refer to.
    pub(crate) number: u32,
    /// What follows the number in its label: its IR block's name, and attributes.
    pub(crate) label: Option<Symbol>,
    pub(crate) successors: Vec<Successor>,
    /// Whether `successors` was left out of the text and worked out from the branches.
    pub(crate) successors_inferred: bool,
    /// The physical registers that are live on entry, each with its lane mask if it has one.
    pub(crate) live_ins: Vec<(Named<RegId>, Option<Symbol>)>,
    pub(super) first: Option<InstId>,
    pub(super) last: Option<InstId>,
    /// The block that follows it in the layout.
    next: Option<BlockId>,
    /// Whether a rule made it for a rare case.
    is_aside: bool,
    tag: Option<Tag>,
}

impl Block {
    pub(super) fn tag(&self) -> Tag {
        self.tag.expect("a block gets its tag as it is added")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Successor {
    pub(crate) block: BlockId,
    /// The edge's weight among those that leave its block.
    pub(crate) probability: Option<u32>,
}

/// An input of a phi.
#[derive(Clone, Copy)]
pub(crate) struct Incoming {
    /// Among the phi's operands.
    pub(crate) position: usize,
    pub(crate) value: VReg,
    pub(crate) from: BlockId,
}

impl Function {
    /// Adds the empty block `bb.number` after all others.
    pub(crate) fn add_block(&mut self, number: u32) -> BlockId {
        self.add_block_after(self.last_block, number)
    }

    fn add_block_after(&mut self, previous: Option<BlockId>, number: u32) -> BlockId {
        let block = BlockId::new(self.blocks.len());
        let next = previous.and_then(|previous| self.block_mut(previous).next.replace(block));
        let tag = Some(Tag::new(self.tagged.len()));
        self.tagged.push(block);
        self.blocks.push(Block { number, next, tag, ..Block::default() });
        self.next_block_number = self.next_block_number.max(number.saturating_add(1));
        if next.is_none() {
            self.last_block = Some(block);
        }
        block
    }

    /// Adds an empty block after all others, to which nothing falls through.
    pub(crate) fn add_block_aside(&mut self) -> BlockId {
        if let Some(last) = self.last_block {
            self.block_mut(last).successors_inferred = false;
        }
        let block = self.add_block(self.next_block_number);
        self.block_mut(block).is_aside = true;
        block
    }

    /// Ends `block` before `first`, or after all that it has. It falls through to a new block,
    /// which takes over the remaining instructions and the edges that left it.
    pub(crate) fn cut_block(&mut self, block: BlockId, first: Option<InstId>) -> BlockId {
        let rest = self.add_block_after(Some(block), self.next_block_number);
        if let Some(first) = first {
            self.move_tail(first, rest);
        }
        let Block { successors, successors_inferred, .. } = self.block_mut(block);
        let (successors, inferred) = (std::mem::take(successors), *successors_inferred);
        for successor in &successors {
            self.rename_predecessor(successor.block, block, rest);
        }
        let new = self.block_mut(rest);
        (new.successors, new.successors_inferred) = (successors, inferred);
        self.link_branches(block, Some(rest));
        rest
    }

    /// Makes the instructions that count as those of `a` count as those of `b`, and the reverse.
    pub(super) fn swap_tags(&mut self, a: BlockId, b: BlockId) {
        let (of_a, of_b) = (self.block(a).tag(), self.block(b).tag());
        (self.block_mut(a).tag, self.block_mut(b).tag) = (Some(of_b), Some(of_a));
        self.tagged.swap(of_a.index(), of_b.index());
    }

    fn rename_predecessor(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        for phi in self.phis(block).collect::<Vec<_>>() {
            for position in 0..self.operands(phi).len() {
                if self.operands(phi)[position] == Operand::Block(old) {
                    self.set_operand(phi, position, Operand::Block(new));
                }
            }
        }
    }

    /// Adds the edges to `fallthrough` and to what the terminators of `block` name, where missing.
    pub(crate) fn link_branches(&mut self, block: BlockId, fallthrough: Option<BlockId>) {
        let branches = self.terminators(block);
        let named = branches.flat_map(|inst| self.inputs(inst)).filter_map(|input| input.block());
        for target in fallthrough.into_iter().chain(named).collect::<Vec<_>>() {
            if !self.successors(block).any(|known| known == target) {
                let weight = if self.block(target).is_aside { RARE_EDGE } else { USUAL_EDGE };
                let block = self.block_mut(block);
                block.successors.push(Successor { block: target, probability: Some(weight) });
                block.successors_inferred = false;
            }
        }
    }

    pub(crate) fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        let code = self.insts(block).filter(|&inst| !self.is_debug(inst));
        code.take_while(|&inst| self.is_phi(inst))
    }

    pub(crate) fn incoming(&self, phi: InstId) -> impl Iterator<Item = Incoming> {
        self.inputs(phi).chunks_exact(2).enumerate().filter_map(|(n, pair)| {
            Some(Incoming { position: 2 * n + 1, value: pair[0].vreg()?, from: pair[1].block()? })
        })
    }

    /// The terminators of `block`, the last first.
    pub(crate) fn terminators(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        let code = self.insts_backwards(block).filter(|&inst| !self.is_debug(inst));
        code.take_while(|&inst| self.has(inst, Trait::Terminator))
    }

    /// The last place in `block` for an instruction that is no terminator.
    pub(crate) fn before_terminators(&self, block: BlockId) -> Position {
        self.terminators(block).last().map_or(Position::End(block), Position::Before)
    }

    /// The block that `block` falls through to, if it falls through.
    pub(crate) fn next_block(&self, block: BlockId) -> Option<BlockId> {
        self.block(block).next
    }

    pub(crate) fn block_at(&self, position: Position) -> BlockId {
        match position {
            Position::Before(inst) | Position::After(inst) => self.block_of(inst),
            Position::Start(block) | Position::End(block) => block,
        }
    }

    /// The blocks in layout order, the entry first.
    pub(crate) fn blocks(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        let entry = self.last_block.map(|_| self.entry());
        let mut blocks = Vec::with_capacity(self.block_count());
        blocks.extend(std::iter::successors(entry, |&block| self.next_block(block)));
        blocks.into_iter()
    }

    /// The first block of a function that has any.
    pub(crate) fn entry(&self) -> BlockId {
        BlockId::new(0)
    }

    /// The length of a table indexed by block.
    pub(crate) fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub(crate) fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }

    pub(crate) fn block_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.index()]
    }

    pub(crate) fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.block(block).successors.iter().map(|successor| successor.block)
    }

    /// Every block, each before its successors except along back edges. Blocks that cannot be
    /// reached come last.
    pub(crate) fn reverse_post_order(&self) -> Vec<BlockId> {
        let mut order = Vec::with_capacity(self.block_count());
        let mut seen = vec![false; self.block_count()];
        for root in self.blocks() {
            if std::mem::replace(&mut seen[root.index()], true) {
                continue;
            }
            let start = order.len();
            let mut path = vec![(root, self.successors(root))];
            while let Some((block, successors)) = path.last_mut() {
                if let Some(next) = successors.find(|next| !seen[next.index()]) {
                    seen[next.index()] = true;
                    path.push((next, self.successors(next)));
                } else {
                    order.push(*block);
                    path.pop();
                }
            }
            order[start..].reverse();
        }
        order
    }
}
