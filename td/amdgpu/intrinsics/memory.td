// Accesses that no generic opcode makes.

// From the first address to the LDS at the second. The immediates are the bytes that a lane loads,
// an offset to both addresses, and the cache policy.
let Requires = [VmemToLds] in
  foreach name = ["global_load_lds", "load_to_lds"] in
    def int_amdgcn_#name : Intrinsic<[], [type0, type1, imm, imm, imm]>;

let Requires = [Gfx12Insts] in {
  def int_amdgcn_s_prefetch_data : Intrinsic<[], [type0, type1]>;

  let isNeverUniform = true in {
    foreach size = [64, 128] in
      def int_amdgcn_global_load_tr_b#size
          : Intrinsic<[type0], [type1], [IntrReadMem, IntrConvergent]>;
    foreach segment = ["flat", "global"] in
      foreach name = ["fmin", "fmax"] in
        def int_amdgcn_#segment#_atomic_#name#_num : Intrinsic<[type0], [type1, type0]>;
    def int_amdgcn_global_atomic_ordered_add_b64 : Intrinsic<[type0], [type1, type0]>;
  }
}

// Adds the number of active lanes to a counter, or takes it away. The immediate tells if that is
// volatile.
foreach name = ["append", "consume"] in
  def int_amdgcn_ds_#name : Intrinsic<[type0], [type1, imm], [IntrConvergent]>;

let isNeverUniform = true in {
  // The immediates are an ordering, a scope, whether it is volatile, the counter, and whether the
  // wave releases the counter and is done with all.
  let Requires = [Gds] in
    foreach name = ["add", "swap"] in
      def int_amdgcn_ds_ordered_#name
          : Intrinsic<[type0], [type1, type0, imm, imm, imm, imm, imm, imm]>;
  let Requires = [Gfx11Insts, Gds] in
    foreach name = ["add", "sub"] in
      def int_amdgcn_ds_#name#_gs_reg_rtn : Intrinsic<[type0], [type1, imm]>;
}
