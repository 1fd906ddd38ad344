//! A line for each row or rule that is tried, up to the one that applies.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::why::{Kind, Why};
use super::{Entry, Line, Narrator, Stage, commas};
use crate::rules::{BankAction, BankRules, Graph, Legality, Query, Rule, Step};

/// The most opcodes that are named of what a rule builds, unless all are wanted.
const MAX_BUILT: usize = 12;

/// Each rule that an instruction has been offered to, and why it does not match.
#[derive(Debug, Default)]
pub struct Verdicts<'r>(Vec<(&'r str, Option<Why>)>);

impl Narrator {
    /// The legality steps. The rules that some of them prefer are tried between the two lists.
    pub fn steps(&self, legality: &Legality<'_>, query: &Query<'_>) -> [Vec<Line>; 2] {
        let (mut ahead, mut refused, mut last) = (Vec::new(), Vec::new(), None);
        for (table, position, row) in legality.rows(query.opcode) {
            let entry = Entry::Step(table, position);
            if let Some(why) = self.why_not_row(row, query) {
                refused.push((entry, why));
            } else if let Step::Prefer(_) = row.action {
                ahead.extend(self.refusals(Stage::Legality, core::mem::take(&mut refused)));
                ahead.extend(self.applies(Stage::Legality, entry, &self.step(row.action)));
            } else if let Some(action) = row.action.action(query).transpose() {
                let action = action.map(|action| self.action(action, query.types));
                let action = action.unwrap_or_else(|error| format!("fails: {error}"));
                last = self.applies(Stage::Legality, entry, &action);
                break;
            } else {
                refused.push((entry, self.idle(row.action, query)));
            }
        }
        [ahead, self.refusals(Stage::Legality, refused).chain(last).collect()]
    }

    pub fn bank_rules(&self, rules: &BankRules<'_>, query: &Query<'_>) -> Vec<Line> {
        let (mut refused, mut last) = (Vec::new(), None);
        for (table, position, row) in rules.rows(query.opcode) {
            let entry = Entry::BankRule(table, position);
            let Some(why) = self.why_not_row(row, query) else {
                let action = match row.action {
                    BankAction::Lower(_) => "lower".into(),
                    action => self.bank_action(action),
                };
                last = self.applies(Stage::Banks, entry, &action);
                break;
            };
            refused.push((entry, why));
        }
        self.refusals(Stage::Banks, refused).chain(last).collect()
    }

    /// Adds whether `rule` matches the root of `graph`, which it has yet to be tried on.
    pub fn judge<'r, G: Graph>(
        &self,
        verdicts: &mut Verdicts<'r>,
        rule: &Rule<'r>,
        query: &Query<'_>,
        graph: &mut G,
    ) {
        verdicts.0.push((rule.name, self.why_not_rule(rule, query, graph)));
    }

    /// The rules that were judged. If there is a `deed`, the last of them applied and did that.
    pub fn rules(&self, stage: Stage, mut verdicts: Verdicts<'_>, deed: Option<&str>) -> Vec<Line> {
        let winner =
            deed.and_then(|deed| self.applies(stage, Entry::Rule(verdicts.0.pop()?.0), deed));
        let backs_out =
            || Why::new(Kind::Idle, "what it yields is not in the result's type or bank");
        let refused = verdicts.0.into_iter();
        let refused = refused.map(|(name, why)| (Entry::Rule(name), why.unwrap_or_else(backs_out)));
        self.refusals(stage, refused.collect()).chain(winner).collect()
    }

    /// The deed of a rule that builds instructions of these `opcodes`.
    pub fn builds<'a>(&self, opcodes: impl Iterator<Item = &'a str>) -> String {
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for opcode in opcodes {
            match counts.iter_mut().find(|each| each.0 == opcode) {
                Some(each) => each.1 += 1,
                None => counts.push((opcode, 1)),
            }
        }
        let names = counts.iter().map(|&(opcode, count)| match count {
            1 => opcode.into(),
            _ => format!("{count} {opcode}"),
        });
        match counts[..] {
            [] => "builds nothing".into(),
            _ => format!("builds {}", self.abridged(names, MAX_BUILT)),
        }
    }

    /// A list with commas, cut short after about `room` items.
    pub fn abridged<S: AsRef<str>>(
        &self,
        items: impl IntoIterator<Item = S>,
        room: usize,
    ) -> String {
        let items: Vec<_> = items.into_iter().collect();
        match items.len().saturating_sub(room) {
            more if more < 2 || self.in_full => commas(items),
            more => format!("{} and {more} more", commas(&items[..room])),
        }
    }

    fn speaks_of(&self, entry: Entry<'_>) -> bool {
        self.focus.as_ref().is_none_or(|name| name == entry.name())
    }

    fn applies(&self, stage: Stage, entry: Entry<'_>, deed: &str) -> Option<Line> {
        self.speaks_of(entry).then(|| Line::new(stage, format!("{}: {deed}", self.cite(entry))))
    }

    /// Where there are many, those with one reason share a line, and then those with like reasons.
    fn refusals(&self, stage: Stage, mut refused: Vec<(Entry<'_>, Why)>) -> vec::IntoIter<Line> {
        refused.retain(|each| self.speaks_of(each.0));
        let room = match stage {
            _ if self.in_full => usize::MAX,
            Stage::Legality | Stage::Banks => 12,
            _ if stage.is_combiner() => 3,
            _ => 6,
        };
        let mut groups: Vec<(Entry<'_>, usize, Why)> = vec![];
        for (entry, why) in &refused {
            match groups.iter_mut().find(|group| refused.len() > room && group.2 == *why) {
                Some(group) => group.1 += 1,
                None => groups.push((*entry, 1, why.clone())),
            }
        }
        let summaries = [
            (Kind::Input, "each asks for other operands, or for what makes them"),
            (Kind::Type, "each is for other types or banks"),
            (Kind::Feature, "each needs a feature that is off"),
            (Kind::Condition, "each has a condition that is false"),
        ];
        for (kind, summary) in summaries {
            let alike = || groups.iter().filter(|group| group.2.kind == kind);
            if let Some(first) = groups.iter().position(|group| group.2.kind == kind)
                && groups.len() > room
                && alike().count() > 2
            {
                let folded = (groups[first].0, alike().map(|g| g.1).sum(), Why::new(kind, summary));
                groups.retain(|group| group.2.kind != kind);
                groups.insert(first, folded);
            }
        }
        let line = |(entry, count, why): (Entry<'_>, usize, Why)| {
            let more = if count == 1 { "".into() } else { format!(" nor {} more", count - 1) };
            Line {
                stage,
                applies: false,
                text: format!("{}{more}: {}", self.cite(entry), why.text),
            }
        };
        groups.into_iter().map(line).collect::<Vec<_>>().into_iter()
    }
}
