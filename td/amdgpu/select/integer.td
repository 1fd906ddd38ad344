// Integer arithmetic, one instruction for each. fused.td has the rules that take in several.

#ifndef AMDGPU_SELECT_INTEGER
#define AMDGPU_SELECT_INTEGER

// The low bits of a sum or a product depend only on the low bits of its inputs, so the scalar
// unit's 32-bit instructions serve s16 too.
def Word : TypeSet<(or (is $type, s32), (is $type, s16))>;

// `op` on an instruction of the scalar unit, and on one of the vector unit.
class OnSalu<TypeTest types, Instruction op, Instruction salu>
    : Selection<(Sgpr (types (op $a, $b))), (salu $a, $b)>;
class OnValu<TypeTest types, Opcode op, Instruction valu>
    : Selection<(Vgpr (types (op $a, $b))), (valu $a, $b)>;

// `op` in each type that the vector unit has it for. `name` and `sign` spell the instructions.
multiclass OnEveryValu<Instruction op, string name, string sign> {
  def _s32 : OnValu<s32, op, !cast<Instruction>("V_"#name#"_"#sign#"32_e64")>;
  def _s16 : OnValu<s16, op, !cast<Instruction>("V_"#name#"_"#sign#"16_e64")>;
  def _v2s16 : OnValu<v2s16, op, !cast<Instruction>("V_PK_"#name#"_"#sign#"16")>;
}

// `valu` with its clamp set.
class Saturating<Type ty, Instruction op, Vop valu> : Selection<(Vgpr (ty (op $a, $b))),
  !cond(!eq(ty, v2s16): (valu ModHighFromHigh, $a, ModHighFromHigh, $b, 1),
        HasInput<valu, "src0_modifiers">.Value: (valu 0, $a, 0, $b, 1),
        true: (valu $a, $b, 1))>;

defset list<Rules> PlainArithmetic = {
  foreach name = ["ADD", "SUB"] in {
    defvar op = !cast<Instruction>("G_"#name);
    def Scalar_#op : OnSalu<Word, op, !cast<Instruction>("S_"#name#"_I32")>;
    let Requires = [ScalarAddU64] in
      def Scalar64_#op : OnSalu<s64, op, !cast<Instruction>("S_"#name#"_U64")>;
    defm Vector_#op : OnEveryValu<op, name, "U">;
  }

  def ScalarMul : OnSalu<Word, G_MUL, S_MUL_I32>;
  def ScalarUMulH : OnSalu<s32, G_UMULH, S_MUL_HI_U32>;
  def ScalarSMulH : OnSalu<s32, G_SMULH, S_MUL_HI_I32>;
  let Requires = [ScalarMulU64] in
    foreach op = [G_MUL, G_AMDGPU_S_MUL_U64_U32, G_AMDGPU_S_MUL_I64_I32] in
      def ScalarMul64_#op : OnSalu<s64, op, S_MUL_U64>;

  // The 24-bit multiply is four times as fast as the 32-bit one.
  let When = [(leading_zeros $a, 8), (leading_zeros $b, 8)] in
    def VectorMulOfUnsigned24 : OnValu<s32, G_MUL, V_MUL_U32_U24_e64>;
  let When = [(sign_bits $a, 9), (sign_bits $b, 9)] in
    def VectorMulOfSigned24 : OnValu<s32, G_MUL, V_MUL_I32_I24_e64>;
  defm VectorMul : OnEveryValu<G_MUL, "MUL_LO", "U">;
  def VectorUMulH : OnValu<s32, G_UMULH, V_MUL_HI_U32_e64>;
  def VectorSMulH : OnValu<s32, G_SMULH, V_MUL_HI_I32_e64>;

  foreach sign = ["I", "U"] in {
    defvar generic = "G_"#!subst("I", "S", sign);
    foreach name = ["MIN", "MAX"] in {
      defvar op = !cast<Instruction>(generic#name);
      def Scalar_#op : OnSalu<s32, op, !cast<Instruction>("S_"#name#"_"#sign#32)>;
      defm Vector_#op : OnEveryValu<op, name, sign>;
    }
    foreach name = ["ADD", "SUB"] in {
      defvar op = !cast<Instruction>(generic#name#"SAT");
      def Vector_#op#_s32 : Saturating<s32, op, !cast<Vop>("V_"#name#"_"#sign#"32_e64")>;
      def Vector_#op#_s16 : Saturating<s16, op, !cast<Vop>("V_"#name#"_"#sign#"16_e64")>;
      def Vector_#op#_v2s16 : Saturating<v2s16, op, !cast<Vop>("V_PK_"#name#"_"#sign#"16")>;
    }
  }
  def ScalarAbs : Selection<(Sgpr (s32 (G_ABS $a))), (S_ABS_I32 $a)>;
}

foreach name = ["U64_U32", "I64_I32"] in
  def VectorMad_#name
      : Selection<(Vgpr (!cast<Instruction>("G_AMDGPU_MAD_"#name) $a, $b, $addend)),
                  (!cast<Instruction>("V_MAD_"#name#"_e64") $a, $b, $addend)>;

// The scalar unit's carry passes through SCC.
multiclass Carrying<Instruction first, Instruction next, Instruction scalarFirst,
                    Instruction scalarNext, Instruction vectorFirst, Instruction vectorNext> {
  def ScalarFirst : Selection<(Sgpr (first $a, $b)), (join (scalarFirst $a, $b), (s1 (COPY SCC)))>;
  def ScalarNext : Selection<(Sgpr (next $a, $b, $carry)),
    (do (write SCC, $carry), (join (scalarNext $a, $b), (s1 (COPY SCC))))>;
  def VectorFirst : Selection<(Vgpr (first $a, $b)), (vectorFirst $a, $b)>;
  def VectorNext : Selection<(Vgpr (next $a, $b, $carry)), (vectorNext $a, $b, $carry)>;
}
defm Add : Carrying<G_UADDO, G_UADDE, S_ADD_U32, S_ADDC_U32, V_ADD_CO_U32_e64, V_ADDC_U32_e64>;
defm Sub : Carrying<G_USUBO, G_USUBE, S_SUB_U32, S_SUBB_U32, V_SUB_CO_U32_e64, V_SUBB_U32_e64>;

#endif
