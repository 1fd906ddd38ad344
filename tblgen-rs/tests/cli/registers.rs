//! `--gen-register-info` and `--gen-register-bank` write Rust, so these tests put it through rustc
//! and run it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox, llvm_arguments, llvm_targets, rustc_with_runtime, workspace};

/// A target's generated tables, compiled as the crates `tables` and `banks`.
struct Tables {
    sandbox: Sandbox,
    /// The arguments that name the target's files.
    input: Vec<String>,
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
        sandbox.run(&[&["--gen-register-bank", "-o", "banks.rs"], args].concat()).succeeds();
        let input = args.iter().map(|&arg| arg.to_owned()).collect();
        let tables = Self { sandbox, input, dump: run.stderr, opt_level };
        tables.rustc("tables.rs".into(), &["--crate-type=lib"]);
        tables.rustc("banks.rs".into(), &["--crate-type=lib"]);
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
        self.rustc(fixture(&format!("{program}.rs")), &["--extern=tables", "--extern=banks"]);
        let mut program = Command::new(self.sandbox.path(program));
        Run::of(program.current_dir(self.sandbox.path(""))).succeeds().to_owned()
    }

    /// Checks the laws of register tables, and that the tables hold what the model does.
    fn check(&self) {
        let mut model = BTreeSet::new();
        for (heading, fact) in facts(&self.dump) {
            if let Some(members) = fact.strip_prefix("Regs:") {
                let members = BTreeSet::from_iter(members.split_whitespace());
                let members: String = members.into_iter().flat_map(|name| [" ", name]).collect();
                model.insert(format!("{heading} Regs:{members}"));
            } else if fact.starts_with("SubReg ") {
                model.insert(format!("{heading} {fact}"));
            }
        }
        let tables: BTreeSet<_> = self.run("any_target").lines().map(str::to_owned).collect();
        assert!(!model.is_empty());
        assert_eq!(model.symmetric_difference(&tables).next(), None);
    }

    /// Compares what the tables answer with llvm-tblgen's C++, and gives its debug output.
    fn compare_with_llvm(&self) -> String {
        let ask = |action: &[&str], file| {
            let run = Run::of(Command::new("llvm-tblgen-22").args(action).args(&self.input));
            self.sandbox.write(file, run.succeeds());
            run.stderr
        };
        // llvm-tblgen crashes on a target that has no banks.
        if self.sandbox.read("banks.rs").contains("enum RegBank {}") {
            self.sandbox.write("banks.inc", "");
        } else {
            ask(&["--gen-register-bank"], "banks.inc");
        }
        let dump = ask(&["--gen-register-info", "--register-info-debug"], "info.inc");
        self.run("against_llvm");
        dump
    }
}

/// Each indented line of `--register-info-debug`, with its heading.
fn facts(dump: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut heading = "";
    dump.lines().filter_map(move |line| {
        let fact = line.strip_prefix('\t');
        if fact.is_none() {
            heading = line;
        }
        Some((heading, fact?))
    })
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
fn a_class_spills_as_the_built_in_type_that_its_own_type_names() {
    let types = r#"class ValueType<int size, string name> { int Size = size; string LLVMName = name; }
        def short : ValueType<16, "i16">;"#;
    let text = r#"include "prelude/registers.td"
        include "types.td"
        class Of<ValueType type> : RegisterClass<0, (add)> { list<ValueType> RegTypes = [type]; }
        def A : Of<short>;
        def B : Of<ValueType<48, "i16">>;
        def C : Of<ValueType<48, "foreign">>;"#;
    let run = Sandbox::new(&[("types.td", types), ("in.td", text)])
        .run(&["--gen-register-info", "in.td"]);
    let rows: Vec<_> =
        run.succeeds().lines().filter_map(|line| line.split_once("RegClassInfo::new")).collect();
    let expected = [
        r#"("A", 16, &[]).types(&["i16"]),"#,
        r#"("B", 16, &[]).types(&["i16"]),"#,
        r#"("C", 48, &[]).spill(0, 1).types(&["foreign"]),"#,
    ];
    assert_eq!(rows.iter().map(|row| row.1).collect::<Vec<_>>(), expected);
}

#[test]
fn names_that_are_one_in_rust_are_both_shown() {
    let text = "include \"prelude/registers.td\"\ndef \"a.b\" : Register;\ndef a_b : Register;\n";
    let classes = text.replace("Register;", "RegisterClass<32, (add)>;");
    for (text, action) in [(text, "--gen-register-info"), (classes.as_str(), "--gen-register-bank")]
    {
        let run = Sandbox::new(&[("in.td", text)]).run(&[action, "in.td"]);
        run.fails_with(&["`a.b` and `a_b` are both `a_b` in Rust", "def \"a.b\"", "def a_b"]);
    }
}

#[test]
#[ignore = "needs llvm-tblgen-22 and LLVM 22's headers"]
fn a_small_target_in_llvms_classes_answers_as_in_llvm() {
    let headers = Run::of(Command::new("llvm-config-22").arg("--includedir"));
    let file = fixture("modal.td");
    let tables = Tables::build(&["-I", headers.succeeds().trim(), file.to_str().unwrap()], 0);
    let theirs = tables.compare_with_llvm();
    // Inferred classes have other names, and inferred indices another order.
    let comparable = |dump| -> BTreeSet<_> {
        let is_inferred = |word: &&str| word.contains("_with_") || word.contains("_and_");
        let facts = facts(dump).filter(|(heading, _)| !is_inferred(heading));
        let words = |fact| Vec::from_iter(str::split(fact, ' ').filter(|word| !is_inferred(word)));
        facts.map(|(heading, fact)| (heading, words(fact))).collect()
    };
    assert!(theirs.contains("Register R7_R0:"));
    assert_eq!(comparable(&tables.dump), comparable(&theirs));
}

#[test]
#[ignore = "needs llvm-tblgen-22, and LLVM's sources in LLVM_SOURCE"]
fn llvm_source_of_every_target_answers_as_in_llvm() {
    for_each_llvm_target(|tables| drop(tables.compare_with_llvm()));
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE"]
fn llvm_source_amdgpu_compiles_and_answers() {
    Tables::of_llvm("AMDGPU").run("llvm_amdgpu");
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE"]
fn llvm_source_of_every_target_gives_lawful_tables() {
    for_each_llvm_target(Tables::check);
}

fn for_each_llvm_target(test: impl Fn(&Tables)) {
    for target in llvm_targets() {
        println!("{target}");
        test(&Tables::of_llvm(&target));
    }
}
