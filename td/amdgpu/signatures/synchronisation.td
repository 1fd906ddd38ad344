// Barriers, waits, and the control of caches.

include "signatures/common.td"

def : IntrinsicSignature<
  ["s_barrier", "s_barrier_leave", "wave_barrier", "sched_barrier", "sched_group_barrier",
   "iglp_opt", "s_waitcnt", "s_wait_event_export_ready", "s_dcache_inv", "s_dcache_inv_vol",
   "s_dcache_wb", "s_dcache_wb_vol", "buffer_wbinvl1", "buffer_wbinvl1_vol"]>;
def : IntrinsicSignature<WaitCounters, [], [[1]], "s_wait_", "cnt">;

def : IntrinsicSignature<["signal", "wait", "signal_isfirst"], [[s1]], [[-1]], "s_barrier_">;
def : IntrinsicSignature<["init", "signal_var", "join"], [[p3], [s32]], start = "s_barrier_">;
def : IntrinsicSignature<["s_get_barrier_state"], [[s32], [s32]]>;
def : IntrinsicSignature<["s_get_named_barrier_state"], [[s32], [p3]]>;

let Accesses = [s32] in
  def : IntrinsicSignature<GwsWithValue # GwsWithoutValue, [[s32]], start = "ds_gws_">;
