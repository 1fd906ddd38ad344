// Casts, selects and indexed vectors that no one instruction makes, taken apart as they get banks.

include "prelude/lowerings.td"

def TruncByElements : Expansion<(G_TRUNC Vector:$a),
  (do (Elements $a):$wide,
      (repeat (length $wide):$i, (AnyResize (at $wide, $i), (ElementSize (type_at 0)))):$narrow,
      (G_BITCAST (as (scalar (size_of (type_at 0))), (G_MERGE_VALUES $narrow))))>;

def SignExtendBitTwice : Expansion<(s64 (G_SEXT s1:$bit)),
  (do (s32 (G_SEXT $bit)):$word, (G_MERGE_VALUES $word, $word))>;

def SelectOnNonzero : Expansion<(G_SELECT s32:$test, $a, $b),
  (G_SELECT (ICmp ICMP_NE, $test, (s32 0)), $a, $b)>;

// Each bit of the index halves the elements that are left.
def ExtractByBits : Expansion<(G_EXTRACT_VECTOR_ELT $vector, $index),
  (do (Elements $vector):$left,
      (repeat (log2 (PowerOfTwoAbove (count_of $vector))):$bit,
        (ICmp ICMP_NE, (G_AND $index, (s32 (shl 1, $bit))), (s32 0)):$isOdd,
        (assign $left,
          (repeat (div (add (length $left), 1), 2):$i,
            (at $left, (mul $i, 2)):$even, (add (mul $i, 2), 1):$odd,
            (choose (lt $odd, (length $left)),
                    (G_SELECT $isOdd, (at $left, $odd), $even), $even)))),
      (at $left, 0))>;

// Relative moves reach one register at a time.
def WordsOfVector : Function<(ins value:$vector),
  (as (vector (LimbCount $vector), s32), (G_BITCAST $vector))>;
def WordIndex : Function<(ins value:$index, integer:$each, integer:$word),
  (do (ShlBy $index, (log2 $each)):$first,
      (choose (eq $word, 0), $first, (G_OR $first, (s32 $word))))>;
def ExtractByWords : Expansion<(G_EXTRACT_VECTOR_ELT $vector, $index),
  (do (WordsOfVector $vector):$words, (LimbCount (type_at 0)):$each,
      (FromLimbs (repeat (LimbCount (type_at 0)):$j,
                   (s32 (G_EXTRACT_VECTOR_ELT $words, (WordIndex $index, $each, $j)))),
                 (type_at 0)))>;
def InsertByWords : Expansion<(G_INSERT_VECTOR_ELT $vector, $element, $index),
  (do (WordsOfVector $vector):$words, (Limbs $element):$new,
      (repeat (length $new):$j,
        (assign $words,
          (G_INSERT_VECTOR_ELT $words, (at $new, $j), (WordIndex $index, (length $new), $j)))),
      (G_BITCAST $words))>;

def ShortTuple : TypeSet<(lt (LimbCount $type), !head(IndexedLengths))>;

def ConstantByLimbs : Expansion<(G_CONSTANT $c),
  (FromLimbs (repeat (LimbCount (type_at 0)):$i, (s32 (shr $c, (mul $i, 32)))), (type_at 0))>;
