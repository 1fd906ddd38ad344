// The sets of types and the conditions that legality steps, bank rules and rules share.

#ifndef AMDGPU_TYPES
#define AMDGPU_TYPES

include "prelude/limbs.td"

// Any value but a lane mask lives packed in as many 32-bit registers as it needs.
def OneRegister : TypeSet<(le (size_of $type), 32)>;
def Size32 : TypeSet<(eq (size_of $type), 32)>;
def Size64 : TypeSet<(eq (size_of $type), 64)>;
def Halves : TypeSet<(is (element_of $type), s16)>;

// Up to 32 whole registers, or half of one where instructions can name the halves.
def RegisterSize : TypeSet<
  (or (and (is $type, WholeLimbs), (le (size_of $type), 1024)),
      (and RealTrue16, (eq (size_of $type), 16)))>;

// What fills such registers with no element lying across a boundary between them, halves aside.
def RegisterType : TypeSet<
  (and (is $type, RegisterSize),
       (or (not (is $type, Vector)),
           (and (IsPowerOfTwo (ElementSize $type)),
                (ge (ElementSize $type), 16), (le (ElementSize $type), 256))))>;

// There are register tuples of 1 to 12, 16 and 32 registers.
def TupleLength : Function<(ins integer:$registers),
  (choose (le $registers, 12), $registers, (max (PowerOfTwoAbove $registers), 16))>;
def TupleSize : TypeSet<
  (and (is $type, WholeLimbs), (le (size_of $type), 1024),
       (eq (TupleLength (LimbCount $type)), (LimbCount $type)))>;

// The types that register classes list. A pointer counts as an integer of its size.
def RegisterClassType : TypeSet<
  (do (count_of $type):$count, (ElementSize $type):$element,
      (choose (eq $count, 1),
        (and (is $type, RegisterSize), (or (le $element, 256), (IsPowerOfTwo $element))),
        (or (and (eq $element, 16), (is $type, WholeLimbs), (or (le $count, 12), (eq $count, 16))),
            (and (eq $element, 32), (is $type, TupleSize)),
            (and (eq $element, 64), (or (le $count, 8), (eq $count, 16))),
            (and (eq $element, 128), (or (eq $count, 2), (eq $count, 4))))))>;

// A vector of an odd number of elements under 32 bits, other than lane masks, that leaves part of
// a register empty. OneMoreElement suits it.
def SmallOddVector : TypeSet<
  (and (is $type, Vector), (eq (rem (count_of $type), 2), 1),
       (gt (ElementSize $type), 1), (lt (ElementSize $type), 32), (not (is $type, WholeLimbs)))>;
def OddHalves : TypeSet<(and (is $type, Halves), (is $type, SmallOddVector))>;

def TupleOfIntegers : TypeSet<
  (and (is $type, Vector), (is $type, RegisterClassType),
       (or (is (element_of $type), s32), (is (element_of $type), s64)))>;

// Relative addressing reaches one register or a pair within a tuple.
def IndexableVector : TypeSet<
  (and (is $type, TupleSize), (or (eq (ElementSize $type), 32), (eq (ElementSize $type), 64)))>;

// A vector of small elements that a legal G_TRUNC makes from a tuple: one with an element in each
// register, or failing that in each half.
def TruncationSource : TypeChange<
  (choose (is (WithElementSize $type, 32), TupleSize),
    (WithElementSize $type, 32), (WithElementSize $type, 16))>;
def TruncatedTuple : TypeSet<
  (and (not (is $type, Halves)), (lt (size_of $type), 1024), (le (count_of $type), 64),
       (is (TruncationSource $type), RegisterType),
       (lt (size_of $type), (size_of (TruncationSource $type))))>;

// The root extends a scalar of several registers only to the end of the last.
def FillsLastRegister : Condition<
  (and (is (type_at 1), Scalar), (gt (size_of (type_at 1)), 32),
       (eq (size_of (type_at 0)), (RoundUp (size_of (type_at 1)), 32)))>;

// Whether G_EXTRACT and G_INSERT may name `piece` within `whole`.
def IsSubregister : Function<(ins type:$piece, type:$whole),
  (and (not (is $whole, Vector)), (is $whole, WholeLimbs), (eq (rem (size_of $piece), 16), 0),
       (not (and (is $piece, s16), (is $whole, Size32))))>;

// As many elements as fit in the smallest tuple that holds it.
def FillTuple : TypeChange<
  (vector (div (mul (TupleLength (LimbCount $type)), 32), (ElementSize $type)), $type)>;

// The address spaces that global instructions reach.
def GlobalPointer : TypeSet<(or (is $type, p1), (is $type, p4))>;

// The scalar unit can do the root's work. A uniform value that is in a VGPR anyway stays there,
// which is cheaper than reading it back.
def Uniform : Condition<(and (is_uniform), (inputs_in Sgpr))>;

#endif
