// The vector ALU, which computes a value in each active lane. Only the 64-bit encodings are
// described: they take any operand anywhere, and a later pass shrinks those that it can.

// Scalar operands reach the vector ALU over the constant bus, which gfx10 made two wide, except for
// 64-bit shifts.
def ConstantBus : ReadLimit<[Sgpr, Vcc], Vgpr, 1> {
  let RaisedBy = [Gfx10Insts];
}
def NarrowConstantBus : ReadLimit<[Sgpr, Vcc], Vgpr, 1>;

class Valu<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let Uses = [EXEC];
  let ReadLimits = [ConstantBus];
}
class Vop2<dag more = (ins), dag results = (outs VGPR_32:$vdst)>
    : Valu<results, !con((ins VS_32:$src0, VS_32:$src1), more)>;

foreach name = ["AND_B32", "OR_B32", "XOR_B32", "LSHLREV_B32", "LSHRREV_B32", "ASHRREV_I32",
                "MUL_LO_U32", "MUL_HI_U32", "MUL_HI_I32", "MUL_HI_U32_U24", "MUL_HI_I32_I24"] in
  def V_#name#_e64 : Vop2;
foreach name = ["ADD_U32", "SUB_U32", "MUL_U32_U24", "MUL_I32_I24"] in
  def V_#name#_e64 : Vop2<(ins imm:$clamp)>;
foreach name = ["BFE_U32", "BFE_I32"] in
  def V_#name#_e64 : Vop2<(ins VS_32:$src2)>;

// Carries and conditions are lane masks.
defvar WithCarry = (outs VGPR_32:$vdst, SReg_1_XEXEC:$sdst);
foreach name = ["ADD_CO_U32", "SUB_CO_U32"] in
  def V_#name#_e64 : Vop2<(ins imm:$clamp), WithCarry>;
foreach name = ["ADDC_U32", "SUBB_U32"] in
  def V_#name#_e64 : Vop2<(ins SReg_1_XEXEC:$src2, imm:$clamp), WithCarry>;
foreach name = ["EQ_U32", "NE_U32", "GT_U32", "GE_U32", "LT_U32", "LE_U32", "GT_I32", "GE_I32",
                "LT_I32", "LE_I32"] in
  def V_CMP_#name#_e64 : Vop2<(ins), (outs SReg_1_XEXEC:$sdst)>;
def V_CNDMASK_B32_e64 : Valu<(outs VGPR_32:$vdst),
  (ins imm:$src0_modifiers, VS_32:$src0, imm:$src1_modifiers, VS_32:$src1, SReg_1_XEXEC:$src2)>;

let isConvergent = true, isAlwaysUniform = true in
  def V_READFIRSTLANE_B32 : Valu<(outs SReg_32_XM0:$sdst), (ins VGPR_32:$src0)>;

class Shift64 : Valu<(outs VReg_64:$vdst), (ins VS_32:$src0, VS_64:$src1)> {
  let ReadLimits = [NarrowConstantBus];
}
foreach name = ["LSHLREV_B64", "LSHRREV_B64", "ASHRREV_I64"] in
  def V_#name#_e64 : Shift64;
// gfx12 gave the left shift a short encoding as well, and with it another opcode.
let Requires = [Gfx12Insts] in
  def V_LSHLREV_B64_pseudo_e64 : Shift64;

class Mad64 : Vop2<(ins VS_64:$src2, imm:$clamp), (outs VReg_64:$vdst, SReg_1_XEXEC:$sdst)>;
foreach name = ["U64_U32", "I64_I32"] in {
  def V_MAD_#name#_e64 : Mad64;
  // The low half of the result can be forwarded into the computation of the high half, so the
  // result must not overlap an input.
  let Requires = [Mad64IntraForwardBug], Constraints = "@earlyclobber $vdst" in
    def V_MAD_#name#_gfx11_e64 : Mad64;
}

// Two 16-bit operations at once.
foreach name = ["ADD_U16", "SUB_I16", "MUL_LO_U16"] in
  def V_PK_#name : Valu<(outs VGPR_32:$vdst),
    (ins imm:$src0_modifiers, VS_32:$src0, imm:$src1_modifiers, VS_32:$src1, imm:$clamp,
         imm:$op_sel, imm:$op_sel_hi, imm:$neg_lo, imm:$neg_hi)>;
