// Wide multiplication from the 32 x 32 + 64 bit multiply-add.

include "prelude/combines.td"
include "prelude/lowerings.td"

// The constant factors of a vector show only once the legalizer has split it, after the combine ran.
def WideMulByPowerOfTwo : Expansion<MulByPowerOfTwo.Pattern, MulByPowerOfTwo.Body> {
  let When = MulByPowerOfTwo.When;
}
def WideMulByMinusOne : Expansion<MulByMinusOne.Pattern, MulByMinusOne.Body>;

// The product of two values that are extended from 32 bits is the product of their low limbs.
class MadOfLowLimbs<Instruction op, Instruction mad> : Expansion<(op s64:$a, s64:$b),
  (at (as s64, s1, (mad (Low $a), (Low $b), (s64 0))), 0)>;

def MadOfZeroExtended : MadOfLowLimbs<G_MUL, G_AMDGPU_MAD_U64_U32> {
  let When = [(leading_zeros $a, 32), (leading_zeros $b, 32)];
}

// Extension repeats bit 31, so it leaves 33 equal bits.
def MadOfSignExtended : MadOfLowLimbs<G_MUL, G_AMDGPU_MAD_I64_I32> {
  let When = [(sign_bits $a, 33), (sign_bits $b, 33)];
}

def MadOfUnsignedMul : MadOfLowLimbs<G_AMDGPU_S_MUL_U64_U32, G_AMDGPU_MAD_U64_U32>;
def MadOfSignedMul : MadOfLowLimbs<G_AMDGPU_S_MUL_I64_I32, G_AMDGPU_MAD_I64_I32>;

// The limbs of `a`, without the highest ones that are known to be zero. The lowest always stays.
def SignificantLimbs : Function<(ins value:$a),
  (do (Limbs $a):$x, (length $x):$count,
      (repeat (sub (length $x), 1):$i,
        (assign $count,
          (choose (leading_zeros $a, (mul (add $i, 1), 32)), (sub $count, 1), $count))),
      (slice $x, 0, $count))>;

// The least i for which x[i] * y[k - i] exists, and how many such products there are.
def FirstInColumn : Function<(ins values:$y, integer:$k), (max 0, (sub (add $k, 1), (length $y)))>;
def ColumnHeight : Function<(ins values:$x, values:$y, integer:$k),
  (max 0, (sub (min (add $k, 1), (length $x)), (FirstInColumn $y, $k)))>;

// Long multiplication, a column at a time. Limb k of the product is the low limb of
//
//   x[0] * y[k] + x[1] * y[k - 1] + ... + x[k] * y[0] + (column k - 1 >> 32).
//
// A column is summed in 64 bits, and its carries are counted: they are worth 2^64, so they become
// the high limb of what the next column starts from. While that limb is zero the first product
// cannot carry, and the carries of the last column but one fall off the product's end. Of the last
// only the low limb counts, for which 32-bit arithmetic is enough.
def WideMul : Expansion<(G_MUL WholeLimbs:$a, $b),
  (do (SignificantLimbs $a):$x, (SignificantLimbs $b):$y, (sub (LimbCount $a), 1):$last,
      (s64 0):$sum, (do 0):$counted,
      (repeat (do $last):$k,
        (s32 0):$carries, (eq $counted, 0):$startsSmall, (assign $counted, 0),
        (repeat (ColumnHeight $x, $y, $k):$j,
          (add (FirstInColumn $y, $k), $j):$i,
          (unpack $next, $carry,
            (as s64, s1, (G_AMDGPU_MAD_U64_U32 (at $x, $i), (at $y, (sub $k, $i)), $sum))),
          (assign $sum, $next),
          (and (lt (add $k, 1), $last), (or (gt $j, 0), (not $startsSmall))):$counts,
          (assign $carries,
            (choose (not $counts), $carries,
              (choose (eq $counted, 0), (s32 (G_ZEXT $carry)),
                (at (G_UADDE $carries, (s32 0), $carry), 0)))),
          (assign $counted, (choose $counts, (add $counted, 1), $counted))),
        (unpack $limb, $rest, (Limbs $sum)),
        (assign $sum, (Pair $rest, $carries)),
        $limb):$lower,
      (Low $sum):$top,
      (repeat (ColumnHeight $x, $y, $last):$j,
        (add (FirstInColumn $y, $last), $j):$i,
        (assign $top, (G_ADD $top, (G_MUL (at $x, $i), (at $y, (sub $last, $i)))))),
      (G_MERGE_VALUES $lower, $top))>;

// The 48-bit product of 24-bit factors takes an instruction for each limb.
class WideMul24<Intrinsic low, Intrinsic high>
    : Expansion<(s64 (low $a, $b)), (Pair (s32 (low $a, $b)), (high $a, $b))>;
def WideMulU24 : WideMul24<int_amdgcn_mul_u24, int_amdgcn_mulhi_u24>;
def WideMulI24 : WideMul24<int_amdgcn_mul_i24, int_amdgcn_mulhi_i24>;

// The scalar unit has no multiply-add. It has both halves of a product, and additions with carry.
def ProductPlus : Function<(ins value:$low, value:$high, value:$addend),
  (do (unpack $sumLow, $carry, (as s32, s1, (G_UADDO $low, (Low $addend)))),
      (unpack $sumHigh, $out, (G_UADDE $high, (High $addend), $carry)),
      (join (Pair $sumLow, $sumHigh), $out))>;

def ScalarUnsignedMad : Expansion<(G_AMDGPU_MAD_U64_U32 $a, $b, $addend),
  (ProductPlus (G_MUL $a, $b), (G_UMULH $a, $b), $addend)>;

// In 65 bits both terms repeat their signs, so bit 64 is the sum of those and the carry into it.
def ScalarSignedMad : Expansion<(G_AMDGPU_MAD_I64_I32 $a, $b, $addend),
  (do (G_SMULH $a, $b):$high,
      (unpack $sum, $carry, (ProductPlus (G_MUL $a, $b), $high, $addend)),
      (s1 (G_TRUNC (G_LSHR (G_XOR $high, (High $addend)), (s32 31)))):$signs,
      (join $sum, (G_XOR $signs, $carry)))>;
