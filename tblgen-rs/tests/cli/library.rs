//! The library, as a build script uses it. `examples/build-script` is a real one.

use std::process::Command;
use std::{env, fs};

use pretty_assertions::assert_eq;
use tblgen_rs::{Action, Build, Error, Job, Loader};

use crate::sandbox::{Run, Sandbox, workspace};

/// Runs `script` in a process of its own, in the sandbox and with its `out` as `OUT_DIR`, as Cargo
/// would. The calling test is run again for that. Gives the directives that it printed.
pub(crate) fn as_build_script(
    sandbox: impl FnOnce() -> Sandbox,
    script: impl FnOnce() -> Result<(), Error>,
) -> (Sandbox, Vec<String>) {
    const MARK: &str = "TBLGEN_TEST_IS_BUILD_SCRIPT";
    if env::var_os(MARK).is_some() {
        println!();
        script().unwrap();
        std::process::exit(0);
    }
    let (sandbox, test) = (sandbox(), std::thread::current());
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([test.name().unwrap(), "--exact", "--nocapture"]).current_dir(sandbox.path(""));
    let run = Run::of(command.env(MARK, "").env("OUT_DIR", sandbox.path("out")));
    let directives = run.succeeds().lines().filter_map(|line| line.strip_prefix("cargo::"));
    let directives = directives.map(|line| line.replace('\\', "/")).collect();
    (sandbox, directives)
}

#[test]
fn cargo_is_told_of_every_input_and_warning() {
    let main = "include \"prelude/registers.td\"\ninclude \"r.td\"\ndump \"a\\ncargo::error=b\";";
    let files = [("cpu.td", main), ("inc/r.td", "def R0 : Register;"), ("t.hbs", "{{def \"R0\"}}")];
    let (sandbox, directives) = as_build_script(
        || Sandbox::new(&files),
        || {
            let build = Build::load(Loader::new().include_dir("inc").file("cpu.td"))?;
            build.emit(Job::template("t.hbs"), "deep/t.rs").map(drop)
        },
    );
    let (warnings, others): (Vec<_>, Vec<_>) =
        directives.into_iter().partition(|line| line.starts_with("warning="));
    assert_eq!(
        others,
        ["cpu.td", "inc/r.td", "t.hbs"].map(|path| format!("rerun-if-changed={path}"))
    );
    assert_eq!(warnings[0], "warning=note: a");
    assert_eq!(sandbox.read("out/deep/t.rs"), "R0");
}

#[test]
#[cfg(unix)]
fn a_path_that_cargo_would_misread_is_watched_through_its_folder() {
    let sandbox = Sandbox::new(&[("td/a\ncargo::error=b.td", "")]);
    let records = Loader::new().file(sandbox.path("td/a\ncargo::error=b.td")).load().unwrap();
    let expected = format!("cargo::rerun-if-changed={}\n", sandbox.path("td").display());
    assert_eq!(records.cargo_directives(), expected);
}

#[test]
fn a_file_is_left_alone_if_it_would_not_change_or_its_action_fails() {
    let sandbox = Sandbox::new(&[]);
    let build = Build::load(Loader::new().text("in.td", "class C; def A : C;")).unwrap();
    let list = |class| build.emit(Job::new(Action::PrintEnums).class(class), sandbox.path("a.txt"));
    assert_eq!(list("C").unwrap(), sandbox.path("a.txt"));
    assert!(!sandbox.touches("a.txt", || _ = list("C").unwrap()));
    assert_eq!(list("D").unwrap_err().diagnostics()[0].message(), "the class `D` is not defined");
    assert_eq!(sandbox.files(""), [("a.txt".to_owned(), "A, \n".to_owned())].into());

    let error = build.write(sandbox.path("a.txt/b"), "").unwrap_err();
    assert!(error.to_string().starts_with("error: cannot write"), "{error}");
}

#[test]
fn remarks_come_back_as_a_value() {
    let text = "include \"prelude/registers.td\"\ndef R0 : Register;";
    let records = tblgen_rs::with_prelude(Loader::new()).text("in.td", text).load().unwrap();
    let job = Job::new(Action::GenRegisterInfo);
    assert_eq!(job.run(&records).unwrap().remarks, "");
    assert!(job.register_info_debug().run(&records).unwrap().remarks.contains("Register R0:"));
}

#[test]
fn the_manual_shows_the_examples_own_build_script() {
    let read = |path| fs::read_to_string(workspace().join(path)).unwrap().replace("\r\n", "\n");
    let script = read("examples/build-script/build.rs");
    assert!(read("docs/library.md").contains(script.split_once("\n\n").unwrap().1));
}
