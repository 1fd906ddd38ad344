//! What a register holds across a wave.

use amdgpu_backend::view::Span;
use tblgen_runtime::meaning::Bits;

use crate::compare::Estimate;

/// A set of lanes, with a bit for each.
pub(crate) type LaneMask = u64;

/// The members of `mask`, lowest first.
pub(crate) fn lanes(mask: LaneMask) -> impl Iterator<Item = u32> {
    (0..LaneMask::BITS).filter(move |&lane| has_lane(mask, lane))
}

pub(crate) fn has_lane(mask: LaneMask, lane: u32) -> bool {
    mask >> lane & 1 == 1
}

pub(crate) fn all_lanes(count: u32) -> LaneMask {
    LaneMask::MAX >> (LaneMask::BITS - count)
}

/// `whole` with `piece` in place of its bits from `offset`.
pub(crate) fn replace(whole: &Bits, offset: u32, piece: &Bits) -> Bits {
    let end = offset + piece.width();
    let below = (offset > 0).then(|| whole.extract(0, offset));
    let above = (end < whole.width()).then(|| whole.extract(end, whole.width() - end));
    Bits::concat(below.iter().chain([piece]).chain(&above))
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    /// One for each lane, or one for all.
    pub(crate) bits: Vec<Bits>,
    /// The approximate floats in it. Their bits count as undefined.
    pub(crate) estimates: Vec<Estimate>,
}

/// The lanes in which some bit of a value is 1, and those in which it is undefined.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ballot {
    pub(crate) set: LaneMask,
    pub(crate) undefined: LaneMask,
}

impl Value {
    pub(crate) fn new(bits: Vec<Bits>) -> Self {
        Self { bits, estimates: Vec::new() }
    }

    pub(crate) fn uniform(bits: Bits) -> Self {
        Self::new(vec![bits])
    }

    pub(crate) fn lane(&self, lane: u32) -> &Bits {
        self.bits.get(lane as usize).unwrap_or(&self.bits[0])
    }

    /// Cut to `width`, or extended with undefined bits.
    pub(crate) fn resized(mut self, width: u32) -> Self {
        for bits in self.bits.iter_mut().filter(|bits| bits.width() != width) {
            let padding = Bits::undefined(width.saturating_sub(bits.width()).max(1));
            *bits = Bits::concat([&*bits, &padding]).extract(0, width);
        }
        self.estimates.retain(|estimate| estimate.end() <= width);
        self
    }

    pub(crate) fn part(&self, span: Span) -> Self {
        Self::new(self.bits.iter().map(|bits| bits.extract(span.offset, span.width)).collect())
    }

    /// It with `piece` in place of the bits of `span`.
    pub(crate) fn with_part(&self, span: Span, piece: &Self) -> Self {
        let resized =
            (piece.lane(0).width() != span.width).then(|| piece.clone().resized(span.width));
        let piece = resized.as_ref().unwrap_or(piece);
        let lanes = 0..self.bits.len().max(piece.bits.len()) as u32;
        Self::new(
            lanes.map(|lane| replace(self.lane(lane), span.offset, piece.lane(lane))).collect(),
        )
    }

    /// The bit that each of `count` lanes has in this mask.
    pub(crate) fn lane_bits(&self, count: u32) -> Self {
        Self::new((0..count).map(|lane| self.lane(lane).extract(lane, 1)).collect())
    }

    /// It in the lanes of `mask`, and `old` in the others of `count`.
    pub(crate) fn over(mut self, old: &Self, mask: LaneMask, count: u32) -> Self {
        let pick = |lane| if has_lane(mask, lane) { self.lane(lane) } else { old.lane(lane) };
        self.bits = (0..count).map(|lane| pick(lane).clone()).collect();
        self.estimates.retain(|estimate| has_lane(mask, estimate.lane));
        let kept = old.estimates.iter().filter(|estimate| !has_lane(mask, estimate.lane));
        self.estimates.extend(kept.cloned());
        self
    }

    /// Asks each lane of `mask` for the bit at `position` of that lane.
    pub(crate) fn ballot(&self, mask: LaneMask, position: impl Fn(u32) -> u32) -> Ballot {
        let mut ballot = Ballot::default();
        for lane in lanes(mask) {
            let bit = self.lane(lane).extract(position(lane), 1);
            ballot.set |= LaneMask::from(bit.low() == 1) << lane;
            ballot.undefined |= LaneMask::from(!bit.is_defined()) << lane;
        }
        ballot
    }
}

impl Ballot {
    /// The other lanes of `mask`.
    pub(crate) fn others(self, mask: LaneMask) -> Self {
        Self { set: mask & !self.set, ..self }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        let certain = self.set & !self.undefined | other.set & !other.undefined;
        Self { set: self.set | other.set, undefined: (self.undefined | other.undefined) & !certain }
    }

    /// One value with a bit for each lane.
    pub(crate) fn to_mask(self) -> Value {
        Value::uniform(Bits::new(LaneMask::BITS, self.set).with_undefined(self.undefined))
    }

    /// One bit in each of `count` lanes.
    pub(crate) fn to_flags(self, count: u32) -> Value {
        let flag = |lane| {
            Bits::new(1, has_lane(self.set, lane)).with_undefined(has_lane(self.undefined, lane))
        };
        Value::new((0..count).map(flag).collect())
    }
}
