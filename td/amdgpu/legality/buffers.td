// Buffers, images and rays. Their intrinsics are lowered to opcodes that are always legal.

include "prelude/limbs.td"

class LowerFor<list<TypeTest> types = [], list<SubtargetFeature> requires = []> : Step {
  let Lower = true;
  let Types = !if(!empty(types), [], [types]);
  let Requires = requires;
}
class RefuseWith<string reason> : Step {
  let Unsupported = reason;
}
class LegalStep : Step {
  let Legal = true;
}

def ResourceOpcodeLegality : Legality {
  let Opcodes = ResourceOpcodes;
  let Steps = [LegalStep<>];
}

def LoadsToLdsAtOnce : Function<(ins integer:$bytes),
  (or (eq $bytes, 1), (eq $bytes, 2), (eq $bytes, 4),
      (and Gfx950Insts, (or (eq $bytes, 12), (eq $bytes, 16))))>;
defvar SizesToLds =
    "a lane loads 1, 2 or 4 bytes to LDS, and loading 12 or 16 needs the feature `gfx950-insts`";
let When = [(LoadsToLdsAtOnce (root_imm 2))] in
  def LegalSizeToLds : LegalStep;
def BufferLoadToLdsLegality : Legality {
  let Intrinsics = BufferLoadsToLds;
  let WhereAvailable = true;
  let Steps = [LegalSizeToLds, RefuseWith<SizesToLds>];
}

def BufferLegality : Legality {
  let Intrinsics = BufferTransfers # [int_amdgcn_make_buffer_rsrc, int_amdgcn_s_buffer_load,
                                      int_amdgcn_s_buffer_prefetch_data];
  let WhereAvailable = true;
  let Steps = [LowerFor<>];
}

def ImageLegality : Legality {
  let Intrinsics = !listconcat(ImageStores, ImageAtomics, ImageCompareSwaps, ImageLoads,
                               ImageSamples);
  let WhereAvailable = true;
  let Steps = [LowerFor<>];
}

def RayLegality : Legality {
  let Intrinsics = [int_amdgcn_image_bvh_intersect_ray, int_amdgcn_image_bvh_dual_intersect_ray,
                    int_amdgcn_image_bvh8_intersect_ray];
  let WhereAvailable = true;
  let Steps = [LowerFor<>];
}

class BufferAtomicLegality<list<string> names, list<Step> steps> : Legality {
  let Intrinsics = !listflatten(!foreach(form, BufferForms,
    !foreach(name, names, InForm<form, "buffer_atomic_"#name>.Op)));
  let Steps = !listconcat(steps, [RefuseWith<"no buffer atomic does this on its type">]);
}

def BufferIntegerAtomicLegality : BufferAtomicLegality<
  ["swap", "cmpswap", "add", "sub", "smin", "umin", "smax", "umax", "and", "or", "xor", "inc",
   "dec"],
  [LowerFor<[Size32, Size64]>]>;

let WhereAvailable = true in
  def BufferLimitedSubLegality
      : BufferAtomicLegality<["sub_clamp_u32", "cond_sub_u32"], [LowerFor<[s32]>]>;

def BufferFaddLegality : BufferAtomicLegality<["fadd"], [
  LowerFor<[s32], [AtomicFaddRtn]>,
  LowerFor<[s32], [AtomicFaddNoRtn]>,
  LowerFor<[v2s16], [AtomicPkAddF16]>,
  LowerFor<[v2s16], [AtomicPkAddF16NoRtn]>,
  LowerFor<[s64], [AtomicFaddF64]>]>;

def BufferFminFmaxLegality : BufferAtomicLegality<["fmin", "fmax"],
  [LowerFor<[s32], [AtomicFminFmaxF32]>, LowerFor<[s64], [AtomicFminFmaxF64]>]>;
