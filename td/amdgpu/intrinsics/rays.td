// The stack in LDS that a traversal of a bounding volume hierarchy keeps.

#ifndef AMDGPU_RAY_INTRINSICS
#define AMDGPU_RAY_INTRINSICS

// From the stack's address, the node last visited, the children to push and the stack's size, these
// yield what they pop and the new address.
class RayStack<string intrinsic, string instruction, int pushed, int popped,
               SubtargetFeature feature> {
  string Intrinsic = "int_amdgcn_ds_bvh_stack_"#intrinsic;
  string Instruction = "DS_BVH_STACK_"#instruction;
  int Pushed = pushed;
  int Popped = popped;
  list<SubtargetFeature> Requires = [feature];
}
defvar RayStacks = [RayStack<"push4_pop1_rtn", "RTN_B32", 4, 1, Gfx11Insts>,
                    RayStack<"push8_pop1_rtn", "PUSH8_POP1_RTN_B32", 8, 1, Gfx12Insts>,
                    RayStack<"push8_pop2_rtn", "PUSH8_POP2_RTN_B64", 8, 2, Gfx12Insts>];
// The first also has an older name.
defvar RayStackNames = RayStacks # [RayStack<"rtn", "RTN_B32", 4, 1, Gfx11Insts>];

foreach stack = RayStackNames in
  let Requires = stack.Requires, isNeverUniform = true in
    def stack.Intrinsic : Intrinsic<[type0, type1], [type1, type1, type2, imm]>;

#endif
