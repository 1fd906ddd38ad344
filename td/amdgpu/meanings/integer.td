// The target's own opcodes for counts and quotients.

include "prelude/meanings.td"

def G_AMDGPU_FFBH_U32_Meaning : Meaning<(G_AMDGPU_FFBH_U32 $a),
  (ite (bveq $a, 0), -1, (zext (type_at 0), (bvclz $a)))>;
def G_AMDGPU_FFBL_B32_Meaning : Meaning<(G_AMDGPU_FFBL_B32 $a),
  (ite (bveq $a, 0), -1, (zext (type_at 0), (bvctz $a)))>;

def G_AMDGPU_RCP_IFLAG_Meaning : Meaning<(G_AMDGPU_RCP_IFLAG $a),
  (SpecFlushed (approximate (fp_div "1", (SpecFlushed $a)), 1))>;
