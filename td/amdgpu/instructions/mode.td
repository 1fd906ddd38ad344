// Reading and writing the wave's hardware registers, MODE above all. `field` names some bits of one:
// its number, plus 64 times the first bit, plus 2,048 times one less than their count.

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
