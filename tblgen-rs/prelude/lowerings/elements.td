// Reading and writing one element of a vector. An index past the end gives poison.

#ifndef PRELUDE_LOWERINGS_ELEMENTS
#define PRELUDE_LOWERINGS_ELEMENTS

include "prelude/lowerings/values.td"

// The other rules expect this size of index.
def ExtractAt32BitIndex : Expansion<(G_EXTRACT_VECTOR_ELT $vector, $index),
  (G_EXTRACT_VECTOR_ELT $vector, (ZeroResize $index, 32))>;
def InsertAt32BitIndex : Expansion<(G_INSERT_VECTOR_ELT $vector, $element, $index),
  (G_INSERT_VECTOR_ELT $vector, $element, (ZeroResize $index, 32))>;

def IsInRange : Function<(ins integer:$i, value:$vector),
  (and (ge $i, 0), (lt $i, (count_of $vector)))>;

def ExtractAtConstant : Expansion<(G_EXTRACT_VECTOR_ELT $vector, (G_CONSTANT $i)),
  (choose (IsInRange $i, $vector), (at (Elements $vector), $i), (G_IMPLICIT_DEF))>;
def InsertAtConstant : Expansion<(G_INSERT_VECTOR_ELT $vector, $element, (G_CONSTANT $i)),
  (choose (IsInRange $i, $vector),
    (Overwritten (Elements $vector), $i, $element),
    (G_IMPLICIT_DEF))>;

// Element `index` of `elements`, and a vector of them with that one replaced.
def ElementAt : Function<(ins values:$elements, value:$index),
  (as (at $elements, 0), (G_EXTRACT_VECTOR_ELT (VectorOf $elements), $index))>;
def WithElementAt : Function<(ins values:$elements, value:$element, value:$index),
  (G_INSERT_VECTOR_ELT (VectorOf $elements), $element, $index)>;

// Elements whose size divides 32 are bit fields of words. One word holds a vector of up to 64 bits.
// Of a longer one, the index's high bits choose the limb and its low bits the field.
def PackedElement : TypeSet<(and (lt (size_of $type), 32), (IsPowerOfTwo (size_of $type)))>;
def PackedWords : Function<(ins value:$vector),
  (choose (le (size_of $vector), 64),
    (AnyResize (AsScalar $vector), (RoundUp (size_of $vector), 32)),
    (Limbs $vector))>;
def PackedWordIndex : Function<(ins value:$vector, value:$index),
  (G_LSHR $index, (s32 (log2 (div 32, (ElementSize $vector)))))>;
def PackedPosition : Function<(ins value:$vector, value:$index),
  (do (ElementSize $vector):$size,
      (G_SHL (choose (le (size_of $vector), 64), $index,
               (G_AND $index, (s32 (sub (div 32, $size), 1)))),
             (s32 (log2 $size))))>;

def ExtractPacked : Expansion<(G_EXTRACT_VECTOR_ELT $vector, $index),
  (do (PackedWords $vector):$words,
      (choose (eq (length $words), 1), (at $words, 0),
        (ElementAt $words, (PackedWordIndex $vector, $index))):$word,
      (G_TRUNC (G_LSHR $word, (PackedPosition $vector, $index))))>;

def WithField : Function<(ins value:$word, value:$field, value:$position),
  (do (G_SHL (as $word, (G_CONSTANT (sub (shl 1, (size_of $field)), 1))), $position):$mask,
      (G_OR (G_AND $word, (G_XOR $mask, (as $word, (G_CONSTANT -1)))),
            (G_SHL (ZeroResize $field, (size_of $word)), $position)))>;

def InsertPacked : Expansion<(G_INSERT_VECTOR_ELT $vector, $element, $index),
  (do (PackedWords $vector):$words, (PackedPosition $vector, $index):$position,
      (choose (eq (length $words), 1),
        (FromScalar (AnyResize (WithField (at $words, 0), $element, $position), (size_of $vector)),
                    $vector),
        (do (PackedWordIndex $vector, $index):$which,
            (WithField (ElementAt $words, $which), $element, $position):$word,
            (FromLimbs (Elements (WithElementAt $words, $word, $which)), $vector))))>;

// Limb `j` of every element makes a vector of its own.
def LimbsOfElements : Function<(ins value:$vector),
  (do (Elements $vector):$elements, (repeat (length $elements):$i, (Limbs (at $elements, $i))))>;
def EveryNth : Function<(ins values:$items, integer:$n, integer:$first),
  (repeat (div (length $items), $n):$i, (at $items, (add (mul $i, $n), $first)))>;

def ExtractLimbByLimb : Expansion<(G_EXTRACT_VECTOR_ELT $vector, $index),
  (do (LimbsOfElements $vector):$limbs, (LimbCount (type_at 0)):$each,
      (FromLimbs (repeat (LimbCount (type_at 0)):$j,
                   (ElementAt (EveryNth $limbs, $each, $j), $index)),
                 (type_at 0)))>;

def InsertLimbByLimb : Expansion<(G_INSERT_VECTOR_ELT $vector, $element, $index),
  (do (LimbsOfElements $vector):$limbs, (Limbs $element):$new, (count_of $vector):$count,
      (repeat (length $new):$j,
        (Elements (WithElementAt (EveryNth $limbs, (length $new), $j), (at $new, $j),
                                 $index))):$all,
      (G_BUILD_VECTOR (repeat (count_of $vector):$i,
        (FromLimbs (EveryNth $all, $count, $i), $element))))>;

// Comparing the index with that of each element works for any vector.
def ExtractBySelects : Expansion<(G_EXTRACT_VECTOR_ELT $vector, $index),
  (do (Elements $vector):$elements, (at $elements, 0):$found,
      (repeat (sub (length $elements), 1):$k,
        (add $k, 1):$i,
        (assign $found, (G_SELECT (ICmp ICMP_EQ, $index, (s32 $i)), (at $elements, $i), $found))),
      $found)>;

def InsertBySelects : Expansion<(G_INSERT_VECTOR_ELT $vector, $element, $index),
  (do (Elements $vector):$elements,
      (G_BUILD_VECTOR (repeat (length $elements):$i,
        (G_SELECT (ICmp ICMP_EQ, $index, (s32 $i)), $element, (at $elements, $i)))))>;

#endif
