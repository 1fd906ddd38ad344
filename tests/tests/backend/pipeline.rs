//! Stages, failures, and what llc needs in order to resume.

use amdgpu_backend::Pass;
use pretty_assertions::assert_eq;

use crate::multiply::product;
use crate::program::{File, scalar};
use crate::{compile, try_compile};

fn uniform_product(name: &str) -> String {
    product(scalar(64), [File::Sgpr, File::Sgpr]).named(name)
}

pub(crate) fn function(keys: &str, body: &str) -> String {
    format!("---\nname: f\n{keys}body: |\n  bb.0:\n    {}\n...\n", body.replace('\n', "\n    "))
}

/// The stage keys that are true in `mir`.
fn stages(mir: &str) -> Vec<&str> {
    let keys =
        mir.lines().filter_map(|line| line.strip_suffix("true")?.trim_end().strip_suffix(':'));
    keys.filter(|&key| key != "tracksRegLiveness").collect()
}

#[test]
fn each_stage_is_marked_when_its_pass_has_run() {
    let all = ["legalized", "regBankSelected", "selected"];
    for (&last, done) in Pass::ALL.iter().zip([0, 0, 1, 1, 2, 2, 3]) {
        assert_eq!(
            stages(&compile(&uniform_product("f"), "gfx900", "", last)),
            all[..done],
            "{last:?}"
        );
    }
}

#[test]
fn compiling_can_stop_after_any_pass_and_go_on_later() {
    let mir = product(scalar(128), [File::Sgpr, File::Vgpr]).mir();
    let opcodes =
        |mir: &str| crate::listing::opcodes(&compile(mir, "gfx1200", "", Pass::InstructionSelect));
    for &last in Pass::ALL {
        assert_eq!(opcodes(&compile(&mir, "gfx1200", "", last)), opcodes(&mir), "{last:?}");
    }
}

#[test]
fn a_function_marked_legalized_is_not_legalized_again() {
    let mir = uniform_product("f").replace("body:", "legalized: true\nbody:");
    assert!(compile(&mir, "gfx900", "", Pass::Legalizer).contains("(s64) = G_MUL"));
}

#[test]
fn a_function_that_fails_is_kept_as_it_came_and_the_others_are_compiled() {
    let bad = uniform_product("bad").replace("G_UNMERGE_VALUES", "G_NOVEL");
    let mir = bad.clone() + &uniform_product("good");
    let (output, error) = try_compile(&mir, "gfx900", "", Pass::InstructionSelect);
    let (first, second) = output.split_once("...\n").unwrap();
    let untouched = compile(&bad, "gfx900", "", Pass::IrTranslator);
    assert_eq!(
        format!("{first}...\n"),
        untouched.replace("failedISel:      false", "failedISel:      true")
    );
    assert_eq!(stages(second), ["legalized", "regBankSelected", "selected"]);
    let expected = "\
error: cannot compile `bad` for gfx900: `G_NOVEL` is not described
  --> in.mir:14:5
   |
14 |     %7:_(s32), %8:_(s32) = G_NOVEL %6
   |     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
   |
   = note: legalizer stopped at `%7:_(s32), %8:_(s32) = G_NOVEL %6:_(s64)`";
    assert_eq!(error.unwrap(), expected);
    let again = try_compile(&output, "gfx900", "", Pass::InstructionSelect);
    assert_eq!(again.0, output);
    assert!(again.1.unwrap().contains("`bad` for gfx900: it is marked `failedISel: true`"));
}

#[test]
fn malformed_instructions_are_refused_before_any_pass_runs() {
    for (body, reason) in [
        ("%1:_(s32) = G_MUL %0", "`G_MUL` takes 2 inputs, not 1"),
        ("%1:_(s64) = G_MUL %0, %0", "`%0` must be of type s64, not s32"),
        ("%1:_(s32) = G_MUL %0, 3", "`3` must be a virtual register"),
        ("%1:_(s32) = G_MUL %0, $vgpr1", "`$vgpr1` must be a virtual register"),
        ("%1:_(s32) = G_MUL %0, %9(s32)", "`%9` is never defined"),
        ("%1:_(s32) = COPY %2\n%2:vgpr_32 = COPY %0", "`%2` is used before it is defined"),
        ("%0:_(s32) = COPY $vgpr1", "`%0` is defined twice"),
        ("%1:_(s16) = G_ZEXT %0", "`G_ZEXT` cannot make s16"),
        ("%1:_(s96) = G_MERGE_VALUES %0, %0", "`G_MERGE_VALUES` cannot make s96"),
        ("%1:_(s32) = G_CONSTANT i64 1", "an integer of the result's size"),
        ("%1:_(s32) = G_LOAD %0 :: (load (s32))", "the address must be a pointer"),
        ("%1:_(s32) = COPY %2\nbb.1:\n%2:_(s32) = COPY %1", "computed from itself"),
    ] {
        let mir = function("", &format!("%0:_(s32) = COPY $vgpr0\n{body}"));
        let error = try_compile(&mir, "gfx900", "", Pass::Legalizer).1.unwrap_or_default();
        assert!(error.contains(reason), "{body}\n{error}");
    }
}

fn with_attributes(attributes: &str) -> String {
    format!(
        "--- |\n  define void @plain() {{\n    ret void\n  }}\n  define void @\"own\\21\"(i32 \"k\"=\"v\" %a) #7 {{\n    ret void\n  }}\n  \
         attributes #7 = {{ memory(argmem: read) {attributes} }}\n...\n{}{}",
        uniform_product("plain"),
        uniform_product("'own!'")
    )
}

#[test]
fn a_function_s_own_features_apply_to_it_alone_and_yield_to_the_command_line() {
    let mir = with_attributes(r#""target-features"="+not-described,-scalar-mul-u64""#);
    let have_it = |features| {
        let output = compile(&mir, "gfx1200", features, Pass::InstructionSelect);
        output.split("\nname:").skip(1).map(|text| text.contains("S_MUL_U64")).collect::<Vec<_>>()
    };
    assert_eq!(have_it(""), [true, false]);
    assert_eq!(have_it("+scalar-mul-u64"), [true, true]);
}

#[test]
fn a_function_translated_for_another_processor_is_refused() {
    let error =
        try_compile(&with_attributes(r#""target-cpu"="gfx900""#), "gfx1200", "", Pass::Legalizer).1;
    assert!(
        error
            .unwrap()
            .starts_with("error: cannot compile `own!` for gfx1200: its `target-cpu` is gfx900")
    );
}

#[test]
fn a_module_translated_for_another_architecture_is_refused() {
    let error = |triple| {
        let mir = format!("--- |\n  target triple = \"{triple}\"\n...\n{}", uniform_product("f"));
        try_compile(&mir, "gfx1200", "", Pass::Legalizer).1
    };
    assert_eq!(
        ["amdgcn-amd-amdhsa", "amdgcn--", "amdgcn", ""].map(error),
        [None, None, None, None]
    );
    assert!(error("x86_64-linux-gnu").unwrap().contains("its `target triple` is x86_64-linux-gnu"));
}

#[test]
fn an_instruction_that_the_processor_lacks_is_refused_with_those_that_have_it() {
    let body =
        "%0:sreg_64 = COPY $sgpr0_sgpr1\n%1:sreg_64 = S_MUL_U64 %0, %0\nS_ENDPGM 0, implicit %1";
    let error = try_compile(&function("", body), "gfx1100", "", Pass::InstructionSelect).1.unwrap();
    let expected = "gfx1100: `S_MUL_U64` needs the feature `scalar-mul-u64`, and is there by default on gfx1200";
    assert!(error.contains(expected), "{error}");
}

#[test]
fn debug_instructions_change_no_code_and_outlive_their_values() {
    let plain = product(scalar(128), [File::Vgpr, File::Vgpr]).mir();
    let debugged = plain
        .replace("G_MUL %4, %9\n", "G_MUL %4, %9, debug-location !5\n    DBG_VALUE %10, $noreg, !3, !DIExpression()\n    DBG_VALUE %0, $noreg, !4, !DIExpression()\n");
    let [plain, debugged] =
        [plain, debugged].map(|mir| compile(&mir, "gfx900", "", Pass::InstructionSelect));
    let (values, code): (Vec<_>, Vec<_>) =
        debugged.lines().partition(|line| line.contains("DBG_VALUE"));
    assert_eq!(
        values,
        [
            "    DBG_VALUE $noreg, $noreg, !3, !DIExpression()",
            "    DBG_VALUE %0, $noreg, !4, !DIExpression()"
        ]
    );
    assert!(
        code.iter()
            .filter(|line| line.contains("V_MAD"))
            .all(|line| line.ends_with("debug-location !5"))
    );
    let code = code.join("\n").replace(", debug-location !5", "");
    assert_eq!(code.replace(" debug-location !5", ""), plain.trim_end());
}

#[test]
fn a_work_item_id_that_nothing_reads_keeps_its_type() {
    let keys = "registers:\n  - { id: 7, class: vgpr_32 }\nliveins:\n  - { reg: '$vgpr0', virtual-reg: '%7' }\n";
    let after = |last| compile(&function(keys, "S_ENDPGM 0"), "gfx900", "", last);
    assert!(
        after(Pass::Legalizer).contains("liveins: $vgpr0\n\n    %7:vgpr_32(s32) = COPY $vgpr0\n")
    );
    assert!(!after(Pass::InstructionSelect).contains("COPY"));
}

#[test]
fn an_implicit_vcc_is_written_whole_in_wave32_alone() {
    let mir = function("selected: true\n", "S_NOVEL $vcc_lo, implicit killed $vcc_lo");
    let after = |features| compile(&mir, "gfx1100", features, Pass::InstructionSelect);
    assert!(after("").contains("S_NOVEL $vcc_lo, implicit killed $vcc\n"));
    assert!(after("+wavefrontsize64").contains("S_NOVEL $vcc_lo, implicit killed $vcc_lo\n"));
}

#[test]
fn padding_after_the_user_sgprs_is_recorded() {
    let kernel = |first_id: u32| {
        let keys = format!(
            "machineFunctionInfo:\n  isEntryFunction: true\n  argumentInfo:\n    kernargSegmentPtr: {{ reg: '$sgpr0_sgpr1' }}\n    \
             workGroupIDX: {{ reg: '$sgpr{first_id}' }}\n"
        );
        compile(&function(&keys, "S_ENDPGM 0"), "gfx1100", "", Pass::InstructionSelect)
    };
    assert!(
        kernel(15).contains(
            "    firstKernArgPreloadReg: { reg: '$sgpr2' }\n  numKernargPreloadSGPRs: 13\n"
        )
    );
    assert!(!kernel(2).contains("Preload"));
}
