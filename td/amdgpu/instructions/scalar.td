// The scalar ALU, which computes one value for the whole wave. SCC is its carry and its condition.

class Sop2<RegisterClass registers, RegisterClass second = registers> : Instruction {
  let OutOperandList = (outs registers:$sdst);
  let InOperandList = (ins registers:$src0, second:$src1);
}

def S_MOV_B32 : Instruction {
  let OutOperandList = (outs SReg_32:$sdst);
  let InOperandList = (ins SReg_32:$src0);
}

// Any 64-bit constant. It becomes one move or two after register allocation.
def S_MOV_B64_IMM_PSEUDO : Instruction {
  let OutOperandList = (outs SReg_64:$sdst);
  let InOperandList = (ins imm:$src0);
}

let isCommutable = true in {
  foreach name = ["MUL_I32", "MUL_HI_U32", "MUL_HI_I32"] in
    def S_#name : Sop2<SReg_32>;
  let Requires = [ScalarMulU64] in
    def S_MUL_U64 : Sop2<SReg_64>;
}

let Uses = [SCC] in
  def S_CSELECT_B32 : Sop2<SReg_32>;

let Defs = [SCC] in {
  foreach name = ["ADD_I32", "SUB_I32", "ADD_U32", "SUB_U32", "BFE_U32", "BFE_I32"] in
    def S_#name : Sop2<SReg_32>;
  let Uses = [SCC] in
    foreach name = ["ADDC_U32", "SUBB_U32"] in
      def S_#name : Sop2<SReg_32>;

  foreach name = ["EQ_U32", "LG_U32", "GT_U32", "GE_U32", "LT_U32", "LE_U32", "GT_I32", "GE_I32",
                  "LT_I32", "LE_I32"] in
    def S_CMP_#name : Instruction {
      let InOperandList = (ins SReg_32:$src0, SReg_32:$src1);
    }

  foreach size = [32, 64] in {
    defvar wide = !cast<RegisterClass>("SReg_"#size);
    let isCommutable = true in
      foreach name = ["AND", "OR", "XOR"] in
        def S_#name#_B#size : Sop2<wide>;
    foreach name = ["LSHL_B", "LSHR_B", "ASHR_I"] in
      def S_#name#size : Sop2<wide, SReg_32>;
  }
}

// The ends of a function and of a kernel.
let isTerminator = true, hasSideEffects = true in {
  def SI_RETURN : Instruction;
  def S_ENDPGM : Instruction {
    let InOperandList = (ins imm:$code);
  }
}
