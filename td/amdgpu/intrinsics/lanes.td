// Moving values between lanes.

class LaneIntrinsic<list<Operand> params> : Intrinsic<[type0], params, [IntrNoMem, IntrConvergent]>;

let isAlwaysUniform = true in {
  // The value in the first active lane. A shader's scalar results pass through it.
  def int_amdgcn_readfirstlane : LaneIntrinsic<[type0]>;
  // (value, lane)
  def int_amdgcn_readlane : LaneIntrinsic<[type0, type1]>;
  // The mask of the active lanes in which a condition holds.
  def int_amdgcn_ballot : LaneIntrinsic<[type1]>;
  // (a, b, predicate): the ballot of a comparison, which has its number in LLVM's IR.
  foreach name = ["icmp", "fcmp"] in
    def int_amdgcn_#name : LaneIntrinsic<[type1, type1, imm]>;
  // (value, strategy): all active lanes' values, combined. `sub` is minus their sum.
  foreach name = ["add", "sub", "min", "max", "umin", "umax", "and", "or", "xor", "fadd", "fsub",
                  "fmin", "fmax"] in
    def int_amdgcn_wave_reduce_#name : LaneIntrinsic<[type0, imm]>;
}

let isNeverUniform = true in {
  // Each lane's bit of a mask.
  def int_amdgcn_inverse_ballot : LaneIntrinsic<[type1]>;
  // (value, lane, old): `old`, but `value` in one lane.
  def int_amdgcn_writelane : LaneIntrinsic<[type0, type1, type0]>;
  // (value, inactive): `value`, but `inactive` in the lanes that do not run.
  def int_amdgcn_set_inactive : LaneIntrinsic<[type0, type0]>;
  def int_amdgcn_set_inactive_chain_arg : LaneIntrinsic<[type0, type0]>;
  // (old, value, control, row_mask, bank_mask, bound_ctrl): a fixed pattern of neighbours.
  def int_amdgcn_update_dpp : LaneIntrinsic<[type0, type0, imm, imm, imm, imm]>;
  // The same, with the value as `old`.
  def int_amdgcn_mov_dpp : LaneIntrinsic<[type0, imm, imm, imm, imm]>;
  // (value, lane): each lane reads the one that it names.
  def int_amdgcn_wave_shuffle : LaneIntrinsic<[type0, type1]>;
  // (value, pattern): a fixed pattern within each four or each 32 lanes.
  def int_amdgcn_ds_swizzle : LaneIntrinsic<[type0, imm]>;
  // (address, value): each lane writes to the lane that its address names.
  def int_amdgcn_ds_permute : LaneIntrinsic<[type0, type0]>;
  // Whether a condition holds in any of a lane's four.
  def int_amdgcn_wqm_vote : LaneIntrinsic<[type0]>;
  // (address, value): each lane reads the lane that its address names, at four bytes a lane.
  def int_amdgcn_ds_bpermute : LaneIntrinsic<[type0, type0]>;

  let Requires = [Gfx10Insts] in {
    // (value, selectors): any permutation of each eight lanes.
    def int_amdgcn_mov_dpp8 : LaneIntrinsic<[type0, imm]>;
    // (old, value, low selectors, high selectors, fetch_inactive, bound_ctrl): any permutation of
    // each row of 16 lanes, or of the row that it is paired with.
    foreach name = ["permlane16", "permlanex16"] in
      def int_amdgcn_#name : LaneIntrinsic<[type0, type0, type1, type1, imm, imm]>;
  }
  // (old, value, selector, fetch_inactive, bound_ctrl): likewise, with a selector in each lane.
  let Requires = [Gfx12Insts] in
    foreach name = ["permlane16", "permlanex16"] in
      def int_amdgcn_#name#_var : LaneIntrinsic<[type0, type0, type0, imm, imm]>;
  // Swaps the halves of a wave of 64.
  let Requires = [Gfx11Insts] in
    def int_amdgcn_permlane64 : LaneIntrinsic<[type0]>;

  // (mask, addend): counts the bits of one half of a mask that stand for lower lanes.
  foreach half = ["lo", "hi"] in
    def int_amdgcn_mbcnt_#half : Intrinsic<[type0], [type0, type0], [IntrNoMem]>;
}

// Each yields its input, and asks that it be computed in more lanes than are active: in all four of
// each quad of pixels, in those only if something else asks for them, or in the whole wave.
foreach name = ["wqm", "softwqm"] in
  def int_amdgcn_#name : Intrinsic<[type0], [type0], [IntrNoMem]>;
foreach name = ["strict_wqm", "strict_wwm", "wwm"] in
  def int_amdgcn_#name : LaneIntrinsic<[type0]>;
