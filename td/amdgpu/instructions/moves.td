// Moves, which also make constants.

def S_MOV_B32 : Sop<[ScalarI32], [ScalarI32]>;
def S_MOV_B64 : Sop<[ScalarI64], [ScalarI64]>;
def V_MOV_B32_e32 : Vop<[I32], [I32]>;

// Any 64-bit constant. It becomes one move or two after register allocation.
def S_MOV_B64_IMM_PSEUDO : Instruction {
  let OutOperandList = (outs SReg_64:$sdst);
  let InOperandList = (ins imm:$src0);
}
