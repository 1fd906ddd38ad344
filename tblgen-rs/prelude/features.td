// Features, and the generations and processors that have them.
//
// Rules test features, never processors or generations. So a new processor needs no new rules,
// only the list of what it has.

#ifndef PRELUDE_FEATURES
#define PRELUDE_FEATURES

// Something that a processor may have or lack. `name` is how a feature string ("+a,-b") spells
// it, and `desc` says what it is in one sentence.
//
//   [SubtargetFeature.PackedMath]
//   name = "packed-math"
//   desc = "Arithmetic on pairs of 16-bit values."
//   implies = ["HalfMath"]
class SubtargetFeature<string name, string desc> {
  string Name = name;
  string Desc = desc;
  // Turning this feature on turns these on. Turning one of them off turns this one off.
  list<SubtargetFeature> Implies = [];
  // Having this feature on while one of these is off is an error.
  list<SubtargetFeature> Requires = [];
  // Users turn it on and off, so `lint` also checks each processor with this one feature changed.
  bit IsMode = false;
  // The backend or a feature string names it, so `lint` does not mind if no description does.
  bit IsExternal = false;
}

// Alternatives, such as the sizes of a wave: turning one on turns the others off.
class FeatureChoice<list<SubtargetFeature> features> {
  list<SubtargetFeature> Features = features;
}

// A family of processors, told as what changed since an earlier one.
//
//   [Generation.Second]
//   extends = "First"
//   adds = ["PackedMath"]
class Generation {
  // The generation whose features this one starts with; unset for the first.
  Generation Extends = ?;
  // Features that the earlier generation has and this one drops, with whatever implies them.
  list<SubtargetFeature> Removes = [];
  // Features that are new, with whatever they imply.
  list<SubtargetFeature> Adds = [];
}

// A chip that code can be compiled for.
//
//   [Processor.chip200]
//   generation = "Second"
class Processor<Generation generation> {
  // Its name on a command line.
  string Name = NAME;
  Generation Generation = generation;
  // Features of its generation that it lacks.
  list<SubtargetFeature> Removes = [];
  // Features that it has beyond its generation's.
  list<SubtargetFeature> Features = [];
}

#endif
