// What kind of function is being compiled, and for which system.

#ifndef AMDGPU_FUNCTIONS
#define AMDGPU_FUNCTIONS

include "prelude/rules.td"

def IsSet : Function<(ins text:$name), (ne (setting $name, 0), 0)>;

class HasConvention<list<string> names>
    : Condition<!dag(or, !foreach(name, names, (IsSet "keyword."#name)), ?)>;
def IsKernel : HasConvention<["amdgpu_kernel", "spir_kernel"]>;
def IsShader : HasConvention<!foreach(stage, ["vs", "ls", "hs", "es", "gs", "ps", "cs"],
                                      "amdgpu_"#stage)>;
// What shaders call.
def IsGraphicsFunction : HasConvention<["amdgpu_gfx", "amdgpu_gfx_whole_wave", "amdgpu_cs_chain",
                                        "amdgpu_cs_chain_preserve"]>;

// The hardware starts it, rather than a call.
def IsEntry : Condition<(or (IsSet "isEntryFunction"), (IsKernel), (IsShader))>;

// A module without a triple is taken to be for HSA.
def OnHsa : Condition<(or (IsSet "triple.amdhsa"), (not (IsSet "triple.amdgcn")))>;

#endif
