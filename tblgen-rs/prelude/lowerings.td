// Expansions of generic integer and vector opcodes for any target with 32-bit registers. None runs
// unless a legality step or a bank rule names it.

#ifndef PRELUDE_LOWERINGS
#define PRELUDE_LOWERINGS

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

// Limb `i` of a number that goes on with `fill` above its limbs and with zeros below them.
def LimbAt : Function<(ins values:$limbs, value:$fill, integer:$i),
  (choose (lt $i, 0), (s32 0), (choose (lt $i, (length $limbs)), (at $limbs, $i), $fill))>;

// The 32 bits of such a number from bit `position` on.
def BitsAt : Function<(ins values:$limbs, value:$fill, integer:$position),
  (do (div $position, 32):$i, (rem $position, 32):$skip,
      (LimbAt $limbs, $fill, $i):$low,
      (choose (eq $skip, 0), $low,
        (G_OR (G_LSHR $low, (s32 $skip)),
              (G_SHL (LimbAt $limbs, $fill, (add $i, 1)), (s32 (sub 32, $skip))))))>;

def ZeroFill : Function<(ins values:$limbs), (s32 0)>;
def SignFill : Function<(ins values:$limbs),
  (G_ASHR (at $limbs, (sub (length $limbs), 1)), (s32 31))>;
def UndefinedFill : Function<(ins values:$limbs), (s32 (G_IMPLICIT_DEF))>;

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

// An extension keeps the whole limbs, extends the partial one, and fills those above.
class WideExtension<Instruction op, Function resize, Function filler> : Expansion<(op Scalar:$a),
  (do (div (size_of $a), 32):$whole, (rem (size_of $a), 32):$rest,
      (choose (eq $whole, 0), (resize $a, 32),
        (do (Limbs $a):$x,
            (repeat (length $x):$i,
              (choose (lt $i, $whole), (at $x, $i),
                (resize (AnyResize (at $x, $i), $rest), 32))))):$limbs,
      (filler $limbs):$fill,
      (FromLimbs (repeat (LimbCount (type_at 0)):$i, (LimbAt $limbs, $fill, $i)), (type_at 0)))>;
def WideAnyExt : WideExtension<G_ANYEXT, AnyResize, UndefinedFill>;
def WideZExt : WideExtension<G_ZEXT, ZeroResize, ZeroFill>;
def WideSExt : WideExtension<G_SEXT, SignResize, SignFill>;
def WideExtensions : RuleGroup<[WideAnyExt, WideZExt, WideSExt]>;

// What piece `i` puts in the limb that starts at bit `start` of the whole.
def PieceInLimb : Function<(ins values:$pieces, integer:$i, integer:$start),
  (do (AsScalar (at $pieces, $i)):$piece, (sub (mul $i, (size_of $piece)), $start):$position,
      (choose (lt $position, 0),
        (ZeroResize (G_LSHR $piece, (s32 (sub 0, $position))), 32),
        (choose (eq $position, 0), (ZeroResize $piece, 32),
          (G_SHL (ZeroResize $piece, 32), (s32 $position)))))>;

// Pieces that do not fill registers are shifted into place and out of it, a limb at a time.
defset list<Rules> PackByShiftsRules = {
  foreach op = [G_MERGE_VALUES, G_BUILD_VECTOR, G_CONCAT_VECTORS] in
    def Pack_#op : Expansion<(op $pieces),
      (do (size_of (type_at 1)):$size,
          (FromLimbs (repeat (LimbCount (type_at 0)):$j,
                       (mul $j, 32):$start, (div $start, $size):$first,
                       (min (div (add $start, 31), $size), (sub (length $pieces), 1)):$last,
                       (PieceInLimb $pieces, $first, $start):$limb,
                       (repeat (sub $last, $first):$k,
                         (assign $limb,
                           (G_OR $limb, (PieceInLimb $pieces, (add $first, (add $k, 1)), $start)))),
                       $limb),
                     (type_at 0)))>;
}
def PackByShifts : RuleGroup<PackByShiftsRules>;

def UnpackByShifts : Expansion<(G_UNMERGE_VALUES $a),
  (do (size_of (type_at 0)):$size, (Limbs $a):$x, (UndefinedFill $x):$fill,
      (repeat (div (size_of $a), $size):$i,
        (FromLimbs (repeat (LimbCount (type_at 0)):$j,
                     (add (mul $i, $size), (mul $j, 32)):$position,
                     (choose (le (add (rem $position, 32), $size), 32),
                       (G_LSHR (at $x, (div $position, 32)), (s32 (rem $position, 32))),
                       (BitsAt $x, $fill, $position))),
                   (type_at 0))))>;

// An index past the end gives poison. It needs more than 16 bits, as it is read as signed.
def IsInRange : Function<(ins integer:$i, value:$vector),
  (and (ge $i, 0), (lt $i, (count_of $vector)))>;

def ExtractAtConstant : Expansion<(G_EXTRACT_VECTOR_ELT $vector, (G_CONSTANT $i)),
  (choose (IsInRange $i, $vector),
    (at (as (element_of $vector), (G_UNMERGE_VALUES $vector)), $i),
    (G_IMPLICIT_DEF))>;

def InsertAtConstant : Expansion<(G_INSERT_VECTOR_ELT $vector, $element, (G_CONSTANT $i)),
  (do (as $element, (G_UNMERGE_VALUES $vector)):$old,
      (G_BUILD_VECTOR (repeat (length $old):$j, (choose (eq $i, $j), $element, (at $old, $j)))))>;

// A mask counts through the elements of both vectors.
def ShuffleByElements : Expansion<(G_SHUFFLE_VECTOR $a, $b, $mask),
  (do (element_of $a):$element,
      (join (as $element, (G_UNMERGE_VALUES $a)), (as $element, (G_UNMERGE_VALUES $b))):$all,
      (G_BUILD_VECTOR (repeat (count_of (type_at 0)):$i,
        (mask_at $mask, $i):$from,
        (choose (lt $from, 0), (as $element, (G_IMPLICIT_DEF)), (at $all, $from)))))>;

// A cast between a pointer and an integer of another size extends with zeros or cuts.
def ResizeThenIntToPtr : Expansion<(G_INTTOPTR $a),
  (G_INTTOPTR (ZeroResize $a, (size_of (type_at 0))))>;
def PtrToIntThenResize : Expansion<(G_PTRTOINT $a),
  (ZeroResize (AsScalar $a), (size_of (type_at 0)))>;

#endif
