// Images and rays. Their resources and samplers are scalars, as those of buffers are, but come
// after any number of other operands. So they are first moved to the front.

include "banks/buffers.td"

defvar UnsampledImageIntrinsics
    = !listconcat(ImageStores, ImageAtomics, ImageCompareSwaps, ImageLoads);
// The number of an intrinsic's dimension, and 8 more if it has a sampler.
def ImageDimensionOf : Function<(ins symbol:$intrinsic),
  !con(!foldl((match $intrinsic), AllDimensions, arms, dim,
         !con(arms, (match !filter(op, UnsampledImageIntrinsics, !eq(op.Dim, dim)), dim.Number))),
       !foldl((match), SampleDimensions, arms, dim,
         !con(arms, (match !filter(op, ImageSamples, !eq(op.Dim, dim)), !add(dim.Number, 8)))))>;

def WithoutAbsent : Function<(ins values:$items),
  (repeat (length $items):$i,
    (choose (eq (at $items, $i), (no_register)), (join), (at $items, $i)))>;

// `access` builds an opcode that yields what the root does.
class WithRootResult<dag access> {
  dag Dag = (choose (eq (length (results)), 0), (do access, (join)),
                    (as (type_of (at (results), 0)), access));
}

def ImageResourcesFirst : Function<(ins symbol:$intrinsic, values:$all, integer:$halves),
  (do (ImageDimensionOf $intrinsic):$dim, (sub (length $all), 1):$last,
      (sub $last, (choose (ge $dim, 8), AfterSampleAddress, AfterTexelAddress)):$end,
      (imm_at $all, (sub $last, 2)):$texfail, (imm_at $all, (sub $last, 1)):$aux,
      (imm_at $all, $last):$flags, (WithoutAbsent (slice $all, 0, $end)):$front,
      (at $all, $end):$rsrc,
      (require (is $rsrc, v8s32), "an image resource is eight dwords"),
      (choose (ge $dim, 8),
        WithRootResult<(G_AMDGPU_IMAGE_SAMPLE $rsrc, (at $all, (add $end, 1)), $intrinsic,
                         (sub $dim, 8), (bit_and (imm_at $all, (add $end, 2)), 1), $texfail, $aux,
                         $flags, $halves, $front)>.Dag,
        WithRootResult<(G_AMDGPU_IMAGE_ACCESS $rsrc, $intrinsic, $dim, 1, $texfail, $aux, $flags,
                                              $halves, $front)>.Dag))>;

defvar ImageOpcodeKinds = ["LOAD", "LOAD_D16", "LOAD_NORET", "STORE", "STORE_D16"];
defset list<Expansion> ImageReorderings = {
  foreach kind = ImageOpcodeKinds in {
    defvar op = !cast<Instruction>("G_AMDGPU_INTRIN_IMAGE_"#kind);
    defvar call = (ImageResourcesFirst $intrinsic, $all, !ge(!find(kind, "D16"), 0));
    def ResourcesFirstIn_#kind
        : Expansion<(op $intrinsic, $all), !if(!empty(op.OutOperandList), (do call, (join)), call)>;
  }
}
def ImageBanks : BankRules {
  let Opcodes = !foreach(kind, ImageOpcodeKinds, !cast<Instruction>("G_AMDGPU_INTRIN_IMAGE_"#kind));
  let Rules = [LowerBanksBy<ImageReorderings>];
}

def RayResourceFirst : Expansion<(G_AMDGPU_BVH_INTERSECT_RAY ?, $all),
  (do (sub (length $all), 2):$end,
      (G_AMDGPU_RAY_ACCESS (at $all, $end), (imm_at $all, (add $end, 1)), (slice $all, 0, $end)))>;
def RayBanks : BankRules {
  let Opcodes = [G_AMDGPU_BVH_INTERSECT_RAY];
  let Rules = [LowerBanksBy<[RayResourceFirst]>];
}

def ImageAccessBanks : BankRules {
  let Opcodes = [G_AMDGPU_IMAGE_ACCESS, G_AMDGPU_RAY_ACCESS];
  let Rules = [BanksOfUses<[Waterfall, Vgpr]>];
}
def ImageSampleBanks : BankRules {
  let Opcodes = [G_AMDGPU_IMAGE_SAMPLE];
  let Rules = [BanksOfUses<[Waterfall, Waterfall, Vgpr]>];
}
def WideRayBanks : BankRules {
  let Opcodes = [G_AMDGPU_BVH_DUAL_INTERSECT_RAY, G_AMDGPU_BVH8_INTERSECT_RAY];
  let Rules = [BanksOfUses<[Vgpr, Vgpr, Vgpr, Vgpr, Vgpr, Waterfall]>];
}
def RayStackBanks : BankRules {
  let Intrinsics = !foreach(stack, RayStackNames, !cast<Intrinsic>(stack.Intrinsic));
  let WhereAvailable = true;
  let Rules = [BanksOfUses<[Vgpr]>];
}
