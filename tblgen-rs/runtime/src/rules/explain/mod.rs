//! Says in words what the tables do with an instruction, and why their other rows and rules do not
//! apply. `tblgen-rs explain` and a backend's trace share it. Not a stable interface.
//!
//! Whether something applies is always the verdict of the lookups and the matcher. The reason is
//! looked for afterwards, so they do no work for it.

#![allow(clippy::exhaustive_structs, clippy::exhaustive_enums)]

mod lines;
mod spell;
mod tree;
mod why;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

pub use lines::Verdicts;
pub use spell::{commas, type_name};
pub use tree::{Line, Stage, Tree};

/// What is said of an instruction that a selector handles by itself.
pub const REGROUPS: &str = "it only moves or regroups registers, which needs no rule";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub file: String,
    pub line: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

/// What the descriptions know and the tables leave out, so that they change little.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// Where each rule is written.
    pub rules: BTreeMap<String, Location>,
    /// Where each row of each table is.
    pub rows: BTreeMap<String, Vec<Location>>,
    /// The names of records, by the names that the tables have for them.
    pub features: BTreeMap<String, String>,
    pub banks: BTreeMap<String, String>,
    pub opcodes: BTreeMap<String, String>,
}

/// A rule, or a row of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Entry<'a> {
    Rule(&'a str),
    /// A legality table, and a position in it from 0.
    Step(&'a str, usize),
    BankRule(&'a str, usize),
}

impl<'a> Entry<'a> {
    /// The name of the rule, or of the table.
    pub fn name(self) -> &'a str {
        let (Self::Rule(name) | Self::Step(name, _) | Self::BankRule(name, _)) = self;
        name
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Rule(name) => out.write_str(name),
            Self::Step(table, position) => write!(out, "step {} of {table}", position + 1),
            Self::BankRule(table, position) => write!(out, "rule {} of {table}", position + 1),
        }
    }
}

/// Puts one target's tables into words.
#[derive(Clone, Debug)]
pub struct Narrator {
    atlas: Atlas,
    /// As the descriptions spell them, by id.
    features: Vec<String>,
    banks: Vec<String>,
    opcodes: Vec<String>,
    /// Whether it lists everything, rather than fold what is alike and cut what is long.
    pub in_full: bool,
    /// The only rule or table that it speaks of.
    pub focus: Option<String>,
}

impl Narrator {
    /// The lists have the tables' names, by id.
    pub fn new<'a>(
        atlas: Atlas,
        features: impl Iterator<Item = &'a str>,
        banks: impl Iterator<Item = &'a str>,
        opcodes: impl Iterator<Item = &'a str>,
    ) -> Self {
        let spell = |known: &BTreeMap<String, String>, name: &str| {
            known.get(name).map_or(name, String::as_str).to_string()
        };
        Self {
            features: features.map(|name| spell(&atlas.features, name)).collect(),
            banks: banks.map(|name| spell(&atlas.banks, name)).collect(),
            opcodes: opcodes.map(|name| spell(&atlas.opcodes, name)).collect(),
            atlas,
            in_full: false,
            focus: None,
        }
    }

    pub fn location(&self, entry: Entry<'_>) -> Option<&Location> {
        match entry {
            Entry::Rule(name) => self.atlas.rules.get(name),
            Entry::Step(table, position) | Entry::BankRule(table, position) => {
                self.atlas.rows.get(table)?.get(position)
            }
        }
    }

    /// Such as "step 2 of MulLegality (legality/integer.toml:38)".
    pub fn cite(&self, entry: Entry<'_>) -> String {
        self.location(entry).map_or_else(|| entry.to_string(), |at| format!("{entry} ({at})"))
    }
}
