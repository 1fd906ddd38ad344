//! Holds the README and the pages under docs/ to the product. docs/architecture.md says how to
//! write an example.

#[path = "../cli/sandbox.rs"]
#[allow(dead_code)]
mod sandbox;

mod descriptions;
mod links;
mod page;
mod session;

use std::fs;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};

use crate::page::Page;
use crate::session::Needs;

fn main() -> ExitCode {
    let docs = fs::read_dir(sandbox::workspace().join("docs")).unwrap();
    let names = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let mut names: Vec<_> = names.filter(|name| name.ends_with(".md")).collect();
    names.sort();
    names.insert(0, "README.md".into());

    let pages: Vec<_> = names.iter().map(|name| Arc::new(Page::read(name))).collect();
    let mut trials = Vec::new();
    for page in &pages {
        let trial = |behaviour: &str, check: fn(&Page) -> Result<(), String>| {
            let page = Arc::clone(page);
            Trial::test(format!("{}::{behaviour}", page.name), move || Ok(check(&page)?))
        };
        trials.push(trial("links_lead_somewhere", links::check));
        if page.blocks.iter().any(descriptions::is_example) {
            trials.push(trial("descriptions_load_or_are_excerpts", descriptions::check));
        }
        if let Some(needs) = session::needs(page) {
            let behaviour = match needs {
                Needs::LlvmSource => "commands_on_llvm_source_print_what_it_shows",
                Needs::Nothing | Needs::Tools => "commands_print_what_it_shows",
            };
            let is_ignored = needs != Needs::Nothing || !cfg!(unix);
            trials.push(trial(behaviour, session::check).with_ignored_flag(is_ignored));
        }
    }
    trials.push(Trial::test("the_readme_lists_every_page", move || {
        let is_listed = |name: &&String| pages[0].links.iter().any(|link| link.target == **name);
        let unlisted: Vec<_> = names[1..].iter().filter(|name| !is_listed(name)).collect();
        assert!(unlisted.is_empty(), "README.md has no link to {unlisted:?}");
        Ok(())
    }));
    trials.push(Trial::test("a_stale_example_is_caught", || {
        let stale = |check: fn(&Page) -> Result<(), String>, text: &str| {
            assert!(check(&Page::parse("docs/stale.md", text)).is_err(), "{text}");
        };
        stale(links::check, "[a](nowhere.md)");
        stale(links::check, "[a](commands.md#nowhere)");
        stale(descriptions::check, "```tablegen\ndef A : Missing;\n```");
        stale(descriptions::check, "```toml with=prelude\n[Generation.A]\nextnds = \"B\"\n```");
        if cfg!(unix) {
            stale(session::check, "```console\n$ tblgen-rs --version\ntblgen-rs 0\n```");
            stale(session::check, "```console\n$ tblgen-rs --no-such-flag\n...\n```");
            stale(session::check, "```toml file=unread.toml\n```");
        }
        Ok(())
    }));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Fails with all of `faults`, if there are any.
fn verdict(faults: Vec<String>) -> Result<(), String> {
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
}
