// Conversions to and from floats, and dot products of narrow ones. A name gives the result's format
// before the source's.

defvar FromIntegerExtras = ["clamp", "omod"];
defvar UnscaledExtras = ["modifiers", "clamp"];

defm V_CVT_F16_F32 : Vop16<[F16], [F32], FloatExtras>;
defm V_CVT_F32_F16 : Vop16<[F32], [F16], FloatExtras>;
def V_CVT_F32_F64_e64 : Vop<[F32], [F64], FloatExtras>;
def V_CVT_F64_F32_e64 : Vop<[F64], [F32], FloatExtras>;

foreach sign = ["I", "U"] in {
  defm V_CVT_F16_#sign#16 : Vop16<[F16], [I16], FromIntegerExtras>;
  defm V_CVT_#sign#"16_F16" : Vop16<[I16], [F16], FloatExtras>;
  foreach format = [F32, F64] in {
    def V_CVT_#format#_#sign#"32_e64" : Vop<[format], [I32], FromIntegerExtras>;
    def V_CVT_#sign#"32_"#format#_e64 : Vop<[I32], [format], FloatExtras>;
  }
  let Requires = [SaluFloat] in {
    def S_CVT_F32_#sign#32 : Sop<[ScalarF32], [ScalarI32]>;
    def S_CVT_#sign#"32_F32" : Sop<[ScalarI32], [ScalarF32]>;
  }
  let Uses = [EXEC] in
    def V_CVT_PKNORM_#sign#"16_F32_e64" : Vop<[V2I16], [F32, F32], UnscaledExtras>;
}

let Requires = [SaluFloat] in {
  def S_CVT_F16_F32 : Sop<[ScalarF16], [ScalarF32]>;
  def S_CVT_F32_F16 : Sop<[ScalarF32], [ScalarF16]>;
  def S_CVT_HI_F32_F16 : Sop<[ScalarF32], [ScalarI32]>;
  def S_CVT_PK_RTZ_F16_F32 : Sop<[ScalarI32], [ScalarF32, ScalarF32]>;
}
def V_CVT_PKRTZ_F16_F32_e64 : Vop<[V2F16], [F32, F32], FloatExtras>;
let Requires = [CvtPkF16F32], Uses = [EXEC] in
  def V_CVT_PK_F16_F32_e64 : Vop<[V2F16], [F32, F32], FloatExtras>;
def V_CVT_PK_U8_F32_e64 : Vop<[I32], [F32, I32, I32], UnscaledExtras>;

defm V_FREXP_EXP_I16_F16 : Vop16<[I16], [F16], FloatExtras>;
def V_FREXP_EXP_I32_F32_e64 : Vop<[I32], [F32], UnscaledExtras>;
def V_FREXP_EXP_I32_F64_e64 : Vop<[I32], [F64], FloatExtras>;

// These are exact, so they need no mode.
let Uses = [EXEC] in
  foreach name = ["F32_UBYTE0", "F32_UBYTE1", "F32_UBYTE2", "F32_UBYTE3", "OFF_F32_I4"] in
    def V_CVT_#name#_e64 : Vop<[F32], [I32], FromIntegerExtras>;
foreach byte = 0...3 in
  def G_AMDGPU_CVT_F32_UBYTE#byte : Unary;

// Conversions around which a later pass changes the rounding mode. $rounding is as in MODE.
class DirectedRounding<RegisterClass result, dag inputs>
    : Valu<(outs result:$vdst), !con(inputs, (ins imm:$rounding))> {
  let Uses = [MODE, EXEC];
}
def FPTRUNC_ROUND_F32_F64_PSEUDO : DirectedRounding<VGPR_32, (ins VReg_64:$src0)>;
def FPTRUNC_ROUND_F16_F32_PSEUDO : DirectedRounding<VGPR_16, (ins VGPR_32:$src0)>;
let Requires = [True16], Replaces = FPTRUNC_ROUND_F16_F32_PSEUDO in
  def FPTRUNC_ROUND_F16_F32_PSEUDO_fake16_e32 : DirectedRounding<VGPR_16, (ins VGPR_32:$src0)>;
let Requires = [RealTrue16], Replaces = FPTRUNC_ROUND_F16_F32_PSEUDO_fake16_e32 in
  def FPTRUNC_ROUND_F16_F32_PSEUDO_t16_e64 : DirectedRounding<VGPR_16,
    (ins optional:$src0_modifiers, F32:$src0, optional:$clamp, optional:$omod, optional:$op_sel)>;

// 8-bit floats: FP8 has three bits of fraction, and BF8 two. CDNA names the part of a register by
// SDWA's $select (a byte from 0, or a half from 4), and in spare bits of the modifiers.
defvar SdwaLowHalf = 4;
defvar ModToHigh = ModHighFromHigh;
class Fp8Vop<RegisterClass result, dag inputs> : Valu<(outs result:$vdst), inputs> {
  let Requires = [Fp8ConversionInsts];
  let Uses = [MODE, EXEC];
}
class OverwritingFp8Vop<Format second, dag rest> : Fp8Vop<VGPR_32,
    !con((ins optional:$src0_modifiers, F32:$src0, optional:$src1_modifiers, second:$src1), rest)> {
  let Constraints = "$vdst = $old";
}
defvar SelectedPart =
    (ins optional:$src0_modifiers, VGPR_32:$src0, optional:$clamp, optional:$omod, imm:$select);
foreach name = ["FP8", "BF8"] in {
  def V_CVT_F32_#name#_sdwa : Fp8Vop<VGPR_32, SelectedPart>;
  def V_CVT_PK_#name#_F32_e64 : OverwritingFp8Vop<F32, (ins VGPR_32:$old, optional:$op_sel)>;
  let Unless = [Gfx12Insts] in {
    def V_CVT_PK_F32_#name#_sdwa : Fp8Vop<VReg_64, SelectedPart>;
    def V_CVT_SR_#name#_F32_e64
        : OverwritingFp8Vop<I32, (ins optional:$old_modifiers, VGPR_32:$old, optional:$op_sel)>;
  }

  let Requires = [Fp8ConversionInsts, Gfx12Insts] in {
    let Replaces = !cast<Instruction>("V_CVT_F32_"#name#"_sdwa") in
      def V_CVT_F32_#name#_OP_SEL_e64 : Fp8Vop<VGPR_32, (ins VGPR_32:$src0, imm:$select)>;
    let Replaces = !cast<Instruction>("V_CVT_PK_"#name#"_F32_e64") in
      def V_CVT_PK_#name#_F32_fake16_e64
          : OverwritingFp8Vop<F32, (ins VGPR_32:$old, optional:$op_sel)>;
    def V_CVT_PK_F32_#name#_fake16_e64
        : Fp8Vop<VReg_64, (ins optional:$src0_modifiers, VGPR_32:$src0, optional:$op_sel)>;
    def V_CVT_SR_#name#_F32_gfx12_e64 : OverwritingFp8Vop<I32, (ins VGPR_32:$old, imm:$select)>;
  }
}

// Dot products. bfloats have inline constants of their own, so they are read from VGPRs only.
def BF16InVgpr : Format<s16, VGPR_16, VGPR_16, true>;
def V2BF16InVgpr : Format<v2s16, VGPR_32, VGPR_32, true>;
let Requires = [Dot10Insts] in
  def V_DOT2_F32_F16 : PackedVop<F32, [V2F16, V2F16, F32]>;
let Requires = [Dot12Insts] in
  def V_DOT2_F32_BF16 : PackedVop<F32, [V2BF16InVgpr, V2BF16InVgpr, F32]>;
defm V_DOT2_F16_F16 : Vop16<[F16], [V2F16, V2F16, F16], ["modifiers", "op_sel"], [Dot9Insts]>;
defm V_DOT2_BF16_BF16 : Vop16<[BF16InVgpr], [V2BF16InVgpr, V2BF16InVgpr, BF16InVgpr],
                              ["modifiers", "op_sel"], [Dot9Insts]>;
foreach name = ["FP8_FP8", "FP8_BF8", "BF8_FP8", "BF8_BF8"] in
  def V_DOT4_F32_#name : Vop<[F32], [I32, I32, F32]> {
    let InOperandList = (ins I32:$src0, I32:$src1, optional:$src2_modifiers, F32:$src2,
                             optional:$neg_lo, optional:$neg_hi);
    let Requires = [Dot11Insts];
  }
