// Legal integer operations that one of the two units lacks.

include "prelude/lowerings.td"

// The scalar unit has no packed arithmetic, so it works on each half.
defset list<Rules> ByHalvesRules = {
  foreach op = [G_ADD, G_SUB, G_MUL, G_SHL, G_LSHR, G_ASHR, G_SMIN, G_SMAX, G_UMIN, G_UMAX] in
    def ByHalves_#op : Expansion<(op v2s16:$a, $b),
      (do (s16 (G_UNMERGE_VALUES $a)):$x, (s16 (G_UNMERGE_VALUES $b)):$y,
          (G_BUILD_VECTOR (repeat 2:$i, (op (at $x, $i), (at $y, $i)))))>;
  def ByHalves_G_ABS : Expansion<(G_ABS v2s16:$a),
    (do (s16 (G_UNMERGE_VALUES $a)):$x, (G_BUILD_VECTOR (repeat 2:$i, (G_ABS (at $x, $i)))))>;
}
def ByHalves : RuleGroup<ByHalvesRules>;

// Nor has it 16-bit arithmetic. Where the high bits of an input matter, they are filled first.
class InWord<Instruction op, Function resize, Function resizeSecond = resize>
    : Expansion<(op s16:$a, $b), (G_TRUNC (op (resize $a, 32), (resizeSecond $b, 32)))>;
defset list<Rules> HalfInWordRules = {
  def InWord_G_SHL : InWord<G_SHL, AnyResize, ZeroResize>;
  def InWord_G_ASHR : InWord<G_ASHR, SignResize, ZeroResize>;
  foreach op = [G_LSHR, G_UMIN, G_UMAX] in
    def InWord_#op : InWord<op, ZeroResize>;
  foreach op = [G_SMIN, G_SMAX] in
    def InWord_#op : InWord<op, SignResize>;
  def InWord_G_ABS : Expansion<(G_ABS s16:$a), (G_TRUNC (G_ABS (SignResize $a, 32)))>;
}
def HalfInWord : RuleGroup<HalfInWordRules>;

// It shifts a pair of registers, though.
def FunnelInPair : Expansion<(G_FSHR s32:$high, $low, $n),
  (Low (G_LSHR (Pair $low, $high), (G_AND $n, (s32 31))))>;

def AbsAsMaximum : Expansion<(G_ABS $a), (G_SMAX $a, (G_SUB (as $a, 0), $a))>;

// A carry may be legal as an s32, but the machine's is one bit.
defset list<Rules> CarryAsBitRules = {
  foreach op = [G_UADDO, G_USUBO] in
    def AsBit_#op : Expansion<(op $a, $b),
      (do (unpack $r, $out, (as s32, s1, (op $a, $b))), (join $r, (AsFlag $out)))>;
  foreach op = [G_UADDE, G_USUBE] in
    def AsBit_#op : Expansion<(op $a, $b, $in),
      (do (unpack $r, $out, (op $a, $b, (s1 (G_TRUNC $in)))), (join $r, (AsFlag $out)))>;
}
def CarryAsBit : RuleGroup<CarryAsBitRules>;

// The vector unit counts in one limb at a time. As in CountZeros, a search that fails yields -1.
class SearchByLimbs<Instruction search, Function first, Function second>
    : Function<(ins value:$a),
  (G_UMIN (s32 (search (first $a))), (G_OR (s32 (search (second $a))), (s32 32)))>;
def SearchDown : SearchByLimbs<G_AMDGPU_FFBH_U32, High, Low>;
def SearchUp : SearchByLimbs<G_AMDGPU_FFBL_B32, Low, High>;
defset list<Rules> CountByLimbsRules = {
  foreach op = [G_AMDGPU_FFBH_U32, G_CTLZ_ZERO_UNDEF] in
    def ByLimbs_#op : Expansion<(op s64:$a), (SearchDown $a)>;
  foreach op = [G_AMDGPU_FFBL_B32, G_CTTZ_ZERO_UNDEF] in
    def ByLimbs_#op : Expansion<(op s64:$a), (SearchUp $a)>;
  def ByLimbs_G_CTPOP
      : Expansion<(G_CTPOP s64:$a), (G_ADD (s32 (G_CTPOP (Low $a))), (s32 (G_CTPOP (High $a))))>;
}
def CountByLimbs : RuleGroup<CountByLimbsRules>;

// A field's bits are moved to the top and back. That takes two steps, because it may have none.
class WideField<Intrinsic op, Instruction shiftRight> : Expansion<(op s64:$a, $offset, $width),
  (do (G_AND $width, (s32 63)):$size, (G_XOR $size, (s32 63)):$spare,
      (G_SHL (G_SHL (shiftRight $a, (G_AND $offset, (s32 63))), (s32 1)), $spare):$top,
      (shiftRight (shiftRight $top, (s32 1)), $spare))>;
def WideUnsignedField : WideField<int_amdgcn_ubfe, G_LSHR>;
def WideSignedField : WideField<int_amdgcn_sbfe, G_ASHR>;
