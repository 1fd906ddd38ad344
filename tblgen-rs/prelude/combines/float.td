// Target-independent combines of floats. Including this file turns them on. Each is exact, unless
// it names the flag that allows it. The sign of a NaN that arithmetic yields is not defined.

#ifndef PRELUDE_COMBINES_FLOAT
#define PRELUDE_COMBINES_FLOAT

include "prelude/combines.td"
include "prelude/float_facts.td"

def NegOfNeg : Identity<(G_FNEG (G_FNEG $a)), (do $a)>;
def AbsOfAbs : Identity<(G_FABS (G_FABS:$magnitude ?)), (do $magnitude)>;
def AbsOfNeg : Identity<(G_FABS (G_FNEG $a)), (G_FABS $a)>;

def NeverHolds : Identity<(G_FCMP FCMP_FALSE, ?, ?), (as (type_at 0), 0)>;
def AlwaysHolds : Identity<(G_FCMP FCMP_TRUE, ?, ?), (as (type_at 0), 1)>;

// What leaves a number as it is still quiets a NaN and flushes a denormal.
class FloatIdentity<dag pattern, dag body, dag when> : Combine<[PreLegalizer], pattern, body> {
  let When = [when];
}
def IsFloatOne : Function<(ins type:$type, integer:$bits),
  (eq (MagnitudeBits $type, $bits), (float_bits $type, "1"))>;
def WithSignOfBits : Function<(ins value:$x, integer:$bits),
  (choose (ge $bits, (SignMask $x)), (G_FNEG $x), $x)>;
// Adding -0 changes no number, and adding +0 only the sign of a zero.
def AddsNothing : Function<(ins type:$type, integer:$bits),
  (or (eq $bits, (SignMask $type)), (and (eq $bits, 0), (has_flag Nsz)))>;

def AddFloatZero : FloatIdentity<(G_FADD $a, (FloatSplat $zero)), (G_FCANONICALIZE $a),
                                 (AddsNothing $a, $zero)>;
def SubtractFloatZero : FloatIdentity<(G_FSUB $a, (FloatSplat $zero)), (G_FCANONICALIZE $a),
                                      (AddsNothing $a, (bit_xor $zero, (SignMask $a)))>;
let Before = [SubtractFloatZero] in
  def SubtractFromFloatZero : FloatIdentity<(G_FSUB (FloatSplat $zero), $a),
                                            (G_FCANONICALIZE (G_FNEG $a)), (AddsNothing $a, $zero)>;
def MulByFloatOne : FloatIdentity<(G_FMUL $a, (FloatSplat $one)),
  (G_FCANONICALIZE (WithSignOfBits $a, $one)), (IsFloatOne $a, $one)>;
def FmaOfZero : FloatIdentity<(G_FMA $a, $b, (FloatSplat $zero)), (keep_flags (G_FMUL $a, $b)),
                              (AddsNothing $a, $zero)>;
let Before = [FmaOfZero] in
  def FmaByOne : FloatIdentity<(G_FMA $a, (FloatSplat $one), $c),
                               (keep_flags (G_FADD (WithSignOfBits $a, $one), $c)),
                               (IsFloatOne $a, $one)>;

// A power of two has an exact inverse, whose exponent lies as far on the other side of 1's.
def InverseBits : Function<(ins type:$type, integer:$bits),
  (add (sub (mul (float_bits $type, "1"), 2), (MagnitudeBits $type, $bits)),
       (bit_and $bits, (SignMask $type)))>;
def HasNormalInverse : Function<(ins type:$type, integer:$bits),
  (and (IsNormal $type, $bits),
       (le (MagnitudeBits $type, $bits),
           (sub (mul (float_bits $type, "1"), 2), (LeastNormalBits $type))))>;
def DivideByPowerOfTwo : FloatIdentity<(G_FDIV $a, (FloatSplat $bits)),
  (keep_flags (G_FMUL $a, (as $a, (G_FCONSTANT (InverseBits $a, $bits))))),
  (and (HasNormalInverse $a, $bits), (eq (rem $bits, (LeastNormalBits $a)), 0))>;
// Constant folding then finds the inverse.
def DivideByFloatConstant : FloatIdentity<(G_FDIV $a, (G_FCONSTANT:$b $bits)),
  (do (G_FDIV (Float $a, "1"), $b):$inverse, (keep_flags (G_FMUL $a, $inverse))),
  (and (has_flag Arcp), (HasNormalInverse $a, $bits))>;
def DivisionsByConstants : RuleGroup<[DivideByPowerOfTwo, DivideByFloatConstant]>;

// Negations cancel, or become part of an operation, so that none is left to compute.
class SignFold<dag pattern, dag body> : Combine<[PostLegalizer], pattern, body>;
def AddOfNeg : SignFold<(G_FADD $a, (G_FNEG $b)), (keep_flags (G_FSUB $a, $b))> {
  let When = [(or (is $a, s16), (is $a, s32))];
}
def SubOfNeg : SignFold<(G_FSUB $a, (G_FNEG $b)), (keep_flags (G_FADD $a, $b))>;
def MulOfNegs : SignFold<(G_FMUL (G_FNEG $a), (G_FNEG $b)), (keep_flags (G_FMUL $a, $b))>;

// The negation of a result that has no other use moves to the inputs, where it may cost nothing.
// $x is that result.
class NegateInputs<dag operation, dag negated, list<dag> when = []>
    : SignFold<(G_FNEG operation:$x),
               (choose (made_with $x, Contract), (with_flag Contract, negated), negated)> {
  let When = [(eq (use_count $x), 1)] # when;
}
class NegateOddFunction<Opcode op, list<dag> when = []>
    : NegateInputs<(op $a), (as $x, (op (G_FNEG $a))), when>;
foreach op = [G_FCANONICALIZE, G_INTRINSIC_TRUNC, G_INTRINSIC_ROUNDEVEN] in
  def NegOf_#op : NegateOddFunction<op>;
// A target may convert a vector that it cannot negate.
foreach op = [G_FPEXT, G_FPTRUNC] in
  def NegOf_#op : NegateOddFunction<op, [(is $a, Scalar)]>;
def NegOfMul : NegateInputs<(G_FMUL $a, $b), (G_FMUL $a, (G_FNEG $b))>;
def NegOfLdexp : NegateInputs<(G_FLDEXP $a, $n), (G_FLDEXP (G_FNEG $a), $n)>;
foreach kind = ["NUM_IEEE", "IMUM"] in
  foreach sides = [["MIN", "MAX"], ["MAX", "MIN"]] in
    def NegOf_G_F#sides[0]#kind
        : NegateInputs<(!cast<Opcode>("G_F"#sides[0]#kind) $a, $b),
                       (!cast<Opcode>("G_F"#sides[1]#kind) (G_FNEG $a), (G_FNEG $b))>;

// A sum that cancels is +0 whatever the signs of its terms.
defvar AnyZeroWillDo = [(or (has_flag Nsz), (made_with $x, Nsz))];
def NegOfAdd : NegateInputs<(G_FADD $a, $b), (G_FADD (G_FNEG $a), (G_FNEG $b)), AnyZeroWillDo>;
def NegOfSub : NegateInputs<(G_FSUB $a, $b), (G_FSUB $b, $a), AnyZeroWillDo>;
foreach op = [G_FMA, G_FMAD] in
  def NegOf_#op : NegateInputs<(op $a, $b, $c), (op $a, (G_FNEG $b), (G_FNEG $c)), AnyZeroWillDo>;

#endif
