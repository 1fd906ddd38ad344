// What one memory instruction can do. The root is a load or a store: type 1 is its pointer.

include "legality/types.td"

// The access's size, in whole bytes' worth of bits.
def AccessSize : Function<(ins), (RoundUp (mem_size), 8)>;

// Accesses need their natural alignment, up to a dword's, unless the hardware is told to allow any.
def Aligned : Condition<
  (or (ge (mem_align), (min (AccessSize), 32)),
      (and UnalignedAccessMode,
           (choose (is (type_at 1), p3), UnalignedDsAccess,
             (choose (is (type_at 1), GlobalPointer), UnalignedBufferAccess,
               UnalignedScratchAccess))))>;

// A byte or a short, to or from the low bits of a register.
def SubDword : Condition<(or (eq (mem_size), 8), (eq (mem_size), 16))>;

// One instruction can transfer the whole value: 1, 2, 3, 4, 8 or 16 dwords, at most `widest` bits.
def WholeDwords : Function<(ins integer:$widest),
  (and (eq (mem_size), (size_of (type_at 0))), (ge (mem_size), 32), (le (mem_size), $widest),
       (or (IsPowerOfTwo (mem_size)), (eq (mem_size), 96)), (Aligned))>;

def WidestVectorAccess : Function<(ins),
  (choose (is (type_at 1), p5), 32, (choose (is (type_at 1), p3), 64, 128))>;

// Whether a scalar load can be used is not known before banks, which split the others.
def WidestLoad : Function<(ins),
  (choose (is (type_at 1), GlobalPointer), 512, (WidestVectorAccess))>;

def FitsOneLoad : Condition<(WholeDwords (WidestLoad))>;
def FitsOneStore : Condition<(WholeDwords (WidestVectorAccess))>;

def LacksScalarLoad : Condition<(and (eq (mem_size), 96), (not ScalarDwordx3Loads))>;

// Nothing writes the memory, or nothing has since the kernel began.
def Unwritten : Condition<(or (mem_is_invariant), (mem_has_flag "amdgpu-noclobber"))>;

// The scalar cache does not see vector stores, so it serves only memory that none has written.
def ScalarLoad : Condition<
  (and (Uniform), (is (type_at 1), GlobalPointer), (ge (mem_size), 32), (ge (mem_align), 32),
       (or (is (type_at 1), p4), (and (Unwritten), (not (mem_is_volatile)))))>;
