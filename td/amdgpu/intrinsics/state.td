// The state of a wave.

// A field of a hardware register. See HardwareField for the immediate.
let isAlwaysUniform = true in
  def int_amdgcn_s_getreg : Intrinsic<[type0], [imm], [IntrNoMem, IntrHasSideEffects]>;
def int_amdgcn_s_setreg : Intrinsic<[], [imm, type0], [IntrNoMem, IntrHasSideEffects]>;

// Values that nothing will read, such as the unused arguments of a call.
def int_amdgcn_dead : Intrinsic<[type0, variable_ops], [], [IntrNoMem]>;
