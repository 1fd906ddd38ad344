//! Output in which a description's text is still a hole, and the filling of those holes.
//!
//! A hole stands in the text as one letter, so the text can be split into Rust's tokens before any
//! hole is filled. What fills a hole never ends its token, so the tokens stay the template's own.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_lang::{Diagnostic, Span};

use super::item::{Item, Origin, Text};
use super::tokens::{self, Quotes, Token};
use super::{Fault, Tag, over};
use crate::emit::{ident, text};

const MOST_BYTES: usize = 1 << 28;
const MOST_HOLES: usize = 1 << 22;
const MOST_ERRORS: usize = 20;
/// Not a prefix of any literal, nor a digit.
const PLACEHOLDER: &str = "z";

#[derive(Default)]
pub(super) struct Draft<'r> {
    text: String,
    holes: Vec<Hole<'r>>,
    /// The length of what the holes hold.
    held: usize,
    /// What the partials that are running put before each line.
    pub(super) indent: String,
}

struct Hole<'r> {
    at: usize,
    tag: Tag,
    text: Text<'r>,
}

impl<'r> Draft<'r> {
    /// Adds text that is the template's own.
    pub(super) fn own(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.text.len() + self.held + text.len() > MOST_BYTES {
            return Err(Diagnostic::error(over(MOST_BYTES, "bytes of output")));
        }
        for line in text.split_inclusive('\n') {
            if line != "\n" && (self.text.is_empty() || self.text.ends_with('\n')) {
                self.text += &self.indent;
            }
            self.text += line;
        }
        Ok(())
    }

    /// Text that `is_trusted` is taken for the template's own.
    pub(super) fn write(
        &mut self,
        item: &Item<'r>,
        tag: Tag,
        is_trusted: bool,
    ) -> Result<(), Diagnostic> {
        match item {
            Item::Bool(truth) => self.own(&truth.to_string()),
            Item::Int(_) | Item::Bits(_) | Item::Digits(_) => self.own(&item.as_text()?.text),
            Item::Literal(inner) => self.literal(inner, tag),
            Item::Optional(inner) if inner.is_unset() => self.own("None"),
            Item::Optional(inner) => self.between("Some(", ")", |draft| draft.literal(inner, tag)),
            Item::Unset(_) => Err(unset(item)),
            Item::List(_) | Item::Named(_) => {
                Err(item.is_not("something to write").help("use `each`, `literal` or a path"))
            }
            _ if is_trusted => self.own(&item.as_text()?.text),
            _ => self.hole(item.as_text()?, tag),
        }
    }

    fn literal(&mut self, item: &Item<'r>, tag: Tag) -> Result<(), Diagnostic> {
        match item {
            Item::Text(_) | Item::Record(_) | Item::Dag(..) => {
                self.between("\"", "\"", |draft| draft.hole(item.as_text()?, tag))
            }
            Item::List(items) => self.between("[", "]", |draft| {
                items.iter().enumerate().try_for_each(|(index, item)| {
                    draft.own(if index == 0 { "" } else { ", " })?;
                    draft.literal(item, tag)
                })
            }),
            _ => self.write(item, tag, false),
        }
    }

    fn between(
        &mut self,
        before: &str,
        after: &str,
        write: impl FnOnce(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.own(before)?;
        write(self)?;
        self.own(after)
    }

    fn hole(&mut self, text: Text<'r>, tag: Tag) -> Result<(), Diagnostic> {
        if self.holes.len() == MOST_HOLES {
            return Err(Diagnostic::error(over(MOST_HOLES, "names and strings in the output")));
        }
        self.held += text.text.len();
        self.own(PLACEHOLDER)?;
        self.holes.push(Hole { at: self.text.len() - PLACEHOLDER.len(), tag, text });
        Ok(())
    }

    pub(super) fn fill(self) -> Result<String, Vec<Fault>> {
        let mut filler =
            Filler { out: String::with_capacity(self.text.len() + self.held), ..Filler::default() };
        let (mut start, mut holes) = (0, &self.holes[..]);
        while let Some((token, length)) = tokens::first(&self.text[start..]) {
            let end = start + length;
            let inside;
            (inside, holes) = holes.split_at(holes.iter().take_while(|hole| hole.at < end).count());
            let written = filler.out.len();
            filler.token(token, &self.text[start..end], start, inside);
            // A name must not make a raw string of the plain one after it, whose text is escaped.
            if !inside.is_empty()
                && matches!(&filler.out[written..], "r" | "br" | "cr")
                && self.text[end..].starts_with(['"', '#'])
            {
                filler.out.push(' ');
            }
            if filler.faults.len() >= MOST_ERRORS {
                break;
            }
            start = end;
        }
        filler.faults.truncate(MOST_ERRORS);
        if filler.faults.is_empty() { Ok(filler.out) } else { Err(filler.faults) }
    }
}

fn unset(item: &Item<'_>) -> Diagnostic {
    item.is_not("a value").help("test it with `if`, or write it with `option`")
}

/// Who has each spelling: a name as the description has it, and where.
type Claims<'r, K> = FxHashMap<K, (String, Option<Origin<'r>>)>;

#[derive(Default)]
struct Filler<'r> {
    out: String,
    /// The identifiers outside any brackets, each with the path before it.
    outermost: Claims<'r, String>,
    /// Likewise, within each pair of brackets that is open.
    groups: Vec<Claims<'r, String>>,
    /// What each tag has made of the names of defs, wherever it wrote them.
    tags: Claims<'r, (Tag, String)>,
    faults: Vec<Fault>,
    reported: FxHashSet<String>,
}

impl<'r> Filler<'r> {
    /// `source` is the token's text, which is at `start` in the draft.
    fn token(&mut self, token: Token, source: &str, start: usize, holes: &[Hole<'r>]) {
        match token {
            Token::Open => self.groups.push(Claims::default()),
            Token::Close => _ = self.groups.pop(),
            _ => {}
        }
        let Some(first) = holes.first() else { return self.out.push_str(source) };
        if token == Token::Word {
            let spelled =
                splice(source, start, holes, |_, hole| ident::word_characters(&hole.text.text));
            // A word that the template starts with a digit is its own number.
            let is_number = source.starts_with(|c: char| c.is_ascii_digit());
            let word = if is_number { spelled } else { ident::whole_word(spelled) };
            self.claim_word(
                &word,
                splice(source, start, holes, |_, hole| hole.text.name().into()),
                first,
            );
            return self.out.push_str(&word);
        }
        let filled = splice(source, start, holes, |before, hole| {
            if hole.text.was.is_some() {
                self.claim_for_tag(&hole.text.text, hole.text.name(), hole);
            }
            inert(token, before, &hole.text.text).unwrap_or_else(|problem| {
                self.report(hole.tag, Diagnostic::error(problem));
                String::new()
            })
        });
        self.out.push_str(&filled);
    }

    fn claim_word(&mut self, word: &str, name: String, hole: &Hole<'r>) {
        self.claim_for_tag(word, &name, hole);
        let path = match self.out.ends_with([':', '.']) {
            true => self.out.rsplit(|c| !tokens::is_in_word(c) && c != ':' && c != '.').next(),
            false => None,
        };
        let key = format!("{}{word}", path.unwrap_or_default());
        let claims = self.groups.last_mut().unwrap_or(&mut self.outermost);
        if let Some(error) = claim(claims.entry(key), word, &name, hole.text.origin) {
            self.report(hole.tag, error);
        }
    }

    fn claim_for_tag(&mut self, spelled: &str, name: &str, hole: &Hole<'r>) {
        let origin = hole.text.origin.filter(|origin| origin.field.is_none());
        if origin.is_some()
            && let Some(error) =
                claim(self.tags.entry((hole.tag, spelled.into())), spelled, name, origin)
        {
            self.report(hole.tag, error);
        }
    }

    fn report(&mut self, tag: Tag, error: Diagnostic) {
        if self.reported.insert(error.message().to_owned()) {
            self.faults.push((tag, error));
        }
    }
}

/// The error, if another name has the spelling.
fn claim<'r, K>(
    entry: Entry<'_, K, (String, Option<Origin<'r>>)>,
    spelled: &str,
    name: &str,
    origin: Option<Origin<'r>>,
) -> Option<Diagnostic> {
    let (first, first_origin) = entry.or_insert_with(|| (name.to_owned(), origin));
    if first == name {
        return None;
    }
    let [a, b, spelled] = [first, name, spelled].map(str::escape_debug);
    let error = Diagnostic::error(format!("`{a}` and `{b}` both become `{spelled}`"));
    let places = [(a, *first_origin), (b, origin)].map(|(name, origin)| {
        origin.map(|origin| (origin.span(), format!("`{name}` comes from here")))
    });
    let label = |error: Diagnostic, (span, text): (Span, String)| error.label(span, text);
    Some(places.into_iter().flatten().fold(error, label))
}

/// `source` with each of its holes filled. `fill` also gets the part of `source` before the hole.
fn splice<'r>(
    source: &str,
    start: usize,
    holes: &[Hole<'r>],
    mut fill: impl FnMut(&str, &Hole<'r>) -> String,
) -> String {
    let (mut whole, mut done) = (String::new(), 0);
    for hole in holes {
        let at = hole.at - start;
        whole += &source[done..at];
        whole += &fill(&source[..at], hole);
        done = at + PLACEHOLDER.len();
    }
    whole + &source[done..]
}

/// `text` as it must be written after the part `before` of a comment or a quoted literal.
fn inert(token: Token, before: &str, text: &str) -> Result<String, String> {
    let quotes = match token {
        Token::Quoted(quotes) => quotes,
        Token::Comment { is_block, is_doc } => {
            return Ok(in_comment(is_block, is_doc, before, text));
        }
        _ => return Ok(ident::word_characters(text)),
    };
    let is_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
    match quotes {
        Quotes::Raw => Err("a raw string cannot escape what this writes; use a plain one".into()),
        _ if is_escaped => Err("the backslash before this would take its first character".into()),
        Quotes::Char if text.chars().count() != 1 => Err(format!("{text:?} is not one character")),
        Quotes::Byte if text.len() != 1 => Err(format!("{text:?} is not one byte")),
        Quotes::CString if text.contains('\0') => Err(format!("{text:?} is not a C string")),
        Quotes::Char => Ok(text.escape_default().to_string()),
        Quotes::Byte | Quotes::ByteString => Ok(text.as_bytes().escape_ascii().to_string()),
        Quotes::String | Quotes::CString => {
            let literal = text::string(text);
            Ok(literal[1..literal.len() - 1].to_owned())
        }
    }
}

fn in_comment(is_block: bool, is_doc: bool, before: &str, text: &str) -> String {
    /// Looking further back for each hole would make a long line take quadratic time.
    const LOOK_BACK: usize = 1000;
    let line = before.bytes().rev().take(LOOK_BACK).take_while(|&byte| byte != b'\n');
    let line = match is_doc {
        false => text::comment(text),
        // Markdown has no escapes within a span of code.
        true if line.filter(|&byte| byte == b'`').count() % 2 == 1 => {
            text::comment(text).replace('`', "'")
        }
        true => text::doc(text),
    };
    match is_block {
        true => text::in_block(&line),
        // It must not turn the comment into another kind.
        false if before.bytes().all(|byte| byte == b'/') => format!(" {line}"),
        false => line,
    }
}
