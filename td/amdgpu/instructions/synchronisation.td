// Fences, barriers, waits, and the control of caches.

include "intrinsics/synchronisation.td"

class Synchronisation<int immediates = 0> : Instruction {
  let InOperandList =
      !dag(ins, !listsplat(imm, immediates), !foreach(i, !range(immediates), "imm"#i));
  let hasSideEffects = true;
}

// A later pass turns it into the waits and invalidations that its ordering and scope need.
def ATOMIC_FENCE : Synchronisation<2>;

// An instruction that has just the immediates of an intrinsic, on the processors that have that.
class SynchronisationFor<Intrinsic intrinsic> : Synchronisation<!size(intrinsic.ParamTypes)> {
  Intrinsic Source = intrinsic;
  let Requires = intrinsic.Requires;
  let Unless = intrinsic.Unless;
  let isConvergent =
      !not(!empty(!filter(each, intrinsic.IntrProperties, !eq(each, IntrConvergent))));
}

let Unless = [Gfx12Insts] in
  def S_BARRIER : SynchronisationFor<int_amdgcn_s_barrier>;
def S_BARRIER_SIGNAL_IMM : SynchronisationFor<int_amdgcn_s_barrier_signal>;
def S_BARRIER_WAIT : SynchronisationFor<int_amdgcn_s_barrier_wait>;

// These change no value that a program can see.
defset list<SynchronisationFor> OrderingInstructions = {
  foreach name = ["wave_barrier", "sched_barrier", "sched_group_barrier", "iglp_opt", "s_waitcnt",
                  "s_dcache_inv", "s_dcache_inv_vol", "s_dcache_wb", "s_dcache_wb_vol"]
                 # !foreach(counter, WaitCounters, "s_wait_"#counter#"cnt") in
    def !toupper(name) : SynchronisationFor<!cast<Intrinsic>("int_amdgcn_"#name)>;
  let Uses = [EXEC] in {
    def BUFFER_WBINVL1 : SynchronisationFor<int_amdgcn_buffer_wbinvl1>;
    def BUFFER_WBINVL1_VOL : SynchronisationFor<int_amdgcn_buffer_wbinvl1_vol>;
  }
}
let Requires = [Gfx11Insts] in
  def S_WAIT_EVENT : Synchronisation<1>;

let Requires = [Gfx12Insts], isConvergent = true in {
  // Leaves SCC set only in the first wave to arrive.
  let Defs = [SCC], Uses = [SCC] in
    def S_BARRIER_SIGNAL_ISFIRST_IMM : Synchronisation<1>;
  let Defs = [SCC] in
    def S_BARRIER_LEAVE : Synchronisation;
  // M0 has the barrier's number in its low half, and how many waves it waits for in the high one.
  let Uses = [M0] in {
    foreach name = ["INIT", "JOIN", "SIGNAL"] in
      def S_BARRIER_#name#_M0 : Synchronisation;
    let OutOperandList = (outs SReg_32:$sdst) in
      def S_GET_BARRIER_STATE_M0 : Synchronisation;
  }
}

// Global wave sync: barriers and semaphores across work-groups. The resource's number is $offset
// plus the high half of M0. $vdata is a VGPR, or where tuples are aligned the first of a pair.
let Requires = [Gws], Uses = [M0, EXEC], mayLoad = true, mayStore = true, isConvergent = true in {
  let InOperandList = (ins unknown:$vdata, imm:$offset) in
    foreach name = GwsWithValue in
      def DS_GWS_#!toupper(name) : Synchronisation;
  foreach name = GwsWithoutValue in
    def DS_GWS_#!toupper(name) : Synchronisation<1>;
}
