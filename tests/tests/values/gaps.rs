//! All that is legal, through banks and selection.

use amdgpu_backend::Tables;
use amdgpu_tables::instructions::Opcode;
use tblgen_tests::legality::gaps;

use crate::{assert_none, in_parallel};

/// Between them, these have each size of wave, each home of 16-bit values and each encoding.
const TARGETS: [&str; 4] = ["gfx900", "gfx942", "gfx1100", "gfx1200:+wavefrontsize64"];

/// What LLVM calls legal although no processor can do it: accesses through a buffer's fat pointer,
/// which llc lowers in the IR, atomics on GDS that came only as GDS went, atomic extremes of floats
/// in address spaces that have no such atomics, and values that are larger than any register.
fn has_no_instruction(why: &str) -> bool {
    let is_in = |space: u32| why.contains(&format!(", addrspace {space})"));
    let is_late_atomic = why.contains("G_ATOMICRMW_USUB") && is_in(2);
    let is_stray_extreme = why.contains("G_ATOMICRMW_FM") && [5, 6, 8, 9].into_iter().any(is_in);
    is_in(7) || is_late_atomic || is_stray_extreme || why.contains("[s1056, ")
}

#[test]
fn whatever_is_legal_is_selected_or_refused_for_a_feature() {
    let work = TARGETS.iter().flat_map(|&target| Opcode::all().map(move |op| (op, target)));
    let found = in_parallel(work.collect(), |(opcode, target)| {
        let jobs = gaps::jobs(opcode, target, Tables::default());
        jobs.iter().map(|job| gaps::select(job, Tables::default()).map(drop)).collect()
    });
    assert!(found.iter().filter(|outcome| outcome.is_ok()).count() > 20_000);
    let refusals = found.into_iter().filter_map(Result::err);
    assert_none(refusals.filter(|why| !why.contains(" the feature `") && !has_no_instruction(why)));
}
