// Moving values between lanes.

class LaneIntrinsic<list<Operand> params> : Intrinsic<[type0], params, [IntrNoMem, IntrConvergent]>;

let isAlwaysUniform = true in {
  // The value in the first active lane. A shader's scalar results pass through it.
  def int_amdgcn_readfirstlane : LaneIntrinsic<[type0]>;
  // (value, lane)
  def int_amdgcn_readlane : LaneIntrinsic<[type0, type1]>;
  // The mask of the active lanes in which a condition holds.
  def int_amdgcn_ballot : LaneIntrinsic<[type1]>;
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
  // Swaps the halves of a wave of 64.
  let Requires = [Gfx11Insts] in
    def int_amdgcn_permlane64 : LaneIntrinsic<[type0]>;

  // (mask, addend): counts the bits of one half of a mask that stand for lower lanes.
  foreach half = ["lo", "hi"] in
    def int_amdgcn_mbcnt_#half : Intrinsic<[type0], [type0, type0], [IntrNoMem]>;
}
