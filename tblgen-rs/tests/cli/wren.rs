//! A second target, which shows that nothing in the compiler assumes AMDGPU.

use std::process::Command;

use pretty_assertions::assert_eq;
use tblgen_rs::Build;

use crate::library::as_build_script;
use crate::sandbox::{Run, Sandbox, rustc_with_runtime};

const WREN: &str = "tests/targets/wren";

#[test]
fn it_lints_clean_and_a_missing_rule_would_be_found() {
    let sandbox = Sandbox::copy_of(&[WREN]);
    let run = sandbox.run(&["lint", "--deny-warnings", WREN]);
    run.succeeds();
    assert!(!run.stderr.contains("not searched"), "{}", run.stderr);
    sandbox.run(&["generate", WREN]).succeeds();
    assert!(sandbox.read("target/wren/selection.rs").contains("Opcode::ADDI"));

    sandbox.edit(&format!("{WREN}/rules.td"), "def Offset", "// def Offset");
    sandbox.run(&["lint", WREN]).fails_with(&["error[selection-gap]", "G_PTR_ADD"]);
    let error = Build::target(sandbox.path(WREN), sandbox.path("wren.rs")).unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), Some("selection-gap"));
    assert!(!sandbox.path("wren.rs").exists());
}

#[test]
fn a_build_script_makes_tables_that_compile_and_answer() {
    let (sandbox, directives) =
        as_build_script(|| Sandbox::copy_of(&[WREN]), || Build::target(WREN, "wren.rs").map(drop));
    // The folder too, since a new file there would match a pattern.
    for watched in [format!("./{WREN}/"), format!("{WREN}/target.toml"), format!("{WREN}/rules.td")]
    {
        assert!(directives.contains(&format!("rerun-if-changed={watched}")), "{directives:?}");
    }
    let mut rustc = rustc_with_runtime();
    let tables = r#"#[allow(dead_code)] mod wren_tables { include!("out/wren.rs"); }"#;
    sandbox.write("queries.rs", [include_str!("../../starter/tables.rs"), tables].concat());
    rustc.args(["--edition=2024", "-Dwarnings", "--test", "queries.rs"]);
    Run::of(rustc.current_dir(sandbox.path(""))).succeeds();
    Run::of(&mut Command::new(sandbox.path("queries"))).succeeds();
}
