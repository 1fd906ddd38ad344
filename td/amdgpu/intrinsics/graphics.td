// What only shaders do: export results, and interpolate the attributes of a triangle.

class ExportIntrinsic<list<Operand> params> : Intrinsic<[], params, [IntrNoMem, IntrHasSideEffects]> {
  let Unless = [Gfx90aInsts];
}
// (target, channels, four values, done, valid_mask)
def int_amdgcn_exp : ExportIntrinsic<[imm, imm, type0, type0, type0, type0, imm, imm]>;
// (target, channels, two pairs of halves, done, valid_mask)
let Unless = [Gfx90aInsts, Gfx11Insts] in
  def int_amdgcn_exp_compr : ExportIntrinsic<[imm, imm, type0, type0, imm, imm]>;
// (target, channels, four values, done, row)
let Requires = [Gfx11Insts] in
  def int_amdgcn_exp_row : ExportIntrinsic<[imm, imm, type0, type0, type0, type0, imm, type1]>;

class InterpolationIntrinsic<list<Operand> params> : Intrinsic<[type0], params, [IntrNoMem]> {
  let isNeverUniform = true;
}

// These read the attribute from LDS themselves. They end with its channel and number, for a half
// whether it is the high one, and what M0 must hold.
let Unless = [Gfx90aInsts, Gfx11Insts] in {
  def int_amdgcn_interp_mov : InterpolationIntrinsic<[imm, imm, imm, type1]>;
  def int_amdgcn_interp_p1 : InterpolationIntrinsic<[type0, imm, imm, type1]>;
  def int_amdgcn_interp_p2 : InterpolationIntrinsic<[type0, type0, imm, imm, type1]>;
  def int_amdgcn_interp_p1_f16 : InterpolationIntrinsic<[type0, imm, imm, imm, type1]>;
  def int_amdgcn_interp_p2_f16 : InterpolationIntrinsic<[type1, type1, imm, imm, imm, type1]>;
}

// Here the attribute is loaded first, and spread over the lanes of each quad.
let Requires = [Gfx11Insts] in {
  def int_amdgcn_lds_param_load : InterpolationIntrinsic<[imm, imm, type1]>;
  let IntrProperties = [IntrReadMem] in
    def int_amdgcn_lds_direct_load : InterpolationIntrinsic<[type1]>;
  foreach step = ["p10", "p2"] in {
    def int_amdgcn_interp_inreg_#step : InterpolationIntrinsic<[type0, type0, type0]>;
    foreach name = ["inreg_"#step, step#"_rtz"] in
      def int_amdgcn_interp_#name#_f16 : InterpolationIntrinsic<[type1, type1, type1, imm]>;
  }
}
