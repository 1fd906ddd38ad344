// Moving values between lanes.

def ReadFirstLane : Selection<(int_amdgcn_readfirstlane Vgpr:$a), (V_READFIRSTLANE_B32 $a)>;

// A lane's number counts modulo the size of the wave, so a constant one is always inline.
def ReadLane : Selection<(int_amdgcn_readlane $a, $lane), (V_READLANE_B32 $a, $lane)>;
def ReadFixedLane : Selection<(int_amdgcn_readlane $a, (G_CONSTANT $lane)),
                              (V_READLANE_B32 $a, (rem $lane, 64))>;
def WriteFixedLane : Selection<(int_amdgcn_writelane $a, (G_CONSTANT $lane), $old),
                               (V_WRITELANE_B32 $a, (rem $lane, 64), $old)>;
// Where the constant bus carries one value, the lane's number must come from M0.
def WriteLane : Selection<(int_amdgcn_writelane $a, $lane, $old),
  (choose Gfx10Insts, (V_WRITELANE_B32 $a, $lane, $old),
          (do (write M0, $lane), (V_WRITELANE_B32 $a, M0, $old)))>;

// A lane mask may hold anything for the lanes that are not active.
def Ballot : Selection<(int_amdgcn_ballot $condition),
  (choose Wave64, (S_AND_B64 $condition, EXEC), (S_AND_B32 $condition, EXEC_LO))>;
def InverseBallot : Selection<(int_amdgcn_inverse_ballot $mask),
  (choose Wave64, (S_MOV_B64 $mask), (S_MOV_B32 $mask))>;

foreach half = ["lo", "hi"] in
  def CountLowerLanes_#half
      : Selection<(!cast<Intrinsic>("int_amdgcn_mbcnt_"#half) $mask, $addend),
                  (!cast<Instruction>("V_MBCNT_"#!toupper(half)#"_U32_B32_e64") $mask, $addend)>;

// An address counts modulo the size of the wave, so any sum that fits may be the offset.
def LaneAddress : OperandMatcher<[
  Case<(G_ADD $base, (G_CONSTANT $offset)), (outs $base, $offset),
       [(ge $offset, 0), (lt $offset, 0x10000)]>,
  Case<(s32 $base), (outs $base, 0)>]>;
foreach name = ["permute", "bpermute"] in
  def Select_ds_#name
      : Selection<(!cast<Intrinsic>("int_amdgcn_ds_"#name) (LaneAddress $base, $offset), $a),
                  (!cast<Instruction>("DS_"#!toupper(name)#"_B32") $base, $a, $offset)>;
def Swizzle : Selection<(int_amdgcn_ds_swizzle $a, $pattern),
                        (DS_SWIZZLE_B32 $a, (rem $pattern, 0x10000))>;

multiclass DppMoves<TypeTest types, Instruction move> {
  def Update : Selection<(types (int_amdgcn_update_dpp $old, $a, $control, $rows, $banks, $bound)),
                         (move $old, $a, $control, $rows, $banks, $bound)>;
  def Move : Selection<(types (int_amdgcn_mov_dpp $a, $control, $rows, $banks, $bound)),
                       (move $a, $a, $control, $rows, $banks, $bound)>;
}
defm Dpp32 : DppMoves<OneRegister, V_MOV_B32_dpp>;
defm Dpp64 : DppMoves<Size64, V_MOV_B64_DPP_PSEUDO>;
def Dpp8 : IntrinsicSelection<
  (int_amdgcn_mov_dpp8 $a, $selectors), (V_MOV_B32_dpp8_gfx10 $a, $a, $selectors)>;

def AsHalfSelect : Function<(ins integer:$flag), (choose (eq $flag, 0), 0, ModLowFromHigh)>;
foreach name = ["permlane16", "permlanex16"] in {
  def Select_#name : IntrinsicSelection<
    (!cast<Intrinsic>("int_amdgcn_"#name) $old, $a, $low, $high, $fetch, $bound),
    (!cast<Instruction>("V_"#!toupper(name)#"_B32_e64")
      (AsHalfSelect $fetch), $a, (AsHalfSelect $bound), $low, $high, $old)>;
  def Select_#name#_var : IntrinsicSelection<
    (!cast<Intrinsic>("int_amdgcn_"#name#"_var") $old, $a, $lane, $fetch, $bound),
    (!cast<Instruction>("V_"#!toupper(name)#"_VAR_B32_e64")
      (AsHalfSelect $fetch), $a, (AsHalfSelect $bound), $lane, $old)>;
}
def SwapWaveHalves : IntrinsicSelection<(int_amdgcn_permlane64 $a), (V_PERMLANE64_B32 $a)>;

foreach op = WaveReductions in
  def Select_#op : Selection<
    (!cast<Type>("s"#op.Size) (!cast<Intrinsic>("int_amdgcn_wave_reduce_"#op.Operation) $a, $how)),
    (op $a, $how)>;

foreach each = [["wqm", "WQM"], ["softwqm", "SOFT_WQM"], ["strict_wqm", "STRICT_WQM"],
                ["strict_wwm", "STRICT_WWM"], ["wwm", "STRICT_WWM"]] in
  def Select_#each[0] : Selection<(!cast<Intrinsic>("int_amdgcn_"#each[0]) $a),
                                  (!cast<Instruction>(each[1]) $a)>;
foreach op = [int_amdgcn_set_inactive, int_amdgcn_set_inactive_chain_arg] in
  def Select_#op : Selection<(op $a, $inactive),
    (V_SET_INACTIVE_B32 $a, $inactive, (choose Wave64, SGPR_NULL64, SGPR_NULL))>;
