// What buffer, image and ray intrinsics become, between legalization and selection.

// An access is at byte `voffset` + `offset` of record `vindex`, moved by `soffset`. `aux` is the
// cache policy, and `indexed` is -1 if `vindex` counts and 0 if not. A typed access has a format.
class BufferOpcode<dag results, dag data, bit typed = false> : GenericInstruction<results,
  !con(data, (ins type1:$rsrc, type2:$vindex, type2:$voffset, type2:$soffset, imm:$offset),
       !if(typed, (ins imm:$format), (ins)), (ins imm:$aux, imm:$indexed))>;

defset list<Instruction> ResourceOpcodes = {
  // FORMAT converts each channel to a dword, and D16 to a half. TFE adds a dword that tells
  // whether the memory was resident.
  let mayLoad = true in {
    foreach kind = ["", "_UBYTE", "_SBYTE", "_USHORT", "_SSHORT", "_FORMAT"] in
      foreach status = ["", "_TFE"] in
        def G_AMDGPU_BUFFER_LOAD#kind#status : BufferOpcode<(outs type0:$dst), (ins)>;
    def G_AMDGPU_BUFFER_LOAD_FORMAT_D16 : BufferOpcode<(outs type0:$dst), (ins)>;
    foreach kind = ["", "_D16"] in
      def G_AMDGPU_TBUFFER_LOAD_FORMAT#kind : BufferOpcode<(outs type0:$dst), (ins), true>;
  }

  let mayStore = true in {
    foreach kind = ["", "_BYTE", "_SHORT", "_FORMAT", "_FORMAT_D16"] in
      def G_AMDGPU_BUFFER_STORE#kind : BufferOpcode<(outs), (ins type0:$data)>;
    foreach kind = ["", "_D16"] in
      def G_AMDGPU_TBUFFER_STORE_FORMAT#kind : BufferOpcode<(outs), (ins type0:$data), true>;
  }

  let mayLoad = true, mayStore = true, isNeverUniform = true in {
    foreach name = ["SWAP", "ADD", "SUB", "SMIN", "UMIN", "SMAX", "UMAX", "AND", "OR", "XOR", "INC",
                    "DEC", "COND_SUB_U32", "SUB_CLAMP_U32", "FADD", "FMIN", "FMAX"] in
      def G_AMDGPU_BUFFER_ATOMIC_#name : BufferOpcode<(outs type0:$old), (ins type0:$data)>;
    def G_AMDGPU_BUFFER_ATOMIC_CMPSWAP
        : BufferOpcode<(outs type0:$old), (ins type0:$data, type0:$expected)>;
  }

  // Through the scalar cache.
  let mayLoad = true in
    foreach kind = ["", "_UBYTE", "_SBYTE", "_USHORT", "_SSHORT"] in
      def G_AMDGPU_S_BUFFER_LOAD#kind
          : GenericInstruction<(outs type0:$dst), (ins type1:$rsrc, type2:$offset, imm:$aux)>;
  let mayLoad = true, mayStore = true in
    def G_AMDGPU_S_BUFFER_PREFETCH
        : GenericInstruction<(outs), (ins type0:$rsrc, imm:$offset, type1:$length)>;

  // An image intrinsic whose data and address are laid out in registers. Its operands keep their
  // places, with no register in those that packing has freed. One more ends them: bit 0 tells that
  // the coordinates are halves, and bit 1 that the gradients are. Atomics count as loads.
  defvar imageOperands = (ins unknown:$intrinsic, variable_ops);
  let mayLoad = true, mayStore = true, isNeverUniform = true in {
    foreach kind = ["", "_D16"] in
      def G_AMDGPU_INTRIN_IMAGE_LOAD#kind : GenericInstruction<(outs type0:$dst), imageOperands>;
    def G_AMDGPU_INTRIN_IMAGE_LOAD_NORET : GenericInstruction<(outs), imageOperands>;
  }
  let mayStore = true in
    foreach kind = ["", "_D16"] in
      def G_AMDGPU_INTRIN_IMAGE_STORE#kind : GenericInstruction<(outs), imageOperands>;

  // `opcode` is the number of the instruction to select, whose operands follow.
  let mayLoad = true in {
    def G_AMDGPU_BVH_INTERSECT_RAY
        : GenericInstruction<(outs type0:$hits), (ins imm:$opcode, variable_ops)>;
    foreach name = ["BVH_DUAL", "BVH8"] in
      def G_AMDGPU_#name#_INTERSECT_RAY : GenericInstruction<
        (outs type0:$hits, type1:$origin, type1:$direction), (ins imm:$opcode, variable_ops)>;
  }
}
