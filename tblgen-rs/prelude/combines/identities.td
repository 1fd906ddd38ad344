// Instructions that compute nothing new.

#ifndef PRELUDE_COMBINES_IDENTITIES
#define PRELUDE_COMBINES_IDENTITIES

include "prelude/combines/common.td"

defset list<Rules> IdentityCombines = {
  def CopyOfValue : Identity<(COPY $a), (do $a)>;

  // An undefined input may be taken to be whatever makes the result simplest.
  foreach op = [G_ADD, G_SUB, G_XOR] in
    def UndefinedSpreads_#op : LateCombine<(op ?, (G_IMPLICIT_DEF):$any), (do $any)>;
  foreach op = [G_AND, G_MUL, G_UMULH, G_SMULH, G_SHL, G_LSHR, G_ASHR] in
    def UndefinedAsZero_#op : LateCombine<(Scalar (op (G_IMPLICIT_DEF), ?)), (G_CONSTANT 0)>;
  def UndefinedAsOnes : LateCombine<(Scalar (G_OR (G_IMPLICIT_DEF), ?)), (G_CONSTANT -1)>;
  def UndefinedFrozen : LateCombine<(ShortScalar (G_FREEZE (G_IMPLICIT_DEF))), (G_CONSTANT 0)>;
  def UndefinedIfTrue : LateCombine<(G_SELECT ?, (G_IMPLICIT_DEF), $b), (do $b)>;
  def UndefinedIfFalse : LateCombine<(G_SELECT ?, $a, (G_IMPLICIT_DEF)), (do $a)>;
  def UndefinedCondition : LateCombine<(G_SELECT (G_IMPLICIT_DEF), $a, ?), (do $a)>;

  foreach op = [G_MUL, G_UMULH, G_SMULH, G_AND] in
    def ZeroAbsorbs_#op : Identity<(op 0:$zero, ?), (do $zero)>;
  foreach op = [G_SHL, G_LSHR, G_ASHR] in
    def ZeroStays_#op : Identity<(op 0:$zero, ?), (do $zero)>;
  foreach op = [G_ADD, G_SUB, G_OR, G_XOR, G_SHL, G_LSHR, G_ASHR, G_PTR_ADD] in
    def ZeroChangesNothing_#op : Identity<(op $a, 0), (do $a)>;
  def OrWithOnes : Identity<(G_OR -1:$ones, ?), (do $ones)>;
  def AndWithOnes : Identity<(G_AND $a, -1), (do $a)>;
  def MulByOne : Identity<(G_MUL $a, 1), (do $a)>;

  foreach op = [G_AND, G_OR, G_SMIN, G_SMAX, G_UMIN, G_UMAX] in
    def WithItself_#op : LateCombine<(op $a, $a), (do $a)>;
  foreach op = [G_SUB, G_XOR] in
    def WithItself_#op : LateCombine<(Scalar (op $a, $a)), (G_CONSTANT 0)>;

  // What undoes the instruction before it.
  def SubOfAdded : Simplification<(G_SUB (G_ADD $a, $b), $b), (do $a)>;
  def AddOfSubtracted : Simplification<(G_ADD (G_SUB $a, $b), $b), (do $a)>;
  def SubOfDifference : Simplification<(G_SUB $a, (G_SUB $a, $b)), (do $b)>;
  def XorTwice : Identity<(G_XOR (G_XOR $a, $b), $b), (do $a)>;

  def SelectOfEqual : LateCombine<(G_SELECT ?, $a, $a), (do $a)>;
  def SelectByConstant
      : Identity<(G_SELECT (G_CONSTANT $test), $a, $b), (choose (ne $test, 0), $a, $b)>;

  // Nothing is carried out of an addition of zero, so the next limb has no carry to take.
  foreach name = ["ADD", "SUB"] in {
    defvar plain = !cast<Instruction>("G_"#name);
    defvar first = !cast<Instruction>("G_U"#name#"O");
    defvar next = !cast<Instruction>("G_U"#name#"E");
    def ZeroCarriesNothing_#first : Identity<(first $a, 0), (join $a, (as (type_at 1), 0))>;
    def NoCarryIn_#next : Identity<(next $a, $b, 0), (first $a, $b)>;
    def CarryIsUnused_#first
        : LateCombine<(first $a, $b), (join (plain $a, $b), (as (type_at 1), 0))> {
      let When = [(eq (use_count (at (results), 1)), 0)];
    }
  }
}

#endif
