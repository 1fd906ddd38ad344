// The vector ALU's integer instructions, which compute a value in each active lane.

foreach name = ["AND_B32", "OR_B32", "XOR_B32", "LSHLREV_B32", "LSHRREV_B32", "ASHRREV_I32",
                "MUL_LO_U32", "MUL_HI_U32", "MUL_HI_I32", "MUL_HI_U32_U24", "MUL_HI_I32_I24"] in
  def V_#name#_e64 : Vop<[I32], [I32, I32]>;
foreach name = ["ADD_U32", "SUB_U32", "MUL_U32_U24", "MUL_I32_I24"] in
  def V_#name#_e64 : Vop<[I32], [I32, I32], WithClamp>;
foreach name = ["BFE_U32", "BFE_I32"] in
  def V_#name#_e64 : Vop<[I32], [I32, I32, I32]>;

foreach name = ["ADD_CO_U32", "SUB_CO_U32"] in
  def V_#name#_e64 : Vop<[I32, Lanes], [I32, I32], WithClamp>;
foreach name = ["ADDC_U32", "SUBB_U32"] in
  def V_#name#_e64 : Vop<[I32, Lanes], [I32, I32, Lanes], WithClamp>;
foreach name = ["EQ_U32", "NE_U32", "GT_U32", "GE_U32", "LT_U32", "LE_U32", "GT_I32", "GE_I32",
                "LT_I32", "LE_I32"] in
  def V_CMP_#name#_e64 : Vop<[Lanes], [I32, I32]>;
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

foreach name = ["ADD_U16", "SUB_I16", "MUL_LO_U16"] in
  def V_PK_#name : PackedVop<V2I16, [V2I16, V2I16]>;

defm V_LSHLREV_B16 : Vop16<[I16], [I16, I16]>;
