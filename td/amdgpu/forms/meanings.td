// What the meanings of the processor's own instructions share.
//
// A meaning sees a register operand at the size of the class that the instruction declares, and a
// constant in its place as such a value. So VS_16 is an s16 even where it stands for a whole
// register, and a lane mask is the s1 of the lane at hand. SCC, VCC and M0 are the states "scc",
// "vcc" and "m0"; the first two are an s1. An instruction that does not read EXEC runs once for the
// wave. A form that replaces another needs no meaning of its own; its tuples keep their sizes.

#ifndef AMDGPU_FORMS_MEANINGS
#define AMDGPU_FORMS_MEANINGS

include "forms/scalar.td"
include "forms/vector.td"
include "prelude/meanings/generic.td"

class InputNames<Instruction op> {
  list<string> Names =
      !foreach(i, !range(!size(op.InOperandList)), !getdagname(op.InOperandList, i));
}
class HasInput<Instruction op, string name> {
  bit Value = !not(!empty(!filter(each, InputNames<op>.Names, !eq(each, name))));
}

// A meaning whose body uses the names that the instruction gives its inputs.
class InstructionMeaning<Instruction op, dag body>
    : Meaning<!dag(op, ?, InputNames<op>.Names), body>;

def SpecScc : Function<(ins), (read_state s1, "scc")>;
// $x, which also sets SCC unless it is zero.
def SpecSettingScc : Function<(ins value:$x), (do (write_state "scc", (bvne $x, 0)), $x)>;

// Where this lane's `bytes` go in a load to LDS.
def SpecPlaceInLds : Function<(ins integer:$bytes), (bvmul (lane_id), (choose (gt $bytes, 4), 16, 4))>;

def SpecHasBit : Function<(ins integer:$bits, integer:$bit), (ne (bit_and $bits, $bit), 0)>;

// A source of the type $type, after its modifiers.
def SpecSource : Function<(ins type:$type, value:$x, integer:$modifiers),
  (do (require (lt $modifiers, ModLowFromHigh), "a source that is a high half is not modelled"),
      (cast $type, $x):$plain,
      (choose (SpecHasBit $modifiers, ModAbs), (SpecMagnitude $plain), $plain):$sized,
      (choose (SpecHasBit $modifiers, ModNeg), (G_FNEG $sized), $sized))>;

def SpecPackedHalf : Function<(ins value:$pair, integer:$modifiers, integer:$fromHigh, integer:$neg),
  (do (SpecElement $pair, (choose (SpecHasBit $modifiers, $fromHigh), 1, 0)):$half,
      (choose (SpecHasBit $modifiers, $neg), (G_FNEG $half), $half))>;
def SpecPackedSource : Function<(ins type:$type, value:$x, integer:$modifiers),
  (do (cast $type, $x):$pair,
      (cast $type, (concat (SpecPackedHalf $pair, $modifiers, ModLowFromHigh, ModNeg),
                           (SpecPackedHalf $pair, $modifiers, ModHighFromHigh, ModNegHigh))))>;

// Clamping keeps a float between 0 and 1, and makes 0 of a NaN unless the mode passes that on.
def SpecClamped : Function<(ins value:$x),
  (ite (fp_is_nan $x),
       (choose (and IeeeModeBit, (eq (setting "mode.dx10-clamp", 1), 0)), $x, (bv $x, 0)),
       (ite (fp_lt "1", $x), "1", (ite (fp_lt "0", $x), $x, (bv $x, 0))))>;

// A float result, after the factor that $omod names and clamping.
def SpecResult : Function<(ins value:$x, integer:$clamp, integer:$omod),
  (cast $x, (concat (repeat (count_of $x):$i,
    (SpecElement $x, $i):$exact,
    (choose (eq $omod, 0), $exact,
            (SpecFlushed (fp_scale $exact, (bv s32, (choose (eq $omod, 3), -1, $omod))))):$scaled,
    (choose (eq $clamp, 0), $scaled, (SpecClamped $scaled)))))>;

// The input `name` of `op`, or 0 if it has none.
class InputOrZero<Instruction op, string name> {
  dag Value = !if(HasInput<op, name>.Value, !dag(do, ?, [name]), (do 0));
}

defvar SourceNames = ["a", "b", "c"];

// `core` computes from the sources as $a, $b and $c, which have their formats' types and have been
// through their modifiers. Those of a float result are applied to what it yields. What clamping
// does to an integer, `core` must say with $clamp.
class VopMeaning<Vop op, dag core> : InstructionMeaning<op, !con(
  !dag(do,
       !foreach(i, !range(op.Sources),
         !con(!dag(!if(HasInput<op, "op_sel_hi">.Value, SpecPackedSource, SpecSource),
                   [op.Sources[i].Ty, ?], [?, "src"#i]),
              !setdagop(InputOrZero<op, "src"#i#"_modifiers">.Value,
                        !if(HasInput<op, "op_sel_hi">.Value, SpecPackedSource, SpecSource)))),
       !foreach(i, !range(op.Sources), SourceNames[i])),
  !if(!and(op.Results[0].IsFloat, !eq(!size(op.Results), 1), HasInput<op, "clamp">.Value),
      (do (SpecResult core, $clamp, InputOrZero<op, "omod">.Value)),
      (do core)))>;

// Likewise for the scalar unit. A 16-bit result is extended with zeros.
class SopMeaning<Sop op, dag core> : InstructionMeaning<op, !con(
  !dag(do, !foreach(i, !range(op.Sources), !dag(zext, [op.Sources[i].Ty, ?], [?, "src"#i])),
       !foreach(i, !range(op.Sources), SourceNames[i])),
  !if(!empty(!filter(result, op.Results, !eq(result, ScalarF16))), (do core),
      (do (zext s32, core))))>;

#endif
