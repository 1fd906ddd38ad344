// Counting and reversing the bits of scalars.

#ifndef PRELUDE_LOWERINGS_COUNTS
#define PRELUDE_LOWERINGS_COUNTS

include "prelude/lowerings/words.td"

// Any count fits in 32 bits.
defset list<Rules> CountIn32BitsRules = {
  foreach op = [G_CTLZ, G_CTLZ_ZERO_UNDEF, G_CTTZ, G_CTTZ_ZERO_UNDEF, G_CTPOP] in
    def In32Bits_#op : Expansion<(op $a), (ZeroResize (s32 (op $a)), (size_of (type_at 0)))>;
}
def CountIn32Bits : RuleGroup<CountIn32BitsRules>;

// The new bits go where the count ends. If the value may be 0, the first of them is set to stop it.
defset list<Rules> CountInWholeLimbsRules = {
  def Padded_G_CTLZ_ZERO_UNDEF : Expansion<(G_CTLZ_ZERO_UNDEF $a),
    (G_CTLZ_ZERO_UNDEF (AtTopOf $a, (RoundUp (size_of $a), 32)))>;
  def Padded_G_CTLZ : Expansion<(G_CTLZ $a),
    (do (AtTopOf $a, (RoundUp (size_of $a), 32)):$x, (sub (size_of $x), (size_of $a)):$new,
        (G_CTLZ_ZERO_UNDEF (G_OR $x, (OnesBetween $x, (sub $new, 1), $new))))>;
  def Padded_G_CTTZ_ZERO_UNDEF : Expansion<(G_CTTZ_ZERO_UNDEF $a),
    (G_CTTZ_ZERO_UNDEF (AnyResize $a, (RoundUp (size_of $a), 32)))>;
  def Padded_G_CTTZ : Expansion<(G_CTTZ $a),
    (do (AnyResize $a, (RoundUp (size_of $a), 32)):$x,
        (G_CTTZ_ZERO_UNDEF (G_OR $x, (OnesBetween $x, (size_of $a), (size_of $x)))))>;
}
def CountInWholeLimbs : RuleGroup<CountInWholeLimbsRules>;

def Lower_G_CTLZ_ZERO_UNDEF : Lowering<(G_CTLZ_ZERO_UNDEF $a), (G_CTLZ $a)>;
def Lower_G_CTTZ_ZERO_UNDEF : Lowering<(G_CTTZ_ZERO_UNDEF $a), (G_CTTZ $a)>;

def WidePopulation : Expansion<(s32 (G_CTPOP WholeLimbs:$a)),
  (do (LimbPairs $a):$x, (s32 (G_CTPOP (at $x, 0))):$sum,
      (repeat (sub (length $x), 1):$i,
        (assign $sum, (G_ADD $sum, (s32 (G_CTPOP (at $x, (add $i, 1))))))),
      $sum)>;

// Each limb is reversed, and so is their order. Any spare bits end up lowest.
foreach op = [G_BSWAP, G_BITREVERSE] in
  def Lower_#op : Lowering<(op $a),
    (do (Limbs $a):$x, (length $x):$count,
        (TopBits (as (scalar (mul $count, 32)),
                   (G_MERGE_VALUES (repeat (do $count):$i,
                     (op (at $x, (sub $count, (add $i, 1))))))),
                 (size_of $a)))>;

#endif
