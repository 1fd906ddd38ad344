//! `tblgen-rs prove`.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::sandbox::{Run, Sandbox, TBLGEN, workspace};

const MANIFEST: &str =
    "format = 1\nname = \"Toy\"\nsources = [\"toy.td\", \"rules.td\"]\noutput = \"out\"\n";

fn fixture(name: &str) -> String {
    let path = workspace().join("tests/fixtures/prove").join(name);
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn toy(rules: &str) -> Sandbox {
    Sandbox::new(&[("target.toml", MANIFEST), ("toy.td", &fixture("toy.td")), ("rules.td", rules)])
}

fn prove(sandbox: &Sandbox, args: &[&str]) -> Run {
    sandbox.run(&[&["prove", "target.toml", "--cache", "cache"], args].concat())
}

fn rules(sandbox: &Sandbox, args: &[&str]) -> Vec<Value> {
    let run = prove(sandbox, &[args, &["--format", "json"]].concat());
    serde_json::from_str::<Value>(run.succeeds()).unwrap()["rules"].as_array().unwrap().clone()
}

fn names(rules: &[Value], test: impl Fn(&Value) -> bool) -> Vec<&str> {
    rules.iter().filter(|rule| test(rule)).map(|rule| rule["rule"].as_str().unwrap()).collect()
}

/// A right rule that only a solver with much effort could prove.
const HARD: &str = "def Hard : Early<(s64 (G_MUL $a, $b)),
    (G_ADD (G_MUL (G_AND $a, $b), (G_OR $a, $b)),
           (G_MUL (G_AND $a, (G_XOR $a, $b)), (G_AND $b, (G_XOR $a, $b))))>;";

#[test]
fn without_z3_it_says_how_to_get_it() {
    let run = prove(&toy(""), &["--z3", "no/such/z3"]);
    run.fails_with(&[]);
    let expected = "error: proofs need the solver z3, and `no/such/z3` is not found\n |\n \
                    = help: install it, as with `apt install z3`, or give its path with `--z3`\n";
    assert_eq!(run.stderr, expected);
}

#[test]
fn a_program_that_is_not_z3_is_refused() {
    prove(&toy(""), &["--z3", TBLGEN]).fails_with(&["it does not answer as z3 does"]);
}

#[test]
fn limits_must_be_positive() {
    prove(&toy(""), &["--timeout", "0"]).fails_with(&["expected a positive number"]);
    prove(&toy(""), &["--effort", "0"]).fails_with(&["--effort"]);
}

#[test]
#[ignore = "needs z3"]
fn right_rules_are_proved_and_counted_as_written() {
    let run = prove(&toy(&fixture("right.td")), &["--list"]);
    assert_eq!(run.succeeds(), fixture("right.stdout"));
    assert_eq!(run.stderr, "");
}

#[test]
#[ignore = "needs z3"]
fn each_planted_fault_gets_its_whole_message() {
    let folder = fs::read_dir(workspace().join("tests/fixtures/prove/fail")).unwrap();
    let files = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let stems: Vec<_> =
        files.filter_map(|file| Some(file.strip_suffix(".td")?.to_owned())).collect();
    assert!(!stems.is_empty());
    for stem in stems {
        let run = prove(&toy(&fixture(&format!("fail/{stem}.td"))), &[]);
        run.fails_with(&[]);
        assert_eq!(run.stderr, fixture(&format!("fail/{stem}.stderr")), "{stem}");
    }
}

#[test]
#[ignore = "needs z3"]
fn a_rule_that_relies_on_an_earlier_one_is_refuted_without_it() {
    let sandbox = toy(&fixture("right.td"));
    prove(&sandbox, &[]).succeeds();
    sandbox.edit("rules.td", "(gt $c, 127)", "(gt $c, 128)");
    prove(&sandbox, &[]).fails_with(&["`AddSmall` does not compute", "G_CONSTANT 128"]);
}

#[test]
#[ignore = "needs z3"]
fn a_rule_beyond_the_solver_is_tested_and_may_be_refuted_so() {
    let sandbox = toy(HARD);
    let hard = &rules(&sandbox, &["--effort", "1000"])[0];
    assert_eq!(hard["status"], "unknown");
    assert_eq!(hard["reason"], "the solver reached its limit of effort");
    assert!(hard["tests"].as_u64().unwrap() > 100);
    sandbox.edit("rules.td", "(G_OR $a", "(G_XOR $a");
    prove(&sandbox, &["--effort", "1000"]).fails_with(&["`Hard` does not compute"]);
}

#[test]
#[ignore = "needs z3"]
fn a_time_out_is_no_proof_and_is_not_cached() {
    let sandbox = toy(HARD);
    for _ in 0..2 {
        let hard = &rules(&sandbox, &["--effort", "4000000000", "--timeout", "0.2"])[0];
        assert_eq!(hard["status"], "unknown");
        assert_eq!(hard["reason"], "z3 timed out after 0.2 s");
        assert_eq!(hard["cached"], false);
    }
}

#[test]
#[ignore = "needs z3"]
fn only_what_has_changed_is_proved_again() {
    let sandbox = toy(&fixture("right.td"));
    let fresh =
        |args: &[&str]| names(&rules(&sandbox, args), |rule| rule["cached"] == false).join(" ");
    let all = fresh(&[]);
    assert_eq!(fresh(&[]), "");
    sandbox.edit("rules.td", "(s32 31)", "(s32 63)");
    assert_eq!(fresh(&[]), "MaskedAmount");
    sandbox.edit("toy.td", "(bvadd $base, $offset)", "(bvsub $base, (sub 0, $offset))");
    assert_eq!(fresh(&[]), "Store");
    assert_eq!(fresh(&["--max-width", "32"]), all);
    sandbox.write("cache/verdicts.json", "{ damaged");
    assert_eq!(fresh(&[]), all);
}

#[test]
#[ignore = "needs z3"]
fn filters_pick_rules_by_name_file_and_class() {
    let sandbox = toy(&fixture("right.td"));
    let picked = |args: &[&str]| names(&rules(&sandbox, args), |_| true).join(" ");
    assert_eq!(picked(&["--filter", "With*OR", "--filter", "oubl"]), "Doubling WithItself_G_OR");
    assert_eq!(picked(&["--filter", "rules.td", "--class", "float"]), "AddOfNegated");
    prove(&sandbox, &["--filter", "[none"]).fails_with(&["no rule matches the filters"]);
}

/// As the simplifier reads the terms, and as z3 does.
#[test]
#[ignore = "needs z3"]
fn the_terms_of_each_primitive_agree_with_the_evaluator() {
    let rules = rules(&toy(&fixture("primitives.td")), &["--audit", "12", "--effort", "40000000"]);
    assert!(rules.len() > 70);
    for rule in rules {
        assert_eq!(rule["reason"], "it was only audited", "{rule}");
        assert!(rule["tests"].as_u64().unwrap() >= 12, "{rule}");
    }
}

#[test]
#[ignore = "needs z3"]
fn nine_in_ten_of_the_projects_integer_rules_are_proved_and_none_is_refuted() {
    let args = ["prove", "--no-cache", "--class", "integer", "--format", "json"];
    let run = Run::of(Command::new(TBLGEN).args(args).current_dir(workspace()));
    let report: Value = serde_json::from_str(run.succeeds()).unwrap();
    for way in ["as_written", "as_expanded"] {
        let counts = report[way]["integer"].as_object().unwrap();
        let all: u64 = counts.values().map(|count| count.as_u64().unwrap()).sum();
        assert!(counts["proved"].as_u64().unwrap() * 10 >= all * 9, "{way}: {counts:?}");
    }
}

#[test]
#[ignore = "needs z3"]
fn a_class_that_has_no_rule_is_an_error() {
    let sandbox = toy(HARD);
    prove(&sandbox, &["--class=wave"]).fails_with(&["no rule is of the class `wave`"]);
    prove(&sandbox, &["--class=wave", "--class=float", "--filter=Hard"])
        .fails_with(&["no rule of the class `wave` or `float` matches the filters"]);
}

#[test]
#[ignore = "needs z3"]
fn the_json_has_a_version_and_the_manual_gives_each_key() {
    let run = prove(&toy(&fixture("fail/immediate.td")), &["--format=json"]);
    let report: Value = serde_json::from_str(run.fails_with(&[])).unwrap();
    assert_eq!(report["version"], 1);
    let page = fs::read_to_string(workspace().join("docs/prove.md")).unwrap();
    let table = page.split("## ").find(|section| section.starts_with("JSON")).unwrap();
    let rule = &report["rules"][0];
    for object in [&report, rule, &rule["counterexample"], &report["as_written"]["integer"]] {
        for key in object.as_object().unwrap().keys() {
            assert!(table.replace("[]", "").contains(&format!("`{key}`")), "{key}");
        }
    }
}
