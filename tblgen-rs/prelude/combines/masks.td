// What known bits make unnecessary.

#ifndef PRELUDE_COMBINES_MASKS
#define PRELUDE_COMBINES_MASKS

include "prelude/combines/common.td"

class KnownResult<dag pattern> : LateCombine<pattern, (G_CONSTANT (known_ones $x))> {
  let When = [(is $x, ShortScalar), (eq (PossibleOnes $x), (known_ones $x))];
}

// A value, and how many of its lowest bits a mask or an extension leaves as they are.
def LowBitsOf : OperandMatcher<[
  Case<(G_AND ShortScalar:$a, (G_CONSTANT $mask)), (outs $a, (log2 (lowest_bit (add $mask, 1)))),
       [(ne $mask, -1)]>,
  Case<(G_SEXT_INREG ShortScalar:$a, $size), (outs $a, $size)>]>;

defset list<Rules> MaskCombines = {
  foreach op = [G_AND, G_SHL, G_LSHR] in
    def KnownResult_#op : KnownResult<(op:$x ?, (G_CONSTANT ?))>;
  def KnownResult_G_ICMP : KnownResult<(G_ICMP:$x ?, ?, ?)>;

  def RedundantMask : Identity<(G_AND ShortScalar:$a, (G_CONSTANT $mask)), (do $a)> {
    let When = [(IsWithin (PossibleOnes $a), $mask)];
  }
  def RedundantOnes : Simplification<(G_OR ShortScalar:$a, (G_CONSTANT $ones)), (do $a)> {
    let When = [(IsWithin (ReadUnsigned $ones, $a), (known_ones $a))];
  }
  def RedundantSignExtension : Identity<(G_SEXT_INREG $a, $size), (do $a)> {
    let When = [(sign_bits $a, (add (sub (ElementSize $a), $size), 1))];
  }
  def RedundantBound : Simplification<(G_UMIN ShortScalar:$a, (G_CONSTANT $bound)), (do $a)> {
    let When = [(le (PossibleOnes $a), (ReadUnsigned $bound, $a))];
  }

  // An instruction that changes only bits which its user drops.
  foreach op = [G_OR, G_XOR] in {
    def MaskKeepsOneInput_#op
        : LateCombine<(G_AND (op ShortScalar:$a, $b), (G_CONSTANT $mask)), (do $a)> {
      let When = [(eq (bit_and (PossibleOnes $b), $mask), 0), (IsWithin (PossibleOnes $a), $mask)];
    }
    def MaskDropsConstant_#op : LateCombine<
      (G_AND (op (HasManyTerms 0):$a, (G_CONSTANT $c)), (G_CONSTANT $bits):$mask),
      (G_AND $a, $mask)> {
      let When = [(eq (bit_and $c, $bits), 0)];
    }
  }
  def MaskDropsExtension : LateCombine<
    (G_AND (G_SEXT_INREG ShortScalar:$a, $size), (G_CONSTANT $bits):$mask), (G_AND $a, $mask)> {
    let When = [(IsWithin $bits, (MaskOfLowest $size))];
  }
  def ExtensionDropsMask : LateCombine<(G_SEXT_INREG (LowBitsOf $a, $kept), $size),
                                       (G_SEXT_INREG $a, $size)> {
    let When = [(ge $kept, $size)];
  }
  def ShiftDropsMask : LateCombine<(G_SHL (LowBitsOf $a, $kept), (G_CONSTANT $n):$amount),
                                   (G_SHL $a, $amount)> {
    let When = [(ge $n, (sub (size_of $a), $kept))];
  }
  def TruncationDropsMask : Identity<(G_TRUNC (LowBitsOf $a, $kept)), (G_TRUNC $a)> {
    let When = [(ge $kept, (size_of (type_at 0)))];
  }

  // The sign of what is not negative is zeros, of which more can be made.
  let When = [(leading_zeros $a, 1)] in {
    def ShiftOfNonNegative : Simplification<(G_ASHR $a, $n), (G_LSHR $a, $n)>;
    def ExtensionOfNonNegative : Simplification<(G_SEXT $a), (G_ZEXT $a)>;
    def AbsOfNonNegative : Simplification<(G_ABS $a), (do $a)>;
  }
}

#endif
