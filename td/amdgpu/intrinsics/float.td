// The floating-point instructions that no generic opcode stands for. meanings/float.td says what
// each computes.

foreach name = ["rcp", "rsq", "rsq_clamp", "sqrt", "exp2", "log", "sin", "cos", "fract",
                "frexp_mant"] in
  def int_amdgcn_#name : Intrinsic<[type0], [type0], [IntrNoMem]>;
def int_amdgcn_frexp_exp : Intrinsic<[type0], [type1], [IntrNoMem]>;
def int_amdgcn_class : Intrinsic<[type0], [type1, type2], [IntrNoMem]>;
def int_amdgcn_cvt_pkrtz : Intrinsic<[type0], [type1, type1], [IntrNoMem]>;

def int_amdgcn_fmul_legacy : Intrinsic<[type0], [type0, type0], [IntrNoMem, Commutative]>;
foreach name = ["fma_legacy", "fmad_ftz"] in
  def int_amdgcn_#name : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem, Commutative]>;

// The median of three, and the opcode that it becomes.
def int_amdgcn_fmed3 : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem]>;
def G_AMDGPU_FMED3 : GenericInstruction<(outs type0:$dst), (ins type0:$a, type0:$b, type0:$c)>;

// The steps of a division: see expand/quotients.td.
def int_amdgcn_div_scale : Intrinsic<[type0, type1], [type0, type0, imm], [IntrNoMem]>;
def int_amdgcn_div_fmas : Intrinsic<[type0], [type0, type0, type0, type1], [IntrNoMem]>;
def int_amdgcn_div_fixup : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem]>;
def int_amdgcn_fdiv_fast : Intrinsic<[type0], [type0, type0], [IntrNoMem]>;
