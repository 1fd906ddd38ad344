//! The state that a wave starts from, and the state that it changes.

mod device;
mod launch;
mod memory;
mod registers;

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tblgen_runtime::meaning::Bits;

pub(crate) use self::device::{Device, Region};
pub(crate) use self::launch::{Launch, preloaded_by};
pub(crate) use self::memory::{Memory, Place, Segment};
pub(crate) use self::registers::{Register, Registers};
use crate::routine::Routine;
use crate::value::LaneMask;

/// Where things are. Any address that is not listed holds ordinary data.
pub(crate) mod layout {
    use std::ops::Range;

    /// The flat addresses of LDS and of a lane's scratch memory.
    pub(crate) const SHARED_APERTURE: u64 = 0x0001_0000 << 32;
    pub(crate) const PRIVATE_APERTURE: u64 = 0x0002_0000 << 32;

    /// What the runtime sets up, all of which any function may read.
    pub(crate) const RUNTIME: Range<u64> = 0x7e00 << 32..0x7e10 << 32;
    pub(crate) const KERNEL_ARGUMENTS: u64 = 0x7e01 << 32;
    pub(crate) const IMPLICIT_ARGUMENTS: u64 = 0x7e02 << 32;
    pub(crate) const DISPATCH_PACKET: u64 = 0x7e03 << 32;
    pub(crate) const QUEUE: u64 = 0x7e04 << 32;
    pub(crate) const OFFSET_TABLE: u64 = 0x7e05 << 32;
    pub(crate) const CODE: u64 = 0x7e06 << 32 | 0x8765_4300;

    pub(crate) const FUNCTIONS: u64 = 0x7f00 << 32;
    /// The module's variables, and the room that each has.
    pub(crate) const VARIABLES: u64 = 0x7f01 << 32;
    pub(crate) const VARIABLE_BYTES: u64 = 1 << 28;
    /// A dispatch's buffers. Each starts just below a multiple of 2^32, so that offsets carry.
    pub(crate) const BUFFERS: u64 = (0x1000 << 32) - 256;
    pub(crate) const BUFFER_BYTES: u64 = 1 << 36;
    /// The function's own stack objects, in scratch memory.
    pub(crate) const FRAME: Range<u64> = 0x0001_0000..0x1000_0000;
}

/// What a run starts from. Whatever it does not list follows from the seed, so every address can be
/// read, and reads the same in every run.
pub(crate) struct World {
    pub(crate) seed: u64,
    pub(crate) launch: Launch,
    pub(crate) active: LaneMask,
    pub(crate) mode: u32,
    /// 32-bit registers by name, with a word for each lane or one for all.
    pub(crate) registers: FxHashMap<String, Vec<u32>>,
    pub(crate) memory: FxHashMap<Place, u8>,
    /// The dwords that the accesses of a first run have shown to exist.
    pub(crate) mapped: FxHashSet<Place>,
    /// Whether the pointers were as aligned as the first run's accesses claim.
    pub(crate) is_aligned: bool,
}

impl World {
    /// The state in which `launch` starts `routine`, in those lanes of `active` that it fills.
    pub(crate) fn new(routine: &Routine, launch: Launch, active: LaneMask, seed: u64) -> Self {
        let mut world = Self {
            seed,
            launch,
            active: active & launch.lanes(),
            mode: routine.facts.mode(seed),
            registers: FxHashMap::default(),
            memory: FxHashMap::default(),
            mapped: FxHashSet::default(),
            is_aligned: true,
        };
        launch.prepare(routine, &mut world);
        world
    }

    pub(crate) fn set_global(&mut self, address: u64, bytes: &[u8]) {
        let places = (address..).map(|address| Place { segment: Segment::Global, address });
        self.memory.extend(places.zip(bytes.iter().copied()));
    }

    /// Arbitrary bits that depend only on the seed and `key`.
    pub(crate) fn noise(&self, key: impl Hash) -> u64 {
        fastrand::Rng::with_seed(FxBuildHasher.hash_one((self.seed, key))).u64(..)
    }

    /// What a register such as MODE starts with.
    pub(crate) fn state(&self, name: &str, width: u32) -> Bits {
        Bits::new(width, if name == "MODE" { self.mode.into() } else { self.noise(name) })
    }

    pub(crate) fn byte(&self, place: Place) -> u8 {
        self.memory.get(&place).copied().unwrap_or_else(|| self.noise(place) as u8)
    }
}
