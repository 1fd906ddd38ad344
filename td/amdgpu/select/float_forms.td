// The shapes of the rules that select floating-point instructions.

#ifndef AMDGPU_SELECT_FLOAT_FORMS
#define AMDGPU_SELECT_FLOAT_FORMS

include "forms/meanings.td"
include "forms/modifiers.td"

defvar ModifierNames = ["ma", "mb", "mc"];

// Patterns for the sources of `valu`, which bind $a, $b and $c, and for floats their modifiers $ma,
// $mb and $mc; and `valu` of those.
class VopSources<Vop valu, OperandMatcher floats = FloatSource> {
  list<dag> Patterns = !foreach(i, !range(valu.Sources),
    !if(valu.Sources[i].IsFloat,
        !dag(valu.Sources[i].Ty, [!dag(floats, ?, [ModifierNames[i], SourceNames[i]])], ?),
        !dag(valu.Sources[i].Ty, ?, [SourceNames[i]])));
  dag Built = !foldl((valu), !range(valu.Sources), before, i,
    !con(before,
         !cond(valu.Sources[i].IsFloat : !dag(valu, ?, [ModifierNames[i]]),
               HasInput<valu, "src"#i#"_modifiers">.Value : (valu 0),
               true : (valu)),
         !dag(valu, ?, [SourceNames[i]])));
}

// `op` is `valu`, at the types of that instruction's operands.
class OnFloatValu<Opcode op, Vop valu,
                  OperandMatcher floats = !if(!isa<PackedVop>(valu), PackedSource, FloatSource)>
    : Selection<(Vgpr !dag(valu.Results[0].Ty,
                           [!dag(op, VopSources<valu, floats>.Patterns, ?)], ?)),
                VopSources<valu, floats>.Built> {
  let Requires = valu.Requires;
}

// Likewise on the scalar unit.
class OnFloatSalu<Opcode op, Sop salu, Type result = salu.Results[0].Ty>
    : Selection<(Sgpr (result !dag(op, !foreach(source, salu.Sources, source.Ty),
                                   !foreach(i, !range(salu.Sources), SourceNames[i])))),
                !dag(salu, ?, !foreach(i, !range(salu.Sources), SourceNames[i]))> {
  let Requires = salu.Requires;
}

// The instructions of the operation `name` in `format`, such as "ADD" and "F32".
class FloatValu<string name, string format> {
  Vop Op = !cast<Vop>(
    !cond(!eq(!substr(format, 0, 2), "V2") : "V_PK_"#name#"_"#!substr(format, 2),
          !exists<Vop>("V_"#name#"_"#format#"_e64") : "V_"#name#"_"#format#"_e64",
          true : "V_"#name#"_"#format#"_gfx9_e64"));
}
class FloatSalu<string name, string format> {
  Sop Op = !cast<Sop>("S_"#name#"_"#format);
}

defvar NarrowFloats = ["F16", "F32"];
defvar LoneFloats = ["F16", "F32", "F64"];

// `op` is the operation `name`, in these formats on the vector unit and in those on the scalar one.
multiclass FloatOperation<Opcode op, string name, list<string> onValu, list<string> onSalu = []> {
  foreach format = onValu in
    def _#format : OnFloatValu<op, FloatValu<name, format>.Op>;
  foreach format = onSalu in
    def _Scalar#format : OnFloatSalu<op, FloatSalu<name, format>.Op>;
}

#endif
