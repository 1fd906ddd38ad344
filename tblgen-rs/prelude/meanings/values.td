// The meanings of the generic opcodes that make, regroup and pick values, and of reductions.

#ifndef PRELUDE_MEANINGS_VALUES
#define PRELUDE_MEANINGS_VALUES

include "prelude/meanings.td"

def SpecSplat : Function<(ins type:$type, value:$x),
  (concat (repeat (count_of $type):$i, (zext (element_of $type), $x)))>;

// $x with $piece in the place of the bits from $offset on.
def SpecInsert : Function<(ins value:$x, value:$piece, integer:$offset),
  (do (add $offset, (size_of $piece)):$end, (sub (size_of $x), $end):$rest,
      (concat (choose (gt $offset, 0), (extract (scalar $offset), $x, 0), (join)),
              $piece,
              (choose (gt $rest, 0), (extract (scalar $rest), $x, $end), (join))))>;

foreach name = ["G_IMPLICIT_DEF", "IMPLICIT_DEF"] in
  def name#_Meaning : Meaning<(!cast<Opcode>(name)), (undefined (type_at 0))>;
foreach name = ["G_CONSTANT", "G_FCONSTANT"] in
  def name#_Meaning : Meaning<(!cast<Opcode>(name) $bits),
    (SpecSplat (type_at 0), (bv (element_of (type_at 0)), $bits))>;

// An undefined bit has one concrete setting already, so freezing changes nothing. The bit stays
// undefined, since another correct program may give it the other.
foreach name = ["G_FREEZE", "G_CONSTANT_FOLD_BARRIER", "G_BITCAST"] in
  def name#_Meaning : Meaning<(!cast<Opcode>(name) $a), (do $a)>;

// An element of which the assertion is false is undefined.
class SpecAssertion<Opcode opcode, dag holds> : Meaning<(opcode $a, $n),
  (concat (repeat (count_of $a):$i, (SpecElement $a, $i):$x, (SpecIf holds, $x)))>;
def G_ASSERT_ZEXT_Meaning : SpecAssertion<G_ASSERT_ZEXT, (SpecFitsUnsigned $x, (scalar $n))>;
def G_ASSERT_SEXT_Meaning : SpecAssertion<G_ASSERT_SEXT, (SpecFitsSigned $x, (scalar $n))>;
def G_ASSERT_ALIGN_Meaning : SpecAssertion<G_ASSERT_ALIGN, (bveq (bvand $x, (sub $n, 1)), 0)>;

def G_ANYEXT_Meaning : Meaning<(G_ANYEXT $a), (SpecAnyExt (type_at 0), $a)>;
def G_SEXT_Meaning : Meaning<(G_SEXT $a), (sext (type_at 0), $a)>;
foreach name = ["G_ZEXT", "G_PTRTOINT", "G_INTTOPTR"] in
  def name#_Meaning : Meaning<(!cast<Opcode>(name) $a), (zext (type_at 0), $a)>;
def G_SEXT_INREG_Meaning : Meaning<(G_SEXT_INREG $a, $size), (sext $a, (zext (scalar $size), $a))>;

foreach name = ["G_MERGE_VALUES", "G_BUILD_VECTOR", "G_CONCAT_VECTORS"] in
  def name#_Meaning : Meaning<(!cast<Opcode>(name) $pieces), (concat $pieces)>;
def G_BUILD_VECTOR_TRUNC_Meaning : Meaning<(G_BUILD_VECTOR_TRUNC $pieces),
  (concat (repeat (length $pieces):$i, (zext (element_of (type_at 0)), (at $pieces, $i))))>;
def G_SPLAT_VECTOR_Meaning : Meaning<(G_SPLAT_VECTOR $x), (SpecSplat (type_at 0), $x)>;
def G_UNMERGE_VALUES_Meaning : Meaning<(G_UNMERGE_VALUES $a),
  (do (size_of (type_at 0)):$size,
      (require (eq (rem (size_of $a), $size), 0), "the pieces do not add up"),
      (repeat (div (size_of $a), $size):$i, (extract (type_at 0), $a, (mul $i, $size))))>;

def G_EXTRACT_Meaning : Meaning<(G_EXTRACT $a, $offset), (extract (type_at 0), $a, $offset)>;
def G_INSERT_Meaning : Meaning<(G_INSERT $a, $piece, $offset), (SpecInsert $a, $piece, $offset)>;
def G_EXTRACT_SUBVECTOR_Meaning : Meaning<(G_EXTRACT_SUBVECTOR $a, $index),
  (extract (type_at 0), $a, (mul $index, (size_of (element_of $a))))>;
def G_INSERT_SUBVECTOR_Meaning : Meaning<(G_INSERT_SUBVECTOR $a, $piece, $index),
  (SpecInsert $a, $piece, (mul $index, (size_of (element_of $a))))>;

def G_EXTRACT_VECTOR_ELT_Meaning : Meaning<(G_EXTRACT_VECTOR_ELT $a, $index),
  (do (element_of $a):$each,
      (zext $each, (bvlshr $a, (bvmul (SpecCount $index), (size_of $each)))):$x,
      (SpecAnyExt (type_at 0), (SpecIf (SpecIsBelow $index, (count_of $a)), $x)))>;
def G_INSERT_VECTOR_ELT_Meaning : Meaning<(G_INSERT_VECTOR_ELT $a, $x, $index),
  (do (SpecCount $index):$at, (zext (element_of $a), $x):$new,
      (SpecIf (SpecIsBelow $index, (count_of $a)),
        (concat (repeat (count_of $a):$i, (ite (bveq $at, $i), $new, (SpecElement $a, $i))))))>;

def G_SHUFFLE_VECTOR_Meaning : Meaning<(G_SHUFFLE_VECTOR $a, $b, $mask),
  (concat (repeat (count_of (type_at 0)):$i,
    (mask_at $mask, $i):$from,
    (choose (lt $from, 0), (undefined (element_of $a)),
    (choose (lt $from, (count_of $a)), (SpecElement $a, $from),
            (SpecElement $b, (sub $from, (count_of $a)))))))>;

// From the last element back, each chosen one pushes the others up, and displaces one of $rest.
def G_VECTOR_COMPRESS_Meaning : Meaning<(G_VECTOR_COMPRESS $a, $mask, $rest),
  (do (size_of (element_of $a)):$size, (bv $a, 0):$chosen, (bv $a, -1):$free,
      (repeat (count_of $a):$back,
        (sub (sub (count_of $a), 1), $back):$i,
        (bvne (SpecElement $mask, $i), 0):$test,
        (assign $chosen,
          (ite $test, (bvor (bvshl $chosen, $size), (zext $a, (SpecElement $a, $i))), $chosen)),
        (assign $free, (ite $test, (bvshl $free, $size), $free))),
      (bvor $chosen, (bvand $rest, $free)))>;

// $start combined with each element of $a from number $first on, in order.
class SpecFold<Opcode opcode, int first, dag start> {
  dag Body = (do start:$all,
    (repeat (sub (count_of $a), first):$i,
      (assign $all, (keep_flags (opcode $all, (SpecElement $a, (add $i, first)))))),
    $all);
}

foreach name = ["ADD", "MUL", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX", "FMIN", "FMAX",
                "FMINIMUM", "FMAXIMUM"] in {
  defvar step = !cast<Opcode>("G_"#name#!if(!or(!eq(name, "FMIN"), !eq(name, "FMAX")), "NUM", ""));
  def G_VECREDUCE_#name#_Meaning : Meaning<(!cast<Opcode>("G_VECREDUCE_"#name) $a),
    (SpecAnyExt (type_at 0), SpecFold<step, 1, (SpecElement $a, 0)>.Body)>;
}
foreach name = ["FADD", "FMUL"] in {
  defvar step = !cast<Opcode>("G_"#name);
  def G_VECREDUCE_SEQ_#name#_Meaning : Meaning<(!cast<Opcode>("G_VECREDUCE_SEQ_"#name) $start, $a),
    SpecFold<step, 0, (do $start)>.Body>;
  // Any order will do, and another may round differently.
  def G_VECREDUCE_#name#_Meaning : Meaning<(!cast<Opcode>("G_VECREDUCE_"#name) $a),
    (approximate SpecFold<step, 1, (SpecElement $a, 0)>.Body, 0)>;
}

#endif
