//! Help, completions and colour.

use crate::sandbox::{Run, Sandbox};

/// The commands that `--help` lists.
fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run(&["--help"]);
    let list = help.succeeds().split("\n\n").find_map(|part| part.strip_prefix("Commands:\n"));
    list.unwrap().lines().map(|line| line.split_whitespace().next().unwrap().into()).collect()
}

#[test]
fn help_is_a_command_too() {
    let sandbox = Sandbox::new(&[]);
    let [command, flag] = [["help", "init"], ["init", "--help"]].map(|args| sandbox.run(&args));
    assert_eq!(command.succeeds(), flag.succeeds());
}

#[test]
fn no_command_has_colour_under_no_color() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run(&["init", "--name=finch"]).succeeds();
    sandbox.edit("td/finch/rules.td", "def Offset", "// def Offset");
    let commands = commands(&sandbox);
    let usage = commands.iter().flat_map(|name| [vec![&**name, "-h"], vec![name, "--nothing"]]);
    let failures = ["lint", "generate", "init", "explain Nothing", "prove --z3 no/z3", "none.td"];
    for args in usage.chain(failures.map(|line| line.split(' ').collect())) {
        let is_coloured = |variables: &[&str]| {
            let run =
                Run::of(sandbox.command(&args).envs(variables.iter().map(|name| (name, "1"))));
            (run.stdout + &run.stderr).contains('\x1b')
        };
        assert!(is_coloured(&["CLICOLOR_FORCE"]), "{args:?}");
        assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]) && !is_coloured(&[]), "{args:?}");
    }
}

#[test]
fn each_shells_script_knows_every_command_and_the_actions() {
    let sandbox = Sandbox::new(&[]);
    let words = [commands(&sandbox), vec!["dump-json".into(), "deny-warnings".into()]].concat();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = sandbox.run(&["completions", shell]);
        for word in &words {
            assert!(run.succeeds().contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_flags_and_values() {
    let sandbox = Sandbox::new(&[]);
    let script = sandbox.run(&["completions", "bash"]).succeeds().to_owned();
    let of_each = commands(&sandbox).into_iter().filter(|name| name != "help");
    let of_each = of_each.map(|name| (format!("{name} --hel"), "--help"));
    let others = [("ini", "init"), ("--dump", "--dump-json"), ("lint --format g", "github")];
    for (typed, completed) in of_each.chain(others.map(|(typed, all)| (typed.into(), all))) {
        let ask = format!(
            "COMP_WORDS=(tblgen-rs {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            function=$(complete -p tblgen-rs | sed 's/.*-F //; s/ .*//')
            $function tblgen-rs ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}
            echo ${{COMPREPLY[@]}}"
        );
        sandbox.write("ask", script.clone() + &ask);
        let run = Run::of(std::process::Command::new("bash").arg(sandbox.path("ask")));
        assert_eq!(run.succeeds().trim(), completed, "{typed}");
    }
}

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_commands_flags_and_values() {
    // Completion needs a terminal, which zpty provides. In it, `tblgen-rs` only notes its arguments.
    let session = r#"
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell 'bindkey -e; fpath=($PWD $fpath); autoload compinit; compinit -u -D; echo DO""NE'
        zpty -r shell shown '*DONE*'
        zpty -w shell 'tblgen-rs() { print -r -- $* >>completed; echo DO""NE }'
        for typed in ini --dump 'lint --format g'; do
            zpty -w shell "tblgen-rs $typed"$'\t'
            zpty -r shell shown '*DONE*'
        done"#;
    let sandbox = Sandbox::new(&[]);
    sandbox.write("_tblgen-rs", sandbox.run(&["completions", "zsh"]).succeeds());
    let mut zsh = std::process::Command::new("timeout");
    zsh.args(["120", "zsh", "-fc", session]).env("TERM", "xterm").current_dir(sandbox.path(""));
    Run::of(&mut zsh).succeeds();
    assert_eq!(sandbox.read("completed"), "init\n--dump-json\nlint --format github\n");
}
