// Expansions of generic opcodes for any target with 32-bit registers. None runs unless a legality
// step or a bank rule asks for it.

#ifndef PRELUDE_LOWERINGS
#define PRELUDE_LOWERINGS

include "prelude/lowerings/bulk.td"
include "prelude/lowerings/conversions.td"
include "prelude/lowerings/elementary.td"
include "prelude/lowerings/elements.td"
include "prelude/lowerings/float.td"
include "prelude/lowerings/integer.td"
include "prelude/lowerings/shifts.td"
include "prelude/lowerings/counts.td"
include "prelude/lowerings/division.td"
include "prelude/lowerings/memory.td"
include "prelude/lowerings/values.td"

#endif
