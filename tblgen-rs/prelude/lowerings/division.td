// Integer division of scalars, all by way of G_UDIVREM and G_SDIVREM. What computes a result that
// is not used is dead code.

#ifndef PRELUDE_LOWERINGS_DIVISION
#define PRELUDE_LOWERINGS_DIVISION

include "prelude/lowerings/words.td"

def Lower_G_UDIV : Lowering<(G_UDIV $a, $b), (at (G_UDIVREM $a, $b), 0)>;
def Lower_G_UREM : Lowering<(G_UREM $a, $b), (at (G_UDIVREM $a, $b), 1)>;
def Lower_G_SDIV : Lowering<(G_SDIV $a, $b), (at (G_SDIVREM $a, $b), 0)>;
def Lower_G_SREM : Lowering<(G_SREM $a, $b), (at (G_SDIVREM $a, $b), 1)>;

// The quotient is negative if the signs differ, and the remainder has the dividend's sign.
def DivideMagnitudes : Expansion<(G_SDIVREM $a, $b),
  (do (SpreadSign $a):$s, (SpreadSign $b):$t,
      (unpack $q, $r, (G_UDIVREM (FlipBySign $a, $s), (FlipBySign $b, $t))),
      (join (FlipBySign $q, (G_XOR $s, $t)), (FlipBySign $r, $s)))>;

// a / b and a % b in N bits, given z = floor(I (1 - e)), where I = 2^N / b and 0 < e < 2^-good.
//
// Newton's step z + z (2^N - b z) / 2^N, rounded down, takes the shortfall d = I - z to less than
// d^2 / I + 1, and never to 0. So once the good bits outnumber N, d is less than 2. Then a z / 2^N,
// rounded down, is at most 2 short of the quotient, and its remainder says how many.
def DivideByReciprocal : Function<(ins value:$a, value:$b, value:$z, integer:$good),
  (do (G_SUB (as $b, 0), $b):$negated,
      (repeat (add (log2 (div (add (size_of $a), 1), $good)), 1):$i,
        (assign $z, (G_ADD $z, (G_UMULH $z, (G_MUL $negated, $z))))),
      (G_UMULH $a, $z):$q, (G_SUB $a, (G_MUL $q, $b)):$r,
      (repeat 2:$i,
        (unpack $less, $isDone, (as $a, s1, (G_USUBO $r, $b))),
        (assign $q, (G_SELECT $isDone, $q, (G_ADD $q, (as $q, 1)))),
        (assign $r, (G_SELECT $isDone, $r, $less))),
      (join $q, $r))>;

def WithRemainder : Function<(ins value:$q, value:$a, value:$b),
  (join $q, (G_SUB $a, (G_MUL $q, $b)))>;

// Division by a constant d. If m = (2^p + e) / d with 0 < e <= d, then a m / 2^p exceeds a / d by
// less than 1 / d, and so has the same whole part, provided that a e < 2^p.
def Multiplier : Function<(ins integer:$d, integer:$p), (add (div (shl 1, $p), $d), 1)>;
def MultiplierExcess : Function<(ins integer:$d, integer:$p), (sub $d, (rem (shl 1, $p), $d))>;

// With k = log2(d), p = N + k is the most for which m has N bits. It serves if e <= 2^k, or if a
// has a bit to spare because factors of two were divided out first. Otherwise p is one more, and
// the multiplier's extra bit adds a to the high product t: (a + t) / 2 = t + (a - t) / 2.
def UnsignedQuotientBy : Function<(ins value:$a, integer:$d),
  (do (size_of $a):$size,
      (le (MultiplierExcess $d, (add $size, (log2 $d))), (shl 1, (log2 $d))):$serves,
      (choose $serves, 0, (log2 (lowest_bit $d))):$twos,
      (shr $d, $twos):$rest, (log2 $rest):$k,
      (choose (or $serves, (gt $twos, 0)),
        (LShrBy (G_UMULH (LShrBy $a, $twos), (as $a, (Multiplier $rest, (add $size, $k)))), $k),
        (do (add (div (shl (sub (shl 2, $k), $d), $size), $d), 1):$low,
            (G_UMULH $a, (as $a, $low)):$t,
            (LShrBy (G_ADD $t, (LShrBy (G_SUB $a, $t), 1)), $k))))>;

// Magnitudes have a bit to spare, so p = N + k always serves, but m then reads as m - 2^N, and a
// must be added back. The product is rounded down, which for a negative a is one too low.
def SignedQuotientBy : Function<(ins value:$a, integer:$d),
  (do (log2 $d):$k, (add (size_of $a), $k):$p,
      (G_SUB (choose (le (MultiplierExcess $d, (sub $p, 1)), (shl 1, $k)),
               (AShrBy (G_SMULH $a, (as $a, (Multiplier $d, (sub $p, 1)))), (sub $k, 1)),
               (AShrBy (G_ADD (G_SMULH $a, (as $a, (Multiplier $d, $p))), $a), $k)),
             (SpreadSign $a)))>;

// A shift rounds down, so a negative dividend is first raised by d - 1.
def SignedQuotientByShift : Function<(ins value:$a, integer:$k),
  (choose (eq $k, 0), $a,
    (AShrBy (G_ADD $a, (G_AND (SpreadSign $a), (OnesBetween $a, 0, $k))), $k))>;

defset list<Rules> DivideByConstantRules = {
  def UnsignedByPowerOfTwo : Expansion<(G_UDIVREM $a, (G_CONSTANT $d)),
    (join (LShrBy $a, (log2 $d)), (G_AND $a, (as $a, (sub $d, 1))))> {
    let When = [(IsPowerOfTwo $d)];
  }

  // A divisor whose top bit is set goes once or not at all.
  def UnsignedByHuge : Expansion<(G_UDIVREM $a, (G_CONSTANT $d):$b),
    (do (ICmp ICMP_UGE, $a, $b):$goes,
        (join (ZeroResize $goes, (size_of $a)), (G_SELECT $goes, (G_SUB $a, $b), $a)))> {
    let When = [(lt $d, 0)];
  }

  // The multiplier of a wider type is past what expressions can compute.
  let When = [(ne $d, 0), (le (size_of $a), 64)] in {
    def UnsignedByConstant : Expansion<(G_UDIVREM $a, (G_CONSTANT $d):$b),
      (WithRemainder (UnsignedQuotientBy $a, $d), $a, $b)>;

    def SignedByConstant : Expansion<(G_SDIVREM $a, (G_CONSTANT $d)),
      (do (max $d, (sub 0, $d)):$magnitude, (log2 $magnitude):$k,
          (unpack $q, $r,
            (choose (IsPowerOfTwo $magnitude),
              (do (SignedQuotientByShift $a, $k):$q, (join $q, (G_SUB $a, (ShlBy $q, $k)))),
              (WithRemainder (SignedQuotientBy $a, $magnitude), $a, (as $a, $magnitude)))),
          (join (choose (lt $d, 0), (G_SUB (as $a, 0), $q), $q), $r))>;
  }
}
def DivideByConstant : RuleGroup<DivideByConstantRules>;

#endif
