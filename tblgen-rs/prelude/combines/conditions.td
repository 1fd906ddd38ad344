// Comparisons, selects, and logic on their conditions.

#ifndef PRELUDE_COMBINES_CONDITIONS
#define PRELUDE_COMBINES_CONDITIONS

include "prelude/combines/common.td"
include "prelude/lowerings/integer.td"

// The predicate that holds just where $relation does not.
class OppositeAmong<list<list<Predicate>> pairs> : Function<(ins relation:$relation),
  !foldl((do $relation), pairs, others, pair,
    (choose (eq $relation, pair[0]), pair[1], (choose (eq $relation, pair[1]), pair[0], others)))>;
def OppositeIntegerRelation : OppositeAmong<[
  [ICMP_EQ, ICMP_NE], [ICMP_ULT, ICMP_UGE], [ICMP_UGT, ICMP_ULE], [ICMP_SLT, ICMP_SGE],
  [ICMP_SGT, ICMP_SLE]]>;
def OppositeFloatRelation : OppositeAmong<[
  [FCMP_FALSE, FCMP_TRUE], [FCMP_OEQ, FCMP_UNE], [FCMP_OGT, FCMP_ULE], [FCMP_OGE, FCMP_ULT],
  [FCMP_OLT, FCMP_UGE], [FCMP_OLE, FCMP_UGT], [FCMP_ONE, FCMP_UEQ], [FCMP_ORD, FCMP_UNO]]>;

def NotBit : Function<(ins value:$bit), (G_XOR $bit, (s1 1))>;

// A condition that was made a number, and what that is where it holds. Elsewhere it is 0.
def ConditionAsNumber : OperandMatcher<[
  Case<(G_ZEXT s1:$test), (outs $test, 1)>,
  Case<(G_SEXT s1:$test), (outs $test, -1)>,
  Case<(G_SELECT s1:$test, (G_CONSTANT $n), 0), (outs $test, $n), [(ne $n, 0)]>]>;

defset list<Rules> ConditionCombines = {
  let When = [(IsUsedOnce $test)] in {
    def NotOfIntegerComparison : Identity<(s1 (G_XOR (G_ICMP $relation, $a, $b):$test, -1)),
                                          (G_ICMP (OppositeIntegerRelation $relation), $a, $b)>;
    def NotOfFloatComparison : Simplification<(s1 (G_XOR (G_FCMP $relation, $a, $b):$test, -1)),
                                              (G_FCMP (OppositeFloatRelation $relation), $a, $b)>;
  }

  def NumberAsCondition : Simplification<
    (s1 (G_ICMP $relation, (ConditionAsNumber $test, $n), (G_CONSTANT $c))),
    (choose (eq (eq $relation, ICMP_EQ), (eq $c, 0)), (NotBit $test), $test)> {
    let When = [(or (eq $c, 0), (eq $c, $n)),
                (or (IsEquality $relation), (and (eq $relation, ICMP_UGT), (eq $c, 0)))];
  }
  def EqualityOfBits : EarlyCombine<(s1 (G_ICMP $relation, s1:$a, $b)),
    (do (G_XOR $a, $b):$differ, (choose (eq $relation, ICMP_NE), $differ, (NotBit $differ)))> {
    let When = [(IsEquality $relation)];
  }

  // Extension by the sign keeps both orders, and extension by zeros the unsigned one.
  def ComparisonOfLowLimbs : Combine<[PostLegalizer], (G_ICMP $relation, s64:$a, $b),
                                     (G_ICMP $relation, (Low $a), (Low $b))> {
    let When = [(or (and (sign_bits $a, 33), (sign_bits $b, 33)),
                    (and (not (IsSignedOrder $relation)),
                         (leading_zeros $a, 32), (leading_zeros $b, 32)))];
  }
  foreach case = [(ICMP_SLT 0), (ICMP_SGE 0), (ICMP_SGT -1), (ICMP_SLE -1)] in {
    defvar tested = !getdagop<Predicate>(case);
    defvar bound = !getdagarg<int>(case, 0);
    def SignOfHighLimb_#tested : Combine<[PostLegalizer], (G_ICMP tested, s64:$a, bound),
                                         (G_ICMP tested, (High $a), (s32 bound))>;
  }

  def SelectByOpposite
      : Identity<(G_SELECT (s1 (G_XOR $test, -1)), $a, $b), (keep_flags (G_SELECT $test, $b, $a))>;

  // A select of conditions would otherwise make numbers of them.
  def SelectAsAnd : EarlyCombine<(s1 (G_SELECT s1:$test, $a, 0)), (G_AND $test, $a)>;
  def SelectAsOr : EarlyCombine<(s1 (G_SELECT s1:$test, -1, $b)), (G_OR $test, $b)>;
  def SelectAsOrNot : EarlyCombine<(s1 (G_SELECT s1:$test, $a, -1)), (G_OR (NotBit $test), $a)>;
  def SelectAsLogic : EarlyCombine<(s1 (G_SELECT s1:$test, $a, $b)),
                                   (G_OR (G_AND $test, $a), (G_AND (NotBit $test), $b))>;

  foreach sign = ["S", "U"] in
    foreach order = ["LT", "LE", "GT", "GE"] in {
      defvar tested = !cast<Predicate>("ICMP_"#sign#order);
      defvar less = !eq(!substr(order, 0, 1), "L");
      def SelectFirstBy_#tested : Simplification<(s32 (G_SELECT (G_ICMP tested, $a, $b), $a, $b)),
        (!cast<Instruction>("G_"#sign#!if(less, "MIN", "MAX")) $a, $b)>;
      def SelectSecondBy_#tested : Simplification<(s32 (G_SELECT (G_ICMP tested, $a, $b), $b, $a)),
        (!cast<Instruction>("G_"#sign#!if(less, "MAX", "MIN")) $a, $b)>;
    }
}

#endif
