// Buffer accesses. Each rule lists the instructions for its sizes, each in every mode.

#ifndef AMDGPU_SELECT_BUFFERS
#define AMDGPU_SELECT_BUFFERS

include "banks/buffers.td"

// An intrinsic's `aux` holds the cache policy in its low bits, and a bit for a swizzled buffer.
// Before RDNA 4 the policy is GLC, SLC, DLC and SCC, and from then on a temporal hint and a scope.
def CachePolicyOf : Function<(ins integer:$aux), (bit_and $aux, (choose Gfx12Insts, 0x1f, 0x17))>;
def SwizzledOf : Function<(ins integer:$aux), (bit_and (shr $aux, (choose Gfx12Insts, 6, 3)), 1)>;
def BufferPolicyOf : Function<(ins integer:$aux),
  (operands (CachePolicyOf $aux), (SwizzledOf $aux))>;

// The lowest bit makes an atomic return the old value, so it must agree with the opcode.
def OldValueIsUsed : Condition<(gt (use_count (at (results), 0)), 0)>;
def AtomicPolicyOf : Function<(ins integer:$aux, integer:$returns),
  (bit_or (bit_and (CachePolicyOf $aux), -2), $returns)>;

def IsConstantZero : Function<(ins value:$x), (and (is_constant $x), (eq (constant_of $x), 0))>;

// The position of instruction `variant` among those that InEachBufferMode lists. An index of zero
// still counts, since it decides how the range is checked.
def BufferChoice : Function<(ins integer:$variant, value:$voffset, integer:$indexed),
  (add (mul $variant, 4),
       (add (choose (eq $indexed, 0), 0, 2), (choose (IsConstantZero $voffset), 0, 1)))>;
class InEachBufferMode<list<string> names, string ending = ""> {
  list<Instruction> Opcodes = !listflatten(!foreach(name, names,
    !foreach(mode, BufferModes, !cast<Instruction>(name#"_"#mode.Suffix#ending))));
}

// The operands from `vaddr` to `offset`. On RDNA 4, `soffset` can only be a register.
def BufferAddressOperands : Function<
  (ins value:$rsrc, values:$vindex, value:$voffset, value:$soffset, integer:$offset),
  (do (require (eq (BufferImmediate $offset), $offset), "the immediate offset is out of range"),
      (join $vindex, (choose (IsConstantZero $voffset), (join), $voffset)):$vaddr,
      (operands (choose (eq (length $vaddr), 2), (VectorOf $vaddr), $vaddr), $rsrc,
                (choose (IsConstantZero $soffset),
                        (choose Gfx12Insts, (operands SGPR_NULL), (operands 0)), $soffset),
                $offset))>;
def BufferOpcodeAddress : Function<
  (ins value:$rsrc, value:$vindex, value:$voffset, value:$soffset, integer:$offset,
       integer:$indexed),
  (BufferAddressOperands $rsrc, (choose (eq $indexed, 0), (join), $vindex), $voffset, $soffset,
                         $offset)>;

// Within a rule for a BufferOpcode.
defvar BufferAddressOfOpcode
    = (BufferOpcodeAddress $rsrc, $vindex, $voffset, $soffset, $offset, $indexed);

// Selects G_AMDGPU_NAME as the instruction `variant` of `names`. The data's type is (type_at 0).
multiclass BufferTransfer<list<string> names, dag variant = (do 0)> {
  defvar op = !cast<Instruction>("G_AMDGPU_"#NAME);
  def Select_#NAME : Selection<!dag(op, ?, InputNames<op>.Names), !con(
    (one_of (BufferChoice variant, $voffset, $indexed),
            InEachBufferMode<names, !if(op.mayStore, "_exact", "")>.Opcodes),
    !if(op.mayStore, (one_of $data), (one_of)), (one_of BufferAddressOfOpcode),
    !if(HasInput<op, "format">.Value, (one_of $format), (one_of)), (one_of (BufferPolicyOf $aux)))>;
}

class EachBufferName<string before, list<string> names, string after = ""> {
  list<string> Names = !foreach(name, names, before#name#after);
}

defvar ByDwords = (sub (LimbCount (type_at 0)), 1);
defvar ByDwordsBeforeStatus = (sub (LimbCount (type_at 0)), 2);
// Only the access tells three halves from four.
def LastHalfChannel : Function<(ins),
  (sub (choose (and (is (type_at 0), v4s16), (eq (mem_size), 48)), 3, (count_of (type_at 0))), 1)>;

foreach name = ["UBYTE", "SBYTE", "USHORT", "SSHORT"] in
  foreach status = ["", "_TFE"] in
    defm BUFFER_LOAD_#name#status : BufferTransfer<["BUFFER_LOAD_"#name#status]>;
foreach name = ["BYTE", "SHORT"] in
  defm BUFFER_STORE_#name : BufferTransfer<["BUFFER_STORE_"#name]>;

defm BUFFER_LOAD_TFE : BufferTransfer<
  EachBufferName<"BUFFER_LOAD_", BufferDwordNames, "_TFE">.Names, ByDwordsBeforeStatus>;
defm BUFFER_LOAD_FORMAT_TFE : BufferTransfer<
  EachBufferName<"BUFFER_LOAD_FORMAT_", BufferChannelNames, "_TFE">.Names, ByDwordsBeforeStatus>;

foreach direction = ["LOAD", "STORE"] in {
  defm BUFFER_#direction
      : BufferTransfer<EachBufferName<"BUFFER_"#direction#"_", BufferDwordNames>.Names, ByDwords>;
  foreach kind = ["BUFFER_", "TBUFFER_"] in {
    defvar name = kind#direction#"_FORMAT";
    defm name : BufferTransfer<EachBufferName<name#"_", BufferChannelNames>.Names, ByDwords>;
    defm name#_D16
        : BufferTransfer<EachBufferName<name#"_D16_", BufferChannelNames>.Names, (LastHalfChannel)>;
  }
}

// `count` dwords: those of `x`, and then any.
def FitDwords : Function<(ins value:$x, integer:$count),
  (do (Limbs $x):$dwords,
      (repeat (do $count):$i, (at $dwords, (min $i, (sub (length $dwords), 1)))))>;

// What an instruction has left in `$tuple`, as the root's result: the dwords that it lacks are
// undefined.
def TupleAsResult : Function<(ins value:$tuple),
  (do (type_of (at (results), 0)):$type,
      (choose (eq (size_of $tuple), (size_of $type)), $tuple,
        (FromLimbs (FitDwords $tuple, (LimbCount $type)), $type)))>;
def UnusedResult : Function<(ins), (as (type_of (at (results), 0)), (G_IMPLICIT_DEF))>;

// The kinds of one operation are for 32 bits, for 64 and for a pair of halves, in that order.
def BufferAtomicVariant : Function<(ins integer:$kinds),
  (choose (and (eq $kinds, 3), (is (type_at 0), v2s16)), 2, ByDwords)>;

foreach group = AllBufferAtomics in
  foreach name = group.Names in {
    defvar op = !cast<Instruction>("G_AMDGPU_BUFFER_ATOMIC_"#!toupper(name));
    defvar kinds = !filter(kind, BufferAtomicKinds, !eq(kind.Operation, name));
    defvar names = !foreach(kind, kinds, kind.Name);
    defvar silent = !if(kinds[0].MustReturn, []<string>, names);
    defvar data = !if(!eq(group.Inputs, 2), (VectorOf (join (Limbs $data), (Limbs $expected))),
                      (do $data));
    defvar returning = (TupleAsResult (one_of $choice, InEachBufferMode<names, "_RTN">.Opcodes,
                                              $inputs, (AtomicPolicyOf $aux, 1)));
    def Select_#op : Selection<!dag(op, ?, InputNames<op>.Names),
      (do (BufferChoice (BufferAtomicVariant !size(names)), $voffset, $indexed):$choice,
          (join data, BufferAddressOfOpcode):$inputs,
          !if(!empty(silent), returning,
            (choose (OldValueIsUsed), returning,
              (do (one_of $choice, InEachBufferMode<silent>.Opcodes,
                          $inputs, (AtomicPolicyOf $aux, 0)),
                  (UnusedResult)))))>;
  }

def LoadBufferToLds : Function<
  (ins value:$rsrc, value:$lds, integer:$bytes, values:$vindex, value:$voffset, value:$soffset,
       integer:$offset, integer:$aux),
  (do (BufferAddressOperands $rsrc, $vindex, $voffset, $soffset, $offset):$address,
      (write M0, $lds),
      (one_of (BufferChoice (log2 $bytes), $voffset, (length $vindex)),
              InEachBufferMode<!foreach(name, ["UBYTE", "USHORT", "DWORD", "DWORDX3", "DWORDX4"],
                                        "BUFFER_LOAD_"#name#"_LDS")>.Opcodes,
              $address, (BufferPolicyOf $aux)))>;
foreach form = BufferForms in
  def Select_#form.Prefix#buffer_load_lds : IntrinsicSelection<
    !setdagop(!con((ins $rsrc, $lds, $bytes), !if(form.Indexed, (ins $vindex), (ins)),
                   (ins $voffset, $soffset, $offset, $aux)),
              InForm<form, "buffer_load_lds">.Op),
    (LoadBufferToLds $rsrc, $lds, $bytes, !if(form.Indexed, (join $vindex), (join)), $voffset,
                     $soffset, $offset, $aux)>;

// A scalar load adds its immediate without wrapping, so a sum is split only if it does not wrap.
def FitsScalarBufferOffset : Function<(ins integer:$offset),
  (and (ge $offset, 0), (lt $offset, (shl 1, (choose Gfx12Insts, 23, 20))))>;
def ScalarBufferOffset : OperandMatcher<[
  Case<(G_ADD:$sum $base, (G_CONSTANT $offset)), (outs $base, $offset),
       [(FitsScalarBufferOffset $offset), (eq (rem $offset, 4), 0),
        (or (made_with $sum, Nuw), (leading_zeros $base, 1))]>,
  Case<(s32 $base), (outs $base, 0)>]>;

multiclass ScalarBufferSelection<list<string> names, dag variant = (do 0)> {
  def Select_#NAME : Selection<
    (!cast<Instruction>("G_AMDGPU_"#NAME) $rsrc, (ScalarBufferOffset $base, $offset), $aux),
    (do (and (is_constant $base), (FitsScalarBufferOffset (KnownOffset $base, $offset))):$fixed,
        (one_of (add (mul variant, 2), (choose $fixed, 0, 1)),
                !listflatten(!foreach(name, names, !foreach(mode, ["_IMM", "_SGPR_IMM"],
                  !cast<Instruction>("S_BUFFER_LOAD_"#name#mode)))),
                $rsrc,
                (choose $fixed, (operands (KnownOffset $base, $offset)), (operands $base, $offset)),
                (ScalarPolicyOf $aux)))>;
}
defm S_BUFFER_LOAD : ScalarBufferSelection<BufferDwordNames # ["DWORDX8", "DWORDX16"],
  (min ByDwords, (add (log2 (LimbCount (type_at 0))), 1))>;
let Requires = [ScalarSubwordLoads] in {
  defm S_BUFFER_LOAD_UBYTE : ScalarBufferSelection<["U8"]>;
  defm S_BUFFER_LOAD_SBYTE : ScalarBufferSelection<["I8"]>;
  defm S_BUFFER_LOAD_USHORT : ScalarBufferSelection<["U16"]>;
  defm S_BUFFER_LOAD_SSHORT : ScalarBufferSelection<["I16"]>;
}

// The immediate length has five bits.
def SelectBufferPrefetch : Selection<(G_AMDGPU_S_BUFFER_PREFETCH $rsrc, $offset, $length),
  (choose (and (is_constant $length), (leading_zeros $length, 27)),
    (S_BUFFER_PREFETCH_DATA $rsrc, $offset, SGPR_NULL, (constant_of $length)),
    (S_BUFFER_PREFETCH_DATA $rsrc, $offset, $length, 0))> {
  let Requires = S_BUFFER_PREFETCH_DATA.Requires;
}

#endif
