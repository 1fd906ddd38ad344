// Floating-point arithmetic and comparisons, on both units.

class FloatVop<Format format, int count> : Vop<[format], !listsplat(format, count), FloatExtras>;
class PackedFloatVop<Format format, int count> : PackedVop<format, !listsplat(format, count)>;

// An instruction on halves that has only the long encoding can always name a register's high half.
multiclass HalfVop<int count, list<SubtargetFeature> requires = [], bit isLong = !eq(count, 3)>
    : Vop16<[F16], !listsplat(F16, count), FloatExtras # !if(isLong, ["op_sel"], []), requires>;

multiclass HalfAndSingleVops<int count, list<SubtargetFeature> requires = [],
                             bit isLong = !eq(count, 3)> {
  defm _F16 : HalfVop<count, requires, isLong>;
  let Requires = requires in
    def _F32_e64 : FloatVop<F32, count>;
}
multiclass FloatVops<int count, list<SubtargetFeature> requires = [], bit isLong = false>
    : HalfAndSingleVops<count, requires, isLong> {
  let Requires = requires in
    def _F64_e64 : FloatVop<F64, count>;
}

foreach name = ["FLOOR", "CEIL", "TRUNC", "RNDNE", "FRACT", "FREXP_MANT", "RCP", "RSQ", "SQRT"] in
  defm V_#name : FloatVops<1>;
foreach name = ["EXP", "LOG", "SIN", "COS"] in
  defm V_#name : HalfAndSingleVops<1>;
def V_RCP_IFLAG_F32_e64 : FloatVop<F32, 1>;

foreach name = ["ADD", "MUL", "MIN", "MAX"] in {
  defm V_#name : FloatVops<2>;
  def V_PK_#name#_F16 : PackedFloatVop<V2F16, 2>;
}
defm V_SUB : HalfAndSingleVops<2>;
def V_MUL_LEGACY_F32_e64 : FloatVop<F32, 2>;

// gfx12 gave these a short encoding as well, and with it other opcodes.
let Requires = [Gfx12Insts] in
  foreach row = [["ADD", "ADD_F64_pseudo"], ["MUL", "MUL_F64_pseudo"], ["MIN", "MIN_NUM_F64"],
                 ["MAX", "MAX_NUM_F64"]] in
    let Replaces = !cast<Instruction>("V_"#row[0]#"_F64_e64") in
      def V_#row[1]#_e64 : FloatVop<F64, 2>;

defm V_LDEXP_F16 : Vop16<[F16], [F16, I16], FloatExtras>;
def V_LDEXP_F32_e64 : Vop<[F32], [F32, I32], FloatExtras>;
def V_LDEXP_F64_e64 : Vop<[F64], [F64, I32], FloatExtras>;
def V_TRIG_PREOP_F64_e64 : Vop<[F64], [F64, I32], FloatExtras>;

defm V_DIV_FIXUP_F16_gfx9 : HalfVop<3>;
def V_DIV_FIXUP_F32_e64 : FloatVop<F32, 3>;
def V_DIV_FIXUP_F64_e64 : FloatVop<F64, 3>;

// llc gives a multiply-add a literal by turning it into a short form, without looking for one that
// it has already. So these take only inline constants.
def InlineF16 : SourceConstants<16, InlineHalves, 0>;
let Constants = InlineF16 in def F16Term : Format<s16, VGPR_16, VS_16, true>;
let Constants = Inline32 in def F32Term : Format<s32, VGPR_32, VS_32, true>;
defm V_FMA_F16_gfx9 : Vop16<[F16], [F16Term, F16Term, F16Term], FloatExtras # ["op_sel"]>;
def V_FMA_F32_e64 : FloatVop<F32Term, 3>;
def V_FMA_F64_e64 : FloatVop<F64, 3>;
def V_PK_FMA_F16 : PackedFloatVop<V2F16, 3>;
let Requires = [PackedFp32] in {
  def V_PK_ADD_F32 : PackedFloatVop<V2F32, 2>;
  def V_PK_MUL_F32 : PackedFloatVop<V2F32, 2>;
  def V_PK_FMA_F32 : PackedFloatVop<V2F32, 3>;
}
let Requires = [Gfx103Insts] in
  def V_FMA_LEGACY_F32_e64 : FloatVop<F32, 3>;
foreach name = ["ID", "SC", "TC", "MA"] in
  def V_CUBE#name#_F32_e64 : FloatVop<F32, 3>;

// A multiply-add that overwrites its addend has a short encoding.
class Accumulator<Format format> : Format<format.Ty, format.Results, format.Results, true>;
def F16Sum : Accumulator<F16>;
def F32Sum : Accumulator<F32>;
def F64Sum : Accumulator<F64>;
let Constraints = "$vdst = $src2" in {
  defm V_FMAC_F16 : Vop16<[F16], [F16Term, F16Term, F16Sum], FloatExtras, [Gfx10Insts]>;
  let Requires = [DlInsts] in
    def V_FMAC_F32_e64 : Vop<[F32], [F32Term, F32Term, F32Sum], FloatExtras>;
  let Requires = [Gfx90aInsts] in
    def V_FMAC_F64_e64 : Vop<[F64], [F64, F64, F64Sum], FloatExtras>;
  let Requires = [MadF16] in
    def V_MAC_F16_e64 : Vop<[F16], [F16Term, F16Term, F16Sum], FloatExtras>;
  let Requires = [MadMacF32] in
    def V_MAC_F32_e64 : Vop<[F32], [F32Term, F32Term, F32Sum], FloatExtras>;
}
let Requires = [MadF16] in
  def V_MAD_F16_e64 : FloatVop<F16Term, 3>;
let Requires = [MadMacF32] in
  def V_MAD_F32_e64 : FloatVop<F32Term, 3>;

// Each source is a single or, with ModIsHalf, either half of its register. They take no constants,
// whose format would depend on that.
defvar ModIsHalf = ModHighFromHigh;
def Mixed : Format<s32, VGPR_32, VS_32, true>;
defvar MixedSources = (ins optional:$src0_modifiers, Mixed:$src0, optional:$src1_modifiers,
                           Mixed:$src1, optional:$src2_modifiers, Mixed:$src2, optional:$clamp);
foreach name = ["FMA", "MAD"] in
  let Requires = [!if(!eq(name, "FMA"), FmaMix, MadMix)], Uses = [MODE, EXEC] in {
    def V_#name#_MIX_F32 : Valu<(outs VGPR_32:$vdst),
                                !con(MixedSources, (ins optional:$op_sel, optional:$op_sel_hi))>;
    // The result is a half, and replaces the low one of $old.
    let Constraints = "$vdst = $old" in
      def V_#name#_MIXLO_F16 : Valu<(outs VGPR_32:$vdst),
        !con(MixedSources, (ins VGPR_32:$old, optional:$op_sel, optional:$op_sel_hi))>;
  }

foreach name = ["MIN3", "MAX3", "MED3"] in
  defm V_#name : HalfAndSingleVops<3>;
foreach name = ["MINMAX", "MAXMIN"] in
  defm V_#name : HalfAndSingleVops<3, [Gfx11Insts]>;

let Uses = [EXEC] in {
  foreach name = ["MINIMUM", "MAXIMUM"] in {
    defm V_#name : FloatVops<2, [IeeeMinimumMaximum], true>;
    let Requires = [IeeeMinimumMaximum] in
      def V_PK_#name#_F16 : PackedFloatVop<V2F16, 2>;
  }
  foreach name = ["MINIMUM3", "MAXIMUM3"] in {
    defm V_#name#_F16 : HalfVop<3, [IeeeMinimumMaximum], true>;
    let Requires = [Minimum3F32] in
      def V_#name#_F32_e64 : FloatVop<F32, 3>;
  }
  foreach name = ["MINIMUMMAXIMUM", "MAXIMUMMINIMUM"] in
    defm V_#name : HalfAndSingleVops<3, [IeeeMinimumMaximum]>;
}

// Reading VCC takes one of the places on the constant bus.
def ConstantBusBesideVcc : ReadLimit<[Sgpr, Vcc], Vgpr, 0> {
  let RaisedBy = ConstantBus.RaisedBy;
}
foreach format = [F32, F64] in {
  def V_DIV_SCALE_#format#_e64 : Vop<[format, Lanes], [format, format, format], FloatExtras>;
  let Uses = [MODE, VCC, EXEC], ReadLimits = [ConstantBusBesideVcc] in
    def V_DIV_FMAS_#format#_e64 : FloatVop<format, 3>;
}

// What the instructions call each predicate. Those that start with N also hold for a NaN.
class FloatRelation<Predicate tested, string name> {
  Predicate Tested = tested;
  string Name = name;
}
defvar FloatRelations = [
  FloatRelation<FCMP_OEQ, "EQ">, FloatRelation<FCMP_UNE, "NEQ">,
  FloatRelation<FCMP_ONE, "LG">, FloatRelation<FCMP_UEQ, "NLG">,
  FloatRelation<FCMP_OLT, "LT">, FloatRelation<FCMP_UGE, "NLT">,
  FloatRelation<FCMP_OLE, "LE">, FloatRelation<FCMP_UGT, "NLE">,
  FloatRelation<FCMP_OGT, "GT">, FloatRelation<FCMP_ULE, "NGT">,
  FloatRelation<FCMP_OGE, "GE">, FloatRelation<FCMP_ULT, "NGE">,
  FloatRelation<FCMP_ORD, "O">, FloatRelation<FCMP_UNO, "U">];

foreach each = FloatRelations in {
  defm V_CMP_#each.Name#_F16 : Vop16<[Lanes], [F16, F16], FloatCompareExtras>;
  foreach format = [F32, F64] in
    def V_CMP_#each.Name#_#format#_e64 : Vop<[Lanes], [format, format], FloatCompareExtras>;
}

class ClassVop<Format format, Format classes> : Vop<[Lanes], [format, classes]> {
  let InOperandList = (ins optional:$src0_modifiers, format:$src0, classes:$src1);
}
let Uses = [EXEC] in {
  def V_CMP_CLASS_F16_e64 : ClassVop<F16, I16>;
  defm V_CMP_CLASS_F16 : True16Forms<V_CMP_CLASS_F16_e64, ["modifiers"], ["modifiers", "op_sel"]>;
  def V_CMP_CLASS_F32_e64 : ClassVop<F32, I32>;
  def V_CMP_CLASS_F64_e64 : ClassVop<F64, I32>;
}

// The scalar unit has no modifiers.
let Requires = [SaluFloat] in
  foreach name = ["F16", "F32"] in {
    defvar format = !cast<ScalarFormat>("Scalar"#name);
    foreach op = ["FLOOR", "CEIL", "TRUNC", "RNDNE"] in
      def S_#op#_#name : Sop<[format], [format]>;
    foreach op = ["ADD", "SUB", "MUL", "MIN", "MAX"] in
      def S_#op#_#name : Sop<[format], [format, format]>;
    let Requires = [SaluFloat, IeeeMinimumMaximum], Uses = []<Register> in
      foreach op = ["MINIMUM", "MAXIMUM"] in
        def S_#op#_#name : Sop<[format], [format, format]>;
    let Constraints = "$sdst = $src2" in
      def S_FMAC_#name : Sop<[format], [format, format, format]>;
    let Defs = [SCC] in
      foreach each = FloatRelations in
        def S_CMP_#each.Name#_#name : Sop<[], [format, format]>;

    // The vector unit's estimates, from a scalar register to a scalar register.
    foreach op = ["RCP", "RSQ", "SQRT", "EXP", "LOG"] in
      def V_S_#op#_#name#_e64 : Instruction {
        let OutOperandList = (outs SReg_32_XEXEC:$sdst);
        let InOperandList =
            (ins optional:$src0_modifiers, format:$src0, optional:$clamp, optional:$omod);
        let Uses = [MODE, EXEC];
        let Requires = [PseudoScalarTrans];
      }
  }
