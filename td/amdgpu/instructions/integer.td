// The target's own generic opcodes that counts and quotients are made of.

// The zeros above the highest set bit, and below the lowest, of 32 or 64 bits; -1 if none is set.
def G_AMDGPU_FFBH_U32 : Unary<type1>;
def G_AMDGPU_FFBL_B32 : Unary<type1>;

// 1 / src to an ulp, for a single that holds an integer.
def G_AMDGPU_RCP_IFLAG : Unary;
