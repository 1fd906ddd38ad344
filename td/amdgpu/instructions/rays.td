// Intersection of a ray with a node of a bounding volume hierarchy. expand/rays.td lays out the
// operands.

include "instructions/mubuf.td"
include "intrinsics/rays.td"

// `address` lists the sizes of its registers.
class RayInstructionOf<list<int> address, list<SubtargetFeature> requires,
                       list<SubtargetFeature> unless = []> : Instruction {
  let OutOperandList = (outs VReg_128:$vdata);
  let InOperandList = !con(!dag(ins, !foreach(size, address, VgprDwords<size>.Class),
                                !foreach(i, !range(address), "vaddr"#i)),
                           (ins SReg_128_XNULL:$srsrc, imm:$a16));
  let Uses = [EXEC];
  let Requires = [BvhInsts] # requires;
  let Unless = unless;
  let mayLoad = true;
}

// After the node come the extent, the origin, and the direction and its inverse, which share three
// dwords if they are halves.
defset list<Instruction> RayInstructions = {
  foreach node = [1, 2] in
    foreach vectors = [[3, 3, 3], [3, 3]] in {
      defvar name = "IMAGE_BVH"#!if(!eq(node, 2), "64", "")#"_INTERSECT_RAY"
                    #!if(!eq(!size(vectors), 2), "_a16", "");
      defvar grouped = [node, 1] # vectors;
      defvar dwords = !add(node, 1, !mul(!size(vectors), 3));
      def name#_sa_gfx10 : RayInstructionOf<[dwords], [], [Gfx11Insts]>;
      def name#_nsa_gfx10 : RayInstructionOf<!listsplat(1, dwords), [NsaEncoding], [Gfx11Insts]>;
      def name#_sa_gfx11 : RayInstructionOf<[dwords], [Gfx11Insts], [Gfx12Insts]>;
      def name#_nsa_gfx11 : RayInstructionOf<grouped, [Gfx11Insts, NsaEncoding], [Gfx12Insts]>;
      def name#_gfx12 : RayInstructionOf<grouped, [Gfx12Insts]>;
    }
}

// These rewrite the ray as they enter an instance.
class WideRayInstruction<RegisterClass nodes> : Instruction {
  let OutOperandList = (outs VReg_320:$vdata, VReg_96:$origin_out, VReg_96:$direction_out);
  let InOperandList = (ins VReg_64:$base, VReg_64:$extent, VReg_96:$origin, VReg_96:$direction,
                           nodes:$nodes, SReg_128_XNULL:$srsrc);
  let Constraints = "$origin_out = $origin, $direction_out = $direction";
  let Uses = [EXEC];
  let Requires = [BvhDualAndBvh8Insts];
  let mayLoad = true;
}
def IMAGE_BVH_DUAL_INTERSECT_RAY_gfx12 : WideRayInstruction<VReg_64>;
def IMAGE_BVH8_INTERSECT_RAY_gfx12 : WideRayInstruction<VGPR_32>;

// What G_AMDGPU_BVH_INTERSECT_RAY becomes as it gets banks, with its resource in a fixed place.
let mayLoad = true in
  def G_AMDGPU_RAY_ACCESS
      : GenericInstruction<(outs type0:$hits), (ins type1:$rsrc, imm:$a16, variable_ops)>;

foreach stack = RayStacks in
  def stack.Instruction : Instruction {
    let OutOperandList = (outs VgprDwords<stack.Popped>.Class:$vdst, VGPR_32:$addr_out);
    let InOperandList = (ins VGPR_32:$addr, VGPR_32:$data0, VgprDwords<stack.Pushed>.Class:$data1,
                             imm:$offset);
    let Constraints = "$addr_out = $addr";
    let Uses = [M0, EXEC];
    let Requires = stack.Requires;
    let mayLoad = true;
    let mayStore = true;
    let hasSideEffects = true;
  }
