// Integer comparisons.

#ifndef AMDGPU_SELECT_COMPARE
#define AMDGPU_SELECT_COMPARE

include "prelude/lowerings.td"

// In the order of IntegerTests.
defvar IntegerRelations = [ICMP_EQ, ICMP_NE, ICMP_UGT, ICMP_UGE, ICMP_ULT, ICMP_ULE, ICMP_SGT,
                           ICMP_SGE, ICMP_SLT, ICMP_SLE];

// The one of `names`, in that order, that tests $relation of $a and $b.
class ComparisonAmong<list<string> names> {
  dag Value = !foldl((!cast<Instruction>(!head(names)) $a, $b), !range(1, !size(names)), others, i,
    (choose (eq $relation, IntegerRelations[i]), (!cast<Instruction>(names[i]) $a, $b), others));
}

def CompareWordsIntoScc : Function<(ins relation:$relation, value:$a, value:$b),
  ComparisonAmong<!foreach(test, IntegerTests, "S_CMP_"#!subst("NE", "LG", test)#32)>.Value>;

// In 64 bits, a < b is the borrow of a - b, and a <= b that of a - b - 1. Flipping the sign bits
// turns the signed order into the unsigned one.
def HighInUnsignedOrder : Function<(ins relation:$relation, value:$x),
  (choose (IsSignedOrder $relation), (S_XOR_B32 (High $x), (shl -1, 31)), (High $x))>;
def BorrowIntoScc : Function<(ins relation:$relation, value:$a, value:$b),
  (do (HighInUnsignedOrder $relation, $a):$x, (HighInUnsignedOrder $relation, $b):$y,
      (Low $a):$p, (Low $b):$q,
      (choose (HoldsIfEqual $relation), (do (S_CMP_EQ_U32 0, 0), (S_SUBB_U32 $p, $q)),
              (S_SUB_U32 $p, $q)),
      (S_SUBB_U32 $x, $y), (join))>;
def OrderIntoScc : Function<(ins relation:$relation, value:$a, value:$b),
  (choose (eq (AsksIfLess $relation), (HoldsIfEqual $relation)),
          (BorrowIntoScc $relation, $b, $a), (BorrowIntoScc $relation, $a, $b))>;

// Sets SCC to a uniform comparison of 32 or 64 bits.
def CompareIntoScc : Function<(ins relation:$relation, value:$a, value:$b),
  (choose (is $a, Size32), (CompareWordsIntoScc $relation, $a, $b),
    (choose (IsEquality $relation), ComparisonAmong<["S_CMP_EQ_U64", "S_CMP_LG_U64"]>.Value,
      (OrderIntoScc $relation, $a, $b)))>;

def ScalarCompare : Selection<(Sgpr (G_ICMP $relation, $a, $b)),
  (do (CompareIntoScc $relation, $a, $b), (s1 (COPY SCC)))>;

foreach size = [16, 32, 64] in
  def VectorCompare#size : Selection<(Vcc (G_ICMP $relation, $a, $b)),
    ComparisonAmong<!foreach(test, IntegerTests, "V_CMP_"#test#size#"_e64")>.Value> {
    let When = [(eq (size_of $a), size)];
  }

#endif
