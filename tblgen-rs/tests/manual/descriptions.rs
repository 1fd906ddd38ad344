//! The examples in TableGen and TOML that no command of their page reads.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use walkdir::WalkDir;

use crate::page::{Block, Page};
use crate::sandbox::{Sandbox, workspace};
use crate::session;

/// The folders that an example may quote.
const QUOTED: [&str; 3] = ["td", "tblgen-rs/prelude", "tblgen-rs/starter"];
/// As the value of `with`, a target that has nothing but the examples.
const PRELUDE: &str = "prelude";
/// As the value of `with`, a piece of a Cargo.toml.
const CARGO: &str = "cargo";

/// A block that names no language is taken for TableGen, so that none goes unchecked by mistake.
pub(crate) fn is_example(block: &Block) -> bool {
    matches!(block.language(), "tablegen" | "td" | "toml" | "") && !session::writes(block)
}

pub(crate) fn check(page: &Page) -> Result<(), String> {
    let mut by_target: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for block in page.blocks.iter().filter(|block| is_example(block)) {
        by_target.entry(block.option("with")).or_default().push(block);
    }
    let mut faults = Vec::new();
    let mut note = |block: &Block, outcome: Result<(), String>| {
        faults.extend(outcome.err().map(|why| format!("{}:{}: {why}", page.name, block.line)));
    };
    for (target, blocks) in by_target {
        match target {
            None => {
                (0..blocks.len()).for_each(|i| note(blocks[i], stands(blocks[i], &blocks[..i])))
            }
            Some(CARGO) => blocks.iter().for_each(|block| {
                note(block, block.text.parse::<toml::Table>().map(drop).map_err(|e| e.to_string()));
            }),
            Some(target) => note(blocks[0], load_in(target, &blocks)),
        }
    }
    crate::verdict(faults)
}

/// It is an excerpt, or it loads alone or after one of the `earlier` examples.
fn stands(block: &Block, earlier: &[&Block]) -> Result<(), String> {
    if is_excerpt(&block.text) || earlier.iter().any(|first| load(&[first, block]).is_ok()) {
        return Ok(());
    }
    load(&[block]).map_err(|error| format!("this is in none of {QUOTED:?}, and fails:\n{error}"))
}

/// Whether each paragraph is in some file, but for comments and spacing. A comment that is just
/// `...` ends a paragraph too.
fn is_excerpt(text: &str) -> bool {
    static FILES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let entries = QUOTED.iter().flat_map(|folder| WalkDir::new(workspace().join(folder)));
        let texts = entries.filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok());
        texts.map(|text| squeezed(&text)).collect()
    });
    let text = text.replace("# ...\n", "\n\n").replace("// ...\n", "\n\n");
    text.split("\n\n").map(squeezed).all(|part| FILES.iter().any(|file| file.contains(&part)))
}

fn squeezed(text: &str) -> String {
    let code = text.lines().filter_map(|line| line.split("// ").next()?.split("# ").next());
    code.flat_map(str::split_whitespace).collect()
}

fn file_name(block: &Block) -> String {
    let extension = if block.language() == "toml" { "toml" } else { "td" };
    format!("line_{:04}.{extension}", block.line)
}

/// Evaluates the blocks with nothing before them.
fn load(blocks: &[&Block]) -> Result<(), String> {
    let sandbox = Sandbox::new(&[]);
    let mut root = String::new();
    for block in blocks {
        sandbox.write(file_name(block), &block.text);
        root += &format!("include {:?}\n", file_name(block));
    }
    sandbox.write("root.td", root);
    outcome(sandbox.command(&["--null-backend", "root.td"]))
}

/// Adds the blocks to the target in `folder`, of which `explain` then builds the whole model.
fn load_in(folder: &str, blocks: &[&Block]) -> Result<(), String> {
    let manifest = "format = 1\nname = \"Examples\"\nsources = [\"**/line_*\"]\noutput = \"out\"\n";
    let (sandbox, folder) = match folder {
        PRELUDE => (Sandbox::new(&[("examples/target.toml", manifest)]), "examples"),
        folder => (Sandbox::copy_of(&[folder]), folder),
    };
    for block in blocks {
        // A pattern's files load by name, and these may need all the others.
        sandbox.write(format!("{folder}/zz/{}", file_name(block)), &block.text);
    }
    outcome(sandbox.command(&["explain", "--manifest", folder, "G_ADD"]))
}

fn outcome(mut command: Command) -> Result<(), String> {
    let output = command.output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}
