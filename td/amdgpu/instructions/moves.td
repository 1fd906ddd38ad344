// Moves, which also make constants, join halves, and reach an element of a tuple by its number.

def S_MOV_B32 : Sop<[ScalarI32], [ScalarI32]>;
def S_MOV_B64 : Sop<[ScalarI64], [ScalarI64]>;
def V_MOV_B32_e32 : Vop<[I32], [I32]>;
let Requires = [RealTrue16] in {
  def V_MOV_B16_t16_e64 : Vop<[I16], [I16], ["modifiers", "op_sel"]>;
  def V_CNDMASK_B16_t16_e64 : Vop<[I16], [I16, I16, Lanes], ["modifiers", "op_sel"]>;
}

// Any 64-bit constant. Each becomes one move or two after register allocation.
def S_MOV_B64_IMM_PSEUDO : Instruction {
  let OutOperandList = (outs SReg_64:$sdst);
  let InOperandList = (ins imm:$src0);
}
def AnyConstant64 : SourceConstants<64, InlineDoubles, -1>;
let Constants = AnyConstant64 in def AnyI64 : Format<s64, VReg_64, VS_64>;
let LiteralRequires = []<SubtargetFeature> in
  def V_MOV_B64_PSEUDO : Vop<[AnyI64], [AnyI64]>;

// The letters say which half of each source is taken.
foreach halves = ["LL", "LH", "HL", "HH"] in
  let Requires = !if(!eq(halves, "HL"), [Gfx11Insts], []<SubtargetFeature>) in
    def S_PACK_#halves#_B32_B16 : Sop<[ScalarI32], [ScalarI32, ScalarI32]>;

// The lengths of the tuples that are worth indexing. Selects serve the shorter ones as well.
defvar IndexedLengths = [8, 9, 10, 11, 12, 16, 32];

// Register $index + $offset of a tuple. llc makes of the first two a move relative to M0, or a move
// in the mode that indexes VGPRs, whichever the processor has.
foreach length = IndexedLengths in {
  defvar vector = !cast<RegisterClass>("VReg_"#!mul(length, 32));
  defvar scalar = !cast<RegisterClass>("SReg_"#!mul(length, 32));
  let Defs = [M0, EXEC, SCC] in {
    def SI_INDIRECT_SRC_V#length
        : Valu<(outs VGPR_32:$vdst), (ins vector:$tuple, VS_32:$index, imm:$offset)>;
    let Constraints = "$vdst = $tuple" in
      def SI_INDIRECT_DST_V#length
          : Valu<(outs vector:$vdst), (ins vector:$tuple, VS_32:$index, imm:$offset, VGPR_32:$new)>;
  }
  // Writes the register that is M0 places past the sub-register $first.
  def S_INDIRECT_REG_WRITE_MOVREL_B32_V#length : Instruction {
    let OutOperandList = (outs scalar:$sdst);
    let InOperandList = (ins scalar:$tuple, ScalarI32:$new, imm:$first);
    let Uses = [M0];
    let Constraints = "$sdst = $tuple";
  }
}

// llc's number for the index sub0.
defvar FirstSubRegister = 3;
