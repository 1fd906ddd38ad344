//! The changes for a terminal.

use std::fmt::Write;

use clap::builder::styling::{AnsiColor, Style};

use super::Diff;
use super::wording::{Detail, Wording};

impl Diff {
    /// Empty if nothing differs.
    pub(crate) fn as_text(&self, detail: Detail, colour: bool) -> String {
        let paint = |style: Style, text: &str| match colour {
            true => format!("{style}{text}{style:#}"),
            false => text.to_owned(),
        };
        let (wording, mut out) = (Wording { detail, quote: str::to_owned }, String::new());
        for section in self.sections() {
            let gap = if out.is_empty() { "" } else { "\n" };
            _ = writeln!(out, "{gap}{}", paint(Style::new().bold(), section[0].topic.heading()));
            let (shown, rest) = wording.shown(section);
            for change in shown {
                out += "  ";
                if let Some(affected) = &change.affected {
                    _ = write!(
                        out,
                        "{}: ",
                        paint(AnsiColor::Cyan.on_default(), &wording.name(affected))
                    );
                }
                out += &wording.sentence(change);
                if let Some(location) = &change.location {
                    _ = write!(out, " ({})", wording.name(location));
                }
                out.push('\n');
                for line in wording.patch(change) {
                    let style = match line.chars().next() {
                        Some('-') => AnsiColor::Red.on_default(),
                        Some('+') => AnsiColor::Green.on_default(),
                        _ => Style::new(),
                    };
                    _ = writeln!(out, "    {}", paint(style, &line));
                }
            }
            out.extend(rest.map(|rest| format!("  {rest}\n")));
        }
        out
    }
}
