// Matrix multiply-adds. $src0 and $src1 are the factors, and $src2 is the addend. Unless it is tied
// to the result, the addend may be an inline constant, which then stands for every element.

include "forms/matrix.td"

class MatrixRegisters<string tuples, RegisterClass single, int size> {
  RegisterClass Value = !if(!eq(size, 32), single, !cast<RegisterClass>(
    tuples # !if(!eq(size, 32), 64, size)));
}
class EitherFile<int size> : MatrixRegisters<"AV_", AV_32, size>;
class VgprFile<int size> : MatrixRegisters<"VReg_", VGPR_32, size>;

class MatrixInstruction<RegisterClass result, dag inputs> : Instruction {
  let OutOperandList = (outs result:$vdst);
  let InOperandList = inputs;
  let Uses = [MODE, EXEC];
  let isConvergent = true;
  let isNeverUniform = true;
}

// $cbsz and $abid broadcast one block of A to its neighbours, and $blgp moves B between lanes.
defvar MfmaControls = (ins imm:$cbsz, imm:$abid, imm:$blgp);

class Mfma<int sizeOfA, int sizeOfB, RegisterClass sums, dag rest> : MatrixInstruction<sums,
  !con((ins EitherFile<sizeOfA>.Value:$src0, EitherFile<sizeOfB>.Value:$src1, sums:$src2), rest)>;

multiclass MfmaForms<MfmaShape shape, int sizeOfA, int sizeOfB, dag rest> {
  foreach inVgprs = [0, 1] in {
    defvar sums = !cast<RegisterClass>(!if(inVgprs, "VReg_", "AReg_") # shape.SizeOfD);
    defvar suffix = !if(inVgprs, "_vgprcd_e64", "_e64");
    let Requires = !if(inVgprs, !listremove(shape.Requires, [Gfx90aInsts]) # [Gfx90aInsts],
                       shape.Requires) in {
      let Constraints = !if(shape.IsLarge, "@earlyclobber $vdst", "") in
        def NAME#suffix : Mfma<sizeOfA, sizeOfB, sums, rest>;
      if shape.IsLarge then
        let Constraints = "$vdst = $src2" in
          def NAME#"_mac"#suffix : Mfma<sizeOfA, sizeOfB, sums, rest>;
    }
  }
}

foreach shape = DenseMfmaShapes in
  defm shape.OpcodeName : MfmaForms<shape, shape.SizeOfA, shape.SizeOfB, MfmaControls>;

// A format must be one of the opcode's size. The modifiers are four times the number of the byte
// that holds a scale.
foreach shape = ScaledMfmaShapes in
  foreach a = ScaledSizes in
    foreach b = ScaledSizes in {
      defvar formats = (ins Optional<!sub(8, a)>:$cbsz, Optional<!sub(8, b)>:$blgp);
      defvar scales = (ins VGPR_32:$scale0, VGPR_32:$scale1, optional:$scale0_modifiers,
                           optional:$scale1_modifiers);
      foreach hasScales = [false, true] in
        defm ScaledMfmaName<shape, hasScales, a, b>.Value
            : MfmaForms<shape, !mul(a, 32), !mul(b, 32), !con(formats, !if(hasScales, scales, (ins)))>;
    }

// Here $abid chooses among the indices in $idx, if $cbsz is 0.
foreach shape = SparseMfmaShapes in {
  defvar sums = EitherFile<shape.SizeOfD>.Value;
  let Requires = shape.Requires, Constraints = "$vdst = $src2" in
    def shape.OpcodeName#"_e64" : MatrixInstruction<sums,
      (ins EitherFile<shape.SizeOfA>.Value:$src0, EitherFile<shape.SizeOfB>.Value:$src1,
           VGPR_32:$idx, imm:$cbsz, imm:$abid, sums:$src2)>;
}

// The modifiers of a factor negate its even and its odd numbers, or say that integers are signed.
// Those of the addend negate it, take its magnitude first, and choose the high halves of it and of
// the result. $index_key chooses among the indices in $idx. The immediates that follow $clamp only
// repeat the modifiers for the assembler.
class Wmma<WmmaShape shape, WmmaLayout layout, WmmaSizes sizes = WmmaSizes<shape, layout>>
    : MatrixInstruction<VgprFile<sizes.Result>.Value, (ins)> {
  defvar isFloat = shape.Result.IsFloat;
  defvar modifiesFactors = !or(!not(isFloat), !eq(shape.A.Size, 16));
  defvar modifiesAddend = !and(!not(shape.IsSparse), !or(isFloat, layout.RepeatsFactors));
  // The index takes two bits for each number of A.
  defvar hasKeys = !and(shape.IsSparse, !lt(!div(sizes.Factors[0], shape.A.Size), 16));
  defvar repeats = !cond(
    !and(layout.RepeatsFactors, shape.ChoosesHalf): ["op_sel", "op_sel_hi", "neg_lo", "neg_hi"],
    !not(!or(modifiesFactors, modifiesAddend)): []<string>,
    !or(isFloat, layout.RepeatsFactors): ["neg_lo", "neg_hi"],
    true: ["neg_lo"]);
  let InOperandList = !con(
    !if(modifiesFactors, (ins straight_halves:$src0_modifiers), (ins)),
    (ins VgprFile<sizes.Factors[0]>.Value:$src0),
    !if(modifiesFactors, (ins straight_halves:$src1_modifiers), (ins)),
    (ins VgprFile<sizes.Factors[1]>.Value:$src1),
    !if(modifiesAddend, (ins straight_halves:$src2_modifiers), (ins)),
    (ins VgprFile<sizes.Result>.Value:$src2),
    !if(shape.IsSparse, (ins VGPR_32:$idx), (ins)),
    !if(hasKeys, (ins optional:$index_key), (ins)),
    !if(isFloat, (ins), (ins optional:$clamp)),
    !dag(ins, !listsplat(optional, !size(repeats)), repeats));
  let Uses = [EXEC];
  let Requires = !if(shape.IsSparse, [SwmmacInsts], []<SubtargetFeature>) # layout.Requires;
}

foreach shape = WmmaShapes in
  foreach addresses = WmmaAddresses<shape>.Value in
    foreach i = !range(shape.Layouts) in {
      defvar earlier = shape.Layouts[!if(i, !sub(i, 1), 0)];
      def WmmaName<shape, addresses, shape.Layouts[i]>.Value : Wmma<shape, shape.Layouts[i]> {
        let Constraints =
            "@earlyclobber $vdst" # !if(!eq(addresses, "twoaddr"), ", $vdst = $src2", "");
        let Replaces = !if(i, !cast<Instruction>(WmmaName<shape, addresses, earlier>.Value), ?);
      }
    }
