// Shifts by constants.

#ifndef PRELUDE_COMBINES_SHIFTS
#define PRELUDE_COMBINES_SHIFTS

include "prelude/combines/common.td"

// A constant that is a proper amount for some shift.
def ConstantAmount : OperandMatcher<[
  Case<(G_CONSTANT $n), (outs $n), [(gt $n, 0), (lt $n, 65536)]>]>;

defset list<Rules> ShiftCombines = {
  foreach op = [G_SHL, G_LSHR, G_ASHR] in {
    // Legalization leaves an s32 amount a constant.
    def ConstantAmountTo32_#op : EarlyCombine<(op $a, (G_CONSTANT $n):$old), (op $a, (s32 $n))> {
      let When = [(ne (type_of $old), s32), (gt $n, 0)];
    }

    def ShiftTwice_#op
        : Simplification<(op (op $a, (ConstantAmount $m)), (ConstantAmount $n):$amount),
      (choose (lt (add $m, $n), (size_of $a)), (op $a, (as $amount, (add $m, $n))),
        !if(!eq(op, G_ASHR), (op $a, (as $amount, (sub (size_of $a), 1))), (as $a, 0)))> {
      let When = [(ge (size_of $amount), 16)];
    }
  }

  // There and back again only clears bits, or copies the sign.
  let When = [(lt $n, (size_of $a))] in {
    foreach op = [G_LSHR, G_ASHR] in
      def DownAndUp_#op
          : Simplification<(G_SHL (op ShortScalar:$a, (ConstantAmount $n)), (ConstantAmount $n)),
                           (G_AND $a, (as $a, (shl -1, $n)))>;
    def UpAndDown
        : Simplification<(G_LSHR (G_SHL ShortScalar:$a, (ConstantAmount $n)), (ConstantAmount $n)),
                         (G_AND $a, (as $a, (MaskOfLowest (sub (size_of $a), $n))))>;
    foreach ty = [s32, s64] in
      def UpAndDownWithSign_#ty
          : Simplification<(G_ASHR (G_SHL ty:$a, (ConstantAmount $n)), (ConstantAmount $n)),
                           (G_SEXT_INREG $a, (sub (size_of $a), $n))>;
  }

  // A shift of an extended value that stays within the value's own bits.
  def ShiftUpBeforeExtending
      : Simplification<(s64 (G_SHL (G_ZEXT s32:$a), (ConstantAmount $n):$amount)),
                       (G_ZEXT (G_SHL $a, $amount))> {
    let When = [(lt $n, 32), (leading_zeros $a, $n)];
  }
  foreach case = [(G_LSHR G_ZEXT), (G_ASHR G_SEXT)] in {
    defvar op = !getdagop<Instruction>(case);
    defvar extend = !getdagarg<Instruction>(case, 0);
    def ShiftDownBeforeExtending_#op
        : Simplification<(s64 (op (extend s32:$a), (ConstantAmount $n):$amount)),
                         (extend (op $a, $amount))> {
      let When = [(lt $n, 32)];
    }
  }

  // By 32 or more, only one limb of the input matters.
  let When = [(ge $n, 32), (lt $n, 64)] in {
    def ShiftLowLimbUp : LateCombine<(G_SHL s64:$a, (G_CONSTANT $n)),
                                     (Pair (s32 0), (ShlBy (Low $a), (sub $n, 32)))>;
    def ShiftHighLimbDown : LateCombine<(G_LSHR s64:$a, (G_CONSTANT $n)),
                                        (Pair (LShrBy (High $a), (sub $n, 32)), (s32 0))>;
    def ShiftHighLimbDownWithSign : LateCombine<(G_ASHR s64:$a, (G_CONSTANT $n)),
      (do (High $a):$high, (AShrBy $high, 31):$sign,
          (Pair (choose (eq $n, 63), $sign, (AShrBy $high, (sub $n, 32))), $sign))>;
  }
  def ShiftUpLowLimbOnly
      : Combine<[PostLegalizer], (s32 (G_TRUNC (G_SHL s64:$a, (ConstantAmount $n):$amount):$wide)),
                (G_SHL (Low $a), $amount)> {
    let When = [(lt $n, 32), (IsUsedOnce $wide)];
  }

  // A constant term that comes last can become the offset of an address.
  foreach op = [G_ADD, G_OR] in
    def ShiftBefore_#op : EarlyCombine<
      (G_SHL (op (HasManyTerms 0):$a, (G_CONSTANT ?):$term):$inner, (ConstantAmount $n):$amount),
      (do (G_SHL $a, $amount):$x, (G_SHL $term, $amount):$y,
          (choose (made_with $inner, Disjoint), (with_flag Disjoint, (op $x, $y)), (op $x, $y)))> {
      let When = [(IsUsedOnce $inner), (lt $n, (size_of $a))];
    }
}

#endif
