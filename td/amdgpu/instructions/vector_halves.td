// The vector ALU's integer instructions of 16 bits, single and packed.

// gfx10 let these pick the halves that they read and write, which made them other opcodes.
foreach name = ["V_LSHLREV_B16", "V_LSHRREV_B16", "V_ASHRREV_I16", "V_MUL_LO_U16", "V_MIN_I16",
                "V_MIN_U16", "V_MAX_I16", "V_MAX_U16"] in {
  def name#_e64 : Vop<[I16], [I16, I16]>;
  let Requires = [Gfx10Insts], Replaces = !cast<Instruction>(name#"_e64") in
    def name#_opsel_e64 : Vop<[I16], [I16, I16], HalfSelectExtras>;
  defm name : True16Forms<!cast<Vop>(name#"_opsel_e64"), [], ["modifiers", "op_sel"]>;
}

// These it also renamed.
multiclass RenamedVop16<string old, list<Format> sources> {
  let Requires = [Gfx10Insts], Replaces = !cast<Instruction>(old) in
    def _e64 : Vop<[I16], sources, HalfSelectExtras>;
  defm "" : True16Forms<!cast<Vop>(NAME#"_e64"), HalfSelectExtras, HalfSelectExtras>;
}
foreach name = ["ADD", "SUB"] in {
  def V_#name#_U16_e64 : Vop<[I16], [I16, I16], WithClamp>;
  defm V_#name#_NC_U16 : RenamedVop16<"V_"#name#"_U16_e64", [I16, I16]>;
  defm V_#name#_I16 : Vop16<[I16], [I16, I16], HalfSelectExtras>;
}
def V_MAD_U16_e64 : Vop<[I16], [I16, I16, I16], WithClamp>;
defm V_MAD_U16_gfx9 : RenamedVop16<"V_MAD_U16_e64", [I16, I16, I16]>;

foreach name = ["MIN3", "MAX3", "MED3"] in
  foreach sign = ["I", "U"] in
    defm V_#name#_#sign#16 : Vop16<[I16], [I16, I16, I16], HalfSelectExtras>;

foreach test = IntegerTests in
  defm V_CMP_#test#16 : Vop16<[Lanes], [I16, I16]>;

// A half that has a whole register to itself needs no logic of its own.
let Requires = [RealTrue16] in {
  foreach name = ["AND", "OR", "XOR"] in
    def V_#name#_B16_t16_e64 : Vop<[I16], [I16, I16], ["modifiers", "op_sel"]>;
  def V_NOT_B16_t16_e64 : Vop<[I16], [I16], ["modifiers", "op_sel"]>;
}

foreach name = ["ADD_U16", "SUB_U16", "ADD_I16", "SUB_I16", "MUL_LO_U16", "MIN_I16", "MIN_U16",
                "MAX_I16", "MAX_U16", "LSHLREV_B16", "LSHRREV_B16", "ASHRREV_I16"] in
  def V_PK_#name : PackedVop<V2I16, [V2I16, V2I16]>;
def V_PK_MAD_U16 : PackedVop<V2I16, [V2I16, V2I16, V2I16]>;

foreach name = ["I16_I32", "U16_U32"] in
  def V_CVT_PK_#name#_e64 : Vop<[V2I16], [I32, I32]>;
