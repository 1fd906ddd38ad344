// Moving values between lanes. The hardware moves 32 bits at a time, and where they go does not
// depend on what they are, so a value of any type moves limb by limb.

include "prelude/limbs.td"

// A value in a scalar register is the same in every lane.
def FirstLaneOfScalar : Expansion<(int_amdgcn_readfirstlane Sgpr:$a), (do $a)>;

// `call` names an intrinsic's inputs. It moves `$a`, and `$b` if it has that.
class MoveLimbs<dag call> : Expansion<call,
  (do (Limbs $a):$x,
      (FromLimbs (repeat (length $x):$i, (at $x, $i):$a, call), $a))>;
class MoveLimbsOfBoth<dag call> : Expansion<call,
  (do (Limbs $a):$x, (Limbs $b):$y,
      (FromLimbs (repeat (length $x):$i, (at $x, $i):$a, (at $y, $i):$b, call), $a))>;

defset list<Rules> MoveLimbsRules = {
  def ReadFirstLaneLimbs : MoveLimbs<(int_amdgcn_readfirstlane $a)>;
  def ReadLaneLimbs : MoveLimbs<(int_amdgcn_readlane $a, $lane)>;
  def SwapHalvesLimbs : MoveLimbs<(int_amdgcn_permlane64 $a)>;
  def Dpp8Limbs : MoveLimbs<(int_amdgcn_mov_dpp8 $a, $selectors)>;
  def WriteLaneLimbs : MoveLimbsOfBoth<(int_amdgcn_writelane $a, $lane, $b)>;
  def SetInactiveLimbs : MoveLimbsOfBoth<(int_amdgcn_set_inactive $a, $b)>;
  def SetInactiveArgumentLimbs : MoveLimbsOfBoth<(int_amdgcn_set_inactive_chain_arg $a, $b)>;
  def PermuteRowLimbs
      : MoveLimbsOfBoth<(int_amdgcn_permlane16 $a, $b, $low, $high, $fetch, $bound)>;
  def PermuteOtherRowLimbs
      : MoveLimbsOfBoth<(int_amdgcn_permlanex16 $a, $b, $low, $high, $fetch, $bound)>;
  def DppLimbs : MoveLimbsOfBoth<(int_amdgcn_update_dpp $a, $b, $control, $rows, $banks, $bound)>;
}
def MoveInLimbs : RuleGroup<MoveLimbsRules>;

// The one pattern that can move 64 bits at once broadcasts a lane along its row.
def IsWideDpp : Condition<(and Dpp64, (eq (shr (root_imm 2), 4), 0x15),
                               (eq (rem (size_of (type_at 0)), 64), 0))>;

def DppPairs : Expansion<(int_amdgcn_update_dpp $a, $b, $control, $rows, $banks, $bound),
  (do (s64 (G_UNMERGE_VALUES (AsScalar $a))):$x, (s64 (G_UNMERGE_VALUES (AsScalar $b))):$y,
      (repeat (length $x):$i,
        (int_amdgcn_update_dpp (at $x, $i), (at $y, $i), $control, $rows, $banks, $bound)):$moved,
      (FromScalar (as (scalar (size_of $a)), (G_MERGE_VALUES $moved)), $a))>;
