// Vector registers: a value for each lane. VGPRs are general, and AGPRs hold matrix accumulators.
//
// VReg_n holds tuples of VGPRs, AReg_n tuples of AGPRs, and AV_n both. VS_n is what a source
// operand of the vector unit accepts: a VGPR or a scalar register.

#ifndef AMDGPU_REGISTERS_VECTOR
#define AMDGPU_REGISTERS_VECTOR

include "registers/scalar.td"

foreach i = 0...255 in {
  defm VGPR#i : DwordRegister<highIsAddressable = true>;
  defm AGPR#i : DwordRegister;
}

def VGPR_32 : RegisterClass<32, (sequence "VGPR%u", 0, 255)>;
def AGPR_32 : RegisterClass<32, (sequence "AGPR%u", 0, 255)>;
def AV_32 : RegisterClass<32, (add VGPR_32, AGPR_32)>;
def VS_32 : OperandClass<32, (add VGPR_32, SReg_32)>;

// Where halves are not used, a 16-bit value takes a whole register.
def VGPR_16 : RegisterClass<16, (add (sequence "VGPR%u_LO16", 0, 255),
                                     (sequence "VGPR%u_HI16", 0, 255))> {
  let Variants = [ClassVariant<VGPR_32, unless = [RealTrue16]>];
}
def VS_16 : OperandClass<16, (add VGPR_16, SReg_32)> {
  let Variants = [ClassVariant<VS_32, unless = [RealTrue16]>];
}
def AGPR_LO16 : OperandClass<16, (sequence "AGPR%u_LO16", 0, 255)>;

// A tuple may start anywhere, except on processors that read VGPRs in aligned pairs. There the
// class NAME gives way to NAME_Align2, which must be defined first.
class UnalignedClass<int size, dag members> : RegisterClass<size, members> {
  let Variants = [ClassVariant<!cast<RegisterClass>(NAME # "_Align2"), [AlignedVgprs]>];
}

foreach size = TupleSizes in {
  def VGPR_#size#_Tuples : ConsecutiveTuples<VGPR_32, size, 1>;
  def AGPR_#size#_Tuples : ConsecutiveTuples<AGPR_32, size, 1>;
  defvar v = !cast<RegisterTuples>("VGPR_" # size # "_Tuples");
  defvar a = !cast<RegisterTuples>("AGPR_" # size # "_Tuples");

  def VReg_#size#_Align2 : RegisterClass<size, (decimate v, 2)>;
  def AReg_#size#_Align2 : RegisterClass<size, (decimate a, 2)>;
  def AV_#size#_Align2 : RegisterClass<size, (add (decimate v, 2), (decimate a, 2))>;

  def VReg_#size : UnalignedClass<size, (add v)>;
  def AReg_#size : UnalignedClass<size, (add a)>;
  def AV_#size : UnalignedClass<size, (add v, a)>;
}

// The VGPRs that hold `count` dwords.
class VgprDwords<int count> {
  RegisterClass Class = !cast<RegisterClass>(!if(!eq(count, 1), "VGPR_32", "VReg_"#!mul(count, 32)));
}

let isAllocatable = false in {
  def VS_64_Align2 : RegisterClass<64, (add VReg_64_Align2, SReg_64_Encodable)>;
  def VS_64 : UnalignedClass<64, (add VReg_64, SReg_64_Encodable)>;
}

#endif
