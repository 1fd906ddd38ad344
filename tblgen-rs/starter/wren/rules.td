// A rule matches a tree of instructions, tests conditions, and builds what replaces it.

// An expansion runs where a legality step in tables.toml names it.
// a - b = ~(~a + b), which needs no long subtraction.
def Not : Function<(ins value:$x), (G_XOR $x, (as $x, -1))>;
def SubByComplement : Expansion<(G_SUB $a, $b), (Not (G_ADD (Not $a), $b))>;

// A combine simplifies, in the stages that it lists.
def AddOfZero : Combine<[PreLegalizer], (G_ADD $a, 0), (do $a)>;

def FitsByte : Function<(ins integer:$n), (and (ge $n, -128), (le $n, 127))>;

// Selection builds the machine's instructions. Of two rules that match, the more specific wins.
def Constant : Selection<(G_CONSTANT $value), (LI $value)>;
foreach name = ["SUB", "AND", "OR", "XOR"] in
  def Select#name : Selection<(!cast<Opcode>("G_"#name) $a, $b), (!cast<Opcode>(name) $a, $b)>;
def AddWords : Selection<(s16 (G_ADD $a, $b)), (ADD $a, $b)>;
let When = [(FitsByte $n)] in
  def AddByte : Selection<(s16 (G_ADD $a, (G_CONSTANT $n))), (ADDI $a, $n)>;
let Requires = [LongAdd] in
  def AddPairs : Selection<(s32 (G_ADD $a, $b)), (ADDL $a, $b)>;
let Requires = [Multiplier] in
  def Multiply : Selection<(G_MUL $a, $b), (MUL $a, $b)>;

// An operand matcher is a piece of a pattern with a name. Its first case that fits wins.
def Address : OperandMatcher<[
  Case<(G_PTR_ADD $base, (G_CONSTANT $offset)), (outs $base, $offset), [(FitsByte $offset)]>,
  Case<(p0 $base), (outs $base, 0)>]>;
def Offset : Selection<(G_PTR_ADD $base, $offset), (ADD $base, $offset)>;
def Load : Selection<(G_LOAD (Address $base, $offset)), (LD $base, $offset)>;
def Store : Selection<(G_STORE $value, (Address $base, $offset)), (ST $value, $base, $offset)>;
