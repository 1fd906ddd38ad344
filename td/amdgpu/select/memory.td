// The vector unit's loads and stores. There is a rule for each addressing mode, which picks the
// opcode by the size of the access.

include "select/addresses.td"

// Without scratch instructions, private memory is a buffer. These forms only name its opcodes.
let HasRecentTransfers = false in {
  def PrivateBufferForm : AddressForm<"BUFFER_", "_OFFEN", p5, (ins)>;
  def FixedPrivateBufferForm : AddressForm<"BUFFER_", "_OFFSET", p5, (ins)>;
}
def PrivateBufferAddress : BaseAndOffset<p5, [(IsBelow $offset, 4096)]>;
// An entry function has only stand-ins for its resource and its stack pointer until llc lays out
// its frame, and only a copy may read those.
class PrivateBufferMode<AddressForm form, dag address, dag soffset, list<dag> when = []>
    : AddressMode<form, address,
                  (do (v4s32 (COPY (ArgumentRegister "scratchRSrcReg"))):$srsrc, soffset:$soffset),
                  [(not (UsesScratchInsts))] # when>;

defset list<AddressMode> PrivateModes = {
  // The stack pointer counts the bytes of all lanes, just as `soffset` does.
  def ByStackPointer : PrivateBufferMode<FixedPrivateBufferForm,
    (PrivateBufferAddress (InSgprs (G_AMDGPU_WAVE_ADDRESS ?)), $offset),
    (s32 (COPY (StackPointer)))>;
  def ByObjectInBuffer : PrivateBufferMode<PrivateBufferForm,
    (PrivateBufferAddress (InSgprs (G_FRAME_INDEX $vaddr)), $offset), (do 0)>;
  def ByFixedPrivateBuffer : PrivateBufferMode<FixedPrivateBufferForm, (p5 (G_CONSTANT $offset)),
                                               (do 0), [(IsBelow $offset, 4096)]>;
  def ByPrivateBuffer
      : PrivateBufferMode<PrivateBufferForm, (PrivateBufferAddress $vaddr, $offset), (do 0)>;

  def ByObjectInScratch : AddressMode<ScratchSaddrForm,
                                      (ScratchAddress (InSgprs (G_FRAME_INDEX $saddr)), $offset)>;
  def ByUniformScratch : AddressMode<ScratchSaddrForm, (ScratchAddress (InSgprs $saddr), $offset)>;
  def ByScratchIndex : AddressMode<ScratchSvsForm, (IndexedScratchAddress $saddr, $vaddr, $offset),
                                   (do), [(do ScratchSvsMode)]>;
  def ByScratch : AddressMode<ScratchForm, (ScratchAddress $vaddr, $offset)>;
}

// Builds the opcode of `form` for the first of `transfers` that suits the root.
class SuitedAccess<AddressForm form, list<Transfer> transfers> {
  defvar had = TransfersOf<form, transfers>.All;
  defvar built = !foreach(each, had,
    WithNamedInputs<!cast<Instruction>(TransferOpcode<form, each>.Name)>.Value);
  defvar last = !sub(!size(had), 1);
  dag Value = !foldl(built[last], !range(!sub(last, 1), -1, -1), others, i,
    (choose !if(had[i].IsHalf, (is (type_at 0), s16), (eq (mem_size), had[i].Size)),
            built[i], others));
}

// A register whose high half is wanted in the low bits.
def ShiftedDownByHalf : OperandMatcher<[
  Case<(s32 (G_LSHR Vgpr:$whole, 16)), (outs $whole)>,
  Case<(s32 (G_ASHR Vgpr:$whole, 16)), (outs $whole)>,
  Case<(s16 (G_TRUNC (s32 (G_LSHR Vgpr:$whole, 16)))), (outs $whole)>]>;

class AccessRule<AddressMode mode, dag pattern, dag body, list<dag> when = []>
    : Selection<pattern, !con(mode.Prepare, (do body))> {
  let When = mode.When # when;
}
class TransferRule<AddressMode mode, dag pattern, list<Transfer> transfers, list<dag> when = []>
    : AccessRule<mode, pattern, SuitedAccess<mode.Form, transfers>.Value, when>;

defvar UnsignedLoads = !filter(each, LoadTransfers, !not(each.IsSigned));

defset list<Rules> VectorAccessRules = {
  foreach mode = SharedModes # PrivateModes in {
    defvar form = mode.Form;
    if form.IsShare then
      foreach size = [32, 64] in {
        defvar when = [(InTwoHalves), (eq (mem_size), !mul(size, 2))];
        defvar first = (div $offset, !div(size, 8));
        def LoadHalves#size#mode : AccessRule<mode, (Vgpr (G_LOAD mode.Address)),
          (!cast<Instruction>("DS_READ2_B"#size#form.Suffix) $vaddr, first, (add first, 1)), when>;
        def StoreHalves#size#mode : AccessRule<mode, (G_STORE $vdata, mode.Address),
          (do (as (scalar size), (G_UNMERGE_VALUES (AsScalar $vdata))):$halves,
              (!cast<Instruction>("DS_WRITE2_B"#size#form.Suffix)
                 $vaddr, (at $halves, 0), (at $halves, 1), first, (add first, 1))), when>;
      }

    def Load#mode : TransferRule<mode, (Vgpr (G_LOAD mode.Address)), UnsignedLoads>;
    def ZextLoad#mode : TransferRule<mode, (Vgpr (G_ZEXTLOAD mode.Address)),
      !filter(each, UnsignedLoads, !and(!lt(each.Size, 32), !not(each.IsHalf)))>;
    def SextLoad#mode : TransferRule<mode, (Vgpr (G_SEXTLOAD mode.Address)),
      !filter(each, LoadTransfers, each.IsSigned)>;

    if form.HasRecentTransfers then
      def StoreHighHalf#mode : TransferRule<mode,
        (G_STORE (ShiftedDownByHalf $vdata), mode.Address),
        !filter(each, StoreTransfers, !ne(each.Shift, 0)), [(SubDword)]>;
    def Store#mode : TransferRule<mode, (G_STORE $vdata, mode.Address),
      !filter(each, StoreTransfers, !eq(each.Shift, 0))>;
  }
}
def VectorAccessesByMode : RuleGroup<VectorAccessRules>;
