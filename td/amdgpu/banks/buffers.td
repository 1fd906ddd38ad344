// Buffers. A resource and `soffset` are scalars, so lanes that differ in them take turns.

#ifndef AMDGPU_BUFFER_BANKS
#define AMDGPU_BUFFER_BANKS

class InVgprs<int count> {
  list<Place> Places = !listsplat(Vgpr, count);
}
class BanksOfUses<list<Place> uses, list<RegisterBank> defs = [Vgpr]> : BankRule {
  let Defs = defs;
  let Uses = uses;
}

// `data` inputs come first, and then the resource, the index and the two offsets.
class BufferBanks<int data, bit yields> : BankRules {
  let Opcodes = !filter(op, ResourceOpcodes,
    !and(!isa<BufferOpcode>(op), !eq(op.mayLoad, yields),
         !eq(!add(HasInput<op, "data">.Value, HasInput<op, "expected">.Value), data)));
  let Rules = [BanksOfUses<InVgprs<data>.Places # [Waterfall, Vgpr, Vgpr, Waterfall],
                           !if(yields, [Vgpr], []<RegisterBank>)>];
}
def BufferLoadBanks : BufferBanks<0, true>;
def BufferStoreBanks : BufferBanks<1, false>;
def BufferAtomicBanks : BufferBanks<1, true>;
def BufferCompareSwapBanks : BufferBanks<2, true>;

foreach indexed = [0, 1] in
  def BufferLoadToLdsBanks#indexed : BankRules {
    let Intrinsics = !foreach(form, !filter(form, BufferForms, !eq(form.Indexed, indexed)),
                              InForm<form, "buffer_load_lds">.Op);
    let WhereAvailable = true;
    let Rules = [
      BanksOfUses<!if(indexed, [Waterfall, FirstLane, Vgpr, Vgpr, Waterfall],
                               [Waterfall, FirstLane, Vgpr, Waterfall]), []>];
  }

// Of the policy bits before RDNA 4, scalar loads have only GLC and DLC.
def ScalarPolicyOf : Function<(ins integer:$aux), (bit_and $aux, (choose Gfx12Insts, 0x1f, 0x5))>;

// A scalar load of what differs between lanes becomes vector loads. Those do not ignore the low
// bits of a dword's offset.
def VectorLoadOfScalarBuffer : Expansion<
  (G_AMDGPU_S_BUFFER_LOAD:$old $rsrc, (BufferOffset $given, $added), $aux),
  (do (eq (rem $added, 4), 0):$apart,
      (choose $apart, $given, (G_ADD $given, (s32 $added))):$sum,
      (choose (trailing_zeros $sum, 2), $sum, (G_AND $sum, (s32 -4))):$base,
      (choose $apart, $added, 0):$constant, (s32 0):$zero,
      (FromDwords (LoadBufferBytes (div (mem_size), 8), $rsrc, $zero, $base, $constant, $zero,
                                   (ScalarPolicyOf $aux), 0),
                  $old))>;

defset list<Expansion> VectorLoadsOfScalarSubwords = {
  foreach kind = ["UBYTE", "SBYTE", "USHORT", "SSHORT"] in
    def VectorLoadOfScalar#kind : Expansion<
      (!cast<Instruction>("G_AMDGPU_S_BUFFER_LOAD_"#kind) $rsrc, (BufferOffset $base, $constant),
                                                          $aux),
      (do (s32 0):$zero,
          (!cast<Instruction>("G_AMDGPU_BUFFER_LOAD_"#kind) $rsrc, $zero,
            (RegisterOffset $base, $constant), $zero, (ImmediateOffset $base, $constant),
            (ScalarPolicyOf $aux), 0))>;
}

class LowerBanksBy<list<Rules> expansions> : BankRule {
  let Lower = expansions;
}
let When = [(is_uniform)], Defs = [Sgpr], Uses = [FirstLane] in
  def UniformBufferLoad : BankRule;

def ScalarBufferLoadBanks : BankRules {
  let Opcodes = [G_AMDGPU_S_BUFFER_LOAD, G_AMDGPU_S_BUFFER_LOAD_UBYTE, G_AMDGPU_S_BUFFER_LOAD_SBYTE,
                 G_AMDGPU_S_BUFFER_LOAD_USHORT, G_AMDGPU_S_BUFFER_LOAD_SSHORT];
  let Rules = [UniformBufferLoad,
               LowerBanksBy<[VectorLoadOfScalarBuffer] # VectorLoadsOfScalarSubwords>];
}

// Only a hint, so one lane speaks for all.
def BufferPrefetchBanks : BankRules {
  let Opcodes = [G_AMDGPU_S_BUFFER_PREFETCH];
  let Rules = [BanksOfUses<[FirstLane], []>];
}

#endif
