// The stack pointer, named registers and the floating-point environment.

include "expand/preloaded.td"

// A call passes the stack pointer in SGPR32. An entry function's has no register until selection.
def StackPointer : Function<(ins), (choose (IsEntry), SP_REG, SGPR32)>;
def ReadStackPointer : Expansion<(G_STACKSAVE), (p5 (G_AMDGPU_WAVE_ADDRESS (StackPointer)))>;

def UndefineDead : Expansion<(int_amdgcn_dead),
  (repeat (length (results)):$i, (as (type_of (at (results), $i)), (G_IMPLICIT_DEF)))>;

// The registers that llvm.read_register and llvm.write_register may name.
def MetadataIs : Hook<boolean, (ins symbol:$node, text:$wanted),
  "Whether the node of the module's metadata holds just this text.">;

class NamedRegister<string name, Register holder, int size> {
  dag Matches = (and (MetadataIs $node, name), (eq (size_of (type_at 0)), size));
  Register Holder = holder;
}
defvar NamedRegisters = [
  NamedRegister<"m0", M0, 32>,
  NamedRegister<"exec", EXEC, 64>,
  NamedRegister<"exec_lo", EXEC_LO, 32>,
  NamedRegister<"exec_hi", EXEC_HI, 32>,
  NamedRegister<"flat_scratch", FLAT_SCR, 64>,
  NamedRegister<"flat_scratch_lo", FLAT_SCR_LO, 32>,
  NamedRegister<"flat_scratch_hi", FLAT_SCR_HI, 32>,
];
def RegisterNamedBy : Function<(ins symbol:$node),
  (do (require !foldl((or), NamedRegisters, any, each, !con(any, (or each.Matches))),
               "it must name m0, exec, flat_scratch or a half of those two, at that one's size"),
      !foldl((do M0), !tail(NamedRegisters), others, each,
             (choose each.Matches, each.Holder, others)))>;

def ReadNamedRegister : Expansion<(G_READ_REGISTER $node), (COPY (RegisterNamedBy $node))>;
def WriteNamedRegister : Expansion<(G_WRITE_REGISTER $node, $value),
  (write (RegisterNamedBy $node), $value)>;

// The environment is the modes, and above them the exceptions that have been raised.
def EnvironmentModes : ModeField<0, 23>;
def RaisedExceptions : HardwareField<3, 0, 5>;
def GetEnvironment : Expansion<(G_GET_FPENV),
  (Pair (s32 (int_amdgcn_s_getreg EnvironmentModes.Code)),
        (s32 (int_amdgcn_s_getreg RaisedExceptions.Code)))>;
def SetEnvironment : Expansion<(G_SET_FPENV $environment),
  (do (unpack $modes, $exceptions, (Limbs $environment)),
      (int_amdgcn_s_setreg EnvironmentModes.SignedCode, $modes),
      (int_amdgcn_s_setreg RaisedExceptions.SignedCode, $exceptions))>;

// The mode is the bits of MODE that concern floats, each in its place: rounding, denormals and
// clamping; the exceptions that trap; and whether 16-bit overflow saturates.
defvar FloatModes = [ModeField<0, 10>, ModeField<12, 7>, ModeField<23, 1>];
def GetMode : Expansion<(G_GET_FPMODE),
  (G_AND (s32 (int_amdgcn_s_getreg ModeField<0, 24>.Code)),
         (s32 !foldl(0, FloatModes, mask, each, !or(mask, each.Mask))))>;
def SetMode : Expansion<(G_SET_FPMODE $mode),
  !foldl((do), FloatModes, steps, each,
         !con(steps,
              (do (int_amdgcn_s_setreg each.SignedCode, (LShrBy $mode, each.Offset)))))>;

// The hardware has two bits for how f32 rounds and two for f64 and f16, each counting: to nearest,
// up, down, towards zero. C counts from "towards zero" instead, and LLVM numbers the twelve unequal
// pairs from 8 on. With the gap from 4 to 7 closed, either numbering is a table of 16 nibbles.
def RoundingModes : ModeField<0, 4>;
defvar RoundingNumbers = !foreach(raw, !range(16),
  !if(!eq(!and(raw, 3), !srl(raw, 2)), !and(!add(raw, 1), 3),
      !sub(!add(4, !mul(3, !and(raw, 3)), !srl(raw, 2)), !gt(!srl(raw, 2), !and(raw, 3)))));
defvar NumberOfRounding = !foldl(0, !range(16), table, raw,
  !or(table, !shl(RoundingNumbers[raw], !mul(raw, 4))));
defvar RoundingOfNumber = !foldl(0, !range(16), table, raw,
  !or(table, !shl(raw, !mul(RoundingNumbers[raw], 4))));

// Nibble `i` of a table, below whatever follows it.
def NibbleAt : Function<(ins integer:$table, value:$i),
  (s32 (G_TRUNC (G_LSHR (s64 $table), (G_SHL $i, (s32 2)))))>;

def GetRounding : Expansion<(G_GET_ROUNDING),
  (do (s32 (int_amdgcn_s_getreg RoundingModes.Code)):$raw,
      (G_AND (NibbleAt NumberOfRounding, $raw), (s32 15)):$number,
      (G_SELECT (ICmp ICMP_ULT, $number, (s32 4)), $number, (G_ADD $number, (s32 4))))>;
// Subtracting 4 makes only the numbers above the gap smaller, as the others wrap.
def SetRounding : Expansion<(G_SET_ROUNDING $number),
  (int_amdgcn_s_setreg RoundingModes.SignedCode,
    (NibbleAt RoundingOfNumber, (G_UMIN $number, (G_ADD $number, (s32 -4)))))>;
