// The expressions that conditions and the bodies of rules are written in.
//
//   7   "text"   s32   SCC     an integer, a text, a type, a physical register
//   Feature                    whether the feature is on
//   $x                         what the name is bound to
//   EXPR:$x                    EXPR, which also binds $x until the enclosing `do` ends
//   (G_ADD $a, $b)             builds the instruction and yields its results
//   (s32 (G_ZEXT $a))          the same, for a result whose type the inputs do not settle
//   (s32 7)                    builds a G_CONSTANT
//   (Name $a, 7)               calls a Function or a Hook
//   (add $i, 1)                applies one of the operators below
//
// Arguments are evaluated from left to right. Integers are exact; they are cut to a type's size
// only where they become a constant. "The root" is the instruction being asked about or replaced.

#ifndef PRELUDE_EXPRESSIONS
#define PRELUDE_EXPRESSIONS

include "prelude/instructions.td"
include "prelude/types.td"

// What an expression yields. A value will do where values are wanted, and stands for its type
// where a type is.
class Kind;
def integer : Kind;
def boolean : Kind;
def text : Kind;
def type : Kind;
def register : Kind; // a physical register
def value : Kind;    // a value of the program
def values : Kind;   // a list of those

// A named expression: a condition, a computation, or a sub-rule that builds instructions. It sees
// only its parameters and the root, and may not call itself.
//
//   def Twice : Function<(ins value:$x), (G_ADD $x, $x)>;
class Function<dag params, dag body> {
  dag Params = params;
  dag Body = body;
}

// A condition on the root, used as (Name).
class Condition<dag condition> : Function<(ins), condition>;

// The types for which a condition on $type holds. It stands wherever a type is tested.
class TypeSet<dag condition> : Function<(ins type:$type), condition>, TypeTest;

// What the language cannot say. Each hook becomes a method of the generated trait `Hooks`, which
// the backend must implement. Conditions may not call hooks.
class Hook<Kind result, dag params, string doc> {
  Kind Result = result;
  dag Params = params;
  string Doc = doc;
  // The instructions that it may build.
  list<Opcode> Builds = [];
}

class Builtin;

// Integers. `add`, `sub`, `shl` and `and` are defined with the register sets, which share them.
//                              (add a, b)  (sub a, b)  (shl a, b)
def mul : Builtin;           // (mul a, b)
def div : Builtin;           // (div a, b)          rounded down, for a positive b
def rem : Builtin;           // (rem a, b)          never negative
def min : Builtin;           // (min a, b)
def log2 : Builtin;          // (log2 a)            rounded down
def lowest_bit : Builtin;    // (lowest_bit a)      the largest power of two that divides a

// Conditions.                  (and c, ...)        stops at the first that fails
def or : Builtin;            // (or c, ...)         stops at the first that holds
def not : Builtin;           // (not c)
def eq : Builtin;            // (eq a, b)           of two integers, types or values
def ne : Builtin;            // (ne a, b)
def lt : Builtin;            // (lt a, b)           of two integers, as are the next three
def le : Builtin;
def gt : Builtin;
def ge : Builtin;
def is : Builtin;            // (is x, TEST)        x has this Type, is in this TypeSet or bank

// Types. Sizes are in bits.
def type_at : Builtin;       // (type_at i)         the root's type at type index i
def type_of : Builtin;       // (type_of v)
def scalar : Builtin;        // (scalar size)
def vector : Builtin;        // (vector n, t)       n of t's elements; the element if n is 1
def size_of : Builtin;       // (size_of t)
def element_of : Builtin;    // (element_of t)      t itself unless it is a vector
def count_of : Builtin;      // (count_of t)        its elements: 1 unless it is a vector
def is_pointer : Builtin;    // (is_pointer t)

// The root. Sizes and alignments are in bits.
def mem_size : Builtin;         // (mem_size)       of its memory access, as are the next four
def mem_align : Builtin;
def mem_is_atomic : Builtin;
def mem_is_volatile : Builtin;
def mem_is_invariant : Builtin;
def mem_has_flag : Builtin;     // (mem_has_flag "name")  its access has this flag of the target's
def is_uniform : Builtin;       // (is_uniform)     it does the same in every lane; for bank rules
def inputs_in : Builtin;        // (inputs_in BANK) every value that it reads is in the bank

// What is known about a value.
def leading_zeros : Builtin; // (leading_zeros v, n)  at least its highest n bits are zero
def sign_bits : Builtin;     // (sign_bits v, n)      at least its highest n bits are equal

// Lists of values. A list among the inputs of a variadic opcode stands for its items.
def join : Builtin;          // (join x, ...)       values and lists, as one list
def length : Builtin;        // (length list)
def at : Builtin;            // (at list, i)        counted from 0
def mask_at : Builtin;       // (mask_at mask, i)   entry i of a shuffle mask; -1 if undefined

// Steps.
def do : Builtin;            // (do step, ...)           each in turn; yields the last
def choose : Builtin;        // (choose c, yes, no)      evaluates only the arm that it yields
def repeat : Builtin;        // (repeat n:$i, step, ...) `do` for $i from 0 to n - 1; joins them
def unpack : Builtin;        // (unpack $x, $y, list)    binds a name to each item
def assign : Builtin;        // (assign $x, new)         changes what a bound name means

// Building. A G_UNMERGE_VALUES has as many results as fit its input. One that would have a single
// result yields its input, and so does a merge of a single piece.
def as : Builtin;            // (as t, ..., X)      like (s32 X), with computed or several types
def part : Builtin;          // (part offset, size, X)  X makes this part of the root's access;
                             //                         without `part` it makes all of it
def write : Builtin;         // (write REG, v)      copies v to a physical register

#endif
