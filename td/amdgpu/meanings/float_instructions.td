// What the floating-point instructions compute. Most are IEEE 754's operations, or what an
// intrinsic of the same name stands for: see float.td.

include "forms/meanings.td"
include "meanings/float.td"

// Each of these instructions that exists means `core`.
multiclass FloatMeanings<string name, dag core> {
  foreach op = ["V_"#name#"_F16_e64", "V_"#name#"_F16_gfx9_e64", "V_"#name#"_F32_e64",
                "V_"#name#"_F64_e64", "V_PK_"#name#"_F16", "V_PK_"#name#"_F32"] in
    if !exists<Vop>(op) then
      def _#op : VopMeaning<!cast<Vop>(op), core>;
  foreach op = ["S_"#name#"_F16", "S_"#name#"_F32"] in
    if !exists<Sop>(op) then
      def _#op : SopMeaning<!cast<Sop>(op), core>;
}

foreach row = [["FLOOR", "G_FFLOOR"], ["CEIL", "G_FCEIL"], ["TRUNC", "G_INTRINSIC_TRUNC"],
               ["RNDNE", "G_INTRINSIC_ROUNDEVEN"], ["FRACT", "int_amdgcn_fract"],
               ["FREXP_MANT", "int_amdgcn_frexp_mant"], ["SIN", "int_amdgcn_sin"],
               ["COS", "int_amdgcn_cos"], ["RCP_IFLAG", "int_amdgcn_rcp"]] in
  defm MeaningOf#row[0] : FloatMeanings<row[0], (!cast<Opcode>(row[1]) $a)>;

foreach row = [["RCP", "rcp"], ["RSQ", "rsq"], ["SQRT", "sqrt"], ["EXP", "exp2"],
               ["LOG", "log"]] in {
  defvar estimate = !cast<Opcode>("int_amdgcn_"#row[1]);
  defm MeaningOf#row[0] : FloatMeanings<row[0], (estimate $a)>;
  foreach format = [F16, F32] in
    def V_S_#row[0]#_#format#_Meaning
        : InstructionMeaning<!cast<Instruction>("V_S_"#row[0]#"_"#format#"_e64"),
      (do (SpecSource format.Ty, (zext format.Ty, $src0), $src0_modifiers):$a,
          (zext s32, (SpecResult (estimate $a), $clamp, $omod)))>;
}

foreach name = ["ADD", "SUB", "MUL", "LDEXP", "MINIMUM", "MAXIMUM"] in
  defm MeaningOf#name : FloatMeanings<name, (!cast<Opcode>("G_F"#name) $a, $b)>;
defm MeaningOfMUL_LEGACY : FloatMeanings<"MUL_LEGACY", (int_amdgcn_fmul_legacy $a, $b)>;
defm MeaningOfTRIG_PREOP : FloatMeanings<"TRIG_PREOP", (int_amdgcn_trig_preop $a, $b)>;

foreach row = [["FMA", "G_FMA"], ["FMAC", "G_FMA"], ["MAD", "int_amdgcn_fmad_ftz"],
               ["MAC", "int_amdgcn_fmad_ftz"], ["FMA_LEGACY", "int_amdgcn_fma_legacy"],
               ["DIV_FIXUP", "int_amdgcn_div_fixup"], ["MED3", "int_amdgcn_fmed3"],
               ["CUBEID", "int_amdgcn_cubeid"], ["CUBESC", "int_amdgcn_cubesc"],
               ["CUBETC", "int_amdgcn_cubetc"], ["CUBEMA", "int_amdgcn_cubema"]] in
  defm MeaningOf#row[0] : FloatMeanings<row[0], (!cast<Opcode>(row[1]) $a, $b, $c)>;

// A name with two operations gives the one that comes first, first.
foreach sides = [["MIN", "MAX"], ["MAX", "MIN"]] in {
  defvar first = !cast<Function>("SpecMachine"#sides[0]);
  defvar second = !cast<Function>("SpecMachine"#sides[1]);
  defm MeaningOf#sides[0] : FloatMeanings<sides[0], (first $a, $b)>;
  defm MeaningOf#sides[0]#3 : FloatMeanings<sides[0]#"3", (first (first $a, $b), $c)>;
  defm MeaningOf#sides[0]#sides[1] : FloatMeanings<sides[0]#sides[1], (second (first $a, $b), $c)>;

  defvar one = sides[0]#"IMUM";
  defvar other = sides[1]#"IMUM";
  defvar pair = (!cast<Opcode>("G_F"#one) $a, $b);
  defm MeaningOf#one#3 : FloatMeanings<one#"3", (!cast<Opcode>("G_F"#one) pair, $c)>;
  defm MeaningOf#one#other : FloatMeanings<one#other, (!cast<Opcode>("G_F"#other) pair, $c)>;
}

foreach each = FloatRelations in {
  defvar holds = (s1 (G_FCMP each.Tested, $a, $b));
  foreach format = ["F16", "F32", "F64"] in {
    defvar name = "CMP_"#each.Name#"_"#format;
    def V_#name#_Meaning : VopMeaning<!cast<Vop>("V_"#name#"_e64"), holds>;
    if !exists<Sop>("S_"#name) then
      def S_#name#_Meaning : SopMeaning<!cast<Sop>("S_"#name), (write_state "scc", holds)>;
  }
}
defm MeaningOfCLASS : FloatMeanings<"CMP_CLASS", (s1 (int_amdgcn_class $a, $b))>;

// The second source is the denominator and the third the numerator. The first is one of them.
defm MeaningOfDIV_SCALE : FloatMeanings<"DIV_SCALE",
  (do (unpack $denominator, $flag, (as $a, s1, (int_amdgcn_div_scale $c, $b, 0))),
      (at (as $a, s1, (int_amdgcn_div_scale $c, $b, 1)), 0):$numerator,
      (join (ite (bveq $a, $b), $denominator, (SpecIf (bveq $a, $c), $numerator)), $flag))>;
defm MeaningOfDIV_FMAS
    : FloatMeanings<"DIV_FMAS", (int_amdgcn_div_fmas $a, $b, $c, (read_state s1, "vcc"))>;

def SpecMixedSource : Function<(ins value:$x, integer:$modifiers),
  (SpecSource s32,
    (choose (SpecHasBit $modifiers, ModIsHalf),
      (s32 (G_FPEXT (extract s16, $x, (choose (SpecHasBit $modifiers, ModLowFromHigh), 16, 0)))),
      $x),
    (rem $modifiers, ModLowFromHigh))>;
foreach name = ["FMA", "MAD"] in {
  defvar op = !if(!eq(name, "FMA"), G_FMA, int_amdgcn_fmad_ftz);
  defvar sum = (op (SpecMixedSource $src0, $src0_modifiers),
                   (SpecMixedSource $src1, $src1_modifiers),
                   (SpecMixedSource $src2, $src2_modifiers));
  def V_#name#_MIX_F32_Meaning
      : InstructionMeaning<!cast<Instruction>("V_"#name#"_MIX_F32"), (SpecResult sum, $clamp, 0)>;
  def V_#name#_MIXLO_F16_Meaning : InstructionMeaning<!cast<Instruction>("V_"#name#"_MIXLO_F16"),
    (concat (SpecResult (s16 (G_FPTRUNC sum)), $clamp, 0), (extract s16, $old, 16))>;
}
