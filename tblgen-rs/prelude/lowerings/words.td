// Sub-rules on integers of any size, which touch only the limbs that matter.

#ifndef PRELUDE_LOWERINGS_WORDS
#define PRELUDE_LOWERINGS_WORDS

include "prelude/limbs.td"

// The constant whose bits from `low` up to just below `high` are set.
def OnesBetween : Function<(ins type:$type, integer:$low, integer:$high),
  (choose (le (size_of $type), 64), (as $type, (sub (shl 1, $high), (shl 1, $low))),
    (FromLimbs (repeat (LimbCount $type):$i,
                 (s32 (sub (shl 1, (max 0, (min 32, (sub $high, (mul $i, 32))))),
                           (shl 1, (max 0, (min 32, (sub $low, (mul $i, 32)))))))),
               $type))>;
def LowestSigned : Function<(ins type:$type),
  (OnesBetween $type, (sub (size_of $type), 1), (size_of $type))>;
def HighestSigned : Function<(ins type:$type), (OnesBetween $type, 0, (sub (size_of $type), 1))>;

// The constant `n` of a `type`, read as unsigned. A negative one must have fewer than 127 bits.
def ReadUnsigned : Function<(ins integer:$n, type:$type),
  (choose (lt $n, 0), (add $n, (shl 1, (size_of $type))), $n)>;

// A shift by a constant, which may be 0.
class ShiftBy<Instruction op> : Function<(ins value:$x, integer:$n),
  (choose (eq $n, 0), $x, (op $x, (s32 $n)))>;
def ShlBy : ShiftBy<G_SHL>;
def LShrBy : ShiftBy<G_LSHR>;
def AShrBy : ShiftBy<G_ASHR>;

// The bits of the highest limb, which has the sign.
def TopLimb : Function<(ins value:$x),
  (choose (le (size_of $x), 32), $x,
    (do (sub (LimbCount $x), 1):$last,
        (AnyResize (at (Limbs $x), $last), (sub (size_of $x), (mul $last, 32)))))>;
def IsBelowZero : Function<(ins value:$x),
  (do (TopLimb $x):$top, (ICmp ICMP_SLT, $top, (as $top, 0)))>;

// -1 if `x` is negative, else 0.
def SpreadSign : Function<(ins value:$x),
  (do (TopLimb $x):$top, (AShrBy $top, (sub (size_of $top), 1)):$sign,
      (choose (le (size_of $x), 32), $sign,
        (do (SignResize $sign, 32):$limb, (FromLimbs (repeat (LimbCount $x):$i, $limb), $x))))>;

// `x` if `sign` is 0, and its negation if `sign` is -1.
def FlipBySign : Function<(ins value:$x, value:$sign), (G_SUB (G_XOR $x, $sign), $sign)>;

// `x` in the highest bits of a wider scalar, above zeros.
def AtTopOf : Function<(ins value:$x, integer:$size),
  (ShlBy (AnyResize $x, $size), (sub $size, (size_of $x)))>;

// The highest `size` bits of `x`.
def TopBits : Function<(ins value:$x, integer:$size),
  (do (sub (size_of $x), $size):$skip,
      (choose (eq (rem $skip, 32), 0),
        (FromLimbs (slice (Limbs $x), (div $skip, 32), (LimbCount (scalar $size))), (scalar $size)),
        (AnyResize (LShrBy $x, $skip), $size)))>;

// Whole limbs two at a time. The highest may be alone.
def LimbPairs : Function<(ins value:$x),
  (do (Limbs $x):$limbs,
      (repeat (div (add (length $limbs), 1), 2):$i,
        (min 2, (sub (length $limbs), (mul $i, 2))):$count,
        (as (scalar (mul $count, 32)), (G_MERGE_VALUES (slice $limbs, (mul $i, 2), $count)))))>;

// The root's second result, a carry or an overflow, from a bit.
def AsFlag : Function<(ins value:$bit), (ZeroResize $bit, (size_of (type_at 1)))>;

#endif
