// The integer instructions that no generic opcode stands for. meanings/integer.td says what each
// computes.

foreach name = ["ubfe", "sbfe"] in
  def int_amdgcn_#name : Intrinsic<[type0], [type0, type1, type1], [IntrNoMem]>;
def int_amdgcn_sffbh : Intrinsic<[type0], [type0], [IntrNoMem]>;

foreach name = ["alignbyte", "perm", "lerp", "sad_u8", "sad_hi_u8", "sad_u16", "msad_u8"] in
  def int_amdgcn_#name : Intrinsic<[type0], [type0, type0, type0], [IntrNoMem]>;
foreach name = ["qsad_pk_u16_u8", "mqsad_pk_u16_u8", "mqsad_u32_u8"] in
  def int_amdgcn_#name : Intrinsic<[type0], [type1, type2, type0], [IntrNoMem]>;

foreach name = ["i16", "u16"] in
  def int_amdgcn_cvt_pk_#name : Intrinsic<[type0], [type1, type1], [IntrNoMem]>;

// Two factors, an addend, and whether the sum saturates.
class DotIntrinsic<SubtargetFeature feature>
    : Intrinsic<[type0], [type1, type1, type0, imm], [IntrNoMem]> {
  let Requires = [feature];
}
foreach sign = ["s", "u"] in {
  def int_amdgcn_#sign#dot2 : DotIntrinsic<Dot2Insts>;
  // A processor that has the unsigned ones has one of the two kinds of signed one.
  foreach count = [4, 8] in
    def int_amdgcn_#sign#dot#count : DotIntrinsic<Dot7Insts>;
}
// Before each factor, whether it is signed.
let Requires = [Dot8Insts] in
  foreach count = [4, 8] in
    def int_amdgcn_sudot#count
        : Intrinsic<[type0], [imm, type0, imm, type0, type0, imm], [IntrNoMem]>;

// Operations on a mask, which the program promises is uniform.
let isAlwaysUniform = true in {
  def int_amdgcn_s_bitreplicate : Intrinsic<[type0], [type1], [IntrNoMem, IntrConvergent]>;
  foreach name = ["quadmask", "wqm"] in
    def int_amdgcn_s_#name : Intrinsic<[type0], [type0], [IntrNoMem, IntrConvergent]>;
}
