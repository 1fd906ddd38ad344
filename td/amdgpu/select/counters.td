// The counters in the data shares that a wave updates as one.

include "select/addresses.td"

foreach name = ["append", "consume"] in
  def SelectCounter_#name : Selection<(!cast<Intrinsic>("int_amdgcn_ds_"#name) $address, ?),
    (do (require (or Gds, (is $address, p3)), "this processor has no GDS"),
        (write M0, $address),
        (!cast<Instruction>("DS_"#!toupper(name)) 0, (choose (is $address, p2), 1, 0)))>;

// Before RDNA 3, the instruction names the kind of shader that it is in.
def OrderedShaderKind : Function<(ins),
  (choose Gfx11Insts, 0,
    (choose (IsSet "keyword.amdgpu_ps"), 1,
      (choose (IsSet "keyword.amdgpu_vs"), 2, (choose (IsSet "keyword.amdgpu_gs"), 3, 0))))>;

// `counter` is the counter's number, and since RDNA 1 has a count of dwords from bit 24 on. All
// goes in the offset: the number from bit 2, the two flags from bit 8, the kind of shader from bit
// 10, the operation at bit 12, and one less than the count from bit 14.
def OrderedCountOffset : Function<(ins integer:$counter, integer:$releases, integer:$isDone,
                                       integer:$operation),
  (do (choose Gfx10Insts, (sub (shr $counter, 24), 1), (shr $counter, 24)):$more,
      (require (and (lt (bit_and $counter, 0xffffff), 64),
                    (IsBelow $more, (choose Gfx10Insts, 4, 1))),
               "no such ordered counter, or count of dwords"),
      (require (or (ne $releases, 0), (eq $isDone, 0)),
               "a wave that is done must release the counter"),
      (add (add (shl (bit_and $counter, 63), 2),
                (shl (add (bit_and $releases, 1), (shl (bit_and $isDone, 1), 1)), 8)),
           (add (add (shl (OrderedShaderKind), 10), (shl $operation, 12)), (shl $more, 14))))>;

foreach operation = [0, 1] in {
  defvar name = !if(operation, "swap", "add");
  def SelectOrdered_#name : IntrinsicSelection<
    (!cast<Intrinsic>("int_amdgcn_ds_ordered_"#name) $address, $x, ?, ?, ?, $counter, $releases,
                                                     $isDone),
    (do (write M0, $address),
        (DS_ORDERED_COUNT $x, (OrderedCountOffset $counter, $releases, $isDone, operation)))>;
}

foreach name = ["add", "sub"] in
  def SelectStreamout_#name : IntrinsicSelection<
    (!cast<Intrinsic>("int_amdgcn_ds_"#name#"_gs_reg_rtn") $x, $offset),
    (do (!cast<Instruction>("DS_"#!toupper(name)#"_GS_REG_RTN") $x, $offset):$old,
        (choose (is (type_at 0), s64), $old, (Low $old)))>;
