// The vector ALU's sums over the fields of a register: of absolute differences, and of products.

foreach name = ["SAD_U8", "SAD_HI_U8", "SAD_U16", "MSAD_U8"] in
  def V_#name#_e64 : ThreeWords<WithClamp>;

// Four sums, over the windows of four bytes that start at bytes 0 to 3.
def FourSums : Format<v4s32, VReg_128, VReg_128>;
let Constraints = "@earlyclobber $vdst" in {
  foreach name = ["QSAD", "MQSAD"] in
    def V_#name#_PK_U16_U8_e64 : Vop<[I64], [I64, I32, I64], WithClamp>;
  def V_MQSAD_U32_U8_e64 : Vop<[FourSums], [I64, I32, FourSums], WithClamp>;
}

let Requires = [Dot2Insts] in
  foreach name = ["I32_I16", "U32_U16"] in
    def V_DOT2_#name : PackedVop<I32, [V2I16, V2I16, I32]>;

// The fields of an IU source are signed if its modifiers have ModNeg.
class SmallDot<SubtargetFeature feature>
    : Vop<[I32], [I32, I32, I32], ["modifiers", "clamp", "neg_lo", "neg_hi"], straight_halves> {
  let Requires = [feature];
}
foreach count = [4, 8] in {
  defvar size = !div(32, count);
  def V_DOT#count#_I32_I#size : SmallDot<Dot1Insts>;
  def V_DOT#count#_U32_U#size : SmallDot<Dot7Insts>;
  def V_DOT#count#_I32_IU#size : SmallDot<Dot8Insts>;
}
