// Addresses, loads and stores.

// Pointer arithmetic stays whole until here, so that accesses can take its constant offsets.
def ScalarPtrAdd : Selection<(Sgpr (Size64 (G_PTR_ADD $base, $offset))),
  (do (Limbs $base):$x, (Limbs $offset):$y,
      (FromLimbs (join (S_ADD_U32 (at $x, 0), (at $y, 0)), (S_ADDC_U32 (at $x, 1), (at $y, 1))),
                 $base))>;
def VectorPtrAdd : Selection<(Vgpr (Size64 (G_PTR_ADD $base, $offset))),
  (do (Limbs $base):$x, (Limbs $offset):$y,
      (unpack $low, $carry, (V_ADD_CO_U32_e64 (at $x, 0), (at $y, 0), 0)),
      (unpack $high, $out, (V_ADDC_U32_e64 (at $x, 1), (at $y, 1), $carry, 0)),
      (FromLimbs (join $low, $high), $base))>;

// A base and an immediate offset in bytes, for which `fits` holds.
class BaseAndOffset<TypeTest pointers, list<dag> fits> : OperandMatcher<[
  Case<(pointers (G_PTR_ADD $base, (G_CONSTANT $offset))), (outs $base, $offset), fits>,
  Case<(pointers $base), (outs $base, 0)>]>;

// Scalar loads ignore the low two bits of the offset and of the base separately.
def ScalarAddress : BaseAndOffset<GlobalPointer,
  [(ge $offset, 0), (lt $offset, (shl 1, 20)), (eq (rem $offset, 4), 0)]>;

// A global offset is signed: 13 bits, but 12 on gfx10 and 24 from gfx12 on.
def GlobalOffsetLimit : Function<(ins),
  (shl 1, (choose Gfx12Insts, 23, (choose (and Gfx10Insts, (not Gfx11Insts)), 11, 12)))>;
def GlobalAddress : BaseAndOffset<GlobalPointer,
  [(ge $offset, (sub 0, (GlobalOffsetLimit))), (lt $offset, (GlobalOffsetLimit))]>;

// The base alone decides which memory a flat access goes to, so an offset cannot be split from it.
def FlatAddress : OperandMatcher<[Case<(p0 $base), (outs $base, 0)>]>;

foreach count = [1, 2, 3, 4, 8, 16] in {
  defvar load = !cast<Instruction>("S_LOAD_"#DwordAccess<count>.Suffix#"_IMM");
  let When = [(eq (mem_size), !mul(count, 32))], Requires = load.Requires in
    def Select_#load
        : Selection<(Sgpr (G_LOAD (ScalarAddress $base, $offset))), (load $base, $offset, 0)>;
}

multiclass VectorAccesses<string segment, OperandMatcher address> {
  foreach size = [8, 16, 32, 64, 96, 128] in
    let When = [(eq (mem_size), size)] in {
      defvar width = !cond(!eq(size, 8) : "BYTE", !eq(size, 16) : "SHORT",
                           true : DwordAccess<!div(size, 32)>.Suffix);
      def Store#size : Selection<(G_STORE Vgpr:$data, (address $base, $offset)),
        (!cast<Instruction>(segment#"_STORE_"#width) $base, $data, $offset, 0)>;

      foreach op = !if(!lt(size, 32), [G_LOAD, G_ZEXTLOAD, G_SEXTLOAD], [G_LOAD]) in {
        defvar sign = !cond(!ge(size, 32) : "", !eq(op, G_SEXTLOAD) : "S", true : "U");
        def Load#size#_#op : Selection<(Vgpr (op (address $base, $offset))),
          (!cast<Instruction>(segment#"_LOAD_"#sign#width) $base, $offset, 0)>;
      }
    }
}
defm Global : VectorAccesses<"GLOBAL", GlobalAddress>;
defm Flat : VectorAccesses<"FLAT", FlatAddress>;
