// Floating-point operations that the hardware has under another name.

include "prelude/limbs.td"

// One instruction gives each part. A half's exponent has 16 bits.
def FrexpByParts : Expansion<(G_FFREXP $a),
  (join (int_amdgcn_frexp_mant $a),
        (SignResize (as (scalar (min (size_of $a), 32)), (int_amdgcn_frexp_exp $a)),
                    (size_of (type_at 1))))>;

def MedianOpcode : Expansion<(int_amdgcn_fmed3 $a, $b, $c),
  (keep_flags (G_AMDGPU_FMED3 $a, $b, $c))>;
