// The types that LLVM's verifier allows the generic opcodes, and that they have a meaning for.

#ifndef PRELUDE_SIGNATURES_GENERIC
#define PRELUDE_SIGNATURES_GENERIC

include "prelude/limbs.td"
include "prelude/signatures.td"

def IntegerShaped : TypeSet<(not (is_pointer (element_of $type)))>;
def AddressShaped : TypeSet<(is_pointer (element_of $type))>;
// IEEE's binary formats, of which a target need not have all.
def FloatShaped : TypeSet<
  (and (is $type, IntegerShaped), (IsPowerOfTwo (ElementSize $type)),
       (ge (ElementSize $type), 16), (le (ElementSize $type), 128))>;
def IntegerVector : TypeSet<(and (is $type, Vector), (is $type, IntegerShaped))>;
def FloatVector : TypeSet<(and (is $type, Vector), (is $type, FloatShaped))>;
def NoVector : TypeSet<(eq (count_of $type), 1)>;
// What one atomic instruction could work on.
def AtomicSize : TypeSet<
  (and (IsPowerOfTwo (size_of $type)), (ge (size_of $type), 8), (le (size_of $type), 128))>;

def ElementType : TypeChange<(element_of $type)>;
foreach size = [1, 8, 16, 32, 64] in
  def ElementsOf#size : TypeChange<(WithElementSize $type, size)>;
def IntegersOfSameSize : TypeChange<(WithElementSize $type, (ElementSize $type))>;
defvar AmountTypes = [ElementsOf16, ElementsOf32, ElementsOf64, SameType];

defvar SameLength = (eq (count_of (type_at 0)), (count_of (type_at 1)));
defvar SameElement = (eq (element_of (type_at 0)), (element_of (type_at 1)));
defvar FirstIsLarger = (gt (size_of (type_at 0)), (size_of (type_at 1)));
defvar FirstIsSmaller = (lt (size_of (type_at 0)), (size_of (type_at 1)));
def IsCutEvenly : Function<(ins type:$whole, type:$piece),
  (and (eq (rem (size_of $whole), (size_of $piece)), 0),
       (gt (size_of $whole), (size_of $piece)), (le (size_of $whole), (mul (size_of $piece), 64)))>;

class GenericOpcodes<list<string> names, string start = "", string end = ""> {
  list<Opcode> All = !foreach(name, names, !cast<Opcode>("G_"#start#name#end));
}
class GenericSignature<list<string> names, list<list<TypeSource>> types = [], list<dag> when = []>
    : Signature<GenericOpcodes<names>.All, types> {
  let When = when;
}
// Its types are computed from the one at index 1.
class SignatureFromInput<list<string> names, list<list<TypeSource>> types, list<dag> when = []>
    : GenericSignature<names, types, when> {
  let Lead = 1;
}
class BothSigns<list<string> names> {
  list<string> All = !listflatten(!foreach(name, names, ["U"#name, "S"#name]));
}

// Values from nowhere, and values passed on.
def : GenericSignature<["IMPLICIT_DEF", "FREEZE", "CONSTANT_FOLD_BARRIER"], [[AnyType]]>;
let Inputs = (ins type0, "%bb.0") in
  def : GenericSignature<["PHI"], [[AnyType]]>;
let Immediates = [[0], [-1], [100000]] in
  def : GenericSignature<["CONSTANT"], [[NoVector]]>;
def : GenericSignature<["FCONSTANT"], [[s16, s32, s64]]>;
let Immediates = [[3]] in
  def : GenericSignature<["SEXT_INREG"], [[IntegerShaped]], [(gt (ElementSize (type_at 0)), 3)]>;

// Casts and regrouping.
def : GenericSignature<["ANYEXT", "ZEXT", "SEXT"], [[IntegerShaped], [IntegerShaped]],
                       [SameLength, FirstIsLarger]>;
def : GenericSignature<["TRUNC", "TRUNC_SSAT_S", "TRUNC_SSAT_U", "TRUNC_USAT_U"],
                       [[IntegerShaped], [IntegerShaped]], [SameLength, FirstIsSmaller]>;
def : GenericSignature<["BITCAST"], [[AnyType], [AnyType]],
  [(eq (size_of (type_at 0)), (size_of (type_at 1))), (ne (type_at 0), (type_at 1)),
   (eq (is_pointer (type_at 0)), (is_pointer (type_at 1)))]>;
def : GenericSignature<["MERGE_VALUES"], [[NoVector], [Scalar]],
                       [(IsCutEvenly (type_at 0), (type_at 1))]>;
def : GenericSignature<["UNMERGE_VALUES"], [[AnyType], [AnyType]],
  [(IsCutEvenly (type_at 1), (type_at 0)), (or (is (type_at 0), Scalar), SameElement)]>;
def : GenericSignature<["CONCAT_VECTORS"], [[Vector], [Vector]],
                       [SameElement, (IsCutEvenly (type_at 0), (type_at 1))]>;
def : GenericSignature<["BUILD_VECTOR", "SPLAT_VECTOR"], [[Vector], [ElementType]]>;
def : GenericSignature<["BUILD_VECTOR_TRUNC"], [[IntegerVector], [s32, s64]],
                       [(lt (ElementSize (type_at 0)), 32)]>;

// A field is a run of elements, or has the size of a common scalar.
def IsFieldOf : Function<(ins type:$field, type:$whole, integer:$offset),
  (and (lt (size_of $field), (size_of $whole)),
       (le (add (size_of $field), $offset), (size_of $whole)),
       (or (eq (element_of $field), (element_of $whole)),
           (is $field, s16), (is $field, s32), (is $field, s64), (is $field, v2s16)))>;
let Immediates = [[0], [8], [32]] in {
  def : GenericSignature<["EXTRACT"], [[AnyType], [AnyType]],
                         [(IsFieldOf (type_at 0), (type_at 1), (root_imm 1))]>;
  def : GenericSignature<["INSERT"], [[AnyType], [AnyType]],
                         [(IsFieldOf (type_at 1), (type_at 0), (root_imm 2))]>;
}

// Vectors.
def : SignatureFromInput<["EXTRACT_VECTOR_ELT"], [[ElementType], [Vector], [s32, s64]]>;
def : GenericSignature<["INSERT_VECTOR_ELT"], [[Vector], [ElementType], [s32, s64]]>;
def : GenericSignature<["SHUFFLE_VECTOR"], [[Vector], [Vector]], [SameElement]>;
def : GenericSignature<["EXTRACT_SUBVECTOR"], [[Vector], [Vector]], [SameElement, FirstIsSmaller]>;
def : GenericSignature<["INSERT_SUBVECTOR"], [[Vector], [Vector]], [SameElement, FirstIsLarger]>;
def : GenericSignature<["VECTOR_COMPRESS"], [[Vector], [ElementsOf1]]>;
let Inputs = (ins "i32 1") in
  def : GenericSignature<["VSCALE"], [[s32]]>;
def : SignatureFromInput<
  !foreach(name, ["ADD", "MUL", "AND", "OR", "XOR"] # BothSigns<["MIN", "MAX"]>.All,
           "VECREDUCE_"#name), [[ElementType], [IntegerVector]]>;
def : SignatureFromInput<
  !foreach(name, ["ADD", "MUL", "MIN", "MAX", "MINIMUM", "MAXIMUM"], "VECREDUCE_F"#name),
  [[ElementType], [FloatVector]]>;
let Lead = 2 in
  def : GenericSignature<["VECREDUCE_SEQ_FADD", "VECREDUCE_SEQ_FMUL"],
                         [[ElementType], [ElementType], [FloatVector]]>;

// Integers.
def : GenericSignature<
  ["ADD", "SUB", "MUL", "ABS", "ABDU", "ABDS", "AND", "OR", "XOR", "BITREVERSE"]
  # BothSigns<["DIV", "REM", "DIVREM", "AVGFLOOR", "AVGCEIL", "MIN", "MAX", "MULH", "ADDSAT",
               "SUBSAT"]>.All, [[IntegerShaped]]>;
let Immediates = [[1]] in
  def : GenericSignature<BothSigns<["MULFIX", "MULFIXSAT", "DIVFIX", "DIVFIXSAT"]>.All,
                         [[IntegerShaped]]>;
def : GenericSignature<["BSWAP"], [[IntegerShaped]], [(eq (rem (ElementSize (type_at 0)), 16), 0)]>;
def : GenericSignature<BothSigns<["ADDO", "SUBO", "MULO", "ADDE", "SUBE"]>.All,
                       [[IntegerShaped], [ElementsOf1]]>;
def : GenericSignature<BothSigns<["ADDO", "SUBO", "ADDE", "SUBE"]>.All, [[s32], [s32]]>;
def : GenericSignature<["SHL", "LSHR", "ASHR", "ROTL", "ROTR", "FSHL", "FSHR", "USHLSAT", "SSHLSAT"],
                       [[IntegerShaped], AmountTypes]>;
def : GenericSignature<["UBFX", "SBFX"], [[Scalar], AmountTypes]>;
def : SignatureFromInput<["CTLZ", "CTLZ_ZERO_UNDEF", "CTTZ", "CTTZ_ZERO_UNDEF", "CTPOP"],
                         [AmountTypes, [IntegerShaped]]>;

// Comparisons.
def : GenericSignature<["SELECT"], [[AnyType], [s1, ElementsOf1, ElementsOf32]]>;
def : SignatureFromInput<["ICMP"], [[ElementsOf1], [AnyType]]>;
def : SignatureFromInput<["ICMP"], [[s32], [NoVector]]>;
def : SignatureFromInput<["UCMP", "SCMP"], [[ElementsOf32], [IntegerShaped]]>;
let Immediates = [[3], [0x1f8]] in
  def : SignatureFromInput<["FCMP", "IS_FPCLASS"], [[ElementsOf1], [FloatShaped]]>;
let Immediates = [[3]] in
  def : SignatureFromInput<["FCMP", "IS_FPCLASS"], [[s32], [s16, s32, s64]]>;

// Floats.
def : GenericSignature<
  !foreach(name, ["NEG", "ABS", "CANONICALIZE", "SQRT", "CEIL", "FLOOR", "RINT", "NEARBYINT", "EXP",
                  "EXP2", "EXP10", "LOG", "LOG2", "LOG10", "SIN", "COS", "TAN", "ASIN", "ACOS",
                  "ATAN", "SINH", "COSH", "TANH", "ADD", "MUL", "MINNUM", "MAXNUM", "MINNUM_IEEE",
                  "MAXNUM_IEEE", "MINIMUM", "MAXIMUM", "MINIMUMNUM", "MAXIMUMNUM", "SUB", "DIV",
                  "REM", "POW", "ATAN2", "MA", "MAD", "SINCOS", "MODF"], "F"#name)
  # !foreach(name, ["TRUNC", "ROUND", "ROUNDEVEN"], "INTRINSIC_"#name)
  # !foreach(name, ["ADD", "MUL", "SUB", "DIV", "REM", "MA", "SQRT"], "STRICT_F"#name),
  [[FloatShaped]]>;
def : GenericSignature<["FCOPYSIGN"], [[FloatShaped], [FloatShaped]], [SameLength]>;
def : GenericSignature<["FPOWI"], [[FloatShaped], [s32]]>;
def : GenericSignature<["FLDEXP", "STRICT_FLDEXP", "FFREXP"],
                       [[FloatShaped], AmountTypes # [ElementsOf8]]>;

// Conversions.
def : GenericSignature<["FPEXT"], [[FloatShaped], [FloatShaped]], [SameLength, FirstIsLarger]>;
let Immediates = [[0], [1], [2], [3]] in
  def : GenericSignature<["FPTRUNC", "INTRINSIC_FPTRUNC_ROUND"], [[FloatShaped], [FloatShaped]],
                         [SameLength, FirstIsSmaller]>;
def : GenericSignature<["SITOFP", "UITOFP"], [[FloatShaped], [IntegerShaped]], [SameLength]>;
def : GenericSignature<["FPTOSI", "FPTOUI", "FPTOSI_SAT", "FPTOUI_SAT", "LROUND", "LLROUND",
                        "INTRINSIC_LRINT", "INTRINSIC_LLRINT"],
                       [[IntegerShaped], [FloatShaped]], [SameLength]>;

// Addresses. G_PTR_ADD is the target's to declare, as only it knows the size of each offset.
def : GenericSignature<["INTTOPTR"], [[AddressShaped], [IntegerShaped]], [SameLength]>;
def : GenericSignature<["PTRTOINT"], [[IntegerShaped], [AddressShaped]], [SameLength]>;
def : GenericSignature<["ADDRSPACE_CAST"], [[AddressShaped], [AddressShaped]],
                       [SameLength, (ne (type_at 0), (type_at 1))]>;
def : GenericSignature<["PTRMASK"], [[AddressShaped], [ElementsOf32, ElementsOf64]]>;

// Memory, through pointers that are only an address. Below a dword's alignment, a long access is
// only more of the same pieces.
def PlainPointer : TypeSet<(and (is_pointer $type), (le (size_of $type), 64))>;
let Alignments = [8, 16, 32, 64, 128] in {
  let Accesses = [SameType] in
    def : GenericSignature<["LOAD", "STORE"], [[AnyType], [PlainPointer]],
                           [(or (le (mem_size), 256), (ge (mem_align), 32))]>;
  let Accesses = [s1, s8, s16, ScalarType<24>, s32, s64] in
    def : GenericSignature<["LOAD", "STORE", "ZEXTLOAD", "SEXTLOAD"],
                           [[s16, s32, ScalarType<48>, s64, s128], [PlainPointer]],
                           [(lt (mem_size), (size_of (type_at 0)))]>;
  let Accesses = [ElementsOf8] in
    def : GenericSignature<["LOAD", "STORE", "ZEXTLOAD", "SEXTLOAD"],
                           [[v2s16, v3s16, v4s16, v2s32, v3s32], [PlainPointer]]>;
}
let Accesses = [SameType], Atomic = true in {
  def : GenericSignature<["LOAD", "STORE", "ATOMICRMW_XCHG", "ATOMIC_CMPXCHG"],
                         [[AtomicSize], [PlainPointer]], [(is (type_at 0), NoVector)]>;
  def : GenericSignature<["ATOMIC_CMPXCHG_WITH_SUCCESS"], [[AtomicSize], [s1], [PlainPointer]],
                         [(is (type_at 0), NoVector)]>;
  def : GenericSignature<
    !foreach(name, ["ADD", "SUB", "AND", "NAND", "OR", "XOR", "MIN", "MAX", "UMIN", "UMAX",
                    "UINC_WRAP", "UDEC_WRAP", "USUB_COND", "USUB_SAT"], "ATOMICRMW_"#name),
    [[AtomicSize], [PlainPointer]], [(is (type_at 0), Scalar)]>;
  def : GenericSignature<
    !foreach(name, ["ADD", "SUB", "MIN", "MAX", "MINIMUM", "MAXIMUM"], "ATOMICRMW_F"#name),
    [[AtomicSize], [PlainPointer]], [(is (type_at 0), FloatShaped)]>;
}
let Immediates = [[7, 1]] in
  def : GenericSignature<["FENCE"]>;
def : GenericSignature<["PREFETCH"], [[PlainPointer]]>;

// Control flow.
let Inputs = (ins "%bb.1") in
  def : GenericSignature<["BR"]>;
let Inputs = (ins type0, "%bb.1") in
  def : GenericSignature<["BRCOND"], [[s1, s32]]>;
def : GenericSignature<["TRAP", "DEBUGTRAP", "UBSANTRAP"]>;
def : GenericSignature<["READCYCLECOUNTER", "READSTEADYCOUNTER"], [[s64]]>;

#endif
