// A processor with eight registers and a few operations.

include "registers.td"

class Op<bits<4> opcode, int cycles, string summary> {
  // The operands' bits have no value here.
  bits<3> rd;
  bits<3> rs;
  bits<10> Encoding = {opcode, rd, rs};
  int Cycles = cycles;
  string Summary = summary;
}

def ADD : Op<1, 1, "rd += rs">;
def LOAD_WORD : Op<2, 3, "rd = *rs">;
#ifdef MULTIPLY
def MUL : Op<3, 4, "rd *= rs">;
#endif
