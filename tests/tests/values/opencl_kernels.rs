//! The OpenCL kernels in fixtures/kernels, over whole grids, against results worked out here.

use fastrand::Rng;
use tblgen_tests::descriptions::workspace;
use tblgen_tests::values::launch::{Launch, packed, unpacked};

use crate::files;
use crate::opencl::{OURS, Trial, check, eighths, floats, singles};

fn bytes(rng: &mut Rng, count: usize) -> Vec<u8> {
    (0..count).map(|_| rng.u8(..)).collect()
}

/// Where each of `count` runs of up to `longest` items starts, and then where the last ends.
fn starts(rng: &mut Rng, count: usize, longest: usize) -> Vec<usize> {
    std::iter::successors(Some(0), |at| Some(at + rng.usize(..=longest))).take(count + 1).collect()
}

fn bitonic_sort(rng: &mut Rng) -> Trial {
    let mut keys: Vec<_> = (0..256).map(|_| rng.i64(..) >> rng.u32(..64)).collect();
    let launch = Launch::new("bitonic_sort", [128, 1], [64, 1]);
    let launch = launch.buffer(packed(&keys, i64::to_le_bytes));
    keys.chunks_mut(128).for_each(<[_]>::sort_unstable);
    (launch, Some(packed(&keys, i64::to_le_bytes)))
}

fn checksums(rng: &mut Rng) -> Trial {
    let starts = starts(rng, 70, 30);
    let data = bytes(rng, starts[70]);
    let sums = |span: &[usize]| {
        let (mut crc, mut low, mut high) = (!0_u32, 1, 0);
        for &byte in &data[span[0]..span[1]] {
            let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
            crc = (0..8).fold(crc ^ u32::from(byte), shift);
            low = (low + u32::from(byte)) % 65521;
            high = (high + low) % 65521;
        }
        [!crc, ((high << 16) | low).swap_bytes()]
    };
    let expected: Vec<_> = starts.windows(2).flat_map(sums).collect();
    let launch = Launch::new("checksums", [70, 1], [64, 1]).buffer(vec![0; 8 * 70]).buffer(data);
    let launch = launch.buffer(packed(&starts, |start| (start as u64).to_le_bytes()));
    (launch, Some(packed(&expected, u32::to_le_bytes)))
}

fn compact(rng: &mut Rng) -> Trial {
    let samples: Vec<_> = (0..300).map(|_| rng.i16(..)).collect();
    let mut kept: Vec<_> = samples.iter().copied().filter(|&sample| sample > -5000).collect();
    kept.resize(300, 0);
    let launch = Launch::new("compact", [128, 1], [128, 1]).buffer(vec![0; 600]).buffer(vec![0; 4]);
    let launch = launch.buffer(packed(&samples, i16::to_le_bytes)).values("u32:300 i16:-5000");
    (launch, Some(packed(&kept, i16::to_le_bytes)))
}

fn edit_distance(rng: &mut Rng) -> Trial {
    fn distance(a: &[u8], b: &[u8]) -> usize {
        match (a, b) {
            ([x, a @ ..], [y, b @ ..]) if x == y => distance(a, b),
            ([_, rest_a @ ..], [_, rest_b @ ..]) => {
                1 + distance(rest_a, rest_b).min(distance(a, rest_b)).min(distance(rest_a, b))
            }
            _ => a.len() + b.len(),
        }
    }
    let mut word = |_| (0..rng.usize(..12)).map(|_| rng.u8(b'a'..b'd')).collect::<Vec<_>>();
    let (words, query): (Vec<_>, _) = ((0..70).map(&mut word).collect(), b"abcab");
    let expected: Vec<_> = words.iter().map(|word| distance(word, query).min(4) as u16).collect();
    let padded = words.into_iter().flat_map(|word| word.into_iter().chain([0; 12]).take(12));
    let launch = Launch::new("edit_distance", [70, 1], [64, 1]).buffer(vec![0; 140]);
    let launch = launch.buffer(padded.collect()).buffer(query.to_vec()).values("u32:5 u16:3");
    (launch, Some(packed(&expected, u16::to_le_bytes)))
}

fn gravity(rng: &mut Rng) -> Trial {
    let bodies = floats(rng, 4 * 70);
    let pull = |here: &[f32]| {
        let mut sum = [0.0; 4];
        for other in bodies.chunks(4) {
            let way = [0, 1, 2].map(|axis| f64::from(other[axis] - here[axis]));
            let squared = way.iter().map(|part| part * part).sum::<f64>() + 0.5;
            let strength = f64::from(other[3]) / squared.powf(1.5);
            sum.iter_mut().zip(way).for_each(|(sum, part)| *sum += part * strength);
        }
        sum.map(|part| part as f32)
    };
    let expected: Vec<_> = bodies.chunks(4).flat_map(pull).collect();
    let launch = Launch::new("gravity", [128, 1], [64, 1]).buffer(vec![0; 16 * 70]);
    (launch.buffer(singles(&bodies)).values("u32:70 f32:0.5"), Some(singles(&expected)))
}

fn nv12_to_rgba(rng: &mut Rng) -> Trial {
    let (luma, chroma) = (bytes(rng, 22 * 10), bytes(rng, 22 * 5));
    let pixel = |at: usize| {
        let pair = at / 22 / 2 * 22 + at % 22 / 2 * 2;
        let [u, v] = [pair, pair + 1].map(|at| i32::from(chroma[at]) - 128);
        let grey = 298 * (i32::from(luma[at]) - 16) + 128;
        let tints = [409 * v, -100 * u - 208 * v, 516 * u];
        tints.map(|tint| ((grey + tint) >> 8).clamp(0, 255) as u8).into_iter().chain([200])
    };
    let expected = (0..22 * 10).flat_map(pixel).collect();
    let launch = Launch::new("nv12_to_rgba", [32, 16], [16, 8]).buffer(vec![0; 4 * 22 * 10]);
    (launch.buffer(luma).buffer(chroma).values("u16:22 u16:10 u8:200"), Some(expected))
}

fn primality() -> Trial {
    // 2047 passes for the base 2, and 3,215,031,751 for 2 and 7.
    let numbers = [0, 1, 2, 7, 9, 61, 100, 561, 2047, 65537, 3_215_031_751, u32::MAX - 4];
    let is_prime = |n: u32| n > 1 && (2..=n.isqrt()).all(|factor| !n.is_multiple_of(factor));
    let launch = Launch::new("primality", [12, 1], [12, 1]).buffer(vec![9; 12]);
    let expected = numbers.map(|n| u8::from(is_prime(n)));
    (launch.buffer(packed(&numbers, u32::to_le_bytes)), Some(expected.into()))
}

fn quantise(rng: &mut Rng) -> Trial {
    let weights: Vec<_> = (0..70)
        .flat_map(|n| floats(rng, 16).into_iter().map(move |x| x * (n + 1) as f32))
        .collect();
    let block = |own: &[f32]| {
        let peak = own.iter().map(|weight| weight.abs()).fold(0.0, f32::max);
        let exponent = (peak.to_bits() >> 23) as i32 - 129;
        let level = |weight: f32| (weight / 2_f32.powi(exponent)).round_ties_even();
        let nibble = |weight| level(weight).clamp(-8.0, 7.0) as i8 as u8 & 15;
        let pairs = own.chunks(2).map(|pair| nibble(pair[0]) | (nibble(pair[1]) << 4));
        (((exponent + 15) as u16) << 10).to_le_bytes().into_iter().chain(pairs).collect::<Vec<_>>()
    };
    let launch = Launch::new("quantise", [70, 1], [64, 1]).buffer(vec![0; 700]);
    (launch.buffer(singles(&weights)), Some(weights.chunks(16).flat_map(block).collect()))
}

fn scaled_linear(rng: &mut Rng) -> Trial {
    // Each of these as a number, an fp8, an fp4 and a half. No sum of their products is rounded.
    const NUMBERS: [(f32, u8, u8, u16); 4] = [
        (0.5, 0x30, 1, 0x3800),
        (-1.0, 0xb8, 10, 0xbc00),
        (1.5, 0x3c, 3, 0x3e00),
        (-3.0, 0xc4, 13, 0xc200),
    ];
    let mut lines = |depth| (0..16 * depth).map(|_| NUMBERS[rng.usize(..4)]).collect::<Vec<_>>();
    let [x, w, u, v] = [256, 256, 32, 32].map(&mut lines);
    let [x_scales, w_scales] =
        [(); 2].map(|()| (0..128).map(|_| rng.u8(126..130)).collect::<Vec<_>>());
    let scale = |byte: u8| 2_f32.powi(i32::from(byte) - 127);
    let sum = |at: usize| {
        let (i, j) = (at / 16, at % 16);
        let term = |k: usize| {
            let (a, b) = (i * 256 + k, j * 256 + k);
            x[a].0 * scale(x_scales[a / 32]) * w[b].0 * scale(w_scales[b / 32])
        };
        let correction = (0..32).map(|k| u[i * 32 + k].0 * v[j * 32 + k].0);
        (0..256).map(term).chain(correction).sum()
    };
    let expected: Vec<f32> = (0..256).map(sum).collect();
    let launch = Launch::new("scaled_linear", [64, 1], [64, 1]).buffer(vec![0; 1024]);
    let launch = launch.buffer(x.iter().map(|number| number.1).collect()).buffer(x_scales);
    let launch = launch.buffer(w.chunks(2).map(|pair| pair[0].2 | pair[1].2 << 4).collect());
    let [u, v] = [u, v].map(|halves| packed(&halves, |number| number.3.to_le_bytes()));
    (launch.buffer(w_scales).buffer(u).buffer(v).values("u32:2"), Some(singles(&expected)))
}

fn sparse_rows(rng: &mut Rng) -> Trial {
    let starts = starts(rng, 100, 9);
    let columns: Vec<_> = (0..starts[100]).map(|_| rng.u16(..50)).collect();
    let (entries, x, y) = (eighths(rng, starts[100]), eighths(rng, 50), eighths(rng, 100));
    let product = |at: usize| entries[at] * x[usize::from(columns[at])];
    let row = |n: usize| (starts[n]..starts[n + 1]).fold(0.0, |sum, at| sum + product(at));
    let expected: Vec<_> = (0..100).map(|n| row(n) + 0.5 * y[n]).collect();
    let doubles = |values: &[f32]| packed(values, |value| f64::from(value).to_le_bytes());
    let launch = Launch::new("sparse_rows", [128, 1], [64, 1])
        .buffer(doubles(&y))
        .buffer(packed(&starts, |start| (start as u32).to_le_bytes()))
        .buffer(packed(&columns, u16::to_le_bytes))
        .buffer(singles(&entries))
        .buffer(doubles(&x));
    (launch.values("f64:0.5 u32:100"), Some(doubles(&expected)))
}

/// What stack_machine.cl makes of `program`, in the work-item `item`.
fn interpret(program: &[(u8, i16)], item: i32) -> i32 {
    let mut stack: [i32; 32] = std::array::from_fn(|slot| item + slot as i32);
    let (mut top, mut program) = (0, program.iter());
    while let Some(&(opcode, operand)) = program.next() {
        let (under, operand) = ((top + 31) % 32, i32::from(operand));
        let (a, b) = (stack[top], stack[under]);
        let result;
        (top, result) = match opcode {
            0 => ((top + 1) % 32, operand),
            1 => (under, a.wrapping_add(b)),
            2 => (under, a.wrapping_mul(b)),
            3 if operand > 0 => (top, a / operand),
            4 => {
                stack[under] = a;
                (top, b)
            }
            5 if a < 0 => {
                program.by_ref().take(operand as usize & 3).for_each(drop);
                continue;
            }
            6 => (top, a.rotate_left(operand as u32)),
            7 => return !a,
            _ => continue,
        };
        stack[top] = result;
    }
    stack[top]
}

fn stack_machine(rng: &mut Rng) -> Trial {
    // Few programs halt early, and 8 is no opcode.
    let opcode = |rng: &mut Rng| if rng.u8(..12) == 0 { rng.u8(7..9) } else { rng.u8(..7) };
    let programs: Vec<_> = (0..70 * 16).map(|_| (opcode(rng), rng.i16(-300..300))).collect();
    let results: Vec<_> = programs.chunks(16).zip(0..).map(|(own, n)| interpret(own, n)).collect();
    let encoded =
        |(opcode, operand): (u8, i16)| [opcode, 0xff, operand as u8, (operand >> 8) as u8];
    let launch = Launch::new("stack_machine", [70, 1], [64, 1]).buffer(vec![0; 280]);
    let launch = launch.buffer(packed(&programs, encoded)).values("u32:16");
    (launch, Some(packed(&results, i32::to_le_bytes)))
}

fn trial(kernel: &str) -> Trial {
    let rng = &mut Rng::with_seed(1);
    match kernel {
        "bitonic_sort" => bitonic_sort(rng),
        "checksums" => checksums(rng),
        "compact" => compact(rng),
        "edit_distance" => edit_distance(rng),
        "gravity" => gravity(rng),
        "nv12_to_rgba" => nv12_to_rgba(rng),
        "primality" => primality(),
        "quantise" => quantise(rng),
        "scaled_linear" => scaled_linear(rng),
        "sparse_rows" => sparse_rows(rng),
        "stack_machine" => stack_machine(rng),
        _ => panic!("no launch is written for `{kernel}`"),
    }
}

/// Only gravity rounds. Its terms are below 4 and may cancel, so the bound is absolute.
fn close(kernel: &str, expected: &[u8], actual: &[u8]) -> bool {
    let [wanted, got] = [expected, actual].map(|bytes| unpacked(bytes, f32::from_le_bytes));
    kernel == "gravity" && wanted.iter().zip(got).all(|(a, b)| (a - b).abs() < 1e-5)
}

/// llc's passes are no reference here: in `primality` they keep a divergent phi in an SGPR.
#[test]
#[ignore = "needs clang-22 and llc-22"]
fn kernels_compute_their_results_as_generic_mir_and_after_our_passes() {
    check(files(&workspace().join("tests/fixtures/kernels"), "cl"), &[OURS], trial, close);
}
