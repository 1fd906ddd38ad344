// Atomic updates.

include "select/addresses.td"

// Builds `returning`, or `silent` if nothing reads the $old value and the processor has that form.
// Some have only that one.
class AtomicBody<string returning, string silent> {
  defvar full = WithNamedInputs<!cast<Instruction>(returning)>.Value;
  defvar short = !cast<Instruction>(silent);
  defvar later = !listremove(!cast<Instruction>(returning).Requires, short.Requires);
  defvar checks = !foreach(feature, later,
    (require feature, "to yield the old value, it needs the feature `"#feature.Name#"`"));
  dag Value = !if(!eq(returning, silent), full,
    (choose !con((and (eq (use_count $old), 0)), !dag(and, short.Requires, ?)),
      (do WithNamedInputs<short>.Value, (as $old, (G_IMPLICIT_DEF))),
      !if(!empty(later), full, !dag(do, checks # [full], ?))));
}
class UpdateBody<AddressForm form, AtomicUpdate update>
    : AtomicBody<AtomicOpcode<form, update, true>.Name,
                 AtomicOpcode<form, update, !not(AtomicOpcode<form, update, false>.Exists)>.Name>;

class AtomicRule<AddressMode mode, dag pattern, dag body>
    : Selection<pattern, !con(mode.Prepare, (do body))> {
  let When = mode.When;
}

// The updates that `generic` stands for differ in their type. A pointer counts as an integer.
class UpdateRule<AddressMode mode, Opcode op, Instruction generic = !cast<Instruction>(op)>
    : AtomicRule<mode, (op:$old mode.Address, $vdata), (do)> {
  defvar updates = !filter(each, AtomicUpdates,
    !and(!eq(each.Generic, generic), AtomicOpcode<mode.Form, each, true>.Exists));
  // It is on where any of its instructions exists. Some always do, or wherever the mode does.
  defvar needs = !if(mode.Form.IsShare, !foreach(each, updates, each.Share),
    !if(!eq(mode.Form, FlatForm), !foreach(each, updates, each.Flat),
        !foreach(each, updates, each.Global) # !foreach(each, updates, each.GlobalReturning)));
  let When = mode.When # !if(!empty(!filter(each, needs, !empty(each))),
                             [!dag(or, !foreach(each, needs, !dag(and, each, ?)), ?)], []<dag>);
  let Body = !con(mode.Prepare, (do
    !foldl(UpdateBody<mode.Form, !head(updates)>.Value, !tail(updates), others, each,
           (choose (is $old, !if(!eq(each.Dwords, 2), !cast<TypeTest>(Size64), each.Ty)),
                   UpdateBody<mode.Form, each>.Value, others))));
}

defvar WordUpdates = !filter(each, AtomicUpdates, !eq(each.Ty, s32));

defset list<Rules> AtomicRules = {
  foreach mode = SharedModes in {
    defvar form = mode.Form;
    foreach update = !filter(each, WordUpdates, AtomicOpcode<form, each, true>.Exists) in
      // No minimum or maximum of floats is legal in GDS.
      if !or(!ne(form, GdsForm), !ne(update.ShareType, "F32"), !eq(update.ShareName, "ADD")) then
        def Select_#update.Generic#mode : UpdateRule<mode, update.Generic>;

    if form.IsShare then
      def CompareSwap#mode : AtomicRule<mode,
        (G_ATOMIC_CMPXCHG:$old mode.Address, $expected, $vdata),
        (choose (is $old, Size64),
          AtomicBody<"DS_CMPST_RTN_B64"#form.Suffix, "DS_CMPST_B64"#form.Suffix>.Value,
          AtomicBody<"DS_CMPST_RTN_B32"#form.Suffix, "DS_CMPST_B32"#form.Suffix>.Value)>;
    else {
      defvar narrow = form.Prefix#"ATOMIC_CMPSWAP"#form.Suffix;
      defvar wide = form.Prefix#"ATOMIC_CMPSWAP_X2"#form.Suffix;
      def CompareSwap#mode : AtomicRule<mode, (G_AMDGPU_ATOMIC_CMPXCHG:$old mode.Address, $vdata),
        (choose (is $old, Size64), AtomicBody<wide#"_RTN", wide>.Value,
                                   AtomicBody<narrow#"_RTN", narrow>.Value)>;

      let WhereAvailable = true in foreach name = ["min", "max"] in
        def FloatNumber_#name#mode : UpdateRule<mode,
          !cast<Opcode>("int_amdgcn_"#!tolower(form.Prefix)#"atomic_f"#name#"_num"),
          !cast<Instruction>("G_ATOMICRMW_F"#!toupper(name))>;
    }
  }

  let WhereAvailable = true in foreach mode = GlobalModes in
    def OrderedAdd#mode : AtomicRule<mode,
      (int_amdgcn_global_atomic_ordered_add_b64 mode.Address, $vdata),
      WithNamedInputs<
        !cast<Instruction>("GLOBAL_ATOMIC_ORDERED_ADD_B64"#mode.Form.Suffix#"_RTN")>.Value>;
}
def AtomicsByMode : RuleGroup<AtomicRules>;
