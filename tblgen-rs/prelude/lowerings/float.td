// Floating point.

#ifndef PRELUDE_LOWERINGS_FLOAT
#define PRELUDE_LOWERINGS_FLOAT

include "prelude/limbs.td"

#endif
