// Integer arithmetic, logic and shifts.

#ifndef PRELUDE_LOWERINGS_INTEGER
#define PRELUDE_LOWERINGS_INTEGER

include "prelude/limbs.td"

// Addition and subtraction a limb at a time, each taking the carry of the one below.
class CarryChain<Instruction op, Instruction first, Instruction next> : Expansion<(op $a, $b),
  (do (Limbs $a):$x, (Limbs $b):$y,
      (unpack $lowest, $carry, (as s32, s1, (first (at $x, 0), (at $y, 0)))),
      (repeat (sub (length $x), 1):$i,
        (unpack $limb, $out, (next (at $x, (add $i, 1)), (at $y, (add $i, 1)), $carry)),
        (assign $carry, $out),
        $limb):$others,
      (FromLimbs (join $lowest, $others), $a))>;
def WideAdd : CarryChain<G_ADD, G_UADDO, G_UADDE>;
def WideSub : CarryChain<G_SUB, G_USUBO, G_USUBE>;

// The high half of a product is the top of the product in twice the width.
class HighProduct<Instruction op, Function resize> : Expansion<(op $a, $b),
  (do (size_of $a):$size,
      (G_MUL (resize $a, (mul $size, 2)), (resize $b, (mul $size, 2))):$product,
      (G_TRUNC (G_LSHR $product, (s32 $size))))>;
def UMulHByWidening : HighProduct<G_UMULH, ZeroResize>;
def SMulHByWidening : HighProduct<G_SMULH, SignResize>;

// An operation whose limbs do not affect each other.
defset list<Rules> BitwiseByLimbsRules = {
  foreach op = [G_AND, G_OR, G_XOR] in
    def ByLimbs_#op : Expansion<(op $a, $b),
      (do (Limbs $a):$x, (Limbs $b):$y,
          (FromLimbs (repeat (length $x):$i, (op (at $x, $i), (at $y, $i))), $a))>;
  def ByLimbs_G_SELECT : Expansion<(G_SELECT $test, $a, $b),
    (do (Limbs $a):$x, (Limbs $b):$y,
        (FromLimbs (repeat (length $x):$i, (G_SELECT $test, (at $x, $i), (at $y, $i))), $a))>;
}
def BitwiseByLimbs : RuleGroup<BitwiseByLimbsRules>;

// Shifts of whole limbs. `step` is where a bit comes from: 1 for above, -1 for below.
multiclass WideShift<Instruction op, int step, Function filler> {
  def ByConstant : Expansion<(op WholeLimbs:$a, (G_CONSTANT $amount)),
    (do (Limbs $a):$x, (filler $x):$fill,
        (G_MERGE_VALUES (repeat (length $x):$i,
          (BitsAt $x, $fill, (add (mul $i, 32), (mul $amount, step))))))> {
    // Constants are read as signed, and a narrow amount may have its top bit set.
    let When = [(ge $amount, 0)];
  }

  // Each bit of the amount from the sixth on moves whole limbs or leaves them. The low five bits
  // then shift each limb together with its neighbour, in 64 bits.
  def ByValue : Expansion<(op WholeLimbs:$a, $amount),
    (do (Limbs $a):$x, (filler $x):$fill, (ZeroResize $amount, 32):$by,
        (repeat (log2 (sub (mul (length $x), 2), 1)):$bit,
          (s1 (G_TRUNC (G_LSHR $by, (s32 (add $bit, 5))))):$moves,
          (assign $x, (repeat (length $x):$i,
            (G_SELECT $moves, (LimbAt $x, $fill, (add $i, (shl step, $bit))), (at $x, $i))))),
        (G_AND $by, (s32 31)):$rest,
        (G_MERGE_VALUES (repeat (length $x):$i,
          (LimbAt $x, $fill, (add $i, step)):$neighbour,
          !if(!lt(step, 0),
              (High (G_SHL (Pair $neighbour, (at $x, $i)), $rest)),
              (Low (G_LSHR (Pair (at $x, $i), $neighbour), $rest))))))>;
}
defm WideShl : WideShift<G_SHL, -1, ZeroFill>;
defm WideLShr : WideShift<G_LSHR, 1, ZeroFill>;
defm WideAShr : WideShift<G_ASHR, 1, SignFill>;
def WideShifts : RuleGroup<[WideShlByConstant, WideShlByValue, WideLShrByConstant, WideLShrByValue,
                            WideAShrByConstant, WideAShrByValue]>;

// An amount that does not fit 32 bits gives poison anyway.
defset list<Rules> ShiftAmountTo32Rules = {
  foreach op = [G_SHL, G_LSHR, G_ASHR] in
    def AmountTo32_#op : Expansion<(op $a, $amount), (op $a, (ZeroResize $amount, 32))>;
}
def ShiftAmountTo32 : RuleGroup<ShiftAmountTo32Rules>;

def SextInRegByShifts : Expansion<(G_SEXT_INREG $a, $size),
  (do (s32 (sub (size_of $a), $size)):$amount, (G_ASHR (G_SHL $a, $amount), $amount))>;

#endif
