// Loads and stores that no one instruction can make. Memory is little-endian, so the piece at the
// lowest address holds the lowest bits.

include "prelude/lowerings.td"

// The address `offset` bits further on.
def Advance : Function<(ins value:$address, integer:$offset),
  (choose (eq $offset, 0), $address,
    (G_PTR_ADD $address, (as (scalar (size_of $address)), (div $offset, 8))))>;

// No scalar wider than a pair of registers goes to or from memory, but a vector of its limbs does.
def Carrier : Function<(ins integer:$size),
  (choose (and (gt $size, 64), (eq (rem $size, 32), 0)),
    (vector (div $size, 32), s32),
    (scalar $size))>;

// `size` bits of the root's access, from `offset` bits on, as a scalar of that size.
def LoadPart : Function<(ins value:$address, integer:$offset, integer:$size),
  (do (Advance $address, $offset):$from,
      (choose (or (eq $size, 8), (eq $size, 16)),
        (AnyResize (s32 (part $offset, $size, (G_ZEXTLOAD $from))), $size),
        (AsScalar (as (Carrier $size), (part $offset, $size, (G_LOAD $from))))))>;

def StorePart : Function<(ins value:$data, value:$address, integer:$offset),
  (part $offset, (size_of $data),
    (G_STORE (FromScalar $data, (Carrier (size_of $data))), (Advance $address, $offset)))>;

// What is split or resized is a scalar.
def LoadAsScalar : Expansion<(G_LOAD:$old $address),
  (FromScalar (as (scalar (size_of $old)), (part 0, (mem_size), (G_LOAD $address))), $old)> {
  let When = [(not (is $old, Scalar)), (eq (mem_size), (size_of $old))];
}

def StoreAsScalar : Expansion<(G_STORE $data, $address),
  (part 0, (mem_size), (G_STORE (AsScalar $data), $address))> {
  let When = [(not (is $data, Scalar)), (eq (mem_size), (size_of $data))];
}

def LoadAsLimbs : Expansion<(G_LOAD $address), (LoadPart $address, 0, (mem_size))>;
def StoreAsLimbs : Expansion<(G_STORE $data, $address), (StorePart $data, $address, 0)>;

// A value has the size of its access, which is whole bytes, except that a byte or a short that one
// instruction transfers has a register's.
def FittedSize : Function<(ins), (choose (and (le (AccessSize), 16), (Aligned)), 32, (AccessSize))>;
def IsMisfit : Condition<(or (ne (mem_size), (AccessSize)),
                             (ne (size_of (type_at 0)), (FittedSize)))>;

def FitLoad : Expansion<(Scalar:$old (G_LOAD $address)),
  (AnyResize (as (scalar (FittedSize)), (part 0, (AccessSize), (G_LOAD $address))),
             (size_of $old))> {
  let When = [(IsMisfit)];
}

// The bits that fill the last byte are stored as zeros.
def FitStore : Expansion<(G_STORE Scalar:$data, $address),
  (do (ZeroResize (AnyResize $data, (mem_size)), (AccessSize)):$bytes,
      (part 0, (AccessSize), (G_STORE (AnyResize $bytes, (FittedSize)), $address)))> {
  let When = [(IsMisfit)];
}

class LoadThenExtend<Instruction op, Function resize> : Expansion<(op:$old $address),
  (resize (as (scalar (mem_size)), (G_LOAD $address)), (size_of $old))>;
def LoadThenZeroExtend : LoadThenExtend<G_ZEXTLOAD, ZeroResize>;
def LoadThenSignExtend : LoadThenExtend<G_SEXTLOAD, SignResize>;

// An unaligned access becomes equal pieces, the largest that are all aligned and divide it.
def AlignedPiece : Function<(ins), (min (mem_align), (lowest_bit (mem_size)))>;

def SplitUnalignedLoad : Expansion<(Scalar (G_LOAD $address)),
  (do (AlignedPiece):$size,
      (G_MERGE_VALUES (repeat (div (mem_size), $size):$i,
        (LoadPart $address, (mul $i, $size), $size))))> {
  let When = [(not (Aligned))];
}

def SplitUnalignedStore : Expansion<(G_STORE Scalar:$data, $address),
  (do (AlignedPiece):$size, (as (scalar $size), (G_UNMERGE_VALUES $data)):$pieces,
      (repeat (length $pieces):$i, (StorePart (at $pieces, $i), $address, (mul $i, $size))))> {
  let When = [(not (Aligned))];
}

// An access that is too wide or of an odd size becomes two. The first is the largest power of two
// below its size, which is whole limbs unless the access has three bytes.
def FirstSize : Function<(ins), (shl 1, (log2 (sub (mem_size), 1)))>;

def SplitLoad : Expansion<(G_LOAD:$old $address),
  (do (FirstSize):$split,
      (LoadPart $address, 0, $split):$first,
      (LoadPart $address, $split, (sub (mem_size), $split)):$second,
      (FromLimbs (choose (is $first, WholeLimbs),
                   (join (Limbs $first), (Limbs $second)),
                   (G_OR (ZeroResize $first, 32), (G_SHL (Low $second), (s32 $split)))),
                 $old))> {
  let When = [(eq (mem_size), (size_of $old))];
}

def SplitStore : Expansion<(G_STORE Scalar:$data, $address),
  (do (FirstSize):$split,
      (StorePart (AnyResize $data, $split), $address, 0),
      (G_LSHR (AnyResize $data, (RoundUp (mem_size), 32)), (s32 $split)):$rest,
      (StorePart (AnyResize $rest, (sub (mem_size), $split)), $address, $split))>;
