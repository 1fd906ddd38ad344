// Extensions, casts, and putting values together and taking them apart.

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

def Elements : Function<(ins value:$vector),
  (as (element_of $vector), (G_UNMERGE_VALUES $vector))>;
def VectorOf : Function<(ins values:$elements),
  (as (vector (length $elements), (at $elements, 0)), (G_BUILD_VECTOR $elements))>;

// A vector of `elements`, with `new` in place of those from `first` on.
def Overwritten : Function<(ins values:$elements, integer:$first, values:$new),
  (do (add $first, (length $new)):$end,
      (VectorOf (join (slice $elements, 0, $first), $new,
                      (slice $elements, $end, (sub (length $elements), $end)))))>;

// What the barrier kept from being folded has been left alone by now.
def DropFoldBarrier : Lowering<(G_CONSTANT_FOLD_BARRIER $a), (do $a)>;

def BitcastByElements : Lowering<(G_BITCAST $a),
  (choose (is (type_at 0), Vector),
    (G_BUILD_VECTOR (as (element_of (type_at 0)), (G_UNMERGE_VALUES $a))),
    (G_MERGE_VALUES (as (scalar (ElementSize $a)), (G_UNMERGE_VALUES $a))))>;

// Pieces that never lie across two limbs are merged into each limb on its own, which lets a limb
// whose pieces came out of another cancel against it.
def MergeLimbByLimb : Expansion<(G_MERGE_VALUES $pieces),
  (do (size_of (type_at 1)):$size, (div 32, $size):$each,
      (FromLimbs (repeat (LimbCount (type_at 0)):$j,
                   (min $each, (sub (length $pieces), (mul $j, $each))):$count,
                   (slice $pieces, (mul $j, $each), $count):$run,
                   (AnyResize (as (scalar (mul $count, $size)), (G_MERGE_VALUES $run)), 32)),
                 (type_at 0)))> {
  let When = [(eq (rem 32, (size_of (type_at 1))), 0), (gt (size_of (type_at 0)), 32)];
}

// The `count` bits, at most 32, from bit `position` of `limbs` on. Above them come the next bits of
// the limbs that they lie in, and then zeros.
def FieldOfLimbs : Function<(ins values:$limbs, integer:$position, integer:$count),
  (do (div $position, 32):$i, (rem $position, 32):$skip,
      (choose (eq $skip, 0), (at $limbs, $i), (G_LSHR (at $limbs, $i), (s32 $skip))):$low,
      (choose (le (add $skip, $count), 32), $low,
        (G_OR $low, (G_SHL (at $limbs, (add $i, 1)), (s32 (sub 32, $skip))))))>;

// The value of `type` whose bits start at bit `position` of `limbs`.
def ValueInLimbs : Function<(ins values:$limbs, integer:$position, type:$type),
  (FromLimbs (repeat (LimbCount $type):$j,
               (FieldOfLimbs $limbs, (add $position, (mul $j, 32)),
                             (min (sub (size_of $type), (mul $j, 32)), 32))),
             $type)>;

// What `piece` puts in a limb, from whose start it lies `offset` bits away, with zeros around it.
// It needs no zeros above it if it reaches the `end` of the bits that matter.
def PieceInLimb : Function<(ins value:$piece, integer:$offset, integer:$end),
  (do (AsScalar $piece):$bits, (RoundUp (size_of $piece), 32):$size,
      (add $offset, (size_of $piece)):$top,
      (Limbs (choose (ge $top, $end), $bits, (ZeroResize $bits, $size))):$limbs,
      (choose (gt $offset, 0),
        (G_SHL (at $limbs, 0), (s32 $offset)),
        (FieldOfLimbs $limbs, (sub 0, $offset), (min $top, 32))))>;

def MergeByShifts : Expansion<(G_MERGE_VALUES $pieces),
  (do (size_of (type_at 1)):$size,
      (FromLimbs (repeat (LimbCount (type_at 0)):$j,
                   (mul $j, 32):$start, (min (sub (size_of (type_at 0)), $start), 32):$end,
                   (div $start, $size):$first, (sub (mul $first, $size), $start):$offset,
                   (PieceInLimb (at $pieces, $first), $offset, $end):$limb,
                   (repeat (sub (div (add $start, (sub $end, 1)), $size), $first):$k,
                     (assign $limb,
                       (G_OR $limb, (PieceInLimb (at $pieces, (add $first, (add $k, 1))),
                                                 (add $offset, (mul (add $k, 1), $size)), $end)))),
                   $limb),
                 (type_at 0)))>;

def UnmergeByShifts : Expansion<(G_UNMERGE_VALUES $a),
  (do (size_of (type_at 0)):$size, (Limbs $a):$limbs,
      (repeat (div (size_of $a), $size):$i, (ValueInLimbs $limbs, (mul $i, $size), (type_at 0))))>;

def UnmergeByElements : Expansion<(G_UNMERGE_VALUES $a),
  (do (as (element_of (type_at 0)), (G_UNMERGE_VALUES $a)):$elements, (count_of (type_at 0)):$count,
      (repeat (div (length $elements), $count):$i,
        (VectorOf (slice $elements, (mul $i, $count), $count))))>;

def BuildFromPairs : Expansion<(G_BUILD_VECTOR $elements),
  (G_CONCAT_VECTORS (repeat (div (length $elements), 2):$i,
    (VectorOf (slice $elements, (mul $i, 2), 2))))>;

def BuildFromAddresses : Expansion<(G_BUILD_VECTOR $pointers),
  (G_BITCAST (VectorOf (repeat (length $pointers):$i, (AsScalar (at $pointers, $i)))))>;

def TruncateThenBuild : Lowering<(G_BUILD_VECTOR_TRUNC $pieces),
  (G_BUILD_VECTOR (repeat (length $pieces):$i,
    (AnyResize (at $pieces, $i), (ElementSize (type_at 0)))))>;

def ConcatByElements : Lowering<(G_CONCAT_VECTORS $pieces),
  (G_BUILD_VECTOR (repeat (length $pieces):$i, (Elements (at $pieces, $i))))>;

// A splat's input may be wider than the elements.
def SplatByElements : Lowering<(G_SPLAT_VECTOR $a),
  (do (AnyResize $a, (ElementSize (type_at 0))):$element,
      (G_BUILD_VECTOR (repeat (count_of (type_at 0)):$i, $element)))>;

// A mask counts through the elements of both vectors.
def ShuffleByElements : Lowering<(G_SHUFFLE_VECTOR $a, $b, $mask),
  (do (join (Elements $a), (Elements $b)):$all,
      (G_BUILD_VECTOR (repeat (count_of (type_at 0)):$i,
        (mask_at $mask, $i):$from,
        (choose (lt $from, 0), (as (element_of $a), (G_IMPLICIT_DEF)), (at $all, $from)))))>;

def ExtractSubvectorByElements : Lowering<(G_EXTRACT_SUBVECTOR $vector, $first),
  (VectorOf (slice (Elements $vector), $first, (count_of (type_at 0))))>;
def InsertSubvectorByElements : Lowering<(G_INSERT_SUBVECTOR $vector, $piece, $first),
  (Overwritten (Elements $vector), $first, (Elements $piece))>;

// Whether `piece`, at bit `offset` of `whole`, is some of its elements.
def IsRunOfElements : Function<(ins type:$piece, type:$whole, integer:$offset),
  (and (eq (element_of $piece), (element_of $whole)), (eq (rem $offset, (ElementSize $whole)), 0))>;

def Extracted : Function<(ins value:$a, integer:$offset),
  (choose (IsRunOfElements (type_at 0), $a, $offset),
    (VectorOf (slice (Elements $a), (div $offset, (ElementSize $a)), (count_of (type_at 0)))),
    (choose (eq $offset, 0),
      (FromScalar (AnyResize (AsScalar $a), (size_of (type_at 0))), (type_at 0)),
      (ValueInLimbs (Limbs $a), $offset, (type_at 0))))>;
def ExtractBits : Lowering<(G_EXTRACT $a, $offset), (Extracted $a, $offset)>;

// The pieces of a merge are at hand, even if no register holds them all.
def ExtractFromMerge : Expansion<(G_EXTRACT (G_MERGE_VALUES $pieces):$a, $offset),
  (Extracted $a, $offset)>;

// A G_EXTRACT may be legal with a result that nothing legal can take apart. Its user then reads the
// whole instead.
def ExtendExtracted : Expansion<(G_ANYEXT (G_EXTRACT $a, $offset)),
  (AnyResize (ValueInLimbs (Limbs $a), $offset, (type_at 1)), (size_of (type_at 0)))>;
def UnmergeExtracted : Expansion<(G_UNMERGE_VALUES (G_EXTRACT $a, $offset)),
  (do (size_of (type_at 0)):$size, (Limbs $a):$limbs,
      (repeat (div (size_of (type_at 1)), $size):$i,
        (ValueInLimbs $limbs, (add $offset, (mul $i, $size)), (type_at 0))))>;

// In each limb, the piece covers the bits from `low` up to `high`, if any.
def InsertBits : Lowering<(G_INSERT $a, $piece, $offset),
  (choose (IsRunOfElements $piece, $a, $offset),
    (Overwritten (Elements $a), (div $offset, (ElementSize $a)), (Elements $piece)),
    (do (Limbs $a):$limbs,
        (FromLimbs (repeat (length $limbs):$j,
                     (sub $offset, (mul $j, 32)):$at,
                     (min (sub (size_of $a), (mul $j, 32)), 32):$end,
                     (max $at, 0):$low, (min (add $at, (size_of $piece)), $end):$high,
                     (choose (le $high, $low), (at $limbs, $j),
                       (do (PieceInLimb $piece, $at, $end):$new,
                           (sub (shl 1, $low), (add (shl 1, $high), 1)):$kept,
                           (choose (eq (sub $high, $low), $end), $new,
                             (G_OR (G_AND (at $limbs, $j), (s32 $kept)), $new))))),
                   $a)))>;

#endif
