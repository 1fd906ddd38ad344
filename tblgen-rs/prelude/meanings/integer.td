// The meanings of the generic opcodes on integers and bits.

#ifndef PRELUDE_MEANINGS_INTEGER
#define PRELUDE_MEANINGS_INTEGER

include "prelude/meanings.td"

// The signed $n / $d, rounded either way.
def SpecRoughQuotient : Function<(ins value:$n, value:$d),
  (do (bvsdiv $n, $d):$towardsZero,
      (bvor (sext $n, (SpecSign (bvxor $n, $d))), 1):$outwards,
      (ite (bvand (bvne (bvsrem $n, $d), 0), (undefined s1)),
           (bvadd $towardsZero, $outwards), $towardsZero))>;

// Arithmetic that can overflow is done exactly, in a type that is wide enough, and then cut, tested
// or clamped.
foreach sign = ["U", "S"] in {
  defvar signed = !eq(sign, "S");
  defvar extend = !if(signed, sext, zext);
  defvar fits = !if(signed, SpecFitsSigned, SpecFitsUnsigned);
  defvar clamp = !if(signed, SpecClampSigned, SpecClampUnsigned);
  defvar less = !if(signed, bvslt, bvult);

  // Wide enough for a product, and signed.
  def SpecExact#sign : Function<(ins value:$x), (extend (SpecWider $x, (add (size_of $x), 2)), $x)>;
  defvar exact = !cast<Function>("SpecExact"#sign);

  foreach name = ["ADD", "SUB", "MUL"] in {
    defvar result = (!cast<Primitive>("bv"#!tolower(name)) (exact $a), (exact $b));
    def G_#sign#name#O_Meaning : Meaning<(!cast<Opcode>("G_"#sign#name#"O") $a, $b),
      (do result:$x, (join (zext $a, $x), (zext (type_at 1), (bvnot (fits $x, $a)))))>;
    if !ne(name, "MUL") then {
      def G_#sign#name#E_Meaning : Meaning<(!cast<Opcode>("G_"#sign#name#"E") $a, $b, $carry),
        (do result:$partial,
            (!cast<Primitive>("bv"#!tolower(name)) $partial, (zext $partial, (zext s1, $carry))):$x,
            (join (zext $a, $x), (zext (type_at 1), (bvnot (fits $x, $a)))))>;
      def G_#sign#name#SAT_Meaning
          : Meaning<(!cast<Opcode>("G_"#sign#name#"SAT") $a, $b), (clamp result, $a)>;
    }
  }
  def G_#sign#MULH_Meaning : Meaning<(!cast<Opcode>("G_"#sign#"MULH") $a, $b),
    (extract $a, (bvmul (exact $a), (exact $b)), (size_of $a))>;
  def G_#sign#SHLSAT_Meaning : Meaning<(!cast<Opcode>("G_"#sign#"SHLSAT") $a, $n),
    (SpecIf (SpecIsBelow $n, (size_of $a)), (clamp (bvshl (exact $a), $n), $a))>;
  def G_#sign#AVGFLOOR_Meaning : Meaning<(!cast<Opcode>("G_"#sign#"AVGFLOOR") $a, $b),
    (extract $a, (bvadd (exact $a), (exact $b)), 1)>;
  def G_#sign#AVGCEIL_Meaning : Meaning<(!cast<Opcode>("G_"#sign#"AVGCEIL") $a, $b),
    (extract $a, (bvadd (bvadd (exact $a), (exact $b)), 1), 1)>;

  def G_#sign#MIN_Meaning
      : Meaning<(!cast<Opcode>("G_"#sign#"MIN") $a, $b), (ite (less $a, $b), $a, $b)>;
  def G_#sign#MAX_Meaning
      : Meaning<(!cast<Opcode>("G_"#sign#"MAX") $a, $b), (ite (less $a, $b), $b, $a)>;
  def G_ABD#sign#_Meaning : Meaning<(!cast<Opcode>("G_ABD"#sign) $a, $b),
    (ite (less $a, $b), (bvsub $b, $a), (bvsub $a, $b))>;
  def G_#sign#CMP_Meaning : Meaning<(!cast<Opcode>("G_"#sign#"CMP") $a, $b),
    (ite (less $a, $b), -1, (zext (type_at 0), (less $b, $a)))>;

  defvar quotient = !if(signed, bvsdiv, bvudiv);
  defvar remainder = !if(signed, bvsrem, bvurem);
  defvar isLowest = (bveq $a, (bvnot (bvlshr (bv $a, -1), 1)));
  defvar nonzero = (assume (bvne $b, 0), "division by zero");
  defvar divisible = !if(signed,
    (do nonzero, (assume (bvnot (bvand isLowest, (bveq $b, -1))), "a quotient overflows")),
    nonzero);
  def G_#sign#DIV_Meaning : Meaning<(!cast<Opcode>("G_"#sign#"DIV") $a, $b),
    (do divisible, (quotient $a, $b):$x,
        (choose (has_flag Exact), (SpecIf (bveq (remainder $a, $b), 0), $x), $x))>;
  def G_#sign#REM_Meaning
      : Meaning<(!cast<Opcode>("G_"#sign#"REM") $a, $b), (do divisible, (remainder $a, $b))>;
  def G_#sign#DIVREM_Meaning : Meaning<(!cast<Opcode>("G_"#sign#"DIVREM") $a, $b),
    (do divisible, (join (quotient $a, $b), (remainder $a, $b)))>;

  // Fixed point, with $scale bits of fraction.
  foreach name = ["MUL", "DIV"] in
    foreach saturating = ["", "SAT"] in {
      defvar opcode = "G_"#sign#name#"FIX"#saturating;
      def opcode#_Meaning : Meaning<(!cast<Opcode>(opcode) $a, $b, $scale),
        (do (exact $a):$x, (exact $b):$y,
            !if(!eq(name, "MUL"),
                (SpecRoughQuotient (bvmul $x, $y), (bvshl (bv $x, 1), $scale)),
                (do nonzero, (SpecRoughQuotient (bvshl $x, $scale), $y))):$z,
            !if(!empty(saturating), (SpecIf (fits $z, $a), (zext $a, $z)), (clamp $z, $a)))>;
    }

  defvar shiftDown = !if(signed, bvashr, bvlshr);
  // The field must have bits, and lie within the value.
  def G_#sign#BFX_Meaning : Meaning<(!cast<Opcode>("G_"#sign#"BFX") $a, $offset, $width),
    (do (SpecWider (SpecCount $width), 1):$count,
        (zext $count, $width):$size, (bvadd (zext $count, $offset), $size):$end,
        (bv $count, (size_of $a)):$all,
        (SpecIf (bvand (bvne $size, 0), (bvule $end, $all)),
                (shiftDown (bvshl $a, (bvsub $all, $end)), (bvsub $all, $size))))>;
}

// `nuw` and `nsw` make a result that wraps undefined.
class SpecWrapping<dag pattern, dag result, dag unsignedResult, dag signedResult>
    : Meaning<pattern,
  (do result:$x,
      (choose (has_flag Nuw), (SpecIf (SpecFitsUnsigned unsignedResult, $x), $x), $x):$y,
      (choose (has_flag Nsw), (SpecIf (SpecFitsSigned signedResult, $x), $y), $y))>;

foreach name = ["ADD", "SUB", "MUL"] in {
  defvar op = !cast<Primitive>("bv"#!tolower(name));
  def G_#name#_Meaning : SpecWrapping<(!cast<Opcode>("G_"#name) $a, $b), (op $a, $b),
    (op (SpecExactU $a), (SpecExactU $b)), (op (SpecExactS $a), (SpecExactS $b))>;
}
def G_SHL_Meaning : SpecWrapping<(G_SHL $a, $n),
  (SpecIf (SpecIsBelow $n, (size_of $a)), (bvshl $a, $n)),
  (bvshl (SpecExactU $a), $n), (bvshl (SpecExactS $a), $n)>;
def G_TRUNC_Meaning : SpecWrapping<(G_TRUNC $a), (zext (type_at 0), $a), (do $a), (do $a)>;

def G_TRUNC_SSAT_S_Meaning : Meaning<(G_TRUNC_SSAT_S $a), (SpecClampSigned $a, (type_at 0))>;
def G_TRUNC_SSAT_U_Meaning : Meaning<(G_TRUNC_SSAT_U $a), (SpecClampUnsigned $a, (type_at 0))>;
def G_TRUNC_USAT_U_Meaning
    : Meaning<(G_TRUNC_USAT_U $a), (SpecClampUnsigned (SpecExactU $a), (type_at 0))>;
def G_ABS_Meaning : Meaning<(G_ABS $a), (ite (SpecSign $a), (bvsub 0, $a), $a)>;

// Bits.
def G_AND_Meaning : Meaning<(G_AND $a, $b), (bvand $a, $b)>;
def G_XOR_Meaning : Meaning<(G_XOR $a, $b), (bvxor $a, $b)>;
def G_OR_Meaning : Meaning<(G_OR $a, $b),
  (do (bvor $a, $b):$x, (choose (has_flag Disjoint), (SpecIf (bveq (bvand $a, $b), 0), $x), $x))>;

foreach name = ["LSHR", "ASHR"] in
  def G_#name#_Meaning : Meaning<(!cast<Opcode>("G_"#name) $a, $n),
    (do (SpecIf (SpecIsBelow $n, (size_of $a)), (!cast<Primitive>("bv"#!tolower(name)) $a, $n)):$x,
        (choose (has_flag Exact), (SpecIf (bveq (bvshl $x, $n), $a), $x), $x))>;

def G_FSHL_Meaning : Meaning<(G_FSHL $high, $low, $n),
  (extract $low, (bvshl (concat $low, $high), (bvurem (SpecCount $n), (size_of $low))),
           (size_of $low))>;
def G_FSHR_Meaning : Meaning<(G_FSHR $high, $low, $n),
  (zext $low, (bvlshr (concat $low, $high), (bvurem (SpecCount $n), (size_of $low))))>;
def G_ROTL_Meaning : Meaning<(G_ROTL $a, $n), (G_FSHL $a, $a, $n)>;
def G_ROTR_Meaning : Meaning<(G_ROTR $a, $n), (G_FSHR $a, $a, $n)>;

foreach name = ["CTLZ", "CTTZ"] in {
  defvar count = (zext (type_at 0), !if(!eq(name, "CTLZ"), (bvclz $a), (bvctz $a)));
  def G_#name#_Meaning : Meaning<(!cast<Opcode>("G_"#name) $a), count>;
  def G_#name#_ZERO_UNDEF_Meaning
      : Meaning<(!cast<Opcode>("G_"#name#"_ZERO_UNDEF") $a), (SpecIf (bvne $a, 0), count)>;
}
def G_CTPOP_Meaning : Meaning<(G_CTPOP $a), (zext (type_at 0), (bvpopcount $a))>;

def SpecReversed : Function<(ins value:$x, integer:$size),
  (concat (repeat (div (size_of $x), $size):$i,
            (extract (scalar $size), $x, (sub (size_of $x), (mul (add $i, 1), $size)))))>;
def G_BSWAP_Meaning : Meaning<(G_BSWAP $a), (SpecReversed $a, 8)>;
def G_BITREVERSE_Meaning : Meaning<(G_BITREVERSE $a), (SpecReversed $a, 1)>;

// A comparison yields 0 or 1, whatever its type.
def G_ICMP_Meaning : Meaning<(G_ICMP $relation, $a, $b),
  (zext (type_at 0), !foldl((bveq $a, $b),
    [(ICMP_NE (bvne $a, $b)), (ICMP_ULT (bvult $a, $b)), (ICMP_ULE (bvule $a, $b)),
     (ICMP_UGT (bvult $b, $a)), (ICMP_UGE (bvule $b, $a)), (ICMP_SLT (bvslt $a, $b)),
     (ICMP_SLE (bvsle $a, $b)), (ICMP_SGT (bvslt $b, $a)), (ICMP_SGE (bvsle $b, $a))],
    otherwise, case,
    (choose (eq $relation, !getdagop<Predicate>(case)), !getdagarg<dag>(case, 0), otherwise)))>;
def G_SELECT_Meaning : Meaning<(G_SELECT $test, $a, $b), (ite (bvne $test, 0), $a, $b)>;

#endif
