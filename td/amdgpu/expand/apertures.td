// Casts between address spaces.
//
// LDS and private memory each appear among the flat addresses as a window of 4 GiB, the aperture:
// an address in it has the segment's own address as its low half. Null is 0 among 64-bit addresses,
// but all ones in a segment, whose address 0 is in use.

#ifndef AMDGPU_APERTURES
#define AMDGPU_APERTURES

include "prelude/limbs.td"

def SegmentPointer : TypeSet<(or (is $type, p3), (is $type, p5))>;

// The high half of the flat addresses of a segment.
def Aperture : Function<(ins type:$segment),
  (High (s64 (COPY (choose (is $segment, p3), SRC_SHARED_BASE, SRC_PRIVATE_BASE))))>;

def LowAddress : Function<(ins value:$address, type:$to), (FromScalar (Low $address), $to)>;

def JoinAddress : Function<(ins value:$low, value:$high, type:$to),
  (as $to, (G_MERGE_VALUES (AsScalar $low), $high))>;

// All 32-bit constant addresses of a function share one high half.
def WidenAddress : Function<(ins value:$address, type:$to),
  (do (setting "attribute.amdgpu-32bit-address-high-bits", 0):$asked,
      (JoinAddress $address, (s32 (setting "highBitsOf32BitAddress", $asked)), $to))>;

def EntersAperture : Condition<(and (is (type_at 0), p0), (is (type_at 1), SegmentPointer))>;
def LeavesAperture : Condition<(and (is (type_at 1), p0), (is (type_at 0), SegmentPointer))>;

// The root's cast of an address that is not null, or whose null needs no care. All 64-bit address
// spaces are views of the flat one. Between spaces that share no memory, a cast gives poison.
def CastAddress : Function<(ins value:$address),
  (do (type_at 0):$to,
      (choose (and (is $to, Size64), (is $address, Size64)), (as $to, (G_BITCAST $address)),
        (choose (EntersAperture), (JoinAddress $address, (Aperture $address), $to),
          (choose (or (LeavesAperture), (and (is $to, p6), (is $address, Size64))),
            (LowAddress $address, $to),
            (choose (and (is $address, p6), (is $to, Size64)), (WidenAddress $address, $to),
              (as $to, (G_IMPLICIT_DEF)))))))>;

def NullIn : Function<(ins type:$type), (choose (is $type, SegmentPointer), -1, 0)>;

defset list<Rules> AddressSpaceCastRules = {
  // No object is at the null address.
  foreach op = [G_FRAME_INDEX, G_GLOBAL_VALUE] in
    let When = [(EntersAperture)] in
      def CastOf_#op : Expansion<(G_ADDRSPACE_CAST (op ?):$address), (CastAddress $address)>;

  let When = [(or (EntersAperture), (LeavesAperture))] in {
    def CastOfConstant : Expansion<(G_ADDRSPACE_CAST:$old (G_CONSTANT $bits):$address),
      (choose (eq $bits, (NullIn $address)), (as $old, (G_CONSTANT (NullIn $old))),
        (CastAddress $address))>;

    def CastKeepingNull : Expansion<(G_ADDRSPACE_CAST:$old $address),
      (G_SELECT (ICmp ICMP_NE, $address, (as $address, (G_CONSTANT (NullIn $address)))),
                (CastAddress $address), (as $old, (G_CONSTANT (NullIn $old))))>;
  }

  def CastOutsideApertures : Expansion<(G_ADDRSPACE_CAST $address), (CastAddress $address)>;
}
def AddressSpaceCasts : RuleGroup<AddressSpaceCastRules>;

def CastNonNull
    : Expansion<(Pointer (int_amdgcn_addrspacecast_nonnull Pointer:$address)),
                (CastAddress $address)>;

class InAperture<Intrinsic test, PointerType segment>
    : Expansion<(s1 (test p0:$address)), (ICmp ICMP_EQ, (High $address), (Aperture segment))>;
def IsShared : InAperture<int_amdgcn_is_shared, p3>;
def IsPrivate : InAperture<int_amdgcn_is_private, p5>;

#endif
