// Moving values between lanes. The hardware moves 32 bits at a time, and where they go does not
// depend on what they are, so a value of any type moves limb by limb.

include "prelude/limbs.td"

// A value in a scalar register is the same in every lane.
def FirstLaneOfScalar : Expansion<(int_amdgcn_readfirstlane Sgpr:$a), (do $a)>;

// No register holds a vector of these as it is, even one of 32 bits.
def HasTinyElements : Condition<(and (is (type_at 0), Vector), (lt (ElementSize (type_at 0)), 16))>;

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
  def ShuffleLimbs : MoveLimbs<(int_amdgcn_wave_shuffle $a, $lane)>;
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

// A comparison that yields a mask is the ballot of a plain one. LLVM's IR numbers the predicates.
multiclass BallotsOf<Intrinsic intrinsic, Function compare, int first, list<string> predicates> {
  foreach i = !range(predicates) in
    def _#predicates[i] : Expansion<(intrinsic $a, $b, !add(first, i)),
      (int_amdgcn_ballot
        (compare !cast<Predicate>(!toupper(!cast<string>(compare))#"_"#predicates[i]), $a, $b))>;
}
defset list<Rules> BallotOfComparisonRules = {
  defm BallotOfIntegers : BallotsOf<int_amdgcn_icmp, ICmp, 32,
    ["EQ", "NE", "UGT", "UGE", "ULT", "ULE", "SGT", "SGE", "SLT", "SLE"]>;
  defm BallotOfFloats : BallotsOf<int_amdgcn_fcmp, FCmp, 0,
    ["FALSE", "OEQ", "OGT", "OGE", "OLT", "OLE", "ONE", "ORD", "UNO", "UEQ", "UGT", "UGE", "ULT",
     "ULE", "UNE", "TRUE"]>;
}
def BallotsOfComparisons : RuleGroup<BallotOfComparisonRules>;

def WaveMaskType : Function<(ins), (choose Wave64, s64, s32)>;
def BallotAtWaveSize : Expansion<(int_amdgcn_ballot $condition),
  (do (as (WaveMaskType), (int_amdgcn_ballot $condition)):$mask,
      (require (gt (size_of (type_at 0)), (size_of $mask)), "its result must have a bit for each lane"),
      (as (type_at 0), (G_ZEXT $mask)))>;

def VoteInQuads : Expansion<(int_amdgcn_wqm_vote $condition),
  (int_amdgcn_inverse_ballot (int_amdgcn_s_wqm (as (WaveMaskType), (int_amdgcn_ballot $condition))))>;

def LaneOfScalar : Expansion<(int_amdgcn_readlane Sgpr:$a, ?), (do $a)>;

def ShuffleAcrossWave : Expansion<(int_amdgcn_wave_shuffle $a, $lane),
  (int_amdgcn_ds_bpermute (ShlBy $lane, 2), $a)> {
  let When = [(or Wave32, (not Gfx10Insts), Gfx12Insts)];
}
// Where each half of the wave permutes by itself, a lane also reads from a copy in which the halves
// are swapped. That must be made in all lanes, as the one in between may not be active.
def ShuffleAcrossHalves : Expansion<(int_amdgcn_wave_shuffle $a, $lane),
  (do (require Gfx11Insts, "a shuffle in a wave of 64 needs the feature `gfx11-insts`"),
      (ShlBy $lane, 2):$address,
      (int_amdgcn_permlane64 (int_amdgcn_set_inactive $a, $a)):$swapped,
      (int_amdgcn_ds_bpermute (int_amdgcn_set_inactive $address, $address), $swapped):$far,
      (int_amdgcn_mbcnt_hi (s32 -1), (int_amdgcn_mbcnt_lo (s32 -1), (s32 0))):$self,
      (G_SELECT (ICmp ICMP_EQ, (G_AND (G_XOR $self, $lane), (s32 32)), (s32 0)),
                (int_amdgcn_ds_bpermute $address, $a), (int_amdgcn_strict_wwm $far)))>;

// llc can make such a copy only of whole registers.
defvar WiderCopies = [int_amdgcn_wqm, int_amdgcn_softwqm, int_amdgcn_strict_wqm,
                      int_amdgcn_strict_wwm, int_amdgcn_wwm];
defset list<Rules> WiderCopyInWordRules = {
  foreach op = WiderCopies in
    def WiderCopyInWord_#op : Expansion<(op $a), (G_TRUNC (op (s32 (G_ANYEXT $a))))>;
}
def WiderCopiesInWords : RuleGroup<WiderCopyInWordRules>;

defset list<Rules> WiderCopyByLimbRules = {
  foreach op = WiderCopies in
    def WiderCopyByLimbs_#op : MoveLimbs<(op $a)>;
}
def WiderCopiesByLimbs : RuleGroup<WiderCopyByLimbRules>;
