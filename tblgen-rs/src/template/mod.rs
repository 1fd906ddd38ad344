//! `--template`: a user's handlebars template, rendered over the records.
//!
//! The handlebars crate parses it. Its renderer needs all data as JSON beforehand, which millions of
//! fields that refer to each other cannot be, so `walk` runs the parsed template on the records
//! themselves. That makes a [`Draft`](draft::Draft), in which a description's text is still a hole;
//! each hole is then filled to suit the Rust token that it has landed in.

mod draft;
mod helpers;
mod item;
mod tokens;
mod walk;

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use handlebars::template::TemplateMapping;
use handlebars::{Template, TemplateErrorReason};
use tblgen_lang::{Diagnostic, Error, Records, Span};

use crate::cannot;

const MOST_TEMPLATE_BYTES: u64 = 1 << 18;
/// The parser counts the lines before each tag anew.
const MOST_TAGS: usize = 1 << 12;

/// A tag's line and its column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Tag(u32, u32);

impl From<&TemplateMapping> for Tag {
    fn from(mapping: &TemplateMapping) -> Self {
        Self(mapping.0 as u32, mapping.1 as u32)
    }
}

/// An error, and the tag that it is about.
type Fault = (Tag, Diagnostic);

pub(crate) fn render(path: &Path, records: &Records) -> Result<String, Error> {
    let source = read(path)?;
    let rendered = parse(&source)
        .map_err(|fault| vec![fault])
        .and_then(|template| walk::run(&template, records).map_err(|fault| vec![fault])?.fill());
    rendered.map_err(|faults| {
        // One set of sources, so that an error can show both a tag and a record.
        let mut sources = records.sources().clone();
        let file = sources.add(path, source.as_str());
        let place = |(tag, error): Fault| error.at(span_of(tag, &source, file));
        sources.error(faults.into_iter().map(place).collect())
    })
}

/// With the same line ends from any checkout.
fn read(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let text = fs::File::open(path)
        .and_then(|file| file.take(MOST_TEMPLATE_BYTES + 1).read_to_end(&mut bytes))
        .and_then(|length| match length as u64 > MOST_TEMPLATE_BYTES {
            true => Err(io::Error::other(over(MOST_TEMPLATE_BYTES, "bytes in a template"))),
            false => String::from_utf8(bytes).map_err(io::Error::other),
        });
    let text = text.map_err(|cause| cannot("read", path, &cause))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

fn parse(source: &str) -> Result<Template, Fault> {
    if let Some((at, _)) = source.match_indices("{{").nth(MOST_TAGS) {
        return Err((tag_at(source, at), Diagnostic::error(over(MOST_TAGS, "tags in a template"))));
    }
    if let Some(at) = too_deep(source) {
        let error = Diagnostic::error(over(walk::MOST_DEPTH, "levels of helpers"));
        return Err((tag_at(source, at), error));
    }
    Template::compile(source).map_err(|error| {
        let (line, column) = error.pos().unwrap_or((1, 1));
        let tag = Tag(line as u32, column as u32);
        if let Some(at) = unclosed(source).filter(|_| tag == tag_at(source, source.len())) {
            return (tag_at(source, at), Diagnostic::error("this block is never closed"));
        }
        let message = match error.reason() {
            TemplateErrorReason::MismatchingClosedHelper(opened, closed)
            | TemplateErrorReason::MismatchingClosedDecorator(opened, closed) => {
                format!("this closes `{closed}`, but `{opened}` is open")
            }
            reason => reason.to_string(),
        };
        (tag, Diagnostic::error(message))
    })
}

/// Where the first tag starts whose helpers nest too deeply. The parser would overflow the stack.
fn too_deep(source: &str) -> Option<usize> {
    let mut tag: Option<usize> = None;
    let mut quote: Option<u8> = None;
    let mut depth: usize = 0;
    let mut bytes = source.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        let rest = &source.as_bytes()[at..];
        match (tag, quote, byte) {
            (None, _, b'{') if rest.starts_with(b"{{") => {
                let is_comment = source[at + 2..].trim_start_matches('~').starts_with('!');
                (tag, depth) = ((!is_comment).then_some(at), 0);
            }
            (None, _, _) => {}
            (_, Some(_), b'\\') => _ = bytes.next(),
            (_, Some(end), _) => quote = (byte != end).then_some(end),
            (_, _, b'"' | b'\'') => quote = Some(byte),
            (_, _, b'(') if depth == walk::MOST_DEPTH => return tag,
            (_, _, b'(') => depth += 1,
            (_, _, b')') => depth = depth.saturating_sub(1),
            (_, _, b'}') if depth == 0 && rest.starts_with(b"}}") => tag = None,
            _ => {}
        }
    }
    None
}

/// Where the innermost block that is open at the end starts.
fn unclosed(source: &str) -> Option<usize> {
    let mut open = Vec::new();
    for (at, _) in source.match_indices("{{") {
        match source[at + 2..].trim_start_matches('~').chars().next() {
            Some('#') => open.push(at),
            Some('/') => _ = open.pop(),
            _ => {}
        }
    }
    open.pop()
}

fn tag_at(source: &str, offset: usize) -> Tag {
    let line = source[..offset].rsplit('\n').next().unwrap_or_default();
    Tag(source[..offset].matches('\n').count() as u32 + 1, line.chars().count() as u32 + 1)
}

/// From the tag's start through its closing braces.
fn span_of(Tag(line, column): Tag, source: &str, file: Span) -> Span {
    let lines = source.split_inclusive('\n').take((line as usize).saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    let mut offsets = source[line_start..].char_indices().map(|(at, _)| line_start + at);
    let start = offsets.nth((column as usize).saturating_sub(1)).unwrap_or(source.len());
    let rest = &source[start..];
    let end = rest.find("}}").filter(|_| rest.starts_with("{{")).map_or(0, |at| at + 2);
    file.slice(start..start + end + usize::from(end > 0 && rest.starts_with("{{{")))
}

fn over(limit: impl std::fmt::Display, what: &str) -> String {
    format!("over the limit of {limit} {what}")
}
