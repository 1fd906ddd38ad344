//! Basic blocks and the edges between them.

use tblgen_runtime::RegId;

use super::{BlockId, Function, InstId, Named, Symbol};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Successor {
    pub(crate) block: BlockId,
    /// The edge's weight among those that leave its block.
    pub(crate) probability: Option<u32>,
}

impl Function {
    /// Adds the empty block `bb.number` after all others.
    pub(crate) fn add_block(&mut self, number: u32) -> BlockId {
        self.blocks.push(Block { number, ..Block::default() });
        BlockId::new(self.blocks.len() - 1)
    }

    /// The blocks in layout order, the entry first.
    pub(crate) fn blocks(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len()).map(BlockId::new)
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
