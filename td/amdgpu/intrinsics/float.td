// The floating-point instructions that no generic opcode stands for. meanings/float.td says what
// each computes.

foreach name = ["rcp", "rsq", "rsq_clamp", "sqrt", "exp2", "log", "sin", "cos", "fract",
                "frexp_mant"] in
  def int_amdgcn_#name : Intrinsic<[type0], [type0], [IntrNoMem]>;
def int_amdgcn_frexp_exp : Intrinsic<[type0], [type1], [IntrNoMem]>;
def int_amdgcn_class : Intrinsic<[type0], [type1, type2], [IntrNoMem]>;

def int_amdgcn_fmul_legacy : Intrinsic<[type0], [type0, type0], [IntrNoMem, Commutative]>;
def int_amdgcn_fmad_ftz : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem, Commutative]>;
let Requires = [Gfx103Insts] in
  def int_amdgcn_fma_legacy : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem, Commutative]>;

// The median of three, and the opcode that it becomes.
def int_amdgcn_fmed3 : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem]>;
def G_AMDGPU_FMED3 : GenericInstruction<(outs type0:$dst), (ins type0:$a, type0:$b, type0:$c)>;

// The steps of a division: see expand/quotients.td.
def int_amdgcn_div_scale : Intrinsic<[type0, type1], [type0, type0, imm], [IntrNoMem]>;
def int_amdgcn_div_fmas : Intrinsic<[type0], [type0, type0, type0, type1], [IntrNoMem]>;
def int_amdgcn_div_fixup : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem]>;
def int_amdgcn_fdiv_fast : Intrinsic<[type0], [type0, type0], [IntrNoMem]>;

// 53 bits of 2 / pi, from where the exponent and the index say, for reducing a large angle.
def int_amdgcn_trig_preop : Intrinsic<[type0], [type0, type1], [IntrNoMem]>;

// The face of a cube that a direction meets, the two coordinates on it, and twice the major axis.
foreach name = ["id", "sc", "tc", "ma"] in
  def int_amdgcn_cube#name : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem]>;

// Conversions that pack.
foreach name = ["pkrtz", "pknorm_i16", "pknorm_u16"] in
  def int_amdgcn_cvt_#name : Intrinsic<[type0], [type1, type1], [IntrNoMem]>;
def int_amdgcn_cvt_pk_u8_f32 : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem]>;
def int_amdgcn_cvt_off_f32_i4 : Intrinsic<[type0], [type0], [IntrNoMem]>;

// The immediate names the byte or the half that is read, or that is replaced in the last value.
// `sr` rounds stochastically, by the bits of its second operand.
let Requires = [Fp8ConversionInsts] in
  foreach name = ["fp8", "bf8"] in {
    foreach from = ["f32_", "pk_f32_"] in
      def int_amdgcn_cvt_#from#name : Intrinsic<[type0], [type1, imm], [IntrNoMem]>;
    foreach how = ["pk_", "sr_"] in
      def int_amdgcn_cvt_#how#name#_f32
          : Intrinsic<[type0], [type0, type0, type0, imm], [IntrNoMem]>;
  }

// A dot product and an addend. The immediate asks for clamping.
class FloatDot<SubtargetFeature feature, list<Operand> clamp = []>
    : Intrinsic<[type0], !listconcat([type1, type1, type0], clamp), [IntrNoMem]> {
  let Requires = [feature];
}
def int_amdgcn_fdot2 : FloatDot<Dot10Insts, [imm]>;
def int_amdgcn_fdot2_f32_bf16 : FloatDot<Dot12Insts, [imm]>;
def int_amdgcn_fdot2_f16_f16 : FloatDot<Dot9Insts>;
def int_amdgcn_fdot2_bf16_bf16 : FloatDot<Dot9Insts>;
foreach name = ["fp8_fp8", "fp8_bf8", "bf8_fp8", "bf8_bf8"] in
  def int_amdgcn_dot4_f32_#name : FloatDot<Dot11Insts>;
