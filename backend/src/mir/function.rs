//! A function and its arenas.

use bitflags::bitflags;
use indexmap::IndexSet;
use num_bigint::BigInt;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tblgen_runtime::RegId;

use super::global::Globals;
use super::instruction::InstData;
use super::symbol::Symbols;
use super::vreg::{Mention, VRegData};
use super::{Block, BlockId, InstId, MemOperand, Named, Operand, Symbol, VReg, WideIntId};

/// The passes seldom build more instructions than this for each that they are given.
const USUAL_GROWTH: usize = 12;

#[derive(Clone)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) stages: Stages,
    pub(crate) globals: Globals,
    pub(crate) live_ins: Vec<LiveIn>,
    pub(crate) preloaded: Vec<Preloaded>,
    /// What each node of metadata that its operands name holds, where that is just a text.
    pub(crate) metadata_texts: FxHashMap<Symbol, String>,
    pub(crate) symbols: Symbols,
    pub(super) blocks: Vec<Block>,
    /// The block of each tag.
    pub(super) tagged: Vec<BlockId>,
    /// The last block in layout order.
    pub(super) last_block: Option<BlockId>,
    /// No block has this number or a higher one.
    pub(super) next_block_number: u32,
    pub(super) insts: Vec<InstData>,
    pub(super) vregs: Vec<VRegData>,
    /// No virtual register has this number or a higher one.
    pub(super) next_vreg_number: u64,
    /// Each instruction owns one run of these, and the same run of `mentions`.
    pub(super) operands: Vec<Operand>,
    pub(super) mentions: Vec<Mention>,
    pub(super) memory: Vec<MemOperand>,
    wide_ints: IndexSet<BigInt, FxBuildHasher>,
}

bitflags! {
    /// How far a function has come.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Stages: u8 {
        const LEGALIZED = 1 << 0;
        const BANKS_SELECTED = 1 << 1;
        const SELECTED = 1 << 2;
        /// A pass gave up on it, and no other may touch it.
        const FAILED = 1 << 3;
    }
}

/// A physical register that holds a value when the function starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LiveIn {
    pub(crate) reg: Named<RegId>,
    /// The virtual register that stands for that value.
    pub(crate) vreg: Option<VReg>,
}

/// An argument that the calling convention passes by name, in a register.
#[derive(Clone, Debug)]
pub(crate) struct Preloaded {
    pub(crate) name: String,
    pub(crate) reg: RegId,
}

impl Function {
    pub(crate) fn new(name: String) -> Self {
        Self {
            name,
            stages: Stages::empty(),
            globals: Globals::default(),
            live_ins: Vec::new(),
            preloaded: Vec::new(),
            metadata_texts: FxHashMap::default(),
            symbols: Symbols::default(),
            blocks: Vec::new(),
            tagged: Vec::new(),
            last_block: None,
            next_block_number: 0,
            insts: Vec::new(),
            vregs: Vec::new(),
            next_vreg_number: 0,
            operands: Vec::new(),
            mentions: Vec::new(),
            memory: Vec::new(),
            wide_ints: IndexSet::default(),
        }
    }

    /// Reserves what the passes are likely to need, so that growing seldom moves the arenas.
    pub(crate) fn make_room(&mut self) {
        let insts = self.insts.len() * USUAL_GROWTH;
        self.insts.reserve_exact(insts);
        self.vregs.reserve_exact(insts);
        self.operands.reserve_exact(self.operands.len() * USUAL_GROWTH);
        self.mentions.reserve_exact(self.mentions.len() * USUAL_GROWTH);
    }

    /// Becomes a copy of `earlier`, and keeps its room.
    pub(crate) fn restore(&mut self, mut earlier: Self) {
        fn refill<T: Clone>(roomy: &mut Vec<T>, earlier: &mut Vec<T>) {
            roomy.clone_from(earlier);
            std::mem::swap(roomy, earlier);
        }
        refill(&mut self.insts, &mut earlier.insts);
        refill(&mut self.vregs, &mut earlier.vregs);
        refill(&mut self.operands, &mut earlier.operands);
        refill(&mut self.mentions, &mut earlier.mentions);
        *self = earlier;
    }

    /// Like [`int_operand`](Self::int_operand), and allocates nothing for up to 64 bits.
    pub(crate) fn small_int_operand(&mut self, width: u32, value: i128) -> Operand {
        match width {
            1..=64 => Operand::Int { width, value: (value as i64) << (64 - width) >> (64 - width) },
            _ => self.int_operand(width, &value.into()),
        }
    }

    /// The constant whose bits are the low `width` bits of `value`.
    pub(crate) fn int_operand(&mut self, width: u32, value: &BigInt) -> Operand {
        let value = sign_extend(value, width);
        match i64::try_from(&value) {
            Ok(value) => Operand::Int { width, value },
            Err(_) => {
                let value = WideIntId::new(self.wide_ints.insert_full(value).0);
                Operand::WideInt { width, value }
            }
        }
    }

    /// The signed value of an immediate or integer constant of any width.
    pub(crate) fn int_value(&self, operand: Operand) -> Option<BigInt> {
        match operand {
            Operand::Imm(value) | Operand::Int { value, .. } => Some(value.into()),
            Operand::WideInt { value, .. } => Some(self.wide_ints[value.index()].clone()),
            _ => None,
        }
    }

    /// Every instruction, in layout order.
    pub(crate) fn all_insts(&self) -> impl Iterator<Item = InstId> {
        self.blocks().flat_map(|block| self.insts(block))
    }

    /// The instructions of `blocks` as a list, which outlasts changes to the function.
    pub(crate) fn insts_of(&self, blocks: impl IntoIterator<Item = BlockId>) -> Vec<InstId> {
        let mut insts = Vec::with_capacity(self.insts.len());
        blocks.into_iter().for_each(|block| self.insts(block).for_each(|inst| insts.push(inst)));
        insts
    }
}

fn sign_extend(value: &BigInt, width: u32) -> BigInt {
    if value.bits() < u64::from(width) {
        return value.clone();
    }
    let modulus = BigInt::from(1) << width;
    let low: BigInt = value & (&modulus - 1);
    if low.bit(u64::from(width.saturating_sub(1))) { low - modulus } else { low }
}
