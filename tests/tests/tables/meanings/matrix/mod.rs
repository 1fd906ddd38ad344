//! Matrix multiply-adds, against products that are computed here. The numbers are small integers,
//! so no order of summing rounds.

mod cdna4;
mod layouts;

use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::meanings::MEANINGS;
use pretty_assertions::assert_eq;
use tblgen_runtime::meaning::{Bits, Machine};
use tblgen_runtime::rules::{Datum, Query};

use self::layouts::Layout::{self, Cdna, Cdna4, Rdna3, Rdna4};
use self::layouts::Place;
use super::{opcode, s};

struct Wave(usize);

impl Machine for Wave {
    fn lane_count(&self) -> u32 {
        self.0 as u32
    }

    fn active_lanes(&self) -> u64 {
        u64::MAX >> (64 - self.0)
    }
}

/// The size of a format, and for floats the bits of their fraction and their exponent's bias.
fn fields(format: &str, layout: Layout) -> (usize, Option<(u32, i128)>) {
    let extra_bias = i128::from(matches!(layout, Cdna(..)));
    match format {
        "f64" => (64, Some((52, 1023))),
        "f32" | "xf32" => (32, Some((23, 127))),
        "f16" => (16, Some((10, 15))),
        "bf16" => (16, Some((7, 127))),
        "fp8" => (8, Some((3, 7 + extra_bias))),
        "bf8" => (8, Some((2, 15 + extra_bias))),
        "fp6" => (6, Some((3, 1))),
        "bf6" => (6, Some((2, 3))),
        "fp4" => (4, Some((1, 1))),
        _ => (format.trim_start_matches(['i', 'u']).parse().unwrap(), None),
    }
}

fn encode(n: i128, (size, float): (usize, Option<(u32, i128)>)) -> Bits {
    let bits = match float {
        Some((fraction, bias)) if n != 0 => {
            let power = n.abs().ilog2();
            let rest = (n.abs() - (1 << power)) << fraction;
            assert_eq!(rest % (1 << power), 0, "{n} is not exact");
            i128::from(n < 0) << (size - 1) | (bias + i128::from(power)) << fraction | rest >> power
        }
        _ => n,
    };
    Bits::signed(size as u32, bits)
}

/// An operand of all lanes, with zeros where nothing is placed.
fn fragment(lanes: usize, numbers: &[(Place, Bits)]) -> Vec<Bits> {
    let size = numbers[0].1.width();
    let count = numbers.iter().map(|((_, at), _)| at + 1).max().unwrap();
    let mut rows = vec![vec![Bits::new(size, 0_u8); count]; lanes];
    numbers.iter().for_each(|((lane, at), bits)| rows[*lane][*at] = bits.clone());
    rows.iter().map(Bits::concat).map(|row| row.zext(row.width().next_multiple_of(32))).collect()
}

/// A number from -3 to 3 that looks random in its arguments.
fn small(matrix: usize, block: usize, i: usize, j: usize) -> i128 {
    let mix = |hash: u64, n: usize| (hash ^ n as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 7;
    i128::from([matrix, block, i, j, 0].into_iter().fold(1, mix) % 7) - 3
}

/// A shape, and its operands and result as a wave holds them.
#[derive(Clone)]
struct Product {
    layout: Layout,
    a: Vec<Bits>,
    b: Vec<Bits>,
    c: Vec<Bits>,
    index: Vec<Bits>,
    d: Vec<Bits>,
}

/// What the instruction does to each number of A and of C before it uses it.
type Changes = [fn(i128) -> i128; 2];
const AS_GIVEN: Changes = [|a| a, |c| c];

impl Product {
    /// `formats` are those of D, A and B.
    fn new(layout: Layout, formats: &str, depth: usize, is_sparse: bool, changes: Changes) -> Self {
        Self::weighted(layout, formats, depth, is_sparse, changes, |_, _, _| 1)
    }

    /// The product of `A[i][k]` and `B[k][j]` counts `weight(i, j, k)` times.
    fn weighted(
        layout: Layout,
        formats: &str,
        depth: usize,
        is_sparse: bool,
        changes: Changes,
        weight: fn(usize, usize, usize) -> i128,
    ) -> Self {
        let formats: Vec<_> = formats.split(' ').map(|name| fields(name, layout)).collect();
        let (width, blocks) = layout.width_and_blocks();
        let stored = if is_sparse { depth / 2 } else { depth };
        let place_of = |i, n: usize| {
            let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3], [0, 3]];
            pairs[(small(3, 0, i, n / 2) + 3) as usize][n % 2]
        };
        let depth_of = |i, n| if is_sparse { n / 2 * 4 + place_of(i, n) } else { n };
        let [mut a, mut b, mut c, mut index, mut d] = [const { Vec::new() }; 5];
        for (block, i) in (0..blocks).flat_map(|block| (0..width).map(move |i| (block, i))) {
            for n in 0..stored {
                for place in layout.factor(formats[1].0, stored, block, i, n) {
                    a.push((place, encode(small(0, block, i, n), formats[1])));
                    index.push((place, Bits::new(2, place_of(i, n))));
                }
            }
            for k in 0..depth {
                for place in layout.factor(formats[2].0, depth, block, i, k) {
                    b.push((place, encode(small(1, block, k, i), formats[2])));
                }
            }
            for j in 0..width {
                let term = |n| {
                    let k = depth_of(i, n);
                    changes[0](small(0, block, i, n)) * small(1, block, k, j) * weight(i, j, k)
                };
                let (addend, place) =
                    (small(2, block, i, j), layout.result(formats[0].0, block, i, j));
                let sum = changes[1](addend) + (0..stored).map(term).sum::<i128>();
                c.push((place, encode(addend, formats[0])));
                d.push((place, encode(sum, formats[0])));
            }
        }
        let [a, b, c, index, d] = [a, b, c, index, d].map(|each| fragment(layout.lanes(), &each));
        Self { layout, a, b, c, index, d }
    }

    /// The result of `name`, whose `operands` are `a`, `b`, `c`, `index` and integers.
    fn run(&self, name: &str, operands: &str) -> Vec<Bits> {
        let (processor, lanes) = match self.layout {
            Cdna(..) => ("gfx942", 64),
            Cdna4(_) => ("gfx950", 64),
            Rdna3(lanes) => ("gfx1100", lanes),
            Rdna4(lanes) => ("gfx1200", lanes),
        };
        let features = SUBTARGETS.select(processor, &format!("+wavefrontsize{lanes}")).unwrap();
        let (mut inputs, mut values) = (Vec::new(), Vec::new());
        for operand in operands.split(' ') {
            let all = [("a", &self.a), ("b", &self.b), ("c", &self.c), ("index", &self.index)];
            inputs.push(match all.into_iter().find(|each| each.0 == operand) {
                Some((_, value)) => {
                    values.push(&value[..]);
                    Datum::Value(s(value[0].width()))
                }
                None => Datum::Int(operand.parse().unwrap()),
            });
        }
        let name = if name.starts_with("V_") { name.into() } else { format!("llvm.amdgcn.{name}") };
        let query = Query::new(opcode(&name).id(), &[], &features);
        let results = [s(self.d[0].width())];
        let program = MEANINGS.program(|id| Opcode::from_id(id).info(), &query, &results, &inputs);
        program.unwrap().run(&mut Wave(lanes), &values).unwrap().remove(0)
    }

    fn check(&self, name: &str, operands: &str) {
        assert_eq!(self.run(name, operands), self.d, "{name} {operands}");
    }
}

fn dense(layout: Layout, formats: &str, depth: usize) -> Product {
    Product::new(layout, formats, depth, false, AS_GIVEN)
}

fn sparse(layout: Layout, formats: &str, depth: usize) -> Product {
    Product::new(layout, formats, depth, true, AS_GIVEN)
}

/// Each lane's bits, moved up by `shift`.
fn shifted(lanes: &[Bits], shift: u32) -> Vec<Bits> {
    lanes
        .iter()
        .map(|bits| Bits::concat([&Bits::new(shift, 0_u8), bits]).zext(bits.width()))
        .collect()
}

#[test]
fn every_layout_and_format_of_mfma_gives_the_product() {
    for (name, width, blocks, formats, depth) in [
        ("f32.32x32x1f32", 32, 2, "f32 f32 f32", 1),
        ("f32.16x16x2bf16", 16, 4, "f32 bf16 bf16", 2),
        ("i32.4x4x4i8", 4, 16, "i32 i8 i8", 4),
        ("f32.32x32x4.xf32", 32, 1, "f32 xf32 xf32", 4),
        ("f32.16x16x16f16", 16, 1, "f32 f16 f16", 16),
        ("f32.16x16x32.bf8.fp8", 16, 1, "f32 bf8 fp8", 32),
        ("f64.16x16x4f64", 16, 1, "f64 f64 f64", 4),
        ("f64.4x4x4f64", 4, 4, "f64 f64 f64", 4),
    ] {
        dense(Cdna(width, blocks), formats, depth).check(&format!("mfma.{name}"), "a b c 0 0 0");
    }
}

#[test]
fn the_controls_of_mfma_choose_the_lanes_that_it_reads() {
    let name = "V_MFMA_F32_16X16X1F32_mac_e64";
    let given = dense(Cdna(16, 4), "f32 f32 f32", 1);
    let from = |lanes: &[Bits], quarters: [usize; 4]| -> Vec<_> {
        quarters.iter().flat_map(|quarter| &lanes[quarter * 16..][..16]).cloned().collect()
    };
    for (controls, a, b) in [
        ("1 1 0", [1, 1, 3, 3], [0, 1, 2, 3]),
        ("2 2 1", [2, 2, 2, 2], [0, 1, 0, 1]),
        ("0 0 2", [0, 1, 2, 3], [2, 3, 2, 3]),
        ("0 0 3", [0, 1, 2, 3], [1, 2, 3, 0]),
        ("0 0 6", [0, 1, 2, 3], [2, 2, 2, 2]),
    ] {
        let moved = Product { a: from(&given.a, a), b: from(&given.b, b), ..given.clone() };
        assert_eq!(given.run(name, &format!("a b c {controls}")), moved.run(name, "a b c 0 0 0"));
    }
}

#[test]
fn modifiers_negate_and_take_magnitudes() {
    // A sum of zero is +0 unless all its terms are -0, which these numbers never give.
    let changed =
        |layout, formats, depth, changes| Product::new(layout, formats, depth, false, changes);
    changed(Cdna(16, 1), "f64 f64 f64", 4, [|a| -a, |c| c])
        .check("V_MFMA_F64_16X16X4F64_mac_e64", "a b c 0 0 1");
    changed(Rdna4(32), "f32 f16 f16", 16, [|a| -a, i128::abs])
        .check("V_WMMA_F32_16X16X16_F16_w32_twoaddr", "11 a 8 b 10 c 0 0");
    changed(Rdna3(64), "f32 f16 f16", 16, [|a| -a, |c| -c.abs()])
        .check("V_WMMA_F32_16X16X16_F16_twoaddr_w64", "8 a 11 b 11 c 0 0");
    changed(Rdna4(64), "i32 iu4 iu4", 32, [|a| a & 15, |c| c])
        .check("wmma.i32.16x16x32.iu4", "0 a -1 b c 0");
}

#[test]
fn an_inline_addend_stands_for_every_element() {
    let of_twos =
        |layout, formats, depth| Product::new(layout, formats, depth, false, [|a| a, |_| 2]);
    of_twos(Cdna(4, 16), "f32 f32 f32", 1)
        .check("V_MFMA_F32_4X4X1F32_e64", &format!("a b {} 0 0 0", 2_f32.to_bits()));
    of_twos(Rdna3(32), "f32 f16 f16", 16).check(
        "V_WMMA_F32_16X16X16_F16_threeaddr_w32",
        &format!("8 a 8 b 8 {} 0 0", 2_f64.to_bits()),
    );
    of_twos(Rdna4(64), "bf16 bf16 bf16", 16)
        .check("V_WMMA_BF16_16X16X16_BF16_w64_threeaddr", "8 a 8 b 8 16384 0 0");
}

#[test]
fn every_layout_and_format_of_wmma_gives_the_product() {
    for lanes in [32, 64] {
        for layout in [Rdna3(lanes), Rdna4(lanes)] {
            dense(layout, "f32 bf16 bf16", 16).check("wmma.f32.16x16x16.bf16", "a b c");
            dense(layout, "i32 iu8 iu8", 16).check("wmma.i32.16x16x16.iu8", "-1 a -1 b c 0");
            dense(layout, "i32 iu4 iu4", 16).check("wmma.i32.16x16x16.iu4", "-1 a -1 b c 0");
        }
        dense(Rdna4(lanes), "f16 f16 f16", 16).check("wmma.f16.16x16x16.f16", "a b c 0");
        dense(Rdna4(lanes), "f32 fp8 bf8", 16).check("wmma.f32.16x16x16.fp8.bf8", "a b c");
    }
}

#[test]
fn a_half_of_each_register_is_chosen_and_only_a_tied_shape_keeps_the_other() {
    let low = dense(Rdna3(32), "f16 f16 f16", 16);
    let high = Product { c: shifted(&low.c, 16), d: shifted(&low.d, 16), ..low.clone() };
    low.check("wmma.f16.16x16x16.f16.tied", "a b c 0");
    high.check("wmma.f16.16x16x16.f16.tied", "a b c -1");
    let untied = high.run("wmma.f16.16x16x16.f16", "a b c -1");
    assert_eq!(untied[5].extract(16, 16), high.d[5].extract(16, 16));
    assert!(!untied[5].extract(0, 16).is_defined());
}

#[test]
fn an_integer_sum_wraps_unless_it_is_clamped() {
    let mut product = dense(Rdna4(32), "i32 iu8 iu8", 16);
    let all = |size, number: i128| vec![Bits::concat(&vec![Bits::signed(size, number); 8]); 32];
    (product.a, product.b, product.c) = (all(8, 255), all(8, 1), all(32, i32::MAX.into()));
    let sum = |operands| product.run("wmma.i32.16x16x16.iu8", operands);
    assert_eq!(sum("0 a 0 b c 0"), all(32, i128::from(i32::MAX) + 16 * 255));
    assert_eq!(sum("0 a 0 b c -1"), all(32, i32::MAX.into()));
    assert_eq!(sum("-1 a 0 b c -1"), all(32, i128::from(i32::MAX) - 16));
}

#[test]
fn a_sparse_factor_meets_the_rows_that_its_index_names() {
    sparse(Cdna(16, 1), "f32 f16 f16", 32).check("smfmac.f32.16x16x32.f16", "a b c index 0 0");
    sparse(Cdna(32, 1), "i32 i8 i8", 32).check("smfmac.i32.32x32x32.i8", "a b c index 0 0");
    for layout in [Rdna4(32), Rdna4(64)] {
        sparse(layout, "f32 f16 f16", 32).check("swmmac.f32.16x16x32.f16", "a b c index");
        for (formats, depth, name) in [
            ("i32 iu8 iu8", 32, "32.iu8"),
            ("i32 iu4 iu4", 32, "32.iu4"),
            ("i32 iu4 iu4", 64, "64.iu4"),
        ] {
            sparse(layout, formats, depth)
                .check(&format!("swmmac.i32.16x16x{name}"), "-1 a -1 b c index 0");
        }
    }
}

#[test]
fn a_key_chooses_a_set_of_indices() {
    let moved = |given: Product, by| Product { index: shifted(&given.index, by), ..given };
    let name = "V_SMFMAC_F32_16X16X32_F16_e64";
    moved(sparse(Cdna(16, 1), "f32 f16 f16", 32), 24).check(name, "a b index 0 3 c");
    sparse(Cdna(16, 1), "f32 f16 f16", 32).check(name, "a b index 1 3 c");
    moved(sparse(Rdna4(32), "f32 fp8 fp8", 32), 16)
        .check("V_SWMMAC_F32_16X16X32_FP8_FP8_w32_twoaddr", "a b c index 1");
    moved(sparse(Rdna4(64), "f32 fp8 fp8", 32), 16)
        .check("V_SWMMAC_F32_16X16X32_FP8_FP8_w64_twoaddr", "a b c index 2");
}
