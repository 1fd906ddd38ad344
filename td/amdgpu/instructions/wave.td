// Instructions that pace a wave, read its clocks, or talk to the rest of the chip.

class WaveInstruction<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let hasSideEffects = true;
}

foreach name = ["SLEEP", "NOP", "SETPRIO", "INCPERFLEVEL", "DECPERFLEVEL"] in
  def S_#name : WaveInstruction<(outs), (ins imm:$code)>;
let Requires = [Gfx12Insts] in
  def S_SLEEP_VAR : WaveInstruction<(outs), (ins SReg_32:$src0)>;

// Writes M0, or an immediate, to the thread trace.
let Uses = [M0] in
  def S_TTRACEDATA : WaveInstruction<(outs), (ins)>;
let Requires = [Gfx10Insts] in
  def S_TTRACEDATA_IMM : WaveInstruction<(outs), (ins imm:$code)>;

let Uses = [EXEC, M0] in
  def S_SENDMSGHALT : WaveInstruction<(outs), (ins imm:$code)>;
let Requires = [Gfx11Insts] in
  def S_SENDMSG_RTN_B64 : WaveInstruction<(outs SReg_64:$sdst), (ins imm:$code)>;

// The shader clock, and one of a constant rate.
let Unless = [Gfx11Insts] in
  foreach name = ["MEMTIME", "MEMREALTIME"] in
    def S_#name : WaveInstruction<(outs SReg_64_XEXEC:$sdst), (ins)>;
// Reads the high half of the shader clock twice, in case the low half wraps in between.
let Requires = [Gfx12Insts], Defs = [SCC] in
  def GET_SHADERCYCLESHILO : WaveInstruction<(outs SReg_64:$sdst), (ins)>;

// A move from a register that changes by itself.
def S_MOV_B32_sideeffects : WaveInstruction<(outs SReg_32:$sdst), (ins SReg_32:$src0)>;

// The address of the next instruction.
def S_GETPC_B64_pseudo : Instruction {
  let OutOperandList = (outs SReg_64:$sdst);
}
