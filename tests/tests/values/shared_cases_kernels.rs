//! The OpenCL kernels that are kept outside the repository, over whole grids.

use fastrand::Rng;
use tblgen_tests::values::launch::{Launch, packed, unpacked};

use crate::opencl::{LLCS, OURS, Trial, check, eighths, floats, singles};
use crate::shared_cases::shared;

/// Of either sign, from 1/4 up to 4.
fn halves(rng: &mut Rng, count: usize) -> Vec<u8> {
    (0..count)
        .flat_map(|_| (rng.u16(0x3400..0x4400) | rng.u16(..) & 0x8000).to_le_bytes())
        .collect()
}

fn saxpy(rng: &mut Rng) -> Trial {
    let (y, x) = (eighths(rng, 300), eighths(rng, 300));
    let expected: Vec<_> = x.iter().zip(&y).map(|(x, y)| 1.5 * x + y).collect();
    let launch = Launch::new("saxpy", [384, 1], [128, 1]).buffer(singles(&y)).buffer(singles(&x));
    (launch.values("f32:1.5 u32:300"), Some(singles(&expected)))
}

fn gemm_tiled(rng: &mut Rng) -> Trial {
    let (m, n, k) = (13, 19, 18);
    let (a, b) = (eighths(rng, m * k), eighths(rng, k * n));
    let cell = |at: usize| (0..k).fold(0.0, |sum, j| sum + a[at / n * k + j] * b[j * n + at % n]);
    let launch = Launch::new("gemm_tiled", [32, 16], [16, 16]).buffer(vec![0; 4 * m * n]);
    let launch = launch.buffer(singles(&a)).buffer(singles(&b)).values("i32:13 i32:19 i32:18");
    (launch, Some(singles(&(0..m * n).map(cell).collect::<Vec<_>>())))
}

fn hash64(rng: &mut Rng) -> Trial {
    let keys: Vec<_> = (0..256).map(|_| rng.u64(..)).collect();
    let (seed, salt, buckets) = (rng.u64(..), rng.u64(..), rng.u64(..) >> 20);
    let slot = |(i, key): (u64, &u64)| {
        let mixed = key.wrapping_mul(seed.wrapping_mul(salt) | 1);
        let turned = (mixed ^ mixed >> 31).wrapping_mul(0xd1b2_f3a5_4c6e_8797).rotate_left(23);
        turned.wrapping_add(i * (salt & 0xffff_ffff)) % buckets
    };
    let slots: Vec<_> = (0..).zip(&keys).map(slot).collect();
    let launch = Launch::new("hash64", [256, 1], [128, 1]).buffer(vec![0; 2048]);
    let launch = launch.buffer(packed(&keys, u64::to_le_bytes));
    (
        launch.values(&format!("u64:{seed} u64:{salt} u64:{buckets}")),
        Some(packed(&slots, u64::to_le_bytes)),
    )
}

fn histogram(rng: &mut Rng) -> Trial {
    let data: Vec<_> = (0..1203).map(|_| rng.u8(..) & rng.u8(..)).collect();
    let mut bins = [0_u32; 256];
    data.iter().for_each(|&byte| bins[usize::from(byte)] += 1);
    let launch = Launch::new("histogram", [512, 1], [256, 1]).buffer(vec![0; 1024]).buffer(data);
    (launch.values("u32:1203 u32:512"), Some(packed(&bins, u32::to_le_bytes)))
}

fn reduce(rng: &mut Rng) -> Trial {
    let terms = eighths(rng, 1100);
    let mut sums = [0.0; 2];
    terms.iter().enumerate().for_each(|(i, &term)| sums[i / 256 % 2] += f64::from(term));
    let launch =
        Launch::new("reduce", [512, 1], [256, 1]).buffer(vec![0; 16]).buffer(singles(&terms));
    (launch.values("u64:1100 u32:512"), Some(packed(&sums, f64::to_le_bytes)))
}

fn scan(rng: &mut Rng) -> Trial {
    let terms: Vec<_> = (0..200).map(|_| rng.i32(-1000..1000)).collect();
    let sums: Vec<i32> = (0..200).map(|i| terms[i / 128 * 128..=i].iter().sum()).collect();
    let launch = Launch::new("scan", [256, 1], [128, 1]).buffer(vec![0; 800]).buffer(vec![0; 8]);
    (
        launch.buffer(packed(&terms, i32::to_le_bytes)).values("u32:200"),
        Some(packed(&sums, i32::to_le_bytes)),
    )
}

fn softmax(rng: &mut Rng) -> Trial {
    let rows = floats(rng, 2 * 100);
    let share = |row: &[f32]| {
        let total: f64 = row.iter().map(|&x| f64::from(x).exp()).sum();
        row.iter().map(|&x| (f64::from(x).exp() / total) as f32).collect::<Vec<_>>()
    };
    let expected: Vec<_> = rows.chunks(100).flat_map(share).collect();
    let launch =
        Launch::new("softmax", [128, 1], [64, 1]).buffer(vec![0; 800]).buffer(singles(&rows));
    (launch.values("u32:100"), Some(singles(&expected)))
}

fn trial(kernel: &str) -> Trial {
    let rng = &mut Rng::with_seed(1);
    let launch = |grid, group, bytes| Launch::new(kernel, grid, group).buffer(vec![0; bytes]);
    let launch = match kernel {
        "saxpy" => return saxpy(rng),
        "gemm_tiled" => return gemm_tiled(rng),
        "hash64" => return hash64(rng),
        "histogram" => return histogram(rng),
        "reduce" => return reduce(rng),
        "scan" => return scan(rng),
        "softmax" => return softmax(rng),
        "dot_f16" => launch([256, 1], [128, 1], 512)
            .buffer(halves(rng, 256 * 12))
            .buffer(halves(rng, 12))
            .values("f16:0.3 u32:3"),
        "escape_time" => launch([128, 3], [128, 1], 2 * 3 * 100)
            .values("f32:-2.1 f32:0.3 f32:0.03 u32:100 u32:20"),
        "stencil" => launch([256, 1], [128, 1], 4 * 19 * 11)
            .buffer(singles(&floats(rng, 19 * 11)))
            .values("i32:19 i32:11 f32:0.1"),
        "mfma_tile" => launch([128, 1], [64, 1], 4 * 16 * 32)
            .buffer(halves(rng, 16 * 2 * 16))
            .buffer(halves(rng, 32 * 2 * 16))
            .values("u32:2 u32:32"),
        // Where a fragment has 16 elements, both halves of a wave must hold the same.
        "wmma_tile" => Launch::new(kernel, [64, 1], [32, 1])
            .buffer(singles(&floats(rng, 64 * 8)))
            .buffer((0..4).flat_map(|_| halves(rng, 256).repeat(2)).collect())
            .buffer((0..2).flat_map(|_| halves(rng, 256).repeat(2)).collect())
            .values("u32:2"),
        _ => panic!("no launch is written for `{kernel}`"),
    };
    (launch, None)
}

/// Only exponentials are approximate. Each may be 2 ulps off, and a quotient of sums of them more.
fn close(kernel: &str, expected: &[u8], actual: &[u8]) -> bool {
    let [wanted, got] = [expected, actual].map(|bytes| unpacked(bytes, u32::from_le_bytes));
    kernel == "softmax" && wanted.iter().zip(got).all(|(a, b)| a.abs_diff(b) <= 8)
}

#[test]
#[ignore = "needs clang-22, llc-22, and the shared cases in SHARED_CASES"]
fn kernels_give_the_same_buffers_as_generic_mir_after_our_passes_and_after_llcs() {
    check(shared("kernels", "cl"), &[OURS, LLCS], trial, close);
}
