//! What a program asks of the machine that it runs on.

use core::fmt;

use dashu_int::UBig;

use super::Bits;

/// Why a program stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault<'a> {
    /// What it does next is undefined, because of this.
    Undefined(&'a str),
    /// The machine does not model this.
    Unsupported(&'a str),
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined(what) => write!(f, "undefined behaviour: {what}"),
            Self::Unsupported(what) => write!(f, "not modelled: {what}"),
        }
    }
}

impl core::error::Error for Fault<'_> {}

/// Lanes, memory and modes. By default there is one lane, no memory and no state, denormals are
/// kept, and undefined bits are zeros.
#[allow(unused_variables)]
pub trait Machine {
    /// How many lanes there are, from 1 to 64.
    fn lane_count(&self) -> u32 {
        1
    }

    /// The mask of the lanes that run.
    fn active_lanes(&self) -> u64 {
        1
    }

    /// Concrete settings for undefined bits.
    fn arbitrary(&mut self) -> u64 {
        0
    }

    /// By how many ulps an approximation is off, from `-bound` to `bound`.
    fn error(&mut self, bound: u32) -> i64 {
        0
    }

    /// Whether denormal inputs of this many bits count as zeros.
    fn flushes_inputs(&self, float_width: u32) -> bool {
        false
    }

    /// Whether denormal results of this many bits become zeros.
    fn flushes_outputs(&self, float_width: u32) -> bool {
        false
    }

    /// The `bytes` at `address` in an address space, the first lowest.
    fn load(
        &mut self,
        lane: u32,
        space: u32,
        address: u128,
        bytes: u32,
    ) -> Result<Bits, Fault<'static>> {
        Err(Fault::Unsupported("memory"))
    }

    /// Writes `value`, which is a whole number of bytes.
    fn store(
        &mut self,
        lane: u32,
        space: u32,
        address: u128,
        value: &Bits,
    ) -> Result<(), Fault<'static>> {
        Err(Fault::Unsupported("memory"))
    }

    /// The `width` bits of the state that meanings call `name`.
    fn read_state(&mut self, lane: u32, name: &str, width: u32) -> Result<Bits, Fault<'static>> {
        Err(Fault::Unsupported("the machine's state"))
    }

    /// Changes the state that meanings call `name`.
    fn write_state(&mut self, lane: u32, name: &str, value: &Bits) -> Result<(), Fault<'static>> {
        Err(Fault::Unsupported("the machine's state"))
    }
}

/// The machine with nothing but the defaults.
pub(super) struct Bare;

impl Machine for Bare {}

/// Undefined bits, set as `machine` likes.
pub(super) fn garbage(machine: &mut dyn Machine, width: u32) -> Bits {
    let words = (0..width.div_ceil(64)).map(|_| machine.arbitrary());
    Bits::new(width, words.fold(UBig::ZERO, |all, word| all << 64 | word)).defined_if(false)
}
