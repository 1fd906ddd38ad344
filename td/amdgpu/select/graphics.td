// Exports and interpolation.

include "prelude/limbs.td"

foreach done = [0, -1] in {
  defvar suffix = !if(done, "_DONE", "");
  defvar export = !cast<Instruction>("EXP"#suffix);
  def Export#suffix : IntrinsicSelection<
    (int_amdgcn_exp $target, $channels, $x, $y, $z, $w, done, $valid),
    (export $target, $x, $y, $z, $w, $valid, 0, $channels)>;
  def ExportHalves#suffix
      : IntrinsicSelection<(int_amdgcn_exp_compr $target, $channels, $xy, $zw, done, $valid),
                           (export $target, $xy, $zw, $xy, $zw, $valid, 1, $channels)>;
  def ExportRow#suffix
      : IntrinsicSelection<(int_amdgcn_exp_row $target, $channels, $x, $y, $z, $w, done, $row),
    (do (write M0, $row),
        (!cast<Instruction>("EXP_ROW"#suffix) $target, $x, $y, $z, $w, 0, 0, $channels))>;
}

class WithAttributeBase<dag pattern, dag body>
    : IntrinsicSelection<pattern, (do (write M0, $m0), body)>;
def InterpolateFlat : WithAttributeBase<(int_amdgcn_interp_mov $vertex, $channel, $number, $m0),
                                        (V_INTERP_MOV_F32 $vertex, $number, $channel)>;
def InterpolateFirst : WithAttributeBase<(int_amdgcn_interp_p1 $i, $channel, $number, $m0),
                                         (V_INTERP_P1_F32 $i, $number, $channel)>;
def InterpolateSecond : WithAttributeBase<(int_amdgcn_interp_p2 $p1, $j, $channel, $number, $m0),
                                          (V_INTERP_P2_F32 $p1, $j, $number, $channel)>;
def InterpolateHalfFirst
    : WithAttributeBase<(int_amdgcn_interp_p1_f16 $i, $channel, $number, $high, $m0),
                        (V_INTERP_P1LL_F16 $i, $number, $channel, $high)>;
def InterpolateHalfSecond
    : WithAttributeBase<(int_amdgcn_interp_p2_f16 $p1, $j, $channel, $number, $high, $m0),
                        (V_INTERP_P2_F16 $j, $number, $channel, $p1, $high)>;
def LoadAttribute : WithAttributeBase<(int_amdgcn_lds_param_load $channel, $number, $m0),
                                      (LDS_PARAM_LOAD $number, $channel)>;
def LoadDirect : WithAttributeBase<(int_amdgcn_lds_direct_load $m0), (LDS_DIRECT_LOAD)>;

def NamedHalf : Function<(ins value:$pair, integer:$high),
  (at (s16 (G_UNMERGE_VALUES $pair)), (bit_and $high, 1))>;

foreach step = ["p10", "p2"] in {
  defvar prefix = "V_INTERP_"#!toupper(step);
  def InterpolateInRegisters_#step
      : IntrinsicSelection<(!cast<Intrinsic>("int_amdgcn_interp_inreg_"#step) $p, $i, $base),
                           (!cast<Instruction>(prefix#"_F32_inreg") $p, $i, $base)>;

  // `high` speaks of the attribute, and in the first step of the base too.
  foreach towardsZero = [false, true] in {
    defvar name = !if(towardsZero, step#"_rtz", "inreg_"#step);
    defvar opcode = prefix#!if(towardsZero, "_RTZ", "")#"_F16_F32_inreg";
    defvar isFirst = !eq(step, "p10");
    def InterpolateHalf_#name : IntrinsicSelection<
      (!cast<Intrinsic>("int_amdgcn_interp_"#name#"_f16") $p, $i, $base, $high),
      (choose RealTrue16,
        (!cast<Instruction>(opcode#"_t16")
          (NamedHalf $p, $high), $i, !if(isFirst, (NamedHalf $base, $high), (do $base))),
        (do (bit_and $high, ModLowFromHigh):$half,
            (!cast<Instruction>(opcode#"_fake16")
              $half, $p, 0, $i, !if(isFirst, (do $half), (do 0)), $base)))>;
  }
}
