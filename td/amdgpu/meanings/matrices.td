// The arithmetic that all matrix multiply-adds share. A format is the Name of a MatrixFormat.
//
// AMD documents neither the order of a sum nor where it is rounded. Here the products are added to
// the addend in the order of their depth, each with one rounding to 32 or 64 bits, and denormals
// are kept. So a result is the hardware's wherever no rounding is needed.

#ifndef AMDGPU_MEANINGS_MATRICES
#define AMDGPU_MEANINGS_MATRICES

include "forms/matrix.td"
include "forms/meanings.td"

def SpecIsIntegerFormat : Function<(ins text:$format),
  (or (eq $format, "i32"), (eq $format, "i8"), (eq $format, "iu8"), (eq $format, "iu4"))>;

// CDNA 3's 8-bit floats have no infinity and one zero, and its place is taken by their one NaN.
// Later ones are the Open Compute Project's, whose exponents are biased by one less.
def SpecEightBitFactor : Function<(ins value:$x, text:$format),
  (do (eq $format, "fp8"):$isFp8,
      (sub (choose $isFp8, 8, 16), (choose FnuzFp8, 0, 1)):$bias,
      (zext (scalar 7), $x):$magnitude,
      (SpecWithSign (bvshl (zext s32, $magnitude), (choose $isFp8, 20, 21)), (SpecSign $x)):$tiny,
      (fp_scale $tiny, (sub 127, $bias)):$finite,
      (choose FnuzFp8, (ite (bveq $x, 0x80), (SpecNan s32), $finite),
        (choose $isFp8, (ite (bveq $magnitude, 0x7f), (SpecNan s32), $finite),
                (fp_convert s32, (concat (bv s8, 0), $x), "even"))))>;

// Floats of 6 and 4 bits are all finite. `fp6` and `fp4` have two bits of exponent, and `bf6` three.
def SpecTinyFactor : Function<(ins value:$x, text:$format),
  (do (choose (eq $format, "bf6"), 3, 2):$exponent,
      (sub (size_of $x), 1):$rest,
      (bvshl (zext s32, (zext (scalar $rest), $x)), (sub (add 23, $exponent), $rest)):$magnitude,
      (fp_scale (SpecWithSign $magnitude, (SpecSign $x)), (sub 128, (shl 1, (sub $exponent, 1)))))>;

// A number in the 32 or 64 bits that sums are made in. `xf32` ignores all but ten fraction bits.
def SpecMatrixNumber : Function<(ins value:$x, text:$format),
  (choose (eq $format, "f16"), (fp_convert s32, $x, "even"),
    (choose (eq $format, "bf16"), (concat (bv s16, 0), $x),
      (choose (eq $format, "xf32"), (ite (fp_is_nan $x), $x, (bvand $x, -8192)),
        (choose (eq (size_of $x), 8), (SpecEightBitFactor $x, $format),
          (choose (lt (size_of $x), 8), (SpecTinyFactor $x, $format), $x)))))>;

// The inverse, rounded to nearest even.
def SpecMatrixResult : Function<(ins value:$x, text:$format),
  (choose (eq $format, "f16"), (fp_convert s16, $x, "even"),
    (choose (eq $format, "bf16"),
      (do (bvadd (bvadd $x, 0x7fff), (zext s32, (extract s1, $x, 16))):$rounded,
          (extract s16, (ite (fp_is_nan $x), $x, $rounded), 16)),
      $x))>;

// The numbers of `size` bits in one lane of a factor, as a vector of what sums are made in.
def SpecFactor : Function<(ins value:$x, text:$format, integer:$size, integer:$modifiers),
  (do (div (size_of $x), $size):$count,
      (cast (vector $count, (scalar (max $size, 32))), (concat (repeat (do $count):$i,
        (extract (scalar $size), $x, (mul $i, $size)):$stored,
        (choose (SpecIsIntegerFormat $format),
          (choose (SpecHasBit $modifiers, ModNeg), (sext s32, $stored), (zext s32, $stored)),
          (SpecMatrixNumber
            (choose (SpecHasBit $modifiers, (choose (eq (rem $i, 2), 0), ModNeg, ModNegHigh)),
                    (G_FNEG $stored), $stored),
            $format))))))>;

// The places, from 0 to 3, that set number `key` of `index` gives to the numbers of `factor`.
def SpecSparsePlaces : Function<(ins value:$index, value:$factor, integer:$key),
  (do (vector (count_of $factor), (scalar 2)):$places,
      (extract $places, (SpecAnyExt s32, $index), (rem (mul $key, (size_of $places)), 32)))>;

// A row of A or a column of B. It is dealt out to the vectors `x` of `lanes` in turn, `run` numbers
// at a time.
def SpecMatrixLine : Function<(ins value:$x, values:$lanes, integer:$run),
  (do (length $lanes):$ways,
      (repeat (do $ways):$i, (read_lane $x, (at $lanes, $i))):$parts,
      (repeat (mul $ways, (count_of $x)):$k,
        (div $k, $run):$deal,
        (SpecElement (at $parts, (rem $deal, $ways)),
                     (add (mul (div $deal, $ways), $run), (rem $k, $run)))))>;

// What a sparse row with these places meets of a column: two of every four numbers.
def SpecSparseColumn : Function<(ins values:$column, values:$places),
  (repeat (length $places):$i,
    (slice $column, (mul (div $i, 2), 4), 4):$four,
    (extract s1, (at $places, $i), 0):$isOdd,
    (ite (SpecSign (at $places, $i)), (ite $isOdd, (at $four, 3), (at $four, 2)),
                                      (ite $isOdd, (at $four, 1), (at $four, 0))))>;

// One number of D.
def SpecMatrixSum : Function<
  (ins values:$row, values:$column, value:$addend, text:$format, integer:$saturates),
  (do (SpecIsIntegerFormat $format):$ofIntegers,
      (choose $ofIntegers, (sext s64, $addend), (SpecMatrixNumber $addend, $format)):$sum,
      (repeat (length $row):$k,
        (at $row, $k):$a, (at $column, $k):$b,
        (assign $sum,
          (choose $ofIntegers, (bvadd $sum, (sext s64, (bvmul $a, $b))), (fp_fma $a, $b, $sum)))),
      (choose $ofIntegers,
        (choose (eq $saturates, 0), (zext s32, $sum), (SpecClampSigned $sum, s32)),
        (SpecMatrixResult $sum, $format)))>;

// The addend as a `type`. An inline constant stands for every number of it, of `size` bits. Unless
// it is a small integer, it is written as a float of `spelling` bits, if that is not 0.
def SpecAddend : Function<
  (ins value:$c, type:$type, text:$format, integer:$size, integer:$spelling),
  (choose (not (is_immediate $c)), $c,
    (do (imm_at (join $c), 0):$bits,
        (choose (or (eq $spelling, 0), (and (ge $bits, -16), (le $bits, 64))),
          (bv (scalar $size), $bits),
          (do (fp_convert s32, (bv (scalar $spelling), $bits), "even"):$single,
              (choose (eq $format, "bf16"), (extract s16, $single, 16),
                      (SpecMatrixResult $single, $format)))):$each,
        (concat (repeat (div (size_of $type), $size):$i, $each))))>;

// A lane that is off would have to give its numbers all the same, and nothing says what it holds.
def SpecOfWholeWave : Function<(ins value:$result),
  (SpecIf (bveq (zext s32, (bvpopcount (ballot (bv s1, 1)))), (lane_count)), $result)>;

#endif
