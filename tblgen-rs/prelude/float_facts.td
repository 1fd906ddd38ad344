// What rules can tell about a float from the instruction that makes it.

#ifndef PRELUDE_FLOAT_FACTS
#define PRELUDE_FLOAT_FACTS

include "prelude/lowerings/float.td"

// These take the bits of a constant, whose format is that of an element of $type.
def MagnitudeBits : Function<(ins type:$type, integer:$bits),
  (bit_and $bits, (sub (SignMask $type), 1))>;
def LeastNormalBits : Function<(ins type:$type), (lowest_bit (float_bits $type, "inf"))>;
def IsNormal : Function<(ins type:$type, integer:$bits),
  (and (ge (MagnitudeBits $type, $bits), (LeastNormalBits $type)),
       (lt (MagnitudeBits $type, $bits), (float_bits $type, "inf")))>;
def IsNormalOrZero : Function<(ins type:$type, integer:$bits),
  (or (IsNormal $type, $bits), (eq (MagnitudeBits $type, $bits), 0))>;
// An integer that is in the same order as the float.
def FloatRank : Function<(ins type:$type, integer:$bits),
  (choose (ge $bits, (SignMask $type)), (sub (SignMask $type), $bits), $bits)>;

// The bits of a constant, or of every element of a vector.
def FloatSplat : OperandMatcher<[
  Case<(G_FCONSTANT $bits), (outs $bits)>,
  Case<(each_element:$vector (G_FCONSTANT:$pieces $bits)), (outs $bits),
       [(eq (length $pieces), (count_of $vector)),
        (eq (type_of (at $pieces, 0)), (element_of $vector))]>]>;

// A float that is no signalling NaN, nor a denormal that the mode would flush from a result.
// Arithmetic yields none of those.
def ArithmeticResult : OperandMatcher<!listconcat(
  !foreach(op, [G_FCANONICALIZE, G_FPEXT, G_FPTRUNC, G_SITOFP, G_UITOFP, G_FSQRT, G_FEXP2, G_FLOG2,
                G_FFLOOR, G_FCEIL, G_INTRINSIC_TRUNC, G_INTRINSIC_ROUNDEVEN],
           Case<(op:$x ?), (outs $x)>),
  !foreach(op, [G_FADD, G_FSUB, G_FMUL, G_FDIV, G_FLDEXP, G_FMINNUM_IEEE, G_FMAXNUM_IEEE, G_FMINNUM,
                G_FMAXNUM, G_FMINIMUMNUM, G_FMAXIMUMNUM, G_FMINIMUM, G_FMAXIMUM],
           Case<(op:$x ?, ?), (outs $x)>),
  !foreach(op, [G_FMA, G_FMAD], Case<(op:$x ?, ?, ?), (outs $x)>),
  [Case<(FloatSplat:$x $bits), (outs $x),
        [(or (IsNormalOrZero $x, $bits),
             (eq (MagnitudeBits $x, $bits), (float_bits $x, "inf")))]>])>;

#endif
