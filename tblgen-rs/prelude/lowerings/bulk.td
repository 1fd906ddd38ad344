// Copies and fills of memory. Those of a constant length become straight-line code.

#ifndef PRELUDE_LOWERINGS_BULK
#define PRELUDE_LOWERINGS_BULK

include "prelude/lowerings/memory.td"

def BulkSize : Function<(ins value:$length),
  (do (require (is_constant $length), "a copy or fill of memory needs a constant length"),
      (rem (constant_of $length), (shl 1, (min (size_of $length), 64))):$bytes,
      (require (le $bytes, 65536), "a copy or fill of memory covers at most 65,536 bytes"),
      (mul $bytes, 8))>;

// The accesses have `widest` bits while that many are left. Then come the whole limbs that remain, a
// short, and a byte.
def NextAccessSize : Function<(ins integer:$left, integer:$widest),
  (min $widest, (choose (ge $left, 32), (mul (div $left, 32), 32), (shl 1, (log2 $left))))>;
def BulkAccessCount : Function<(ins integer:$size, integer:$widest),
  (do (rem $size, $widest):$rest,
      (add (add (div $size, $widest), (min (div $rest, 32), 1)),
           (add (div (rem $rest, 32), 16), (div (rem $rest, 16), 8))))>;

// `step`, for the $offset and the $count of bits of each access that makes up $size.
class EachBulkAccess<dag step> {
  dag Loop = (do 0:$next,
    (repeat (BulkAccessCount $size, $widest):$i,
      (do $next):$offset, (NextAccessSize (sub $size, $offset), $widest):$count,
      (assign $next, (add $offset, $count)),
      step));
}

def CopyForwards : Function<(ins value:$to, value:$from, integer:$size, integer:$widest),
  EachBulkAccess<(StorePart (LoadPart $from, $offset, $count), $to, $offset, $count)>.Loop>;

// The two ranges may overlap, so all is read before any is written.
def CopyThroughLimbs : Function<(ins value:$to, value:$from, integer:$size, integer:$widest),
  (do EachBulkAccess<(LoadPart $from, $offset, $count)>.Loop:$limbs, 0:$used,
      EachBulkAccess<(do (slice $limbs, $used, (PieceCount $count, 32)):$own,
                         (assign $used, (add $used, (length $own))),
                         (StorePart $own, $to, $offset, $count))>.Loop)>;

// A product with 0x01010101 has a byte in each of its four.
def FillWithByte : Function<(ins value:$to, value:$byte, integer:$size, integer:$widest),
  (do (choose (is_constant $byte), (s32 (mul (rem (constant_of $byte), 256), 0x01010101)),
        (choose (le (min $size, $widest), 8), (AnyResize $byte, 32),
          (G_MUL (ZeroResize (AnyResize $byte, 8), 32), (s32 0x01010101)))):$limb,
      EachBulkAccess<(StorePart (repeat (PieceCount $count, 32):$j, $limb),
                                $to, $offset, $count)>.Loop)>;

// `widest` tells the size of an access: a power of two, and at least a byte.
multiclass BulkByAccesses<Function widest> {
  def Copy : Expansion<(G_MEMCPY $to, $from, $length, ?),
    (CopyForwards $to, $from, (BulkSize $length), (widest))>;
  def InlineCopy : Expansion<(G_MEMCPY_INLINE $to, $from, $length),
    (CopyForwards $to, $from, (BulkSize $length), (widest))>;
  def Move : Expansion<(G_MEMMOVE $to, $from, $length, ?),
    (CopyThroughLimbs $to, $from, (BulkSize $length), (widest))>;
  def Fill : Expansion<(G_MEMSET $to, $byte, $length, ?),
    (FillWithByte $to, $byte, (BulkSize $length), (widest))>;
  def Clear : Expansion<(G_BZERO $to, $length, ?),
    (FillWithByte $to, (s32 0), (BulkSize $length), (widest))>;
  def "" : RuleGroup<!foreach(kind, ["Copy", "InlineCopy", "Move", "Fill", "Clear"],
                              !cast<Rules>(NAME#kind))>;
}

#endif
