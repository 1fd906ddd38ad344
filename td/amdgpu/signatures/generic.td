// The generic opcodes whose types depend on the target.

include "prelude/signatures/generic.td"

// An offset has the size of its address space's index.
def OffsetType : TypeChange<
  (WithElementSize $type,
    (choose (le (ElementSize $type), 64), (ElementSize $type),
      (choose (is (element_of $type), p8), 48, 32)))>;
def : GenericSignature<["PTR_ADD", "PTRMASK"], [[AddressShaped], [OffsetType]]>;

// Each tuple that relative addressing reaches has instructions of its own.
defvar IndexedTuples = !foreach(length, IndexedLengths, VectorType<length, s32>);
def : SignatureFromInput<["EXTRACT_VECTOR_ELT"], [[s32], IndexedTuples, [s32]]>;
def : GenericSignature<["INSERT_VECTOR_ELT"], [IndexedTuples, [s32], [s32]]>;

// A class holds seven pairs of registers, but no tuple of the size does.
def : GenericSignature<["BUILD_VECTOR"], [[VectorType<7, p1>], [p1]]>;
