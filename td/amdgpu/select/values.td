// Constants, conversions between widths, and selects. A value narrower than its register leaves the
// bits above it undefined, except that a uniform s1 is exactly 0 or 1.

include "forms/modifiers.td"
include "select/compare.td"

// These also make floats, and whatever casts, merges and copies make of constants.
def ScalarConstant32 : Selection<(Sgpr (OneRegister (G_CONSTANT $c))),
  (S_MOV_B32 (choose (is (type_at 0), s1), (rem $c, 2), $c))>;
def ScalarConstant64 : Selection<(Sgpr (Size64 (G_CONSTANT $c))),
  (choose (and (ge $c, -16), (le $c, 64)), (S_MOV_B64 $c), (S_MOV_B64_IMM_PSEUDO $c))>;
def VectorConstant32 : Selection<(Vgpr (OneRegister (G_CONSTANT $c))),
  (choose (and RealTrue16, (eq (size_of (type_at 0)), 16)), (V_MOV_B16_t16_e64 $c),
          (V_MOV_B32_e32 $c))>;
def VectorConstant64 : Selection<(Vgpr (Size64 (G_CONSTANT $c))), (V_MOV_B64_PSEUDO $c)>;
def LaneMaskConstant : Selection<(Vcc (G_CONSTANT $c)),
  (choose Wave32, (S_MOV_B32 $c), (S_MOV_B64 $c))>;
def SelectUndefinedBit : Selection<(Sgpr (s1 (G_IMPLICIT_DEF))), (S_MOV_B32 0)>;

// A comparison that is best made again where its result is wanted in SCC.
def ComparisonForScc : OperandMatcher<[
  Case<(Sgpr (G_ICMP:$test $relation, $a, $b)), (outs $relation, $a, $b),
       [(or (is $a, Size32), (IsEquality $relation), (eq (use_count $test), 1))]>]>;

// A uniform bit that an instruction writes to a register itself.
def ComputedBit : OperandMatcher<!foreach(op, [G_AND, G_OR, G_XOR],
  Case<(Sgpr (s1 (op:$bit ?, ?))), (outs $bit)>)>;

def LaneMaskOfUniform : Expansion<(s1 (COPY $a)), (V_CMP_NE_U32_e64 0, $a)>;
def LaneMaskOfComparison : Expansion<(s1 (COPY (ComparisonForScc $relation, $a, $b))),
  (do (CompareIntoScc $relation, $a, $b),
      (choose Wave32, (S_CSELECT_B32 -1, 0), (S_CSELECT_B64 -1, 0)))> {
  let Before = [LaneMaskOfUniform];
}

def ScalarLowBit : Selection<(Sgpr (s1 (G_TRUNC $a))),
  (choose (and (is $a, s32), (leading_zeros $a, 31)), (S_MOV_B32 $a), (S_AND_B32 $a, 1))>;
def VectorLowBit : Selection<(Vcc (G_TRUNC $a)),
  (V_CMP_NE_U32_e64 0, (choose (and (is $a, s32), (leading_zeros $a, 31)), $a,
                               (V_AND_B32_e64 1, $a)))>;

let Requires = [RealTrue16] in
  def TruncToHighHalf : Selection<(Vgpr (s16 (G_TRUNC (G_LSHR (Vgpr (s32 $a)), 16)))),
    (at (s16 (G_UNMERGE_VALUES $a)), 1)>;

foreach op = [G_ANYEXT, G_ZEXT, G_SEXT] in {
  defvar one = !if(!eq(op, G_SEXT), -1, 1);
  def ExtendLaneMask_#op
      : Selection<(Vgpr (op Vcc:$mask)), (V_CNDMASK_B32_e64 0, 0, 0, one, $mask)>;
}

// A bit may be a copy of SCC, which must not become part of a tuple: llc's scheduler moves such a
// copy up to its comparison, and leaves the wrong part marked as the first to be written.
foreach op = [G_ANYEXT, G_ZEXT] in {
  def ScalarExtendBit_#op : Selection<(Sgpr (op s1:$a)), (S_AND_B32 $a, 1)>;
  let Before = [!cast<Selection>("ScalarExtendBit_"#op)] in {
    def ScalarExtendComparison_#op : Selection<(Sgpr (op (ComparisonForScc $relation, $a, $b))),
      (do (CompareIntoScc $relation, $a, $b), (S_CSELECT_B32 1, 0))>;
    def ScalarExtendComputedBit_#op : Selection<(Sgpr (op (ComputedBit $a))), (S_MOV_B32 $a)>;
  }
}

def LowOnes : Function<(ins type:$type), (sub (shl 1, (size_of $type)), 1)>;
let When = [(not (is $a, s1))] in
  def ScalarZeroExtend : Selection<(Sgpr (OneRegister (G_ZEXT $a))), (S_AND_B32 $a, (LowOnes $a))>;
def ScalarZeroExtensions : RuleGroup<[ScalarExtendComparison_G_ZEXT, ScalarZeroExtend]>;
def VectorZeroExtend : Selection<(Vgpr (OneRegister (G_ZEXT Vgpr:$a))),
  (V_AND_B32_e64 (LowOnes $a), $a)>;

// The scalar unit takes a field's width in the high half of its second operand.
def ScalarSignExtend : Selection<(Sgpr (OneRegister (G_SEXT $a))),
  (choose (is $a, s16), (S_SEXT_I32_I16 $a), (S_BFE_I32 $a, (shl (size_of $a), 16)))>;
def ScalarSignExtendComparison
    : Selection<(Sgpr (OneRegister (G_SEXT (ComparisonForScc $relation, $a, $b)))),
  (do (CompareIntoScc $relation, $a, $b), (S_CSELECT_B32 -1, 0))> {
  let Before = [ScalarSignExtend];
}
def VectorSignExtend : Selection<(Vgpr (OneRegister (G_SEXT Vgpr:$a))),
  (V_BFE_I32_e64 $a, 0, (size_of $a))>;

def SelectByScc : Function<(ins value:$yes, value:$no),
  (choose (is $yes, Size64), (S_CSELECT_B64 $yes, $no), (S_CSELECT_B32 $yes, $no))>;
def ScalarSelect : Selection<(Sgpr (G_SELECT $test, $yes, $no)),
  (do (write SCC, $test), (SelectByScc $yes, $no))>;
def ScalarSelectOnComparison
    : Selection<(Sgpr (G_SELECT (ComparisonForScc $relation, $a, $b), $yes, $no)),
  (do (CompareIntoScc $relation, $a, $b), (SelectByScc $yes, $no))> {
  let Before = [ScalarSelect];
}

// The modifiers of a select change only the highest bit of its operand.
let Requires = [RealTrue16] in
  def VectorSelect16
      : Selection<(Vgpr (s16 (G_SELECT $test, (FloatSource $m, $yes), (FloatSource $n, $no)))),
    (V_CNDMASK_B16_t16_e64 $n, $no, $m, $yes, $test)>;
def VectorSelect32
    : Selection<(Vgpr (s32 (G_SELECT $test, (FloatSource $m, $yes), (FloatSource $n, $no)))),
  (V_CNDMASK_B32_e64 $n, $no, $m, $yes, $test)>;
def VectorSelect : Selection<(Vgpr (OneRegister (G_SELECT $test, $yes, $no))),
  (V_CNDMASK_B32_e64 0, $no, 0, $yes, $test)>;
def VectorSelects : RuleGroup<[VectorSelect16, VectorSelect32, VectorSelect]>;
