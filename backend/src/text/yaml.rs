//! The YAML around the function bodies, as a tree that remembers order, style and position.

use std::fmt::{self, Write};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput};
use smallvec::SmallVec;

use crate::error::{Column, Location, Problem};

/// MIR nests five deep at most.
const MAX_DEPTH: usize = 32;
/// YAML allows a key 1,024 characters, and a byte may be written as four.
const MAX_KEY_BYTES: usize = 250;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) value: Value,
    pub(crate) location: Location,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Scalar(String, ScalarStyle),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, location: Location::default() }
    }
}

impl Node {
    pub(crate) fn plain(text: impl ToString) -> Self {
        Value::Scalar(text.to_string(), ScalarStyle::Plain).into()
    }

    pub(crate) fn quoted(text: impl ToString) -> Self {
        Value::Scalar(text.to_string(), ScalarStyle::SingleQuoted).into()
    }

    pub(crate) fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Node)>) -> Self {
        Value::Map(entries.into_iter().map(|(key, node)| (key.to_owned(), node)).collect()).into()
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text, _) => Some(text),
            _ => None,
        }
    }

    /// Its text, if that was written on the lines after a `|`.
    pub(super) fn as_block_text(&self) -> Option<&str> {
        self.as_str().filter(|_| matches!(self.value, Value::Scalar(_, ScalarStyle::Literal)))
    }

    /// Its keys and values; none unless it is a map.
    pub(crate) fn entries(&self) -> &[(String, Node)] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub(crate) fn get_str(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| entry.0 == key).map(|entry| &mut entry.1)
    }

    /// Replaces the value of `key` in a map, or adds it at the end.
    pub(crate) fn set(&mut self, key: &str, node: Node) {
        if let Some(old) = self.get_mut(key) {
            *old = node;
        } else if let Value::Map(entries) = &mut self.value {
            entries.push((key.to_owned(), node));
        }
    }

    /// Takes `key` out of a map.
    pub(crate) fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Map(entries) = &mut self.value else { return None };
        let position = entries.iter().position(|entry| entry.0 == key)?;
        Some(entries.remove(position).1)
    }

    /// Whether nothing at all was written, as in `key:` or an empty document.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(&self.value, Value::Scalar(text, ScalarStyle::Plain) if text.is_empty() || text == "~")
    }
}

/// The documents of a file, read one at a time.
pub(super) struct Documents<'a> {
    parser: Parser<'a, StrInput<'a>>,
    /// How many lines of the file come before the text.
    lines_before: usize,
}

/// `text` cut before each line that starts a document, with the number of lines before each piece.
pub(super) fn pieces(text: &str) -> Vec<(&str, usize)> {
    let bytes = text.as_bytes();
    let starts = memchr::memmem::find_iter(bytes, "\n---").map(|at| at + 1);
    let starts = starts.filter(|&at| bytes.get(at + 3).is_none_or(u8::is_ascii_whitespace));
    let (mut start, mut lines) = (0, 0);
    let piece = |end| {
        let piece = &text[std::mem::replace(&mut start, end)..end];
        // YAML also ends a line at a carriage return that stands alone.
        let returns = memchr::memchr_iter(b'\r', piece.as_bytes());
        let lone = returns.filter(|&at| !piece[at..].starts_with("\r\n")).count();
        let before = lines;
        lines += memchr::memchr_iter(b'\n', piece.as_bytes()).count() + lone;
        (piece, before)
    };
    starts.chain([text.len()]).map(piece).collect()
}

impl<'a> Documents<'a> {
    pub(super) fn new(text: &'a str, lines_before: usize) -> Self {
        Self { parser: Parser::new_from_str(text), lines_before }
    }

    pub(super) fn next(&mut self) -> Result<Option<Node>, Problem> {
        loop {
            match self.event()? {
                (Event::StreamEnd, _) => return Ok(None),
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (event, span) => return self.node(event, span, 0).map(Some),
            }
        }
    }

    fn event(&mut self) -> Result<(Event<'a>, Span), Problem> {
        let event = self.parser.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        event.map_err(|error| {
            Problem::new(self.locate(*error.marker()), format!("invalid YAML: {}", error.info()))
        })
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node, Problem> {
        let location = self.locate(span.start);
        let value = match event {
            _ if depth > MAX_DEPTH => {
                return Err(Problem::new(location, format!("YAML nested over {MAX_DEPTH} deep")));
            }
            Event::Scalar(text, style, ..) => Value::Scalar(text.into_owned(), style),
            Event::SequenceStart(..) => {
                let mut items = Vec::new();
                while let Some(item) = self.child(depth)? {
                    items.push(item);
                }
                Value::List(items)
            }
            Event::MappingStart(..) => Value::Map(self.entries(depth)?),
            _ => return Err(Problem::new(location, "MIR does not allow YAML aliases")),
        };
        Ok(Node { value, location })
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<(String, Node)>, Problem> {
        let mut entries = Vec::new();
        while let Some(key) = self.child(depth)? {
            match (key.value, self.child(depth)?) {
                (Value::Scalar(text, _), _) if text.len() > MAX_KEY_BYTES => {
                    let message = format!("a key has at most {MAX_KEY_BYTES} bytes");
                    return Err(Problem::new(key.location, message));
                }
                (Value::Scalar(key, _), Some(value)) => entries.push((key, value)),
                _ => return Err(Problem::new(key.location, "expected a key")),
            }
        }
        let mut keys: SmallVec<[_; 8]> = entries.iter().map(|entry| &entry.0).zip(0..).collect();
        keys.sort_unstable();
        if let Some(pair) = keys.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let (key, node): &(String, Node) = &entries[pair[1].1];
            return Err(Problem::new(node.location, format!("`{key}` is given a second value")));
        }
        drop(keys);
        Ok(entries)
    }

    /// The next node of a list or map, unless that ends here.
    fn child(&mut self, depth: usize) -> Result<Option<Node>, Problem> {
        match self.event()? {
            (Event::SequenceEnd | Event::MappingEnd, _) => Ok(None),
            (event, span) => self.node(event, span, depth + 1).map(Some),
        }
    }

    fn locate(&self, marker: Marker) -> Location {
        Location {
            line: self.lines_before + marker.line(),
            column: Column::FromStart(marker.col()),
        }
    }
}

/// Writes `key: node` as a line of a map that is `indent` spaces deep, laid out as llc does.
pub(super) fn write_entry(
    out: &mut impl Write,
    key: &str,
    node: &Node,
    indent: usize,
) -> fmt::Result {
    write!(out, "{:indent$}", "")?;
    write_scalar(out, key, ScalarStyle::Plain)?;
    match &node.value {
        Value::Map(entries) if !entries.is_empty() && indent < 4 => {
            out.write_str(":\n")?;
            entries.iter().try_for_each(|(key, node)| write_entry(out, key, node, indent + 2))
        }
        Value::List(items) if !items.is_empty() => {
            out.write_str(":\n")?;
            items.iter().try_for_each(|item| {
                write!(out, "{:indent$}  - ", "")?;
                write_inline(out, item)?;
                out.write_char('\n')
            })
        }
        _ if node.is_blank() => out.write_str(":\n"),
        _ => {
            write!(out, ":{:1$}", "", 16usize.saturating_sub(key.len()).max(1))?;
            write_inline(out, node)?;
            out.write_char('\n')
        }
    }
}

fn write_inline(out: &mut impl Write, node: &Node) -> fmt::Result {
    match &node.value {
        Value::Scalar(text, style) => write_scalar(out, text, *style),
        Value::List(items) if items.is_empty() => out.write_str("[]"),
        Value::Map(entries) if entries.is_empty() => out.write_str("{}"),
        Value::List(items) => {
            for (n, item) in items.iter().enumerate() {
                out.write_str(if n == 0 { "[ " } else { ", " })?;
                write_inline(out, item)?;
            }
            out.write_str(" ]")
        }
        Value::Map(entries) => {
            for (n, (key, node)) in entries.iter().enumerate() {
                out.write_str(if n == 0 { "{ " } else { ", " })?;
                write_scalar(out, key, ScalarStyle::Plain)?;
                out.write_str(": ")?;
                write_inline(out, node)?;
            }
            out.write_str(" }")
        }
    }
}

fn write_scalar(out: &mut impl Write, text: &str, style: ScalarStyle) -> fmt::Result {
    let is_word =
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    if style == ScalarStyle::Plain && is_word && text != "-" {
        return out.write_str(text);
    }
    if !text.contains(char::is_control) {
        return write!(out, "'{}'", text.replace('\'', "''"));
    }
    out.write_char('"')?;
    for c in text.chars() {
        match c {
            _ if c.is_control() || c == '"' || c == '\\' => write!(out, "\\x{:02X}", c as u32)?,
            _ => out.write_char(c)?,
        }
    }
    out.write_char('"')
}
