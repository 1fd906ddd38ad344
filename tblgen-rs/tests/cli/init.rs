//! `init`, and the copy of the runtime that `generate` keeps. docs/getting-started.md, whose
//! commands are run, has Cargo compile the result.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use toml::Table;

use crate::sandbox::{Run, Sandbox, workspace};

fn started() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    sandbox.run(&["init", "--name", "finch"]).succeeds();
    sandbox
}

#[test]
fn a_new_target_lints_clean_and_is_up_to_date() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run(&["init", "new/My CPU"]).succeeds();
    sandbox.run(&["lint", "--deny-warnings", "new/My CPU/td/my-cpu"]).succeeds();
    sandbox.run(&["generate", "--check", "new/My CPU/td/my-cpu"]).succeeds();
    assert!(sandbox.read("new/My CPU/tests/tables.rs").contains("use my_cpu_tables as"));
}

#[test]
fn it_overwrites_nothing() {
    for path in ["Cargo.toml", "src/main.rs", "runtime/a", "tests/tables.rs", "td/finch/a.td"] {
        let sandbox = Sandbox::new(&[(path, "mine")]);
        sandbox.run(&["init", "--name=finch"]).fails_with(&["will not overwrite"]);
        assert_eq!(sandbox.files(""), [(path.into(), "mine".into())].into());
    }
    let sandbox = Sandbox::new(&[(".gitignore", "mine"), ("tests/own.rs", "mine")]);
    sandbox.run(&["init", "--name=finch"]).succeeds();
    assert_eq!([sandbox.read(".gitignore"), sandbox.read("tests/own.rs")], ["mine"; 2]);
}

#[test]
fn a_start_that_fails_leaves_no_file() {
    let sandbox = Sandbox::new(&[("td", "not a folder")]);
    sandbox.run(&["init", "--name=finch"]).fails_with(&["cannot write `td/finch/"]);
    assert_eq!(sandbox.files("").len(), 1);
}

#[test]
fn a_name_that_would_not_stay_text_is_refused() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run(&["init", "6502"]).fails_with(&["`6502` cannot name a target", "--name"]);
    for name in ["a\"b", "../a", ""] {
        sandbox.run(&["init", "--name", name]).fails_with(&["an ASCII letter"]);
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn cargo_accepts_it_in_a_workspace_that_lists_it_or_not() {
    let root = "[workspace]\nresolver = \"3\"\nmembers = [\"crates/*\"]\n";
    // Cargo would take the wildcards in a sandbox's own path for part of `members`.
    let folder = tempfile::TempDir::new().unwrap();
    fs::write(folder.path().join("Cargo.toml"), root).unwrap();
    let sandbox = Sandbox::new(&[]);
    for (new, is_apart) in [("crates/finch", false), ("crates/robin", false), ("tools/a", true)] {
        let run = Run::of(sandbox.command(&["init", new]).current_dir(&folder));
        run.succeeds();
        assert_eq!(run.stderr.contains("a workspace of its own"), is_apart);
        for place in [new, "."] {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(["metadata", "--no-deps", "--format-version=1"]);
            Run::of(cargo.current_dir(folder.path().join(place))).succeeds();
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("Cargo.toml")).unwrap(), root);
}

#[test]
fn the_copy_of_an_earlier_runtime_is_stale_and_is_brought_up_to_date() {
    let sandbox = started();
    sandbox.write("runtime/src/notes.rs", "// Mine.");
    let fresh = sandbox.files("");
    sandbox.write("runtime/src/gone.rs", sandbox.read("runtime/src/ty.rs"));
    sandbox.edit("runtime/src/ty.rs", "pub ", "pub(crate) ");
    fs::remove_dir_all(sandbox.path("runtime/src/rules")).unwrap();
    let faults = ["src/gone.rs is left over", "src/ty.rs is stale", "rules/mod.rs is missing"];
    sandbox.run(&["generate", "--check"]).fails_with(&faults);
    sandbox.run(&["generate"]).succeeds();
    assert!(sandbox.files("") == fresh);

    sandbox.write("runtime/src/ty.rs", sandbox.read("runtime/src/ty.rs").replace('\n', "\r\n"));
    sandbox.run(&["generate", "--check"]).succeeds();
}

#[test]
fn the_copy_does_not_replace_another_crate() {
    let sandbox = started();
    sandbox.edit("td/finch/target.toml", "../../runtime", "../..");
    let before = sandbox.files("");
    sandbox.run(&["generate"]).fails_with(&["will not overwrite `./Cargo.toml`"]);
    assert!(sandbox.files("") == before);
}

#[test]
fn the_copy_has_the_runtimes_dependencies() {
    let table = |text: String| text.parse::<Table>().unwrap();
    let read = |path| table(fs::read_to_string(workspace().join(path)).unwrap());
    let (root, runtime) = (read("Cargo.toml"), read("tblgen-rs/runtime/Cargo.toml"));
    let copy = table(started().read("runtime/Cargo.toml"));
    for kind in ["dependencies", "dev-dependencies"] {
        let inherited =
            |name: &String| (name.clone(), root["workspace"]["dependencies"][name].clone());
        let wanted: Table = runtime[kind].as_table().unwrap().keys().map(inherited).collect();
        assert_eq!(copy[kind].as_table(), Some(&wanted), "see templates/runtime_copy.toml");
    }
    assert_eq!(copy["package"]["edition"], root["workspace"]["package"]["edition"]);
}
