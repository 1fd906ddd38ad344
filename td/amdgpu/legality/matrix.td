// Which types and immediates a matrix multiply-add may have.

include "prelude/limbs.td"

def FitsBits : Function<(ins integer:$n, integer:$bits), (eq (shr $n, $bits), 0)>;

def MfmaControlsFit : Step {
  let When = [(FitsBits (root_imm 3), 3), (FitsBits (root_imm 4), 4), (FitsBits (root_imm 5), 3)];
  let Legal = true;
}
def SparseMfmaControlsFit : Step {
  let When = [(FitsBits (root_imm 4), 3), (FitsBits (root_imm 5), 4)];
  let Legal = true;
}
def RefuseMfmaControls : Step {
  let Unsupported = "cbsz and blgp must be from 0 to 7, and abid from 0 to 15";
}
def MfmaLegality : Legality {
  let Intrinsics = !foreach(shape, DenseMfmaShapes, !cast<Intrinsic>(shape.IntrinsicName));
  let WhereAvailable = true;
  let Steps = [MfmaControlsFit, RefuseMfmaControls];
}
def SparseMfmaLegality : Legality {
  let Intrinsics = !foreach(shape, SparseMfmaShapes, !cast<Intrinsic>(shape.IntrinsicName));
  let WhereAvailable = true;
  let Steps = [SparseMfmaControlsFit, RefuseMfmaControls];
}

// A factor of a scaled MFMA may be longer than its format needs, as Clang's builtins always are.
// llc then prints a tuple that its assembler refuses.
def v6s32 : VectorType<6, s32>;
defvar ScaledFactorTypes = [v4s32, v6s32, v8s32];

def SpareWords : Function<(ins type:$type, integer:$format),
  (sub (count_of $type), (ScaledFormatSize $format))>;
def WithoutSpareWords : Function<(ins value:$factor, integer:$format),
  (choose (eq (SpareWords $factor, $format), 0), $factor,
    (do (ScaledFormatSize $format):$count,
        (as (vector $count, s32),
            (G_BUILD_VECTOR (slice (s32 (G_UNMERGE_VALUES $factor)), 0, $count)))))>;
foreach shape = ScaledMfmaShapes in
  def ShortenFactorsOf_#shape.Name : Lowering<ScaledMfmaCall<shape>.Pattern,
    (do (assign $a, (WithoutSpareWords $a, $ofA)), (assign $b, (WithoutSpareWords $b, $ofB)),
        ScaledMfmaCall<shape>.Pattern)>;

def IsScaledFormat : Function<(ins integer:$format), (and (ge $format, 0), (le $format, 4))>;
def RefuseScaledControls : Step {
  let When = [(not (and (IsScaledFormat (root_imm 3)), (IsScaledFormat (root_imm 4)),
                        (FitsBits (root_imm 5), 2), (FitsBits (root_imm 7), 2)))];
  let Unsupported = "a format must be from 0 to 4, and the byte of a scale from 0 to 3";
}
class WithSpareWords<Builtin relation> : Step {
  let Types = [[], ScaledFactorTypes, ScaledFactorTypes];
  let When = [(relation (SpareWords (type_at 1), (root_imm 3)), 0),
              (relation (SpareWords (type_at 2), (root_imm 4)), 0)];
}
let Legal = true in
  def FactorsFitFormats : WithSpareWords<eq>;
let Lower = true in
  def ShortenFactors : WithSpareWords<ge>;
def RefuseShortFactors : Step {
  let Unsupported = "a factor has 4, 6 or 8 words, and at least as many as its format has bits";
}
def ScaledMfmaLegality : Legality {
  let Intrinsics = !foreach(shape, ScaledMfmaShapes, !cast<Intrinsic>(shape.IntrinsicName));
  let WhereAvailable = true;
  let Steps = [RefuseScaledControls, FactorsFitFormats, ShortenFactors, RefuseShortFactors];
}

// The index of a sparse WMMA is as wide as its shape needs, often 8 or 16 bits. The instruction
// takes a whole register, and ignores the rest of it.
foreach shape = !filter(shape, WmmaShapes, shape.IsSparse) in
  def ResizeIndexOf_#shape.Name : Lowering<WmmaCall<shape>.Pattern,
    (do (assign $index, (AnyResize $index, 32)), WmmaCall<shape>.Pattern)>;

def ResizeSparseIndex : Step {
  let Types = [[], [], [], [Scalar]];
  let When = [(ne (size_of (type_at 3)), 32)];
  let Lower = true;
}
def RefuseHighHalves : Step {
  let Requires = [Wmma128b];
  let When = [(ne (root_imm 3), 0)];
  let Unsupported = "this processor packs 16-bit results, so the choice of a half must be false";
}

// Numbers narrower than 16 bits are packed into words.
class FragmentType<MatrixFormat format, int size> {
  defvar each = !if(!eq(format.Size, 16), 16, 32);
  Type Value = !cast<Type>(!if(!eq(size, each), "", "v" # !div(size, each)) # "s" # each);
}
class WmmaTypes<WmmaShape shape, WmmaLayout layout> : Step {
  defvar sizes = WmmaSizes<shape, layout>;
  let Requires = layout.Requires;
  let Types = [[FragmentType<shape.Result, sizes.Result>.Value]]
              # !foreach(size, sizes.Factors, [FragmentType<shape.A, size>.Value])
              # !if(shape.IsSparse, [[s32]], []<list<TypeTest>>);
  let Legal = true;
}

foreach shape = WmmaShapes in
  def Legality_#shape.Name : Legality {
    let Intrinsics = [!cast<Intrinsic>(shape.IntrinsicName)];
    let WhereAvailable = true;
    let Steps = !cond(shape.IsSparse: [ResizeSparseIndex],
                      !and(shape.ChoosesHalf, !not(shape.IsTied)): [RefuseHighHalves],
                      true: []<Step>)
                # !foreach(layout, shape.Layouts, WmmaTypes<shape, layout>);
  }
