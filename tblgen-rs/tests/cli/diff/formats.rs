//! Markdown, JSON, colour and the limits of what is shown.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{Edit, LONG_SUB, differences, pair};
use crate::sandbox::{Run, workspace};

#[test]
fn json_has_each_change_with_its_processors() {
    let run = pair(&[], &[LONG_SUB]).run(&["diff", "old", "new", "--format", "json"]);
    let found: Value = serde_json::from_str(&differences(run)).unwrap();
    let processors = json!([{ "cpu": "wren2", "mattr": "" }]);
    let expected = json!({ "version": 1, "old": "old", "new": "new", "changes": [
        {
            "topic": "legality", "kind": "answer", "names": ["G_SUB"], "operands": ["s32"],
            "was": "expand SubByComplement", "is": "legal", "processors": processors, "location": null,
        },
        {
            "topic": "legality-steps", "kind": "rewritten", "names": ["G_SUB"], "used_by": [],
            "lines": ["+ legal, for [s32], requires [LongAdd]", "  legal, for [s16]"],
            "processors": processors, "location": "tables.toml:N",
        },
    ]});
    assert_eq!(found, expected);
}

#[test]
fn the_manual_names_every_topic_and_kind() {
    let read = |path| std::fs::read_to_string(workspace().join(path)).unwrap();
    let (manual, source) = (read("docs/diff.md"), read("tblgen-rs/src/diff/change.rs"));
    for name in ["enum Topic {", "enum Edit {"] {
        let lines = source.split(name).nth(1).unwrap().lines().take_while(|&line| line != "}");
        let words = lines.filter_map(|line| line.strip_prefix("    ")?.split([' ', ',']).next());
        let variants: Vec<_> = words.filter(|word| word.starts_with(char::is_uppercase)).collect();
        assert!(variants.len() > 10);
        for variant in variants {
            let key = format!("`{}`", heck::AsKebabCase(variant));
            assert!(manual.contains(&key), "docs/diff.md lacks {key}");
        }
    }
}

const HOSTILE: Edit = (
    "tables.toml",
    "a long sum needs the feature `long-add`",
    r"``` </b> @all [a](b)\n# \u001b[2J\u202e`",
);

#[test]
fn a_descriptions_text_stays_text() {
    let sandbox = pair(&[], &[HOSTILE]);
    let expected = r#"## 2 changes in meaning from `old` to `new`

### Legality

- **`wren1`**: `G_ADD` `s32` was ``unsupported (a long sum needs the feature `long-add`)``, is ````unsupported (``` </b> @all [a](b)\n# \u{1b}[2J\u{202e}`)````

### Legality steps

- **`all processors`**: steps of `G_ADD` changed (`tables.toml:N`)
  ````diff
    min_scalar = s16
  - unsupported = "a long sum needs the feature `long-add`"
  + unsupported = "``` </b> @all [a](b)\n# \u{1b}[2J\u{202e}`"
  ````
"#;
    assert_eq!(differences(sandbox.run(&["diff", "old", "new", "--format", "markdown"])), expected);
    assert!(differences(sandbox.run(&["diff", "old", "new"])).is_ascii());
    assert!(!differences(sandbox.run(&["diff", "old", "new"])).contains('\x1b'));
}

#[test]
fn markdown_says_so_if_nothing_differs() {
    let sandbox = pair(&[], &[]);
    assert_eq!(
        sandbox.run(&["diff", "old", "new", "--format=markdown", "-o", "a.md"]).succeeds(),
        ""
    );
    assert_eq!(sandbox.read("a.md"), "## No change in meaning from `old` to `new`\n");
}

#[test]
fn markdown_fits_in_a_comment_however_much_has_changed() {
    let line = "(setting !strconcat(!interleave(!listsplat(Word_, 50), \"\"), \"\"#n), 0)";
    let rules = format!(
        "defvar Word_ = \"old_\";\nforeach n = 1...40 in let When = !listsplat((eq {line}, n), 12) in {{\n\
         def Fold#n : Combine<[PreLegalizer], (G_OR $a, n), (do $a)>;\n\
         def Pick#n : Selection<(G_OR $a, n), (ADDI $a, n)>;\n}}"
    );
    let sandbox = pair(&[("z.td", "", &rules)], &[("z.td", "old_", "new_")]);
    let run = |more: &[&str]| differences(sandbox.run(&[&["diff", "old", "new"], more].concat()));
    let comment = run(&["--format", "markdown"]);
    assert!((30_000..60_000).contains(&comment.len()), "{}", comment.len());
    assert!(
        comment.starts_with("## 80 changes")
            && comment.contains("more changes, which `--all` shows")
    );
    assert!(run(&[]).contains("  20 more changes, which --all shows\n"));
    assert_eq!(run(&["--format", "markdown", "--all"]).matches("\n- **").count(), 80);
}

#[test]
fn colour_goes_only_where_it_is_wanted() {
    let sandbox = pair(&[], &[LONG_SUB]);
    let run = |more: &[&str], variables: &[&str]| {
        let mut command = sandbox.command(&[&["diff", "old", "new"], more].concat());
        differences(Run::of(command.envs(variables.iter().map(|name| (name, "1")))))
    };
    assert!(run(&[], &["CLICOLOR_FORCE"]).contains("\x1b[32m+ legal"));
    assert_eq!(run(&["-o", "a.txt"], &["CLICOLOR_FORCE"]), "");
    for plain in [run(&[], &[]), run(&[], &["CLICOLOR_FORCE", "NO_COLOR"]), sandbox.read("a.txt")] {
        assert!(plain.starts_with("Legality\n") && !plain.contains('\x1b'), "{plain}");
    }
}
