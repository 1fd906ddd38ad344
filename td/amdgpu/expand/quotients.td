// Floating-point quotients and square roots. The hardware gives estimates, which are good to an ulp
// for singles and to about 23 bits for doubles. Newton's method makes them correctly rounded.

include "prelude/lowerings.td"
include "legality/modes.td"

// An estimate r of 1/b, with twice the good bits: r + r (1 - b r).
def BetterInverse : Function<(ins value:$r, value:$b),
  (G_FMA (Residual (Float $b, "1"), $b, $r), $r, $r)>;
def DoubleInverse : Function<(ins value:$b),
  (BetterInverse (BetterInverse (int_amdgcn_rcp $b), $b), $b)>;

// An estimate of a/b from one of 1/b: q + r (a - b q), where q = a r and the residual is exact.
def RefinedQuotient : Function<(ins value:$a, value:$b, value:$r),
  (do (G_FMUL $a, $r):$q, (G_FMA (Residual $a, $b, $q), $r, $q))>;

// The estimate for halves is all but correctly rounded, so leave to use a reciprocal is enough.
def MayEstimateQuotient : Condition<
  (or (and (has_flag Afn), (not (is (type_at 0), s64))),
      (and (has_flag Arcp), (is (type_at 0), s16)))>;

def ApproximateQuotient : Expansion<(G_FDIV $a, $b),
  (keep_flags (G_FMUL $a, (int_amdgcn_rcp $b)))> {
  let When = [(MayEstimateQuotient)];
}

// The inverse of a half is never so near a tie that the estimate would round the other way.
def ApproximateInverse : Expansion<(G_FDIV (G_FCONSTANT $bits), $b),
  (keep_flags (int_amdgcn_rcp (choose (eq $bits, (float_bits $b, "1")), $b, (G_FNEG $b))))> {
  let When = [(or (MayEstimateQuotient), (is $b, s16)),
              (eq (bit_and $bits, (sub (SignMask $b), 1)), (float_bits $b, "1"))];
}

// Refinement turns a zero or infinite operand into a NaN, which `div_fixup` puts right.
def ApproximateDoubleQuotient : Expansion<(G_FDIV s64:$a, $b),
  (do (RefinedQuotient $a, $b, (DoubleInverse $b)):$q,
      (choose (has_flag Ninf), $q, (int_amdgcn_div_fixup $q, $b, $a)))> {
  let When = [(has_flag Afn)];
}

// A quotient of two 11-bit numbers is either halfway between two halves or over 2^-23 of itself
// away. One refinement in singles comes closer than that, and lands on a tie exactly.
def HalfQuotient : Expansion<(G_FDIV s16:$a, $b),
  (do (s32 (G_FPEXT $b)):$divisor,
      (RefinedQuotient (s32 (G_FPEXT $a)), $divisor, (int_amdgcn_rcp $divisor)):$q,
      (int_amdgcn_div_fixup (s16 (G_FPTRUNC $q)), $b, $a))>;

defvar SingleDenormalField = ModeField<4, 2>.Code;

// S_DENORM_MODE sets the mode of the other formats too, so it needs that to be known.
def SetSingleDenormalMode : Function<(ins integer:$mode),
  (choose (and DenormModeInst, (not (OtherModeIsDynamic))),
    (S_DENORM_MODE (add $mode, (mul (OtherDenormalMode), 4))),
    (S_SETREG_IMM32_B32 $mode, SingleDenormalField))>;

// The ISA's division macro. `div_scale` moves the operands to where no step overflows or loses
// bits, `div_fmas` makes the last refinement and scales back before it rounds, and `div_fixup`
// gives the sign and the special cases. A single's residuals may be denormal, and must be kept.
def ScaledOperand : Function<(ins value:$a, value:$b, integer:$isNumerator),
  (as $a, s1, (int_amdgcn_div_scale $a, $b, $isNumerator))>;

def SingleQuotient : Expansion<(G_FDIV s32:$a, $b),
  (do (at (ScaledOperand $a, $b, 0), 0):$d,
      (unpack $n, $isScaled, (ScaledOperand $a, $b, 1)),
      (int_amdgcn_rcp $d):$estimate,
      (or (SingleModeIsDynamic), (ne (SingleDenormalMode), 3)):$mayFlush,
      (choose (SingleModeIsDynamic), (s32 (S_GETREG_B32 SingleDenormalField)), (join)):$saved,
      (choose $mayFlush, (SetSingleDenormalMode 3), (join)),
      (BetterInverse $estimate, $d):$r,
      (RefinedQuotient $n, $d, $r):$q,
      (Residual $n, $d, $q):$rest,
      (choose (SingleModeIsDynamic), (S_SETREG_B32 (at $saved, 0), SingleDenormalField),
        (choose $mayFlush, (SetSingleDenormalMode (SingleDenormalMode)), (join))),
      (int_amdgcn_div_fixup (int_amdgcn_div_fmas $rest, $r, $q, $isScaled), $b, $a))>;

def DoubleQuotient : Expansion<(G_FDIV s64:$a, $b),
  (do (at (ScaledOperand $a, $b, 0), 0):$d,
      (unpack $n, $isScaled, (ScaledOperand $a, $b, 1)),
      (DoubleInverse $d):$r, (G_FMUL $n, $r):$q, (Residual $n, $d, $q):$rest,
      (int_amdgcn_div_fixup (int_amdgcn_div_fmas $rest, $r, $q, $isScaled), $b, $a))>;

def Quotients : RuleGroup<[ApproximateInverse, ApproximateQuotient, ApproximateDoubleQuotient,
                           HalfQuotient, SingleQuotient, DoubleQuotient]>;

// The reciprocal of a huge divisor would be flushed, so that divisor is scaled down first.
def FastQuotient : Expansion<(int_amdgcn_fdiv_fast s32:$a, $b),
  (do (G_SELECT (FCmp FCMP_OGT, (G_FABS $b), (s32 "0x1p96")), (s32 "0x1p-32"), (s32 "1")):$scale,
      (G_FMUL (G_FMUL $a, (int_amdgcn_rcp (G_FMUL $b, $scale))), $scale))>;

def ApproximateSqrt : Expansion<(G_FSQRT s32:$a), (keep_flags (int_amdgcn_sqrt $a))> {
  let When = [(has_flag Afn)];
}

// Tuckerman's test: with neighbours s- and s+, s is the rounded root of x if s s- < x <= s s+.
// Otherwise one of them is. Small numbers are scaled so that no difference is denormal. For a zero,
// an infinity or a NaN, both tests fail and the estimate stands.
def SingleSqrt : Expansion<(G_FSQRT s32:$a),
  (do (FCmp FCMP_OLT, $a, (s32 "0x1p-64")):$isSmall,
      (G_SELECT $isSmall, (G_FMUL $a, (s32 "0x1p96")), $a):$x,
      (int_amdgcn_sqrt $x):$s, (G_ADD $s, (s32 -1)):$below, (G_ADD $s, (s32 1)):$above,
      (s32 "0"):$zero,
      (G_SELECT (FCmp FCMP_OGT, (Residual $x, $above, $s), $zero), $above,
        (G_SELECT (FCmp FCMP_OLE, (Residual $x, $below, $s), $zero), $below, $s)):$root,
      (G_SELECT $isSmall, (G_FMUL $root, (s32 "0x1p-48")), $root))>;

// Goldschmidt's iteration improves g, near sqrt(x), and h, near 1 / (2 sqrt(x)), by the factor
// 1 + (1/2 - g h). Two of Newton's steps, g + h (x - g^2), follow: to an ulp, then to the rounded
// root. Zeros and infinity, for which g would be a NaN, are their own roots.
defvar ZerosAndPositiveInfinity = 0x260;
def DoubleSqrt : Expansion<(G_FSQRT s64:$a),
  (do (FCmp FCMP_OLT, $a, (s64 "0x1p-512")):$isSmall,
      (G_FLDEXP $a, (G_SELECT $isSmall, (s32 512), (s32 0))):$x,
      (int_amdgcn_rsq $x):$estimate, (s64 "0.5"):$half,
      (G_FMUL $x, $estimate):$g, (G_FMUL $estimate, $half):$h,
      (Residual $half, $h, $g):$error,
      (assign $g, (G_FMA $g, $error, $g)),
      (assign $h, (G_FMA $h, $error, $h)),
      (repeat 2:$i, (assign $g, (G_FMA (Residual $x, $g, $g), $h, $g))),
      (G_SELECT (s1 (G_IS_FPCLASS $x, ZerosAndPositiveInfinity)), $x,
        (G_FLDEXP $g, (G_SELECT $isSmall, (s32 -256), (s32 0)))))>;

// The largest finite float is the one before infinity. An estimate is never a signalling NaN.
def ClampedRsq : Expansion<(int_amdgcn_rsq_clamp Floats:$a),
  (do (sub (float_bits $a, "inf"), 1):$largest,
      (G_FMAXNUM_IEEE (G_FMINNUM_IEEE (int_amdgcn_rsq $a), (as $a, (G_FCONSTANT $largest))),
                      (as $a, (G_FCONSTANT (add $largest, (SignMask $a))))))>;
