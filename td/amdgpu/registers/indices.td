// The names of the parts of registers.

#ifndef AMDGPU_REGISTERS_INDICES
#define AMDGPU_REGISTERS_INDICES

include "prelude/registers.td"

// The halves of a 32-bit register, and of the first register of a tuple.
def lo16 : SubRegIndex<16, 0>;
def hi16 : SubRegIndex<16, 16>;

// sub0 to sub31: the 32-bit registers of a tuple.
foreach i = 0...31 in
  def sub#i : SubRegIndex<32, !mul(32, i)>;

foreach i = 1...31 in {
  defvar dword = !cast<SubRegIndex>("sub" # i);
  def sub#i#_lo16 : ComposedSubRegIndex<dword, lo16>;
  def sub#i#_hi16 : ComposedSubRegIndex<dword, hi16>;
}

// The indices of `length` consecutive registers of a tuple.
class Dwords<int first, int length> {
  list<SubRegIndex> Indices =
      !foreach(i, !range(first, !add(first, length)), !cast<SubRegIndex>("sub" # i));
}

// sub2_sub3 and the like: a tuple within a tuple. These are the lengths for which llc has such
// names. The indices of other lengths are inferred, and so never reach MIR.
foreach length = [2, 3, 4, 5, 6, 8, 16] in
  foreach first = !range(!sub(33, length)) in {
    defvar indices = Dwords<first, length>.Indices;
    def !interleave(!foreach(index, indices, !cast<string>(index)), "_")
        : SubRegIndex<!mul(32, length), !mul(32, first)> {
      let CoveringSubRegIndices = indices;
    }
  }

#endif
