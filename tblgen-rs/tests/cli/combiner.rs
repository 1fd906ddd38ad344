//! `--gen-global-isel-combiner`.

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox};

const FOLDER: &str = "tests/fixtures/combiner";
const ACTION: &str = "--gen-global-isel-combiner";

fn read(sandbox: &Sandbox, flags: &[&str]) -> Run {
    sandbox.run(&[&[ACTION, "-I", FOLDER, &format!("{FOLDER}/rules.td")], flags].concat())
}

/// A target of just these combines, in the folder `td`.
fn target_of(combines: &str) -> Sandbox {
    let manifest = "format = 1\nname = \"T\"\nsources = [\"*.td\"]\noutput = \"../out\"\n";
    let machine = "include \"prelude/meanings/generic.td\"\ndef G : Generation;\n\
                   def chip : Processor<G>;\ndef : TypeUniverse<[s1, s16, s32, s64]>;\n";
    Sandbox::new(&[("td/target.toml", manifest), ("td/a.td", machine), ("td/b.td", combines)])
}

#[test]
fn each_kind_of_rule_is_written_in_our_form_or_accounted_for() {
    let sandbox = Sandbox::copy_of(&[FOLDER]);
    let expected = |name| sandbox.read(&format!("{FOLDER}/{name}")).replace('\r', "");
    let run = read(&sandbox, &[]);
    assert_eq!(run.succeeds(), expected("expected.td"));
    assert_eq!(run.stderr, expected("expected.stderr"));

    let target = target_of(&run.stdout);
    target.run(&["generate", "td"]).succeeds();
    assert!(target.read("out/combines.rs").contains("\"GI_no_shift_2\""));
}

#[test]
fn combiners_choose_the_rules_and_their_order() {
    let sandbox = Sandbox::copy_of(&[FOLDER]);
    let run = read(&sandbox, &["-combiners=Some,Others"]);
    let order = "[\n  GI_no_shift_1,\n  GI_no_shift_2,\n  GI_twice,\n  GI_xor_back,\n]>;\n";
    assert!(run.succeeds().ends_with(order), "{}", run.stdout);
    assert!(run.stderr.starts_with("read 3 of 4 rules as 4 combines, and skipped 1\n"));
    read(&sandbox, &["--combiners=Other"]).fails_with(&["did you mean `Others`?"]);
    Sandbox::new(&[("in.td", "")])
        .run(&[ACTION, "in.td"])
        .fails_with(&["GICombineRule", "Combine.td"]);
}

#[test]
fn a_malformed_rule_is_located() {
    for (matched, applied, message) in [
        ("(G_FNEG $e, $x)", "(COPY $e, $x)", "nothing that it matches is its root"),
        ("(G_FNEG $d, $x)", "(COPY $d, $y)", "nothing makes `$y`"),
        ("(G_FNEG $d, $x)", "(G_FNEG $t, $x)", "nothing makes `$d`"),
        ("(G_FNEG $d, $x)", "(COPY $d, $d)", "nothing makes `$d`"),
        ("(G_FNEG $d, $x)", "(G_FNEG $d, $t), (G_FNEG $t, $d)", "is made from itself"),
        ("(G_FNEG $d, $x), (G_FNEG $x, $d)", "(COPY $d, $x)", "is made from itself"),
        ("(G_FNEG $d, $x), (G_FNEG $y, $x)", "(COPY $d, $x)", "its root does not lead to"),
        ("(G_FNEG $d, $x), (G_FNEG $d, $y)", "(COPY $d, $x)", "two instructions make `$d`"),
        ("(G_FNEG $d, [1])", "(COPY $d, 0)", "an operand must be"),
        ("(G_ICMP $d, 99, $x, $y)", "(COPY $d, 0)", "99 is not a predicate"),
        ("7", "(COPY $d, 0)", "a pattern must be a dag"),
    ] {
        let sandbox = Sandbox::copy_of(&[FOLDER]);
        let rule = format!("def bad : GICombineRule<(match {matched}), (apply {applied})>;");
        sandbox.write(format!("{FOLDER}/rules.td"), format!("include \"classes.td\"\n{rule}"));
        assert_eq!(read(&sandbox, &[]).fails_with(&["in `bad`", message, "rules.td:2:5"]), "");
    }
}

#[test]
#[ignore = "needs llvm-22-dev"]
fn llvms_own_combines_are_read_and_pass_the_lint() {
    let includes =
        "include \"llvm/Target/Target.td\"\ninclude \"llvm/Target/GlobalISel/Combine.td\"";
    let sandbox = Sandbox::new(&[("in.td", includes)]);
    let run = sandbox.run(&[ACTION, "-I/usr/include/llvm-22", "--combiners=all_combines", "in.td"]);
    assert!(run.succeeds().contains("(G_FNEG (G_FNEG $src)),\n    (do $src)>"), "{}", run.stdout);
    assert!(run.stdout.matches(": Combine<").count() >= 30, "{}", run.stderr);
    assert!(!run.stderr.contains("is refused"), "{}", run.stderr);
    target_of(&run.stdout).run(&["generate", "td"]).succeeds();
}
