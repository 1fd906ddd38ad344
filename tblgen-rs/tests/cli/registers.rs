//! `--gen-register-info` writes Rust, so these tests put it through rustc and run it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox, llvm_arguments, llvm_targets, rustc_with_runtime, workspace};

/// A target's generated tables, compiled as the crate `tables`.
struct Tables {
    sandbox: Sandbox,
    /// What `--register-info-debug` printed.
    dump: String,
    /// Unoptimised code is quicker to build, but too slow for the laws on a large target.
    opt_level: u8,
}

impl Tables {
    fn build(args: &[&str], opt_level: u8) -> Self {
        let sandbox = Sandbox::new(&[]);
        let action = ["--gen-register-info", "--register-info-debug", "-o", "tables.rs"];
        let run = sandbox.run(&[&action, args].concat());
        run.succeeds();
        let tables = Self { sandbox, dump: run.stderr, opt_level };
        tables.rustc("tables.rs".into(), &["--crate-type=lib"]);
        tables
    }

    fn of_toy() -> Self {
        Self::build(&[fixture("toy.td").to_str().unwrap()], 0)
    }

    fn of_llvm(target: &str) -> Self {
        Self::build(&llvm_arguments(target).iter().map(String::as_str).collect::<Vec<_>>(), 1)
    }

    fn rustc(&self, source: PathBuf, args: &[&str]) {
        let mut rustc = rustc_with_runtime();
        rustc.current_dir(self.sandbox.path("")).arg(source).args(args);
        rustc.args([
            "--edition=2024",
            "-Dwarnings",
            "-L.",
            &format!("-Copt-level={}", self.opt_level),
        ]);
        Run::of(&mut rustc).succeeds();
    }

    /// Runs a program of the fixtures, and gives what it printed.
    fn run(&self, program: &str) -> String {
        self.rustc(fixture(&format!("{program}.rs")), &["--extern=tables"]);
        Run::of(&mut Command::new(self.sandbox.path(program))).succeeds().to_owned()
    }

    /// Checks the laws of register tables, and that the tables hold what the model does.
    fn check(&self) {
        let mut heading = "";
        let mut model = BTreeSet::new();
        for line in self.dump.lines() {
            match line.strip_prefix('\t') {
                None => heading = line,
                Some(fact) if fact.starts_with("Regs:") || fact.starts_with("SubReg ") => {
                    model.insert(format!("{heading} {fact}"));
                }
                Some(_) => {}
            }
        }
        let tables: BTreeSet<_> = self.run("any_target").lines().map(str::to_owned).collect();
        assert!(!model.is_empty());
        assert_eq!(model.symmetric_difference(&tables).next(), None);
    }
}

fn fixture(name: &str) -> PathBuf {
    workspace().join("tests/fixtures/registers").join(name)
}

#[test]
fn the_tables_of_a_small_target_compile_and_answer() {
    let tables = Tables::of_toy();
    tables.run("toy");
    tables.check();
}

#[test]
fn a_target_without_registers_compiles() {
    let empty = Sandbox::new(&[("empty.td", "")]);
    let tables = Tables::build(&[empty.path("empty.td").to_str().unwrap()], 0);
    assert_eq!(tables.run("any_target"), "");
}

#[test]
fn a_mistake_in_a_class_is_located_and_nothing_is_written() {
    let text = "include \"prelude/registers.td\"\ndef R0 : Register;\ndef decimat;\n\
                def GPR : RegisterClass<32, (decimat R0, 2)>;\n";
    let sandbox = Sandbox::new(&[("in.td", text)]);
    let run = sandbox.run(&["--gen-register-info", "in.td", "-o", "out.rs"]);
    run.fails_with(&["`decimat` is not a set operator", "in.td:4:5", "did you mean `decimate`?"]);
    assert!(!sandbox.path("out.rs").exists());
}

#[test]
fn names_that_are_one_in_rust_are_both_shown() {
    let text = "include \"prelude/registers.td\"\ndef \"a.b\" : Register;\ndef a_b : Register;\n";
    let run = Sandbox::new(&[("in.td", text)]).run(&["--gen-register-info", "in.td"]);
    run.fails_with(&["`a.b` and `a_b` are both `a_b` in Rust", "def \"a.b\"", "def a_b"]);
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE"]
fn llvm_source_amdgpu_compiles_and_answers() {
    Tables::of_llvm("AMDGPU").run("llvm_amdgpu");
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE"]
fn llvm_source_of_every_target_gives_lawful_tables() {
    for target in llvm_targets() {
        println!("{target}");
        Tables::of_llvm(&target).check();
    }
}
