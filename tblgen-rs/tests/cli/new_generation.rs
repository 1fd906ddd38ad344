//! `new-generation`, and what the lint says as its file is edited.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

const WREN: &str = "tests/targets/wren";
const THIRD: &str = "tests/targets/wren/third.toml";

fn new_in_wren(sandbox: &Sandbox, name: &str, extends: &str, processors: &[&str]) -> Run {
    let mut args = vec!["new-generation", name, WREN, "--extends", extends];
    args.extend(processors.iter().flat_map(|processor| ["--processor", processor]));
    sandbox.run(&args)
}

fn wren_with_third() -> Sandbox {
    let sandbox = Sandbox::copy_of(&[WREN]);
    new_in_wren(&sandbox, "Third", "Second", &["wren3"]).succeeds();
    sandbox
}

/// Each finding as its processors, its code and the first name in its message.
fn owed(sandbox: &Sandbox, manifest: &str) -> Vec<String> {
    let run = sandbox.run(&["lint", manifest, "--format", "json"]);
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let line = |finding: &Value| {
        let processors = finding["processors"].as_array().unwrap().iter();
        let mut words: Vec<_> = processors.map(|each| each["cpu"].as_str().unwrap()).collect();
        words.dedup();
        words.push(finding["code"].as_str().unwrap());
        words.extend(finding["message"].as_str().unwrap().split('`').nth(1));
        words.join(" ")
    };
    let mut lines: Vec<_> = report["findings"].as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

#[test]
fn it_writes_one_file_that_lints_clean_and_copies_the_latest_processor() {
    let sandbox = Sandbox::copy_of(&[WREN]);
    let frugal = "[Processor.wren10]\ngeneration = \"Second\"\nremoves = [\"Multiplier\"]\n";
    sandbox.write(format!("{WREN}/frugal.toml"), frugal);
    let before = sandbox.files("");
    let run = new_in_wren(&sandbox, "Third", "Second", &["wren3", "wren3-lite"]);
    run.succeeds();
    assert!(run.stderr.contains("the features of wren10"), "{}", run.stderr);
    let mut after = sandbox.files("");
    let text = after.remove(THIRD).unwrap();
    assert_eq!(after, before);
    assert_eq!(text.matches("removes = [\"Multiplier\"]").count(), 2, "{text}");
    assert_eq!(owed(&sandbox, WREN), [""; 0]);
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let sandbox = wren_with_third();
    let renamed = "[Processor.Other]\nname = \"wren5\"\ngeneration = \"First\"\n";
    sandbox.write(format!("{WREN}/other.toml"), renamed);
    let before = sandbox.files("");
    for (name, extends, processors, said) in [
        ("THIRD", "Second", &["wren4"][..], "third.toml` exists already"),
        ("Tables", "Second", &["wren4"], "tables.toml` exists already"),
        ("Third", "Second", &["wren4"], "the name `Third` is taken"),
        ("G_ADD", "Second", &["wren4"], "the name `G_ADD` is taken"),
        ("Fourth", "Second", &["wren2"], "the name `wren2` is taken"),
        ("Fourth", "Second", &["wren5"], "the name `wren5` is taken"),
        ("Fourth", "Second", &["wren4", "wren4"], "`wren4` is given twice"),
        ("../Up", "Second", &["wren4"], "cannot be the name of a generation"),
        ("Fourth", "Second", &["a]\n[b"], "cannot be the name of a processor"),
        ("Fourth", "Secnod", &["wren4"], "did you mean `Second`?"),
        ("Fourth", "wren2", &["wren4"], "a processor of the generation `Second`"),
        ("Fourth", "Second", &[], "--processor"),
    ] {
        new_in_wren(&sandbox, name, extends, processors).fails_with(&[said]);
    }
    assert_eq!(sandbox.files(""), before);
}

#[test]
fn it_says_if_the_manifest_does_not_read_the_file() {
    let sandbox = Sandbox::copy_of(&[WREN]);
    let listed = r#""processors.toml", "tables.toml""#;
    sandbox.edit(&format!("{WREN}/target.toml"), r#""*.toml""#, listed);
    let run = new_in_wren(&sandbox, "Third", "Second", &["wren3"]);
    run.succeeds();
    assert!(run.stderr.contains(r#"add "third.toml" to `sources`"#), "{}", run.stderr);
}

#[test]
fn a_file_that_would_break_the_target_is_not_kept() {
    let sandbox = Sandbox::copy_of(&[WREN]);
    let bare = r#"let Requires = [LongAdd] in def Wide : SubtargetFeature<"wide", "Wide.">;
                  let Adds = [Wide] in def Bare : Generation;"#;
    sandbox.write(format!("{WREN}/bare.td"), bare);
    let run = new_in_wren(&sandbox, "Third", "Bare", &["wren3"]);
    run.fails_with(&["`wren3` has `Wide` but not `LongAdd`", "not kept"]);
    assert!(!sandbox.path(THIRD).exists());
}

#[test]
fn the_lint_leads_from_a_new_feature_to_its_last_rule() {
    let sandbox = wren_with_third();
    // The file's own example of a feature.
    for line in ["[SubtargetFeature", "name =", "desc ="] {
        sandbox.edit(THIRD, &format!("# {line}"), line);
    }
    sandbox.edit(THIRD, "adds = []", r#"adds = ["ThirdInsts"]"#);
    assert_eq!(owed(&sandbox, WREN), ["unused-feature ThirdInsts"]);

    let mut rules = String::new();
    for (more, left) in [
        (
            "let Requires = [ThirdInsts] in def int_swap : Intrinsic<[type0], [type0], [IntrNoMem]>;",
            &["wren3 no-signature llvm.swap"][..],
        ),
        ("def : Signature<[int_swap], [[s16]]>;", &["wren3 bank-gap llvm.swap"]),
        (
            "let Defs = [General], Uses = [General] in def InWords : BankRule;
             let Intrinsics = [int_swap], Rules = [InWords], WhereAvailable = true in
               def SwapBanks : BankRules;",
            &["wren3 selection-gap llvm.swap"],
        ),
        (
            "let Requires = [ThirdInsts] in def SWAP : Op<(outs Word:$dst), (ins Word:$a)>;
             def Swap : IntrinsicSelection<(int_swap $a), (SWAP $a)>;",
            &[],
        ),
    ] {
        rules += more;
        sandbox.write(format!("{WREN}/swap.td"), &rules);
        assert_eq!(owed(&sandbox, WREN), left, "{more}");
    }
}

#[test]
fn what_a_loop_owes_is_shown_once_and_no_gap_hides_it() {
    let sandbox = wren_with_third();
    sandbox.edit(THIRD, "removes = []", r#"removes = ["Multiplier"]"#);
    assert_eq!(owed(&sandbox, WREN), [""; 0], "a hole refuses the multiplies");
    sandbox.edit(&format!("{WREN}/tables.toml"), r#", requires = ["Multiplier"]"#, "");
    let intrinsics = "foreach n = 1...3 in def int_op#n : Intrinsic<[type0], [], [IntrNoMem]>;";
    sandbox.write(format!("{WREN}/more.td"), intrinsics);
    let lint = |flags: &[&str]| sandbox.run(&[&["lint", WREN], flags].concat());
    lint(&[]).fails_with(&["processors: wren1, wren3", "2 more findings like it", "`llvm.op3`"]);
    let shown =
        [&[][..], &["--all"]].map(|flags| lint(flags).stderr.matches("[no-signature]").count());
    assert_eq!(shown, [1, 3]);
}

#[test]
fn each_change_to_a_gfx_generation_is_owed_just_its_own_rules() {
    let sandbox = Sandbox::copy_of(&["td"]);
    let file = |name: &str| format!("td/amdgpu/generations/{}.toml", name.to_lowercase());
    let create = |name, extends, processor| {
        sandbox
            .run(&["new-generation", name, "--extends", extends, "--processor", processor])
            .succeeds();
    };
    create("Next", "GFX11", "gfx1190");
    assert!(sandbox.read(&file("Next")).contains(r#"features = ["RealTrue16", "#));
    create("GFX13", "GFX12", "gfx1300");
    let fresh = sandbox.read(&file("GFX13"));
    for (n, list, features) in [
        (1, "removes", r#""ScalarMulU64""#),
        (2, "removes", r#""Dot8Insts""#),
        (3, "removes", r#""Wmma128b", "SwmmacInsts", "WmmaInsts""#),
        (4, "removes", r#""ScalarAddU64""#),
        (5, "adds", r#""PackedFp32", "Dot1Insts""#),
    ] {
        let text =
            fresh.replace("GFX13", &format!("X{n}")).replace("gfx1300", &format!("gfx130{n}"));
        let changed = text.replacen(&format!("{list} = []"), &format!("{list} = [{features}]"), 1);
        sandbox.write(file(&format!("X{n}")), changed);
    }
    assert_eq!(
        owed(&sandbox, "td/amdgpu"),
        [
            "gfx1302 selection-gap llvm.amdgcn.sdot4",
            "gfx1302 selection-gap llvm.amdgcn.sdot8",
            "gfx1304 illegal-result MulByMinusOne",
        ]
    );

    sandbox.edit(&file("GFX13"), "removes = []", r#"removes = ["Wmma128b"]"#);
    let run = sandbox.run(&["lint"]);
    run.fails_with(&["`gfx1300` has `SwmmacInsts` but not `Wmma128b`", "\n1 error,"]);
}
