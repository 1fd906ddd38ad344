//! `tblgen-rs diff`, on two copies of Wren.

mod formats;
mod git;
#[cfg(unix)]
mod workflow;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox};

const WREN: &str = "tests/targets/wren";

/// A file, a text in it, and what takes its place. An empty text stands for the file's end.
type Edit<'a> = (&'a str, &'a str, &'a str);

/// Wren in each of `folders`.
fn wrens(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    for (name, text) in Sandbox::copy_of(&[WREN]).files(WREN) {
        folders.iter().for_each(|folder| sandbox.write(format!("{folder}/{name}"), &text));
    }
    sandbox
}

#[track_caller]
fn apply(sandbox: &Sandbox, folder: &str, edits: &[Edit<'_>]) {
    for (file, old, new) in edits {
        let path = format!("{folder}/{file}");
        match *old {
            "" => {
                let text = std::fs::read_to_string(sandbox.path(&path)).unwrap_or_default();
                sandbox.write(path, text + new);
            }
            old => sandbox.edit(&path, old, new),
        }
    }
}

/// Wren in `old` and `new`, both with the `common` edits, and `new` with `edits` too.
#[track_caller]
fn pair(common: &[Edit<'_>], edits: &[Edit<'_>]) -> Sandbox {
    let sandbox = wrens(&["old", "new"]);
    apply(&sandbox, "old", common);
    apply(&sandbox, "new", &[common, edits].concat());
    sandbox
}

/// What a run that finds differences prints, with `N` for the number of each line of a file.
#[track_caller]
fn differences(run: Run) -> String {
    let mut text = run.exits_with(1, &[]).to_owned();
    for ending in [".td:", ".toml:"] {
        let parts = text.split(ending).map(|part| part.trim_start_matches(char::is_numeric));
        text = parts.collect::<Vec<_>>().join(&format!("{ending}N"));
    }
    text
}

#[track_caller]
fn text(common: &[Edit<'_>], edits: &[Edit<'_>]) -> String {
    differences(pair(common, edits).run(&["diff", "old", "new"]))
}

#[track_caller]
fn assert_same(common: &[Edit<'_>], edits: &[Edit<'_>]) {
    assert_eq!(pair(common, edits).run(&["diff", "old", "new"]).succeeds(), "");
}

const LONG_SUB: Edit = (
    "tables.toml",
    r#"steps = [{ legal_for = ["s16"] }, { min_scalar = "s16" }, { expand"#,
    r#"steps = [{ legal_for = ["s32"], requires = ["LongAdd"] }, { legal_for = ["s16"] }, { min_scalar = "s16" }, { expand"#,
);

#[test]
fn a_new_step_shows_with_its_answers_on_the_processors_that_have_it() {
    let expected = "\
Legality
  wren2: G_SUB s32 was expand SubByComplement, is legal

Legality steps
  wren2: steps of G_SUB changed (tables.toml:N)
    + legal, for [s32], requires [LongAdd]
      legal, for [s16]
";
    assert_eq!(text(&[], &[LONG_SUB]), expected);
}

#[test]
fn equal_changes_are_grouped_across_processors_opcodes_and_types() {
    let edit = (
        "tables.toml",
        r#"[{ legal_for = ["s16"] }, { min_scalar = "s16" }, { max_scalar = "s16" }]"#,
        "[]",
    );
    let found = text(&[], &[edit]);
    let line =
        "all processors: G_AND, G_OR, G_XOR on s8 was widen to s16, is uncovered (no step applies)";
    assert!(found.contains(line), "{found}");
    let found = text(
        &[],
        &[
            ("tables.toml", "a long sum", "a sum of pairs"),
            ("signatures.td", "[s8, s16, s32]]", "[s8, s16, s32, s64]]"),
        ],
    );
    assert!(found.contains("  wren1: G_ADD s32 was unsupported (a long sum"), "{found}");
    assert!(found.contains("  all processors: G_ADD s64 was unsupported"), "{found}");
}

#[test]
fn a_step_for_a_type_that_nothing_declares_is_still_reported() {
    let found = text(
        &[],
        &[("tables.toml", r#"["s16", "p0"] }, { min"#, r#"["s16", "p0", "s128"] }, { min"#)],
    );
    assert!(
        found.starts_with("Legality steps\n") && found.contains("+ legal, for [s16, p0, s128]"),
        "{found}"
    );
}

#[test]
fn a_gained_feature_shows_with_all_that_it_turns_on() {
    let edit = (
        "processors.toml",
        r#"generation = "First""#,
        "generation = \"First\"\nfeatures = [\"Multiplier\"]",
    );
    let intrinsic = (
        "instructions.td",
        "",
        "let Requires = [Multiplier] in def int_wren_square : Intrinsic<[type0], [type0]>;",
    );
    let expected = "\
Features
  wren1: feature Multiplier is now on

Legality
  wren1: G_MUL s16 was unsupported (only words are multiplied, which needs the feature `mul`), is legal

Intrinsics
  wren1: intrinsic llvm.wren.square is now available

Instructions
  wren1: instruction MUL is now available

Selection
  wren1: rule Multiply is now on
";
    assert_eq!(text(&[intrinsic], &[edit]), expected);
}

#[test]
fn a_new_processor_is_one_line_and_so_is_one_that_goes() {
    let edit = (
        "processors.toml",
        "",
        "[Processor.wren3]\ngeneration = \"Second\"\nremoves = [\"LongAdd\"]\n",
    );
    let sandbox = pair(&[], &[edit]);
    let expected = "Processors\n  processor wren3 is new: like wren1 with Multiplier\n";
    assert_eq!(differences(sandbox.run(&["diff", "old", "new"])), expected);
    let expected = "Processors\n  processor wren3 is removed\n";
    assert_eq!(differences(sandbox.run(&["diff", "new", "old"])), expected);
}

#[test]
fn classes_gain_members() {
    let found =
        text(&[], &[("registers.td", "0...7", "0...9"), ("registers.td", "0, 7)", "0, 9)")]);
    let expected = "\
Register classes
  class Pair gained members R8_R9 (registers.td:N)
  class Word gained members R8, R9 (registers.td:N)

Registers
  registers R8, R9, R8_R9 are new
";
    assert_eq!(found, expected);
}

#[test]
fn a_changed_function_is_reported_once_with_its_users() {
    let expected = "\
Functions and matchers
  all processors: FitsByte, used by AddByte, Load, Store, changed (rules.td:N)
    - yields (and (ge $n, -128), (le $n, 127))
    + yields (and (ge $n, -128), (le $n, 128))
";
    assert_eq!(text(&[], &[("rules.td", "127", "128")]), expected);
}

#[test]
fn a_change_is_located_in_the_new_descriptions() {
    let rule = "def OrOfZero : Combine<[PreLegalizer], (G_OR $a, 0), (do $a)>;";
    let run = pair(&[], &[("more.td", "", &format!("\n\n{rule}"))]).run(&["diff", "old", "new"]);
    let expected = "Combines\n  all processors: combine OrOfZero is new (more.td:3)\n";
    assert_eq!(run.exits_with(1, &[]), expected);
}

#[test]
fn a_rule_that_needs_another_feature_affects_only_those_that_lack_it() {
    let found = text(&[], &[("rules.td", "def Offset", "let Requires = [LongAdd] in def Offset")]);
    assert_eq!(
        found,
        "Selection\n  wren1: rule Offset changed (rules.td:N)\n    + requires [LongAdd]\n"
    );
}

const ADD_ONE: Edit = (
    "rules.td",
    "",
    "def AddOfOne : Combine<[PreLegalizer], (G_ADD 1, $b), (G_SUB $b, (as $b, -1))>;\n",
);

#[test]
fn another_priority_is_a_change() {
    let group = ("rules.td", "", "def : RuleGroup<[AddOfOne, AddOfZero]>;");
    let found =
        text(&[ADD_ONE, group], &[("rules.td", "[AddOfOne, AddOfZero]", "[AddOfZero, AddOfOne]")]);
    assert!(
        found.contains("all processors: combine AddOf") && found.contains("is now tried "),
        "{found}"
    );
    // Nothing orders these two but their names, and both match 1 + 0.
    let found = text(&[ADD_ONE], &[("rules.td", "def AddOfOne", "def PlusOne")]);
    assert!(found.contains("is now tried "), "{found}");
}

#[test]
fn a_lost_order_is_a_change_even_where_only_a_feature_string_could_tell() {
    let rules = r#"def A : SubtargetFeature<"a", "A.">;
        def B : SubtargetFeature<"b", "B.">;
        let Requires = [A] in def WithA : Selection<(G_MUL s8:$a, $b), (ADD $a, $b)>;
        let Requires = [B], Before = [WithA] in def WithB : Selection<(G_MUL s8:$a, $b), (SUB $a, $b)>;"#;
    let found = text(&[("rules.td", "", rules)], &[("rules.td", ", Before = [WithA]", "")]);
    assert!(found.contains("no processor: rule With") && found.contains("is now tried"), "{found}");
}

#[test]
fn a_function_that_is_renamed_and_edited_shows_the_edit() {
    let sandbox = pair(&[], &[("rules.td", "127", "63")]);
    let rules = std::fs::read_to_string(sandbox.path("new/rules.td")).unwrap();
    sandbox.write("new/rules.td", rules.replace("FitsByte", "IsByte"));
    let found = differences(sandbox.run(&["diff", "old", "new"]));
    let (_, patch) = found.split_once("IsByte, used by").expect(&found);
    assert!(patch.contains("127") && patch.contains("63"), "{found}");
}

const FAST_MODE: Edit = (
    "processors.toml",
    "[Generation.First]",
    r#"[SubtargetFeature.Fast]
    name = "fast"
    desc = "Fast."
    is_mode = true
    [Generation.First]"#,
);

#[test]
fn one_processor_is_looked_at_in_all_its_modes() {
    let rule = "let Requires = [Fast] in def Quick : Selection<(G_MUL s8:$a, $b), (ADD $a, $b)>;";
    let sandbox = pair(&[FAST_MODE], &[("rules.td", "", rule)]);
    let found = differences(sandbox.run(&["diff", "old", "new", "--cpu", "wren1"]));
    assert_eq!(found, "Selection\n  wren1 with fast: rule Quick is new (rules.td:N)\n");
    assert_eq!(sandbox.run(&["diff", "old", "new", "--cpu", "wren1:-fast"]).succeeds(), "");
}

#[test]
fn a_changed_default_is_not_named_by_the_feature_that_it_has_gained() {
    let first = r#"generation = "First""#;
    let found =
        text(&[FAST_MODE], &[("processors.toml", first, &format!("{first}\nfeatures = ['Fast']"))]);
    assert!(found.contains("wren1 (default): feature Fast is now on"), "{found}");
}

#[test]
fn a_processor_that_only_one_side_has_is_to_be_set_against_another() {
    let sandbox = pair(&[], &[("processors.toml", "", "[Processor.wren3]\ngeneration = 'First'")]);
    let said = ["wren3 in old: there is no such processor", "give --cpu twice"];
    sandbox.run(&["diff", "old", "new", "--cpu", "wren3"]).exits_with(2, &said);
    sandbox.run(&["diff", "new", "old", "--cpu", "wren3"]).exits_with(2, &said);
    sandbox.run(&["diff", "old", "new", "--cpu", "wren4"]).exits_with(2, &["did you mean"]);
}

#[test]
fn layout_and_the_names_of_variables_are_no_change() {
    let rule = "(G_SUB $a, $b), (Not (G_ADD (Not $a), $b))";
    let again = "\r\n  // Swapped.\r\n  (G_SUB $b, $a),\r\n  (Not (G_ADD (Not $b), $a))";
    let loops = "def Twice : Combine<[PreLegalizer], (G_XOR $a, $a), \
                 (do (repeat (do 2):$i, (as $a, $i)), (repeat (do 3):$i, (as $a, $i)), $a)>;";
    let edits = [
        ("rules.td", rule, again),
        ("rules.td", "value:$x), (G_XOR $x, (as $x,", "value:$v), (G_XOR $v, (as $v,"),
        ("rules.td", "(do 3):$i, (as $a, $i)", "(do 3):$j, (as $a, $j)"),
        ("tables.toml", r#"["s16", "p0"] }"#, r#"["p0", "s16"] }"#),
        ("processors.toml", "Multiplies two words.", "Has a multiplier."),
    ];
    assert_same(&[("rules.td", "", loops)], &edits);
}

#[test]
fn the_names_of_rules_functions_and_tables_are_no_change() {
    let edits = [
        ("rules.td", "def SubByComplement", "def Subtract"),
        ("tables.toml", "SubByComplement", "Subtract"),
        ("rules.td", "def Not ", "def Flip "),
        ("rules.td", "(Not (G_ADD (Not", "(Flip (G_ADD (Flip"),
        ("tables.toml", "Legality.Differences", "Legality.Subtractions"),
        // It is now the first of the rules for G_ADD, but none of those matches what it does.
        ("rules.td", "def AddPairs", "def AAA"),
    ];
    assert_same(&[], &edits);
}

#[test]
fn moving_a_rule_is_no_change_even_if_it_is_anonymous() {
    let [short, long] = [8, 32].map(|size| {
        format!("def : Combine<[PreLegalizer], (G_OR TypeSet<(eq (size_of $type), {size})>:$a, $a), (do $a)>;\n")
    });
    let named = "def AddOfZero : Combine<[PreLegalizer], (G_ADD $a, 0), (do $a)>;";
    let edits = [
        ("rules.td", &*long, ""),
        ("rules.td", named, ""),
        ("more.td", "", &long),
        ("more.td", "", named),
    ];
    assert_same(&[("rules.td", "", &short), ("rules.td", "", &long)], &edits);
}

#[test]
fn the_other_language_is_no_change() {
    let edits = [
        ("rules.td", "def AddOfZero : Combine<[PreLegalizer], (G_ADD $a, 0), (do $a)>;", ""),
        (
            "more.toml",
            "",
            "[Combine.AddOfZero]\nstages = [\"PreLegalizer\"]\npattern = \"(G_ADD $x, 0)\"\nbody = \"(do $x)\"\n",
        ),
        ("tables.toml", r#"opcodes = ["G_ANYEXT", "G_TRUNC"]"#, r#"opcodes = ["G_ANYEXT"]"#),
        (
            "more.td",
            "",
            "def Always : Step { let Legal = true; }\ndef Cuts : Legality { let Opcodes = [G_TRUNC]; let Steps = [Always]; }",
        ),
    ];
    assert_same(&[], &edits);
}

#[test]
fn what_the_manifests_actions_write_is_compared() {
    let files = (
        "target.toml",
        "",
        "[files]\n\"notes.txt\" = { action = \"print-enums\", class = \"Note\" }\n",
    );
    let found =
        text(&[files, ("notes.td", "", "class Note;\n")], &[("notes.td", "", "def A : Note;")]);
    assert_eq!(found, "Other generated files\n  file notes.txt has other contents\n");
}

#[test]
fn two_processors_are_compared_and_one_narrows_a_comparison() {
    let sandbox = pair(&[], &[LONG_SUB]);
    let run = |args: &str| sandbox.run(&args.split(' ').collect::<Vec<_>>());
    let found = differences(run("diff old --cpu wren1 --cpu wren2:-mul"));
    let expected = "\
Features
  wren2:-mul: feature LongAdd is now on

Legality
  wren2:-mul: G_ADD s32 was unsupported (a long sum needs the feature `long-add`), is legal

Instructions
  wren2:-mul: instruction ADDL is now available

Selection
  wren2:-mul: rule AddPairs is now on
";
    assert_eq!(found, expected);
    assert_eq!(run("diff old --cpu wren1:+mul,+long-add --cpu wren2").succeeds(), "");
    assert_eq!(run("diff old new --cpu wren1").succeeds(), "");
    assert!(differences(run("diff old new --cpu wren2")).contains("wren2: G_SUB s32 was"));
}

#[test]
fn any_trouble_exits_with_2() {
    let sandbox = pair(&[], &[("rules.td", "(LI $value)", "(LJ $value)")]);
    for (args, phrase) in [
        ("diff", "nothing to compare with"),
        ("diff old", "nothing to compare with"),
        ("diff old new", "new/rules.td:"),
        ("diff new old", "new/rules.td:"),
        ("diff old old old", "unexpected"),
        ("diff wren1 wren2", "a processor after --cpu"),
        ("diff old old --against main", "one manifest at most"),
        ("diff old old --format yaml", "markdown"),
        ("diff old old --gen-it", "gen-it"),
        ("diff old --cpu wren1 --cpu wern2", "did you mean `wren2`"),
        ("diff old --cpu wren1 --cpu wren2:+mull", "did you mean `mul`"),
        ("diff old --cpu a --cpu b --cpu c", "3 times"),
        ("diff old old -o no/such/file", "cannot write"),
    ] {
        assert_eq!(sandbox.run(&args.split(' ').collect::<Vec<_>>()).exits_with(2, &[phrase]), "");
    }
    assert!(sandbox.run(&["diff", "--help"]).succeeds().contains("tblgen-rs diff --against main"));
}
