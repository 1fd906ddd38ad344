// Reading the values that are in registers when a function starts. Which register holds what is
// decided by the calling convention, and recorded in the function's `argumentInfo`. A value that
// is missing there has been promised not to be read, and is undefined.

#ifndef AMDGPU_EXPAND_PRELOADED
#define AMDGPU_EXPAND_PRELOADED

include "legality/functions.td"
include "prelude/blocks.td"
include "prelude/lowerings/words.td"

def ArgumentRegister : Hook<register, (ins text:$name),
  "The register that the function's argument information lists under this name.">;

defvar AllBits = 0xffffffff;

// The adjacent bits of a 32-bit value that `mask` picks.
def Field : Function<(ins value:$x, integer:$mask),
  (choose (le $mask, 0), (as $x, 0),
    (do (log2 (lowest_bit $mask)):$offset, (LShrBy $x, $offset):$shifted,
        (choose (eq (log2 $mask), 31), $shifted, (G_AND $shifted, (s32 (shr $mask, $offset))))))>;

// The argument `name`, or `otherwise` if the function lists none.
class Argument<string name, Type type, dag otherwise = (type (G_IMPLICIT_DEF))> : Function<(ins),
  (choose (IsSet "argumentInfo."#name),
    (do (require (lt (setting "argumentInfo."#name#".offset", -1), 0),
                 "`"#name#"` is passed on the stack, and can be read only from a register"),
        (Field (live_in (ArgumentRegister name), type),
               (setting "argumentInfo."#name#".mask", AllBits))),
    otherwise)>;

// An ordinary function has every argument in a fixed place, whether it lists that or not.
def HasFixedArguments : Condition<(not (or (IsEntry), (IsGraphicsFunction)))>;
class FixedArgument<string name, Type type, dag fixed>
    : Argument<name, type, (choose (HasFixedArguments), fixed, (type (G_IMPLICIT_DEF)))>;
class FixedPair<string name, Type type, Register low, Register high>
    : FixedArgument<name, type, (type (G_MERGE_VALUES (live_in low, s32), (live_in high, s32)))>;

def DispatchPtr : FixedPair<"dispatchPtr", p4, SGPR4, SGPR5>;
def QueuePtr : FixedPair<"queuePtr", p4, SGPR6, SGPR7>;
def PassedImplicitArgPtr : FixedPair<"implicitArgPtr", p4, SGPR8, SGPR9>;
def DispatchId : FixedPair<"dispatchID", s64, SGPR10, SGPR11>;
def PassedKernelId : FixedArgument<"LDSKernelId", s32, (live_in SGPR15, s32)>;
foreach i = 0...2 in {
  defvar axis = !substr("XYZ", i, 1);
  def WorkGroup#axis
      : FixedArgument<"workGroupID"#axis, s32, (live_in !cast<Register>("SGPR"#!add(12, i)), s32)>;
  def WorkItem#axis : FixedArgument<"workItemID"#axis, s32,
                                    (Field (live_in VGPR31, s32), !shl(0x3ff, !mul(i, 10)))>;
}

def ImplicitBufferPtr : Argument<"implicitBufferPtr", p4>;
// Where there are no kernel arguments, their address is null.
def ListedKernargPtr : Argument<"kernargSegmentPtr", p4, (p4 0)>;
// No kernel is passed anything on the stack, and no other function has kernel arguments.
def KernargPtr : Function<(ins),
  (choose (lt (setting "argumentInfo.kernargSegmentPtr.offset", -1), 0), (ListedKernargPtr),
          (p4 0))>;

def KernargAt : Function<(ins integer:$offset),
  (choose (eq $offset, 0), (KernargPtr), (with_flag Nuw, (G_PTR_ADD (KernargPtr), (s64 $offset))))>;

// A kernel's implicit arguments follow its own, aligned as the system wants. An unknown system puts
// the nine sizes of a grid before both.
def OnKnownSystem : Condition<(or (OnHsa), (IsSet "triple.amdpal"), (IsSet "triple.mesa3d"))>;
def ImplicitArgPtr : Function<(ins),
  (choose (IsEntry),
    (KernargAt (add (RoundUp (setting "explicitKernArgSize", 0), (choose (OnHsa), 8, 4)),
                    (choose (OnKnownSystem), 0, 36))),
    (PassedImplicitArgPtr))>;

// A kernel's own number, by which the functions that it calls find their LDS, is in its metadata.
def KernelId : Function<(ins),
  (do (setting "metadata.llvm.amdgcn.lds.kernel.id.0", -1):$own,
      (choose (and (IsEntry), (ge $own, 0)), (s32 $own), (PassedKernelId)))>;

// The largest work-group, unless the function's attribute gives valid bounds.
defvar MaxGroupSize = 1024;
def FlatGroupSize : Function<(ins),
  (do (setting "attribute.amdgpu-flat-work-group-size.0", 1):$least,
      (setting "attribute.amdgpu-flat-work-group-size.1", MaxGroupSize):$most,
      (choose (and (le 1, $least), (le $least, $most)), (min $most, MaxGroupSize), MaxGroupSize))>;

// Without the third axis the hardware leaves the upper half of TTMP7 zero.
def LacksThirdAxis : Condition<(and (IsEntry), (IsSet "attribute.amdgpu-no-workgroup-id-z"),
                                    (IsSet "attribute.amdgpu-no-cluster-id-z"))>;

class Read<Intrinsic intrinsic, Type type, dag value> : Expansion<(type (intrinsic)), value>;

defset list<Rules> ReadPreloadedRules = {
  def ReadKernargSegment : Read<int_amdgcn_kernarg_segment_ptr, p4, (KernargPtr)>;
  def ReadImplicitArgPtr : Read<int_amdgcn_implicitarg_ptr, p4, (ImplicitArgPtr)>;
  def ReadDispatchPtr : Read<int_amdgcn_dispatch_ptr, p4, (DispatchPtr)>;
  def ReadDispatchId : Read<int_amdgcn_dispatch_id, s64, (DispatchId)>;
  def ReadQueuePtr : Read<int_amdgcn_queue_ptr, p4, (QueuePtr)>;
  def ReadImplicitBufferPtr : Read<int_amdgcn_implicit_buffer_ptr, p4, (ImplicitBufferPtr)>;
  def ReadKernelId : Read<int_amdgcn_lds_kernel_id, s32, (KernelId)>;
  def ReadWaveSize : Read<int_amdgcn_wavefrontsize, s32, (s32 (choose Wave32, 32, 64))>;

  // With architected SGPRs, the hardware leaves the wave's position in trap temporaries.
  let Requires = [ArchitectedSgprs] in {
    def ReadWaveId : Read<int_amdgcn_wave_id, s32, (G_UBFX (s32 (COPY TTMP8)), (s32 25), (s32 5))>;
    def ReadArchitectedGroupX : Read<int_amdgcn_workgroup_id_x, s32, (live_in TTMP9, s32)>;
    def ReadArchitectedGroupY : Read<int_amdgcn_workgroup_id_y, s32,
      (Field (live_in TTMP7, s32), (choose (LacksThirdAxis), AllBits, 0x0000ffff))>;
    def ReadArchitectedGroupZ
        : Read<int_amdgcn_workgroup_id_z, s32, (Field (live_in TTMP7, s32), 0xffff0000)>;
  }

  foreach i = 0...2 in {
    defvar axis = !substr("XYZ", i, 1);
    defvar suffix = !tolower(axis);

    def ReadWorkGroup#axis : Read<!cast<Intrinsic>("int_amdgcn_workgroup_id_"#suffix), s32,
                                  (!cast<Function>("WorkGroup"#axis))>;

    // An id is less than the group's size, which a mask says well enough where there is one.
    def ReadWorkItem#axis : Read<!cast<Intrinsic>("int_amdgcn_workitem_id_"#suffix), s32,
      (do (setting "metadata.reqd_work_group_size."#i, (FlatGroupSize)):$size,
          (choose (eq $size, 1), (s32 0),
            (do (!cast<Function>("WorkItem"#axis)):$id,
                (choose (or (leading_zeros $id, 22), (lt $size, 1), (gt $size, MaxGroupSize)), $id,
                  (G_ASSERT_ZEXT $id, (add (log2 (sub $size, 1)), 1))))))>;

    // Those nine sizes are the grid's in groups, the grid's in items, and a group's.
    foreach size = ["ngroups", "local_size"] in
      def Read_#size#_#suffix : Read<!cast<Intrinsic>("int_r600_read_"#size#"_"#suffix), s32,
        (constant_access s32, 32,
          (G_LOAD (KernargAt !mul(!add(i, !if(!eq(size, "ngroups"), 0, 6)), 4))))>;
  }
}
def ReadPreloaded : RuleGroup<ReadPreloadedRules>;

def ExpandPreloaded : Step {
  let Expand = [ReadPreloaded];
}
def PreloadedLegality : Legality {
  let Intrinsics = PreloadedIntrinsics;
  let WhereAvailable = true;
  let Steps = [ExpandPreloaded];
}

#endif
