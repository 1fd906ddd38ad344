// Eight words. An even one and the next make a pair.

def lo : SubRegIndex<16, 0>;
def hi : SubRegIndex<16, 16>;

foreach i = 0...7 in
  def R#i : Register;

def Word : RegisterClass<16, (sequence "R%u", 0, 7)>;
def Pairs : RegisterTuples<[lo, hi], [(decimate Word, 2), (decimate (shl Word, 1), 2)]>;
def Pair : RegisterClass<32, (add Pairs)>;

def General : RegisterBank<"gpr", [Word, Pair]>;

// The size of a pointer, and the types that the tables must have a verdict on.
def p0 : PointerType<0, 16>;
def Types : TypeUniverse<[s8, s16, s32, p0]>;
