// Buffers. The four forms of an access share all but their first step, so only one of them is listed
// with every type.

include "signatures/common.td"

def : IntrinsicSignature<["make_buffer_rsrc"], [[p8], [p0, p1, p4], [s16], [s64], [s32]]>;

class BufferSignature<BufferForm form, list<string> names, list<TypeSource> data>
    : Signature<!foreach(name, names, InForm<form, name>.Op),
                [data, [!if(!ge(!find(form.Prefix, "ptr"), 0), p8, v4s32)], [s32]]> {
  let Accesses = [SameType];
}

foreach form = BufferForms in {
  defvar isFirst = !eq(form, BufferForms[0]);
  defvar data = !if(isFirst, [AnyType], [s32]<TypeSource>);
  defvar channels = !if(isFirst, ChannelTypes, [s32]<Type>);
  def : BufferSignature<form, ["buffer_load", "atomic_buffer_load", "buffer_store"], data>;
  def : BufferSignature<form, ["buffer_load_format", "buffer_store_format"], channels>;
  let Immediates = [[78, 1]] in
    def : BufferSignature<form, ["tbuffer_load", "tbuffer_store"], channels>;
  let Results = (outs type0, s32) in {
    def : BufferSignature<form, ["buffer_load"], channels # !if(isFirst, [s8], []<Type>)>;
    def : BufferSignature<form, ["buffer_load_format"], channels>;
  }

  foreach group = AllBufferAtomics in
    def : BufferSignature<form, !foreach(name, group.Names, "buffer_atomic_"#name),
                          !if(isFirst, [s32, s64], [s32]<Type>)>;
  // No integer update works on each half.
  if isFirst then
    def : BufferSignature<form, !foreach(name, ["swap", "fadd", "fmin", "fmax"],
                                         "buffer_atomic_"#name), [v2s16]>;

  let Accesses = [s32], Immediates = [[1, 0], [2, 16], [4, 4095], [8, 0], [12, 0], [16, 0]] in
    def : BufferSignature<form, ["buffer_load_lds"], [p3]>;
}

def : IntrinsicSignature<["s_buffer_load"], [[AnyType], [v4s32], [s32]]>;
let Accesses = [s8] in
  def : IntrinsicSignature<["s_buffer_prefetch_data"], [[p8], [s32]], [[128]]>;

// No rule builds these, but MIR that is already legal may hold them.
foreach each = [["SBYTE", "s8"], ["SSHORT", "s16"]] in
  let Accesses = [!cast<Type>(each[1])], When = [(not Gfx90aInsts)] in
    def : GenericSignature<["AMDGPU_BUFFER_LOAD_"#each[0]#"_TFE"], [[v2s32], [v4s32], [s32]]>;
