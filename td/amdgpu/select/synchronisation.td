// Fences, barriers, waits, and the control of caches.

include "forms/meanings.td"

def SelectFence : Selection<(G_FENCE $ordering, $scope), (ATOMIC_FENCE $ordering, $scope)>;

foreach op = [S_BARRIER, S_BARRIER_SIGNAL_IMM, S_BARRIER_WAIT] # OrderingInstructions in
  def Select_#op : IntrinsicSelection<!dag(op.Source, ?, InputNames<op>.Names),
                                      !dag(op, ?, InputNames<op>.Names)>;

// The work-group's own barrier has the number -1.
let Requires = [Gfx12Insts], Before = [Select_S_BARRIER] in
  def BarrierInTwoSteps
      : Selection<(int_amdgcn_s_barrier), (do (S_BARRIER_SIGNAL_IMM -1), (S_BARRIER_WAIT -1))>;

// RDNA 3's bit 0 says not to wait, and RDNA 4's bit 1 says to.
def WaitUntilExportReady : IntrinsicSelection<
  (int_amdgcn_s_wait_event_export_ready), (S_WAIT_EVENT (choose Gfx12Insts, 2, 0))>;

// A work-group of one wave has no barrier, and then SCC stays as it was.
def SignalAndTellIfFirst : IntrinsicSelection<(int_amdgcn_s_barrier_signal_isfirst $barrier),
  (do (S_CMP_EQ_U32 0, 0), (S_BARRIER_SIGNAL_ISFIRST_IMM $barrier), (S_CSELECT_B32 1, 0))>;

def LeaveBarrier : IntrinsicSelection<(int_amdgcn_s_barrier_leave ?), (S_BARRIER_LEAVE)>;

// Named barriers lie 16 bytes apart.
def BarrierNumber : Function<(ins value:$address), (S_BFE_U32 $address, (add (shl 6, 16), 4))>;

foreach row = [["init", "INIT"], ["signal_var", "SIGNAL"]] in
  def SelectBarrier_#row[0] : IntrinsicSelection<
    (!cast<Intrinsic>("int_amdgcn_s_barrier_"#row[0]) $address, $waves),
    (do (write M0, (S_OR_B32 (BarrierNumber $address), (S_LSHL_B32 (S_AND_B32 $waves, 63), 16))),
        (!cast<Instruction>("S_BARRIER_"#row[1]#"_M0")))>;
def JoinBarrier : IntrinsicSelection<(int_amdgcn_s_barrier_join $address),
  (do (write M0, (BarrierNumber $address)), (S_BARRIER_JOIN_M0))>;
def StateOfBarrier : IntrinsicSelection<(int_amdgcn_s_get_barrier_state $number),
  (do (write M0, $number), (S_GET_BARRIER_STATE_M0))>;
def StateOfNamedBarrier : IntrinsicSelection<(int_amdgcn_s_get_named_barrier_state $address),
  (do (write M0, (BarrierNumber $address)), (S_GET_BARRIER_STATE_M0))>;

// Puts the number of a resource of global wave sync in M0, or yields it as the offset.
def GwsOffset : Function<(ins value:$resource),
  (choose (is_constant $resource),
    (do (write M0, (S_MOV_B32 0)), (bit_and (constant_of $resource), 63)),
    (do (write M0, (S_LSHL_B32 $resource, 16)), 0))>;
foreach name = GwsWithValue in
  def SelectGws_#name : IntrinsicSelection<
    (!cast<Intrinsic>("int_amdgcn_ds_gws_"#name) $x, $resource),
    (!cast<Instruction>("DS_GWS_"#!toupper(name))
       (choose AlignedVgprs, (Pair $x, $x), $x), (GwsOffset $resource))>;
foreach name = GwsWithoutValue in
  def SelectGws_#name : IntrinsicSelection<(!cast<Intrinsic>("int_amdgcn_ds_gws_"#name) $resource),
    (!cast<Instruction>("DS_GWS_"#!toupper(name)) (GwsOffset $resource))>;
