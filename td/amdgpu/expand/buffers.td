// Buffer resources, and the accesses that go through them.

include "expand/dwords.td"

// A resource is a base address of 48 bits, the stride, the number of records and a dword of flags.
def MakeBufferResource : Lowering<(int_amdgcn_make_buffer_rsrc $pointer, $stride, $records, $flags),
  (do (FitList (Dwords $pointer), 2, s32):$base,
      (G_AND (at $base, 1), (s32 0xffff)):$high,
      (choose (not (is_constant $stride)),
        (G_OR $high, (G_SHL (AnyResize $stride, 32), (s32 16))),
        (choose (eq (constant_of $stride), 0), $high,
          (G_OR $high, (s32 (shl (constant_of $stride), 16))))):$second,
      (G_MERGE_VALUES (at $base, 0), $second, (AnyResize $records, 32), $flags))>;

// Instructions take a resource as a vector.
def ResourceVector : Function<(ins value:$rsrc),
  (do (require (or (is $rsrc, p8), (is $rsrc, v4s32)), "a buffer resource is a p8 or four dwords"),
      (choose (is_pointer $rsrc), (VectorOf (Dwords $rsrc)), $rsrc))>;

// The hardware adds an unsigned immediate to the offset register. It gets the low bits of a
// constant, so that nearby accesses share the register that has the rest. A negative constant stays
// whole, since rounding it down would make the register negative for more accesses.
def BufferImmediate : Function<(ins integer:$constant),
  (choose (eq (bit_and $constant, 0x80000000), 0),
    (rem $constant, (choose Gfx12Insts, 0x800000, 0x1000)), 0)>;

// An offset as a value plus a constant. The value may be a constant too.
def BufferOffset : OperandMatcher<[
  Case<(G_ADD s32:$base, (G_CONSTANT $constant)), (outs $base, $constant),
       [(gt (BufferImmediate $constant), 0)]>,
  Case<(s32 $base), (outs $base, 0)>]>;

def KnownOffset : Function<(ins value:$base, integer:$constant),
  (add $constant, (choose (is_constant $base), (constant_of $base), 0))>;
def ImmediateOffset : Function<(ins value:$base, integer:$constant),
  (BufferImmediate (KnownOffset $base, $constant))>;
def RegisterOffset : Function<(ins value:$base, integer:$constant),
  (do (sub (KnownOffset $base, $constant), (ImmediateOffset $base, $constant)):$rest,
      (choose (is_constant $base), (s32 $rest),
        (choose (eq $rest, 0), $base, (G_ADD $base, (s32 $rest)))))>;

// A Function that makes an access. Its last parameters say where.
class BufferFunction<dag params, dag body> : Function<
  !con(params, (ins value:$rsrc, value:$index, value:$base, integer:$constant, value:$soffset,
                    integer:$aux, integer:$indexed)),
  body>;

// Within one, a call of another for the place `skip` bytes further on.
class BufferCall<dag call, dag skip = (do 0)> {
  dag Dag = !con(call, !setdagop(
    (ins $rsrc, $index, $base, (add $constant, skip), $soffset, $aux, $indexed), !getdagop(call)));
}

// Within one, the instruction that makes the access.
class BufferBuild<dag data, dag format = (ins)> {
  dag Dag = !con(data, !setdagop(
    !con((ins $rsrc, $index, (RegisterOffset $base, $constant), $soffset,
              (ImmediateOffset $base, $constant)),
         format, (ins $aux, $indexed)),
    !getdagop(data)));
}

// Each part of a split access keeps the root's place, because that names the resource and not the
// bytes: with different places, parts would seem not to overlap accesses that they do overlap.
class BufferPart<dag data> {
  dag Dag = (part 0, $size, BufferBuild<data>.Dag);
}

// A byte, a short or up to four dwords.
def LoadBufferPart : BufferFunction<(ins integer:$size),
  (choose (eq $size, 8), (s32 BufferPart<(G_AMDGPU_BUFFER_LOAD_UBYTE)>.Dag),
    (choose (eq $size, 16), (s32 BufferPart<(G_AMDGPU_BUFFER_LOAD_USHORT)>.Dag),
      (as (vector (div $size, 32), s32), BufferPart<(G_AMDGPU_BUFFER_LOAD)>.Dag)))>;

def StoreBufferPart : BufferFunction<(ins value:$data, integer:$size),
  (choose (eq $size, 8), BufferPart<(G_AMDGPU_BUFFER_STORE_BYTE $data)>.Dag,
    (choose (eq $size, 16), BufferPart<(G_AMDGPU_BUFFER_STORE_SHORT $data)>.Dag,
      BufferPart<(G_AMDGPU_BUFFER_STORE $data)>.Dag))>;

def OneBufferAccess : TypeSet<
  (or (le (size_of $type), 16), (and (is $type, WholeLimbs), (le (size_of $type), 128)))>;

// CDNA 2 gave the bit that asks for a status to AGPRs.
def RequireStatusBit : Function<(ins),
  (require (not Gfx90aInsts), "a load's status is taken away by the feature `gfx90a-insts`")>;

def LoadBufferWithStatus : BufferFunction<(ins type:$type),
  (do (RequireStatusBit),
      (require (is $type, OneBufferAccess), "a status needs data that one instruction loads"),
      (vector (add (LimbCount $type), 1), s32):$tuple,
      (Dwords
        (choose (le (size_of $type), 8),
          (as $tuple, BufferBuild<(G_AMDGPU_BUFFER_LOAD_UBYTE_TFE)>.Dag),
          (choose (le (size_of $type), 16),
            (as $tuple, BufferBuild<(G_AMDGPU_BUFFER_LOAD_USHORT_TFE)>.Dag),
            (as $tuple, BufferBuild<(G_AMDGPU_BUFFER_LOAD_TFE)>.Dag)))))>;

// Any number of bytes go as dwords, four at a time, then a short and then a byte. Nothing past the
// end is touched, since it could put the last dword out of range.
def LoadBufferBytes : BufferFunction<(ins integer:$bytes),
  (do (div $bytes, 4):$count, (rem $bytes, 4):$tail, (mul $count, 4):$end,
      (repeat (div (add $count, 3), 4):$i,
        (Dwords BufferCall<(LoadBufferPart (mul (min (sub $count, (mul $i, 4)), 4), 32)),
                           (mul $i, 16)>.Dag)):$dwords,
      (choose (eq $tail, 0), $dwords,
        (do BufferCall<(LoadBufferPart (mul (min $tail, 2), 8)), (do $end)>.Dag:$last,
            (join $dwords, (choose (lt $tail, 3), $last,
              (G_OR $last, (G_SHL BufferCall<(LoadBufferPart 8), (add $end, 2)>.Dag,
                                  (s32 16))))))))>;

def LoadBuffer : BufferFunction<(ins),
  (LoadResults (choose (eq (StatusDwords), 0),
    BufferCall<(LoadBufferBytes (div (add (size_of (LoadedType)), 7), 8))>.Dag,
    BufferCall<(LoadBufferWithStatus (LoadedType))>.Dag))>;

def LoadBufferAtomically : BufferFunction<(ins),
  (do (require (is (LoadedType), OneBufferAccess), "no one instruction loads this type"),
      BufferCall<(LoadBuffer)>.Dag)>;

def StoreBuffer : BufferFunction<(ins value:$data),
  (do (Dwords $data):$dwords, (div (add (size_of $data), 7), 8):$bytes,
      (div $bytes, 4):$count, (rem $bytes, 4):$tail, (mul $count, 4):$end,
      (repeat (div (add $count, 3), 4):$i,
        (min (sub $count, (mul $i, 4)), 4):$n,
        BufferCall<(StoreBufferPart (VectorOf (slice $dwords, (mul $i, 4), $n)), (mul $n, 32)),
                   (mul $i, 16)>.Dag),
      (repeat (div (add $tail, 1), 2):$j,
        (at $dwords, $count):$last,
        BufferCall<(StoreBufferPart (choose (eq $j, 0), $last, (G_LSHR $last, (s32 16))),
                                    (mul (min (sub $tail, (mul $j, 2)), 2), 8)),
                   (add $end, (mul $j, 2))>.Dag))>;

// A format converts up to four channels, each to or from a dword or a half.
def FormatChannels : TypeSet<
  (choose (is $type, Halves), (le (count_of $type), 4),
    (and (is $type, WholeLimbs), (le (size_of $type), 128)))>;
def CheckChannels : Function<(ins type:$type),
  (require (is $type, FormatChannels), "a format has one to four channels of 16 or 32 bits")>;

class LoadChannels<Instruction dwords, Instruction halves, dag params = (ins), dag format = (ins)>
    : BufferFunction<params,
  (do (LoadedType):$type, (CheckChannels $type),
      (LoadResults (Dwords (choose (is $type, Halves),
        (as (HalfChannels $type), BufferBuild<(halves), format>.Dag),
        (as (vector (LimbCount $type), s32), BufferBuild<(dwords), format>.Dag)))))>;

class StoreChannels<Instruction dwords, Instruction halves, dag params = (ins), dag format = (ins)>
    : BufferFunction<!con((ins value:$data), params),
  (do (CheckChannels $data),
      (choose (is $data, Halves),
        BufferBuild<(halves (AsHalfChannels $data)), format>.Dag,
        BufferBuild<(dwords (VectorOf (Dwords $data))), format>.Dag))>;

def LoadBufferChannels : LoadChannels<G_AMDGPU_BUFFER_LOAD_FORMAT, G_AMDGPU_BUFFER_LOAD_FORMAT_D16>;
def LoadFormatted : BufferFunction<(ins),
  (choose (eq (StatusDwords), 0), BufferCall<(LoadBufferChannels)>.Dag,
    (do (LoadedType):$type, (CheckChannels $type), (RequireStatusBit),
        (require (not (is $type, Halves)), "a load of 16-bit channels has no status"),
        (LoadResults (Dwords (as (vector (add (LimbCount $type), 1), s32),
                                 BufferBuild<(G_AMDGPU_BUFFER_LOAD_FORMAT_TFE)>.Dag)))))>;
def StoreFormatted : StoreChannels<G_AMDGPU_BUFFER_STORE_FORMAT, G_AMDGPU_BUFFER_STORE_FORMAT_D16>;
def LoadTyped : LoadChannels<G_AMDGPU_TBUFFER_LOAD_FORMAT, G_AMDGPU_TBUFFER_LOAD_FORMAT_D16,
                             (ins integer:$format), (ins $format)>;
def StoreTyped : StoreChannels<G_AMDGPU_TBUFFER_STORE_FORMAT, G_AMDGPU_TBUFFER_STORE_FORMAT_D16,
                               (ins integer:$format), (ins $format)>;

// Lowers an intrinsic in each of its forms to a call of `access`, with its data and its format.
multiclass BufferLowering<string name, Function access, dag data = (ins), dag format = (ins)> {
  foreach form = BufferForms in
    def _#!substr(form.Prefix, !size("int_amdgcn_"))#name : Lowering<
      !setdagop(!con(data, !if(form.Indexed, (ins $rsrc, $index), (ins $rsrc)),
                     (ins (BufferOffset $base, $constant), $soffset), format, (ins $aux)),
                InForm<form, name>.Op),
      !setdagop(!con(data, format,
                     (ins (ResourceVector $rsrc), !if(form.Indexed, (do $index), (s32 0)), $base,
                          $constant, $soffset, $aux, !if(form.Indexed, -1, 0))),
                access)>;
}

defm Lower : BufferLowering<"buffer_load", LoadBuffer>;
defm Lower : BufferLowering<"atomic_buffer_load", LoadBufferAtomically>;
defm Lower : BufferLowering<"buffer_load_format", LoadFormatted>;
defm Lower : BufferLowering<"tbuffer_load", LoadTyped, format = (ins $format)>;
defm Lower : BufferLowering<"buffer_store", StoreBuffer, (ins $data)>;
defm Lower : BufferLowering<"buffer_store_format", StoreFormatted, (ins $data)>;
defm Lower : BufferLowering<"tbuffer_store", StoreTyped, (ins $data), (ins $format)>;

def RequireFaddResult : Function<(ins type:$type),
  (require (or (choose (is $type, v2s16), AtomicPkAddF16, AtomicFaddRtn),
               (eq (use_count (at (results), 0)), 0)),
           "its atomic float additions do not return the old value")>;

foreach group = AllBufferAtomics in
  foreach name = group.Names in {
    defvar op = !cast<Instruction>("G_AMDGPU_BUFFER_ATOMIC_"#!toupper(name));
    defvar compares = !eq(group.Inputs, 2);
    defvar data = !if(compares, (ins $data, $expected), (ins $data));
    defvar access = BufferBuild<!setdagop(data, op)>.Dag;
    def BufferAtomic_#name : BufferFunction<
      !if(compares, (ins value:$data, value:$expected), (ins value:$data)),
      !if(!eq(name, "fadd"), (do (RequireFaddResult $data), access), access)>;
    defm Lower : BufferLowering<"buffer_atomic_"#name, !cast<Function>("BufferAtomic_"#name), data>;
  }

// A scalar load reads a power of two of dwords, up to 16. Reading more than is wanted does no harm,
// as each dword is range-checked alone.
def ScalarLoadDwords : Function<(ins integer:$wanted),
  (choose (and ScalarDwordx3Loads, (eq $wanted, 3)), 3, (PowerOfTwoAbove $wanted))>;

def LoadScalarDwords : Function<(ins value:$rsrc, value:$offset, integer:$aux, integer:$count),
  (repeat (div (add $count, 15), 16):$i,
    (min (sub $count, (mul $i, 16)), 16):$wanted,
    (Dwords (as (vector (ScalarLoadDwords $wanted), s32),
      (constant_access (scalar (mul $wanted, 32)), (mul (PowerOfTwoAbove $wanted), 32),
        (G_AMDGPU_S_BUFFER_LOAD $rsrc,
          (choose (eq $i, 0), $offset, (G_ADD $offset, (s32 (mul $i, 64)))), $aux)))))>;

// A scalar load of a dword ignores the low bits of its offset, so where no scalar instruction loads
// less, a vector one does.
class LoadScalarSubword<Type type, Instruction scalarLoad, Instruction vectorLoad>
    : Function<(ins value:$rsrc, value:$offset, integer:$aux),
  (choose ScalarSubwordLoads,
    (s32 (constant_access type, (size_of type), (scalarLoad $rsrc, $offset, $aux))),
    (do (s32 0):$zero,
        (s32 (constant_access type, (size_of type),
          (vectorLoad $rsrc, $zero, $offset, $zero, 0, $aux, 0)))))>;
def LoadScalarByte
    : LoadScalarSubword<s8, G_AMDGPU_S_BUFFER_LOAD_UBYTE, G_AMDGPU_BUFFER_LOAD_UBYTE>;
def LoadScalarShort
    : LoadScalarSubword<s16, G_AMDGPU_S_BUFFER_LOAD_USHORT, G_AMDGPU_BUFFER_LOAD_USHORT>;

def LowerScalarBufferLoad : Lowering<
  (int_amdgcn_s_buffer_load:$old v4s32:$rsrc, s32:$offset, $aux),
  (FromDwords
    (choose (le (size_of $old), 8), (LoadScalarByte $rsrc, $offset, $aux),
      (choose (le (size_of $old), 16), (LoadScalarShort $rsrc, $offset, $aux),
        (LoadScalarDwords $rsrc, $offset, $aux, (LimbCount $old)))),
    $old)>;

def LowerBufferPrefetch : Lowering<(int_amdgcn_s_buffer_prefetch_data $rsrc, $offset, $length),
  (G_AMDGPU_S_BUFFER_PREFETCH (ResourceVector $rsrc), $offset, $length)>;
