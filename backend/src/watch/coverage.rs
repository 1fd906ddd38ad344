//! How often each rule and row has fired, over many functions and runs.

use std::collections::BTreeMap;
use std::fmt::Write;

use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::explain::{Atlas, Entry, Stage};
use tblgen_runtime::rules::{BankAction, Rule, Step};
use tblgen_runtime::{FeatureId, FeatureSet};

use super::Log;
use crate::error::{Column, Error, Location, Problem, Source};
use crate::tables::Tables;
use crate::target::REGISTERS;

/// A part of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Combine,
    Step,
    Expansion,
    BankRule,
    Selection,
}

const KINDS: [(Kind, &str); 5] = [
    (Kind::Combine, "combines"),
    (Kind::Step, "legality steps"),
    (Kind::Expansion, "expansions"),
    (Kind::BankRule, "bank rules"),
    (Kind::Selection, "selection rules"),
];

/// All that can fire, and whether one of `machines` has the features for it.
pub(super) fn entries(
    tables: &Tables,
    machines: &[FeatureSet],
) -> BTreeMap<(Kind, Entry<'static>), bool> {
    let mut all = BTreeMap::new();
    for opcode in Opcode::all() {
        let mut add = |kind, entry, requires: [&[FeatureId]; 2]| {
            let has = |set: &FeatureSet| {
                opcode.info().suits(set) && requires.iter().all(|each| set.contains_all(each))
            };
            *all.entry((kind, entry)).or_default() |= machines.iter().any(has);
        };
        // Each list of rules, with the features of the row that holds it.
        let mut lists: Vec<(Kind, &[&Rule<'static>], &[FeatureId])> = Vec::new();
        for stage in [Stage::PreLegalizer, Stage::PostLegalizer, Stage::DuringBanks] {
            lists.push((Kind::Combine, tables.combines(stage).rules(opcode), &[]));
        }
        for (table, position, row) in tables.legality.rows(opcode.id()) {
            add(Kind::Step, Entry::Step(table, position), [row.requires, &[]]);
            if let Step::Expand(rules) | Step::Prefer(rules) = row.action {
                lists.push((Kind::Expansion, rules, row.requires));
            }
        }
        for (table, position, row) in tables.banks.rows(opcode.id()) {
            add(Kind::BankRule, Entry::BankRule(table, position), [row.requires, &[]]);
            if let BankAction::Lower(rules) = row.action {
                lists.push((Kind::Expansion, rules, row.requires));
            }
        }
        lists.push((Kind::Selection, tables.selection.rules(opcode), &[]));
        for from in REGISTERS.banks().filter(|_| opcode == Opcode::COPY) {
            let copies = REGISTERS.banks().filter_map(|to| tables.selection.copy(from, to));
            lists.extend(copies.map(|copy| (Kind::Expansion, copy.rules, &[][..])));
        }
        for (kind, rules, requires) in lists {
            for rule in rules.iter().filter(|rule| rule.pattern.opcode() == Some(opcode.id())) {
                add(kind, Entry::Rule(rule.name), [requires, rule.requires]);
            }
        }
    }
    all
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage {
    /// The features that some function had, and how many did.
    machines: Vec<(FeatureSet, u64)>,
    /// By how an entry displays, so that a tally outlives a change of the tables.
    fired: BTreeMap<String, u64>,
}

impl Coverage {
    pub fn add(&mut self, log: &Log) {
        log.features.into_iter().for_each(|features| self.add_functions(features, 1));
        log.fired.iter().for_each(|(entry, &count)| self.add_firings(entry.to_string(), count));
    }

    fn add_functions(&mut self, features: FeatureSet, count: u64) {
        match self.machines.iter_mut().find(|machine| machine.0 == features) {
            Some(machine) => machine.1 = machine.1.saturating_add(count),
            None => self.machines.push((features, count)),
        }
    }

    fn add_firings(&mut self, entry: String, count: u64) {
        let total = self.fired.entry(entry).or_default();
        *total = total.saturating_add(count);
    }

    /// As lines of text. Tallies add up by being joined.
    pub fn tally(&self) -> String {
        let machines = self.machines.iter().map(|(features, count)| {
            let names: Vec<_> = features.iter().map(|id| SUBTARGETS.feature(id).name).collect();
            format!("functions\t{count}\t{}\n", names.join(","))
        });
        let fired = self.fired.iter().map(|(entry, count)| format!("fired\t{count}\t{entry}\n"));
        machines.chain(fired).collect()
    }

    /// Reads a tally. Errors call the file `name`.
    ///
    /// # Errors
    /// If it is none.
    pub fn parse(name: &str, tally: &str) -> Result<Self, Error> {
        let mut coverage = Self::default();
        for (text, line) in tally.lines().zip(1..).filter(|line| !line.0.is_empty()) {
            let fields = text.split_once('\t').and_then(|(key, rest)| {
                let (count, subject) = rest.split_once('\t')?;
                Some((key, count.parse().ok()?, subject))
            });
            match fields {
                Some(("functions", count, names)) => {
                    let features = names.split(',').filter_map(|n| SUBTARGETS.feature_by_name(n));
                    coverage.add_functions(features.collect(), count);
                }
                Some(("fired", count, entry)) => coverage.add_firings(entry.to_owned(), count),
                _ => {
                    let location = Location { line, column: Column::WholeLine };
                    let problem = Problem::new(location, "this is no line of a tally");
                    return Err(Source::new(name, tally).error(&[problem]));
                }
            }
        }
        Ok(coverage)
    }

    /// What never fired although its features were on, or else everything, and then the totals.
    pub fn report(&self, tables: &Tables, atlas: Atlas, lists_all: bool) -> String {
        let narrator = super::narrator(tables, atlas);
        let machines: Vec<_> = self.machines.iter().map(|machine| machine.0).collect();
        let entries = entries(tables, &machines);
        let (mut text, mut rows) = (String::new(), Vec::new());
        for (kind, title) in KINDS {
            let mut of_kind: Vec<_> = entries.iter().filter(|each| each.0.0 == kind).collect();
            of_kind.sort_by_key(|each| narrator.location(each.0.1));
            let (mut list, [mut fired, mut never, mut off]) = (String::new(), [0_usize; 3]);
            for (&(_, entry), &is_on) in of_kind {
                let count = self.fired.get(&entry.to_string()).copied().unwrap_or(0);
                let (total, mark) = match count {
                    1.. => (&mut fired, count.to_string()),
                    0 if is_on => (&mut never, "never".to_owned()),
                    0 => (&mut off, "off".to_owned()),
                };
                *total += 1;
                if lists_all || (count == 0 && is_on) {
                    _ = writeln!(list, "{mark:>7}  {}", narrator.cite(entry));
                }
            }
            if !list.is_empty() {
                _ = writeln!(text, "{title}:\n{list}");
            }
            rows.push((title, [fired, never, off]));
        }
        rows.push(("all", [0, 1, 2].map(|column| rows.iter().map(|row| row.1[column]).sum())));
        let functions = self.machines.iter().fold(0, |sum, each| each.1.saturating_add(sum));
        let heading = format!("in {functions} function{}", if functions == 1 { "" } else { "s" });
        _ = writeln!(text, "{heading:<20}  fired  never    off  total");
        for (title, [fired, never, off]) in rows {
            _ = writeln!(text, "{title:<20}{fired:>7}{never:>7}{off:>7}{:>7}", fired + never + off);
        }
        text
    }
}
