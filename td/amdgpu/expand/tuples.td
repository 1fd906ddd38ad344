// Vectors that are made to fit a tuple of registers.

include "prelude/lowerings.td"

def BuildWiderThenTruncate : Expansion<(G_BUILD_VECTOR $elements),
  (do (ElementSize (TruncationSource (type_at 0))):$size,
      (G_TRUNC (VectorOf (repeat (length $elements):$i, (AnyResize (at $elements, $i), $size)))))>;

// The elements of `vector`, and undefined ones up to the end of the next tuple.
def TupleElements : Function<(ins value:$vector),
  (do (as (element_of $vector), (G_IMPLICIT_DEF)):$padding,
      (join (Elements $vector),
            (repeat (sub (count_of (FillTuple $vector)), (count_of $vector)):$i, $padding)))>;

def ExtractFromTuple : Expansion<(G_EXTRACT_VECTOR_ELT $vector, $index),
  (ElementAt (TupleElements $vector), $index)>;

def InsertIntoTuple : Expansion<(G_INSERT_VECTOR_ELT $vector, $element, $index),
  (G_BUILD_VECTOR (slice (Elements (WithElementAt (TupleElements $vector), $element, $index)),
                         0, (count_of $vector)))>;
