// Pointers, and accesses to memory.

#ifndef PRELUDE_LOWERINGS_MEMORY
#define PRELUDE_LOWERINGS_MEMORY

include "prelude/limbs.td"

// A cast between a pointer and an integer of another size extends with zeros or cuts.
def ResizeThenIntToPtr : Expansion<(G_INTTOPTR $a),
  (G_INTTOPTR (ZeroResize $a, (size_of (type_at 0))))>;
def PtrToIntThenResize : Expansion<(G_PTRTOINT $a),
  (ZeroResize (AsScalar $a), (size_of (type_at 0)))>;

#endif
