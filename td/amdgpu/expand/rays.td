// Intersection of a ray with a bounding volume hierarchy, with the register layouts of the RDNA
// instruction set guides.

include "expand/dwords.td"

// A ray opcode names the instruction to select by the number that LLVM 22 gives it. Each kind of
// IMAGE_BVH_INTERSECT_RAY has five encodings in a row.
def RayInstruction : Function<(ins type:$node, type:$direction),
  (add (choose (is $node, s64), (choose (is $direction, Halves), 20321, 20326),
                                (choose (is $direction, Halves), 20333, 20338)),
       (choose Gfx12Insts, 0, (add (choose Gfx11Insts, 2, 1), (choose NsaEncoding, 0, 2))))>;
defvar Bvh8Instruction = 20331;
defvar BvhDualInstruction = 20332;

// One register for each dword, or else one tuple. Halves are packed in order.
def FlatRay : Function<(ins value:$node, value:$extent, value:$origin, value:$direction,
                            value:$inverse),
  (do (join (Dwords $node), $extent, (Dwords $origin),
            (choose (is $direction, Halves),
              (PackHalves (join (Elements $direction), (Elements $inverse))),
              (join (Dwords $direction), (Dwords $inverse)))):$dwords,
      (choose NsaEncoding, $dwords, (VectorOf $dwords)))>;

// A tuple for each vector. With halves, a dword has the direction low and its inverse high.
def GroupedRay : Function<(ins value:$node, value:$extent, value:$origin, value:$direction,
                               value:$inverse),
  (join $node, $extent, $origin,
    (choose (is $direction, Halves),
      (do (Elements $direction):$low, (Elements $inverse):$high,
          (VectorOf (PackHalves (repeat 3:$i, (join (at $low, $i), (at $high, $i)))))),
      (join $direction, $inverse)))>;

def LowerIntersectRay : Lowering<
  (int_amdgcn_image_bvh_intersect_ray $node, $extent, $origin, $direction, $inverse, $rsrc),
  (G_AMDGPU_BVH_INTERSECT_RAY (RayInstruction $node, $direction),
    (choose (or Gfx12Insts, (and Gfx11Insts, NsaEncoding)),
      (GroupedRay $node, $extent, $origin, $direction, $inverse),
      (FlatRay $node, $extent, $origin, $direction, $inverse)),
    $rsrc, (choose (is $direction, Halves), 1, 0))>;

// The extent and the mask of instances share a pair of registers.
class WideNodeLowering<Intrinsic intrinsic, Instruction op, int instruction> : Lowering<
  (intrinsic $base, $extent, $mask, $origin, $direction, $nodes, $rsrc),
  (op instruction, $base, (VectorOf (join $extent, (AnyResize $mask, 32))), $origin, $direction,
      $nodes, $rsrc)>;
def LowerDualIntersectRay : WideNodeLowering<int_amdgcn_image_bvh_dual_intersect_ray,
                                             G_AMDGPU_BVH_DUAL_INTERSECT_RAY, BvhDualInstruction>;
def LowerBvh8IntersectRay : WideNodeLowering<int_amdgcn_image_bvh8_intersect_ray,
                                             G_AMDGPU_BVH8_INTERSECT_RAY, Bvh8Instruction>;
