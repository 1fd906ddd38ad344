// Products of the low 24 bits of two 32-bit values, read as signed or as unsigned. The optimiser
// forms these from divergent multiplies with small factors.

foreach sign = ["i", "u"] in {
  // The product in 32 or 64 bits.
  def int_amdgcn_mul_#sign#24 : Intrinsic<[type0], [type1, type1], [IntrNoMem, Commutative]>;
  // Bits 32 to 63 of it.
  def int_amdgcn_mulhi_#sign#24 : Intrinsic<[type0], [type0, type0], [IntrNoMem, Commutative]>;
}
