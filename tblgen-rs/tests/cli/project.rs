//! The project's own `td/` and `generated/`.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox, TBLGEN, workspace};

#[test]
fn the_committed_tables_are_fresh() {
    Run::of(Command::new(TBLGEN).args(["generate", "--check"]).current_dir(workspace())).succeeds();
}

#[test]
fn an_empty_output_folder_is_regenerated_in_full() {
    let sandbox = Sandbox::copy_of(&["td"]);
    fs::create_dir_all(sandbox.path("generated/src")).unwrap();
    sandbox.run(&["generate"]).succeeds();
    let mut committed = Sandbox::copy_of(&["generated/src"]).files("generated");
    committed.values_mut().for_each(|text| *text = text.replace("\r\n", "\n"));
    assert_eq!(sandbox.files("generated"), committed);
}

#[test]
fn the_compiler_builds_without_the_generated_sources() {
    let members = [
        "Cargo.toml",
        "Cargo.lock",
        "README.md",
        "backend",
        "benchmarks",
        "examples",
        "generated/Cargo.toml",
        "tblgen-rs",
        "tests",
    ];
    let sandbox = Sandbox::copy_of(&members);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--offline", "--package=tblgen-rs", "--edges=no-dev", "--prefix=none"]);
    let run = Run::of(cargo.current_dir(sandbox.path("")));
    let needed = run.succeeds();
    assert!(needed.contains("tblgen-lang") && !needed.contains("amdgpu"), "{needed}");
}
