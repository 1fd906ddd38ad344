//! Attaching operands: classes, copies and the constant bus.

use amdgpu_backend::Pass;
use pretty_assertions::assert_eq;

use crate::pipeline::function;
use crate::{compile, try_compile};

/// The instructions that `body`, whose values have banks, is selected into.
fn select(body: &str, processor: &str) -> Result<Vec<String>, String> {
    let mir = function("legalized: true\nregBankSelected: true\n", body);
    let (output, error) = try_compile(&mir, processor, "", Pass::InstructionSelect);
    let lines = output
        .split_once("bb.0:\n")
        .unwrap()
        .1
        .lines()
        .filter_map(|line| line.strip_prefix("    "));
    error.map_or(Ok(lines.map(str::to_owned).collect()), Err)
}

fn product_of_scalars(second: &str, processor: &str) -> String {
    let body = format!(
        "%a:sgpr(s32) = COPY $sgpr0\n%b:sgpr(s32) = COPY $sgpr1\n%va:vgpr(s32) = COPY %a\n%vb:vgpr(s32) = COPY {second}\n\
         %x:vgpr(s32) = G_MUL %va, %vb\n$vgpr0 = COPY %x"
    );
    select(&body, processor).unwrap().into_iter().find(|line| line.starts_with("%x")).unwrap()
}

#[test]
fn a_vector_instruction_reads_as_many_scalars_as_the_constant_bus_carries() {
    let reading = |inputs| format!("%x:vgpr_32 = V_MUL_LO_U32_e64 {inputs}, implicit $exec");
    assert_eq!(product_of_scalars("%b", "gfx900"), reading("%a, %vb"));
    assert_eq!(product_of_scalars("%a", "gfx900"), reading("%a, %a"));
    assert_eq!(product_of_scalars("%b", "gfx1030"), reading("%a, %b"));
}

#[test]
fn operands_of_the_wrong_bank_or_past_the_bus_go_through_copies() {
    let body = "%a:sreg_32 = COPY $sgpr0\n%b:sreg_32 = COPY $sgpr1\n%x:sreg_32 = V_MUL_LO_U32_e64 %a, %b\n$sgpr0 = COPY %x";
    let selected = select(body, "gfx900").unwrap();
    assert!(selected.iter().any(|line| line.contains("= V_READFIRSTLANE_B32")), "{selected:?}");
    let selected =
        select(&body.replace("%x:sreg", "%x:vgpr").replace("$sgpr0 =", "$vgpr0 ="), "gfx900");
    let expected = ["%0:vgpr_32 = COPY %b", "%x:vgpr_32 = V_MUL_LO_U32_e64 %a, %0, implicit $exec"];
    assert_eq!(selected.unwrap()[2..4], expected);
}

#[test]
fn a_copy_between_banks_that_no_rule_covers_is_refused() {
    let body = "%v:vgpr(s1) = G_IMPLICIT_DEF\n%m:vcc(s1) = COPY %v\nS_ENDPGM 0, implicit %m";
    let error = select(body, "gfx900").unwrap_err();
    assert!(error.contains("no rule copies this value from the bank VGPR to VCC"), "{error}");
}

#[test]
fn pieces_that_alignment_leaves_without_an_index_move_a_word_at_a_time() {
    let body = "%a:sgpr(s96) = COPY $sgpr0_sgpr1_sgpr2\n%x:sgpr(s192) = G_MERGE_VALUES %a, %a\nS_ENDPGM 0, implicit %x";
    let expected = "%x:sgpr_192 = REG_SEQUENCE %a, %subreg.sub0_sub1_sub2, %a.sub0, %subreg.sub3, %a.sub1, %subreg.sub4, \
                    %a.sub2, %subreg.sub5";
    assert_eq!(select(body, "gfx900").unwrap()[1], expected);
}

#[test]
fn a_phi_needs_no_rule() {
    let body =
        "%a:BANK = G_IMPLICIT_DEF\nbb.1:\n%x:BANK = G_PHI %a, %bb.0\nS_ENDPGM 0, implicit %x";
    let selected = select(&body.replace("BANK", "vgpr(s64)"), "gfx90a").unwrap();
    assert_eq!(
        selected[..2],
        ["%a:vreg_64_align2 = IMPLICIT_DEF", "%x:vreg_64_align2 = PHI %a, %bb.0"]
    );
    let selected = select(&body.replace("BANK", "vcc(s1)"), "gfx90a").unwrap();
    assert_eq!(selected[1], "%x:sreg_64_xexec = PHI %a, %bb.0");
}

#[test]
fn reading_the_first_lane_gives_a_uniform_value_and_is_free_for_a_scalar() {
    let opcodes = |register| {
        let body = format!(
            "%a:_(s32) = COPY {register}\n%b:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readfirstlane), %a\n\
             %x:_(s32) = G_MUL %b, %b\n$sgpr0 = COPY %x"
        );
        let output = compile(&function("", &body), "gfx900", "", Pass::InstructionSelect);
        ["V_READFIRSTLANE_B32", "S_MUL_I32"].map(|opcode| output.matches(opcode).count())
    };
    assert_eq!([opcodes("$vgpr0"), opcodes("$sgpr0")], [[1, 1], [0, 1]]);
}
