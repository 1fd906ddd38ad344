// Floating-point operations that the hardware has under another name.

include "combine/canonical.td"
include "legality/modes.td"
include "prelude/lowerings.td"

// One instruction gives each part. A half's exponent has 16 bits.
def FrexpByParts : Expansion<(G_FFREXP $a),
  (join (int_amdgcn_frexp_mant $a),
        (SignResize (as (scalar (min (size_of $a), 32)), (int_amdgcn_frexp_exp $a)),
                    (size_of (type_at 1))))>;

def MedianOpcode : Expansion<(int_amdgcn_fmed3 $a, $b, $c),
  (keep_flags (G_AMDGPU_FMED3 $a, $b, $c))>;

// What bank rules lower to. Either zero may win in G_FMINNUM, so the order of -0 below +0 will do.
def MinWithOrderedZeros : Expansion<(G_FMINNUM $a, $b), (keep_flags (G_FMINIMUMNUM $a, $b))>;
def MaxWithOrderedZeros : Expansion<(G_FMAXNUM $a, $b), (keep_flags (G_FMAXIMUMNUM $a, $b))>;

// A float, and 1 if it is known not to be a signalling NaN.
def MaybeSignalling : OperandMatcher<[
  Case<(Canonical $x), (outs $x, 1)>,
  Case<(WithQuietness $x, $isQuiet), (outs $x, $isQuiet)>]>;
def IsSignalling : Function<(ins value:$x), (s1 (int_amdgcn_class $x, (s32 1)))>;

// The forms of IEEE 754-2008 differ from those of 2019 only in making a NaN of a signalling one. The
// legalizer builds them on quieted inputs, which need no test.
defset list<Rules> IeeeExtremeRules = {
  foreach side = ["MIN", "MAX"] in {
    defvar ieee = !cast<Instruction>("G_F"#side#"NUM_IEEE");
    defvar number = !cast<Instruction>("G_F"#side#"IMUMNUM");
    def QuietExtreme#side : Expansion<(ieee (MaybeSignalling $a, $p), (MaybeSignalling $b, $q)),
                                      (keep_flags (number $a, $b))> {
      let When = [(or (has_flag Nnan), (eq (add $p, $q), 2))];
    }
    def SignallingPairs#side : Expansion<(ieee v2s16:$a, $b),
      (do (s16 (G_UNMERGE_VALUES $a)):$x, (s16 (G_UNMERGE_VALUES $b)):$y,
          (G_BUILD_VECTOR (repeat 2:$i, (ieee (at $x, $i), (at $y, $i)))))>;
    def SignallingExtreme#side : Expansion<(ieee $a, $b),
      (G_SELECT (G_OR (IsSignalling $a), (IsSignalling $b)), (Float $a, "nan"), (number $a, $b))>;
  }
}
def IeeeExtremes : RuleGroup<IeeeExtremeRules>;

def ClassByMask : Expansion<(G_IS_FPCLASS $a, $classes), (int_amdgcn_class $a, (s32 $classes))>;

def HalfToSignedWord : Expansion<(s32 (G_FPTOSI s16:$a)), (G_FPTOSI (s32 (G_FPEXT $a)))>;
def HalfToUnsignedWord : Expansion<(s32 (G_FPTOUI s16:$a)), (G_FPTOUI (s32 (G_FPEXT $a)))>;

// Rounding twice in one direction is the same as once, unless the single is flushed in between.
defvar RoundToNearest = 1;
def DoubleToNearestHalf
    : Expansion<(s16 (G_INTRINSIC_FPTRUNC_ROUND s64:$a, RoundToNearest)), DoubleToHalf.Body>;
def DoubleToDirectedHalf : Expansion<(s16 (G_INTRINSIC_FPTRUNC_ROUND s64:$a, $mode)),
  (do (require (and (eq (SingleDenormalMode), 3), (not (SingleModeIsDynamic))),
               "a double is rounded to a half through a single, which must keep denormals"),
      (G_INTRINSIC_FPTRUNC_ROUND (s32 (G_INTRINSIC_FPTRUNC_ROUND $a, $mode)), $mode))>;
