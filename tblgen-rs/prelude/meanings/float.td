// The meanings of the generic opcodes on floats. Arithmetic, comparisons and conversions flush
// denormals as the mode says; what only moves or tests bits does not. Exceptions are not modelled.

#ifndef PRELUDE_MEANINGS_FLOAT
#define PRELUDE_MEANINGS_FLOAT

include "prelude/meanings.td"

// These give `result` the flushed inputs as $x, $y and $z.
class SpecUnaryFloat<string name, dag result> : Meaning<(!cast<Opcode>(name) $a),
  (do (flush_input $a):$x, (SpecRounded result, $a))>;
class SpecBinaryFloat<string name, dag result> : Meaning<(!cast<Opcode>(name) $a, $b),
  (do (flush_input $a):$x, (flush_input $b):$y, (SpecRounded result, (join $a, $b)))>;
class SpecTernaryFloat<string name, dag result> : Meaning<(!cast<Opcode>(name) $a, $b, $c),
  (do (flush_input $a):$x, (flush_input $b):$y, (flush_input $c):$z,
      (SpecRounded result, (join $a, $b, $c)))>;

foreach prefix = ["G_", "G_STRICT_"] in {
  foreach name = ["ADD", "SUB", "MUL", "DIV", "REM"] in
    def prefix#F#name#_Meaning
        : SpecBinaryFloat<prefix#"F"#name, (!cast<Primitive>("fp_"#!tolower(name)) $x, $y)>;
  def prefix#FMA_Meaning : SpecTernaryFloat<prefix#"FMA", (fp_fma $x, $y, $z)>;
  def prefix#FSQRT_Meaning : SpecUnaryFloat<prefix#"FSQRT", (fp_sqrt $x)>;
  def prefix#FLDEXP_Meaning : Meaning<(!cast<Opcode>(prefix#"FLDEXP") $a, $n),
    (SpecRounded (fp_scale (flush_input $a), $n), $a)>;
}
def G_FMAD_Meaning
    : SpecTernaryFloat<"G_FMAD", (fp_add (flush_input (flush_output (fp_mul $x, $y))), $z)>;
def G_FCANONICALIZE_Meaning
    : SpecUnaryFloat<"G_FCANONICALIZE", (ite (fp_is_nan $x), (SpecNan $x), $x)>;

def G_FNEG_Meaning
    : Meaning<(G_FNEG $a), (SpecFlagged (SpecWithSign $a, (bvnot (SpecSign $a))), $a)>;
def G_FABS_Meaning : Meaning<(G_FABS $a), (SpecFlagged (SpecMagnitude $a), $a)>;
def G_FCOPYSIGN_Meaning
    : Meaning<(G_FCOPYSIGN $a, $b), (SpecFlagged (SpecWithSign $a, (SpecSign $b)), (join $a, $b))>;

// Whole numbers and parts.
foreach row = [["G_FCEIL", "up"], ["G_FFLOOR", "down"], ["G_FRINT", "even"],
               ["G_FNEARBYINT", "even"], ["G_INTRINSIC_ROUNDEVEN", "even"],
               ["G_INTRINSIC_ROUND", "away"], ["G_INTRINSIC_TRUNC", "zero"]] in
  def row[0]#_Meaning : SpecUnaryFloat<row[0], (fp_round $x, row[1])>;

def G_FMODF_Meaning : Meaning<(G_FMODF $a),
  (do (flush_input $a):$x, (fp_round $x, "zero"):$whole,
      (ite (SpecIsInfinite $x), "0", (fp_sub $x, $whole)):$part,
      (ite (fp_is_nan $x), $part, (SpecWithSign $part, (SpecSign $x))):$signed,
      (join (SpecRounded $signed, $a), (SpecRounded $whole, $a)))>;
def G_FFREXP_Meaning : Meaning<(G_FFREXP $a),
  (do (flush_input $a):$x, (fp_exponent $x):$exponent,
      (join (SpecRounded (fp_scale $x, (bvsub 0, $exponent)), $a),
            (SpecIf (fp_lt (SpecMagnitude $x), "inf"), (sext (type_at 1), $exponent))))>;

// Approximations.
foreach name = ["EXP", "EXP2", "EXP10", "LOG", "LOG2", "LOG10", "SIN", "COS", "TAN", "ASIN", "ACOS",
                "ATAN", "SINH", "COSH", "TANH"] in
  def G_F#name#_Meaning : SpecUnaryFloat<"G_F"#name, (!cast<Primitive>("fp_"#!tolower(name)) $x)>;
def G_FPOW_Meaning : SpecBinaryFloat<"G_FPOW", (fp_pow $x, $y)>;
def G_FATAN2_Meaning : SpecBinaryFloat<"G_FATAN2", (fp_atan2 $x, $y)>;
def G_FSINCOS_Meaning : Meaning<(G_FSINCOS $a), (keep_flags (join (G_FSIN $a), (G_FCOS $a)))>;
def G_FPOWI_Meaning : Meaning<(G_FPOWI $a, $n),
  (do (fp_pow (fp_convert s64, (flush_input $a), "even"), (fp_from_int s64, $n)):$power,
      (SpecRounded (fp_convert $a, $power, "even"), $a))>;

// The four kinds of minimum and maximum differ in NaNs and in the zeros of two signs.
foreach name = ["MIN", "MAX"] in {
  defvar wins = !if(!eq(name, "MIN"), (fp_lt $x, $y), (fp_lt $y, $x));
  // Equal numbers differ at most in their signs. This puts -0 below +0.
  defvar orderedTie = !if(!eq(name, "MIN"), (bvor $x, $y), (bvand $x, $y));
  defvar anyNan = (fp_add $x, $y);

  // The one that is a number, if only one is.
  def SpecNumber#name : Function<(ins value:$x, value:$y, value:$tie),
    (ite (fp_is_nan $y), (ite (fp_is_nan $x), anyNan, $x),
         (ite (fp_eq $x, $y), $tie, (ite wins, $x, $y)))>;
  defvar number = !cast<Function>("SpecNumber"#name);

  def G_F#name#NUM_Meaning
      : SpecBinaryFloat<"G_F"#name#"NUM", (number $x, $y, (ite (undefined s1), $x, $y))>;
  def G_F#name#IMUMNUM_Meaning : SpecBinaryFloat<"G_F"#name#"IMUMNUM", (number $x, $y, orderedTie)>;
  def G_F#name#NUM_IEEE_Meaning : SpecBinaryFloat<"G_F"#name#"NUM_IEEE",
    (ite (bvor (SpecIsSignalling $x), (SpecIsSignalling $y)), (SpecNan $x),
         (number $x, $y, orderedTie))>;
  def G_F#name#IMUM_Meaning : SpecBinaryFloat<"G_F"#name#"IMUM",
    (ite (bvor (fp_is_nan $x), (fp_is_nan $y)), anyNan, (number $x, $y, orderedTie))>;
}

// Two floats are equal, greater, less or unordered. A predicate's place in this list has a bit for
// each of those for which it holds.
defvar SpecFloatPredicates = [
  FCMP_FALSE, FCMP_OEQ, FCMP_OGT, FCMP_OGE, FCMP_OLT, FCMP_OLE, FCMP_ONE, FCMP_ORD,
  FCMP_UNO, FCMP_UEQ, FCMP_UGT, FCMP_UGE, FCMP_ULT, FCMP_ULE, FCMP_UNE, FCMP_TRUE];
def G_FCMP_Meaning : Meaning<(G_FCMP $relation, $a, $b),
  (do (flush_input $a):$x, (flush_input $b):$y,
      (concat (fp_eq $x, $y), (fp_lt $y, $x), (fp_lt $x, $y),
              (bvor (fp_is_nan $x), (fp_is_nan $y))):$outcome,
      !foldl((do 0), !range(1, 16), otherwise, i,
             (choose (eq $relation, SpecFloatPredicates[i]), i, otherwise)):$wanted,
      (SpecPromised (zext (type_at 0), (bvne (bvand $outcome, $wanted), 0)), (join $a, $b)))>;

def G_IS_FPCLASS_Meaning : Meaning<(G_IS_FPCLASS $a, $wanted),
  (do (fp_is_nan $a):$nan, (SpecIsSignalling $a):$signalling, (SpecIsInfinite $a):$infinite,
      (bveq (SpecMagnitude $a), 0):$zero, (SpecIsDenormalOrZero $a):$tiny,
      (bvxor $tiny, $zero):$denormal, (bvnot (bvor (bvor $nan, $infinite), $tiny)):$normal,
      (concat $signalling, (bvxor $nan, $signalling),
              (ite (SpecSign $a), (concat $infinite, $normal, $denormal, $zero), 0),
              (ite (SpecSign $a), 0, (concat $zero, $denormal, $normal, $infinite))):$classes,
      (zext (type_at 0), (bvne (bvand $classes, $wanted), 0)))>;

// Conversions.
foreach name = ["G_FPEXT", "G_FPTRUNC"] in
  def name#_Meaning : SpecUnaryFloat<name, (fp_convert (type_at 0), $x, "even")>;
def G_INTRINSIC_FPTRUNC_ROUND_Meaning : Meaning<(G_INTRINSIC_FPTRUNC_ROUND $a, $mode),
  (do (require (and (ge $mode, 0), (le $mode, 4)), "the rounding mode is not a fixed one"),
      (choose (eq $mode, 0), "zero", (choose (eq $mode, 1), "even",
      (choose (eq $mode, 2), "up", (choose (eq $mode, 3), "down", "away")))):$name,
      (SpecRounded (fp_convert (type_at 0), (flush_input $a), $name), $a))>;

def G_SITOFP_Meaning : Meaning<(G_SITOFP $a), (fp_from_int (type_at 0), $a)>;
def G_UITOFP_Meaning
    : Meaning<(G_UITOFP $a), (fp_from_int (type_at 0), (zext (SpecWider $a, 1), $a))>;

// Two more bits tell whether the number is in range. Out of it, the result is undefined.
class SpecFloatToInteger<string name, string mode, Function fits>
    : Meaning<(!cast<Opcode>(name) $a),
  (do (type_at 0):$type,
      (fp_to_int (SpecWider $type, 2), (fp_round (flush_input $a), mode)):$x,
      (SpecIf (bvand (fits $x, $type), (bvnot (fp_is_nan $a))), (zext $type, $x)))>;
foreach row = [["G_FPTOSI", "zero"], ["G_LROUND", "away"], ["G_LLROUND", "away"],
               ["G_INTRINSIC_LRINT", "even"], ["G_INTRINSIC_LLRINT", "even"]] in
  def row[0]#_Meaning : SpecFloatToInteger<row[0], row[1], SpecFitsSigned>;
def G_FPTOUI_Meaning : SpecFloatToInteger<"G_FPTOUI", "zero", SpecFitsUnsigned>;

def G_FPTOSI_SAT_Meaning : Meaning<(G_FPTOSI_SAT $a), (fp_to_int (type_at 0), $a)>;
def G_FPTOUI_SAT_Meaning : Meaning<(G_FPTOUI_SAT $a),
  (SpecClampUnsigned (fp_to_int (SpecWider (type_at 0), 1), $a), (type_at 0))>;

#endif
