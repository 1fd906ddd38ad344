// Integer division, from the floating-point reciprocal.

include "prelude/lowerings.td"

// An estimate of 2^N / b must be too low. The conversions, the reciprocal's ulp and the product
// move it by at most 5 parts in 2^24, so the scale is 8 such parts low. That leaves 20 good bits.
defvar GoodReciprocalBits = 20;

def Reciprocal32 : Function<(ins value:$b),
  (s32 (G_FPTOUI (G_FMUL (G_AMDGPU_RCP_IFLAG (s32 (G_UITOFP $b))), (s32 "0x1.fffffp+31"))))>;

// The estimate of 2^64 / b for a single b. It is cut into limbs without rounding.
def Reciprocal64 : Function<(ins value:$b),
  (do (G_FMUL (G_AMDGPU_RCP_IFLAG $b), (s32 "0x1.fffffp+63")):$z,
      (G_INTRINSIC_TRUNC (G_FMUL $z, (s32 "0x1p-32"))):$high,
      (Pair (s32 (G_FPTOUI (G_FMA $high, (s32 "-0x1p+32"), $z))), (s32 (G_FPTOUI $high))))>;

def Divide32 : Expansion<(G_UDIVREM s32:$a, $b),
  (DivideByReciprocal $a, $b, (Reciprocal32 $b), GoodReciprocalBits)>;

def Divide64 : Expansion<(G_UDIVREM s64:$a, $b),
  (do (G_FMA (s32 (G_UITOFP (High $b))), (s32 "0x1p+32"), (s32 (G_UITOFP (Low $b)))):$single,
      (DivideByReciprocal $a, $b, (Reciprocal64 $single), GoodReciprocalBits))>;

// A wider divisor is past the range of singles. With n leading zeros it is t 2^(N - 32 - n), to a
// part in 2^31, where t is its 32 leading bits. So 2^N / b is 2^64 / t, a number of 33 bits, times
// 2^(n - 32).
def WideDivide : Expansion<(G_UDIVREM WholeLimbs:$a, $b),
  (do (size_of $b):$size, (s32 (G_CTLZ_ZERO_UNDEF $b)):$n,
      (Reciprocal64 (s32 (G_UITOFP (TopLimb (G_SHL $b, $n))))):$leading,
      (G_LSHR (AtTopOf (AnyResize $leading, 33), $size), (G_SUB (s32 (sub $size, 1)), $n)):$z,
      (DivideByReciprocal $a, $b, $z, GoodReciprocalBits))>;
