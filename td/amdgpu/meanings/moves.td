// What moves yield.

foreach op = [S_MOV_B32, S_MOV_B64] in
  def op#_Meaning : SopMeaning<op, (do $a)>;
foreach op = [V_MOV_B16_t16_e64, V_MOV_B32_e32, V_MOV_B64_PSEUDO] in
  def op#_Meaning : VopMeaning<op, (do $a)>;
def S_MOV_B64_IMM_PSEUDO_Meaning : InstructionMeaning<S_MOV_B64_IMM_PSEUDO, (bv s64, $src0)>;
def V_CNDMASK_B16_Meaning : VopMeaning<V_CNDMASK_B16_t16_e64, (ite $c, $b, $a)>;

foreach low = ["L", "H"] in
  foreach high = ["L", "H"] in
    def S_PACK_#low#high#_Meaning : SopMeaning<!cast<Sop>("S_PACK_"#low#high#"_B32_B16"),
      (concat (extract s16, $a, !if(!eq(low, "H"), 16, 0)),
              (extract s16, $b, !if(!eq(high, "H"), 16, 0)))>;

def SpecWordsOf : Function<(ins value:$tuple), (cast (vector (LimbCount $tuple), s32), $tuple)>;
def SpecWithWord : Function<(ins value:$tuple, value:$new, value:$index),
  (cast $tuple, (G_INSERT_VECTOR_ELT (SpecWordsOf $tuple), $new, $index))>;

foreach length = IndexedLengths in {
  def SI_INDIRECT_SRC_V#length#_Meaning
      : InstructionMeaning<!cast<Instruction>("SI_INDIRECT_SRC_V"#length),
    (s32 (G_EXTRACT_VECTOR_ELT (SpecWordsOf $tuple), (bvadd $index, $offset)))>;
  def SI_INDIRECT_DST_V#length#_Meaning
      : InstructionMeaning<!cast<Instruction>("SI_INDIRECT_DST_V"#length),
    (SpecWithWord $tuple, $new, (bvadd $index, $offset))>;
  def S_INDIRECT_REG_WRITE_V#length#_Meaning
      : InstructionMeaning<!cast<Instruction>("S_INDIRECT_REG_WRITE_MOVREL_B32_V"#length),
    (do (require (eq $first, FirstSubRegister), "only indexing from sub0 is modelled"),
        (SpecWithWord $tuple, $new, (read_state s32, "m0")))>;
}
