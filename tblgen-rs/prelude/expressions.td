// The expressions that conditions and the bodies of rules are written in.
//
//   7   "text"   s32   SCC     an integer, a text, a type, a physical register
//   ICMP_ULT   Afn             a comparison's predicate, an instruction's flag
//   Feature                    whether the feature is on
//   $x                         what the name is bound to
//   EXPR:$x                    EXPR, which also binds $x until the enclosing `do` ends
//   (G_ADD $a, $b)             builds the instruction and yields its results
//   (s32 (G_ZEXT $a))          the same, for a result whose type the inputs do not settle
//   (s32 7)   (s64 "0.5")      builds a G_CONSTANT, a G_FCONSTANT; of a vector type, in each element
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
def relation : Kind; // a comparison's predicate
def symbol : Kind;   // an operand that rules only pass on, such as a global or a block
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

// A type computed from $type, which a legality step changes that type to.
class TypeChange<dag to> : Function<(ins type:$type), to>, TypeSource;

// What a comparison tests. FCMP_O* fail on a NaN, and FCMP_U* hold.
class Predicate;
foreach name = ["EQ", "NE", "UGT", "UGE", "ULT", "ULE", "SGT", "SGE", "SLT", "SLE"] in
  def ICMP_#name : Predicate;
foreach name = ["FALSE", "OEQ", "OGT", "OGE", "OLT", "OLE", "ONE", "ORD", "UNO", "UEQ", "UGT",
                "UGE", "ULT", "ULE", "UNE", "TRUE"] in
  def FCMP_#name : Predicate;

// A promise or a licence that MIR writes before an opcode. The first eight are about floats.
class Flag;
foreach name = ["Nnan", "Ninf", "Nsz", "Arcp", "Contract", "Afn", "Reassoc", "NoFpExcept", "Nuw",
                "Nsw", "Exact", "Disjoint", "Inbounds"] in
  def ""#name : Flag;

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
def max : Builtin;           // (max a, b)
def shr : Builtin;           // (shr a, b)          rounded down
def bit_and : Builtin;       // (bit_and a, b)      in two's complement, as are the next two
def bit_or : Builtin;
def bit_xor : Builtin;
def log2 : Builtin;          // (log2 a)            rounded down
def lowest_bit : Builtin;    // (lowest_bit a)      the largest power of two that divides a
def float_bits : Builtin;    // (float_bits t, "1.5")  the IEEE number of t's element size that is
                             //                     nearest to "1e-3", "0x1.8p+4", "-inf" or "nan"

// Conditions.                  (and c, ...)        stops at the first that fails
def or : Builtin;            // (or c, ...)         stops at the first that holds
def not : Builtin;           // (not c)
def eq : Builtin;            // (eq a, b)           of two things of one kind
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

// The root. Sizes and alignments are in bits. If it has several accesses, as a copy of memory does,
// these tell the least alignment, and whether any is volatile.
def mem_size : Builtin;         // (mem_size)       of its memory access, as are the next five
def mem_type : Builtin;
def mem_align : Builtin;
def mem_is_atomic : Builtin;
def mem_is_volatile : Builtin;
def mem_is_invariant : Builtin;
def mem_has_flag : Builtin;     // (mem_has_flag "name")  its access has this flag of the target's
def has_flag : Builtin;         // (has_flag FLAG)
def results : Builtin;          // (results)        its results, for their types and their uses
def root_imm : Builtin;         // (root_imm i)     its input i, which is an immediate
def root_intrinsic : Builtin;   // (root_intrinsic) the symbol that names it, if it is an intrinsic
def setting : Builtin;          // (setting "name", default)  an integer that the backend knows about
                                //                  the function, such as its floating-point mode
def is_uniform : Builtin;       // (is_uniform)     it does the same in every lane; for bank rules
def inputs_in : Builtin;        // (inputs_in BANK) every value that it reads is in the bank
def input_in : Builtin;         // (input_in 1, BANK) that one of them is, counted from 0

// What is known about a value.
def leading_zeros : Builtin; // (leading_zeros v, n)  at least its highest n bits are zero
def sign_bits : Builtin;     // (sign_bits v, n)      at least its highest n bits are equal
def trailing_zeros : Builtin; // (trailing_zeros v, n)  at least its lowest n bits are zero
def made_with : Builtin;     // (made_with v, FLAG)   the instruction that makes it has the flag
def whole_of : Builtin;      // (whole_of v)          what it was unmerged from; else v itself
def piece_index : Builtin;   // (piece_index v)       which piece of that it is, counted from 0
def known_zeros : Builtin;   // (known_zeros v)       the mask of those of its lowest 127 bits that
def known_ones : Builtin;    // (known_ones v)        are known to be zero, and to be one
def is_constant : Builtin;   // (is_constant v)       it is an integer constant, also through copies
def constant_of : Builtin;   // (constant_of v)       that constant, read as signed
def use_count : Builtin;     // (use_count v)         how many operands read it
def read_as_signed : Builtin;   // (read_as_signed v)    a G_SEXT or a G_SEXT_INREG reads it
def read_as_unsigned : Builtin; // (read_as_unsigned v)  a G_ZEXT or a G_AND reads it

// Lists of values. A list among the inputs of a variadic opcode stands for its items. The
// list that `variable_ops` matches may also hold immediates and symbols.
def join : Builtin;          // (join x, ...)       values and lists, as one list
def operands : Builtin;      // (operands x, ...)   likewise, with immediates, registers and symbols
def length : Builtin;        // (length list)
def at : Builtin;            // (at list, i)        counted from 0
def imm_at : Builtin;        // (imm_at list, i)    an item that is an immediate
def is_immediate : Builtin;  // (is_immediate v)    an immediate stands in this value's place
def slice : Builtin;         // (slice list, i, n)  n items, from item i on
def no_register : Builtin;   // (no_register)       stands among `variable_ops` for an absent value
def mask_at : Builtin;       // (mask_at mask, i)   entry i of a shuffle mask; -1 if undefined

// Steps.
def do : Builtin;            // (do step, ...)           each in turn; yields the last
def choose : Builtin;        // (choose c, yes, no)      evaluates only the arm that it yields
def match : Builtin;         // (match s, [A, B], x, [C], y, ...)  likewise, the arm after the list
                             //                          that holds the intrinsic which s names
def repeat : Builtin;        // (repeat n:$i, step, ...) `do` for $i from 0 to n - 1; joins them
def unpack : Builtin;        // (unpack $x, $y, list)    binds a name to each item
def assign : Builtin;        // (assign $x, new)         changes what a bound name means
def require : Builtin;       // (require c, "reason")    refuses the function unless c holds

// Building. A G_UNMERGE_VALUES has as many results as fit its input. One that would have a single
// result yields its input, and so does a merge of a single piece. A target's own instruction
// that is built before selection gets its register classes and implicit operands at once.
def as : Builtin;            // (as t, ..., X)      like (s32 X), with computed or several types
def one_of : Builtin;        // (one_of i, [A, B, ...], x, ...)  builds the target's instruction i of
                             //                     these, with all of its inputs; lists stand for
                             //                     their items
def part : Builtin;          // (part offset, size, X)  X makes this part of the root's access, whose
                             //                     size may be a type; without `part`, all of it
def constant_access : Builtin; // (constant_access t, align, X)  X loads a t that is always there and
                             //                     never changes, whatever the root does
def keep_flags : Builtin;    // (keep_flags X)      what X builds has the root's flags about floats
def with_flag : Builtin;     // (with_flag FLAG, X) what X builds has this flag
def write : Builtin;         // (write REG, v)      copies v to a physical register; a terminator that
                             //                     has just made v writes it there itself

#endif
