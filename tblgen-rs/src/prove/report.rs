//! What a run has found, and its text.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;
use tblgen_lang::{Diagnostic, Record, Sources, Span};

use super::Status;
use super::content::Class;
use super::rule::Verdict;

/// Goes up when a key of the JSON is removed or changes its meaning.
const JSON_VERSION: u32 = 1;

/// The most lines of a counterexample's program that the text shows.
const MAX_LINES: usize = 24;

/// One rule, and how it stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Its name.
    pub rule: String,
    /// Where it is written. Those that one loop or multiclass makes share this.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// What it is about.
    pub class: Class,
    /// What has been found out.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Whether that came from the cache.
    pub cached: bool,
    #[serde(skip)]
    span: Span,
}

impl Outcome {
    pub(super) fn new(record: Record<'_>, class: Class, verdict: Verdict, cached: bool) -> Self {
        let (span, rule) = (record.span(), record.name().to_owned());
        let place = record.records().sources().locate(span);
        let file = place.path.to_string_lossy().into_owned();
        Self { rule, file, line: place.line, class, verdict, cached, span }
    }

    fn diagnostic(&self) -> Option<Diagnostic> {
        let Some(example) = &self.verdict.counterexample else {
            let message = format!("the conditions of `{}` cannot hold", self.rule);
            let error = Diagnostic::error(message).coded("vacuous").at(self.span);
            return (self.verdict.status == Status::Vacuous).then_some(error);
        };
        let listing = |title: &str, lines: &[String]| {
            let shown = lines.iter().take(MAX_LINES).map(|line| format!("\n  {line}"));
            let more = (lines.len() > MAX_LINES)
                .then(|| format!("\n  and {} more", lines.len() - MAX_LINES));
            format!("{title}{}", shown.chain(more).collect::<String>())
        };
        let matched = [&example.inputs[..], &example.matched].concat();
        let error = Diagnostic::error(format!("`{}` does not compute what it matches", self.rule))
            .coded("refuted")
            .at(self.span)
            .note(listing(&format!("on {}, it matches", example.processor), &matched));
        let built = listing(
            if example.built.is_empty() { "it builds nothing" } else { "it builds" },
            &example.built,
        );
        Some(error.note(built).note(example.difference.clone()))
    }
}

/// How many rules have each status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Counts {
    pub proved: usize,
    /// Unknown, but right on the values that they were run on.
    pub tested: usize,
    /// Unknown, and not run.
    pub untested: usize,
    pub unused: usize,
    pub vacuous: usize,
    pub refuted: usize,
}

impl Counts {
    /// Counts `rules` as one, which stands as the worst of those that are used.
    fn add(&mut self, rules: &[&Outcome]) {
        let rank = |each: &&&Outcome| (each.verdict.status, each.verdict.tests == 0);
        let Some(worst) = rules.iter().max_by_key(rank) else { return };
        *match worst.verdict.status {
            Status::Unused => &mut self.unused,
            Status::Proved => &mut self.proved,
            Status::Unknown if worst.verdict.tests > 0 => &mut self.tested,
            Status::Unknown => &mut self.untested,
            Status::Vacuous => &mut self.vacuous,
            Status::Refuted => &mut self.refuted,
        } += 1;
    }

    /// All of them.
    pub fn total(&self) -> usize {
        self.columns().iter().sum()
    }

    fn columns(&self) -> [usize; 6] {
        [self.proved, self.tested, self.untested, self.unused, self.vacuous, self.refuted]
    }
}

/// The verdicts of one run. docs/prove.md documents the fields of this and its parts, as the keys of
/// the JSON.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Report {
    version: u32,
    /// By place and name.
    pub rules: Vec<Outcome>,
    /// With the rules of a class that one `def` makes counted as one.
    pub as_written: BTreeMap<Class, Counts>,
    /// With each rule counted.
    pub as_expanded: BTreeMap<Class, Counts>,
    /// The size of the widest scalar or element that was tried.
    pub max_width: u32,
    /// What went wrong without changing any verdict.
    pub warnings: Vec<String>,
    #[serde(skip)]
    sources: Sources,
}

impl Report {
    pub(super) fn new(mut rules: Vec<Outcome>, max_width: u32, sources: &Sources) -> Self {
        rules.sort_by(|a, b| {
            (&a.file, a.span, a.class, &a.rule).cmp(&(&b.file, b.span, b.class, &b.rule))
        });
        let (mut as_written, mut as_expanded) = (BTreeMap::new(), BTreeMap::new());
        let all: Vec<_> = rules.iter().collect();
        for same in all.chunk_by(|a, b| (a.span, a.class) == (b.span, b.class)) {
            Counts::add(as_written.entry(same[0].class).or_default(), same);
            same.chunks(1)
                .for_each(|one| Counts::add(as_expanded.entry(one[0].class).or_default(), one));
        }
        let (warnings, sources) = (Vec::new(), sources.clone());
        Self { version: JSON_VERSION, rules, as_written, as_expanded, max_width, warnings, sources }
    }

    /// The rules that are refuted or vacuous.
    pub fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.rules.iter().filter(|each| each.verdict.status >= Status::Vacuous)
    }

    /// A diagnostic for each failure and warning.
    pub fn failures_as_text(&self, colour: bool) -> String {
        let warnings = self.warnings.iter().map(Diagnostic::warning);
        let all = self.failures().filter_map(Outcome::diagnostic).chain(warnings);
        all.map(|each| self.sources.render(&each, colour).trim_end().to_owned() + "\n\n").collect()
    }

    /// A line for each rule.
    pub fn rules_as_text(&self) -> String {
        let mut text = String::new();
        for Outcome { rule, file, line, verdict, .. } in &self.rules {
            let status = format!("{:?}", verdict.status).to_lowercase();
            let mut remarks: Vec<_> = verdict.reason.iter().cloned().collect();
            if verdict.instances > 0 && verdict.status <= Status::Unknown {
                let (count, widest) = (verdict.instances, verdict.widest);
                let noun = if count == 1 { "instance" } else { "instances" };
                let so_far = if verdict.status == Status::Unknown { " proved" } else { "" };
                remarks.push(format!("{count} {noun}{so_far}, up to {widest} bits"));
            }
            if verdict.status == Status::Proved && verdict.has_wider {
                remarks.push("wider ones not tried".to_owned());
            } else if verdict.status == Status::Unknown && verdict.tests > 0 {
                remarks.push(format!("right on {} inputs", verdict.tests));
            }
            let colon = if remarks.is_empty() { "" } else { ": " };
            _ = writeln!(text, "{status:8} {rule} ({file}:{line}){colon}{}", remarks.join("; "));
        }
        text
    }

    /// A table of the counts as written, each with the count as expanded.
    pub fn summary_as_text(&self) -> String {
        let titles = ["rules", "proved", "tested", "untested", "unused", "vacuous", "refuted"];
        let mut rows =
            vec![("as written (expanded)".to_owned(), titles.map(str::to_owned).to_vec())];
        for class in Class::ALL {
            let Some(both) = self.as_written.get(&class).zip(self.as_expanded.get(&class)) else {
                continue;
            };
            let [written, expanded] =
                [both.0, both.1].map(|counts| [counts.total()].into_iter().chain(counts.columns()));
            let cells =
                written.zip(expanded).map(|(written, expanded)| match written == expanded {
                    true => written.to_string(),
                    false => format!("{written} ({expanded})"),
                });
            rows.push((format!("{class:?}").to_lowercase(), cells.collect()));
        }
        let line = |(title, cells): &(String, Vec<String>)| {
            let cells: String = cells.iter().map(|cell| format!("{cell:>11}")).collect();
            format!("{title:21}{cells}\n")
        };
        rows.iter().map(line).collect()
    }
}
