// WMMA and SWMMAC, with what their operands can absorb: a negation or a magnitude that every
// element has, an addend that is one inline constant throughout, and the shift of a sparse index.

include "forms/meanings.td"
include "forms/modifiers.td"
include "select/splats.td"

def OfHalves : TypeSet<(eq (ElementSize $type), 16)>;
def OfSingles : TypeSet<(eq (ElementSize $type), 32)>;

// `ops`, the last outermost, around the one pattern in `inner`.
class AppliedTo<list<Instruction> ops, dag inner> {
  dag Pattern = !foldl(inner, ops, within, op, (op within));
}

// A piece of an operand that `op` makes, and what it is made from. Two halves that are changed one
// by one and put back in their places are their register still.
class HalvesInPlace<list<Instruction> ops> : Case<
  (PairOfHalves AppliedTo<ops, (HalfOfRegister 0, $x)>.Pattern,
                AppliedTo<ops, (HalfOfRegister 1, $x)>.Pattern), (outs $x)>;
class ChangedHalves<Instruction op>
    : OperandMatcher<[HalvesInPlace<[op]>, Case<(OfHalves (op $x)), (outs $x)>]>;
def NegatedHalves : ChangedHalves<G_FNEG>;
def HalfMagnitudes : ChangedHalves<G_FABS>;
def NegatedHalfMagnitudes : OperandMatcher<[HalvesInPlace<[G_FABS, G_FNEG]>]>;

// These yield an operand's modifiers, and the pieces of the value that they apply to.
class EachModified<dag piece, int modifiers>
    : Case<(each_element piece), (outs !or(ModHighFromHigh, modifiers), $x)>;
def Unmodified : Case<(each_element $x), (outs ModHighFromHigh, $x)>;

def HalfFactor : OperandMatcher<[
  EachModified<(NegatedHalves $x), !or(ModNeg, ModNegHigh)>,
  Unmodified]>;
def HalfAddend : OperandMatcher<[
  EachModified<(NegatedHalfMagnitudes $x), !or(ModNeg, ModAbs)>,
  EachModified<(NegatedHalves (each_element (HalfMagnitudes $x))), !or(ModNeg, ModAbs)>,
  EachModified<(NegatedHalves $x), ModNeg>,
  EachModified<(HalfMagnitudes $x), ModAbs>,
  Unmodified]>;
def SingleAddend : OperandMatcher<[
  EachModified<(OfSingles (G_FNEG (each_element (OfSingles (G_FABS $x))))), !or(ModNeg, ModAbs)>,
  EachModified<(OfSingles (G_FNEG $x)), ModNeg>,
  EachModified<(OfSingles (G_FABS $x)), ModAbs>,
  Unmodified]>;

// Such pieces in consecutive VGPRs. Loose halves come in pairs, and are packed.
def Reassembled : Function<(ins values:$pieces),
  (choose (eq (length $pieces), 1), (at $pieces, 0),
    (do 0:$size,
        (repeat (length $pieces):$i,
          (at $pieces, $i):$piece,
          (assign $size, (add $size, (size_of $piece))),
          (choose (ne (rem $size, 32), 0), (join),
            (choose (eq (size_of $piece), 16),
              (s32 (V_PERM_B32_e64 $piece, (at $pieces, (sub $i, 1)), 0x05040100)),
              (choose (is $piece, Vgpr), (s32 (G_BITCAST $piece)),
                      (s32 (V_MOV_B32_e32 $piece)))))):$words,
        (as (vector (length $words), s32), (G_BUILD_VECTOR $words))))>;

// What an index is shifted down from, and by how many bits.
def ShiftedIndex : OperandMatcher<[
  Case<(UncopiedFloat (G_LSHR $whole, (G_CONSTANT $amount))), (outs $whole, $amount)>,
  Case<(UncopiedFloat (G_ASHR $whole, (G_CONSTANT $amount))), (outs $whole, $amount)>,
  Case<(UncopiedFloat (G_ANYEXT (s16 (HalfOfRegister 1, $whole)))), (outs $whole, 16)>]>;

// A register holds as many sets of indices as fit, at two bits for each number of `size` bits in A.
// This yields the register, and which set is meant.
def IndexSetSize : Function<(ins integer:$size), (div (mul (size_of (type_at 1)), 2), $size)>;
foreach size = [4, 8, 16] in
  def KeyedIndex#size : OperandMatcher<[
    Case<(ShiftedIndex $whole, $amount), (outs $whole, (div $amount, (IndexSetSize size))),
         [(ge $amount, 0), (lt $amount, 32), (eq (rem $amount, (IndexSetSize size)), 0)]>,
    Case<(s32 $whole), (outs $whole, 0)>]>;

def WithModifier : Function<(ins integer:$modifiers, integer:$flag, integer:$modifier),
  (choose (eq $flag, 0), $modifiers, (bit_or $modifiers, $modifier))>;

// A tied shape passes on the other halves of its addend, which must stay as they were given.
class WmmaSelection<WmmaShape shape, bit ofSplat> : Selection<?, ?> {
  defvar op = !cast<Instruction>(WmmaName<shape, !if(ofSplat, "threeaddr", "twoaddr")>.Value);
  defvar foldsFactors = !eq(shape.A, MatrixF16);
  defvar foldsAddend = !and(!not(!or(ofSplat, shape.IsSparse, shape.IsTied)),
                            !or(!eq(shape.Result, MatrixF32), !eq(shape.Result, MatrixF16)));
  defvar addend = !if(!eq(shape.Result, MatrixF16), HalfAddend, SingleAddend);
  defvar addendModifiers = !if(foldsAddend, (do $modifiersOfC), (do ModHighFromHigh));

  let Requires = shape.Requires;
  let Pattern = WmmaCall<shape,
    !if(foldsFactors, (ins (HalfFactor $modifiersOfA, $a)), (ins $a)),
    !if(foldsFactors, (ins (HalfFactor $modifiersOfB, $b)), (ins $b)),
    !cond(ofSplat: (ins (InlineSplatOf<shape.Result>.Value $c)),
          foldsAddend: (ins (addend $modifiersOfC, $c)),
          true: (ins $c)),
    (ins (!cast<OperandMatcher>("KeyedIndex" # shape.A.Size) $index, $key))>.Pattern;

  defvar ofIntegers = !not(shape.Result.IsFloat);
  let Body = !setdagop(!foldl((ins), InputNames<op>.Names, before, name, !con(before, !cond(
    !eq(name, "src0"): !if(foldsFactors, (ins (Reassembled $a)), (ins $a)),
    !eq(name, "src1"): !if(foldsFactors, (ins (Reassembled $b)), (ins $b)),
    !eq(name, "src2"): !if(foldsAddend, (ins (Reassembled $c)), (ins $c)),
    !eq(name, "src0_modifiers"): !cond(
      foldsFactors: (ins $modifiersOfA),
      ofIntegers: (ins (WithModifier ModHighFromHigh, $a_is_signed, ModNeg)),
      true: (ins ModHighFromHigh)),
    !eq(name, "src1_modifiers"): !cond(
      foldsFactors: (ins $modifiersOfB),
      ofIntegers: (ins (WithModifier ModHighFromHigh, $b_is_signed, ModNeg)),
      true: (ins ModHighFromHigh)),
    !eq(name, "src2_modifiers"): !if(shape.ChoosesHalf,
      (ins (WithModifier addendModifiers, $high, ModLowFromHigh)), (ins addendModifiers)),
    !eq(name, "idx"): (ins $index),
    !eq(name, "index_key"): (ins $key),
    !eq(name, "clamp"): (ins (bit_and $saturates, 1)),
    true: (ins)))), op);
}

foreach shape = WmmaShapes in {
  def Select_#shape.Name : WmmaSelection<shape, false>;
  if !not(!or(shape.IsSparse, shape.IsTied)) then
    def SelectSplat_#shape.Name : WmmaSelection<shape, true> {
      let Before = [!cast<Rule>("Select_" # shape.Name)];
    }
}
