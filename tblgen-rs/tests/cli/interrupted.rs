//! Runs that are killed, or that run out of space, while they write.

use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox, TBLGEN};

/// The files are written in this order, and `b.txt` is the only large one.
const MANIFEST: &str = r#"format = 1
name = "Toy"
sources = ["toy.td"]
output = "out"
tables = false
[files]
"a.rs" = { action = "print-enums", class = "C" }
"b.txt" = { action = "print-records" }
"c.rs" = { action = "print-enums", class = "C" }
"#;
const SOURCE: &str = "class C; def Old : C; foreach i = 0...999 in def X#i;";

type Files = BTreeMap<String, String>;

/// A project all of whose output is stale, with that output and the fresh one.
fn stale() -> (Sandbox, Files, Files) {
    let [(sandbox, old), (_, new)] = ["Old", "New"].map(|name| {
        let source = SOURCE.replace("Old", name);
        let sandbox = Sandbox::new(&[("target.toml", MANIFEST), ("toy.td", &source)]);
        sandbox.run(&["generate"]).succeeds();
        let files = sandbox.files("out");
        (sandbox, files)
    });
    sandbox.edit("toy.td", "Old", "New");
    (sandbox, old, new)
}

/// A write past the limit kills the command, unless `trap` says otherwise.
fn with_little_space(sandbox: &Sandbox, trap: &str, arguments: &str) -> Command {
    let script = format!("trap '{trap}' XFSZ; ulimit -c 0; ulimit -f 2; exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, TBLGEN]).current_dir(sandbox.path(""));
    shell
}

/// The files of the output folder, and how many hidden ones there are besides.
fn output(sandbox: &Sandbox) -> (Files, usize) {
    let (hidden, files): (Files, _) =
        sandbox.files("out").into_iter().partition(|(name, _)| name.starts_with('.'));
    (files, hidden.len())
}

/// A `generate` that has come to its last file, a pipe, and waits for someone to read it.
fn held_up(sandbox: &Sandbox) -> Child {
    fs::remove_file(sandbox.path("out/c.rs")).unwrap();
    Run::of(Command::new("mkfifo").arg(sandbox.path("out/c.rs"))).succeeds();
    let child = sandbox.command(&["generate"]).stderr(Stdio::null()).spawn().unwrap();
    let start = Instant::now();
    while output(sandbox).1 < 2 {
        assert!(start.elapsed() < Duration::from_secs(300), "nothing is being written");
        thread::sleep(Duration::from_millis(10));
    }
    child
}

#[test]
fn a_full_disk_changes_no_file_and_leaves_nothing_behind() {
    let (sandbox, old, new) = stale();
    Run::of(&mut with_little_space(&sandbox, "", "generate"))
        .fails_with(&["cannot write `out/b.txt`"]);
    assert_eq!(output(&sandbox), (old, 0));
    sandbox.run(&["generate"]).succeeds();
    assert_eq!(output(&sandbox), (new, 0));
}

#[test]
fn a_run_that_dies_in_the_middle_of_a_file_changes_none_and_the_next_clears_up() {
    for (arguments, left) in [("generate", 2), ("toy.td -o out/b.txt", 1)] {
        let (sandbox, old, new) = stale();
        // However often it dies, only the last run's files are left.
        for _ in 0..2 {
            let status = with_little_space(&sandbox, "-", arguments).status().unwrap();
            assert!(status.signal().is_some(), "{status}");
            assert_eq!(output(&sandbox), (old.clone(), left));
        }
        sandbox.run(&Vec::from_iter(arguments.split(' '))).succeeds();
        let (files, hidden) = output(&sandbox);
        assert_eq!((&files["b.txt"], hidden), (&new["b.txt"], 0));
    }
}

#[test]
fn a_signal_changes_no_file_and_the_next_run_recovers() {
    for (signal, number) in [("INT", 2), ("KILL", 9)] {
        let (sandbox, mut old, new) = stale();
        let mut child = held_up(&sandbox);
        // What a shell runs in the background ignores INT, and so do its children.
        let script = format!("kill -{signal} {0}; kill -TERM {0} 2>/dev/null; true", child.id());
        Run::of(Command::new("sh").args(["-c", &script])).succeeds();
        let cause = child.wait().unwrap().signal();
        assert!(cause == Some(number) || cause == Some(15), "{cause:?}");
        fs::remove_file(sandbox.path("out/c.rs")).unwrap();
        old.remove("c.rs");
        assert_eq!(output(&sandbox), (old, 2));

        sandbox.run(&["generate", "--check"]).fails_with(&["out/a.rs is stale"]);
        sandbox.run(&["generate"]).succeeds();
        assert_eq!(output(&sandbox), (new, 0));
    }
}

#[test]
fn a_run_with_nothing_to_write_clears_up_too() {
    let (sandbox, old, _) = stale();
    assert!(!with_little_space(&sandbox, "-", "generate").status().unwrap().success());
    sandbox.edit("toy.td", "New", "Old");
    sandbox.run(&["generate"]).succeeds();
    assert_eq!(output(&sandbox), (old, 0));
}

#[test]
fn the_files_of_a_run_in_parallel_are_not_cleared_up() {
    let (sandbox, _, new) = stale();
    let mut child = held_up(&sandbox);
    let other = sandbox.run(&["toy.td", "-o", "out/other.txt"]);
    assert_eq!(sandbox.read("out/c.rs"), new["c.rs"]);
    assert!(child.wait().unwrap().success());
    other.succeeds();
    assert_eq!(sandbox.read("out/a.rs"), new["a.rs"]);
}
