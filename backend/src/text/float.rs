//! Floating-point literals. LLVM writes a `float` as the `double` of the same value.

use std::fmt;

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use crate::mir::FloatFormat;

/// How many more fraction bits a `double` has than a `float`.
const EXTRA_FRACTION: u32 = 29;
const SINGLE_FRACTION: u64 = (1 << 23) - 1;

/// The bits of the literal `text`, if `format` holds its value exactly.
pub(super) fn parse(format: FloatFormat, text: &str) -> Option<u64> {
    let hex = |prefix| u64::from_str_radix(text.strip_prefix(prefix)?, 16).ok();
    let raw = match format {
        FloatFormat::Half => hex("0xH"),
        FloatFormat::BFloat => hex("0xR"),
        FloatFormat::Single | FloatFormat::Double => None,
    };
    if let Some(bits) = raw {
        return (bits <= u16::MAX.into()).then_some(bits);
    }
    let decimal = || text.parse::<f64>().ok().filter(|_| text.contains('.'));
    let double = hex("0x").or_else(|| decimal().map(f64::to_bits))?;
    match format {
        FloatFormat::Double => Some(double),
        // Converting would quieten a signalling NaN.
        FloatFormat::Single if f64::from_bits(double).is_nan() => {
            let bits =
                (double >> 63 << 31) | 0x7f80_0000 | (double >> EXTRA_FRACTION & SINGLE_FRACTION);
            (double.trailing_zeros() >= EXTRA_FRACTION).then_some(bits)
        }
        FloatFormat::Single => narrow::<Single>(double),
        FloatFormat::Half => narrow::<Half>(double),
        FloatFormat::BFloat => narrow::<BFloat>(double),
    }
}

fn narrow<T: Float>(double: u64) -> Option<u64>
where
    Double: FloatConvert<T>,
{
    let mut inexact = false;
    let value: T = Double::from_bits(double.into()).convert(&mut inexact).value;
    (!inexact).then(|| value.to_bits() as u64)
}

pub(super) fn write(out: &mut impl fmt::Write, format: FloatFormat, bits: u64) -> fmt::Result {
    let single = f32::from_bits(bits as u32);
    let double = match format {
        FloatFormat::Half => return write!(out, "half 0xH{bits:04X}"),
        FloatFormat::BFloat => return write!(out, "bfloat 0xR{bits:04X}"),
        FloatFormat::Single if single.is_nan() => {
            (bits >> 31 << 63) | (0x7ff << 52) | ((bits & SINGLE_FRACTION) << EXTRA_FRACTION)
        }
        FloatFormat::Single => f64::from(single).to_bits(),
        FloatFormat::Double => bits,
    };
    let name = if format == FloatFormat::Single { "float" } else { "double" };
    let decimal = format!("{:?}", f64::from_bits(double));
    if decimal.contains('.') && decimal.len() <= 10 {
        write!(out, "{name} {decimal}")
    } else {
        write!(out, "{name} 0x{double:016X}")
    }
}
