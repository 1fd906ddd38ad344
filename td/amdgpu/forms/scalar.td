// The shapes of the scalar ALU's instructions, which compute one value for the whole wave. SCC is
// their carry and their condition.

#ifndef AMDGPU_FORMS_SCALAR
#define AMDGPU_FORMS_SCALAR

include "forms/constants.td"
include "registers/banks.td"

// What an operand holds. A value of 16 bits is the low half of a register.
class ScalarFormat<Type ty, RegisterClass registers, bit isFloat = false>
    : RegisterOperand<registers> {
  Type Ty = ty;
  bit IsFloat = isFloat;
}
let Constants = Constants32 in def ScalarI32 : ScalarFormat<s32, SReg_32>;
let Constants = ConstantsI64 in def ScalarI64 : ScalarFormat<s64, SReg_64>;
let Constants = ConstantsF16 in def ScalarF16 : ScalarFormat<s16, SReg_32, true>;
let Constants = Constants32 in def ScalarF32 : ScalarFormat<s32, SReg_32, true>;

// A scalar operand of an encoding that has no room for a literal, such as a lane's number.
let Constants = Inline32 in def ScalarOrInline : ScalarFormat<s32, SReg_32>;

// A result $sdst or none, and sources $src0 to $src2. A float among them makes it read MODE.
class Sop<list<ScalarFormat> results, list<ScalarFormat> sources> : Instruction {
  list<ScalarFormat> Results = results;
  list<ScalarFormat> Sources = sources;

  let OutOperandList = !dag(outs, !foreach(result, results, result.RegClass),
                            !listsplat("sdst", !size(results)));
  let InOperandList = !dag(ins, sources, !foreach(i, !range(sources), "src"#i));
  let Uses = !if(!empty(!filter(each, results # sources, each.IsFloat)), []<Register>, [MODE]);
}

#endif
