// Target-independent combines. Including this file turns them on. Constants need no rules: the
// combiner folds them by their opcodes' meanings.
//
// Combining ends because each rule removes an instruction, narrows one, or moves a constant towards
// its users.

#ifndef PRELUDE_COMBINES
#define PRELUDE_COMBINES

include "prelude/combines/identities.td"
include "prelude/combines/masks.td"
include "prelude/combines/casts.td"
include "prelude/combines/shifts.td"
include "prelude/combines/arithmetic.td"
include "prelude/combines/conditions.td"

def GenericCombines : RuleGroup<IdentityCombines # MaskCombines # CastCombines # ShiftCombines
                                # ArithmeticCombines # ConditionCombines>;

#endif
