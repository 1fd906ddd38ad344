//! A rough test of the rules that approximate. No meaning says how far they may be off, least of all
//! near the ends of the range. So they get ordinary inputs, and only a gross error counts.

use fastrand::Rng;
use tblgen_runtime::Ty;
use tblgen_runtime::meaning::{Bits, UBig};
use tblgen_runtime::rules::float_bits;

/// Of the larger of 1 and the right value.
const TOLERANCE: f64 = 1.0 / 64.0;

/// A `ty` whose elements are floats from 1/16 to 8, if there are floats of that size.
pub(super) fn ordinary(ty: Ty, random: &mut Rng) -> Option<UBig> {
    let size = ty.element().size();
    (0..ty.element_count()).try_fold(UBig::ZERO, |all, _| {
        let number = f64::from(random.u8(1..=128)) / 16.0;
        Some(all << size as usize | UBig::from(float_bits(size, &number.to_string())?))
    })
}

/// Whether some element of `actual` is far from a finite one that is `expected`.
pub(super) fn is_far(ty: Ty, expected: &Bits, actual: &Bits) -> bool {
    let size = ty.element().size();
    (0..expected.width().min(ty.size()) / size).any(|n| {
        let [expected, actual] =
            [expected, actual].map(|bits| number(&bits.extract(n * size, size)));
        expected.is_some_and(|right| {
            actual.is_none_or(|actual| (actual - right).abs() > right.abs().max(1.0) * TOLERANCE)
        })
    })
}

/// The value of a finite float, with a denormal read as the least normal ones are.
fn number(bits: &Bits) -> Option<f64> {
    let infinity = u128::from(float_bits(bits.width(), "inf").filter(|_| bits.is_defined())?);
    let (unit, bits) = (1 << infinity.trailing_zeros(), bits.low());
    let exponent = ((bits & infinity) / unit) as i32 - (infinity / unit / 2) as i32;
    let magnitude = (1.0 + (bits % unit) as f64 / unit as f64) * 2_f64.powi(exponent);
    let sign = if bits > infinity | (unit - 1) { -1.0 } else { 1.0 };
    (bits & infinity != infinity).then_some(sign * magnitude)
}
