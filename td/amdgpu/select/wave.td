// Pacing a wave, its clocks, and messages.

foreach name = ["sleep", "nop", "setprio", "sethalt", "incperflevel", "decperflevel",
                "ttracedata_imm"] in
  def Select_s_#name : IntrinsicSelection<(!cast<Intrinsic>("int_amdgcn_s_"#name) $code),
                                          (!cast<Instruction>("S_"#!toupper(name)) $code)>;
def SleepFor : IntrinsicSelection<(int_amdgcn_s_sleep_var $time), (S_SLEEP_VAR $time)>;
def Trace : Selection<(int_amdgcn_s_ttracedata $data), (do (write M0, $data), (S_TTRACEDATA))>;

foreach name = ["sendmsg", "sendmsghalt"] in
  def Select_s_#name : Selection<(!cast<Intrinsic>("int_amdgcn_s_"#name) $code, $payload),
    (do (write M0, $payload), (!cast<Instruction>("S_"#!toupper(name)) $code))>;
def Ask32 : IntrinsicSelection<(s32 (int_amdgcn_s_sendmsg_rtn $code)), (S_SENDMSG_RTN_B32 $code)>;
def Ask64 : IntrinsicSelection<(s64 (int_amdgcn_s_sendmsg_rtn $code)), (S_SENDMSG_RTN_B64 $code)>;

def ReadProgramCounter : Selection<(int_amdgcn_s_getpc), (S_GETPC_B64_pseudo)>;
def ReadExitingWave : IntrinsicSelection<(int_amdgcn_pops_exiting_wave_id),
                                         (S_MOV_B32_sideeffects SRC_POPS_EXITING_WAVE_ID)>;

// gfx11 has only the low 20 bits of the shader clock.
def ShaderCycles : HardwareField<29, 0, 20>;
defvar RealTimeMessage = 131;
def ReadMemTime : IntrinsicSelection<(int_amdgcn_s_memtime), (S_MEMTIME)>;
def ReadMemRealTime : IntrinsicSelection<(int_amdgcn_s_memrealtime), (S_MEMREALTIME)>;
def ReadCycles : Selection<(G_READCYCLECOUNTER),
  (choose Gfx12Insts, (GET_SHADERCYCLESHILO),
    (choose Gfx11Insts, (s64 (G_MERGE_VALUES (S_GETREG_B32 ShaderCycles.Code), (S_MOV_B32 0))),
            (S_MEMTIME)))>;
def ReadSteadyClock : Selection<(G_READSTEADYCOUNTER),
  (choose Gfx11Insts, (S_SENDMSG_RTN_B64 RealTimeMessage), (S_MEMREALTIME))>;
