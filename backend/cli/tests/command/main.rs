//! The `amdgpu-backend` command as a user runs it.

mod small_tables;
mod terminal;
mod watch;

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use tempfile::TempDir;

const SQUARE: &str = "---
name: square
body: |
  bb.0:
    %0:_(s32) = COPY $vgpr0
    %1:_(s32) = G_MUL %0, %0
    $vgpr0 = COPY %1
    SI_RETURN implicit $vgpr0
...
";

const INPUT: &str = "my input.mir";
const OLD: &str = "what was there before";

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
    /// What `out.mir` holds afterwards.
    output: String,
}

/// Runs `compile` with no environment, in a folder that holds `mir` and an `out.mir`.
fn compile(mir: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(INPUT), mir).unwrap();
    fs::write(folder.path().join("out.mir"), OLD).unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_amdgpu-backend"))
        .current_dir(&folder)
        .env_clear()
        .arg("compile")
        .args(arguments)
        .stdin(fs::File::open(folder.path().join(INPUT)).unwrap())
        .output()
        .unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "a file was left behind");
    Run {
        status: run.status.code(),
        stdout: String::from_utf8(run.stdout).unwrap(),
        stderr: String::from_utf8(run.stderr).unwrap(),
        output: fs::read_to_string(folder.path().join("out.mir")).unwrap(),
    }
}

fn compile_file(mir: impl AsRef<[u8]>, options: &str) -> Run {
    compile(mir, &options.split(' ').chain([INPUT, "-o", "out.mir"]).collect::<Vec<_>>())
}

fn one_bad_one_good() -> String {
    SQUARE.replace("square", "bad").replace("G_MUL", "G_NOVEL") + SQUARE
}

#[test]
fn compiling_replaces_the_output_and_says_nothing() {
    let run = compile_file(SQUARE, "--mcpu gfx1200");
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (Some(0), "", ""));
    assert!(run.output.contains("V_MUL_LO_U32_e64"), "{}", run.output);
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let run = compile(SQUARE, &["--mcpu", "gfx1200", "-", "-o", "-"]);
    assert_eq!(run.stdout, compile_file(SQUARE, "--mcpu gfx1200").output);
}

#[test]
fn stop_after_takes_llc_s_pass_names() {
    let run = compile_file(
        SQUARE,
        "--mcpu=gfx900 --mattr -xnack --mattr=+xnack --stop-after regbankselect",
    );
    assert!(run.output.contains("%1:vgpr(s32) = G_MUL %0, %0"), "{}{}", run.stderr, run.output);
}

#[test]
fn any_failure_exits_1_and_leaves_the_output_alone() {
    for (mir, options, said) in [
        (SQUARE.into(), "--mcpu gfx1020", "unknown processor `gfx1020`"),
        (SQUARE.into(), "--mcpu gfx90A", "did you mean `gfx90a`?"),
        (
            SQUARE.into(),
            "--mcpu gfx1100 --mattr=+wavefrontsize46",
            "did you mean `wavefrontsize64`?",
        ),
        (SQUARE.into(), "--mcpu gfx900 --mattr=+wavefrontsize32", "which is off on gfx900"),
        (
            SQUARE.into(),
            "--mcpu gfx900 --stop-after legaliser",
            "a similar value exists: 'legalizer'",
        ),
        (SQUARE.into(), "--keep-going", "--mcpu"),
        (
            SQUARE.replace("(s32)", "(s32").into_bytes(),
            "--mcpu gfx900 --keep-going",
            "my input.mir:5:",
        ),
        (vec![0xff, 0xfe], "--mcpu gfx900", "cannot read my input.mir"),
        (b"\n\n# gr\xf6\xdfe".into(), "--mcpu gfx900", "not UTF-8\n --> my input.mir:3"),
        (SQUARE.replace("body", "Body").into(), "--mcpu gfx900", "did you mean `body`?"),
        (SQUARE.replace("body", "bdy").into(), "--mcpu gfx900", "did you mean `body`?"),
        (one_bad_one_good().into_bytes(), "--mcpu gfx900", "cannot compile `bad` for gfx900"),
    ] {
        let run = compile_file(mir, options);
        assert_eq!((run.status, &*run.output), (Some(1), OLD), "{options}");
        assert!(run.stderr.contains(said), "{options}: {}", run.stderr);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    let run = compile(SQUARE, &["--mcpu", "gfx900", INPUT, "-o", "missing/out.mir"]);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.starts_with("error: cannot write missing/out.mir"), "{}", run.stderr);
}

#[test]
fn keep_going_writes_the_rest_and_still_exits_1() {
    let run = compile_file(one_bad_one_good(), "--mcpu gfx900 --keep-going");
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("cannot compile `bad`"), "{}", run.stderr);
    let (bad, good) = run.output.split_once("...\n").unwrap();
    assert!(bad.contains("failedISel:      true") && bad.contains("G_NOVEL %0, %0"), "{bad}");
    assert_eq!(good, compile_file(SQUARE, "--mcpu gfx900").output);
}

#[test]
fn verifying_fails_on_a_fault_and_warns_of_what_it_cannot_check() {
    let selected = compile(SQUARE, &["--mcpu", "gfx900", "-"]).stdout;
    let verify = |mir: &str, more: &[&str]| {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(INPUT), mir).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_amdgpu-backend"));
        command.current_dir(&folder).args(["verify", "--mcpu", "gfx900", INPUT]).args(more);
        let run = command.output().unwrap();
        let said = String::from_utf8(run.stderr).unwrap();
        (run.status.code().unwrap(), said.split(':').next().unwrap().to_owned())
    };
    let novel = selected.replace("V_MUL_LO_U32", "V_NOVEL");
    assert_eq!(verify(&selected, &["--strict"]), (0, String::new()));
    assert_eq!(verify(SQUARE, &[]), (1, "error".to_owned()));
    assert_eq!(verify(&novel, &[]), (0, "warning".to_owned()));
    for unchecked in [&novel, "", "name: cut_short"] {
        assert_eq!(verify(unchecked, &["--strict"]), (1, "warning".to_owned()), "{unchecked}");
    }
}

#[test]
fn crlf_a_byte_order_mark_foreign_comments_and_no_final_newline_change_nothing() {
    let commented = format!("# Größe\n{}", SQUARE.replace("%0, %0", "%0, %0 ; ядро"));
    let saved =
        format!("\u{feff}{}", commented.trim_end_matches(['.', '\n']).replace('\n', "\r\n"));
    assert_eq!(
        compile_file(saved, "--mcpu gfx1200").output,
        compile_file(SQUARE, "--mcpu gfx1200").output
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_death_while_writing_leaves_the_output_whole_and_the_next_run_clears_up() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in.mir"), SQUARE).unwrap();
    fs::write(folder.path().join("out.mir"), OLD).unwrap();
    let after = |setup: &str| {
        let script = format!("{setup}; exec \"$0\" compile --mcpu gfx1200 in.mir -o out.mir");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_amdgpu-backend")]).current_dir(&folder);
        let status = shell.output().unwrap().status.code();
        let output = fs::read_to_string(folder.path().join("out.mir")).unwrap();
        (status, output, fs::read_dir(&folder).unwrap().count())
    };
    assert_eq!(after("trap '' XFSZ; ulimit -f 0"), (Some(1), OLD.into(), 2));
    assert_eq!(after("ulimit -c 0; ulimit -f 0"), (None, OLD.into(), 3));
    assert_eq!(after(":"), (Some(0), compile_file(SQUARE, "--mcpu gfx1200").output, 2));
}
