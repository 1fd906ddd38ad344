// Loads and stores that no one instruction can make, and the operands of compare-and-exchange.

include "expand/apertures.td"
include "prelude/lowerings.td"

// No instruction takes a 32-bit constant address.
defset list<Rules> ThroughWideAddressRules = {
  foreach op = [G_LOAD, G_ZEXTLOAD, G_SEXTLOAD] in
    def ThroughWideAddress_#op : Expansion<(op $address), (op (WidenAddress $address, p4))>;
  def ThroughWideAddress_G_STORE
      : Expansion<(G_STORE $data, $address), (G_STORE $data, (WidenAddress $address, p4))>;
}
def ThroughWideAddress : RuleGroup<ThroughWideAddressRules>;

// An access that is too wide, of an odd size or misaligned becomes pieces of this size, and what is
// left over. Pieces that are still misaligned are halved in turn.
def AccessPiece : Function<(ins integer:$widest),
  (min $widest,
       (choose (and (gt (AccessSize), 96), (lt (AccessSize), 128)), 96,
         (shl 1, (log2 (sub (AccessSize), 1)))))>;

def SplitLoad : Expansion<(G_LOAD:$old $address),
  (FromLimbs (LoadInPieces $address, (AccessSize), (AccessPiece (WidestLoad))), $old)>;

def SplitStore : Expansion<(G_STORE $data, $address),
  (StoreInPieces (StoredLimbs $data), $address, (AccessSize), (AccessPiece (WidestVectorAccess)))>;

// Bytes that would be loaded and stored one by one are not worth packing in between.
def WidestBulkAccess : Function<(ins),
  (choose (or UnalignedAccessMode, (ge (mem_align), 32)), 128, (mem_align))>;
defm BulkAccesses : BulkByAccesses<WidestBulkAccess>;

def CompareExchangeOfPair : Expansion<(G_ATOMIC_CMPXCHG $address, $expected, $new),
  (G_AMDGPU_ATOMIC_CMPXCHG $address, (as (vector 2, $new), (G_BUILD_VECTOR $new, $expected)))>;

// The scalar unit reads the rest of an aligned block, where it has no load of just this size.
class WidenedScalarLoad<Instruction op, dag cut>
    : Expansion<(op:$old $address),
                (do (at (LoadPart $address, 0, 32), 0):$word,
                    (FromScalar (AnyResize cut, (size_of $old)), $old))> {
  let When = [(SubDword)];
}
defset list<Rules> WidenedScalarLoadRules = {
  def WidenScalarLoad : WidenedScalarLoad<G_LOAD, (do $word)>;
  def WidenScalarZextLoad
      : WidenedScalarLoad<G_ZEXTLOAD, (G_AND $word, (s32 (sub (shl 1, (mem_size)), 1)))>;
  def WidenScalarSextLoad : WidenedScalarLoad<G_SEXTLOAD, (G_SEXT_INREG $word, (mem_size))>;
  let When = [(ge (mem_align), 128), (not (mem_is_volatile))] in
    def WidenScalarTripleLoad : Expansion<(G_LOAD:$old $address),
      (FromLimbs (slice (LoadPart $address, 0, 128), 0, 3), $old)>;
}
def WidenedScalarLoads : RuleGroup<WidenedScalarLoadRules>;

// Only a scalar instruction could prefetch, and it faults on an address that is not mapped.
def DropPrefetch : Expansion<(G_PREFETCH ?, ?, ?, ?), (join)>;
def DropScalarPrefetch : Expansion<(int_amdgcn_s_prefetch_data ?, ?), (join)>;

def MaskPointerAsInteger : Expansion<(G_PTRMASK $base, $mask),
  (FromScalar (G_AND (AsScalar $base), $mask), $base)>;

def AllocateForAllLanes : Expansion<(G_DYN_STACKALLOC $size, $align),
  (p5 (G_DYN_STACKALLOC (int_amdgcn_wave_reduce_umax $size, 0), $align))>;
