// Image instructions. An operation, such as IMAGE_SAMPLE_C_L, comes with every size of data and of
// address in every encoding, some 15,000 opcodes in all. So the operations are stems, and the rest
// are shapes: Sample_V4_V2_gfx12 yields four dwords from an address of two.

include "instructions/mubuf.td"
include "intrinsics/images.td"

// The address is scattered over at most `registers` registers, of which the last starts a tuple.
// select/images.td says what the immediates are.
class ImageEncoding<string suffix, int registers, list<string> immediates,
                    list<SubtargetFeature> requires, list<SubtargetFeature> unless = []> {
  string Suffix = suffix;
  int Registers = registers;
  list<string> Immediates = immediates;
  list<SubtargetFeature> Requires = requires;
  list<SubtargetFeature> Unless = unless;
}
defvar RdnaImageImmediates = ["dmask", "dim", "unorm", "cpol", "r128", "a16", "tfe", "lwe"];
defset list<ImageEncoding> ImageEncodings = {
  def VegaImages : ImageEncoding<"", 1, ["dmask", "unorm", "cpol", "a16", "tfe", "lwe", "da"],
                                 [ImageInsts], [Gfx90aInsts, Gfx10Insts]>;
  def Cdna2Images : ImageEncoding<"_gfx90a", 1, ["dmask", "unorm", "cpol", "a16", "lwe", "da"],
                                  [ImageInsts, Gfx90aInsts]>;
  def Rdna2Images : ImageEncoding<"_gfx10", 1, RdnaImageImmediates, [Gfx10Insts], [Gfx11Insts]>;
  def Rdna2NsaImages
      : ImageEncoding<"_nsa_gfx10", 12, RdnaImageImmediates, [NsaEncoding], [Gfx11Insts]>;
  def Rdna3Images : ImageEncoding<"_gfx11", 1, RdnaImageImmediates, [Gfx11Insts], [Gfx12Insts]>;
  def Rdna3NsaImages
      : ImageEncoding<"_nsa_gfx11", 5, RdnaImageImmediates, [NsaEncoding, Gfx11Insts],
                      [Gfx12Insts]>;
  def Rdna4Images : ImageEncoding<"_gfx12", 4, RdnaImageImmediates, [Gfx12Insts]>;
}

// The shapes whose names start with `name`: one for each of these sizes of data, where 0 is none,
// and for each size of address up to `addresses`.
class ImageShapes<string name, list<int> data, int addresses,
                  list<ImageEncoding> encodings = ImageEncodings> {
  string Name = name;
  list<int> Data = data;
  int Addresses = addresses;
  list<ImageEncoding> Encodings = encodings;
  bit Yields = true;
  bit TakesData = false;
  bit HasSampler = false;
  bit HasD16 = true;
  bit Loads = true;
  bit Stores = false;
  // On RDNA 4, only what goes through the sampler's encoding keeps `unorm` and `lwe`.
  bit SamplerEncoded = HasSampler;
}
defvar RdnaImageEncodings = !listremove(ImageEncodings, [VegaImages, Cdna2Images]);
defset list<ImageShapes> AllImageShapes = {
  let HasSampler = true in {
    def SampleShapes : ImageShapes<"Sample", [1, 2, 3, 4, 5], 12>;
    let Yields = false, Stores = true in
      def SampleNoReturnShapes : ImageShapes<"Sample_nortn", [0], 12, RdnaImageEncodings>;
    let HasD16 = false, Loads = false in
      def LodShapes
          : ImageShapes<"Lod", [1, 2, 3, 4, 5], 3, !listremove(ImageEncodings, [Cdna2Images])>;
  }
  let HasD16 = false, Loads = false in
    def ResInfoShapes : ImageShapes<"ResInfo", [1, 2, 3, 4, 5], 2>;
  def TexelLoadShapes : ImageShapes<"TexelLoad", [1, 2, 3, 4, 5], 4>;
  let SamplerEncoded = true in
    def MsaaLoadShapes
        : ImageShapes<"MsaaLoad", [2, 3, 4, 5], 4, [Rdna3Images, Rdna3NsaImages, Rdna4Images]>;
  let TakesData = true, Stores = true in {
    let Yields = false, Loads = false in
      def TexelStoreShapes : ImageShapes<"TexelStore", [1, 2, 3, 4], 4>;
    let HasD16 = false in {
      def TexelAtomicShapes : ImageShapes<"TexelAtomic", [1, 2, 4], 4>;
      let Yields = false in
        def TexelAtomicNoReturnShapes : ImageShapes<"TexelAtomic_NORTN", [1, 2, 4], 4>;
    }
  }
}

class ImageShapeName<ImageShapes shapes, ImageEncoding encoding, int data, int address> {
  defvar isVegaAtomic = !and(!eq(encoding, VegaImages), shapes.TakesData, shapes.Loads);
  string Name = shapes.Name#!if(data, "_V"#data, "")#"_V"#address
                #!if(isVegaAtomic, "_vi", encoding.Suffix);
}

// The sizes of address that are ever selected. One dword needs no scattering. CDNA 2 has only plain
// samples, and pads one dword to a pair, which is all that makes a query's address longer.
class ImageAddressSizes<ImageShapes shapes, ImageEncoding encoding> {
  defvar padded = !eq(encoding, Cdna2Images);
  defvar scattered = !or(!eq(encoding, Rdna2NsaImages), !eq(encoding, Rdna3NsaImages));
  defvar most = !cond(!and(padded, shapes.HasSampler): 3,
                      !and(!not(padded), !eq(shapes, ResInfoShapes)): 1,
                      true: shapes.Addresses);
  list<int> Sizes = !range(!if(!or(padded, scattered), 2, 1), !add(most, 1));
}

class ImageAddressOperands<int registers, int size> {
  defvar singles = !sub(!if(!lt(size, registers), size, registers), 1);
  dag Dag = !dag(ins, !listsplat(VGPR_32, singles) # [VgprDwords<!sub(size, singles)>.Class],
                 !foreach(i, !range(!add(singles, 1)), "vaddr"#i));
}

foreach shapes = AllImageShapes in
  foreach encoding = shapes.Encodings in {
    defvar immediates = !if(!and(!eq(encoding, Rdna4Images), !not(shapes.SamplerEncoded)),
                            !listremove(encoding.Immediates, ["unorm", "lwe"]), encoding.Immediates)
                        # !if(shapes.HasD16, ["d16"], []<string>);
    defvar rest = !con((ins SReg_256_XNULL:$srsrc),
                       !if(shapes.HasSampler, (ins SReg_128_XNULL:$ssamp), (ins)),
                       !dag(ins, !listsplat(imm, !size(immediates)), immediates),
                       (ins unknown:$stem));
    foreach address = ImageAddressSizes<shapes, encoding>.Sizes in {
      defvar inputs = !con(ImageAddressOperands<encoding.Registers, address>.Dag, rest);
      foreach data = shapes.Data in
        def ImageShapeName<shapes, encoding, data, address>.Name : Instruction {
          defvar tuple = VgprDwords<!if(data, data, 1)>.Class;
          let OutOperandList = !if(shapes.Yields, (outs tuple:$vdst), (outs));
          let InOperandList = !if(shapes.TakesData, !con((ins tuple:$vdata), inputs), inputs);
          let Constraints = !if(!and(shapes.Yields, shapes.TakesData), "$vdst = $vdata", "");
          let Uses = [EXEC];
          let Requires = encoding.Requires;
          let Unless = encoding.Unless;
          let mayLoad = shapes.Loads;
          let mayStore = shapes.Stores;
        }
    }
  }

// The instruction IMAGE_`name`, which the intrinsics called `intrinsic` name in these dimensions.
class ImageOperation<string intrinsic, string shapes, list<Dimension> dimensions,
                     string name = !toupper(intrinsic)> {
  string Name = name;
  string Shapes = shapes;
  defvar samples = !eq(!find(intrinsic, "sample"), 0);
  bit HasGradients = !and(samples, !ge(!find(intrinsic, "d"), 0));
  list<Intrinsic> Intrinsics = !listflatten(!foreach(ending, !if(samples, ["", "_nortn"], [""]),
    !foreach(dim, dimensions,
             !cast<Intrinsic>("int_amdgcn_image_"#intrinsic#"_"#dim.Name#ending))));
  list<SubtargetFeature> Requires = !head(Intrinsics).Requires;
}
defvar SampleModifiers = !listflatten(!listflatten(!foreach(compare, ["", "_c"],
  !foreach(level, ImplicitLevels # ExplicitLevels # FineGradients # CoarseGradients,
    !foreach(offset, ["", "_o"], compare#level#offset)))));
defvar ImageOperations = !listconcat(
  !foreach(name, SampleModifiers, ImageOperation<"sample"#name, "Sample", SampleDimensions>),
  !foreach(name, !filter(name, SampleModifiers, !lt(!find(name, "d"), 0)),
           ImageOperation<"gather4"#name, "Sample", GatherDimensions>),
  !foreach(name, ImageAtomicNames, ImageOperation<"atomic_"#name, "TexelAtomic", AllDimensions>),
  [ImageOperation<"load", "TexelLoad", AllDimensions>,
   ImageOperation<"load_mip", "TexelLoad", SampleDimensions>,
   ImageOperation<"store", "TexelStore", AllDimensions>,
   ImageOperation<"store_mip", "TexelStore", SampleDimensions>,
   ImageOperation<"msaa_load_x", "TexelLoad", MsaaDimensions>,
   ImageOperation<"msaa_load", "MsaaLoad", MsaaDimensions>,
   ImageOperation<"getlod", "Lod", SampleDimensions, "GET_LOD">,
   ImageOperation<"getresinfo", "ResInfo", AllDimensions, "GET_RESINFO">]);

// `_G16` takes gradients as halves.
foreach operation = ImageOperations in {
  let Requires = operation.Requires in
    def IMAGE_#operation.Name : Stem<operation.Shapes>;
  if operation.HasGradients then
    let Requires = operation.Requires # [G16] in
      def IMAGE_#operation.Name#_G16 : Stem<operation.Shapes>;
}

// What an image opcode becomes as it gets banks, so that its scalar inputs are in fixed places.
// `halves` is 1 for D16. The data, `dmask` and the address follow, where the intrinsic has them.
defvar ImageAccessOperands = (ins unknown:$operation, imm:$dim, imm:$unorm, imm:$texfail, imm:$aux,
                                  imm:$flags, imm:$halves, variable_ops);
let mayLoad = true, mayStore = true, isNeverUniform = true in {
  def G_AMDGPU_IMAGE_ACCESS
      : GenericInstruction<(outs variable_ops), !con((ins type0:$rsrc), ImageAccessOperands)>;
  def G_AMDGPU_IMAGE_SAMPLE : GenericInstruction<(outs variable_ops),
    !con((ins type0:$rsrc, type1:$sampler), ImageAccessOperands)>;
}
