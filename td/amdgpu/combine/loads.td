// A load of a byte or a short can fill the rest of its register in the way that its users want,
// whose own extensions then change nothing.

// A scalar load that reads the whole dword gains nothing.
def MayBeWidened : Condition<
  (and (not ScalarSubwordLoads), (is (type_at 1), GlobalPointer), (ge (mem_align), 32),
       (or (is (type_at 1), p4), (Unwritten)))>;

class ExtendAsLoaded<Instruction load, dag wanted>
    : Combine<[PostLegalizer], (Scalar (G_LOAD:$old $address)),
              (AnyResize (s32 (load $address)), (size_of $old))> {
  let When = [(SubDword), (not (MayBeWidened)), wanted];
}
def LoadWithSign : ExtendAsLoaded<G_SEXTLOAD, (read_as_signed $old)>;
def LoadWithZeros : ExtendAsLoaded<G_ZEXTLOAD, (read_as_unsigned $old)>;
def ExtendingLoadCombines : RuleGroup<[LoadWithSign, LoadWithZeros]>;
