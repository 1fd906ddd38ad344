// The instructions that a program may hold. `lint` follows each of them through the tables, and
// `prove` takes its types from them.
//
//   def ShiftSignature : Signature<[G_SHL, G_LSHR], [[Scalar], [s32, SameType]]>;
//
// prelude/signatures/generic.td has those of the generic opcodes. Including it demands that all of
// them be covered. Otherwise they stand in for each generic opcode that has legality steps but no
// signature. An opcode that only rules build needs none.

#ifndef PRELUDE_SIGNATURES
#define PRELUDE_SIGNATURES

include "prelude/rules.td"

// It stands for every combination of what its lists hold, and of the predicates of a comparison.
// `types` has a list for each type index, in which
//   a Type         stands for itself,
//   a TypeSet      for those of its types that some TypeUniverse has, and
//   a TypeChange   for what it makes of the type at the index `Lead`.
class Signature<list<Opcode> opcodes, list<list<TypeSource>> types = []> {
  list<Opcode> Opcodes = opcodes;
  list<list<TypeSource>> Types = types;
  int Lead = 0;
  // Features that it needs, besides those of the opcode.
  list<SubtargetFeature> Requires = [];
  // Conditions on the root that a combination must meet.
  list<dag> When = [];
  // An opcode is followed with each mix of uniform and divergent inputs, unless all its signatures
  // turn this off. That saves time on a large family, of which a few can stand for the rest.
  bit MixesBanks = true;
  // Whether the backend's own code selects it, so that it is followed only as far as its banks.
  bit SelectedByBackend = false;

  // Each list gives the immediates in turn. Those past its end are 0.
  list<list<int>> Immediates = [];

  // What the memory access transfers; none if there is no access.
  list<TypeSource> Accesses = [];
  // Alignments, in bits, that are tried where they are less than the access's natural one. 32 is
  // also tried where it is more, as a short access may then be widened.
  list<int> Alignments = [];
  bit Atomic = false;

  // The operands, in place of the opcode's own, where those are `variable_ops` or `unknown`:
  //   type1   s32     a value of the type at that index, or of this one
  //   (type1 7)       such a value that is this constant
  //   7   imm         this immediate, or the next of `Immediates`
  //   "%bb.1"         a symbol, as MIR spells it
  // A variadic operand of one type needs none: it has as many values as make the sizes add up.
  dag Results = ?;
  dag Inputs = ?;
}

// A program may hold these only if all lanes agree on the inputs at these positions, which count
// values from 0 and skip immediates. Any other input that differs between lanes must not be given a
// Placement that just reads one lane.
class Promise<list<Opcode> opcodes, list<int> inputs> {
  list<Opcode> Opcodes = opcodes;
  list<int> Inputs = inputs;
}

// How a witness comes to have a setting, where `true` or `false` under the setting's own name would
// not be well formed. `text` is the value of `key`, which is "triple" or a path in
// `machineFunctionInfo`. Of several settings with one key, the last in the alphabet counts.
class SettingSample<string setting, string key, string text> {
  string Setting = setting;
  string Key = key;
  string Text = text;
}

def AnyType : TypeSet<(ge (size_of $type), 1)>;
def SameType : TypeChange<(do $type)>;

#endif
