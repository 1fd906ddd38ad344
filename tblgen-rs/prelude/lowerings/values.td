// Extensions, packing, and the elements of vectors.

#ifndef PRELUDE_LOWERINGS_VALUES
#define PRELUDE_LOWERINGS_VALUES

include "prelude/limbs.td"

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

#endif
