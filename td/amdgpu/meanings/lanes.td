// What moves between lanes compute, from the ISA manuals.

include "prelude/meanings.td"

def SpecActiveLanes : Function<(ins), (ballot (bv s1, 1))>;
def SpecBitOfLane : Function<(ins value:$mask, value:$lane), (zext s1, (bvlshr $mask, $lane))>;
// A lane's number counts modulo the size of the wave.
def SpecWrapLane : Function<(ins value:$lane), (bvand $lane, (bvsub (lane_count), 1))>;
// `a` in a lane if that is active, and else `otherwise`.
def SpecReadActiveLane : Function<(ins value:$a, value:$lane, value:$otherwise),
  (ite (SpecBitOfLane (SpecActiveLanes), $lane), (read_lane $a, $lane), $otherwise)>;
// Entry `i` of a table whose entries have `size` bits.
def SpecSelectorAt : Function<(ins value:$table, integer:$size, value:$i),
  (zext s32, (zext (scalar $size), (bvlshr $table, (bvmul $i, $size))))>;

def int_amdgcn_ballot_Meaning
    : Meaning<(int_amdgcn_ballot $condition), (zext (type_at 0), (ballot $condition))>;
def int_amdgcn_inverse_ballot_Meaning
    : Meaning<(int_amdgcn_inverse_ballot $mask), (SpecBitOfLane $mask, (lane_id))>;

class CountLowerLanes<Intrinsic intrinsic, int first> : Meaning<(intrinsic $mask, $addend),
  (do (bvsub (bvshl (bv s64, 1), (lane_id)), 1):$lower,
      (bvadd (bvpopcount (bvand $mask, (extract s32, $lower, first))), $addend))>;
def int_amdgcn_mbcnt_lo_Meaning : CountLowerLanes<int_amdgcn_mbcnt_lo, 0>;
def int_amdgcn_mbcnt_hi_Meaning : CountLowerLanes<int_amdgcn_mbcnt_hi, 32>;

def int_amdgcn_readfirstlane_Meaning : Meaning<(int_amdgcn_readfirstlane $a),
  (read_lane $a, (zext s32, (bvctz (SpecActiveLanes))))>;
def int_amdgcn_readlane_Meaning
    : Meaning<(int_amdgcn_readlane $a, $lane), (read_lane $a, (SpecWrapLane $lane))>;
def int_amdgcn_writelane_Meaning : Meaning<(int_amdgcn_writelane $a, $lane, $old),
  (ite (bveq (lane_id), (SpecWrapLane $lane)), $a, $old)>;

// A meaning speaks of the active lanes only.
def int_amdgcn_set_inactive_Meaning : Meaning<(int_amdgcn_set_inactive $a, $inactive), (do $a)>;
def int_amdgcn_set_inactive_chain_arg_Meaning
    : Meaning<(int_amdgcn_set_inactive_chain_arg $a, $inactive), (do $a)>;

// RDNA 2 and 3 permute each half of a wave of 64 by itself.
def int_amdgcn_ds_bpermute_Meaning : Meaning<(int_amdgcn_ds_bpermute $address, $a),
  (do (SpecWrapLane (bvlshr $address, 2)):$named,
      (choose (and Gfx10Insts, (not Gfx12Insts)),
        (bvor (bvand $named, 31), (bvand (lane_id), 32)), $named):$lane,
      (SpecReadActiveLane $a, $lane, (bv $a, 0)))>;

def int_amdgcn_permlane64_Meaning
    : Meaning<(int_amdgcn_permlane64 $a), (read_lane $a, (bvxor (lane_id), 32))>;

def int_amdgcn_mov_dpp8_Meaning : Meaning<(int_amdgcn_mov_dpp8 $a, $selectors),
  (do (SpecSelectorAt (bv s32, $selectors), 3, (bvand (lane_id), 7)):$selected,
      (SpecReadActiveLane $a, (bvor (bvand (lane_id), -8), $selected), (bv $a, 0)))>;

class PermuteRow<Intrinsic intrinsic, int flip>
    : Meaning<(intrinsic $old, $a, $low, $high, $fetch, $bound),
  (do (SpecSelectorAt (concat $low, $high), 4, (bvand (lane_id), 15)):$selected,
      (bvor (bvxor (bvand (lane_id), -16), flip), $selected):$lane,
      (choose (ne $fetch, 0), (read_lane $a, $lane),
        (SpecReadActiveLane $a, $lane, (choose (ne $bound, 0), (bv $a, 0), $old))))>;
def int_amdgcn_permlane16_Meaning : PermuteRow<int_amdgcn_permlane16, 0>;
def int_amdgcn_permlanex16_Meaning : PermuteRow<int_amdgcn_permlanex16, 16>;

// The lane that a DPP control reads. One past the wave's end stands for none.
defvar NoLane = 64;
def SpecInThisRow : Function<(ins value:$column),
  (ite (bvult $column, 16), (bvor (bvand (lane_id), -16), $column), (bv s32, NoLane))>;

class DppPattern<dag applies, dag lane> {
  dag Applies = applies;
  dag Lane = lane;
}
class DppGroup<int high, dag lane> : DppPattern<(eq (shr $control, 4), high), lane>;
class DppSingle<int control, dag lane> : DppPattern<(eq $control, control), lane>;
defvar DppPatterns = [
  DppPattern<(lt $control, 0x100),  // quad_perm
    (bvor (bvand $self, -4), (SpecSelectorAt (bv s32, $control), 2, (bvand $self, 3)))>,
  DppGroup<0x10, (SpecInThisRow (bvadd $column, $n))>,              // row_shl
  DppGroup<0x11, (SpecInThisRow (bvsub $column, $n))>,              // row_shr
  DppGroup<0x12, (SpecInThisRow (bvand (bvsub $column, $n), 15))>,  // row_ror
  DppSingle<0x130, (bvadd $self, 1)>,                               // wave_shl
  DppSingle<0x134, (SpecWrapLane (bvadd $self, 1))>,                // wave_rol
  DppSingle<0x138, (bvsub $self, 1)>,                               // wave_shr
  DppSingle<0x13c, (SpecWrapLane (bvsub $self, 1))>,                // wave_ror
  DppSingle<0x140, (bvxor $self, 15)>,                              // row_mirror
  DppSingle<0x141, (bvxor $self, 7)>,                               // row_half_mirror
  DppSingle<0x142, (bvsub (bvand $self, -16), 1)>,                  // row_bcast:15
  DppSingle<0x143, (bvsub (bvand $self, -32), 1)>,                  // row_bcast:31
  DppGroup<0x15, (SpecInThisRow (bv s32, $n))>,                     // row_share, row_newbcast
  DppGroup<0x16, (bvxor $self, $n)>,                                // row_xmask
];

// A lane keeps `old` unless the masks name both its row and its four lanes of that row.
def int_amdgcn_update_dpp_Meaning
    : Meaning<(int_amdgcn_update_dpp $old, $a, $control, $rows, $banks, $bound),
  (do (lane_id):$self, (bvand $self, 15):$column, (bit_and $control, 15):$n,
      !foldl((undefined s32), DppPatterns, others, each,
             (choose each.Applies, each.Lane, others)):$lane,
      (bvand (SpecBitOfLane (bv s32, $rows), (bvlshr $self, 4)),
             (SpecBitOfLane (bv s32, $banks), (bvlshr $column, 2))):$enabled,
      (choose (ne $bound, 0), (bv $a, 0), $old):$missing,
      (ite $enabled, (SpecReadActiveLane $a, $lane, $missing), $old))>;

def int_amdgcn_wavefrontsize_Meaning : Meaning<(int_amdgcn_wavefrontsize), (lane_count)>;
