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

// A pixel shader's lanes in which the condition fails stop, or go on only to help their neighbours.
def int_amdgcn_kill : Intrinsic<[], [type0]>;
def int_amdgcn_wqm_demote : Intrinsic<[], [type0]>;
let isNeverUniform = true in {
  // Whether the lane was no helper at the start, and whether it is none now.
  def int_amdgcn_ps_live : Intrinsic<[type0], [], [IntrNoMem]>;
  def int_amdgcn_live_mask : Intrinsic<[type0], [], [IntrReadMem]>;
  // Makes all lanes active, and yields whether the lane was.
  def int_amdgcn_init_whole_wave
      : Intrinsic<[type0], [], [IntrNoMem, IntrHasSideEffects, IntrConvergent]>;
}
// The lanes that a shader starts with: a mask, or a count in seven bits of an argument.
def int_amdgcn_init_exec : Intrinsic<[], [imm], [IntrNoMem, IntrHasSideEffects, IntrConvergent]>;
def int_amdgcn_init_exec_from_input
    : Intrinsic<[], [type0, imm], [IntrNoMem, IntrHasSideEffects, IntrConvergent]>;
// Marks a kernel as a user of the LDS variables that it names in the IR.
def int_donothing : Intrinsic<[], [], [IntrNoMem]>;
// Where the function returns to, or its caller so many calls up.
let isAlwaysUniform = true in
  def int_returnaddress : Intrinsic<[type0], [imm], [IntrNoMem]>;
// Ends the wave.
def int_amdgcn_endpgm : Intrinsic<[], [], [IntrNoMem, IntrHasSideEffects, IntrConvergent]>;
