//! Faults in the rules of a `.td` file: in its defs, and in the classes that they are made from.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::edit::{Edit, Fault, Site, slips};

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

static COMMENT: LazyLock<Regex> = LazyLock::new(|| regex(r#""[^"\n]*"|//.*"#));
static START: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(defm?|class)\s"));
static CONDITIONS: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(When|Requires) = \["));
static OPERANDS: LazyLock<Regex> = LazyLock::new(|| regex(r"[ ,](\$\w+)"));

/// `is_used` tells the names that other rules mention, whose defs cannot be deleted alone.
pub(super) fn sites(original: &str, is_used: impl Fn(&str) -> bool) -> Vec<Site> {
    let blank = |found: &regex_lite::Captures<'_>| match found[0].starts_with('"') {
        true => found[0].replace(|c: char| c != '"' && c.is_ascii_punctuation() && c != '_', "."),
        false => " ".repeat(found[0].len()),
    };
    // Has the offsets of the original, without its comments or the brackets in its strings.
    let text = &*COMMENT.replace_all(original, blank);
    let mut statements: Vec<Range<usize>> = Vec::new();
    for start in START.find_iter(text).map(|found| found.start()) {
        if statements.last().is_none_or(|last| last.end <= start) {
            statements.push(start..end_of_statement(text, start));
        }
    }
    let is_def = |range: &Range<usize>| text[range.clone()].starts_with("def");
    let sets = text.match_indices("defset").map(|(at, _)| at..end_of_statement(text, at));
    let sets: Vec<_> = sets.collect();
    let mut sites = Vec::new();
    for (at, range) in statements.iter().enumerate() {
        // Its own name is no part of what it does.
        let after_name =
            text[range.clone()].find([':', '<']).map_or(range.end, |n| range.start + n);
        let mut edits = slips(text, after_name..range.end);
        edits.extend(wrong_operands(text, range));
        if is_def(range) {
            if !text[range.start..after_name].split_whitespace().skip(1).any(&is_used) {
                edits.push(Edit::new(Fault::Delete, range.start..range.start, "if 0 then "));
            }
            // The order of defs matters only where a `defset` collects them.
            let is_ordered = sets.iter().any(|set| set.contains(&range.start));
            let next = statements.get(at + 1).filter(|next| is_ordered && is_def(next));
            let next = next.filter(|next| text[range.end..next.start].trim().is_empty());
            edits.extend(next.map(|next| Edit::swap(Fault::Reorder, original, range, next)));
        }
        // The cases of a matcher, the members of a group and the rows of a table.
        for (open, _) in text[range.clone()].match_indices('[') {
            let open = range.start + open;
            if ["Matcher<", "Group<", "Steps = ", "Rules = "]
                .iter()
                .any(|s| text[..open].ends_with(s))
            {
                let rows = items(text, open);
                edits.extend((0..rows.len()).map(|n| Edit::remove(Fault::Delete, text, &rows, n)));
                edits.extend(
                    rows.windows(2).map(|w| Edit::swap(Fault::Reorder, original, &w[0], &w[1])),
                );
            }
        }
        sites.push(Site { range: range.clone(), edits });
    }
    // These also stand in a `let` before the defs that they are for.
    for found in CONDITIONS.find_iter(text) {
        let conditions = items(text, found.end() - 1);
        let lost =
            (0..conditions.len()).map(|n| Edit::remove(Fault::Corrupt, text, &conditions, n));
        let Some(site) = sites.iter_mut().find(|site| found.start() < site.range.end) else {
            break;
        };
        site.edits.extend(lost);
        if found.start() < site.range.start {
            site.edits.extend(conditions.into_iter().flat_map(|each| slips(text, each)));
        }
    }
    sites
}

/// Two neighbours exchanged, and a name in the place of the one that was used before it.
fn wrong_operands(text: &str, range: &Range<usize>) -> Vec<Edit> {
    let place = |found: regex_lite::Captures<'_>| {
        let name = found.get(1).unwrap();
        range.start + name.start()..range.start + name.end()
    };
    let names: Vec<_> = OPERANDS.captures_iter(&text[range.clone()]).map(place).collect();
    let pairs = names.windows(2).filter(|pair| text[pair[0].clone()] != text[pair[1].clone()]);
    let edit = |pair: &[Range<usize>]| match text[pair[0].end..pair[1].start].trim() {
        "," => Edit::swap(Fault::Corrupt, text, &pair[0], &pair[1]),
        _ => Edit::new(Fault::Corrupt, pair[1].clone(), &text[pair[0].clone()]),
    };
    pairs.map(edit).collect()
}

/// Each byte from `start` on, with its offset and the depth of brackets after it.
fn depths(text: &str, start: usize) -> impl Iterator<Item = (usize, u8, i32)> {
    (start..).zip(text[start..].bytes()).scan(0, |depth, (at, byte)| {
        *depth += i32::from(b"([{<".contains(&byte)) - i32::from(b")]}>".contains(&byte));
        Some((at, byte, *depth))
    })
}

fn end_of_statement(text: &str, start: usize) -> usize {
    depths(text, start).find(|&(_, byte, depth)| depth == 0 && b";}".contains(&byte)).unwrap().0 + 1
}

/// The members of the list that opens at `open`.
fn items(text: &str, open: usize) -> Vec<Range<usize>> {
    let (mut items, mut start) = (Vec::new(), open + 1);
    for (at, _, depth) in depths(text, open).filter(|each| matches!(each, (_, b',', 1) | (.., 0))) {
        let item = &text[start..at];
        let first = at - item.trim_start().len();
        items.extend((!item.trim().is_empty()).then(|| first..first + item.trim().len()));
        start = at + 1;
        if depth == 0 {
            break;
        }
    }
    items
}
