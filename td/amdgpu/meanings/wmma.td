// The layouts of WMMA and SWMMAC. Lane j of each group of 16 holds a part of row j of A, and of
// column j of B, C and D.

include "meanings/matrices.td"

// Where a wave of 64 lanes has two groups for one of a wave of 32, they are 32 lanes apart.
def SpecWmmaGroup : Function<(ins integer:$part, integer:$parts),
  (choose (eq $parts, 4), (add (mul (rem $part, 2), 2), (div $part, 2)), $part)>;

// Line `line` of a factor, which has `depth` numbers that were stored in `size` bits each. Repeated
// factors must be the same in every group, and each group reads its own. Other factors are cut into
// one part for each group that they need, except that halves go round the groups in quarters.
def SpecWmmaLine : Function<(ins value:$x, value:$line, integer:$depth, integer:$size),
  (do (div $depth, (count_of $x)):$parts,
      (choose Wmma256b, (SpecMatrixLine $x, (bvor (bvand (lane_id), -16), $line), $depth),
        (SpecMatrixLine $x,
          (repeat (do $parts):$i,
            (bvadd $line, (mul (choose (eq $size, 16), $i, (SpecWmmaGroup $i, $parts)), 16))),
          (div $depth, (choose (eq $size, 16), 4, $parts)))))>;

// The row that result `i` of this lane lies in.
def SpecWmmaRow : Function<(ins integer:$i),
  (do (bvlshr (lane_id), 4):$group,
      (choose Wmma256b, (bvadd $group, (mul $i, (choose Wave32, 2, 4))),
        (bvadd (bvor (bvshl (bvand $group, 1), 3), (bvshl (bvlshr $group, 1), 2)), $i)))>;

// `a` and `b` have been through SpecFactor, and `places` is one vector if `a` is sparse. Where a
// result takes half of a register, `keeps` says whether the other half is that of `c`.
def SpecWmmaProduct : Function<
  (ins value:$a, value:$b, value:$c, values:$places, integer:$modifiers, integer:$saturates,
       integer:$size, integer:$depth, text:$format, integer:$resultSize, integer:$keeps),
  (do (scalar $resultSize):$each, (choose Wmma256b, 32, $resultSize):$stride,
      (choose (and (gt $stride, $resultSize), (SpecHasBit $modifiers, ModLowFromHigh)), 16, 0):$at,
      (gt (length $places), 0):$isSparse, (div $depth, (choose $isSparse, 2, 1)):$stored,
      (SpecWmmaLine $b, (bvand (lane_id), 15), $depth, $size):$column,
      (SpecOfWholeWave (concat (repeat (div (size_of $c), $stride):$i,
        (SpecWmmaRow $i):$row,
        (SpecMatrixSum
          (SpecWmmaLine $a, $row, $stored, $size),
          (choose $isSparse,
            (SpecSparseColumn $column, (SpecWmmaLine (at $places, 0), $row, $stored, $size)),
            $column),
          (SpecSource $each, (extract $each, $c, (add (mul $i, $stride), $at)),
                      (bit_and $modifiers, (bit_or ModNeg, ModAbs))),
          $format, $saturates):$sum,
        (choose (eq $stride, $resultSize), $sum,
          (do (choose (eq $keeps, 0), (undefined s16),
                      (extract s16, $c, (add (mul $i, 32), (sub 16, $at)))):$other,
              (choose (eq $at, 0), (concat $sum, $other), (concat $other, $sum))))))))>;

// Where factors are repeated, MIR writes an inline float as a double in a wave of 32 lanes, and as
// a single in one of 64, whatever the format.
def SpecWmma : Function<
  (ins value:$a, value:$b, value:$c, values:$index, integer:$key, integer:$modifiersOfA,
       integer:$modifiersOfB, integer:$modifiersOfC, integer:$saturates, text:$ofA, text:$ofB,
       integer:$size, integer:$depth, text:$ofC, integer:$resultSize, integer:$keeps),
  (do (SpecFactor $a, $ofA, $size, $modifiersOfA):$left,
      (SpecWmmaProduct $left, (SpecFactor $b, $ofB, $size, $modifiersOfB),
        (SpecAddend $c, (at (results), 0), $ofC, $resultSize,
                    (choose Wmma256b, (choose Wave32, 64, 32), 0)),
        (repeat (length $index):$i, (SpecSparsePlaces (at $index, $i), $left, $key)),
        $modifiersOfC, $saturates, $size, $depth, $ofC, $resultSize, $keeps))>;

def SpecBitIfSet : Function<(ins integer:$flag, integer:$bit), (choose (eq $flag, 0), 0, $bit)>;

foreach shape = WmmaShapes in {
  defvar formats = (SpecWmma shape.A.Name, shape.B.Name, shape.A.Size, shape.Depth,
                             shape.Result.Name, shape.Result.Size, !if(shape.IsTied, 1, 0));

  def shape.IntrinsicName#_Meaning : Meaning<WmmaCall<shape>.Pattern, !con(
    (SpecWmma $a, $b, $c, !if(shape.IsSparse, (join $index), (join)), 0),
    !cond(shape.ChoosesHalf: (SpecWmma 0, 0, (SpecBitIfSet $high, ModLowFromHigh), 0),
          shape.Result.IsFloat: (SpecWmma 0, 0, 0, 0),
          true: (SpecWmma (SpecBitIfSet $a_is_signed, ModNeg), (SpecBitIfSet $b_is_signed, ModNeg),
                          0, $saturates)),
    formats)>;

  foreach addresses = WmmaAddresses<shape>.Value in {
    defvar op = !cast<Instruction>(WmmaName<shape, addresses>.Value);
    defvar immediates =
        ["index_key", "src0_modifiers", "src1_modifiers", "src2_modifiers", "clamp"];
    def op#_Meaning : InstructionMeaning<op, !con(
      (SpecWmma $src0, $src1, $src2, !if(shape.IsSparse, (join $idx), (join))),
      !dag(SpecWmma, !foreach(name, immediates, InputOrZero<op, name>.Value), ?),
      formats)>;
  }
}
