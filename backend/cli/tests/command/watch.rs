//! `--trace` and `--coverage` on the committed tables, and that `explain` tells the same.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use amdgpu_backend::watch::{Detail, Watch};
use amdgpu_backend::{Module, Options, Tables};
use pretty_assertions::assert_eq;
use tblgen_rs::explain;
use tempfile::TempDir;

use crate::{INPUT, OLD, SQUARE, compile, compile_file};

fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn descriptions() -> String {
    format!("--descriptions={}", in_workspace("td/amdgpu").display())
}

#[test]
#[cfg(unix)]
fn an_installed_program_takes_the_nearest_descriptions_or_does_without() {
    let folder = TempDir::new().unwrap();
    let (program, input) = (folder.path().join("installed"), folder.path().join("in.mir"));
    fs::write(&input, SQUARE).unwrap();
    // Were this process to copy it, another test's child could inherit the file while it is open.
    let mut copy = Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_amdgpu-backend")).arg(&program).status().unwrap().success()
    );
    let trace = |from: &Path| {
        let mut command = Command::new(&program);
        command.args(["compile", "--mcpu=gfx1200", "--trace"]).arg(&input).current_dir(from);
        let output = command.env_clear().output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(trace(&in_workspace("docs")).contains("of MulLegality (td/amdgpu/"));
    let alone = trace(folder.path());
    assert!(alone.starts_with("note: there is no td/amdgpu/target.toml"), "{alone}");
    assert!(alone.contains("of MulLegality: legal"), "{alone}");
}

#[test]
fn a_trace_goes_to_standard_error_with_the_lines_of_the_rules() {
    let mir = SQUARE.replace("square", "other") + SQUARE;
    let options = ["--mcpu=gfx1200", "--trace", "--trace-function=square", &descriptions()];
    let run = compile(&mir, &[&options[..], &[INPUT, "-o", "out.mir"]].concat());
    assert_eq!((run.status, &*run.stdout), (Some(0), ""));
    assert_eq!(run.output, compile_file(&mir, "--mcpu gfx1200").output);
    assert!(
        run.stderr.starts_with("`square` of my input.mir, for gfx1200\nline 15: "),
        "{}",
        run.stderr
    );
    assert!(run.stderr.contains("of MulLegality (td/amdgpu/legality/"), "{}", run.stderr);
    assert!(run.stderr.contains("builds V_MUL_LO_U32_e64") && !run.stderr.contains("`other`"));
}

#[test]
fn coverage_adds_up_over_inputs_processors_and_runs() {
    let folder = TempDir::new().unwrap();
    let tally = folder.path().join("tally").into_os_string().into_string().unwrap();
    let cover = |arguments: &[&str]| {
        let run = compile(SQUARE, &[&["--tally", &tally, &descriptions()], arguments].concat());
        assert_eq!((run.status, &*run.stderr, &*run.output), (Some(0), "", OLD));
        run.stdout
    };
    let first = cover(&["--coverage", "--mcpu=gfx900,gfx1200", INPUT, "-"]);
    assert!(
        first.contains("\nin 4 functions ") && first.contains("  never  WideMul (td/"),
        "{first}"
    );
    assert!(!first.contains("VectorMul_s32 ") && !first.contains("V_MUL_LO"), "{first}");
    let second = cover(&["--coverage=all", "--mcpu=gfx90a", INPUT]);
    assert!(second.contains("\n      5  VectorMul_s32 (td/"), "{second}");
}

#[test]
fn what_cannot_be_watched_is_refused_and_changes_no_file() {
    for (options, message) in [
        ("--mcpu gfx900,gfx1200", "several inputs or processors need --coverage"),
        ("--mcpu gfx900,gfx1200 --coverage", "and have no -o"),
        ("--mcpu gfx900 --trace-function square", "--trace"),
        ("--mcpu gfx900 --trace --trace-function cube", "no function `cube` to trace, only square"),
        ("--mcpu gfx900 --trace --trace-rule WideMull", "did you mean `WideMul`?"),
        ("--mcpu gfx900 --trace --descriptions nowhere", "nowhere"),
        (
            "--mcpu gfx900 --coverage --tally out.mir",
            "this is no line of a tally\n --> out.mir:1:1",
        ),
    ] {
        let run = compile_file(SQUARE, options);
        assert_eq!((run.status, &*run.output), (Some(1), OLD), "{options}");
        assert!(run.stderr.contains(message), "{options}: {}", run.stderr);
    }
}

fn tracing(detail: Detail) -> Watch {
    let atlas = explain::atlas(&in_workspace("td/amdgpu")).unwrap();
    Watch::tracing(&Tables::default(), atlas, detail, &[], None).unwrap()
}

/// The output and the trace.
fn watched(mir: &str, processor: &str, watch: &Watch) -> (String, String) {
    let (mut module, mut trace) = (Module::parse("in.mir", mir).unwrap(), String::new());
    let options = Options::new(processor, "").unwrap();
    module.compile_watched(&options, watch, &mut |log| trace.extend(log.trace)).unwrap();
    (module.to_string(), trace)
}

#[test]
fn asking_why_rules_do_not_fire_changes_no_output() {
    let mir = fs::read_to_string(in_workspace("tests/fixtures/kernels/kernels.mir")).unwrap();
    let mir = mir.replace("LANES", "32");
    let mut plain = Module::parse("in.mir", &mir).unwrap();
    plain.compile(&Options::new("gfx1200", "").unwrap()).unwrap();
    assert!(watched(&mir, "gfx1200", &tracing(Detail::Full)).0 == plain.to_string());
}

/// What moves or regroups values fares as its neighbours let it.
const MOVES: [&str; 7] =
    ["COPY", "G_CONSTANT", "MERGE_VALUES", "G_TRUNC", "EXT ", "G_BITCAST", "G_BUILD_VECTOR"];

/// Each rule or row that is said to apply to an instruction that is `wanted`, with its place.
fn cited(text: &str, wanted: impl Fn(&str) -> bool) -> BTreeSet<&str> {
    let is_title =
        |line: &str| line.starts_with("line ") || line.contains('─') || line.contains(", on gfx");
    let (mut all, mut is_wanted) = (BTreeSet::new(), true);
    for line in text.lines() {
        match line.split_once("): ") {
            Some((start, _)) if !is_title(line) => {
                let start = start.trim_start_matches([' ', '│']);
                let stages = ["legality", "expansion", "banks", "lowering", "selection"];
                let start =
                    stages.iter().fold(start, |start, stage| start.trim_start_matches(stage));
                all.extend(is_wanted.then_some(start.trim_start()));
            }
            _ if is_title(line) => is_wanted = wanted(line),
            _ => {}
        }
    }
    all
}

#[test]
fn explain_names_the_rules_that_the_backend_fires() {
    let operations = [
        ("G_MUL", "s64", 2),
        ("G_MUL", "s32", 2),
        ("G_ADD", "s64", 2),
        ("G_XOR", "s64", 2),
        ("G_SMAX", "s32", 2),
        ("G_UMULH", "s32", 2),
        ("G_FMA", "s64", 3),
        ("G_BITREVERSE", "s32", 1),
    ];
    let (mut questions, mut traces, watch) = (Vec::new(), Vec::new(), tracing(Detail::Brief));
    for processor in ["gfx900", "gfx1200"] {
        for (case, file) in [("uniform", "sgpr"), ("divergent", "vgpr")] {
            for (opcode, ty, count) in operations {
                let register = |n: usize| match ty {
                    "s64" => format!("${file}{}_{file}{}", 2 * n, 2 * n + 1),
                    _ => format!("${file}{n}"),
                };
                let copies =
                    (0..count).map(|n| format!("    %{n}:_({ty}) = COPY {}\n", register(n)));
                let inputs: Vec<_> = (0..count).map(|n| format!("%{n}")).collect();
                let mir = format!(
                    "---\nname: f\nbody: |\n  bb.0:\n{}    %9:_({ty}) = {opcode} {}\n    S_ENDPGM 0, implicit %9\n...\n",
                    copies.collect::<String>(),
                    inputs.join(", "),
                );
                traces.push(watched(&mir, processor, &watch).1);
                questions
                    .push(format!("--cpu {processor} {opcode} {ty} --{case} --brief --depth 9"));
            }
        }
    }
    let answers = explain::answers(&in_workspace("td/amdgpu"), &questions).unwrap();
    for ((question, answer), trace) in questions.iter().zip(&answers).zip(&traces) {
        // The backend fuses and folds the pieces of a wide product, which `explain` takes singly.
        let wanted = |title: &str| match question.contains("G_MUL s64") {
            true => title.contains("G_MUL ") && title.contains("s64"),
            false => !MOVES.iter().any(|opcode| title.contains(opcode)),
        };
        let told = cited(answer, wanted);
        assert!(told.len() >= 2, "{answer}");
        assert_eq!(
            told,
            cited(trace, wanted),
            "{question}
{answer}
{trace}"
        );
    }
}
