// What the three register files have in common: 32-bit registers with halves, and tuples of them.

#ifndef AMDGPU_REGISTERS_SHAPES
#define AMDGPU_REGISTERS_SHAPES

include "registers/indices.td"

// A 32-bit register NAME, with the halves NAME_LO16 and NAME_HI16. Only in a VGPR can an
// instruction address the high one.
multiclass DwordRegister<bit highIsAddressable = false> {
  def _LO16 : Register;
  def _HI16 : Register { let isArtificial = !not(highIsAddressable); }
  def NAME : CompoundRegister<[lo16, hi16], [!cast<Register>(NAME # "_LO16"),
                                             !cast<Register>(NAME # "_HI16")]>;
}

// The sizes that tuples have, in bits.
defvar TupleSizes = [64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 512, 1024];

// Every run of `size` bits in `file` whose first register is a multiple of `alignment`.
class ConsecutiveTuples<RegisterClass file, int size, int alignment>
    : RegisterTuples<Dwords<0, !div(size, 32)>.Indices,
                     !foreach(i, !range(!div(size, 32)), (decimate (shl file, i), alignment))>;

// A class that says what an operand accepts, and that no virtual register has.
class OperandClass<int size, dag members> : RegisterClass<size, members> {
  let isAllocatable = false;
}

#endif
