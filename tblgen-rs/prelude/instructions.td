// Opcodes: generic ones, a target's instructions, and intrinsics. Rules match and build all three
// in the same way.

#ifndef PRELUDE_INSTRUCTIONS
#define PRELUDE_INSTRUCTIONS

include "prelude/registers.td"

// Operand lists: (outs type0:$dst) and (ins type0:$a, type0:$b). An entry is an Operand or a
// RegisterClass.
def outs;
def ins;

class Operand;

// A generic value. Operands with the same index have the same type, and legality steps and bank
// rules list types in the order of these indices.
class TypedOperand<int index> : Operand {
  int Index = index;
}
foreach index = 0...7 in
  def type#index : TypedOperand<index>;

// An input that may be widened, if its new high bits are filled in this way. An instruction's type
// can be widened only if every input of that type says how.
class AnyExt<TypedOperand operand> : TypedOperand<operand.Index>;
class ZeroExt<TypedOperand operand> : TypedOperand<operand.Index>;
class SignExt<TypedOperand operand> : TypedOperand<operand.Index>;

def imm : Operand;       // a plain integer
def typed_imm : Operand; // an integer of the result's type, such as `i64 7`
def float_imm : Operand; // a float of the result's type, which rules see as its bits
def predicate : Operand; // what a comparison tests
def mask : Operand;      // a shuffle mask
def unknown : Operand;   // anything else: a pattern sees a symbol, and a body may give anything

// An immediate that a rule may leave out. A rule that gives some of an instruction's optional inputs
// gives the first ones, each in its place.
class Optional<int value> : Operand {
  int Default = value;
}
def optional : Optional<0>;

// The constants that an instruction can hold in the place of a register, of which it reads `size`
// bits. The integers from `least` to `greatest` and the bit `patterns` are inline, and cost
// nothing. One that has no bits set but `literalBits` can be the instruction's only literal.
class ConstantSet<int size, int least, int greatest, list<int> patterns = [], int literalBits = 0> {
  int Size = size;
  int Least = least;
  int Greatest = greatest;
  list<int> Patterns = patterns;
  int LiteralBits = literalBits;
}

// A register of this class, under a name that can say more about it. Selection puts a constant
// value in its place if it can, and an integer that a rule gives for it in a register if it must.
// Only in the place of a tuple that has no scalar form does an integer always stay: it fills each
// element.
class RegisterOperand<RegisterClass registers> : Operand {
  RegisterClass RegClass = registers;
  ConstantSet Constants = ?;
}

// Any number of one kind of operand, as the last entry of a list.
class Variadic<Operand each> : Operand {
  Operand Each = each;
}
def variable_ops : Variadic<unknown>;

// A cap on how many different registers of `banks` one instruction reads. A literal counts as one.
// Selection copies the inputs past the cap to `spillTo`.
class ReadLimit<list<RegisterBank> banks, RegisterBank spillTo, int count> {
  list<RegisterBank> Banks = banks;
  RegisterBank SpillTo = spillTo;
  int Count = count;
  // Each of these that is on raises the cap by one.
  list<SubtargetFeature> RaisedBy = [];
  // The registers that count even where an instruction does not name them.
  list<Register> Implicit = [];
}

class Opcode {
  // The features that a processor needs to have it.
  list<SubtargetFeature> Requires = [];
  // Features of which any takes it away.
  list<SubtargetFeature> Unless = [];
  // Results differ between lanes when an input does, unless one of these says otherwise.
  bit isNeverUniform = false;
  bit isAlwaysUniform = false;
}

// An opcode that MIR spells by the record's name.
class Instruction : Opcode {
  dag OutOperandList = (outs);
  dag InOperandList = (ins);
  // The registers that it writes and reads without naming them.
  list<Register> Defs = [];
  list<Register> Uses = [];
  // Any of these, joined by commas:
  //   @earlyclobber $dst   the result is written before the inputs are read, so shares no register
  //   $dst = $src          the result overwrites that input
  string Constraints = "";
  list<ReadLimit> ReadLimits = [];
  // The features without which it has no room for a literal.
  list<SubtargetFeature> LiteralRequires = [];
  // Another form of the same operation. A processor that has this one lacks that, and a rule that
  // builds that one gets this, whose meaning is the same. Inputs are paired by their names, and
  // those without a partner must be optional. Of a chain, the last that a processor has is taken.
  Instruction Replaces = ?;

  // Its first two inputs may be swapped. Patterns then match both ways.
  bit isCommutable = false;
  bit mayLoad = false;
  bit mayStore = false;
  // It does something that neither its operands nor mayLoad and mayStore tell.
  bit hasSideEffects = false;
  bit isTerminator = false;
  // It may not move to where other lanes are active.
  bit isConvergent = false;

  // It exists only before selection.
  bit isPreISelOpcode = false;
  // It only regroups or extends bits. The legalizer first tries to cancel it against another.
  bit isArtifact = false;
  // Each element of a result depends only on that element of the inputs, so vectors can be split.
  bit isElementwise = false;
  // Each bit of the result depends only on that bit of the inputs, so scalars can be split.
  bit isBitwise = false;
}

// Where many operations come in the same many shapes of operands, each shape is described once, and
// each operation is a stem. A shape is an instruction whose name starts with `stemOf`, and whose
// last input is `unknown` and is given a stem. MIR writes that stem's name in place of the start:
//
//   def LOAD_FAR : Stem<"Load">;
//   (Load_V2 $address, LOAD_FAR)        is written        LOAD_FAR_V2 %address
//
// A processor has such an instruction if it has both the stem and the shape.
class Stem<string stemOf> : Instruction {
  string StemOf = stemOf;
}

class GenericInstruction<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let isPreISelOpcode = true;
}

// An intrinsic may read and write memory unless a property narrows that.
class IntrinsicProperty;
def IntrNoMem : IntrinsicProperty;
def IntrReadMem : IntrinsicProperty;
def IntrWriteMem : IntrinsicProperty;
def IntrHasSideEffects : IntrinsicProperty;
def IntrConvergent : IntrinsicProperty;
def Commutative : IntrinsicProperty;

// An opcode that MIR spells as an operand of G_INTRINSIC: `int_a_b` is `llvm.a.b`, unless `name`
// says otherwise. Its parameters do not count that operand.
class Intrinsic<list<Operand> results, list<Operand> params = [],
                list<IntrinsicProperty> properties = [], string name = ""> : Opcode {
  list<Operand> RetTypes = results;
  list<Operand> ParamTypes = params;
  list<IntrinsicProperty> IntrProperties = properties;
  string LLVMName = name;
}

#endif
