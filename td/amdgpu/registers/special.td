// The registers that have a purpose rather than a number.

#ifndef AMDGPU_REGISTERS_SPECIAL
#define AMDGPU_REGISTERS_SPECIAL

include "registers/shapes.td"

// A 64-bit register NAME that consists of NAME_LO and NAME_HI.
multiclass RegisterPair {
  defm _LO : DwordRegister;
  defm _HI : DwordRegister;
  def NAME : CompoundRegister<[sub0, sub1], [!cast<Register>(NAME # "_LO"),
                                             !cast<Register>(NAME # "_HI")]>;
}

defm EXEC : RegisterPair;       // The lanes that run. A wave of 32 uses only EXEC_LO.
defm VCC : RegisterPair;        // The lane mask that short vector encodings read and write.
defm FLAT_SCR : RegisterPair;   // The base of the wave's private memory.
defm XNACK_MASK : RegisterPair; // The lanes whose memory access must be replayed.
defm TBA : RegisterPair;        // The trap handler's code.
defm TMA : RegisterPair;        // The trap handler's data.

// The bound of LDS accesses, the index of relative moves and the payload of messages.
defm M0 : DwordRegister;

// Reads as zero and discards what is written, at any width.
defm SGPR_NULL : DwordRegister;
defm SGPR_NULL_HI : DwordRegister;
def SGPR_NULL64 : CompoundRegister<[sub0, sub1], [SGPR_NULL, SGPR_NULL_HI]>;
def SGPR_NULL128 : Register;
def SGPR_NULL256 : Register;

// Where LDS and private memory appear among flat addresses. The high half has no name of its own:
// it is reached only by reading all 64 bits.
foreach aperture = ["SHARED_BASE", "SHARED_LIMIT", "PRIVATE_BASE", "PRIVATE_LIMIT"] in {
  defm SRC_#aperture#_LO : DwordRegister;
  def SRC_#aperture : Register {
    let SubRegs = [!cast<Register>("SRC_" # aperture # "_LO")];
    let SubRegIndices = [sub0];
  }
}

// Read-only operands: whether VCC is zero, whether EXEC is, the value of SCC, and the wave that
// is leaving an ordered section of a pixel shader.
defm SRC_VCCZ : DwordRegister;
defm SRC_EXECZ : DwordRegister;
defm SRC_SCC : DwordRegister;
defm SRC_POPS_EXITING_WAVE_ID : DwordRegister;

def SCC : Register;  // The scalar unit's condition bit.
def MODE : Register; // Rounding and denormal modes.
def SCC_CLASS : OperandClass<1, (add SCC)>;

// Stand-ins that llc replaces with SGPRs once it has laid out the frame.
def SP_REG : Register;
def FP_REG : Register;
def PRIVATE_RSRC_REG : Register;
def Pseudo_SReg_32 : OperandClass<32, (add FP_REG, SP_REG)>;
def Pseudo_SReg_128 : OperandClass<128, (add PRIVATE_RSRC_REG)>;

#endif
