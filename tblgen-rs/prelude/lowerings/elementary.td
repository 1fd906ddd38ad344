// Exponentials, logarithms, powers and sines of scalars: what their expansions share, and series
// for 64 bits. A constant that needs more than a float's precision is the sum of a `high` part,
// rounded towards zero, and a `low` one.

#ifndef PRELUDE_LOWERINGS_ELEMENTARY
#define PRELUDE_LOWERINGS_ELEMENTARY

include "prelude/lowerings/float.td"

// By Horner's rule, from the highest power down.
class Polynomial<list<string> coefficients> : Function<(ins value:$x),
  !foldl((Float $x, !head(coefficients)), !tail(coefficients), sum, coefficient,
         (G_FMA sum, $x, (Float $x, coefficient)))>;

// x * (high + low) - whole. Where `whole` cancels the product's leading bits, no others are lost.
def ProductLess : Function<(ins value:$x, text:$high, text:$low, value:$whole),
  (G_FMA $x, (Float $x, $low), (G_FMA $x, (Float $x, $high), (G_FNEG $whole)))>;

// x * (high + low), as a fraction of about 1/2 at most and a 32-bit integer. Floats near the bias
// are 1 apart, so adding it rounds to an integer and leaves that in the low bits.
def SplitProduct : Function<(ins value:$x, text:$high, text:$low),
  (do (choose (is $x, s64), (s64 "0x1.8p52"), (s32 "0x1.8p23")):$bias,
      (G_FMA $x, (Float $x, $high), $bias):$biased,
      (join (ProductLess $x, $high, $low, (G_FSUB $biased, $bias)),
            (choose (is $x, s64), (Low $biased),
                                  (G_SUB $biased, (s32 (float_bits $x, "0x1.8p23"))))))>;

// 1 / n!, for n from 0 to 21.
defvar InverseFactorials = [
  "1", "1", "0.5", "0.16666666666666666", "0.041666666666666664", "0.008333333333333333",
  "0.001388888888888889", "0.0001984126984126984", "2.48015873015873e-5", "2.7557319223985893e-6",
  "2.755731922398589e-7", "2.505210838544172e-8", "2.08767569878681e-9", "1.6059043836821613e-10",
  "1.1470745597729725e-11", "7.647163731819816e-13", "4.779477332387385e-14",
  "2.8114572543455206e-15", "1.5619206968586225e-16", "8.22063524662433e-18",
  "4.110317623312165e-19", "1.9572941063391263e-20"];

// b^x = 2^n * e^(f ln 2), where n + f = x log2(b). With |f ln 2| < 0.35, Taylor's series is within
// 2^-57 after the 13th power. Past 2,048, every base overflows or underflows.
def ExpSeries : Polynomial<InverseFactorials[13...0]>;
class DoubleExponential<Instruction op, string high, string low> : Expansion<(op s64:$a),
  (do (s64 "2048"):$limit,
      (G_SELECT (FCmp FCMP_OGT, (G_FABS $a), $limit), (G_FCOPYSIGN $limit, $a), $a):$x,
      (unpack $fraction, $n, (SplitProduct $x, high, low)),
      (G_FLDEXP (ExpSeries (G_FMUL $fraction, (s64 "0.6931471805599453"))), $n))>;
def DoubleExp : DoubleExponential<G_FEXP, "0x1.71547652b82fep0", "0x1.777d0ffda0d24p-56">;
def DoubleExp2 : DoubleExponential<G_FEXP2, "1", "0">;
def DoubleExp10 : DoubleExponential<G_FEXP10, "0x1.a934f0979a371p1", "0x1.7f2495fb7fa6dp-53">;

// With s = f / (2 + f), ln(1 + f) = 2 atanh(s) = 2s + s (2/3 s^2 + 2/5 s^4 + ...), and 2s = f - sf
// lets the exact f lead. For 1 + f within a factor of sqrt(2) of 1, ten terms reach 2^-60.
def AtanhSeries : Polynomial<[
  "0.09523809523809523", "0.10526315789473684", "0.11764705882352941", "0.13333333333333333",
  "0.15384615384615385", "0.18181818181818182", "0.2222222222222222", "0.2857142857142857", "0.4",
  "0.6666666666666666"]>;
def LogOfOnePlus : Function<(ins value:$f),
  (do (G_FDIV $f, (G_FADD $f, (s64 "2"))):$s, (G_FMUL $s, $s):$square,
      (Residual $f, $s, (Residual $f, $square, (AtanhSeries $square))))>;

// log(m * 2^n) = ln(m) * log(e) + n * log(2), where high + low is log(2).
class DoubleLogarithm<Instruction op, string ofE, string high, string low> : Expansion<(op s64:$a),
  (do (unpack $fraction, $exponent, (Frexp $a)),
      (s32 (G_ZEXT (FCmp FCMP_OLT, $fraction, (s64 "0.7071067811865476")))):$doubled,
      (LogOfOnePlus (G_FSUB (G_FLDEXP $fraction, $doubled), (s64 "1"))):$natural,
      (s64 (G_SITOFP (G_SUB $exponent, $doubled))):$n,
      (G_FMA $n, (s64 high), (G_FMA $natural, (s64 ofE), (G_FMUL $n, (s64 low)))):$finite,
      (s64 "0"):$zero, (s64 "inf"):$infinity,
      (G_SELECT (FCmp FCMP_OGT, $a, $zero),
        (G_SELECT (FCmp FCMP_OEQ, $a, $infinity), $infinity, $finite),
        (G_SELECT (FCmp FCMP_OEQ, $a, $zero), (s64 "-inf"), (s64 "nan"))))>;
def DoubleLog : DoubleLogarithm<G_FLOG, "1", "0x1.62e42fefa39efp-1", "0x1.abc9e3b39803fp-56">;
def DoubleLog2 : DoubleLogarithm<G_FLOG2, "1.4426950408889634", "1", "0">;
def DoubleLog10 : DoubleLogarithm<G_FLOG10, "0.4342944819032518", "0x1.34413509f79fep-2",
                                  "0x1.e623e2566b02ep-55">;

// sin(x - n pi), for the n that leaves |r| at about pi/2 or less. Taylor's series is then within
// 2^-59 after the 21st power. Near 2^52, n becomes too coarse to leave such an r: the result then
// means nothing, but is kept from growing.
def SineSeries : Polynomial<InverseFactorials[21, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1]>;
def SineLessHalfTurns : Function<(ins value:$x, value:$n),
  (do (Residual (Residual $x, $n, (s64 "0x1.921fb54442d18p1")),
                $n, (s64 "0x1.1a62633145c07p-53")):$r,
      (G_SELECT (FCmp FCMP_OGT, (G_FABS $r), (s64 "3")), (s64 "0"),
        (G_FMUL $r, (SineSeries (G_FMUL (G_FNEG $r), $r)))))>;

// Whether a float is an odd integer.
def IsOddFloat : Function<(ins value:$x),
  (do (Float $x, "0.5"):$half, (G_FMUL $x, $half):$halved,
      (FCmp FCMP_OEQ, (G_FABS (G_FSUB $halved, (G_INTRINSIC_TRUNC $halved))), $half))>;
def NegateIf : Function<(ins value:$test, value:$x), (G_SELECT $test, (G_FNEG $x), $x)>;

// sin x = (-1)^n sin(x - n pi), and cos x = (-1)^n sin(x - (n - 1/2) pi). Adding 0 keeps n from
// being -0, which would lose the sign of sin(-0).
def NearestHalfTurn : Function<(ins value:$x, text:$offset),
  (G_INTRINSIC_ROUNDEVEN (G_FMA $x, (s64 "0.3183098861837907"), (s64 $offset)))>;
def DoubleSin : Expansion<(G_FSIN s64:$a),
  (do (NearestHalfTurn $a, "0"):$n, (NegateIf (IsOddFloat $n), (SineLessHalfTurns $a, $n)))>;
def DoubleCos : Expansion<(G_FCOS s64:$a),
  (do (NearestHalfTurn $a, "0.5"):$n,
      (NegateIf (IsOddFloat $n), (SineLessHalfTurns $a, (G_FSUB $n, (s64 "0.5")))))>;

def LowerFSinCos : Lowering<(G_FSINCOS $a), (keep_flags (join (G_FSIN $a), (G_FCOS $a)))>;

// x^y is |x|^y, with the sign of x if y is odd. A finite negative x has no fractional power: it
// keeps its sign, so that its logarithm is the NaN.
def BaseOfPower : Function<(ins value:$x, value:$y),
  (choose (has_flag Nnan), (G_FABS $x),
    (G_SELECT (G_OR (FCmp FCMP_OEQ, (G_INTRINSIC_TRUNC $y), $y),
                    (FCmp FCMP_OEQ, $x, (Float $x, "-inf"))), (G_FABS $x), $x))>;
def SignedPower : Function<(ins value:$magnitude, value:$x, value:$y),
  (G_SELECT (IsOddFloat $y), (G_FCOPYSIGN $magnitude, $x), $magnitude)>;

// |x|^y = 2^(y log2|x|), where a zero factor wins even over a NaN: 1^y and x^0 are always 1.
def PowByLogarithm : Expansion<(G_FPOW $x, $y),
  (do (G_FLOG2 (BaseOfPower $x, $y)):$log, (Float $x, "0"):$zero,
      (G_OR (FCmp FCMP_OEQ, $log, $zero), (FCmp FCMP_OEQ, $y, $zero)):$isOne,
      (SignedPower (G_FEXP2 (G_SELECT $isOne, $zero, (G_FMUL $log, $y))), $x, $y))>;

// Squaring and multiplying. Each product adds half an ulp, which every later squaring doubles, so
// this is for small powers only, and halves go through singles.
def SmallConstantPowI : Expansion<(G_FPOWI $a, (G_CONSTANT $n)),
  (choose (eq $n, 0), (Float $a, "1"),
    (do (max $n, (sub 0, $n)):$count, (FloatResize $a, (max (size_of $a), 32)):$x,
        (choose (lt $n, 0), (G_FDIV (Float $x, "1"), $x), $x):$base,
        (do $base):$power,
        (repeat (log2 $count):$i,
          (shr $count, (sub (log2 $count), (add $i, 1))):$reached,
          (assign $power, (G_FMUL $power, $power)),
          (assign $power, (choose (eq (rem $reached, 2), 1), (G_FMUL $power, $base), $power))),
        (FloatResize $power, (size_of $a))))> {
  let When = [(le $n, 16), (ge $n, -16)];
}

#endif
