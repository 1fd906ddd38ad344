//! Errors, warnings and notes, as values.

use std::fmt;

use crate::{Sources, Span, closest};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted, but probably not what was meant.
    Warning,
    /// Output of a `dump` statement.
    Note,
}

/// One message, with the places that it is about. [`Sources::render`] shows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(pub(crate) Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Parts {
    pub(crate) severity: Severity,
    pub(crate) code: Option<&'static str>,
    pub(crate) message: String,
    pub(crate) span: Option<Span>,
    pub(crate) labels: Vec<(Span, String)>,
    pub(crate) notes: Vec<String>,
    pub(crate) help: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Self {
        let (code, span, labels, notes, help) = Default::default();
        Self(Box::new(Parts { severity, code, message: message.into(), span, labels, notes, help }))
    }

    /// An error with no place yet.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// A warning with no place yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// Sets the name of its kind, which is shown as in `error[code]`.
    #[must_use]
    pub fn coded(mut self, code: &'static str) -> Self {
        self.0.code = Some(code);
        self
    }

    /// Sets the primary place.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Adds a further place, and what it has to do with the matter.
    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.0.labels.push((span, text.into()));
        self
    }

    /// Adds a fact that has no place.
    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.0.notes.push(text.into());
        self
    }

    /// Adds a line of advice.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.0.help.push(text.into());
        self
    }

    /// Adds "did you mean" if one of the `candidates` is close to `wrong`.
    #[must_use]
    pub fn suggest<S: AsRef<str>>(
        self,
        wrong: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        match closest(wrong, candidates) {
            Some(best) => self.help(format!("did you mean `{best}`?")),
            None => self,
        }
    }

    /// Sets the primary place, unless there is one.
    pub(crate) fn or_at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// How much this matters.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The headline.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The primary place.
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// The name of its kind, if it has one.
    pub fn code(&self) -> Option<&'static str> {
        self.0.code
    }

    /// The further places, and what each has to do with the matter.
    pub fn labels(&self) -> &[(Span, String)] {
        &self.0.labels
    }

    /// The facts that have no place.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The lines of advice.
    pub fn advice(&self) -> &[String] {
        &self.0.help
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Diagnostic {}

/// Why input was refused: its diagnostics, with the text that they point into.
#[derive(Clone)]
pub struct Error {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
}

impl Sources {
    /// Binds diagnostics to these sources, so that they can be shown anywhere.
    pub fn error(&self, diagnostics: Vec<Diagnostic>) -> Error {
        Error { sources: self.clone(), diagnostics }
    }
}

impl Error {
    /// The errors, and the warnings and notes among them, in the order they arose.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The text that the diagnostics point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Every diagnostic with its snippets, a blank line between each two.
    pub fn render(&self, colour: bool) -> String {
        let each =
            self.diagnostics.iter().map(|diagnostic| self.sources.render(diagnostic, colour));
        each.collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The same as `Display`, because `unwrap` and a failing `main` show this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
