//! Instructions: reading, inserting, changing and erasing them.

use std::ops::Range;

use amdgpu_tables::instructions::Opcode;
use bitflags::bitflags;
use smallvec::SmallVec;
use tblgen_runtime::rules::{Flag, FlagSet};

use super::summary::Summary;
use super::{BlockId, Function, InstId, MemOperand, Named, Operand, SlotId, Symbol, Tag, VReg};

bitflags! {
    /// The words that MIR writes before an opcode.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct InstFlags: u32 {
        const FRAME_SETUP = 1 << 0;
        const FRAME_DESTROY = 1 << 1;
        const NNAN = 1 << 2;
        const NINF = 1 << 3;
        const NSZ = 1 << 4;
        const ARCP = 1 << 5;
        const CONTRACT = 1 << 6;
        const AFN = 1 << 7;
        const REASSOC = 1 << 8;
        const NUW = 1 << 9;
        const NSW = 1 << 10;
        const EXACT = 1 << 11;
        const NOFPEXCEPT = 1 << 12;
        const NOMERGE = 1 << 13;
        const UNPREDICTABLE = 1 << 14;
        const NOCONVERGENT = 1 << 15;
        const NNEG = 1 << 16;
        const DISJOINT = 1 << 17;
        const NUSW = 1 << 18;
        const SAMESIGN = 1 << 19;
        const INBOUNDS = 1 << 20;
    }
}

impl InstFlags {
    pub(crate) const FAST_MATH: Self = Self::NNAN
        .union(Self::NINF)
        .union(Self::NSZ)
        .union(Self::ARCP)
        .union(Self::CONTRACT)
        .union(Self::AFN)
        .union(Self::REASSOC);
}

/// The flags that rules can speak of.
const RULE_FLAGS: [(Flag, InstFlags); 13] = [
    (Flag::Nnan, InstFlags::NNAN),
    (Flag::Ninf, InstFlags::NINF),
    (Flag::Nsz, InstFlags::NSZ),
    (Flag::Arcp, InstFlags::ARCP),
    (Flag::Contract, InstFlags::CONTRACT),
    (Flag::Afn, InstFlags::AFN),
    (Flag::Reassoc, InstFlags::REASSOC),
    (Flag::NoFpExcept, InstFlags::NOFPEXCEPT),
    (Flag::Nuw, InstFlags::NUW),
    (Flag::Nsw, InstFlags::NSW),
    (Flag::Exact, InstFlags::EXACT),
    (Flag::Disjoint, InstFlags::DISJOINT),
    (Flag::Inbounds, InstFlags::INBOUNDS),
];

impl From<FlagSet> for InstFlags {
    fn from(flags: FlagSet) -> Self {
        let rows = if flags == FlagSet::EMPTY { &[] } else { &RULE_FLAGS[..] };
        rows.iter().filter(|row| flags.contains(row.0)).map(|row| row.1).collect()
    }
}

impl From<InstFlags> for FlagSet {
    fn from(flags: InstFlags) -> Self {
        let rows = RULE_FLAGS.iter().filter(|row| flags.contains(row.1));
        rows.fold(Self::EMPTY, |set, row| set.with(row.0))
    }
}

/// Where an instruction came from. Those that replace it inherit this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    /// Its line in the MIR file, from one; zero if it has none.
    pub(crate) line: u32,
    pub(crate) debug_location: Option<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    Before(InstId),
    After(InstId),
    Start(BlockId),
    End(BlockId),
}

/// An instruction to insert.
#[derive(Clone, Copy)]
pub(crate) struct NewInst<'a> {
    pub(crate) opcode: Named<Opcode>,
    /// Results, then inputs, then implicit operands.
    pub(crate) operands: &'a [Operand],
    pub(crate) memory: &'a [MemOperand],
    pub(crate) flags: InstFlags,
    pub(crate) origin: Origin,
    /// Symbols and metadata such as `pcsections !0`, which belong to this instruction alone.
    pub(crate) annotations: Option<Symbol>,
}

impl<'a> NewInst<'a> {
    pub(crate) fn new(opcode: Opcode, operands: &'a [Operand], origin: Origin) -> Self {
        let (opcode, flags) = (Named::Known(opcode), InstFlags::empty());
        Self { opcode, operands, memory: &[], flags, origin, annotations: None }
    }
}

#[derive(Clone)]
pub(super) struct InstData {
    opcode: Named<Opcode>,
    flags: InstFlags,
    origin: Origin,
    annotations: Option<Symbol>,
    operands: Run,
    memory: Run,
    summary: Summary,
    tag: Tag,
    prev: Option<InstId>,
    next: Option<InstId>,
    erased: bool,
}

/// Consecutive rows of an arena.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    len: u32,
}

impl Run {
    fn append<T: Copy>(arena: &mut Vec<T>, rows: &[T]) -> Self {
        let run = Self { start: arena.len() as u32, len: rows.len() as u32 };
        if !rows.is_empty() {
            arena.extend_from_slice(rows);
        }
        run
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl InstId {
    /// The instructions, erased or not, that were inserted between two [marks](Function::mark).
    pub(crate) fn range(marks: Range<usize>) -> impl DoubleEndedIterator<Item = Self> + Clone {
        marks.map(Self::new)
    }
}

/// Reading. An erased instruction can still be read.
impl Function {
    fn inst(&self, inst: InstId) -> &InstData {
        &self.insts[inst.index()]
    }

    pub(crate) fn insts(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        std::iter::successors(self.first(block), |&inst| self.next(inst))
    }

    pub(crate) fn insts_backwards(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        std::iter::successors(self.last(block), |&inst| self.prev(inst))
    }

    pub(crate) fn first(&self, block: BlockId) -> Option<InstId> {
        self.block(block).first
    }

    pub(crate) fn last(&self, block: BlockId) -> Option<InstId> {
        self.block(block).last
    }

    pub(crate) fn next(&self, inst: InstId) -> Option<InstId> {
        self.inst(inst).next
    }

    pub(crate) fn prev(&self, inst: InstId) -> Option<InstId> {
        self.inst(inst).prev
    }

    pub(crate) fn block_of(&self, inst: InstId) -> BlockId {
        self.tagged[self.inst(inst).tag.index()]
    }

    pub(crate) fn is_erased(&self, inst: InstId) -> bool {
        self.inst(inst).erased
    }

    /// How many instructions it has ever had: the length of a table indexed by instruction, and
    /// the argument of [`insts_since`](Self::insts_since).
    pub(crate) fn mark(&self) -> usize {
        self.insts.len()
    }

    /// The instructions that were inserted after `mark` was taken and are still there, oldest first.
    pub(crate) fn insts_since(
        &self,
        mark: usize,
    ) -> impl DoubleEndedIterator<Item = InstId> + Clone {
        InstId::range(mark..self.insts.len()).filter(|&inst| !self.is_erased(inst))
    }

    /// Its opcode, if the tables describe it.
    pub(crate) fn opcode(&self, inst: InstId) -> Option<Opcode> {
        self.inst(inst).opcode.known()
    }

    pub(super) fn summary(&self, inst: InstId) -> &Summary {
        &self.inst(inst).summary
    }

    pub(crate) fn opcode_name(&self, inst: InstId) -> &str {
        match self.inst(inst).opcode {
            Named::Known(opcode) => opcode.info().name,
            Named::Unknown(name) => &self.symbols[name],
        }
    }

    pub(crate) fn operands(&self, inst: InstId) -> &[Operand] {
        &self.operands[self.inst(inst).operands.range()]
    }

    /// The operands before the `=`.
    pub(crate) fn defs(&self, inst: InstId) -> &[Operand] {
        &self.operands(inst)[..self.summary(inst).defs as usize]
    }

    /// The operands after the opcode, the implicit ones included.
    pub(crate) fn inputs(&self, inst: InstId) -> &[Operand] {
        &self.operands(inst)[self.summary(inst).defs as usize..]
    }

    /// The virtual registers that it writes.
    pub(crate) fn defined(&self, inst: InstId) -> impl Iterator<Item = VReg> {
        self.operands(inst).iter().filter(|op| op.is_def()).filter_map(|op| op.vreg())
    }

    /// The virtual registers that it reads.
    pub(crate) fn used(&self, inst: InstId) -> impl Iterator<Item = VReg> {
        self.inputs(inst).iter().filter(|op| !op.is_def()).filter_map(|op| op.vreg())
    }

    /// The intrinsic that it calls. A target's opcode may name one too, but is not a call of it.
    pub(crate) fn intrinsic(&self, inst: InstId) -> Option<Named<Opcode>> {
        self.summary(inst).calls_intrinsic.then_some(())?;
        let Operand::Intrinsic(intrinsic) = self.inputs(inst)[0] else { return None };
        Some(intrinsic)
    }

    pub(crate) fn memory(&self, inst: InstId) -> &[MemOperand] {
        &self.memory[self.inst(inst).memory.range()]
    }

    pub(crate) fn flags(&self, inst: InstId) -> InstFlags {
        self.inst(inst).flags
    }

    pub(crate) fn origin(&self, inst: InstId) -> Origin {
        self.inst(inst).origin
    }

    pub(crate) fn annotations(&self, inst: InstId) -> Option<Symbol> {
        self.inst(inst).annotations
    }

    /// An instruction with the opcode, flags and origin of `inst`.
    pub(crate) fn like<'a>(&self, inst: InstId, operands: &'a [Operand]) -> NewInst<'a> {
        let InstData { opcode, flags, origin, .. } = *self.inst(inst);
        NewInst { opcode, operands, memory: &[], flags, origin, annotations: None }
    }
}

/// Changing.
impl Function {
    /// Inserts an instruction. It may define a register that another still defines, as long as
    /// that one is erased before the pass ends.
    pub(crate) fn insert(&mut self, position: Position, new: NewInst<'_>) -> InstId {
        let (block, prev, next) = match position {
            Position::Before(next) => (self.block_of(next), self.prev(next), Some(next)),
            Position::After(prev) => (self.block_of(prev), Some(prev), self.next(prev)),
            Position::Start(block) => (block, None, self.first(block)),
            Position::End(block) => (block, self.last(block), None),
        };
        debug_assert!(prev.into_iter().chain(next).all(|neighbour| !self.is_erased(neighbour)));
        let inst = InstId::new(self.insts.len());
        let operands = Run::append(&mut self.operands, new.operands);
        let tag = self.block(block).tag();
        self.insts.push(InstData {
            opcode: new.opcode,
            flags: new.flags,
            origin: new.origin,
            annotations: new.annotations,
            operands,
            memory: Run::append(&mut self.memory, new.memory),
            summary: Summary::of(new.opcode, new.operands),
            tag,
            prev,
            next,
            erased: false,
        });
        self.join(block, prev, Some(inst));
        self.join(block, Some(inst), next);
        self.mention(inst, new.operands);
        inst
    }

    /// Takes `inst` out of its block. Its [`next`](Self::next) and [`prev`](Self::prev) stay what
    /// they were, so a walk can go on from it.
    pub(crate) fn erase(&mut self, inst: InstId) {
        let data = &mut self.insts[inst.index()];
        assert!(!std::mem::replace(&mut data.erased, true), "an instruction is erased once");
        let InstData { prev, next, operands, .. } = *data;
        self.join(self.block_of(inst), prev, next);
        operands.range().for_each(|slot| self.unlink(SlotId::new(slot)));
    }

    /// Gives `inst` another opcode that takes the same operands.
    pub(crate) fn set_opcode(&mut self, inst: InstId, opcode: Opcode) {
        self.insts[inst.index()].opcode = Named::Known(opcode);
        self.summarise(inst);
    }

    /// Adds `implicit` operands and `flags` to `inst`.
    pub(crate) fn extend(&mut self, inst: InstId, implicit: &[Operand], flags: InstFlags) {
        let mut run = self.inst(inst).operands;
        if run.range().end != self.operands.len() {
            run.range().for_each(|slot| self.unlink(SlotId::new(slot)));
            let operands = SmallVec::<[Operand; 16]>::from_slice(self.operands(inst));
            run = Run::append(&mut self.operands, &operands);
            self.mention(inst, &operands);
        }
        run.len += Run::append(&mut self.operands, implicit).len;
        self.mention(inst, implicit);
        let data = &mut self.insts[inst.index()];
        (data.operands, data.flags) = (run, data.flags | flags);
    }

    fn summarise(&mut self, inst: InstId) {
        self.insts[inst.index()].summary = Summary::of(self.inst(inst).opcode, self.operands(inst));
    }

    /// Replaces operand `position` of `inst`: a result by a result, or an input by an input.
    pub(crate) fn set_operand(&mut self, inst: InstId, position: usize, operand: Operand) {
        debug_assert_eq!(self.operands(inst)[position].is_def(), operand.is_def());
        debug_assert!(!self.is_erased(inst));
        let slot = SlotId::new(self.inst(inst).operands.range().start + position);
        self.unlink(slot);
        let old = std::mem::replace(&mut self.operands[slot.index()], operand);
        self.link(slot);
        if !Summary::sees_alike(old, operand) {
            self.summarise(inst);
        }
    }

    /// Moves `first` and all that follows it in its block to the empty block `to`.
    pub(super) fn move_tail(&mut self, first: InstId, to: BlockId) {
        let from = self.block_of(first);
        self.block_mut(to).last = self.last(from);
        self.join(from, self.prev(first), None);
        self.join(to, None, Some(first));

        // Only the shorter piece changes its tag, so that many cuts of a long block stay cheap.
        let shared = self.insts(from).zip(self.insts(to)).count();
        let mut shorter = to;
        if self.insts(from).nth(shared).is_none() {
            self.swap_tags(from, to);
            shorter = from;
        }
        let (tag, mut next) = (self.block(shorter).tag(), self.first(shorter));
        while let Some(inst) = next {
            self.insts[inst.index()].tag = tag;
            next = self.next(inst);
        }
    }

    /// Frees the room of erased instructions. The others get new ids, and their users a new order.
    pub(crate) fn compact(&mut self) {
        let kept = self.insts_of(self.blocks());
        let slots = kept.iter().map(|&inst| self.operands(inst).len()).sum();
        let insts = std::mem::replace(&mut self.insts, Vec::with_capacity(kept.len()));
        let operands = std::mem::replace(&mut self.operands, Vec::with_capacity(slots));
        let memory = std::mem::take(&mut self.memory);
        self.forget_mentions(slots);
        self.blocks.iter_mut().for_each(|block| (block.first, block.last) = (None, None));
        for inst in kept {
            let old @ &InstData { opcode, flags, origin, annotations, .. } = &insts[inst.index()];
            let (operands, memory) = (&operands[old.operands.range()], &memory[old.memory.range()]);
            let new = NewInst { opcode, operands, memory, flags, origin, annotations };
            self.insert(Position::End(self.tagged[old.tag.index()]), new);
        }
    }

    /// Makes `prev` and `next` neighbours; `None` is an end of `block`.
    #[inline(always)]
    fn join(&mut self, block: BlockId, prev: Option<InstId>, next: Option<InstId>) {
        match prev {
            Some(prev) => self.insts[prev.index()].next = next,
            None => self.block_mut(block).first = next,
        }
        match next {
            Some(next) => self.insts[next.index()].prev = prev,
            None => self.block_mut(block).last = prev,
        }
    }
}
