// Buffer accesses that convert no format. Those that do, images and rays have no meaning.
//
// A resource's first two dwords hold a 48-bit base and a 14-bit stride, and its third the number of
// records. An access is at base + soffset + index * stride + offset. It is in range if its index is
// less than the number of records, or, with no index, if it ends within that many bytes. Out of
// range, it reads zeros and writes nothing. Swizzled buffers, and the stricter checks that the
// fourth dword can select, are not modelled.

#ifndef AMDGPU_BUFFER_MEANINGS
#define AMDGPU_BUFFER_MEANINGS

include "prelude/meanings.td"

def int_amdgcn_make_buffer_rsrc_Meaning : Meaning<
  (int_amdgcn_make_buffer_rsrc $pointer, $stride, $records, $flags),
  (cast (type_at 0), (concat (zext (scalar 48), $pointer), $stride, (zext s32, $records), $flags))>;

defvar BufferPlace = (ins value:$rsrc, value:$index, value:$offset, value:$soffset,
                          integer:$indexed);

// Of the bytes that start `skip` bytes into the access. The offset wraps at 32 bits.
def BufferAddressAt : Function<!con(BufferPlace, (ins integer:$skip)),
  (do (assume (bveq (extract (scalar 2), $rsrc, 62), 0), "the buffer is swizzled"),
      (bvmul (zext s64, $index), (zext s64, (extract (scalar 14), $rsrc, 48))):$record,
      (cast p1, (bvadd (bvadd (zext s64, (extract (scalar 48), $rsrc, 0)), (zext s64, $soffset)),
                       (bvadd $record, (zext s64, (bvadd $offset, $skip))))))>;
def InBufferRange : Function<!con(BufferPlace, (ins integer:$skip, integer:$bytes)),
  (do (extract s32, $rsrc, 64):$records,
      (choose (ne $indexed, 0), (bvult $index, $records),
        (bvule (bvadd (zext s64, (bvadd $offset, $skip)), $bytes), (zext s64, $records))))>;

def ReadBufferUnit : Function<!con(BufferPlace, (ins integer:$skip, integer:$bytes)),
  (do (InBufferRange $rsrc, $index, $offset, $soffset, $indexed, $skip, $bytes):$inside,
      (ite $inside,
        (load_if $inside, (scalar (mul $bytes, 8)),
                 (BufferAddressAt $rsrc, $index, $offset, $soffset, $indexed, $skip)),
        0))>;
def WriteBufferUnit : Function<!con(BufferPlace, (ins integer:$skip, value:$data)),
  (store_if (InBufferRange $rsrc, $index, $offset, $soffset, $indexed, $skip,
                           (div (size_of $data), 8)),
            $data, (BufferAddressAt $rsrc, $index, $offset, $soffset, $indexed, $skip))>;

// Each dword is checked alone, and then a short and a byte that are left over.
def BufferBytes : Function<(ins type:$type), (div (add (size_of $type), 7), 8)>;
def BufferUnits : Function<(ins integer:$bytes),
  (add (div $bytes, 4), (div (add (rem $bytes, 4), 1), 2))>;
def BufferUnitStart : Function<(ins integer:$bytes, integer:$i),
  (min (mul $i, 4), (choose (gt $i, (div $bytes, 4)), (sub $bytes, 1), $bytes))>;
def BufferUnitBytes : Function<(ins integer:$bytes, integer:$i),
  (shl 1, (log2 (min (sub $bytes, (BufferUnitStart $bytes, $i)), 4)))>;

def ReadBuffer : Function<!con(BufferPlace, (ins type:$type)),
  (do (BufferBytes $type):$bytes,
      (zext $type, (concat (repeat (BufferUnits $bytes):$i,
        (ReadBufferUnit $rsrc, $index, $offset, $soffset, $indexed, (BufferUnitStart $bytes, $i),
                        (BufferUnitBytes $bytes, $i))))))>;
def WriteBuffer : Function<!con(BufferPlace, (ins value:$data)),
  (do (BufferBytes $data):$bytes, (zext (scalar (mul $bytes, 8)), $data):$whole,
      (repeat (BufferUnits $bytes):$i,
        (BufferUnitStart $bytes, $i):$start,
        (WriteBufferUnit $rsrc, $index, $offset, $soffset, $indexed, $start,
          (extract (scalar (mul (BufferUnitBytes $bytes, $i), 8)), $whole, (mul $start, 8)))))>;

// All memory is resident, so a status is zero.
def ReadBufferAndStatus : Function<BufferPlace,
  (join (ReadBuffer $rsrc, $index, $offset, $soffset, $indexed, (type_at 0)),
        (repeat (sub (length (results)), 1):$i, (bv s32, 0)))>;

// A call of `access` with the place that an opcode's operands name, and then with `more`.
class AtOpcodePlace<Function access, dag more = (ins)> {
  dag Dag = !setdagop(
    !con((ins $rsrc, $vindex, (bvadd $voffset, $offset), $soffset, $indexed), more), access);
}
multiclass BufferOpcodeMeaning<string name, dag data, dag body> {
  def G_AMDGPU_BUFFER_#name#_Meaning : Meaning<
    !setdagop(!con(data, (ins $rsrc, $vindex, $voffset, $soffset, $offset, $aux, $indexed)),
              !cast<Instruction>("G_AMDGPU_BUFFER_"#name)),
    body>;
}

// An intrinsic in each of its forms means a call of `access` with its place and its data.
multiclass BufferIntrinsicMeaning<string name, Function access, dag data = (ins)> {
  foreach form = BufferForms in
    def form.Prefix#name#_Meaning : Meaning<
      !setdagop(!con(data, !if(form.Indexed, (ins $rsrc, $index), (ins $rsrc)),
                     (ins $offset, $soffset, $aux)),
                InForm<form, name>.Op),
      !setdagop(!con((ins $rsrc, !if(form.Indexed, (do $index), (bv s32, 0)), $offset, $soffset,
                          !if(form.Indexed, -1, 0)), data),
                access)>;
}

defm "" : BufferIntrinsicMeaning<"buffer_load", ReadBufferAndStatus>;
defm "" : BufferIntrinsicMeaning<"atomic_buffer_load", ReadBufferAndStatus>;
defm "" : BufferIntrinsicMeaning<"buffer_store", WriteBuffer, (ins $data)>;

defm "" : BufferOpcodeMeaning<"LOAD", (ins), AtOpcodePlace<ReadBuffer, (ins (type_at 0))>.Dag>;
defm "" : BufferOpcodeMeaning<"LOAD_TFE", (ins),
  (zext (type_at 0),
        AtOpcodePlace<ReadBuffer, (ins (scalar (sub (size_of (type_at 0)), 32)))>.Dag)>;
defm "" : BufferOpcodeMeaning<"STORE", (ins $data), AtOpcodePlace<WriteBuffer, (ins $data)>.Dag>;

// A scalar load has no index, and ignores the low two bits of its offset unless it reads less than
// a dword.
def ReadScalarBuffer : Function<(ins value:$rsrc, value:$offset, type:$type),
  (do (bv s32, 0):$zero,
      (choose (le (size_of $type), 16), (ReadBuffer $rsrc, $zero, $offset, $zero, 0, $type),
        (zext $type, (ReadBuffer $rsrc, $zero, (bvand $offset, -4), $zero, 0,
                                 (scalar (mul (div (add (size_of $type), 31), 32), 32))))))>;
def int_amdgcn_s_buffer_load_Meaning : Meaning<(int_amdgcn_s_buffer_load $rsrc, $offset, $aux),
  (ReadScalarBuffer $rsrc, $offset, (type_at 0))>;
// As with a G_LOAD, the result may be wider than the access, which alone says what is wanted.
def G_AMDGPU_S_BUFFER_LOAD_Meaning : Meaning<(G_AMDGPU_S_BUFFER_LOAD $rsrc, $offset, $aux),
  (SpecAnyExt (type_at 0), (ReadScalarBuffer $rsrc, $offset, (scalar (mem_size))))>;

foreach name = ["BYTE", "SHORT"] in {
  defvar narrow = !if(!eq(name, "BYTE"), s8, s16);
  defm "" : BufferOpcodeMeaning<"STORE_"#name, (ins $data),
    AtOpcodePlace<WriteBuffer, (ins (zext narrow, $data))>.Dag>;
  foreach sign = ["U", "S"] in {
    defvar extend = !if(!eq(sign, "U"), zext, sext);
    defvar loaded = (extend s32, AtOpcodePlace<ReadBuffer, (ins narrow)>.Dag);
    defm "" : BufferOpcodeMeaning<"LOAD_"#sign#name, (ins), loaded>;
    defm "" : BufferOpcodeMeaning<"LOAD_"#sign#name#"_TFE", (ins), (zext (type_at 0), loaded)>;
    def G_AMDGPU_S_BUFFER_LOAD_#sign#name#_Meaning : Meaning<
      (!cast<Instruction>("G_AMDGPU_S_BUFFER_LOAD_"#sign#name) $rsrc, $offset, $aux),
      (extend s32, (ReadScalarBuffer $rsrc, $offset, narrow))>;
  }
}

// An atomic replaces `$old` by `new`. It is in range or out of it as a whole.
class BufferUpdate<string name, dag new, bit compares = false> : Function<
  !con(BufferPlace, !if(compares, (ins value:$data, value:$expected), (ins value:$data))),
  (do (cast $data, (ReadBufferUnit $rsrc, $index, $offset, $soffset, $indexed, 0,
                                   (BufferBytes $data))):$old,
      (WriteBufferUnit $rsrc, $index, $offset, $soffset, $indexed, 0, new),
      $old)> {
  string Atomic = name;
  dag Data = !if(compares, (ins $data, $expected), (ins $data));
}

defset list<BufferUpdate> BufferUpdates = {
  foreach name = ["add", "sub", "smin", "umin", "smax", "umax", "and", "or", "xor", "fadd"] in
    def UpdateBuffer_#name
        : BufferUpdate<name, (!cast<Instruction>("G_"#!toupper(name)) $old, $data)>;
  def UpdateBuffer_fmin : BufferUpdate<"fmin", (G_FMINNUM $old, $data)>;
  def UpdateBuffer_fmax : BufferUpdate<"fmax", (G_FMAXNUM $old, $data)>;
  def UpdateBuffer_swap : BufferUpdate<"swap", (do $data)>;
  def UpdateBuffer_cmpswap
      : BufferUpdate<"cmpswap", (ite (bveq $old, $expected), $data, $old), true>;
  def UpdateBuffer_inc : BufferUpdate<"inc", (ite (bvult $old, $data), (bvadd $old, 1), 0)>;
  def UpdateBuffer_dec
      : BufferUpdate<"dec", (ite (bvult (bvsub $old, 1), $data), (bvsub $old, 1), $data)>;
  def UpdateBuffer_cond_sub_u32
      : BufferUpdate<"cond_sub_u32", (ite (bvult $old, $data), $old, (bvsub $old, $data))>;
  def UpdateBuffer_sub_clamp_u32
      : BufferUpdate<"sub_clamp_u32", (ite (bvult $old, $data), 0, (bvsub $old, $data))>;
}

foreach update = BufferUpdates in {
  defm "" : BufferOpcodeMeaning<"ATOMIC_"#!toupper(update.Atomic), update.Data,
                                AtOpcodePlace<update, update.Data>.Dag>;
  defm "" : BufferIntrinsicMeaning<"buffer_atomic_"#update.Atomic, update, update.Data>;
}

// Each lane fills its own place in LDS.
def CopyBufferToLds : Function<!con(BufferPlace, (ins value:$lds, integer:$bytes, integer:$skip)),
  (store (concat (repeat (div (add $bytes, 3), 4):$i,
           (zext s32, (ReadBufferUnit $rsrc, $index, $offset, $soffset, $indexed,
                                      (add $skip, (mul $i, 4)), (min $bytes, 4))))),
         (bvadd (bvadd $lds, $skip), (SpecPlaceInLds $bytes)))>;
foreach form = BufferForms in
  def form.Prefix#"buffer_load_lds_Meaning" : Meaning<
    !setdagop(!con((ins $rsrc, $lds, $bytes), !if(form.Indexed, (ins $index), (ins)),
                   (ins $offset, $soffset, $skip, $aux)),
              InForm<form, "buffer_load_lds">.Op),
    (CopyBufferToLds $rsrc, !if(form.Indexed, (do $index), (bv s32, 0)), $offset, $soffset,
                     !if(form.Indexed, -1, 0), $lds, $bytes, $skip)>;

// A prefetch changes no value.
foreach op = [int_amdgcn_s_buffer_prefetch_data, G_AMDGPU_S_BUFFER_PREFETCH] in
  def op#_Meaning : Meaning<(op $rsrc, $offset, $length), (join)>;

#endif
