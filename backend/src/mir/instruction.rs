//! Instructions: reading, inserting, changing and erasing them.

use std::ops::Range;

use amdgpu_tables::instructions::Opcode;
use bitflags::bitflags;
use tblgen_runtime::rules::{Flag, FlagSet};

use super::vreg::Mention;
use super::{BlockId, Function, InstId, MemOperand, Named, Operand, SlotId, Symbol, VReg};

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
        RULE_FLAGS.iter().filter(|row| flags.contains(row.0)).map(|row| row.1).collect()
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
    /// How many of the operands are results.
    defs: u32,
    block: BlockId,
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
        arena.extend_from_slice(rows);
        run
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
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
        self.inst(inst).block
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
    pub(crate) fn insts_since(&self, mark: usize) -> impl DoubleEndedIterator<Item = InstId> {
        (mark..self.insts.len()).map(InstId::new).filter(|&inst| !self.is_erased(inst))
    }

    /// Its opcode, if the tables describe it.
    pub(crate) fn opcode(&self, inst: InstId) -> Option<Opcode> {
        self.inst(inst).opcode.known()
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
        &self.operands(inst)[..self.inst(inst).defs as usize]
    }

    /// The operands after the opcode, the implicit ones included.
    pub(crate) fn inputs(&self, inst: InstId) -> &[Operand] {
        &self.operands(inst)[self.inst(inst).defs as usize..]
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
        match (self.opcode(inst)?, self.inputs(inst).first()) {
            (
                Opcode::G_INTRINSIC
                | Opcode::G_INTRINSIC_W_SIDE_EFFECTS
                | Opcode::G_INTRINSIC_CONVERGENT
                | Opcode::G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS,
                Some(&Operand::Intrinsic(intrinsic)),
            ) => Some(intrinsic),
            _ => None,
        }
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
        let defs = new.operands.iter().take_while(|op| op.is_def() && !op.is_implicit()).count();
        self.insts.push(InstData {
            opcode: new.opcode,
            flags: new.flags,
            origin: new.origin,
            annotations: new.annotations,
            operands,
            memory: Run::append(&mut self.memory, new.memory),
            defs: defs as u32,
            block,
            prev,
            next,
            erased: false,
        });
        self.join(block, prev, Some(inst));
        self.join(block, Some(inst), next);
        let is_debug = self.is_debug(inst);
        self.mentions.resize(self.operands.len(), Mention::new(inst, is_debug));
        operands.range().for_each(|slot| self.link(SlotId::new(slot)));
        inst
    }

    /// Takes `inst` out of its block. Its [`next`](Self::next) and [`prev`](Self::prev) stay what
    /// they were, so a walk can go on from it.
    pub(crate) fn erase(&mut self, inst: InstId) {
        let data = &mut self.insts[inst.index()];
        assert!(!std::mem::replace(&mut data.erased, true), "an instruction is erased once");
        let InstData { block, prev, next, operands, .. } = *data;
        self.join(block, prev, next);
        operands.range().for_each(|slot| self.unlink(SlotId::new(slot)));
    }

    /// Gives `inst` another opcode that takes the same operands.
    pub(crate) fn set_opcode(&mut self, inst: InstId, opcode: Opcode) {
        self.insts[inst.index()].opcode = Named::Known(opcode);
    }

    /// Replaces operand `position` of `inst`: a result by a result, or an input by an input.
    pub(crate) fn set_operand(&mut self, inst: InstId, position: usize, operand: Operand) {
        debug_assert_eq!(self.operands(inst)[position].is_def(), operand.is_def());
        debug_assert!(!self.is_erased(inst));
        let slot = SlotId::new(self.inst(inst).operands.range().start + position);
        self.unlink(slot);
        self.operands[slot.index()] = operand;
        self.link(slot);
    }

    /// Moves `first` and all that follows it in its block to the empty block `to`.
    pub(super) fn move_tail(&mut self, first: InstId, to: BlockId) {
        let from = self.block_of(first);
        self.block_mut(to).last = self.last(from);
        self.join(from, self.prev(first), None);
        self.join(to, None, Some(first));
        let mut next = Some(first);
        while let Some(inst) = next {
            self.insts[inst.index()].block = to;
            next = self.next(inst);
        }
    }

    /// Makes `prev` and `next` neighbours; `None` is an end of `block`.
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
