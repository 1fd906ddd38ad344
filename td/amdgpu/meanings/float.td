// What the floating-point intrinsics compute, after the ISA manuals.

include "prelude/meanings/generic.td"

// The transcendental unit flushes denormal singles whatever the mode, and follows it for the rest.
def SpecEstimateInput : Function<(ins value:$x),
  (fp_convert s64, (choose (is $x, s32), (SpecFlushed $x), (flush_input $x)), "even")>;
def SpecEstimateOutput : Function<(ins value:$wide, value:$input),
  (do (fp_convert $input, $wide, "even"):$rounded,
      (SpecRounded (choose (is $input, s32), (SpecFlushed $rounded), $rounded), $input))>;

// Its results are good to 0.51 ulp for a half, 1 ulp for a single and 2^29 for a double. This moves
// the 64-bit result by no more than rounding leaves of that.
def SpecEstimate : Function<(ins value:$exact, value:$input),
  (SpecEstimateOutput (approximate $exact, (shl 1, (choose (is $input, s32), 28, 29))), $input)>;

class SpecEstimated<Intrinsic intrinsic, dag exact> : Meaning<(intrinsic $a),
  (do (SpecEstimateInput $a):$x, (SpecEstimate exact, $a))>;
def int_amdgcn_rsq_Meaning : SpecEstimated<int_amdgcn_rsq, (fp_div "1", (fp_sqrt $x))>;
def int_amdgcn_sqrt_Meaning : SpecEstimated<int_amdgcn_sqrt, (fp_sqrt $x)>;
def int_amdgcn_exp2_Meaning : SpecEstimated<int_amdgcn_exp2, (fp_exp2 $x)>;
def int_amdgcn_log_Meaning : SpecEstimated<int_amdgcn_log, (fp_log2 $x)>;

// Where the fraction is all ones, the reciprocal lies just above a tie that Newton's method cannot
// cross. The manuals' division is correctly rounded, so the estimate is taken to be exact there.
def int_amdgcn_rcp_Meaning : Meaning<(int_amdgcn_rcp $a),
  (do (fp_div "1", (SpecEstimateInput $a)):$exact,
      (ite (bveq (zext (scalar (SpecFractionSize $a)), $a), -1),
           (SpecEstimateOutput $exact, $a), (SpecEstimate $exact, $a)))>;

// The angle is in turns.
def SpecRadians : Function<(ins value:$turns), (fp_mul (fp_rem $turns, "1"), "6.283185307179586")>;
def int_amdgcn_sin_Meaning : SpecEstimated<int_amdgcn_sin, (fp_sin (SpecRadians $x))>;
def int_amdgcn_cos_Meaning : SpecEstimated<int_amdgcn_cos, (fp_cos (SpecRadians $x))>;

// An infinity becomes the largest finite number of its sign, and a NaN the positive one.
def int_amdgcn_rsq_clamp_Meaning : Meaning<(int_amdgcn_rsq_clamp $a),
  (do (keep_flags (int_amdgcn_rsq $a)):$root,
      (ite (fp_is_nan $root), (sub (float_bits $a, "inf"), 1),
           (ite (SpecIsInfinite $root), (bvsub $root, 1), $root)))>;

// Good to 2.5 ulp, and only for normal numbers.
def int_amdgcn_fdiv_fast_Meaning : Meaning<(int_amdgcn_fdiv_fast $a, $b),
  (do (fp_div $a, $b):$quotient,
      (SpecUnless (bvor (bvor (SpecIsDenormalOrZero $a), (SpecIsDenormalOrZero $b)),
                        (SpecIsDenormalOrZero $quotient)),
                  $quotient))>;

// x - floor(x), which stays below 1.
def int_amdgcn_fract_Meaning : SpecUnaryFloat<"int_amdgcn_fract",
  (do (fp_sub $x, (fp_round $x, "down")):$part,
      (ite (fp_eq $part, "1"), (sub (float_bits $x, "1"), 1), $part))>;

def int_amdgcn_frexp_mant_Meaning
    : SpecUnaryFloat<"int_amdgcn_frexp_mant", (fp_scale $x, (bvsub 0, (fp_exponent $x)))>;
def int_amdgcn_frexp_exp_Meaning
    : Meaning<(int_amdgcn_frexp_exp $a), (sext (type_at 0), (fp_exponent (flush_input $a)))>;

def int_amdgcn_class_Meaning : Meaning<(int_amdgcn_class $a, $wanted),
  (do (concat (repeat 10:$i, (s1 (G_IS_FPCLASS $a, (shl 1, $i))))):$classes,
      (bvne (bvand (zext $wanted, $classes), $wanted), 0))>;

def SpecHalfTowardsZero : Function<(ins value:$x),
  (flush_output (fp_convert s16, (flush_input $x), "zero"))>;
def int_amdgcn_cvt_pkrtz_Meaning : Meaning<(int_amdgcn_cvt_pkrtz $a, $b),
  (cast (type_at 0), (concat (SpecHalfTowardsZero $a), (SpecHalfTowardsZero $b)))>;

// Direct3D 9's rule: zero times anything is +0.
def SpecEitherIsZero : Function<(ins value:$x, value:$y), (bvor (fp_eq $x, "0"), (fp_eq $y, "0"))>;
def int_amdgcn_fmul_legacy_Meaning : SpecBinaryFloat<"int_amdgcn_fmul_legacy",
  (ite (SpecEitherIsZero $x, $y), "0", (fp_mul $x, $y))>;
def int_amdgcn_fma_legacy_Meaning : SpecTernaryFloat<"int_amdgcn_fma_legacy",
  (ite (SpecEitherIsZero $x, $y), (fp_add $z, "0"), (fp_fma $x, $y, $z))>;

def int_amdgcn_fmad_ftz_Meaning : SpecTernaryFloat<"int_amdgcn_fmad_ftz",
  (SpecFlushed (fp_add (SpecFlushed (fp_mul (SpecFlushed $x), (SpecFlushed $y))),
                       (SpecFlushed $z)))>;

// With a NaN among them, the least of the three.
foreach op = [int_amdgcn_fmed3, G_AMDGPU_FMED3] in
  def op#_Meaning : SpecTernaryFloat<!cast<string>(op),
    (do (G_FMINNUM $x, $y):$lesser,
        (ite (bvor (bvor (fp_is_nan $x), (fp_is_nan $y)), (fp_is_nan $z)), (G_FMINNUM $lesser, $z),
             (G_FMAXNUM $lesser, (G_FMINNUM (G_FMAXNUM $x, $y), $z))))>;

// The steps of a division. They look at exponent fields, and scale by 2^64 or 2^128.
def SpecExponentField : Function<(ins value:$x),
  (zext s32, (bvlshr (SpecMagnitude $x), (SpecFractionSize $x)))>;
def SpecBias : Function<(ins type:$type), (shr (float_bits $type, "1"), (SpecFractionSize $type))>;
def SpecDivisionScale : Function<(ins type:$type), (mul (size_of $type), 2)>;

// Both operands are scaled alike unless the quotient is near an end of the range. Then the flag is
// set, and only one is, towards the middle. Where both 1/b and a/b are denormal the manuals scale b
// up, which would overflow: down is what leaves a quotient.
def int_amdgcn_div_scale_Meaning
    : Meaning<(int_amdgcn_div_scale $numerator, $denominator, $isNumerator),
  (do (flush_input $numerator):$a, (flush_input $denominator):$b,
      (SpecBias $a):$bias, (SpecDivisionScale $a):$up, (sub 0, $up):$down,
      (bvsub (SpecExponentField $a), (SpecExponentField $b)):$gap,
      (bvsle (choose (is $a, s32), 96, 768), $gap):$isHuge,
      (bvand (SpecIsDenormalOrZero (fp_div $a, $b)), (bvnot (SpecIsInfinite $b))):$isTiny,
      (SpecIsDenormalOrZero (fp_div "1", $b)):$inverseIsTiny,
      (bvor (SpecIsDenormalOrZero $b),
            (bvule (SpecExponentField $a), (choose (is $a, s32), 23, 53))):$isSmall,
      (ite $inverseIsTiny, (bv s32, $down), (ite $isSmall, (bv s32, $up), 0)):$both,
      (ite $inverseIsTiny, (bv s32, 0), $up):$raise,
      (choose (ne $isNumerator, 0),
        (fp_scale $a, (ite $isHuge, 0, (ite $isTiny, $raise, $both))),
        (fp_scale $b, (ite $isHuge, $up, (ite $isTiny, (bvsub $raise, $up), $both)))):$scaled,
      (join (ite (SpecEitherIsZero $a, $b), (SpecNan $a), $scaled), (bvor $isHuge, $isTiny)))>;

// With the flag, it undoes `div_scale`: the estimate `c` of the quotient tells in which direction.
// Its inputs are never flushed.
def int_amdgcn_div_fmas_Meaning : Meaning<(int_amdgcn_div_fmas $a, $b, $c, $isScaled),
  (do (bv s32, (SpecDivisionScale $a)):$up,
      (ite (bvult (SpecBias $c), (SpecExponentField $c)), $up, (bvsub 0, $up)):$back,
      (flush_output (fp_fma_scaled $a, $b, $c, (ite $isScaled, $back, 0))))>;

// The quotient with its sign, or what IEEE 754 says if an operand is special. Finite operands leave
// a NaN only by overflowing.
def int_amdgcn_div_fixup_Meaning
    : Meaning<(int_amdgcn_div_fixup $quotient, $denominator, $numerator),
  (do (flush_input $numerator):$a, (flush_input $denominator):$b,
      (bvor (SpecEitherIsZero $a, $b),
            (bvnot (bvand (fp_lt (SpecMagnitude $a), "inf"),
                          (fp_lt (SpecMagnitude $b), "inf")))):$isSpecial,
      (bvslt (bvsub (SpecExponentField $a), (SpecExponentField $b)),
             (sub 0, (add (SpecBias $a), (SpecFractionSize $a)))):$underflows,
      (ite $underflows, "0", (ite (fp_is_nan $quotient), "inf", $quotient)):$magnitude,
      (flush_output (ite $isSpecial, (fp_div $a, $b),
                         (SpecWithSign $magnitude, (bvxor (SpecSign $a), (SpecSign $b))))))>;
