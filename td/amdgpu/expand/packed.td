// Halves that share a register.

include "prelude/lowerings.td"

def TruncByHalves : Expansion<(v2s16 (G_TRUNC $a)),
  (do (Elements $a):$x, (G_BUILD_VECTOR (repeat 2:$i, (s16 (G_TRUNC (at $x, $i))))))>;

// Where halves have registers of their own, LLVM counts a merge of them as legal, but can select
// only the G_BUILD_VECTOR of two.
def MergeAsPairs : Expansion<(G_MERGE_VALUES $halves),
  (FromLimbs (repeat (div (length $halves), 2):$i,
               (AsScalar (VectorOf (slice $halves, (mul $i, 2), 2)))),
             (type_at 0))>;

// LLVM's combiner turns the test that a number of one bit is set into a truncation to s1, which its
// selector cannot extend where halves have registers of their own. It leaves an order alone.
class BitIsSet<Predicate relation, int other> : Expansion<(G_ICMP relation, Scalar:$a, other),
  (do (choose (is $a, s16), $a, (ZeroResize $a, 32)):$bit, (G_ICMP ICMP_UGT, $bit, (as $bit, 0)))> {
  let When = [(gt (size_of $a), 1), (leading_zeros $a, (sub (size_of $a), 1))];
}
def BitIsOne : BitIsSet<ICMP_EQ, 1>;
def BitIsNotZero : BitIsSet<ICMP_NE, 0>;
