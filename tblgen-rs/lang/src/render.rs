//! Diagnostics as text, in rustc's layout.

use std::ops::Range;

use annotate_snippets::{
    Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet, Title,
};

use crate::source::Line;
use crate::{Diagnostic, Severity, Sources, Span};

/// Of a longer chain, this many places are shown from each end.
const CHAIN_ENDS: usize = 6;

/// Of a longer line, only the part around the mark is laid out.
const LONGEST_LINE: usize = 1000;

impl Sources {
    /// The diagnostic with its snippets and its chain of includes, without a final newline.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let parts = &*diagnostic.0;
        let level = match parts.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let primary = parts.span.and_then(|span| self.line(span));
        let (labels, hidden) = ends(&parts.labels);
        let placed = labels.filter_map(|(span, text)| Some((self.line(*span)?, text.as_str())));
        let (beside, elsewhere): (Vec<_>, Vec<_>) = placed.partition(|(line, _)| {
            line.text.len() <= LONGEST_LINE
                && primary.as_ref().is_some_and(|primary| std::ptr::eq(line.text, primary.text))
        });

        let title = level.primary_title(&parts.message);
        let mut head = Group::with_title(parts.code.into_iter().fold(title, Title::id));
        if let Some(line) = &primary {
            let context = beside
                .iter()
                .map(|(other, text)| AnnotationKind::Context.span(shown_range(other)).label(*text));
            head = head.elements(excerpt(line, context));
        }
        head = head.elements(parts.notes.iter().map(|text| Level::NOTE.message(text)));
        head = head.elements(parts.help.iter().map(|text| Level::HELP.message(text)));
        let includes = self.include_chain(parts.span);
        head = head.elements(ends(&includes).0.map(|text| Level::NOTE.message(text)));
        if hidden > 0 {
            head = head.element(Level::NOTE.message(format!("{hidden} more places are not shown")));
        }

        let notes = elsewhere
            .iter()
            .map(|(line, text)| Level::NOTE.secondary_title(*text).elements(excerpt(line, [])));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[head].into_iter().chain(notes).collect::<Vec<_>>())
    }

    fn include_chain(&self, span: Option<Span>) -> Vec<String> {
        let includer = |span: &Span| self.line(*span)?.file.included_at;
        let places = std::iter::successors(span, includer).skip(1).map(|span| self.locate(span));
        places.map(|at| format!("included from {}:{}", at.path.display(), at.line)).collect()
    }
}

/// Both ends of a chain, and how much lies between them.
fn ends<T>(chain: &[T]) -> (impl Iterator<Item = &T>, usize) {
    let hidden = chain.len().saturating_sub(2 * CHAIN_ENDS);
    let (first, rest) = chain.split_at(chain.len().min(CHAIN_ENDS));
    (first.iter().chain(&rest[hidden..]), hidden)
}

fn excerpt<'s>(
    line: &Line<'s>,
    context: impl IntoIterator<Item = Annotation<'s>>,
) -> Vec<Element<'s>> {
    let path = line.file.path.to_string_lossy();
    if line.text.len() <= LONGEST_LINE {
        return vec![snippet(line).path(path).annotations(context).into()];
    }
    let from = line.marked.start.saturating_sub(LONGEST_LINE / 4);
    let to = line.text.len().min(line.marked.start + LONGEST_LINE / 4);
    let marked = line.marked.start - from..line.marked.end.min(to) - from;
    let origin = Origin::path(path).line(line.number).char_column(line.marked.start + 1);
    vec![origin.into(), snippet(&Line { text: &line.text[from..to], marked, ..*line }).into()]
}

fn snippet<'s>(line: &Line<'s>) -> Snippet<'s, Annotation<'s>> {
    // The space gives a mark at the end of the line, or on an empty one, something to stand under.
    let mut text = String::from_utf8_lossy(line.text);
    if line.marked.start == line.text.len() {
        text.to_mut().push(' ');
    }
    Snippet::source(text)
        .line_start(line.number)
        .annotation(AnnotationKind::Primary.span(shown_range(line)))
}

/// The marked range in the line as shown, where a replacement character stands for invalid bytes.
fn shown_range(line: &Line<'_>) -> Range<usize> {
    let shown = String::from_utf8_lossy(line.text);
    let place = |offset: usize| {
        let near = String::from_utf8_lossy(&line.text[..offset]).len().min(shown.len());
        (0..=near).rfind(|&at| shown.is_char_boundary(at)).unwrap_or(0)
    };
    place(line.marked.start)..place(line.marked.end)
}
