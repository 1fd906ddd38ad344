// Reading the values that are in registers when a function starts. Which register holds what is
// decided by the calling convention, and recorded in the function's `argumentInfo`.

include "prelude/limbs.td"

def ArgumentRegister : Hook<register, (ins text:$name),
  "The register that the function's argument information lists under this name.">;
def ArgumentMask : Hook<integer, (ins text:$name),
  "The bits of its register that hold the argument of this name.">;
def LiveIn : Hook<value, (ins register:$register, type:$ty),
  "What the register holds when the function starts."> {
  let Builds = [COPY];
}

// The adjacent bits of a 32-bit register that `mask` picks.
def Field : Function<(ins register:$register, integer:$mask),
  (G_AND (G_LSHR (LiveIn $register, s32), (s32 (log2 (lowest_bit $mask)))),
         (s32 (div $mask, (lowest_bit $mask))))>;

class ReadArgument<Intrinsic intrinsic, string name>
    : Expansion<(s32 (intrinsic)), (Field (ArgumentRegister name), (ArgumentMask name))>;

class ReadArchitected<Intrinsic intrinsic, Register holder, int mask>
    : Expansion<(s32 (intrinsic)), (Field holder, mask)> {
  let Requires = [ArchitectedSgprs];
}

defset list<Rules> ReadPreloadedRules = {
  def ReadKernargSegment : Expansion<(p4 (int_amdgcn_kernarg_segment_ptr)),
                                     (LiveIn (ArgumentRegister "kernargSegmentPtr"), p4)>;

  // With architected SGPRs, the hardware leaves the work-group's position in trap temporaries.
  def ReadArchitectedGroupX : ReadArchitected<int_amdgcn_workgroup_id_x, TTMP9, 0xffffffff>;
  def ReadArchitectedGroupY : ReadArchitected<int_amdgcn_workgroup_id_y, TTMP7, 0x0000ffff>;
  def ReadArchitectedGroupZ : ReadArchitected<int_amdgcn_workgroup_id_z, TTMP7, 0xffff0000>;

  foreach axis = ["X", "Y", "Z"] in
    foreach unit = ["Item", "Group"] in
      def ReadWork#unit#axis : ReadArgument<
        !cast<Intrinsic>(!tolower("int_amdgcn_work"#unit#"_id_"#axis)), "work"#unit#"ID"#axis>;
}
def ReadPreloaded : RuleGroup<ReadPreloadedRules>;
