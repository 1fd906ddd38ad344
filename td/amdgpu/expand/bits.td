// Only one register at a time can be tested for a bit.

include "prelude/lowerings.td"

def TruncLowLimb : Expansion<(G_TRUNC $a), (G_TRUNC (Low $a))>;
