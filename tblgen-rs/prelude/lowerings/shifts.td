// Shifts, rotations and bit fields.

#ifndef PRELUDE_LOWERINGS_SHIFTS
#define PRELUDE_LOWERINGS_SHIFTS

include "prelude/lowerings/words.td"

def IsIndex : Function<(ins integer:$i, integer:$count), (and (ge $i, 0), (lt $i, $count))>;

// Shifts of whole limbs. `step` is where a bit comes from: 1 for above, -1 for below. By a
// constant they need a G_FSHR of one limb.
multiclass WideShift<Instruction op, int step, Function filler, Function resize> {
  def ByConstant : Expansion<(op WholeLimbs:$a, (G_CONSTANT $amount)),
    (do (Limbs $a):$x, (filler $x):$fill,
        (G_MERGE_VALUES (repeat (length $x):$i,
          (add (mul $i, 32), (mul $amount, step)):$start,
          (div $start, 32):$j, (rem $start, 32):$skip,
          (choose (or (eq $skip, 0), (lt $j, -1), (ge $j, (length $x))), (LimbAt $x, $fill, $j),
            (choose (eq $j, -1), (G_SHL (at $x, 0), (s32 (sub 32, $skip))),
              (choose (eq $j, (sub (length $x), 1)), (op (at $x, $j), (s32 $skip)),
                (G_FSHR (at $x, (add $j, 1)), (at $x, $j), (s32 $skip))))))))> {
    // Constants are read as signed, and a narrow amount may have its top bit set.
    let When = [(ge $amount, 0)];
  }

  // The low six bits of the amount, m, shift words of 64 bits. Each word also takes what leaves its
  // neighbour, which moves back by 64 - m: in two steps, because m may be 0. Each further bit of
  // the amount then moves whole words or leaves them.
  defvar left = !lt(step, 0);
  defvar ahead = !if(left, G_SHL, G_LSHR);
  defvar back = !if(left, G_LSHR, G_SHL);
  def ByValue : Expansion<(op WholeLimbs:$a, $amount),
    (do (resize $a, (RoundUp (size_of $a), 64)):$whole, (LimbPairs $whole):$x, (length $x):$count,
        (ZeroResize $amount, 32):$by, (G_AND $by, (s32 63)):$m, (G_XOR $m, (s32 63)):$rest,
        (repeat (do $count):$i,
          (add $i, step):$j,
          (choose (IsIndex $j, $count),
            (G_OR (ahead (at $x, $i), $m), (back (back (at $x, $j), (s32 1)), $rest)),
            (op (at $x, $i), $m))):$words,
        !if(!eq(op, G_ASHR), (SpreadSign (at $x, (sub $count, 1))), (s64 0)):$fill,
        (repeat (log2 (PowerOfTwoAbove $count)):$bit,
          (ICmp ICMP_NE, (G_AND $by, (s32 (shl 64, $bit))), (s32 0)):$moves,
          (assign $words, (repeat (do $count):$i,
            (add $i, (shl step, $bit)):$j,
            (G_SELECT $moves, (choose (IsIndex $j, $count), (at $words, $j), $fill),
                      (at $words, $i))))),
        (AnyResize (as $whole, (G_MERGE_VALUES $words)), (size_of $a)))>;
}
defm WideShl : WideShift<G_SHL, -1, ZeroFill, AnyResize>;
defm WideLShr : WideShift<G_LSHR, 1, ZeroFill, ZeroResize>;
defm WideAShr : WideShift<G_ASHR, 1, SignFill, SignResize>;
def WideShifts : RuleGroup<[WideShlByConstant, WideShlByValue, WideLShrByConstant, WideLShrByValue,
                            WideAShrByConstant, WideAShrByValue]>;


// The amount gets 16 bits for a half, and otherwise 32. One that does not fit gives poison anyway.
defset list<Rules> ResizeShiftAmountRules = {
  foreach op = [G_SHL, G_LSHR, G_ASHR] in
    def ResizeAmount_#op
        : Expansion<(op $a, $amount), (op $a, (ZeroResize $amount, (min (size_of $a), 32)))>;
}
def ResizeShiftAmount : RuleGroup<ResizeShiftAmountRules>;

// A shift has overflowed if shifting back gives another value.
def Lower_G_USHLSAT : Lowering<(G_USHLSAT $a, $n),
  (do (G_SHL $a, $n):$r, (G_SELECT (ICmp ICMP_EQ, (G_LSHR $r, $n), $a), $r, (as $a, -1)))>;
def Lower_G_SSHLSAT : Lowering<(G_SSHLSAT $a, $n),
  (do (G_SHL $a, $n):$r,
      (G_SELECT (ICmp ICMP_EQ, (G_ASHR $r, $n), $a), $r,
                (G_XOR (SpreadSign $a), (HighestSigned $a))))>;

// An amount with the same low bits, and enough of them for any size. Halves stay as they are.
def LowAmount : Function<(ins value:$n),
  (choose (is (element_of $n), s16), $n, (ZeroResize $n, 32))>;

def AmountModulo : Function<(ins value:$n, integer:$size),
  (choose (IsPowerOfTwo $size),
    (do (LowAmount $n):$low, (G_AND $low, (as $low, (sub $size, 1)))),
    (do (ZeroResize $n, (max (size_of $n), 32)):$whole,
        (ZeroResize (G_UREM $whole, (as $whole, $size)), 32)))>;

// As many bits of high:low as each has, from bit `start` on.
def FunnelAt : Function<(ins value:$high, value:$low, integer:$start),
  (choose (eq $start, 0), $low,
    (choose (eq $start, (size_of $low)), $high,
      (choose (is $low, WholeLimbs),
        (do (join (Limbs $low), (Limbs $high)):$x, (rem $start, 32):$skip,
            (FromLimbs (repeat (LimbCount $low):$i,
                         (add $i, (div $start, 32)):$j,
                         (choose (eq $skip, 0), (at $x, $j),
                           (G_FSHR (at $x, (add $j, 1)), (at $x, $j), (s32 $skip)))),
                       $low)),
        (G_OR (ShlBy $high, (sub (size_of $low), $start)), (LShrBy $low, $start)))))>;

// Funnel shifts and rotations take their amount modulo the size. By a constant they need a G_FSHR
// of one limb. The others also serve packed halves.
foreach side = ["L", "R"] in {
  defvar left = !eq(side, "L");
  defvar funnel = !cast<Instruction>("G_FSH"#side);
  defvar rotate = !cast<Instruction>("G_ROT"#side);
  defvar ahead = !if(left, G_SHL, G_LSHR);
  defvar back = !if(left, G_LSHR, G_SHL);

  // The other operand moves back by size - m, in two steps because m may be 0.
  def Lower_#funnel : Lowering<(funnel $high, $low, $n),
    (do (unpack $main, $other, !if(left, (join $high, $low), (join $low, $high))),
        (ElementSize $main):$size,
        (choose (eq $size, 1), $main,
          (do (AmountModulo $n, $size):$m,
              (G_OR (ahead $main, $m),
                    (back (back $other, (as $m, 1)), (G_SUB (as $m, (sub $size, 1)), $m))))))>;

  def ByConstant_#funnel : Lowering<(funnel $high, $low, (G_CONSTANT $c):$n),
    (do (rem (ReadUnsigned $c, $n), (size_of $low)):$m,
        (FunnelAt $high, $low, !if(left, (sub (size_of $low), $m), (do $m))))> {
    let When = [(or (ge $c, 0), (le (size_of $n), 64))];
  }

  def Lower_#rotate : Lowering<(rotate $a, $n), (funnel $a, $a, $n)>;

  // Where both shifts are by 0, the two copies coincide. IR writes a rotation as a funnel shift.
  def ByShifts_#rotate : Lowering<(rotate $a, $n),
    (do (ElementSize $a):$size, (LowAmount $n):$low,
        (G_OR (ahead $a, (AmountModulo $low, $size)),
              (back $a, (AmountModulo (G_SUB (as $low, 0), $low), $size))))> {
    let When = [(IsPowerOfTwo (ElementSize $a)), (not (is_constant $n))];
  }
  def AsRotation_#funnel : Expansion<(funnel $a, $a, $n), (rotate $a, $n)> {
    let When = !cast<Rule>("ByShifts_"#rotate).When;
  }
}
def FunnelAsRotation : RuleGroup<[AsRotation_G_FSHL, AsRotation_G_FSHR]>;

// One limb, for a target whose only such instruction is G_FSHR. To shift left by n is to shift
// right by 1 and then by 31 - n, which is ~n modulo 32.
def LimbFunnelRight
    : Expansion<(G_FSHR s32:$high, $low, $n), (G_FSHR $high, $low, (ZeroResize $n, 32))>;
def LimbRotateRight : Expansion<(G_ROTR s32:$a, $n), (G_FSHR $a, $a, (ZeroResize $n, 32))>;
let When = [(not (is_constant $n))] in {
  def LimbFunnelLeft : Expansion<(G_FSHL s32:$high, $low, $n),
    (G_FSHR (LShrBy $high, 1), (FunnelAt $high, $low, 1), (G_XOR (ZeroResize $n, 32), (s32 -1)))>;
  def LimbRotateLeft
      : Expansion<(G_ROTL s32:$a, $n), (G_FSHR $a, $a, (G_SUB (s32 0), (ZeroResize $n, 32)))>;
}
def ByFunnelRight : RuleGroup<[LimbFunnelRight, LimbRotateRight, LimbFunnelLeft, LimbRotateLeft]>;

// A field is moved to the top, and from there to the bottom.
foreach op = [G_UBFX, G_SBFX] in {
  defvar shiftRight = !if(!eq(op, G_UBFX), G_LSHR, G_ASHR);
  def Lower_#op : Lowering<(op $a, $offset, $width),
    (do (G_SUB (as $width, (size_of $a)), $width):$spare,
        (shiftRight (G_SHL $a, (G_SUB $spare, $offset)), $spare))>;
  def ResizeField_#op : Expansion<(op $a, $offset, $width),
    (op $a, (ZeroResize $offset, 32), (ZeroResize $width, 32))>;
}
def ResizeField : RuleGroup<[ResizeField_G_UBFX, ResizeField_G_SBFX]>;

def SextInRegByShifts : Expansion<(G_SEXT_INREG $a, $size),
  (do (as $a, (sub (ElementSize $a), $size)):$amount, (G_ASHR (G_SHL $a, $amount), $amount))>;

def WideSextInReg : Expansion<(G_SEXT_INREG WholeLimbs:$a, $size),
  (do (Limbs $a):$x, (div (sub $size, 1), 32):$last, (at $x, $last):$top,
      (join (slice $x, 0, $last),
            (choose (eq (rem $size, 32), 0), $top, (G_SEXT_INREG $top, (rem $size, 32)))):$kept,
      (SignFill $kept):$fill,
      (G_MERGE_VALUES (repeat (length $x):$i, (LimbAt $kept, $fill, $i))))>;

#endif
