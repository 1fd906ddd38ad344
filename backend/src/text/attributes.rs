//! The triple of the embedded LLVM IR, and the calling conventions, string attributes and metadata
//! of its functions. It is otherwise not read.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded};
use rustc_hash::FxHashMap;

use super::globals::IrGlobals;
use super::tokens::{Cursor, Token, decimal, opaque_word, word};

/// The attributes of every function that a module defines.
#[derive(Default)]
pub(crate) struct IrAttributes<'a> {
    /// What comes before each function's name, and what follows its parameters.
    functions: FxHashMap<Cow<'a, str>, (&'a str, &'a str)>,
    /// What is between the braces of each `!N = !{...}`.
    nodes: FxHashMap<&'a str, &'a str>,
    /// What is between the braces of each `attributes #N`.
    groups: FxHashMap<u32, &'a str>,
    pub(crate) triple: Option<&'a str>,
    pub(crate) globals: IrGlobals<'a>,
}

/// The `"key"="value"` pairs of one function.
#[derive(Default)]
pub(crate) struct Attributes<'a>(Vec<(&'a str, &'a str)>);

impl<'a> IrAttributes<'a> {
    pub(crate) fn new(ir: &'a str) -> Self {
        let lines: Vec<_> = ir.lines().map(Cursor::new).filter(may_declare).collect();
        let mut all = Self { globals: IrGlobals::new(&lines), ..Self::default() };
        for mut cursor in lines {
            if cursor.eat_keyword("define") {
                if let Some((head, name)) = cursor.eat((take_till(|c| c == '@'), global_name)) {
                    cursor.eat(opaque_word);
                    all.functions.insert(name, (head, cursor.rest()));
                }
            } else if cursor.eat_keyword("target") {
                if cursor.eat_keyword("triple") && cursor.eat_char('=') {
                    all.triple = cursor.eat(string);
                }
            } else if cursor.eat_keyword("attributes")
                && let Some(number) = cursor.eat(preceded(char('#'), decimal))
                && cursor.eat_char('=')
                && cursor.eat_char('{')
            {
                all.groups.insert(number, cursor.rest());
            } else if let Some((name, fields)) = metadata_node(cursor.rest()) {
                all.nodes.insert(name, fields);
            }
        }
        all
    }

    pub(crate) fn of(&self, function: &str) -> Attributes<'a> {
        let mut attributes = Attributes::default();
        let own = self.functions.get(function).map_or("", |own| own.1);
        for group in attributes.read(own) {
            attributes.read(self.groups.get(&group).copied().unwrap_or(""));
        }
        attributes
    }

    /// The words before a function's name, of which one may be its calling convention.
    pub(crate) fn keywords_of(&self, function: &str) -> impl Iterator<Item = &'a str> {
        self.functions.get(function).map_or("", |own| own.0).split_whitespace()
    }

    /// Each `!kind !N` of a function, with the fields of that node.
    pub(crate) fn metadata_of(&self, function: &str) -> Vec<(&'a str, &'a str)> {
        let own = self.functions.get(function).map_or("", |own| own.1);
        let words = own.split([' ', '\t', '{']).filter(|word| !word.is_empty());
        let attachment =
            |(kind, node): (&'a str, _)| Some((kind.strip_prefix('!')?, *self.nodes.get(node)?));
        words.clone().zip(words.skip(1)).filter_map(attachment).collect()
    }

    /// The text of `node`, if that is the `!N` of a `!{!"text"}`.
    pub(crate) fn metadata_text(&self, node: &str) -> Option<&'a str> {
        self.nodes.get(node)?.trim().strip_prefix("!\"")?.strip_suffix('"')
    }
}

/// Rules out most of the lines in the bodies of functions, which are most of a module.
fn may_declare(line: &Cursor<'_>) -> bool {
    match line.rest().as_bytes() {
        [b'%', ..] => line.rest().contains("type"),
        [b'!' | b'@', ..] | [b'd', b'e', ..] | [b't', b'a', b'r', ..] | [b'a', b't', ..] => true,
        _ => false,
    }
}

fn metadata_node(line: &str) -> Option<(&str, &str)> {
    let (name, node) =
        line.trim_start().split_once('=').filter(|(name, _)| name.starts_with('!'))?;
    Some((name.trim_end(), node.split_once("!{")?.1.split_once('}')?.0))
}

impl<'a> Attributes<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().rev().find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    pub(crate) fn pairs(&self) -> &[(&'a str, &'a str)] {
        &self.0
    }

    /// Takes in the pairs of `text`, and returns the groups that it refers to.
    fn read(&mut self, text: &'a str) -> Vec<u32> {
        let (mut cursor, mut groups) = (Cursor::new(text), Vec::new());
        loop {
            if let Some((key, value)) = cursor.eat((string, opt(preceded(char('='), string)))) {
                self.0.push((key, value.unwrap_or("")));
            } else if let Some(group) = cursor.eat(preceded(char('#'), decimal)) {
                groups.push(group);
            } else if cursor.eat(opaque_word).is_none() {
                return groups;
            }
        }
    }
}

fn string(input: &str) -> Token<'_, &str> {
    delimited(char('"'), take_till(|c| c == '"'), char('"')).parse(input)
}

pub(super) fn global_name(input: &str) -> Token<'_, Cow<'_, str>> {
    preceded(tag("@"), alt((string.map(unescape), word.map(Cow::Borrowed)))).parse(input)
}

/// LLVM writes a byte of a quoted name as `\XX`, and a backslash as two.
fn unescape(mut text: &str) -> Cow<'_, str> {
    let mut bytes = Vec::new();
    while let Some((plain, rest)) = text.split_once('\\') {
        let byte = rest.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        bytes.extend(plain.bytes().chain([byte.unwrap_or(b'\\')]));
        text = if byte.is_some() { &rest[2..] } else { rest.strip_prefix('\\').unwrap_or(rest) };
    }
    bytes.extend(text.bytes());
    Cow::Owned(String::from_utf8_lossy(&bytes).into_owned())
}
