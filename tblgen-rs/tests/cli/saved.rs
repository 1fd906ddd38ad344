//! A project as people save and keep it gives what a clean one gives.

use std::collections::BTreeMap;
use std::fs;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox};

const WREN: &str = "tests/targets/wren";
const FILES: &str = r#"[files]
"names.rs" = { template = "names.hbs" }
"names.txt" = { action = "print-enums", class = "Register" }
"#;
const TEMPLATE: &str = "{{#each (instances \"Processor\")}}\n// {{this}}\n{{/each}}\n";

/// Wren with a template, in the folder `project`, after `save` has had each file's name and text.
fn wren_in(project: &str, save: impl Fn(&str, String) -> String) -> Sandbox {
    let mut files = Sandbox::copy_of(&[WREN]).files(WREN);
    let manifest = files["target.toml"].replace("../../../target/wren", "../out") + FILES;
    files.extend([("target.toml".into(), manifest), ("names.hbs".into(), TEMPLATE.into())]);
    let sandbox = Sandbox::new(&[]);
    for (name, text) in files {
        sandbox.write(format!("{project}/wren/{name}"), save(&name, text));
    }
    sandbox
}

fn clean_output() -> BTreeMap<String, String> {
    let sandbox = wren_in("project", |_, text| text);
    sandbox.run(&["generate", "project/wren"]).succeeds();
    assert!(sandbox.read("project/out/names.rs").ends_with("// wren1\n// wren2\n"));
    sandbox.files("project/out")
}

fn as_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn crlf_a_byte_order_mark_foreign_comments_and_no_final_newline_change_nothing() {
    let sandbox = wren_in("project", |name, text| {
        let (open, close) = match name.rsplit('.').next() {
            Some("toml") => ("#", ""),
            Some("hbs") => ("{{!", "}}"),
            _ => ("//", ""),
        };
        let comment = format!("{open} Größe, ядро, 🐦 {close}");
        as_on_windows(&format!("{comment}\n{text}{comment}"))
    });
    sandbox.run(&["generate", "project/wren"]).succeeds();
    assert_eq!(sandbox.files("project/out"), clean_output());

    for (name, text) in sandbox.files("project/out") {
        sandbox.write(format!("project/out/{name}"), as_on_windows(&text));
    }
    sandbox.run(&["generate", "--check", "project/wren"]).succeeds();
    sandbox.edit("project/out/names.txt", ",", ";");
    let check = sandbox.run(&["generate", "--check", "project/wren"]);
    assert!(!check.fails_with(&["names.txt is stale"]).contains(['\r', '\u{feff}']));
}

#[test]
fn neither_the_path_of_the_project_nor_the_current_folder_changes_anything() {
    let (project, clean) = ("my {a,b} [copy] (größe) #1", clean_output());
    let sandbox = wren_in(project, |_, text| text);
    sandbox.write("else/where/rules.td", "not what is meant");
    let absolute = sandbox.path(format!("{project}/wren/target.toml"));
    for (folder, manifest) in [
        (format!("{project}/wren"), "."),
        (project.to_owned(), "./wren/../wren/"),
        ("else/where".to_owned(), &format!("../../{project}/wren")),
        ("else/where".to_owned(), absolute.to_str().unwrap()),
    ] {
        Run::of(sandbox.command(&["generate", manifest]).current_dir(sandbox.path(folder)))
            .succeeds();
        assert_eq!(sandbox.files(&format!("{project}/out")), clean, "{manifest}");
        fs::remove_dir_all(sandbox.path(format!("{project}/out"))).unwrap();
    }
}

/// The command embeds the prelude as its own checkout has it.
#[test]
fn a_prelude_with_crlf_gives_the_same_records() {
    let prelude = Sandbox::copy_of(&["tblgen-rs/prelude"]).files("tblgen-rs");
    let all: String = prelude.keys().map(|path| format!("include {path:?}\n")).collect();
    let sandbox = Sandbox::new(&[("all.td", &all)]);
    let embedded = sandbox.run(&["all.td"]);
    for (path, text) in prelude {
        sandbox.write(path, text.replace('\n', "\r\n"));
    }
    assert!(sandbox.run(&["all.td"]).succeeds() == embedded.succeeds());
}
