// Control flow, and what changes the active lanes.

include "signatures/common.td"

let When = [MaskAt<1>.Holds] in {
  def : IntrinsicSignature<["if", "loop"], [[s1], MaskTypes]>;
  let Lead = 1 in
    def : IntrinsicSignature<["else"], [[s1], MaskTypes, [SameType]]>;
}
let When = [MaskAt<0>.Holds] in
  def : IntrinsicSignature<["if_break", "end_cf"], [MaskTypes, [s1]]>;

def : IntrinsicSignature<["kill", "wqm_demote", "ps_live", "live_mask", "init_whole_wave"], [[s1]]>;
def : IntrinsicSignature<["init_exec"], [], [[-1]]>;
def : IntrinsicSignature<["init_exec_from_input"], [[s32]], [[8]]>;
def : IntrinsicSignature<["unreachable", "endpgm"]>;
def : Signature<[int_donothing]>;
let Immediates = [[0], [1]] in
  def : Signature<[int_returnaddress], [[p0]]>;

// The arguments of a call or a return are implicit operands, which no rule can name.
let SelectedByBackend = true in {
  let Results = (outs), Inputs = (ins type0, 0) in
    def : GenericSignature<["SI_CALL"], [[p0]]>;
  def : GenericSignature<["AMDGPU_WHOLE_WAVE_FUNC_RETURN"], [[s1]]>;
}
def : GenericSignature<["AMDGPU_WHOLE_WAVE_FUNC_SETUP"], [[s1]]>;
def : GenericSignature<["BRINDIRECT"], [[p0]]>;
let Inputs = (ins "blockaddress(@witness, %ir-block.next)") in
  def : GenericSignature<["BLOCK_ADDR"], [[p0]]>;
let Inputs = (ins "%jump-table.0") in
  def : GenericSignature<["JUMP_TABLE"], [[p0]]>;
let Inputs = (ins type0, "%jump-table.0", type1) in
  def : GenericSignature<["BRJT"], [[p0], [s64]]>;
let Immediates = [[4]], Accesses = [SameType] in {
  def : GenericSignature<["VASTART"], [[p5]]>;
  def : GenericSignature<["VAARG"], [[s32], [p5]]>;
}
