// Conversions to and from floats.

#ifndef AMDGPU_SELECT_FLOAT_CONVERSIONS
#define AMDGPU_SELECT_FLOAT_CONVERSIONS

include "select/float_forms.td"

def SelectSingleToHalf : OnFloatValu<G_FPTRUNC, V_CVT_F16_F32_e64>;
def SelectHalfToSingle : OnFloatValu<G_FPEXT, V_CVT_F32_F16_e64>;
def SelectDoubleToSingle : OnFloatValu<G_FPTRUNC, V_CVT_F32_F64_e64>;
def SelectSingleToDouble : OnFloatValu<G_FPEXT, V_CVT_F64_F32_e64>;
let Requires = [CvtPkF16F32] in
  def SelectSinglesToHalves : Selection<(v2s16 (G_FPTRUNC v2s32:$pair)),
    (do (unpack $a, $b, (s32 (G_UNMERGE_VALUES $pair))), (V_CVT_PK_F16_F32_e64 0, $a, 0, $b))>;
def SelectScalarSingleToHalf : OnFloatSalu<G_FPTRUNC, S_CVT_F16_F32>;
def SelectScalarHalfToSingle : OnFloatSalu<G_FPEXT, S_CVT_F32_F16>;
let Requires = [SaluFloat], Before = [SelectScalarHalfToSingle] in
  def SelectScalarHighHalfToSingle
      : Selection<(Sgpr (G_FPEXT (s16 (HalfOfRegister 1, $pair)))),
                  (S_CVT_HI_F32_F16 $pair)>;

foreach sign = ["I", "U"] in {
  defvar letter = !if(!eq(sign, "I"), "S", "U");
  defvar toFloat = !cast<Opcode>("G_"#letter#"ITOFP");
  defvar toInteger = !cast<Opcode>("G_FPTO"#letter#"I");
  foreach format = LoneFloats in {
    defvar whole = sign#!if(!eq(format, "F16"), "16", "32");
    def Select_#toFloat#_#format : OnFloatValu<toFloat, FloatValu<"CVT_"#format, whole>.Op>;
    def Select_#toInteger#_#format : OnFloatValu<toInteger, FloatValu<"CVT_"#whole, format>.Op>;
  }
  def SelectScalar_#toFloat : OnFloatSalu<toFloat, FloatSalu<"CVT_F32", sign#"32">.Op>;
  def SelectScalar_#toInteger : OnFloatSalu<toInteger, FloatSalu<"CVT_"#sign#"32", "F32">.Op>;

  def SelectNormalizedPair#sign
      : OnFloatValu<!cast<Opcode>("int_amdgcn_cvt_pknorm_"#!tolower(sign)#"16"),
                    FloatValu<"CVT_PKNORM_"#sign#"16", "F32">.Op>;
}

foreach byte = 0...3 in
  def SelectByteToFloat#byte : OnFloatValu<!cast<Opcode>("G_AMDGPU_CVT_F32_UBYTE"#byte),
                                           FloatValu<"CVT_F32", "UBYTE"#byte>.Op>;
def SelectNibbleToFloat : OnFloatValu<int_amdgcn_cvt_off_f32_i4, V_CVT_OFF_F32_I4_e64>;
def SelectFloatToByte : OnFloatValu<int_amdgcn_cvt_pk_u8_f32, V_CVT_PK_U8_F32_e64>;
def SelectPairTowardsZero : OnFloatValu<int_amdgcn_cvt_pkrtz, V_CVT_PKRTZ_F16_F32_e64>;
def SelectScalarPairTowardsZero : OnFloatSalu<int_amdgcn_cvt_pkrtz, S_CVT_PK_RTZ_F16_F32, v2s16>;

foreach name = ["I16_F16", "I32_F32", "I32_F64"] in
  def SelectFrexpExp_#name : OnFloatValu<int_amdgcn_frexp_exp, FloatValu<"FREXP_EXP", name>.Op>;

// LLVM counts the ways to round from "towards zero", which MODE has last.
def ModeRounding : Function<(ins integer:$mode),
  (do (require (and (ge $mode, 0), (le $mode, 3)),
               "the hardware rounds only to even, up, down or towards zero"),
      (rem (add $mode, 3), 4))>;
def SelectDirectedHalf : Selection<(s16 (G_INTRINSIC_FPTRUNC_ROUND s32:$a, $mode)),
  (FPTRUNC_ROUND_F16_F32_PSEUDO $a, (ModeRounding $mode))>;
def SelectDirectedSingle : Selection<(s32 (G_INTRINSIC_FPTRUNC_ROUND s64:$a, $mode)),
  (FPTRUNC_ROUND_F32_F64_PSEUDO $a, (ModeRounding $mode))>;

// A flag is -1 where it is set.
foreach name = ["FP8", "BF8"] in {
  defvar lower = !tolower(name);
  def Select#name#ToSingle : IntrinsicSelection<
    (!cast<Opcode>("int_amdgcn_cvt_f32_"#lower) $a, $byte),
    (!cast<Instruction>("V_CVT_F32_"#name#"_sdwa") $a, (rem $byte, 4))>;

  def Select#name#PairToSingles
      : IntrinsicSelection<(!cast<Opcode>("int_amdgcn_cvt_pk_f32_"#lower) $a, $isHigh),
    (choose Gfx12Insts,
      (v2s32 (!cast<Instruction>("V_CVT_PK_F32_"#name#"_fake16_e64")
                (mul (rem $isHigh, 2), ModLowFromHigh), $a)),
      (v2s32 (!cast<Instruction>("V_CVT_PK_F32_"#name#"_sdwa")
                $a, (add SdwaLowHalf, (rem $isHigh, 2)))))>;

  def SelectSinglesTo#name
      : IntrinsicSelection<(!cast<Opcode>("int_amdgcn_cvt_pk_"#lower#"_f32") $a, $b, $old, $isHigh),
    (!cast<Instruction>("V_CVT_PK_"#name#"_F32_e64")
       (mul (rem $isHigh, 2), ModToHigh), $a, $b, $old)>;

  def SelectStochastic#name : IntrinsicSelection<
    (!cast<Opcode>("int_amdgcn_cvt_sr_"#lower#"_f32") $a, $noise, $old, $byte),
    (choose Gfx12Insts,
      (!cast<Instruction>("V_CVT_SR_"#name#"_F32_gfx12_e64") $a, $noise, $old, (rem $byte, 4)),
      (!cast<Instruction>("V_CVT_SR_"#name#"_F32_e64")
         (mul (rem (div $byte, 2), 2), ModToHigh), $a, 0, $noise,
         (mul (rem $byte, 2), ModLowFromHigh), $old))>;
}

#endif
