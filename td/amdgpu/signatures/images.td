// Images and rays. Each image intrinsic is listed with 32-bit scalars. The rules that lay out data and
// addresses are shared, so one intrinsic of each kind stands for the other sizes, channels and banks.

include "signatures/common.td"

// The data has type 0, and the coordinates type 1. The immediates are `dmask`, unless it is an atomic,
// and whether to report a failed fetch.
class ImageSignature<list<Opcode> ops, list<TypeSource> data, list<TypeSource> coordinates,
                     dag inputs> : Signature<ops, [data, coordinates]> {
  let Inputs = !con(inputs, (ins imm, 0));
  let Accesses = [SameType];
}
class TexelSignature<list<ImageIntrinsic> ops, int length, dag front, list<TypeSource> data,
                     list<TypeSource> coordinates = [s32]>
    : ImageSignature<ops, data, coordinates,
                     !con(front, Times<length, (ins type1)>.Dag, (ins v8s32))>;

class OfLength<list<ImageIntrinsic> ops, int length> {
  list<ImageIntrinsic> All = !filter(op, ops, !eq(op.AddressLength, length));
}

defvar SamplerInputs = (ins v8s32, v4s32, 0);
let MixesBanks = false in {
  foreach length = 1...4 in {
    let Immediates = [[1]] in
      def : TexelSignature<OfLength<ImageLoads, length>.All, length, (ins imm), [v4s32]>;
    let Immediates = [[15]] in
      def : TexelSignature<OfLength<ImageStores, length>.All, length, (ins type0, imm), [v4s32]>;
    def : TexelSignature<OfLength<ImageAtomics, length>.All, length, (ins type0), [s32]>;
    def : TexelSignature<OfLength<ImageCompareSwaps, length>.All, length, (ins type0, type0), [s32]>;
  }
  let Immediates = [[1]] in
    foreach length = 1...13 in
      def : ImageSignature<OfLength<ImageSamples, length>.All, [v4s32], [s32],
                           !con((ins imm), Times<length, (ins type1)>.Dag, SamplerInputs)>;
}

// Other sizes of address. The gradients have type 2, and the bias type 3.
let Immediates = [[1]] in {
  foreach op = [int_amdgcn_image_load_1d, int_amdgcn_image_load_3d, int_amdgcn_image_load_mip_3d] in
    def : TexelSignature<[op], op.AddressLength, (ins imm), [v4s32], [s16]>;

  foreach op = [int_amdgcn_image_sample_c_b_cl_o_2d, int_amdgcn_image_sample_c_d_cl_o_3d,
                int_amdgcn_image_sample_cd_1d, int_amdgcn_image_sample_d_2d_nortn] in {
    defvar address = op.Address;
    defvar gradients = !mul(address.Gradients, 2);
    defvar modifiers = !foldl((ins), !range(address.Modifiers), all, i,
                              !con(all, !if(!eq(i, address.Bias), (ins type3), (ins s32))));
    def : ImageSignature<[op], [], [], !con(
        (ins imm), modifiers, Times<gradients, (ins type2)>.Dag,
        Times<!sub(!sub(address.Length, address.Modifiers), gradients), (ins type1)>.Dag,
        SamplerInputs)> {
      let Types = [[v4s32], [s16, s32], [s16, s32], [s16, s32]];
    }
  }
}

// Other channels, and a status.
defvar ChannelMasks = [0, 1, 5, 7, 15];
foreach status = [0, 1] in
  let Results = !if(status, (outs type0, s32), (outs type0)) in {
    let Immediates = !foreach(dmask, ChannelMasks, [dmask, status]) in
      def : TexelSignature<[int_amdgcn_image_load_1d], 1, (ins imm), ChannelTypes>;
    let Immediates = [[2, status]] in {
      def : TexelSignature<[int_amdgcn_image_msaa_load_2dmsaa], 3, (ins imm), [v4s32, v4s16]>;
      def : ImageSignature<[int_amdgcn_image_sample_2d, int_amdgcn_image_gather4_2d], [v4s32, v4s16],
                           [s32], !con((ins imm, type1, type1), SamplerInputs)>;
    }
  }
let Immediates = !foreach(dmask, ChannelMasks, [dmask]) in
  def : TexelSignature<[int_amdgcn_image_store_1d], 1, (ins type0, imm), ChannelTypes>;
def : TexelSignature<[int_amdgcn_image_atomic_add_2d], 2, (ins type0), [s64], [s16, s32]>;
def : TexelSignature<[int_amdgcn_image_atomic_cmpswap_2d], 2, (ins type0, type0), [s64]>;
def : TexelSignature<[int_amdgcn_image_atomic_pk_add_f16_2d], 2, (ins type0), [v2s16, v4s16]>;

let Accesses = [SameType] in {
  def : IntrinsicSignature<["image_bvh_intersect_ray"],
                           [[v4s32], [s32, s64], [s32], [v3s32], [v3s16, v3s32]]>;
  foreach each = [["bvh_dual", "v2s32"], ["bvh8", "s32"]] in
    def : IntrinsicSignature<["image_"#each[0]#"_intersect_ray"],
      [[VectorType<10, s32>], [v3s32], [s64], [s32], [s8], [!cast<Type>(each[1])], [v4s32]]>;
}
let Accesses = [s32], Immediates = [[1]] in
  foreach stack = RayStackNames in
    def : Signature<[!cast<Opcode>(stack.Intrinsic)],
                    [[ScalarType<!mul(stack.Popped, 32)>], [s32], [VectorType<stack.Pushed, s32>]]>;
