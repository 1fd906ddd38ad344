// The machine's instructions. One with `Requires` is only on processors that have those features.

class Op<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}

// Arithmetic overwrites its first input.
let Constraints = "$dst = $a" in {
  foreach name = ["ADD", "SUB", "AND", "OR", "XOR"] in
    def ""#name : Op<(outs Word:$dst), (ins Word:$a, Word:$b)>;
  def ADDI : Op<(outs Word:$dst), (ins Word:$a, imm:$b)>;
  let Requires = [Multiplier] in
    def MUL : Op<(outs Word:$dst), (ins Word:$a, Word:$b)>;
  let Requires = [LongAdd] in
    def ADDL : Op<(outs Pair:$dst), (ins Pair:$a, Pair:$b)>;
}

def LI : Op<(outs Word:$dst), (ins imm:$value)>;
let mayLoad = true in
  def LD : Op<(outs Word:$dst), (ins Word:$base, imm:$offset)>;
let mayStore = true in
  def ST : Op<(outs), (ins Word:$value, Word:$base, imm:$offset)>;
