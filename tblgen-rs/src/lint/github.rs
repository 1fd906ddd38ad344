//! A report as GitHub's workflow commands, which annotate a pull request.

use std::path::Path;

use tblgen_lang::Severity;

use super::{Detail, Place, Report};

impl Report {
    /// A command for each finding.
    pub(crate) fn findings_for_github(&self) -> String {
        let mut text = String::new();
        for finding in &self.findings {
            let level = match finding.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                _ => "notice",
            };
            // The embedded prelude is no file to annotate.
            let anchor = finding.spans.iter().position(|place| relative(place).is_some());
            let others = finding.spans.iter().enumerate();
            let others = others.filter(|(n, place)| Some(*n) != anchor || place.label.is_some());
            let mut lines = vec![finding.message.clone()];
            lines.extend(others.map(|(_, place)| {
                let file = relative(place).unwrap_or_else(|| place.file.clone());
                format!("{file}:{}: {}", place.line, place.label.as_deref().unwrap_or("it is here"))
            }));
            lines.extend(finding.all_notes(Detail::CAPPED).iter().map(|n| format!("note: {n}")));
            lines.extend(finding.help.iter().map(|help| format!("help: {help}")));
            let place = anchor.map(|n| &finding.spans[n]);
            text += &command(level, finding.code, place, &lines.join("\n"));
        }
        text
    }

    /// A notice for each hole.
    pub(crate) fn holes_for_github(&self) -> String {
        let holes = self.holes.iter();
        holes.map(|hole| command("notice", "hole", hole.span.as_ref(), &hole.describe())).collect()
    }
}

fn command(level: &str, title: &str, place: Option<&Place>, message: &str) -> String {
    let mut properties = String::new();
    if let Some((place, file)) = place.and_then(|place| Some((place, relative(place)?))) {
        let file = escape(&file).replace(':', "%3A").replace(',', "%2C");
        properties = format!("file={file},line={},endLine={},", place.line, place.end_line);
        // GitHub takes columns only within one line, and counts the last one in.
        if place.line == place.end_line {
            let last = place.end_column.saturating_sub(1).max(place.column);
            properties += &format!("col={},endColumn={last},", place.column);
        }
    }
    format!("::{level} {properties}title={title}::{}\n", escape(message))
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

/// The path of `place`'s file from the working directory, if there is such a file.
fn relative(place: &Place) -> Option<String> {
    let [file, here] = [&place.file, "."].map(|path| Path::new(path).canonicalize().ok());
    let path = pathdiff::diff_paths(file?, here?)?;
    Some(path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}
