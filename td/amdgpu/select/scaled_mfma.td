// MFMA on scaled blocks. The formats of the factors choose among the opcodes.

include "select/splats.td"

// A scale is an exponent, biased by 127. As in llc, two words that are the constant 0 mean no scales.
def IsUnitScale : Function<(ins value:$scale, integer:$byte),
  (eq (bit_and (shr (constant_of $scale), (mul $byte, 8)), 0xff), 127)>;
def NeedsNoScales : Function<
  (ins integer:$byteOfA, value:$scaleOfA, integer:$byteOfB, value:$scaleOfB),
  (and (is_constant $scaleOfA), (is_constant $scaleOfB),
       (or (and (eq (constant_of $scaleOfA), 0), (eq (constant_of $scaleOfB), 0)),
           (and (IsUnitScale $scaleOfA, $byteOfA), (IsUnitScale $scaleOfB, $byteOfB))))>;

class ScaledMfmaOpcodes<ScaledMfmaShape shape, bit hasScales, string suffix> {
  list<Instruction> All = !listflatten(!foreach(a, ScaledSizes, !foreach(b, ScaledSizes,
    !cast<Instruction>(ScaledMfmaName<shape, hasScales, a, b>.Value # suffix))));
}
class SelectScaledMfma<ScaledMfmaShape shape, RegisterBank bank, dag addend, string suffix>
    : Selection<(bank ScaledMfmaCall<shape, addend>.Pattern),
  (do (add (mul (div $ofA, 2), 3), (div $ofB, 2)):$sizes,
      (choose (NeedsNoScales $byteOfA, $scaleOfA, $byteOfB, $scaleOfB),
        (one_of $sizes, ScaledMfmaOpcodes<shape, false, suffix>.All, $a, $b, $c, $ofA, $ofB),
        (one_of $sizes, ScaledMfmaOpcodes<shape, true, suffix>.All, $a, $b, $c, $ofA, $ofB,
                $scaleOfA, $scaleOfB, (mul $byteOfA, 4), (mul $byteOfB, 4))))> {
  let Requires = shape.Requires # [Gfx90aInsts];
}
foreach shape = ScaledMfmaShapes in
  foreach bank = [Agpr, Vgpr] in {
    defvar suffix = !if(!eq(bank, Vgpr), "_vgprcd_e64", "_e64");
    def Select_#shape.Name#_#bank
        : SelectScaledMfma<shape, bank, (ins $c), !if(shape.IsLarge, "_mac", "") # suffix>;
    let Before = [!cast<Rule>("Select_" # shape.Name # "_" # bank)] in
      def SelectSplat_#shape.Name#_#bank
          : SelectScaledMfma<shape, bank, (ins (InlineSplat_f32 $c)), suffix>;
  }
