// The state of a wave, and the values that it starts with.

include "signatures/common.td"

def : IntrinsicSignature<["kernarg_segment", "implicitarg", "dispatch", "queue", "implicit_buffer"],
                         [[p4]], end = "_ptr">;
def : IntrinsicSignature<["dispatch_id", "s_memtime", "s_memrealtime", "s_getpc"], [[s64]]>;
def : IntrinsicSignature<["lds_kernel_id", "wavefrontsize", "wave_id", "pops_exiting_wave_id"],
                         [[s32]]>;
foreach start = ["amdgcn_workitem_id", "amdgcn_workgroup_id", "r600_read_ngroups",
                 "r600_read_local_size"] in
  def : Signature<!foreach(axis, ["x", "y", "z"], !cast<Opcode>("int_"#start#"_"#axis)), [[s32]]>;

def : IntrinsicSignature<["sleep", "nop", "setprio", "sethalt", "incperflevel", "decperflevel",
                          "ttracedata", "ttracedata_imm", "sendmsg", "sendmsghalt", "sleep_var"],
                         [[s32]], [[1]], "s_">;
def : IntrinsicSignature<["s_getreg", "s_setreg"], [[s32]], [[ModeField<0, 4>.Code]]>;
def : IntrinsicSignature<["s_sendmsg_rtn"], [[s32, s64]], [[131]]>;
def : IntrinsicSignature<["dead"], [[AnyType]]>;

def : GenericSignature<["GET_FPENV", "SET_FPENV"], [[s64]]>;
def : GenericSignature<["GET_FPMODE", "SET_FPMODE", "GET_ROUNDING", "SET_ROUNDING"], [[s32]]>;
def : GenericSignature<["RESET_FPENV", "RESET_FPMODE"]>;

// A program may not name the last.
foreach each = [["m0", "s32"], ["exec", "s64"], ["pc", "s64"]] in {
  defvar node = "!{!\"" # each[0] # "\"}";
  let Inputs = (ins node) in
    def : GenericSignature<["READ_REGISTER"], [[!cast<Type>(each[1])]]>;
  let Inputs = (ins node, type0) in
    def : GenericSignature<["WRITE_REGISTER"], [[!cast<Type>(each[1])]]>;
}

// What the calling convention and the IR's attributes promise about a value.
let Immediates = [[8]] in {
  def : GenericSignature<["ASSERT_ZEXT", "ASSERT_SEXT"], [[s16, s32, s64]]>;
  def : GenericSignature<["ASSERT_ALIGN"], [[PlainPointer]]>;
}
