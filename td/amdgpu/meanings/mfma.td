// The layouts of MFMA and SMFMAC. Number the rows of all blocks in turn. Then lane t holds the
// first numbers of row t of A, and so for the columns of B; each further `width * blocks` lanes
// hold the next. Where a lane has 256 bits, the lanes are gone through twice, for 128 each time.
// A lane's results all lie in one column.

#ifndef AMDGPU_MEANINGS_MFMA
#define AMDGPU_MEANINGS_MFMA

include "meanings/matrices.td"

// The row that result `i` of this lane lies in. The rows are dealt out to the groups of `width`
// lanes, four at a time. Those of doubles go one at a time, and if there are several blocks, a
// group holds the same row of each.
def SpecMfmaRow : Function<(ins integer:$i, integer:$width, integer:$size),
  (do (bvudiv (lane_id), $width):$group, (choose (eq $size, 64), 1, 4):$run,
      (choose (and (eq $size, 64), (eq $width, 4)),
        (bvadd (bvmul (bvurem $group, 4), 4), (bvudiv $group, 4)),
        (bvadd (bvmul $group, $run),
               (add (mul (div $i, $run), (mul $run, (div 64, $width))), (rem $i, $run)))))>;

// How often the lanes are gone through for a factor, as it is in registers.
def SpecMfmaRounds : Function<(ins value:$factor), (choose (eq (size_of $factor), 256), 2, 1)>;

def SpecMfmaLine : Function<(ins value:$x, integer:$rounds, value:$first, integer:$rows),
  (SpecMatrixLine $x, (repeat (div 64, $rows):$i, (bvadd $first, (mul $i, $rows))),
                  (div (count_of $x), $rounds))>;

// `a` and `b` have been through SpecFactor. `places` is one vector if `a` is sparse, else nothing.
def SpecMfmaProduct : Function<
  (ins value:$a, value:$b, integer:$roundsOfB, value:$c, values:$places, text:$format,
       integer:$width, integer:$blocks),
  (do (size_of (element_of $a)):$size, (mul $width, $blocks):$rows,
      (bvurem (lane_id), $width):$inBlock, (SpecMfmaLine $b, $roundsOfB, $inBlock, $rows):$column,
      (SpecOfWholeWave (concat (repeat (div (size_of $c), $size):$i,
        (SpecMfmaRow $i, $width, $size):$row,
        (SpecMatrixSum
          (SpecMfmaLine $a, 1, $row, $rows),
          (choose (gt (length $places), 0),
            (SpecSparseColumn $column, (SpecMfmaLine (at $places, 0), 1, $row, $rows)),
            (choose (eq $blocks, 1), $column,
                    (SpecMfmaLine $b, 1, (bvor (bvand $row, (sub 0, $width)), $inBlock), $rows))),
          (extract (scalar $size), $c, (mul $i, $size)), $format, 0)))))>;

// Of every 2 to the `cbsz` blocks of A, all read the one numbered `abid`.
def SpecBroadcastBlocks : Function<
  (ins value:$a, integer:$width, integer:$blocks, integer:$cbsz, integer:$abid),
  (do (sub (min (shl 1, $cbsz), $blocks), 1):$mask,
      (read_lane $a, (bvor (bvand (lane_id), (bit_xor (mul $mask, $width), -1)),
                           (mul (bit_and $abid, $mask), $width))))>;

// The lane patterns of B: 1 and 2 broadcast a half of the wave, 3 rotates it down by 16 lanes, and
// 4 to 7 broadcast a quarter.
def SpecLanePattern : Function<(ins value:$b, integer:$blgp),
  (choose (eq $blgp, 0), $b, (read_lane $b,
    (choose (lt $blgp, 3), (bvor (bvand (lane_id), 31), (mul (sub $blgp, 1), 32)),
      (choose (eq $blgp, 3), (bvand (bvadd (lane_id), 16), 63),
              (bvor (bvand (lane_id), 15), (mul (sub $blgp, 4), 16))))))>;

def SpecMfma : Function<
  (ins value:$a, value:$b, value:$c, integer:$cbsz, integer:$abid, integer:$blgp, text:$ofA,
       text:$ofB, integer:$size, text:$ofC, integer:$width, integer:$blocks),
  (do (SpecAddend $c, (at (results), 0), $ofC, (max $size, 32), 0):$addend,
      (choose (lt $size, 64),
        (do (choose (SpecIsIntegerFormat $ofA), ModNeg, 0):$signed,
            (SpecMfmaProduct
              (SpecFactor (SpecBroadcastBlocks $a, $width, $blocks, $cbsz, $abid), $ofA, $size,
                          $signed),
              (SpecFactor (SpecLanePattern $b, $blgp), $ofB, $size, $signed), 1,
              $addend, (join), $ofC, $width, $blocks)),
        // Doubles are never moved. From CDNA 3 on, the bits of `blgp` negate A, B and C instead.
        (do (choose Gfx940Insts, $blgp, 0):$negations,
            (SpecMfmaProduct
              (SpecFactor $a, $ofA, 64, (bit_and $negations, 1)),
              (SpecFactor $b, $ofB, 64, (bit_and (shr $negations, 1), 1)), 1,
              (SpecFactor $addend, $ofC, 64,
                          (mul (shr $negations, 2), (bit_or ModNeg, ModNegHigh))),
              (join), $ofC, $width, $blocks))))>;

def SpecSparseMfma : Function<
  (ins value:$a, value:$b, value:$c, value:$index, integer:$cbsz, integer:$abid, text:$ofA,
       text:$ofB, integer:$size, text:$ofC, integer:$width),
  (do (choose (SpecIsIntegerFormat $ofA), ModNeg, 0):$signed,
      (SpecFactor $a, $ofA, $size, $signed):$stored,
      (SpecMfmaProduct $stored, (SpecFactor $b, $ofB, $size, $signed), (SpecMfmaRounds $b), $c,
                       (SpecSparsePlaces $index, $stored, (choose (eq $cbsz, 0), $abid, 0)),
                       $ofC, $width, 1))>;

class MfmaSuffixes<MfmaShape shape> {
  list<string> All = ["_e64", "_vgprcd_e64"]
                     # !if(shape.IsLarge, ["_mac_e64", "_mac_vgprcd_e64"], []<string>);
}

foreach shape = DenseMfmaShapes in {
  defvar body = (SpecMfma $src0, $src1, $src2, $cbsz, $abid, $blgp, shape.A.Name, shape.B.Name,
                          shape.A.Size, shape.Result.Name, shape.Width, shape.Blocks);
  defvar forms = MfmaSuffixes<shape>.All;
  foreach name = [shape.IntrinsicName] # !foreach(form, forms, shape.OpcodeName # form) in
    def name#_Meaning
        : Meaning<(!cast<Opcode>(name) $src0, $src1, $src2, $cbsz, $abid, $blgp), body>;
}

foreach shape = SparseMfmaShapes in {
  defvar body = (SpecSparseMfma $src0, $src1, $src2, $idx, $cbsz, $abid, shape.A.Name, shape.B.Name,
                                shape.A.Size, shape.Result.Name, shape.Width);
  def shape.IntrinsicName#_Meaning
      : Meaning<(!cast<Opcode>(shape.IntrinsicName) $src0, $src1, $src2, $idx, $cbsz, $abid), body>;
  def shape.OpcodeName#_e64_Meaning
      : InstructionMeaning<!cast<Instruction>(shape.OpcodeName # "_e64"), body>;
}

#endif
