// The addend of a matrix multiply-add may be an inline constant, which stands for every element.

#ifndef AMDGPU_SELECT_SPLATS
#define AMDGPU_SELECT_SPLATS

include "prelude/limbs.td"

// A constant, repeated to 64 bits.
def RepeatedTo64 : Function<(ins integer:$bits, integer:$size),
  (do (sub (shl 1, $size), 1):$ones,
      (mul (bit_and $bits, $ones), (div (sub (shl 1, 64), 1), $ones)))>;
def RepeatedBits : OperandMatcher<
  !listflatten(!foreach(ty, [s16, s32, s64], !foreach(constant, [G_CONSTANT, G_FCONSTANT],
    Case<(ty (constant $bits)), (outs (RepeatedTo64 $bits, ty.Size))>)))>;

def LowBitsSigned : Function<(ins integer:$bits, integer:$size),
  (do (shl 1, (sub $size, 1)):$half, (sub (rem (add $bits, $half), (mul $half, 2)), $half))>;

// Inline float number `i`, in a format of `size` bits of which `fraction` follow the exponent. The
// first eight are 0.5, 1, 2 and 4 with either sign. The last is 1 / 2 pi, which bf16 cuts short.
def InlineFloatAt : Function<(ins integer:$i, integer:$size, integer:$fraction),
  (choose (lt $i, 8),
    (sub (shl (add (shl 1, (sub (sub $size, $fraction), 2)), (sub (div $i, 2), 2)), $fraction),
         (shl (rem $i, 2), (sub $size, 1))),
    (choose (eq $fraction, 7), 0x3e22,
      (choose (eq $size, 64), 0x3fc45f306dc9c882, (float_bits (scalar $size), "0.15915494"))))>;
// The number of the inline float that has these bits, or -1.
def InlineFloatIndex : Function<(ins integer:$bits, integer:$size, integer:$fraction),
  (do -1:$found,
      (repeat 9:$i,
        (assign $found, (choose (eq (InlineFloatAt $i, $size, $fraction), $bits), $i, $found))),
      $found)>;

def IsInlineSplat : Function<(ins integer:$repeated, integer:$size, integer:$fraction),
  (do (LowBitsSigned $repeated, $size):$bits,
      (and (eq (RepeatedTo64 $bits, $size), $repeated),
           (or (and (ge $bits, -16), (le $bits, 64)),
               (ge (InlineFloatIndex $bits, $size, $fraction), 0))))>;
// An inline constant takes the addend's format, but where factors are repeated llc wants a float
// written as a double in a wave of 32 lanes, and as a single in one of 64.
def SplatImmediate : Function<(ins integer:$repeated, integer:$size, integer:$fraction),
  (do (LowBitsSigned $repeated, $size):$bits, (InlineFloatIndex $bits, $size, $fraction):$i,
      (choose (or (lt $i, 0), (not Wmma256b)), $bits,
              (choose Wave32, (InlineFloatAt $i, 64, 52), (InlineFloatAt $i, 32, 23))))>;

class InlineSplat<int size, int fraction> : OperandMatcher<[
  Case<(each_element (RepeatedBits $bits)), (outs (SplatImmediate $bits, size, fraction)),
       [(IsInlineSplat $bits, size, fraction), (not MfmaInlineLiteralBug)]>]>;
def InlineSplat_f64 : InlineSplat<64, 52>;
def InlineSplat_f32 : InlineSplat<32, 23>;
def InlineSplat_f16 : InlineSplat<16, 10>;
def InlineSplat_bf16 : InlineSplat<16, 7>;
class InlineSplatOf<MatrixFormat format> {
  OperandMatcher Value = !cast<OperandMatcher>("InlineSplat_" # !subst("i32", "f32", format.Name));
}

#endif
