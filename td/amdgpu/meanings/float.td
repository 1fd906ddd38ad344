// What the floating-point intrinsics compute, after the ISA manuals.

#ifndef AMDGPU_MEANINGS_FLOAT
#define AMDGPU_MEANINGS_FLOAT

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
def int_amdgcn_exp2_Meaning : SpecEstimated<int_amdgcn_exp2, (fp_exp2 $x)>;
def int_amdgcn_log_Meaning : SpecEstimated<int_amdgcn_log, (fp_log2 $x)>;

// Where the fraction is all ones, the reciprocal lies just above a tie that Newton's method cannot
// cross. The manuals' division is correctly rounded, so the estimate is taken to be exact there.
def int_amdgcn_rcp_Meaning : Meaning<(int_amdgcn_rcp $a),
  (do (fp_div "1", (SpecEstimateInput $a)):$exact,
      (ite (bveq (zext (scalar (SpecFractionSize $a)), $a), -1),
           (SpecEstimateOutput $exact, $a), (SpecEstimate $exact, $a)))>;

// The roots of some halves lie within 0.01 ulp of a tie. LLVM uses this estimate alone for a
// correctly rounded root of a half, so it is taken to be that.
def int_amdgcn_sqrt_Meaning : Meaning<(int_amdgcn_sqrt $a),
  (do (fp_sqrt (SpecEstimateInput $a)):$exact,
      (choose (is $a, s16), (SpecEstimateOutput $exact, $a), (SpecEstimate $exact, $a)))>;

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

// The instructions for minimum and maximum. In IEEE mode a signalling NaN wins, and is quieted.
// Otherwise any NaN loses; of two, the second is passed on, which only gfx12 quiets.
foreach name = ["MIN", "MAX"] in
  def SpecMachine#name : Function<(ins value:$a, value:$b),
    (cast $a, (concat (repeat (count_of $a):$i,
      (SpecElement $a, $i):$x, (SpecElement $b, $i):$y,
      (choose (and IeeeModeBit, (eq (setting "mode.ieee", 1), 1)),
        (!cast<Opcode>("G_F"#name#"NUM_IEEE") $x, $y),
        (ite (bvand (fp_is_nan $x), (fp_is_nan $y)), (choose IeeeModeBit, $y, (SpecNan $x)),
             (!cast<Opcode>("G_F"#name#"IMUMNUM") $x, $y))))))>;

// The greater of the two that are left without the greatest. With a NaN, the least of the three.
foreach op = [int_amdgcn_fmed3, G_AMDGPU_FMED3] in
  def op#_Meaning : SpecTernaryFloat<!cast<string>(op),
    (do (SpecMachineMAX $x, $y):$greater, (SpecMachineMAX $greater, $z):$greatest,
        (ite (bvor (bvor (fp_is_nan $x), (fp_is_nan $y)), (fp_is_nan $z)),
             (SpecMachineMIN (SpecMachineMIN $x, $y), $z),
             (ite (fp_eq $greatest, $x), (SpecMachineMAX $y, $z),
                  (ite (fp_eq $greatest, $y), (SpecMachineMAX $x, $z), $greater))))>;

// A direction meets the face of its longest coordinate; of equals, the last.
def SpecOutweighs : Function<(ins value:$x, value:$y),
  (s1 (G_FCMP FCMP_OGE, (SpecMagnitude $x), (SpecMagnitude $y)))>;
class SpecCube<string name, dag onX, dag onY, dag onZ> : SpecTernaryFloat<"int_amdgcn_cube"#name,
  (ite (bvand (SpecOutweighs $z, $x), (SpecOutweighs $z, $y)), onZ,
       (ite (SpecOutweighs $y, $x), onY, onX))>;
def SpecBySide : Function<(ins value:$axis, value:$ahead, value:$behind),
  (ite (fp_lt $axis, "0"), $behind, $ahead)>;
def int_amdgcn_cubeid_Meaning : SpecCube<"id", (SpecBySide $x, (s32 "0"), (s32 "1")),
  (SpecBySide $y, (s32 "2"), (s32 "3")), (SpecBySide $z, (s32 "4"), (s32 "5"))>;
def int_amdgcn_cubesc_Meaning
    : SpecCube<"sc", (SpecBySide $x, (G_FNEG $z), $z), (do $x), (SpecBySide $z, $x, (G_FNEG $x))>;
def int_amdgcn_cubetc_Meaning
    : SpecCube<"tc", (G_FNEG $y), (SpecBySide $y, $z, (G_FNEG $z)), (G_FNEG $y)>;
def int_amdgcn_cubema_Meaning : SpecCube<"ma", (fp_add $x, $x), (fp_add $y, $y), (fp_add $z, $z)>;

// The first 1,201 bits of 2 / pi after the point, in words from the lowest, with zeros below.
defvar SpecTwoOverPi = [
  0xfc7b0000, 0x56033046, 0x1f8d5d08, 0x6bfb5fb1, 0x8a5292ea, 0x3d0739f7, 0xebe5f17b, 0x7527bac7,
  0x9e5fea2d, 0x4f463f66, 0x27cb09b7, 0x6d367ecf, 0x5a0a6d1f, 0xef2f118b, 0xde05980f, 0x1ff897ff,
  0xbdf9283b, 0x9c845f8b, 0x835339f4, 0x3991d639, 0xb45f7e41, 0xe99c7026, 0x2ebb4484, 0xe88235f5,
  0xb129a73e, 0xfe1deb1c, 0x09d1921c, 0x06492eea, 0x424dd2e0, 0xb7246e3a, 0xdebbc561, 0xfe5163ab,
  0x3c439041, 0xdb629599, 0xf534ddc0, 0xfc2757d1, 0x4e441529, 0xa2f9836e];

// 53 of those bits at their weight, after skipping $index such pieces and the bits whose product
// with $a is whole. For the largest angles they are scaled by 2^128, lest they be denormal.
def int_amdgcn_trig_preop_Meaning : Meaning<(int_amdgcn_trig_preop $a, $index),
  (do (zext s32, (bvlshr (SpecMagnitude $a), 52)):$exponent,
      (bvadd (bvmul (bvand $index, 31), 53),
             (ite (bvult 1077, $exponent), (bvsub $exponent, 1077), 0)):$skipped,
      !dag(concat, !foreach(word, SpecTwoOverPi, (bv s32, word)), ?):$all,
      (zext s64, (bvlshr (bvshl $all, $skipped), (sub (size_of $all), 53))):$piece,
      (fp_scale (fp_from_int s64, $piece),
                (bvsub (ite (bvult $exponent, 1968), (bv s32, -53), 75), $skipped)))>;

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

#endif
