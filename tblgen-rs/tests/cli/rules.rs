//! Rules from descriptions to tables: their order, their errors, and the tables' answers.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use similar::{ChangeTag, TextDiff};

use crate::sandbox::{Run, Sandbox, rustc_with_runtime, workspace};

const MANIFEST: &str =
    "format = 1\nname = \"Toy\"\nsources = [\"toy.td\", \"rules/*\"]\noutput = \"out\"\n";

/// The toy target with these files of rules.
fn toy(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(&[("target.toml", MANIFEST)]);
    sandbox.write("toy.td", include_str!("../../../tests/fixtures/rules/toy.td"));
    for (name, text) in files {
        sandbox.write(format!("rules/{name}"), text);
    }
    sandbox
}

fn generate(sandbox: &Sandbox) -> Run {
    sandbox.run(&["generate", "target.toml"])
}

/// The names of the items that the generated `module` refers to, in order.
fn references(files: &[(&str, &str)], module: &str) -> Vec<String> {
    let sandbox = toy(files);
    generate(&sandbox).succeeds();
    let text = sandbox.read(&format!("out/{module}.rs")).replace("&expansions::", "&");
    let names = text.split('&').filter_map(|rest| rest.split([',', ']']).next());
    let is_item = |name: &&str| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    names.filter(is_item).filter(|&name| name != "FOLD").map(str::to_owned).collect()
}

fn combine_order(rules: &str) -> Vec<String> {
    let class = "class C<dag pattern> : Combine<[PreLegalizer], pattern, (do $a)>;";
    references(&[("a.td", &format!("{class}\n{rules}"))], "combines")
}

#[test]
fn each_failing_description_gets_its_whole_message() {
    let folder = workspace().join("tests/fixtures/rules/fail");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let descriptions: Vec<_> = paths.filter(|path| path.extension().unwrap() != "stderr").collect();
    assert!(!descriptions.is_empty());
    for path in descriptions {
        let name = path.file_name().unwrap().to_str().unwrap();
        let sandbox = toy(&[(name, &fs::read_to_string(&path).unwrap())]);
        let run = generate(&sandbox);
        run.fails_with(&[]);
        let expected = fs::read_to_string(path.with_extension("stderr")).unwrap();
        assert_eq!(run.stderr.replace('\\', "/"), expected.replace("\r\n", "\n"), "{name}");
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn a_placement_or_a_merge_needs_the_right_bank_and_function() {
    let rules = r#"def Single : Function<(ins value:$x), (do $x)>;
        def Anywhere : Placement<Gpr>;
        def Merge : LaneMerge<Gpr, Single>;
        def Rule0 : BankRule { let Defs = [Gpr]; let Uses = [Anywhere]; }
        def AddBanks : BankRules { let Opcodes = [G_ADD]; let Rules = [Rule0]; }"#;
    generate(&toy(&[("a.td", rules)])).fails_with(&[
        "`Gpr` is not uniform",
        "`Gpr` is not a bank of lane masks",
        "`Single` is not a function that takes two values and yields one",
    ]);
}

/// A class of instructions with one result, and one of them that has an optional input.
const FORMS: &str = "class Form<dag inputs> : Instruction {
      let OutOperandList = (outs Gpr32:$dst);
      let InOperandList = inputs;
    }
    def OLD : Form<(ins Gpr32:$a, optional:$clamp)>;";

#[test]
fn a_form_must_be_able_to_stand_for_the_one_that_it_replaces() {
    let replacing = |form: &str| {
        generate(&toy(&[("a.td", &format!("{FORMS} let Replaces = OLD in def NEW : {form};"))]))
    };
    replacing("Form<(ins optional:$modifiers, Gpr32:$a)>").succeeds();
    for (form, message) in [
        ("Instruction", "`NEW` and `OLD` differ in their results"),
        ("Form<(ins Gpr32:$a, imm:$b)>", "`NEW` needs `$b`, which `OLD` lacks"),
        ("Form<(ins)>", "`OLD` needs `$a`, which `NEW` lacks"),
        ("Form<(ins imm:$a)>", "`$a` is a register in `OLD`, but an immediate in `NEW`"),
        ("Form<(ins Gpr32:$a, Gpr32:$a)>", "input 2 of `NEW` needs a name of its own"),
        ("Form<(ins Gpr32:$a, optional)>", "input 2 of `NEW` needs a name of its own"),
    ] {
        replacing(form).fails_with(&[message]);
    }
}

#[test]
fn a_chain_of_forms_is_short_and_has_an_end() {
    let chain = |last: u32| {
        let forms = format!(
            r##"def I1 : Instruction;
            foreach i = 2...{last} in
              let Replaces = !cast<Instruction>("I"#!sub(i, 1)) in def I#i : Instruction;"##
        );
        generate(&toy(&[("a.td", &forms)]))
    };
    chain(16).succeeds();
    chain(17).fails_with(&["more than 16 instructions replace each other in a row"]);
    let circle = "def SAME : Instruction { let Replaces = SAME; }";
    generate(&toy(&[("a.td", circle)])).fails_with(&["`SAME` replaces itself"]);
}

#[test]
fn a_tie_joins_one_result_and_one_register() {
    let tying = |ties: &str| {
        let tied = "def TIED : Form<(ins Gpr32:$a, Gpr32:$b, imm:$n)>;";
        generate(&toy(&[("a.td", &format!("{FORMS} let Constraints = {ties:?} in {tied}"))]))
    };
    tying("$dst = $b").succeeds();
    tying("$dst = $n").fails_with(&["`$n` is an immediate, so it cannot be tied"]);
    tying("$dst = $a, $dst = $b").fails_with(&["`$dst = $b` ties an operand a second time"]);
}

#[test]
fn a_rule_may_leave_out_only_optional_inputs() {
    let building = |inputs: &str| {
        let rule = format!("def Negate : Selection<(G_SUB 0, $a), (OLD {inputs})>;");
        generate(&toy(&[("a.td", &format!("{FORMS} {rule}"))]))
    };
    building("$a").succeeds();
    building("$a, 1").succeeds();
    building("").fails_with(&["`OLD` takes at least 1 input, not 0"]);
    building("$a, 1, 2").fails_with(&["`OLD` takes at most 2 inputs, not 3"]);
}

#[test]
fn a_rule_past_a_limit_is_refused() {
    let grown = |times, step| {
        let body = format!("!foldl((do $a), !range({times}), inner, i, {step})");
        generate(&toy(&[("a.td", &format!("def R : Expansion<(G_MUL $a, ?), {body}>;"))]))
    };
    grown(100, "(do inner)").succeeds();
    grown(130, "(do inner)").fails_with(&["nests more than 128 levels deep"]);
    grown(17, "(G_ADD inner, inner)").fails_with(&["more than 65536 parts"]);
    let chain = r##"def F0 : Function<(ins), (add 1, 1)>;
        foreach i = 1...200 in def F#i : Function<(ins), (!cast<Function>("F"#!sub(i, 1)))>;"##;
    generate(&toy(&[("a.td", chain)])).fails_with(&["nests more than 128 levels deep"]);
}

#[test]
fn the_more_specific_rule_goes_first_whatever_its_name() {
    for specific in [
        "C<(G_MUL s32:$a, (G_CONSTANT $n))> { let When = [(gt $n, 1)]; }",
        "C<(G_MUL (G_ZEXT $a), (G_CONSTANT $n))> { let When = [(gt $n, 1)]; }",
        "C<(G_MUL (G_CONSTANT $m), $a)> { let When = [(lt $m, 9), (gt $m, 1)]; }",
        "C<(G_MUL $a, (G_CONSTANT $n))> { let When = [(gt $n, 1)]; let Requires = [Fast]; }",
    ] {
        let general = "C<(G_MUL $a, (G_CONSTANT $n))> { let When = [(gt $n, 1)]; }";
        assert_eq!(combine_order(&format!("def A : {general} def B : {specific}")), ["B", "A"]);
        assert_eq!(combine_order(&format!("def B : {general} def A : {specific}")), ["A", "B"]);
    }
}

#[test]
fn equal_operands_and_a_given_constant_are_more_specific() {
    assert_eq!(combine_order("def A : C<(G_OR $a, $b)>; def B : C<(G_OR $a, $a)>;"), ["B", "A"]);
    let constants = "def A : C<(G_OR $a, (G_CONSTANT $n))>; def B : C<(G_OR $a, 0)>;";
    assert_eq!(combine_order(constants), ["B", "A"]);
}

#[test]
fn a_type_is_more_specific_than_a_set_that_always_holds_it() {
    let order = |condition: &str| {
        let rules = "def A : C<(G_OR Set:$a, ?)>; def B : C<(G_OR s32:$a, ?)>;";
        combine_order(&format!("def Set : TypeSet<{condition}>; {rules}"))
    };
    assert_eq!(order("(le (size_of $type), 32)"), ["B", "A"]);
    assert_eq!(order("(gt (size_of $type), 32)"), ["A", "B"]);
    assert_eq!(order("(not Fast)"), ["A", "B"]);
}

#[test]
fn before_and_groups_overrule_specificity() {
    let specific = "def A : C<(G_MUL s32:$a, ?)>;";
    let before = "def B : C<(G_MUL $a, ?)> { let Before = [A]; }";
    assert_eq!(combine_order(&format!("{specific} {before}")), ["B", "A"]);
    let group = "def B : C<(G_MUL $a, ?)>; def Both : RuleGroup<[B, A]>;";
    assert_eq!(combine_order(&format!("{specific} {group}")), ["B", "A"]);
}

#[test]
fn an_expansion_in_another_file_joins_a_list_just_before_the_rule_that_it_names() {
    let rules = "def Z : Expansion<(G_MUL $a, 1), (do $a)>;
                 def Y : Expansion<(G_MUL $a, 2), (G_ADD $a, $a)>;
                 def X : Expansion<(G_MUL $a, 0), (s32 0)>;";
    let table = "[Legality.L]\nopcodes = [\"G_MUL\"]\nsteps = [{ expand = [\"Z\", \"Y\", \"X\"] }]";
    let joiner = "[Expansion.A]\npattern = \"(G_MUL $a, 3)\"\nbody = \"(do $a)\"\nbefore = [\"Y\"]";
    let files = [("a.td", rules), ("b.toml", table), ("c.toml", joiner)];
    assert_eq!(references(&files, "legality"), ["L", "Z", "A", "Y", "X"]);
}

#[test]
fn the_order_of_definitions_changes_no_table() {
    let rules = [1, 2, 3].map(|n| format!("def R{n} : Selection<(G_MUL $a, {n}), (COPY $a)>;\n"));
    let reversed: String = rules.iter().rev().map(String::as_str).collect();
    let [forwards, backwards] = [rules.concat(), reversed].map(|text| {
        let sandbox = toy(&[("a.td", &text)]);
        generate(&sandbox).succeeds();
        sandbox.files("out")
    });
    assert!(forwards["selection.rs"].contains("// R3, from rules/a.td\n"));
    assert_eq!(forwards, backwards);
}

#[test]
fn a_new_instruction_with_its_pattern_adds_under_50_lines_and_changes_no_others() {
    let sandbox = Sandbox::copy_of(&["td", "generated/src"]);
    let tables = || {
        let mut files = sandbox.files("generated/src");
        files.values_mut().for_each(|text| *text = text.replace("\r\n", "\n"));
        files
    };
    // Each is written as its neighbours are, and comes in the middle of every table.
    let integer = "
        def V_MAXADD_U32_e64 : ThreeWords;
        defm V_MAXADD_U32_e64 : ValuMeans<(bvadd (G_UMAX $a, $b), $c)>;
        def MaxThenAdd : Fused<s32, G_ADD, G_UMAX, V_MAXADD_U32_e64> {
          let Before = [MadOfUnsigned24];
        }";
    let scalar = "
        let Defs = [SCC] in def S_ABSDIFF_I32 : Sop2<ScalarI32>;
        def S_ABSDIFF_I32_Meaning : SopMeaning<S_ABSDIFF_I32, (SpecSettingScc (G_ABS (G_SUB $a, $b)))>;
        def ScalarDistance : Selection<(Sgpr (s32 (G_ABS (G_SUB $a, $b)))), (S_ABSDIFF_I32 $a, $b)>;";
    // This one is three opcodes: the plain one, and two for processors with 16-bit registers.
    let halves = "
        defm V_SUB3_I16 : Vop16<[I16], [I16, I16, I16], HalfSelectExtras>;
        def SubTwice : Selection<(Vgpr (s16 (G_SUB (G_SUB $a, $b), $c))),
                                 (V_SUB3_I16_e64 0, $a, 0, $b, 0, $c, 0)>;";
    let all = ["instructions.rs", "meanings.rs", "selection.rs"];
    for (name, description, files) in [
        ("integer", integer, &all[..]),
        ("scalar", scalar, &all),
        ("halves", halves, &["instructions.rs", "selection.rs"]),
    ] {
        let before = tables();
        sandbox.write(format!("td/amdgpu/zz/{name}.td"), description);
        sandbox.run(&["generate"]).succeeds();
        let after = tables();
        let changed: Vec<_> = after.keys().filter(|&file| before[file] != after[file]).collect();
        assert_eq!(changed, files);
        let diffs = changed.iter().map(|&file| TextDiff::from_lines(&before[file], &after[file]));
        let tags: Vec<_> = diffs
            .flat_map(|diff| diff.iter_all_changes().map(|line| line.tag()).collect::<Vec<_>>())
            .filter(|&tag| tag != ChangeTag::Equal)
            .collect();
        assert!(tags.len() < 50, "the {name} instruction changes {} lines", tags.len());
        assert!(!tags.contains(&ChangeTag::Delete), "{name}");
    }
}

/// Compiles `source` in the sandbox, against the crates compiled there before.
fn rustc(sandbox: &Sandbox, source: &std::path::Path, flags: &str) {
    let mut rustc = rustc_with_runtime();
    rustc.arg(source).args(["--edition=2024", "-Dwarnings", "-L"]).arg(sandbox.path(""));
    Run::of(rustc.args(flags.split(' ')).arg("--out-dir").arg(sandbox.path(""))).succeeds();
}

/// Generates the sandbox's target into `folder`, and runs `main` on the tables.
fn query(sandbox: &Sandbox, manifest: &str, folder: &str, main: &str) -> String {
    sandbox.run(&["generate", "--allow-gaps", manifest]).succeeds();
    let tables = sandbox.path(folder).join("lib.rs");
    rustc(sandbox, &tables, "--crate-type=lib --crate-name=tables");
    sandbox.write("query.rs", main);
    rustc(sandbox, &sandbox.path("query.rs"), "--extern=tables");
    Run::of(&mut Command::new(sandbox.path("query"))).succeeds().to_owned()
}

#[test]
fn changing_one_legality_row_changes_what_the_regenerated_tables_answer() {
    let sandbox = Sandbox::copy_of(&["td"]);
    let main = include_str!("../../../tests/fixtures/rules/legal_multiplies.rs");
    // The tests of the committed tables show that it was legal on gfx12 alone.
    sandbox.edit(
        "td/amdgpu/legality/integer.toml",
        r#"{ legal_for = ["s64"], requires = ["ScalarMulU64"] },"#,
        r#"{ legal_for = ["s64"], requires = ["Gfx90aInsts"] },"#,
    );
    let legal = query(&sandbox, "td/amdgpu/target.toml", "generated/src", main);
    assert!(legal.starts_with("gfx90a\ngfx942\n") && !legal.contains("gfx12"), "{legal}");
}

#[test]
fn keywords_and_quotes_in_names_and_texts_stay_inert_in_the_tables() {
    let rules = r#"
        def "fn" : Hook<boolean, (ins text:$type, value:$self), "*/ `x` [y]\n fn z() {}">;
        def "a\"b */" : Expansion<(G_MUL $match, $b),
          (choose (!cast<Hook>("fn") "\"); //", $b), $match, $b)>;
        def L : Legality {
          let Opcodes = [G_MUL];
        }"#;
    let table = r#"[Legality."mod"]
        opcodes = ["G_MUL"]
        before = ["L"]
        steps = [{ unsupported = "\"\\\n", types = [["s8"]] }, { expand = ['a"b */'] }]"#;
    let main = r#"
        use tblgen_runtime::{FeatureSet, Ty, rules::Query};
        fn main() {
            let (id, features) = (tables::instructions::Opcode::G_MUL.id(), FeatureSet::default());
            let answer = tables::legality::LEGALITY.decide(&Query::new(id, &[Ty::scalar(8)], &features));
            print!("{:?}", answer.unwrap().unwrap().action);
        }"#;
    let sandbox = toy(&[("a.td", rules), ("b.toml", table)]);
    assert_eq!(query(&sandbox, "target.toml", "out", main), r#"Unsupported("\"\\\n")"#);
}
