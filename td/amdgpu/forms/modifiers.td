// Source modifiers. The vector ALU negates a float, or takes its magnitude, as it reads it.
// Each matcher yields the bits of $srcN_modifiers, and then the value to read.

#ifndef AMDGPU_FORMS_MODIFIERS
#define AMDGPU_FORMS_MODIFIERS

include "forms/vector.td"
include "prelude/lowerings/float.td"

// A float from before its copy to this bank, if there was one.
def UncopiedFloat : OperandMatcher<[Case<(COPY $x), (outs $x)>, Case<(Floats $x), (outs $x)>]>;

// For what cannot take a magnitude.
def NegatedSource : OperandMatcher<[
  Case<(UncopiedFloat (G_FNEG $x)), (outs ModNeg, $x)>,
  Case<(Floats $x), (outs 0, $x)>]>;

def FloatSource : OperandMatcher<[
  Case<(NegatedSource $sign, (UncopiedFloat (G_FABS $x))), (outs (add $sign, ModAbs), $x)>,
  Case<(NegatedSource $sign, $x), (outs $sign, $x)>]>;

// A register's worth of bits, as a pair of halves if it was one.
def RegisterOfHalves : OperandMatcher<[
  Case<(UncopiedFloat (G_BITCAST v2s16:$pair)), (outs $pair)>,
  Case<(UncopiedFloat $word), (outs $word), [(eq (size_of $word), 32)]>]>;

def UnmergedHalf : OperandMatcher<[
  Case<(s16 $half), (outs (piece_index $half), (whole_of $half))>]>;

// Where an s16 lies: 1 for a high half or 0 for a low one, and the value in that register.
def HalfOfRegister : OperandMatcher<[
  Case<(UncopiedFloat (UnmergedHalf $index, (RegisterOfHalves $x))), (outs $index, $x)>,
  Case<(UncopiedFloat (G_TRUNC (UncopiedFloat (G_LSHR (RegisterOfHalves $x), 16)))), (outs 1, $x)>,
  Case<(UncopiedFloat (G_TRUNC (RegisterOfHalves $x))), (outs 0, $x)>,
  Case<(UncopiedFloat $x), (outs 0, $x)>]>;

def PairOfHalves : OperandMatcher<[
  Case<(UncopiedFloat (v2s16 (G_BUILD_VECTOR $low, $high))), (outs $low, $high)>]>;

// A pair whose halves lie in one register, in any order, is read from there. That may be the
// register of a lone s16. A pair of constants stays, as it may be an inline one.
def SwizzledSource : OperandMatcher<[
  Case<(PairOfHalves:$x (G_FCONSTANT ?), ?), (outs ModHighFromHigh, $x)>,
  Case<(PairOfHalves:$x (G_CONSTANT ?), ?), (outs ModHighFromHigh, $x)>,
  Case<(PairOfHalves (NegatedSource $lowSign, (HalfOfRegister $low, $x)),
                     (NegatedSource $highSign, (HalfOfRegister $high, $x))),
       (outs (add (add $lowSign, (mul $highSign, ModNegHigh)),
                  (add (mul $low, ModLowFromHigh), (mul $high, ModHighFromHigh))), $x)>,
  Case<(Floats $x), (outs ModHighFromHigh, $x)>]>;

// A source of a packed instruction on floats.
def PackedSource : OperandMatcher<[
  Case<(NegatedSource $sign, (SwizzledSource $modifiers, $x)),
       (outs (bit_xor $modifiers, (mul $sign, !add(ModNeg, ModNegHigh))), $x)>]>;

#endif
