// Barriers, waits, and the control of caches.

#ifndef AMDGPU_INTRINSICS_SYNCHRONISATION
#define AMDGPU_INTRINSICS_SYNCHRONISATION

// A wave waits for the rest of its work-group, in one step or in two.
defvar BarrierProperties = [IntrNoMem, IntrHasSideEffects, IntrConvergent];
def int_amdgcn_s_barrier : Intrinsic<[], [], BarrierProperties>;
let Requires = [Gfx12Insts] in
  foreach step = ["signal", "wait"] in
    def int_amdgcn_s_barrier_#step : Intrinsic<[], [imm], BarrierProperties>;
// It builds no code, and only keeps the scheduler from moving any across it.
def int_amdgcn_wave_barrier : Intrinsic<[], [], BarrierProperties>;
// Likewise, for the kinds of instruction that the immediates name.
def int_amdgcn_sched_barrier : Intrinsic<[], [imm], BarrierProperties>;
def int_amdgcn_sched_group_barrier : Intrinsic<[], [imm, imm, imm], BarrierProperties>;
def int_amdgcn_iglp_opt : Intrinsic<[], [imm], BarrierProperties>;

let Requires = [Gfx12Insts] in {
  let isAlwaysUniform = true in {
    def int_amdgcn_s_barrier_signal_isfirst : Intrinsic<[type0], [imm], BarrierProperties>;
    foreach name = ["barrier", "named_barrier"] in
      def int_amdgcn_s_get_#name#_state : Intrinsic<[type0], [type1], BarrierProperties>;
  }
  // A named barrier is an LDS address, and waits for some of the work-group's waves.
  foreach name = ["init", "signal_var"] in
    def int_amdgcn_s_barrier_#name : Intrinsic<[], [type0, type1], BarrierProperties>;
  def int_amdgcn_s_barrier_join : Intrinsic<[], [type0], BarrierProperties>;
  def int_amdgcn_s_barrier_leave : Intrinsic<[], [imm], BarrierProperties>;
}

// Global wave sync. The last input is the resource's number.
defvar GwsWithValue = ["init", "barrier", "sema_br"];
defvar GwsWithoutValue = ["sema_v", "sema_p", "sema_release_all"];
let Requires = [Gws] in {
  foreach name = GwsWithValue in
    def int_amdgcn_ds_gws_#name : Intrinsic<[], [type0, type0], [IntrConvergent]>;
  foreach name = GwsWithoutValue in
    def int_amdgcn_ds_gws_#name : Intrinsic<[], [type0], [IntrConvergent]>;
}

class Ordering<list<Operand> params = []> : Intrinsic<[], params, [IntrNoMem, IntrHasSideEffects]>;

// Waits until no more than so many operations are outstanding. RDNA 4 has an instruction for each
// counter, and keeps the old one only for its zero, which waits for all.
defvar WaitCounters = ["bvh", "ds", "exp", "km", "load", "sample", "store"];
def int_amdgcn_s_waitcnt : Ordering<[imm]>;
let Requires = [Gfx12Insts] in
  foreach counter = WaitCounters in
    def int_amdgcn_s_wait_#counter#cnt : Ordering<[imm]>;
let Requires = [Gfx11Insts] in
  def int_amdgcn_s_wait_event_export_ready : Ordering;

// Invalidating and writing back the scalar cache and the first vector cache; `vol` only for their
// volatile lines.
def int_amdgcn_s_dcache_inv : Ordering;
let Unless = [Gfx103Insts] in
  def int_amdgcn_s_dcache_wb : Ordering;
let Unless = [Gfx10Insts] in
  foreach name = ["s_dcache_inv_vol", "s_dcache_wb_vol"] in
    def int_amdgcn_#name : Ordering;
let Unless = [Gfx10Insts, Gfx940Insts] in
  foreach name = ["buffer_wbinvl1", "buffer_wbinvl1_vol"] in
    def int_amdgcn_#name : Ordering;

#endif
