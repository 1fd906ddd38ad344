// Memory reached through a buffer resource: four dwords that hold a base address, the stride and
// the number of its records, and their format.

#ifndef AMDGPU_BUFFER_INTRINSICS
#define AMDGPU_BUFFER_INTRINSICS

// From a base, a stride, a number of records and the last dword.
def int_amdgcn_make_buffer_rsrc : Intrinsic<[type0], [type1, type2, type3, type4], [IntrNoMem]>;

// Each access comes in four forms. A `struct` form has the index of a record, which a `raw` form
// lacks. A `ptr` form takes the resource as a p8 rather than as a vector.
class BufferForm<string prefix, bit indexed> {
  string Prefix = "int_amdgcn_"#prefix#"_";
  bit Indexed = indexed;
  // The resource, the index, an offset that is range-checked and one that is not.
  list<Operand> Address = !listconcat([type1], !listsplat(type2, !if(indexed, 3, 2)));
}
defvar BufferForms = [BufferForm<"raw", false>, BufferForm<"raw_ptr", false>,
                      BufferForm<"struct", true>, BufferForm<"struct_ptr", true>];

// The intrinsic of a form whose name ends in `name`.
class InForm<BufferForm form, string name> {
  Intrinsic Op = !cast<Intrinsic>(form.Prefix#name);
}

// The last immediate is the cache policy. A typed access has its format before that.
class BufferIntrinsic<BufferForm form, list<Operand> results, list<Operand> data,
                      list<IntrinsicProperty> properties = [], int immediates = 1>
    : Intrinsic<results, !listconcat(data, form.Address, !listsplat(imm, immediates)), properties>;

// A second result, if there is one, tells whether the memory was resident.
defvar DataAndStatus = [type0, variable_ops];

defset list<Intrinsic> BufferTransfers = {
  foreach form = BufferForms in {
    foreach kind = ["", "_format"] in {
      def form.Prefix#"buffer_load"#kind : BufferIntrinsic<form, DataAndStatus, [], [IntrReadMem]>;
      def form.Prefix#"buffer_store"#kind : BufferIntrinsic<form, [], [type0], [IntrWriteMem]>;
    }
    def form.Prefix#"tbuffer_load" : BufferIntrinsic<form, [type0], [], [IntrReadMem], 2>;
    def form.Prefix#"tbuffer_store" : BufferIntrinsic<form, [], [type0], [IntrWriteMem], 2>;
    def form.Prefix#"atomic_buffer_load" : BufferIntrinsic<form, DataAndStatus, []>;
  }
}

// These yield the old value. Which float types a processor has is a matter of legality.
class BufferAtomics<list<string> names, list<SubtargetFeature> requires = [], int inputs = 1> {
  list<string> Names = names;
  list<SubtargetFeature> Requires = requires;
  int Inputs = inputs;
}
defvar AllBufferAtomics = [
  BufferAtomics<["swap", "add", "sub", "smin", "umin", "smax", "umax", "and", "or", "xor", "inc",
                 "dec", "fadd", "fmin", "fmax"]>,
  BufferAtomics<["cmpswap"], inputs = 2>,
  BufferAtomics<["sub_clamp_u32"], [Gfx103Insts]>,
  BufferAtomics<["cond_sub_u32"], [Gfx12Insts]>];

foreach form = BufferForms in
  foreach group = AllBufferAtomics in
    foreach name = group.Names in
      let isNeverUniform = true, Requires = group.Requires in
        def form.Prefix#"buffer_atomic_"#name
            : BufferIntrinsic<form, [type0], !listsplat(type0, group.Inputs)>;

// Each lane copies some bytes to LDS. After the resource come the LDS address and the size, and
// after the two offsets a third, which moves both ends of the copy.
defset list<Intrinsic> BufferLoadsToLds = {
  foreach form = BufferForms in
    let Requires = [VmemToLds] in
      def form.Prefix#"buffer_load_lds"
          : Intrinsic<[], !listconcat([type1, type0, imm], !tail(form.Address), [imm, imm])>;
}

// From memory that never changes, at an offset and with a cache policy.
def int_amdgcn_s_buffer_load : Intrinsic<[type0], [type1, type2, imm], [IntrNoMem]>;

// From an offset, for a length.
let Requires = [Gfx12Insts] in
  def int_amdgcn_s_buffer_prefetch_data : Intrinsic<[], [type0, imm, type1]>;

#endif
