//! Facts about one thing, under a heading.

use std::fmt;

use tblgen_runtime::rules::explain::Location;

const WIDTH: usize = 100;

pub(super) struct Sheet {
    heading: String,
    /// A label, and a line or paragraph of it.
    rows: Vec<(String, String, Wrap)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wrap {
    AtSpaces,
    Never,
}

impl Sheet {
    /// Such as "Gpr32, a register class (registers.td:3)".
    pub(super) fn new(name: &str, kind: &str, place: Option<Location>) -> Self {
        let place = place.map(|place| format!(" ({place})")).unwrap_or_default();
        Self { heading: format!("{name}, {kind}{place}"), rows: Vec::new() }
    }

    /// Adds a paragraph, unless it is empty.
    pub(super) fn add(&mut self, label: &str, text: impl Into<String>) {
        let text = Some(text.into()).filter(|text| !text.is_empty());
        self.rows.extend(text.map(|text| (label.to_owned(), text, Wrap::AtSpaces)));
    }

    /// Adds a line for each item.
    pub(super) fn list(&mut self, label: &str, items: impl IntoIterator<Item = String>) {
        self.rows.extend(items.into_iter().map(|item| (label.to_owned(), item, Wrap::Never)));
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.heading)?;
        let column = self.rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
        let mut previous = "";
        for (label, text, wrap) in &self.rows {
            let mut line = format!("  {:column$} ", if label == previous { "" } else { label });
            let margin = line.len();
            for word in text.split(' ') {
                if *wrap == Wrap::AtSpaces
                    && line.len() > margin + 2
                    && line.len() + word.len() >= WIDTH
                {
                    writeln!(out, "{}", std::mem::replace(&mut line, " ".repeat(margin + 2)))?;
                }
                line = line + " " + word;
            }
            writeln!(out, "{line}")?;
            previous = label;
        }
        Ok(())
    }
}
