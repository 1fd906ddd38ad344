//! Holds the comparison to the generated tables, over many small edits of one target.

use bumpalo::Bump;
use pretty_assertions::assert_eq;
use rayon::prelude::*;
use tempfile::TempDir;

use super::{Choice, Diff, Side};
use crate::emit;
use crate::load::Loaded;

/// A line for each kind of thing that the tables can hold.
const FIXTURE: &str = include_str!("everything.td");

const MANIFEST: &str = "format = 1\nname = \"Toy\"\nsources = [\"*.td\"]\noutput = \"out\"\n";

/// Each word is replaced by the next of its group, and the last by the first.
const KIN: [&[&str]; 27] = [
    &["s8", "s16", "s32"],
    &["true", "false"],
    &["Wide", "Fast"],
    &["Shared", "Own"],
    &["Word", "Even"],
    &["R0", "R1"],
    &["$a", "$b"],
    &["$x", "$y"],
    &["$i", "$n"],
    &["G_ADD", "G_MUL"],
    &["G_AND", "G_OR"],
    &["ADD", "SUB"],
    &["add", "sub"],
    &["and", "or"],
    &["lt", "ge"],
    &["ICMP_EQ", "ICMP_NE"],
    &["Nuw", "Nsw"],
    &["Small", "Large"],
    &["PreLegalizer", "PostLegalizer"],
    &["Expand", "Prefer"],
    &["Requires", "Unless"],
    &["Defs", "Uses"],
    &["AnyExt", "ZeroExt"],
    &["MinScalar", "MaxScalar"],
    &["mayLoad", "mayStore", "isCommutable"],
    &["integer", "value"],
    &["bvadd", "bvsub"],
];

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_$".contains(c)
}

/// The ways to write `line` with one word, number or text changed, and with nothing in it.
fn variations(line: &str) -> Vec<String> {
    let mut all = vec![String::new()];
    let starts =
        line.char_indices().filter(|&(at, c)| is_word(c) && !line[..at].ends_with(is_word));
    for (at, _) in starts {
        let word = line[at..].split(|c| !is_word(c)).next().unwrap();
        let kin = KIN.iter().find_map(|group| {
            let position = group.iter().position(|&each| each == word)?;
            Some(group[(position + 1) % group.len()].to_owned())
        });
        let number = word.parse::<u32>().ok().map(|number| (number + 1).to_string());
        let text = line[..at].ends_with('"').then(|| format!("x{word}"));
        let others = [kin, number, text].into_iter().flatten();
        all.extend(others.map(|other| [&line[..at], &other, &line[at + word.len()..]].concat()));
    }
    all
}

/// What was done, and the text that it gives.
fn edits(text: &str) -> Vec<(String, String)> {
    let (lines, mut edits): (Vec<_>, Vec<_>) = (text.lines().collect(), Vec::new());
    for (at, &line) in
        lines.iter().enumerate().filter(|l| !l.1.is_empty() && !l.1.starts_with("//"))
    {
        for other in variations(line) {
            let edited = [&lines[..at], &[&other], &lines[at + 1..]].concat().join("\n");
            edits.push((format!("`{line}` to `{other}`"), edited));
        }
        // The rows of a table stand on lines of their own.
        if line.ends_with(">,") && lines[at + 1].ends_with(">,") {
            let mut swapped = lines.clone();
            swapped.swap(at, at + 1);
            edits.push((format!("`{line}` after the next line"), swapped.join("\n")));
        }
    }
    edits
}

fn load(text: &str) -> Option<Loaded> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("target.toml"), MANIFEST).unwrap();
    std::fs::write(folder.path().join("toy.td"), text).unwrap();
    Loaded::read(Some(folder.path()), None).ok()
}

/// The generated code, without its comments.
fn code(side: &Side<'_>) -> Option<Vec<String>> {
    let modules = emit::tables(&side.target).ok()?;
    let lines = modules.iter().flat_map(|module| module.text.lines()).map(str::trim);
    Some(lines.filter(|line| !line.starts_with("//")).map(str::to_owned).collect())
}

#[test]
fn an_edit_is_reported_if_and_only_if_it_changes_the_generated_code() {
    // Whether each edit that is valid changes the code, and whether it is reported, either way round.
    let edits = edits(FIXTURE);
    let verdicts = edits.par_chunks(64).flat_map_iter(|edits| {
        let (original, arena) = (load(FIXTURE).expect("the fixture loads"), Bump::new());
        let old_code =
            code(&Side::new(String::new(), &original, Choice::All, &arena).unwrap()).unwrap();
        let judge = |(edit, edited): &(String, String)| {
            let (loaded, arena) = (load(edited)?, Bump::new());
            let new = Side::new(String::new(), &loaded, Choice::All, &arena).ok()?;
            let old = Side::new(String::new(), &original, Choice::All, &arena).unwrap();
            let reported =
                [Diff::new(&old, &new), Diff::new(&new, &old)].map(|diff| !diff.is_empty());
            Some((edit.clone(), code(&new)? != old_code, reported))
        };
        edits.iter().filter_map(judge).collect::<Vec<_>>()
    });
    let verdicts: Vec<_> = verdicts.collect();
    let wrong = verdicts.iter().filter(|(_, differs, reported)| *reported != [*differs; 2]);
    assert_eq!(wrong.collect::<Vec<_>>(), [&verdicts[0]; 0]);
    let changing = verdicts.iter().filter(|verdict| verdict.1).count();
    println!("{changing} of {} valid edits change the code", verdicts.len());
    assert!(changing > 200 && verdicts.len() > changing, "{changing} of {}", verdicts.len());
}
