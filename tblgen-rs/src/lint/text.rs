//! A report for people.

use tblgen_lang::{Diagnostic, Error, Severity};

use super::{Finding, Report};

/// How much a report holds back.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    findings: usize,
    /// Of one note or witness.
    lines: usize,
    /// Of one list in the summary.
    names: usize,
    /// Whether findings that are alike are shown as one.
    folds: bool,
}

impl Detail {
    pub(crate) const CAPPED: Self = Self { findings: 20, lines: 40, names: 3, folds: true };
    pub(crate) const ALL: Self =
        Self { findings: usize::MAX, lines: usize::MAX, names: usize::MAX, folds: false };

    fn clip(self, note: &str) -> String {
        let shown = note.lines().take(self.lines).collect::<Vec<_>>().join("\n");
        match note.lines().count().saturating_sub(self.lines) {
            0 => shown,
            more => format!("{shown}\n  and {}", count(more, "more line")),
        }
    }

    fn list(self, names: &[String]) -> String {
        let rest = if names.len() > self.names { ", ..." } else { "" };
        names[..names.len().min(self.names)].join(", ") + rest
    }
}

/// Such as "1 hole" or "2 holes".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Finding {
    /// Its own notes, between the processors and the witness.
    pub(super) fn all_notes(&self, detail: Detail) -> Vec<String> {
        let affected =
            (!self.affected.is_empty()).then(|| format!("processors: {}", self.affected));
        let witness = self.witness.as_ref().map(|witness| {
            let options = witness.processor.options();
            match &witness.file {
                Some(file) => format!("to see it, compile {file} with `{options}`"),
                None => format!("to see it, compile this with `{options}`:\n{}", witness.mir),
            }
        });
        let notes = affected.iter().chain(&self.notes).chain(&witness);
        notes.map(|note| detail.clip(note)).collect()
    }

    /// As those are that a loop's rules or opcodes get for one cause.
    fn is_like(&self, other: &Self) -> bool {
        let place = |finding: &Self| finding.spans.first().map(|place| place.span);
        (self.code, &self.affected) == (other.code, &other.affected)
            && place(self).is_some_and(|own| place(other) == Some(own))
    }

    fn diagnostic(&self, detail: Detail) -> Diagnostic {
        let mut diagnostic = match self.severity {
            Severity::Error => Diagnostic::error(&self.message),
            _ => Diagnostic::warning(&self.message),
        };
        for place in &self.spans {
            diagnostic = match &place.label {
                Some(label) => diagnostic.label(place.span, label),
                None => diagnostic.at(place.span),
            };
        }
        let diagnostic = self.all_notes(detail).into_iter().fold(diagnostic, Diagnostic::note);
        self.help.iter().fold(diagnostic.coded(self.code), Diagnostic::help)
    }
}

impl Report {
    /// The findings as text, or as an error if any is one.
    pub(crate) fn into_warnings(self) -> Result<String, Error> {
        if self.count(Severity::Error) == 0 {
            return Ok(self.findings_as_text(Detail::CAPPED, false));
        }
        let findings = self.findings.iter().map(|finding| finding.diagnostic(Detail::CAPPED));
        Err(self.sources.error(findings.take(Detail::CAPPED.findings).collect()))
    }

    /// The findings as diagnostics, errors first, with a blank line after each.
    pub(crate) fn findings_as_text(&self, detail: Detail, colour: bool) -> String {
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|finding| finding.severity != Severity::Error);
        let mut groups = findings.chunk_by(|a, b| detail.folds && a.is_like(b));
        let render = |group: &[&Finding]| {
            let mut diagnostic = group[0].diagnostic(detail);
            if let others @ [_, ..] = &group[1..] {
                let lines: String =
                    others.iter().flat_map(|each| ["\n  ", &each.message]).collect();
                let likewise = format!("{} like it:{lines}", count(others.len(), "more finding"));
                diagnostic = diagnostic.note(detail.clip(&likewise));
            }
            self.sources.render(&diagnostic, colour) + "\n\n"
        };
        let mut text: String = groups.by_ref().take(detail.findings).map(render).collect();
        if let more @ 1.. = groups.map(<[_]>::len).sum() {
            text += &format!("{} not shown; `lint --all` shows all\n", count(more, "more finding"));
        }
        text
    }

    /// A line for each hole.
    pub(crate) fn holes_as_text(&self) -> String {
        let line = |hole: &super::Hole| {
            let place = hole.span.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
            format!("{place}{}\n", hole.describe().replace(char::is_control, " "))
        };
        self.holes.iter().map(line).collect()
    }

    /// What was searched and what was not, and how many findings there are.
    pub(crate) fn summary_as_text(&self, detail: Detail) -> String {
        let mut lines = Vec::new();
        if let Some(summary) = &self.summary {
            lines.push(match summary.declared {
                _ if summary.processors == 0 => "searched nothing: there is no `Processor`".into(),
                0 => "searched nothing: no `TypeUniverse` or `Signature` gives types".into(),
                declared => format!(
                    "searched {} on {} in {}: {} in all, {} fired, {}",
                    count(declared, "declared instruction"),
                    count(summary.processors, "processor"),
                    count(summary.modes, "mode"),
                    count(summary.followed, "step"),
                    count(summary.rules_fired, "rule"),
                    count(self.holes.len(), "deliberate hole"),
                ),
            });
            for (names, noun, what) in [
                (&summary.unsearched_opcodes, "opcode", "that no signature leads to"),
                (&summary.cut_short, "instruction", "with more cases than were tried"),
                (&summary.rules_without_example, "rule", "for which no example was found"),
            ] {
                if !names.is_empty() {
                    let (number, names) = (count(names.len(), noun), detail.list(names));
                    lines.push(format!("not searched: {number} {what} ({names})"));
                }
            }
        }
        let [errors, warnings] = [Severity::Error, Severity::Warning].map(|each| self.count(each));
        lines.push(format!("{}, {}", count(errors, "error"), count(warnings, "warning")));
        lines.join("\n")
    }
}

impl super::Hole {
    pub(super) fn describe(&self) -> String {
        let example = self.example.as_ref().map(|shown| format!(", such as `{shown}`"));
        let instructions = count(self.instructions, "instruction");
        format!("{} ({instructions}{})", self.reason, example.unwrap_or_default())
    }
}
