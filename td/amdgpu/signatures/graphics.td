// Exports and interpolation.

include "signatures/common.td"

// To the first position, with all channels, as the last export and as another.
defvar ExportControls = [[12, 15, 0, 0], [12, 15, -1, -1]];
def : IntrinsicSignature<["exp", "exp_row"], [[s32], [s32]], ExportControls>;
def : IntrinsicSignature<["exp_compr"], [[v2s16]], ExportControls>;

def : IntrinsicSignature<["interp_mov", "interp_p1", "interp_p2", "interp_inreg_p10",
                          "interp_inreg_p2", "lds_param_load"], [[s32], [s32]], [[1, 2]]>;
def : IntrinsicSignature<["interp_p1_f16"], [[s32], [s32]], [[1, 2, 0], [1, 2, -1]]>;
def : IntrinsicSignature<["interp_p2_f16"], [[s16], [s32]], [[1, 2, 0], [1, 2, -1]]>;
def : IntrinsicSignature<["inreg_p10", "p10_rtz"], [[s32], [s32]], FalseAndTrue, "interp_", "_f16">;
def : IntrinsicSignature<["inreg_p2", "p2_rtz"], [[s16], [s32]], FalseAndTrue, "interp_", "_f16">;
def : IntrinsicSignature<["lds_direct_load"], [[s32], [s32]]>;
