// Integer arithmetic, logic and shifts. The low bits of a sum or a product depend only on the low
// bits of its inputs, so 32-bit instructions serve s16 too.

def Word : TypeSet<(or (is $type, s32), (is $type, s16))>;

// `op` on an instruction of the scalar unit, and on one of the vector unit.
class OnSalu<TypeTest types, Instruction op, Instruction salu>
    : Selection<(Sgpr (types (op $a, $b))), (salu $a, $b)>;
class OnValu<TypeTest types, Opcode op, Instruction valu>
    : Selection<(Vgpr (types (op $a, $b))), (valu $a, $b)>;

def ScalarAdd : OnSalu<Word, G_ADD, S_ADD_I32>;
def ScalarSub : OnSalu<Word, G_SUB, S_SUB_I32>;
def VectorAdd : OnValu<Word, G_ADD, V_ADD_U32_e64>;
def VectorSub : OnValu<Word, G_SUB, V_SUB_U32_e64>;

def ScalarMul : OnSalu<Word, G_MUL, S_MUL_I32>;
def ScalarUMulH : OnSalu<s32, G_UMULH, S_MUL_HI_U32>;
def ScalarSMulH : OnSalu<s32, G_SMULH, S_MUL_HI_I32>;
let Requires = [ScalarMulU64] in
  foreach op = [G_MUL, G_AMDGPU_S_MUL_U64_U32, G_AMDGPU_S_MUL_I64_I32] in
    def ScalarMul64_#op : OnSalu<s64, op, S_MUL_U64>;

def VectorMul : OnValu<s32, G_MUL, V_MUL_LO_U32_e64>;
def VectorUMulH : OnValu<s32, G_UMULH, V_MUL_HI_U32_e64>;
def VectorSMulH : OnValu<s32, G_SMULH, V_MUL_HI_I32_e64>;

// The 24-bit multiply is four times as fast as the 32-bit one.
def VectorMul16 : OnValu<s16, G_MUL, V_MUL_U32_U24_e64>;
def VectorMul24 : OnValu<s32, G_MUL, V_MUL_U32_U24_e64> {
  let When = [(leading_zeros $a, 8), (leading_zeros $b, 8)];
}

def VectorMulU24 : OnValu<s32, int_amdgcn_mul_u24, V_MUL_U32_U24_e64>;
def VectorMulI24 : OnValu<s32, int_amdgcn_mul_i24, V_MUL_I32_I24_e64>;
def VectorMulHiU24 : OnValu<s32, int_amdgcn_mulhi_u24, V_MUL_HI_U32_U24_e64>;
def VectorMulHiI24 : OnValu<s32, int_amdgcn_mulhi_i24, V_MUL_HI_I32_I24_e64>;

foreach name = ["U64_U32", "I64_I32"] in
  def VectorMad_#name
      : Selection<(Vgpr (!cast<Instruction>("G_AMDGPU_MAD_"#name) $a, $b, $addend)),
                  (!cast<Instruction>("V_MAD_"#name#"_e64") $a, $b, $addend)>;

def PackedAdd : OnValu<v2s16, G_ADD, V_PK_ADD_U16>;
def PackedSub : OnValu<v2s16, G_SUB, V_PK_SUB_I16>;
def PackedMul : OnValu<v2s16, G_MUL, V_PK_MUL_LO_U16>;

// The scalar unit's carry passes through SCC.
multiclass Carrying<Instruction first, Instruction next, Instruction scalarFirst,
                    Instruction scalarNext, Instruction vectorFirst, Instruction vectorNext> {
  def ScalarFirst : Selection<(Sgpr (first $a, $b)), (join (scalarFirst $a, $b), (s1 (COPY SCC)))>;
  def ScalarNext : Selection<(Sgpr (next $a, $b, $carry)),
    (do (write SCC, $carry), (join (scalarNext $a, $b), (s1 (COPY SCC))))>;
  def VectorFirst : Selection<(Vgpr (first $a, $b)), (vectorFirst $a, $b, 0)>;
  def VectorNext : Selection<(Vgpr (next $a, $b, $carry)), (vectorNext $a, $b, $carry, 0)>;
}
defm Add : Carrying<G_UADDO, G_UADDE, S_ADD_U32, S_ADDC_U32, V_ADD_CO_U32_e64, V_ADDC_U32_e64>;
defm Sub : Carrying<G_USUBO, G_USUBE, S_SUB_U32, S_SUBB_U32, V_SUB_CO_U32_e64, V_SUBB_U32_e64>;

// The scalar unit also does the logic of lane masks, which are as wide as the wave.
foreach name = ["AND", "OR", "XOR"] in {
  defvar op = !cast<Instruction>("G_"#name);
  defvar narrow = !cast<Instruction>("S_"#name#"_B32");
  defvar wide = !cast<Instruction>("S_"#name#"_B64");
  def Scalar32_#op : OnSalu<OneRegister, op, narrow>;
  def Scalar64_#op : OnSalu<Size64, op, wide>;
  def Vector_#op : OnValu<OneRegister, op, !cast<Instruction>("V_"#name#"_B32_e64")>;
  let Requires = [Wave32] in
    def LaneMask32_#op : Selection<(Vcc (op $a, $b)), (narrow $a, $b)>;
  let Requires = [Wave64] in
    def LaneMask64_#op : Selection<(Vcc (op $a, $b)), (wide $a, $b)>;
}

multiclass Comparison<Predicate tested, string scalarName, string vectorName = scalarName> {
  def Scalar : Selection<(Sgpr (G_ICMP tested, $a, $b)),
    (do (!cast<Instruction>("S_CMP_"#scalarName) $a, $b), (s1 (COPY SCC)))>;
  def Vector : Selection<(Vcc (G_ICMP tested, $a, $b)),
    (!cast<Instruction>("V_CMP_"#vectorName#"_e64") $a, $b)>;
}
defm CompareEQ : Comparison<ICMP_EQ, "EQ_U32">;
defm CompareNE : Comparison<ICMP_NE, "LG_U32", "NE_U32">;
foreach order = ["GT", "GE", "LT", "LE"] in {
  defm CompareU#order : Comparison<!cast<Predicate>("ICMP_U"#order), order#"_U32">;
  defm CompareS#order : Comparison<!cast<Predicate>("ICMP_S"#order), order#"_I32">;
}

def ScalarSelect : Selection<(Sgpr (OneRegister (G_SELECT $test, $a, $b))),
  (do (write SCC, $test), (S_CSELECT_B32 $a, $b))>;
def VectorSelect : Selection<(Vgpr (OneRegister (G_SELECT $test, $a, $b))),
  (V_CNDMASK_B32_e64 0, $b, 0, $a, $test)>;

// Vector shifts take the amount first.
class ReversedShift<Type shifted, Instruction op, Instruction valu>
    : Selection<(Vgpr (shifted (op $a, $amount))), (valu $amount, $a)>;
multiclass Shifts<Instruction op, string name, string sign> {
  foreach shifted = [s32, s64] in {
    def Scalar#shifted.Size
        : OnSalu<shifted, op, !cast<Instruction>("S_"#name#"_"#sign#shifted.Size)>;
    def Vector#shifted.Size
        : ReversedShift<shifted, op, !cast<Instruction>("V_"#name#"REV_"#sign#shifted.Size#"_e64")>;
  }
}
defm Shl : Shifts<G_SHL, "LSHL", "B">;
defm LShr : Shifts<G_LSHR, "LSHR", "B">;
defm AShr : Shifts<G_ASHR, "ASHR", "I">;
