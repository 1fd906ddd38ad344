// The types of values before selection, as MIR has them. A scalar is only bits: the opcode decides
// whether they are an integer or a float.

#ifndef PRELUDE_TYPES
#define PRELUDE_TYPES

// What gives a Signature types: a TypeTest, or a TypeChange (see expressions.td).
class TypeSource;

// What a value's type is tested against: one Type, or a TypeSet.
class TypeTest : TypeSource;

class Type : TypeTest;

// sN.
class ScalarType<int size> : Type {
  int Size = size;
}

// pN. A target defines one for each address space, which is how the size of `p1` in MIR is known.
//
//   [PointerType.p1]
//   address_space = 1
//   size = 64
class PointerType<int addressSpace, int size> : Type {
  int AddressSpace = addressSpace;
  int Size = size;
  // One address may mean another place in each lane, so a load through it is never uniform.
  bit PerLane = false;
}

// <N x T>, of two or more scalars or pointers.
class VectorType<int count, Type element> : Type {
  int Count = count;
  Type Element = element;
}

// Types that a target's tables must have a verdict on. Checks that go through "all types" go through
// those of every TypeUniverse.
class TypeUniverse<list<Type> types> {
  list<Type> Types = types;
}

foreach size = [1, 8, 16, 32, 64, 96, 128, 256, 512, 1024] in
  def s#size : ScalarType<size>;

foreach count = [2, 3, 4, 8, 16, 32] in
  foreach element = [s8, s16, s32, s64] in
    def v#count#element : VectorType<count, element>;

#endif
