// Finding and testing bits.

include "prelude/lowerings.td"

// Only one register at a time can be tested for a bit.
def TruncLowLimb : Expansion<(G_TRUNC $a), (G_TRUNC (Low $a))>;

// A search that finds no bit yields -1, which is more than any count and stays -1 when the zeros of
// the pieces before are or-ed in. So the count is the least of the searches and the size.
class CountZeros<Instruction op, Instruction search, dag piece>
    : Expansion<(s32 (op WholeLimbs:$a)),
  (do (choose (eq (rem (size_of $a), 64), 0), (LimbPairs $a), (Limbs $a)):$x,
      (s32 (size_of $a)):$count,
      (repeat (length $x):$i,
        (s32 (search piece)):$found, (mul $i, (size_of (at $x, 0))):$before,
        (assign $count,
          (G_UMIN (choose (eq $i, 0), $found, (G_OR $found, (s32 $before))), $count))),
      $count)>;
def CountLeadingZeros
    : CountZeros<G_CTLZ, G_AMDGPU_FFBH_U32, (at $x, (sub (length $x), (add $i, 1)))>;
def CountTrailingZeros : CountZeros<G_CTTZ, G_AMDGPU_FFBL_B32, (at $x, $i)>;

// LLVM calls a comparison of buffer pointers legal, though no instruction is wide enough.
def CompareResources : Expansion<(G_ICMP $relation, $a, $b),
                                 (G_ICMP $relation, (AsScalar $a), (AsScalar $b))>;
