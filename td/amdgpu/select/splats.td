// The addend of a matrix multiply-add may be an inline constant, which stands for every element.

#ifndef AMDGPU_SELECT_SPLATS
#define AMDGPU_SELECT_SPLATS

include "forms/constants.td"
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

def IsSplatOf : Function<(ins integer:$repeated, integer:$bits, integer:$size),
  (eq (RepeatedTo64 $bits, $size), $repeated)>;
def IsSmallSplat : Function<(ins integer:$repeated, integer:$size),
  (do (LowBitsSigned $repeated, $size):$bits,
      (and (IsSplatOf $repeated, $bits, $size), (ge $bits, -16), (le $bits, 64)))>;

// Yields the immediate, for a format of `size` bits whose inline floats are `floats`. Where factors
// are repeated, llc wants such a float written as a double in a wave of 32 lanes, and as a single
// in one of 64.
class InlineSplat<int size, list<int> floats> : OperandMatcher<[Case<
  (each_element (RepeatedBits $all)),
  (outs !foldl((LowBitsSigned $all, size), !range(floats), otherwise, i,
    (choose (and Wmma256b, (IsSplatOf $all, floats[i], size)),
            (choose Wave32, InlineDoubles[i], (LowBitsSigned InlineSingles[i], 32)), otherwise))),
  [(not MfmaInlineLiteralBug),
   !foldl((or (IsSmallSplat $all, size)), floats, others, float,
          !con(others, (or (IsSplatOf $all, float, size))))]>]>;
def InlineSplat_f64 : InlineSplat<64, InlineDoubles>;
def InlineSplat_f32 : InlineSplat<32, InlineSingles>;
def InlineSplat_f16 : InlineSplat<16, InlineHalves>;
// The last, 1 / 2π, is left out: llc prints it as a number that llvm-mc rounds to another bf16.
def InlineSplat_bf16 : InlineSplat<16, !foreach(single, InlineSingles[0...7], !srl(single, 16))>;
class InlineSplatOf<MatrixFormat format> {
  OperandMatcher Value = !cast<OperandMatcher>("InlineSplat_" # !subst("i32", "f32", format.Name));
}

#endif
