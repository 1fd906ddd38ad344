// Which floats are known to be canonical. Rules that name intrinsics share this.

#ifndef AMDGPU_COMBINE_CANONICAL
#define AMDGPU_COMBINE_CANONICAL

include "prelude/float_facts.td"

def ComputedFloat : OperandMatcher<!listconcat(
  [Case<(ArithmeticResult $x), (outs $x)>],
  !foreach(op, [int_amdgcn_rcp, int_amdgcn_rsq, int_amdgcn_sqrt, int_amdgcn_exp2, int_amdgcn_log,
                int_amdgcn_sin, int_amdgcn_cos, int_amdgcn_fract, int_amdgcn_frexp_mant,
                G_AMDGPU_CVT_F32_UBYTE0, G_AMDGPU_CVT_F32_UBYTE1, G_AMDGPU_CVT_F32_UBYTE2,
                G_AMDGPU_CVT_F32_UBYTE3],
           Case<(op:$x ?), (outs $x)>),
  !foreach(op, [int_amdgcn_fmul_legacy, int_amdgcn_cvt_pkrtz], Case<(op:$x ?, ?), (outs $x)>),
  !foreach(op, [int_amdgcn_div_fixup, int_amdgcn_fma_legacy, int_amdgcn_fmad_ftz],
           Case<(op:$x ?, ?, ?), (outs $x)>))>;

def SignedComputedFloat : OperandMatcher<[
  Case<(G_FNEG:$x (G_FABS (ComputedFloat ?))), (outs $x)>,
  Case<(G_FNEG:$x (ComputedFloat ?)), (outs $x)>,
  Case<(G_FABS:$x (ComputedFloat ?)), (outs $x)>,
  Case<(ComputedFloat $x), (outs $x)>]>;

def Canonical : OperandMatcher<[
  Case<(SignedComputedFloat $x), (outs $x)>,
  Case<(G_SELECT:$x ?, (SignedComputedFloat ?), (SignedComputedFloat ?)), (outs $x)>,
  Case<(G_BUILD_VECTOR:$x (SignedComputedFloat ?), (SignedComputedFloat ?)), (outs $x)>]>;

#endif
