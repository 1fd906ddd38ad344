//! `explain`: its whole answers about a small target, and the gist of some about `td/`.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;

use crate::sandbox::{Run, TBLGEN, workspace};

/// The prelude's lines move as it is edited.
fn without_prelude_lines(text: &str) -> String {
    let mut parts = text.split("(prelude/");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| all + "(prelude" + &part[part.find(')').unwrap()..])
}

/// `answers.txt` has each question after `$`, and then what is printed.
#[test]
fn each_question_about_the_small_target_gets_its_whole_answer() {
    let folder = workspace().join("tests/fixtures/explain");
    let expected = fs::read_to_string(folder.join("answers.txt")).unwrap().replace("\r\n", "\n");
    let questions: Vec<_> = expected.lines().filter_map(|line| line.strip_prefix("$ ")).collect();
    assert!(!questions.is_empty());
    let answer = |question: &str| {
        let mut command = Command::new(TBLGEN);
        command.arg("explain").args(question.split(' ')).env("NO_COLOR", "1");
        let run = Run::of(command.current_dir(&folder));
        let stdout = if run.stderr.is_empty() { run.succeeds() } else { run.fails_with(&[]) };
        format!("$ {question}\n{}{}\n", without_prelude_lines(stdout), run.stderr)
    };
    assert_eq!(questions.into_iter().map(answer).collect::<String>(), expected);
}

#[test]
fn a_place_is_the_line_that_holds_the_rule_from_any_folder() {
    let mut command = Command::new(TBLGEN);
    command.args(["explain", "--cpu", "gfx1200", "G_MUL", "s64"]);
    let run = Run::of(command.current_dir(workspace().join("docs")));
    let line_of = |cited: &str| {
        let place = run.succeeds().split_once(&format!("{cited} (")).expect(cited).1;
        let (file, line) = place.split_once(')').unwrap().0.split_once(':').unwrap();
        let text = fs::read_to_string(workspace().join(file)).unwrap();
        text.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap().to_owned()
    };
    assert!(line_of("of MulLegality").contains("ScalarMulU64"));
    assert!(line_of("WideMul").contains("def WideMul"));
    assert!(run.stdout.contains("builds S_MUL_U64"), "{}", run.stdout);
}
