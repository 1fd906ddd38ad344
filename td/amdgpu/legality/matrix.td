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
