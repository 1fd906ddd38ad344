// The vector unit's loads and stores: flat, global, scratch, and those of the data shares.
//
// An opcode is a Transfer in an AddressForm. In every form the address is the sum of whichever of
// $vaddr, $saddr and $offset it has, and what is stored is $vdata. `cpol` is the cache policy.

#ifndef AMDGPU_INSTRUCTIONS_MEMORY
#define AMDGPU_INSTRUCTIONS_MEMORY

// `inputs` are those of a store, and `loadInputs` those of a load if their order differs.
class AddressForm<string prefix, string suffix, Type pointer, dag inputs,
                  list<Register> uses = [EXEC], dag loadInputs = (ins)> {
  string Prefix = prefix;
  string Suffix = suffix;
  Type Pointer = pointer;
  dag Inputs = inputs;
  dag LoadInputs = !if(!empty(loadInputs),
    !foldl((ins), !range(!size(inputs)), others, i,
      !if(!eq(!getdagname(inputs, i), "vdata"), others,
          !con(others, !dag(ins, [!getdagarg<Operand>(inputs, i)], [!getdagname(inputs, i)])))),
    loadInputs);
  list<Register> Uses = uses;
  list<SubtargetFeature> Requires = [];
  list<SubtargetFeature> Unless = [];
  bit IsShare = !eq(prefix, "DS_");
  bit HasRecentTransfers = true;
}

def VgprWord : RegisterOperand<VGPR_32>;
def VgprPair : RegisterOperand<VReg_64>;
def ScratchBase : RegisterOperand<SReg_32_XM0_XEXEC>;
def in_gds : Optional<1>;

defvar OffsetAndPolicy = (ins imm:$offset, optional:$cpol);
defvar WideAddressInputs = !con((ins VgprPair:$vaddr, VgprWord:$vdata), OffsetAndPolicy);
// A flat address may turn out to be in scratch memory.
defvar ScratchUses = [EXEC, FLAT_SCR];

defset list<AddressForm> AddressForms = {
  def FlatForm : AddressForm<"FLAT_", "", p0, WideAddressInputs, ScratchUses>;
  def GlobalForm : AddressForm<"GLOBAL_", "", p1, WideAddressInputs>;
  // Here $vaddr is unsigned.
  def GlobalSaddrForm : AddressForm<"GLOBAL_", "_SADDR", p1,
    !con((ins VGPR_32:$vaddr, VGPR_32:$vdata, SReg_64_XEXEC_XNULL:$saddr), OffsetAndPolicy), [EXEC],
    !con((ins SReg_64_XEXEC_XNULL:$saddr, VGPR_32:$vaddr), OffsetAndPolicy)>;

  def ScratchForm : AddressForm<"SCRATCH_", "", p5,
    !con((ins VgprWord:$vdata, VgprWord:$vaddr), OffsetAndPolicy), ScratchUses>;
  def ScratchSaddrForm : AddressForm<"SCRATCH_", "_SADDR", p5,
    !con((ins VgprWord:$vdata, ScratchBase:$saddr), OffsetAndPolicy), ScratchUses>;
  let Requires = [ScratchSvsMode] in
    def ScratchSvsForm : AddressForm<"SCRATCH_", "_SVS", p5,
      !con((ins VgprWord:$vdata, VgprWord:$vaddr, ScratchBase:$saddr), OffsetAndPolicy),
      ScratchUses>;

  // Before GFX9 every DS instruction read its bounds from M0. Those that reach GDS still do, but
  // llc cannot encode them for RDNA.
  def LdsForm : AddressForm<"DS_", "_gfx9", p3,
    (ins VgprWord:$vaddr, VgprWord:$vdata, imm:$offset, optional:$gds)>;
  let Requires = [Gds], Unless = [Gfx10Insts], HasRecentTransfers = false in
    def GdsForm : AddressForm<"DS_", "", p2,
      (ins VgprWord:$vaddr, VgprWord:$vdata, imm:$offset, in_gds:$gds), [M0, EXEC]>;
}

// What an access moves. A load fills its register with zeros or the sign, and a store takes the
// bits from `Shift` on.
class Transfer<string name, string shareName, int size> {
  string Name = name;
  string ShareName = shareName;
  int Size = size;
  RegisterClass Data = VgprDwords<!div(!add(size, 31), 32)>.Class;
  bit IsSigned = false;
  int Shift = 0;
  // Its data is half a register.
  bit IsHalf = false;
  // It came with GFX9 or later, so has a single DS opcode, which serves LDS.
  bit IsRecent = false;
}
class HalfTransfer<string name, string shareName> : Transfer<name, shareName, 16> {
  let Data = VGPR_16;
  let IsHalf = true;
  let IsRecent = true;
}

class DwordTransfers<string name, string shareName> {
  list<Transfer> All = !foreach(count, [1, 2, 3, 4],
    Transfer<name#"DWORD"#!if(!eq(count, 1), "", "X"#count), shareName#!mul(count, 32),
             !mul(count, 32)>);
}

defset list<Transfer> NarrowLoads = {
  def : HalfTransfer<"LOAD_SHORT_D16", "READ_U16">;
  def : Transfer<"LOAD_UBYTE", "READ_U8", 8>;
  def : Transfer<"LOAD_USHORT", "READ_U16", 16>;
  let IsSigned = true in {
    def : Transfer<"LOAD_SBYTE", "READ_I8", 8>;
    def : Transfer<"LOAD_SSHORT", "READ_I16", 16>;
  }
}
defset list<Transfer> NarrowStores = {
  def : HalfTransfer<"STORE_SHORT", "WRITE_B16">;
  def : Transfer<"STORE_BYTE", "WRITE_B8", 8>;
  def : Transfer<"STORE_SHORT", "WRITE_B16", 16>;
  let Shift = 16, IsRecent = true in {
    def : Transfer<"STORE_BYTE_D16_HI", "WRITE_B8_D16_HI", 8>;
    def : Transfer<"STORE_SHORT_D16_HI", "WRITE_B16_D16_HI", 16>;
  }
}
defvar LoadTransfers = NarrowLoads # DwordTransfers<"LOAD_", "READ_B">.All;
defvar StoreTransfers = NarrowStores # DwordTransfers<"STORE_", "WRITE_B">.All;

class TransferOpcode<AddressForm form, Transfer transfer> {
  string Name = form.Prefix # !if(form.IsShare, transfer.ShareName, transfer.Name)
              # !if(!and(form.IsShare, transfer.IsRecent), "", form.Suffix)
              # !if(transfer.IsHalf, "_t16", "");
}
class TransfersOf<AddressForm form, list<Transfer> transfers> {
  list<Transfer> All = !filter(each, transfers, !or(form.HasRecentTransfers, !not(each.IsRecent)));
}

class VectorAccess<AddressForm form, Transfer transfer> : Instruction {
  AddressForm Form = form;
  Transfer Moves = transfer;
  let Uses = form.Uses;
  let Unless = form.Unless;
  let Requires = form.Requires # !if(transfer.IsHalf, [RealTrue16], []<SubtargetFeature>);
}

defset list<VectorAccess> VectorAccesses = {
  foreach form = AddressForms in {
    foreach transfer = TransfersOf<form, LoadTransfers>.All in
      def TransferOpcode<form, transfer>.Name : VectorAccess<form, transfer> {
        let OutOperandList = (outs transfer.Data:$vdst);
        let InOperandList = form.LoadInputs;
        let mayLoad = true;
      }
    foreach transfer = TransfersOf<form, StoreTransfers>.All in
      def TransferOpcode<form, transfer>.Name : VectorAccess<form, transfer> {
        let InOperandList = !setdagarg(form.Inputs, "vdata", transfer.Data);
        let mayStore = true;
      }
  }
}

// Two accesses to a data share at once. Their offsets count in units of one's size.
class PairedAccess<AddressForm form, int size> : Instruction {
  AddressForm Form = form;
  int Size = size;
  let Uses = form.Uses;
  let Unless = form.Unless;
  let Requires = form.Requires;
}
defset list<PairedAccess> PairedAccesses = {
  foreach form = [LdsForm, GdsForm] in
    foreach size = [32, 64] in {
      defvar data = VgprDwords<!div(size, 32)>.Class;
      defvar offsets =
          (ins imm:$offset0, imm:$offset1, !getdagarg<Operand>(form.Inputs, "gds"):$gds);
      def DS_READ2_B#size#form.Suffix : PairedAccess<form, size> {
        let OutOperandList = (outs VgprDwords<!div(size, 16)>.Class:$vdst);
        let InOperandList = !con((ins VGPR_32:$vaddr), offsets);
        let mayLoad = true;
      }
      def DS_WRITE2_B#size#form.Suffix : PairedAccess<form, size> {
        let InOperandList = !con((ins VGPR_32:$vaddr, data:$data0, data:$data1), offsets);
        let mayStore = true;
      }
    }
}

// Loads that write to LDS, from the address in M0 on. Each lane has a dword there, or four if it
// loads more than one. `offset` moves both addresses.
defvar LoadsToLds = !filter(each, LoadTransfers,
                            !not(!or(!eq(each.Size, 64), each.IsSigned, each.IsHalf)));
class LoadToLds<AddressForm form, Transfer transfer> : VectorAccess<form, transfer> {
  let InOperandList = form.LoadInputs;
  let Uses = [M0, EXEC];
  let Requires = [VmemToLds] # !if(!gt(transfer.Size, 32), [Gfx950Insts], []<SubtargetFeature>);
  let mayLoad = true;
  let mayStore = true;
}

// Loads that transpose a matrix of bytes (B64) or of halves (B128) across the lanes.
class TransposingLoad<AddressForm form, int size, int lanes> : Instruction {
  let OutOperandList = (outs VgprDwords<!div(size, lanes)>.Class:$vdst);
  let InOperandList = form.LoadInputs;
  let Uses = [EXEC];
  let Requires = [Gfx12Insts, !cast<SubtargetFeature>("Wave"#lanes)];
  let mayLoad = true;
  let isConvergent = true;
}

foreach form = [GlobalForm, GlobalSaddrForm] in {
  foreach transfer = LoadsToLds in
    def GLOBAL_LOAD_LDS#!substr(transfer.Name, !size("LOAD"))#form.Suffix
        : LoadToLds<form, transfer>;
  foreach size = [64, 128] in
    foreach lanes = [32, 64] in
      def GLOBAL_LOAD_TR_B#size#_w#lanes#form.Suffix : TransposingLoad<form, size, lanes>;
}

#endif
