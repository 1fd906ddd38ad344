// Accesses through a buffer resource: MUBUF, MTBUF, and RDNA 4's VBUFFER forms of both.

#ifndef AMDGPU_MUBUF
#define AMDGPU_MUBUF

// What `vaddr` holds: nothing, an offset, the index of a record, or the index and then the offset.
class BufferMode<dag address> {
  string Suffix = !substr(NAME, !size("Buffer"));
  dag Address = address;
}
defset list<BufferMode> BufferModes = {
  def BufferOFFSET : BufferMode<(ins)>;
  def BufferOFFEN : BufferMode<(ins VGPR_32:$vaddr)>;
  def BufferIDXEN : BufferMode<(ins VGPR_32:$vaddr)>;
  def BufferBOTHEN : BufferMode<(ins VReg_64:$vaddr)>;
}

// The VBUFFER encoding takes no constant for $soffset.
class BufferInstruction<dag results, dag data, BufferMode mode, dag immediates> : Instruction {
  defvar soffset = !if(!eq(!find(NAME, "_VBUFFER"), -1), (ins ScalarOrInline:$soffset),
                       (ins SReg_32:$soffset));
  let OutOperandList = results;
  let InOperandList = !con(data, mode.Address,
                           (ins SReg_128_XNULL:$srsrc), soffset, (ins imm:$offset), immediates);
  let Uses = [EXEC];
}

// `cpol` is the cache policy, and `swz` tells that the buffer is swizzled, so that neighbouring
// accesses must not be merged.
defvar BufferPolicy = (ins optional:$cpol, optional:$swz);
defvar TypedBufferPolicy = !con((ins imm:$format), BufferPolicy);

// NAME in each mode, with `ending` after the mode's name. `later` is what VBUFFER forms require.
multiclass InBufferModes<dag results, dag data, dag immediates, string ending = "",
                         list<SubtargetFeature> requires = [], list<SubtargetFeature> later = []> {
  foreach mode = BufferModes in {
    let Requires = requires in
      def _#mode.Suffix#ending : BufferInstruction<results, data, mode, immediates>;
    let Requires = later # [Gfx12Insts],
        Replaces = !cast<Instruction>(NAME#"_"#mode.Suffix#ending) in
      def _VBUFFER_#mode.Suffix#ending : BufferInstruction<results, data, mode, immediates>;
  }
}

multiclass BufferLoad<int dwords, dag immediates = BufferPolicy> {
  let mayLoad = true in
    defm "" : InBufferModes<(outs VgprDwords<dwords>.Class:$vdata), (ins), immediates>;
}

// An `_exact` store leaves out the lanes that run only to give a pixel shader its derivatives.
multiclass BufferStore<int dwords, dag immediates = BufferPolicy> {
  let mayStore = true in
    defm "" : InBufferModes<(outs), (ins VgprDwords<dwords>.Class:$vdata), immediates, "_exact">;
}

// Before RDNA 3, private memory is a swizzled buffer, which those lanes must write too.
multiclass PlainBufferStore<int dwords> : BufferStore<dwords> {
  foreach mode = [BufferOFFSET, BufferOFFEN] in
    let mayStore = true, Unless = [Gfx12Insts] in
      def _#mode.Suffix
          : BufferInstruction<(outs), (ins VgprDwords<dwords>.Class:$vdata), mode, BufferPolicy>;
}

// TFE adds a dword that tells whether the memory was resident. CDNA 2 gave its bit to AGPRs.
multiclass BufferLoadAndStatus<int dwords> : BufferLoad<dwords> {
  let Unless = [Gfx90aInsts] in
    defm _TFE : BufferLoad<!add(dwords, 1)>;
}

defvar BufferDwordNames = ["DWORD", "DWORDX2", "DWORDX3", "DWORDX4"];
defvar BufferChannelNames = ["X", "XY", "XYZ", "XYZW"];

foreach name = ["BYTE", "SHORT"] in {
  foreach sign = ["U", "S"] in
    defm BUFFER_LOAD_#sign#name : BufferLoadAndStatus<1>;
  defm BUFFER_STORE_#name : PlainBufferStore<1>;
}

foreach count = 1...4 in {
  defvar width = BufferDwordNames[!sub(count, 1)];
  defm BUFFER_LOAD_#width : BufferLoadAndStatus<count>;
  defm BUFFER_STORE_#width : PlainBufferStore<count>;

  // The resource names the format, or a typed access does. D16 packs two channels in a dword.
  defvar channels = BufferChannelNames[!sub(count, 1)];
  defvar pairs = !div(!add(count, 1), 2);
  defm BUFFER_LOAD_FORMAT_#channels : BufferLoadAndStatus<count>;
  defm BUFFER_LOAD_FORMAT_D16_#channels : BufferLoad<pairs>;
  defm BUFFER_STORE_FORMAT_#channels : BufferStore<count>;
  defm BUFFER_STORE_FORMAT_D16_#channels : BufferStore<pairs>;
  defm TBUFFER_LOAD_FORMAT_#channels : BufferLoad<count, TypedBufferPolicy>;
  defm TBUFFER_LOAD_FORMAT_D16_#channels : BufferLoad<pairs, TypedBufferPolicy>;
  defm TBUFFER_STORE_FORMAT_#channels : BufferStore<count, TypedBufferPolicy>;
  defm TBUFFER_STORE_FORMAT_D16_#channels : BufferStore<pairs, TypedBufferPolicy>;
}

// These write to LDS, from the address in M0 on.
multiclass BufferLoadToLds<list<SubtargetFeature> requires = []> {
  foreach mode = BufferModes in
    let Requires = [VmemToLds] # requires, Uses = [EXEC, M0], mayLoad = true, mayStore = true in
      def _LDS_#mode.Suffix : BufferInstruction<(outs), (ins), mode, BufferPolicy>;
}
foreach name = ["UBYTE", "USHORT", "DWORD"] in
  defm BUFFER_LOAD_#name : BufferLoadToLds;
foreach name = ["DWORDX3", "DWORDX4"] in
  defm BUFFER_LOAD_#name : BufferLoadToLds<[Gfx950Insts]>;

// An atomic BUFFER_ATOMIC_`name` that does the intrinsics' `operation` on a value of this type. Its
// `_RTN` form yields the old value in place of its data.
class BufferAtomicKind<string name, string operation, Type ty, int dwords,
                       list<SubtargetFeature> requires = [],
                       list<SubtargetFeature> returning = requires> {
  string Name = "BUFFER_ATOMIC_"#name;
  string Operation = operation;
  Type Ty = ty;
  int Dwords = dwords;
  list<SubtargetFeature> Requires = requires;
  list<SubtargetFeature> Returning = returning;
  // The limited subtractions work only if they return.
  bit MustReturn = !or(!eq(name, "CSUB"), !eq(name, "COND_SUB_U32"));
}
defvar BufferAtomicKinds = !listflatten(
  !foreach(name, ["swap", "add", "sub", "smin", "umin", "smax", "umax", "and", "or", "xor", "inc",
                  "dec"],
    [BufferAtomicKind<!toupper(name), name, s32, 1>,
     BufferAtomicKind<!toupper(name)#"_X2", name, s64, 2>])) # [
  // The data is the new value and then the expected one.
  BufferAtomicKind<"CMPSWAP", "cmpswap", s32, 2>,
  BufferAtomicKind<"CMPSWAP_X2", "cmpswap", s64, 4>,
  BufferAtomicKind<"CSUB", "sub_clamp_u32", s32, 1, [Gfx103Insts]>,
  BufferAtomicKind<"COND_SUB_U32", "cond_sub_u32", s32, 1, [Gfx12Insts]>,
  BufferAtomicKind<"ADD_F32", "fadd", s32, 1, [AtomicFaddNoRtn], [AtomicFaddRtn]>,
  BufferAtomicKind<"ADD_F64", "fadd", s64, 2, [AtomicFaddF64]>,
  BufferAtomicKind<"PK_ADD_F16", "fadd", v2s16, 1, [AtomicPkAddF16NoRtn], [AtomicPkAddF16]>,
  BufferAtomicKind<"FMIN", "fmin", s32, 1, [AtomicFminFmaxF32]>,
  BufferAtomicKind<"FMAX", "fmax", s32, 1, [AtomicFminFmaxF32]>,
  BufferAtomicKind<"MIN_F64", "fmin", s64, 2, [AtomicFminFmaxF64]>,
  BufferAtomicKind<"MAX_F64", "fmax", s64, 2, [AtomicFminFmaxF64]>];

foreach kind = BufferAtomicKinds in
  let mayLoad = true, mayStore = true, hasSideEffects = true in {
    defvar data = VgprDwords<kind.Dwords>.Class;
    if !not(kind.MustReturn) then
      defm kind.Name : InBufferModes<(outs), (ins data:$vdata), (ins imm:$cpol), "", kind.Requires,
                                     kind.Returning>;
    let Constraints = "$vdst = $vdata" in
      defm kind.Name : InBufferModes<(outs data:$vdst), (ins data:$vdata), (ins imm:$cpol), "_RTN",
                                     kind.Returning, kind.Returning>;
  }

// Through the scalar cache, at an immediate offset to which `_SGPR_IMM` adds a register.
multiclass ScalarBufferLoad<RegisterClass data, list<SubtargetFeature> requires = []> {
  let Requires = requires, OutOperandList = (outs data:$sdst), mayLoad = true in {
    let InOperandList = (ins SReg_128_XNULL:$sbase, imm:$offset, imm:$cpol) in
      def _IMM : Instruction;
    let InOperandList = (ins SReg_128_XNULL:$sbase, SReg_32:$soffset, imm:$offset, imm:$cpol) in
      def _SGPR_IMM : Instruction;
  }
}
foreach name = ["U8", "I8", "U16", "I16"] in
  defm S_BUFFER_LOAD_#name : ScalarBufferLoad<SReg_32_XM0_XEXEC, [ScalarSubwordLoads]>;
defm S_BUFFER_LOAD_DWORD : ScalarBufferLoad<SReg_32_XM0_XEXEC>;
defm S_BUFFER_LOAD_DWORDX2 : ScalarBufferLoad<SReg_64_XEXEC>;
defm S_BUFFER_LOAD_DWORDX3 : ScalarBufferLoad<SGPR_96, [ScalarDwordx3Loads]>;
foreach count = [4, 8, 16] in
  defm S_BUFFER_LOAD_DWORDX#count : ScalarBufferLoad<!cast<RegisterClass>("SGPR_"#!mul(count, 32))>;

// The length, in lines of the cache, is the sum of the last two.
let Requires = [Gfx12Insts], mayLoad = true, mayStore = true in
  def S_BUFFER_PREFETCH_DATA : Instruction {
    let InOperandList = (ins SReg_128_XNULL:$sbase, imm:$offset, SReg_32:$slength, imm:$length);
  }

#endif
