// Registers, their parts, their classes and their banks.
//
// MIR spells registers, sub-register indices and classes as their records' names in lower case.

#ifndef PRELUDE_REGISTERS
#define PRELUDE_REGISTERS

include "prelude/features.td"

// Sets of registers are dags. A set is ordered, and holds a register once. Wherever a set is
// wanted, a register, a class, a RegisterTuples or a list of sets will do.
def add;        // (add A, B, ...)         the union, in order
def sub;        // (sub A, B, ...)         A without the others
def and;        // (and A, B)              those of A that are in B
def shl;        // (shl A, n)              A without its first n
def trunc;      // (trunc A, n)            the first n of A
def rotl;       // (rotl A, n)             A with its first n moved to the end
def rotr;       // (rotr A, n)             A with its last n moved to the front
def decimate;   // (decimate A, n)         every nth of A, from the first on
def interleave; // (interleave A, B, ...)  the first of each, then the second of each, and so on
def sequence;   // (sequence "R%u", 0, 7)  R0 to R7; a fourth argument is the stride

// The name of a part of a register: `size` bits from bit `offset` on. Either is -1 if it varies.
//
// A part of a part needs an index too, and so does a run of parts that is a register itself. Those
// that no description declares are inferred, and named by joining names: `sub1_hi16`, `sub0_sub1`.
class SubRegIndex<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;
  // [A, B] declares this to be the part at B of the part at A.
  list<SubRegIndex> ComposedOf = [];
  // Declares this to be the register made of the parts at these indices, in this order.
  list<SubRegIndex> CoveringSubRegIndices = [];
}

// The part at `inner` of the part at `outer`.
class ComposedSubRegIndex<SubRegIndex outer, SubRegIndex inner>
    : SubRegIndex<inner.Size, !if(!or(!lt(outer.Offset, 0), !lt(inner.Offset, 0)),
                                  -1, !add(outer.Offset, inner.Offset))> {
  let ComposedOf = [outer, inner];
}

// A register. Two registers overlap when one is, or has a part that is, the other or a part of it.
class Register {
  // Its immediate parts, and the index of each.
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];
  // Whether it has no bits beyond those parts. If so, it is also a part of any other such
  // register that has all of them.
  bit CoveredBySubRegs = false;
  // Registers that it overlaps without sharing a part. Saying so on one side is enough.
  list<Register> Aliases = [];
  // Whether it only gives a name to bits that no instruction can address. No class is inferred on
  // account of such a register.
  bit isArtificial = false;
}

// A register that consists of `parts` and nothing else.
class CompoundRegister<list<SubRegIndex> indices, list<Register> parts> : Register {
  let SubRegs = parts;
  let SubRegIndices = indices;
  let CoveredBySubRegs = true;
}

// Makes registers out of others: the nth tuple has the nth register of each set, at the index that
// goes with that set, and there are as many tuples as the shortest set has registers. A tuple's
// name is its parts' names joined by `_`. As a set, the record stands for its tuples.
//
//   def EvenPairs : RegisterTuples<[lo, hi], [(decimate GPR, 2), (decimate (shl GPR, 1), 2)]>;
class RegisterTuples<list<SubRegIndex> indices, list<dag> sets> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = sets;
}

class RegisterClass;

// A class that replaces another where all of `requires` are on and none of `unless`.
class ClassVariant<RegisterClass replacement, list<SubtargetFeature> requires = [],
                   list<SubtargetFeature> unless = []> {
  RegisterClass Replacement = replacement;
  list<SubtargetFeature> Requires = requires;
  list<SubtargetFeature> Unless = unless;
}

// Registers that can stand in for each other to hold a value of `size` bits.
//
// A class is a subclass of another if its registers are all in the other and it is no narrower.
// Classes are inferred until any two that share registers have their intersection as a class, and
// likewise for the members of a class that have some part, or have it in some class.
class RegisterClass<int size, dag members> {
  int Size = size;
  dag MemberList = members;
  // Whether a virtual register may have this class.
  bit isAllocatable = true;
  // What takes the place of this class on some processors: a class with stricter alignment, say.
  // The first that applies wins.
  list<ClassVariant> Variants = [];
}

// Where a bank rule may want an input: a RegisterBank or a Placement.
class Place;

// A register file, as instruction selection sees it before values have classes. `name`, in lower
// case, is its name in MIR.
//
// A value in the bank gets the narrowest of `classes` that is wide enough, or that class's variant.
// The bank's registers are the members of `classes` and their parts. A class is in the first bank
// that lists it or a superclass of the same size, or else in the first that has all its members.
class RegisterBank<string name, list<RegisterClass> classes> : Place {
  string Name = name;
  list<RegisterClass> RegisterClasses = classes;
  // A register of it holds one value for all lanes.
  bit IsUniform = false;
  // A register of it holds one bit for each lane.
  bit IsLaneMask = false;
}

#endif
