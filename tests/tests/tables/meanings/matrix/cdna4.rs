//! The shapes of twice the depth, and those on scaled blocks.

use pretty_assertions::assert_eq;
use tblgen_runtime::meaning::Bits;

use super::layouts::Layout::Cdna4;
use super::{AS_GIVEN, Product, dense, shifted, small, sparse};

#[test]
fn every_deeper_shape_gives_the_product() {
    dense(Cdna4(16), "f32 f16 f16", 32).check("mfma.f32.16x16x32.f16", "a b c 0 0 0");
    dense(Cdna4(32), "i32 i8 i8", 32).check("mfma.i32.32x32x32.i8", "a b c 0 0 0");
    sparse(Cdna4(32), "f32 bf16 bf16", 32).check("smfmac.f32.32x32x32.bf16", "a b c index 0 0");
    sparse(Cdna4(16), "f32 fp8 bf8", 128).check("smfmac.f32.16x16x128.fp8.bf8", "a b c index 0 0");
    let low = sparse(Cdna4(16), "f32 f16 f16", 64);
    Product { index: shifted(&low.index, 16), ..low }
        .check("V_SMFMAC_F32_16X16X64_F16_e64", "a b index 0 1 c");
}

#[test]
fn an_older_shape_reads_the_newer_eight_bit_floats() {
    dense(Cdna4(16), "f32 bf8 fp8", 32).check("mfma.f32.16x16x32.bf8.fp8", "a b c 0 0 0");
}

/// The exponent of a block of a row of A (4) or of a column of B (5).
fn exponent(matrix: usize, line: usize, block: usize) -> i128 {
    small(matrix, 0, line, block).abs()
}

#[test]
fn each_block_of_each_format_has_its_own_scale() {
    let weight = |i, j, k| 1 << (exponent(4, i, k / 32) + exponent(5, j, k / 32));
    for (width, formats, codes) in
        [(16, "f32 fp8 fp4", "0 4"), (16, "f32 bf6 bf8", "3 1"), (32, "f32 fp6 fp8", "2 0")]
    {
        let depth = 2048 / width;
        let word = |lane| {
            let [a, b] = [4, 5].map(|matrix| 127 + exponent(matrix, lane % width, lane / width));
            Bits::signed(32, a << 8 | b << 16)
        };
        let product = Product::weighted(Cdna4(width), formats, depth, false, AS_GIVEN, weight);
        Product { index: (0..64).map(word).collect(), ..product }.check(
            &format!("mfma.scale.f32.{width}x{width}x{depth}.f8f6f4"),
            &format!("a b c {codes} 1 index 2 index"),
        );
    }
}

#[test]
fn the_least_and_the_greatest_of_each_tiny_format_have_their_values() {
    let given = dense(Cdna4(16), "f32 fp4 fp4", 128);
    let all = |size, count, code: u32| vec![Bits::concat(&vec![Bits::new(size, code); count]); 64];
    for (format, size, code, value) in [
        (2, 6, 1, 0.125),
        (2, 6, 63, -7.5),
        (3, 6, 1, 0.0625),
        (3, 6, 31, 28.0),
        (4, 4, 9, -0.5),
        (4, 4, 7, 6.0_f32),
    ] {
        // B is all ones.
        let (a, b, c) = (all(size, 32, code), all(4, 32, 2), all(32, 4, 0));
        let name = format!("V_MFMA_F32_16X16X128_F8F6F4_f{size}_f4_e64");
        let sums = Product { a, b, c, ..given.clone() }.run(&name, &format!("a b c {format} 4"));
        assert_eq!(sums, all(32, 4, (128.0 * value).to_bits()), "{format} {code}");
    }
}
