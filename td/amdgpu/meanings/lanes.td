// What moves between lanes compute, from the ISA manuals.

include "forms/meanings.td"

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

// The lane that an address names. RDNA 2 and 3 permute each half of a wave of 64 by itself.
def SpecLaneAt : Function<(ins value:$address),
  (do (SpecWrapLane (bvlshr $address, 2)):$named,
      (choose (and Gfx10Insts, (not Gfx12Insts)),
        (bvor (bvand $named, 31), (bvand (lane_id), 32)), $named))>;
def int_amdgcn_ds_bpermute_Meaning : Meaning<(int_amdgcn_ds_bpermute $address, $a),
  (SpecReadActiveLane $a, (SpecLaneAt $address), (bv $a, 0))>;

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

def int_amdgcn_mov_dpp_Meaning : Meaning<(int_amdgcn_mov_dpp $a, $control, $rows, $banks, $bound),
  (int_amdgcn_update_dpp $a, $a, $control, $rows, $banks, $bound)>;
def int_amdgcn_wave_shuffle_Meaning : Meaning<(int_amdgcn_wave_shuffle $a, $lane),
  (SpecReadActiveLane $a, $lane, (undefined $a))>;

foreach each = [["permlane16", "0"], ["permlanex16", "16"]] in
  def int_amdgcn_#each[0]#_var_Meaning
      : Meaning<(!cast<Intrinsic>("int_amdgcn_"#each[0]#"_var") $old, $a, $lane, $fetch, $bound),
    (do (bvmul (bvand $lane, 15), 0x11111111):$all,
        (!cast<Intrinsic>("int_amdgcn_"#each[0]) $old, $a, $all, $all, $fetch, $bound))>;

// Of the lanes that write to one, the highest wins.
def int_amdgcn_ds_permute_Meaning : Meaning<(int_amdgcn_ds_permute $address, $a),
  (do (SpecLaneAt $address):$to, (SpecActiveLanes):$active, (bv $a, 0):$received,
      (repeat (choose Wave64, 64, 32):$i,
        (bv s32, $i):$from,
        (assign $received, (ite (extract s1, $active, $i),
          (ite (bveq (read_lane $to, $from), (lane_id)), (read_lane $a, $from), $received),
          $received))),
      $received)>;

// With its top bit set, the pattern has a selector for each lane of four. Otherwise it has three
// masks of five bits, which the lane's number is anded, ored and xored with.
def int_amdgcn_ds_swizzle_Meaning : Meaning<(int_amdgcn_ds_swizzle $a, $pattern),
  (do (require (lt (rem $pattern, 0x10000), 0xc000), "rotations and FFT patterns are not modelled"),
      (choose (SpecHasBit $pattern, 0x8000),
        (bvor (bvand (lane_id), -4), (SpecSelectorAt (bv s32, $pattern), 2, (bvand (lane_id), 3))),
        (bvxor (bvor (bvand (lane_id), (bit_or $pattern, -32)), (rem (shr $pattern, 5), 32)),
               (rem (shr $pattern, 10), 32))):$lane,
      (SpecReadActiveLane $a, $lane, (bv $a, 0)))>;

def int_amdgcn_wqm_vote_Meaning : Meaning<(int_amdgcn_wqm_vote $condition),
  (bvne (bvand (bvlshr (ballot $condition), (bvand (lane_id), -4)), 15), 0)>;

// The predicates of integers: equality, then the unsigned and the signed >, >=, < and <=.
def int_amdgcn_icmp_Meaning : Meaning<(int_amdgcn_icmp $a, $b, $number),
  (do (at (join (bveq $a, $b), (bvne $a, $b),
                (bvult $b, $a), (bvule $b, $a), (bvult $a, $b), (bvule $a, $b),
                (bvslt $b, $a), (bvsle $b, $a), (bvslt $a, $b), (bvsle $a, $b)),
          (sub $number, 32)):$holds,
      (zext (type_at 0), (ballot $holds)))>;
// The number of a float predicate has a bit for each of equal, greater, less and unordered.
def int_amdgcn_fcmp_Meaning : Meaning<(int_amdgcn_fcmp $a, $b, $number),
  (do (flush_input $a):$x, (flush_input $b):$y,
      (concat (fp_eq $x, $y), (fp_lt $y, $x), (fp_lt $x, $y),
              (bvor (fp_is_nan $x), (fp_is_nan $y))):$relation,
      (zext (type_at 0), (ballot (bvne (bvand $relation, $number), 0))))>;

// `step` takes in each active lane's $x, lowest first, starting from $total = `start`.
class SpecReduction<string name, dag start, dag step>
    : Meaning<(!cast<Intrinsic>("int_amdgcn_wave_reduce_"#name) $a, ?),
  (do (SpecActiveLanes):$active, start:$total,
      (repeat (choose Wave64, 64, 32):$i,
        (read_lane $a, (bv s32, $i)):$x,
        (assign $total, (ite (extract s1, $active, $i), step, $total))),
      $total)>;
defvar SpecFirstLane = (int_amdgcn_readfirstlane $a);
def SpecReduceAdd : SpecReduction<"add", (bv $a, 0), (bvadd $total, $x)>;
def SpecReduceSub : SpecReduction<"sub", (bv $a, 0), (bvsub $total, $x)>;
def SpecReduceXor : SpecReduction<"xor", (bv $a, 0), (bvxor $total, $x)>;
def SpecReduceFadd : SpecReduction<"fadd", (as $a, "-0"), (G_FADD $total, $x)>;
def SpecReduceFsub : SpecReduction<"fsub", (as $a, "-0"), (G_FSUB $total, $x)>;
foreach each = [["and", "G_AND"], ["or", "G_OR"], ["min", "G_SMIN"], ["max", "G_SMAX"],
                ["umin", "G_UMIN"], ["umax", "G_UMAX"], ["fmin", "G_FMINNUM"],
                ["fmax", "G_FMAXNUM"]] in
  def SpecReduce_#each[0]
      : SpecReduction<each[0], SpecFirstLane, (!cast<Instruction>(each[1]) $total, $x)>;

// Running in more lanes changes nothing in the active ones, unless they read the others.
foreach op = [int_amdgcn_wqm, int_amdgcn_softwqm, int_amdgcn_strict_wqm, int_amdgcn_strict_wwm,
              int_amdgcn_wwm, WQM, SOFT_WQM, STRICT_WQM, STRICT_WWM]<Opcode> in
  def ""#op#_Meaning : Meaning<(op $a), (do $a)>;

// Each intrinsic above stands for one instruction.
def V_READFIRSTLANE_B32_Meaning
    : InstructionMeaning<V_READFIRSTLANE_B32, (int_amdgcn_readfirstlane $src0)>;
def V_READLANE_B32_Meaning : InstructionMeaning<V_READLANE_B32, (int_amdgcn_readlane $src0, $src1)>;
def V_WRITELANE_B32_Meaning
    : InstructionMeaning<V_WRITELANE_B32, (int_amdgcn_writelane $src0, $src1, $old)>;
def V_MBCNT_LO_Meaning : VopMeaning<V_MBCNT_LO_U32_B32_e64, (int_amdgcn_mbcnt_lo $a, $b)>;
def V_MBCNT_HI_Meaning : VopMeaning<V_MBCNT_HI_U32_B32_e64, (int_amdgcn_mbcnt_hi $a, $b)>;
def DS_PERMUTE_B32_Meaning
    : InstructionMeaning<DS_PERMUTE_B32, (int_amdgcn_ds_permute (bvadd $addr, $offset), $data0)>;
def DS_BPERMUTE_B32_Meaning
    : InstructionMeaning<DS_BPERMUTE_B32, (int_amdgcn_ds_bpermute (bvadd $addr, $offset), $data0)>;
def DS_SWIZZLE_B32_Meaning
    : InstructionMeaning<DS_SWIZZLE_B32, (int_amdgcn_ds_swizzle $addr, $offset)>;
foreach op = [V_MOV_B32_dpp, V_MOV_B64_DPP_PSEUDO] in
  def ""#op#_Meaning : InstructionMeaning<op,
    (int_amdgcn_update_dpp $old, $src0, $dpp_ctrl, $row_mask, $bank_mask, $bound_ctrl)>;
def V_MOV_B32_dpp8_Meaning : InstructionMeaning<V_MOV_B32_dpp8_gfx10,
  (do (require (eq $fi, active_lanes_only.Default), "reading inactive lanes is not modelled"),
      (int_amdgcn_mov_dpp8 $src0, $dpp8))>;
foreach name = ["permlane16", "permlanex16"] in {
  def V_#name#_Meaning : InstructionMeaning<!cast<Instruction>("V_"#!toupper(name)#"_B32_e64"),
    (!cast<Intrinsic>("int_amdgcn_"#name) $old, $src0, $src1, $src2,
      (bit_and $src0_modifiers, ModLowFromHigh), (bit_and $src1_modifiers, ModLowFromHigh))>;
  def V_#name#_var_Meaning
      : InstructionMeaning<!cast<Instruction>("V_"#!toupper(name)#"_VAR_B32_e64"),
    (!cast<Intrinsic>("int_amdgcn_"#name#"_var") $old, $src0, $src1,
      (bit_and $src0_modifiers, ModLowFromHigh), (bit_and $src1_modifiers, ModLowFromHigh))>;
}
def V_PERMLANE64_B32_Meaning : InstructionMeaning<V_PERMLANE64_B32, (int_amdgcn_permlane64 $src0)>;
def V_SET_INACTIVE_B32_Meaning : InstructionMeaning<V_SET_INACTIVE_B32, (do $src0)>;
foreach op = WaveReductions in
  def ""#op#_Meaning : InstructionMeaning<op,
    (!cast<Intrinsic>("int_amdgcn_wave_reduce_"#op.Operation) $src, $strategy)>;
