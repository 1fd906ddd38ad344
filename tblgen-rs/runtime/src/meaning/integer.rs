//! The primitives on bits and integers. Each computes its concrete result, and marks as undefined
//! at least the bits that another setting of its inputs' undefined bits would change.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::bits::ones;
use super::machine::garbage;
use super::program::Operation;
use super::{Bits, Machine, Primitive as P};

pub(super) fn apply(operation: &Operation, args: &[&Bits], machine: &mut dyn Machine) -> Bits {
    let width = operation.width;
    let count = |count: usize, of: &Bits| Bits::new(width, count).defined_if(of.is_defined());
    match (operation.primitive, args) {
        (P::Undefined, []) => garbage(machine, width),
        (P::LaneCount, []) => Bits::new(width, machine.lane_count()),
        (P::ZeroExtend, [a]) => a.zext(width),
        (P::SignExtend, [a]) => a.sext(width),
        (P::Extract, [a]) => a.extract(operation.number, width),
        (P::Concat, _) => Bits::concat(args.iter().copied()),
        (P::Ite, [test, yes, no]) => choose(test, yes, no),

        (P::Add, [a, b]) => carrying(Bits::new(width, a.value() + b.value()), a, b),
        (P::Sub, [a, b]) => {
            carrying(Bits::signed(width, a.value().as_ibig() - b.value().as_ibig()), a, b)
        }
        (P::Mul, [a, b]) => carrying(Bits::new(width, a.value() * b.value()), a, b),
        (P::UDiv | P::URem | P::SDiv | P::SRem, [_, b]) if b.value().is_zero() => {
            garbage(machine, width)
        }
        (P::UDiv, [a, b]) => mixing(Bits::new(width, a.value() / b.value()), a, b),
        (P::URem, [a, b]) => mixing(Bits::new(width, a.value() % b.value()), a, b),
        (P::SDiv, [a, b]) => mixing(Bits::signed(width, a.signed_value() / b.signed_value()), a, b),
        (P::SRem, [a, b]) => mixing(Bits::signed(width, a.signed_value() % b.signed_value()), a, b),

        (P::And, [a, b]) => monotonic(a, b, |a, b| a & b),
        (P::Or, [a, b]) => monotonic(a, b, |a, b| a | b),
        (P::Xor, [a, b]) => xor(a, b),
        (P::Not, [a]) => not(a),
        (P::LeadingZeros, [a]) => count(width as usize - a.value().bit_len(), a),
        (P::TrailingZeros, [a]) => count(a.value().trailing_zeros().unwrap_or(width as usize), a),
        (P::CountOnes, [a]) => count(a.value().count_ones(), a),
        (P::Shl | P::LShr | P::AShr, [a, amount]) => shift(operation.primitive, a, amount),

        (P::Eq, [a, b]) => equal(a, b),
        (P::Ne, [a, b]) => not(&equal(a, b)),
        (P::Ult, [a, b]) => below(a, b),
        (P::Ule, [a, b]) => not(&below(b, a)),
        (P::Slt, [a, b]) => below(&biased(a), &biased(b)),
        (P::Sle, [a, b]) => not(&below(&biased(b), &biased(a))),
        _ => unreachable!("compiling checks the arguments"),
    }
}

/// The result of an operation in which a bit affects only itself and higher ones.
fn carrying(result: Bits, a: &Bits, b: &Bits) -> Bits {
    match (a.undefined_bits() | b.undefined_bits()).trailing_zeros() {
        Some(lowest) => result.with_undefined(ones(a.width()) << lowest),
        None => result,
    }
}

/// The result of an operation in which a bit may affect any other.
fn mixing(result: Bits, a: &Bits, b: &Bits) -> Bits {
    result.defined_if(a.is_defined() && b.is_defined())
}

/// A bitwise operation in which setting an input never clears the result.
fn monotonic(a: &Bits, b: &Bits, op: fn(&UBig, &UBig) -> UBig) -> Bits {
    let result = Bits::new(a.width(), op(a.value(), b.value()));
    if a.is_defined() && b.is_defined() {
        return result;
    }
    let least = op(&a.certain_ones(), &b.certain_ones());
    result.with_undefined(least ^ op(&a.possible_ones(), &b.possible_ones()))
}

fn xor(a: &Bits, b: &Bits) -> Bits {
    Bits::new(a.width(), a.value() ^ b.value())
        .with_undefined(a.undefined_bits() | b.undefined_bits())
}

fn not(a: &Bits) -> Bits {
    xor(a, &Bits::new(a.width(), ones(a.width())))
}

/// With its sign flipped, so that the unsigned order is the signed one.
fn biased(a: &Bits) -> Bits {
    xor(a, &Bits::new(a.width(), UBig::ONE << (a.width() as usize - 1)))
}

fn choose(test: &Bits, yes: &Bits, no: &Bits) -> Bits {
    let chosen = if test.value().is_zero() { no } else { yes }.clone();
    if test.is_defined() { chosen } else { chosen.with_undefined(xor(yes, no).possible_ones()) }
}

fn shift(kind: P, a: &Bits, amount: &Bits) -> Bits {
    let width = a.width();
    let by = u32::try_from(amount.value()).unwrap_or(width).min(width);
    let result = match kind {
        P::Shl => a.map(width, |bits| bits << by as usize),
        P::LShr => a.extract(by, width),
        _ => a.sext(width + by).extract(by, width),
    };
    result.defined_if(amount.is_defined())
}

fn equal(a: &Bits, b: &Bits) -> Bits {
    let difference = xor(a, b);
    Bits::new(1, difference.value().is_zero())
        .defined_if(difference.is_defined() || !difference.certain_ones().is_zero())
}

fn below(a: &Bits, b: &Bits) -> Bits {
    let is_settled = (a.is_defined() && b.is_defined())
        || a.possible_ones() < b.certain_ones()
        || a.certain_ones() >= b.possible_ones();
    Bits::new(1, a.value() < b.value()).defined_if(is_settled)
}
