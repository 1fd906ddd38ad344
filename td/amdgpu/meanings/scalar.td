// What the scalar ALU's integer instructions compute.

multiclass SaluMeans<dag core> {
  def _Meaning : SopMeaning<!cast<Sop>(NAME), core>;
}
// Those whose SCC tells whether the result is other than zero.
multiclass SaluTests<dag core> : SaluMeans<(SpecSettingScc core)>;
// Those whose SCC is the second result of a generic opcode.
multiclass SaluCarries<dag core>
    : SaluMeans<(do (unpack $x, $flag, (as s32, s1, core)), (write_state "scc", $flag), $x)>;

foreach name = ["ADD", "SUB"] in {
  defvar op = !cast<Primitive>("bv"#!tolower(name));
  defm S_#name#_I32 : SaluCarries<(!cast<Opcode>("G_S"#name#"O") $a, $b)>;
  defm S_#name#_U32 : SaluCarries<(!cast<Opcode>("G_U"#name#"O") $a, $b)>;
  defm S_#name#_U64 : SaluMeans<(op $a, $b)>;
  defm S_#name#_U64_PSEUDO : SaluMeans<(do (write_state "scc", (undefined s1)), (op $a, $b))>;
}
defm S_ADDC_U32 : SaluCarries<(G_UADDE $a, $b, (SpecScc))>;
defm S_SUBB_U32 : SaluCarries<(G_USUBE $a, $b, (SpecScc))>;
foreach amount = 1...4 in
  defm S_LSHL#amount#_ADD_U32 : SaluMeans<
    (do (bvadd (bvshl (zext s64, $a), amount), (zext s64, $b)):$sum,
        (write_state "scc", (bvnot (SpecFitsUnsigned $sum, s32))),
        (zext s32, $sum))>;

defm S_MUL_I32 : SaluMeans<(bvmul $a, $b)>;
defm S_MUL_U64 : SaluMeans<(bvmul $a, $b)>;
defm S_MUL_HI_U32 : SaluMeans<(G_UMULH $a, $b)>;
defm S_MUL_HI_I32 : SaluMeans<(G_SMULH $a, $b)>;

// SCC tells whether the first source was chosen.
foreach sign = ["I", "U"] in
  foreach name = ["MIN", "MAX"] in
    defm S_#name#_#sign#32 : SaluMeans<
      (do SpecIntegerTest<!if(!eq(name, "MIN"), "LT_", "GT_")#sign>.Value:$first,
          (write_state "scc", $first), (ite $first, $a, $b))>;
defm S_ABS_I32 : SaluTests<(G_ABS $a)>;

foreach name = ["EQ_U32", "LG_U32", "GT_U32", "GE_U32", "LT_U32", "LE_U32", "GT_I32", "GE_I32",
                "LT_I32", "LE_I32", "EQ_U64", "LG_U64"] in
  defm S_CMP_#name : SaluMeans<(write_state "scc", SpecIntegerTest<!substr(name, 0, 4)>.Value)>;

defm S_SEXT_I32_I8 : SaluMeans<(sext s32, (zext s8, $a))>;
defm S_SEXT_I32_I16 : SaluMeans<(sext s32, (zext s16, $a))>;
defm S_FLBIT_I32 : SaluMeans<(int_amdgcn_sffbh $a)>;
defm S_BFM_B32 : SaluMeans<(SpecRunOfOnes $a, $b)>;
defm S_BITREPLICATE_B64_B32 : SaluMeans<(SpecDoubledBits $a)>;

foreach size = [32, 64] in {
  defm S_CSELECT_B#size : SaluMeans<(ite (SpecScc), $a, $b)>;

  defm S_NOT_B#size : SaluTests<(bvnot $a)>;
  defm S_AND_B#size : SaluTests<(bvand $a, $b)>;
  defm S_OR_B#size : SaluTests<(bvor $a, $b)>;
  defm S_XOR_B#size : SaluTests<(bvxor $a, $b)>;
  defm S_NAND_B#size : SaluTests<(bvnot (bvand $a, $b))>;
  defm S_NOR_B#size : SaluTests<(bvnot (bvor $a, $b))>;
  defm S_XNOR_B#size : SaluTests<(bvnot (bvxor $a, $b))>;
  defm S_ANDN2_B#size : SaluTests<(bvand $a, (bvnot $b))>;
  defm S_ORN2_B#size : SaluTests<(bvor $a, (bvnot $b))>;

  defm S_LSHL_B#size : SaluTests<(bvshl $a, (SpecAmount $b, $a))>;
  defm S_LSHR_B#size : SaluTests<(bvlshr $a, (SpecAmount $b, $a))>;
  defm S_ASHR_I#size : SaluTests<(bvashr $a, (SpecAmount $b, $a))>;

  // The second source has the offset in its low half, and the width in its high half.
  defvar width = (zext s32, (extract (scalar 7), $b, 16));
  defm S_BFE_U#size : SaluTests<(SpecLowBitsU (bvlshr $a, (SpecAmount $b, $a)), width)>;
  defm S_BFE_I#size : SaluTests<(SpecLowBitsI (bvashr $a, (SpecAmount $b, $a)), width)>;

  defm S_BREV_B#size : SaluMeans<(G_BITREVERSE $a)>;
  defm S_BCNT1_I32_B#size : SaluTests<(zext s32, (bvpopcount $a))>;
  defm S_FF1_I32_B#size : SaluMeans<(s32 (G_AMDGPU_FFBL_B32 $a))>;
  defm S_FLBIT_I32_B#size : SaluMeans<(s32 (G_AMDGPU_FFBH_U32 $a))>;
  defm S_QUADMASK_B#size : SaluTests<(SpecQuadMask $a)>;
  defm S_WQM_B#size : SaluTests<(SpecWholeQuads $a)>;
}
