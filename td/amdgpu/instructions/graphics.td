// Exports and interpolation.

foreach row = [false, true] in
  foreach done = [false, true] in
    def EXP#!if(row, "_ROW", "")#!if(done, "_DONE", "") : Instruction {
      let InOperandList = (ins imm:$tgt, VGPR_32:$src0, VGPR_32:$src1, VGPR_32:$src2,
                               VGPR_32:$src3, imm:$vm, imm:$compr, imm:$en);
      let Uses = !if(row, [EXEC, M0], [EXEC]);
      let Requires = !if(row, [Gfx11Insts], []);
      let Unless = [Gfx90aInsts];
      let hasSideEffects = true;
    }

class Interpolation<dag inputs, RegisterClass result = VGPR_32> : Instruction {
  let OutOperandList = (outs result:$vdst);
  let InOperandList = inputs;
  let Uses = [MODE, M0, EXEC];
}

let Unless = [Gfx90aInsts, Gfx11Insts] in {
  def V_INTERP_MOV_F32 : Interpolation<(ins imm:$vsrc, imm:$attr, imm:$attrchan)>;
  def V_INTERP_P1_F32 : Interpolation<(ins VGPR_32:$vsrc, imm:$attr, imm:$attrchan)>;
  let Constraints = "$vdst = $src0" in
    def V_INTERP_P2_F32 : Interpolation<(ins VGPR_32:$src0, VGPR_32:$vsrc, imm:$attr, imm:$attrchan)>;
  def V_INTERP_P1LL_F16 : Interpolation<(ins optional:$src0_modifiers, VGPR_32:$src0, imm:$attr,
                                             imm:$attrchan, imm:$high, optional:$clamp, optional:$omod)>;
  def V_INTERP_P2_F16 : Interpolation<(ins optional:$src0_modifiers, VGPR_32:$src0, imm:$attr,
    imm:$attrchan, optional:$src2_modifiers, VGPR_32:$src2, imm:$high, optional:$clamp)>;
}

// How many exports or vector instructions may still be under way. llc lowers these where it must.
def any_exports : Optional<7>;
def any_vector_reads : Optional<1>;

foreach kind = ["PARAM", "DIRECT"] in
  let Uses = [M0, EXEC], mayLoad = true in {
    defvar inputs = !con(!if(!eq(kind, "PARAM"), (ins imm:$attr, imm:$attrchan), (ins)),
                         (ins optional:$waitvdst));
    let Requires = [Gfx11Insts] in
      def LDS_#kind#_LOAD : Interpolation<inputs>;
    let Requires = [Gfx12Insts], Replaces = !cast<Instruction>("LDS_"#kind#"_LOAD") in
      def DS_#kind#_LOAD : Interpolation<!con(inputs, (ins any_vector_reads:$waitvsrc))>;
  }

class RegisterInterpolation<dag more, list<RegisterClass> sources = [VGPR_32, VGPR_32],
                            RegisterClass result = VGPR_32>
    : Interpolation<!con((ins optional:$src0_modifiers, sources[0]:$src0, optional:$src1_modifiers,
                              VGPR_32:$src1, optional:$src2_modifiers, sources[1]:$src2,
                              optional:$clamp), more, (ins any_exports:$waitexp)), result> {
  let Uses = [M0, EXEC, MODE];
}

foreach step = ["P10", "P2"] in {
  let Requires = [Gfx11Insts] in
    def V_INTERP_#step#_F32_inreg : RegisterInterpolation<(ins)>;
  // The first step reads two halves and yields a single. The second reads one and yields a half.
  foreach rounding = ["", "_RTZ"] in
    let Uses = !if(!empty(rounding), [M0, EXEC, MODE], [M0, EXEC]) in {
      let Requires = [Gfx11Insts], Unless = [RealTrue16] in
        def V_INTERP_#step#rounding#_F16_F32_inreg_fake16
            : RegisterInterpolation<(ins optional:$op_sel)>;
      let Requires = [RealTrue16] in
        def V_INTERP_#step#rounding#_F16_F32_inreg_t16
            : RegisterInterpolation<(ins optional:$op_sel),
                                    [VGPR_16, !if(!eq(step, "P10"), VGPR_16, VGPR_32)],
                                    !if(!eq(step, "P10"), VGPR_32, VGPR_16)>;
    }
}
