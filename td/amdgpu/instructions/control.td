// Branches, changes of the active lanes, and traps.

let isTerminator = true, hasSideEffects = true in {
  // What the intrinsics of these names become. Each changes the active lanes, and goes to `target`
  // where the intrinsic would yield false. Only at these do lanes part ways.
  let Defs = [EXEC, SCC], Uses = [EXEC], isNeverUniform = true in {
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
    // Taken if the register is zero, or if it is not.
    let Uses = [SCC] in
      foreach state = [0, 1] in
        def S_CBRANCH_SCC#state : Instruction;
    foreach tested = [VCC, EXEC] in
      let Uses = [tested] in
        foreach test = ["Z", "NZ"] in
          def S_CBRANCH_#tested#test : Instruction;
    // S_CBRANCH_EXECNZ, which also tells llc that no lane runs the loop's body twice.
    let Uses = [EXEC] in
      def SI_WATERFALL_LOOP : Instruction;
  }
}

// The rest of structured control flow, as the intrinsics describe it.
def SI_IF_BREAK : Instruction {
  let OutOperandList = (outs SReg_1_XEXEC:$stopped);
  let InOperandList = (ins SReg_1_XEXEC:$lanes, SReg_1_XEXEC:$earlier);
  let Defs = [SCC];
}
let hasSideEffects = true in {
  let Defs = [EXEC, SCC], Uses = [EXEC] in
    def SI_END_CF : Instruction {
      let InOperandList = (ins SReg_1_XEXEC:$lanes);
    }
  def SI_MASKED_UNREACHABLE : Instruction;
}

foreach size = [32, 64] in {
  defvar format = !cast<ScalarFormat>("ScalarI"#size);
  // Yields EXEC, and leaves active only the lanes of the source.
  let hasSideEffects = true, Defs = [EXEC, SCC], Uses = [EXEC],
      Requires = !if(!eq(size, 32), [Gfx10Insts], []<SubtargetFeature>) in
    def S_AND_SAVEEXEC_B#size : Sop<[format], [format]>;
  // These write EXEC. As terminators, they keep copies and spills from landing after them.
  let isTerminator = true in {
    def S_MOV_B#size#_term : Sop<[format], [format]>;
    let Defs = [SCC] in
      def S_XOR_B#size#_term : Sop<[format], [format, format]>;
  }
}

// A pixel shader's lanes. Those in which the mask is `bad` stop, or go on only as helpers.
let hasSideEffects = true, Defs = [EXEC, SCC], Uses = [EXEC],
    InOperandList = (ins SReg_1_XEXEC:$lanes, imm:$bad) in {
  def SI_KILL_I1_PSEUDO : Instruction;
  def SI_DEMOTE_I1 : Instruction;
}
// Those that were no helpers at the start, and those that are none now.
let OutOperandList = (outs SReg_1_XEXEC:$lanes) in {
  def SI_PS_LIVE : Instruction;
  let hasSideEffects = true, Uses = [EXEC] in
    def SI_LIVE_MASK : Instruction;
}

// The lanes that a shader starts with: a mask, a count in seven bits of an argument, or all.
let hasSideEffects = true, Defs = [EXEC] in {
  def SI_INIT_EXEC : Instruction {
    let InOperandList = (ins imm:$lanes);
  }
  def SI_INIT_EXEC_FROM_INPUT : Instruction {
    let InOperandList = (ins SReg_32:$counts, imm:$offset);
  }
  let Uses = [EXEC], isConvergent = true in
    def SI_INIT_WHOLE_WAVE : Instruction {
      let OutOperandList = (outs SReg_1_XEXEC:$active);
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
