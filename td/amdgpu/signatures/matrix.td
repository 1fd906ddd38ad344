// Matrix multiply-adds.

include "signatures/common.td"

// An MFMA's bytes are packed into one integer, unless it is sparse or there are more than eight.
class MfmaFragment<MfmaShape shape, MatrixFormat format, int size> {
  defvar each = !cond(!ge(format.Size, 16): format.Size, !or(shape.IsSparse, !gt(size, 64)): 32,
                      true: size);
  list<TypeSource> Types
      = [!cast<Type>(!if(!eq(size, each), "", "v" # !div(size, each)) # "s" # each)];
}
foreach shape = DenseMfmaShapes # SparseMfmaShapes in
  def : Signature<[!cast<Opcode>(shape.IntrinsicName)],
                  [MfmaFragment<shape, shape.Result, shape.SizeOfD>.Types,
                   MfmaFragment<shape, shape.A, shape.SizeOfA>.Types,
                   MfmaFragment<shape, shape.B, shape.SizeOfB>.Types, [s32]]> {
    let Immediates = [[1, 2, 3]];
  }

foreach shape = ScaledMfmaShapes in
  def : Signature<[!cast<Opcode>(shape.IntrinsicName)],
                  [MfmaFragment<shape, shape.Result, shape.SizeOfD>.Types, ScaledFactorTypes,
                   ScaledFactorTypes, [s32]]> {
    let Immediates = [[5]] # !listflatten(!foreach(a, [0, 3, 4], !foreach(b, [1, 2, 4], [a, b, 1, 2])));
    let MixesBanks = false;
  }

foreach shape = WmmaShapes in
  foreach layout = shape.Layouts in {
    defvar sizes = WmmaSizes<shape, layout>;
    def : Signature<[!cast<Opcode>(shape.IntrinsicName)],
                    [[FragmentType<shape.Result, sizes.Result>.Value],
                     [FragmentType<shape.A, sizes.Factors[0]>.Value],
                     [FragmentType<shape.A, sizes.Factors[1]>.Value],
                     !if(shape.IsSparse, [s8, s16, s32], [s32])]> {
      let Requires = layout.Requires;
      let Immediates = [[0, 0, 0], [-1, -1, -1]];
    }
  }
