//! The flags and actions that stand in for llvm-tblgen's.

use std::fs::File;
use std::process::Command;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox};

const RECORDS: &str = "\
------------- Classes -----------------
------------- Defs -----------------
def A {
}
";

fn one_def() -> Sandbox {
    Sandbox::new(&[("a.td", "def A;")])
}

fn with_includes() -> Sandbox {
    Sandbox::new(&[
        ("in.td", "include \"r.td\"\ninclude \"c.td\"\n#ifdef MORE\ndef R1 : Reg;\n#endif\n"),
        ("inc/r.td", "class Reg; class Unused; def R10 : Reg; def R2 : Reg;"),
        ("inc/c.td", "def Other;"),
    ])
}

#[test]
fn records_are_printed_by_default() {
    assert_eq!(one_def().run(&["a.td"]).succeeds(), RECORDS);
}

#[test]
fn input_comes_from_standard_input_without_a_file_or_with_a_dash() {
    let sandbox = one_def();
    for args in [&[][..], &["-"], &["-", "-o", "-"]] {
        let input = File::open(sandbox.path("a.td")).unwrap();
        assert_eq!(Run::of(sandbox.command(args).stdin(input)).succeeds(), RECORDS);
    }
}

#[test]
fn flags_take_every_spelling_that_llvm_tblgen_takes() {
    let sandbox = with_includes();
    for spelling in [
        "--print-enums --class=Reg -I inc -D MORE in.td",
        "-print-enums -class Reg -Iinc -DMORE in.td",
        "in.td -I=inc -D=MORE -class=Reg -print-enums",
        "--I absent --Iinc --D MORE --class Other --class Reg -print-enums -- in.td",
        "-I  -Iinc -D  -DMORE -class=Reg -print-enums --long-string-literals=0 in.td",
        "-I -dump-json -Iinc -DMORE -class=Reg -print-enums -write-if-changed=true in.td",
    ] {
        let args: Vec<_> = spelling.split(' ').collect();
        assert_eq!(sandbox.run(&args).succeeds(), "R1, R2, R10, \n", "{spelling}");
    }
}

#[test]
fn the_last_action_wins() {
    let sandbox = one_def();
    assert_eq!(sandbox.run(&["a.td", "-dump-json", "-print-records"]).succeeds(), RECORDS);
    assert_eq!(sandbox.run(&["a.td", "-print-records", "-null-backend"]).succeeds(), "");
    assert_eq!(sandbox.run(&["a.td", "-null-backend", "-null-backend"]).succeeds(), "");
}

#[test]
fn json_and_detailed_records_describe_the_defs() {
    let sandbox = one_def();
    let json: serde_json::Value =
        serde_json::from_str(sandbox.run(&["a.td", "--dump-json"]).succeeds()).unwrap();
    assert_eq!(json["A"]["!locs"][0], "a.td:1");
    assert!(sandbox.run(&["a.td", "--print-detailed-records"]).succeeds().contains("A  |a.td:1|"));
}

#[test]
fn print_enums_needs_a_class_that_exists() {
    let sandbox = with_includes();
    let list = |class| sandbox.run(&["in.td", "-Iinc", "--print-enums", class]);
    assert_eq!(list("--class=Unused").succeeds(), "\n");
    list("--class=Rag").fails_with(&["the class `Rag` is not defined", "did you mean `Reg`?"]);
    list("--").fails_with(&["--print-enums needs --class"]);
}

#[test]
fn print_sets_expands_each_set() {
    let source =
        "class Set<dag d> { dag Elements = d; } def add; def A; def B; def S : Set<(add B, A, B)>;";
    assert_eq!(
        Sandbox::new(&[("s.td", source)]).run(&["s.td", "-print-sets"]).succeeds(),
        "S = [ B A ]\n"
    );
}

#[test]
fn an_action_we_lack_is_refused_by_name_with_those_we_have() {
    let run = one_def().run(&["-omit-comments", "-gen-dag-isel", "a.td"]);
    run.fails_with(&["no action `--gen-dag-isel`", "--print-records, ", "--dump-json"]);
}

#[test]
fn usage_errors_exit_with_one() {
    let sandbox = one_def();
    sandbox.run(&["a.td", "-dump-jsno"]).fails_with(&["--dump-jsno", "--dump-json"]);
    sandbox.run(&["a.td", "-D"]).fails_with(&["-D"]);
    sandbox.run(&["a.td", "-DA=1"]).fails_with(&["A=1"]);
    sandbox.run(&["a.td", "b.td"]).fails_with(&["unexpected argument `b.td`", "give one FILE"]);
    sandbox.run(&["absent.td"]).fails_with(&["cannot read `absent.td`"]);
    sandbox.run(&["genrate"]).fails_with(&["did you mean `generate`?"]);
    sandbox.run(&["a.td", "-d", "a.d"]).fails_with(&["-d needs -o"]);
}

#[test]
fn help_and_version_succeed() {
    let sandbox = one_def();
    assert!(sandbox.run(&["-help"]).succeeds().contains("--print-records"));
    assert!(sandbox.run(&["generate", "-h"]).succeeds().contains("--check"));
    assert!(sandbox.run(&["-version"]).succeeds().starts_with("tblgen-rs "));
}

#[test]
fn the_unused_argument_warning_can_be_turned_off() {
    let sandbox = Sandbox::new(&[("a.td", "class C<int idle>;")]);
    let warns = |flag| {
        let run = sandbox.run(&["a.td", flag]);
        run.succeeds();
        run.stderr.contains("idle")
    };
    assert!(warns("--null-backend"));
    assert!(!warns("-no-warn-on-unused-template-args"));
    assert!(warns("-no-warn-on-unused-template-args=false"));
}

#[test]
fn phases_are_timed_on_standard_error() {
    let run = one_def().run(&["a.td", "--time-phases"]);
    assert_eq!(run.succeeds(), RECORDS);
    assert!(run.stderr.ends_with("100.0%  Total\n"), "{}", run.stderr);
}

#[test]
fn diagnostics_are_coloured_only_on_request_when_not_on_a_terminal() {
    let sandbox = Sandbox::new(&[("a.td", "def A : Absent;")]);
    let is_coloured = |command: &mut Command| Run::of(command).stderr.contains('\x1b');
    assert!(!is_coloured(&mut sandbox.command(&["a.td"])));
    assert!(is_coloured(&mut sandbox.command(&["a.td", "--color"])));
    assert!(is_coloured(sandbox.command(&["a.td"]).env("CLICOLOR_FORCE", "1")));
    assert!(!is_coloured(sandbox.command(&["a.td", "--color=0"]).env("CLICOLOR_FORCE", "1")));
    assert!(!is_coloured(
        sandbox.command(&["a.td"]).envs([("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    ));
}

#[test]
fn the_prelude_can_be_included_and_is_no_dependency() {
    let sandbox = Sandbox::new(&[("a.td", "include \"prelude/registers.td\"")]);
    sandbox.run(&["a.td", "-o", "out", "-d", "out.d"]).succeeds();
    assert!(sandbox.read("out").contains("class RegisterClass"));
    assert_eq!(sandbox.read("out.d"), "out:\n");
}

#[test]
#[ignore = "needs llvm-tblgen-22"]
fn a_cmake_rule_writes_the_same_files_as_with_llvm_tblgen() {
    let rule = "-dump-json -I inc --long-string-literals=0 -no-warn-on-unused-template-args \
        -I inc.old in.td --write-if-changed -o out.inc -d out.inc.d";
    let args: Vec<_> = rule.split_whitespace().collect();
    let [ours, theirs] = [(); 2].map(|()| {
        let sandbox = with_includes();
        sandbox.write("inc.old/z.td", "");
        sandbox.edit("in.td", "#ifdef", "include \"z.td\"\n#ifdef");
        sandbox
    });
    ours.run(&args).succeeds();
    Run::of(Command::new("llvm-tblgen-22").args(&args).current_dir(theirs.path(""))).succeeds();
    assert_eq!(ours.files(""), theirs.files(""));
}
