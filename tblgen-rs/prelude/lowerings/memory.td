// Pointers, and accesses to memory. Memory is little-endian, so the piece at the lowest address
// holds the lowest bits. Offsets and sizes are in bits.

#ifndef PRELUDE_LOWERINGS_MEMORY
#define PRELUDE_LOWERINGS_MEMORY

include "prelude/limbs.td"

// A cast between a pointer and an integer of another size extends with zeros or cuts.
def ResizeThenIntToPtr : Expansion<(G_INTTOPTR $a),
  (G_INTTOPTR (ZeroResize $a, (size_of (type_at 0))))>;
def PtrToIntThenResize : Expansion<(G_PTRTOINT $a),
  (ZeroResize (AsScalar $a), (size_of (type_at 0)))>;

// An offset is signed, and a mask is not.
def ResizeOffset : Expansion<(G_PTR_ADD $address, $offset),
  (G_PTR_ADD $address, (SignResize $offset, (size_of $address)))>;
def ResizePointerMask : Expansion<(G_PTRMASK $address, $mask),
  (G_PTRMASK $address, (ZeroResize $mask, (size_of $address)))>;

// The address `offset` bits further on.
def Advance : Function<(ins value:$address, integer:$offset),
  (choose (eq $offset, 0), $address,
    (G_PTR_ADD $address, (as (scalar (size_of $address)), (div $offset, 8))))>;

// The same, within the root's access, and so within one object. That lets an instruction take the
// offset apart from the address.
def Within : Function<(ins value:$address, integer:$offset),
  (with_flag Nuw, (with_flag Inbounds, (Advance $address, $offset)))>;

// What holds `size` bits on their way to or from memory: a limb, or a vector of them.
def Carrier : Function<(ins integer:$size), (vector (div (add $size, 31), 32), s32)>;

// That, where it has the size of the access or is one limb.
def CarriedType : Function<(ins integer:$size),
  (choose (or (le $size, 32), (eq (rem $size, 32), 0)), (Carrier $size), (scalar $size))>;

// The type in memory of a part that is carried so.
def PartType : Function<(ins integer:$size),
  (choose (lt $size, 32), (scalar $size), (CarriedType $size))>;

// The limbs of `size` bits of the root's access, from `offset` on.
def LoadPart : Function<(ins value:$address, integer:$offset, integer:$size),
  (do (Within $address, $offset):$from,
      (as (CarriedType $size), (part $offset, (PartType $size), (G_LOAD $from))):$data,
      (choose (is $data, Vector), (s32 (G_UNMERGE_VALUES $data)), (Limbs $data)))>;

def StorePart : Function<(ins values:$limbs, value:$address, integer:$offset, integer:$size),
  (do (CarriedType $size):$type,
      (choose (is $type, Vector), (as $type, (G_BUILD_VECTOR $limbs)),
        (FromLimbs $limbs, $type)):$data,
      (Within $address, $offset):$to,
      (part $offset, (PartType $size), (G_STORE $data, $to)))>;

// A limb from two loads, of which the first has `split` bits. The second makes the bits above.
class TwoLoads<Instruction second> : Function<(ins value:$address, integer:$size, integer:$split),
  (do (s32 (part 0, $split, (G_ZEXTLOAD $address))):$low,
      (Within $address, $split):$next,
      (s32 (part $split, (sub $size, $split), (second $next))):$high,
      (G_OR (G_SHL $high, (s32 $split)), $low))>;
def LoadInTwo : TwoLoads<G_LOAD>;
def ZeroLoadInTwo : TwoLoads<G_ZEXTLOAD>;
def SignLoadInTwo : TwoLoads<G_SEXTLOAD>;

def PieceCount : Function<(ins integer:$size, integer:$piece),
  (div (add $size, (sub $piece, 1)), $piece)>;

// The limbs of `size` bits, loaded `piece` bits at a time. A piece is whole limbs, unless two make
// up one limb.
def LoadInPieces : Function<(ins value:$address, integer:$size, integer:$piece),
  (choose (lt $piece, 32), (LoadInTwo $address, $size, $piece),
    (repeat (PieceCount $size, $piece):$i,
      (mul $i, $piece):$offset,
      (LoadPart $address, $offset, (min $piece, (sub $size, $offset)))))>;

def StoreInPieces : Function<(ins values:$limbs, value:$address, integer:$size, integer:$piece),
  (repeat (PieceCount $size, $piece):$i,
    (mul $i, $piece):$offset, (min $piece, (sub $size, $offset)):$count,
    (StorePart (choose (eq (rem $offset, 32), 0),
                 (slice $limbs, (div $offset, 32), (PieceCount $count, 32)),
                 (G_LSHR (at $limbs, 0), (s32 $offset))),
               $address, $offset, $count))>;

// The limbs that the root stores. The bits that fill its last byte are zeros.
def StoredLimbs : Function<(ins value:$data),
  (do (slice (Limbs $data), 0, (PieceCount (mem_size), 32)):$limbs,
      (sub (length $limbs), 1):$last,
      (choose (eq (rem (mem_size), 8), 0), $limbs,
        (join (slice $limbs, 0, $last),
              (G_AND (at $limbs, $last), (s32 (sub (shl 1, (rem (mem_size), 32)), 1))))))>;

def LoadAsLimbs : Expansion<(G_LOAD:$old $address),
  (FromLimbs (LoadPart $address, 0, (RoundUp (mem_size), 8)), $old)>;
def StoreAsLimbs : Expansion<(G_STORE $data, $address),
  (StorePart (StoredLimbs $data), $address, 0, (RoundUp (mem_size), 8))>;

// Loads up to the next power of two, which the alignment must make safe.
def LoadWholeBlock : Expansion<(G_LOAD:$old $address),
  (FromLimbs (slice (LoadPart $address, 0, (PowerOfTwoAbove (mem_size))),
                    0, (PieceCount (mem_size), 32)),
             $old)>;

multiclass ExtendingLoad<Instruction op, Function resize, Function inTwo> {
  def ToLimb : Expansion<(op:$old $address),
    (FromScalar (resize (s32 (op $address)), (size_of $old)), $old)>;
  def InTwo : Expansion<(op:$old $address),
    (FromScalar (resize (inTwo $address, (mem_size), (div (mem_size), 2)), (size_of $old)), $old)>;
  def ThenExtend : Lowering<(op:$old $address),
    (FromScalar (resize (as (scalar (mem_size)), (G_LOAD $address)), (size_of $old)), $old)>;
}
defm ZeroExtendingLoad : ExtendingLoad<G_ZEXTLOAD, ZeroResize, ZeroLoadInTwo>;
defm SignExtendingLoad : ExtendingLoad<G_SEXTLOAD, SignResize, SignLoadInTwo>;
def ExtendingLoadToLimb : RuleGroup<[ZeroExtendingLoadToLimb, SignExtendingLoadToLimb]>;
def SplitExtendingLoad : RuleGroup<[ZeroExtendingLoadInTwo, SignExtendingLoadInTwo]>;

// These two extend each element, whereas a plain load or store resizes a vector as a whole.
class LoadThenExtendElements<Instruction op, Instruction extend> : Expansion<(op:$old $address),
  (extend (as (WithElementSize $old, (div (mem_size), (count_of $old))), (G_LOAD $address)))> {
  let When = [(eq (rem (mem_size), (count_of $old)), 0), (is (element_of $old), Scalar)];
}
def LoadThenZeroExtendElements : LoadThenExtendElements<G_ZEXTLOAD, G_ZEXT>;
def LoadThenSignExtendElements : LoadThenExtendElements<G_SEXTLOAD, G_SEXT>;

// Exchanges only move bits.
def ExchangeAsScalar : Expansion<(G_ATOMICRMW_XCHG $address, $new),
  (FromScalar (G_ATOMICRMW_XCHG $address, (AsScalar $new)), $new)>;
def CompareExchangeAsScalar : Expansion<(G_ATOMIC_CMPXCHG $address, $expected, $new),
  (FromScalar (G_ATOMIC_CMPXCHG $address, (AsScalar $expected), (AsScalar $new)), $new)>;

// An exchange that never fails spuriously succeeds exactly when it finds what it expects.
def CompareExchangeThenCompare
    : Lowering<(G_ATOMIC_CMPXCHG_WITH_SUCCESS $address, $expected, $new),
  (do (G_ATOMIC_CMPXCHG $address, $expected, $new):$old,
      (join $old, (as (type_at 1), (G_ICMP ICMP_EQ, $old, $expected))))>;

#endif
