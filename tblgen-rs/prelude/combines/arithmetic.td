// Sums, products and quotients.

#ifndef PRELUDE_COMBINES_ARITHMETIC
#define PRELUDE_COMBINES_ARITHMETIC

include "prelude/combines/common.td"

// Whether the constant `n` of `size` bits has one bit set. The top bit alone reads as negative.
def HasOneBit : Function<(ins integer:$n, integer:$size),
  (or (IsPowerOfTwo $n), (and (lt $size, 128), (eq $n, (sub 0, (shl 1, (sub $size, 1))))))>;

defset list<Rules> ArithmeticCombines = {
  // The amount is an s32, which legalization leaves a constant.
  def MulByPowerOfTwo : EarlyCombine<(G_MUL $a, (G_CONSTANT $factor)),
                                     (G_SHL $a, (s32 (log2 (lowest_bit $factor))))> {
    let When = [(HasOneBit $factor, (size_of $a))];
  }
  def LimbMulByPowerOfTwo
      : Combine<[PostLegalizer], (s32 MulByPowerOfTwo.Pattern), MulByPowerOfTwo.Body> {
    let When = MulByPowerOfTwo.When;
  }
  def MulByMinusOne : Simplification<(G_MUL $a, -1), (G_SUB (as $a, 0), $a)>;

  // With constants as terms, one set of rules finds them.
  def SubOfConstant : Simplification<(G_SUB ShortScalar:$a, (G_CONSTANT $c)),
                                     (G_ADD $a, (as $a, (sub 0, $c)))>;
  def AddOfNegated : Simplification<(G_ADD $a, (G_SUB 0, $b)), (G_SUB $a, $b)>;
  def SubOfNegated : Simplification<(G_SUB $a, (G_SUB 0, $b)), (G_ADD $a, $b)>;

  // Two constants meet, and fold.
  foreach op = [G_ADD, G_MUL, G_AND, G_OR, G_XOR, G_SMIN, G_SMAX, G_UMIN, G_UMAX] in
    def ConstantsMeet_#op
        : Identity<(op (op ShortScalar:$a, (G_CONSTANT ?):$b), (G_CONSTANT ?):$c),
                   (op $a, (op $b, $c))>;
  def ConstantsMeetAroundSub
      : Simplification<(G_ADD (G_SUB (G_CONSTANT ?):$b, ShortScalar:$a), (G_CONSTANT ?):$c),
                       (G_SUB (G_ADD $b, $c), $a)>;
  def ConstantsMeetInSub
      : Simplification<(G_SUB (G_CONSTANT ?):$c, (G_ADD ShortScalar:$a, (G_CONSTANT ?):$b)),
                       (G_SUB (G_SUB $c, $b), $a)>;

  // Division is expanded at length, the more so with signs and with a second limb.
  foreach name = ["DIV", "REM"] in {
    defvar unsigned = !cast<Instruction>("G_U"#name);
    def OfNonNegative_G_S#name
        : EarlyCombine<(!cast<Instruction>("G_S"#name) $a, $b), (unsigned $a, $b)> {
      let When = [(leading_zeros $a, 1), (leading_zeros $b, 1)];
    }
    def OfLowLimbs_#unsigned : EarlyCombine<(unsigned s64:$a, $b),
      (G_ZEXT (unsigned (s32 (G_TRUNC $a)), (s32 (G_TRUNC $b))))> {
      let When = [(leading_zeros $a, 32), (leading_zeros $b, 32)];
    }
  }
  def DivisionByShifted : EarlyCombine<(G_UDIV $a, (G_SHL 1, $n)), (G_LSHR $a, $n)>;
  def RemainderByShifted : EarlyCombine<(G_UREM $a, (G_SHL 1, ?):$b),
                                        (G_AND $a, (G_ADD $b, (as $b, -1)))>;
}

#endif
