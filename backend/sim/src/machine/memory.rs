//! Memory in every address space, as bytes whose bits may be undefined.

use std::fmt;

use rustc_hash::FxHashMap;
use tblgen_runtime::meaning::Bits;

use super::{World, layout};
use crate::compare::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Segment {
    Global,
    Region,
    Lds,
    /// Of this lane.
    Scratch(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(crate) segment: Segment,
    pub(crate) address: u64,
}

impl Place {
    /// What a pointer into `space` points to in `lane`. Those of 32 bits into constant memory lack
    /// `high_bits`. A buffer's pointers are no addresses.
    pub(crate) fn new(space: u32, address: u64, lane: u32, high_bits: u32) -> Option<Self> {
        let low = address & u64::from(u32::MAX);
        let (segment, address) = match space {
            0 if address - low == layout::SHARED_APERTURE => (Segment::Lds, low),
            0 if address - low == layout::PRIVATE_APERTURE => (Segment::Scratch(lane), low),
            2 => (Segment::Region, low),
            3 => (Segment::Lds, low),
            5 => (Segment::Scratch(lane), low),
            6 => (Segment::Global, u64::from(high_bits) << 32 | low),
            7..=9 => return None,
            _ => (Segment::Global, address),
        };
        Some(Self { segment, address })
    }

    pub(crate) fn plus(self, bytes: u32) -> Self {
        let limit = if self.segment == Segment::Global { u64::MAX } else { u32::MAX.into() };
        Self { address: self.address.wrapping_add(bytes.into()) & limit, ..self }
    }

    pub(crate) fn bytes(self, count: u32) -> impl Iterator<Item = Self> {
        (0..count).map(move |offset| self.plus(offset))
    }

    /// The dwords that `count` bytes from here touch.
    pub(crate) fn dwords(self, count: u32) -> impl Iterator<Item = Self> {
        let first = Self { address: self.address & !3, ..self };
        (0..count + self.address as u32 % 4).step_by(4).map(move |offset| first.plus(offset))
    }

    /// Whether it is in one of the function's stack objects, which are gone once it returns.
    pub(crate) fn is_in_frame(self) -> bool {
        matches!(self.segment, Segment::Scratch(_)) && layout::FRAME.contains(&self.address)
    }

    pub(crate) fn is_always_mapped(self) -> bool {
        self.is_in_frame()
            || self.segment == Segment::Global && layout::RUNTIME.contains(&self.address)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let segment = match self.segment {
            Segment::Global => "global memory",
            Segment::Region => "GDS",
            Segment::Lds => "LDS",
            Segment::Scratch(_) => "scratch memory",
        };
        write!(out, "{segment} at {:#x}", self.address)
    }
}

struct Written {
    value: u8,
    undefined: u8,
    lane: u32,
    /// Which step of the run wrote it, and where that access started.
    time: u64,
    start: Option<u64>,
}

/// The bytes that a run has written.
#[derive(Default)]
pub(crate) struct Memory {
    written: FxHashMap<Place, Written>,
    /// The approximate floats among them, each with the time of its store.
    estimates: FxHashMap<Place, (Estimate, u64)>,
}

impl Memory {
    pub(crate) fn is_written(&self, place: Place) -> bool {
        self.written.contains_key(&place)
    }

    pub(crate) fn load(&self, world: &World, start: Place, count: u32) -> Bits {
        let byte = |place| match self.written.get(&place) {
            Some(byte) => (byte.value, byte.undefined),
            None => (world.byte(place), 0),
        };
        let (value, undefined): (Vec<_>, Vec<_>) = start.bytes(count).map(byte).unzip();
        Bits::from_le_bytes(&value).with_undefined(Bits::from_le_bytes(&undefined).value().clone())
    }

    /// Of the lanes that write one address in one step, the last wins. Accesses that overlap only in
    /// part race, since splitting them changes the winner: if `races`, those bytes are undefined.
    pub(crate) fn store(&mut self, start: Place, bits: &Bits, lane: u32, time: u64, races: bool) {
        for (offset, place) in (0..).step_by(8).zip(start.bytes(bits.width() / 8)) {
            let byte = bits.extract(offset, 8);
            let undefined = u8::try_from(byte.undefined_bits()).unwrap_or(u8::MAX);
            let start = Some(start.address);
            let new = Written { value: byte.low() as u8, undefined, lane, time, start };
            let clashes =
                |old: &Written| old.time == time && old.lane != lane && old.start != start;
            let raced = races && self.written.get(&place).is_some_and(clashes);
            let new = if raced { Written { undefined: u8::MAX, start: None, ..new } } else { new };
            self.written.insert(place, new);
        }
    }

    /// Notes that the store just made at `start` held `estimate`.
    pub(crate) fn store_estimate(&mut self, start: Place, estimate: &Estimate, time: u64) {
        self.estimates.insert(start.plus(estimate.offset / 8), (estimate.clone(), time));
    }

    /// Each place that was written, in order, with the lane that wrote it last.
    pub(crate) fn writes(&self) -> Vec<(Place, u32)> {
        let mut writes: Vec<_> = self.written.iter().map(|(&at, byte)| (at, byte.lane)).collect();
        writes.sort_unstable();
        writes
    }

    /// The approximate float that starts at `start`, unless something has overwritten part of it.
    pub(crate) fn estimate(&self, start: Place) -> Option<&Estimate> {
        let (estimate, time) = self.estimates.get(&start)?;
        let is_its = |byte: &Written| {
            (byte.time, byte.lane) == (*time, estimate.lane) && byte.start.is_some()
        };
        let mut bytes = start.bytes(estimate.width() / 8);
        bytes.all(|place| self.written.get(&place).is_some_and(is_its)).then_some(estimate)
    }
}
