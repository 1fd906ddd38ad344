// The processor's buffer instructions that convert no format. buffers.td says how a resource works.
//
// Of swizzled buffers only private memory is modelled: a resource whose bit 63 is set stands for
// it. There `soffset` counts the bytes of the whole wave, and the other offsets those of one lane.

include "forms/meanings.td"
include "meanings/buffers.td"

// A call of `access` with the place that the operands of an instruction in this mode name, and
// then with `more`.
class AtBufferMode<BufferMode mode, Function access, dag more = (ins)> {
  dag Dag = !setdagop(
    !con((ins $srsrc, !if(mode.HasIndex, (zext s32, $vaddr), (bv s32, 0)),
              !if(mode.HasOffset,
                  (bvadd (extract s32, $vaddr, !if(mode.HasIndex, 32, 0)), $offset),
                  (bv s32, $offset)),
              $soffset, !if(mode.HasIndex, -1, 0)),
         more),
    access);
}

multiclass BufferMeanings<Function access, dag more = (ins), string ending = "",
                          list<BufferMode> modes = BufferModes> {
  foreach mode = modes in
    def _#mode.Suffix#ending#_Meaning : InstructionMeaning<
      !cast<Instruction>(NAME#"_"#mode.Suffix#ending), AtBufferMode<mode, access, more>.Dag>;
}

def SpecIsPrivateResource : Function<(ins value:$rsrc), (extract s1, $rsrc, 63)>;
def SpecPrivateAddress : Function<(ins value:$offset, value:$soffset),
  (cast p5, (bvadd (bvudiv $soffset, (lane_count)), $offset))>;
// A resource of zeros has no records, so nothing is accessed through it.
def SpecUnlessPrivate : Function<(ins value:$rsrc), (ite (SpecIsPrivateResource $rsrc), 0, $rsrc)>;

// The result is `size` bits of data, extended, and then a status if there is room for one.
def SpecBufferLoad : Function<!con(BufferPlace, (ins integer:$size, integer:$signed)),
  (do (SpecIsPrivateResource $rsrc):$private,
      (ite $private, (load_if $private, (scalar $size), (SpecPrivateAddress $offset, $soffset)),
           (ReadBuffer (SpecUnlessPrivate $rsrc), $index, $offset, $soffset, $indexed,
                       (scalar $size))):$data,
      (zext (type_of (at (results), 0)), (choose (eq $signed, 0), $data, (sext s32, $data))))>;

def SpecBufferStore : Function<!con(BufferPlace, (ins value:$vdata, integer:$size)),
  (do (zext (scalar $size), $vdata):$data,
      (store_if (SpecIsPrivateResource $rsrc), $data, (SpecPrivateAddress $offset, $soffset)),
      (WriteBuffer (SpecUnlessPrivate $rsrc), $index, $offset, $soffset, $indexed, $data))>;

multiclass BufferLoadMeanings<int size, int signed = 0> {
  defm "" : BufferMeanings<SpecBufferLoad, (ins size, signed)>;
  defm _TFE : BufferMeanings<SpecBufferLoad, (ins size, signed)>;
}
multiclass BufferStoreMeanings<int size> {
  defm "" : BufferMeanings<SpecBufferStore, (ins $vdata, size), "_exact">;
  defm "" : BufferMeanings<SpecBufferStore, (ins $vdata, size), "", [BufferOFFSET, BufferOFFEN]>;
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
def SpecBufferLoadToLds : Function<!con(BufferPlace, (ins integer:$bytes, integer:$skip)),
  (CopyBufferToLds $rsrc, $index, $offset, $soffset, $indexed,
                   (cast p3, (bvadd (read_state s32, "m0"), $skip)), $bytes, 0)>;
defm BUFFER_LOAD_UBYTE_LDS : BufferMeanings<SpecBufferLoadToLds, (ins 1, $offset)>;
defm BUFFER_LOAD_USHORT_LDS : BufferMeanings<SpecBufferLoadToLds, (ins 2, $offset)>;
defm BUFFER_LOAD_DWORD_LDS : BufferMeanings<SpecBufferLoadToLds, (ins 4, $offset)>;

// A compare-and-swap leaves the expected value where it is.
foreach kind = BufferAtomicKinds in {
  defvar update = !cast<Function>("UpdateBuffer_"#kind.Operation);
  defvar place = (update $rsrc, $index, $offset, $soffset, $indexed);
  def Spec#kind.Name#_RTN : Function<!con(BufferPlace, (ins value:$vdata)),
    !if(!eq(kind.Operation, "cmpswap"),
        (do (extract kind.Ty, $vdata, (size_of kind.Ty)):$expected,
            (concat !con(place, (update (zext kind.Ty, $vdata), $expected)), $expected)),
        !con(place, (update (cast kind.Ty, $vdata))))>;
  defvar returning = !cast<Function>("Spec"#kind.Name#"_RTN");
  def Spec#kind.Name : Function<!con(BufferPlace, (ins value:$vdata)),
    (do (returning $rsrc, $index, $offset, $soffset, $indexed, $vdata), (join))>;
  defm kind.Name : BufferMeanings<returning, (ins $vdata), "_RTN">;
  defm kind.Name : BufferMeanings<!cast<Function>("Spec"#kind.Name), (ins $vdata)>;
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
