// The vector ALU's integer instructions of 32 and 64 bits.

foreach name = ["NOT_B32", "BFREV_B32", "FFBH_U32", "FFBH_I32", "FFBL_B32"] in
  def V_#name#_e64 : Vop<[I32], [I32]>;

foreach name = ["AND_B32", "OR_B32", "XOR_B32", "LSHLREV_B32", "LSHRREV_B32", "ASHRREV_I32",
                "MUL_LO_U32", "MUL_HI_U32", "MUL_HI_I32", "MUL_HI_U32_U24", "MUL_HI_I32_I24",
                "MIN_I32", "MIN_U32", "MAX_I32", "MAX_U32", "BCNT_U32_B32", "BFM_B32"] in
  def V_#name#_e64 : Vop<[I32], [I32, I32]>;
foreach name = ["ADD_U32", "SUB_U32", "ADD_I32", "SUB_I32", "MUL_U32_U24", "MUL_I32_I24"] in
  def V_#name#_e64 : Vop<[I32], [I32, I32], WithClamp>;
let Requires = [DlInsts] in
  def V_XNOR_B32_e64 : Vop<[I32], [I32, I32]>;

class ThreeWords<list<string> extras = []> : Vop<[I32], [I32, I32, I32], extras>;
foreach name = ["BFE_U32", "BFE_I32", "BFI_B32", "ADD3_U32", "LSHL_ADD_U32", "ADD_LSHL_U32",
                "LSHL_OR_B32", "AND_OR_B32", "OR3_B32", "XAD_U32", "PERM_B32", "LERP_U8"] in
  def V_#name#_e64 : ThreeWords;
let Requires = [Gfx10Insts] in
  def V_XOR3_B32_e64 : ThreeWords;
foreach sign = ["I", "U"] in {
  def V_MAD_#sign#"32_"#sign#"24_e64" : ThreeWords<WithClamp>;
  foreach name = ["MIN3", "MAX3", "MED3"] in
    def V_#name#_#sign#"32_e64" : ThreeWords;
  let Requires = [Gfx11Insts] in
    foreach name = ["MINMAX", "MAXMIN"] in
      def V_#name#_#sign#"32_e64" : ThreeWords;
}

// Funnel shifts, whose amount may be half a register.
foreach name = ["V_ALIGNBIT_B32", "V_ALIGNBYTE_B32"] in {
  def name#_opsel_e64 : Vop<[I32], [I32, I32, I16], HalfSelectExtras>;
  defm name : True16Forms<!cast<Vop>(name#"_opsel_e64"), HalfSelectExtras, HalfSelectExtras>;
}

foreach name = ["ADD_CO_U32", "SUB_CO_U32"] in
  def V_#name#_e64 : Vop<[I32, Lanes], [I32, I32], WithClamp>;
foreach name = ["ADDC_U32", "SUBB_U32"] in
  def V_#name#_e64 : Vop<[I32, Lanes], [I32, I32, Lanes], WithClamp>;
// These become one instruction or two after selection.
let Defs = [VCC] in
  foreach name = ["ADD", "SUB"] in
    def V_#name#_U64_PSEUDO : Vop<[I64], [I64, I64]>;
let Requires = [LshlAddU64] in
  def V_LSHL_ADD_U64_e64 : Vop<[I64], [I64, I32, I64]>;

// Equality has no sign, so only its unsigned spelling is described.
defvar IntegerTests = ["EQ_U", "NE_U", "GT_U", "GE_U", "LT_U", "LE_U", "GT_I", "GE_I", "LT_I",
                       "LE_I"];
foreach test = IntegerTests in
  foreach size = [32, 64] in
    def V_CMP_#test#size#_e64 : Vop<[Lanes], !listsplat(!cast<Format>("I"#size), 2)>;
def V_CNDMASK_B32_e64 : Vop<[I32], [I32, I32, Lanes], ["modifiers"]>;

class Shift64 : Vop<[I64], [I32, I64]> {
  let ReadLimits = [NarrowConstantBus];
}
foreach name = ["LSHLREV_B64", "LSHRREV_B64", "ASHRREV_I64"] in
  def V_#name#_e64 : Shift64;
// gfx12 gave the left shift a short encoding as well, and with it another opcode.
let Requires = [Gfx12Insts], Replaces = V_LSHLREV_B64_e64 in
  def V_LSHLREV_B64_pseudo_e64 : Shift64;

class Mad64 : Vop<[I64, Lanes], [I32, I32, I64], WithClamp>;
foreach name = ["U64_U32", "I64_I32"] in {
  def V_MAD_#name#_e64 : Mad64;
  // The low half of the result can be forwarded into the computation of the high half, so the
  // result must not overlap an input.
  let Requires = [Mad64IntraForwardBug], Constraints = "@earlyclobber $vdst",
      Replaces = !cast<Instruction>("V_MAD_"#name#"_e64") in
    def V_MAD_#name#_gfx11_e64 : Mad64;
}
