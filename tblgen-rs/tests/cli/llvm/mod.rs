//! The actions that make tables of a description in LLVM's vocabulary.

mod cpp;
mod differential;
mod mistakes;

use crate::compiled::Compiled;
use crate::sandbox::{Sandbox, workspace};

const MODULES: [(&str, &[&str]); 7] = [
    ("features", &["--gen-subtarget"]),
    ("instructions", &["--gen-instr-info"]),
    ("registers", &["--gen-register-info"]),
    ("searchable", &["--gen-searchable-tables"]),
    ("intrinsics", &["--gen-intrinsic-impl"]),
    ("common", &["--gen-intrinsic-enums"]),
    ("toy", &["--gen-intrinsic-enums", "--intrinsic-prefix=toy"]),
];

fn fixtures() -> String {
    workspace().join("tests/fixtures/llvm").display().to_string()
}

fn program(name: &str) -> String {
    std::fs::read_to_string(format!("{}/{name}.rs", fixtures())).unwrap()
}

#[test]
fn the_tables_of_a_small_target_compile_and_answer() {
    let folder = fixtures();
    Compiled::new(&MODULES, &["-I", &folder, &format!("{folder}/toy.td")]).run(&program("toy"));
}

#[test]
fn an_empty_description_gives_tables_that_compile() {
    let empty = Sandbox::new(&[("empty.td", "")]);
    Compiled::new(&MODULES[..6], &[empty.path("empty.td").to_str().unwrap()]);
}

#[test]
fn instructions_in_the_vocabulary_of_the_prelude_have_a_table_too() {
    let text = "include \"prelude/instructions.td\"\n\
        def NEG : GenericInstruction<(outs imm:$to), (ins imm:$from, variable_ops)>;";
    let run = Sandbox::new(&[("in.td", text)]).run(&["--gen-instr-info", "in.td"]);
    assert!(run.succeeds().contains("Properties::new(0, &[F::PreISelOpcode, F::Variadic])"));
}
