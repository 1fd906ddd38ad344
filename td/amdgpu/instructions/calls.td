// Calls and returns.

// A call. The return address and the arguments are in physical registers.
let hasSideEffects = true, isConvergent = true in
  def G_SI_CALL : GenericInstruction<(outs unknown:$return), (ins type0:$address, variable_ops)>;

// A whole-wave function runs with all lanes active. It learns which were active in its caller, and
// hands that back as it returns.
let hasSideEffects = true, isConvergent = true in {
  let isNeverUniform = true in
    def G_AMDGPU_WHOLE_WAVE_FUNC_SETUP : GenericInstruction<(outs type0:$active), (ins)>;
  let isTerminator = true in
    def G_AMDGPU_WHOLE_WAVE_FUNC_RETURN : GenericInstruction<(outs), (ins type0:$active)>;
}

// The private address of what a stack pointer points to. Unless private memory is reached with
// scratch instructions, a stack pointer counts the bytes of all lanes.
def G_AMDGPU_WAVE_ADDRESS : GenericInstruction<(outs type0:$dst), (ins unknown:$pointer)>;

// The ends of a function and of a kernel.
let isTerminator = true, hasSideEffects = true in {
  def SI_RETURN : Instruction;
  def S_ENDPGM : Instruction {
    let InOperandList = (ins imm:$code);
  }
}

// G_SI_CALL and the whole-wave opcodes, once selected.
let hasSideEffects = true, isConvergent = true in {
  def SI_CALL : Instruction {
    let OutOperandList = (outs SReg_64:$return);
    let InOperandList = (ins SReg_64:$address, variable_ops);
  }
  let Defs = [EXEC], Uses = [EXEC] in
    def SI_WHOLE_WAVE_FUNC_SETUP : Instruction {
      let OutOperandList = (outs SReg_1_XEXEC:$active);
    }
  let isTerminator = true in
    def SI_WHOLE_WAVE_FUNC_RETURN : Instruction {
      let InOperandList = (ins SReg_1_XEXEC:$active);
    }
}

// They enclose a call with the copies of its arguments and results.
let hasSideEffects = true, Defs = [SCC], InOperandList = (ins imm:$before, imm:$after) in
  foreach direction = ["UP", "DOWN"] in
    def ADJCALLSTACK#direction : Instruction;
