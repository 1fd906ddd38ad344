// MFMA on blocks of 32 narrow floats that share a power of two. Counting the groups of `width` lanes
// from 0, group g has the scales of the numbers at depths 32g to 32g + 31, wherever those are.

include "meanings/mfma.td"

// The numbers of a factor, for a format from 0 to 4.
def SpecScaledFactor : Function<(ins value:$x, integer:$format),
  (SpecFactor $x,
              (choose (lt $format, 2), (choose (eq $format, 0), "fp8", "bf8"),
                (choose (eq $format, 2), "fp6", (choose (eq $format, 3), "bf6", "fp4"))),
              (ScaledFormatSize $format), 0)>;

// A block's products are summed by themselves. That sum is scaled, and then added to the others.
// A scale is an exponent that is biased by 127, or 255 for a NaN.
def SpecScaledMfma : Function<
  (ins value:$a, value:$b, value:$c, integer:$ofA, integer:$ofB, value:$scaleOfA, value:$scaleOfB,
       integer:$width),
  (do (require (and (eq (size_of $a), (mul (ScaledFormatSize $ofA), 32)),
                    (eq (size_of $b), (mul (ScaledFormatSize $ofB), 32))),
               "a format does not have the size of its factor"),
      (SpecAddend $c, (at (results), 0), "f32", 32, 0):$addend,
      (SpecScaledFactor $a, $ofA):$numbers,
      (bvurem (lane_id), $width):$inBlock,
      (SpecMfmaLine (SpecScaledFactor $b, $ofB), (SpecMfmaRounds $b), $inBlock, $width):$column,
      (SpecOfWholeWave (concat (repeat (div (size_of $addend), 32):$i,
        (SpecMfmaRow $i, $width, 32):$row,
        (SpecMfmaLine $numbers, (SpecMfmaRounds $a), $row, $width):$line,
        (extract s32, $addend, (mul $i, 32)):$sum,
        (repeat (div 64, $width):$g,
          (zext s32, (read_lane $scaleOfA, (bvadd $row, (mul $g, $width)))):$x,
          (zext s32, (read_lane $scaleOfB, (bvadd $inBlock, (mul $g, $width)))):$y,
          (SpecMatrixSum (slice $line, (mul $g, 32), 32), (slice $column, (mul $g, 32), 32),
                         (bv s32, 0x80000000), "f32", 0):$block,
          (assign $sum, (fp_add $sum, (ite (bvor (bveq $x, 255), (bveq $y, 255)), (SpecNan s32),
                                           (fp_scale $block, (bvsub (bvadd $x, $y), 254)))))),
        $sum))))>;

def SpecScaleIn : Function<(ins value:$word, integer:$byte), (extract s8, $word, (mul $byte, 8))>;
def SpecUsedWords : Function<(ins value:$x, integer:$format),
  (extract (scalar (mul (ScaledFormatSize $format), 32)), $x, 0)>;

// Where both words of scales are 0 in every lane, LLVM scales by 1 if it sees that they are constant,
// and otherwise by 2 to the -254. So the intrinsic's result is undefined there.
foreach shape = ScaledMfmaShapes in {
  def shape.IntrinsicName#_Meaning : Meaning<ScaledMfmaCall<shape>.Pattern,
    (SpecIf (bvne (ballot (bvne (bvor $scaleOfA, $scaleOfB), 0)), 0),
      (SpecScaledMfma (SpecUsedWords $a, $ofA), (SpecUsedWords $b, $ofB), $c, $ofA, $ofB,
                      (SpecScaleIn $scaleOfA, $byteOfA), (SpecScaleIn $scaleOfB, $byteOfB),
                      shape.Width))>;

  defvar scaled = (SpecScaledMfma $src0, $src1, $src2, $cbsz, $blgp,
                                  (SpecScaleIn $scale0, (div $scale0_modifiers, 4)),
                                  (SpecScaleIn $scale1, (div $scale1_modifiers, 4)), shape.Width);
  defvar plain = (SpecScaledMfma $src0, $src1, $src2, $cbsz, $blgp, (bv s8, 127), (bv s8, 127),
                                 shape.Width);
  foreach hasScales = [false, true] in
    foreach a = ScaledSizes in
      foreach b = ScaledSizes in
        foreach form = MfmaSuffixes<shape>.All in {
          defvar name = ScaledMfmaName<shape, hasScales, a, b>.Value # form;
          def name#_Meaning
              : InstructionMeaning<!cast<Instruction>(name), !if(hasScales, scaled, plain)>;
        }
}
