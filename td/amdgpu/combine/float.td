// Floats: multiply-adds, reciprocal square roots, bytes, and results that are canonical already.

include "combine/canonical.td"
include "legality/modes.td"
include "prelude/combines/float.td"

def DenormalModeOf : Function<(ins type:$type),
  (choose (is (element_of $type), s32), (SingleDenormalMode), (OtherDenormalMode))>;

// A mode that flushes only inputs lets a result be a denormal that is not canonical.
defvar FlushesOnlyInputs = 2;
def CanonicalAlready
    : Combine<[PreLegalizer, PostLegalizer], (G_FCANONICALIZE (Canonical $a)), (do $a)> {
  let When = [(ne (DenormalModeOf $a), FlushesOnlyInputs)];
}

// The unfused multiply-add rounds twice, so it needs no flag, but it always flushes denormals.
def HasExactMad : Function<(ins type:$type),
  (and (or (and (is $type, s32), MadMacF32), (and (is $type, s16), MadF16)),
       (eq (DenormalModeOf $type), 0))>;
def MayContract : Function<(ins value:$x), (and (has_flag Contract), (made_with $x, Contract))>;

// The factors of a product that a sum may take in. Fusing skips the rounding to a half as well, and
// an instruction that mixes formats then extends the factors for nothing.
def FusibleProduct : OperandMatcher<[
  Case<(G_FMUL:$x $a, $b), (outs $a, $b),
       [(eq (use_count $x), 1), (or (HasExactMad $x), (MayContract $x))]>,
  Case<(s32 (G_FPEXT:$wide (G_FMUL:$x $a, $b))), (outs $a, $b),
       [(eq (use_count $wide), 1), (eq (use_count $x), 1), (MayContract $x),
        (or FmaMix, (and MadMix, (HasExactMad $wide)))]>]>;
def MultiplyAdd : Function<(ins value:$a, value:$b, value:$c),
  (do (FloatResize $a, (ElementSize $c)):$x, (FloatResize $b, (ElementSize $c)):$y,
      (keep_flags (choose (HasExactMad $c), (G_FMAD $x, $y, $c), (G_FMA $x, $y, $c))))>;

class Fusion<dag pattern, dag body> : Combine<[PostLegalizer], pattern, body>;
def FuseSum : Fusion<(G_FADD (FusibleProduct $a, $b), $c), (MultiplyAdd $a, $b, $c)>;
def FuseMinuend : Fusion<(G_FSUB (FusibleProduct $a, $b), $c), (MultiplyAdd $a, $b, (G_FNEG $c))>;
def FuseSubtrahend
    : Fusion<(G_FSUB $c, (FusibleProduct $a, $b)), (MultiplyAdd (G_FNEG $a), $b, $c)>;
def SumCombines : RuleGroup<[FuseSum, AddOfNeg]>;
def DifferenceCombines : RuleGroup<[FuseMinuend, FuseSubtrahend, SubOfNeg]>;

// One estimate in place of two. A quotient that may be estimated has become a reciprocal by now.
class ReciprocalRoot<Opcode outer, dag inner, dag body = (int_amdgcn_rsq $a)>
    : Fusion<(outer inner), (keep_flags body)> {
  let When = [(MayContract $x)];
}
foreach root = [int_amdgcn_sqrt, G_FSQRT] in {
  def RcpOf_#root : ReciprocalRoot<int_amdgcn_rcp, (root:$x $a)>;
  def RcpOfNegated_#root
      : ReciprocalRoot<int_amdgcn_rcp, (G_FNEG (root:$x $a)), (G_FNEG (int_amdgcn_rsq $a))>;
}

foreach op = [int_amdgcn_rcp, int_amdgcn_sin] in
  def NegOf_#op : NegateOddFunction<op>;

// A word shifted right by whole bytes: by how many, and the word.
def ShiftedByBytes : OperandMatcher<[
  Case<(G_LSHR $word, (G_CONSTANT $n)), (outs (div $n, 8), $word),
       [(eq (rem $n, 8), 0), (ge $n, 0), (lt $n, 32)]>,
  Case<(s32 $word), (outs 0, $word)>]>;
def ByteOfWord : OperandMatcher<[
  Case<(G_AND (ShiftedByBytes $i, $word), 255), (outs $i, $word)>,
  Case<(G_UBFX $word, (G_CONSTANT $n), 8), (outs (div $n, 8), $word),
       [(eq (rem $n, 8), 0), (ge $n, 0), (lt $n, 32)]>,
  Case<(ShiftedByBytes:$x $i, $word), (outs $i, $word), [(leading_zeros $x, 24)]>]>;

// A byte is exact in a half too.
foreach op = [G_UITOFP, G_SITOFP] in
  def ByteToFloat_#op : Combine<[PostLegalizer], (OneRegister (op (s32 (ByteOfWord $i, $word)))),
    (FloatResize (choose (lt $i, 2),
                   (choose (eq $i, 0), (G_AMDGPU_CVT_F32_UBYTE0 $word),
                                       (G_AMDGPU_CVT_F32_UBYTE1 $word)),
                   (choose (eq $i, 2), (G_AMDGPU_CVT_F32_UBYTE2 $word),
                                       (G_AMDGPU_CVT_F32_UBYTE3 $word))),
                 (size_of (type_at 0)))>;
