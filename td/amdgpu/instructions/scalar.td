// The scalar ALU's integer instructions.

class Sop1<ScalarFormat result, ScalarFormat source = result> : Sop<[result], [source]>;
class Sop2<ScalarFormat format, ScalarFormat second = format> : Sop<[format], [format, second]>;

// Those that leave SCC alone.
let isCommutable = true in {
  foreach name = ["MUL_I32", "MUL_HI_U32", "MUL_HI_I32"] in
    def S_#name : Sop2<ScalarI32>;
  let Requires = [ScalarMulU64] in
    def S_MUL_U64 : Sop2<ScalarI64>;
}
let Requires = [ScalarAddU64] in
  foreach name = ["ADD", "SUB"] in
    def S_#name#_U64 : Sop2<ScalarI64>;
foreach name = ["SEXT_I32_I8", "SEXT_I32_I16", "FLBIT_I32"] in
  def S_#name : Sop1<ScalarI32>;
def S_BFM_B32 : Sop2<ScalarI32>;
def S_BITREPLICATE_B64_B32 : Sop1<ScalarI64, ScalarI32>;

let Defs = [SCC] in {
  foreach name = ["ADD_I32", "SUB_I32", "ADD_U32", "SUB_U32", "MIN_I32", "MIN_U32", "MAX_I32",
                  "MAX_U32"] in
    def S_#name : Sop2<ScalarI32>;
  foreach amount = 1...4 in
    def S_LSHL#amount#_ADD_U32 : Sop2<ScalarI32>;
  def S_ABS_I32 : Sop1<ScalarI32>;
  let Uses = [SCC] in
    foreach name = ["ADDC_U32", "SUBB_U32"] in
      def S_#name : Sop2<ScalarI32>;
  // These become one instruction or two after selection.
  foreach name = ["ADD", "SUB"] in
    def S_#name#_U64_PSEUDO : Sop2<ScalarI64>;

  foreach name = ["EQ_U32", "LG_U32", "GT_U32", "GE_U32", "LT_U32", "LE_U32", "GT_I32", "GE_I32",
                  "LT_I32", "LE_I32"] in
    def S_CMP_#name : Sop<[], [ScalarI32, ScalarI32]>;
  foreach name = ["EQ_U64", "LG_U64"] in
    def S_CMP_#name : Sop<[], [ScalarI64, ScalarI64]>;
}

// What works on a register or on a pair.
foreach size = [32, 64] in {
  defvar format = !cast<ScalarFormat>("ScalarI"#size);
  def S_BREV_B#size : Sop1<format>;
  foreach name = ["FF1", "FLBIT"] in
    def S_#name#_I32_B#size : Sop1<ScalarI32, format>;
  let Uses = [SCC] in
    def S_CSELECT_B#size : Sop2<format>;

  let Defs = [SCC] in {
    let isCommutable = true in
      foreach name = ["AND", "OR", "XOR", "NAND", "NOR", "XNOR"] in
        def S_#name#_B#size : Sop2<format>;
    foreach name = ["ANDN2", "ORN2"] in
      def S_#name#_B#size : Sop2<format>;
    foreach name = ["NOT", "WQM", "QUADMASK"] in
      def S_#name#_B#size : Sop1<format>;
    foreach name = ["LSHL_B", "LSHR_B", "ASHR_I", "BFE_U", "BFE_I"] in
      def S_#name#size : Sop2<format, ScalarI32>;
    def S_BCNT1_I32_B#size : Sop1<ScalarI32, format>;
  }
}
