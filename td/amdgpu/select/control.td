// Branches, and what changes the active lanes.

include "prelude/limbs.td"
include "select/compare.td"

def Jump : Selection<(G_BR $target), (S_BRANCH $target)>;

// Sets SCC to whether any active lane has $mask, and yields those lanes.
def AmongActiveLanes : Function<(ins value:$mask),
  (choose Wave32, (S_AND_B32 EXEC_LO, $mask), (S_AND_B64 EXEC, $mask))>;
// The same lanes, in VCC. A comparison clears the inactive ones itself, which llc makes use of.
def ActiveLanesIntoVcc : Function<(ins value:$mask),
  (write (choose Wave32, VCC_LO, VCC), (AmongActiveLanes $mask))>;

defset list<Rules> BranchRules = {
  def BranchOnComparison : Selection<(G_BRCOND (Sgpr (G_ICMP $relation, $a, $b)), $target),
    (do (CompareIntoScc $relation, $a, $b), (S_CBRANCH_SCC1 $target))>;
  def BranchOnFailedComparison
      : Selection<(G_BRCOND (Sgpr (s1 (G_XOR (G_ICMP $relation, $a, $b), -1))), $target),
          (do (CompareIntoScc $relation, $a, $b), (S_CBRANCH_SCC0 $target))>;
  def BranchOnClearBit : Selection<(G_BRCOND (Sgpr (s1 (G_XOR $test, -1))), $target),
    (do (S_CMP_LG_U32 $test, 0), (S_CBRANCH_SCC0 $target))>;
  def BranchOnBit : Selection<(G_BRCOND Sgpr:$test, $target),
    (do (S_CMP_LG_U32 $test, 0), (S_CBRANCH_SCC1 $target))>;
  def BranchOnClearMask : Selection<(G_BRCOND (Vcc (G_XOR $mask, -1)), $target),
    (do (ActiveLanesIntoVcc $mask), (S_CBRANCH_VCCZ $target))>;
  def BranchOnMask : Selection<(G_BRCOND Vcc:$mask, $target),
    (do (ActiveLanesIntoVcc $mask), (S_CBRANCH_VCCNZ $target))>;
}
def Branches : RuleGroup<BranchRules>;

// MIR that was translated for the other size of wave shows in its masks.
def OfThisWave : Function<(ins value:$mask),
  (do (require (eq (size_of $mask), (choose Wave32, 32, 64)),
               "its mask must have one bit for each lane of the wave"),
      $mask)>;
def Break : Selection<(int_amdgcn_if_break $lanes, $earlier),
                      (SI_IF_BREAK $lanes, (OfThisWave $earlier))>;
def Rejoin : Selection<(int_amdgcn_end_cf $lanes), (SI_END_CF (OfThisWave $lanes))>;
def NoLaneGetsHere : Selection<(int_amdgcn_unreachable), (SI_MASKED_UNREACHABLE)>;

foreach pair = [[int_amdgcn_kill, SI_KILL_I1_PSEUDO], [int_amdgcn_wqm_demote, SI_DEMOTE_I1]] in {
  defvar intrinsic = pair[0];
  defvar instruction = pair[1];
  def Unless_#intrinsic : Selection<(intrinsic $lives), (instruction $lives, 0)>;
  def If_#intrinsic : Selection<(intrinsic (G_XOR $dies, -1)), (instruction $dies, -1)>;
}
def LiveAtStart : Selection<(int_amdgcn_ps_live), (SI_PS_LIVE)>;
def LiveNow : Selection<(int_amdgcn_live_mask), (SI_LIVE_MASK)>;

def StartWithLanes : Selection<(int_amdgcn_init_exec $lanes), (SI_INIT_EXEC $lanes)>;
def StartWithCount : Selection<(int_amdgcn_init_exec_from_input $counts, $offset),
  (SI_INIT_EXEC_FROM_INPUT $counts, $offset)>;
// llc replaces the result by a register of a wider class than vector instructions take, and would
// fold a copy away.
def StartWithAllLanes
    : Selection<(int_amdgcn_init_whole_wave), (AmongActiveLanes (SI_INIT_WHOLE_WAVE))>;
def EnterWholeWave : Selection<(G_AMDGPU_WHOLE_WAVE_FUNC_SETUP), (SI_WHOLE_WAVE_FUNC_SETUP)>;

// A copy to a scalar register is made only of a value that is uniform, or promised to be.
def FirstLaneOfCopy : Expansion<(COPY $a),
  (choose (le (size_of $a), 32), (V_READFIRSTLANE_B32 $a),
    (do (Limbs $a):$x,
        (FromLimbs (repeat (length $x):$i, (V_READFIRSTLANE_B32 (at $x, $i))), $a)))>;
def BitOfUniformMask : Expansion<(s1 (COPY $mask)),
  (do (AmongActiveLanes $mask), (s1 (COPY SCC)))>;
