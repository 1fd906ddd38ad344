//! Runs the commands of the example for GitHub Actions, as a runner would.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use pretty_assertions::assert_eq;

use super::git::{commit, git};
use super::{LONG_SUB, apply, wrens};
use crate::sandbox::{Run, Sandbox, TBLGEN, workspace};

/// The script of each step that has one.
fn scripts() -> Vec<String> {
    let path = workspace().join("examples/github-actions/tables.yml");
    let workflow = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert_eq!(workflow.matches("run:").count(), workflow.matches("run: |\n").count());
    let script = |rest: &str| rest.split("\n\n").next().unwrap().to_owned();
    workflow.split("run: |\n").skip(1).map(script).collect()
}

/// `runner` has what a step finds besides its checkout.
fn step(script: &str, checkout: &Path, runner: &Sandbox) -> Command {
    let first = [runner.path("bin"), Path::new(TBLGEN).parent().unwrap().to_owned()];
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths(first.into_iter().chain(std::env::split_paths(&path)));
    let mut bash = Command::new("bash");
    bash.args(["-e", "-c", script]).current_dir(checkout).env("PATH", path.unwrap());
    bash.env("RUNNER_TEMP", runner.path("")).env("PULL_REQUEST", "7");
    bash.env("GITHUB_STEP_SUMMARY", runner.path("summary.md"));
    bash
}

#[test]
#[ignore = "needs git and bash"]
fn a_pull_request_is_checked_and_described() {
    let [_, diff, lint, check, comment] = &scripts()[..] else { panic!("the steps have changed") };
    let project = wrens(&["td/wren"]);
    project.edit("td/wren/target.toml", "../../../target/wren", "../../src");
    project.run(&["generate"]).succeeds();
    commit(&project, "", "Start");
    git(&project, "", &["switch", "--create", "proposal"]);
    // Merges the proposal as GitHub does, and clones the result as actions/checkout does.
    let propose = || {
        commit(&project, "", "Propose");
        git(&project, "", &["switch", "--force-create", "merged", "main"]);
        git(&project, "", &["merge", "--no-ff", "--no-edit", "proposal"]);
        let runner = Sandbox::new(&[("bin/gh", "#!/bin/sh\necho \"$1 $2 $3\"; cat \"$7\"\n")]);
        fs::set_permissions(runner.path("bin/gh"), PermissionsExt::from_mode(0o755)).unwrap();
        let source = project.path("").display().to_string();
        git(&runner, "", &["clone", "--no-local", "--depth=2", &source, "checkout"]);
        git(&project, "", &["switch", "proposal"]);
        runner
    };
    let run =
        |script, runner: &Sandbox| Run::of(&mut step(script, &runner.path("checkout"), runner));

    project.edit("td/wren/rules.td", "127", "63");
    let runner = propose();
    run(diff, &runner).succeeds();
    run(lint, &runner).succeeds();
    run(check, &runner).fails_with(&["generate"]);
    let summary = runner.read("summary.md");
    assert!(
        summary.starts_with("## 1 change in meaning") && summary.contains("`FitsByte`"),
        "{summary}"
    );
    assert_eq!(run(comment, &runner).succeeds(), format!("pr comment 7\n{summary}"));

    project.run(&["generate"]).succeeds();
    run(check, &propose()).succeeds();

    apply(&project, "td/wren", &[LONG_SUB]);
    let runner = propose();
    run(diff, &runner).succeeds();
    assert!(run(lint, &runner).fails_with(&[]).starts_with("::error file=td/wren/"));

    project.edit("td/wren/rules.td", "(LI $value)", "(LJ $value)");
    run(diff, &propose()).fails_with(&["unknown name `LJ`"]);
}

/// The package is a stand-in, as the real one takes minutes to build.
#[test]
#[ignore = "needs git and bash"]
fn the_chosen_commit_is_installed() {
    let manifest = "[package]\nname = \"tblgen-rs\"\nversion = \"0.0.1\"\nedition = \"2024\"\n";
    let source = tempfile::tempdir().unwrap();
    let (runner, folder) = (Sandbox::new(&[]), source.path().to_str().unwrap());
    runner.write(source.path().join("Cargo.toml"), manifest);
    runner.write(source.path().join("src/main.rs"), "fn main() { print!(\"chosen\") }");
    commit(&runner, folder, "Start");
    let chosen = git(&runner, folder, &["rev-parse", "HEAD"]);
    runner.write(source.path().join("src/main.rs"), "fn main() { print!(\"later\") }");
    commit(&runner, folder, "Go on");

    let mut install = step(&scripts()[0], &runner.path(""), &runner);
    Run::of(install.env_remove("TBLGEN_RS_GIT")).fails_with(&["TBLGEN_RS_GIT"]);
    install.env("TBLGEN_RS_GIT", format!("file://{folder}")).env("TBLGEN_RS_REV", chosen);
    install.env("CARGO_HOME", runner.path("cargo")).env_remove("CARGO_TARGET_DIR");
    Run::of(install.env_remove("CARGO_INSTALL_ROOT")).succeeds();
    assert_eq!(Run::of(&mut Command::new(runner.path("cargo/bin/tblgen-rs"))).succeeds(), "chosen");
}
