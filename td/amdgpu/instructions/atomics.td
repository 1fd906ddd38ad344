// Atomic updates of flat and global memory and of the data shares. A `_RTN` form yields the old
// value.

include "instructions/memory.td"

// What `generic` does to a `ty`, under its names in the two kinds of opcode. Each list of features
// is what one kind of address needs.
class AtomicUpdate<Instruction generic, Type ty, string name, string shareName, string shareType,
                   list<SubtargetFeature> requires = []> {
  Instruction Generic = generic;
  Type Ty = ty;
  int Dwords = !if(!eq(ty, s64), 2, 1);
  string GlobalName = name;
  string FlatName = name;
  string ShareName = shareName;
  string ShareType = shareType;
  list<SubtargetFeature> Global = requires;
  list<SubtargetFeature> GlobalReturning = Global;
  list<SubtargetFeature> Flat = requires;
  list<SubtargetFeature> Share = [];
}

defset list<AtomicUpdate> AtomicUpdates = {
  foreach row = [["XCHG", "SWAP", "WRXCHG", "B"], ["ADD", "ADD", "ADD", "U"],
                 ["SUB", "SUB", "SUB", "U"], ["AND", "AND", "AND", "B"], ["OR", "OR", "OR", "B"],
                 ["XOR", "XOR", "XOR", "B"], ["MIN", "SMIN", "MIN", "I"],
                 ["MAX", "SMAX", "MAX", "I"], ["UMIN", "UMIN", "MIN", "U"],
                 ["UMAX", "UMAX", "MAX", "U"], ["UINC_WRAP", "INC", "INC", "U"],
                 ["UDEC_WRAP", "DEC", "DEC", "U"]] in {
    defvar generic = !cast<Instruction>("G_ATOMICRMW_"#row[0]);
    def : AtomicUpdate<generic, s32, row[1], row[2], row[3]#32>;
    def : AtomicUpdate<generic, s64, row[1]#"_X2", row[2], row[3]#64>;
  }

  let Share = [Gfx12Insts] in {
    def : AtomicUpdate<G_ATOMICRMW_USUB_COND, s32, "COND_SUB_U32", "COND_SUB", "U32", [Gfx12Insts]>;
    let FlatName = "CSUB_U32", GlobalReturning = [Gfx103Insts] in
      def : AtomicUpdate<G_ATOMICRMW_USUB_SAT, s32, "CSUB", "SUB_CLAMP", "U32", [Gfx12Insts]>;
  }

  let Global = [AtomicFaddNoRtn], GlobalReturning = [AtomicFaddRtn], Flat = [FlatAtomicFaddF32] in
    def : AtomicUpdate<G_ATOMICRMW_FADD, s32, "ADD_F32", "ADD", "F32">;
  let Share = [Gfx90aInsts] in
    def : AtomicUpdate<G_ATOMICRMW_FADD, s64, "ADD_F64", "ADD", "F64", [AtomicFaddF64]>;
  let Global = [AtomicPkAddF16NoRtn], GlobalReturning = [AtomicPkAddF16],
      Flat = [FlatAtomicPkAdd16], Share = [DsAtomicPkAdd16] in
    def : AtomicUpdate<G_ATOMICRMW_FADD, v2s16, "PK_ADD_F16", "PK_ADD", "F16">;

  foreach name = ["MIN", "MAX"] in {
    defvar generic = !cast<Instruction>("G_ATOMICRMW_F"#name);
    let Global = [AtomicFminFmaxF32], Flat = [FlatAtomicFminFmaxF32] in
      def : AtomicUpdate<generic, s32, "F"#name, name, "F32">;
    let Global = [AtomicFminFmaxF64], Flat = [FlatAtomicFminFmaxF64] in
      def : AtomicUpdate<generic, s64, name#"_F64", name, "F64">;
  }
}

// The lowest bit of the cache policy asks for the old value.
def returning_policy : Optional<1>;

class AtomicInstruction<AddressForm form, Type ty, int dwords, bit returns,
                        int inputDwords = dwords>
    : Instruction {
  AddressForm Form = form;
  Type Ty = ty;
  bit Returns = returns;
  defvar inputs = !setdagarg(form.Inputs, "vdata", VgprDwords<inputDwords>.Class);
  let OutOperandList = !if(returns, (outs VgprDwords<dwords>.Class:$vdst), (outs));
  let InOperandList = !if(!and(returns, !not(form.IsShare)),
                          !setdagarg(inputs, !sub(!size(inputs), 1), returning_policy), inputs);
  let Uses = form.Uses;
  let Unless = form.Unless;
  let Requires = form.Requires;
  let mayLoad = true;
  let mayStore = true;
}

// A DS opcode that needs a feature is recent, and so has no form for GDS. An exchange in a data
// share always returns.
class AtomicOpcode<AddressForm form, AtomicUpdate update, bit returns> {
  defvar ending = !if(returns, "_RTN", "");
  string Name = !if(form.IsShare,
    "DS_"#update.ShareName#ending#"_"#update.ShareType#!if(!empty(update.Share), form.Suffix, ""),
    form.Prefix#"ATOMIC_"#!if(!eq(form, FlatForm), update.FlatName, update.GlobalName)
               #form.Suffix#ending);
  bit Exists = !not(!or(!and(!eq(form, GdsForm), !not(!empty(update.Share))),
                        !and(form.IsShare, !not(returns), !eq(update.ShareName, "WRXCHG"))));
}

class UpdateInstruction<AddressForm form, AtomicUpdate update, bit returns>
    : AtomicInstruction<form, update.Ty, update.Dwords, returns> {
  AtomicUpdate Update = update;
  let Requires = form.Requires # !cond(form.IsShare : update.Share,
                                       !eq(form, FlatForm) : update.Flat,
                                       returns : update.GlobalReturning, true : update.Global);
}

// $vdata is the new value and then the expected one.
class CompareSwap<AddressForm form, int dwords, bit returns>
    : AtomicInstruction<form, !cast<Type>("s"#!mul(dwords, 32)), dwords, returns, !mul(dwords, 2)>;

class ShareCompareSwap<AddressForm form, int dwords, bit returns, list<string> data>
    : AtomicInstruction<form, !cast<Type>("s"#!mul(dwords, 32)), dwords, returns> {
  let InOperandList = !con((ins VGPR_32:$vaddr),
                           !dag(ins, !listsplat(VgprDwords<dwords>.Class, 2), data),
                           (ins imm:$offset, !getdagarg<Operand>(form.Inputs, "gds"):$gds));
}

foreach form = !filter(each, AddressForms, !ne(each.Pointer, p5)) in
  foreach returns = [false, true] in {
    foreach update = !filter(each, AtomicUpdates, AtomicOpcode<form, each, returns>.Exists) in
      def AtomicOpcode<form, update, returns>.Name : UpdateInstruction<form, update, returns>;

    defvar ending = !if(returns, "_RTN", "");
    foreach dwords = [1, 2] in
      if form.IsShare then {
        defvar rest = ending#"_B"#!mul(dwords, 32)#form.Suffix;
        def DS_CMPST#rest : ShareCompareSwap<form, dwords, returns, ["expected", "vdata"]>;
        // RDNA 3 took the order of the other memory instructions.
        if !eq(form, LdsForm) then
          let Requires = [Gfx11Insts], Replaces = !cast<Instruction>("DS_CMPST"#rest) in
            def DS_CMPSTORE#rest : ShareCompareSwap<form, dwords, returns, ["vdata", "expected"]>;
      } else {
        def form.Prefix#ATOMIC_CMPSWAP#!if(!eq(dwords, 2), "_X2", "")#form.Suffix#ending
            : CompareSwap<form, dwords, returns>;
      }
  }

// If the low dword is that of $vdata, counts it up and adds to the high dword.
foreach form = [GlobalForm, GlobalSaddrForm] in
  let Requires = [Gfx12Insts] in
    def GLOBAL_ATOMIC_ORDERED_ADD_B64#form.Suffix#_RTN : AtomicInstruction<form, s64, 2, true>;

let Uses = [M0, EXEC], mayLoad = true, mayStore = true in {
  // One update for the wave, by the number of its active lanes, of the counter at M0 + $offset.
  let OutOperandList = (outs VGPR_32:$vdst), InOperandList = (ins imm:$offset, imm:$gds) in
    foreach name = ["APPEND", "CONSUME"] in
      def DS_#name : Instruction;

  // The counters of GDS that waves update in the order of their launch, and those of streamout.
  let InOperandList = (ins VGPR_32:$vdata, imm:$offset) in {
    let Requires = [Gds], OutOperandList = (outs VGPR_32:$vdst) in
      def DS_ORDERED_COUNT : Instruction;
    let Requires = [Gfx11Insts, Gds], OutOperandList = (outs VReg_64:$vdst),
        hasSideEffects = true in
      foreach name = ["ADD", "SUB"] in
        def DS_#name#_GS_REG_RTN : Instruction;
  }
}
