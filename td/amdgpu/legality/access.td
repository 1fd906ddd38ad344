// What one memory instruction can do. The root is a load or a store: type 1 is its pointer.

include "legality/types.td"

// The data shares, which DS instructions reach.
def SharePointer : TypeSet<(or (is $type, p2), (is $type, p3))>;

// Pointers that hold a buffer resource. They become buffer intrinsics before there is MIR.
def BufferPointer : TypeSet<(or (is $type, p7), (is $type, p8), (is $type, p9))>;

// What an access transfers without a cast: up to a pair of registers in any shape but a vector of
// pointers, and beyond that a vector of dwords or of pairs.
def AccessType : TypeSet<
  (choose (is $type, Vector),
    (or (is (element_of $type), s32), (is (element_of $type), s64),
        (is $type, v2s16), (is $type, v4s16)),
    (or (is $type, Size32), (is $type, Size64)))>;

// The access's size, in whole bytes' worth of bits.
def AccessSize : Function<(ins), (RoundUp (mem_size), 8)>;

// Scratch instructions, unlike buffer instructions, keep a lane's adjacent dwords together.
def UsesScratchInsts : Condition<(or EnableFlatScratch, ArchitectedFlatScratch)>;

// The widest access of the vector unit, in each address space.
def WidestVectorAccess : Function<(ins),
  (choose (is (type_at 1), p5), (choose (UsesScratchInsts), 128, 32),
    (choose (and (is (type_at 1), p3), (not EnableDs128)), 64, 128))>;

// Whether a scalar load can be used is not known before banks, which split the others.
def WidestLoad : Function<(ins),
  (choose (or (is (type_at 1), GlobalPointer), (is (type_at 1), p8)), 512, (WidestVectorAccess))>;

// A pair of DS accesses, which one instruction makes, needs only the alignment of each half. There
// is no such pair for 96 bits.
def ShareAllowsMisaligned : Condition<
  (and (or (ne (AccessSize), 128), EnableDs128),
       (or (and UnalignedAccessMode, UnalignedDsAccess),
           (and (or (eq (AccessSize), 64), (eq (AccessSize), 128)),
                (ge (mem_align), (div (AccessSize), 2)))))>;

// Elsewhere the hardware ignores an address's low two bits unless it is told to allow any. A flat
// address may be a private one. A buffer is checked for bounds one aligned piece at a time, so an
// access that straddles two could fail for its neighbour's sake.
def AllowsMisaligned : Condition<
  (choose (is (type_at 1), SharePointer), (ShareAllowsMisaligned),
    (and (or RelaxedBufferBounds, (not (is (type_at 1), BufferPointer))),
         (or (ge (mem_align), 32),
             (and UnalignedAccessMode,
                  (choose (or (is (type_at 1), p0), (is (type_at 1), p5)),
                    UnalignedScratchAccess, UnalignedBufferAccess)))))>;

def Aligned : Condition<(or (ge (mem_align), (AccessSize)), (AllowsMisaligned))>;

// One instruction can make the access, once it is whole bytes: a byte, a short, or 1, 2, 3, 4, 8 or
// 16 dwords, at most `widest` bits.
def OneAccess : Function<(ins integer:$widest),
  (and (le (AccessSize), $widest), (or (IsPowerOfTwo (AccessSize)), (eq (AccessSize), 96)),
       (Aligned))>;
def FitsOneLoad : Condition<(OneAccess (WidestLoad))>;
def FitsOneStore : Condition<(OneAccess (WidestVectorAccess))>;

// A byte or a short, to or from the low bits of a register.
def SubDword : Condition<(or (eq (mem_size), 8), (eq (mem_size), 16))>;

// The value is what the instruction transfers: all of it, or the low bits of one register.
def ValueFitsAccess : Condition<
  (choose (eq (mem_size), (size_of (type_at 0))),
    (or (is (type_at 0), AccessType), (and RealTrue16, (is (type_at 0), s16))),
    (and (SubDword), (is (type_at 0), Size32), (not (is (type_at 0), Vector))))>;

// Others would see a torn atomic access, except in a lane's own memory.
def MaySplit : Condition<(or (not (mem_is_atomic)), (is (type_at 1), p5))>;

// An aligned block never straddles a page, so a load may read all of the block that it starts. A
// buffer's bounds are finer than that.
def MayWiden : Condition<
  (and (not (IsPowerOfTwo (AccessSize))), (ne (AccessSize), 96),
       (ge (mem_align), (AccessSize)), (lt (AccessSize), (WidestLoad)),
       (not (mem_is_volatile)), (not (is (type_at 1), BufferPointer)))>;

// Nothing writes the memory, or nothing has since the kernel began.
def Unwritten : Condition<(or (mem_is_invariant), (mem_has_flag "amdgpu-noclobber"))>;

// The scalar cache does not see vector stores, so it serves only memory that none has written. It
// makes no unaligned access.
def ScalarLoad : Condition<
  (and (Uniform), (is (type_at 1), GlobalPointer), (not (mem_is_atomic)),
       (or (is (type_at 1), p4), (and (Unwritten), (not (mem_is_volatile)))),
       (choose (and (SubDword), ScalarSubwordLoads), (ge (mem_align), (mem_size)),
         (and (ge (mem_align), 32), (not (and (SubDword), (mem_is_volatile))))))>;

def LacksScalarLoad : Condition<
  (choose (SubDword), (not ScalarSubwordLoads),
    (and (eq (mem_size), 96), (not ScalarDwordx3Loads)))>;
