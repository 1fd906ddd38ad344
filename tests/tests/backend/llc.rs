//! llc 22 on either side of the backend.

use std::process::Command;

use amdgpu_backend::Pass;
use pretty_assertions::assert_eq;

use crate::program::File;
use crate::{PROCESSORS, compile, memory, multiply, random_programs, try_compile};

const MULTIPLY: &str = include_str!("../../fixtures/backend/multiply.ll");
const KERNELS: &str = include_str!("../../fixtures/backend/kernels.ll");
const CARRIED: &str = include_str!("../../fixtures/backend/carried.ll");

/// What llc prints for `input`, which is in `language`: `ir` or `mir`.
fn llc(input: &str, language: &str, processor: &str, arguments: &[&str]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let output = Command::new("llc-22")
        .args(["-global-isel", "-mtriple=amdgcn-amd-amdhsa", "-verify-machineinstrs", "-o", "-"])
        .args([format!("-x={language}"), format!("-mcpu={processor}")])
        .args(arguments)
        .stdin(file.reopen().unwrap())
        .output()
        .expect("llc-22 is installed");
    assert!(output.status.success(), "on {processor}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The assembly that llc makes of `mir` once the backend has taken it up to `last`.
fn resume(mir: &str, processor: &str, features: &str, last: Pass) -> String {
    let arguments = [format!("-start-after={}", last.name()), format!("-mattr={features}")];
    let assembly = llc(
        &compile(mir, processor, features, last),
        "mir",
        processor,
        &[&arguments[0], &arguments[1]],
    );
    assert_eq!(assembly.matches("; -- End function").count(), mir.matches("\nname:").count());
    assembly
}

/// The lines of kernel descriptors that say where a kernel finds its arguments.
fn abi(assembly: &str) -> Vec<&str> {
    let fields = [".amdhsa_user_sgpr", ".amdhsa_system_", ".amdhsa_kernarg_size"];
    let lines: Vec<_> =
        assembly.lines().filter(|line| fields.iter().any(|field| line.contains(field))).collect();
    assert!(!lines.is_empty());
    lines
}

#[test]
#[ignore = "needs llc-22"]
fn llc_resumes_with_the_kernel_descriptors_that_it_would_write() {
    for processor in PROCESSORS {
        let mir = llc(KERNELS, "ir", processor, &["-stop-after=irtranslator"]);
        let reference = llc(KERNELS, "ir", processor, &[]);
        // llc's selector expects its own bank rules, which have no s1 in an SGPR.
        let has_banks = |pass| matches!(pass, Pass::RegBankSelect | Pass::RegBankCombiner);
        for last in Pass::ALL.iter().copied().filter(|&pass| !has_banks(pass)) {
            assert_eq!(
                abi(&resume(&mir, processor, "", last)),
                abi(&reference),
                "{last:?} on {processor}"
            );
        }
    }
}

#[test]
#[ignore = "needs llc-22"]
fn llc_finishes_multiplies_from_legalized_and_from_selected_mir() {
    for processor in PROCESSORS {
        let mir = llc(MULTIPLY, "ir", processor, &["-stop-after=irtranslator"]);
        for last in [Pass::Legalizer, Pass::InstructionSelect] {
            assert!(
                resume(&mir, processor, "", last).contains("v_mad_"),
                "{last:?} on {processor}"
            );
        }
    }
}

#[test]
#[ignore = "needs llc-22"]
fn llc_accepts_what_is_selected_for_the_programs_whose_values_are_checked() {
    let mut programs: Vec<_> = (0..60).map(random_programs::random_program).collect();
    for files in multiply::FILES {
        let shapes = multiply::SCALARS.into_iter().chain(multiply::VECTORS);
        programs.extend(shapes.map(|shape| multiply::product(shape, files)));
        programs
            .extend(multiply::all_factors().map(|factors| multiply::product_of(factors, files)));
    }
    for (shape, file) in
        memory::SHAPES.into_iter().flat_map(|shape| [(shape, File::Sgpr), (shape, File::Vgpr)])
    {
        programs.extend([1, 4].into_iter().flat_map(|align| {
            [memory::load(shape, align, file), memory::store(shape, align, file)]
        }));
    }
    let mir: String =
        programs.iter().enumerate().map(|(n, program)| program.named(&format!("f{n}"))).collect();
    let variants = [("gfx900", memory::STRICT), ("gfx1200", "+wavefrontsize64")];
    for (processor, features) in
        PROCESSORS.map(|processor| (processor, "")).into_iter().chain(variants)
    {
        resume(&mir, processor, features, Pass::InstructionSelect);
    }
}

#[test]
#[ignore = "needs llc-22"]
fn llc_falls_back_on_its_own_selector_for_the_functions_that_failed() {
    let dot = "define i32 @dot(i32 %a) {
        %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %a, i32 %a, i1 true)
        ret i32 %d
    }
";
    let mir = llc(&format!("{dot}{MULTIPLY}"), "ir", "gfx90a", &["-stop-after=irtranslator"]);
    // Only we are told that the instruction is missing.
    let (output, error) = try_compile(&mir, "gfx90a", "-dot1-insts", Pass::InstructionSelect);
    assert_eq!(error.unwrap().matches("cannot compile").count(), 1);
    let resumed = ["-start-after=instruction-select", "-global-isel-abort=2"];
    let assembly = llc(&output, "mir", "gfx90a", &resumed);
    assert!(assembly.contains("v_dot4_i32_i8") && assembly.contains("v_mad_i64_i32"));
}

/// The bodies and frames of a MIR file, with registers numbered in order of appearance.
fn normalized(mir: &str) -> Vec<String> {
    let mut seen = Vec::new();
    let mut renumber = |piece: &str| {
        let (number, rest) =
            piece.split_at(piece.find(|c: char| !c.is_ascii_digit()).unwrap_or(piece.len()));
        if number.is_empty() {
            return piece.to_owned();
        }
        if !seen.iter().any(|known| known == number) {
            seen.push(number.to_owned());
        }
        format!("{}{rest}", seen.iter().position(|known| known == number).unwrap())
    };
    let is_kept =
        |line: &&str| !line.contains("preferred-register") && !line.starts_with("registers:");
    let line = |line: &str| {
        let (start, rest) = line.split_once('%').unwrap_or((line, ""));
        format!("{start}%{}", rest.split('%').map(&mut renumber).collect::<Vec<_>>().join("%"))
    };
    mir.lines().filter(is_kept).map(line).collect()
}

#[test]
#[ignore = "needs llc-22"]
fn llc_reads_the_same_from_its_own_mir_and_from_our_copy_of_it() {
    for pass in ["irtranslator", "legalizer", "regbankselect", "instruction-select"] {
        let theirs = llc(CARRIED, "ir", "gfx90a", &[&format!("-stop-after={pass}")]);
        let ours = amdgpu_backend::Module::parse("carried.mir", &theirs).unwrap().to_string();
        let [theirs, ours] =
            [theirs, ours].map(|mir| llc(&mir, "mir", "gfx90a", &["-run-pass=none"]));
        let functions = |mir: &str| mir.split("\nname:").map(normalized).collect::<Vec<_>>();
        assert_eq!(functions(&ours), functions(&theirs), "after {pass}");
    }
}

#[test]
#[ignore = "needs llc-22"]
fn llc_resumes_in_wave32_from_instructions_that_read_vcc() {
    let ir =
        "define float @divide(float %a, float %b) {\n  %q = fdiv float %a, %b\n  ret float %q\n}\n";
    let mir = llc(ir, "ir", "gfx1100", &["-stop-after=instruction-select"]);
    assert!(mir.contains("implicit $vcc_lo"));
    assert!(resume(&mir, "gfx1100", "", Pass::InstructionSelect).contains("v_div_fmas_f32"));
}
