//! Floats that are known only to within a tolerance, and how they travel to a function's results.

use std::fmt;

use tblgen_runtime::Trait;
use tblgen_runtime::meaning::{Bits, UBig};

use super::accuracy::{self, Allowed, Operation, Tolerance};
use crate::routine::{Action, Routine, Step};
use crate::value::{Value, lanes, replace};
use crate::wave::{Computed, flushes_inputs, flushes_outputs};

/// An IEEE number of 16, 32 or 64 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Float {
    pub(super) width: u32,
    pub(super) bits: u64,
}

/// How many bits of fraction the IEEE format of `width` bits has.
pub(super) fn fraction_bits(width: u32) -> u32 {
    match width {
        16 => 10,
        32 => 23,
        _ => 52,
    }
}

/// The exponent of the largest binade, which is also the bias.
pub(super) fn max_exponent(width: u32) -> i32 {
    (1 << (width - fraction_bits(width) - 2)) - 1
}

impl Float {
    fn new(bits: &Bits) -> Self {
        Self { width: bits.width(), bits: bits.low() as u64 }
    }

    fn magnitude(self) -> u64 {
        self.bits & u64::MAX >> (65 - self.width)
    }

    fn is_negative(self) -> bool {
        self.bits >> (self.width - 1) == 1
    }

    pub(super) fn is_denormal(self) -> bool {
        (1..1 << fraction_bits(self.width)).contains(&self.magnitude())
    }

    pub(super) fn value(self) -> f64 {
        match self.width {
            64 => f64::from_bits(self.bits),
            32 => f32::from_bits(self.bits as u32).into(),
            _ => {
                let (exponent, fraction) = ((self.magnitude() >> 10) as i32, self.bits & 0x3ff);
                let size = match exponent {
                    0 => fraction as f64 * 2f64.powi(-24),
                    31 if fraction == 0 => f64::INFINITY,
                    31 => f64::NAN,
                    _ => (fraction + 0x400) as f64 * 2f64.powi(exponent - 25),
                };
                if self.is_negative() { -size } else { size }
            }
        }
    }

    /// Its place in the order of all numbers of its size, where neighbours differ by one.
    fn rank(self, denormals_are_zero: bool) -> i128 {
        let denormals = u64::from(denormals_are_zero) * ((1 << fraction_bits(self.width)) - 1);
        let rank = i128::from(self.magnitude().saturating_sub(denormals));
        if self.is_negative() { -rank } else { rank }
    }
}

/// An approximate float among the bits of a value in one lane.
#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    pub(crate) lane: u32,
    pub(crate) offset: u32,
    exact: Float,
    tolerance: Tolerance,
}

impl Estimate {
    pub(crate) fn width(&self) -> u32 {
        self.exact.width
    }

    pub(crate) fn end(&self) -> u32 {
        self.offset + self.width()
    }

    fn ulps_to(&self, other: Float) -> u128 {
        let flushed = self.tolerance.denormals_are_zero;
        self.exact.rank(flushed).abs_diff(other.rank(flushed))
    }

    pub(super) fn admits(&self, actual: &Bits) -> bool {
        let actual = Float::new(actual);
        let is_near = (actual.value() - self.exact.value()).abs() <= self.tolerance.absolute;
        !actual.value().is_nan() && (is_near || self.ulps_to(actual) <= self.tolerance.ulps.into())
    }

    pub(super) fn describe(&self, actual: &Bits) -> String {
        let float = Float::new(actual);
        format!("{actual} ({:e}), {} ulp away", float.value(), self.ulps_to(float))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { offset, exact, tolerance, .. } = self;
        let (bits, ulps) = (Bits::new(exact.width, exact.bits), tolerance.ulps);
        write!(out, "{bits} ({:e}) from bit {offset}, within {ulps} ulp", exact.value())?;
        if tolerance.absolute > 0.0 {
            write!(out, " or {:e}", tolerance.absolute)?;
        }
        Ok(())
    }
}

fn field_mask(offset: u32, width: u32) -> UBig {
    Bits::undefined(width).undefined_bits() << offset as usize
}

/// Replaces each result of an approximate operation by an estimate.
pub(super) fn make(routine: &Routine, computed: Computed<'_>, results: &mut [Value]) {
    let Computed { step, inputs, active, mode } = computed;
    if !accuracy::covers(step) {
        return;
    }
    for (slot, result) in step.results.iter().zip(results) {
        let Some(ty) = slot.vreg().and_then(|vreg| routine.types[vreg]) else { continue };
        let (width, count) = (ty.element().size(), u32::from(ty.element_count()));
        let flushes = flushes_inputs(mode, width) || flushes_outputs(mode, width);
        let is_uniform = result.bits.len() == 1;
        for lane in lanes(active).take(if is_uniform { 1 } else { usize::MAX }) {
            let bits = &mut result.bits[if is_uniform { 0 } else { lane as usize }];
            for offset in (0..count * width).step_by(width as usize) {
                let operand = |input: &std::rc::Rc<Value>| {
                    let is_float = input.lane(lane).width() == ty.size();
                    is_float.then(|| Float::new(&input.lane(lane).extract(offset, width)))
                };
                let element = bits.extract(offset, width);
                let exact = Float::new(&element);
                // A NaN must stay one, and `nsz` frees only the sign.
                let is_number = *element.undefined_bits() == UBig::ZERO
                    || *element.undefined_bits() == field_mask(width - 1, 1);
                let operation = Operation {
                    name: &step.inst.name,
                    flags: step.inst.flags,
                    inputs: &inputs.iter().filter_map(operand).collect::<Vec<_>>(),
                    exact,
                    flushes,
                };
                match accuracy::allowed(&operation) {
                    Allowed::Anything => {}
                    Allowed::Within(tolerance) if is_number && !exact.value().is_nan() => {
                        let owners = lanes(if is_uniform { active } else { 1 << lane });
                        let estimate = |lane| Estimate { lane, offset, exact, tolerance };
                        result.estimates.extend(owners.map(estimate));
                    }
                    _ => continue,
                }
                *bits = bits.clone().with_undefined(field_mask(offset, width));
            }
        }
    }
}

/// Whether it can pass some of its input's bits on unchanged, wherever they are.
fn moves_bits(step: &Step) -> bool {
    let regroups = step.has(Trait::Generic) && !step.has(Trait::Elementwise);
    step.is_pure() && (regroups || step.has(Trait::Artifact) || step.has(Trait::Bitwise))
}

/// Follows the estimates of the inputs into the results. The meaning tells where one goes: to the
/// bits that equal its value, and equal the complement when that takes its place.
pub(super) fn carry(computed: Computed<'_>, results: &mut [Value]) {
    let Computed { step, inputs, active, .. } = computed;
    let Action::Compute(program) = &step.action else { return };
    if inputs.iter().all(|input| input.estimates.is_empty()) || !moves_bits(step) {
        return;
    }
    for (position, input) in inputs.iter().enumerate() {
        for estimate in input.estimates.iter().filter(|each| active >> each.lane & 1 == 1) {
            let width = estimate.width();
            let probes = [estimate.exact.bits, !estimate.exact.bits].map(|bits| {
                let mut own: Vec<_> =
                    inputs.iter().map(|i| i.lane(estimate.lane).clone()).collect();
                let probe = Bits::new(width, bits);
                own[position] = replace(&own[position], estimate.offset, &probe);
                (program.evaluate(&own).unwrap_or_default(), probe)
            });
            for (n, (slot, result)) in step.results.iter().zip(&mut *results).enumerate() {
                let holds = |&offset: &u32| {
                    probes.iter().all(|(got, probe)| {
                        got.get(n).is_some_and(|got| got.extract(offset, width) == *probe)
                    })
                };
                let offsets = (0..(slot.width() + 1).saturating_sub(width)).step_by(16);
                let moved = |offset| Estimate { offset, ..estimate.clone() };
                result.estimates.extend(offsets.filter(holds).map(moved));
            }
        }
    }
}
