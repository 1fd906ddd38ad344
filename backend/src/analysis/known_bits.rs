//! What is known about the bits of a scalar from the instructions that compute it.
//!
//! Nothing is cached, so rewriting a function cannot make an answer stale; the search is bounded
//! instead. Nothing is known about scalars of more than 128 bits, nor about a whole vector, but a
//! scalar that was taken out of one is followed through the operations on its elements.

use amdgpu_tables::instructions::Opcode;
use num_bigint::BigInt;
use tblgen_runtime::Trait;
use tblgen_runtime::rules::Predicate;

use crate::mir::{Function, InstId, Operand, VReg};

/// How many instructions deep, and how many in all, one question looks at.
const MAX_DEPTH: u32 = 10;
const MAX_VISITS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KnownBits {
    /// The bits that are known to be zero, and those known to be one.
    pub(crate) zeros: u128,
    pub(crate) ones: u128,
    /// Zero for a value that is not tracked.
    width: u32,
    /// At least this many high bits are equal, even if their value is not known.
    equal_high_bits: u32,
}

pub(crate) fn known_bits(f: &Function, vreg: VReg) -> KnownBits {
    Search { f, visits: 0 }.value(vreg, None, 0)
}

/// How many high bits are known to equal the sign bit, itself included.
pub(crate) fn sign_bits(f: &Function, vreg: VReg) -> u32 {
    known_bits(f, vreg).sign_bits()
}

fn low_bits(count: u32) -> u128 {
    1u128.checked_shl(count).map_or(u128::MAX, |bit| bit - 1)
}

impl KnownBits {
    fn unknown(width: u32) -> Self {
        Self { zeros: 0, ones: 0, width, equal_high_bits: 1 }
    }

    fn new(width: u32, zeros: u128, ones: u128) -> Self {
        Self {
            zeros: zeros & low_bits(width),
            ones: ones & low_bits(width),
            ..Self::unknown(width)
        }
    }

    fn leading(self, bits: u128) -> u32 {
        bits.checked_shl(128 - self.width).map_or(0, u128::leading_ones)
    }

    pub(crate) fn leading_zeros(self) -> u32 {
        self.leading(self.zeros)
    }

    pub(crate) fn trailing_zeros(self) -> u32 {
        self.zeros.trailing_ones()
    }

    pub(crate) fn sign_bits(self) -> u32 {
        self.equal_high_bits.max(self.leading_zeros()).max(self.leading(self.ones))
    }

    /// The value, if every bit is known.
    pub(crate) fn constant(self) -> Option<u128> {
        (self.width > 0 && self.zeros | self.ones == low_bits(self.width)).then_some(self.ones)
    }

    fn max(self) -> u128 {
        !self.zeros & low_bits(self.width)
    }

    fn sign_mask(self) -> u128 {
        1 << (self.width - 1)
    }

    /// The same with its sign bit flipped, which turns the signed order into the unsigned one.
    fn biased(self) -> Self {
        let swap = (self.zeros | self.ones) & self.sign_mask();
        Self::new(self.width, self.zeros ^ swap, self.ones ^ swap)
    }

    fn with_sign_bits(self, count: u32) -> Self {
        Self { equal_high_bits: count.min(self.width).max(self.equal_high_bits), ..self }
    }

    fn at_most(width: u32, max: u128) -> Self {
        Self::new(width, !low_bits(128 - max.leading_zeros()), 0)
    }

    /// What holds of a value that is one of the two.
    fn either(self, other: Self) -> Self {
        Self::new(self.width, self.zeros & other.zeros, self.ones & other.ones)
            .with_sign_bits(self.sign_bits().min(other.sign_bits()))
    }

    fn not(self) -> Self {
        Self { zeros: self.ones, ones: self.zeros, ..self }
    }

    /// The `width` bits from `offset` on. Those past its end are unknown.
    fn slice(self, offset: u32, width: u32) -> Self {
        let down = |bits: u128| bits.checked_shr(offset).unwrap_or(0);
        let dropped = self.width.checked_sub(offset + width);
        Self::new(width, down(self.zeros), down(self.ones))
            .with_sign_bits(dropped.map_or(1, |dropped| self.sign_bits().saturating_sub(dropped)))
    }

    fn zero_extend(self, width: u32) -> Self {
        Self::new(width, self.zeros | !low_bits(self.width), self.ones)
    }

    fn sign_extend(self, width: u32) -> Self {
        let spread =
            |bits| if self.leading(bits) > 0 { bits | !low_bits(self.width) } else { bits };
        Self::new(width, spread(self.zeros), spread(self.ones))
            .with_sign_bits(self.sign_bits() + width - self.width)
    }

    /// A carry is known wherever the least and the greatest sum agree on it.
    fn add(self, other: Self, carry: u128) -> Self {
        let least = self.ones.wrapping_add(other.ones).wrapping_add(carry);
        let greatest = self.max().wrapping_add(other.max()).wrapping_add(carry);
        let carries = !((least ^ self.ones ^ other.ones) ^ (greatest ^ self.max() ^ other.max()));
        let known = (self.zeros | self.ones) & (other.zeros | other.ones) & carries;
        Self::new(self.width, !least & known, least & known)
            .with_sign_bits(self.sign_bits().min(other.sign_bits()) - 1)
    }

    fn mul(self, other: Self) -> Self {
        let width = self.width;
        if let (Some(a), Some(b)) = (self.constant(), other.constant()) {
            return Self::new(width, !a.wrapping_mul(b), a.wrapping_mul(b));
        }
        let high = Self::at_most(width, self.max().saturating_mul(other.max())).zeros;
        Self::new(width, high | low_bits(self.trailing_zeros() + other.trailing_zeros()), 0)
            .with_sign_bits((self.sign_bits() + other.sign_bits()).saturating_sub(width + 1))
    }
}

struct Search<'f> {
    f: &'f Function,
    visits: u32,
}

impl Search<'_> {
    /// What is known about the scalar `vreg`, or about one `element` of the vector `vreg`.
    fn value(&mut self, vreg: VReg, element: Option<usize>, depth: u32) -> KnownBits {
        let ty = self.f.ty(vreg).filter(|ty| ty.is_vector() == element.is_some());
        let width = ty.map(|ty| ty.element().size()).filter(|&size| size <= 128).unwrap_or(0);
        self.visits += 1;
        let def =
            self.f.def(vreg).filter(|_| width > 0 && depth < MAX_DEPTH && self.visits < MAX_VISITS);
        let known = def.and_then(|def| match same_bits(self.f, def, vreg, element) {
            Some((source, element)) => Some(self.value(source, element, depth + 1)),
            None => self.result(def, vreg, element, width, depth + 1),
        });
        known.filter(|known| known.width == width).unwrap_or(KnownBits::unknown(width))
    }

    fn result(
        &mut self,
        inst: InstId,
        vreg: VReg,
        element: Option<usize>,
        width: u32,
        depth: u32,
    ) -> Option<KnownBits> {
        use Opcode::*;
        let f = self.f;
        (element.is_none() || f.has(inst, Trait::Elementwise)).then_some(())?;
        let mut input = |n: usize| {
            let input = f.inputs(inst).get(n)?.whole_vreg()?;
            Some(self.value(input, element, depth)).filter(|known| known.width > 0)
        };
        let input_width = || f.value_ty(f.input(inst, 0)).element().size();
        let immediate =
            || u32::try_from(f.inputs(inst).get(1)?.imm()?).ok().filter(|&bits| bits <= width);
        let loaded = || {
            Some(KnownBits::unknown(f.memory(inst).first()?.ty?.size()))
                .filter(|k| k.width <= width)
        };
        let opcode = f.opcode(inst)?;
        Some(match opcode {
            G_CONSTANT => {
                let bits = match f.inputs(inst)[0] {
                    Operand::Int { value, .. } => i128::from(value).cast_unsigned(),
                    wide => u128::try_from(f.int_value(wide)? & BigInt::from(u128::MAX)).ok()?,
                };
                KnownBits::new(width, !bits, bits)
            }
            COPY | G_BITCAST | G_PTRTOINT | G_INTTOPTR => input(0).filter(|a| a.width == width)?,
            G_TRUNC | G_ANYEXT => input(0)?.slice(0, width),
            G_ZEXT | G_SEXT | G_ZEXTLOAD | G_SEXTLOAD | G_ASSERT_ZEXT | G_ASSERT_SEXT
            | G_SEXT_INREG => {
                let low = match opcode {
                    G_ZEXT | G_SEXT => input(0).unwrap_or(KnownBits::unknown(input_width())),
                    G_ZEXTLOAD | G_SEXTLOAD => loaded()?,
                    _ => input(0)?.slice(0, immediate()?),
                };
                let with_zeros = matches!(opcode, G_ZEXT | G_ZEXTLOAD | G_ASSERT_ZEXT);
                if with_zeros { low.zero_extend(width) } else { low.sign_extend(width) }
            }
            G_AND | G_OR | G_XOR => {
                let (a, b) = (input(0)?, input(1)?);
                let (zeros, ones) = match opcode {
                    G_AND => (a.zeros | b.zeros, a.ones & b.ones),
                    G_OR => (a.zeros & b.zeros, a.ones | b.ones),
                    _ => (
                        (a.zeros & b.zeros) | (a.ones & b.ones),
                        (a.zeros & b.ones) | (a.ones & b.zeros),
                    ),
                };
                KnownBits::new(width, zeros, ones).with_sign_bits(a.sign_bits().min(b.sign_bits()))
            }
            G_ADD | G_PTR_ADD => input(0)?.add(input(1).filter(|b| b.width == width)?, 0),
            G_UADDO | G_UADDE if vreg == f.result(inst, 0) => {
                let (a, b) = (input(0)?, input(1)?);
                let sum = a.add(b, 0);
                if opcode == G_UADDO { sum } else { sum.either(a.add(b, 1)) }
            }
            G_UMULH => {
                let product = input(0)?.max().checked_mul(input(1)?.max())?;
                KnownBits::at_most(width, product.checked_shr(width)?)
            }
            G_UDIV => KnownBits::at_most(width, input(0)?.max() / input(1)?.ones.max(1)),
            G_UREM => {
                KnownBits::at_most(width, input(0)?.max().min(input(1)?.max().saturating_sub(1)))
            }
            G_FSHR => {
                let skip = (input(2)?.constant()? % u128::from(width)) as u32;
                let (high, low) = (input(0)?, input(1)?);
                let window = |high: u128, low: u128| {
                    high.checked_shl(width - skip).unwrap_or(0) | low >> skip
                };
                KnownBits::new(width, window(high.zeros, low.zeros), window(high.ones, low.ones))
            }
            G_ICMP => {
                let Operand::Predicate(predicate) = f.inputs(inst)[0] else { return None };
                let holds = u128::from(compare(predicate, input(1)?, input(2)?)?);
                KnownBits::new(width, !holds, holds)
            }
            G_SUB => input(0)?.add(input(1)?.not(), 1),
            G_MUL => input(0)?.mul(input(1)?),
            G_SHL | G_LSHR | G_ASHR => shift(opcode, input(0)?, input(1)?),
            G_SELECT => input(1)?.either(input(2)?),
            G_UMAX | G_SMIN => input(0)?.either(input(1)?),
            G_SMAX => {
                let (a, b) = (input(0)?, input(1)?);
                let mut known = a.either(b);
                known.zeros |= (a.zeros | b.zeros) & a.sign_mask();
                known
            }
            G_UMIN => KnownBits::at_most(width, input(0)?.max().min(input(1)?.max())),
            G_CTPOP | G_CTLZ | G_CTTZ => KnownBits::at_most(width, input_width().into()),
            G_UNMERGE_VALUES => input(0)?.slice(position_of(f, inst, vreg)? as u32 * width, width),
            G_MERGE_VALUES => {
                let (mut zeros, mut ones, mut offset, mut top) = (0, 0, 0, 1);
                for n in 0..f.arguments(inst).len() {
                    let piece = input(n)?;
                    (zeros, ones) = (zeros | piece.zeros << offset, ones | piece.ones << offset);
                    offset += piece.width;
                    let repeats_sign =
                        n > 0 && is_sign_of(f, f.input(inst, n), f.input(inst, n - 1));
                    top = if repeats_sign { top + piece.width } else { piece.sign_bits() };
                }
                KnownBits::new(width, zeros, ones).with_sign_bits(top)
            }
            _ => return None,
        })
    }
}

/// Where `inst` takes `vreg`, or its `element`, from, if it only moves elements about.
fn same_bits(
    f: &Function,
    inst: InstId,
    vreg: VReg,
    element: Option<usize>,
) -> Option<(VReg, Option<usize>)> {
    let input = |n: usize| f.inputs(inst).get(n)?.whole_vreg();
    let moves = matches!(f.opcode(inst)?, Opcode::G_UNMERGE_VALUES | Opcode::G_EXTRACT_VECTOR_ELT);
    let from = f.ty((moves || element.is_some()).then(|| input(0))??)?;
    let is_element = from.is_vector() && f.ty(vreg) == Some(from.element());
    match (f.opcode(inst)?, element) {
        (Opcode::COPY, Some(_)) if f.ty(vreg) == Some(from) => Some((input(0)?, element)),
        (Opcode::G_BUILD_VECTOR, Some(n)) => Some((input(n)?, None)),
        (Opcode::G_CONCAT_VECTORS, Some(n)) => {
            let length = usize::from(from.element_count());
            Some((input(n / length)?, Some(n % length)))
        }
        (Opcode::G_UNMERGE_VALUES, None) if is_element => {
            Some((input(0)?, Some(position_of(f, inst, vreg)?)))
        }
        (Opcode::G_EXTRACT_VECTOR_ELT, None) if is_element => {
            Some((input(0)?, Some(f.constant(input(1)?)?.try_into().ok()?)))
        }
        _ => None,
    }
}

/// Which result of `inst` is `vreg`. Looking at the first few keeps a long unmerge from taking
/// quadratic time.
fn position_of(f: &Function, inst: InstId, vreg: VReg) -> Option<usize> {
    f.defs(inst).iter().take(128).position(|def| def.vreg() == Some(vreg))
}

/// Whether `predicate` holds, if the known bits settle that.
fn compare(predicate: Predicate, a: KnownBits, b: KnownBits) -> Option<bool> {
    use Predicate::*;
    let (a, b) = match predicate {
        IntSlt | IntSge | IntSgt | IntSle => (a.biased(), b.biased()),
        _ => (a, b),
    };
    let less = |a: KnownBits, b: KnownBits| match a.max() < b.ones {
        true => Some(true),
        false => (a.ones >= b.max()).then_some(false),
    };
    match predicate {
        IntEq | IntNe => {
            let differ = (a.zeros & b.ones) | (a.ones & b.zeros) != 0;
            differ.then_some(predicate == IntNe)
        }
        IntUlt | IntSlt => less(a, b),
        IntUgt | IntSgt => less(b, a),
        IntUge | IntSge => less(a, b).map(|less| !less),
        IntUle | IntSle => less(b, a).map(|less| !less),
        _ => None,
    }
}

fn shift(opcode: Opcode, value: KnownBits, amount: KnownBits) -> KnownBits {
    let width = value.width;
    // An amount of `width` or more gives poison, of which anything may be said.
    let least = amount.ones.min((width - 1).into()) as u32;
    let rest = || value.slice(least, width - least);
    match (opcode, amount.constant().is_some()) {
        (Opcode::G_SHL, true) => {
            KnownBits::new(width, value.zeros << least | low_bits(least), value.ones << least)
                .with_sign_bits(value.sign_bits().saturating_sub(least))
        }
        (Opcode::G_SHL, false) => {
            KnownBits::new(width, low_bits(value.trailing_zeros() + least), 0)
        }
        (Opcode::G_LSHR, true) => rest().zero_extend(width),
        (Opcode::G_LSHR, false) => KnownBits::at_most(width, value.max() >> least),
        (_, true) => rest().sign_extend(width),
        (_, false) => KnownBits::unknown(width).with_sign_bits(value.sign_bits() + least),
    }
}

/// Whether every bit of `high` is the sign bit of `low`, as when a sign extension has been split.
fn is_sign_of(f: &Function, high: VReg, low: VReg) -> bool {
    let (high, low) = (f.original(high), f.original(low));
    f.def(high).is_some_and(|def| {
        f.opcode(def) == Some(Opcode::G_ASHR)
            && (high == low || f.original(f.input(def, 0)) == low)
            && f.constant(f.input(def, 1)) == Some((f.value_ty(high).size() - 1).into())
    })
}
