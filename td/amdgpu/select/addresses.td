// Pointer arithmetic, and the addressing modes that take it apart.

#ifndef AMDGPU_SELECT_ADDRESSES
#define AMDGPU_SELECT_ADDRESSES

include "forms/meanings.td"

// A value that is in SGPRs, or was copied from there.
def InSgprs : OperandMatcher<[Case<(Sgpr $x), (outs $x)>, Case<(COPY Sgpr:$x), (outs $x)>]>;
// Any value, or the one in SGPRs that it was copied from.
def BeforeCopy : OperandMatcher<[Case<(InSgprs $x), (outs $x)>, Case<(Vgpr $x), (outs $x)>]>;

// Pointer arithmetic stays whole until here, so that accesses can take its parts.
defset list<Rules> PointerAddRules = {
  def NarrowPtrAdd : Selection<(Size32 (G_PTR_ADD $base, $offset)),
    (FromScalar (G_ADD (AsScalar $base), $offset), $base)>;

  let Requires = [ScalarAddU64] in
    def WholeScalarPtrAdd
        : Selection<(Sgpr (G_PTR_ADD $base, $offset)), (S_ADD_U64 $base, $offset)>;
  def ScalarPtrAdd : Selection<(Sgpr (G_PTR_ADD $base, $offset)),
    (do (Limbs $base):$x, (Limbs $offset):$y,
        (FromLimbs (join (S_ADD_U32 (at $x, 0), (at $y, 0)), (S_ADDC_U32 (at $x, 1), (at $y, 1))),
                   $base))>;

  // The instruction shifts by at most 4.
  let Requires = [LshlAddU64] in {
    let When = [(ge $shift, 0), (le $shift, 4)] in
      def ScaledVectorPtrAdd : Selection<
        (Vgpr (G_PTR_ADD $base, (G_SHL $index, (G_CONSTANT $shift)))),
        (V_LSHL_ADD_U64_e64 $index, $shift, $base)>;
    def WholeVectorPtrAdd
        : Selection<(Vgpr (G_PTR_ADD $base, $offset)), (V_LSHL_ADD_U64_e64 $base, 0, $offset)>;
  }
  // A scalar input is split before it is copied, since the constant bus has room for a half of it.
  def VectorPtrAdd : Selection<(Vgpr (G_PTR_ADD (BeforeCopy $base), (BeforeCopy $offset))),
    (do (Limbs $base):$x, (Limbs $offset):$y,
        (unpack $low, $carry, (V_ADD_CO_U32_e64 (at $x, 0), (at $y, 0))),
        (unpack $high, $out, (V_ADDC_U32_e64 (at $x, 1), (at $y, 1), $carry)),
        (FromLimbs (join $low, $high), $base))>;
}
def PointerAdds : RuleGroup<PointerAddRules>;

def SelectFrameIndex : Selection<(G_FRAME_INDEX $object), (S_MOV_B32 $object)>;

def SelectStaticLdsSize : Selection<(int_amdgcn_groupstaticsize), (GET_GROUPSTATICSIZE)>;

// The address as a base and an immediate offset in bytes for which `fits` holds, or else 0. `fits`
// may ask about the $sum as well.
class BaseAndOffset<TypeTest pointers, list<dag> fits> : OperandMatcher<[
  Case<(pointers (BeforeCopy (G_PTR_ADD:$sum $base, (G_CONSTANT $offset)))), (outs $base, $offset),
       fits>,
  Case<(pointers $base), (outs $base, 0)>]>;

def IsBelow : Function<(ins integer:$offset, integer:$limit),
  (and (ge $offset, 0), (lt $offset, $limit))>;

// The offset of a flat, global or scratch instruction is from minus this to just below it.
def FlatOffsetLimit : Function<(ins),
  (shl 1, (choose LongSignedOffsets, 23, (choose ShortFlatOffsets, 11, 12)))>;
def FitsSignedOffset : Function<(ins integer:$offset),
  (IsBelow (add $offset, (FlatOffsetLimit)), (mul (FlatOffsetLimit), 2))>;
// Where a negative offset is not allowed, or meets a bug.
def FitsFlatOffset : Function<(ins integer:$offset),
  (and (FitsSignedOffset $offset), (or LongSignedOffsets, (ge $offset, 0)))>;

// The base alone decides which memory a flat access goes to, so it must be in the same object.
def FlatAddress : BaseAndOffset<p0, [(FitsFlatOffset $offset), (made_with $sum, Inbounds)]>;

def GlobalAddress : BaseAndOffset<GlobalPointer, [(FitsSignedOffset $offset)]>;

// A 64-bit offset that 32 unsigned bits hold, as a value whose low limb is those.
def UnsignedIndex : OperandMatcher<[
  Case<(G_ZEXT s32:$low), (outs $low)>,
  Case<(G_MERGE_VALUES $limbs), (outs (at $limbs, 0)),
       [(is (at $limbs, 0), s32), (leading_zeros (at $limbs, 1), 32)]>,
  Case<(s64 $index), (outs $index), [(leading_zeros $index, 32)]>]>;

// A scalar base, an index and an offset.
def IndexedGlobalAddress : OperandMatcher<[
  Case<(GlobalAddress (G_PTR_ADD (InSgprs $base), (UnsignedIndex $index)), $offset),
       (outs $base, $index, $offset)>]>;

// A scalar base and a constant. What is too much for the offset can go in the index.
def UniformGlobalAddress : OperandMatcher<[
  Case<(GlobalPointer (InSgprs (G_PTR_ADD $base, (G_CONSTANT $c)))), (outs $base, 0, $c),
       [(FitsSignedOffset $c)]>,
  Case<(GlobalPointer (InSgprs (G_PTR_ADD $base, (G_CONSTANT $c)))),
       (outs $base, (sub $c, (rem $c, (FlatOffsetLimit))), (rem $c, (FlatOffsetLimit))),
       [(IsBelow $c, (shl 1, 31))]>,
  Case<(GlobalPointer (InSgprs $base)), (outs $base, 0, 0)>]>;

// Whether $sum = $base + a positive number does not wrap, so that its parts may be added unsigned.
// A private address is far below 2^31.
def ScratchAddsUp : Function<(ins value:$sum, value:$base),
  (or LongSignedOffsets, (made_with $sum, Nuw), (leading_zeros $base, 1))>;

def ScratchAddress : OperandMatcher<[
  Case<(BeforeCopy (G_PTR_ADD (G_FRAME_INDEX:$base ?), (G_CONSTANT $offset))),
       (outs $base, $offset), [(FitsFlatOffset $offset)]>,
  Case<(p5 (BeforeCopy (G_PTR_ADD:$sum $base, (G_CONSTANT $offset)))), (outs $base, $offset),
       [(FitsFlatOffset $offset), (ScratchAddsUp $sum, $base)]>,
  Case<(p5 $base), (outs $base, 0)>]>;

// A scalar base, an index and an offset. The swizzle's bug cannot strike an index that is whole
// dwords.
defvar IndexFitsScratch = [(or (not ScratchSvsSwizzleBug), (trailing_zeros $index, 2))];
def IndexedScratchAddress : OperandMatcher<[
  Case<(ScratchAddress (G_PTR_ADD (InSgprs (G_FRAME_INDEX:$base ?)), Vgpr:$index), $offset),
       (outs $base, $index, $offset), IndexFitsScratch # [(leading_zeros $index, 1)]>,
  Case<(ScratchAddress (G_PTR_ADD:$sum (InSgprs $base), Vgpr:$index), $offset),
       (outs $base, $index, $offset),
       IndexFitsScratch # [(or LongSignedOffsets, (made_with $sum, Nuw),
                               (and (leading_zeros $base, 1), (leading_zeros $index, 1)))]>]>;

// An access to a data share that is aligned only for its halves is faster as a pair. Below the
// alignment of a dword, one access is no slower.
def InTwoHalves : Condition<
  (and (or (eq (mem_size), 64), (eq (mem_size), 128)),
       (ge (mem_align), 32), (lt (mem_align), (mem_size)))>;
def HalfBytes : Function<(ins), (div (mem_size), 16)>;

// An offset has 16 bits, but the two of a pair have 8 each.
def FitsShareOffset : Function<(ins integer:$offset),
  (choose (InTwoHalves),
    (and (eq (rem $offset, (HalfBytes)), 0), (IsBelow $offset, (mul (HalfBytes), 255))),
    (IsBelow $offset, (shl 1, 16)))>;
def LdsAddress : BaseAndOffset<p3, [(FitsShareOffset $offset)]>;
def GdsAddress : BaseAndOffset<p2, [(FitsShareOffset $offset)]>;
// Accesses at constant addresses can all share one register of zeros.
def FixedLdsAddress : OperandMatcher<[
  Case<(p3 (G_CONSTANT $offset)), (outs $offset), [(FitsShareOffset $offset)]>]>;

// One way to address memory: `address` matches it, and `prepare` binds those inputs of the opcodes
// in `form` that `address` does not.
class AddressMode<AddressForm form, dag address, dag prepare = (do), list<dag> when = []> {
  AddressForm Form = form;
  dag Address = address;
  dag Prepare = prepare;
  list<dag> When = when;
}

// Each list is in order of preference.
defset list<AddressMode> GlobalModes = {
  def ByGlobalIndex : AddressMode<GlobalSaddrForm, (IndexedGlobalAddress $saddr, $index, $offset),
                                  (do (Low $index):$vaddr)>;
  def ByUniformGlobal : AddressMode<GlobalSaddrForm, (UniformGlobalAddress $saddr, $rest, $offset),
                                    (do (V_MOV_B32_e32 $rest):$vaddr)>;
  def ByGlobal : AddressMode<GlobalForm, (GlobalAddress $vaddr, $offset)>;
}
defset list<AddressMode> OtherSharedModes = {
  def ByFlat : AddressMode<FlatForm, (FlatAddress $vaddr, $offset)>;
  def ByFixedLds : AddressMode<LdsForm, (FixedLdsAddress $offset), (do (V_MOV_B32_e32 0):$vaddr)>;
  def ByLds : AddressMode<LdsForm, (LdsAddress $vaddr, $offset)>;
  // M0 has the start of what may be reached in its high half, and the size in the low one.
  def ByGds : AddressMode<GdsForm, (GdsAddress $vaddr, $offset),
                          (do (write M0, (S_MOV_B32 0xfffc))), [(do Gds), (not Gfx10Insts)]>;
}
// The memory that lanes share, and so can update atomically.
defvar SharedModes = GlobalModes # OtherSharedModes;

// The instruction, with the values that are bound to the names of its inputs.
class WithNamedInputs<Instruction op> {
  dag Value = !dag(op, ?, !listremove(InputNames<op>.Names, ["cpol", "gds", "swz"]));
}

#endif
