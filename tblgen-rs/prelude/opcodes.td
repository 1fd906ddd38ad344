// The generic opcodes and the target-independent pseudo-instructions of LLVM 22's MIR.

#ifndef PRELUDE_OPCODES
#define PRELUDE_OPCODES

include "prelude/instructions.td"

// The common shapes. A vector operand means the same operation on each element.
class Elementwise<dag results, dag inputs> : GenericInstruction<results, inputs> {
  let isElementwise = true;
}
class Unary<Operand input = type0> : Elementwise<(outs type0:$dst), (ins input:$src)>;
class Binary<Operand a = type0, Operand b = a> : Elementwise<(outs type0:$dst), (ins a:$a, b:$b)>;
class Ternary<Operand c = type0>
    : Elementwise<(outs type0:$dst), (ins type0:$a, type0:$b, c:$c)>;
class Commutable<Operand input = type0> : Binary<input> {
  let isCommutable = true;
}
class Producer<dag inputs = (ins)> : GenericInstruction<(outs type0:$dst), inputs>;
class Consumer<dag inputs = (ins)> : GenericInstruction<(outs), inputs>;

// Constants, addresses and other values from nowhere.
def G_IMPLICIT_DEF : Producer;
def G_CONSTANT : Producer<(ins typed_imm:$value)>;
def G_FCONSTANT : Producer<(ins float_imm:$value)>;
foreach name = ["FRAME_INDEX", "GLOBAL_VALUE", "CONSTANT_POOL", "BLOCK_ADDR", "JUMP_TABLE",
                "VSCALE", "STEP_VECTOR"] in
  def G_#name : Producer<(ins unknown:$value)>;
def G_PTRAUTH_GLOBAL_VALUE
    : Producer<(ins unknown:$address, imm:$key, type1:$blend, imm:$discriminator)>;

// Values passed on unchanged.
def G_PHI : Producer<(ins variable_ops)>;
let isBitwise = true in
  def G_FREEZE : Unary<AnyExt<type0>>;
def G_CONSTANT_FOLD_BARRIER : Unary<AnyExt<type0>>;
foreach fact = ["ZEXT", "SEXT", "ALIGN"] in
  def G_ASSERT_#fact : Producer<(ins type0:$src, imm:$amount)>;

// Regrouping and extending bits. The first piece holds the lowest bits.
let isArtifact = true in {
  foreach name = ["TRUNC", "ANYEXT", "ZEXT", "SEXT"] in
    def G_#name : Unary<type1>;
  foreach name = ["MERGE_VALUES", "BUILD_VECTOR", "CONCAT_VECTORS"] in
    def G_#name : Producer<(ins Variadic<type1>:$pieces)>;
  def G_UNMERGE_VALUES : GenericInstruction<(outs Variadic<type0>:$pieces), (ins type1:$src)>;
  def G_BITCAST : Producer<(ins type1:$src)>;
}
def G_SEXT_INREG : Binary<AnyExt<type0>, imm>;
def G_EXTRACT : Producer<(ins type1:$src, imm:$offset)>;
def G_INSERT : Producer<(ins type0:$src, type1:$piece, imm:$offset)>;
foreach name = ["TRUNC_SSAT_S", "TRUNC_SSAT_U", "TRUNC_USAT_U"] in
  def G_#name : Unary<type1>;

// Integer arithmetic.
def G_ADD : Commutable<AnyExt<type0>>;
def G_SUB : Binary<AnyExt<type0>>;
def G_MUL : Commutable<AnyExt<type0>>;
def G_ABS : Unary<SignExt<type0>>;
foreach sign = ["U", "S"] in {
  defvar extended = !if(!eq(sign, "U"), ZeroExt<type0>, SignExt<type0>);
  foreach name = ["DIV", "REM", "AVGFLOOR", "AVGCEIL"] in
    def G_#sign#name : Binary<extended>;
  foreach name = [sign#"MIN", sign#"MAX", "ABD"#sign] in
    def G_#name : Commutable<extended>;
  def G_#sign#DIVREM
      : Elementwise<(outs type0:$quotient, type0:$remainder), (ins extended:$a, extended:$b)>;
  def G_#sign#MULH : Commutable;
  def G_#sign#ADDSAT : Commutable;
  def G_#sign#SUBSAT : Binary;
  def G_#sign#SHLSAT : Binary<type0, ZeroExt<type1>>;
  def G_#sign#CMP : Binary<!if(!eq(sign, "U"), ZeroExt<type1>, SignExt<type1>)>;
  def G_#sign#BFX
      : Producer<(ins AnyExt<type0>:$src, ZeroExt<type1>:$offset, ZeroExt<type1>:$width)>;
  foreach name = ["MULFIX", "MULFIXSAT", "DIVFIX", "DIVFIXSAT"] in
    let isCommutable = !eq(!substr(name, 0, 3), "MUL") in
      def G_#sign#name : Ternary<imm>;

  // With a carry, a borrow or an overflow: out only (O), or in and out (E).
  foreach name = ["ADD", "SUB", "MUL"] in
    let isCommutable = !ne(name, "SUB") in
      def G_#sign#name#O : Elementwise<(outs type0:$dst, type1:$flag), (ins type0:$a, type0:$b)>;
  foreach name = ["ADD", "SUB"] in
    def G_#sign#name#E
        : Elementwise<(outs type0:$dst, type1:$flag), (ins type0:$a, type0:$b, type1:$carry)>;
}

// Bits.
let isBitwise = true in {
  foreach name = ["AND", "OR", "XOR"] in
    def G_#name : Commutable<AnyExt<type0>>;
  def G_SELECT
      : Elementwise<(outs type0:$dst), (ins type1:$test, AnyExt<type0>:$a, AnyExt<type0>:$b)>;
}
def G_SHL : Binary<AnyExt<type0>, ZeroExt<type1>>;
def G_LSHR : Binary<ZeroExt<type0>, ZeroExt<type1>>;
def G_ASHR : Binary<SignExt<type0>, ZeroExt<type1>>;
foreach side = ["L", "R"] in {
  def G_ROT#side : Binary<type0, ZeroExt<type1>>;
  def G_FSH#side : Ternary<ZeroExt<type1>>;
}
foreach name = ["CTLZ", "CTLZ_ZERO_UNDEF", "CTTZ", "CTTZ_ZERO_UNDEF"] in
  def G_#name : Unary<type1>;
def G_CTPOP : Unary<ZeroExt<type1>>;
def G_BSWAP : Unary;
def G_BITREVERSE : Unary;

// Comparisons.
foreach name = ["ICMP", "FCMP"] in
  def G_#name : Elementwise<(outs type0:$dst), (ins predicate:$predicate, type1:$a, type1:$b)>;
def G_IS_FPCLASS : Binary<type1, imm>;

// Floating point.
foreach name = ["NEG", "ABS", "CANONICALIZE", "SQRT", "CEIL", "FLOOR", "RINT", "NEARBYINT", "EXP",
                "EXP2", "EXP10", "LOG", "LOG2", "LOG10", "SIN", "COS", "TAN", "ASIN", "ACOS",
                "ATAN", "SINH", "COSH", "TANH"] in
  def G_F#name : Unary;
foreach name = ["TRUNC", "ROUND", "ROUNDEVEN"] in
  def G_INTRINSIC_#name : Unary;
foreach name = ["ADD", "MUL", "MINNUM", "MAXNUM", "MINNUM_IEEE", "MAXNUM_IEEE", "MINIMUM",
                "MAXIMUM", "MINIMUMNUM", "MAXIMUMNUM"] in
  def G_F#name : Commutable;
foreach name = ["SUB", "DIV", "REM", "POW", "ATAN2"] in
  def G_F#name : Binary;
let isCommutable = true in
  foreach name = ["MA", "MAD"] in
    def G_F#name : Ternary;
def G_FCOPYSIGN : Binary<type0, type1>;
foreach name = ["LDEXP", "POWI"] in
  def G_F#name : Binary<type0, SignExt<type1>>;
def G_FFREXP : Elementwise<(outs type0:$fraction, type1:$exponent), (ins type0:$src)>;
foreach name = ["SINCOS", "MODF"] in
  def G_F#name : Elementwise<(outs type0:$first, type0:$second), (ins type0:$src)>;

// The same where exceptions can be observed.
let hasSideEffects = true in {
  foreach name = ["ADD", "MUL"] in
    def G_STRICT_F#name : Commutable;
  foreach name = ["SUB", "DIV", "REM"] in
    def G_STRICT_F#name : Binary;
  def G_STRICT_FMA : Ternary;
  def G_STRICT_FSQRT : Unary;
  def G_STRICT_FLDEXP : Binary<type0, SignExt<type1>>;
}

// Conversions.
foreach name = ["FPEXT", "FPTRUNC", "FPTOSI", "FPTOUI", "FPTOSI_SAT", "FPTOUI_SAT", "LROUND",
                "LLROUND", "INTRINSIC_LRINT", "INTRINSIC_LLRINT", "PTRTOINT", "ADDRSPACE_CAST"] in
  def G_#name : Unary<type1>;
def G_SITOFP : Unary<SignExt<type1>>;
def G_UITOFP : Unary<ZeroExt<type1>>;
def G_INTTOPTR : Unary<ZeroExt<type1>>;
def G_INTRINSIC_FPTRUNC_ROUND : Binary<type1, imm>;

// Vectors.
def G_BUILD_VECTOR_TRUNC : Producer<(ins Variadic<type1>:$pieces)>;
def G_SPLAT_VECTOR : Producer<(ins type1:$element)>;
def G_EXTRACT_VECTOR_ELT : Producer<(ins type1:$vector, ZeroExt<type2>:$index)>;
def G_INSERT_VECTOR_ELT : Producer<(ins type0:$vector, type1:$element, ZeroExt<type2>:$index)>;
def G_EXTRACT_SUBVECTOR : Producer<(ins type1:$vector, imm:$index)>;
def G_INSERT_SUBVECTOR : Producer<(ins type0:$vector, type1:$piece, imm:$index)>;
def G_SHUFFLE_VECTOR : Producer<(ins type1:$a, type1:$b, mask:$mask)>;
def G_VECTOR_COMPRESS : Producer<(ins type0:$vector, type1:$mask, type0:$rest)>;
foreach name = ["ADD", "MUL", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX", "FADD", "FMUL",
                "FMIN", "FMAX", "FMINIMUM", "FMAXIMUM"] in
  def G_VECREDUCE_#name : Producer<(ins type1:$vector)>;
foreach name = ["FADD", "FMUL"] in
  def G_VECREDUCE_SEQ_#name : Producer<(ins type1:$start, type2:$vector)>;

// Memory. An access's own size is in its memory operand, and may be less than its value's.
def G_PTR_ADD : Binary<type0, SignExt<type1>>;
def G_PTRMASK : Binary<type0, type1>;
let mayLoad = true in
  foreach name = ["LOAD", "SEXTLOAD", "ZEXTLOAD"] in {
    def G_#name : Producer<(ins type1:$address)>;
    def G_INDEXED_#name : GenericInstruction<(outs type0:$dst, type1:$updated),
                                             (ins type1:$base, type2:$offset, imm:$before)>;
  }
let mayStore = true in {
  def G_STORE : Consumer<(ins type0:$value, type1:$address)>;
  def G_INDEXED_STORE : Producer<(ins type1:$value, type0:$base, type2:$offset, imm:$before)>;
  def G_MEMSET : Consumer<(ins type0:$address, type1:$byte, type2:$size, imm:$tail)>;
  def G_BZERO : Consumer<(ins type0:$address, type1:$size, imm:$tail)>;
  def G_VASTART : Consumer<(ins type0:$list)>;
}
let mayLoad = true, mayStore = true in {
  foreach name = ["MEMCPY", "MEMMOVE"] in
    def G_#name : Consumer<(ins type0:$to, type1:$from, type2:$size, imm:$tail)>;
  def G_MEMCPY_INLINE : Consumer<(ins type0:$to, type1:$from, type2:$size)>;
  def G_VAARG : Producer<(ins type1:$list, imm:$align)>;

  // Lanes take turns at an atomic, so each sees another old value.
  let isNeverUniform = true in {
    foreach name = ["XCHG", "ADD", "SUB", "AND", "NAND", "OR", "XOR", "MIN", "MAX", "UMIN", "UMAX",
                    "UINC_WRAP", "UDEC_WRAP", "USUB_COND", "USUB_SAT", "FADD", "FSUB", "FMIN",
                    "FMAX", "FMINIMUM", "FMAXIMUM"] in
      def G_ATOMICRMW_#name : Producer<(ins type1:$address, type0:$value)>;
    def G_ATOMIC_CMPXCHG : Producer<(ins type1:$address, type0:$expected, type0:$value)>;
    def G_ATOMIC_CMPXCHG_WITH_SUCCESS : GenericInstruction<
        (outs type0:$old, type1:$success), (ins type2:$address, type0:$expected, type0:$value)>;
  }
}

// The machine's state.
let hasSideEffects = true in {
  def G_FENCE : Consumer<(ins imm:$ordering, imm:$scope)>;
  let mayLoad = true, mayStore = true in
    def G_PREFETCH : Consumer<(ins type0:$address, imm:$write, imm:$locality, imm:$cache)>;
  def G_DYN_STACKALLOC : Producer<(ins type1:$size, imm:$align)>;
  foreach name = ["STACKSAVE", "READCYCLECOUNTER", "READSTEADYCOUNTER", "GET_FPENV", "GET_FPMODE",
                  "GET_ROUNDING"] in
    def G_#name : Producer;
  foreach name = ["STACKRESTORE", "SET_FPENV", "SET_FPMODE", "SET_ROUNDING"] in
    def G_#name : Consumer<(ins type0:$src)>;
  foreach name = ["RESET_FPENV", "RESET_FPMODE", "TRAP", "DEBUGTRAP"] in
    def G_#name : Consumer;
  def G_UBSANTRAP : Consumer<(ins imm:$kind)>;
  let isConvergent = true in {
    def G_READ_REGISTER : Producer<(ins unknown:$name)>;
    def G_WRITE_REGISTER : Consumer<(ins unknown:$name, type0:$src)>;
  }
}

// Control flow.
let isTerminator = true in {
  def G_BR : Consumer<(ins unknown:$block)>;
  def G_BRCOND : Consumer<(ins type0:$test, unknown:$block)>;
  def G_BRINDIRECT : Consumer<(ins type0:$address)>;
  def G_BRJT : Consumer<(ins type0:$table, unknown:$id, type1:$index)>;
  def G_INVOKE_REGION_START : Consumer;
}

// What carries an intrinsic in MIR. Rules name the Intrinsic instead.
foreach convergent = [false, true] in
  foreach effects = [false, true] in
    let isConvergent = convergent, hasSideEffects = effects, mayLoad = effects,
        mayStore = effects in
      def G_INTRINSIC#!if(convergent, "_CONVERGENT", "")#!if(effects, "_W_SIDE_EFFECTS", "")
          : GenericInstruction<(outs variable_ops), (ins unknown:$intrinsic, variable_ops)>;

// Pseudo-instructions, which stand both before and after selection.
class Pseudo<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}

def COPY : Pseudo<(outs type0:$dst), (ins type0:$src)>;
foreach name = ["IMPLICIT_DEF", "INIT_UNDEF"] in
  def ""#name : Pseudo<(outs type0:$dst), (ins)>;
foreach name = ["PHI", "REG_SEQUENCE", "EXTRACT_SUBREG", "INSERT_SUBREG", "SUBREG_TO_REG",
                "COPY_TO_REGCLASS", "COPY_LANEMASK", "ARITH_FENCE"] in
  def ""#name : Pseudo<(outs type0:$dst), (ins variable_ops)>;
let mayLoad = true in
  def LOAD_STACK_GUARD : Pseudo<(outs type0:$dst), (ins)>;
let isConvergent = true in
  foreach name = ["ENTRY", "ANCHOR", "LOOP", "GLUE"] in
    def CONVERGENCECTRL_#name : Pseudo<(outs variable_ops), (ins variable_ops)>;

// Markers, and code that the compiler cannot see into. They stay even if nothing uses them.
let hasSideEffects = true in {
  foreach name = ["INLINEASM", "INLINEASM_BR", "BUNDLE", "KILL", "FAKE_USE", "MEMBARRIER",
                  "LIFETIME_START", "LIFETIME_END", "CFI_INSTRUCTION", "EH_LABEL", "GC_LABEL",
                  "ANNOTATION_LABEL", "DBG_VALUE", "DBG_VALUE_LIST", "DBG_INSTR_REF", "DBG_PHI",
                  "DBG_LABEL", "JUMP_TABLE_DEBUG_INFO", "PSEUDO_PROBE", "RELOC_NONE", "STACKMAP",
                  "PATCHPOINT", "STATEPOINT", "FENTRY_CALL", "LOCAL_ESCAPE", "PREALLOCATED_SETUP",
                  "PREALLOCATED_ARG", "ICALL_BRANCH_FUNNEL", "PATCHABLE_OP", "PATCHABLE_TAIL_CALL",
                  "PATCHABLE_FUNCTION_ENTER", "PATCHABLE_FUNCTION_EXIT", "PATCHABLE_EVENT_CALL",
                  "PATCHABLE_TYPED_EVENT_CALL"] in
    def ""#name : Pseudo<(outs variable_ops), (ins variable_ops)>;
  let isTerminator = true in
    foreach name = ["FAULTING_OP", "PATCHABLE_RET"] in
      def ""#name : Pseudo<(outs variable_ops), (ins variable_ops)>;
}

#endif
