//! `lint`: a fixture for each code, what it must not report, its formats, and its part in `generate`.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, workspace};

fn fixtures(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(workspace().join("tests/fixtures/lint").join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().unwrap() != "stderr").collect()
}

/// The toy target, which has no findings, with these files added.
fn toy(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    for path in fixtures("toy") {
        let name = path.file_name().unwrap();
        if !sandbox.path(name).exists() {
            sandbox.write(name, fs::read_to_string(&path).unwrap().replace("\r\n", "\n"));
        }
    }
    sandbox
}

/// The toy target with the failing fixture called `name`.
fn failing(name: &str) -> Sandbox {
    let text = fs::read_to_string(workspace().join("tests/fixtures/lint/fail").join(name)).unwrap();
    toy(&[(if name == "manifest.toml" { "target.toml" } else { name }, &text)])
}

fn lint(sandbox: &Sandbox, flags: &[&str]) -> Run {
    sandbox.run(&[&["lint", "target.toml"], flags].concat())
}

fn report(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&lint(sandbox, &["--format", "json"]).stdout).unwrap()
}

fn codes(sandbox: &Sandbox) -> Vec<String> {
    let findings = report(sandbox)["findings"].as_array().unwrap().clone();
    findings.iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
}

/// With `BLESS=1`, this writes the expected messages instead.
#[test]
fn each_failing_description_gets_its_whole_message() {
    for path in fixtures("fail") {
        let name = path.file_name().unwrap().to_str().unwrap();
        let run = lint(&failing(name), &["--deny-warnings", "--all"]);
        run.fails_with(&[&format!("[{}]: ", name.split('.').next().unwrap())]);
        let stderr = run.stderr.replace('\\', "/");
        let lines = stderr.split_inclusive('\n');
        let findings: String = lines
            .filter(|l| !l.starts_with("searched ") && !l.starts_with("not searched"))
            .collect();
        if std::env::var_os("BLESS").is_some() {
            fs::write(path.with_extension("stderr"), &findings).unwrap();
        }
        let expected = fs::read_to_string(path.with_extension("stderr")).unwrap();
        assert_eq!(findings, expected.replace("\r\n", "\n"), "{name}");
    }
}

#[test]
fn each_code_has_a_fixture_and_a_row_in_the_manual() {
    let declared = include_str!("../../src/code.rs").lines();
    let declared: BTreeSet<_> =
        declared.filter_map(|line| line.split_once(" = \"")?.1.strip_suffix("\",")).collect();
    let paths = fixtures("fail");
    let shown = paths.iter().filter_map(|path| path.file_name()?.to_str()?.split('.').next());
    assert_eq!(shown.collect::<BTreeSet<_>>(), declared);
    let manual = include_str!("../../../docs/lint.md");
    for code in declared {
        assert!(manual.contains(&format!("\n| `{code}` |")), "docs/lint.md lacks `{code}`");
    }
}

#[test]
fn a_declared_hole_is_counted_and_listed_but_is_no_finding() {
    let run = lint(&toy(&[]), &["--holes", "--deny-warnings"]);
    let hole = "there is no wide arithmetic (2 instructions, such as `s64 = G_ADD s64, s64`)";
    assert_eq!(run.succeeds(), format!("tables.toml:6: {hole}\n"));
    assert!(run.stderr.ends_with(", 1 deliberate hole\n0 errors, 0 warnings\n"), "{}", run.stderr);
    assert_eq!(lint(&toy(&[]), &[]).succeeds(), "");
}

#[test]
fn the_declared_universe_is_covered_without_any_signature() {
    let sandbox = toy(&[]);
    sandbox.edit("tables.toml", "{ unsupported", "{ types = [[\"s64\"]], unsupported");
    assert_eq!(codes(&sandbox), [""; 0]);
    sandbox.edit("machine.td", "[s16, s32, s64]", "[s16, s32, s64, v2s32]");
    lint(&sandbox, &[]).fails_with(&["no legality step covers this `G_ADD`: <2 x s32> = G_ADD"]);
    // An opcode's own signature takes the prelude's place.
    sandbox.write("own.td", "def : Signature<[G_ADD, G_MUL], [[s16, s32]]>;");
    lint(&sandbox, &[]).succeeds();
}

#[test]
fn the_names_in_the_default_signatures_are_free_for_the_target() {
    assert_eq!(codes(&toy(&[("a.td", "def Scalar; def IntegerShaped;")])), [""; 0]);
}

#[test]
fn a_loop_that_asks_about_its_instruction_is_tried_on_each() {
    let picks = r#"
        def int_pick : Intrinsic<[type0], [type0, type1], [IntrNoMem]>;
        def : Signature<[int_pick], [[s32], [s16, s32]]>;
        def Each : Function<(ins values:$all), (do (require (is SUBJECT, s16), "long"), $all)>;
        def Looped : Placement<Shared> { let Loop = Each; }
        def Place : BankRule { let Defs = [Lane]; let Uses = [Looped, Lane]; }
        def PickBanks : BankRules { let Intrinsics = [int_pick]; let Rules = [Place]; }
        def Pick : Selection<(int_pick $a, $b), (V_ADD $a, $b)>;"#;
    // The looped value is always long, and the other input is in half of the instructions.
    for (subject, refused) in [("(type_at 1)", "long (2 instr"), ("(at $all, 0)", "long (4 instr")]
    {
        let run = lint(&toy(&[("a.td", &picks.replace("SUBJECT", subject))]), &["--holes"]);
        assert!(run.succeeds().contains(refused), "{}", run.stdout);
    }
}

/// The codes for two rules that select a `G_MUL` in lanes, each given as its inputs and conditions.
fn codes_of_pair(rules: [(&str, &str); 2], more: &str) -> Vec<String> {
    let rule = |(name, (inputs, when))| {
        format!(
            "let When = [{when}]<dag> in
             def {name} : Selection<(Lane (G_MUL {inputs})), (V_MUL $a, $a)>;"
        )
    };
    let rules: String = ["A", "B"].into_iter().zip(rules).map(rule).collect();
    codes(&toy(&[("a.td", &(rules + more))]))
}

#[test]
fn rules_overlap_only_if_one_instruction_may_match_both() {
    const SCALED: &str = "$a, (G_CONSTANT $n)";
    for apart in [
        [("$a, $a", "(do Dots)"), ("$a, (G_ADD ?, ?)", "(not Dots)")],
        [("(G_ADD $a, ?), 2", ""), ("(G_ADD $a, ?), 3", "")],
        [("(G_ADD $a, ?), (G_ADD ?, ?)", ""), ("(G_MUL $a, ?), ?", "")],
        [("(G_ADD $a, ?), (G_CONSTANT $n)", "(lt $n, 4)"), ("(G_ADD $a, ?), 4", "")],
        [("$a, $a", "(leading_zeros $a, 8)"), ("$a, $a", "(not (leading_zeros $a, 8))")],
    ] {
        assert_eq!(codes_of_pair(apart, ""), [""; 0], "{apart:?}");
    }
    for overlapping in [
        // Both inputs may be constants, and a product matches both ways round.
        [("$a, 2", ""), ("$a, 3", "")],
        [(SCALED, "(le $n, 4)"), (SCALED, "(ge $n, 4)")],
        [("$a, $a", "(leading_zeros $a, 8)"), ("$a, $a", "(sign_bits $a, 8)")],
        [("$a, $a", ""), ("$a, $a", "")],
    ] {
        let found = codes_of_pair(overlapping, "");
        assert!(found.contains(&"overlap".to_owned()), "{overlapping:?}: {found:?}");
    }
}

#[test]
fn a_group_or_an_earlier_rule_settles_an_overlap() {
    let pair = [("$a, 2", ""), ("$a, 3", "")];
    assert_eq!(codes_of_pair(pair, "def Both : RuleGroup<[B, A]>;"), [""; 0]);
    let both = "def Six : Selection<(Lane (G_MUL 2:$a, 3)), (V_MUL $a, $a)>;";
    assert_eq!(codes_of_pair(pair, both), [""; 0]);
}

#[test]
fn several_rules_together_may_shadow_another() {
    let halves = [("$a, ?", "(do Dots)"), ("$a, ?", "(not Dots)")];
    assert_eq!(codes_of_pair(halves, ""), ["shadowed"]);
}

#[test]
fn a_rule_may_ask_for_a_feature_before_it_builds_what_needs_that() {
    for (requires, body) in [
        ("Dots", "(V_DOT $a, $a)"),
        ("", "(choose Dots, (V_DOT $a, $a), (V_MUL $a, $a))"),
        ("", "(do (require Dots, \"it needs dots\"), (V_DOT $a, $a))"),
    ] {
        let rule = format!(
            "let Requires = [{requires}]<SubtargetFeature> in
             def Square : Selection<(Lane (G_MUL $a, $a)), {body}>;"
        );
        assert_eq!(codes(&toy(&[("a.td", &rule)])), [""; 0], "{body}");
    }
}

#[test]
fn a_bank_table_must_not_be_on_where_its_intrinsic_does_not_exist() {
    let sandbox = toy(&[]);
    sandbox.edit("tables.toml", "requires = [\"Dots\"]\n", "# (nothing)\n");
    lint(&sandbox, &[]).fails_with(&["`DotBanks` is on where `llvm.dot` does not exist", "small"]);
    sandbox.edit("tables.toml", "# (nothing)", "where_available = true");
    lint(&sandbox, &["--deny-warnings"]).succeeds();
}

/// One table for the MFMAs of all processors, with a row for those before gfx90a.
#[test]
fn the_mfmas_of_later_processors_cannot_share_a_row_that_is_for_earlier_ones() {
    let sandbox = Sandbox::copy_of(&["td"]);
    let table = r#"[BankRules.EarlyMfmaBanks]
        intrinsics = ["int_amdgcn_mfma_f32_4x4x1f32", "int_amdgcn_mfma_f64_4x4x4f64"]
        where_available = true
        before = ["MfmaBanks"]
        rules = [{ when = ["(not Gfx90aInsts)"], defs = ["Agpr"], uses = ["Vgpr", "Vgpr", "Agpr"] }]"#;
    sandbox.write("td/amdgpu/banks/early.toml", table);
    sandbox.run(&["lint"]).fails_with(&[
        "rule 1 of EarlyMfmaBanks is on only where `llvm.amdgcn.mfma.f64.4x4x4f64` does not exist",
        "gfx908",
        "\n1 error, 0 warnings\n",
    ]);
}

#[test]
fn json_holds_the_places_the_processors_and_the_witness() {
    let sandbox = failing("selection-gap.toml");
    let run = lint(&sandbox, &["--format=json"]);
    let report: Value = serde_json::from_str(run.fails_with(&[])).unwrap();
    assert_eq!(run.stderr, "");
    let finding = &report["findings"][0];
    assert_eq!([&finding["code"], &finding["severity"]], ["selection-gap", "error"]);
    assert_eq!(finding["processors"], json!([{ "cpu": "small", "mattr": "" }]));
    assert_eq!(finding["spans"][0]["file"], "selection-gap.toml");
    assert_eq!(finding["spans"][0]["line"], 9);
    assert_eq!(finding["witness"]["cpu"], "small");
    assert!(finding["witness"]["mir"].as_str().unwrap().contains(":lane(s32) = G_SUB "));
    assert_eq!([&report["version"], &report["summary"]["processors"]], [1, 2]);
    assert_eq!(report["holes"].as_array().unwrap().len(), 2);
}

#[test]
fn descriptions_that_cannot_be_read_are_reported_in_the_chosen_format() {
    let report = report(&failing("unbound-name.td"));
    assert_eq!(report["findings"][0]["code"], "unbound-name");
    assert_eq!(report["summary"], Value::Null);
    let run = lint(&failing("language.td"), &["--format=github"]);
    assert!(run.fails_with(&[]).starts_with("::error file=language.td,line=1,"), "{}", run.stdout);
}

#[test]
fn a_name_cannot_end_an_annotation_or_start_another() {
    let rule = r#"def "100%\n::error::x" : Expansion<(G_MUL $a, 1), (do $a)>;"#;
    let run = lint(&toy(&[("a,b.td", rule)]), &["--format=github", "--holes"]);
    let lines: Vec<_> = run.succeeds().lines().collect();
    let [warning, hole] = lines[..] else { panic!("{lines:?}") };
    assert!(warning.starts_with("::warning file=a%2Cb.td,line=1,endLine=1,col=1,"), "{warning}");
    let message = "title=unused-rule::no step, bank rule or copy tries `100%25%0A::error::x`";
    assert!(warning.ends_with(message), "{warning}");
    assert!(hole.starts_with("::notice file=tables.toml,line=6,"), "{hole}");
}

#[test]
fn witnesses_go_to_files_that_the_findings_name() {
    let sandbox = failing("selection-gap.toml");
    lint(&sandbox, &["--witnesses", "shown"])
        .fails_with(&["compile shown/selection-gap-1.mir with `--mcpu small`"]);
    let mir = report(&sandbox)["findings"][0]["witness"]["mir"].as_str().unwrap().to_owned();
    let file = sandbox.read("shown/selection-gap-1.mir");
    assert!(file.starts_with("# no selection rule covers") && file.ends_with(&mir), "{file}");
    lint(&sandbox, &["--witnesses", "rules.td"]).fails_with(&["cannot create `rules.td`"]);
}

#[test]
fn a_warning_fails_only_if_warnings_are_denied() {
    let sandbox = failing("unused-matcher.td");
    lint(&sandbox, &[]).succeeds();
    let run = sandbox.run(&["generate", "target.toml"]);
    run.succeeds();
    assert!(run.stderr.contains("warning[unused-matcher]"), "{}", run.stderr);
    lint(&sandbox, &["--deny-warnings"]).fails_with(&["0 errors, 1 warning\n"]);
}

#[test]
fn a_spare_row_or_rule_may_be_idle_but_not_shadowed() {
    let sandbox = failing("never-applies.toml");
    sandbox.edit("never-applies.toml", "{ legal_for", "{ is_spare = true, legal_for");
    sandbox.edit("never-applies.toml", "body =", "is_spare = true\nbody =");
    assert_eq!(codes(&sandbox), [""; 0]);
    let sandbox = failing("shadowed.toml");
    sandbox.edit("shadowed.toml", "{ legal_for", "{ is_spare = true, legal_for");
    assert_eq!(codes(&sandbox), ["shadowed"]);
}

#[test]
fn a_long_report_is_cut_short_unless_all_is_asked_for() {
    let unused: String =
        (0..23).map(|n| format!("def F{n} : Function<(ins), (add {n}, 1)>;\n")).collect();
    let sandbox = toy(&[("a.td", &unused)]);
    let [short, whole] = [&[][..], &["--all"]].map(|flags| lint(&sandbox, flags).stderr);
    assert_eq!([&short, &whole].map(|text| text.matches("warning[").count()), [20, 23]);
    assert!(short.contains("3 more findings not shown"), "{short}");
}

#[test]
fn generate_writes_tables_with_gaps_only_when_told_to_and_never_checks_them_in() {
    let sandbox = failing("bank-gap.toml");
    let generate = |flags: &[&str]| sandbox.run(&[&["generate", "target.toml"], flags].concat());
    generate(&[]).fails_with(&["error[bank-gap]", "nothing is written", "--allow-gaps"]);
    assert!(!sandbox.path("out").exists());
    let allowed = generate(&["--allow-gaps"]);
    allowed.succeeds();
    assert!(allowed.stderr.contains("warning[bank-gap]"), "{}", allowed.stderr);
    assert!(sandbox.read("out/legality.rs").contains("G_SUB"));
    generate(&["--check"]).fails_with(&["error[bank-gap]"]);
    generate(&["--check", "--allow-gaps"]).fails_with(&["cannot be used with"]);
}

#[test]
fn allowing_gaps_allows_no_other_error() {
    for name in ["endless-rules.toml", "overlap.td", "unavailable.td"] {
        let sandbox = failing(name);
        sandbox
            .run(&["generate", "target.toml", "--allow-gaps"])
            .fails_with(&["nothing is written"]);
        assert!(!sandbox.path("out").exists());
    }
}
