// The shapes of the matrix multiply-adds, D = A * B + C. Their intrinsics, instructions, rules and
// meanings are all loops over these lists. docs/matrix.md has the layouts.

#ifndef AMDGPU_FORMS_MATRIX
#define AMDGPU_FORMS_MATRIX

include "forms/vector.td"

// The numbers in a matrix, under the name that opcodes give them.
class MatrixFormat<string name, int size, bit isFloat = true> {
  string Name = name;
  int Size = size;
  bit IsFloat = isFloat;
}
def MatrixF64 : MatrixFormat<"f64", 64>;
def MatrixF32 : MatrixFormat<"f32", 32>;
def MatrixXf32 : MatrixFormat<"xf32", 32>;
def MatrixF16 : MatrixFormat<"f16", 16>;
def MatrixBf16 : MatrixFormat<"bf16", 16>;
def MatrixFp8 : MatrixFormat<"fp8", 8>;
def MatrixBf8 : MatrixFormat<"bf8", 8>;
def MatrixI32 : MatrixFormat<"i32", 32, false>;
def MatrixI8 : MatrixFormat<"i8", 8, false>;
// Signed or unsigned, as each instruction says.
def MatrixIu8 : MatrixFormat<"iu8", 8, false>;
def MatrixIu4 : MatrixFormat<"iu4", 4, false>;

defvar EightBitFloats = [MatrixFp8, MatrixBf8];

// A sparse A stores two of every four numbers of a row, and an index says where they belong.
class MatrixShape<string family, MatrixFormat result, MatrixFormat a, MatrixFormat b, int width,
                  int depth, bit isSparse, string separator, string suffix = ""> {
  MatrixFormat Result = result;
  MatrixFormat A = a;
  MatrixFormat B = b;
  // D is Width by Width, and B is Depth by Width.
  int Width = width;
  int Depth = depth;
  bit IsSparse = isSparse;
  list<SubtargetFeature> Requires = [];

  defvar factors = !if(!or(!eq(a, MatrixFp8), !eq(a, MatrixBf8)), a.Name # "_" # b.Name, a.Name);
  string Name = family # "_" # result.Name # "_" # width # "x" # width # "x" # depth # separator
                # factors # suffix;
  string IntrinsicName = "int_amdgcn_" # Name;
  // CDNA 3's dense opcodes leave out the separator before `i8` and `xf32`.
  string OpcodeName = "V_" # !toupper(!if(!or(isSparse, !gt(!mul(width, depth), 512)), Name,
                                          !subst("_xf32", "xf32", !subst("_i8", "i8", Name))));
}

// CDNA. One instruction multiplies `blocks` separate pairs of matrices, and each of 64 lanes holds
// `count` numbers of A.
class MfmaShape<MatrixFormat result, MatrixFormat a, MatrixFormat b, int count, int width,
                int blocks, string separator = "", string suffix = "", bit isSparse = false>
    : MatrixShape<!if(isSparse, "smfmac", "mfma"), result, a, b, width,
                  !div(!mul(count, !if(isSparse, 128, 64)), !mul(width, blocks)), isSparse,
                  separator, suffix> {
  int Blocks = blocks;
  // The bits of each in one lane.
  int SizeOfA = !mul(count, a.Size);
  int SizeOfB = !mul(count, b.Size, !if(isSparse, 2, 1));
  int SizeOfD = !div(!mul(width, width, blocks, result.Size), 64);
  // Past four registers, D must either be C or keep clear of every input.
  bit IsLarge = !gt(!div(!mul(width, width, blocks, result.Size), 64), 128);
}

multiclass BlockedMfmas<MatrixFormat result, MatrixFormat factors, int count, string suffix = ""> {
  foreach width = [32, 16, 4] in
    def _Blocks#width
        : MfmaShape<result, factors, factors, count, width, !div(64, width), "", suffix>;
}
multiclass SingleMfmas<MatrixFormat result, MatrixFormat a, MatrixFormat b, int count,
                       string separator = "", string suffix = "", bit isSparse = false> {
  foreach width = [32, 16] in
    def _Single#width : MfmaShape<result, a, b, count, width, 1, separator, suffix, isSparse>;
}
multiclass Mfmas<MatrixFormat result, MatrixFormat factors, int count, string suffix = "">
    : BlockedMfmas<result, factors, count, suffix>,
      SingleMfmas<result, factors, factors, count, "", suffix>;

defset list<MfmaShape> DenseMfmaShapes = {
  let Requires = [Mai] in {
    defm MfmaF32 : Mfmas<MatrixF32, MatrixF32, 1>;
    defm MfmaF16 : Mfmas<MatrixF32, MatrixF16, 4>;
    defm MfmaI8 : BlockedMfmas<MatrixI32, MatrixI8, 4>;
  }
  let Requires = [Mai, ShallowMfma] in {
    defm MfmaBf16 : Mfmas<MatrixF32, MatrixBf16, 2>;
    defm MfmaI8 : SingleMfmas<MatrixI32, MatrixI8, MatrixI8, 4>;
  }
  let Requires = [Mai, Gfx90aInsts] in {
    defm MfmaDeepBf16 : Mfmas<MatrixF32, MatrixBf16, 4, "_1k">;
    def MfmaF64_Single16 : MfmaShape<MatrixF64, MatrixF64, MatrixF64, 1, 16, 1>;
    def MfmaF64_Blocks4 : MfmaShape<MatrixF64, MatrixF64, MatrixF64, 1, 4, 4>;
  }
  let Requires = [Mai, Gfx940Insts] in
    defm MfmaDeepI8 : SingleMfmas<MatrixI32, MatrixI8, MatrixI8, 8, "_">;
  let Requires = [Mai, Xf32Insts] in
    defm MfmaXf32 : SingleMfmas<MatrixF32, MatrixXf32, MatrixXf32, 2, "_">;
  let Requires = [Mai, Fp8Insts] in
    foreach a = EightBitFloats in
      foreach b = EightBitFloats in
        defm Mfma_#a.Name#_#b.Name : SingleMfmas<MatrixF32, a, b, 8, "_">;
  let Requires = [Mai, Gfx950Insts] in {
    foreach half = [MatrixF16, MatrixBf16] in
      defm WideMfma_#half.Name : SingleMfmas<MatrixF32, half, half, 8, "_">;
    defm WideMfma_i8 : SingleMfmas<MatrixI32, MatrixI8, MatrixI8, 16, "_">;
  }
}

defset list<MfmaShape> SparseMfmaShapes = {
  let Requires = [Mai, Gfx940Insts] in {
    foreach half = [MatrixF16, MatrixBf16] in
      defm Smfmac_#half.Name : SingleMfmas<MatrixF32, half, half, 4, "_", "", true>;
    defm Smfmac_i8 : SingleMfmas<MatrixI32, MatrixI8, MatrixI8, 8, "_", "", true>;
  }
  let Requires = [Mai, Fp8Insts, Gfx940Insts] in
    foreach a = EightBitFloats in
      foreach b = EightBitFloats in
        defm Smfmac_#a.Name#_#b.Name : SingleMfmas<MatrixF32, a, b, 8, "_", "", true>;
  let Requires = [Mai, Gfx950Insts] in {
    foreach half = [MatrixF16, MatrixBf16] in
      defm WideSmfmac_#half.Name : SingleMfmas<MatrixF32, half, half, 8, "_", "", true>;
    defm WideSmfmac_i8 : SingleMfmas<MatrixI32, MatrixI8, MatrixI8, 16, "_", "", true>;
    foreach a = EightBitFloats in
      foreach b = EightBitFloats in
        defm WideSmfmac_#a.Name#_#b.Name : SingleMfmas<MatrixF32, a, b, 16, "_", "", true>;
  }
}

// In a scaled shape, $cbsz and $blgp give the formats of A and B: fp8, bf8, fp6, bf6 or fp4, from 0.
// A lane holds 32 numbers of each, so an n-bit format takes n registers, and each pair of sizes has
// its own opcodes. Every 32 numbers of a row or a column share a power of two.
def MatrixF8f6f4 : MatrixFormat<"f8f6f4", 8>;
defvar ScaledSizes = [8, 6, 4];
def ScaledFormatSize : Function<(ins integer:$format), (sub 8, (mul (div $format, 2), 2))>;

class ScaledMfmaShape<int width>
    : MfmaShape<MatrixF32, MatrixF8f6f4, MatrixF8f6f4, 32, width, 1, "_"> {
  let Requires = [Mai, Gfx950Insts];
  let IntrinsicName = !subst("mfma", "int_amdgcn_mfma_scale", Name);
}
defset list<ScaledMfmaShape> ScaledMfmaShapes = {
  foreach width = [32, 16] in
    def ScaledMfma#width : ScaledMfmaShape<width>;
}
// The start of an opcode's name, for factors of `a` and `b` bits. Without scales, all are 1.
class ScaledMfmaName<ScaledMfmaShape shape, bit hasScales, int a, int b> {
  string Value = !subst("MFMA", !if(hasScales, "MFMA_SCALE", "MFMA"), shape.OpcodeName)
                 # "_f" # a # "_f" # b;
}

// RDNA. One intrinsic serves several ways of laying matrices out in a wave, and its types tell
// which. Where the factors are repeated, a lane holds a whole row of A and a whole column of B, and
// each number of D has a register to itself.
class WmmaLayout<int lanes, bit repeatsFactors> {
  int Lanes = lanes;
  bit RepeatsFactors = repeatsFactors;
  list<SubtargetFeature> Requires =
      [!if(repeatsFactors, Wmma256b, Wmma128b), !if(!eq(lanes, 32), Wave32, Wave64)];
}
foreach lanes = [64, 32] in {
  def RepeatedWmma#lanes : WmmaLayout<lanes, true>;
  def SpreadWmma#lanes : WmmaLayout<lanes, false>;
}
defvar RepeatedLayouts = [RepeatedWmma64, RepeatedWmma32];
defvar SpreadLayouts = [SpreadWmma64, SpreadWmma32];

// A tied shape keeps the halves of C's registers that it does not use.
class WmmaShape<MatrixFormat result, MatrixFormat a, MatrixFormat b, int depth,
                list<WmmaLayout> layouts, bit isSparse = false, bit isTied = false>
    : MatrixShape<!if(isSparse, "swmmac", "wmma"), result, a, b, 16, depth, isSparse, "_",
                  !if(isTied, "_tied", "")> {
  list<WmmaLayout> Layouts = layouts;
  bit IsTied = isTied;
  // Its intrinsic says which half of each register holds C and D.
  bit ChoosesHalf = !and(!eq(result.Size, 16), !not(isSparse));
}

// The bits of A, B and D in one lane.
class WmmaSizes<WmmaShape shape, WmmaLayout layout> {
  defvar sharers = !if(layout.RepeatsFactors, 1, !div(layout.Lanes, 16));
  defvar ofB = !div(!mul(shape.Depth, shape.B.Size), sharers);
  list<int> Factors = !foreach(size, [!div(ofB, !if(shape.IsSparse, 2, 1)), ofB],
                               !if(!lt(size, 32), 32, size));
  int Result = !div(!mul(256, !if(layout.RepeatsFactors, 32, shape.Result.Size)), layout.Lanes);
}

// The opcode whose D is C ("twoaddr") or is not ("threeaddr"). Rules and meanings name that of a
// shape's first layout, and the others replace it.
class WmmaName<WmmaShape shape, string addresses, WmmaLayout layout = shape.Layouts[0]> {
  string Value = shape.OpcodeName # !if(layout.RepeatsFactors,
    "_" # addresses # "_w" # layout.Lanes, "_w" # layout.Lanes # "_" # addresses);
}
class WmmaAddresses<WmmaShape shape> {
  list<string> Value =
      !if(!or(shape.IsSparse, shape.IsTied), ["twoaddr"], ["twoaddr", "threeaddr"]);
}

// Each shape of the spread layouts has a sparse one of twice the depth.
multiclass Wmmas<MatrixFormat result, MatrixFormat a, MatrixFormat b, int depth,
                 bit isNew = false> {
  let Requires = !if(isNew, [Wmma128b], [WmmaInsts]) in
    def _Dense : WmmaShape<result, a, b, depth,
                           !if(isNew, SpreadLayouts, RepeatedLayouts # SpreadLayouts)>;
  let Requires = [SwmmacInsts] in
    def _Sparse : WmmaShape<result, a, b, !mul(depth, 2), SpreadLayouts, isSparse = true>;
}

defset list<WmmaShape> WmmaShapes = {
  foreach half = [MatrixF16, MatrixBf16] in {
    defm Wmma_f32_#half.Name : Wmmas<MatrixF32, half, half, 16>;
    defm Wmma_#half.Name : Wmmas<half, half, half, 16>;
    let Requires = [Wmma256b] in
      def Wmma_#half.Name#_Tied : WmmaShape<half, half, half, 16, RepeatedLayouts, isTied = true>;
  }
  defm WmmaIu8 : Wmmas<MatrixI32, MatrixIu8, MatrixIu8, 16>;
  defm WmmaIu4 : Wmmas<MatrixI32, MatrixIu4, MatrixIu4, 16>;
  defm WmmaDeepIu4 : Wmmas<MatrixI32, MatrixIu4, MatrixIu4, 32, isNew = true>;
  foreach a = EightBitFloats in
    foreach b = EightBitFloats in
      defm Wmma_#a.Name#_#b.Name : Wmmas<MatrixF32, a, b, 16, isNew = true>;
}

#endif
