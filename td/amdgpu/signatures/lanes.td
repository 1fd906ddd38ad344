// Moving values between lanes.

include "signatures/common.td"

def : IntrinsicSignature<["readfirstlane", "permlane64", "set_inactive"], [[AnyType]]>;
def : IntrinsicSignature<["set_inactive_chain_arg"], [[Scalar]]>;
def : IntrinsicSignature<["readlane", "writelane", "wave_shuffle"], [[AnyType], [s32]]>;
def : IntrinsicSignature<["permlane16", "permlanex16"], [[AnyType], [s32]], [[0, -1]]>;
def : IntrinsicSignature<["permlane16_var", "permlanex16_var"], [[s32]], [[0, -1], [-1, 0]]>;
def : IntrinsicSignature<["mov_dpp8"], [[AnyType]], [[0xfac688]]>;

// A shift along a row, and the broadcast that can move 64 bits at once.
defvar DppControls = [[0x101, 15, 15, 0], [0x151, 15, 15, -1]];
def : IntrinsicSignature<["update_dpp"], [[AnyType]], DppControls>;
def : IntrinsicSignature<["mov_dpp"], [[s32, s64]], DppControls>;

def : IntrinsicSignature<["ds_swizzle"], [[s32]], [[0x801b]]>;
def : IntrinsicSignature<["ds_permute", "ds_bpermute", "mbcnt_lo", "mbcnt_hi"], [[s32]]>;

def : IntrinsicSignature<["wqm", "softwqm", "strict_wqm", "strict_wwm", "wwm"], [[AnyType]]>;
def : IntrinsicSignature<["wqm_vote"], [[s1]]>;

def : IntrinsicSignature<["ballot"], [MaskTypes, [s1]]>;
let When = [MaskAt<1>.Holds] in
  def : IntrinsicSignature<["inverse_ballot"], [[s1], MaskTypes]>;
// LLVM's IR numbers the predicates.
def : IntrinsicSignature<["icmp"], [MaskTypes, [s1, s16, s32, s64]],
                         !foreach(predicate, !range(32, 42), [predicate])>;
def : IntrinsicSignature<["fcmp"], [MaskTypes, FloatTypes],
                         !foreach(predicate, !range(16), [predicate])>;

def : IntrinsicSignature<["add", "sub", "min", "max", "umin", "umax", "and", "or", "xor"],
                         [[s32, s64]], start = "wave_reduce_">;
def : IntrinsicSignature<["fadd", "fsub", "fmin", "fmax"], [[s32]], start = "wave_reduce_">;
