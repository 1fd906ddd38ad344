//! `tblgen-rs report`.

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod page;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox};

const WREN: &str = "tests/targets/wren";

const HOSTILE: &str =
    r#"</script><!--<script>alert("a")</script><img/src=x/onerror='alert(1)'>&amp;{{name}}"#;

/// Wren, with `HOSTILE` wherever a description can have text.
fn hostile_wren() -> Sandbox {
    let sandbox = Sandbox::copy_of(&[WREN]);
    let edit = |file, old, new: &str| sandbox.edit(&format!("{WREN}/{file}"), old, new);
    let quoted = format!("{HOSTILE:?}");
    edit("processors.toml", "\"Multiplies two words.\"", &quoted);
    edit("processors.toml", "\"mul\"", &quoted);
    edit("processors.toml", "[Processor.wren1]", &format!("[Processor.wren1]\nname = {quoted}"));
    edit("tables.toml", "\"a long sum needs the feature `long-add`\"", &quoted);
    edit(
        "registers.td",
        "def p0",
        &format!("def {quoted} : RegisterClass<16, (add R0, R1)>;\ndef p0"),
    );
    edit(
        "instructions.td",
        "def LI",
        &format!("def int_odd : Intrinsic<[], [], [], {quoted}>;\ndef LI"),
    );
    sandbox
}

#[test]
fn the_page_is_the_same_from_any_folder_and_with_any_number_of_threads() {
    let sandbox = Sandbox::copy_of(&[WREN]);
    assert_eq!(sandbox.run(&["report", WREN, "-o", "a.html"]).succeeds(), "");
    let mut command = sandbox.command(&["report", "-o", "-"]);
    command.current_dir(sandbox.path(WREN)).env("RAYON_NUM_THREADS", "1");
    assert_eq!(Run::of(&mut command).succeeds(), sandbox.read("a.html"));
    assert!(sandbox.read("a.html").contains("SubByComplement"));
}

#[test]
fn a_descriptions_text_adds_no_markup() {
    let tags = |sandbox: Sandbox| {
        sandbox.run(&["report", WREN, "-o", "-"]).succeeds().matches('<').count()
    };
    assert_eq!(tags(hostile_wren()), tags(Sandbox::copy_of(&[WREN])));
}

#[test]
fn an_error_leaves_the_old_page() {
    let sandbox = Sandbox::copy_of(&[WREN]);
    sandbox.write("a.html", "old");
    sandbox.run(&["report", WREN]).fails_with(&["--output"]);
    sandbox.run(&["report", WREN, "-o", "no/a.html"]).fails_with(&["cannot write `no/a.html`"]);
    sandbox.edit(&format!("{WREN}/rules.td"), "(LI $value)", "(LJ $value)");
    sandbox.run(&["report", WREN, "-o", "a.html"]).fails_with(&["rules.td:"]);
    assert_eq!(sandbox.read("a.html"), "old");
}
