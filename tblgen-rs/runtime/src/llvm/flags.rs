//! What holds for every instruction of an opcode, under the names of LLVM's `MCID` flags.

use core::fmt;

macro_rules! flags {
    ($(#[$doc:meta] $name:ident,)*) => {
        /// Something that holds for every instruction of an opcode.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Flag {
            $(#[$doc] $name,)*
        }

        const ALL: &[Flag] = &[$(Flag::$name),*];
    };
}

flags! {
    /// It exists only before selection.
    PreISelOpcode,
    /// It takes further operands after the declared ones.
    Variadic,
    /// One of its inputs is a register that it may write.
    HasOptionalDef,
    /// It has no encoding.
    Pseudo,
    /// It becomes no machine code at all.
    Meta,
    /// It returns from a function.
    Return,
    /// It leaves an exception-handling scope.
    EHScopeReturn,
    /// It calls a function.
    Call,
    /// Control never reaches the next instruction from it.
    Barrier,
    /// It stands at the end of a block.
    Terminator,
    /// It jumps, or may.
    Branch,
    /// It jumps to a computed address.
    IndirectBranch,
    /// It compares its inputs.
    Compare,
    /// It puts an immediate in a register.
    MoveImm,
    /// It copies a register.
    MoveReg,
    /// It changes a type and no bits.
    Bitcast,
    /// It picks one of two values.
    Select,
    /// The instruction after it runs before it takes effect.
    DelaySlot,
    /// It can become a memory operand of its user.
    FoldableAsLoad,
    /// It may read memory.
    MayLoad,
    /// It may write memory.
    MayStore,
    /// It may raise a floating-point exception.
    MayRaiseFPException,
    /// It can be made conditional.
    Predicable,
    /// It may not be copied.
    NotDuplicable,
    /// It does something that its operands and other flags do not tell.
    UnmodeledSideEffects,
    /// Two of its inputs may be swapped.
    Commutable,
    /// It has a form without tied operands.
    ConvertibleTo3Addr,
    /// The target expands it as soon as it is selected.
    UsesCustomInserter,
    /// The target adjusts it after selection.
    HasPostISelHook,
    /// Its result can be computed again instead of being spilled.
    Rematerializable,
    /// It costs no more than a copy.
    CheapAsAMove,
    /// Its inputs may not be renamed after allocation.
    ExtraSrcRegAllocReq,
    /// Its results may not be renamed after allocation.
    ExtraDefRegAllocReq,
    /// It acts like `REG_SEQUENCE`.
    RegSequence,
    /// It acts like `EXTRACT_SUBREG`.
    ExtractSubreg,
    /// It acts like `INSERT_SUBREG`.
    InsertSubreg,
    /// It may not move to where other lanes are active.
    Convergent,
    /// It adds.
    Add,
    /// It traps.
    Trap,
    /// Its further operands are results.
    VariadicOpsAreDefs,
    /// It authenticates a pointer.
    Authenticated,
}

/// A set of [`Flag`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flags(u64);

impl Flags {
    /// The set of these.
    pub const fn of(mut flags: &[Flag]) -> Self {
        let mut set = Self(0);
        while let [first, rest @ ..] = flags {
            (set, flags) = (set.with(*first, true), rest);
        }
        set
    }

    /// This set with `flag` turned on or off.
    pub const fn with(self, flag: Flag, on: bool) -> Self {
        Self(self.0 & !(1 << flag as u32) | (on as u64) << flag as u32)
    }

    /// Whether `flag` is on.
    pub const fn contains(self, flag: Flag) -> bool {
        self.0 >> flag as u32 & 1 != 0
    }

    /// The flags that are on.
    pub fn iter(self) -> impl Iterator<Item = Flag> {
        ALL.iter().copied().filter(move |&flag| self.contains(flag))
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
