// What opcodes compute.
//
//   def G_ABS_Meaning : Meaning<(G_ABS $a), (ite (bvslt $a, 0), (bvsub 0, $a), $a)>;
//
// An opcode has at most one meaning. Its pattern only names the inputs. Its body is an expression
// (see expressions.td) that yields one value of the right size for each result. Types, immediates,
// flags and features are known as the body is evaluated, so `choose` and `repeat` may depend on
// them; what depends on a value needs `ite`. The body computes with the primitives below, and with
// other opcodes that have meanings: (G_ADD $a, $b), (s32 7).
//
// The meaning of an elementwise opcode speaks of one element, and so does its `type_at`.
//
// A value is a row of bits, with element 0 of a vector lowest. Any of them may be undefined, which
// also stands for poison. A primitive's bit is undefined if it may depend on one that is.

#ifndef PRELUDE_MEANINGS
#define PRELUDE_MEANINGS

include "prelude/rules.td"

class Meaning<dag pattern, dag body> : Rule<pattern, body>;

// Only meanings, and the functions that they call, may use primitives. Below, t is a type (or a
// value, for its type), c is one bit, and i is an integer. The operands a, b and d have one size,
// and the result has a's type. If one of them is a value, the others may be integers, or texts that
// spell floats: (bvadd $x, 1), (fp_mul $x, "0.5"). The float primitives take no integers for them.
class Primitive;

// Making and regrouping bits.
def bv : Primitive;         // (bv t, i)           i, cut to t's size
def undefined : Primitive;  // (undefined t)
def cast : Primitive;       // (cast t, x)         the same bits as a t
def zext : Primitive;       // (zext t, x)         x, extended with zeros or cut to t's size
def sext : Primitive;       // (sext t, x)         likewise with its sign
def extract : Primitive;    // (extract t, x, i)   the t that starts at bit i
def concat : Primitive;     // (concat x, ...)     values and lists of them, the first lowest
def ite : Primitive;        // (ite c, a, b)       a if c is 1, else b; both are computed

// Integers, modulo 2 to their size.
def bvadd : Primitive;      // (bvadd a, b), as are the next nine
def bvsub : Primitive;
def bvmul : Primitive;
def bvudiv : Primitive;     // These four round towards zero, and are undefined if b is 0.
def bvurem : Primitive;
def bvsdiv : Primitive;
def bvsrem : Primitive;
def bvand : Primitive;
def bvor : Primitive;
def bvxor : Primitive;
def bvnot : Primitive;      // (bvnot a), as are the next three
def bvclz : Primitive;      // Its leading zeros: its size if it is 0.
def bvctz : Primitive;      // Its trailing zeros, likewise.
def bvpopcount : Primitive;
def bvshl : Primitive;      // (bvshl a, x)        x is an integer or a value of any size and amount
def bvlshr : Primitive;
def bvashr : Primitive;
def bveq : Primitive;       // (bveq a, b)         one bit, as are the next five
def bvne : Primitive;
def bvult : Primitive;
def bvule : Primitive;
def bvslt : Primitive;
def bvsle : Primitive;

// IEEE 754 numbers of 16, 32 or 64 bits. These round to nearest even and keep denormals. A NaN that
// they yield has an undefined sign and payload, and is known to be quiet unless an input signals.
// A mode is "even", "away", "zero", "up" or "down".
def fp_add : Primitive;      // (fp_add a, b), as are the next four
def fp_sub : Primitive;
def fp_mul : Primitive;
def fp_div : Primitive;
def fp_rem : Primitive;      // With a's sign, as C's fmod.
def fp_fma : Primitive;      // (fp_fma a, b, d)         a * b + d, rounded once
def fp_sqrt : Primitive;     // (fp_sqrt a)
def fp_scale : Primitive;    // (fp_scale a, x)          a * 2^x, for a signed x of any size
def fp_fma_scaled : Primitive; // (fp_fma_scaled a, b, d, x)  (a * b + d) * 2^x, rounded once
def fp_exponent : Primitive; // (fp_exponent a)          the s32 e for which 0.5 <= |a| / 2^e < 1;
                             //                          0 for a zero, an infinity or a NaN
def fp_round : Primitive;    // (fp_round a, mode)       to a whole number
def fp_convert : Primitive;  // (fp_convert t, a, mode)
def fp_from_int : Primitive; // (fp_from_int t, x)       of a signed x
def fp_to_int : Primitive;   // (fp_to_int t, a)         the signed t nearest to a's whole part; 0
                             //                          for a NaN
def fp_eq : Primitive;       // (fp_eq a, b)             one bit, which is 0 if either is a NaN
def fp_lt : Primitive;       // (fp_lt a, b)             likewise
def fp_is_nan : Primitive;   // (fp_is_nan a)

// (flush_input a) is a, but a zero of its sign if it is denormal and the machine's mode says that
// such inputs of its size are flushed.
def flush_input : Primitive;
def flush_output : Primitive;

// Approximations. (fp_exp a) and the rest are computed in 64 bits, to within about an ulp of those.
foreach name = ["exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "tan", "asin", "acos",
                "atan", "sinh", "cosh", "tanh"] in
  def fp_#name : Primitive;
def fp_pow : Primitive;      // (fp_pow a, b)
def fp_atan2 : Primitive;    // (fp_atan2 a, b)
def approximate : Primitive; // (approximate a, i)       the machine may move a normal a by i ulps

// Memory, which is little-endian. An address is a pointer, whose type tells the address space. An
// access covers whole bytes, and a store leaves the spare bits zero. Lanes take turns at a whole
// meaning, so a load and a store make an atomic update.
def load : Primitive;        // (load t, address)
def load_if : Primitive;     // (load_if c, t, address)     undefined, with no access, unless c
def store : Primitive;       // (store x, address)
def store_if : Primitive;    // (store_if c, x, address)
def copy_memory : Primitive; // (copy_memory to, from, x)   x bytes, which may overlap
def fill_memory : Primitive; // (fill_memory to, byte, x)

// Lanes. A mask is an s64 with a bit for each.
def lane_id : Primitive;      // (lane_id)           an s32
def lane_count : Primitive;   // (lane_count)        an s32
def ballot : Primitive;       // (ballot c)          the mask of the active lanes in which c is 1
def read_lane : Primitive;    // (read_lane a, x)    a in lane x, even an inactive one; undefined if
                              //                     there is none

// The rest of the machine.
def read_state : Primitive;  // (read_state t, "name")   such as a mode register
def write_state : Primitive; // (write_state "name", x)
def assume : Primitive;      // (assume c, "what")       unless c, the behaviour is undefined

// What opcodes share. The functions in meanings/ serve no rule that rewrites, so that a mistake in
// one cannot hide the same mistake in the other.
include "prelude/meanings/common.td"

#endif
