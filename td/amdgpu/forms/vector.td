// The shapes of the vector ALU's instructions. Only the 64-bit encodings are described: they take
// any operand anywhere, and a later pass shrinks those that it can.

#ifndef AMDGPU_FORMS_VECTOR
#define AMDGPU_FORMS_VECTOR

include "forms/constants.td"
include "registers/banks.td"

// Scalar operands reach the vector ALU over the constant bus, which gfx10 made two wide, except for
// 64-bit shifts.
let Implicit = [VCC, VCC_LO, M0] in {
  let RaisedBy = [Gfx10Insts] in
    def ConstantBus : ReadLimit<[Sgpr, Vcc], Vgpr, 1>;
  def NarrowConstantBus : ReadLimit<[Sgpr, Vcc], Vgpr, 1>;
}

// What an operand holds. As an input it takes `sources`, and as a result `results`.
class Format<Type ty, RegisterClass results, RegisterClass sources, bit isFloat = false>
    : RegisterOperand<sources> {
  Type Ty = ty;
  RegisterClass Results = results;
  bit IsFloat = isFloat;
}
let Constants = ConstantsI16 in def I16 : Format<s16, VGPR_16, VS_16>;
let Constants = Constants32 in def I32 : Format<s32, VGPR_32, VS_32>;
let Constants = ConstantsI64 in def I64 : Format<s64, VReg_64, VS_64>;
let Constants = ConstantsF16 in def F16 : Format<s16, VGPR_16, VS_16, true>;
let Constants = Constants32 in def F32 : Format<s32, VGPR_32, VS_32, true>;
let Constants = ConstantsF64 in def F64 : Format<s64, VReg_64, VS_64, true>;
let Constants = Constants32 in def V2I16 : Format<v2s16, VGPR_32, VS_32>;
let Constants = ConstantsV2F16 in def V2F16 : Format<v2s16, VGPR_32, VS_32, true>;
def V2F32 : Format<v2s32, VReg_64, VS_64, true>;
// A carry or a condition: a bit for each lane.
def Lanes : Format<s1, SReg_1, SReg_1_XEXEC>;

class Valu<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let Uses = [EXEC];
  let ReadLimits = [ConstantBus];
  // The short encodings have always had room for a literal.
  let LiteralRequires = !if(!eq(!find(NAME, "_e32"), -1), [Vop3Literal], []<SubtargetFeature>);
}

// The bits of $srcN_modifiers. In a packed instruction Neg and NegHigh negate the low and the high
// half, and the other two say which half of the source each reads.
defvar ModNeg = 1;
defvar ModAbs = 2;
defvar ModNegHigh = 2;
defvar ModLowFromHigh = 4;
defvar ModHighFromHigh = 8;
def straight_halves : Optional<ModHighFromHigh>;

// Results $vdst, or $sdst for Lanes, and sources $src0 to $src2. `extras` names its optional
// immediates: "modifiers" puts one before each source but a lane mask, and the others follow the
// sources. A float among its operands makes it read MODE.
class Vop<list<Format> results, list<Format> sources, list<string> extras = [],
          Optional modifiers = optional>
    : Valu<!dag(outs, !foreach(result, results, result.Results),
                !foreach(result, results, !if(!eq(result, Lanes), "sdst", "vdst"))),
           (ins)> {
  list<Format> Results = results;
  list<Format> Sources = sources;

  defvar trailing = !listremove(extras, ["modifiers"]);
  let InOperandList = !con(
    !foldl((ins), !range(sources), before, i,
      !con(before,
           !if(!or(!eq(!size(trailing), !size(extras)), !eq(sources[i], Lanes)), (ins),
               !dag(ins, [modifiers], ["src"#i#"_modifiers"])),
           !dag(ins, [sources[i]], ["src"#i]))),
    !dag(ins, !listsplat(optional, !size(trailing)), trailing));
  let Uses = !if(!empty(!filter(each, results # sources, each.IsFloat)), [EXEC], [MODE, EXEC]);
}

// The usual extras.
defvar WithClamp = ["clamp"];
defvar FloatExtras = ["modifiers", "clamp", "omod"];
defvar FloatCompareExtras = ["modifiers", "clamp"];
defvar HalfSelectExtras = ["modifiers", "clamp", "op_sel"];

// Two operations at once. The last four immediates only repeat the modifiers for the assembler.
class PackedVop<Format result, list<Format> sources>
    : Vop<[result], sources, ["modifiers", "clamp", "op_sel", "op_sel_hi", "neg_lo", "neg_hi"],
          straight_halves>;

// Where instructions can name halves of registers, one with a 16-bit operand has two more forms:
// `fake16` keeps such values in whole registers, and `t16` in halves. These define them for `first`.
multiclass True16Forms<Vop first, list<string> extras, list<string> halvesExtras> {
  let Requires = first.Requires # [True16], Replaces = first in
    def _fake16_e64 : Vop<first.Results, first.Sources, extras>;
  let Requires = first.Requires # [RealTrue16], Replaces = !cast<Instruction>(NAME#"_fake16_e64") in
    def _t16_e64 : Vop<first.Results, first.Sources, halvesExtras>;
}

// All three forms. Rules and meanings name the first, NAME_e64. A `let Requires` around this would
// replace what tells the forms apart, so features go in `requires`.
multiclass Vop16<list<Format> results, list<Format> sources, list<string> extras = [],
                 list<SubtargetFeature> requires = []> {
  let Requires = requires in
    def _e64 : Vop<results, sources, extras>;
  defm "" : True16Forms<!cast<Vop>(NAME#"_e64"), extras,
                        !listremove(extras, ["modifiers", "op_sel"]) # ["modifiers", "op_sel"]>;
}

#endif
