// Joining halves, and reaching an element by its number.

include "forms/modifiers.td"

// A half that may as well be anything.
def UndefinedHalf : OperandMatcher<[Case<(UncopiedFloat (G_IMPLICIT_DEF:$x)), (outs $x)>]>;

def PairAsItWas
    : Selection<(v2s16 (G_BUILD_VECTOR (HalfOfRegister 0, $x), (HalfOfRegister 1, $x))),
  (G_BITCAST $x)>;
def PairOfLowHalf : Selection<(v2s16 (G_BUILD_VECTOR $low, (UndefinedHalf ?))),
  (G_BITCAST (s32 (G_ANYEXT $low)))>;

def ScalarPair : Selection<(Sgpr (v2s16 (G_BUILD_VECTOR (HalfOfRegister $lowIsHigh, $a):$low,
                                                        (HalfOfRegister $highIsHigh, $b)))),
  (choose (eq $highIsHigh, 1),
    (choose (eq $lowIsHigh, 1), (S_PACK_HH_B32_B16 $a, $b), (S_PACK_LH_B32_B16 $a, $b)),
    (choose (and (eq $lowIsHigh, 1), Gfx11Insts), (S_PACK_HL_B32_B16 $a, $b),
            (S_PACK_LL_B32_B16 $low, $b)))>;

// Halves that have registers of their own are joined without an instruction.
let When = [(not RealTrue16)] in {
  def VectorPairOfHighHalf : Selection<(Vgpr (v2s16 (G_BUILD_VECTOR (UndefinedHalf ?), $high))),
    (V_LSHLREV_B32_e64 16, $high)>;
  def VectorPairAboveZero : Selection<(Vgpr (v2s16 (G_BUILD_VECTOR 0, $high))),
    (V_LSHLREV_B32_e64 16, $high)>;
  def VectorPairBelowZero : Selection<(Vgpr (v2s16 (G_BUILD_VECTOR $low, 0))),
    (V_AND_B32_e64 0xffff, $low)>;
  // Each byte of the selector picks one: 0 to 3 from the second source, 4 to 7 from the first.
  def VectorPair : Selection<(Vgpr (v2s16 (G_BUILD_VECTOR (HalfOfRegister $lowIsHigh, $a),
                                                          (HalfOfRegister $highIsHigh, $b)))),
    (V_PERM_B32_e64 $b, $a,
      (add 0x05040100, (add (mul $lowIsHigh, 0x0202), (mul $highIsHigh, 0x02020000))))>;
}
def PairRules : RuleGroup<[PairAsItWas, PairOfLowHalf, ScalarPair, VectorPairOfHighHalf,
                           VectorPairAboveZero, VectorPairBelowZero, VectorPair]>;

// A write past the end gives poison, but may not land in another value's register.
def IndexWithin : Function<(ins value:$index, value:$tuple),
  (S_MIN_U32 $index, (sub (count_of $tuple), 1))>;

foreach length = IndexedLengths in
  let When = [(eq (count_of $tuple), length)] in {
    def VectorElement#length : Selection<(G_EXTRACT_VECTOR_ELT $tuple, $index),
      (!cast<Instruction>("SI_INDIRECT_SRC_V"#length) $tuple, $index, 0)>;
    def VectorWithElement#length : Selection<(Vgpr (G_INSERT_VECTOR_ELT $tuple, $new, $index)),
      (!cast<Instruction>("SI_INDIRECT_DST_V"#length)
         $tuple, (IndexWithin $index, $tuple), 0, $new)>;
    def ScalarWithElement#length : Selection<(Sgpr (G_INSERT_VECTOR_ELT $tuple, $new, $index)),
      (do (write M0, (IndexWithin $index, $tuple)),
          (!cast<Instruction>("S_INDIRECT_REG_WRITE_MOVREL_B32_V"#length)
             $tuple, $new, FirstSubRegister))>;
  }
