// Loads through the scalar cache.

include "select/addresses.td"

// Each part of the address loses its own low bits, so each must be aligned.
def ScalarUnitLog2 : Function<(ins), (log2 (div (min (mem_size), 32), 8))>;
def ScalarAddress : BaseAndOffset<GlobalPointer,
  [(IsBelow $offset, (shl 1, (choose LongSignedOffsets, 23, 20))),
   (eq (rem $offset, (shl 1, (ScalarUnitLog2))), 0)]>;

// An aligned load lies within one page, and so cannot fault halfway.
def MayReplayHalfway : Condition<(and (or Xnack, XnackSupport), (lt (mem_align), (mem_size)))>;

class ScalarLoadOf<string width, string form> {
  dag Value = WithNamedInputs<!cast<Instruction>("S_LOAD_"#width#form)>.Value;
}
class NarrowScalarLoad<string sign, string form> {
  dag Value = (choose (eq (mem_size), 8), ScalarLoadOf<sign#8, form>.Value,
                                          ScalarLoadOf<sign#16, form>.Value);
}
class AnyScalarLoad<string form> {
  dag Value = !foldl(
    (choose (SubDword), NarrowScalarLoad<"U", form>.Value, ScalarLoadOf<"DWORD", form>.Value),
    [16, 8, 4, 3, 2], others, count,
    (choose (eq (mem_size), !mul(count, 32)),
      (choose (MayReplayHalfway), ScalarLoadOf<"DWORDX"#count, form#"_ec">.Value,
                                  ScalarLoadOf<"DWORDX"#count, form>.Value),
      others));
}

multiclass ScalarLoadRules<string form, dag address, dag prepare = (do), list<dag> when = []> {
  let When = when in {
    def Load : Selection<(Sgpr (G_LOAD address)), !con(prepare, (do AnyScalarLoad<form>.Value))>;
    let Requires = [ScalarSubwordLoads] in {
      def ZextLoad : Selection<(Sgpr (G_ZEXTLOAD address)),
                               !con(prepare, (do NarrowScalarLoad<"U", form>.Value))>;
      def SextLoad : Selection<(Sgpr (G_SEXTLOAD address)),
                               !con(prepare, (do NarrowScalarLoad<"I", form>.Value))>;
    }
  }
}

defset list<Rules> ScalarLoadsInOrder = {
  defm IndexedScalar : ScalarLoadRules<"_SGPR_IMM",
    (ScalarAddress (G_PTR_ADD $sbase, (UnsignedIndex $index)), $offset), (do (Low $index):$soffset),
    [(trailing_zeros $index, (ScalarUnitLog2))]>;
  defm PlainScalar : ScalarLoadRules<"_IMM", (ScalarAddress $sbase, $offset)>;
}
def ScalarLoadsByMode : RuleGroup<ScalarLoadsInOrder>;
