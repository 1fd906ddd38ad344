use pretty_assertions::assert_eq;
use tblgen_runtime::meaning::Machine;

use super::{Bits, Inst, inst, s};

type Lanes = Vec<u32>;

/// A wave of 64, with its active lanes.
struct Wave(u64);

impl Machine for Wave {
    fn lane_count(&self) -> u32 {
        64
    }

    fn active_lanes(&self) -> u64 {
        self.0
    }
}

fn lanes(value: impl Fn(u32) -> u32) -> Lanes {
    (0..64).map(value).collect()
}

/// An intrinsic on this many 32-bit values, and then these immediates.
fn call(name: &str, values: usize, immediates: &[i128]) -> Inst {
    let call = inst(&format!("llvm.amdgcn.{name}"), &[s(32)], &vec![s(32); values]);
    immediates.iter().fold(call, |call, &immediate| call.imm(immediate))
}

fn run(call: &Inst, active: u64, inputs: &[&Lanes]) -> Lanes {
    let bits = |lanes: &&Lanes| lanes.iter().map(|&n| Bits::new(32, n)).collect();
    let inputs: Vec<Vec<_>> = inputs.iter().map(bits).collect();
    let inputs: Vec<_> = inputs.iter().map(Vec::as_slice).collect();
    let results = call.program().run(&mut Wave(active), &inputs).unwrap();
    // A result that is the same in all lanes is given once.
    results[0].iter().cycle().take(64).map(|bits| bits.low() as u32).collect()
}

/// The usual prefix sum: within rows by shifts, and then across them by broadcasts.
#[test]
fn shifts_and_broadcasts_add_up_to_a_scan() {
    let mut sums = lanes(|lane| lane + 1);
    for (control, rows) in
        [(0x111, 15), (0x112, 15), (0x114, 15), (0x118, 15), (0x142, 10), (0x143, 12)]
    {
        let dpp = call("update.dpp", 2, &[control, rows, 15, 0]);
        let moved = run(&dpp, u64::MAX, &[&lanes(|_| 0), &sums]);
        sums = sums.iter().zip(moved).map(|(sum, more)| sum + more).collect();
    }
    assert_eq!(sums, lanes(|lane| (lane + 1) * (lane + 2) / 2));
}

#[test]
fn each_dpp_pattern_reads_the_lanes_that_its_name_says() {
    const OLD: u32 = 99;
    for (control, expected) in [
        (0x1b, [3, 12, 19, 60]),
        (0x102, [2, OLD, 18, OLD]),
        (0x121, [15, 14, 31, 62]),
        (0x130, [1, 16, 17, OLD]),
        (0x134, [1, 16, 17, 0]),
        (0x138, [OLD, 14, 15, 62]),
        (0x13c, [63, 14, 15, 62]),
        (0x140, [15, 0, 31, 48]),
        (0x141, [7, 8, 23, 56]),
        (0x153, [3, 3, 19, 51]),
        (0x165, [5, 10, 21, 58]),
    ] {
        let dpp = call("update.dpp", 2, &[control, 15, 15, 0]);
        let read = run(&dpp, u64::MAX, &[&lanes(|_| OLD), &lanes(|lane| lane)]);
        assert_eq!([0, 15, 16, 63].map(|lane| read[lane]), expected, "{control:#x}");
    }
}

#[test]
fn a_dpp_lane_that_is_masked_keeps_its_old_value_and_one_without_a_source_may_get_zero() {
    let (old, values) = (lanes(|_| 99), lanes(|lane| lane + 1));
    let shifted = |bound| run(&call("update.dpp", 2, &[0x111, 1, 1, bound]), !2, &[&old, &values]);
    assert_eq!([0, 2, 3, 4, 17].map(|lane| shifted(0)[lane]), [99, 99, 3, 99, 99]);
    assert_eq!([0, 2, 3, 4, 17].map(|lane| shifted(-1)[lane]), [0, 0, 3, 99, 99]);
}

#[test]
fn permutations_follow_their_selectors() {
    let ids = lanes(|lane| lane);
    let (low, high) = (lanes(|_| 0x89ab_cdef), lanes(|_| 0x0123_4567));
    let reverse_rows = |name| run(&call(name, 4, &[0, 0]), u64::MAX, &[&ids, &ids, &low, &high]);
    assert_eq!(reverse_rows("permlane16"), lanes(|lane| lane ^ 15));
    assert_eq!(reverse_rows("permlanex16"), lanes(|lane| lane ^ 31));
    assert_eq!(run(&call("mov.dpp8", 1, &[0o01234567]), u64::MAX, &[&ids]), lanes(|lane| lane ^ 7));
    assert_eq!(run(&call("permlane64", 1, &[]), u64::MAX, &[&ids]), lanes(|lane| lane ^ 32));
    let next = run(&call("ds.bpermute", 2, &[]), u64::MAX, &[&lanes(|lane| lane * 4 + 4), &ids]);
    assert_eq!(next, lanes(|lane| (lane + 1) % 64));
}

#[test]
fn counting_a_full_mask_numbers_the_lanes() {
    let full = lanes(|_| u32::MAX);
    let low = run(&call("mbcnt.lo", 2, &[]), u64::MAX, &[&full, &lanes(|_| 0)]);
    assert_eq!(run(&call("mbcnt.hi", 2, &[]), u64::MAX, &[&full, &low]), lanes(|lane| lane));
}

#[test]
fn one_lane_is_read_or_written_by_its_number_modulo_the_wave_size() {
    let (ids, lane) = (lanes(|lane| lane), lanes(|_| 64 + 5));
    assert_eq!(run(&call("readlane", 2, &[]), 1, &[&ids, &lane])[0], 5);
    let written = run(&call("writelane", 3, &[]), u64::MAX, &[&lanes(|_| 99), &lane, &ids]);
    assert_eq!(written, lanes(|lane| if lane == 5 { 99 } else { lane }));
}
