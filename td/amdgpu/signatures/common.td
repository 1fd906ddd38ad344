// What the signatures of the intrinsics are written with. They list each overload that llc compiles
// for some processor, with immediates that are valid. An `i1` immediate that is true is -1.

#ifndef AMDGPU_SIGNATURES_COMMON
#define AMDGPU_SIGNATURES_COMMON

include "prelude/signatures/generic.td"

class AmdgcnIntrinsics<list<string> names, string start = "", string end = ""> {
  list<Opcode> All = !foreach(name, names, !cast<Opcode>("int_amdgcn_"#start#name#end));
}
class IntrinsicSignature<list<string> names, list<list<TypeSource>> types = [],
                         list<list<int>> immediates = [], string start = "", string end = "">
    : Signature<AmdgcnIntrinsics<names, start, end>.All, types> {
  let Immediates = immediates;
}

class Times<int count, dag operands> {
  dag Dag = !foldl((ins), !range(count), all, i, !con(all, operands));
}

defvar FloatTypes = [s16, s32, s64];
defvar ChannelTypes = [s32, v2s32, v3s32, v4s32, s16, v2s16, v3s16, v4s16];
defvar FalseAndTrue = [[0], [-1]];

// The type at `index` has a bit for each lane.
class MaskAt<int index> {
  dag Holds = (eq (type_at index), (WaveMaskType));
}
defvar MaskTypes = [s32, s64];

#endif
