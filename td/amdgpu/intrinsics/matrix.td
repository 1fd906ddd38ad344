// Matrix multiply-adds. Type 0 is that of the addend and the result, types 1 and 2 are those of the
// factors, and type 3 is that of a sparse factor's index or of a scale.

include "forms/matrix.td"

class MatrixIntrinsic<list<Operand> params>
    : Intrinsic<[type0], params, [IntrNoMem, IntrConvergent]> {
  let isNeverUniform = true;
}

// The immediates are the instruction's $cbsz, $abid and $blgp.
foreach shape = DenseMfmaShapes # SparseMfmaShapes in
  let Requires = shape.Requires in
    def shape.IntrinsicName
        : MatrixIntrinsic<[type1, type2, type0, !if(shape.IsSparse, type3, imm), imm, imm]>;

// After the formats of A and B come, for each, the number of a byte and the word that has its scale.
foreach shape = ScaledMfmaShapes in
  let Requires = shape.Requires in
    def shape.IntrinsicName
        : MatrixIntrinsic<[type1, type2, type0, imm, imm, imm, type3, imm, type3]>;

class ScaledMfmaCall<ScaledMfmaShape shape, dag c = (ins $c)> {
  dag Pattern = !setdagop(
    !con((ins $a, $b), c, (ins $ofA, $ofB, $byteOfA, $scaleOfA, $byteOfB, $scaleOfB)),
    !cast<Intrinsic>(shape.IntrinsicName));
}

// An immediate before each factor of integers says whether they are signed, and one at the end
// whether the sum saturates. One after a 16-bit addend chooses the high halves.
foreach shape = WmmaShapes in {
  defvar ofIntegers = !if(shape.Result.IsFloat, []<Operand>, [imm]);
  let Requires = shape.Requires in
    def shape.IntrinsicName : MatrixIntrinsic<!listconcat(
      ofIntegers, [type1], ofIntegers, [type2, type0], !if(shape.IsSparse, [type3], []<Operand>),
      !if(shape.ChoosesHalf, [imm], ofIntegers))>;
}

// The pattern of a WMMA's intrinsic, with `a`, `b`, `c` and `index` each as (ins PATTERN). It names
// the immediates $a_is_signed, $b_is_signed, $saturates and $high.
class WmmaCall<WmmaShape shape, dag a = (ins $a), dag b = (ins $b), dag c = (ins $c),
               dag index = (ins $index)> {
  defvar ofFloats = shape.Result.IsFloat;
  dag Pattern = !setdagop(!con(
    !if(ofFloats, (ins), (ins $a_is_signed)), a, !if(ofFloats, (ins), (ins $b_is_signed)), b, c,
    !if(shape.IsSparse, index, (ins)), !if(ofFloats, (ins), (ins $saturates)),
    !if(shape.ChoosesHalf, (ins $high), (ins))), !cast<Intrinsic>(shape.IntrinsicName));
}

// Later processors' shapes are known only by name, so that their refusal can say what is missing.
multiclass UndescribedShapes<list<string> shapes> {
  foreach shape = shapes in
    def _#shape : MatrixIntrinsic<[variable_ops]>;
}
class WithEightBitFloats<list<string> shapes> {
  list<string> Value = !listflatten(!foreach(shape, shapes,
    !foreach(pair, ["fp8_fp8", "fp8_bf8", "bf8_fp8", "bf8_bf8"], shape # "_" # pair)));
}

let Requires = [Gfx1250Insts] in {
  defm int_amdgcn_wmma : UndescribedShapes<[
    "f32_16x16x4_f32", "f32_16x16x32_f16", "f32_16x16x32_bf16", "f16_16x16x32_f16",
    "bf16_16x16x32_bf16", "bf16f32_16x16x32_bf16", "i32_16x16x64_iu8", "f32_16x16x128_f8f6f4",
    "f32_32x16x128_f4", "scale_f32_16x16x128_f8f6f4", "scale_f32_32x16x128_f4",
    "scale16_f32_16x16x128_f8f6f4", "scale16_f32_32x16x128_f4"]
    # WithEightBitFloats<["f32_16x16x64", "f16_16x16x64", "f32_16x16x128", "f16_16x16x128"]>.Value>;
  defm int_amdgcn_swmmac : UndescribedShapes<[
    "f32_16x16x64_f16", "f32_16x16x64_bf16", "f16_16x16x64_f16", "bf16_16x16x64_bf16",
    "bf16f32_16x16x64_bf16", "i32_16x16x128_iu8"]
    # WithEightBitFloats<["f32_16x16x128", "f16_16x16x128"]>.Value>;
}
