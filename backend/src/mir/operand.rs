//! Operands of instructions.

use amdgpu_tables::instructions::Opcode;
use bitflags::bitflags;
use tblgen_runtime::rules::{Predicate, SymbolId};
use tblgen_runtime::{RegId, SubRegIndexId};

use super::{BlockId, Named, Symbol, VReg, WideIntId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Reg(RegOperand),
    /// An immediate without a type.
    Imm(i64),
    /// A constant such as `i32 7`, sign-extended from its width.
    Int {
        width: u32,
        value: i64,
    },
    /// A constant that [`Int`](Self::Int) cannot hold; see `Function::int_value`.
    WideInt {
        width: u32,
        value: WideIntId,
    },
    Float {
        format: FloatFormat,
        bits: u64,
    },
    Block(BlockId),
    Intrinsic(Named<Opcode>),
    Predicate(Predicate),
    SubRegIndex(Named<SubRegIndexId>),
    /// A global, stack object, register mask, metadata node or the like, as MIR spells it.
    Text(Symbol),
}

impl Operand {
    pub(crate) fn def(reg: impl Into<Reg>) -> Self {
        Self::reg(reg, RegFlags::DEF)
    }

    pub(crate) fn using(reg: impl Into<Reg>) -> Self {
        Self::reg(reg, RegFlags::empty())
    }

    pub(crate) fn reg(reg: impl Into<Reg>, flags: RegFlags) -> Self {
        Self::Reg(RegOperand { reg: reg.into(), flags, sub_reg: None, tied_to: None })
    }

    /// A use of the part of `reg` at `index`.
    pub(crate) fn part(reg: VReg, index: SubRegIndexId) -> Self {
        let (flags, sub_reg) = (RegFlags::empty(), Some(index.into()));
        Self::Reg(RegOperand { reg: reg.into(), flags, sub_reg, tied_to: None })
    }

    /// The virtual register that it defines or uses, in whole or in part.
    pub(crate) fn vreg(self) -> Option<VReg> {
        match self {
            Self::Reg(RegOperand { reg: Reg::Virtual(vreg), .. }) => Some(vreg),
            _ => None,
        }
    }

    /// The virtual register that it defines or uses as a whole.
    pub(crate) fn whole_vreg(self) -> Option<VReg> {
        self.vreg().filter(|_| matches!(self, Self::Reg(RegOperand { sub_reg: None, .. })))
    }

    pub(crate) fn imm(self) -> Option<i64> {
        match self {
            Self::Imm(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn block(self) -> Option<BlockId> {
        match self {
            Self::Block(block) => Some(block),
            _ => None,
        }
    }

    pub(crate) fn is_def(self) -> bool {
        matches!(self, Self::Reg(reg) if reg.flags.contains(RegFlags::DEF))
    }

    pub(crate) fn is_undef(self) -> bool {
        matches!(self, Self::Reg(reg) if reg.flags.contains(RegFlags::UNDEF))
    }

    pub(crate) fn is_implicit(self) -> bool {
        matches!(self, Self::Reg(reg) if reg.flags.contains(RegFlags::IMPLICIT))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RegOperand {
    pub(crate) reg: Reg,
    pub(crate) flags: RegFlags,
    pub(crate) sub_reg: Option<Named<SubRegIndexId>>,
    /// The position of the definition that must get the same register as this use.
    pub(crate) tied_to: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reg {
    Virtual(VReg),
    Physical(Named<RegId>),
    /// `$noreg`.
    None,
}

impl From<VReg> for Reg {
    fn from(vreg: VReg) -> Self {
        Self::Virtual(vreg)
    }
}

impl From<RegId> for Reg {
    fn from(reg: RegId) -> Self {
        Self::Physical(reg.into())
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct RegFlags: u16 {
        const DEF = 1 << 0;
        const IMPLICIT = 1 << 1;
        const INTERNAL = 1 << 2;
        const DEAD = 1 << 3;
        const KILLED = 1 << 4;
        const UNDEF = 1 << 5;
        const EARLY_CLOBBER = 1 << 6;
        const RENAMABLE = 1 << 7;
        const DEBUG_USE = 1 << 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FloatFormat {
    Half,
    BFloat,
    Single,
    Double,
}

/// How a [`SymbolId`] tells a block from a text: by its lowest bit.
impl Operand {
    /// What rules know it as, if they can only pass it on.
    pub(crate) fn symbol(self) -> Option<SymbolId> {
        match self {
            Self::Text(text) => Some(SymbolId::new((text.index() as u64) << 1)),
            Self::Block(block) => Some(SymbolId::new((block.index() as u64) << 1 | 1)),
            _ => None,
        }
    }

    /// The inverse of [`symbol`](Self::symbol).
    pub(crate) fn from_symbol(symbol: SymbolId) -> Self {
        let index = (symbol.number() >> 1) as usize;
        match symbol.number() & 1 {
            0 => Self::Text(Symbol::new(index)),
            _ => Self::Block(BlockId::new(index)),
        }
    }
}
