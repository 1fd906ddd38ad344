// Scalar registers: one value for the whole wave.
//
// SGPR_n holds general registers and TTMP_n trap temporaries. SReg_n holds both, and the special
// registers of that size; a suffix such as _XM0 or _XEXEC names those that it leaves out.

#ifndef AMDGPU_REGISTERS_SCALAR
#define AMDGPU_REGISTERS_SCALAR

include "registers/special.td"

foreach i = 0...105 in
  defm SGPR#i : DwordRegister;
foreach i = 0...15 in
  defm TTMP#i : DwordRegister;

def SGPR_LO16 : RegisterClass<16, (sequence "SGPR%u_LO16", 0, 105)>;
def SGPR_32 : RegisterClass<32, (sequence "SGPR%u", 0, 105)>;
def TTMP_32 : OperandClass<32, (sequence "TTMP%u", 0, 15)>;

// A pair starts at an even register, and anything longer at a multiple of four.
foreach size = TupleSizes in {
  defvar alignment = !if(!eq(size, 64), 2, 4);
  def SGPR_#size#_Tuples : ConsecutiveTuples<SGPR_32, size, alignment>;
  def SGPR_#size : RegisterClass<size, (add !cast<RegisterTuples>("SGPR_" # size # "_Tuples"))>;
  if !le(size, 512) then {
    def TTMP_#size#_Tuples : ConsecutiveTuples<TTMP_32, size, alignment>;
    def TTMP_#size : OperandClass<size, (add !cast<RegisterTuples>("TTMP_" # size # "_Tuples"))>;
  }
}

def SReg_32_XM0_XEXEC : RegisterClass<32, (add
    SGPR_32, VCC_LO, VCC_HI, FLAT_SCR_LO, FLAT_SCR_HI, XNACK_MASK_LO, XNACK_MASK_HI,
    SGPR_NULL, SGPR_NULL_HI, TTMP_32, TMA_LO, TMA_HI, TBA_LO, TBA_HI,
    SRC_SHARED_BASE_LO, SRC_SHARED_LIMIT_LO, SRC_PRIVATE_BASE_LO, SRC_PRIVATE_LIMIT_LO,
    SRC_POPS_EXITING_WAVE_ID, SRC_VCCZ, SRC_EXECZ, SRC_SCC)>;
def SReg_32_XEXEC : RegisterClass<32, (add SReg_32_XM0_XEXEC, M0)>;
def SReg_32_XM0 : RegisterClass<32, (add SReg_32_XM0_XEXEC, EXEC_LO, EXEC_HI)>;
def SReg_32 : RegisterClass<32, (add SReg_32_XM0, M0)>;

def SReg_64_XEXEC_XNULL : RegisterClass<64, (add
    SGPR_64, VCC, FLAT_SCR, XNACK_MASK, TTMP_64, TBA, TMA)>;
def SReg_64_XEXEC : RegisterClass<64, (add SReg_64_XEXEC_XNULL, SGPR_NULL64)>;
def SReg_64 : RegisterClass<64, (add SReg_64_XEXEC, EXEC)>;
def APERTURE_Class : OperandClass<64, (add
    SRC_SHARED_BASE, SRC_SHARED_LIMIT, SRC_PRIVATE_BASE, SRC_PRIVATE_LIMIT)>;
def SReg_64_Encodable : OperandClass<64, (add SReg_64, APERTURE_Class)>;

foreach size = !filter(size, TupleSizes, !gt(size, 64)) in {
  defvar tuples = !foreach(file, !if(!le(size, 512), ["SGPR_", "TTMP_"], ["SGPR_"]),
                           !cast<RegisterClass>(file # size));
  if !exists<Register>("SGPR_NULL" # size) then {
    def SReg_#size#_XNULL : OperandClass<size, (add tuples)>;
    def SReg_#size : OperandClass<size, (add tuples, !cast<Register>("SGPR_NULL" # size))>;
  } else {
    def SReg_#size : OperandClass<size, (add tuples)>;
  }
}

// A lane mask has a bit for each lane, so its class depends on the size of a wave. These two
// stand for that class, and are not known to llc.
class LaneMaskClass<RegisterClass wave32, RegisterClass wave64>
    : OperandClass<1, (add wave32, wave64)> {
  let Variants = [ClassVariant<wave32, [Wave32]>, ClassVariant<wave64>];
}
def SReg_1_XEXEC : LaneMaskClass<SReg_32_XM0_XEXEC, SReg_64_XEXEC>;
def SReg_1 : LaneMaskClass<SReg_32, SReg_64>;

#endif
