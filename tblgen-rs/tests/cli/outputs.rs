//! How `-o` and `-d` write.

use std::process::Stdio;

use pretty_assertions::assert_eq;

use crate::sandbox::Sandbox;

const LIST: [&str; 3] = ["in.td", "--print-enums", "--class=C"];

fn sandbox() -> Sandbox {
    Sandbox::new(&[("in.td", "class C; def A : C;")])
}

fn list_into(sandbox: &Sandbox, more: &[&str]) -> String {
    sandbox.run(&[&LIST, more].concat()).succeeds().to_owned()
}

#[test]
fn output_goes_to_the_file_and_leaves_nothing_else() {
    let sandbox = sandbox();
    assert_eq!(list_into(&sandbox, &["-o", "out"]), "");
    assert_eq!(sandbox.read("out"), "A, \n");
    assert_eq!(sandbox.files("").into_keys().collect::<Vec<_>>(), ["in.td", "out"]);
}

#[test]
fn a_failure_leaves_existing_output_untouched() {
    let sandbox = sandbox();
    for (path, text) in [("bad.td", "def A : Absent;"), ("out", "old"), ("out.d", "old")] {
        sandbox.write(path, text);
    }
    let before = sandbox.files("");
    sandbox.run(&["bad.td", "-o", "out", "-d", "out.d"]).fails_with(&["bad.td:1"]);
    sandbox.run(&["in.td", "-print-enums", "-class=X", "-o", "out"]).fails_with(&["`X`"]);
    sandbox.run(&["in.td", "-o", "out", "-d", "absent/d"]).fails_with(&["cannot write `absent/d`"]);
    sandbox
        .run(&["in.td", "-o", "absent/o", "-d", "out.d"])
        .fails_with(&["cannot write `absent/o`"]);
    sandbox.run(&["in.td", "-o", ".", "-d", "out.d"]).fails_with(&["cannot write `.`"]);
    assert_eq!(sandbox.files(""), before);
}

#[test]
fn write_if_changed_keeps_the_timestamp_of_equal_output_only() {
    let sandbox = sandbox();
    let rewrite = || _ = list_into(&sandbox, &["-o", "out", "-d", "out.d", "--write-if-changed"]);
    rewrite();
    assert!(!sandbox.touches("out", rewrite));
    assert!(sandbox.touches("out.d", rewrite));
    assert!(sandbox.touches("out", || _ = list_into(&sandbox, &["-o", "out"])));
    sandbox.edit("in.td", "def A", "def B");
    rewrite();
    assert_eq!(sandbox.read("out"), "B, \n");
    assert_eq!(sandbox.files("").len(), 3);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new(&[("in.td", "foreach i = 0...20000 in def X#i;")]);
    let mut command = sandbox.command(&["in.td"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Command;

    use pretty_assertions::assert_eq;

    use super::{LIST, list_into, sandbox};
    use crate::sandbox::{Run, Sandbox, TBLGEN};

    #[test]
    fn dependencies_are_a_sorted_make_rule_with_spaces_escaped() {
        let sandbox = Sandbox::new(&[
            ("in.td", "include \"z.td\"\ninclude \"a.td\"\ninclude \"z.td\"\ninclude \"$.td\""),
            ("my inc/z.td", ""),
            ("my inc/$.td", ""),
            ("my inc.2/a.td", ""),
        ]);
        sandbox.run(&["in.td", "-Imy inc", "-Imy inc.2", "-o", "o#1", "-d", "d"]).succeeds();
        assert_eq!(sandbox.read("d"), "o\\#1: my\\ inc.2/a.td my\\ inc/$$.td my\\ inc/z.td\n");
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_a_new_one_gets_the_usual() {
        let sandbox = sandbox();
        let mode = |path| fs::metadata(sandbox.path(path)).unwrap().permissions().mode() & 0o777;
        list_into(&sandbox, &["-o", "out"]);
        assert_eq!(mode("out"), mode("in.td"));
        fs::set_permissions(sandbox.path("out"), Permissions::from_mode(0o750)).unwrap();
        list_into(&sandbox, &["-o", "out"]);
        assert_eq!(mode("out"), 0o750);
    }

    #[test]
    fn a_symbolic_link_is_written_through_even_when_it_dangles() {
        let sandbox = sandbox();
        fs::create_dir(sandbox.path("links")).unwrap();
        symlink("../real", sandbox.path("links/out")).unwrap();
        for _ in ["dangling", "whole"] {
            list_into(&sandbox, &["-o", "links/out"]);
            assert!(sandbox.path("links/out").is_symlink());
            assert_eq!(sandbox.read("real"), "A, \n");
            sandbox.write("real", "old");
        }
    }

    #[test]
    fn a_named_pipe_is_written_rather_than_replaced() {
        let sandbox = sandbox();
        let pipe = sandbox.path("pipe");
        Run::of(Command::new("mkfifo").arg(&pipe)).succeeds();
        let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
        list_into(&sandbox, &["-o", "pipe", "--write-if-changed"]);
        assert!(fs::metadata(sandbox.path("pipe")).unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap(), "A, \n");
    }

    #[test]
    fn dev_stdout_adds_to_a_redirected_file() {
        let sandbox = sandbox();
        sandbox.write("log", "earlier\n");
        let log = File::options().append(true).open(sandbox.path("log")).unwrap();
        Run::of(sandbox.command(&LIST).args(["-o", "/dev/stdout"]).stdout(log)).succeeds();
        assert_eq!(sandbox.read("log"), "earlier\nA, \n");
    }

    #[test]
    fn running_out_of_space_leaves_the_old_file_whole() {
        let sandbox = Sandbox::new(&[("in.td", "foreach i = 0...999 in def X#i;"), ("out", "old")]);
        let before = sandbox.files("");
        let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" in.td -o out";
        Run::of(Command::new("sh").args(["-c", script, TBLGEN]).current_dir(sandbox.path("")))
            .fails_with(&["cannot write `out`"]);
        assert_eq!(sandbox.files(""), before);
    }
}
