// The integer intrinsics.

include "select/bits.td"

class IntegerIntrinsic<string name, dag inputs, string valu = !toupper(name),
                       TypeTest types = Size32>
    : Selection<(Vgpr (types !setdagop(inputs, !cast<Intrinsic>("int_amdgcn_"#name)))),
                !setdagop(inputs, !cast<Instruction>("V_"#valu#"_e64"))>;

foreach sign = ["I", "U"] in {
  defvar letter = !tolower(sign);
  def VectorMul#sign#24
      : IntegerIntrinsic<"mul_"#letter#24, (ins $a, $b), "MUL_"#sign#"32_"#sign#24>;
  def VectorMulHi#sign#24
      : IntegerIntrinsic<"mulhi_"#letter#24, (ins $a, $b), "MUL_HI_"#sign#"32_"#sign#24>;
  def VectorPackClamped#sign
      : IntegerIntrinsic<"cvt_pk_"#letter#16, (ins $a, $b), "CVT_PK_"#sign#"16_"#sign#32>;

  defvar name = !subst("i", "s", letter)#"bfe";
  defvar op = !cast<Intrinsic>("int_amdgcn_"#name);
  def VectorField#sign : IntegerIntrinsic<name, (ins $a, $offset, $width), "BFE_"#sign#32>;
  // The scalar unit reads more bits of the width, so it is cut first.
  defvar salu = !cast<Instruction>("S_BFE_"#sign#32);
  def ScalarField#sign : Selection<(Sgpr (op $a, $offset, $width)),
    (salu $a, (S_OR_B32 (S_AND_B32 $offset, 31), (S_LSHL_B32 (S_AND_B32 $width, 31), 16)))>;
  def ScalarConstantField#sign
      : Selection<(Sgpr (op $a, (G_CONSTANT $offset), (G_CONSTANT $width))),
                  (salu $a, (add (rem $offset, 32), (shl (rem $width, 32), 16)))>;
}

def VectorSignCount : IntegerIntrinsic<"sffbh", (ins $a), "FFBH_I32">;
def ScalarSignCount : Selection<(Sgpr (s32 (int_amdgcn_sffbh $a))), (S_FLBIT_I32 $a)>;

defvar ThreeValues = (ins $a, $b, $c);
def VectorAlignByte : IntegerIntrinsic<"alignbyte", ThreeValues, "ALIGNBYTE_B32_opsel">;
def VectorPermute : IntegerIntrinsic<"perm", ThreeValues, "PERM_B32">;
def VectorLerp : IntegerIntrinsic<"lerp", ThreeValues, "LERP_U8">;
foreach name = ["sad_u8", "sad_hi_u8", "sad_u16", "msad_u8", "qsad_pk_u16_u8", "mqsad_pk_u16_u8",
                "mqsad_u32_u8"] in
  def Vector_#name : IntegerIntrinsic<name, ThreeValues, types = WholeLimbs>;

// An i1 that is true arrives as -1.
def DotModifiers : Function<(ins integer:$signed),
  (add ModHighFromHigh, (bit_and $signed, ModNeg))>;
class IntegerDot<string name, string valu, int signed = 0>
    : Selection<(Vgpr (!cast<Intrinsic>("int_amdgcn_"#name) $a, $b, $c, $clamp)),
                (!cast<Instruction>(valu) (DotModifiers signed), $a, (DotModifiers signed), $b,
                                          ModHighFromHigh, $c, (bit_and $clamp, 1))> {
  let Requires = !cast<Instruction>(valu).Requires;
}
def SignedDot2 : IntegerDot<"sdot2", "V_DOT2_I32_I16">;
def UnsignedDot2 : IntegerDot<"udot2", "V_DOT2_U32_U16">;
foreach count = [4, 8] in {
  defvar size = !div(32, count);
  defvar mixed = "V_DOT"#count#"_I32_IU"#size;
  def UnsignedDot#count : IntegerDot<"udot"#count, "V_DOT"#count#"_U32_U"#size>;
  def SignedDot#count : IntegerDot<"sdot"#count, "V_DOT"#count#"_I32_I"#size>;
  let Before = [!cast<Rule>("SignedDot"#count)] in
    def SignedDotAsMixed#count : IntegerDot<"sdot"#count, mixed, signed = 1>;
  def MixedDot#count : IntrinsicSelection<
    (Vgpr (!cast<Intrinsic>("int_amdgcn_sudot"#count) $signedA, $a, $signedB, $b, $c, $clamp)),
    (!cast<Instruction>(mixed) (DotModifiers $signedA), $a, (DotModifiers $signedB), $b,
                               ModHighFromHigh, $c, (bit_and $clamp, 1))>;
}

def ScalarDoubledBits
    : Selection<(Sgpr (int_amdgcn_s_bitreplicate $a)), (S_BITREPLICATE_B64_B32 $a)>;
foreach name = ["quadmask", "wqm"] in
  foreach size = [32, 64] in
    def Scalar_#name#size
        : Selection<(Sgpr (!cast<Intrinsic>("int_amdgcn_s_"#name) !cast<Type>("s"#size):$a)),
                    (!cast<Instruction>("S_"#!toupper(name)#"_B"#size) $a)>;
