// Loads through the scalar cache, from $sbase + $offset, to which `_SGPR_IMM` adds an unsigned
// $soffset.

class ScalarLoadInstruction<int size, bit isSigned, dag offsets> : Instruction {
  int Size = size;
  bit IsSigned = isSigned;
  defvar data = !cond(!le(size, 32) : "SReg_32_XM0_XEXEC", !eq(size, 64) : "SReg_64_XEXEC",
                      true : "SGPR_"#size);
  let OutOperandList = (outs !cast<RegisterClass>(data):$sdst);
  let InOperandList = !con((ins SReg_64:$sbase), offsets, (ins imm:$offset, optional:$cpol));
  let Requires = !cond(!lt(size, 32) : [ScalarSubwordLoads], !eq(size, 96) : [ScalarDwordx3Loads],
                       true : []<SubtargetFeature>);
  let mayLoad = true;
}

multiclass ScalarLoads<dag offsets, string form> {
  foreach size = [8, 16] in
    foreach sign = ["U", "I"] in
      def _#sign#size#form : ScalarLoadInstruction<size, !eq(sign, "I"), offsets>;
  def _DWORD#form : ScalarLoadInstruction<32, false, offsets>;
  foreach count = [2, 3, 4, 8, 16] in {
    def _DWORDX#count#form : ScalarLoadInstruction<!mul(count, 32), false, offsets>;
    // A load that faults halfway is replayed, so its first half must leave the address alone.
    let Constraints = "@earlyclobber $sdst" in
      def _DWORDX#count#form#_ec : ScalarLoadInstruction<!mul(count, 32), false, offsets>;
  }
}
defm S_LOAD : ScalarLoads<(ins), "_IMM">;
defm S_LOAD : ScalarLoads<(ins SReg_32:$soffset), "_SGPR_IMM">;

// Fetches `$slength` + `$length` + 1 lines into the cache.
def S_PREFETCH_DATA : Instruction {
  let InOperandList = (ins SReg_64:$sbase, imm:$offset, SReg_32:$slength, optional:$length);
  let Requires = [Gfx12Insts];
  let mayLoad = true;
  let mayStore = true;
}
