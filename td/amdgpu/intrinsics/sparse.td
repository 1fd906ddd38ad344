// Matrix multiply-adds whose left factor is sparse. An index says where its elements belong.

// The values are the factors, the addend and the index. With `modifiers`, an immediate before each
// factor says whether it is signed or negated. `options` counts the immediates that follow.
class SparseWmma<bit modifiers, int options, ScalarType index>
    : Intrinsic<[type0], !if(modifiers, [imm, type1, imm, type2], [type1, type2]) # [type0, type3]
                           # !listsplat(imm, options),
                [IntrNoMem, IntrConvergent]> {
  // What the hardware reads the index as.
  ScalarType IndexType = index;
  let isNeverUniform = true;
}

defvar EightBitFloatPairs = ["fp8_fp8", "fp8_bf8", "bf8_fp8", "bf8_bf8"];

defset list<SparseWmma> SparseWmmas = {
  let Requires = [Gfx12Insts] in {
    foreach shape = ["f32_16x16x32_f16", "f32_16x16x32_bf16", "f16_16x16x32_f16",
                     "bf16_16x16x32_bf16"] in
      def int_amdgcn_swmmac_#shape : SparseWmma<false, 0, s32>;
    foreach factors = EightBitFloatPairs in
      def int_amdgcn_swmmac_f32_16x16x32_#factors : SparseWmma<false, 0, s32>;
    foreach shape = ["32_iu8", "32_iu4", "64_iu4"] in
      def int_amdgcn_swmmac_i32_16x16x#shape : SparseWmma<true, 1, s32>;
  }

  let Requires = [Gfx1250Insts] in {
    foreach shape = ["f32_16x16x64_f16", "f32_16x16x64_bf16", "f16_16x16x64_f16",
                     "bf16_16x16x64_bf16", "bf16f32_16x16x64_bf16"] in
      def int_amdgcn_swmmac_#shape : SparseWmma<true, 2, s32>;
    foreach result = ["f32", "f16"] in
      foreach factors = EightBitFloatPairs in
        def int_amdgcn_swmmac_#result#_16x16x128_#factors : SparseWmma<false, 2, s64>;
    def int_amdgcn_swmmac_i32_16x16x128_iu8 : SparseWmma<true, 3, s64>;
  }
}
