// Rays. The operands tell the instruction, so the number that the opcodes carry for llc is ignored.

include "select/images.td"

// RayInstructions has five encodings, for floats and then halves, for each size of node.
def SelectRay : Selection<(G_AMDGPU_RAY_ACCESS $rsrc, $a16, $address),
  (do (sub (TotalDwords $address), (choose (eq $a16, 0), 11, 8)):$wide,
      (choose Gfx12Insts, 4,
        (add (choose Gfx11Insts, 2, 0), (choose (eq (length $address), 1), 0, 1))):$encoding,
      (one_of (add (mul (add (mul $wide, 2), $a16), 5), $encoding), RayInstructions, $address,
              $rsrc, $a16))> {
  let Requires = [BvhInsts];
}

let Requires = [BvhDualAndBvh8Insts] in foreach name = ["BVH_DUAL", "BVH8"] in
  def Select_#name#_Ray : Selection<
    (!cast<Instruction>("G_AMDGPU_"#name#"_INTERSECT_RAY") ?, $all),
    (one_of 0, [!cast<Instruction>("IMAGE_"#name#"_INTERSECT_RAY_gfx12")], $all)>;

foreach stack = RayStackNames in
  def Select_#stack.Intrinsic : IntrinsicSelection<
    (!cast<Intrinsic>(stack.Intrinsic) $address, $visited, $children, $size),
    (!cast<Instruction>(stack.Instruction) $address, $visited, $children, $size)>;
