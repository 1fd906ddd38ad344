//! What the driver does with each kind of step, and the engine with each way to build. The
//! tables are those of tests/fixtures/legalize/steps.td.

use std::fs;
use std::sync::LazyLock;

use amdgpu_backend::{Module, Options, Pass, Tables};
use pretty_assertions::assert_eq;
use tblgen_tests::descriptions::{Descriptions, workspace};

use crate::{function, instructions, legalize};

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let rules = include_str!("../../fixtures/legalize/steps.td");
    Descriptions::changed(|root| fs::write(root.join("td/amdgpu/steps.td"), rules).unwrap())
        .for_backend()
});

/// The instructions that mention `word` once `body` is legal, without their results' names.
fn built(body: &str, word: &str) -> Result<Vec<String>, String> {
    let options = Options::new("gfx900", "").unwrap().stop_after(Pass::Legalizer).tables(*TABLES);
    let mut module = Module::parse("in.mir", &function(body)).unwrap();
    module.compile(&options).map_err(|error| error.to_string())?;
    let unnamed = |line: &str| {
        line.split('%')
            .map(|part| part.trim_start_matches(char::is_numeric))
            .collect::<Vec<_>>()
            .join("%")
    };
    let text = module.to_string();
    Ok(instructions(&text).into_iter().filter(|line| line.contains(word)).map(unnamed).collect())
}

fn unary(opcode: &str, ty: &str) -> String {
    format!("%0:_({ty}) = IMPLICIT_DEF\n%1:_({ty}) = {opcode} %0\nS_ENDPGM 0, implicit %1")
}

#[test]
fn an_intrinsic_or_target_opcode_that_nothing_describes_passes_through() {
    let mir = function(
        "%0:_(s32) = COPY $vgpr0
         %1:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.not.yet.invented), %0, %0, %0
         %2:_(s32) = G_AMDGPU_NOT_YET_INVENTED %1
         $vgpr0 = COPY %2",
    );
    assert_eq!(instructions(&legalize(&mir, "gfx900")), instructions(&mir));
}

#[test]
fn a_vector_is_padded_and_split_to_the_types_that_steps_compute() {
    assert_eq!(
        built(&unary("G_FTAN", "<3 x s32>"), "FTAN").unwrap(),
        ["%:_(<4 x s32>) = G_FTAN %"]
    );
    assert_eq!(
        built(&unary("G_FTAN", "<7 x s32>"), "FTAN").unwrap(),
        ["%:_(<4 x s32>) = G_FTAN %"; 2]
    );
}

#[test]
fn a_computed_type_of_the_wrong_kind_leaves_the_step_out() {
    let error = built(&unary("G_FTAN", "s32"), "").unwrap_err();
    assert!(error.contains("stops at step 1 of LibraryFunctionLegality"), "{error}");
}

#[test]
fn a_preferred_rule_applies_where_it_matches_and_later_steps_decide_elsewhere() {
    assert_eq!(built(&unary("G_FSINH", "s32"), "G_").unwrap(), ["%:_(s32) = G_FSINH %"]);
    let of_zero = "%0:_(s32) = G_FCONSTANT float 0.0\n%1:_(s32) = G_FSINH %0\n$vgpr0 = COPY %1";
    assert_eq!(built(of_zero, "G_").unwrap(), ["%:_(s32) = G_FCONSTANT float 0.0"]);
}

#[test]
fn flags_are_tested_kept_and_added() {
    assert_eq!(built(&unary("G_FCOSH", "s32"), "G_F").unwrap(), ["%:_(s32) = G_FNEG %"]);
    assert_eq!(
        built(&unary("ninf afn nuw G_FCOSH", "s32"), "G_F").unwrap(),
        ["%:_(s32) = ninf afn G_FABS %", "%:_(s32) = ninf nsz afn G_FNEG %"]
    );
}

#[test]
fn a_float_constant_takes_the_format_of_its_type_in_every_element() {
    let constants = |ty| built(&unary("G_FTANH", ty), "G_FCONSTANT").unwrap();
    assert_eq!(constants("s64"), ["%:_(s64) = G_FCONSTANT double 0.1"]);
    assert_eq!(constants("<2 x s16>"), ["%:_(s16) = G_FCONSTANT half 0xH2E66"]);
}

#[test]
fn an_unmet_requirement_is_the_reason_for_the_failure() {
    let error = built(&unary("G_FASIN", "s64"), "").unwrap_err();
    assert!(error.contains("step 1 of AsinSteps: only single precision"), "{error}");
    assert_eq!(built(&unary("G_FASIN", "s32"), "G_"), Ok(vec![]));
}

#[test]
fn no_expansion_reaches_a_hook_that_builds_and_the_manual_lists_the_others() {
    let descriptions = Descriptions::load(workspace()).unwrap();
    let manual = fs::read_to_string(workspace().join("docs/legalizer.md")).unwrap();
    println!("{} opcodes and intrinsics are expanded", descriptions.tables().expanded.len());
    assert!(descriptions.tables().expanded.len() > 100);
    for &(hook, builds) in &descriptions.tables().hooks {
        assert!(!builds, "{hook} builds instructions");
        assert!(manual.contains(&format!("`{hook}`")), "docs/legalizer.md does not list {hook}");
    }
}
