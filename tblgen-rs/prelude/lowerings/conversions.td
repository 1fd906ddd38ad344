// Conversions of scalars between integers and floats, and between floats, from those of 32 bits.
// All are correctly rounded.
//
// Several round twice, first "to odd": the bits that are cut off set the lowest that stays. With
// two bits to spare, the second rounding then gives what a single one would have.

#ifndef PRELUDE_LOWERINGS_CONVERSIONS
#define PRELUDE_LOWERINGS_CONVERSIONS

include "prelude/lowerings/float.td"
include "prelude/lowerings/words.td"

def HighRoundedToOdd : Function<(ins value:$x), (G_OR (High $x), (G_UMIN (Low $x), (s32 1)))>;

def HalfToDouble : Expansion<(s64 (G_FPEXT s16:$a)), (keep_flags (G_FPEXT (s32 (G_FPEXT $a))))>;

// The high word has 21 significant bits, which a single holds exactly wherever a half is neither
// zero nor infinite.
def DoubleToHalf : Expansion<(s16 (G_FPTRUNC s64:$a)),
  (G_FPTRUNC (s32 (G_FPTRUNC (Pair (s32 0), (HighRoundedToOdd $a)))))>;

// How far a 64-bit integer can move left without losing a bit, up to 32 places. A signed one can
// until two neighbouring bits differ.
def UnsignedHeadroom : Function<(ins value:$x), (s32 (G_CTLZ (High $x)))>;
def SignedHeadroom : Function<(ins value:$x),
  (s32 (G_CTLZ (G_XOR (High $x), (G_FSHR (High $x), (Low $x), (s32 31)))))>;

// An unsigned integer of over 64 bits as a float: its leading 64 bits, scaled.
def WideToFloat : Function<(ins value:$x, type:$type),
  (do (sub (size_of $x), 64):$extra,
      (G_UMIN (s32 (G_CTLZ $x)), (s32 $extra)):$shift,
      (G_SHL $x, $shift):$normal,
      (ICmp ICMP_NE, (G_SHL $normal, (s32 64)), (as $x, 0)):$inexact,
      (G_OR (s64 (G_TRUNC (G_LSHR $normal, (s32 $extra)))), (s64 (G_ZEXT $inexact))):$leading,
      (G_FLDEXP (as $type, (G_UITOFP $leading)), (G_SUB (s32 $extra), $shift)))>;

multiclass IntegerToFloat<Instruction op, string one, Function headroom> {
  def Bit : Expansion<(op s1:$a),
    (G_SELECT $a, (Float (type_at 0), one), (Float (type_at 0), "0"))>;

  // An integer that a single must round is too large for a half anyway.
  def Half : Expansion<(s16 (op $a)), (G_FPTRUNC (s32 (op $a)))>;

  def Single : Expansion<(s32 (op s64:$a)),
    (do (headroom $a):$shift,
        (G_FLDEXP (s32 (op (HighRoundedToOdd (G_SHL $a, $shift)))), (G_SUB (s32 32), $shift)))>;

  // Both words convert exactly, and their sum is rounded once.
  def Double : Expansion<(s64 (op s64:$a)),
    (G_FMA (s64 (op (High $a))), (s64 "0x1p32"), (s64 (G_UITOFP (Low $a))))>;
}
defm UnsignedTo : IntegerToFloat<G_UITOFP, "1", UnsignedHeadroom>;
defm SignedTo : IntegerToFloat<G_SITOFP, "-1", SignedHeadroom>;

def WideUnsignedToFloat : Expansion<(G_UITOFP $a), (WideToFloat $a, (type_at 0))>;
def WideSignedToFloat : Expansion<(G_SITOFP $a),
  (do (SpreadSign $a):$sign,
      (G_FCOPYSIGN (WideToFloat (FlipBySign $a, $sign), (type_at 0)), (AnyResize $sign, 32)))>;

def BitToFloat : RuleGroup<[UnsignedToBit, SignedToBit]>;
// For integers of 64 bits or more.
def LongToFloat : RuleGroup<[UnsignedToHalf, SignedToHalf, UnsignedToSingle, SignedToSingle,
                             UnsignedToDouble, SignedToDouble, WideUnsignedToFloat,
                             WideSignedToFloat]>;

// A whole number is high * 2^32 + low, with low from 0 up to 2^32. A double holds any such low; a
// single does if the number is not negative, as low is then some of its own bits.
class FloatToWords<Instruction op> : Function<(ins value:$x),
  (do (G_INTRINSIC_TRUNC $x):$whole,
      (G_FFLOOR (G_FMUL $whole, (Float $x, "0x1p-32"))):$high,
      (Pair (s32 (G_FPTOUI (G_FMA $high, (Float $x, "-0x1p32"), $whole))), (s32 (op $high))))>;
def UnsignedWords : FloatToWords<G_FPTOUI>;
def SignedWords : FloatToWords<G_FPTOSI>;

// Every finite half fits 32 bits.
def HalfToUnsigned : Expansion<(G_FPTOUI s16:$a), (G_ZEXT (s32 (G_FPTOUI $a)))>;
def HalfToSigned : Expansion<(G_FPTOSI s16:$a), (G_SEXT (s32 (G_FPTOSI $a)))>;

def FloatToUnsigned64 : Expansion<(s64 (G_FPTOUI $a)), (UnsignedWords $a)>;
def DoubleToSigned64 : Expansion<(s64 (G_FPTOSI s64:$a)), (SignedWords $a)>;

// All significant bits are among the leading 64.
def FloatToWideUnsigned : Expansion<(G_FPTOUI $a),
  (do (G_SMAX (G_SUB (at (Frexp $a), 1), (s32 64)), (s32 0)):$shift,
      (UnsignedWords (G_FLDEXP $a, (G_SUB (s32 0), $shift))):$leading,
      (G_SHL (ZeroResize $leading, (size_of (type_at 0))), $shift))>;

def FloatToSignedByMagnitude : Expansion<(G_FPTOSI $a),
  (do (G_ASHR (SignOnTop $a, 32), (s32 31)):$sign,
      (FlipBySign (as (type_at 0), (G_FPTOUI (G_FABS $a))),
                 (FromLimbs (repeat (LimbCount (type_at 0)):$i, $sign), (type_at 0))))>;

// For integers of 64 bits or more.
def FloatToLong : RuleGroup<[HalfToUnsigned, HalfToSigned, FloatToUnsigned64, DoubleToSigned64,
                             FloatToWideUnsigned, FloatToSignedByMagnitude]>;

// The bits of 2^n, or of infinity if the format ends before that.
def PowerOfTwoBits : Function<(ins type:$type, integer:$n),
  (do (float_bits $type, "1"):$one,
      (min (add $one, (mul $n, (sub (float_bits $type, "2"), $one))), (float_bits $type, "inf")))>;

// Saturation compares with the powers of two at the ends of the range, which are exact.
def LowerFPToUISat : Lowering<(G_FPTOUI_SAT $a),
  (do (type_at 0):$type, (as $a, (G_FCONSTANT (PowerOfTwoBits $a, (size_of $type)))):$limit,
      (G_SELECT (FCmp FCMP_OGE, $a, $limit), (as $type, -1),
        (G_SELECT (FCmp FCMP_OGT, $a, (Float $a, "0")), (as $type, (G_FPTOUI $a)),
                  (as $type, 0))))>;

def LowerFPToSISat : Lowering<(G_FPTOSI_SAT $a),
  (do (type_at 0):$type, (sub (size_of $type), 1):$top,
      (as $a, (G_FCONSTANT (PowerOfTwoBits $a, $top))):$limit,
      (choose (lt $top, 64), (as $type, (shl 1, $top)), (G_SHL (as $type, 1), (s32 $top))):$least,
      (choose (lt $top, 64), (as $type, (sub (shl 1, $top), 1)),
                             (G_XOR $least, (as $type, -1))):$most,
      (G_SELECT (FCmp FCMP_OGE, $a, $limit), $most,
        (G_SELECT (FCmp FCMP_OLE, $a, (G_FNEG $limit)), $least,
          (G_SELECT (FCmp FCMP_ORD, $a, $a), (as $type, (G_FPTOSI $a)), (as $type, 0)))))>;

foreach op = [G_LROUND, G_LLROUND] in
  def Lower_#op : Lowering<(op $a), (G_FPTOSI (G_INTRINSIC_ROUND $a))>;
foreach op = [G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT] in
  def Lower_#op : Lowering<(op $a), (G_FPTOSI (G_INTRINSIC_ROUNDEVEN $a))>;

#endif
