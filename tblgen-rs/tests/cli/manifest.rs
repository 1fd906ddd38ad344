//! Finding and reading `target.toml`.

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox, TOY_MANIFEST};

const MANIFEST: &str = "td/toy/target.toml";

fn generate_with(old: &str, new: &str) -> Run {
    let sandbox = Sandbox::toy();
    sandbox.edit(MANIFEST, old, new);
    sandbox.run(&["generate"])
}

/// The words that `dump "<word>";` statements printed, in order.
fn dumped(run: &Run) -> Vec<&str> {
    run.succeeds();
    run.stderr.lines().filter_map(|line| line.strip_prefix("note: <")?.strip_suffix('>')).collect()
}

#[test]
fn the_manifest_is_found_from_any_folder_of_the_project() {
    let sandbox = Sandbox::toy();
    sandbox.write("td/toy/deep/er/notes.txt", "");
    sandbox.run(&["generate"]).succeeds();
    for folder in ["td", "td/toy", "td/toy/deep/er", "out"] {
        Run::of(sandbox.command(&["generate", "--check"]).current_dir(sandbox.path(folder)))
            .succeeds();
    }
    sandbox.run(&["generate", "--check", sandbox.path(MANIFEST).to_str().unwrap()]).succeeds();
}

#[test]
fn a_project_stands_for_its_only_target() {
    let sandbox = Sandbox::toy();
    sandbox.run(&["generate", "."]).succeeds();
    sandbox.run(&["generate", "--check", sandbox.path("").to_str().unwrap()]).succeeds();
    sandbox.run(&["generate", "out"]).fails_with(&["found no target.toml", "in `out`"]);
}

#[test]
fn detailed_records_are_the_same_from_any_folder() {
    let sandbox = Sandbox::new(&[
        ("cpu/cpu.td", "def A;"),
        (
            "cpu/target.toml",
            r#"format = 1
            name = "Cpu"
            sources = ["cpu.td"]
            output = "out"
            tables = false
            files."d.txt".action = "print-detailed-records""#,
        ),
    ]);
    sandbox.run(&["generate", "cpu"]).succeeds();
    Run::of(sandbox.command(&["generate", "--check"]).current_dir(sandbox.path("cpu"))).succeeds();
}

#[test]
fn a_name_that_is_not_defined_is_explained_where_its_form_tells_what_was_meant() {
    let explained = |table: &str, help: &str| {
        let sandbox = Sandbox::copy_of(&["tests/targets/wren"]);
        let path = "tests/targets/wren/tables.toml";
        let text = std::fs::read_to_string(sandbox.path(path)).unwrap();
        sandbox.write(path, text + table);
        sandbox.run(&["lint", "tests/targets/wren"]).fails_with(&[help]);
    };
    let legal =
        |ty| format!("[Legality.X]\nopcodes = ['G_SHL']\nsteps = [{{ legal_for = ['{ty}'] }}]");
    explained(&legal("s24"), "`def s24 : ScalarType<24>;`");
    explained(&legal("v5s16"), "`def v5s16 : VectorType<5, s16>;`");
    explained(&legal("p3"), "`def p3 : PointerType<3, SIZE>;`");
    // The first waits to be evaluated, and the second has been.
    explained("[Generation.A]\nadds = ['long-add']", "did you mean `LongAdd`");
    explained("[Generation.Z]\nadds = ['Multiplier', 'mul']", "did you mean `Multiplier`");
}

#[test]
fn no_manifest_or_several_is_an_error() {
    Sandbox::new(&[]).run(&["generate"]).fails_with(&["found no target.toml"]);
    Sandbox::new(&[]).run(&["generate", "t.toml"]).fails_with(&["cannot read `t.toml`"]);
    Sandbox::new(&[("td/a/target.toml", ""), ("td/b/target.toml", "")])
        .run(&["generate"])
        .fails_with(&["td/a/target.toml, td/b/target.toml"]);
}

#[test]
fn a_newer_format_is_the_only_error_reported() {
    let run = generate_with("format = 1", "format = 2\nnovelty = true");
    run.fails_with(&["format 2 needs a newer tblgen-rs", "target.toml:1:10"]);
    assert!(!run.stderr.contains("unknown key"));
}

#[test]
fn each_mistake_is_located() {
    for (old, new, message, place) in [
        ("format = 1", "", "the manifest has no `format`", "1:1"),
        ("format = 1", "format = 0", "there is no format 0", "1:10"),
        ("format = 1", "format = \"1\"", "such as `format = 1`", "1:10"),
        ("\"Toy\"", "\"Toy", "string", "2:12"),
        ("\"Toy\"", "\"a\\nfn b() {}\"", "a target's name is", "2:8"),
        ("sources", "soruces", "did you mean `sources`?", "3:1"),
        ("[\"*.td\"]", "[]", "at least one source", "3:11"),
        ("[\"*.td\"]", "\"*.td\"", "expected a", "3:11"),
        ("\"*.td\"", "\"*.td\", 7", "expected a string", "3:20"),
        ("\"*.td\"", "\"*.td\", \"absent/*.td\"", "`absent/*.td` matches no file", "3:20"),
        ("\"*.td\"", "\"*.td\", \"*.toml\"", "`*.toml` matches no file", "3:20"),
        ("*.td", "tyo.td", "did you mean `toy.td`?", "3:12"),
        ("*.td", "../toys/**/*.td", "did you mean `../toy/**/*.td`?", "3:12"),
        ("\"*.td\"", "'.\\toy.td'", "a path is written with `/`", "3:12"),
        ("output", "runtime = '..\\copy'\noutput", "a path is written with `/`", "4:11"),
        ("output", "include = ['.\\more']\noutput", "a path is written with `/`", "4:12"),
        ("\"../../out\"", "'..\\..\\out'", "a path is written with `/`", "4:10"),
        ("\"*.td\"", "\"[.td\"", "bad pattern", "3:12"),
        ("output", "include = [\"absent\"]\noutput", "no folder `td/toy/absent`", "4:12"),
        ("output", "defines = [\"A=1\"]\noutput", "`A=1` is not a macro name", "4:12"),
    ] {
        generate_with(old, new).fails_with(&[message, &format!("{MANIFEST}:{place}")]);
    }
}

#[test]
fn a_misspelt_key_is_not_also_missing() {
    let run = generate_with("output", "outptu");
    run.fails_with(&["did you mean `output`?"]);
    assert!(!run.stderr.contains("has no"), "{}", run.stderr);
}

#[test]
fn a_manifest_that_is_not_utf_8_is_refused_where_it_stops_being_so() {
    let sandbox = Sandbox::toy();
    sandbox.write(MANIFEST, [TOY_MANIFEST.as_bytes(), b"# gr\xf6\xdfe"].concat());
    sandbox.run(&["generate"]).fails_with(&["not UTF-8", "target.toml:5:5"]);
}

#[test]
fn a_name_that_exists_is_no_wildcard() {
    let sandbox = Sandbox::toy();
    for name in ["[ab]", "a", "[old] rules/c", "o rules/d"] {
        sandbox.write(format!("td/toy/{name}.td"), format!("dump \"<{name}>\";"));
    }
    sandbox.edit(MANIFEST, "\"*.td\"", "\"[ab].td\", \"[old] rules/*.td\"");
    assert_eq!(dumped(&sandbox.run(&["generate"])), ["[ab]", "[old] rules/c"]);
}

#[test]
fn a_name_in_any_alphabet_is_recognised_in_its_own_files() {
    let sandbox = Sandbox::toy();
    sandbox.edit(MANIFEST, "Toy", "6502-Ядро");
    sandbox.run(&["generate"]).succeeds();
    sandbox.run(&["generate", "--check"]).succeeds();
}

#[test]
fn independent_mistakes_are_reported_together() {
    generate_with("sources = [\"*.td\"]", "sources = [\"x.td\"]\ndefine = []\ninclude = 1")
        .fails_with(&["target.toml:3:", "target.toml:4:", "target.toml:5:"]);
}

#[test]
fn sources_load_by_pattern_then_by_name_and_once_each() {
    let sandbox = Sandbox::toy();
    for name in ["z", "a", "sub/deep/c", "sub/b", ".#lock", ".hidden/d", "../shared/s"] {
        sandbox.write(format!("td/toy/{name}.td"), format!("dump \"<{name}>\";"));
    }
    sandbox.edit(MANIFEST, "\"*.td\"", "\"z.td\", \"../shared/*.td\", \"./**/*.td\"");
    assert_eq!(
        dumped(&sandbox.run(&["generate"])),
        ["z", "../shared/s", "a", "sub/b", "sub/deep/c"]
    );
}

#[test]
fn includes_and_defines_come_from_the_manifest_and_not_the_current_folder() {
    let manifest = format!("{TOY_MANIFEST}include = [\"../lib\"]\ndefines = [\"ON\"]\n");
    let sandbox = Sandbox::new(&[
        (MANIFEST, &manifest),
        ("td/toy/toy.td", "#ifdef ON\ninclude \"common.td\"\n#endif\n"),
        ("td/lib/common.td", "include \"prelude/registers.td\"\ndump \"<library>\";"),
        ("common.td", "dump \"<current folder>\";"),
        ("prelude/registers.td", "dump \"<false prelude>\";"),
    ]);
    assert_eq!(dumped(&sandbox.run(&["generate"])), ["library"]);
}
