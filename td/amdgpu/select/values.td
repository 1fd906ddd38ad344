// Constants, and conversions between widths. A value narrower than its register leaves the bits
// above it undefined, except that a uniform s1 is exactly 0 or 1.

def SelectConstant32 : Selection<(Sgpr (OneRegister (G_CONSTANT $c))),
  (S_MOV_B32 (choose (is (type_at 0), s1), (rem $c, 2), $c))>;
def SelectConstant64 : Selection<(Sgpr (Size64 (G_CONSTANT $c))), (S_MOV_B64_IMM_PSEUDO $c)>;
def SelectUndefinedBit : Selection<(Sgpr (s1 (G_IMPLICIT_DEF))), (S_MOV_B32 0)>;

def LaneMaskOfUniform : Expansion<(s1 (COPY $a)), (V_CMP_NE_U32_e64 0, $a)>;

def ScalarLowBit : Selection<(Sgpr (s1 (G_TRUNC $a))), (S_AND_B32 $a, 1)>;
def VectorLowBit : Selection<(Vcc (G_TRUNC $a)), (V_CMP_NE_U32_e64 0, (V_AND_B32_e64 1, $a))>;

foreach op = [G_ANYEXT, G_ZEXT, G_SEXT] in
  def ExtendLaneMask_#op : Selection<(Vgpr (op Vcc:$mask)),
    (V_CNDMASK_B32_e64 0, 0, 0, !if(!eq(op, G_SEXT), -1, 1), $mask)>;

// Extension extracts a bit field at offset 0. The scalar unit takes the field's width in the high
// half of its second operand.
multiclass BitField<dag pattern, dag width, Instruction salu, Instruction valu> {
  def Scalar : Selection<(Sgpr (OneRegister pattern)), (salu $a, (shl width, 16))>;
  def Vector : Selection<(Vgpr (OneRegister pattern)), (valu $a, 0, width)> {
    let When = [(is $a, Vgpr)];
  }
}
defm ZeroExtend : BitField<(G_ZEXT $a), (size_of $a), S_BFE_U32, V_BFE_U32_e64>;
defm SignExtend : BitField<(G_SEXT $a), (size_of $a), S_BFE_I32, V_BFE_I32_e64>;
