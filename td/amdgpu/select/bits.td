// Logic, shifts, fields and counts.

#ifndef AMDGPU_SELECT_BITS
#define AMDGPU_SELECT_BITS

include "select/integer.td"

// A uniform s1 is 0 or 1, which only some logic keeps it.
def WholeScalarWord : TypeSet<(and (is $type, OneRegister), (not (is $type, s1)))>;

// The value whose bits are the opposite. An s1's constant 1 reads as -1.
def Complement : OperandMatcher<[Case<(G_XOR $a, -1), (outs $a)>,
                                 Case<(G_XOR $a, (G_BUILD_VECTOR $ones)), (outs $a),
                                      [(eq (length $ones), 2), (is_constant (at $ones, 0)),
                                       (is_constant (at $ones, 1)),
                                       (eq (bit_and (constant_of (at $ones, 0)),
                                                    (constant_of (at $ones, 1))), -1)]>]>;

// The scalar unit's instruction `name` for registers, for pairs, and for lane masks, which are as
// wide as the wave.
multiclass ScalarLogic<dag pattern, string name, dag inputs, TypeTest words = WholeScalarWord,
                       list<dag> when = []> {
  defvar narrow = !setdagop(inputs, !cast<Instruction>("S_"#name#"_B32"));
  defvar wide = !setdagop(inputs, !cast<Instruction>("S_"#name#"_B64"));
  let When = when in {
    def Word : Selection<(Sgpr (words pattern)), narrow>;
    def Pair : Selection<(Sgpr (Size64 pattern)), wide>;
    def Mask : Selection<(Vcc pattern), (choose Wave32, narrow, wide)>;
  }
}

// A shift reads only the low bits of its amount, so a mask that keeps those is not needed.
class AmountOf<int size> : OperandMatcher<[
  Case<(G_AND $n, (G_CONSTANT $mask)), (outs $n), [(eq (rem $mask, size), !sub(size, 1))]>,
  Case<(G_ZEXT s16:$n), (outs $n)>,
  Case<(Scalar $n), (outs $n)>]>;
foreach size = [16, 32, 64] in
  def Amount#size : AmountOf<size>;

// `width` bits from `offset` on. The scalar unit takes the width in the high half of the offset.
class FieldExtractor<Instruction salu, Instruction valu>
    : Function<(ins value:$a, integer:$offset, integer:$width),
  (choose (is $a, Sgpr), (salu $a, (add $offset, (shl $width, 16))), (valu $a, $offset, $width))>;
def UnsignedField : FieldExtractor<S_BFE_U32, V_BFE_U32_e64>;
def SignedField : FieldExtractor<S_BFE_I32, V_BFE_I32_e64>;

defset list<Rules> PlainBits = {
  foreach name = ["AND", "OR", "XOR"] in {
    defvar op = !cast<Instruction>("G_"#name);
    defm Scalar_#op#_ : ScalarLogic<(op $a, $b), name, (ins $a, $b), OneRegister>;
    let Requires = [RealTrue16] in
      def VectorHalf_#op : OnValu<s16, op, !cast<Instruction>("V_"#name#"_B16_t16_e64")>;
    def Vector_#op : OnValu<OneRegister, op, !cast<Instruction>("V_"#name#"_B32_e64")>;
  }

  // Vector shifts take the amount first.
  foreach shift = [(G_SHL "LSHL", "_B"), (G_LSHR "LSHR", "_B"), (G_ASHR "ASHR", "_I")] in {
    defvar op = !getdagop<Instruction>(shift);
    defvar name = !getdagarg<string>(shift, 0);
    defvar sign = !getdagarg<string>(shift, 1);
    foreach size = [16, 32, 64] in {
      defvar pattern =
        (!cast<Type>("s"#size) (op $a, (!cast<OperandMatcher>("Amount"#size) $n)));
      if !ne(size, 16) then
        def Scalar_#op#_#size
            : Selection<(Sgpr pattern), (!cast<Instruction>("S_"#name#sign#size) $a, $n)>;
      def Vector_#op#_#size : Selection<(Vgpr pattern),
        (!cast<Instruction>("V_"#name#"REV"#sign#size#"_e64") $n, $a)>;
    }
    def Packed_#op : Selection<(Vgpr (v2s16 (op $a, $n))),
                               (!cast<Instruction>("V_PK_"#name#"REV"#sign#16) $n, $a)>;
  }

  def SignExtendInRegister : Selection<(s32 (G_SEXT_INREG $a, $width)),
    (choose (and (is $a, Sgpr), (eq $width, 8)), (S_SEXT_I32_I8 $a),
      (choose (and (is $a, Sgpr), (eq $width, 16)), (S_SEXT_I32_I16 $a),
        (SignedField $a, 0, $width)))>;
}

def VectorFunnelShift : Selection<(Vgpr (s32 (G_FSHR $high, $low, (Amount32 $n)))),
  (V_ALIGNBIT_B32_opsel_e64 $high, $low, $n)>;

// Each byte of the selector names the byte that goes there.
def VectorByteSwap : Selection<(Vgpr (G_BSWAP $a)),
  (V_PERM_B32_e64 0, $a, (S_MOV_B32 (choose (is $a, s32), 0x00010203, 0x02030001)))>;

multiclass BitCount<Instruction op, string scalarName, dag vectorBody> {
  foreach size = [32, 64] in
    def Scalar#size : Selection<(Sgpr (op !cast<Type>("s"#size):$a)),
                                (!cast<Instruction>("S_"#scalarName#"_B"#size) $a)>;
  def Vector : Selection<(Vgpr (op s32:$a)), vectorBody>;
}
foreach op = [G_CTLZ_ZERO_UNDEF, G_AMDGPU_FFBH_U32] in
  defm Count_#op#_ : BitCount<op, "FLBIT_I32", (V_FFBH_U32_e64 $a)>;
foreach op = [G_CTTZ_ZERO_UNDEF, G_AMDGPU_FFBL_B32] in
  defm Count_#op#_ : BitCount<op, "FF1_I32", (V_FFBL_B32_e64 $a)>;
defm Population : BitCount<G_CTPOP, "BCNT1_I32", (V_BCNT_U32_B32_e64 $a, 0)>;
defm Reversal : BitCount<G_BITREVERSE, "BREV", (V_BFREV_B32_e64 $a)>;

#endif
