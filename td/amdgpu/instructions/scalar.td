// The scalar ALU's integer instructions.

class Sop2<ScalarFormat format, ScalarFormat second = format> : Sop<[format], [format, second]>;

let isCommutable = true in {
  foreach name = ["MUL_I32", "MUL_HI_U32", "MUL_HI_I32"] in
    def S_#name : Sop2<ScalarI32>;
  let Requires = [ScalarMulU64] in
    def S_MUL_U64 : Sop2<ScalarI64>;
}

let Uses = [SCC] in {
  def S_CSELECT_B32 : Sop2<ScalarI32>;
  def S_CSELECT_B64 : Sop2<ScalarI64>;
}

let Defs = [SCC] in {
  foreach name = ["ADD_I32", "SUB_I32", "ADD_U32", "SUB_U32", "BFE_U32", "BFE_I32"] in
    def S_#name : Sop2<ScalarI32>;
  let Uses = [SCC] in
    foreach name = ["ADDC_U32", "SUBB_U32"] in
      def S_#name : Sop2<ScalarI32>;

  foreach name = ["EQ_U32", "LG_U32", "GT_U32", "GE_U32", "LT_U32", "LE_U32", "GT_I32", "GE_I32",
                  "LT_I32", "LE_I32"] in
    def S_CMP_#name : Sop<[], [ScalarI32, ScalarI32]>;
  foreach name = ["EQ_U64", "LG_U64"] in
    def S_CMP_#name : Sop<[], [ScalarI64, ScalarI64]>;

  foreach size = [32, 64] in {
    defvar format = !cast<ScalarFormat>("ScalarI"#size);
    let isCommutable = true in
      foreach name = ["AND", "OR", "XOR"] in
        def S_#name#_B#size : Sop2<format>;
    foreach name = ["ANDN2", "ORN2"] in
      def S_#name#_B#size : Sop2<format>;
    def S_NOT_B#size : Sop<[format], [format]>;
    foreach name = ["LSHL_B", "LSHR_B", "ASHR_I"] in
      def S_#name#size : Sop2<format, ScalarI32>;
  }
}
