// The processor's buffer instructions that convert no format. buffers.td says how a resource works.
//
// Of swizzled buffers only private memory is modelled: a resource whose bit 63 is set stands for
// it. There `soffset` counts the bytes of the whole wave, and the other offsets those of one lane.

include "forms/meanings.td"
include "meanings/buffers.td"

// `vaddr` is empty or a register, and `mode` a position in BufferModes.
def SpecBufferIndex : Function<(ins values:$vaddr, integer:$mode),
  (choose (lt $mode, 2), (bv s32, 0), (zext s32, (at $vaddr, 0)))>;
def SpecBufferOffset : Function<(ins values:$vaddr, integer:$mode, integer:$offset),
  (choose (eq (rem $mode, 2), 0), (bv s32, $offset),
    (bvadd (extract s32, (at $vaddr, 0), (mul (div $mode, 2), 32)), $offset))>;

// What an instruction does, with its place bound as BufferPlace has it.
class BufferSpec<dag params, dag body> : Function<
  !con((ins integer:$mode, values:$vaddr, value:$rsrc, value:$soffset, integer:$immediate), params),
  (do (SpecBufferIndex $vaddr, $mode):$index, (SpecBufferOffset $vaddr, $mode, $immediate):$offset,
      (div $mode, 2):$indexed, body)>;

multiclass BufferMeanings<Function access, dag more = (ins), string ending = "", int modes = 4> {
  foreach mode = !range(modes) in {
    defvar suffix = BufferModes[mode].Suffix;
    def _#suffix#ending#_Meaning : InstructionMeaning<!cast<Instruction>(NAME#"_"#suffix#ending),
      !setdagop(!con(!if(mode, (ins mode, $vaddr), (ins mode, (join))),
                     (ins $srsrc, $soffset, $offset), more), access)>;
  }
}

def SpecIsPrivateResource : Function<(ins value:$rsrc), (extract s1, $rsrc, 63)>;
def SpecPrivateAddress : Function<(ins value:$offset, value:$soffset),
  (cast p5, (bvadd (bvudiv $soffset, (lane_count)), $offset))>;
// A resource of zeros has no records, so nothing is accessed through it.
def SpecUnlessPrivate : Function<(ins value:$rsrc), (ite (SpecIsPrivateResource $rsrc), 0, $rsrc)>;

// The result is `size` bits of data, extended, and then a status if there is room for one.
def SpecBufferLoad : BufferSpec<(ins integer:$size, integer:$signed),
  (do (SpecIsPrivateResource $rsrc):$private,
      (ite $private, (load_if $private, (scalar $size), (SpecPrivateAddress $offset, $soffset)),
           (ReadBuffer (SpecUnlessPrivate $rsrc), $index, $offset, $soffset, $indexed,
                       (scalar $size))):$data,
      (zext (type_of (at (results), 0)), (choose (eq $signed, 0), $data, (sext s32, $data))))>;

def SpecBufferStore : BufferSpec<(ins value:$vdata, integer:$size),
  (do (zext (scalar $size), $vdata):$data,
      (store_if (SpecIsPrivateResource $rsrc), $data, (SpecPrivateAddress $offset, $soffset)),
      (WriteBuffer (SpecUnlessPrivate $rsrc), $index, $offset, $soffset, $indexed, $data))>;

multiclass BufferLoadMeanings<int size, int signed = 0> {
  defm "" : BufferMeanings<SpecBufferLoad, (ins size, signed)>;
  defm _TFE : BufferMeanings<SpecBufferLoad, (ins size, signed)>;
}
multiclass BufferStoreMeanings<int size> {
  defm "" : BufferMeanings<SpecBufferStore, (ins $vdata, size), "_exact">;
  defm "" : BufferMeanings<SpecBufferStore, (ins $vdata, size), "", 2>;
}

foreach size = [8, 16] in {
  defvar name = !if(!eq(size, 8), "BYTE", "SHORT");
  defm BUFFER_LOAD_U#name : BufferLoadMeanings<size>;
  defm BUFFER_LOAD_S#name : BufferLoadMeanings<size, 1>;
  defm BUFFER_STORE_#name : BufferStoreMeanings<size>;
}
foreach count = 1...4 in {
  defvar width = BufferDwordNames[!sub(count, 1)];
  defm BUFFER_LOAD_#width : BufferLoadMeanings<!mul(count, 32)>;
  defm BUFFER_STORE_#width : BufferStoreMeanings<!mul(count, 32)>;
}

// The immediate offset moves both ends of the copy, and the place already counts it.
def SpecBufferLoadToLds : BufferSpec<(ins integer:$bytes),
  (CopyBufferToLds $rsrc, $index, $offset, $soffset, $indexed,
                   (cast p3, (bvadd (read_state s32, "m0"), $immediate)), $bytes, 0)>;
defm BUFFER_LOAD_UBYTE_LDS : BufferMeanings<SpecBufferLoadToLds, (ins 1)>;
defm BUFFER_LOAD_USHORT_LDS : BufferMeanings<SpecBufferLoadToLds, (ins 2)>;
defm BUFFER_LOAD_DWORD_LDS : BufferMeanings<SpecBufferLoadToLds, (ins 4)>;
defm BUFFER_LOAD_DWORDX3_LDS : BufferMeanings<SpecBufferLoadToLds, (ins 12)>;
defm BUFFER_LOAD_DWORDX4_LDS : BufferMeanings<SpecBufferLoadToLds, (ins 16)>;

// A compare-and-swap leaves the expected value where it is.
foreach kind = BufferAtomicKinds in {
  defvar update = !cast<Function>("UpdateBuffer_"#kind.Operation);
  defvar place = (update $rsrc, $index, $offset, $soffset, $indexed);
  def Spec#kind.Name : BufferSpec<(ins value:$vdata),
    !if(!eq(kind.Operation, "cmpswap"),
      (do (extract kind.Ty, $vdata, (size_of kind.Ty)):$expected,
          (concat !con(place, (update (zext kind.Ty, $vdata), $expected)), $expected)),
      !con(place, (update (cast kind.Ty, $vdata))))>;
  defvar spec = !cast<Function>("Spec"#kind.Name);
  defm kind.Name : BufferMeanings<spec, (ins $vdata), "_RTN">;
  if !not(kind.MustReturn) then {
    def Spec#kind.Name#Only : Function<spec.Params,
      (do (spec $mode, $vaddr, $rsrc, $soffset, $immediate, $vdata), (join))>;
    defm kind.Name : BufferMeanings<!cast<Function>("Spec"#kind.Name#"Only"), (ins $vdata)>;
  }
}

// A load of dwords ignores the low two bits of the register and of the immediate separately.
def SpecScalarBufferLoad : Function<
  (ins value:$rsrc, value:$soffset, integer:$offset, integer:$size, integer:$signed),
  (do (choose (lt $size, 32), -1, -4):$kept,
      (ReadScalarBuffer $rsrc, (bvadd (bvand $soffset, $kept), (bit_and $offset, $kept)),
                        (scalar $size)):$data,
      (choose (eq $signed, 0), (zext (scalar (max $size, 32)), $data), (sext s32, $data)))>;
multiclass ScalarBufferMeanings<int size, int signed = 0> {
  def _IMM_Meaning : InstructionMeaning<!cast<Instruction>(NAME#"_IMM"),
    (SpecScalarBufferLoad $sbase, (bv s32, 0), $offset, size, signed)>;
  def _SGPR_IMM_Meaning : InstructionMeaning<!cast<Instruction>(NAME#"_SGPR_IMM"),
    (SpecScalarBufferLoad $sbase, $soffset, $offset, size, signed)>;
}
foreach size = [8, 16] in {
  defm S_BUFFER_LOAD_U#size : ScalarBufferMeanings<size>;
  defm S_BUFFER_LOAD_I#size : ScalarBufferMeanings<size, 1>;
}
defm S_BUFFER_LOAD_DWORD : ScalarBufferMeanings<32>;
foreach count = [2, 3, 4, 8, 16] in
  defm S_BUFFER_LOAD_DWORDX#count : ScalarBufferMeanings<!mul(count, 32)>;

def S_BUFFER_PREFETCH_DATA_Meaning : InstructionMeaning<S_BUFFER_PREFETCH_DATA, (join)>;
