// What can be done with IEEE's 128-bit floats without arithmetic. The top limb holds the sign, 15 bits
// of exponent and the first 16 of the fraction.

include "prelude/combines/float.td"
include "prelude/lowerings.td"

def Quads : TypeSet<(is (element_of $type), s128)>;

def CopySignToQuad : Expansion<(G_FCOPYSIGN s128:$a, $b),
  (do (Limbs $a):$x,
      (FromLimbs (join (slice $x, 0, 3), (G_FCOPYSIGN (at $x, 3), $b)), $a))>;
def CopySignFromQuad : Expansion<(G_FCOPYSIGN $a, s128:$b), (G_FCOPYSIGN $a, (at (Limbs $b), 3))>;

// A single of the same class has the sign and the quiet bit, an exponent that is at the same end of
// its range or at neither, and one bit for all the rest of the fraction.
def ClassOfQuad : Expansion<(G_IS_FPCLASS s128:$a, $classes),
  (do (Limbs $a):$x, (at $x, 3):$top, (G_AND $top, (s32 0x7fff0000)):$exponent,
      (G_SELECT (ICmp ICMP_EQ, $exponent, (s32 0x7fff0000)), (s32 0x7f800000),
                (ShlBy (G_UMIN $exponent, (s32 1)), 23)):$range,
      (G_OR (G_OR (at $x, 0), (at $x, 1)), (G_OR (at $x, 2), (G_AND $top, (s32 0x7fff)))):$rest,
      (G_OR (ShlBy (G_AND $top, (s32 0x8000)), 7), (G_UMIN $rest, (s32 1))):$fraction,
      (G_IS_FPCLASS (G_OR (G_AND $top, (s32 0x80000000)), (G_OR $range, $fraction)), $classes))>;

def QuadsNeverRelate : Expansion<NeverHolds.Pattern, NeverHolds.Body>;
def QuadsAlwaysRelate : Expansion<AlwaysHolds.Pattern, AlwaysHolds.Body>;
