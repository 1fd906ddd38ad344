//! Errors, and how they are shown.

use std::fmt;
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Everything that went wrong in one call. It displays as compiler messages with snippets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    messages: Vec<String>,
}

impl Error {
    pub(crate) fn unlocated(message: &str, help: &[String]) -> Self {
        let title = Level::ERROR.primary_title(message);
        let report = title.elements(help.iter().map(|help| Level::HELP.message(help)));
        Self { messages: vec![Renderer::plain().render(&[report])] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n\n"))
    }
}

impl std::error::Error for Error {}

/// A place in a MIR file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Location {
    /// From one.
    pub(crate) line: usize,
    pub(crate) column: Column,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Column {
    #[default]
    WholeLine,
    /// After this many characters.
    FromStart(usize),
    /// Before this many bytes. YAML takes the indentation off a body, but leaves its line ends.
    FromEnd(usize),
}

/// One thing that is wrong with a MIR file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) location: Location,
    pub(crate) message: String,
    pub(crate) note: Option<String>,
}

impl Problem {
    pub(crate) fn new(location: Location, message: impl Into<String>) -> Self {
        Self { location, message: message.into(), note: None }
    }
}

/// A MIR file's name and text, kept for snippets.
pub(crate) struct Source {
    name: String,
    pub(crate) text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
        Self { name: name.to_owned(), text, line_starts: OnceLock::new() }
    }

    pub(crate) fn error(&self, problems: &[Problem]) -> Error {
        Error {
            messages: problems.iter().map(|problem| self.render(Level::ERROR, problem)).collect(),
        }
    }

    pub(crate) fn warning(&self, problem: &Problem) -> String {
        self.render(Level::WARNING, problem)
    }

    fn line(&self, number: usize) -> &str {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let start = starts.get(number.saturating_sub(1));
        start.and_then(|&start| self.text[start..].lines().next()).unwrap_or("")
    }

    fn render(&self, level: Level<'_>, problem: &Problem) -> String {
        let Location { line: number, column } = problem.location;
        let line = self.line(number);
        let word_at = |start: usize| {
            let rest = line.get(start..)?;
            Some(start..start + rest.find([' ', ',', '(', ')']).unwrap_or(rest.len()))
        };
        let word = match column {
            Column::WholeLine => None,
            Column::FromStart(count) => word_at(line.chars().take(count).map(char::len_utf8).sum()),
            Column::FromEnd(count) => line.len().checked_sub(count).and_then(word_at),
        };
        let span = word.unwrap_or(line.len() - line.trim_start().len()..line.len());
        let snippet = Snippet::source(line)
            .path(&self.name)
            .line_start(number.max(1))
            .annotation(AnnotationKind::Primary.span(span));
        let note = problem.note.as_deref().map(|note| Level::NOTE.message(note));
        let report = level.primary_title(&problem.message).element(snippet).elements(note);
        Renderer::plain().render(&[report])
    }
}
