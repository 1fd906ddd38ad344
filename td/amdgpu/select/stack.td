// The stack pointer.

// Unless private memory is reached with scratch instructions, it counts the bytes of all lanes.
def StackUnitLog2 : Function<(ins), (choose (UsesScratchInsts), 0, (choose Wave32, 5, 6))>;
class StackScaling<Instruction shift> : Function<(ins value:$x),
  (choose (UsesScratchInsts), (S_MOV_B32 $x), (shift $x, (StackUnitLog2)))>;
def ToStackUnits : StackScaling<S_LSHL_B32>;
def FromStackUnits : StackScaling<S_LSHR_B32>;

def SelectWaveAddress
    : Selection<(G_AMDGPU_WAVE_ADDRESS ?), (FromStackUnits (s32 (COPY (StackPointer))))>;

// The size is rounded up already. The stack grows upwards.
def SelectStackAllocation : Selection<(G_DYN_STACKALLOC $size, $align),
  (do (shl $align, (StackUnitLog2)):$step,
      (choose (le $align, 1), (s32 (COPY (StackPointer))),
        (S_AND_B32 (S_ADD_I32 (s32 (COPY (StackPointer))), (sub $step, 1)), (sub 0, $step))):$start,
      (write (StackPointer), (S_ADD_I32 $start, (ToStackUnits $size))),
      (FromStackUnits $start))>;

def SelectStackRestore
    : Selection<(G_STACKRESTORE $address), (write (StackPointer), (ToStackUnits $address))>;
