// The floating-point intrinsics.

include "signatures/common.td"

def : IntrinsicSignature<["rcp", "rsq", "sqrt", "fract", "frexp_mant", "div_fixup"], [FloatTypes]>;
def : IntrinsicSignature<["exp2", "log", "sin", "cos", "fmad_ftz", "fmed3"], [[s16, s32]]>;
def : IntrinsicSignature<["rsq_clamp"], [[s32, s64]]>;
def : IntrinsicSignature<["fmul_legacy", "fma_legacy", "fdiv_fast", "cubeid", "cubesc", "cubetc",
                          "cubema", "cvt_pk_u8_f32", "cvt_off_f32_i4"], [[s32]]>;
def : IntrinsicSignature<["frexp_exp"], [[s16], [s16]]>;
def : IntrinsicSignature<["frexp_exp"], [[s32], [s32, s64]]>;
def : IntrinsicSignature<["class"], [[s1], FloatTypes, [s32]]>;
def : IntrinsicSignature<["div_scale"], [[s32, s64], [s1]], FalseAndTrue>;
def : IntrinsicSignature<["div_fmas"], [[s32, s64], [s1]]>;
def : IntrinsicSignature<["trig_preop"], [[s64], [s32]]>;

def : IntrinsicSignature<["cvt_pkrtz", "cvt_pknorm_i16", "cvt_pknorm_u16"], [[v2s16], [s32]]>;
defvar EightBitNames = ["fp8", "bf8"];
def : IntrinsicSignature<EightBitNames, [[s32], [s32]], [[0], [3]], "cvt_f32_">;
def : IntrinsicSignature<EightBitNames, [[v2s32], [s32]], FalseAndTrue, "cvt_pk_f32_">;
def : IntrinsicSignature<EightBitNames, [[s32]], FalseAndTrue, "cvt_pk_", "_f32">;
def : IntrinsicSignature<EightBitNames, [[s32]], [[0], [3]], "cvt_sr_", "_f32">;

def : IntrinsicSignature<["fdot2", "fdot2_f32_bf16"], [[s32], [v2s16]], FalseAndTrue>;
def : IntrinsicSignature<["fdot2_f16_f16", "fdot2_bf16_bf16"], [[s16], [v2s16]]>;
def : IntrinsicSignature<["fp8_fp8", "fp8_bf8", "bf8_fp8", "bf8_bf8"], [[s32], [s32]],
                         start = "dot4_f32_">;
