// MFMA and SMFMAC. The bank of the result chooses between the forms for AGPRs and for VGPRs.

include "select/splats.td"

// A large MFMA overwrites its addend if it can. If that is still needed, llc takes the other form.
foreach shape = DenseMfmaShapes in
  foreach bank = [Agpr, Vgpr] in {
    defvar call = !cast<Intrinsic>(shape.IntrinsicName);
    defvar suffix = !if(!eq(bank, Vgpr), "_vgprcd_e64", "_e64");
    defvar apart = !cast<Instruction>(shape.OpcodeName # suffix);
    defvar inPlace = !cast<Instruction>(shape.OpcodeName # !if(shape.IsLarge, "_mac", "") # suffix);
    let Requires = apart.Requires in {
      def Select_#shape.Name#_#bank : Selection<(bank (call $a, $b, $c, $cbsz, $abid, $blgp)),
                                                (inPlace $a, $b, $c, $cbsz, $abid, $blgp)>;
      def SelectSplat_#shape.Name#_#bank : Selection<
        (bank (call $a, $b, (InlineSplatOf<shape.Result>.Value $c), $cbsz, $abid, $blgp)),
        (apart $a, $b, $c, $cbsz, $abid, $blgp)> {
        let Before = [!cast<Rule>("Select_" # shape.Name # "_" # bank)];
      }
    }
  }

foreach shape = SparseMfmaShapes in
  let Requires = shape.Requires in
    def Select_#shape.Name : Selection<
      (!cast<Intrinsic>(shape.IntrinsicName) $a, $b, $c, $index, $cbsz, $abid),
      (!cast<Instruction>(shape.OpcodeName # "_e64") $a, $b, $index, $cbsz, $abid, $c)>;
