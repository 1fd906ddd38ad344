// The scalar unit has no packed arithmetic, so it works on each half.

include "prelude/lowerings.td"

defset list<Rules> ByHalvesRules = {
  foreach op = [G_ADD, G_SUB, G_MUL] in
    def ByHalves_#op : Expansion<(op v2s16:$a, $b),
      (do (s16 (G_UNMERGE_VALUES $a)):$x, (s16 (G_UNMERGE_VALUES $b)):$y,
          (G_BUILD_VECTOR (repeat 2:$i, (op (at $x, $i), (at $y, $i)))))>;
}
def ByHalves : RuleGroup<ByHalvesRules>;

def BuildPairByShifts : Expansion<(G_BUILD_VECTOR $halves),
  (G_BITCAST (G_OR (PieceInLimb (at $halves, 0), 0, 32), (PieceInLimb (at $halves, 1), 16, 32)))>;
