//! The changes for a pull request. All of the descriptions' text stands in code, where GitHub makes
//! no link, mention or HTML of it.

use std::fmt::Write;

use super::Diff;
use super::wording::{Detail, Wording};
use crate::lint::count;

/// GitHub refuses a comment of more than 65,536 characters. This leaves room for a few of one's own.
const MAX_BYTES: usize = 60_000;

/// More backticks than `text` has in a row, and at least `least`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn code(text: &str) -> String {
    let (fence, is_bare) = (fence(text, 1), !text.is_empty() && text.trim_matches('`') == text);
    let space = if is_bare { "" } else { " " };
    format!("{fence}{space}{text}{space}{fence}")
}

impl Diff {
    /// Unless all is wanted, it shows as much as fits in a comment.
    pub(crate) fn as_markdown(&self, mut detail: Detail) -> String {
        loop {
            let text = self.markdown(&Wording { detail, quote: code });
            if text.len() <= MAX_BYTES || [0, Detail::ALL.changes].contains(&detail.changes) {
                return text;
            }
            detail.changes = detail.changes * 2 / 3;
        }
    }

    fn markdown(&self, wording: &Wording) -> String {
        let amount =
            if self.is_empty() { "No change".into() } else { count(self.changes.len(), "change") };
        let (old, new) = (wording.name(&self.old), wording.name(&self.new));
        let mut out = format!("## {amount} in meaning from {old} to {new}\n");
        for section in self.sections() {
            _ = writeln!(out, "\n### {}\n", section[0].topic.heading());
            let (shown, rest) = wording.shown(section);
            for change in shown {
                out += "- ";
                if let Some(affected) = &change.affected {
                    _ = write!(out, "**{}**: ", wording.name(affected));
                }
                out += &wording.sentence(change);
                if let Some(location) = &change.location {
                    _ = write!(out, " ({})", wording.name(location));
                }
                out.push('\n');
                let lines = wording.patch(change);
                if !lines.is_empty() {
                    let lines = lines.join("\n  ");
                    let fence = fence(&lines, 3);
                    _ = writeln!(out, "  {fence}diff\n  {lines}\n  {fence}");
                }
            }
            out.extend(rest.map(|rest| format!("- {rest}\n")));
        }
        out
    }
}
