//! The primitives on IEEE 754 numbers.
//!
//! They compute in `f64` and round again to a narrower format. That is the same as rounding once,
//! because 53 bits are more than twice the narrower precision plus two.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, Sign};
use rustc_apfloat::ieee::{Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use super::program::Operation;
use super::{Bits, Machine, Primitive as P, Rounding};

/// More than any scaling that leaves a number finite and not zero.
const HUGE_EXPONENT: i32 = 1 << 13;

/// The masks of a format's fields.
#[derive(Clone, Copy)]
pub(super) struct Format {
    width: u32,
    sign: u64,
    exponent: u64,
    quiet: u64,
}

impl Format {
    pub(super) fn of(width: u32) -> Option<Self> {
        let precision = match width {
            16 => 10,
            32 => 23,
            64 => 52,
            _ => return None,
        };
        let (sign, unit) = (1 << (width - 1), 1 << precision);
        Some(Self { width, sign, exponent: sign - unit, quiet: unit >> 1 })
    }

    fn checked(width: u32) -> Self {
        Self::of(width).expect("compiling checks the sizes of floats")
    }

    fn is_nan(self, bits: u64) -> bool {
        bits & !self.sign > self.exponent
    }

    fn decode(self, bits: u64) -> f64 {
        match self.width {
            64 => f64::from_bits(bits),
            32 => f32::from_bits(bits as u32).into(),
            _ => {
                let wide: Double = Half::from_bits(bits.into()).convert(&mut false).value;
                f64::from_bits(wide.to_bits() as u64)
            }
        }
    }

    fn encode(self, number: f64, rounding: Rounding) -> u64 {
        fn narrow<F: Float>(number: f64, round: Round) -> u64
        where
            Double: FloatConvert<F>,
        {
            let wide = Double::from_bits(number.to_bits().into());
            wide.convert_r(round, &mut false).value.to_bits() as u64
        }
        let round = match rounding {
            Rounding::Even => Round::NearestTiesToEven,
            Rounding::Away => Round::NearestTiesToAway,
            Rounding::Zero => Round::TowardZero,
            Rounding::Up => Round::TowardPositive,
            Rounding::Down => Round::TowardNegative,
        };
        match (self.width, rounding) {
            (64, _) => number.to_bits(),
            (32, Rounding::Even) => (number as f32).to_bits().into(),
            (32, _) => narrow::<Single>(number, round),
            _ => narrow::<Half>(number, round),
        }
    }

    /// Any NaN. One that comes of a signalling NaN may stay signalling. No mask can say that, so the
    /// whole fraction is undefined, although the concrete bits are always a quiet NaN's.
    fn nan(self, may_signal: bool, machine: &mut dyn Machine) -> Bits {
        let fixed = self.exponent | if may_signal { 0 } else { self.quiet };
        Bits::new(self.width, machine.arbitrary() | self.exponent | self.quiet)
            .with_undefined(!fixed)
    }
}

/// A float input.
#[derive(Clone, Copy, Default)]
struct Input {
    number: f64,
    /// Whether it could be another number. All NaNs count as one.
    is_open: bool,
    may_signal: bool,
}

impl Input {
    /// These, and zeros for any that are missing.
    fn all(args: &[&Bits]) -> [Self; 3] {
        [0, 1, 2].map(|at| args.get(at).map_or_else(Self::default, |arg| Self::new(arg)))
    }

    fn new(bits: &Bits) -> Self {
        let (format, concrete) = (Format::checked(bits.width()), bits.low() as u64);
        let certain = concrete & !(bits.undefined_bits() & u64::MAX);
        Self {
            number: format.decode(concrete),
            is_open: !bits.is_defined() && !format.is_nan(certain),
            may_signal: format.is_nan(concrete) && certain & format.quiet == 0,
        }
    }
}

pub(super) fn apply(operation: &Operation, args: &[&Bits], machine: &mut dyn Machine) -> Bits {
    let (primitive, width) = (operation.primitive, operation.width);
    match (primitive, args) {
        (P::FlushInput, [a]) => flush(a, machine.flushes_inputs(width)),
        (P::FlushOutput, [a]) => flush(a, machine.flushes_outputs(width)),
        (P::Approximate, [a]) => perturb(a, machine.error(operation.number)),
        (P::FromInt, [a]) => from_int(Format::checked(width), a).defined_if(a.is_defined()),
        (P::Scale | P::ScaledFma, [floats @ .., by]) => {
            let limit = IBig::from(HUGE_EXPONENT);
            let exponent = i32::try_from(by.signed_value().clamp(-&limit, limit)).unwrap_or(0);
            let inputs = Input::all(floats);
            let number = match primitive {
                P::Scale => libm::scalbn(inputs[0].number, exponent),
                _ => scaled_fma(inputs.map(|input| input.number), exponent, width),
            };
            rounded(operation, number, &inputs, machine)
                .defined_if(by.is_defined() && !inputs.iter().any(|input| input.is_open))
        }
        _ => {
            let inputs = Input::all(args);
            let [a, b, c] = inputs.map(|input| input.number);
            let result = match primitive {
                P::FEq => Bits::new(1, a == b),
                P::FLt => Bits::new(1, a < b),
                P::IsNan => Bits::new(1, a.is_nan()),
                P::Exponent => Bits::signed(32, if a.is_finite() { libm::frexp(a).1 } else { 0 }),
                P::ToInt => to_int(width, a),
                _ => rounded(operation, compute(operation, a, b, c), &inputs, machine),
            };
            result.defined_if(!inputs.iter().any(|input| input.is_open))
        }
    }
}

fn compute(operation: &Operation, a: f64, b: f64, c: f64) -> f64 {
    match operation.primitive {
        P::FAdd => a + b,
        P::FSub => a - b,
        P::FMul => a * b,
        P::FDiv => a / b,
        P::FRem => libm::fmod(a, b),
        // The one operation for which rounding twice could differ.
        P::Fma if operation.width == 32 => libm::fmaf(a as f32, b as f32, c as f32).into(),
        P::Fma => libm::fma(a, b, c),
        P::Sqrt => libm::sqrt(a),
        P::Convert => a,
        P::Round => match operation.rounding {
            Rounding::Even => libm::rint(a),
            Rounding::Away => libm::round(a),
            Rounding::Zero => libm::trunc(a),
            Rounding::Up => libm::ceil(a),
            Rounding::Down => libm::floor(a),
        },
        P::Exp => libm::exp(a),
        P::Exp2 => libm::exp2(a),
        // libm's own exp10 can be 3 ulps off.
        P::Exp10 => libm::pow(10.0, a),
        P::Log => libm::log(a),
        P::Log2 => libm::log2(a),
        P::Log10 => libm::log10(a),
        P::Sin => libm::sin(a),
        P::Cos => libm::cos(a),
        P::Tan => libm::tan(a),
        P::Asin => libm::asin(a),
        P::Acos => libm::acos(a),
        P::Atan => libm::atan(a),
        P::Sinh => libm::sinh(a),
        P::Cosh => libm::cosh(a),
        P::Tanh => libm::tanh(a),
        P::Pow => libm::pow(a, b),
        P::Atan2 => libm::atan2(a, b),
        _ => unreachable!("compiling checks the arguments"),
    }
}

/// `(a * b + c) * 2^exponent`, in a form that rounds to `width` bits as the exact number would.
fn scaled_fma(numbers: [f64; 3], exponent: i32, width: u32) -> f64 {
    /// What was cut short, with its last bit set if anything was lost.
    fn odd<F: Float>(cut: StatusAnd<F>) -> F {
        F::from_bits(cut.value.to_bits() | u128::from(cut.status.contains(Status::INEXACT)))
    }
    let [a, b, c]: [Quad; 3] =
        numbers.map(|each| Double::from_bits(each.to_bits().into()).convert(&mut false).value);
    let scaled = odd(a.mul_add_r(b, c, Round::TowardZero)).scalbn(exponent);
    let result: Double = match width {
        64 => scaled.convert(&mut false).value,
        _ => odd(scaled.convert_r(Round::TowardZero, &mut false)),
    };
    f64::from_bits(result.to_bits() as u64)
}

fn rounded(
    operation: &Operation,
    number: f64,
    inputs: &[Input],
    machine: &mut dyn Machine,
) -> Bits {
    let format = Format::checked(operation.width);
    if number.is_nan() {
        return format.nan(inputs.iter().any(|input| input.may_signal), machine);
    }
    Bits::new(format.width, format.encode(number, operation.rounding))
}

fn flush(a: &Bits, is_on: bool) -> Bits {
    let (format, concrete) = (Format::checked(a.width()), a.low() as u64);
    let undefined = a.undefined_bits() & u64::MAX;
    if !is_on || concrete & !undefined & format.exponent != 0 {
        return a.clone();
    }
    let kept = if concrete & format.exponent == 0 { format.sign } else { u64::MAX };
    let open = if undefined & format.exponent == 0 { 0 } else { !format.sign };
    Bits::new(format.width, concrete & kept).with_undefined(undefined & format.sign | open)
}

/// `a` moved by `ulps`, if it is a normal number and stays one.
fn perturb(a: &Bits, ulps: i64) -> Bits {
    let (format, bits) = (Format::checked(a.width()), a.low() as u64);
    let is_normal = |bits: u64| (1..format.exponent).contains(&(bits & format.exponent));
    let moved = bits.wrapping_add_signed(ulps);
    if a.is_defined() && is_normal(bits) && is_normal(moved) && (bits ^ moved) & format.sign == 0 {
        Bits::new(format.width, moved)
    } else {
        a.clone()
    }
}

fn from_int(format: Format, a: &Bits) -> Bits {
    let (sign, magnitude) = a.signed_value().into_parts();
    // The lowest bit that is kept tells whether any below it is set, so only one step rounds.
    let dropped = magnitude.bit_len().saturating_sub(if format.width == 64 { 64 } else { 53 });
    let is_inexact = magnitude.trailing_zeros().is_some_and(|zeros| zeros < dropped);
    let kept = (magnitude >> dropped) & u64::MAX | u64::from(is_inexact);
    let number = libm::scalbn(kept as f64, dropped.min(HUGE_EXPONENT as usize) as i32);
    let number = if sign == Sign::Negative { -number } else { number };
    Bits::new(format.width, format.encode(number, Rounding::Even))
}

fn to_int(width: u32, number: f64) -> Bits {
    let limit = IBig::ONE << (width as usize - 1);
    let whole = if number.is_infinite() {
        &limit * number.signum() as i8
    } else {
        // A NaN is cast to 0.
        let scale = (libm::frexp(number).1 - 63).max(0);
        IBig::from(libm::scalbn(number, -scale) as i64) << scale as usize
    };
    Bits::signed(width, whole.clamp(-&limit, limit - 1))
}
