//! How far each approximate operation may be from the correctly rounded result. The table in
//! docs/simulator.md says the same. Every other operation must be exact.

use tblgen_runtime::rules::{Flag, FlagSet};

use super::estimate::{Float, max_exponent};
use crate::routine::Step;

/// One element of an instruction, in one lane.
pub(super) struct Operation<'o> {
    pub(super) name: &'o str,
    pub(super) flags: FlagSet,
    /// Those of the result's size.
    pub(super) inputs: &'o [Float],
    pub(super) exact: Float,
    /// Whether the mode flushes denormals of this size.
    pub(super) flushes: bool,
}

pub(super) enum Allowed {
    Exactly,
    Within(Tolerance),
    Anything,
}

/// A result passes if it meets either bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tolerance {
    pub(super) ulps: u32,
    pub(super) absolute: f64,
    pub(super) denormals_are_zero: bool,
}

/// Whether it is an operation with a bound.
pub(super) fn covers(step: &Step) -> bool {
    let (name, flags) = (step.inst.name.as_str(), step.inst.flags);
    match name {
        "G_FDIV" => flags.contains(Flag::Afn) || flags.contains(Flag::Arcp),
        "G_FSQRT" => flags.contains(Flag::Afn),
        _ => is_trigonometric(name) || ulps(name, false).is_some(),
    }
}

fn is_trigonometric(name: &str) -> bool {
    matches!(name, "G_FSIN" | "G_FCOS" | "G_FSINCOS")
}

/// The bounds for 16, 32 and 64 bits.
fn ulps(name: &str, is_fast: bool) -> Option<[u32; 3]> {
    Some(match name {
        "G_FDIV" | "llvm.amdgcn.fdiv.fast" => [3, 3, 3],
        "G_FSQRT" => [1, 1, 1],
        "llvm.amdgcn.rsq.clamp" => [1, 1, 1 << 29],
        "G_FEXP" | "G_FEXP10" if is_fast => [1, 256, 2],
        "G_FEXP" | "G_FEXP2" | "G_FEXP10" | "G_FLOG2" => [1, 2, 2],
        "G_FLOG" | "G_FLOG10" => [1, 3, 3],
        "G_FPOW" | "G_FPOWI" => [1, 512, 4096],
        _ => return None,
    })
}

pub(super) fn allowed(operation: &Operation<'_>) -> Allowed {
    let &Operation { name, flags, inputs, exact, flushes } = operation;
    let Some(size) = [16, 32, 64].iter().position(|&width| width == exact.width) else {
        return Allowed::Exactly;
    };
    let is_fast = flags.contains(Flag::Afn) || name == "llvm.amdgcn.fdiv.fast";
    // The 32-bit estimates flush whatever the mode, and fast quotients and roots leave it at that.
    let is_bare_estimate = matches!(name, "G_FDIV" | "G_FSQRT" | "llvm.amdgcn.fdiv.fast");
    let ignores_denormals = is_fast && is_bare_estimate && exact.width == 32;
    if ignores_denormals && inputs.iter().any(|input| input.is_denormal()) {
        return Allowed::Anything;
    }
    let denormals_are_zero = flushes || ignores_denormals;
    let is_ordinary = |value: f64| value.is_finite() && value != 0.0;
    if is_trigonometric(name) {
        let (range, error) = [(16, -10), (24, -20), (40, -50)][size];
        let angle = inputs[0].value().abs();
        if angle.is_finite() && angle > 2f64.powi(range) {
            return Allowed::Anything;
        }
        // Fast code, and that for halves, rounds the angle in turns, whole turns and all.
        let drift = match (exact.width, is_fast) {
            (16, true) => 2f64.powi(-10),
            (16, false) | (32, true) => 2f64.powi(-23),
            _ => 0.0,
        };
        let absolute = 2f64.powi(error) + if angle.is_finite() { angle * drift } else { 0.0 };
        return Allowed::Within(Tolerance { ulps: 1, absolute, denormals_are_zero });
    }
    if let ("G_FDIV" | "llvm.amdgcn.fdiv.fast", [_, divisor]) = (name, inputs) {
        // These multiply by a reciprocal, which must be a normal number.
        let limit = 2f64.powi(max_exponent(exact.width) - 1);
        let divisor = divisor.value().abs();
        if is_ordinary(divisor) && !(1.0 / limit..=limit).contains(&divisor) {
            return Allowed::Anything;
        }
    }
    let has_special_input = !inputs.iter().all(|input| is_ordinary(input.value()));
    match ulps(name, is_fast) {
        Some(ulps) if !has_special_input || is_ordinary(exact.value()) => {
            Allowed::Within(Tolerance { ulps: ulps[size], absolute: 0.0, denormals_are_zero })
        }
        _ => Allowed::Exactly,
    }
}
