//! Floating point: which instructions a mode or a flag calls for, and what is refused.

use pretty_assertions::assert_eq;

use crate::{function, instructions, legalize, try_legalize};

/// A function of the singles `%0` and `%1` that returns `%2`.
fn of_two_singles(lines: &str) -> String {
    function(&format!(
        "%0:_(s32) = COPY $vgpr0\n%1:_(s32) = COPY $vgpr1\n{lines}\n$vgpr0 = COPY %2"
    ))
}

fn in_mode(mir: &str, mode: &str) -> String {
    mir.replace("body:", &format!("machineFunctionInfo:\n  mode: {{ {mode} }}\nbody:"))
}

fn with_attributes(mir: &str, attributes: &str) -> String {
    format!(
        "--- |\n  define void @f() #0 {{ ret void }}\n  attributes #0 = {{ {attributes} }}\n...\n{mir}"
    )
}

fn count(mir: &str, target: &str, opcode: &str) -> usize {
    instructions(&legalize(mir, target)).iter().filter(|line| line.contains(opcode)).count()
}

/// The scalar instructions around a division, without their virtual and implicit registers.
fn mode_changes(mir: &str, target: &str) -> Vec<String> {
    let output = legalize(mir, target);
    let is_kept = |word: &&str| word.starts_with("S_") || word.parse::<u32>().is_ok();
    let brief = |line: &str| line.split([' ', ',']).filter(is_kept).collect::<Vec<_>>().join(" ");
    instructions(&output).into_iter().map(brief).filter(|line| line.starts_with("S_")).collect()
}

fn division() -> String {
    of_two_singles("%2:_(s32) = G_FDIV %0, %1")
}

#[test]
fn a_division_leaves_a_mode_that_keeps_denormals_alone() {
    assert_eq!(mode_changes(&division(), "gfx900"), [""; 0]);
}

#[test]
fn a_division_keeps_denormals_and_then_restores_the_mode() {
    let mir =
        in_mode(&division(), "fp32-output-denormals: false, fp64-fp16-input-denormals: false");
    assert_eq!(
        mode_changes(&mir, "gfx900"),
        ["S_SETREG_IMM32_B32 3 2305", "S_SETREG_IMM32_B32 1 2305"]
    );
    assert_eq!(mode_changes(&mir, "gfx1030"), ["S_DENORM_MODE 11", "S_DENORM_MODE 9"]);
}

#[test]
fn a_division_saves_a_mode_that_only_the_caller_knows() {
    let mir = with_attributes(&division(), r#""denormal-fp-math-f32"="dynamic,dynamic""#);
    assert_eq!(
        mode_changes(&mir, "gfx1200"),
        ["S_GETREG_B32 2305", "S_DENORM_MODE 15", "S_SETREG_B32 2305"]
    );
}

#[test]
fn a_division_does_not_overwrite_the_dynamic_mode_of_doubles() {
    let attributes = r#""denormal-fp-math"="dynamic" "denormal-fp-math-f32"="preserve-sign""#;
    let flushing =
        in_mode(&division(), "fp32-input-denormals: false, fp32-output-denormals: false");
    assert_eq!(
        mode_changes(&with_attributes(&flushing, attributes), "gfx1200"),
        ["S_SETREG_IMM32_B32 3 2305", "S_SETREG_IMM32_B32 0 2305"]
    );
}

#[test]
fn an_unfused_multiply_add_stays_only_where_it_exists_and_denormals_are_flushed() {
    let keeping = of_two_singles("%2:_(s32) = G_FMAD %0, %1, %1");
    let flushing = in_mode(&keeping, "fp32-input-denormals: false, fp32-output-denormals: false");
    assert_eq!(count(&flushing, "gfx900", "G_FMAD"), 1);
    assert_eq!(count(&flushing, "gfx942", "G_FMAD"), 0);
    assert_eq!(count(&keeping, "gfx900", "G_FMAD"), 0);
}

#[test]
fn a_minimum_quiets_only_what_may_be_a_signalling_nan() {
    let quieted = |lines| count(&of_two_singles(lines), "gfx900", "G_FCANONICALIZE");
    assert_eq!(quieted("%2:_(s32) = G_FMINNUM %0, %1"), 2);
    assert_eq!(quieted("%2:_(s32) = nnan G_FMINNUM %0, %1"), 0);
    assert_eq!(quieted("%3:_(s32) = G_FADD %0, %1\n%2:_(s32) = G_FMINNUM %3, %1"), 1);
    assert_eq!(quieted("%3:_(s32) = G_FCONSTANT float 1.0\n%2:_(s32) = G_FMINNUM %0, %3"), 1);
}

#[test]
fn a_minimum_is_legal_only_where_the_ieee_mode_can_be_off() {
    let mir = in_mode(&of_two_singles("%2:_(s32) = G_FMINNUM %0, %1"), "ieee: false");
    assert_eq!(instructions(&legalize(&mir, "gfx1100")), instructions(&mir));
    assert_eq!(count(&mir, "gfx1200", "G_FMINNUM_IEEE"), 1);
}

#[test]
fn an_approximate_inverse_is_one_instruction() {
    let mir = of_two_singles("%3:_(s32) = G_FCONSTANT float 1.0\n%2:_(s32) = afn G_FDIV %3, %1");
    assert_eq!(count(&mir, "gfx900", " G_"), 1);
    assert_eq!(count(&mir, "gfx900", "@llvm.amdgcn.rcp"), 1);
}

#[test]
fn what_cannot_be_computed_is_refused_with_the_reason() {
    for (lines, reason) in [
        ("%2:_(s32) = G_FTAN %0", "call a math library"),
        ("%2:_(s32) = G_STRICT_FDIV %0, %1", "raises exceptions"),
        ("%3:_(s128) = G_FPEXT %0\n%2:_(s32) = G_TRUNC %3", "floats have 16, 32 or 64 bits"),
    ] {
        let error = try_legalize(&of_two_singles(lines), "gfx900").unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn with_true_16_a_sine_does_not_fuse_an_extended_half() {
    let mir =
        of_two_singles("%3:_(s16) = G_TRUNC %0\n%4:_(s32) = G_FPEXT %3\n%2:_(s32) = G_FSIN %4");
    assert_eq!(count(&mir, "gfx900", "G_FMA %4,"), 3);
    assert_eq!(count(&mir, "gfx1100", "G_FMA %4,"), 0);
}
