//! What the help of every command must have. The tests of amdgpu-backend share this file.

use clap::Command;

/// Checks the program, and each of its commands: all is described, and there is an example that
/// parses. Also that `page` of the manual gives each command's usage.
pub(crate) fn check(program: &Command, page: &str) {
    let name = program.get_name();
    check_one(program, program, name);
    for command in program.get_subcommands() {
        let words = format!("{name} {}", command.get_name());
        check_one(program, command, &words);
        assert!(page.contains(&format!("\n{words} ")), "docs/commands.md lacks `{words}`");
    }
}

fn check_one(program: &Command, command: &Command, words: &str) {
    assert!(command.get_about().is_some(), "`{words}` does not say what it does");
    for arg in command.get_arguments().filter(|arg| !arg.is_hide_set()) {
        assert!(arg.get_help().is_some(), "`{words}` does not describe {}", arg.get_id());
    }
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines = help.lines().map(str::trim).collect::<Vec<_>>().join("\n").replace("\\\n", "");
    let examples: Vec<_> = lines.lines().filter(|line| line.starts_with(words)).collect();
    assert!(!examples.is_empty(), "`{words} --help` has no example");
    for example in examples {
        // A remark follows after two spaces.
        let typed = ["  ", " >", " |"]
            .iter()
            .fold(example, |text, end| text.split_once(end).map_or(text, |(typed, _)| typed));
        if let Err(error) = program.clone().try_get_matches_from(shlex::split(typed).unwrap()) {
            assert!(!error.use_stderr(), "the example `{typed}` is refused:\n{error}");
        }
    }
}
