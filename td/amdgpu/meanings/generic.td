// The meanings of the generic opcodes, and of the target's own multiplies and lane reads.

include "prelude/meanings/generic.td"

foreach name = ["U64_U32", "I64_I32"] in {
  defvar signed = !eq(name, "I64_I32");
  defvar extend = !if(signed, sext, zext);
  defvar fits = !if(signed, SpecFitsSigned, SpecFitsUnsigned);

  def G_AMDGPU_MAD_#name#_Meaning : Meaning<(!cast<Opcode>("G_AMDGPU_MAD_"#name) $a, $b, $addend),
    (do (scalar 65):$exact,
        (bvadd (bvmul (extend $exact, $a), (extend $exact, $b)), (extend $exact, $addend)):$sum,
        (join (zext s64, $sum), (zext (type_at 1), (SpecSign $sum))))>;

  // The machine may or may not read the high halves.
  def G_AMDGPU_S_MUL_#name#_Meaning : Meaning<(!cast<Opcode>("G_AMDGPU_S_MUL_"#name) $a, $b),
    (SpecIf (bvand (fits $a, s32), (fits $b, s32)), (bvmul $a, $b))>;
}

foreach sign = ["i", "u"] in {
  defvar extend = !if(!eq(sign, "i"), sext, zext);
  defvar product =
    (bvmul (extend s64, (zext (scalar 24), $a)), (extend s64, (zext (scalar 24), $b)));

  def int_amdgcn_mul_#sign#"24_Meaning"
      : Meaning<(!cast<Opcode>("int_amdgcn_mul_"#sign#"24") $a, $b), (zext (type_at 0), product)>;
  def int_amdgcn_mulhi_#sign#"24_Meaning"
      : Meaning<(!cast<Opcode>("int_amdgcn_mulhi_"#sign#"24") $a, $b), (extract s32, product, 32)>;
}
