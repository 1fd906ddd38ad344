// An MFMA keeps its addend and its result in one file, which the first processors with AGPRs demand
// to be those. On later ones AGPRs come out of the same budget as VGPRs, so they are used only if
// the function may have enough of them for the result. Without the attribute, there is no limit.
def AccumulatesInAgprs : Condition<(or (not Gfx90aInsts),
  (ge (setting "attribute.amdgpu-agpr-alloc.0", 256), (div (size_of (type_at 0)), 32)))>;

class SumsInAgprs<list<RegisterBank> uses> : BankRule {
  let When = [(AccumulatesInAgprs)];
  let Defs = [Agpr];
  let Uses = uses;
}
def MatricesInVgprs : BankRule {
  let Defs = [Vgpr];
  let Uses = [Vgpr];
}

class MatrixBanks<list<MatrixShape> shapes, list<BankRule> rules> : BankRules {
  let Intrinsics = !foreach(shape, shapes, !cast<Intrinsic>(shape.IntrinsicName));
  let WhereAvailable = true;
  let Rules = rules;
}
def MfmaBanks : MatrixBanks<DenseMfmaShapes, [SumsInAgprs<[Vgpr, Vgpr, Agpr]>, MatricesInVgprs]>;
def SparseOrScaledMfmaBanks : MatrixBanks<SparseMfmaShapes # ScaledMfmaShapes,
                                          [SumsInAgprs<[Vgpr, Vgpr, Agpr, Vgpr]>, MatricesInVgprs]>;
def WmmaBanks : MatrixBanks<WmmaShapes, [MatricesInVgprs]>;
