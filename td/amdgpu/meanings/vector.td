// What the vector ALU's integer instructions compute.

multiclass ValuMeans<dag core> {
  def _Meaning : VopMeaning<!cast<Vop>(NAME), core>;
}
// Those whose clamp we neither set nor model.
multiclass ValuWraps<dag core>
    : ValuMeans<(do (require (eq $clamp, 0), "this clamp is not modelled"), core)>;

// A function of two sources, applied to each pair of their elements.
class SpecOnElements<dag each> {
  dag Value = (cast $a, (concat (repeat (count_of $a):$i,
                (SpecElement $a, $i):$x, (SpecElement $b, $i):$y, each)));
}

// Sums. The sign matters only to the clamp.
foreach name = ["ADD", "SUB"] in {
  defvar wrapped = (!cast<Opcode>("G_"#name) $a, $b);
  foreach sign = ["I", "U"] in {
    defvar clamped = (!cast<Opcode>("G_"#!subst("I", "S", sign)#name#"SAT") $a, $b);
    foreach op = ["V_"#name#"_"#sign#"32_e64", "V_"#name#"_"#sign#"16_e64",
                  "V_PK_"#name#"_"#sign#"16"] in
      defm op : ValuMeans<(choose (eq $clamp, 0), wrapped, clamped)>;
  }
  defm V_#name#_CO_U32_e64 : ValuWraps<(as s32, s1, (!cast<Opcode>("G_U"#name#"O") $a, $b))>;
  defm V_#name#_U64_PSEUDO : ValuMeans<(do (write_state "vcc", (undefined s1)), wrapped)>;
}
defm V_ADDC_U32_e64 : ValuWraps<(G_UADDE $a, $b, $c)>;
defm V_SUBB_U32_e64 : ValuWraps<(G_USUBE $a, $b, $c)>;
defm V_ADD3_U32_e64 : ValuMeans<(bvadd (bvadd $a, $b), $c)>;
defm V_XAD_U32_e64 : ValuMeans<(bvadd (bvxor $a, $b), $c)>;
defm V_LSHL_ADD_U32_e64 : ValuMeans<(bvadd (bvshl $a, (SpecAmount $b, $a)), $c)>;
defm V_ADD_LSHL_U32_e64 : ValuMeans<(bvshl (bvadd $a, $b), (SpecAmount $c, $a))>;
// Three bits of the amount are read, and the machine supports no more than 4.
defm V_LSHL_ADD_U64_e64 : ValuMeans<
  (do (bvand $b, 7):$amount, (SpecIf (bvule $amount, 4), (bvadd (bvshl $a, $amount), $c)))>;

// Products.
defm V_MUL_LO_U32_e64 : ValuMeans<(bvmul $a, $b)>;
defm V_MUL_LO_U16_e64 : ValuMeans<(bvmul $a, $b)>;
defm V_PK_MUL_LO_U16 : ValuWraps<(G_MUL $a, $b)>;
defm V_MUL_HI_U32_e64 : ValuMeans<(G_UMULH $a, $b)>;
defm V_MUL_HI_I32_e64 : ValuMeans<(G_SMULH $a, $b)>;
foreach op = ["V_MAD_U16_e64", "V_PK_MAD_U16"] in
  defm op : ValuWraps<(G_ADD (G_MUL $a, $b), $c)>;

foreach sign = ["I", "U"] in {
  defvar low = (s32 (!cast<Opcode>("int_amdgcn_mul_"#!tolower(sign)#"24") $a, $b));
  defvar sizes = sign#"32_"#sign#"24_e64";
  defm V_MUL_#sizes : ValuWraps<low>;
  defm V_MAD_#sizes : ValuWraps<(bvadd low, $c)>;
  defm V_MUL_HI_#sizes
      : ValuMeans<(!cast<Opcode>("int_amdgcn_mulhi_"#!tolower(sign)#"24") $a, $b)>;
  defvar wide = "MAD_"#sign#"64_"#sign#"32";
  defm V_#wide#_e64 : ValuWraps<(as s64, s1, (!cast<Opcode>("G_AMDGPU_"#wide) $a, $b, $c))>;
}

// Orders.
foreach sign = ["I", "U"] in {
  defvar lesser = !if(!eq(sign, "I"), G_SMIN, G_UMIN);
  defvar greater = !if(!eq(sign, "I"), G_SMAX, G_UMAX);
  foreach size = [16, 32] in {
    defvar suffix = sign#size#"_e64";
    defm V_MIN_#suffix : ValuMeans<(lesser $a, $b)>;
    defm V_MAX_#suffix : ValuMeans<(greater $a, $b)>;
    defm V_MIN3_#suffix : ValuMeans<(lesser (lesser $a, $b), $c)>;
    defm V_MAX3_#suffix : ValuMeans<(greater (greater $a, $b), $c)>;
    defm V_MED3_#suffix : ValuMeans<(greater (lesser $a, $b), (lesser (greater $a, $b), $c))>;
  }
  defm V_MINMAX_#sign#"32_e64" : ValuMeans<(greater (lesser $a, $b), $c)>;
  defm V_MAXMIN_#sign#"32_e64" : ValuMeans<(lesser (greater $a, $b), $c)>;
  defm V_PK_MIN_#sign#16 : ValuMeans<(lesser $a, $b)>;
  defm V_PK_MAX_#sign#16 : ValuMeans<(greater $a, $b)>;
}
foreach test = IntegerTests in
  foreach size = [16, 32, 64] in
    defm V_CMP_#test#size#_e64 : ValuMeans<SpecIntegerTest<test>.Value>;
defm V_CNDMASK_B32_e64 : ValuMeans<(ite $c, $b, $a)>;

// Logic.
foreach suffix = ["B32_e64", "B16_t16_e64"] in {
  defm V_NOT_#suffix : ValuMeans<(bvnot $a)>;
  defm V_AND_#suffix : ValuMeans<(bvand $a, $b)>;
  defm V_OR_#suffix : ValuMeans<(bvor $a, $b)>;
  defm V_XOR_#suffix : ValuMeans<(bvxor $a, $b)>;
}
defm V_XNOR_B32_e64 : ValuMeans<(bvnot (bvxor $a, $b))>;
defm V_OR3_B32_e64 : ValuMeans<(bvor (bvor $a, $b), $c)>;
defm V_XOR3_B32_e64 : ValuMeans<(bvxor (bvxor $a, $b), $c)>;
defm V_AND_OR_B32_e64 : ValuMeans<(bvor (bvand $a, $b), $c)>;
defm V_LSHL_OR_B32_e64 : ValuMeans<(bvor (bvshl $a, (SpecAmount $b, $a)), $c)>;
defm V_BFI_B32_e64 : ValuMeans<(bvor (bvand $a, $b), (bvand (bvnot $a), $c))>;

// Shifts, which take the amount first.
foreach name = ["LSHLREV_B", "LSHRREV_B", "ASHRREV_I"] in {
  defvar shift = !cond(!eq(name, "LSHLREV_B"): bvshl, !eq(name, "LSHRREV_B"): bvlshr, true: bvashr);
  foreach size = [16, 32, 64] in
    defm V_#name#size#_e64 : ValuMeans<(shift $b, (SpecAmount $a, $b))>;
  defm V_PK_#name#16 : ValuMeans<SpecOnElements<(shift $y, (SpecAmount $x, $y))>.Value>;
}
defm V_ALIGNBIT_B32_opsel_e64
    : ValuMeans<(zext s32, (bvlshr (concat $b, $a), (SpecAmount $c, $a)))>;
defm V_ALIGNBYTE_B32_opsel_e64 : ValuMeans<(int_amdgcn_alignbyte $a, $b, (zext s32, $c))>;

// Fields and counts.
defm V_BFE_U32_e64 : ValuMeans<(int_amdgcn_ubfe $a, $b, $c)>;
defm V_BFE_I32_e64 : ValuMeans<(int_amdgcn_sbfe $a, $b, $c)>;
defm V_BFM_B32_e64 : ValuMeans<(SpecRunOfOnes $a, $b)>;
defm V_BFREV_B32_e64 : ValuMeans<(G_BITREVERSE $a)>;
defm V_BCNT_U32_B32_e64 : ValuMeans<(bvadd (bvpopcount $a), $b)>;
defm V_FFBH_U32_e64 : ValuMeans<(s32 (G_AMDGPU_FFBH_U32 $a))>;
defm V_FFBL_B32_e64 : ValuMeans<(s32 (G_AMDGPU_FFBL_B32 $a))>;
defm V_FFBH_I32_e64 : ValuMeans<(int_amdgcn_sffbh $a)>;
defm V_PERM_B32_e64 : ValuMeans<(int_amdgcn_perm $a, $b, $c)>;
defm V_LERP_U8_e64 : ValuMeans<(int_amdgcn_lerp $a, $b, $c)>;
defm V_CVT_PK_I16_I32_e64 : ValuMeans<(v2s16 (int_amdgcn_cvt_pk_i16 $a, $b))>;
defm V_CVT_PK_U16_U32_e64 : ValuMeans<(v2s16 (int_amdgcn_cvt_pk_u16 $a, $b))>;

// Sums over fields.
foreach name = ["SAD_U8", "SAD_HI_U8", "SAD_U16", "MSAD_U8", "QSAD_PK_U16_U8", "MQSAD_PK_U16_U8",
                "MQSAD_U32_U8"] in
  defm V_#name#_e64 : ValuWraps<(!cast<Opcode>("int_amdgcn_"#!tolower(name)) $a, $b, $c)>;

class DotMeaning<string op, dag body> : InstructionMeaning<!cast<Vop>(op), body>;
foreach sign = ["I", "U"] in {
  defvar dot = !cast<Function>("SpecDot"#sign);
  defvar pairs = "V_DOT2_"#sign#"32_"#sign#"16";
  def pairs#_Meaning : DotMeaning<pairs,
    (dot 2, (SpecPackedSource v2s16, $src0, $src0_modifiers),
         (SpecPackedSource v2s16, $src1, $src1_modifiers), $src2, $clamp)>;
  foreach count = [4, 8] in {
    defvar op = "V_DOT"#count#"_"#sign#"32_"#sign#!div(32, count);
    def op#_Meaning : DotMeaning<op, (dot count, $src0, $src1, $src2, $clamp)>;
  }
}
foreach count = [4, 8] in {
  defvar op = "V_DOT"#count#"_I32_IU"#!div(32, count);
  def op#_Meaning : DotMeaning<op,
    (SpecMixedDot count, (bit_and $src0_modifiers, ModNeg), $src0,
                  (bit_and $src1_modifiers, ModNeg), $src1, $src2, $clamp)>;
}
