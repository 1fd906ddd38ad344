// Loads and stores. `offset` is in bytes, and `cpol` is the cache policy.

// How the opcode of an access of `count` dwords ends.
class DwordAccess<int count> {
  string Suffix = !if(!eq(count, 1), "DWORD", "DWORDX"#count);
}

foreach count = [1, 2, 3, 4, 8, 16] in
  def S_LOAD_#DwordAccess<count>.Suffix#_IMM : Instruction {
    defvar data = !cond(!eq(count, 1) : "SReg_32_XM0_XEXEC", !eq(count, 2) : "SReg_64_XEXEC",
                        true : "SGPR_"#!mul(count, 32));
    let OutOperandList = (outs !cast<RegisterClass>(data):$sdst);
    let InOperandList = (ins SReg_64:$sbase, imm:$offset, imm:$cpol);
    let Requires = !if(!eq(count, 3), [ScalarDwordx3Loads], []);
    let mayLoad = true;
  }

class VectorLoad<RegisterClass data> : Instruction {
  let OutOperandList = (outs data:$vdst);
  let InOperandList = (ins VReg_64:$vaddr, imm:$offset, imm:$cpol);
  let mayLoad = true;
}

class VectorStore<RegisterClass data> : Instruction {
  let InOperandList = (ins VReg_64:$vaddr, data:$vdata, imm:$offset, imm:$cpol);
  let mayStore = true;
}

// A flat address may turn out to be in scratch memory.
foreach segment = ["GLOBAL", "FLAT"] in
  let Uses = !if(!eq(segment, "FLAT"), [EXEC, FLAT_SCR], [EXEC]) in {
    foreach name = ["UBYTE", "SBYTE", "USHORT", "SSHORT"] in
      def ""#segment#_LOAD_#name : VectorLoad<VGPR_32>;
    foreach name = ["BYTE", "SHORT"] in
      def ""#segment#_STORE_#name : VectorStore<VGPR_32>;
    foreach count = 1...4 in {
      defvar data = !cast<RegisterClass>(!if(!eq(count, 1), "VGPR_32", "VReg_"#!mul(count, 32)));
      def ""#segment#_LOAD_#DwordAccess<count>.Suffix : VectorLoad<data>;
      def ""#segment#_STORE_#DwordAccess<count>.Suffix : VectorStore<data>;
    }
  }
