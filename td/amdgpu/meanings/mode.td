// What reading and writing hardware registers does. instructions/mode.td explains `field`.

#ifndef AMDGPU_MEANINGS_MODE
#define AMDGPU_MEANINGS_MODE

include "prelude/meanings.td"

def SpecHardwareRegister : Function<(ins integer:$field),
  (do (rem $field, 64):$number,
      (require (or (eq $number, 1), (eq $number, 3)), "only MODE and TRAPSTS are modelled"),
      (choose (eq $number, 1), "MODE", "TRAPSTS"))>;
def SpecFieldOffset : Function<(ins integer:$field), (rem (div $field, 64), 32)>;
def SpecFieldMask : Function<(ins integer:$field),
  (shl (sub (shl 2, (rem (div $field, 2048), 32)), 1), (SpecFieldOffset $field))>;

def SpecGetField : Function<(ins integer:$field),
  (bvlshr (bvand (read_state s32, (SpecHardwareRegister $field)), (SpecFieldMask $field)),
          (SpecFieldOffset $field))>;
def SpecSetField : Function<(ins integer:$field, value:$x),
  (do (SpecHardwareRegister $field):$name, (bv s32, (SpecFieldMask $field)):$mask,
      (write_state $name, (bvor (bvand (read_state s32, $name), (bvnot $mask)),
                                (bvand (bvshl $x, (SpecFieldOffset $field)), $mask))))>;

def S_GETREG_B32_Meaning : Meaning<(S_GETREG_B32 $field), (SpecGetField $field)>;
def S_SETREG_B32_Meaning : Meaning<(S_SETREG_B32 $x, $field), (SpecSetField $field, $x)>;
def S_SETREG_IMM32_B32_Meaning
    : Meaning<(S_SETREG_IMM32_B32 $x, $field), (SpecSetField $field, (bv s32, $x))>;
def S_DENORM_MODE_Meaning : Meaning<(S_DENORM_MODE $modes),
  (SpecSetField ModeField<4, 4>.Code, (bv s32, $modes))>;

#endif
