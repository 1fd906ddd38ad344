// A value in a scalar register is the same in every lane.

def FirstLaneOfScalar : Expansion<(int_amdgcn_readfirstlane Sgpr:$a), (do $a)>;
