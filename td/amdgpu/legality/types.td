// The sets of types and the conditions that legality steps, bank rules and rules share.

#ifndef AMDGPU_TYPES
#define AMDGPU_TYPES

include "prelude/limbs.td"

// Any value but a lane mask lives packed in as many 32-bit registers as it needs.
def OneRegister : TypeSet<(le (size_of $type), 32)>;
def Size32 : TypeSet<(eq (size_of $type), 32)>;
def Size64 : TypeSet<(eq (size_of $type), 64)>;
def Halves : TypeSet<(is (element_of $type), s16)>;

// Whole registers, with elements from a half to a pair.
def RegisterType : TypeSet<(and (is $type, WholeLimbs),
                                (eq (rem 64, (size_of (element_of $type))), 0),
                                (ge (size_of (element_of $type)), 16))>;

// The address spaces that global instructions reach.
def GlobalPointer : TypeSet<(or (is $type, p1), (is $type, p4))>;

// Pointers into anything but flat, global, local and private memory.
def OtherPointer : TypeSet<
  (not (or (is $type, p0), (is $type, GlobalPointer), (is $type, p3), (is $type, p5)))>;

// The scalar unit can do the root's work. A uniform value that is in a VGPR anyway stays there,
// which is cheaper than reading it back.
def Uniform : Condition<(and (is_uniform), (inputs_in Sgpr))>;

#endif
