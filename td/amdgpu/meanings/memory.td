// The meanings of casts between address spaces, and of the target's compare-and-exchange.

include "prelude/meanings/generic.td"

def SpecIsSegment : Function<(ins type:$type), (or (is $type, p3), (is $type, p5))>;

// The flat address of a segment's address 0.
def SpecAperture : Function<(ins type:$segment),
  (concat (bv s32, 0),
          (extract s32, (choose (is $segment, p3), (read_state s64, "src_shared_base"),
                                                   (read_state s64, "src_private_base")), 32))>;

def SpecInAperture : Function<(ins value:$address, type:$segment),
  (bvult (bvsub (cast s64, $address), (SpecAperture $segment)), (shl 1, 32))>;

// The `to` that names what a non-null address does. The spaces of 64-bit addresses are one.
def SpecSameObject : Function<(ins value:$address, type:$to),
  (cast $to,
    (choose (and (eq (size_of $address), 64), (eq (size_of $to), 64)), $address,
      (choose (and (SpecIsSegment $address), (is $to, p0)),
        (bvadd (SpecAperture $address), (zext s64, $address)),
        (choose (or (and (is $address, p0), (SpecIsSegment $to)),
                    (and (eq (size_of $address), 64), (is $to, p6))),
          (zext s32, $address),
          (choose (and (is $address, p6), (eq (size_of $to), 64)),
            (concat $address, (read_state s32, "highBitsOf32BitAddress")),
            (undefined $to))))))>;

def SpecNull : Function<(ins type:$type), (bv $type, (choose (SpecIsSegment $type), -1, 0))>;

def G_ADDRSPACE_CAST_Meaning : Meaning<(G_ADDRSPACE_CAST $address),
  (do (type_at 0):$to, (SpecSameObject $address, $to):$same,
      (choose (or (and (is $address, p0), (SpecIsSegment $to)),
                  (and (SpecIsSegment $address), (is $to, p0))),
        (ite (bveq $address, (SpecNull $address)), (SpecNull $to), $same),
        $same))>;

def int_amdgcn_addrspacecast_nonnull_Meaning : Meaning<(int_amdgcn_addrspacecast_nonnull $address),
  (SpecUnless (bveq $address, (SpecNull $address)), (SpecSameObject $address, (type_at 0)))>;

def int_amdgcn_is_shared_Meaning
    : Meaning<(int_amdgcn_is_shared $address), (SpecInAperture $address, p3)>;
def int_amdgcn_is_private_Meaning
    : Meaning<(int_amdgcn_is_private $address), (SpecInAperture $address, p5)>;

def G_AMDGPU_ATOMIC_CMPXCHG_Meaning : Meaning<(G_AMDGPU_ATOMIC_CMPXCHG $address, $pair),
  (do (load (type_at 0), $address):$old,
      (store (ite (bveq $old, (SpecElement $pair, 1)), (SpecElement $pair, 0), $old), $address),
      $old)>;
