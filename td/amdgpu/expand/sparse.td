// The index of a sparse matrix multiply-add is as wide as its shape needs, often 8 or 16 bits. The
// instruction takes whole registers, and ignores the rest of them.

include "prelude/limbs.td"

foreach intrinsic = SparseWmmas in {
  defvar params = intrinsic.ParamTypes;
  defvar names = !foreach(i, !range(params), !if(!eq(params[i], type3), "index", "input"#i));
  defvar call = !dag(intrinsic, ?, names);
  defvar size = intrinsic.IndexType.Size;

  def ResizeIndexOf_#intrinsic : Lowering<call,
    (do (assign $index, (AnyResize $index, size)), call)>;
}

def ResizeSparseIndex : Step {
  let Lower = true;
}
foreach index = [s32, s64] in {
  def SparseIndexIs_#index : Step {
    let Types = [[], [], [], [index]];
    let Legal = true;
  }
  def SparseWmmaLegality_#index : Legality {
    let Intrinsics = !filter(intrinsic, SparseWmmas, !eq(intrinsic.IndexType, index));
    let Steps = [!cast<Step>("SparseIndexIs_"#index), ResizeSparseIndex];
  }
}
