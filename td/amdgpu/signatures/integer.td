// The integer intrinsics.

include "signatures/common.td"

def : IntrinsicSignature<["mul_i24", "mul_u24", "ubfe", "sbfe"], [[s32, s64], [s32]]>;
def : IntrinsicSignature<["mulhi_i24", "mulhi_u24", "sffbh", "alignbyte", "perm", "lerp", "sad_u8",
                          "sad_hi_u8", "sad_u16", "msad_u8"], [[s32]]>;
def : IntrinsicSignature<["qsad_pk_u16_u8", "mqsad_pk_u16_u8"], [[s64], [s64], [s32]]>;
def : IntrinsicSignature<["mqsad_u32_u8"], [[v4s32], [s64], [s32]]>;
def : IntrinsicSignature<["cvt_pk_i16", "cvt_pk_u16"], [[v2s16], [s32]]>;

def : IntrinsicSignature<["sdot2", "udot2"], [[s32], [v2s16]], FalseAndTrue>;
def : IntrinsicSignature<["sdot4", "udot4", "sdot8", "udot8"], [[s32], [s32]], FalseAndTrue>;
def : IntrinsicSignature<["sudot4", "sudot8"], [[s32]], [[0, -1, 0], [-1, 0, -1]]>;

def : IntrinsicSignature<["s_bitreplicate"], [[s64], [s32]]>;
def : IntrinsicSignature<["s_quadmask", "s_wqm"], [MaskTypes, [SameType]]>;
