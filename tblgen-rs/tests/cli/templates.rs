//! `--template`.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, Sandbox, workspace};

const RECORDS: &str = r#"class Bank; def Fast : Bank; def Slow : Bank; def outs;
class Op<int cost, Bank bank> { int Cost = cost; Bank Bank = bank; string Note = ?; }
class Wide;
def op10 : Op<1, Slow>, Wide { bits<2> rd; bits<6> Inst = {1, 0, rd, 0, 1}; }
def op9 : Op<3, Fast> { list<string> Tags = ["a\"", "b"]; dag Outs = (outs Fast:$x, $y); }
def op2 : Op<1, Fast> { bit Pure = 1; bits<128> Huge; let Huge{127} = 1; let Huge{126-0} = 0; }
"#;

fn render(records: &str, template: &str) -> Run {
    Sandbox::new(&[("in.td", records), ("t.hbs", template)]).run(&["--template", "t.hbs", "in.td"])
}

#[test]
fn blocks_paths_and_helpers_give_their_values() {
    let list =
        |list: &str| format!("{{{{#each {list}}}}}{{{{this}}}} {{{{else}}}}none{{{{/each}}}}");
    let of = |def: &str, tags: &str| format!("{{{{#with (def \"{def}\")}}}}{tags}{{{{/with}}}}");
    let cases = [
        (list(r#"(instances "Op")"#), "op2 op9 op10"),
        (list(r#"(only (defs) "Op")"#), "op10 op2 op9"),
        (list(r#"(except (instances "Op") "Wide")"#), "op2 op9"),
        (list(r#"(where (instances "Op") "Bank" "Fast")"#), "op2 op9"),
        (list(r#"(where (instances "Op") "Cost" 7)"#), "none"),
        (list(r#"(sort_by (instances "Op") "Cost")"#), "op2 op10 op9"),
        (list(r#"(unique (pluck (instances "Op") "Bank"))"#), "Fast Slow"),
        (list(r#"(superclasses (def "op10"))"#), "Op Wide"),
        (of("op10", "{{hex (known_mask Inst)}} {{binary (known_ones Inst)}}"), "0x33 0b100001"),
        (of("op10", "{{slice Inst 5 4}} {{int (bit Inst 0)}} \"{{Inst.[2]}}\""), "2 1 \"rd{0}\""),
        (
            of("op10", "{{len Inst}} {{option rd}} {{hex -26}} {{slice -1 63 60}}"),
            "6 None -0x1a 15",
        ),
        (of("op2", "{{Huge}}"), "170141183460469231731687303715884105728"),
        (
            of("op2", "{{Pure}} {{eq Pure 1}} {{Bank.NAME}} {{is_a Bank \"Op\"}}"),
            "true true Fast false",
        ),
        (of("op2", "{{has this \"Note\"}} {{and (has this \"Tags\") Tags}}"), "false false"),
        (of("op2", "{{or Pure Absent}} {{lt this \"op10\"}} {{gte Cost 2}}"), "true true false"),
        (of("op2", "{{lookup this (concat \"Co\" \"st\")}} {{is_anonymous this}}"), "1 false"),
        (of("op2", "{{#if Note}}a{{else if Pure}}b{{else}}c{{/if}}"), "b"),
        (
            of("op9", "{{literal Tags}} {{option Cost}} {{contains Tags \"b\"}}"),
            r#"["a\"", "b"] Some(3) true"#,
        ),
        (of("op9", "{{#each Outs.args}}{{@index}}{{name}}_{{../Cost}} {{/each}}"), "0x_3 1y_3"),
        (of("op9", "{{#each Tags as |tag i|}}{{#if @last}}{{tag}}{{i}}{{/if}}{{/each}}"), "b1"),
        (
            of("op9", "{{#each this}}{{@key}} {{/each}}{{{Tags.[0]}}}{{{Tags.[0]}}}"),
            "Cost Bank Note Tags Outs a\"a\"",
        ),
        (
            r#"{{camel "A_b"}} "{{kebab "A_b"}}" {{upper "a"}} {{lower "aB"}}"#.into(),
            r#"aB "a-b" A ab"#,
        ),
        (
            r#"{{strip_prefix "G_ADD" "G_"}} get_{{snake "Type"}} {{snake "Type"}}"#.into(),
            "ADD get_type type_",
        ),
        ("{{#*inline \"p\"}}\n{{n}}\nb\n{{/inline}}\n{\n  {{> p n=1}}\n}".into(), "{\n  1\n  b\n}"),
        ("\\{{a}} {{!note}} {{{{raw}}}}{{b}}{{{{/raw}}}}".into(), "{{a}}  {{b}}"),
    ];
    let template: Vec<_> = cases.iter().map(|(template, _)| template.as_str()).collect();
    let run = render(RECORDS, &template.join("\n===\n"));
    let results: Vec<_> = run.succeeds().split("===").map(str::trim).collect();
    assert_eq!(results, cases.map(|(_, expected)| expected));
}

#[test]
fn any_text_in_any_place_compiles_and_stays_text() {
    let texts = [
        "type",
        "Self",
        "crate",
        "gen",
        "9lives",
        "",
        "\"; panic!(); \"",
        "a\nfn b() {}\r\nc\r",
        "*/ x /*",
        "/doc",
        "!inner*",
        "q\\",
        "```\npanic!()\n```",
        "r#\"'",
        "é\u{202e}\u{2028}\t",
        "{0} {{y}}",
    ];
    let quoted = |text: &str| serde_json::to_string(text).unwrap();
    let tables =
        texts.iter().enumerate().map(|(i, text)| format!("[T.T{i}]\ntext = {}\n", quoted(text)));
    let sandbox = Sandbox::new(&[
        ("in.td", "class T { string Text; }\ninclude \"t.toml\"\n"),
        ("t.toml", &tables.collect::<String>()),
    ]);
    let template = workspace().join("tests/fixtures/templates/every_place.rs.hbs");
    sandbox.run(&["--template", template.to_str().unwrap(), "in.td", "-o", "out.rs"]).succeeds();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    Run::of(rustc.args(["--edition=2024", "-Dwarnings", "out.rs"]).current_dir(sandbox.path("")))
        .succeeds();
    let run = Run::of(&mut Command::new(sandbox.path("out")));
    assert_eq!(run.succeeds(), format!("{texts:?}\n"));
}

#[test]
fn names_that_collide_are_both_shown() {
    let records = "class C;\ndef a_b : C;\ndef A_B : C;\n";
    let each = |body: &str| format!("{{{{#each (instances \"C\")}}}}{body}{{{{/each}}}}");
    let expected =
        fs::read_to_string(workspace().join("tests/fixtures/templates/collision.stderr"));
    let run = render(records, &each("{{pascal NAME}},"));
    assert_eq!(run.fails_with(&[]), "");
    assert_eq!(run.stderr, expected.unwrap().replace('\r', ""));
    for body in ["impl X { fn is_{{snake NAME}}() {} }", "\"{{kebab NAME}}\" => 1,"] {
        render(records, &each(body)).fails_with(&[
            "A_B` and `",
            "a_b` both become",
            "in.td:2",
            "in.td:3",
        ]);
    }
    render(records, r#"enum E { {{pascal (def "a_b")}}, {{pascal (def "A_B")}} }"#)
        .fails_with(&["`a_b` and `A_B` both become `AB`", "t.hbs:1:34"]);
    render(
        "def X { list<string> L = [\"fn\", \"fn_\"]; }",
        r#"{{#each (lookup (def "X") "L")}}{{this}} {{/each}}"#,
    )
    .fails_with(&["`fn` and `fn_` both become `fn_`", "in.td:1"]);
}

#[test]
fn names_that_are_alike_in_different_scopes_do_not_collide() {
    let template = r#"enum A { {{pascal "x"}} } enum B { {{pascal "X"}} } [A::{{pascal "x"}}, B::{{pascal "X"}}]"#;
    assert_eq!(render("", template).succeeds(), "enum A { X } enum B { X } [A::X, B::X]");
}

#[test]
fn each_mistake_is_located_and_nothing_is_printed() {
    for (tags, message, column) in [
        ("{{Cots}}", "did you mean `Cost`?", 1),
        ("é {{#if Tags}}{{/if}}", "`op10` has no field `Tags`", 3),
        ("{{Note}}", "it is from `Note` of `op10`", 1),
        ("{{Inst}}", "bit 2 has no value", 1),
        ("{{slice Inst 6 0}}", "6 bits have no part from 6 down to 0", 1),
        ("{{Cost.x}}", "an integer has no `x`", 1),
        ("{{#each Cost}}{{/each}}", "expected a list, found an integer", 1),
        ("{{superclasses this}}", "expected something to write, found a list of 2", 1),
        ("{{snak NAME}}", "did you mean `snake`?", 1),
        ("{{snake NAME 1}}", "write `(snake TEXT)`", 1),
        ("{{snake NAME a=1}}", "takes no named arguments", 1),
        ("{{is_a this \"Wid\"}}", "did you mean `Wide`?", 1),
        ("{{def \"op11\"}}", "there is no def `op11`", 1),
        ("{{../Cost}}", "there is no record here", 1),
        ("{{../../Cost}}", "leads out of the outermost block", 1),
        ("{{@index}}", "outside any `each`", 1),
        ("{{hex 1.5}}", "`1.5` is not a value", 1),
        ("{{#loop Cost}}{{/loop}}", "there is no block `loop`", 1),
        ("{{#if Cost}}{{/each}}", "this closes `each`, but `if` is open", 13),
        ("{{Cost}x", "invalid handlebars syntax", 7),
        ("{{> absent}}", "there is no partial `absent`", 1),
        ("{{#*inline \"p\"}}{{> p}}{{/inline}} {{> p}}", "over the limit of 128 levels", 17),
        ("r#\"{{NAME}}\"#", "a raw string cannot escape", 4),
        ("\"\\\\{{NAME}}\"", "the backslash before this", 4),
        ("'{{NAME}}'", "\"op10\" is not one character", 2),
    ] {
        let run =
            render(RECORDS, &format!("text\n{{{{#with (def \"op10\")}}}}\n{tags}\n{{{{/with}}}}"));
        assert_eq!(run.fails_with(&[message, &format!("t.hbs:3:{column}\n")]), "");
    }
}

#[test]
fn a_template_that_would_run_or_grow_without_end_is_stopped() {
    let records = "def X { list<int> L = !range(1000); }";
    let nested = |body: &str| {
        let (open, close) = ("{{#each list}}".repeat(3), "{{/each}}".repeat(3));
        format!(
            "{{{{#with (lookup (def \"X\") \"L\") as |list|}}}}{open}{body}{close}{{{{/with}}}}"
        )
    };
    render(records, &nested("{{contains list 0}}")).fails_with(&["steps in a template"]);
    render(records, &nested(&"x".repeat(10_000))).fails_with(&["bytes of output"]);
    let deep = "{{#if 1}}".repeat(2_000) + &"{{/if}}".repeat(2_000);
    render("", &deep).fails_with(&["t.hbs:1:"]);
    let calls = ["{{not ", &"(or \")\" ".repeat(3_000), "1", &")".repeat(3_000), "}}"].concat();
    render("", &calls).fails_with(&["over the limit of 128 levels of helpers", "t.hbs:1:1"]);
    render("", &"{{1}}".repeat(5_000)).fails_with(&["over the limit of 4096 tags"]);
}

#[test]
fn a_name_does_not_make_the_string_after_it_raw() {
    assert_eq!(render("def r;", r#"{{def "r"}}"a""#).succeeds(), r#"r "a""#);
}

#[test]
fn a_block_that_is_never_closed_is_shown() {
    render("", "a\n {{#if 1}}\n{{#if 2}}{{/if}}\n").fails_with(&["never closed", "t.hbs:2:2"]);
}

#[test]
fn the_template_is_an_action_and_a_dependency_like_any_other() {
    let sandbox = Sandbox::new(&[("in.td", ""), ("t.hbs", "\u{feff}a\r\n")]);
    assert_eq!(sandbox.run(&["--dump-json", "-template=t.hbs", "in.td"]).succeeds(), "a\n");
    assert_eq!(sandbox.run(&["--template", "t.hbs", "--null-backend", "in.td"]).succeeds(), "");
    sandbox.run(&["--template", "t.hbs", "in.td", "-o", "a.rs", "-d", "a.d"]).succeeds();
    assert_eq!(sandbox.read("a.d"), "a.rs: t.hbs\n");
    sandbox.run(&["--template", "u.hbs", "in.td"]).fails_with(&["cannot read `u.hbs`"]);
}
