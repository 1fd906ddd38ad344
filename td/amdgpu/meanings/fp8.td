// What conversions and dot products of 8-bit floats compute. matrices.td describes the formats.

include "meanings/float_conversions.td"
include "meanings/matrices.td"

// The 8-bit float of a single. With $noise, that fraction of the last place is added and the rest
// cut off; otherwise it is the nearest. What is too large becomes the infinity, or else the NaN.
def SpecToEightBits : Function<(ins value:$single, text:$format, values:$noise),
  (do (choose (eq $format, "fp8"), 3, 2):$fraction,
      (sub (shl 1, (sub 6, $fraction)), (choose FnuzFp8, 0, 1)):$bias,
      (fp_convert s64, (SpecMagnitude $single), "even"):$x,
      (bv s32, (sub 2, $bias)):$least,
      (ite (bvor (fp_eq $x, "0"), (bvslt (fp_exponent $x), $least)), $least,
           (fp_exponent $x)):$exponent,
      (fp_scale $x, (bvsub (add $fraction, 1), $exponent)):$places,
      (choose (eq (length $noise), 0), (fp_round $places, "even"),
        (do (fp_from_int s64, (bvlshr (at $noise, 0), (add 9, $fraction))):$added,
            (fp_add $places, (fp_scale $added, (sub $fraction, 23))))):$rounded,
      (bvadd (bvshl (bvsub $exponent, $least), $fraction), (fp_to_int s32, $rounded)):$code,
      (choose FnuzFp8, 0x80, (choose (eq $fraction, 3), 0x7f, 0x7c)):$end,
      (bvand (fp_lt $x, "inf"), (bvult $code, $end)):$fits,
      (SpecWithSign (ite $fits, (zext s8, $code), $end), (SpecSign $single)):$signed,
      (choose FnuzFp8,
        (ite $fits, (ite (bveq $code, 0), 0, $signed), 0x80),
        (ite (fp_is_nan $x), (SpecWithSign (bv s8, 0x7f), (undefined s1)), $signed)))>;

def SpecByteAt : Function<(ins value:$word, integer:$i), (extract s8, $word, (mul (rem $i, 4), 8))>;
// $word, with $part in the place that is `i` such parts from its low end.
def SpecWithPart : Function<(ins value:$word, value:$part, integer:$i),
  (do (size_of $part):$size, (div 32, $size):$count,
      (concat (repeat (do $count):$j,
        (choose (eq $j, (rem $i, $count)), $part, (extract $part, $word, (mul $j, $size))))))>;
// Bit `bit` of some modifiers, as 0 or 1.
def SpecModifierBit : Function<(ins integer:$modifiers, integer:$bit),
  (rem (div $modifiers, $bit), 2)>;
def SpecFp8Source : Function<(ins value:$x, integer:$modifiers),
  (SpecSource s32, $x, (rem $modifiers, ModLowFromHigh))>;

foreach name = ["FP8", "BF8"] in {
  defvar format = !tolower(name);
  defvar one = !cast<Opcode>("int_amdgcn_cvt_f32_"#format);
  defvar two = !cast<Opcode>("int_amdgcn_cvt_pk_f32_"#format);
  defvar packed = !cast<Opcode>("int_amdgcn_cvt_pk_"#format#"_f32");
  defvar noisy = !cast<Opcode>("int_amdgcn_cvt_sr_"#format#"_f32");

  def one#_Meaning : Meaning<(one $a, $byte), (SpecEightBitFactor (SpecByteAt $a, $byte), format)>;
  def two#_Meaning : Meaning<(two $a, $isHigh),
    (cast v2s32, (concat (repeat 2:$i, (s32 (one $a, (add (mul (rem $isHigh, 2), 2), $i))))))>;
  def packed#_Meaning : Meaning<(packed $a, $b, $old, $isHigh),
    (SpecWithPart $old, (concat (SpecToEightBits $a, format, (join)),
                                (SpecToEightBits $b, format, (join))), $isHigh)>;
  def noisy#_Meaning : Meaning<(noisy $a, $noise, $old, $byte),
    (SpecWithPart $old, (SpecToEightBits $a, format, $noise), $byte)>;

  def V_CVT_F32_#name#_Meaning : InstructionMeaning<!cast<Instruction>("V_CVT_F32_"#name#"_sdwa"),
    (s32 (one $src0, $select))>;
  def V_CVT_PK_F32_#name#_sdwa_Meaning
      : InstructionMeaning<!cast<Instruction>("V_CVT_PK_F32_"#name#"_sdwa"),
    (v2s32 (two $src0, $select))>;
  def V_CVT_PK_F32_#name#_fake16_Meaning
      : InstructionMeaning<!cast<Instruction>("V_CVT_PK_F32_"#name#"_fake16_e64"),
    (v2s32 (two $src0, (SpecModifierBit $src0_modifiers, ModLowFromHigh)))>;

  defvar first = (SpecFp8Source $src0, $src0_modifiers);
  defvar toHigh = (SpecModifierBit $src0_modifiers, ModToHigh);
  def V_CVT_PK_#name#_Meaning : InstructionMeaning<!cast<Instruction>("V_CVT_PK_"#name#"_F32_e64"),
    (packed first, (SpecFp8Source $src1, $src1_modifiers), $old, toHigh)>;
  def V_CVT_SR_#name#_Meaning : InstructionMeaning<!cast<Instruction>("V_CVT_SR_"#name#"_F32_e64"),
    (noisy first, $src1, $old,
           (add (mul toHigh, 2), (SpecModifierBit $old_modifiers, ModLowFromHigh)))>;
  def V_CVT_SR_#name#_gfx12_Meaning
      : InstructionMeaning<!cast<Instruction>("V_CVT_SR_"#name#"_F32_gfx12_e64"),
    (noisy first, $src1, $old, $select)>;

  foreach second = ["fp8", "bf8"] in {
    defvar dot = !cast<Opcode>("int_amdgcn_dot4_f32_"#format#"_"#second);
    def dot#_Meaning : Meaning<(dot $a, $b, $c),
      (SpecDotSum (repeat 4:$i, (SpecEightBitFactor (SpecByteAt $a, $i), format)),
                  (repeat 4:$i, (SpecEightBitFactor (SpecByteAt $b, $i), second)), $c)>;
    def V_DOT4_F32_#name#_#second#_Meaning
        : VopMeaning<!cast<Vop>("V_DOT4_F32_"#name#"_"#!toupper(second)), (dot $a, $b, $c)>;
  }
}
