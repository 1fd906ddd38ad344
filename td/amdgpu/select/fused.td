// Integer instructions that do the work of several generic ones.

include "select/bits.td"

// How many places on the constant bus an input of a vector instruction takes.
def BusLoad : OperandMatcher<[
  Case<(G_CONSTANT $c), (outs 0), [(ge $c, -16), (le $c, 64)]>,
  Case<(COPY Sgpr:$x), (outs 1)>,
  Case<(Vgpr $x), (outs 0)>]>;

// Three inputs and two operations, of which the inner is the value $inner. That saves nothing if
// something else needs it, or if an input must first be moved to a VGPR.
defvar BusA = (BusLoad $loadA);
defvar BusB = (BusLoad $loadB);
defvar BusC = (BusLoad $loadC);
def FitsOnBus : Function<(ins integer:$a, integer:$b, integer:$c),
  (le (add $a, (add $b, $c)), (choose Gfx10Insts, 2, 1))>;
class ThreeInputs<TypeTest types, dag pattern, dag body, list<dag> when = []>
    : Selection<(Vgpr (types pattern)), body> {
  let When = [(eq (use_count $inner), 1), (FitsOnBus $loadA, $loadB, $loadC)] # when;
}
class Fused<TypeTest types, Opcode outer, Opcode inner, Instruction valu, list<dag> when = []>
    : ThreeInputs<types, (outer (inner BusA:$a, BusB:$b):$inner, BusC:$c), (valu $a, $b, $c), when>;

def IsLowMask : Function<(ins integer:$mask), (and (gt $mask, 0), (IsPowerOfTwo (add $mask, 1)))>;
def IsField : Function<(ins integer:$offset, integer:$width),
  (and (ge $offset, 0), (gt $width, 0), (lt $width, 32), (le (add $offset, $width), 32))>;

// Either shift to the right will do for a field that ends within the value.
def ShiftedDown : OperandMatcher<[Case<(G_LSHR $a, (G_CONSTANT $n)), (outs $a, $n)>,
                                  Case<(G_ASHR $a, (G_CONSTANT $n)), (outs $a, $n)>]>;

defset list<Rules> FusedFields = {
  def MaskedField
      : Selection<(s32 (G_AND (ShiftedDown $a, $offset), (G_CONSTANT $mask))),
                  (UnsignedField $a, $offset, (log2 (add $mask, 1)))> {
    let When = [(IsLowMask $mask), (IsField $offset, (log2 (add $mask, 1)))];
  }
  def ExtendedField : Selection<(s32 (G_SEXT_INREG (ShiftedDown $a, $offset), $width)),
                                (SignedField $a, $offset, $width)> {
    let When = [(IsField $offset, $width)];
  }
  foreach op = [G_LSHR, G_ASHR] in
    def ShiftedField_#op : Selection<(s32 (op (G_SHL $a, (G_CONSTANT $up)), (G_CONSTANT $down))),
      !setdagop((do $a, (sub $down, $up), (sub 32, $down)),
                !if(!eq(op, G_LSHR), UnsignedField, SignedField))> {
      let When = [(IsField (sub $down, $up), (sub 32, $down))];
    }

  // As many ones as $n says.
  defvar lowOnes = (choose (is $n, Sgpr), (S_BFM_B32 $n, 0), (V_BFM_B32_e64 $n, 0));
  def LowOnesBySum : Selection<(s32 (G_ADD (G_SHL 1, $n), -1)), lowOnes>;
  def LowOnesByNot : Selection<(s32 (G_XOR (G_SHL -1, $n), -1)), lowOnes>;
}

defset list<Rules> FusedLogic = {
  // The bits of $b where $a has ones, and of $c elsewhere.
  def MergeByXor : ThreeInputs<OneRegister,
    (G_XOR (G_AND (G_XOR BusB:$b, $c), BusA:$a):$inner, BusC:$c), (V_BFI_B32_e64 $a, $b, $c)>;
  def MergeByOr : ThreeInputs<OneRegister,
    (G_OR (G_AND BusA:$a, BusB:$b):$inner, (G_AND (Complement $a), BusC:$c)),
    (V_BFI_B32_e64 $a, $b, $c)>;
  def MergeByConstant : Selection<
    (Vgpr (s32 (G_OR (G_AND $b, (G_CONSTANT $mask):$a), (G_AND $c, (G_CONSTANT $rest))))),
    (V_BFI_B32_e64 $a, $b, $c)> {
    let When = [(eq (bit_xor $mask, $rest), -1)];
  }

  foreach name = ["AND", "OR", "XOR"] in
    defm ScalarNegated#name : ScalarLogic<
      (G_XOR (!cast<Instruction>("G_"#name) $a, $b):$inner, -1),
      !if(!eq(name, "XOR"), "XNOR", "N"#name), (ins $a, $b), when = [(eq (use_count $inner), 1)]>;
  defm ScalarNot : ScalarLogic<(G_XOR $a, -1), "NOT", (ins $a)>;
  defm ScalarAndNot : ScalarLogic<(G_AND $a, (Complement $b)), "ANDN2", (ins $a, $b), OneRegister>;
  defm ScalarOrNot : ScalarLogic<(G_OR $a, (Complement $b)), "ORN2", (ins $a, $b)>;
  defm ScalarXorNot : ScalarLogic<(G_XOR $a, (Complement $b)), "XNOR", (ins $a, $b)>;

  let Requires = [DlInsts] in {
    def VectorNegatedXor
        : Selection<(Vgpr (s32 (G_XOR (G_XOR $a, $b), -1))), (V_XNOR_B32_e64 $a, $b)>;
    def VectorXorNot
        : Selection<(Vgpr (s32 (G_XOR $a, (Complement $b)))), (V_XNOR_B32_e64 $a, $b)>;
  }
  let Requires = [RealTrue16] in
    def VectorHalfNot : Selection<(Vgpr (s16 (G_XOR $a, -1))), (V_NOT_B16_t16_e64 $a)>;
  def VectorNot : Selection<(Vgpr (OneRegister (G_XOR $a, -1))), (V_NOT_B32_e64 $a)>;
  def VectorAndNot
      : Selection<(Vgpr (Size32 (G_AND $a, (Complement $b)))), (V_BFI_B32_e64 $b, 0, $a)>;
  def VectorOrNot
      : Selection<(Vgpr (Size32 (G_OR $a, (Complement $b)))), (V_BFI_B32_e64 $b, $a, -1)>;

  def FunnelOfShifts : Selection<
    (Vgpr (s32 (G_OR (G_SHL $high, (G_CONSTANT $up)), (G_LSHR $low, (G_CONSTANT $down))))),
    (V_ALIGNBIT_B32_opsel_e64 $high, $low, $down)> {
    let When = [(eq (add $up, $down), 32), (IsField $up, $down)];
  }
  def ShiftThenOr : Fused<s32, G_OR, G_SHL, V_LSHL_OR_B32_e64>;
  def AndThenOr : Fused<Size32, G_OR, G_AND, V_AND_OR_B32_e64>;
  def OrOfThree : Fused<Size32, G_OR, G_OR, V_OR3_B32_e64>;
  let Requires = [Gfx10Insts] in
    def XorOfThree : Fused<Size32, G_XOR, G_XOR, V_XOR3_B32_e64>;
}

defset list<Rules> FusedSums = {
  def MadOfUnsigned24 : Fused<s32, G_ADD, G_MUL, V_MAD_U32_U24_e64, VectorMulOfUnsigned24.When>;
  def MadOfSigned24 : Fused<s32, G_ADD, G_MUL, V_MAD_I32_I24_e64, VectorMulOfSigned24.When>;
  def MadOfMulU24 : Fused<s32, G_ADD, int_amdgcn_mul_u24, V_MAD_U32_U24_e64>;
  def MadOfMulI24 : Fused<s32, G_ADD, int_amdgcn_mul_i24, V_MAD_I32_I24_e64>;
  def MadOfHalves : Fused<s16, G_ADD, G_MUL, V_MAD_U16_e64>;
  def MadOfPairs : Fused<v2s16, G_ADD, G_MUL, V_PK_MAD_U16>;

  def PopulationThenAdd
      : Selection<(Vgpr (s32 (G_ADD (G_CTPOP s32:$a), $b))), (V_BCNT_U32_B32_e64 $a, $b)>;
  // The 64-bit multiply-add takes no longer than the 32-bit multiply. Where its result needs
  // registers of its own, moves eat up the gain.
  def MadInLowLimb : ThreeInputs<s32, (G_ADD (G_MUL BusA:$a, BusB:$b):$inner, BusC:$c),
    (Low (at (V_MAD_U64_U32_e64 $a, $b, (s64 (G_ANYEXT $c))), 0)),
    [(not Mad64IntraForwardBug), (eq $loadC, 0), (not (is_constant $c))]>;
  def ShiftThenAdd : Fused<s32, G_ADD, G_SHL, V_LSHL_ADD_U32_e64>;
  def XorThenAdd : Fused<s32, G_ADD, G_XOR, V_XAD_U32_e64>;
  def SumOfThree : Fused<s32, G_ADD, G_ADD, V_ADD3_U32_e64>;
  def AddThenShift : ThreeInputs<s32, (G_SHL (G_ADD BusA:$a, BusB:$b):$inner, BusC:$c),
                                 (V_ADD_LSHL_U32_e64 $a, $b, $c)>;

  foreach amount = 1...4 in
    def ScalarShiftThenAdd#amount : Selection<(Sgpr (s32 (G_ADD (G_SHL $a, amount), $b))),
      (!cast<Instruction>("S_LSHL"#amount#"_ADD_U32") $a, $b)>;

  // A condition that counts as 1 or as -1 is a carry in.
  foreach case = [(G_ADD G_ZEXT, V_ADDC_U32_e64), (G_ADD G_SEXT, V_SUBB_U32_e64),
                  (G_SUB G_ZEXT, V_SUBB_U32_e64), (G_SUB G_SEXT, V_ADDC_U32_e64)] in {
    defvar op = !getdagop<Instruction>(case);
    defvar extend = !getdagarg<Instruction>(case, 0);
    defvar valu = !getdagarg<Instruction>(case, 1);
    def ByCarry_#op#_#extend
        : Selection<(Vgpr (s32 (op $a, (extend Vcc:$test)))), (at (valu $a, 0, $test), 0)>;
  }
}

// Whether two constants of at most 32 bits are in order.
def InSignedOrder : Function<(ins integer:$low, integer:$high), (le $low, $high)>;
def InOrderUnsigned : Function<(ins integer:$low, integer:$high),
  (le (rem $low, (shl 1, 32)), (rem $high, (shl 1, 32)))>;

defset list<Rules> FusedOrders = {
  foreach sign = ["I", "U"] in {
    defvar lesser = !if(!eq(sign, "I"), G_SMIN, G_UMIN);
    defvar greater = !if(!eq(sign, "I"), G_SMAX, G_UMAX);
    defvar ordered = !if(!eq(sign, "I"), InSignedOrder, InOrderUnsigned);
    foreach size = [16, 32] in {
      defvar ty = !cast<Type>("s"#size);
      defvar median = !cast<Instruction>("V_MED3_"#sign#size#"_e64");
      // A value that is held between two bounds is the median of the three.
      let When = [(eq (use_count $inner), 1), (ordered $from, $to)] in {
        def RaiseThenCap#sign#size : Selection<
          (Vgpr (ty (lesser (greater $a, (G_CONSTANT $from):$b):$inner, (G_CONSTANT $to):$c))),
          (median $a, $b, $c)>;
        def CapThenRaise#sign#size : Selection<
          (Vgpr (ty (greater (lesser $a, (G_CONSTANT $to):$c):$inner, (G_CONSTANT $from):$b))),
          (median $a, $b, $c)>;
      }
      def MedianOfThree#sign#size : Selection<
        (Vgpr (ty (greater (lesser $a, $b), (lesser (greater $a, $b), $c)))), (median $a, $b, $c)>;
      def LeastOfThree#sign#size
          : Fused<ty, lesser, lesser, !cast<Instruction>("V_MIN3_"#sign#size#"_e64")>;
      def GreatestOfThree#sign#size
          : Fused<ty, greater, greater, !cast<Instruction>("V_MAX3_"#sign#size#"_e64")>;
    }
    let Requires = [Gfx11Insts] in {
      def MinThenMax#sign
          : Fused<s32, greater, lesser, !cast<Instruction>("V_MINMAX_"#sign#"32_e64")>;
      def MaxThenMin#sign
          : Fused<s32, lesser, greater, !cast<Instruction>("V_MAXMIN_"#sign#"32_e64")>;
    }
  }
}

def IntegerSelections : RuleGroup<FusedFields # FusedLogic # FusedSums # FusedOrders
                                  # PlainArithmetic # PlainBits>;
