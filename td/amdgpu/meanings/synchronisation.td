// The meanings of fences, barriers and waits. Every access takes effect at once, so only the
// barrier of the work-group does anything.

include "forms/meanings.td"

class SpecBarrierStep<string step> {
  dag Value = (do (require (eq $imm0, -1), "only the work-group's own barrier is modelled"),
                  (write_state "barrier."#step, (bv s1, 1)));
}

multiclass SynchronisationMeans<SynchronisationFor op, dag body> {
  def op#_Meaning : InstructionMeaning<op, body>;
  def op.Source#_Meaning : Meaning<!dag(op.Source, ?, InputNames<op>.Names), body>;
}
defm "" : SynchronisationMeans<S_BARRIER_SIGNAL_IMM, SpecBarrierStep<"signal">.Value>;
defm "" : SynchronisationMeans<S_BARRIER_WAIT, SpecBarrierStep<"wait">.Value>;
defm "" : SynchronisationMeans<S_BARRIER,
  (do (write_state "barrier.signal", (bv s1, 1)), (write_state "barrier.wait", (bv s1, 1)))>;
foreach op = OrderingInstructions in
  defm "" : SynchronisationMeans<op, (join)>;

foreach op = [ATOMIC_FENCE, S_WAIT_EVENT] in
  def op#_Meaning : InstructionMeaning<op, (join)>;
def int_amdgcn_s_wait_event_export_ready_Meaning
    : Meaning<(int_amdgcn_s_wait_event_export_ready), (join)>;
