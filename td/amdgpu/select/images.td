// Images. The intrinsic tells the stem, and the operands the shape.

#ifndef AMDGPU_SELECT_IMAGES
#define AMDGPU_SELECT_IMAGES

include "select/buffers.td"

def ImageStemOf : Function<(ins symbol:$intrinsic, boolean:$g16),
  !foldl((match $intrinsic), ImageOperations, arms, operation,
    !con(arms, (match operation.Intrinsics,
      !if(operation.HasGradients,
          (choose $g16, !cast<Stem>("IMAGE_"#operation.Name#"_G16"),
                        !cast<Stem>("IMAGE_"#operation.Name)),
          (do !cast<Stem>("IMAGE_"#operation.Name))))))>;

def TotalDwords : Function<(ins values:$registers),
  (do 0:$total,
      (repeat (length $registers):$i,
        (assign $total, (add $total, (LimbCount (at $registers, $i))))),
      $total)>;

// A position in ImageEncodings.
def ImageEncodingOf : Function<(ins values:$address),
  (choose Gfx12Insts, 6,
    (choose Gfx10Insts, (add (choose Gfx11Insts, 4, 2), (choose (eq (length $address), 1), 0, 1)),
      (choose Gfx90aInsts, 1, 0)))>;

// `controls` are the immediates of a G_AMDGPU_IMAGE_ACCESS: see instructions/images.td.
defvar ImageTexfail = (imm_at $controls, 2);
defvar ImageAux = (imm_at $controls, 3);
defvar ImageHalves = (imm_at $controls, 5);

// `dmask` picks channels and `unorm` tells that coordinates count texels. Before RDNA, `da` tells
// that the last coordinate is a slice or a face. `a16` makes halves of the address, `r128` shortens
// the resource, and `tfe` and `lwe` ask for a status, of residency and of the level of detail.
def ImageImmediates : Function<
  (ins values:$controls, integer:$dmask, integer:$cpol, boolean:$samplerEncoded),
  (do (imm_at $controls, 0):$dim, (imm_at $controls, 1):$unorm,
      (bit_and ImageTexfail, 1):$tfe, (bit_and (shr ImageTexfail, 1), 1):$lwe,
      (sub 0, (bit_and (imm_at $controls, 4), 1)):$a16,
      (choose (and Gfx12Insts, (not $samplerEncoded)),
        (do (require (eq $lwe, 0), "only its samples can warn about the level of detail"),
            (operands $dmask, $dim, $cpol, 0, $a16, $tfe)),
        (choose Gfx10Insts, (operands $dmask, $dim, $unorm, $cpol, 0, $a16, $tfe, $lwe),
          (operands $dmask, $unorm, $cpol, $a16, (choose Gfx90aInsts, (join), (operands $tfe)),
                    $lwe, (choose (and (ge $dim, 3), (ne $dim, 6)), -1, 0)))))>;

// A place for each encoding, size of data and size of address, in that order. Where there is no
// such shape, which is never asked for, the place holds another.
class ImageShapeRow<ImageShapes shapes, ImageEncoding encoding, int data> {
  defvar sizes = !if(!empty(!filter(each, shapes.Encodings, !eq(each, encoding))), []<int>,
                     ImageAddressSizes<shapes, encoding>.Sizes);
  list<Instruction> Opcodes = !foreach(address, !range(1, !add(shapes.Addresses, 1)),
    !cast<Instruction>(!if(!empty(!filter(size, sizes, !eq(size, address))),
                           ImageShapeName<shapes, Rdna4Images, data, 1>.Name,
                           ImageShapeName<shapes, encoding, data, address>.Name)));
}
class ImageShapeTable<ImageShapes shapes> {
  list<Instruction> Opcodes = !listflatten(!listflatten(!foreach(encoding, ImageEncodings,
    !foreach(data, shapes.Data, ImageShapeRow<shapes, encoding, data>.Opcodes))));
}

// Builds the shape whose data is entry `$size` of the sizes. On CDNA 2 an address starts at an even
// register, even if it is one dword. Only the assembler counts them there.
foreach shapes = AllImageShapes in
  def Build#shapes : Function<
    (ins symbol:$stem, integer:$size, values:$data, values:$given, values:$resources,
         values:$controls, integer:$dmask, integer:$cpol),
    (do (choose (and Gfx90aInsts, (eq (TotalDwords $given), 1)),
                (s64 (G_ANYEXT (at (Limbs (at $given, 0)), 0))), $given):$address,
        (one_of
          (add (mul (add (mul (ImageEncodingOf $address), !size(shapes.Data)), $size),
                    shapes.Addresses),
               (sub (TotalDwords $address), 1)),
          ImageShapeTable<shapes>.Opcodes, $data, $address, $resources,
          (ImageImmediates $controls, $dmask, $cpol, (eq shapes.SamplerEncoded, 1)),
          !if(shapes.HasD16, (operands (sub 0, ImageHalves)), (join)), $stem))>;

// How many dwords hold this many channels.
def ImageDataDwords : Function<(ins integer:$channels, values:$controls),
  (choose (eq ImageHalves, 0), $channels, (div (add $channels, 1), 2))>;

class ImageFunction<dag body>
    : Function<(ins symbol:$stem, values:$front, values:$resources, values:$controls), body>;

// The instruction has as much data as `dmask` says, whatever the intrinsic's type is.
class ImageReading<Function build, dag channels = (max (ChannelCount $dmask), 1), int least = 1>
    : ImageFunction<
  (do (imm_at $front, 0):$dmask,
      (add (ImageDataDwords channels, $controls), (choose (eq (bit_and ImageTexfail, 3), 0), 0, 1))
        :$dwords,
      (TupleAsResult (build $stem, (sub $dwords, least), (join), (ItemsFrom $front, 1), $resources,
                            $controls, $dmask, (CachePolicyOf ImageAux))))>;
def SelectSampleWithResult : ImageReading<BuildSampleShapes>;
def SelectGather : ImageReading<BuildSampleShapes, (do 4)>;
def SelectLod : ImageReading<BuildLodShapes>;
def SelectResInfo : ImageReading<BuildResInfoShapes>;
def SelectTexelLoad : ImageReading<BuildTexelLoadShapes>;
def SelectMsaaLoad : ImageReading<BuildMsaaLoadShapes, (do 4), 2>;

// A sample with no result only fills the cache. LLVM's assembler takes it for an atomic, and
// refuses any `dmask` but 1, 3 and 15.
def SelectSample : ImageFunction<
  (choose (eq (length (results)), 0),
    (do (imm_at $front, 0):$dmask,
        (BuildSampleNoReturnShapes $stem, 0, (join), (ItemsFrom $front, 1), $resources, $controls,
          (choose (lt $dmask, 4), (bit_or $dmask, 1), 15), (CachePolicyOf ImageAux))),
    (SelectSampleWithResult $stem, $front, $resources, $controls))>;

def SelectTexelStore : ImageFunction<
  (do (at $front, 0):$data, (imm_at $front, 1):$dmask,
      (ImageDataDwords (max (ChannelCount $dmask), 1), $controls):$dwords,
      (require (eq (bit_and ImageTexfail, 3), 0), "a store has no status"),
      (BuildTexelStoreShapes $stem, (sub $dwords, 1),
        (choose (eq (LimbCount $data), $dwords), $data, (VectorOf (FitDwords $data, $dwords))),
        (ItemsFrom $front, 2), $resources, $controls, $dmask, (CachePolicyOf ImageAux)))>;

// An atomic's `dmask` has a bit for each dword of its data.
class ImageAtomicBuild<Function build, int returns> {
  dag Dag = (build $stem, (log2 $dwords), $data, (ItemsFrom $front, 1), $resources, $controls,
                   (sub (shl 1, $dwords), 1), (AtomicPolicyOf ImageAux, returns));
}
def SelectTexelAtomic : ImageFunction<
  (do (at $front, 0):$data, (LimbCount $data):$dwords,
      (require (eq (bit_and ImageTexfail, 3), 0), "an atomic has no status"),
      (choose (OldValueIsUsed), (TupleAsResult ImageAtomicBuild<BuildTexelAtomicShapes, 1>.Dag),
        (do ImageAtomicBuild<BuildTexelAtomicNoReturnShapes, 0>.Dag, (UnusedResult))))>;

// An arm for the stems with these shapes whose names have `word`.
class ImageArm<string shapes, Function select, string word = ""> {
  dag Dag = (match
    !listflatten(!foreach(operation,
      !filter(each, ImageOperations,
              !and(!eq(each.Shapes, shapes), !ge(!find(each.Name, word), 0))),
      !foreach(ending, !if(operation.HasGradients, ["", "_G16"], [""]),
               !cast<Stem>("IMAGE_"#operation.Name#ending)))),
    (select $stem, $front, $resources, $controls));
}

def SelectImageAccess : Selection<
  (G_AMDGPU_IMAGE_ACCESS $resources, $intrinsic, $dim, $unorm, $texfail, $aux, $flags, $halves,
                         $front),
  (do (operands $dim, $unorm, $texfail, $aux, $flags, $halves):$controls,
      (ImageStemOf $intrinsic, (eq 0, 1)):$stem,
      !con((match $stem), ImageArm<"TexelLoad", SelectTexelLoad>.Dag,
           ImageArm<"MsaaLoad", SelectMsaaLoad>.Dag, ImageArm<"ResInfo", SelectResInfo>.Dag,
           ImageArm<"TexelStore", SelectTexelStore>.Dag,
           ImageArm<"TexelAtomic", SelectTexelAtomic>.Dag))>;

def SelectImageSample : Selection<
  (G_AMDGPU_IMAGE_SAMPLE $rsrc, $sampler, $intrinsic, $dim, $unorm, $texfail, $aux, $flags, $halves,
                         $front),
  (do (operands $dim, $unorm, $texfail, $aux, $flags, $halves):$controls,
      (join $rsrc, $sampler):$resources,
      (ImageStemOf $intrinsic, (and G16, (ne (bit_and $flags, 2), 0))):$stem,
      !con((match $stem), ImageArm<"Sample", SelectSample, "SAMPLE">.Dag,
           ImageArm<"Sample", SelectGather, "GATHER">.Dag, ImageArm<"Lod", SelectLod>.Dag))>;

#endif
