// Inputs that must be scalar, and lane masks that are put together.

include "prelude/blocks.td"
include "prelude/limbs.td"

// For an input that the program promises to be uniform.
def FirstLane : Placement<Sgpr>;

// Tests of whether the lane's limbs are $first, two at a time.
def AgreesWith : Function<(ins values:$x, values:$first),
  (do (length $x):$n,
      (repeat (div (add $n, 1), 2):$pair,
        (mul $pair, 2):$i,
        (choose (eq (add $i, 1), $n), (ICmp ICMP_EQ, (at $first, $i), (at $x, $i)),
          (ICmp ICMP_EQ, (s64 (G_MERGE_VALUES (slice $first, $i, 2))),
                         (s64 (G_MERGE_VALUES (slice $x, $i, 2)))))))>;

// Each round takes the first waiting lane's inputs, and serves all the lanes that have the same.
class WaterfallLoop<Register exec, string size> : Function<(ins values:$inputs),
  (do (!cast<Instruction>("S_MOV_B"#size) exec):$all,

      (cut_block):$round,
      (slice $inputs, 0, 0):$scalars,
      (repeat (length $inputs):$i,
        (at $inputs, $i):$x,
        // Undefined bits above a narrow value would tell lanes apart that agree.
        (s32 (G_UNMERGE_VALUES (ZeroResize (AsScalar $x), (RoundUp (size_of $x), 32)))):$limbs,
        (repeat (length $limbs):$j, (int_amdgcn_readfirstlane (at $limbs, $j))):$first,
        (assign $scalars, (join $scalars, (FromLimbs $first, $x))),
        (AgreesWith $limbs, $first)):$tests,
      (at $tests, 0):$agrees,
      (repeat (sub (length $tests), 1):$i,
        (assign $agrees, (G_AND $agrees, (at $tests, (add $i, 1))))),
      (!cast<Instruction>("S_AND_SAVEEXEC_B"#size) $agrees):$waiting,

      (cut_block),
      (past_root),
      (write exec, (!cast<Instruction>("S_XOR_B"#size#"_term") exec, $waiting)),
      (SI_WATERFALL_LOOP $round),

      (cut_block),
      (write exec, (!cast<Instruction>("S_MOV_B"#size#"_term") $all)),
      (cut_block),
      $scalars)>;
def Waterfall32 : WaterfallLoop<EXEC_LO, "32">;
def Waterfall64 : WaterfallLoop<EXEC, "64">;
def EachDistinctValue : Function<(ins values:$inputs),
  (choose Wave32, (Waterfall32 $inputs), (Waterfall64 $inputs))>;

// For an input that may differ between lanes.
def Waterfall : Placement<Sgpr> {
  let Loop = EachDistinctValue;
}

// $new in the active lanes and $old in the others. A constant is the same in all lanes.
class MaskMerger<Register exec, string size> : Function<(ins value:$old, value:$new),
  (choose (is_constant $new),
    (choose (eq (constant_of $new), 0), (s1 (!cast<Instruction>("S_ANDN2_B"#size) $old, exec)),
                                        (s1 (!cast<Instruction>("S_OR_B"#size) $old, exec))),
    (choose (is_constant $old),
      (choose (eq (constant_of $old), 0), (s1 (!cast<Instruction>("S_AND_B"#size) $new, exec)),
                                          (s1 (!cast<Instruction>("S_ORN2_B"#size) $new, exec))),
      (s1 (!cast<Instruction>("S_OR_B"#size)
        (s1 (!cast<Instruction>("S_ANDN2_B"#size) $old, exec)),
        (s1 (!cast<Instruction>("S_AND_B"#size) $new, exec))))))>;
def MergeMasks32 : MaskMerger<EXEC_LO, "32">;
def MergeMasks64 : MaskMerger<EXEC, "64">;
def MergeMasks : Function<(ins value:$old, value:$new),
  (choose Wave32, (MergeMasks32 $old, $new), (MergeMasks64 $old, $new))>;
def VccMerge : LaneMerge<Vcc, MergeMasks>;
