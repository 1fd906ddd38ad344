// Fences, barriers, waits, and the control of caches.

include "forms/meanings.td"

def SelectFence : Selection<(G_FENCE $ordering, $scope), (ATOMIC_FENCE $ordering, $scope)>;

foreach op = [S_BARRIER, S_BARRIER_SIGNAL_IMM, S_BARRIER_WAIT] # OrderingInstructions in
  def Select_#op : Selection<!dag(op.Source, ?, InputNames<op>.Names),
                             !dag(op, ?, InputNames<op>.Names)>;

// The work-group's own barrier has the number -1.
let Requires = [Gfx12Insts], Before = [Select_S_BARRIER] in
  def BarrierInTwoSteps
      : Selection<(int_amdgcn_s_barrier), (do (S_BARRIER_SIGNAL_IMM -1), (S_BARRIER_WAIT -1))>;

// RDNA 3's bit 0 says not to wait, and RDNA 4's bit 1 says to.
def WaitUntilExportReady
    : Selection<(int_amdgcn_s_wait_event_export_ready), (S_WAIT_EVENT (choose Gfx12Insts, 2, 0))>;

// A work-group of one wave has no barrier, and then SCC stays as it was.
def SignalAndTellIfFirst : Selection<(int_amdgcn_s_barrier_signal_isfirst $barrier),
  (do (S_CMP_EQ_U32 0, 0), (S_BARRIER_SIGNAL_ISFIRST_IMM $barrier), (S_CSELECT_B32 1, 0))>;

def LeaveBarrier : Selection<(int_amdgcn_s_barrier_leave ?), (S_BARRIER_LEAVE)>;
