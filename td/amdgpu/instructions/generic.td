// The target's own generic opcodes, which exist between legalization and selection.

// a * b + addend, of two 32-bit factors in 64 bits. `carry` is bit 64 of the exact result.
let isCommutable = true in
  foreach name = ["U64_U32", "I64_I32"] in {
    def G_AMDGPU_MAD_#name : GenericInstruction<(outs type0:$dst, type1:$carry),
                                                (ins type2:$a, type2:$b, type0:$addend)>;

    // A 64-bit multiply whose factors are known to be extended from 32 bits.
    def G_AMDGPU_S_MUL_#name : GenericInstruction<(outs type0:$dst), (ins type0:$a, type0:$b)>;
  }
