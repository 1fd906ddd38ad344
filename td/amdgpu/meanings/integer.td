// The target's own integer opcodes and intrinsics, and what the instructions share with them.

include "prelude/meanings.td"

def G_AMDGPU_FFBH_U32_Meaning : Meaning<(G_AMDGPU_FFBH_U32 $a),
  (ite (bveq $a, 0), -1, (zext (type_at 0), (bvclz $a)))>;
def G_AMDGPU_FFBL_B32_Meaning : Meaning<(G_AMDGPU_FFBL_B32 $a),
  (ite (bveq $a, 0), -1, (zext (type_at 0), (bvctz $a)))>;

def G_AMDGPU_RCP_IFLAG_Meaning : Meaning<(G_AMDGPU_RCP_IFLAG $a),
  (SpecFlushed (approximate (fp_div "1", (SpecFlushed $a)), 1))>;

// The `size` bits that are field `i` of $x, in 64 bits.
def SpecField : Function<(ins value:$x, integer:$size, integer:$i, integer:$signed),
  (do (extract (scalar $size), $x, (mul $i, $size)):$field,
      (choose (ne $signed, 0), (sext s64, $field), (zext s64, $field)))>;

// The lowest $width bits of $x, extended. No bits make 0, and too many make all of $x.
class SpecLowBits<Primitive shiftDown> : Function<(ins value:$x, value:$width),
  (do (ite (bvult $width, (size_of $x)), (bvsub (size_of $x), $width), 0):$spare,
      (ite (bveq $width, 0), (bv $x, 0), (shiftDown (bvshl $x, $spare), $spare)))>;
def SpecLowBitsU : SpecLowBits<bvlshr>;
def SpecLowBitsI : SpecLowBits<bvashr>;

// Unlike G_UBFX and G_SBFX, these take the offset and the width modulo the size.
def int_amdgcn_ubfe_Meaning : Meaning<(int_amdgcn_ubfe $a, $offset, $width),
  (SpecLowBitsU (bvlshr $a, (bvurem $offset, (size_of $a))), (bvurem $width, (size_of $a)))>;
def int_amdgcn_sbfe_Meaning : Meaning<(int_amdgcn_sbfe $a, $offset, $width),
  (SpecLowBitsI (bvashr $a, (bvurem $offset, (size_of $a))), (bvurem $width, (size_of $a)))>;

// How many leading bits equal the sign; -1 if all do.
def int_amdgcn_sffbh_Meaning : Meaning<(int_amdgcn_sffbh $a),
  (as $a, (G_AMDGPU_FFBH_U32 (ite (SpecSign $a), (bvnot $a), $a)))>;

def int_amdgcn_alignbyte_Meaning : Meaning<(int_amdgcn_alignbyte $high, $low, $bytes),
  (zext s32, (bvlshr (concat $low, $high), (bvshl (bvand $bytes, 3), 3)))>;

// Each byte of the selector picks a byte of high:low (0 to 7), the sign of one of its halves (8 to
// 11), zeros (12) or ones.
def int_amdgcn_perm_Meaning : Meaning<(int_amdgcn_perm $high, $low, $selector),
  (do (concat $low, $high):$all,
      (concat (repeat 4:$i,
        (extract s8, $selector, (mul $i, 8)):$pick,
        (ite (bvult $pick, 8), (zext s8, (bvlshr $all, (bvshl $pick, 3))),
          (ite (bvult $pick, 12),
            (sext s8, (extract s1, (bvlshr $all, (bvshl (bvand $pick, 3), 4)), 15)),
            (sext s8, (bvne $pick, 12)))))))>;

// The mean of each pair of bytes, rounded up if that byte of $round is odd.
def int_amdgcn_lerp_Meaning : Meaning<(int_amdgcn_lerp $a, $b, $round),
  (concat (repeat 4:$i,
    (ite (extract s1, $round, (mul $i, 8)),
         (G_UAVGCEIL (extract s8, $a, (mul $i, 8)), (extract s8, $b, (mul $i, 8))),
         (G_UAVGFLOOR (extract s8, $a, (mul $i, 8)), (extract s8, $b, (mul $i, 8))))))>;

// $sum plus the distances between the fields of two words. A masked sum skips the fields in which
// the reference is 0.
class SpecDistances<int size, bit masked> : Function<(ins value:$a, value:$reference, value:$sum),
  (do (repeat !div(32, size):$i,
        (extract (scalar size), $reference, (mul $i, size)):$wanted,
        (zext $sum, (G_ABDU (extract $wanted, $a, (mul $i, size)), $wanted)):$distance,
        (assign $sum,
          (bvadd $sum, !if(masked, (ite (bveq $wanted, 0), 0, $distance), (do $distance))))),
      $sum)>;
def SpecSad8 : SpecDistances<8, false>;
def SpecSad16 : SpecDistances<16, false>;
def SpecMaskedSad8 : SpecDistances<8, true>;

class SadMeaning<Intrinsic op, dag body> : Meaning<(op $a, $b, $c), body>;
def int_amdgcn_sad_u8_Meaning : SadMeaning<int_amdgcn_sad_u8, (SpecSad8 $a, $b, $c)>;
def int_amdgcn_sad_u16_Meaning : SadMeaning<int_amdgcn_sad_u16, (SpecSad16 $a, $b, $c)>;
def int_amdgcn_msad_u8_Meaning : SadMeaning<int_amdgcn_msad_u8, (SpecMaskedSad8 $a, $b, $c)>;
def int_amdgcn_sad_hi_u8_Meaning
    : SadMeaning<int_amdgcn_sad_hi_u8, (bvadd (bvshl (SpecSad8 $a, $b, (bv s32, 0)), 16), $c)>;

class QuadSadMeaning<Intrinsic op, Function sad, Type sum> : SadMeaning<op,
  (cast $c, (concat (repeat 4:$i,
    (sad (extract s32, $a, (mul $i, 8)), $b, (extract sum, $c, (mul $i, (size_of sum)))))))>;
def int_amdgcn_qsad_pk_u16_u8_Meaning : QuadSadMeaning<int_amdgcn_qsad_pk_u16_u8, SpecSad8, s16>;
def int_amdgcn_mqsad_pk_u16_u8_Meaning
    : QuadSadMeaning<int_amdgcn_mqsad_pk_u16_u8, SpecMaskedSad8, s16>;
def int_amdgcn_mqsad_u32_u8_Meaning : QuadSadMeaning<int_amdgcn_mqsad_u32_u8, SpecMaskedSad8, s32>;

def int_amdgcn_cvt_pk_i16_Meaning : Meaning<(int_amdgcn_cvt_pk_i16 $a, $b),
  (cast v2s16, (concat (s16 (G_TRUNC_SSAT_S $a)), (s16 (G_TRUNC_SSAT_S $b))))>;
def int_amdgcn_cvt_pk_u16_Meaning : Meaning<(int_amdgcn_cvt_pk_u16 $a, $b),
  (cast v2s16, (concat (s16 (G_TRUNC_USAT_U $a)), (s16 (G_TRUNC_USAT_U $b))))>;

// The exact sum of $sum and the products of `count` fields.
def SpecProducts : Function<(ins integer:$count, value:$a, integer:$signedA, value:$b,
                                 integer:$signedB, value:$sum),
  (do (repeat (do $count):$i,
        (assign $sum, (bvadd $sum, (bvmul (SpecField $a, (div 32, $count), $i, $signedA),
                                          (SpecField $b, (div 32, $count), $i, $signedB))))),
      $sum)>;
def SpecDotU : Function<(ins integer:$count, value:$a, value:$b, value:$c, integer:$clamp),
  (do (SpecProducts $count, $a, 0, $b, 0, (zext s64, $c)):$sum,
      (choose (eq $clamp, 0), (zext s32, $sum), (SpecClampUnsigned $sum, s32)))>;
def SpecMixedDot : Function<(ins integer:$count, integer:$signedA, value:$a, integer:$signedB,
                                 value:$b, value:$c, integer:$clamp),
  (do (SpecProducts $count, $a, $signedA, $b, $signedB, (sext s64, $c)):$sum,
      (choose (eq $clamp, 0), (zext s32, $sum), (SpecClampSigned $sum, s32)))>;
def SpecDotI : Function<(ins integer:$count, value:$a, value:$b, value:$c, integer:$clamp),
  (SpecMixedDot $count, 1, $a, 1, $b, $c, $clamp)>;

foreach count = [2, 4, 8] in {
  foreach sign = ["s", "u"] in
    def int_amdgcn_#sign#dot#count#_Meaning
        : Meaning<(!cast<Opcode>("int_amdgcn_"#sign#"dot"#count) $a, $b, $c, $clamp),
                  !setdagop((do count, $a, $b, $c, $clamp),
                            !if(!eq(sign, "s"), SpecDotI, SpecDotU))>;
  if !gt(count, 2) then
    def int_amdgcn_sudot#count#_Meaning
        : Meaning<(!cast<Opcode>("int_amdgcn_sudot"#count) $signedA, $a, $signedB, $b, $c, $clamp),
                  (SpecMixedDot count, $signedA, $a, $signedB, $b, $c, $clamp)>;
}

// Each bit twice.
def SpecDoubledBits : Function<(ins value:$x),
  (concat (repeat (size_of $x):$i, (sext (scalar 2), (extract s1, $x, $i))))>;
// For each four bits, whether any is set: as one bit, and as four.
def SpecQuads : Function<(ins value:$x),
  (repeat (div (size_of $x), 4):$i, (bvne (extract (scalar 4), $x, (mul $i, 4)), 0))>;
def SpecQuadMask : Function<(ins value:$x), (zext $x, (concat (SpecQuads $x)))>;
def SpecWholeQuads : Function<(ins value:$x),
  (SpecDoubledBits (SpecDoubledBits (concat (SpecQuads $x))))>;

def int_amdgcn_s_bitreplicate_Meaning
    : Meaning<(int_amdgcn_s_bitreplicate $a), (SpecDoubledBits $a)>;
def int_amdgcn_s_quadmask_Meaning : Meaning<(int_amdgcn_s_quadmask $a), (SpecQuadMask $a)>;
def int_amdgcn_s_wqm_Meaning : Meaning<(int_amdgcn_s_wqm $a), (SpecWholeQuads $a)>;

// An amount of which a shift of $x reads only the low bits.
def SpecAmount : Function<(ins value:$amount, value:$x),
  (zext (scalar (log2 (size_of $x))), $amount)>;

// The comparison that an instruction's name spells, such as "GE_U".
class SpecIntegerTest<string test> {
  defvar order = !substr(test, 0, 2);
  defvar less = !if(!eq(!substr(test, 3), "I"), bvslt, bvult);
  dag Value = !cond(!eq(order, "EQ"): (bveq $a, $b),
                    !or(!eq(order, "NE"), !eq(order, "LG")): (bvne $a, $b),
                    !eq(order, "LT"): (less $a, $b), !eq(order, "GE"): (bvnot (less $a, $b)),
                    !eq(order, "GT"): (less $b, $a), !eq(order, "LE"): (bvnot (less $b, $a)));
}

// $width ones, from bit $offset on.
def SpecRunOfOnes : Function<(ins value:$width, value:$offset),
  (bvshl (bvnot (bvshl (bv s32, -1), (bvand $width, 31))), (bvand $offset, 31))>;
