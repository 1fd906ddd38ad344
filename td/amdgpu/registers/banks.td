// The banks, each with the class that a value of each size gets in it.

#ifndef AMDGPU_REGISTERS_BANKS
#define AMDGPU_REGISTERS_BANKS

include "registers/vector.td"

class TupleClasses<string prefix> {
  list<RegisterClass> Classes = !foreach(size, TupleSizes, !cast<RegisterClass>(prefix # size));
}

// Values that are the same in every lane. Of two classes of one size a value gets the first.
def Sgpr : RegisterBank<"SGPR", [SReg_32, SReg_64] # !tail(TupleClasses<"SGPR_">.Classes)
                                # !tail(TupleClasses<"SReg_">.Classes)
                                # [SReg_64_Encodable, Pseudo_SReg_32, Pseudo_SReg_128]> {
  let IsUniform = true;
}

// Values that differ between lanes.
def Vgpr : RegisterBank<"VGPR", [VGPR_16, VGPR_32] # TupleClasses<"VReg_">.Classes>;

// The accumulators of matrix instructions.
def Agpr : RegisterBank<"AGPR", [AGPR_32] # TupleClasses<"AReg_">.Classes>;

// Conditions that differ between lanes: a bit for each, in scalar registers.
def Vcc : RegisterBank<"VCC", [SReg_1_XEXEC, SReg_1]> {
  let IsLaneMask = true;
}

#endif
