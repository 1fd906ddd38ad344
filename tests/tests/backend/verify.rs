//! `Module::verify`, on selected MIR that is written out here.

use amdgpu_backend::{Module, Options, Report};
use pretty_assertions::assert_eq;

const INPUTS: &str = "
    %s:sreg_32 = COPY $sgpr0
    %t:sreg_32 = COPY $sgpr1
    %v:vgpr_32 = COPY $vgpr0
    %mask:sreg_64_xexec = COPY $sgpr2_sgpr3
    %pair:vreg_64 = COPY $vgpr2_vgpr3
    %quad:vreg_128_align2 = COPY $vgpr4_vgpr5_vgpr6_vgpr7";

fn verify(processor: &str, line: &str) -> Report {
    let end = if line.starts_with("%x") { "S_ENDPGM 0, implicit %x" } else { "S_ENDPGM 0" };
    let text = format!(
        "---\nname: f\nselected: true\nbody: |\n  bb.0:{INPUTS}\n    {line}\n    {end}\n...\n"
    );
    Module::parse("f.mir", &text).unwrap().verify(&Options::new(processor, "").unwrap())
}

/// What is said to be wrong with `line`, which each message must point at.
fn problems(processor: &str, line: &str) -> Vec<String> {
    let report = verify(processor, line).to_string();
    let prefix = format!("error: `f` is not valid for {processor}: ");
    let problems: Vec<_> = report.lines().filter_map(|line| line.strip_prefix(&prefix)).collect();
    assert_eq!(report.matches("--> f.mir:12:5").count(), problems.len(), "{report}");
    problems.into_iter().map(str::to_owned).collect()
}

#[test]
fn an_instruction_that_the_processor_lacks_is_refused_with_those_that_have_it() {
    let line = "%x:sreg_64 = S_MUL_U64 %mask, 3";
    assert_eq!(problems("gfx1200", line), [""; 0]);
    let said = "`S_MUL_U64` needs the feature `scalar-mul-u64`, and is there by default on gfx1200";
    let found = problems("gfx942", line);
    assert!(matches!(&found[..], [only] if only.starts_with(said)), "{found:?}");
}

#[test]
fn the_constant_bus_and_literals_depend_on_the_processor() {
    for (sources, before_gfx10, since) in [
        ("%s, %s, 64", "", ""),
        ("%s, %t, %v", "too many for the constant bus, which carries 1", ""),
        ("%v, 65, 65", "is a literal, which needs the feature `vop3-literal`", ""),
        ("%v, 65, 66", "is a literal", "is a second literal"),
        ("%s, %t, 65", "too many", "too many for the constant bus, which carries 2"),
    ] {
        for (processor, expected) in [("gfx900", before_gfx10), ("gfx1030", since)] {
            let line = format!("%x:vgpr_32 = V_BFE_U32_e64 {sources}, implicit $exec");
            let found = problems(processor, &line).join("\n");
            assert!(found.contains(expected) && found.is_empty() == expected.is_empty(), "{found}");
        }
    }
}

#[test]
fn each_kind_of_fault_is_named() {
    for (line, expected) in [
        ("%x:vgpr_32 = V_MOV_B32_e32 %v, %v, implicit $exec", "takes 1 input, not 2"),
        ("V_MOV_B32_e32 %v, implicit $exec", "takes 1 result, not 0"),
        ("%x:vgpr_32 = V_MOV_B32_e32 %v", "lacks `implicit $exec`"),
        ("%x:sreg_32 = S_MOV_B32 %v", "as `$src0` of `S_MOV_B32`, is not in the class SReg_32"),
        ("%x:sreg_32 = S_MOV_B32 %pair.sub1", "is not in the class SReg_32"),
        ("%x:sreg_32 = S_MOV_B32 $vgpr0", "is not in the class SReg_32"),
        ("%x:sreg_64 = S_MOV_B64 4294967296", "neither an inline constant nor a literal"),
        ("%x:sreg_32 = S_MOV_B32 %nothing", "`%nothing` is never defined"),
        ("%x:vgpr_32 = COPY %pair.sub2", "is in VReg_64, which has no part `sub2`"),
        ("%x:vgpr_32 = COPY %pair", "64 bits of `%pair` go into 32 of `%x`"),
        ("%x:sreg_32 = COPY %v", "cannot be copied from the bank VGPR to SGPR"),
        ("%x:vreg_64 = REG_SEQUENCE %v, %subreg.sub0, %v, %subreg.sub2", "has no part `sub2`"),
        ("%x:vgpr(s32) = COPY %v", "`%x` has no class"),
        ("%x:vgpr(s32) = G_IMPLICIT_DEF", "`G_IMPLICIT_DEF` is generic"),
        ("%x:vgpr_32 = V_CNDMASK_B32_e64 0, %s, 0, %v, %mask, implicit $exec", "constant bus"),
        ("%x:vgpr_32 = V_CNDMASK_B32_e64 %v, %v, 0, %v, %mask, implicit $exec", "is no immediate"),
        ("$vgpr0 = V_MOV_B32_dpp $vgpr1, %v, 1, 15, 15, 0, implicit $exec", "is tied to `$vgpr0`"),
        (
            "%x:vreg_64_align2 = V_LSHLREV_B64_e64 1, %quad.sub1_sub2, implicit $exec",
            "is not in the class VS_64_Align2",
        ),
    ] {
        let found = problems("gfx90a", line);
        assert!(matches!(&found[..], [only] if only.contains(expected)), "{line}: {found:?}");
    }
}

#[test]
fn what_is_not_described_is_reported_as_unchecked() {
    let report = verify("gfx900", "%x:vgpr_32 = V_NOVEL_B32 %v");
    assert!(report.is_valid() && !report.is_complete());
    assert!(report.to_string().starts_with("warning: `V_NOVEL_B32` is not described"), "{report}");
    assert!(verify("gfx900", "%x:vgpr_32 = COPY %pair.sub1").is_complete());
}
