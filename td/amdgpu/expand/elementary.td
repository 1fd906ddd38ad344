// Exponentials, logarithms, powers and sines of halves and singles. The hardware has 2^x and log2 x
// to an ulp, and the sine and cosine of an angle in turns. Halves are computed as singles.

include "prelude/float_facts.td"
include "prelude/lowerings.td"
include "legality/modes.td"

// One rounded product is close enough.
def IsCoarse : Condition<(or (has_flag Afn), (is (type_at 0), s16))>;

// The instructions for singles take and give no denormals. That does not matter to a half, which
// is a normal single.
def KeepsDenormals : Function<(ins integer:$side),
  (and (is (type_at 0), s32), (ne (bit_and (SingleDenormalMode), $side), 0))>;

def ToSingle : Function<(ins value:$x), (FloatResize $x, 32)>;
def FromSingle : Function<(ins value:$x), (FloatResize $x, (size_of (type_at 0)))>;

// 2^x = 2^(x + 64) * 2^-64, and log2 x = log2(x * 2^32) - 32.
def Exp2OfSingle : Function<(ins value:$x),
  (choose (KeepsDenormals 2),
    (do (FCmp FCMP_OLT, $x, (s32 "-126")):$isSmall,
        (G_FLDEXP (int_amdgcn_exp2 (G_FADD $x, (G_SELECT $isSmall, (s32 "64"), (s32 "0")))),
                  (G_SELECT $isSmall, (s32 -64), (s32 0)))),
    (int_amdgcn_exp2 $x))>;
def Log2OfSingle : Function<(ins value:$x),
  (choose (KeepsDenormals 1),
    (do (FCmp FCMP_OLT, $x, (s32 "0x1p-126")):$isSmall,
        (G_FSUB (int_amdgcn_log (G_FLDEXP $x, (G_SELECT $isSmall, (s32 32), (s32 0)))),
                (G_SELECT $isSmall, (s32 "32"), (s32 "0")))),
    (int_amdgcn_log $x))>;

def SingleExp2 : Expansion<(G_FEXP2 s32:$a), (Exp2OfSingle $a)>;
def SingleLog2 : Expansion<(G_FLOG2 s32:$a), (Log2OfSingle $a)>;

// b^x = 2^(x log2 b), where high + low is log2 b. Rounding that product would cost an ulp for each
// unit of it, so its whole part goes to the exponent instead. Past 256, the result is the zero or
// infinity that 2^x is, whatever the exponent. A coarse result that may be denormal is the square
// of one that is not.
def CoarseExponential : Function<(ins value:$x, text:$log),
  (choose (KeepsDenormals 2),
    (do (sub (float_bits s32, $log), (LeastNormalBits s32)):$halfLog,
        (int_amdgcn_exp2 (G_FMUL $x, (s32 (G_FCONSTANT $halfLog)))):$root,
        (G_FMUL $root, $root)),
    (int_amdgcn_exp2 (G_FMUL $x, (s32 $log))))>;
class Exponential<Instruction op, string high, string low> : Expansion<(op $a),
  (choose (IsCoarse),
    (FromSingle (CoarseExponential (ToSingle $a), high)),
    (do (unpack $fraction, $n, (SplitProduct $a, high, low)),
        (FCmp FCMP_OGT, (G_FABS $a), (s32 "256")):$isHuge,
        (G_FLDEXP (int_amdgcn_exp2 (G_SELECT $isHuge, $a, $fraction)), $n)))>;
def ExpByExp2 : Exponential<G_FEXP, "0x1.715476p0", "0x1.4ae0cp-26">;
def Exp10ByExp2 : Exponential<G_FEXP10, "0x1.a934fp1", "0x1.2f346ep-24">;

// log x = log2 x * log 2, where high + low is log 2. Both are positive, so an infinity stays one.
class Logarithm<Instruction op, string nearest, string high, string low> : Expansion<(op $a),
  (do (Log2OfSingle (ToSingle $a)):$log,
      (FromSingle (choose (IsCoarse), (G_FMUL $log, (s32 nearest)),
                                      (G_FMA $log, (s32 high), (G_FMUL $log, (s32 low))))))>;
def LogByLog2 : Logarithm<G_FLOG, "0.69314718", "0x1.62e42ep-1", "0x1.efa39ep-25">;
def Log10ByLog2 : Logarithm<G_FLOG10, "0.30103", "0x1.344134p-2", "0x1.09f7ap-26">;

// |x|^y = 2^(y log2|x|). In the legacy multiply a zero wins even over a NaN, as 1^y and x^0 need.
def PowerOfBase : Function<(ins value:$base, value:$y),
  (FromSingle (Exp2OfSingle (int_amdgcn_fmul_legacy (Log2OfSingle (ToSingle $base)), $y)))>;
// Half of an odd power has the fraction 1/2.
def PowByExp2 : Expansion<(G_FPOW OneRegister:$x, $y),
  (do (PowerOfBase (BaseOfPower $x, $y), (ToSingle $y)):$magnitude, (Float $y, "0.5"):$half,
      (FCmp FCMP_OEQ, (int_amdgcn_fract (G_FMUL (G_FABS $y), $half)), $half):$isOdd,
      (G_SELECT $isOdd, (G_FCOPYSIGN $magnitude, $x), $magnitude))>;

// The sign comes from the integer, whose lowest bit a float may not keep.
def PowIByExp2 : Expansion<(G_FPOWI $x, $n),
  (do (choose (is $x, s64), (G_FPOW (G_FABS $x), (s64 (G_SITOFP $n))),
                            (PowerOfBase (G_FABS $x), (s32 (G_SITOFP $n)))):$magnitude,
      (G_FCOPYSIGN $magnitude, (G_AND (SignOnTop $x, 32), (G_SHL (AnyResize $n, 32), (s32 31)))))>;

// x * (high + low), less the whole turns, which would take the place of the fraction's bits. Adding
// 0 keeps their count from being -0, which would lose the sign of sin(-0).
def FractionOfTurn : Function<(ins value:$x, text:$high, text:$low),
  (ProductLess $x, $high, $low, (G_INTRINSIC_ROUNDEVEN (G_FMA $x, (s32 $high), (s32 "0"))))>;

// x / (2 pi), or (x / 2) / pi where halves have registers of their own. There LLVM 22 cannot select
// a fused multiply-add that reads an extended half, which x may be.
class Sinusoid<Instruction op, Intrinsic inTurns> : Expansion<(op $a),
  (choose (IsCoarse),
    (do (choose (has_flag Afn), $a, (ToSingle $a)):$x,
        (FromSingle (inTurns (G_FMUL $x, (Float $x, "0.15915494"))))),
    (inTurns (choose RealTrue16,
      (FractionOfTurn (G_FMUL $a, (s32 "0.5")), "0x1.45f306p-2", "0x1.b9391p-27"),
      (FractionOfTurn $a, "0x1.45f306p-3", "0x1.b9391p-28"))))>;
def SinInTurns : Sinusoid<G_FSIN, int_amdgcn_sin>;
def CosInTurns : Sinusoid<G_FCOS, int_amdgcn_cos>;

def ElementaryFunctions : RuleGroup<[
  DoubleExp, ExpByExp2, DoubleExp10, Exp10ByExp2, DoubleLog, LogByLog2, DoubleLog10, Log10ByLog2,
  PowByExp2, PowByLogarithm, SmallConstantPowI, PowIByExp2, DoubleSin, SinInTurns, DoubleCos,
  CosInTurns]>;
