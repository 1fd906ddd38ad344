// The constants that a source operand holds in the place of a register.

#ifndef AMDGPU_FORMS_CONSTANTS
#define AMDGPU_FORMS_CONSTANTS

include "prelude/instructions.td"

// 0.5, 1, 2 and 4 with either sign, and 1 / 2π, in a format of `size` bits.
class InlineFloats<int size, int half, int one, int two, int four, int inverseTurn> {
  defvar positive = [half, one, two, four];
  list<int> Patterns =
      positive # !foreach(each, positive, !or(each, !shl(1, !sub(size, 1)))) # [inverseTurn];
}
defvar InlineHalves = InlineFloats<16, 0x3800, 0x3c00, 0x4000, 0x4400, 0x3118>.Patterns;
defvar InlineSingles =
    InlineFloats<32, 0x3f000000, 0x3f800000, 0x40000000, 0x40800000, 0x3e22f983>.Patterns;
defvar InlineDoubles = InlineFloats<64, 0x3fe0000000000000, 0x3ff0000000000000, 0x4000000000000000,
                                    0x4010000000000000, 0x3fc45f306dc9c882>.Patterns;

class SourceConstants<int size, list<int> floats, int literalBits>
    : ConstantSet<size, -16, 64, floats, literalBits>;

// An operand of 16-bit integers would get the low half of a single.
def ConstantsI16 : SourceConstants<16, [], 0xffff>;
def ConstantsF16 : SourceConstants<16, InlineHalves, 0xffff>;
def Constants32 : SourceConstants<32, InlineSingles, 0xffffffff>;
def Inline32 : SourceConstants<32, InlineSingles, 0>;

// An inline half is not repeated: the high half of the pair is zero.
def ConstantsV2F16 : SourceConstants<32, InlineHalves, 0xffffffff>;

// A literal has 32 bits. They are the high half of a double, and an integer is extended with zeros
// by some instructions and with its sign by others.
def ConstantsI64 : SourceConstants<64, InlineDoubles, 0x7fffffff>;
def ConstantsF64 : SourceConstants<64, InlineDoubles, 0xffffffff00000000>;

#endif
