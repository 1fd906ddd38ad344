// Floating point: signs, rounding, remainders, minima and reductions. Numbers are IEEE 754's of 16,
// 32 and 64 bits, rounded to nearest. An expansion passes on the root's flags only where every
// intermediate result keeps their promises.

#ifndef PRELUDE_LOWERINGS_FLOAT
#define PRELUDE_LOWERINGS_FLOAT

include "prelude/limbs.td"

def Floats : TypeSet<(or (is (element_of $type), s16), (is (element_of $type), s32),
                         (is (element_of $type), s64))>;
def NotFloats : TypeSet<(not (is $type, Floats))>;

def Float : Function<(ins type:$type, text:$number), (as $type, $number)>;
def SignMask : Function<(ins type:$type), (shl 1, (sub (ElementSize $type), 1))>;

// A float in the format of `size` bits.
def FloatResize : Function<(ins value:$x, integer:$size),
  (choose (eq (ElementSize $x), $size), $x,
    (choose (gt (ElementSize $x), $size),
      (as (WithElementSize $x, $size), (G_FPTRUNC $x)),
      (as (WithElementSize $x, $size), (G_FPEXT $x))))>;

// c - a * b, rounded once.
def Residual : Function<(ins value:$c, value:$a, value:$b), (G_FMA (G_FNEG $a), $b, $c)>;

// The fraction, from 1/2 up to 1, and the 32-bit exponent.
def Frexp : Function<(ins value:$x), (as $x, (WithElementSize $x, 32), (G_FFREXP $x))>;

class SubtractByAdding<Instruction subtract, Instruction sum>
    : Lowering<(subtract $a, $b), (keep_flags (sum $a, (G_FNEG $b)))>;
def LowerFSub : SubtractByAdding<G_FSUB, G_FADD>;
def LowerStrictFSub : SubtractByAdding<G_STRICT_FSUB, G_STRICT_FADD>;

def LowerFMad : Lowering<(G_FMAD $a, $b, $c), (keep_flags (G_FADD (G_FMUL $a, $b), $c))>;

// `magnitude` with the sign of `sign`, which has its type.
def MergeSign : Function<(ins value:$magnitude, value:$sign),
  (G_OR (G_AND $magnitude, (as $sign, (sub (SignMask $sign), 1))),
        (G_AND $sign, (as $sign, (SignMask $sign))))>;

// A scalar of `size` bits, up to 32, whose top bit is the sign of `x`.
def SignOnTop : Function<(ins value:$x, integer:$size),
  (do (choose (gt (size_of $x), 32), (High $x), $x):$top,
      (choose (eq (size_of $top), $size), $top,
        (choose (gt (size_of $top), $size),
          (AnyResize (G_LSHR $top, (s32 16)), $size),
          (G_SHL (AnyResize $top, $size), (s32 16)))))>;

// Vectors must have one type.
def LowerFCopySign : Lowering<(G_FCOPYSIGN $a, $b),
  (choose (is $a, Vector), (MergeSign $a, $b),
    (choose (is $a, s64),
      (Pair (Low $a), (MergeSign (High $a), (SignOnTop $b, 32))),
      (MergeSign $a, (SignOnTop $b, (size_of $a)))))>;

// A test whose result is wider than a bit yields 0 or 1.
def FCmpThenExtend : Expansion<(G_FCMP $relation, $a, $b),
  (G_ZEXT (keep_flags (FCmp $relation, $a, $b)))>;
def ClassThenExtend : Expansion<(G_IS_FPCLASS $a, $classes),
  (G_ZEXT (as (WithElementSize $a, 1), (G_IS_FPCLASS $a, $classes)))>;

// Outside strict code the rounding mode is the default, and nothing sees an exception.
foreach op = [G_FRINT, G_FNEARBYINT] in
  def Lower_#op : Lowering<(op $a), (keep_flags (G_INTRINSIC_ROUNDEVEN $a))>;

// Adding 1/2 would carry the number just below 1/2 up to 1. Adding that number instead does not,
// and a tie still rounds up to the next integer.
def LowerRound : Lowering<(G_INTRINSIC_ROUND $a),
  (do (as $a, (sub (float_bits $a, "0.5"), 1)):$almostHalf,
      (G_INTRINSIC_TRUNC (G_FADD $a, (G_FCOPYSIGN $almostHalf, $a))))>;

// The difference is exact. It is a NaN for an infinity, whose fraction is zero.
def LowerFModf : Lowering<(G_FMODF $a),
  (do (G_INTRINSIC_TRUNC $a):$whole,
      (G_SELECT (FCmp FCMP_OEQ, $a, $whole), (Float $a, "0"), (G_FSUB $a, $whole)):$fraction,
      (join (G_FCOPYSIGN $fraction, $a), $whole))>;

// a - trunc(a / b) * b, which is the remainder unless rounding changes the quotient's whole part.
def ApproximateFRem : Expansion<(G_FREM $a, $b),
  (Residual $a, (G_INTRINSIC_TRUNC (G_FDIV $a, $b)), $b)> {
  let When = [(has_flag Afn)];
}

// Long division of the fractions in 64 bits, bringing down 48 of the exponents' difference at a
// time. A digit is then off by less than 1, so what is left is a multiple of the divisor's last
// place that is smaller than the divisor, and exact. The difference is at most 39, 276 or 2,097.
// A zero divisor and an infinite dividend make NaNs on the way.
def ExactFRem : Expansion<(G_FREM $a, $b),
  (do (G_FABS (FloatResize $a, 64)):$x, (G_FABS (FloatResize $b, 64)):$y,
      (unpack $rest, $top, (Frexp $x)),
      (unpack $divisor, $bottom, (Frexp $y)),
      (G_FDIV (Float $x, "1"), $divisor):$inverse,
      (G_SUB $top, $bottom):$left,
      (repeat (choose (is $a, s16), 1, (choose (is $a, s32), 6, 44)):$i,
        (G_SMIN $left, (s32 48)):$shift,
        (assign $left, (G_SUB $left, $shift)),
        (G_FLDEXP $rest, $shift):$shifted,
        (assign $rest,
          (Residual $shifted, (G_INTRINSIC_ROUNDEVEN (G_FMUL $shifted, $inverse)), $divisor))),
      (G_SELECT (FCmp FCMP_OLT, $rest, (Float $x, "0")), (G_FADD $rest, $divisor), $rest):$positive,
      (G_SELECT (FCmp FCMP_OLT, $x, $y), (G_FCANONICALIZE $x),
                (G_FLDEXP $positive, $bottom)):$remainder,
      (G_FCOPYSIGN (FloatResize $remainder, (size_of $a)), $a))>;

// Past the range of `size` bits, every exponent overflows or underflows alike.
foreach op = [G_FLDEXP, G_STRICT_FLDEXP] in
  def ClampExponent_#op : Expansion<(op $a, $n),
    (do (min (size_of $a), 32):$size, (shl 1, (sub $size, 1)):$limit,
        (G_SMIN (G_SMAX $n, (as $n, (sub 0, $limit))), (as $n, (sub $limit, 1))):$clamped,
        (keep_flags (op $a, (AnyResize $clamped, $size))))>;
def ClampExponent : RuleGroup<[ClampExponent_G_FLDEXP, ClampExponent_G_STRICT_FLDEXP]>;

// A value, and 1 if it is known not to be a signalling NaN. Arithmetic yields none.
def WithQuietness : OperandMatcher<!listconcat(
  !foreach(op, [G_FCANONICALIZE, G_FPEXT, G_FPTRUNC, G_SITOFP, G_UITOFP, G_FSQRT],
           Case<(op:$x ?), (outs $x, 1)>),
  !foreach(op, [G_FADD, G_FSUB, G_FMUL, G_FDIV, G_FMINNUM_IEEE, G_FMAXNUM_IEEE, G_FMINNUM,
                G_FMAXNUM, G_FMINIMUMNUM, G_FMAXIMUMNUM],
           Case<(op:$x ?, ?), (outs $x, 1)>),
  !foreach(op, [G_FMA, G_FMAD], Case<(op:$x ?, ?, ?), (outs $x, 1)>),
  [Case<(G_FCONSTANT:$x $bits), (outs $x, 1),
        [(le (bit_and $bits, (sub (SignMask $x), 1)), (float_bits $x, "inf"))]>,
   Case<(Floats $x), (outs $x, 0)>])>;

def Quieted : Function<(ins value:$x, integer:$isQuiet),
  (choose (or (eq $isQuiet, 1), (has_flag Nnan)), $x, (G_FCANONICALIZE $x))>;

// The forms of IEEE 754-2008 ignore only a quiet NaN, and put -0 below +0.
foreach side = ["MIN", "MAX"] in {
  defvar ieee = !cast<Instruction>("G_F"#side#"NUM_IEEE");
  foreach name = ["NUM", "IMUMNUM"] in
    def Lower_G_F#side#name : Lowering<
      (!cast<Instruction>("G_F"#side#name) (WithQuietness $a, $p), (WithQuietness $b, $q)),
      (keep_flags (ieee (Quieted $a, $p), (Quieted $b, $q)))>;

  def Lower_G_F#side#IMUM : Lowering<(!cast<Instruction>("G_F"#side#"IMUM") $a, $b),
    (do (keep_flags (ieee $a, $b)):$number,
        (choose (has_flag Nnan), $number,
          (G_SELECT (FCmp FCMP_ORD, $a, $b), $number, (Float $a, "nan"))))>;
}

// Reductions take the elements in order.
class FoldFloats<Instruction op> : Function<(ins values:$items),
  (do (at $items, 0):$total,
      (repeat (sub (length $items), 1):$i,
        (assign $total, (keep_flags (op $total, (at $items, (add $i, 1)))))),
      $total)>;
foreach name = ["FADD", "FMUL", "FMIN", "FMAX", "FMINIMUM", "FMAXIMUM"] in {
  defvar suffix = !if(!or(!eq(name, "FMIN"), !eq(name, "FMAX")), "NUM", "");
  def Fold#name : FoldFloats<!cast<Instruction>("G_"#name#suffix)>;
  def Lower_G_VECREDUCE_#name : Lowering<(!cast<Instruction>("G_VECREDUCE_"#name) $vector),
    (!cast<Function>("Fold"#name) (as (element_of $vector), (G_UNMERGE_VALUES $vector)))>;
}
foreach name = ["FADD", "FMUL"] in
  def Lower_G_VECREDUCE_SEQ_#name
      : Lowering<(!cast<Instruction>("G_VECREDUCE_SEQ_"#name) $start, $vector),
    (!cast<Function>("Fold"#name) (join $start, (as $start, (G_UNMERGE_VALUES $vector))))>;

#endif
