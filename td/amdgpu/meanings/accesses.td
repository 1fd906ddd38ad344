// The meanings of the processor's loads, stores and atomics.
//
// Addresses wrap here. That some parts of an address must not be negative, or must lie in the same
// aperture as the whole, is left to the addressing modes.

include "forms/meanings.td"

class SpecAddressPart<Instruction op, Type pointer, string name> {
  dag Value = !if(HasInput<op, name>.Value, !dag(zext, [pointer, ?], [?, name]), (bv pointer, 0));
}
class SpecAddress<Instruction op, AddressForm form, dag offset = (do $offset)> {
  dag Value = (bvadd (bvadd SpecAddressPart<op, form.Pointer, "vaddr">.Value,
                            SpecAddressPart<op, form.Pointer, "saddr">.Value), offset);
}

def SpecFilledLoad : Function<(ins value:$address, integer:$size, boolean:$isSigned),
  (do (load (scalar $size), $address):$x,
      (choose (ge $size, 32), $x, (choose $isSigned, (sext s32, $x), (zext s32, $x))))>;

foreach op = VectorAccesses in {
  defvar address = SpecAddress<op, op.Form>.Value;
  defvar moves = op.Moves;
  def op#_Meaning : InstructionMeaning<op, !cond(
    op.mayStore : (store (extract (scalar moves.Size), $vdata, moves.Shift), address),
    moves.IsHalf : (load s16, address),
    true : (SpecFilledLoad address, moves.Size, (ne !cast<int>(moves.IsSigned), 0)))>;
}

foreach op = PairedAccesses in {
  defvar first = SpecAddress<op, op.Form, (mul $offset0, !div(op.Size, 8))>.Value;
  defvar second = SpecAddress<op, op.Form, (mul $offset1, !div(op.Size, 8))>.Value;
  def op#_Meaning : InstructionMeaning<op, !if(op.mayStore,
    (do (store $data0, first), (store $data1, second)),
    (concat (load (scalar op.Size), first), (load (scalar op.Size), second)))>;
}

// Each part of a scalar load's address loses the bits below the size of the access, or of a dword.
def SpecScalarPart : Function<(ins value:$part, integer:$size),
  (bvand (zext p4, $part), (sub 0, (div (min $size, 32), 8)))>;
foreach op = !instances<ScalarLoadInstruction>() in
  def op#_Meaning : InstructionMeaning<op,
    (SpecFilledLoad (bvadd (bvadd (SpecScalarPart $sbase, op.Size),
                              (SpecScalarPart (bv s64, $offset), op.Size)),
                       (SpecScalarPart SpecAddressPart<op, p4, "soffset">.Value, op.Size)),
                op.Size, (ne !cast<int>(op.IsSigned), 0))>;

class AtomicMeaning<AtomicInstruction op, dag update> : InstructionMeaning<op,
  !con((do SpecAddress<op, op.Form>.Value:$address),
       !if(op.Returns, (do update), (do update, (join))))>;

foreach op = !instances<UpdateInstruction>() in
  def op#_Meaning : AtomicMeaning<op, (op.Update.Generic $address, (cast op.Ty, $vdata))>;
foreach op = !instances<CompareSwap>() in
  def op#_Meaning : AtomicMeaning<op,
    (G_ATOMIC_CMPXCHG $address, (extract op.Ty, $vdata, (size_of op.Ty)), (zext op.Ty, $vdata))>;
foreach op = !instances<ShareCompareSwap>("^DS_CMPST_") in
  def op#_Meaning : AtomicMeaning<op, (G_ATOMIC_CMPXCHG $address, $expected, $vdata)>;

foreach segment = ["flat", "global"] in
  foreach name = ["min", "max"] in {
    defvar op = !cast<Opcode>("int_amdgcn_"#segment#"_atomic_f"#name#"_num");
    def op#_Meaning : Meaning<(op $address, $x),
                              (!cast<Opcode>("G_ATOMICRMW_F"#!toupper(name)) $address, $x)>;
  }

// A lane's place in LDS, from $start on, gets what it loads.
def SpecLoadToLds : Function<(ins value:$from, value:$start, integer:$offset, integer:$size),
  (store (zext (scalar (max $size, 32)), (load (scalar $size), $from)),
         (cast p3, (bvadd (bvadd (cast s32, $start), (SpecPlaceInLds (div $size, 8))), $offset)))>;
foreach op = !instances<LoadToLds>() in
  def op#_Meaning : InstructionMeaning<op,
    (SpecLoadToLds SpecAddress<op, op.Form>.Value, (read_state s32, "m0"), $offset, op.Moves.Size)>;
foreach op = [int_amdgcn_global_load_lds, int_amdgcn_load_to_lds] in
  def op#_Meaning : Meaning<(op $from, $to, $bytes, $offset, ?),
    (SpecLoadToLds (bvadd $from, $offset), $to, $offset, (mul $bytes, 8))>;

def S_PREFETCH_DATA_Meaning : InstructionMeaning<S_PREFETCH_DATA, (join)>;
def int_amdgcn_s_prefetch_data_Meaning : Meaning<(int_amdgcn_s_prefetch_data ?, ?), (join)>;

// The wave moves a counter by the number of its active lanes, each of which gets the old value.
// Here they take turns, and each allows for the steps of those before it.
def SpecCountLanes : Function<(ins value:$address, integer:$step),
  (do (load s32, $address):$seen,
      (store (bvadd $seen, $step), $address),
      (bvand (ballot (bv s1, 1)), (bvsub (bvshl (bv s64, 1), (lane_id)), 1)):$before,
      (bvsub $seen, (bvmul (zext s32, (bvpopcount $before)), $step)))>;
foreach step = [1, -1] in {
  defvar name = !if(!eq(step, 1), "append", "consume");
  def int_amdgcn_ds_#name#_Meaning : Meaning<(!cast<Opcode>("int_amdgcn_ds_"#name) $address, ?),
    (SpecCountLanes (read_lane $address, (zext s32, (bvctz (ballot (bv s1, 1))))), step)>;
  def DS_#!toupper(name)#_Meaning : Meaning<(!cast<Opcode>("DS_"#!toupper(name)) $offset, $gds),
    (SpecCountLanes (cast (choose (eq $gds, 0), p3, p2), (bvadd (read_state s32, "m0"), $offset)),
                    step)>;
}
