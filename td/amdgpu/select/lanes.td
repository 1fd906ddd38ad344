// Moving values between lanes.

def ReadFirstLane : Selection<(int_amdgcn_readfirstlane Vgpr:$a), (V_READFIRSTLANE_B32 $a)>;
