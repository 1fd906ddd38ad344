//! Draws inputs: the edges of each kind of number, and random ones.

use fastrand::Rng;
use rustc_hash::FxHashMap;
use tblgen_runtime::meaning::{Bits, IBig, UBig};

use super::estimate::{fraction_bits, max_exponent};
use super::roles::{Field, Role, Roles};
use crate::machine::{Place, layout};
use crate::routine::{Action, Step};
use crate::value::replace;
use crate::wave::Source;

/// How many of a lane's inputs a report lists.
const MAX_LISTED: usize = 24;

/// The inputs of one run. A lane of `None` stands for all lanes.
pub(super) struct Drawer<'r> {
    roles: &'r Roles,
    rng: Rng,
    style: Style,
    /// The numbers whose pieces arrive in several registers.
    numbers: FxHashMap<(u64, Option<u32>), Bits>,
    /// Each lane's latest number of each size.
    latest: FxHashMap<(u32, Option<u32>), Bits>,
    /// How many pointers have been given memory of their own.
    regions: u64,
    drawn: Vec<(Option<u32>, Origin, Bits)>,
}

/// What the numbers of one run are like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Mixed,
    /// Mostly the extremes, so that they meet each other.
    Extreme,
    /// Small and ordinary, so that loops end and guards pass.
    Tame,
}

enum Origin {
    Register(String),
    Memory(Place),
}

impl<'r> Drawer<'r> {
    pub(super) fn new(roles: &'r Roles, rng: Rng, style: Style) -> Self {
        let (numbers, latest, drawn) = Default::default();
        Self { roles, rng, style, numbers, latest, regions: 0, drawn }
    }

    /// What `lane` has read, for a report.
    pub(super) fn inputs_of(&self, lane: u32) -> Vec<String> {
        let own = self.drawn.iter().filter(|input| input.0.is_none_or(|owner| owner == lane));
        let show = |(_, origin, bits): &(_, Origin, Bits)| match origin {
            Origin::Register(name) => format!("{name} = {bits}"),
            Origin::Memory(place) => format!("{place} = {bits}"),
        };
        own.take(MAX_LISTED).map(show).collect()
    }

    pub(super) fn input(&mut self, step: &Step, source: Source<'_>, width: u32) -> Bits {
        let result = step.results.first().and_then(|slot| slot.vreg());
        let fields = result.map_or(&[][..], |vreg| self.roles.of(vreg));
        let (lane, origin, bits) = match source {
            Source::Register { name, lane } => {
                let fields = if matches!(step.action, Action::Copy) { fields } else { &[] };
                (lane, Origin::Register(name.to_owned()), self.value(fields, width, lane, true))
            }
            Source::Memory { place, lane, inputs } => {
                // An atomic often compares what it loads with one of its inputs.
                let data = inputs.iter().map(|input| input.lane(lane));
                let data: Vec<_> = data.filter(|bits| bits.width() == width).collect();
                let is_update = step.inst.accesses.iter().any(|a| a.loads && a.stores);
                let bits = match self.rng.choice(data).filter(|_| is_update && self.rng.bool()) {
                    Some(bits) => bits.clone().frozen(),
                    None => self.value(fields, width, Some(lane), false),
                };
                // A value that does not fill its last byte was stored with zeros after it.
                let size = step.inst.accesses.first().and_then(|access| access.ty);
                let size =
                    size.map(|ty| ty.size()).filter(|size| size.next_multiple_of(8) == width);
                let is_shared = layout::RUNTIME.contains(&place.address);
                let bits = bits.zext(size.unwrap_or(width)).zext(width);
                ((!is_shared).then_some(lane), Origin::Memory(place), bits)
            }
        };
        self.drawn.push((lane, origin, bits.clone()));
        bits
    }

    fn value(&mut self, fields: &[Field], width: u32, lane: Option<u32>, is_kept: bool) -> Bits {
        let mut bits =
            if self.style == Style::Tame { Bits::new(width, 1u8) } else { self.random(width) };
        for field in fields.iter().filter(|field| field.offset < width) {
            let size = field.width.min(width - field.offset);
            let is_uniform = matches!(field.role, Role::Uniform(_));
            let (lane, is_kept) = (lane.filter(|_| !is_uniform), is_kept || is_uniform);
            let number = match (field.role, self.numbers.get(&(field.number, lane))) {
                (Role::Extended { from, signed }, _) if field.start == 0 && from > 0 => {
                    let low = bits.extract(field.offset, from.min(size));
                    if signed { low.sext(field.number_width) } else { low.zext(field.number_width) }
                }
                (_, Some(number)) if is_kept => number.clone(),
                (role, _) => self.number(role, field.number_width, lane),
            };
            bits = replace(&bits, field.offset, &number.extract(field.start, size));
            if is_uniform || is_kept && field.width < field.number_width {
                self.numbers.insert((field.number, lane), number);
            }
        }
        bits
    }

    fn number(&mut self, role: Role, width: u32, lane: Option<u32>) -> Bits {
        let rng = &mut self.rng;
        match role {
            Role::Integer | Role::Float => {
                // Equal and neighbouring operands are edges too.
                let latest = self.latest.get(&(width, lane)).filter(|_| self.style != Style::Tame);
                let bits = match latest.filter(|_| rng.u8(..10) == 0) {
                    Some(latest) => nudge(latest.value().clone(), width, rng),
                    None if role == Role::Float => Bits::new(width, self.float(width)),
                    None => self.integer(width),
                };
                self.latest.insert((width, lane), bits.clone());
                bits
            }
            Role::Exponent if self.style == Style::Tame => Bits::new(width, rng.u8(..4)),
            Role::Exponent => match [4, 40, 300, 2200].get(rng.usize(..5)) {
                Some(&reach) => Bits::signed(width, rng.i32(-reach..=reach)),
                None => self.integer(width),
            },
            Role::Below(limit) => {
                let edges = [0, 1, limit / 2, limit.saturating_sub(1), 31, 32, 33, 64];
                let edge = rng.choice(edges).filter(|&edge| edge < limit && rng.bool());
                Bits::new(width, edge.unwrap_or_else(|| rng.u32(..limit.max(1))))
            }
            Role::Uniform(limit) => {
                self.number(limit.map_or(Role::Integer, Role::Below), width, lane)
            }
            Role::Offset(step) => {
                let reach = if self.style == Style::Tame || rng.bool() { 16 } else { 2048 };
                Bits::new(width, step * rng.u32(..reach))
            }
            Role::Address(space) => match rng.u8(..8) {
                0 => Bits::new(width, 0u8),
                1 => Bits::signed(width, -1),
                2 => self.integer(width),
                _ => Bits::new(width, self.region(space, None)),
            },
            Role::Pointer { align, space, offset, may_overlap } => {
                // An odd multiple shows up a claim of more alignment than there is.
                let skew = (2 * rng.u64(..8) + u64::from(rng.u8(..4) > 0)).wrapping_mul(align);
                let region = self.region(space, lane.filter(|_| may_overlap));
                let aligned = (region & !(align.max(64) - 1)).wrapping_add(skew);
                Bits::new(width, aligned.wrapping_sub(offset as u64))
            }
            Role::Resource => self.resource(),
            Role::Extended { .. } => Bits::new(width, 0u8),
        }
    }

    /// An address with room around it that no other pointer gets, unless it is `shared_by` a lane.
    fn region(&mut self, space: u32, shared_by: Option<u32>) -> u64 {
        self.regions += 1;
        let index = shared_by.map_or(64 + self.regions % 0x2000, u64::from);
        let near = layout::FRAME.end + (index << 18) + (1 << 16);
        // Just below a multiple of 2^32, so that an offset carries into the high half.
        let far = ((0x100 + 2 * index) << 32) - 64;
        match (space, if shared_by.is_some() { 2 } else { self.rng.u8(..4) }) {
            (2 | 3 | 5 | 6, _) => near,
            (0, 0) => layout::SHARED_APERTURE + near,
            (0, 1) => layout::PRIVATE_APERTURE + near,
            (_, 2) => far,
            _ => far + u64::from(self.rng.u32(..)),
        }
    }

    /// An unswizzled buffer, which may be too short for an access.
    fn resource(&mut self) -> Bits {
        /// Each component in its own place, and a format of 32 bits.
        const FORMAT: u32 = 0x0002_7fac;
        let base = self.region(1, None) & !63;
        let stride = self.rng.choice([0u16, 4, 16, 48]).unwrap_or(0);
        let records = if self.rng.u8(..4) == 0 { self.rng.u32(..4096) } else { 1 << 30 };
        let pieces = [(48, base), (16, stride.into()), (32, records.into()), (32, FORMAT.into())];
        Bits::concat(&pieces.map(|(width, value)| Bits::new(width, value)))
    }

    fn random(&mut self, width: u32) -> Bits {
        let mut bytes = vec![0; width.div_ceil(8) as usize];
        self.rng.fill(&mut bytes);
        Bits::from_le_bytes(&bytes).zext(width)
    }

    /// One of `count` kinds of number, of which the first `extremes` are the extremes.
    fn kind(&mut self, count: u8, extremes: u8) -> u8 {
        match self.style {
            Style::Tame => count - 1,
            Style::Extreme if self.rng.u8(..4) > 0 => self.rng.u8(..extremes),
            _ => self.rng.u8(..count),
        }
    }

    fn integer(&mut self, width: u32) -> Bits {
        if self.style == Style::Tame {
            return Bits::new(width, self.rng.u8(..20));
        }
        let length = self.rng.u32(1..=width);
        let power = |exponent: u32| UBig::ONE << exponent as usize;
        let size = match self.kind(10, 3) {
            0 => Bits::new(width, self.rng.u8(..4)),
            1 => nudge(power(width - 1), width, &mut self.rng),
            2 => nudge(power(length), width, &mut self.rng),
            // Halfway between two floats, or next to that.
            3 => {
                let digits = fraction_bits(16 << self.rng.u32(..3)) + 2;
                let odd = self.random(digits).value() | power(digits - 1) | UBig::ONE;
                nudge(odd << length.saturating_sub(digits) as usize, width, &mut self.rng)
            }
            // Carries that run through whole limbs.
            4 => {
                let limb = |_| [0, u32::MAX, 1 << 31, self.rng.u32(..)][self.rng.usize(..4)];
                let limbs = (0..width.div_ceil(32)).map(limb).map(|limb| Bits::new(32, limb));
                Bits::concat(&limbs.collect::<Vec<_>>()).zext(width)
            }
            5..=7 => self.random(length).zext(width),
            _ => self.random(width),
        };
        if self.rng.u8(..3) > 0 {
            size
        } else {
            Bits::signed(width, -IBig::from(size.value().clone()))
        }
    }

    fn float(&mut self, width: u32) -> u64 {
        let kind = self.kind(16, 3);
        let (digits, top, rng) = (fraction_bits(width), max_exponent(width), &mut self.rng);
        let number = |exponent: i32, fraction: u64| {
            ((exponent.clamp(-top, top + 1) + top) as u64) << digits
                | fraction & ((1 << digits) - 1)
        };
        let (any, infinity) = (rng.u64(..), number(top + 1, 0));
        // Ends in a one and `zeros` zeros: halfway between two shorter fractions.
        let tie = |zeros: u32| (any << 1 | 1) << zeros;
        let mut size = match kind {
            0 => [0, 0, 1, infinity, infinity, infinity - 1, 1 << digits][rng.usize(..7)],
            1 => [
                0,
                number(0, 0),
                number(-1, 0),
                infinity | 1 << (digits - 1),
                number(top + 1, any | 1),
            ][rng.usize(..5)],
            2 => number(-top, any >> (64 - rng.u32(1..=digits))),
            3 => number(rng.i32(-top..-top + 30), any),
            4 => number(rng.i32(top - 30..=top), any),
            // The ends of the ranges of integers, and of whole numbers in each format.
            5 => number(
                rng.choice([-1, 0, 7, 8, 10, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64]).unwrap_or(0),
                0,
            ),
            6 => number(rng.i32(-top..=top), 0),
            // A whole number and a half.
            7 | 8 => {
                let exponent = rng.u32(..digits).min(rng.u32(..digits));
                number(exponent as i32, tie(digits - 1 - exponent))
            }
            // Halfway between two numbers of a narrower format, normal or denormal.
            9 => {
                let narrow = if width == 64 && rng.bool() { 32 } else { 16 };
                let (kept, reach) = (fraction_bits(narrow), max_exponent(narrow));
                let exponent = rng.i32(-reach - kept as i32..=reach);
                let kept = kept.saturating_sub((1 - reach - exponent).max(0) as u32);
                number(exponent, tie(digits.saturating_sub(kept + 1)))
            }
            10 | 11 => number(rng.i32(-top..=top), any),
            12 => number(rng.i32(0..66), any),
            // Where exponentials overflow and underflow.
            13 => number(rng.i32(2..=top.ilog2() as i32 + 1), any),
            _ => number(rng.i32(-6..4), any),
        };
        if (1..infinity - 1).contains(&size) && rng.u8(..3) == 0 {
            size = if rng.bool() { size + 1 } else { size - 1 };
        }
        u64::from(rng.u8(..5) < 2) << (width - 1) | size
    }
}

/// `value`, or one more or less.
fn nudge(value: UBig, width: u32, rng: &mut Rng) -> Bits {
    Bits::signed(width, IBig::from(value) + rng.i8(-1..=1))
}
