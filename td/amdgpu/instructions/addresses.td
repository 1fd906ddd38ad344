// Addresses of symbols, and the form that compare-and-exchange takes outside the data shares.

// The program counter plus a displacement, whose halves are relocations.
def SI_PC_ADD_REL_OFFSET : Instruction {
  let OutOperandList = (outs SReg_64:$dst);
  let InOperandList = (ins unknown:$low, unknown:$high);
  let Defs = [SCC];
}

// `pair` is the new value and then the expected one, in the consecutive registers that the flat and
// global instructions read.
let mayLoad = true, mayStore = true, isNeverUniform = true in
  def G_AMDGPU_ATOMIC_CMPXCHG
      : GenericInstruction<(outs type0:$old), (ins type1:$address, type2:$pair)>;

// The bytes of LDS that the kernel's variables take, which llc knows once all are placed.
def GET_GROUPSTATICSIZE : Instruction {
  let OutOperandList = (outs SReg_32:$sdst);
}
