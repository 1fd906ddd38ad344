// Branches, calls and traps.

let isTerminator = true, hasSideEffects = true in {
  // What the intrinsics of these names become. Each changes the active lanes, and goes to `target`
  // where the intrinsic would yield false.
  let Defs = [EXEC, SCC], Uses = [EXEC] in {
    foreach name = ["IF", "ELSE"] in
      def SI_#name : Instruction {
        let OutOperandList = (outs SReg_1_XEXEC:$waiting);
        let InOperandList = (ins SReg_1_XEXEC:$lanes, unknown:$target);
      }
    def SI_LOOP : Instruction {
      let InOperandList = (ins SReg_1_XEXEC:$lanes, unknown:$target);
    }
  }

  let InOperandList = (ins unknown:$target) in {
    def S_BRANCH : Instruction;
    // Taken if any lane is active.
    let Uses = [EXEC] in
      def S_CBRANCH_EXECNZ : Instruction;
  }
}

let hasSideEffects = true, InOperandList = (ins imm:$code) in {
  // Enters the trap handler, which gets the code.
  def S_TRAP : Instruction;
  def S_SETHALT : Instruction;
  // Sends a message, with M0 as its payload.
  let Uses = [EXEC, M0] in
    def S_SENDMSG : Instruction;
  // Sends a message, and waits for its answer.
  let Requires = [Gfx11Insts], OutOperandList = (outs SReg_32:$sdst) in
    def S_SENDMSG_RTN_B32 : Instruction;
}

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
