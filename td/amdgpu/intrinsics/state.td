// The state of a wave.

// A field of a hardware register. See HardwareField for the immediate.
let isAlwaysUniform = true in
  def int_amdgcn_s_getreg : Intrinsic<[type0], [imm], [IntrNoMem, IntrHasSideEffects]>;
def int_amdgcn_s_setreg : Intrinsic<[], [imm, type0], [IntrNoMem, IntrHasSideEffects]>;

class WaveIntrinsic<list<Operand> results, list<Operand> params>
    : Intrinsic<results, params, [IntrNoMem, IntrHasSideEffects]> {
  let isAlwaysUniform = true;
}

// Each of these is the instruction of its name.
foreach name = ["sleep", "nop", "setprio", "sethalt", "incperflevel", "decperflevel"] in
  def int_amdgcn_s_#name : WaveIntrinsic<[], [imm]>;
def int_amdgcn_s_ttracedata : WaveIntrinsic<[], [type0]>;
foreach name = ["sendmsg", "sendmsghalt"] in
  def int_amdgcn_s_#name : WaveIntrinsic<[], [imm, type0]>;
let Requires = [Gfx10Insts] in
  def int_amdgcn_s_ttracedata_imm : WaveIntrinsic<[], [imm]>;
let Requires = [Gfx11Insts] in
  def int_amdgcn_s_sendmsg_rtn : WaveIntrinsic<[type0], [imm]>;
let Requires = [Gfx12Insts] in
  def int_amdgcn_s_sleep_var : WaveIntrinsic<[], [type0]>;
let Unless = [Gfx11Insts] in
  foreach name = ["s_memtime", "s_memrealtime", "pops_exiting_wave_id"] in
    def int_amdgcn_#name : WaveIntrinsic<[type0], []>;
let isAlwaysUniform = true in
  def int_amdgcn_s_getpc : Intrinsic<[type0], [], [IntrNoMem]>;

// Values that nothing will read, such as the unused arguments of a call.
def int_amdgcn_dead : Intrinsic<[type0, variable_ops], [], [IntrNoMem]>;
