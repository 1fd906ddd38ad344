// Pacing and marks change no value.

foreach name = ["sleep", "nop", "setprio"] in {
  def int_amdgcn_s_#name#_Meaning : Meaning<(!cast<Intrinsic>("int_amdgcn_s_"#name) ?), (join)>;
  def S_#!toupper(name)#_Meaning : Meaning<(!cast<Instruction>("S_"#!toupper(name)) ?), (join)>;
}
def int_donothing_Meaning : Meaning<(int_donothing), (join)>;
