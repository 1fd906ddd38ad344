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

// The bits of any value as one scalar. No cast leads from a vector of pointers straight to one.
def AsScalar : Function<(ins value:$x),
  (do (scalar (size_of $x)):$whole,
      (choose (is $x, Scalar), $x,
        (choose (is_pointer (element_of $x)),
          (do (as (element_of $x), (G_UNMERGE_VALUES $x)):$pointers,
              (as $whole, (G_MERGE_VALUES (repeat (length $pointers):$i,
                (as (scalar (size_of (element_of $x))), (G_PTRTOINT (at $pointers, $i))))))),
          (as $whole, (G_BITCAST $x)))))>;

// The inverse of AsScalar.
def FromScalar : Function<(ins value:$x, type:$type),
  (choose (is $type, Scalar), $x,
    (choose (is_pointer (element_of $type)),
      (do (as (scalar (size_of (element_of $type))), (G_UNMERGE_VALUES $x)):$addresses,
          (as $type, (G_BUILD_VECTOR (repeat (length $addresses):$i,
            (as (element_of $type), (G_INTTOPTR (at $addresses, $i))))))),
      (as $type, (G_BITCAST $x))))>;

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

#endif
