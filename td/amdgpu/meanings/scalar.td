// What the scalar ALU's integer instructions compute.

def S_AND_B32_Meaning : SopMeaning<S_AND_B32, (SpecSettingScc (bvand $a, $b))>;
def S_CMP_EQ_U32_Meaning : SopMeaning<S_CMP_EQ_U32, (write_state "scc", (bveq $a, $b))>;
