// What the vector ALU's integer instructions compute.

def V_ADD_U32_Meaning : VopMeaning<V_ADD_U32_e64,
  (choose (eq $clamp, 0), (bvadd $a, $b), (G_UADDSAT $a, $b))>;
def V_LSHLREV_B16_Meaning : VopMeaning<V_LSHLREV_B16_e64, (bvshl $b, (bvand $a, 15))>;
def V_PK_ADD_U16_Meaning : VopMeaning<V_PK_ADD_U16,
  (choose (eq $clamp, 0), (G_ADD $a, $b), (G_UADDSAT $a, $b))>;
