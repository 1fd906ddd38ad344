// What the combines share. After legalization they assume a target whose integer operations are
// legal in s32, with s32 shift amounts, and whose s64 is made of two of those.

#ifndef PRELUDE_COMBINES_COMMON
#define PRELUDE_COMBINES_COMMON

include "prelude/lowerings/words.td"

// These build nothing, or only what is legal wherever the matched instructions are, so any stage
// can run them.
class Identity<dag pattern, dag body>
    : Combine<[PreLegalizer, PostLegalizer, DuringBanks], pattern, body>;
// Likewise, but there is nothing for them to find among what bank lowerings build.
class Simplification<dag pattern, dag body>
    : Combine<[PreLegalizer, PostLegalizer], pattern, body>;
// These may build what is not legal.
class EarlyCombine<dag pattern, dag body> : Combine<[PreLegalizer], pattern, body>;
// These tidy up after expansions and bank lowerings.
class LateCombine<dag pattern, dag body> : Combine<[PostLegalizer, DuringBanks], pattern, body>;

// A scalar whose masks expressions can compute with.
def ShortScalar : TypeSet<(and (is $type, Scalar), (le (size_of $type), 64))>;

def MaskOfLowest : Function<(ins integer:$count), (sub (shl 1, $count), 1)>;
// The mask of the bits of a ShortScalar that are not known to be zero.
def PossibleOnes : Function<(ins value:$x),
  (bit_xor (MaskOfLowest (size_of $x)), (known_zeros $x))>;
def IsWithin : Function<(ins integer:$bits, integer:$mask), (eq (bit_and $bits, $mask), $bits)>;

// A rule that moves past one constant term meets the next. `(HasManyTerms 0)` keeps it from a chain
// of them, which may be longer than one instruction may be rewritten.
def BeforeConstantTerm : OperandMatcher<
  !foreach(op, [G_ADD, G_OR, G_XOR], Case<(op $a, (G_CONSTANT ?)), (outs $a)>)>;
def HasManyTerms : OperandMatcher<[Case<(BeforeConstantTerm (BeforeConstantTerm ?)), (outs 1)>,
                                   Case<(ShortScalar ?), (outs 0)>]>;

// Only the root reads it, so it goes when the root does.
def IsUsedOnce : Function<(ins value:$x), (eq (use_count $x), 1)>;

#endif
