//! What an evaluator asks of the program that it rewrites.

use alloc::vec::Vec;
use core::convert::Infallible;

use super::{Datum, EvalError, HookId};
use crate::{OpcodeId, RegBankId, RegId, Ty};

/// A part of a memory access, in bits.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MemoryPart {
    /// Where it starts: a whole number of bytes.
    pub offset: u32,
    /// Its size.
    pub size: u32,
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
    /// Builds an instruction and gives its results. See [`Build`](super::Build).
    fn build(
        &mut self,
        opcode: OpcodeId,
        types: &[Ty],
        inputs: &[Datum<'_, Self::Value>],
        part: Option<MemoryPart>,
    ) -> Result<Vec<Self::Value>, EvalError>;
    /// Copies a value to a physical register.
    fn write(&mut self, register: RegId, value: Self::Value);
    /// Runs a hook.
    fn hook<'a>(
        &mut self,
        hook: HookId,
        args: &[Datum<'a, Self::Value>],
    ) -> Result<Datum<'a, Self::Value>, EvalError>;
}

/// The host of table rows, which see only the query.
pub(super) struct NoProgram;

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

    fn build(
        &mut self,
        _: OpcodeId,
        _: &[Ty],
        _: &[Datum<'_, Infallible>],
        _: Option<MemoryPart>,
    ) -> Result<Vec<Infallible>, EvalError> {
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
