//! Compares the outcomes of two runs.

use std::collections::VecDeque;
use std::fmt::Display;

use rustc_hash::FxHashMap;
use tblgen_runtime::meaning::Bits;

use super::{Estimate, Mismatch};
use crate::machine::World;
use crate::routine::Routine;
use crate::value::lanes;
use crate::wave::{Ending, Outcome};

/// How many results had something defined to compare, or the first that is wrong.
type Judged = Result<u64, Box<Mismatch>>;

pub(super) fn mismatch(
    place: impl Display,
    lane: Option<u32>,
    expected: impl Display,
    actual: impl Display,
) -> Box<Mismatch> {
    let (place, expected, actual) = (place.to_string(), expected.to_string(), actual.to_string());
    Box::new(Mismatch { place, lane, expected, actual, inputs: Vec::new(), with_errors: false })
}

pub(super) fn judge(
    before: &Routine,
    world: &World,
    expected: &Outcome,
    actual: &Outcome,
) -> Judged {
    Ok(ending(before, expected.ending, actual.ending)?
        + registers(world, expected, actual)?
        + memory(world, expected, actual)?
        + state(world, expected, actual)?)
}

fn ending(before: &Routine, expected: Ending, actual: Ending) -> Judged {
    // Without a handler, a trap only ends the program.
    let is_quiet_trap =
        !before.has_trap_handler() && (expected, actual) == (Ending::Trapped, Ending::EndedProgram);
    if expected == actual || is_quiet_trap {
        return Ok((expected == Ending::Trapped).into());
    }
    Err(mismatch("how it ends", None, format_args!("{expected:?}"), format_args!("{actual:?}")))
}

/// The rewritten function may write further registers, to pass something to an instruction.
fn registers(world: &World, expected: &Outcome, actual: &Outcome) -> Judged {
    let mut count = 0;
    for lane in lanes(world.active) {
        let mut given: FxHashMap<&str, VecDeque<&Bits>> = FxHashMap::default();
        for shown in actual.shown_in(lane) {
            given.entry(&shown.name).or_default().push_back(shown.value.lane(lane));
        }
        for shown in expected.shown_in(lane) {
            let (name, wanted) = (shown.name.as_str(), shown.value.lane(lane));
            let Some(got) = given.get_mut(name).and_then(VecDeque::pop_front) else {
                return Err(mismatch(name, Some(lane), wanted, "nothing"));
            };
            // Selected code shows the whole register that holds a narrow value.
            let got = &got.zext(got.width().min(wanted.width()));
            count += exactly(&name, Some(lane), wanted, got)?;
            for estimate in shown.value.estimates.iter().filter(|each| each.lane == lane) {
                count += roughly(&name, estimate, &got.extract(estimate.offset, estimate.width()))?;
            }
        }
    }
    Ok(count)
}

fn memory(world: &World, expected: &Outcome, actual: &Outcome) -> Judged {
    let mut count = 0;
    for (place, lane) in expected.memory.writes().into_iter().filter(|at| !at.0.is_in_frame()) {
        let byte = |outcome: &Outcome| outcome.memory.load(world, place, 1);
        count += exactly(&place, Some(lane), &byte(expected), &byte(actual))?;
        if let Some(estimate) = expected.memory.estimate(place) {
            let got = actual.memory.load(world, place, estimate.width() / 8);
            count += roughly(&place, estimate, &got)?;
        }
    }
    // Even writing back the old value could undo another wave's store.
    let mut writes = actual.memory.writes().into_iter();
    match writes.find(|&(place, _)| !place.is_in_frame() && !expected.memory.is_written(place)) {
        Some((place, lane)) => {
            Err(mismatch(place, Some(lane), "no store", actual.memory.load(world, place, 1)))
        }
        None => Ok(count),
    }
}

fn state(world: &World, expected: &Outcome, actual: &Outcome) -> Judged {
    let mut count = 0;
    for (name, written) in expected.state.iter().chain(&actual.state) {
        let last = |outcome: &Outcome| {
            outcome.state.get(name).cloned().unwrap_or(world.state(name, written.width()))
        };
        let agreed = exactly(name, None, &last(expected), &last(actual))?;
        count += agreed * u64::from(expected.state.contains_key(name));
    }
    Ok(count)
}

fn exactly(place: &dyn Display, lane: Option<u32>, expected: &Bits, actual: &Bits) -> Judged {
    if expected.width() != actual.width() || !actual.refines(expected) {
        return Err(mismatch(place, lane, expected, actual));
    }
    Ok((expected.undefined_bits() != Bits::undefined(expected.width()).undefined_bits()).into())
}

fn roughly(place: &dyn Display, estimate: &Estimate, actual: &Bits) -> Judged {
    if estimate.admits(actual) {
        return Ok(1);
    }
    Err(mismatch(place, Some(estimate.lane), estimate, estimate.describe(actual)))
}
