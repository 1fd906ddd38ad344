// Functions that meanings share. Their names start with `Spec`.

#ifndef PRELUDE_MEANINGS_COMMON
#define PRELUDE_MEANINGS_COMMON

include "prelude/meanings.td"

// $x, but undefined if the bit $test is 0, or if it is 1.
def SpecIf : Function<(ins value:$test, value:$x), (ite $test, $x, (undefined $x))>;
def SpecUnless : Function<(ins value:$test, value:$x), (ite $test, (undefined $x), $x)>;

// The scalar of $extra more bits than $type.
def SpecWider : Function<(ins type:$type, integer:$extra), (scalar (add (size_of $type), $extra))>;

// $x as a $type: cut, or extended with undefined bits.
def SpecAnyExt : Function<(ins type:$type, value:$x),
  (do (sub (size_of $type), (size_of $x)):$extra,
      (choose (gt $extra, 0), (cast $type, (concat $x, (undefined (scalar $extra)))),
              (zext $type, $x)))>;

def SpecElement : Function<(ins value:$vector, integer:$i),
  (do (element_of $vector):$each, (extract $each, $vector, (mul $i, (size_of $each))))>;
def SpecSign : Function<(ins value:$x), (extract s1, $x, (sub (size_of $x), 1))>;

// An unsigned $x in enough bits to be compared with any size or count.
def SpecCount : Function<(ins value:$x), (zext (scalar (max (size_of $x), 32)), $x)>;
def SpecIsBelow : Function<(ins value:$x, integer:$limit), (bvult (SpecCount $x), $limit)>;

// Whether $x is extended from a $type.
def SpecFitsUnsigned : Function<(ins value:$x, type:$type),
  (bveq (bvlshr $x, (size_of $type)), 0)>;
def SpecFitsSigned : Function<(ins value:$x, type:$type),
  (do (bvashr $x, (sub (size_of $type), 1)):$top, (bvor (bveq $top, 0), (bveq $top, -1)))>;

// The unsigned and the signed $type that is nearest to a wider, signed $x.
def SpecClampUnsigned : Function<(ins value:$x, type:$type),
  (ite (SpecFitsUnsigned $x, $type), (zext $type, $x), (sext $type, (bvnot (SpecSign $x))))>;
def SpecClampSigned : Function<(ins value:$x, type:$type),
  (ite (SpecFitsSigned $x, $type), (zext $type, $x),
       (bvxor (bvlshr (bv $type, -1), 1), (sext $type, (SpecSign $x))))>;

// The fields of a float.
def SpecFractionSize : Function<(ins type:$type),
  (choose (eq (size_of $type), 16), 10, (choose (eq (size_of $type), 32), 23, 52))>;
def SpecWithSign : Function<(ins value:$x, value:$sign),
  (concat (zext (SpecWider $x, -1), $x), $sign)>;
def SpecMagnitude : Function<(ins value:$x), (SpecWithSign $x, (bv s1, 0))>;
def SpecIsInfinite : Function<(ins value:$x), (bveq (SpecMagnitude $x), "inf")>;
def SpecIsSignalling : Function<(ins value:$x),
  (bvand (fp_is_nan $x), (bvnot (extract s1, $x, (sub (SpecFractionSize $x), 1))))>;
def SpecIsDenormalOrZero : Function<(ins value:$x),
  (bvult (SpecMagnitude $x), (shl 1, (SpecFractionSize $x)))>;

// Any quiet NaN.
def SpecNan : Function<(ins type:$type), (fp_div (bv $type, 0), "0")>;

// $x, or a zero of its sign if it is denormal, whatever the mode.
def SpecFlushed : Function<(ins value:$x),
  (ite (SpecIsDenormalOrZero $x), (SpecWithSign (bv $x, 0), (SpecSign $x)), $x)>;

// $result, but undefined if one of $floats is what the root's `nnan` or `ninf` rules out.
def SpecPromised : Function<(ins value:$result, values:$floats),
  (do (repeat (length $floats):$i,
        (at $floats, $i):$x,
        (assign $result, (choose (has_flag Nnan), (SpecUnless (fp_is_nan $x), $result), $result)),
        (assign $result,
          (choose (has_flag Ninf), (SpecUnless (SpecIsInfinite $x), $result), $result))),
      $result)>;

// The float $result of the floats $inputs, as the root's flags leave it.
def SpecFlagged : Function<(ins value:$result, values:$inputs),
  (SpecPromised
    (choose (has_flag Nsz),
      (ite (fp_eq $result, "0"), (SpecWithSign $result, (undefined s1)), $result), $result),
    (join $inputs, $result))>;

// The same for the result of arithmetic, which the mode may also flush.
def SpecRounded : Function<(ins value:$result, values:$inputs),
  (SpecFlagged (flush_output $result), $inputs)>;

#endif
