// Constants move to the outside of an address, where an access can take them as its offset.

include "prelude/combines.td"
include "select/addresses.td"

class AddressCombine<dag pattern, dag body, list<dag> when>
    : Combine<[PreLegalizer, PostLegalizer], pattern, body> {
  let When = when;
}

// Pointer arithmetic that is legal as it stands.
def IsPlainSum : Condition<
  (and (not (is (type_at 0), Vector)), (le (size_of (type_at 0)), 64),
       (eq (size_of (type_at 0)), (size_of (type_at 1))))>;

// An offset that most accesses through such a pointer can take.
def IsLikelyOffset : Function<(ins type:$pointer, integer:$offset),
  (choose (is $pointer, SharePointer), (IsBelow $offset, (shl 1, 16)),
    (choose (is $pointer, GlobalPointer), (FitsSignedOffset $offset), (FitsFlatOffset $offset)))>;

// Flat and scratch accesses take an offset only from a sum that makes promises.
def TakesAnyBase : Function<(ins type:$pointer),
  (and (not (is $pointer, p0)),
       (or (not (is $pointer, p5)), LongSignedOffsets, (not (UsesScratchInsts))))>;

// A sum that keeps the promises that both the root and $inner make.
class SumKeeping<dag sum> {
  dag Unsigned = (choose (and (has_flag Nuw), (made_with $inner, Nuw)), (with_flag Nuw, sum), sum);
  dag Value = (choose (and (has_flag Inbounds), (made_with $inner, Inbounds)),
                (with_flag Inbounds, Unsigned), Unsigned);
}

// Two constants stay apart if the first makes a base that several accesses can share. Bank rules
// split loads, and so make more such pairs.
let Stages = [PreLegalizer, PostLegalizer, DuringBanks] in
def JoinOffsets : AddressCombine<
  (G_PTR_ADD (G_PTR_ADD:$inner $base, (G_CONSTANT $first)), (G_CONSTANT $second)),
  (do (as (type_at 1), (add $first, $second)):$both, SumKeeping<(G_PTR_ADD $base, $both)>.Value),
  [(IsPlainSum), (ne $second, 0),
   (or (eq (use_count $inner), 1), (not (IsLikelyOffset $base, $second)),
       (and (IsLikelyOffset $base, (add $first, $second)),
            (or (TakesAnyBase $base),
                (and (made_with $inner, Inbounds), (made_with $inner, Nuw)))))]>;

// What follows makes sums that promise nothing.
def MovesOutwards : Function<(ins type:$pointer, integer:$offset),
  (and (IsPlainSum), (TakesAnyBase $pointer), (IsLikelyOffset $pointer, $offset))>;

def Displace : Function<(ins value:$address, integer:$offset),
  (G_PTR_ADD $address, (as (type_at 1), $offset))>;

def OffsetPastIndex : AddressCombine<
  (G_PTR_ADD (G_PTR_ADD:$inner $base, (G_CONSTANT $offset)), $index),
  (Displace (G_PTR_ADD $base, $index), $offset),
  [(MovesOutwards $base, $offset), (not (is_constant $index)), (eq (use_count $inner), 1)]>;

// A variable in LDS has a constant address.
def VariableAsOffset : AddressCombine<(SharePointer (G_PTR_ADD (G_CONSTANT $offset), $index)),
  (Displace (FromScalar $index, (type_at 0)), $offset),
  [(MovesOutwards (type_at 0), $offset), (not (is_constant $index))]>;
def FixedAddress : AddressCombine<
  (SharePointer (G_PTR_ADD (G_CONSTANT $base), (G_CONSTANT $offset))),
  (as (type_at 0), (add $base, $offset)), [(IsPlainSum), (ne $offset, 0)]>;

// A value plus a constant, and whether that is known not to wrap as unsigned and as signed.
def PlusConstant : OperandMatcher<[
  Case<(G_ADD:$sum $x, (G_CONSTANT $c)),
       (outs $x, $c, (made_with $sum, Nuw), (made_with $sum, Nsw))>,
  Case<(G_OR:$sum $x, (G_CONSTANT $c)), (outs $x, $c, (ge $c, 0), (ge $c, 0)),
       [(made_with $sum, Disjoint)]>]>;

// An index that nothing else reads, as what is shifted left and by how much.
def SoleScaledIndex : OperandMatcher<[
  Case<(G_SHL:$index $x, (G_CONSTANT $shift)), (outs $x, $shift),
       [(eq (use_count $index), 1), (IsBelow $shift, 16)]>,
  Case<(Scalar $x), (outs $x, 0)>]>;
def Scaled : Function<(ins value:$x, integer:$shift),
  (choose (eq $shift, 0), $x, (G_SHL $x, (s32 $shift)))>;

class OffsetOutOfIndex<dag index, dag rest, list<dag> when> : AddressCombine<
  (G_PTR_ADD $base, (SoleScaledIndex index, $shift)),
  (Displace (G_PTR_ADD $base, (Scaled rest, $shift)), (shl $c, $shift)),
  [(IsPlainSum), (MovesOutwards $base, (shl $c, $shift))] # when>;

def OffsetOutOfSum : OffsetOutOfIndex<(PlusConstant $x, $c, ?, ?), (do $x), []>;
def OffsetOutOfZeroExtension : OffsetOutOfIndex<
  (G_ZEXT:$wide (PlusConstant $x, $c, $unsigned, ?)), (as $wide, (G_ZEXT $x)),
  [(do $unsigned), (ge $c, 0), (eq (use_count $wide), 1)]>;
def OffsetOutOfSignExtension : OffsetOutOfIndex<
  (G_SEXT:$wide (PlusConstant $x, $c, ?, $signed)), (as $wide, (G_SEXT $x)),
  [(do $signed), (eq (use_count $wide), 1)]>;

def AddressCombines : RuleGroup<[
  ZeroChangesNothing_G_PTR_ADD, FixedAddress, JoinOffsets, OffsetOutOfSum, OffsetOutOfZeroExtension,
  OffsetOutOfSignExtension, OffsetPastIndex, VariableAsOffset]>;

// A uniform offset joins a uniform base on the scalar unit, before the lanes add their own.
def UniformPartsFirst : Combine<[DuringBanks],
  (G_PTR_ADD (G_PTR_ADD:$inner (InSgprs $base), Vgpr:$index), Sgpr:$offset),
  (G_PTR_ADD (G_PTR_ADD $base, $offset), $index)> {
  let When = [(eq (use_count $inner), 1), (TakesAnyBase $base), (not (is_constant $offset))];
}
