// Floating-point operations that the hardware has under another name.

include "legality/modes.td"
include "prelude/lowerings.td"

// One instruction gives each part. A half's exponent has 16 bits.
def FrexpByParts : Expansion<(G_FFREXP $a),
  (join (int_amdgcn_frexp_mant $a),
        (SignResize (as (scalar (min (size_of $a), 32)), (int_amdgcn_frexp_exp $a)),
                    (size_of (type_at 1))))>;

def MedianOpcode : Expansion<(int_amdgcn_fmed3 $a, $b, $c),
  (keep_flags (G_AMDGPU_FMED3 $a, $b, $c))>;

// What bank rules lower to. Either zero may win in G_FMINNUM, so the order of -0 below +0 will do.
def MinWithOrderedZeros : Expansion<(G_FMINNUM $a, $b), (keep_flags (G_FMINIMUMNUM $a, $b))>;
def MaxWithOrderedZeros : Expansion<(G_FMAXNUM $a, $b), (keep_flags (G_FMAXIMUMNUM $a, $b))>;

def ClassByMask : Expansion<(G_IS_FPCLASS $a, $classes), (int_amdgcn_class $a, (s32 $classes))>;

def HalfToSignedWord : Expansion<(s32 (G_FPTOSI s16:$a)), (G_FPTOSI (s32 (G_FPEXT $a)))>;
def HalfToUnsignedWord : Expansion<(s32 (G_FPTOUI s16:$a)), (G_FPTOUI (s32 (G_FPEXT $a)))>;

// Rounding twice in one direction is the same as once, unless the single is flushed in between.
defvar RoundToNearest = 1;
def DoubleToNearestHalf
    : Expansion<(s16 (G_INTRINSIC_FPTRUNC_ROUND s64:$a, RoundToNearest)), DoubleToHalf.Body>;
def DoubleToDirectedHalf : Expansion<(s16 (G_INTRINSIC_FPTRUNC_ROUND s64:$a, $mode)),
  (do (require (and (eq (SingleDenormalMode), 3), (not (SingleModeIsDynamic))),
               "a double is rounded to a half through a single, which must keep denormals"),
      (G_INTRINSIC_FPTRUNC_ROUND (s32 (G_INTRINSIC_FPTRUNC_ROUND $a, $mode)), $mode))>;
