// Floating-point arithmetic, signs and comparisons.

include "select/float_forms.td"

foreach prefix = ["G_F", "G_STRICT_F"] in {
  foreach name = ["ADD", "MUL"] in
    defm Select_#prefix#name : FloatOperation<!cast<Opcode>(prefix#name), name,
                                              LoneFloats # ["V2F16", "V2F32"], NarrowFloats>;
  defm Select_#prefix#SUB
      : FloatOperation<!cast<Opcode>(prefix#"SUB"), "SUB", NarrowFloats, NarrowFloats>;
  defm Select_#prefix#LDEXP : FloatOperation<!cast<Opcode>(prefix#"LDEXP"), "LDEXP", LoneFloats>;
}

defm SelectFloor : FloatOperation<G_FFLOOR, "FLOOR", LoneFloats, NarrowFloats>;
defm SelectCeil : FloatOperation<G_FCEIL, "CEIL", LoneFloats, NarrowFloats>;
defm SelectWholePart : FloatOperation<G_INTRINSIC_TRUNC, "TRUNC", LoneFloats, NarrowFloats>;
defm SelectRoundEven : FloatOperation<G_INTRINSIC_ROUNDEVEN, "RNDNE", LoneFloats, NarrowFloats>;
defm SelectFract : FloatOperation<int_amdgcn_fract, "FRACT", LoneFloats>;
defm SelectFrexpMant : FloatOperation<int_amdgcn_frexp_mant, "FREXP_MANT", LoneFloats>;
defm SelectSin : FloatOperation<int_amdgcn_sin, "SIN", NarrowFloats>;
defm SelectCos : FloatOperation<int_amdgcn_cos, "COS", NarrowFloats>;
defm SelectDivFixup : FloatOperation<int_amdgcn_div_fixup, "DIV_FIXUP", LoneFloats>;
def SelectTrigPreop : OnFloatValu<int_amdgcn_trig_preop, V_TRIG_PREOP_F64_e64>;
def SelectMulLegacy : OnFloatValu<int_amdgcn_fmul_legacy, V_MUL_LEGACY_F32_e64>;
foreach name = ["ID", "SC", "TC", "MA"] in
  def SelectCube#name : OnFloatValu<!cast<Opcode>("int_amdgcn_cube"#!tolower(name)),
                                    FloatValu<"CUBE"#name, "F32">.Op>;

// Estimates.
class ScalarEstimate<Opcode op, string name, string format>
    : Selection<(Sgpr (!cast<Format>(format).Ty (op (FloatSource $ma, $a)))),
                (!cast<Instruction>("V_S_"#name#"_"#format#"_e64") $ma, $a)> {
  let Requires = [PseudoScalarTrans];
}
multiclass Estimate<Opcode op, string name, list<string> formats>
    : FloatOperation<op, name, formats> {
  foreach format = !listremove(formats, ["F64"]) in
    def _Scalar#format : ScalarEstimate<op, name, format>;
}
defm SelectRcp : Estimate<int_amdgcn_rcp, "RCP", LoneFloats>;
defm SelectRsq : Estimate<int_amdgcn_rsq, "RSQ", LoneFloats>;
defm SelectSqrt : Estimate<int_amdgcn_sqrt, "SQRT", LoneFloats>;
defm SelectExp2 : Estimate<int_amdgcn_exp2, "EXP", NarrowFloats>;
defm SelectLog2 : Estimate<int_amdgcn_log, "LOG", NarrowFloats>;
defm SelectHalfSqrt : Estimate<G_FSQRT, "SQRT", ["F16"]>;
defm SelectHalfExp2 : Estimate<G_FEXP2, "EXP", ["F16"]>;
defm SelectHalfLog2 : Estimate<G_FLOG2, "LOG", ["F16"]>;
def SelectIntegerRcp : OnFloatValu<G_AMDGPU_RCP_IFLAG, V_RCP_IFLAG_F32_e64>;
def SelectScalarIntegerRcp : ScalarEstimate<G_AMDGPU_RCP_IFLAG, "RCP", "F32">;

foreach format = [F32, F64] in {
  // The first source repeats the one that is to be scaled.
  defvar scale = !cast<Instruction>("V_DIV_SCALE_"#format#"_e64");
  def SelectDivScale#format : Selection<
    (format.Ty (int_amdgcn_div_scale (NegatedSource $ma, $a), (NegatedSource $mb, $b), $isFirst)),
    (scale (choose (ne $isFirst, 0), $ma, $mb), (choose (ne $isFirst, 0), $a, $b),
           $mb, $b, $ma, $a)>;

  defvar fmas = !cast<Instruction>("V_DIV_FMAS_"#format#"_e64");
  def SelectDivFmas#format : Selection<
    (format.Ty (int_amdgcn_div_fmas (FloatSource $ma, $a), (FloatSource $mb, $b),
                                    (FloatSource $mc, $c), $isScaled)),
    (do (write (choose Wave32, VCC_LO, VCC), $isScaled), (fmas $ma, $a, $mb, $b, $mc, $c))>;
}

// A sign that no user has taken in as a modifier is changed with integer logic.
def SignBitsOf : Function<(ins type:$type),
  (choose (is $type, s16), 0x8000,
    (choose (is $type, v2s16), !sub(0x8000, 0x80000000), !sub(0, 0x80000000)))>;
class SignLogic<string name> : Function<(ins value:$x, integer:$bits),
  (choose (is $x, Sgpr), (as $x, (!cast<Instruction>("S_"#name#"_B32") $x, $bits)),
          (as $x, (!cast<Instruction>("V_"#name#"_B32_e64") (S_MOV_B32 $bits), $x)))>;
def FlipSigns : SignLogic<"XOR">;
def MaskSigns : SignLogic<"AND">;
def SetSigns : SignLogic<"OR">;
class ChangeSign<dag pattern, Function change, dag signs> : Selection<pattern,
  (choose (is $a, s64),
    (do (unpack $low, $high, (s32 (G_UNMERGE_VALUES $a))),
        (s64 (G_MERGE_VALUES $low, (change $high, signs)))),
    (change $a, signs))>;
def SelectNeg : ChangeSign<(G_FNEG $a), FlipSigns, (SignBitsOf $a)>;
def SelectAbs : ChangeSign<(G_FABS $a), MaskSigns, (bit_xor (SignBitsOf $a), -1)>;
let Before = [SelectNeg] in
  def SelectNegAbs : ChangeSign<(G_FNEG (G_FABS $a)), SetSigns, (SignBitsOf $a)>;

foreach each = FloatRelations in {
  foreach format = LoneFloats in {
    defvar sources = VopSources<FloatValu<"CMP_"#each.Name, format>.Op>;
    def Compare#each.Name#_#format
        : Selection<(Vcc !con((G_FCMP each.Tested), !dag(G_FCMP, sources.Patterns, ?))),
                    sources.Built>;
  }
  foreach format = NarrowFloats in {
    defvar salu = FloatSalu<"CMP_"#each.Name, format>.Op;
    let Requires = [SaluFloat] in
      def Compare#each.Name#_Scalar#format
          : Selection<(Sgpr (G_FCMP each.Tested, (salu.Sources[0].Ty $a), $b)),
                      (do (salu $a, $b), (s1 (COPY SCC)))>;
  }
}

foreach holds = [false, true] in {
  defvar relation = !if(holds, FCMP_TRUE, FCMP_FALSE);
  defvar lanes = !if(holds, -1, 0);
  def Compare_#relation : Selection<(G_FCMP:$result relation, ?, ?),
    (choose (is $result, Sgpr), (S_MOV_B32 !if(holds, 1, 0)),
            (choose Wave32, (S_MOV_B32 lanes), (S_MOV_B64 lanes)))>;
}

foreach format = [F16, F32, F64] in
  def SelectClass#format : Selection<(int_amdgcn_class (format.Ty (FloatSource $ma, $a)), $classes),
    (!cast<Instruction>("V_CMP_CLASS_"#format#"_e64") $ma, $a, $classes)>;

// The hardware registers, MODE above all.
def SelectGetReg : Selection<(int_amdgcn_s_getreg $field), (S_GETREG_B32 $field)>;
// llc takes the field of a write only as a signed 16-bit number.
def SelectSetReg : Selection<(int_amdgcn_s_setreg $field, $value),
  (S_SETREG_B32 $value, (sub (rem (add $field, 0x8000), 0x10000), 0x8000))>;
