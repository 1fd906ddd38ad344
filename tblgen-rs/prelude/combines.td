// Target-independent combines. Including this file turns them on.

#ifndef PRELUDE_COMBINES
#define PRELUDE_COMBINES

include "prelude/limbs.td"

// These build nothing, or only a constant of a type already in use, so any stage can run them.
class Identity<dag pattern, dag body>
    : Combine<[PreLegalizer, PostLegalizer, DuringBanks], pattern, body>;

def CopyOfValue : Identity<(COPY $a), (do $a)>;

foreach op = [G_ADD, G_SUB, G_OR, G_XOR, G_SHL, G_LSHR, G_ASHR, G_PTR_ADD] in
  def ZeroChangesNothing_#op : Identity<(op $a, 0), (do $a)>;

foreach op = [G_MUL, G_UMULH, G_SMULH, G_AND] in
  def ZeroAbsorbs_#op : Identity<(op 0:$zero, ?), (do $zero)>;

foreach op = [G_SHL, G_LSHR, G_ASHR] in
  def ZeroStays_#op : Identity<(op 0:$zero, ?), (do $zero)> {
    let Before = [!cast<Rule>("ZeroChangesNothing_"#op)];
  }

let Before = [ZeroAbsorbs_G_AND] in {
  def AndWithOnes : Identity<(G_AND $a, -1), (do $a)>;

  // A mask of low bits changes nothing if the bits above are zero already.
  def RedundantMask : Identity<(G_AND $a, (G_CONSTANT $mask)), (do $a)> {
    let When = [(gt $mask, 0), (le (size_of $a), 64), (IsPowerOfTwo (add $mask, 1)),
                (leading_zeros $a, (sub (size_of $a), (log2 (add $mask, 1))))];
  }
}

def ZeroExtendedZero : Identity<(G_ZEXT 0), (G_CONSTANT 0)>;

// Nothing is carried out of an addition of zero, so the next limb has no carry to take.
def AddZeroWithCarryOut : Identity<(G_UADDO $a, 0), (join $a, (as (type_at 1), 0))>;
def AddWithoutCarryIn : Identity<(G_UADDE $a, $b, 0), (G_UADDO $a, $b)>;

// Whether the constant `n` of `size` bits has one bit set. The top bit alone reads as negative.
def HasOneBit : Function<(ins integer:$n, integer:$size),
  (or (IsPowerOfTwo $n), (and (lt $size, 128), (eq $n, (sub 0, (shl 1, (sub $size, 1))))))>;

// Shifts by a constant are rewritten with an s32 amount, which legalization leaves a constant.
def MulByPowerOfTwo : Combine<[PreLegalizer], (G_MUL $a, (G_CONSTANT $factor)),
                              (G_SHL $a, (s32 (log2 (lowest_bit $factor))))> {
  let When = [(HasOneBit $factor, (size_of $a))];
}

def MulByOne : Identity<(G_MUL $a, 1), (do $a)>;

def MulByConstant : RuleGroup<[MulByOne, ZeroAbsorbs_G_MUL, MulByPowerOfTwo]>;

foreach op = [G_SHL, G_LSHR, G_ASHR] in
  def ConstantAmountTo32_#op
      : Combine<[PreLegalizer], (op $a, (G_CONSTANT $amount):$old), (op $a, (s32 $amount))> {
    let When = [(ne (type_of $old), s32), (gt $amount, 0)];
  }

// The legalizer cancels its own artifacts. These cancel the ones that bank lowerings leave.
def UnmergeOfMerge
    : Combine<[DuringBanks], (G_UNMERGE_VALUES (G_MERGE_VALUES $pieces)), (do $pieces)> {
  let When = [(eq (type_of (at $pieces, 0)), (type_at 0))];
}

def UnmergeOfConstant : Combine<[DuringBanks], (s32 (G_UNMERGE_VALUES (s64 (G_CONSTANT $c)))),
                                (join (s32 $c), (s32 (div $c, (shl 1, 32))))>;

#endif
