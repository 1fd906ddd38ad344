// Values that are in registers when a function starts.

let isAlwaysUniform = true in
  def int_amdgcn_kernarg_segment_ptr : Intrinsic<[type0], [], [IntrNoMem]>;

foreach axis = ["x", "y", "z"] in {
  let isNeverUniform = true in
    def int_amdgcn_workitem_id_#axis : Intrinsic<[type0], [], [IntrNoMem]>;
  let isAlwaysUniform = true in
    def int_amdgcn_workgroup_id_#axis : Intrinsic<[type0], [], [IntrNoMem]>;
}
