// Reading and writing the wave's hardware registers, MODE above all.

// Some bits of a hardware register, which a `field` operand names by their `Code`.
class HardwareField<int id, int offset, int size> {
  int Code = !or(id, !shl(offset, 6), !shl(!sub(size, 1), 11));
  // llc takes only this for a write.
  int SignedCode = !sra(!shl(Code, 48), 48);
  int Offset = offset;
  int Mask = !shl(!sub(!shl(1, size), 1), offset);
}
class ModeField<int offset, int size> : HardwareField<1, offset, size>;

let hasSideEffects = true, Uses = [MODE] in {
  def S_GETREG_B32 : Instruction {
    let OutOperandList = (outs SReg_32:$sdst);
    let InOperandList = (ins imm:$field);
  }

  let Defs = [MODE] in {
    def S_SETREG_B32 : Instruction {
      let InOperandList = (ins SReg_32:$src, imm:$field);
    }
    def S_SETREG_IMM32_B32 : Instruction {
      let InOperandList = (ins imm:$value, imm:$field);
    }

    // Sets bits 4 to 7 of MODE, the denormal modes, and does not wait as S_SETREG_B32 does.
    def S_DENORM_MODE : Instruction {
      let InOperandList = (ins imm:$modes);
      let Requires = [DenormModeInst];
    }
  }
}
