//! What an evaluator asks of the program that it rewrites.

use alloc::vec::Vec;
use core::convert::Infallible;

use super::{Blocks, Datum, EvalError, FlagSet, HookId};
use crate::meaning::Primitive;
use crate::{OpcodeId, RegBankId, RegId, Ty};

/// The memory access that a new instruction makes, if it makes any. Measures are in bits.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum NewAccess {
    /// The root's.
    Whole,
    /// The part of the root's that holds a `ty` and starts a whole number of bytes into it.
    Part { offset: u32, ty: Ty },
    /// A load of a `ty` that is always there and never changes.
    Constant { ty: Ty, align: u32 },
}

/// An instruction that a rule builds. See [`Build`](super::Build).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NewInstruction<'a, V> {
    /// Its opcode.
    pub opcode: OpcodeId,
    /// The types of its results; empty if the opcode and the inputs settle them.
    pub types: &'a [Ty],
    /// Its inputs, of which none is a list.
    pub inputs: &'a [Datum<'a, V>],
    /// What it does to memory.
    pub access: NewAccess,
    /// Its flags.
    pub flags: FlagSet,
}

/// The program that a rule looks at and adds to.
pub trait Host {
    /// A value of the program.
    type Value: Copy + PartialEq;

    /// The value's type.
    fn type_of(&self, value: Self::Value) -> Option<Ty>;
    /// The value's bank.
    fn bank_of(&self, value: Self::Value) -> Option<RegBankId>;
    /// How many of the value's highest bits are known to be zero.
    fn leading_zeros(&self, value: Self::Value) -> u32;
    /// How many of the value's highest bits are known to equal its sign bit.
    fn sign_bits(&self, value: Self::Value) -> u32;
    /// How many of the value's lowest bits are known to be zero.
    fn trailing_zeros(&self, _value: Self::Value) -> u32 {
        0
    }
    /// Whether an instruction extends the value, or its low bits, with the sign or else with zeros.
    fn is_extended(&self, _value: Self::Value, _with_sign: bool) -> bool {
        false
    }
    /// The masks of the value's bits that are known to be zero, and to be one.
    fn known_bits(&self, _value: Self::Value) -> (u128, u128) {
        (0, 0)
    }
    /// The flags of the instruction that makes the value.
    fn flags_of(&self, _value: Self::Value) -> FlagSet {
        FlagSet::EMPTY
    }
    /// The value that this one was unmerged from, and which piece of that it is.
    fn piece_of(&self, _value: Self::Value) -> Option<(Self::Value, usize)> {
        None
    }
    /// The signed integer that the value is known to be.
    fn constant(&self, _value: Self::Value) -> Option<i128> {
        None
    }
    /// How many operands read the value, at most.
    fn use_count(&self, _value: Self::Value) -> u32 {
        u32::MAX
    }
    /// The root's results.
    fn root_results(&self) -> Result<Vec<Self::Value>, EvalError> {
        Err(EvalError::Refused("only a rule can see the root's results"))
    }
    /// Builds an instruction and gives its results.
    fn build(
        &mut self,
        new: NewInstruction<'_, Self::Value>,
    ) -> Result<Vec<Self::Value>, EvalError>;
    /// Applies a primitive, as only a meaning may, and gives its result if it has one.
    fn primitive(
        &mut self,
        _primitive: Primitive,
        _args: &[Datum<'_, Self::Value>],
    ) -> Result<Option<Self::Value>, EvalError> {
        Err(EvalError::Malformed)
    }
    /// Learns why the rule gives up with [`EvalError::Unmet`].
    fn refuse(&mut self, _reason: &str) {}
    /// Copies a value to a physical register.
    fn write(&mut self, register: RegId, value: Self::Value);
    /// The control flow around the root.
    #[doc(hidden)]
    fn blocks(&mut self) -> Result<&mut dyn Blocks<Self::Value>, EvalError> {
        Err(EvalError::Refused("only a rule can see blocks"))
    }
    /// Runs a hook.
    fn hook<'a>(
        &mut self,
        hook: HookId,
        args: &[Datum<'a, Self::Value>],
    ) -> Result<Datum<'a, Self::Value>, EvalError>;
}

/// The host of table rows, which see only the query.
#[doc(hidden)]
#[allow(clippy::exhaustive_structs)]
pub struct NoProgram;

impl Host for NoProgram {
    type Value = Infallible;

    fn type_of(&self, value: Infallible) -> Option<Ty> {
        match value {}
    }

    fn bank_of(&self, value: Infallible) -> Option<RegBankId> {
        match value {}
    }

    fn leading_zeros(&self, value: Infallible) -> u32 {
        match value {}
    }

    fn sign_bits(&self, value: Infallible) -> u32 {
        match value {}
    }

    fn build(&mut self, _: NewInstruction<'_, Infallible>) -> Result<Vec<Infallible>, EvalError> {
        Err(EvalError::Malformed)
    }

    fn write(&mut self, _: RegId, value: Infallible) {
        match value {}
    }

    fn hook<'a>(
        &mut self,
        _: HookId,
        _: &[Datum<'a, Infallible>],
    ) -> Result<Datum<'a, Infallible>, EvalError> {
        Err(EvalError::Malformed)
    }
}
