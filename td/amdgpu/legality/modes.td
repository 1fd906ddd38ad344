// The floating-point mode that a function runs in.

#ifndef AMDGPU_MODES
#define AMDGPU_MODES

include "prelude/limbs.td"

// A denormal mode, as MODE holds it: 1 keeps denormal inputs, and 2 keeps denormal results. Singles
// have one, and halves and doubles share another. A dynamic mode, which only the caller knows,
// counts as keeping both.
class DenormalMode<string formats> : Function<(ins),
  (add (setting !strconcat("mode.", formats, "-input-denormals"), 1),
       (mul (setting !strconcat("mode.", formats, "-output-denormals"), 1), 2))>;
def SingleDenormalMode : DenormalMode<"fp32">;
def OtherDenormalMode : DenormalMode<"fp64-fp16">;
def SingleModeIsDynamic : Condition<(eq (setting "mode.fp32-dynamic-denormals", 0), 1)>;
def OtherModeIsDynamic : Condition<(eq (setting "mode.fp64-fp16-dynamic-denormals", 0), 1)>;

// Minimum and maximum ignore a signalling NaN, as they do a quiet one.
def IeeeModeIsOff : Condition<(and IeeeModeBit, (eq (setting "mode.ieee", 1), 0))>;

#endif
