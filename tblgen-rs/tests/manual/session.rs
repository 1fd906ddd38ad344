//! Runs the `console` blocks of a page in one shell, in a scratch copy of the descriptions.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use pretty_assertions::StrComparison;
use regex_lite::Regex;
use snapbox::Data;
use snapbox::filter::NormalizeToExpected;
use tempfile::TempDir;

use crate::page::{Block, Page};
use crate::sandbox::{Sandbox, TBLGEN, llvm_source};

/// What a page's folder starts with.
const CHECKOUT: [&str; 6] =
    ["td", "generated", "examples", "tests/targets", "tests/fixtures", ".gitignore"];

/// What a page's commands need besides tblgen-rs and a shell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Needs {
    Nothing,
    /// Programs that `.ci/run` installs or builds.
    Tools,
    /// `LLVM_SOURCE`, whose folder `llvm` is linked into the page's.
    LlvmSource,
}

/// A command, and what the page says of its outcome.
struct Step {
    line: usize,
    command: String,
    status: Option<i32>,
    shown: String,
}

pub(crate) fn writes(block: &Block) -> bool {
    ["file", "append", "patch"].iter().any(|key| block.option(key).is_some())
}

/// `None` if the page has nothing to run.
pub(crate) fn needs(page: &Page) -> Option<Needs> {
    let tools = r"\b(amdgpu-backend|cargo|git|patch|python3|tblgen-rs prove|[a-z-]+-22|z3)(\s|$)";
    let (steps, tools) = (steps(page), Regex::new(tools).unwrap());
    if steps.iter().any(|step| step.command.contains("llvm/lib/Target")) {
        Some(Needs::LlvmSource)
    } else if steps.iter().any(|step| tools.is_match(&step.command)) {
        Some(Needs::Tools)
    } else {
        (!steps.is_empty()).then_some(Needs::Nothing)
    }
}

fn steps(page: &Page) -> Vec<Step> {
    let steps_of = |block: &Block| {
        let fed = |command: String| {
            let command = format!("{command} <<'END_OF_BLOCK'\n{}END_OF_BLOCK", block.text);
            vec![Step { line: block.line, command, status: None, shown: String::new() }]
        };
        let write =
            |path, how| fed(format!("mkdir -p \"$(dirname '{path}')\"; cat {how} '{path}'"));
        match ["file", "append", "patch"].map(|key| block.option(key)) {
            [Some(path), ..] => write(path, ">"),
            [_, Some(path), _] => write(path, ">>"),
            [.., Some(path)] => fed(format!("patch --silent --force '{path}'")),
            _ if block.language() == "console" => commands(block),
            _ => Vec::new(),
        }
    };
    page.blocks.iter().flat_map(steps_of).collect()
}

fn commands(block: &Block) -> Vec<Step> {
    let here_document = Regex::new(r#"<<\s*['"]?(\w+)"#).unwrap();
    let mut steps: Vec<Step> = Vec::new();
    let mut lines = block.text.lines().zip(block.line..).peekable();
    while let Some((text, line)) = lines.next() {
        let Some(first) = text.strip_prefix("$ ") else {
            let step = steps.last_mut().expect("a console block starts with `$ `");
            match text.strip_prefix("? ").and_then(|status| status.parse().ok()) {
                Some(status) if step.shown.is_empty() => step.status = Some(status),
                _ => step.shown += &format!("{text}\n"),
            }
            continue;
        };
        let mut command = first.to_owned();
        let end = here_document.captures(first).map(|found| format!("\n{}", &found[1]));
        while let Some((more, _)) = lines.next_if(|(next, _)| match &end {
            Some(end) => !command.ends_with(end),
            None => command.ends_with('\\') || next.starts_with("> "),
        }) {
            let more = more.strip_prefix("> ").unwrap_or(if more == ">" { "" } else { more });
            command += &format!("\n{more}");
        }
        steps.push(Step { line, command, status: None, shown: String::new() });
    }
    steps
}

pub(crate) fn check(page: &Page) -> Result<(), String> {
    let last = page.blocks.iter().rfind(|block| writes(block) || block.language() == "console");
    if let Some(unread) = last.filter(|block| writes(block)) {
        return Err(format!("{}:{}: no command follows to read this", page.name, unread.line));
    }
    let steps = steps(page);
    let outcomes = run(&steps, needs(page) == Some(Needs::LlvmSource));
    let mut faults = Vec::new();
    for (i, (step, (status, printed))) in steps.iter().zip(outcomes).enumerate() {
        let place = format!("{}:{}: `{}`", page.name, step.line, step.command);
        let is_echoed = steps.get(i + 1).is_some_and(|next| next.command.starts_with("echo $?"));
        if !is_echoed && !step.may_exit_with(status) {
            faults.push(format!("{place} exits with {status}:\n{printed}"));
        } else if let Some(difference) = difference(&step.shown, &printed) {
            faults.push(format!("{place} prints otherwise:\n{difference}"));
        }
    }
    crate::verdict(faults)
}

impl Step {
    /// A page need not spell out the status 1 of an error that it shows, or of a diff.
    fn may_exit_with(&self, status: i32) -> bool {
        let shows_error = self.shown.lines().any(|line| line.starts_with("error"));
        let is_diff = self.command.split_whitespace().any(|word| word == "diff");
        match self.status {
            Some(stated) => status == stated,
            None => status == 0 || status == 1 && (shows_error || is_diff),
        }
    }
}

/// The status of each step, and its two streams as a terminal would show them.
fn run(steps: &[Step], with_llvm: bool) -> Vec<(i32, String)> {
    let (folder, notes) = (Sandbox::copy_of(&CHECKOUT), TempDir::new().unwrap());
    let mut script = String::from(if with_llvm { "ln -s \"$LLVM\" llvm\n" } else { "" });
    for (i, Step { command, .. }) in steps.iter().enumerate() {
        script += &format!("(exit ${{last:-0}}); {{ {command}\n}} >\"$NOTES/{i}\" 2>&1\n");
        script += &format!("last=$?; echo $last >\"$NOTES/{i}.status\"\n");
    }
    fs::write(notes.path().join("script"), script).unwrap();
    let git = "[user]\nname = Reader\nemail = reader@example.com\n[init]\ndefaultBranch = main\n";
    fs::write(notes.path().join("gitconfig"), git).unwrap();

    // amdgpu-backend is built into the same folder.
    let commands = Path::new(TBLGEN).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([commands].into_iter().chain(env::split_paths(&path))).unwrap();
    let mut shell = Command::new("bash");
    shell.arg(notes.path().join("script")).current_dir(folder.path("")).stdin(Stdio::null());
    for (name, _) in env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"GIT_"))
    {
        shell.env_remove(name);
    }
    shell
        .envs(with_llvm.then(|| ("LLVM", llvm_source())))
        .envs([("NO_COLOR", "1"), ("LC_ALL", "C"), ("GIT_CONFIG_NOSYSTEM", "1")])
        .env("CARGO_NET_OFFLINE", "true")
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual"))
        .env("GIT_CONFIG_GLOBAL", notes.path().join("gitconfig"))
        .env("XDG_CACHE_HOME", notes.path())
        .env("NOTES", notes.path())
        .env("PATH", path);
    assert!(shell.status().expect("the examples need bash").success());
    let read = |name: String| fs::read_to_string(notes.path().join(name)).unwrap();
    let status = |i| read(format!("{i}.status")).trim().parse().unwrap();
    (0..steps.len()).map(|i| (status(i), read(i.to_string()))).collect()
}

fn difference(shown: &str, printed: &str) -> Option<String> {
    // Editing a description moves the lines of its rules, which makes no example wrong.
    let line_of_rule = Regex::new(r"(\.td|\.toml):\d+\)").unwrap();
    let [shown, printed] = [shown, printed].map(|text| {
        let text = line_of_rule.replace_all(text.trim_end(), "$1)");
        Data::text(text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>())
    });
    let printed = NormalizeToExpected::new().redact().normalize(printed, &shown).to_string();
    let shown = shown.to_string();
    (shown != printed).then(|| StrComparison::new(&shown, &printed).to_string())
}
