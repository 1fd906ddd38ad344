// The meanings of the generic opcodes on pointers and memory.

#ifndef PRELUDE_MEANINGS_MEMORY
#define PRELUDE_MEANINGS_MEMORY

include "prelude/meanings.td"

def G_PTR_ADD_Meaning : Meaning<(G_PTR_ADD $base, $offset), (bvadd $base, (sext $base, $offset))>;
// LLVM's legalizer extends a narrow mask with zeros.
def G_PTRMASK_Meaning : Meaning<(G_PTRMASK $base, $mask), (bvand $base, (zext $base, $mask))>;

// What the root's access reads. If that is no whole number of bytes, it is defined only if the
// spare bits are zero, as a store of that size leaves them.
def SpecLoaded : Function<(ins value:$address),
  (do (mem_type):$type, (rem (sub 0, (mem_size)), 8):$spare,
      (choose (eq $spare, 0), (load $type, $address),
        (do (load (SpecWider $type, $spare), $address):$bytes,
            (SpecIf (SpecFitsUnsigned $bytes, $type), (zext $type, $bytes)))))>;

// A plain load or store extends or cuts a vector as a whole, not element by element.
def G_LOAD_Meaning : Meaning<(G_LOAD $address), (SpecAnyExt (type_at 0), (SpecLoaded $address))>;
def G_STORE_Meaning : Meaning<(G_STORE $x, $address), (store (zext (mem_type), $x), $address)>;

foreach name = ["SEXT", "ZEXT"] in
  def G_#name#LOAD_Meaning : Meaning<(!cast<Opcode>("G_"#name#"LOAD") $address),
    (do (SpecLoaded $address):$x, (type_at 0):$type, (div (mem_size), (count_of $type)):$size,
        (concat (repeat (count_of $type):$i,
          (!cast<Primitive>(!tolower(name)) (element_of $type),
                                            (extract (scalar $size), $x, (mul $i, $size))))))>;

foreach name = ["LOAD", "SEXTLOAD", "ZEXTLOAD"] in
  def G_INDEXED_#name#_Meaning : Meaning<(!cast<Opcode>("G_INDEXED_"#name) $base, $offset, $before),
    (do (G_PTR_ADD $base, $offset):$moved,
        (join (as (type_at 0), (!cast<Opcode>("G_"#name) (choose (eq $before, 0), $base, $moved))),
              $moved))>;
def G_INDEXED_STORE_Meaning : Meaning<(G_INDEXED_STORE $x, $base, $offset, $before),
  (do (G_PTR_ADD $base, $offset):$moved, (G_STORE $x, (choose (eq $before, 0), $base, $moved)),
      $moved)>;

foreach name = ["G_MEMCPY", "G_MEMMOVE"] in
  def name#_Meaning
      : Meaning<(!cast<Opcode>(name) $to, $from, $size, ?), (copy_memory $to, $from, $size)>;
def G_MEMCPY_INLINE_Meaning
    : Meaning<(G_MEMCPY_INLINE $to, $from, $size), (copy_memory $to, $from, $size)>;
def G_MEMSET_Meaning : Meaning<(G_MEMSET $to, $byte, $size, ?), (fill_memory $to, $byte, $size)>;
def G_BZERO_Meaning : Meaning<(G_BZERO $to, $size, ?), (fill_memory $to, (bv s8, 0), $size)>;

// Memory is sequentially consistent and has no caches.
def G_FENCE_Meaning : Meaning<(G_FENCE ?, ?), (join)>;
def G_PREFETCH_Meaning : Meaning<(G_PREFETCH ?, ?, ?, ?), (join)>;

// Each stores `new`, which it computes from $old and $x, and yields $old.
class SpecAtomic<string name, dag new> : Meaning<(!cast<Opcode>("G_ATOMICRMW_"#name) $address, $x),
  (do (load $x, $address):$old, (store new, $address), $old)>;

foreach row = [["ADD", "ADD"], ["SUB", "SUB"], ["AND", "AND"], ["OR", "OR"], ["XOR", "XOR"],
               ["MIN", "SMIN"], ["MAX", "SMAX"], ["UMIN", "UMIN"], ["UMAX", "UMAX"],
               ["USUB_SAT", "USUBSAT"], ["FADD", "FADD"], ["FSUB", "FSUB"], ["FMIN", "FMINNUM"],
               ["FMAX", "FMAXNUM"], ["FMINIMUM", "FMINIMUM"], ["FMAXIMUM", "FMAXIMUM"]] in
  def G_ATOMICRMW_#row[0]#_Meaning : SpecAtomic<row[0], (!cast<Opcode>("G_"#row[1]) $old, $x)>;
def G_ATOMICRMW_XCHG_Meaning : SpecAtomic<"XCHG", (do $x)>;
def G_ATOMICRMW_NAND_Meaning : SpecAtomic<"NAND", (bvnot (bvand $old, $x))>;
def G_ATOMICRMW_UINC_WRAP_Meaning
    : SpecAtomic<"UINC_WRAP", (ite (bvult $old, $x), (bvadd $old, 1), 0)>;
def G_ATOMICRMW_UDEC_WRAP_Meaning
    : SpecAtomic<"UDEC_WRAP", (ite (bvor (bveq $old, 0), (bvult $x, $old)), $x, (bvsub $old, 1))>;
def G_ATOMICRMW_USUB_COND_Meaning
    : SpecAtomic<"USUB_COND", (ite (bvult $old, $x), $old, (bvsub $old, $x))>;

def G_ATOMIC_CMPXCHG_Meaning : Meaning<(G_ATOMIC_CMPXCHG $address, $expected, $x),
  (do (load $x, $address):$old, (store (ite (bveq $old, $expected), $x, $old), $address), $old)>;
def G_ATOMIC_CMPXCHG_WITH_SUCCESS_Meaning
    : Meaning<(G_ATOMIC_CMPXCHG_WITH_SUCCESS $address, $expected, $x),
  (do (G_ATOMIC_CMPXCHG $address, $expected, $x):$old,
      (join $old, (zext (type_at 1), (bveq $old, $expected))))>;

#endif
