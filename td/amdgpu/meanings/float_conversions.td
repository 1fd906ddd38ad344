// What conversions to and from floats compute, and dot products of narrow ones.

#ifndef AMDGPU_MEANINGS_FLOAT_CONVERSIONS
#define AMDGPU_MEANINGS_FLOAT_CONVERSIONS

include "forms/meanings.td"
include "meanings/float.td"

// The instructions V_CVT_`name` and S_CVT_`name` are `op`.
multiclass ConversionMeanings<string name, Opcode op> {
  defvar valu = !cast<Vop>("V_CVT_"#name#"_e64");
  def _Vector : VopMeaning<valu, (valu.Results[0].Ty (op $a))>;
  if !exists<Sop>("S_CVT_"#name) then
    def _Scalar : SopMeaning<!cast<Sop>("S_CVT_"#name), (valu.Results[0].Ty (op $a))>;
}
foreach name = ["F16_F32", "F32_F64"] in
  defm MeaningOfCVT_#name : ConversionMeanings<name, G_FPTRUNC>;
foreach name = ["F32_F16", "F64_F32"] in
  defm MeaningOfCVT_#name : ConversionMeanings<name, G_FPEXT>;
def V_CVT_PK_F16_F32_Meaning : VopMeaning<V_CVT_PK_F16_F32_e64,
  (cast v2s16, (concat (s16 (G_FPTRUNC $a)), (s16 (G_FPTRUNC $b))))>;
def S_CVT_HI_F32_F16_Meaning : SopMeaning<S_CVT_HI_F32_F16, (s32 (G_FPEXT (extract s16, $a, 16)))>;

// To an integer, they saturate.
foreach sign = [["I", "S"], ["U", "U"]] in
  foreach format = [["F16", "16"], ["F32", "32"], ["F64", "32"]] in {
    defvar whole = sign[0]#format[1];
    defm MeaningOfCVT_#format[0]#_#whole
        : ConversionMeanings<format[0]#"_"#whole, !cast<Opcode>("G_"#sign[1]#"ITOFP")>;
    defm MeaningOfCVT_#whole#_#format[0]
        : ConversionMeanings<whole#"_"#format[0], !cast<Opcode>("G_FPTO"#sign[1]#"I_SAT")>;
  }

foreach byte = 0...3 in {
  defvar op = !cast<Opcode>("G_AMDGPU_CVT_F32_UBYTE"#byte);
  def op#_Meaning : Meaning<(op $a), (s32 (G_UITOFP (extract s8, $a, !mul(byte, 8))))>;
  defm MeaningOfCVT_F32_UBYTE#byte : ConversionMeanings<"F32_UBYTE"#byte, op>;
}

// Sixteenths, from -8 to 7 of them.
def int_amdgcn_cvt_off_f32_i4_Meaning : Meaning<(int_amdgcn_cvt_off_f32_i4 $a),
  (fp_mul (fp_from_int s32, (zext (scalar 4), $a)), "0.0625")>;
defm MeaningOfCVT_OFF : ConversionMeanings<"OFF_F32_I4", int_amdgcn_cvt_off_f32_i4>;

foreach name = ["I16_F16", "I32_F32", "I32_F64"] in {
  defvar valu = !cast<Vop>("V_FREXP_EXP_"#name#"_e64");
  def V_FREXP_EXP_#name#_Meaning : VopMeaning<valu, (valu.Results[0].Ty (int_amdgcn_frexp_exp $a))>;
}

def V_CVT_PKRTZ_F16_F32_Meaning
    : VopMeaning<V_CVT_PKRTZ_F16_F32_e64, (v2s16 (int_amdgcn_cvt_pkrtz $a, $b))>;
def S_CVT_PK_RTZ_F16_F32_Meaning
    : SopMeaning<S_CVT_PK_RTZ_F16_F32, (cast s32, (v2s16 (int_amdgcn_cvt_pkrtz $a, $b)))>;

// The nearest of the integers that stand for `least` to 1, or 0 for a NaN.
foreach row = [["i", "-1", "32767"], ["u", "0", "65535"]] in {
  defvar op = !cast<Opcode>("int_amdgcn_cvt_pknorm_"#row[0]#"16");
  def SpecNormalized_#row[0] : Function<(ins value:$single),
    (do (fp_convert s64, $single, "even"):$x,
        (ite (fp_lt $x, row[1]), row[1], (ite (fp_lt "1", $x), "1", $x)):$within,
        (zext s16, (fp_to_int s32, (fp_round (fp_mul $within, row[2]), "even"))))>;
  defvar normalized = !cast<Function>("SpecNormalized_"#row[0]);
  def op#_Meaning : Meaning<(op $a, $b), (cast v2s16, (concat (normalized $a), (normalized $b)))>;
  def V_CVT_PKNORM_#row[0]#_Meaning
      : VopMeaning<!cast<Vop>("V_CVT_PKNORM_"#!toupper(row[0])#"16_F32_e64"), (v2s16 (op $a, $b))>;
}

// $old, with the byte that $index names replaced.
def int_amdgcn_cvt_pk_u8_f32_Meaning : Meaning<(int_amdgcn_cvt_pk_u8_f32 $a, $index, $old),
  (do (bvshl (bvand $index, 3), 3):$offset,
      (zext s32, (s8 (G_FPTOUI_SAT (fp_round $a, "even")))):$byte,
      (bvor (bvand $old, (bvnot (bvshl (bv s32, 255), $offset))), (bvshl $byte, $offset)))>;
def V_CVT_PK_U8_F32_Meaning
    : VopMeaning<V_CVT_PK_U8_F32_e64, (int_amdgcn_cvt_pk_u8_f32 $a, $b, $c)>;

foreach row = [["F16_F32", "s16"], ["F32_F64", "s32"]] in
  def FPTRUNC_ROUND_#row[0]#_Meaning
      : InstructionMeaning<!cast<Instruction>("FPTRUNC_ROUND_"#row[0]#"_PSEUDO"),
    (do (choose (lt $rounding, 2), (choose (eq $rounding, 0), "even", "up"),
                                   (choose (eq $rounding, 2), "down", "zero")):$mode,
        (flush_output (fp_convert !cast<Type>(row[1]), (flush_input $src0), $mode)))>;

// The manuals do not say how a dot product rounds on the way. Here the sum is made in 64 bits.
def SpecDotSum : Function<(ins values:$x, values:$y, value:$addend),
  (do (fp_convert s64, $addend, "even"):$sum,
      (repeat (length $x):$i,
        (assign $sum, (fp_fma (fp_convert s64, (at $x, $i), "even"),
                              (fp_convert s64, (at $y, $i), "even"), $sum))),
      (fp_convert $addend, $sum, "even"))>;
def SpecHalvesOf : Function<(ins value:$pair), (repeat 2:$i, (SpecElement $pair, $i))>;
def SpecSingleOfBfloat : Function<(ins value:$x), (concat (bv s16, 0), $x)>;
def SpecBfloatsOf : Function<(ins value:$pair),
  (repeat 2:$i, (SpecSingleOfBfloat (SpecElement $pair, $i)))>;

foreach row = [["fdot2", "F16", "SpecHalvesOf"], ["fdot2_f32_bf16", "BF16", "SpecBfloatsOf"]] in {
  defvar op = !cast<Opcode>("int_amdgcn_"#row[0]);
  defvar elements = !cast<Function>(row[2]);
  def op#_Meaning : Meaning<(op $a, $b, $c, $clamp),
    (SpecResult (SpecDotSum (elements $a), (elements $b), $c), $clamp, 0)>;
  def V_DOT2_F32_#row[1]#_Meaning : InstructionMeaning<!cast<Instruction>("V_DOT2_F32_"#row[1]),
    (op (SpecPackedSource v2s16, $src0, $src0_modifiers),
        (SpecPackedSource v2s16, $src1, $src1_modifiers),
        (SpecSource s32, $src2, (rem $src2_modifiers, ModLowFromHigh)), $clamp)>;
}

def int_amdgcn_fdot2_f16_f16_Meaning : Meaning<(int_amdgcn_fdot2_f16_f16 $a, $b, $c),
  (SpecDotSum (SpecHalvesOf $a), (SpecHalvesOf $b), $c)>;
// A bfloat is the high half of a single, rounded to even.
def int_amdgcn_fdot2_bf16_bf16_Meaning : Meaning<(int_amdgcn_fdot2_bf16_bf16 $a, $b, $c),
  (do (SpecDotSum (SpecBfloatsOf $a), (SpecBfloatsOf $b), (SpecSingleOfBfloat $c)):$sum,
      (bvadd (bvadd $sum, 0x7fff), (bvand (bvlshr $sum, 16), 1)):$rounded,
      (extract s16, (ite (fp_is_nan $sum), $sum, $rounded), 16))>;
foreach name = ["F16_F16", "BF16_BF16"] in
  def V_DOT2_#name#_Meaning : VopMeaning<!cast<Vop>("V_DOT2_"#name#"_e64"),
    (!cast<Opcode>("int_amdgcn_fdot2_"#!tolower(name)) $a, $b, $c)>;

#endif
