// Lays out the data and the address of an image intrinsic in registers. intrinsics/images.td lists
// the operands.

include "expand/dwords.td"

// The operands after the address, with a sampler and without.
defvar AfterSampleAddress = 5;
defvar AfterTexelAddress = 3;

def ItemsFrom : Function<(ins values:$items, integer:$first),
  (slice $items, $first, (sub (length $items), $first))>;

// How many registers an address of `count` dwords is scattered over. If they are too few, the last
// starts a tuple. Scattering makes the instruction longer before RDNA 4, so there a function may
// ask for a tuple below some count.
def AddressRegisters : Function<(ins integer:$count),
  (choose Gfx12Insts, (min $count, 4),
    (choose (or (not NsaEncoding), (lt $count, (setting "attribute.amdgpu-nsa-threshold", 2))), 1,
      (choose PartialNsaEncoding, (min $count, 5), $count)))>;

// The operands that take the `places` of an address.
def ScatterAddress : Function<(ins values:$dwords, integer:$places),
  (do (sub (AddressRegisters (length $dwords)), 1):$single,
      (join (slice $dwords, 0, $single), (VectorOf (ItemsFrom $dwords, $single)),
            (repeat (sub $places, (add $single, 1)):$i, (no_register))))>;

def AddressScalar : TypeSet<(or (is $type, s16), (is $type, s32))>;

// A run of an address's scalars as dwords: halves are packed if the instruction is told to expect
// them, and otherwise become floats. Integers never need that.
def AddressDwords : Function<(ins values:$scalars, boolean:$packed),
  (do (repeat (length $scalars):$i,
        (require (is (at $scalars, $i), AddressScalar), "an address has scalars of 16 or 32 bits"),
        (require (eq (size_of (at $scalars, $i)), (size_of (at $scalars, 0))),
                 "the coordinates must have one size, and so must the gradients")),
      (choose $packed, (PackHalves $scalars),
        (repeat (length $scalars):$i,
          (at $scalars, $i):$x, (choose (is $x, s16), (s32 (G_FPEXT $x)), $x))))>;

// Without G16, the gradients have the size of the coordinates.
def AddressFlags : Function<(ins boolean:$a16, boolean:$g16),
  (add (choose $a16, 1, 0), (choose (choose G16, $g16, $a16), 2, 0))>;

// For an intrinsic with no sampler, the operands from its address on, and the flags that end them.
def TexelOperands : Function<(ins values:$operands),
  (do (sub (length $operands), AfterTexelAddress):$places,
      (join (ScatterAddress (AddressDwords (slice $operands, 0, $places),
                                           (is (at $operands, 0), s16)), $places),
            (ItemsFrom $operands, $places)))>;
def TexelFlags : Function<(ins values:$operands),
  (AddressFlags (is (at $operands, 0), s16), (eq 0, 1))>;

// One bit of the instruction makes halves of the coordinates and the bias, and another of the
// gradients. Where the bits cannot say what the intrinsic has, its halves are extended.
defvar SampleParams = (ins values:$operands, integer:$modifiers, integer:$bias, integer:$gradients);

def HalfCoordinates : Function<SampleParams,
  (and (is (at $operands, (add $modifiers, (mul $gradients, 2))), s16),
       (or (lt $bias, 0), (is (at $operands, $bias), s16)),
       (or G16, (is (at $operands, $modifiers), s16)))>;
def HalfGradients : Function<SampleParams,
  (and (gt $gradients, 0), (is (at $operands, $modifiers), s16),
       (or G16, (HalfCoordinates $operands, $modifiers, $bias, $gradients)))>;
def SampleFlags : Function<SampleParams,
  (AddressFlags (HalfCoordinates $operands, $modifiers, $bias, $gradients),
                (HalfGradients $operands, $modifiers, $bias, $gradients))>;

// Each modifier, each direction's gradients, and the coordinates start a new dword.
def SampleOperands : Function<SampleParams,
  (do (HalfCoordinates $operands, $modifiers, $bias, $gradients):$a16,
      (HalfGradients $operands, $modifiers, $bias, $gradients):$g16,
      (sub (length $operands), AfterSampleAddress):$places,
      (add $modifiers, (mul $gradients, 2)):$first,
      (join (repeat (do $modifiers):$i,
              (AddressDwords (slice $operands, $i, 1), (and $a16, (eq $i, $bias)))),
            (repeat 2:$j,
              (AddressDwords (slice $operands, (add $modifiers, (mul $j, $gradients)), $gradients),
                             $g16)),
            (AddressDwords (slice $operands, $first, (sub $places, $first)), $a16)):$dwords,
      (join (ScatterAddress $dwords, $places), (ItemsFrom $operands, $places)))>;

def CheckChannelMask : Function<(ins integer:$dmask),
  (require (and (ge $dmask, 0), (le $dmask, 15)), "`dmask` has a bit for each of four channels")>;

def ChannelCount : Function<(ins integer:$dmask),
  (do 0:$count,
      (repeat 4:$i, (assign $count, (add $count, (bit_and (shr $dmask, $i), 1)))),
      $count)>;

// The channels that `dmask` picks arrive in consecutive dwords or halves, and the status in the
// dword after them. A status comes only with at least one channel. CDNA 2 gave its bit to AGPRs.
def ReadImage : Function<(ins integer:$dmask, boolean:$gathers, values:$operands, integer:$flags),
  (do (LoadedType):$type, (CheckChannelMask $dmask),
      (require (or (is $type, Halves), (eq (ElementSize $type), 32)),
               "an image's channels have 16 or 32 bits"),
      (require (not (and Gfx90aInsts,
                         (eq (bit_and (imm_at $operands, (sub (length $operands), 2)), 1), 1))),
               "its image instructions cannot report a failed fetch"),
      (choose (and (eq $dmask, 0), (eq (StatusDwords), 0), (not $gathers)),
        (as $type, (G_IMPLICIT_DEF)),
        (do (choose $gathers, $dmask, (max $dmask, 1)):$mask,
            (choose $gathers, 4, (ChannelCount $mask)):$channels,
            (vector (add (LimbCount (vector $channels, $type)), (StatusDwords)), s32):$tuple,
            (LoadResults (Dwords (choose (is $type, Halves),
              (as $tuple,
                (G_AMDGPU_INTRIN_IMAGE_LOAD_D16 (root_intrinsic), $mask, $operands, $flags)),
              (as $tuple,
                (G_AMDGPU_INTRIN_IMAGE_LOAD (root_intrinsic), $mask, $operands, $flags))))))))>;

class TexelRead<dag gathers> : Function<(ins integer:$dmask, values:$operands),
  (ReadImage $dmask, gathers, (TexelOperands $operands), (TexelFlags $operands))>;
def LoadTexel : TexelRead<(eq 0, 1)>;
def GatherTexels : TexelRead<(eq 1, 1)>;

class SampleRead<dag gathers> {
  dag Dag = (ReadImage $dmask, gathers, (SampleOperands $operands, $modifiers, $bias, $gradients),
                       (SampleFlags $operands, $modifiers, $bias, $gradients));
}
def SampleImage : Function<!con((ins integer:$dmask), SampleParams), SampleRead<(eq 0, 1)>.Dag>;
def GatherSamples : Function<!con((ins integer:$dmask), SampleParams),
  (do (require (or (eq (StatusDwords), 0), (not (is (LoadedType), Halves))),
               "LLVM has no instruction that gathers 16-bit channels with a status"),
      SampleRead<(eq 1, 1)>.Dag)>;

def PrefetchSample : Function<!con((ins integer:$dmask), SampleParams),
  (do (CheckChannelMask $dmask),
      (G_AMDGPU_INTRIN_IMAGE_LOAD_NORET (root_intrinsic), $dmask,
        (SampleOperands $operands, $modifiers, $bias, $gradients),
        (SampleFlags $operands, $modifiers, $bias, $gradients)))>;

def StoreTexel : Function<(ins value:$data, integer:$dmask, values:$given),
  (do (CheckChannelMask $dmask), (TexelOperands $given):$operands, (TexelFlags $given):$flags,
      (choose (is $data, Halves),
        (G_AMDGPU_INTRIN_IMAGE_STORE_D16 (root_intrinsic), (AsHalfChannels $data), $dmask,
                                         $operands, $flags),
        (G_AMDGPU_INTRIN_IMAGE_STORE (root_intrinsic), $data, $dmask, $operands, $flags)))>;

def UpdateTexel : Function<(ins values:$data, values:$operands),
  (do (require (or (is (type_at 0), Size32), (is (type_at 0), Size64)),
               "an image atomic updates 32 or 64 bits"),
      (as (type_at 0), (G_AMDGPU_INTRIN_IMAGE_LOAD (root_intrinsic), $data,
                         (TexelOperands $operands), (TexelFlags $operands))))>;

// The new value and the expected one are in one tuple.
def CompareSwapTexel : Function<(ins value:$data, value:$expected, values:$operands),
  (UpdateTexel (join (VectorOf (join (Dwords $data), (Dwords $expected))), (no_register)),
               $operands)>;

def RequireDwordChannels : Function<(ins),
  (require (not (is (LoadedType), Halves)), "a query has no 16-bit results")>;
class QueryGuard<ImageRead op, dag read> {
  dag Dag = !if(op.Queries, (do (RequireDwordChannels), read), read);
}

// The address is told from the rest by position alone.
def CheckImageOperands : Function<(ins values:$operands, integer:$count),
  (require (eq (length $operands), $count), "it has another number of operands than its name says")>;

multiclass ImageLowering<ImageIntrinsic op, dag operands, dag body> {
  defvar rest = !if(!isa<ImageSample>(op), AfterSampleAddress, AfterTexelAddress);
  def _#!substr(!cast<string>(op), !size("int_amdgcn_")) : Lowering<!setdagop(operands, op),
    (do (CheckImageOperands $operands, !add(op.AddressLength, rest)), body)>;
}

foreach op = ImageLoads in
  defm Lower : ImageLowering<op, (ins $dmask, $operands), QueryGuard<op,
    !if(op.Gathers, (GatherTexels $dmask, $operands), (LoadTexel $dmask, $operands))>.Dag>;
foreach op = ImageSamples in
  defm Lower : ImageLowering<op, (ins $dmask, $operands), QueryGuard<op,
    !setdagop((ins $dmask, $operands, op.Address.Modifiers, op.Address.Bias, op.Address.Gradients),
              !cond(!empty(op.RetTypes): PrefetchSample, op.Gathers: GatherSamples,
                    true: SampleImage))>.Dag>;
foreach op = ImageStores in
  defm Lower : ImageLowering<op, (ins $data, $dmask, $operands),
    (StoreTexel $data, $dmask, $operands)>;
foreach op = ImageAtomics in
  defm Lower : ImageLowering<op, (ins $data, $operands), (UpdateTexel $data, $operands)>;
foreach op = ImageCompareSwaps in
  defm Lower : ImageLowering<op, (ins $data, $expected, $operands),
    (CompareSwapTexel $data, $expected, $operands)>;
