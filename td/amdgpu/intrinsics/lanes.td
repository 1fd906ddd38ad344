// Moving values between lanes.

// The value in the first active lane. A shader's scalar results pass through it.
let isAlwaysUniform = true in
  def int_amdgcn_readfirstlane : Intrinsic<[type0], [type0], [IntrNoMem, IntrConvergent]>;
