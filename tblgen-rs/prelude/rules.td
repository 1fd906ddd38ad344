// Rules, and the tables that say when to try them.
//
// Combines, expansions, bank lowerings and selection patterns have one form: match a tree of
// instructions, test conditions, and build what replaces the results of the tree's root.
//
//   def AddToItself : Combine<[PreLegalizer], (s32 (G_ADD $a, $a)), (G_SHL $a, (s32 1))>;
//
// A pattern is one of:
//
//   $x   ?             anything, with or without a name; a name used twice means one thing
//   7                  this immediate, or a value that is this constant (read as signed)
//   ICMP_EQ            this predicate
//   s32:$x   Bank:$x   a value of this Type, TypeSet or RegisterBank
//   (s32 PATTERN)      the same test around any pattern
//   (G_ADD P, Q):$x    the first result of such an instruction; commutable ones match both ways
//   (G_ADD:$x P, Q)    the same, which is how the root's result is named
//   (G_CONSTANT $c)    a constant, also through copies; $c is an integer
//   (G_FCONSTANT $c)   likewise; $c is its bits
//   (Matcher P, Q)     what an OperandMatcher accepts, and its outputs
//   (each_element P)   a value whose pieces all match; see below
//
// A name in the place of a variadic operand is bound to the list of them all; two or more
// patterns there match exactly that many values, as in (G_BUILD_VECTOR $low, $high). Conditions and
// bodies are expressions: see expressions.td. A body yields one value for each result of the root,
// and the instruction that it ends with takes the root's types unless it is given others.
//
// Neither files nor the order within them mean anything. Of the rules for one opcode:
//   1. a list (a RuleGroup, `expand`, `lower`) is tried in the order written;
//   2. a rule is tried before those that its `Before` names;
//   3. otherwise, a rule is tried before one that is strictly more general: one whose pattern
//      covers its own, and whose features and conditions are among its own.
// Two rules that may match one instruction, and that none of these orders, are an error.

#ifndef PRELUDE_RULES
#define PRELUDE_RULES

include "prelude/expressions.td"
include "prelude/opcodes.td"

// (each_element P) matches a value that P matches, or one that is a copy, a G_BITCAST, a
// G_BUILD_VECTOR, a G_CONCAT_VECTORS or a G_MERGE_VALUES of such values. The pieces may differ in
// size, so P should test their type. A name of a value in P is bound to the list of what it is in
// each piece, the lowest first. Any other name must mean the same in all of them: a splat is
// (each_element (s32 (G_CONSTANT $c))). If P names no value, all but one piece may be undefined.
def each_element;

// A rule or a group of them.
class Rules;

class Rule<dag pattern, dag body> : Rules {
  dag Pattern = pattern;
  dag Body = body;
  // The features without which it is off.
  list<SubtargetFeature> Requires = [];
  // It is also off where an opcode that it matches does not exist. Without this, `Requires` and
  // `When` must say so.
  bit WhereAvailable = false;
  // Conditions that must all hold. They build nothing.
  list<dag> When = [];
  // Rules that it takes priority over. An Expansion also joins every list that holds one of them.
  list<Rule> Before = [];
  // It is kept for processors or types yet to be described, so `lint` does not warn if it is idle.
  bit IsSpare = false;
}

// Rules in order of priority. In a list, a group stands for its members.
class RuleGroup<list<Rules> members> : Rules {
  list<Rules> Members = members;
}

// A time at which combines run. After legalization they must build only what is legal.
class Combiner;
def PreLegalizer : Combiner;
def PostLegalizer : Combiner;
def DuringBanks : Combiner; // on each instruction just before it gets banks, lowered ones included

// An optimisation, applied wherever it matches until none does.
class Combine<list<Combiner> stages, dag pattern, dag body> : Rule<pattern, body> {
  list<Combiner> Stages = stages;
}

// What a legality step's `expand` or a bank rule's `lower` names. What it builds goes through the
// same tables again.
class Expansion<dag pattern, dag body> : Rule<pattern, body>;

// An opcode's way to do without itself, which the legality step `lower` applies. The prelude's
// lowerings.td has one for many generic opcodes.
class Lowering<dag pattern, dag body> : Expansion<pattern, body>;

// Replaces a generic instruction by the target's. It may also build copies, merges, unmerges and
// casts, which take the bank of their first input, and undefined values, which take the root's.
// Classes and implicit operands come from the Instruction, and an input of the wrong class is
// copied.
class Selection<dag pattern, dag body> : Rule<pattern, body>;

// A Selection that is on just where the intrinsic that it matches exists.
class IntrinsicSelection<dag pattern, dag body> : Selection<pattern, body> {
  let WhereAvailable = true;
}

// A value may be copied from one bank to another only if a CrossCopy says so.
class CrossCopy<RegisterBank from, RegisterBank to> {
  RegisterBank From = from;
  RegisterBank To = to;
  // Expansions that select the COPY; none if it stays a COPY.
  list<Rules> Lower = [];
}

// Where `part` has no variant, a value of its size in its bank gets that class. An operand that
// takes a `whole` then sees the value in its lowest bits, with the others undefined, and an operand
// that takes a `part` sees the lowest bits of a whole. Copies from and to other banks pass through
// a whole.
class PartCopy<RegisterClass part, RegisterClass whole> {
  RegisterClass Part = part;
  RegisterClass Whole = whole;
}

// One way to take an operand apart. `outputs` is (outs EXPR, ...), and builds nothing.
class Case<dag pattern, dag outputs, list<dag> when = []> {
  dag Pattern = pattern;
  dag Outputs = outputs;
  list<dag> When = when;
}

// A named way to take an operand apart, such as an addressing mode. The first case that matches
// gives the outputs.
//
//   def BaseAndOffset : OperandMatcher<[
//     Case<(G_PTR_ADD $base, (G_CONSTANT $offset)), (outs $base, $offset), [(ge $offset, 0)]>,
//     Case<(p0 $base), (outs $base, 0)>]>;
class OperandMatcher<list<Case> cases> {
  list<Case> Cases = cases;
}

// When a row of a table applies.
class Row {
  list<SubtargetFeature> Requires = [];
  // For each type index in turn, the types allowed there; an empty list allows any.
  list<list<TypeTest>> Types = [];
  // Conditions on the root that must all hold.
  list<dag> When = [];
  // As for a Rule.
  bit IsSpare = false;
}

// Rows for some opcodes. The first that applies wins, and it is an error if none does. Tables that
// share an opcode must be put in order with `Before`.
class Table {
  list<Instruction> Opcodes = [];
  list<Intrinsic> Intrinsics = [];
  // Features that every row requires.
  list<SubtargetFeature> Requires = [];
  // For each opcode, the rows are also off where that does not exist. Without this, they must say so.
  bit WhereAvailable = false;
  list<Table> Before = [];
}

// A legality step has exactly one of the actions below. One that changes a type applies only where
// it would change it, and the instruction then starts again from the first step.
class Step : Row {
  bit Legal = ?;
  // `Legal`, for these types at index 0.
  list<TypeTest> LegalFor = ?;
  // The first of these expansions that matches replaces the instruction.
  list<Rules> Expand = ?;
  // Likewise, but if none matches, the steps after this one decide.
  list<Rules> Prefer = ?;
  // `Expand`, with every Lowering of the opcode.
  bit Lower = ?;
  // The instruction cannot be compiled, for this reason. If that ends in "needs the feature `name`",
  // here or in a bank rule or a `require`, the message also lists the processors that have it.
  string Unsupported = ?;
  // Splits a vector at this type index into its elements.
  int Scalarize = ?;

  // The type index that the rest change.
  int Index = 0;
  // Widens a narrower scalar to this one.
  ScalarType MinScalar = ?;
  // Widens a scalar to a multiple of this many bits.
  int RoundUpTo = ?;
  // Splits a wider scalar into pieces of this one. The opcode must be bitwise, or a constant.
  ScalarType MaxScalar = ?;
  // Splits a longer vector into vectors of this many elements, and what is left over.
  int MaxElements = ?;

  // These compute the new type, and apply only if it differs in the way that their name says.
  // A wider scalar, or as many wider elements.
  TypeChange Widen = ?;
  // A narrower scalar that divides the old, as for `MaxScalar`.
  TypeChange Narrow = ?;
  // A longer vector of the same elements. The new ones are undefined.
  TypeChange MoreElements = ?;
  // A shorter vector of the same elements, or the element, as for `MaxElements`.
  TypeChange FewerElements = ?;
  // Another type of the same size. The opcode must be bitwise, or only load, store or make a value.
  TypeChange Bitcast = ?;
}

//   [Legality.AddLegality]
//   opcodes = ["G_ADD"]
//   steps = [{ legal_for = ["s32"] }, { scalarize = 0 }, { min_scalar = "s32" }]
class Legality : Table {
  list<Step> Steps = [];
}

// Where an input must be in the uniform `bank`, even if the analysis finds it divergent. Naming the
// bank itself refuses such an input. A uniform one is just copied.
class Placement<RegisterBank bank> : Place {
  RegisterBank Bank = bank;
  // Builds a loop that runs the instruction once for each combination of values that its lanes
  // have: it takes the list of the divergent inputs, and yields those that the instruction reads
  // instead. Without one, the program promises that they are uniform, and they are copied.
  Function Loop = ?;
}

// How a lane mask is put together of parts that different lanes compute at different times. `merge`
// takes two s1 of `bank`, and yields the second for the active lanes and the first for the others.
class LaneMerge<RegisterBank bank, Function merge> {
  RegisterBank Bank = bank;
  Function Merge = merge;
}

// A bank rule gives banks, lowers, or refuses.
class BankRule : Row {
  // The banks of the results, and of the inputs that are values. The last of each list also serves
  // any further operands. An input that is in another bank is copied.
  list<RegisterBank> Defs = [];
  list<Place> Uses = [];
  // The first of these expansions that matches replaces the instruction.
  list<Rules> Lower = [];
  // The instruction is legal, but cannot be compiled, for this reason.
  string Unsupported = ?;
}

//   [BankRules.AddBanks]
//   opcodes = ["G_ADD"]
//   rules = [{ when = ["(is_uniform)"], defs = ["Shared"], uses = ["Shared"] }]
class BankRules : Table {
  list<BankRule> Rules = [];
}

#endif
