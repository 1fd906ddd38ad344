// The stack pointer.

def WaveSizeLog2 : Function<(ins), (choose Wave32, 5, 6)>;

def SelectWaveAddress : Selection<(G_AMDGPU_WAVE_ADDRESS ?),
  (choose (UsesScratchInsts), (S_MOV_B32 (StackPointer)), (S_LSHR_B32 (StackPointer), (WaveSizeLog2)))>;
