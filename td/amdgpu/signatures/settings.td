// How a witness writes the settings that rules ask about.

include "prelude/signatures.td"

def : SettingSample<"triple.amdgcn", "triple", "amdgcn--">;
foreach system = ["amdhsa", "amdpal", "mesa3d"] in
  def : SettingSample<"triple."#system, "triple", "amdgcn--"#system>;

foreach key = ["explicitKernArgSize", "highBitsOf32BitAddress"] in
  def : SettingSample<key, key, "1">;

multiclass ArgumentSamples<list<string> names, string register> {
  foreach name = names in {
    defvar key = "argumentInfo."#name;
    def : SettingSample<key, key, "{ reg: '$"#register#"' }">;
    def : SettingSample<key#".mask", key, "{ reg: '$"#register#"', mask: 0 }">;
    def : SettingSample<key#".offset", key, "{ offset: 0 }">;
  }
}
defm : ArgumentSamples<["dispatchPtr", "queuePtr", "implicitArgPtr", "dispatchID",
                        "implicitBufferPtr", "kernargSegmentPtr"], "sgpr4_sgpr5">;
defm : ArgumentSamples<["LDSKernelId", "workGroupIDX", "workGroupIDY", "workGroupIDZ"], "sgpr6">;
defm : ArgumentSamples<["workItemIDX", "workItemIDY", "workItemIDZ"], "vgpr2">;
