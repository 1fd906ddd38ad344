// Instructions that move values between lanes.

class LaneInstruction<dag inputs, RegisterClass result = VGPR_32> : Instruction {
  let OutOperandList = (outs result:$vdst);
  let InOperandList = inputs;
  let Uses = [EXEC];
  let isConvergent = true;
}

let isAlwaysUniform = true in
  def V_READFIRSTLANE_B32 : LaneInstruction<(ins VGPR_32:$src0), SReg_32_XM0>;

// These two reach a lane whether or not it is active.
let Uses = []<Register> in {
  let isAlwaysUniform = true in
    def V_READLANE_B32 : LaneInstruction<(ins VGPR_32:$src0, ScalarOrInline:$src1), SReg_32_XM0>;
  let Constraints = "$vdst = $old" in
    def V_WRITELANE_B32
        : LaneInstruction<(ins ScalarOrInline:$src0, ScalarOrInline:$src1, VGPR_32:$old)>;
}

foreach half = ["LO", "HI"] in
  def V_MBCNT_#half#_U32_B32_e64 : Vop<[I32], [I32, I32]>;

// These use the crossbar of LDS, but no memory.
foreach name = ["PERMUTE", "BPERMUTE"] in
  def DS_#name#_B32 : LaneInstruction<(ins VGPR_32:$addr, VGPR_32:$data0, optional:$offset)>;
def DS_SWIZZLE_B32 : LaneInstruction<(ins VGPR_32:$addr, imm:$offset, optional:$gds)>;

// The code that marks an instruction as DPP8 also says whether it reads inactive lanes.
def active_lanes_only : Optional<233>;

let Constraints = "$vdst = $old" in {
  class DppMove<RegisterClass registers> : LaneInstruction<
    (ins registers:$old, registers:$src0, imm:$dpp_ctrl, imm:$row_mask, imm:$bank_mask,
         imm:$bound_ctrl), registers>;
  def V_MOV_B32_dpp : DppMove<VGPR_32>;
  // It becomes two moves unless the processor has one for its pattern.
  def V_MOV_B64_DPP_PSEUDO : DppMove<VReg_64>;

  class Dpp8Move<SubtargetFeature generation>
      : LaneInstruction<(ins VGPR_32:$old, VGPR_32:$src0, imm:$dpp8, active_lanes_only:$fi)> {
    let Requires = [generation];
  }
  def V_MOV_B32_dpp8_gfx10 : Dpp8Move<Gfx10Insts>;
  let Replaces = V_MOV_B32_dpp8_gfx10 in
    def V_MOV_B32_dpp8_gfx11 : Dpp8Move<Gfx11Insts>;
  let Replaces = V_MOV_B32_dpp8_gfx11 in
    def V_MOV_B32_dpp8_gfx12 : Dpp8Move<Gfx12Insts>;

  // ModLowFromHigh stands for fetch_inactive in the first modifiers, and for bound_ctrl in the next.
  foreach name = ["PERMLANE16", "PERMLANEX16"] in {
    let Requires = [Gfx10Insts] in
      def V_#name#_B32_e64 : LaneInstruction<
        (ins imm:$src0_modifiers, VGPR_32:$src0, imm:$src1_modifiers, SReg_32:$src1,
             optional:$src2_modifiers, SReg_32:$src2, VGPR_32:$old, optional:$op_sel)>;
    let Requires = [Gfx12Insts] in
      def V_#name#_VAR_B32_e64 : LaneInstruction<
        (ins imm:$src0_modifiers, VGPR_32:$src0, imm:$src1_modifiers, VGPR_32:$src1, VGPR_32:$old,
             optional:$op_sel)>;
  }
}
let Requires = [Gfx11Insts] in
  def V_PERMLANE64_B32 : LaneInstruction<(ins VGPR_32:$src0)>;

// llc makes a loop of each of these, or plain arithmetic if the input is uniform.
class WaveReduction<string operation, int size>
    : LaneInstruction<(ins !cast<RegisterClass>("VS_"#size):$src, imm:$strategy),
                      !cast<RegisterClass>("SGPR_"#size)> {
  string Operation = operation;
  int Size = size;
  let isAlwaysUniform = true;
}
defset list<WaveReduction> WaveReductions = {
  foreach size = [32, 64] in {
    foreach each = [["add", "I", "U"], ["sub", "I", "U"], ["min", "I", "I"], ["max", "I", "I"],
                    ["umin", "U", "U"], ["umax", "U", "U"], ["and", "B", "B"], ["or", "B", "B"],
                    ["xor", "B", "B"]] in
      def WAVE_REDUCE_#!toupper(each[0])#_PSEUDO_#each[!div(size, 32)]#size
          : WaveReduction<each[0], size>;
  }
  foreach name = ["fadd", "fsub", "fmin", "fmax"] in
    def WAVE_REDUCE_#!toupper(name)#_PSEUDO_F32 : WaveReduction<name, 32>;
}

// llc finds what these depend on, and runs it in more lanes. To the rest they are copies.
class WiderCopy : Pseudo<(outs type0:$vdst), (ins type0:$src0)> {
  let Uses = [EXEC];
}
foreach name = ["WQM", "SOFT_WQM"] in
  def ""#name : WiderCopy;
let Constraints = "@earlyclobber $vdst" in
  foreach name = ["STRICT_WQM", "STRICT_WWM"] in
    def ""#name : WiderCopy;

// llc replaces the mask with that of the lanes that were active.
let isConvergent = true in
  def V_SET_INACTIVE_B32 : Valu<(outs VGPR_32:$vdst),
    (ins optional:$src0_modifiers, VGPR_32:$src0, optional:$src1_modifiers, VGPR_32:$src1,
         SReg_1_XEXEC:$src2)>;
