// Images, and rays.
//
// An image intrinsic's operands are, in order:
//   - the data of a store or an atomic
//   - except for an atomic, `dmask`, with a bit for each channel that is read or written
//   - the address: one scalar for each modifier, gradient and coordinate
//   - the resource; for a sample also the sampler, and whether coordinates are unnormalised
//   - whether to report a fetch from memory that is not resident, and the cache policy

#ifndef AMDGPU_IMAGE_INTRINSICS
#define AMDGPU_IMAGE_INTRINSICS

include "intrinsics/buffers.td"

// `coordinates` counts a face, a slice and a fragment too. `gradients` is how many have a
// derivative. `number` is the hardware's.
class Dimension<string name, int number, int coordinates, int gradients = 0> {
  string Name = name;
  int Number = number;
  int Coordinates = coordinates;
  int Gradients = gradients;
}
defvar GatherDimensions
    = [Dimension<"2d", 1, 2, 2>, Dimension<"cube", 3, 3, 2>, Dimension<"2darray", 5, 3, 2>];
defvar SampleDimensions = GatherDimensions
    # [Dimension<"1d", 0, 1, 1>, Dimension<"3d", 2, 3, 3>, Dimension<"1darray", 4, 2, 1>];
defvar MsaaDimensions = [Dimension<"2dmsaa", 6, 3>, Dimension<"2darraymsaa", 7, 4>];
defvar AllDimensions = SampleDimensions # MsaaDimensions;

// `params` are those before the address, which has `scalars` operands.
class ImageIntrinsic<Dimension dim, int scalars, list<Operand> results, list<Operand> params,
                     list<IntrinsicProperty> properties, list<SubtargetFeature> requires = []>
    : Intrinsic<results, !listconcat(params, [variable_ops]), properties> {
  let Requires = !listconcat([ImageInsts], requires);
  Dimension Dim = dim;
  int AddressLength = scalars;
}

class ImageRead<Dimension dim, int scalars, list<IntrinsicProperty> properties,
                list<SubtargetFeature> requires = [], list<Operand> results = DataAndStatus>
    : ImageIntrinsic<dim, scalars, results, [imm], properties, requires> {
  // It yields one channel of four texels, whatever `dmask` is.
  bit Gathers = false;
  // It tells about the image rather than reading texels.
  bit Queries = false;
}

defset list<ImageRead> ImageLoads = {
  foreach dim = AllDimensions in {
    def int_amdgcn_image_load_#dim.Name : ImageRead<dim, dim.Coordinates, [IntrReadMem]>;
    let Queries = true in
      def int_amdgcn_image_getresinfo_#dim.Name : ImageRead<dim, 1, [IntrNoMem]>;
  }
  foreach dim = SampleDimensions in
    def int_amdgcn_image_load_mip_#dim.Name
        : ImageRead<dim, !add(dim.Coordinates, 1), [IntrReadMem]>;
  foreach dim = MsaaDimensions in {
    def int_amdgcn_image_msaa_load_x_#dim.Name
        : ImageRead<dim, dim.Coordinates, [IntrReadMem], [Gfx10ImageInsts]>;
    let Gathers = true in
      def int_amdgcn_image_msaa_load_#dim.Name
          : ImageRead<dim, dim.Coordinates, [IntrReadMem], [Gfx11Insts]>;
  }
}

defset list<ImageIntrinsic> ImageStores = {
  foreach dim = AllDimensions in
    def int_amdgcn_image_store_#dim.Name
        : ImageIntrinsic<dim, dim.Coordinates, [], [type0, imm], [IntrWriteMem]>;
  foreach dim = SampleDimensions in
    def int_amdgcn_image_store_mip_#dim.Name
        : ImageIntrinsic<dim, !add(dim.Coordinates, 1), [], [type0, imm], [IntrWriteMem]>;
}

multiclass ImageAtomic<int inputs = 1, list<SubtargetFeature> requires = []> {
  foreach dim = AllDimensions in
    let isNeverUniform = true in
      def _#dim.Name
          : ImageIntrinsic<dim, dim.Coordinates, [type0], !listsplat(type0, inputs), [],
                           requires>;
}
defvar IntegerImageAtomics
    = ["swap", "add", "sub", "smin", "umin", "smax", "umax", "and", "or", "xor", "inc", "dec"];
defvar Rdna2ImageAtomics = ["fmin", "fmax"];
defvar Rdna4ImageAtomics = ["add_flt", "min_flt", "max_flt", "pk_add_f16", "pk_add_bf16"];
defvar ImageAtomicNames = IntegerImageAtomics # Rdna2ImageAtomics # Rdna4ImageAtomics # ["cmpswap"];
defset list<ImageIntrinsic> ImageAtomics = {
  foreach name = IntegerImageAtomics in
    defm int_amdgcn_image_atomic_#name : ImageAtomic;
  foreach name = Rdna2ImageAtomics in
    defm int_amdgcn_image_atomic_#name : ImageAtomic<requires = [Gfx10ImageInsts]>;
  foreach name = Rdna4ImageAtomics in
    defm int_amdgcn_image_atomic_#name : ImageAtomic<requires = [Gfx12Insts]>;
}
defset list<ImageIntrinsic> ImageCompareSwaps = {
  defm int_amdgcn_image_atomic_cmpswap : ImageAtomic<2>;
}

// A sample's name spells its modifiers: a depth to compare with (c), how the level of detail is
// chosen, and a texel offset (o). The level comes from neighbouring lanes unless it is given (l),
// is zero (lz), or follows from gradients (d, or cd for coarse ones). It can be biased (b) and
// clamped (cl).
defvar ImplicitLevels = ["", "_cl", "_b", "_b_cl"];
defvar ExplicitLevels = ["_l", "_lz"];
defvar FineGradients = ["_d", "_d_cl"];
defvar CoarseGradients = ["_cd", "_cd_cl"];

class IsAmong<string name, list<string> names> {
  bit Holds = !not(!empty(!filter(other, names, !eq(other, name))));
}

// Its address is the offset, the bias, the depth, the gradients by x and then by y, the
// coordinates, and the level or the clamp.
class SampleAddress<Dimension dim, string compare = "", string level = "", string offset = ""> {
  Dimension Dim = dim;
  defvar offsets = !if(!empty(offset), 0, 1);
  defvar biased = IsAmong<level, ["_b", "_b_cl"]>.Holds;
  // How many scalars come before the gradients, and which is the bias; -1 if none is.
  int Modifiers = !add(offsets, biased, !if(!empty(compare), 0, 1));
  int Bias = !if(biased, offsets, -1);
  int Gradients = !if(IsAmong<level, FineGradients # CoarseGradients>.Holds, dim.Gradients, 0);
  defvar hasLevel = IsAmong<level, ["_l", "_cl", "_b_cl", "_d_cl", "_cd_cl"]>.Holds;
  int Length = !add(Modifiers, !mul(Gradients, 2), dim.Coordinates, hasLevel);
}

class ImageSample<SampleAddress address, list<Operand> results, list<IntrinsicProperty> properties,
                  list<SubtargetFeature> requires>
    : ImageRead<address.Dim, address.Length, properties, requires, results> {
  SampleAddress Address = address;
}

defset list<ImageSample> ImageSamples = {
  foreach dim = SampleDimensions in
    let Queries = true in
      def int_amdgcn_image_getlod_#dim.Name
          : ImageSample<SampleAddress<dim>, DataAndStatus, [IntrNoMem], [ExtendedImageInsts]>;

  foreach compare = ["", "_c"] in
    foreach offset = ["", "_o"] in {
      foreach level = ImplicitLevels # ExplicitLevels # FineGradients # CoarseGradients in {
        defvar name = compare#level#offset;
        defvar lanes = !if(IsAmong<level, ImplicitLevels>.Holds, [IntrConvergent],
                           []<IntrinsicProperty>);
        defvar requires = !cond(!empty(name): []<SubtargetFeature>,
                                IsAmong<level, CoarseGradients>.Holds: [LegacySampleInsts],
                                true: [ExtendedImageInsts]);
        foreach dim = SampleDimensions in {
          defvar address = SampleAddress<dim, compare, level, offset>;
          def "int_amdgcn_image_sample"#name#"_"#dim.Name
              : ImageSample<address, DataAndStatus, !listconcat([IntrReadMem], lanes), requires>;
          // It only brings the texels into the cache.
          def "int_amdgcn_image_sample"#name#"_"#dim.Name#"_nortn"
              : ImageSample<address, [], lanes, !listconcat([Gfx10Insts], requires)>;
        }
      }

      foreach level = ImplicitLevels # ExplicitLevels in {
        defvar name = compare#level#offset;
        defvar lasting = !or(!empty(offset), IsAmong<name, ["_o", "_lz_o", "_c_lz_o"]>.Holds);
        foreach dim = GatherDimensions in
          let Gathers = true in
            def "int_amdgcn_image_gather4"#name#"_"#dim.Name
                : ImageSample<SampleAddress<dim, compare, level, offset>, DataAndStatus,
                              [IntrReadMem], [!if(lasting, ExtendedImageInsts, LegacySampleInsts)]>;
      }
    }
}

// Tests a ray against a node of a bounding volume hierarchy. It takes the node, the ray's extent,
// origin, direction and inverse direction, and the resource.
let Requires = [BvhInsts] in
  def int_amdgcn_image_bvh_intersect_ray
      : Intrinsic<[type0], [type1, type2, type3, type4, type4, type0], [IntrReadMem]>;

// These take a base, the extent, a mask of instances, the origin, the direction, the offsets of two
// nodes or of one, and the resource. They also yield the origin and direction within an instance.
let Requires = [BvhDualAndBvh8Insts] in
  foreach name = ["bvh_dual", "bvh8"] in
    def int_amdgcn_image_#name#_intersect_ray : Intrinsic<[type0, type1, type1],
      [type2, type3, type4, type1, type1, type5, type6], [IntrReadMem]>;

#endif
