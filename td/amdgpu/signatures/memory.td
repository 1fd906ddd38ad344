// Addresses, the stack, copies of memory, and the accesses that no generic opcode makes.

include "signatures/common.td"

let Inputs = (ins "%stack.0") in
  def : GenericSignature<["FRAME_INDEX"], [[p5]]>;
let Inputs = (ins "@global") in
  def : GenericSignature<["GLOBAL_VALUE"], [[Pointer]]>;
def : GenericSignature<["STACKSAVE", "STACKRESTORE"], [[p5]]>;
let Immediates = [[1], [64]] in
  def : GenericSignature<["DYN_STACKALLOC"], [[p5], [s32]]>;

let When = [(ne (type_at 0), (type_at 1))] in
  def : IntrinsicSignature<["addrspacecast_nonnull"], [[PlainPointer], [PlainPointer]]>;
def : IntrinsicSignature<["is_shared", "is_private"], [[s1], [p0]]>;
def : IntrinsicSignature<["groupstaticsize"], [[s32]]>;

// The type of the access only gives it an alignment. 31 bytes need a piece of each size.
defvar WritablePointers = [p0, p1, p3, p5];
let Accesses = [s8, s32, s128] in
  foreach length = [(ins (s64 31)), (ins (s32 0)), (ins s64)] in {
    let Inputs = !con((ins type0, type1), length) in
      def : GenericSignature<["MEMCPY_INLINE"], [[p1], [p4]]>;
    let Inputs = !con((ins type0, type1), length, (ins 0)) in {
      def : GenericSignature<["MEMCPY"], [WritablePointers, WritablePointers # [p4, p6]]>;
      def : GenericSignature<["MEMMOVE"], [WritablePointers, [SameType]]>;
      def : GenericSignature<["MEMSET"], [WritablePointers, [s8]]>;
    }
    let Inputs = !con((ins type0), length, (ins 0)) in
      def : GenericSignature<["BZERO"], [WritablePointers]>;
  }

let Accesses = [s32] in {
  def : IntrinsicSignature<["global_load_lds", "load_to_lds"], [[p1], [p3]],
                           [[1, 0], [2, 16], [4, -16], [8, 0], [12, 0], [16, 0]]>;
  def : IntrinsicSignature<["s_prefetch_data"], [[PlainPointer], [s32]]>;
}
let Accesses = [SameType] in {
  def : IntrinsicSignature<["global_load_tr_b64"], [[s32, v2s32], [p1]]>;
  def : IntrinsicSignature<["global_load_tr_b128"], [[v4s16, v8s16], [p1]]>;
  def : IntrinsicSignature<["fmin", "fmax"], [[s32], [p0]], [], "flat_atomic_", "_num">;
  def : IntrinsicSignature<["fmin", "fmax"], [[s32], [p1]], [], "global_atomic_", "_num">;
  def : IntrinsicSignature<["global_atomic_ordered_add_b64"], [[s64], [p1]]>;

  def : IntrinsicSignature<["ds_append", "ds_consume"], [[s32], [p2, p3]]>;
  // Only since RDNA 1 does the counter's number come with a count of dwords.
  foreach counter = [1, 0x1000001] in
    let When = [(eq (root_imm 5), (choose Gfx10Insts, 0x1000001, 1))] in
      def : IntrinsicSignature<["ds_ordered_add", "ds_ordered_swap"], [[s32], [p2]],
                               [[0, 0, 0, counter, -1, -1], [0, 0, 0, counter, 0, 0]]>;
  def : IntrinsicSignature<["add", "sub"], [[s32, s64], [s32]], [[16]], "ds_", "_gs_reg_rtn">;
}
