// Integer sums, products, comparisons and logic. All but the reductions are for scalars.

#ifndef PRELUDE_LOWERINGS_INTEGER
#define PRELUDE_LOWERINGS_INTEGER

include "prelude/lowerings/words.td"

// Addition and subtraction a limb at a time, each taking the carry of the one below. `carry` holds
// the carry into the lowest, or nothing. The result is the sum and the carry out of the highest.
class CarryChain<Instruction first, Instruction next>
    : Function<(ins value:$a, value:$b, values:$carry),
  (do (Limbs $a):$x, (Limbs $b):$y,
      (repeat (length $x):$i,
        (unpack $limb, $out,
          (choose (eq (length $carry), 0),
            (as s32, s1, (first (at $x, $i), (at $y, $i))),
            (next (at $x, $i), (at $y, $i), (at $carry, 0)))),
        (assign $carry, (join $out)),
        $limb):$limbs,
      (join (FromLimbs $limbs, $a), $carry))>;
def AddLimbs : CarryChain<G_UADDO, G_UADDE>;
def SubLimbs : CarryChain<G_USUBO, G_USUBE>;

def WideAdd : Lowering<(G_ADD $a, $b), (at (AddLimbs $a, $b, (join)), 0)>;
def WideSub : Lowering<(G_SUB $a, $b), (at (SubLimbs $a, $b, (join)), 0)>;

// The highest limb, whole: logic on a lone bit of it would be logic on conditions.
def LimbWithSign : Function<(ins value:$x),
  (choose (is $x, s16), $x, (at (Limbs $x), (sub (LimbCount $x), 1)))>;

// A signed sum overflows if its sign differs from both terms'. A difference does if the minuend's
// sign differs from both the subtrahend's and its own. A carry in changes neither fact.
def SignDiffersFromBoth : Function<(ins value:$x, value:$y, value:$z),
  (do (LimbWithSign $x):$top,
      (G_AND (G_XOR $top, (LimbWithSign $y)), (G_XOR $top, (LimbWithSign $z))):$differs,
      (IsBelowZero (AnyResize $differs, (add (rem (sub (size_of $x), 1), 32), 1))))>;

foreach name = ["ADD", "SUB"] in {
  defvar adds = !eq(name, "ADD");
  defvar op = !cast<Instruction>("G_"#name);
  defvar chain = !if(adds, AddLimbs, SubLimbs);
  defvar unsignedO = !cast<Instruction>("G_U"#name#"O");
  defvar unsignedE = !cast<Instruction>("G_U"#name#"E");
  defvar signedO = !cast<Instruction>("G_S"#name#"O");
  defvar overflows = !if(adds, (SignDiffersFromBoth $r, $a, $b), (SignDiffersFromBoth $a, $b, $r));

  def Chained_#unsignedO : Lowering<(unsignedO WholeLimbs:$a, $b),
    (do (unpack $r, $out, (chain $a, $b, (join))), (join $r, (AsFlag $out)))>;
  def Chained_#unsignedE : Lowering<(unsignedE WholeLimbs:$a, $b, $carry),
    (do (unpack $r, $out, (chain $a, $b, (AnyResize $carry, 1))), (join $r, (AsFlag $out)))>;

  // A sum has wrapped if it is less than a term, and a difference if the minuend is the lesser. A
  // carry in also makes it wrap if the two are equal.
  def Lower_#unsignedO : Lowering<(unsignedO $a, $b),
    (do (op $a, $b):$r,
        (join $r, (AsFlag !if(adds, (ICmp ICMP_ULT, $r, $a), (ICmp ICMP_ULT, $a, $b)))))>;
  def Lower_#unsignedE : Lowering<(unsignedE $a, $b, $carry),
    (do (AnyResize $carry, 1):$in, (op (op $a, $b), (ZeroResize $in, (size_of $a))):$r,
        (unpack $x, $y, !if(adds, (join $r, $a), (join $a, $b))),
        (join $r, (AsFlag (G_OR (ICmp ICMP_ULT, $x, $y), (G_AND $in, (ICmp ICMP_EQ, $x, $y))))))>;

  def Lower_#signedO : Lowering<(signedO $a, $b),
    (do (op $a, $b):$r, (join $r, (AsFlag overflows)))>;
  def Lower_G_S#name#E : Lowering<(!cast<Instruction>("G_S"#name#"E") $a, $b, $carry),
    (do (at (unsignedE $a, $b, $carry), 0):$r, (join $r, (AsFlag overflows)))>;

  def Lower_G_U#name#SAT : Lowering<(!cast<Instruction>("G_U"#name#"SAT") $a, $b),
    (do (unpack $r, $wraps, (as $a, s1, (unsignedO $a, $b))),
        (G_SELECT $wraps, (as $a, !if(adds, -1, 0)), $r))>;
  // A result that has wrapped has the wrong sign.
  def Lower_G_S#name#SAT : Lowering<(!cast<Instruction>("G_S"#name#"SAT") $a, $b),
    (do (unpack $r, $wraps, (as $a, s1, (signedO $a, $b))),
        (G_SELECT $wraps, (G_XOR (SpreadSign $r), (LowestSigned $a)), $r))>;
}

// At the top of a half or of a limb, operands saturate just when they would in their own type.
defset list<Rules> SaturateAtTopRules = {
  foreach op = [G_UADDSAT, G_USUBSAT, G_SADDSAT, G_SSUBSAT] in
    def AtTop_#op : Expansion<(op $a, $b),
      (do (RoundUp (size_of $a), 16):$size,
          (TopBits (op (AtTopOf $a, $size), (AtTopOf $b, $size)), (size_of $a)))>;
}
def SaturateAtTop : RuleGroup<SaturateAtTopRules>;

def Lower_G_TRUNC_USAT_U : Lowering<(G_TRUNC_USAT_U $a),
  (G_TRUNC (G_UMIN $a, (OnesBetween $a, 0, (size_of (type_at 0)))))>;
def Lower_G_TRUNC_SSAT_U : Lowering<(G_TRUNC_SSAT_U $a),
  (G_TRUNC (G_SMIN (G_SMAX $a, (as $a, 0)), (OnesBetween $a, 0, (size_of (type_at 0)))))>;
def Lower_G_TRUNC_SSAT_S : Lowering<(G_TRUNC_SSAT_S $a),
  (do (sub (size_of (type_at 0)), 1):$sign,
      (G_TRUNC (G_SMIN (G_SMAX $a, (OnesBetween $a, $sign, (size_of $a))),
                       (OnesBetween $a, 0, $sign))))>;

// The low and the high half of a product, from one in twice the width.
class ProductHalves<Function resize> : Function<(ins value:$a, value:$b),
  (do (size_of $a):$size,
      (G_MUL (resize $a, (mul $size, 2)), (resize $b, (mul $size, 2))):$product,
      (join (AnyResize $product, $size), (TopBits $product, $size)))>;
def UnsignedHalves : ProductHalves<ZeroResize>;
def SignExtendedHalves : ProductHalves<SignResize>;

// Limbs of zeros cost nothing to multiply, and limbs of signs do. Read as unsigned, a negative
// factor is 2^size too large, which adds the other factor to the high half.
def SignedHalves : Function<(ins value:$a, value:$b),
  (choose (le (size_of $a), 32), (SignExtendedHalves $a, $b),
    (do (unpack $low, $high, (UnsignedHalves $a, $b)),
        (join $low,
              (G_SUB (G_SUB $high, (G_AND (SpreadSign $a), $b)), (G_AND (SpreadSign $b), $a)))))>;

foreach sign = ["U", "S"] in {
  defvar signed = !eq(sign, "S");
  defvar resize = !if(signed, SignResize, ZeroResize);
  defvar halves = !if(signed, SignedHalves, UnsignedHalves);
  defvar shiftRight = !if(signed, AShrBy, LShrBy);
  defvar less = !if(signed, ICMP_SLT, ICMP_ULT);
  defvar lesser = !cast<Instruction>("G_"#sign#"MIN");
  defvar greater = !cast<Instruction>("G_"#sign#"MAX");

  def Lower_G_#sign#MULH
      : Lowering<(!cast<Instruction>("G_"#sign#"MULH") $a, $b), (at (halves $a, $b), 1)>;
  // A product fits if its high half only extends the low one.
  def Lower_G_#sign#MULO : Lowering<(!cast<Instruction>("G_"#sign#"MULO") $a, $b),
    (do (unpack $low, $high, (halves $a, $b)),
        (join $low, (AsFlag (ICmp ICMP_NE, $high, !if(signed, (SpreadSign $low), (as $a, 0))))))>;

  // Fixed point, with `scale` bits of fraction, in a type that holds every result. Products are
  // rounded down and quotients towards zero.
  foreach name = ["MUL", "DIV"] in
    foreach saturating = ["", "SAT"] in {
      defvar op = !cast<Instruction>("G_"#sign#name#"FIX"#saturating);
      defvar exact = !if(!eq(name, "MUL"),
        (do (mul (size_of $a), 2):$size,
            (shiftRight (G_MUL (resize $a, $size), (resize $b, $size)), $scale)),
        (do (add (size_of $a), (max 1, (add $scale, !if(signed, 1, 0)))):$size,
            (!cast<Instruction>("G_"#sign#"DIV") (ShlBy (resize $a, $size), $scale),
                                                 (resize $b, $size))));
      defvar cut = !if(!empty(saturating), G_TRUNC, !if(signed, G_TRUNC_SSAT_S, G_TRUNC_USAT_U));
      def Lower_#op : Lowering<(op $a, $b, $scale), (cut exact)>;
    }

  def Lower_#lesser : Lowering<(lesser $a, $b), (G_SELECT (ICmp less, $a, $b), $a, $b)>;
  def Lower_#greater : Lowering<(greater $a, $b), (G_SELECT (ICmp less, $a, $b), $b, $a)>;
  def Lower_G_ABD#sign : Lowering<(!cast<Instruction>("G_ABD"#sign) $a, $b),
    (G_SUB (greater $a, $b), (lesser $a, $b))>;
  def Lower_G_#sign#CMP : Lowering<(!cast<Instruction>("G_"#sign#"CMP") $a, $b),
    (G_SELECT (ICmp less, $a, $b), (as (type_at 0), -1),
              (ZeroResize (ICmp less, $b, $a), (size_of (type_at 0))))>;

  // a + b = 2 (a & b) + (a ^ b) = 2 (a | b) - (a ^ b). These need at least two bits.
  def Lower_G_#sign#AVGFLOOR : Lowering<(!cast<Instruction>("G_"#sign#"AVGFLOOR") $a, $b),
    (G_ADD (G_AND $a, $b), (shiftRight (G_XOR $a, $b), 1))>;
  def Lower_G_#sign#AVGCEIL : Lowering<(!cast<Instruction>("G_"#sign#"AVGCEIL") $a, $b),
    (G_SUB (G_OR $a, $b), (shiftRight (G_XOR $a, $b), 1))>;
}

def Lower_G_ABS : Lowering<(G_ABS $a), (FlipBySign $a, (SpreadSign $a))>;

class IsRelation<list<Predicate> among> : Function<(ins relation:$relation),
  !foldl((or), among, tests, each, !con(tests, (or (eq $relation, each))))>;
def IsEquality : IsRelation<[ICMP_EQ, ICMP_NE]>;
def IsSignedOrder : IsRelation<[ICMP_SLT, ICMP_SLE, ICMP_SGT, ICMP_SGE]>;
def HoldsIfEqual : IsRelation<[ICMP_ULE, ICMP_UGE, ICMP_SLE, ICMP_SGE]>;
// Whether a < b settles it, rather than b < a.
def AsksIfLess : IsRelation<[ICMP_ULT, ICMP_UGE, ICMP_SLT, ICMP_SGE]>;

def CompareThenExtend : Expansion<(G_ICMP $relation, $a, $b), (G_ZEXT (ICmp $relation, $a, $b))>;

def CompareInWholeLimbs : Expansion<(G_ICMP $relation, $a, $b),
  (do (RoundUp (size_of $a), 32):$size,
      (choose (IsSignedOrder $relation),
        (G_ICMP $relation, (SignResize $a, $size), (SignResize $b, $size)),
        (G_ICMP $relation, (ZeroResize $a, $size), (ZeroResize $b, $size))))>;

def WideEquality : Expansion<(G_ICMP $relation, WholeLimbs:$a, $b),
  (do (LimbPairs $a):$x, (LimbPairs $b):$y, (ICmp $relation, (at $x, 0), (at $y, 0)):$all,
      (repeat (sub (length $x), 1):$i,
        (ICmp $relation, (at $x, (add $i, 1)), (at $y, (add $i, 1))):$next,
        (assign $all, (choose (eq $relation, ICMP_EQ), (G_AND $all, $next), (G_OR $all, $next)))),
      $all)> {
  let When = [(IsEquality $relation)];
}

// Flipping the sign bit turns the signed order into the unsigned one.
def InUnsignedOrder : Function<(ins relation:$relation, value:$x),
  (choose (IsSignedOrder $relation),
    (do (Limbs $x):$limbs, (sub (length $limbs), 1):$last,
        (FromLimbs (join (slice $limbs, 0, $last), (G_XOR (at $limbs, $last), (LowestSigned s32))),
                   $x)),
    $x)>;

// a < b is the borrow of a - b.
def WideOrder : Expansion<(G_ICMP $relation, WholeLimbs:$a, $b),
  (do (InUnsignedOrder $relation, $a):$x, (InUnsignedOrder $relation, $b):$y,
      (at (choose (AsksIfLess $relation), (SubLimbs $x, $y, (join)), (SubLimbs $y, $x, (join))), 1)
          :$borrow,
      (choose (HoldsIfEqual $relation), (G_XOR $borrow, (s1 1)), $borrow))>;

def WideComparisons : RuleGroup<[WideEquality, WideOrder]>;

// An operation whose limbs do not affect each other.
defset list<Rules> BitwiseByLimbsRules = {
  foreach op = [G_AND, G_OR, G_XOR] in
    def ByLimbs_#op : Expansion<(op $a, $b),
      (do (Limbs $a):$x, (Limbs $b):$y,
          (FromLimbs (repeat (length $x):$i, (op (at $x, $i), (at $y, $i))), $a))>;
  def ByLimbs_G_SELECT : Expansion<(G_SELECT $test, $a, $b),
    (do (Limbs $a):$x, (Limbs $b):$y,
        (FromLimbs (repeat (length $x):$i, (G_SELECT $test, (at $x, $i), (at $y, $i))), $a))>;
}
def BitwiseByLimbs : RuleGroup<BitwiseByLimbsRules>;


// Halves are first combined two at a time. A result may have spare bits.
foreach op = [G_ADD, G_MUL, G_AND, G_OR, G_XOR, G_SMIN, G_SMAX, G_UMIN, G_UMAX] in {
  def Fold_#op : Function<(ins value:$vector, type:$piece),
    (do (as $piece, (G_UNMERGE_VALUES $vector)):$pieces, (at $pieces, 0):$all,
        (repeat (sub (length $pieces), 1):$i, (assign $all, (op $all, (at $pieces, (add $i, 1))))),
        $all)>;
  defvar fold = !cast<Function>("Fold_"#op);
  defvar reduce = !cast<Instruction>(!subst("G_", "G_VECREDUCE_", !cast<string>(op)));
  def Lower_#reduce : Lowering<(reduce $vector),
    (do (element_of $vector):$element,
        (choose (and (is $element, s16), (is $vector, WholeLimbs)), (fold $vector, v2s16), $vector)
            :$fewer,
        (AnyResize (fold $fewer, $element), (size_of (type_at 0))))>;
}

#endif
