// As in loads.td, a buffer load of a byte or a short does the extension that its users want. It
// says so in an assertion, from which their own extensions are known to change nothing.

foreach family = ["G_AMDGPU_BUFFER_LOAD_", "G_AMDGPU_S_BUFFER_LOAD_"] in
  foreach size = [8, 16] in {
    defvar width = !if(!eq(size, 8), "BYTE", "SHORT");
    defvar zeros = !cast<Instruction>(family#"U"#width);
    defvar inputs = !dag(zeros, ?, InputNames<zeros>.Names);
    defvar pattern = !con((zeros:$old), inputs);

    let When = [(read_as_signed $old)] in
      def WithSign_#zeros : Combine<[PostLegalizer], (s32 pattern),
        (G_AND (G_ASSERT_SEXT (s32 !setdagop(inputs, !cast<Instruction>(family#"S"#width))), size),
               (s32 !sub(!shl(1, size), 1)))>;
    let When = [(read_as_unsigned $old), (not (read_as_signed $old))] in
      def WithZeros_#zeros
          : Combine<[PostLegalizer], (s32 pattern), (G_ASSERT_ZEXT (s32 inputs), size)>;
  }
