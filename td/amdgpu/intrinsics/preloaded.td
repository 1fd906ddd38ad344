// Values that are known when a function starts.

class Preloaded : Intrinsic<[type0], [], [IntrNoMem]>;

defset list<Intrinsic> PreloadedIntrinsics = {
  let isNeverUniform = true in
    foreach axis = ["x", "y", "z"] in
      def int_amdgcn_workitem_id_#axis : Preloaded;

  let isAlwaysUniform = true in {
    foreach name = ["kernarg_segment_ptr", "implicitarg_ptr", "dispatch_ptr", "dispatch_id",
                    "queue_ptr", "implicit_buffer_ptr", "lds_kernel_id", "wavefrontsize"] in
      def int_amdgcn_#name : Preloaded;
    // The wave's number in its work-group.
    let Requires = [ArchitectedSgprs] in
      def int_amdgcn_wave_id : Preloaded;

    foreach axis = ["x", "y", "z"] in {
      def int_amdgcn_workgroup_id_#axis : Preloaded;
      // The sizes that a driver without a dispatch packet puts before the kernel's arguments.
      def int_r600_read_ngroups_#axis : Preloaded;
      def int_r600_read_local_size_#axis : Preloaded;
    }

    // A cluster is a group of work-groups.
    let Requires = [Gfx1250Insts] in {
      foreach axis = ["x", "y", "z"] in
        foreach name = ["id", "workgroup_id", "workgroup_max_id"] in
          def int_amdgcn_cluster_#name#_#axis : Preloaded;
      foreach name = ["flat_id", "max_flat_id"] in
        def int_amdgcn_cluster_workgroup_#name : Preloaded;
    }
  }
}
