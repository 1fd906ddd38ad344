// Instructions that move values between lanes.

let isConvergent = true, isAlwaysUniform = true in
  def V_READFIRSTLANE_B32 : Valu<(outs SReg_32_XM0:$sdst), (ins VGPR_32:$src0)>;
