//! An instruction, what the stages say about it, and what they make of it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Who speaks. The order is that in which an instruction meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    PreLegalizer,
    Legality,
    Expansion,
    PostLegalizer,
    DuringBanks,
    Banks,
    Lowering,
    Selection,
}

impl Stage {
    pub fn label(self) -> &'static str {
        match self {
            Self::PreLegalizer => "pre-combine",
            Self::Legality => "legality",
            Self::Expansion => "expansion",
            Self::PostLegalizer => "post-combine",
            Self::DuringBanks => "bank-combine",
            Self::Banks => "banks",
            Self::Lowering => "lowering",
            Self::Selection => "selection",
        }
    }

    pub fn is_combiner(self) -> bool {
        matches!(self, Self::PreLegalizer | Self::PostLegalizer | Self::DuringBanks)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub stage: Stage,
    /// Whether it tells what happens, rather than why something does not.
    pub applies: bool,
    pub text: String,
}

impl Line {
    pub fn new(stage: Stage, text: impl Into<String>) -> Self {
        Self { stage, applies: true, text: text.into() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    pub title: String,
    pub lines: Vec<Line>,
    pub children: Vec<Tree>,
}

impl Tree {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// The same, with only what happens.
    #[must_use]
    pub fn outline(&self) -> Self {
        Self {
            title: self.title.clone(),
            lines: self.lines.iter().filter(|line| line.applies).cloned().collect(),
            children: self.children.iter().map(Self::outline).collect(),
        }
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, margin: &str) -> fmt::Result {
        writeln!(out, "{}", self.title)?;
        let bar = if self.children.is_empty() { ' ' } else { '│' };
        for run in self.lines.chunk_by(|a, b| a.stage == b.stage) {
            for (position, line) in run.iter().enumerate() {
                let label = if position == 0 { line.stage.label() } else { "" };
                let not = if line.applies { "" } else { "not " };
                writeln!(out, "{margin}{bar} {label:<12} {not}{}", line.text)?;
            }
        }
        for (position, child) in self.children.iter().enumerate() {
            let is_last = position + 1 == self.children.len();
            let (branch, below) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            write!(out, "{margin}{branch}")?;
            child.write(out, &format!("{margin}{below}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(out, "")
    }
}
