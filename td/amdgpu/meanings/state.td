// What reads and writes the wave's state, from AMDGPUUsage's account of LLVM's intrinsics.

include "meanings/mode.td"

def int_amdgcn_s_getreg_Meaning : Meaning<(int_amdgcn_s_getreg $field), (SpecGetField $field)>;
def int_amdgcn_s_setreg_Meaning
    : Meaning<(int_amdgcn_s_setreg $field, $value), (SpecSetField $field, $value)>;

def int_amdgcn_dead_Meaning : Meaning<(int_amdgcn_dead), (undefined (type_at 0))>;

def SpecStateBits : Function<(ins text:$name, integer:$mask),
  (bvand (read_state s32, $name), $mask)>;
def SpecSetStateBits : Function<(ins text:$name, integer:$mask, value:$bits),
  (write_state $name, (bvor (SpecStateBits $name, (bit_xor $mask, -1)), (bvand $bits, $mask)))>;

def G_GET_FPENV_Meaning : Meaning<(G_GET_FPENV),
  (concat (SpecStateBits "MODE", 0x7fffff), (SpecStateBits "TRAPSTS", 0x1f))>;
def G_SET_FPENV_Meaning : Meaning<(G_SET_FPENV $environment),
  (do (SpecSetStateBits "MODE", 0x7fffff, (extract s32, $environment, 0)),
      (SpecSetStateBits "TRAPSTS", 0x1f, (extract s32, $environment, 32)))>;

def G_GET_FPMODE_Meaning : Meaning<(G_GET_FPMODE), (SpecStateBits "MODE", 0x87f3ff)>;
def G_SET_FPMODE_Meaning : Meaning<(G_SET_FPMODE $mode),
  (SpecSetStateBits "MODE", 0x87f3ff, $mode)>;

// The number of each value of MODE's lowest four bits: a row for each way that f64 rounds.
defvar SpecRoundings = [1,  11, 14, 17,
                        8,  2,  15, 18,
                        9,  12, 3,  19,
                        10, 13, 16, 0];
def G_GET_ROUNDING_Meaning : Meaning<(G_GET_ROUNDING),
  !foldl((undefined s32), !range(16), others, raw,
         (ite (bveq (SpecStateBits "MODE", 15), raw), (bv s32, SpecRoundings[raw]), others))>;
def G_SET_ROUNDING_Meaning : Meaning<(G_SET_ROUNDING $number),
  (SpecSetStateBits "MODE", 15,
    !foldl((undefined s32), !range(16), others, raw,
           (ite (bveq $number, SpecRoundings[raw]), (bv s32, raw), others)))>;
