// Multiply-adds and dot products of floats.

include "select/float_conversions.td"

// When the addend of a 64-bit multiply-add is a constant, llc takes a factor that is a constant in
// SGPRs for an inline one, whatever its value. So such a factor goes through VGPRs.
def WithConstness : OperandMatcher<[
  Case<(G_FCONSTANT:$x ?), (outs $x, 1)>,
  Case<(G_CONSTANT:$x ?), (outs $x, 1)>,
  Case<(s64 $x), (outs $x, 0)>]>;
def DoubleFactor : Function<(ins value:$x, integer:$isConstant),
  (choose (eq $isConstant, 1), (V_MOV_B64_PSEUDO $x), $x)>;

foreach op = [G_FMA, G_STRICT_FMA] in {
  defm Select_#op : FloatOperation<op, "FMA", LoneFloats # ["V2F16", "V2F32"]>;
  defm SelectScalar_#op : FloatOperation<op, "FMAC", [], NarrowFloats>;
  let Before = [!cast<Rule>("Select_"#op#"_F64")] in
    def ConstantAddend_#op : Selection<
      (s64 (op (FloatSource $ma, (WithConstness $a, $p)), (FloatSource $mb, (WithConstness $b, $q)),
               (FloatSource $mc, (WithConstness $c, 1)))),
      (V_FMA_F64_e64 $ma, (DoubleFactor $a, $p), $mb, (DoubleFactor $b, $q), $mc, $c)>;
}
defm Select_G_FMAD : FloatOperation<G_FMAD, "MAD", NarrowFloats>;
defm SelectFlushingMad : FloatOperation<int_amdgcn_fmad_ftz, "MAD", NarrowFloats>;
def SelectFmaLegacy : OnFloatValu<int_amdgcn_fma_legacy, V_FMA_LEGACY_F32_e64>;

// The short form has no modifiers, and its addend is a VGPR. Where that is still needed afterwards,
// register allocation goes back to the long form.
class Accumulate<Opcode op, string name, string format>
    : Selection<(Vgpr (!cast<Format>(format).Ty (op (FloatSource 0, $a), (FloatSource 0, $b),
                                                    (FloatSource 0, (UncopiedFloat Vgpr:$c))))),
                (FloatValu<name, format>.Op $a, $b, $c)> {
  let Requires = FloatValu<name, format>.Op.Requires;
  let Before = [!cast<Rule>("Select_"#op#"_"#format)];
}
foreach format = LoneFloats in
  def FusedAccumulate#format : Accumulate<G_FMA, "FMAC", format>;
def DoubleMultiplyAdds : RuleGroup<[ConstantAddend_G_FMA, FusedAccumulateF64]>;
foreach format = NarrowFloats in
  def UnfusedAccumulate#format : Accumulate<G_FMAD, "MAC", format>;

// A single, or a half that is extended to one. A magnitude taken outside hides the sign within.
def MixedSource : OperandMatcher<[
  Case<(FloatSource $outer, (UncopiedFloat
                              (G_FPEXT (s16 (FloatSource $inner, (HalfOfRegister $high, $x)))))),
       (outs (add (choose (ge $outer, ModAbs), $outer, (bit_xor $outer, $inner)),
                  (add ModIsHalf, (mul $high, ModLowFromHigh))), $x)>,
  Case<(FloatSource $modifiers, $x), (outs $modifiers, $x)>]>;

multiclass MixedMultiplyAdd<Opcode op, string name, Rule accumulate, list<dag> when = []> {
  defvar tree = (Vgpr (s32 (op:$sum (MixedSource $ma, $a), (MixedSource $mb, $b),
                                    (MixedSource $mc, $c))));
  defvar single = !cast<Instruction>("V_"#name#"_MIX_F32");
  defvar half = !cast<Instruction>("V_"#name#"_MIXLO_F16");
  defvar readsHalf = (ge (max $ma, (max $mb, $mc)), ModIsHalf);

  let Requires = single.Requires in {
    def ToSingle : Selection<tree, (single $ma, $a, $mb, $b, $mc, $c)> {
      let When = [readsHalf];
      let Before = [accumulate, !cast<Rule>("Select_"#op#"_F32")];
    }
    def ToHalf : Selection<(s16 (G_FPTRUNC tree)),
      (do (s32 (G_IMPLICIT_DEF)):$old, (half $ma, $a, $mb, $b, $mc, $c, 0, $old))> {
      let When = [readsHalf, (eq (use_count $sum), 1)] # when;
      let Before = [SelectSingleToHalf, SelectScalarSingleToHalf];
    }
  }
}
defm FusedMix : MixedMultiplyAdd<G_FMA, "FMA", FusedAccumulateF32>;
// These flush denormals, which is right only in the mode in which G_FMAD is legal.
defm UnfusedMix
    : MixedMultiplyAdd<G_FMAD, "MAD", UnfusedAccumulateF32, [(eq (SingleDenormalMode), 0)]>;

// Not every processor can swizzle the pairs of a dot product.
def NegatedPair : Function<(ins integer:$sign),
  (add (mul $sign, !add(ModNeg, ModNegHigh)), ModHighFromHigh)>;
def SelectDot2 : IntrinsicSelection<
  (int_amdgcn_fdot2 (NegatedSource $ma, $a), (NegatedSource $mb, $b), (NegatedSource $mc, $c),
                    $clamp),
  (V_DOT2_F32_F16 (NegatedPair $ma), $a, (NegatedPair $mb), $b, (add $mc, ModHighFromHigh), $c,
                  (rem $clamp, 2))>;
def SelectBfloatDot2 : IntrinsicSelection<(int_amdgcn_fdot2_f32_bf16 $a, $b, $c, $clamp),
  (V_DOT2_F32_BF16 ModHighFromHigh, $a, ModHighFromHigh, $b, ModHighFromHigh, $c,
                   (rem $clamp, 2))>;

class PlainDot<string name, string suffix>
    : IntrinsicSelection<(!cast<Opcode>("int_amdgcn_"#name) $a, $b, $c),
                         (!cast<Instruction>("V_"#suffix) $a, $b, $c)>;
foreach name = ["f16_f16", "bf16_bf16"] in
  def SelectDot2_#name : PlainDot<"fdot2_"#name, "DOT2_"#!toupper(name)#"_e64">;
foreach name = ["fp8_fp8", "fp8_bf8", "bf8_fp8", "bf8_bf8"] in
  def SelectDot4_#name : PlainDot<"dot4_f32_"#name, "DOT4_F32_"#!toupper(name)>;
