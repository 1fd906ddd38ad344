include "prelude/registers.td"

def lo : SubRegIndex<32, 0>;
def hi : SubRegIndex<32, 32>;
foreach i = 0...7 in
  def R#i : Register;

def GPR : RegisterClass<32, (sequence "R%u", 0, 7)>;
def Pairs : RegisterTuples<[lo, hi], [(decimate GPR, 2), (decimate (shl GPR, 1), 2)]>;
def Pair : RegisterClass<64, (add Pairs)>;
