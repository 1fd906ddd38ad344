//! Completions and colour.

use std::process::Command;

/// Both streams of a run in which only `variables` are set.
fn printed(args: &str, variables: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_amdgpu-backend"));
    command.args(args.split(' ')).env_clear().envs(variables.iter().map(|name| (name, "1")));
    let output = command.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn no_command_has_colour_under_no_color() {
    for args in [
        "--help",
        "completions nosh",
        "compile --mcpu gfx0 none.mir",
        "verify --mcpu gfx900 none.mir",
        "run --mcpu gfx900 none.mir --kernel k --grid 1 --group 1",
    ] {
        let is_coloured = |variables: &[&str]| printed(args, variables).contains('\x1b');
        assert!(is_coloured(&["CLICOLOR_FORCE"]), "{args}");
        assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]) && !is_coloured(&[]), "{args}");
    }
}

#[test]
fn each_shells_script_knows_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = printed(&format!("completions {shell}"), &[]);
        for word in ["amdgpu-backend", "compile", "verify", "stop-after", "dynamic-lds"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}
