// Sub-rules that take values apart into 32-bit limbs, the lowest first, and put them together.

#ifndef PRELUDE_LIMBS
#define PRELUDE_LIMBS

include "prelude/rules.td"

def Scalar : TypeSet<(and (eq (count_of $type), 1), (not (is_pointer $type)))>;
def Pointer : TypeSet<(is_pointer $type)>;
def WholeLimbs : TypeSet<(eq (rem (size_of $type), 32), 0)>;

def RoundUp : Function<(ins integer:$n, integer:$unit),
  (mul (div (add $n, (sub $unit, 1)), $unit), $unit)>;
def IsPowerOfTwo : Function<(ins integer:$n), (and (gt $n, 0), (eq (lowest_bit $n), $n))>;
def LimbCount : Function<(ins type:$type), (div (add (size_of $type), 31), 32)>;

// A scalar cut or extended to `size` bits.
class Resizer<Instruction extend> : Function<(ins value:$x, integer:$size),
  (choose (eq (size_of $x), $size), $x,
    (choose (gt (size_of $x), $size),
      (as (scalar $size), (G_TRUNC $x)),
      (as (scalar $size), (extend $x))))>;
def AnyResize : Resizer<G_ANYEXT>;
def ZeroResize : Resizer<G_ZEXT>;
def SignResize : Resizer<G_SEXT>;

// The bits of any value as one scalar.
def AsScalar : Function<(ins value:$x),
  (do (scalar (size_of $x)):$whole,
      (choose (is_pointer $x), (as $whole, (G_PTRTOINT $x)), (as $whole, (G_BITCAST $x))))>;

// The inverse of AsScalar.
def FromScalar : Function<(ins value:$x, type:$type),
  (choose (is_pointer $type), (as $type, (G_INTTOPTR $x)), (as $type, (G_BITCAST $x)))>;

// The limbs of any value. The bits past its end are undefined.
def Limbs : Function<(ins value:$x),
  (s32 (G_UNMERGE_VALUES (AnyResize (AsScalar $x), (RoundUp (size_of $x), 32))))>;

// The inverse of Limbs.
def FromLimbs : Function<(ins values:$limbs, type:$type),
  (do (as (scalar (mul (length $limbs), 32)), (G_MERGE_VALUES $limbs)):$whole,
      (FromScalar (AnyResize $whole, (size_of $type)), $type))>;

def Low : Function<(ins value:$x), (at (Limbs $x), 0)>;
def High : Function<(ins value:$x), (at (Limbs $x), 1)>;
def Pair : Function<(ins value:$low, value:$high), (s64 (G_MERGE_VALUES $low, $high))>;

// Limb `i` of a number that goes on with `fill` above its limbs and with zeros below them.
def LimbAt : Function<(ins values:$limbs, value:$fill, integer:$i),
  (choose (lt $i, 0), (s32 0), (choose (lt $i, (length $limbs)), (at $limbs, $i), $fill))>;

def ZeroFill : Function<(ins values:$limbs), (s32 0)>;
def SignFill : Function<(ins values:$limbs),
  (G_ASHR (at $limbs, (sub (length $limbs), 1)), (s32 31))>;
def UndefinedFill : Function<(ins values:$limbs), (s32 (G_IMPLICIT_DEF))>;

// The same shape, with elements of `size` bits.
def WithElementSize : Function<(ins type:$type, integer:$size),
  (vector (count_of $type), (scalar $size))>;
def ElementSize : Function<(ins type:$type), (size_of (element_of $type))>;
def Vector : TypeSet<(gt (count_of $type), 1)>;

// The least power of two that is at least a positive `n`.
def PowerOfTwoAbove : Function<(ins integer:$n), (shl 1, (log2 (sub (mul $n, 2), 1)))>;
def OneMoreElement : TypeChange<(vector (add (count_of $type), 1), $type)>;

// Comparisons, with an s1 for each element.
def ICmp : Function<(ins relation:$relation, value:$a, value:$b),
  (as (WithElementSize $a, 1), (G_ICMP $relation, $a, $b))>;
def FCmp : Function<(ins relation:$relation, value:$a, value:$b),
  (as (WithElementSize $a, 1), (G_FCMP $relation, $a, $b))>;

#endif
