// Structured control flow. Lanes that disagree about a branch take its sides in turn, and a mask, an
// integer with a bit for each lane, remembers those that wait.

// Each of these three yields whether the wave takes the branch that ends its block.
// Leaves active the lanes in which the condition holds, and yields the mask of the others.
def int_amdgcn_if : Intrinsic<[type0, type1], [type0]>;
// Swaps the active lanes with those of the mask.
def int_amdgcn_else : Intrinsic<[type0, type1], [type2]>;
// Stops the lanes of the mask. The loop ends when none is left.
def int_amdgcn_loop : Intrinsic<[type0], [type1]>;

let isAlwaysUniform = true in
  // Adds to a mask the lanes in which the condition holds.
  def int_amdgcn_if_break : Intrinsic<[type0], [type1, type0], [IntrNoMem]>;
// Lets the lanes of the mask run again.
def int_amdgcn_end_cf : Intrinsic<[], [type0]>;
// No lane gets here, though the wave may pass with none active.
def int_amdgcn_unreachable : Intrinsic<[], [], [IntrConvergent]>;
