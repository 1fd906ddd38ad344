//! `--against`.

use std::process::Command;

use pretty_assertions::assert_eq;
use walkdir::WalkDir;

use super::{LONG_SUB, apply, differences, wrens};
use crate::sandbox::{Run, Sandbox};

/// Runs git in `folder`, with none of the user's settings.
#[track_caller]
pub(super) fn git(sandbox: &Sandbox, folder: &str, args: &[&str]) -> String {
    let mut git = Command::new("git");
    git.current_dir(sandbox.path(folder)).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    git.env("GIT_CONFIG_GLOBAL", sandbox.path("no settings")).env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]);
    Run::of(git.args(args)).succeeds().trim_end().to_owned()
}

/// Commits all in `folder`, which becomes a repository if it is none.
#[track_caller]
pub(super) fn commit(sandbox: &Sandbox, folder: &str, message: &str) {
    git(sandbox, folder, &["init", "--initial-branch=main"]);
    git(sandbox, folder, &["add", "--all"]);
    git(sandbox, folder, &["commit", "--allow-empty", "--message", message]);
}

/// Wren in `td/wren`, with a function in a file outside.
fn repository() -> Sandbox {
    let sandbox = wrens(&["td/wren"]);
    let function = "def FitsByte : Function<(ins integer:$n), (and (ge $n, -128), (le $n, 127))>;";
    sandbox.edit("td/wren/rules.td", function, "include \"../../shared parts/bytes.inc\"");
    sandbox.write("shared parts/bytes.inc", function);
    commit(&sandbox, "", "Start");
    sandbox
}

#[test]
#[ignore = "needs git"]
fn the_work_tree_is_compared_from_any_folder_and_nothing_is_touched() {
    let sandbox = repository();
    assert_eq!(sandbox.run(&["diff", "--against", "main"]).succeeds(), "");
    apply(&sandbox, "td/wren", &[LONG_SUB]);
    git(&sandbox, "", &["add", "--all"]);
    sandbox.edit("shared parts/bytes.inc", "127", "63");
    let snapshot = || {
        let entries = WalkDir::new(sandbox.path("")).sort_by_file_name().into_iter().flatten();
        let stamped = entries.map(|e| (e.metadata().unwrap().modified().unwrap(), e.into_path()));
        stamped.collect::<Vec<_>>()
    };
    let (before, temporary) = (snapshot(), Sandbox::new(&[]));
    for (folder, more) in
        [("", &[][..]), ("td/wren", &[]), ("shared parts", &["../td/wren/target.toml"])]
    {
        let mut command = sandbox.command(&[&["diff", "--against", "main"], more].concat());
        // As in a hook.
        command.env("GIT_DIR", ".git").env("GIT_INDEX_FILE", ".git/index");
        command.current_dir(sandbox.path(folder)).env("TMPDIR", temporary.path(""));
        let found = differences(Run::of(&mut command));
        assert!(found.contains("wren2: G_SUB s32 was expand SubByComplement, is legal"), "{found}");
        assert!(
            found.contains("(td/wren/tables.toml:N)") && found.contains("(le $n, 63)"),
            "{found}"
        );
    }
    assert_eq!(snapshot(), before);
    assert_eq!(std::fs::read_dir(temporary.path("")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs git"]
fn any_name_of_a_revision_serves_and_none_is_an_option() {
    let sandbox = repository();
    git(&sandbox, "", &["tag", "--annotate", "v1", "--message", "First"]);
    apply(&sandbox, "td/wren", &[LONG_SUB]);
    commit(&sandbox, "", "Subtract pairs");
    for name in ["HEAD~1", "v1", ":/Start", "main@{1}"] {
        assert!(differences(sandbox.run(&["diff", "--against", name])).contains("G_SUB"));
    }
    for name in ["nowhere", "", "--all", "--output=x", "-h", "^HEAD", "v1..main", "$(touch x)"] {
        let run = sandbox.run(&["diff", "--against", name]);
        run.exits_with(2, &[&format!("git knows no revision `{name}`")]);
    }
    assert_eq!(git(&sandbox, "", &["status", "--porcelain"]), "");
}

#[test]
#[ignore = "needs git"]
fn each_obstacle_is_named() {
    let sandbox = wrens(&["td/wren"]);
    let against = |name| {
        let mut command = sandbox.command(&["diff", "--against", name]);
        command.env("GIT_CEILING_DIRECTORIES", sandbox.path("").parent().unwrap());
        command
    };
    Run::of(&mut against("main")).exits_with(2, &["is in no git repository"]);
    git(&sandbox, "", &["init", "--initial-branch=main"]);
    git(&sandbox, "", &["commit", "--allow-empty", "--message", "Nothing"]);
    Run::of(&mut against("main")).exits_with(2, &["`main` has no `td/wren/target.toml`"]);
    Run::of(against("main").env("PATH", "")).exits_with(2, &["needs git, which is not found"]);

    sandbox.edit("td/wren/rules.td", "(LI $value)", "(LJ $value)");
    commit(&sandbox, "", "Break it");
    sandbox.edit("td/wren/rules.td", "(LJ $value)", "(LI $value)");
    Run::of(&mut against("main")).exits_with(2, &["--> main:td/wren/rules.td:"]);

    // Both sides would read the work tree's file, and so never differ in it.
    sandbox.write("extra.td", "");
    let include = format!("include {:?}", sandbox.path("extra.td"));
    apply(&sandbox, "td/wren", &[("rules.td", "", &include)]);
    commit(&sandbox, "", "Include by an absolute path");
    Run::of(&mut against("main")).exits_with(2, &["extra.td` from the work tree"]);
}

#[test]
#[ignore = "needs git"]
fn a_submodule_and_a_prelude_are_read_as_the_revision_has_them() {
    let sandbox = wrens(&["td/wren"]);
    for (name, text) in Sandbox::copy_of(&["tblgen-rs/prelude"]).files("tblgen-rs") {
        sandbox.write(name, text);
    }
    sandbox.write("library/more.td", "def Spare : Register;");
    commit(&sandbox, "library", "Start");
    apply(&sandbox, "td/wren", &[("registers.td", "", "include \"../../library/more.td\"")]);
    commit(&sandbox, "", "Start");
    sandbox.edit("library/more.td", "Spare", "Extra");
    sandbox.edit("prelude/instructions.td", "class Stem<", "def NOP : Instruction;\nclass Stem<");
    let found = differences(sandbox.run(&["diff", "--against", "main", "--prelude", "prelude"]));
    for line in ["instruction NOP is new", "register Extra is new", "register Spare is removed"] {
        assert!(found.contains(line), "{found}");
    }
}
