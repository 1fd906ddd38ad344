// Loads that write to LDS, loads that transpose, and prefetches.

include "select/addresses.td"

// What `aux` holds besides the cache policy is in the memory operand already.
class LoadToLdsBody<AddressForm form> {
  defvar built = !foreach(name, ["UBYTE", "USHORT", "DWORD", "DWORDX3", "DWORDX4"],
    !con(WithNamedInputs<!cast<Instruction>("GLOBAL_LOAD_LDS_"#name#form.Suffix)>.Value,
         (!cast<Instruction>("GLOBAL_LOAD_LDS_"#name#form.Suffix) (bit_and $aux, 0x1f))));
  dag Value = (do (require (LoadsToLdsAtOnce $bytes), SizesToLds),
                  (require (FitsSignedOffset $offset), "the offset is out of range"),
                  (write M0, $to),
                  (choose (and Gfx950Insts, (gt $bytes, 4)),
                    (choose (eq $bytes, 12), built[3], built[4]),
                    (choose (eq $bytes, 1), built[0],
                            (choose (eq $bytes, 2), built[1], built[2]))));
}

// The offset moves the address in LDS too, so none can be taken from the global one.
multiclass LoadsToLdsBy<Intrinsic op> {
  def Indexed : IntrinsicSelection<
    (op (G_PTR_ADD (InSgprs $saddr), (UnsignedIndex $index)), $to, $bytes, $offset, $aux),
    (do (Low $index):$vaddr, LoadToLdsBody<GlobalSaddrForm>.Value)>;
  def Uniform : IntrinsicSelection<(op (InSgprs $saddr), $to, $bytes, $offset, $aux),
    (do (V_MOV_B32_e32 0):$vaddr, LoadToLdsBody<GlobalSaddrForm>.Value)>;
  def Plain : IntrinsicSelection<
    (op $vaddr, $to, $bytes, $offset, $aux), LoadToLdsBody<GlobalForm>.Value>;
}

class TransposingBody<AddressForm form, int size> {
  defvar built = !foreach(lanes, [32, 64],
    WithNamedInputs<!cast<Instruction>("GLOBAL_LOAD_TR_B"#size#"_w"#lanes#form.Suffix)>.Value);
  dag Value = (do (require (eq (size_of (type_at 0)), (div size, (choose Wave32, 1, 2))),
                           "the result is for the other size of wave"),
                  (choose Wave32, built[0], built[1]));
}

defset list<Rules> TransferRules = {
  defm GlobalLoadToLds : LoadsToLdsBy<int_amdgcn_global_load_lds>;
  defm AnyLoadToLds : LoadsToLdsBy<int_amdgcn_load_to_lds>;
  foreach mode = GlobalModes in
    foreach size = [64, 128] in
      def Transpose#size#mode : IntrinsicSelection<
        (!cast<Intrinsic>("int_amdgcn_global_load_tr_b"#size) mode.Address),
        !con(mode.Prepare, (do TransposingBody<mode.Form, size>.Value))>;
}
def TransfersByMode : RuleGroup<TransferRules>;

def PrefetchData : IntrinsicSelection<(int_amdgcn_s_prefetch_data $address, $length),
                                      (S_PREFETCH_DATA $address, 0, $length)>;
