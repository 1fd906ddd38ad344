// Minima, maxima, medians and clamps of floats.
//
// One instruction serves G_FMINNUM_IEEE and G_FMINIMUMNUM, as the legalizer leaves the one that
// suits the mode. It makes its result canonical, so the maximum of a float and itself does no more.

include "legality/modes.td"
include "combine/canonical.td"
include "select/float_forms.td"

// Without the IEEE bit they treat a signalling NaN as a quiet one, so nothing need quiet it first.
def Unquieted : OperandMatcher<[
  Case<(UncopiedFloat (G_FCANONICALIZE $x)), (outs $x), [(not IeeeModeBit)]>,
  Case<(Floats $x), (outs $x)>]>;
def ExtremeSource : OperandMatcher<[Case<(Unquieted (FloatSource $m, $x)), (outs $m, $x)>]>;
def PackedExtremeSource : OperandMatcher<[Case<(Unquieted (PackedSource $m, $x)), (outs $m, $x)>]>;

// `outer` of `inner` and a third float, as the instruction `name`.
class ExtremeOfThree<Opcode outer, Opcode inner, string name, string format, OperandMatcher source>
    : Selection<(Vgpr (!cast<Format>(format).Ty
                        (outer (inner:$pair (source $ma, $a), (source $mb, $b)),
                               (source $mc, $c)))),
                VopSources<FloatValu<name, format>.Op>.Built> {
  let Requires = FloatValu<name, format>.Op.Requires;
  let When = [(eq (use_count $pair), 1)];
  let Before = [!cast<Rule>("Select_"#outer#"_"#format)];
}

foreach side = ["MIN", "MAX"] in {
  defvar other = !if(!eq(side, "MIN"), "MAX", "MIN");

  foreach kind = ["NUM_IEEE", "IMUMNUM"] in {
    defvar op = !cast<Opcode>("G_F"#side#kind);
    foreach format = LoneFloats in
      def Select_#op#_#format : OnFloatValu<op, FloatValu<side, format>.Op, ExtremeSource>;
    def Select_#op#_V2F16 : OnFloatValu<op, FloatValu<side, "V2F16">.Op, PackedExtremeSource>;

    foreach format = NarrowFloats in {
      defvar salu = FloatSalu<side, format>.Op;
      let Requires = [SaluFloat] in
        def Select_#op#_Scalar#format
            : Selection<(Sgpr (salu.Sources[0].Ty (op (Unquieted $a), (Unquieted $b)))),
                        (salu $a, $b)>;

      def Twice_#op#_#format : ExtremeOfThree<op, op, side#"3", format, ExtremeSource>;
      let Before = [!cast<Rule>("Twice_"#op#"_"#format)] in
        def Crossed_#op#_#format : ExtremeOfThree<op, !cast<Opcode>("G_F"#other#kind), other#side,
                                                  format, ExtremeSource>;
    }
  }

  defvar name = side#"IMUM";
  defvar op = !cast<Opcode>("G_F"#name);
  defm Select_#op : FloatOperation<op, name, LoneFloats # ["V2F16"], NarrowFloats>;
  foreach format = NarrowFloats in {
    def Twice_#op#_#format : ExtremeOfThree<op, op, name#"3", format, FloatSource>;
    let Before = [!cast<Rule>("Twice_"#op#"_"#format)] in
      def Crossed_#op#_#format : ExtremeOfThree<op, !cast<Opcode>("G_F"#other#"IMUM"),
                                                other#"IMUM"#name, format, FloatSource>;
  }
}

defm SelectMedian : FloatOperation<G_AMDGPU_FMED3, "MED3", NarrowFloats>;

// A clamp makes 0 of any NaN. In IEEE mode a maximum and a minimum do that only to a quiet one.
def ClampsNanToZero : Condition<(or (not IeeeModeBit), (eq (setting "mode.dx10-clamp", 1), 1))>;
def ClampedSource : OperandMatcher<[
  Case<(UncopiedFloat (G_FCANONICALIZE $x)), (outs $x)>,
  Case<(UncopiedFloat (Canonical $x)), (outs $x)>,
  Case<(Floats $x), (outs $x), [(or (not IeeeModeBit), (IeeeModeIsOff), (has_flag Nnan))]>]>;

foreach format = LoneFloats # ["V2F16"] in {
  defvar maximum = FloatValu<"MAX", format>.Op;
  defvar ty = maximum.Results[0].Ty;
  defvar source = !if(!eq(format, "V2F16"), PackedSource, FloatSource);

  // Outside IEEE mode the maximum would pass a signalling NaN on.
  def SelectCanonicalize#format : Selection<(Vgpr (ty (G_FCANONICALIZE (source $ma, $a)))),
    (choose (IeeeModeIsOff),
      (as ty, (FloatValu<"MUL", format>.Op 0, (float_bits ty, "1"), $ma, $a)),
      (as ty, (maximum $ma, $a, $ma, $a)))>;

  // A later pass folds this into the instruction that makes $a, if nothing else reads that.
  foreach kind = ["NUM_IEEE", "IMUMNUM"] in {
    defvar least = !cast<Opcode>("G_FMIN"#kind);
    def Clamp_#least#_#format : Selection<
      (Vgpr (ty (least (!cast<Opcode>("G_FMAX"#kind) (ClampedSource (source $ma, $a)),
                                                    (FloatSplat 0)),
                       (FloatSplat $one)))),
      (maximum $ma, $a, $ma, $a, 1)> {
      let When = [(eq $one, (float_bits ty, "1")), (ClampsNanToZero)];
      let Before = [!cast<Rule>("Select_"#least#"_"#format)];
    }
  }
}
let Requires = [PackedFp32] in
  def SelectCanonicalizeV2F32 : Selection<(v2s32 (G_FCANONICALIZE $a)),
    (V_PK_MUL_F32 0, (float_bits s32, "1"), $a)>;
foreach format = NarrowFloats in {
  defvar salu = FloatSalu<"MAX", format>.Op;
  defvar ty = salu.Sources[0].Ty;
  let Requires = [SaluFloat] in
    def SelectCanonicalizeScalar#format : Selection<(Sgpr (ty (G_FCANONICALIZE $a))),
      (choose (IeeeModeIsOff), (as ty, (FloatSalu<"MUL", format>.Op (float_bits ty, "1"), $a)),
                               (as ty, (salu $a, $a)))>;
}

// The median of a float and two constants in order. Given a NaN, it takes the least of all three in
// turn, and so yields what the pair would. It does not order the two zeros at the upper end.
foreach format = NarrowFloats in {
  defvar median = FloatValu<"MED3", format>.Op;
  defvar ty = median.Results[0].Ty;
  foreach kind = ["NUM_IEEE", "IMUMNUM"] in {
    defvar least = !cast<Opcode>("G_FMIN"#kind);
    def Median_#least#_#format : Selection<
      (Vgpr (ty (least (!cast<Opcode>("G_FMAX"#kind):$floored (ExtremeSource $ma, $a),
                                                             (G_FCONSTANT:$floor $low)),
                       (G_FCONSTANT:$ceiling $high)))),
      (median $ma, $a, 0, $floor, 0, $ceiling)> {
      let When = [(eq (use_count $floored), 1), (IsNormalOrZero ty, $low), (IsNormal ty, $high),
                  (lt (FloatRank ty, $low), (FloatRank ty, $high))];
    }
    def Minima_#least#_#format : RuleGroup<
      !foreach(each, ["Clamp", "Median", "Crossed"], !cast<Rule>(each#"_"#least#"_"#format))>;
  }

  def ClampByMedian#format : Selection<
    (ty (G_AMDGPU_FMED3 (ClampedSource (FloatSource $ma, $a)), (G_FCONSTANT 0),
                        (G_FCONSTANT $one))),
    (FloatValu<"MAX", format>.Op $ma, $a, $ma, $a, 1)> {
    let When = [(eq $one, (float_bits ty, "1")), (ClampsNanToZero)];
    let Before = [!cast<Rule>("SelectMedian_"#format)];
  }
}
