//! Loaded text, and places in it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A run of bytes in one of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    // Offsets into one range that all files share, so that a span needs no file id.
    start: u32,
    end: u32,
}

impl Span {
    /// The part of this span at `range`, counted in bytes from its start and cut off at its end.
    #[must_use]
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        let at = |offset: usize| self.start + offset.min((self.end - self.start) as usize) as u32;
        Self { start: at(range.start), end: at(range.end.max(range.start)) }
    }

    /// The empty span just past this one.
    #[must_use]
    pub fn end(self) -> Self {
        Self { start: self.end, ..self }
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub(crate) fn last_byte(self) -> Self {
        Self { start: self.end.saturating_sub(1).max(self.start), ..self }
    }

    /// From this span through `last`. A construct that ends in an earlier file keeps its start.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: self.end.max(last.end) }
    }
}

/// Where a [`Span`] starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location<'s> {
    /// The file, as it was named or found.
    pub path: &'s Path,
    /// Counted from 1.
    pub line: usize,
    /// Counted in bytes from 1.
    pub column: usize,
}

/// The text of every loaded file, which diagnostics point into.
#[derive(Clone, Default)]
pub struct Sources {
    files: Vec<Arc<File>>,
}

/// One reading of a file. A file that is included twice has two, which share the text.
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) text: Arc<Vec<u8>>,
    pub(crate) span: Span,
    pub(crate) included_at: Option<Span>,
    line_starts: OnceLock<Vec<usize>>,
}

/// The line that a span starts on.
pub(crate) struct Line<'s> {
    pub(crate) file: &'s File,
    pub(crate) number: usize,
    pub(crate) text: &'s [u8],
    /// The part of the span that is on this line.
    pub(crate) marked: Range<usize>,
}

impl Sources {
    /// Adds a file and returns the span of its whole text.
    pub fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Span {
        self.add_file(path.into(), Arc::new(text.into()), None).span
    }

    pub(crate) fn add_file(
        &mut self,
        path: PathBuf,
        text: Arc<Vec<u8>>,
        included_at: Option<Span>,
    ) -> Arc<File> {
        let start = self.size() as u32;
        let span = Span { start, end: start + text.len() as u32 };
        let file = Arc::new(File { path, text, span, included_at, line_starts: OnceLock::new() });
        self.files.push(file.clone());
        file
    }

    /// The offsets in use. The end of each file has one of its own.
    pub(crate) fn size(&self) -> usize {
        self.files.last().map_or(0, |file| file.span.end as usize + 1)
    }

    pub(crate) fn files(&self) -> &[Arc<File>] {
        &self.files
    }

    /// Takes on the files that were added to other sources, of which these are the start.
    pub(crate) fn adopt(&mut self, files: Vec<Arc<File>>) {
        self.files.extend(files);
    }

    /// Where `span` starts. A span from other sources has an empty path and line 0.
    pub fn locate(&self, span: Span) -> Location<'_> {
        self.line(span).map_or(Location { path: Path::new(""), line: 0, column: 0 }, |line| {
            Location { path: &line.file.path, line: line.number, column: line.marked.start + 1 }
        })
    }

    pub(crate) fn line(&self, span: Span) -> Option<Line<'_>> {
        let file = self.files.get(self.files.partition_point(|file| file.span.end < span.start))?;
        let starts = file.line_starts.get_or_init(|| {
            [0].into_iter().chain(memchr::memchr_iter(b'\n', &file.text).map(|at| at + 1)).collect()
        });
        let offset = (span.start - file.span.start) as usize;
        let number = starts.partition_point(|&start| start <= offset);
        let start = match number {
            // No editor shows the mark, or counts it as a column.
            1 if file.text.starts_with(BYTE_ORDER_MARK) => BYTE_ORDER_MARK.len(),
            _ => starts[number - 1],
        };
        let text = &file.text[start..starts.get(number).map_or(file.text.len(), |next| next - 1)];
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let on_line =
            |at: u32| ((at - file.span.start) as usize).saturating_sub(start).min(text.len());
        Some(Line { file, number, text, marked: on_line(span.start)..on_line(span.end) })
    }

    /// What `span` covers on its first line.
    pub(crate) fn text(&self, span: Span) -> &[u8] {
        self.line(span).map_or(&[], |line| &line.text[line.marked])
    }
}
