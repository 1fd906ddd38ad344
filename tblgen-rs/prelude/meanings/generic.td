// The meanings of the generic opcodes. Those that have none steer control, name a place, or do what
// only a target can say.

#ifndef PRELUDE_MEANINGS_GENERIC
#define PRELUDE_MEANINGS_GENERIC

include "prelude/meanings/float.td"
include "prelude/meanings/integer.td"
include "prelude/meanings/memory.td"
include "prelude/meanings/values.td"

#endif
