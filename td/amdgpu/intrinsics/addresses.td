// Questions about addresses.

// G_ADDRSPACE_CAST of a pointer that is not null.
def int_amdgcn_addrspacecast_nonnull : Intrinsic<[type0], [type1], [IntrNoMem]>;

// Whether a flat address is in LDS, or in private memory.
foreach segment = ["shared", "private"] in
  def int_amdgcn_is_#segment : Intrinsic<[type0], [type1], [IntrNoMem]>;

// The bytes of LDS that the kernel's variables take. Dynamic LDS starts there.
let isAlwaysUniform = true in
  def int_amdgcn_groupstaticsize : Intrinsic<[type0], [], [IntrNoMem]>;
