//! What the lint has found, as plain data, and the formats that show it. Its JSON is a stable interface.

mod github;
mod processors;
mod summary;
mod text;

use std::path::Path;

use bumpalo::Bump;
use serde::{Serialize, Serializer};
use tblgen_lang::{Diagnostic, Severity, Sources, Span};

pub(crate) use processors::{Processor, in_few_words, in_few_words_by};
pub(crate) use summary::{Hole, Summary};
pub(crate) use text::{Detail, count};

use crate::check::context::Context;
use crate::check::{self, finding};
use crate::code::Code;
use crate::load::{Loaded, Refusal};
use crate::model::Target;

/// Goes up when a key of the JSON is removed or changes its meaning.
const JSON_VERSION: u32 = 1;

/// Whether a gap is an error or a warning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gaps {
    Refused,
    Allowed,
}

/// docs/lint.md documents the fields of this and its parts, as the keys of the JSON.
#[derive(Serialize)]
pub(crate) struct Report {
    version: u32,
    pub findings: Vec<Finding>,
    pub holes: Vec<Hole>,
    /// `None` if the descriptions cannot be read.
    pub summary: Option<Summary>,
    #[serde(skip)]
    sources: Sources,
}

#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    pub code: &'static str,
    #[serde(serialize_with = "severity_by_name")]
    pub severity: Severity,
    pub message: String,
    pub spans: Vec<Place>,
    pub notes: Vec<String>,
    pub help: Vec<String>,
    pub processors: Vec<Processor>,
    pub witness: Option<Witness>,
    /// The processors in few words.
    #[serde(skip)]
    affected: String,
    #[serde(skip)]
    is_gap: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    /// `None` for the primary place.
    pub label: Option<String>,
    #[serde(skip)]
    span: Span,
}

#[derive(Debug, Serialize)]
pub(crate) struct Witness {
    #[serde(flatten)]
    pub processor: Processor,
    pub mir: String,
    /// Where `--witnesses` has put it.
    pub file: Option<String>,
}

impl Report {
    /// Lints the target of the given manifest or the nearest, with the prelude in the folder
    /// `prelude` or else the embedded one.
    pub(crate) fn of(manifest: Option<&Path>, prelude: Option<&Path>) -> Self {
        let lint = || {
            let (loaded, arena) = (Loaded::read(manifest, prelude)?, Bump::new());
            let target = loaded.target(&arena)?;
            let mut report = Self::new(&target, &loaded.context(&target, &arena)?, Gaps::Refused);
            let warnings = loaded.records.diagnostics().iter();
            let warnings = warnings.map(|each| Finding::new(each, Code::Language, &report.sources));
            report.findings.extend(warnings);
            Ok(report)
        };
        lint().unwrap_or_else(|refusal| Self::refused(&refusal))
    }

    pub(crate) fn new<'r>(target: &Target<'r>, cx: &Context<'r>, gaps: Gaps) -> Self {
        Self::of_check(&check::lint(target, cx), target, cx, gaps)
    }

    pub(crate) fn of_check<'r>(
        found: &check::Report<'r>,
        target: &Target<'r>,
        cx: &Context<'r>,
        gaps: Gaps,
    ) -> Self {
        let sources = target.records.sources().clone();
        let findings = found.findings.iter().map(|each| Finding::found(each, target, cx, gaps));
        Self {
            version: JSON_VERSION,
            findings: findings.collect(),
            holes: found.holes.iter().map(|hole| Hole::new(hole, found, cx, &sources)).collect(),
            summary: Some(Summary::new(found, target, cx)),
            sources,
        }
    }

    pub(crate) fn refused(Refusal { code, error }: &Refusal) -> Self {
        let sources = error.sources().clone();
        let findings = error.diagnostics().iter().map(|each| Finding::new(each, *code, &sources));
        let findings = findings.collect();
        Self { version: JSON_VERSION, findings, holes: Vec::new(), summary: None, sources }
    }

    /// How many findings are of `severity`.
    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// Whether every error is a gap.
    pub(crate) fn has_only_gaps(&self) -> bool {
        self.findings.iter().all(|finding| finding.is_gap || finding.severity != Severity::Error)
    }
}

impl Finding {
    fn new(diagnostic: &Diagnostic, code: Code, sources: &Sources) -> Self {
        let primary = diagnostic.span().map(|span| Place::new(span, None, sources));
        let labels = diagnostic.labels().iter();
        let labels = labels.map(|(span, text)| Place::new(*span, Some(text.clone()), sources));
        Self {
            code: diagnostic.code().unwrap_or(code.name()),
            severity: diagnostic.severity(),
            message: diagnostic.message().to_owned(),
            spans: primary.into_iter().chain(labels).collect(),
            notes: diagnostic.notes().to_vec(),
            help: diagnostic.advice().to_vec(),
            processors: Vec::new(),
            witness: None,
            affected: String::new(),
            is_gap: false,
        }
    }

    fn found(found: &finding::Finding, target: &Target<'_>, cx: &Context<'_>, gaps: Gaps) -> Self {
        let sources = target.records.sources();
        let primary = found.place.map(|span| Place::new(span, None, sources));
        let labels = found.labels.iter();
        let labels = labels.map(|(span, text)| Place::new(*span, Some(text.clone()), sources));
        let is_allowed = gaps == Gaps::Allowed && found.code.is_gap();
        let witness = found.witness.as_ref().map(|witness| Witness {
            processor: Processor::new(cx, witness.machine),
            mir: witness.mir.clone(),
            file: None,
        });
        Self {
            code: found.code.name(),
            severity: if is_allowed { Severity::Warning } else { found.code.severity() },
            message: found.message.clone(),
            spans: primary.into_iter().chain(labels).collect(),
            notes: found.notes.clone(),
            help: found.help.iter().cloned().collect(),
            processors: Processor::each(cx, found.machines),
            witness,
            affected: processors::in_few_words(target, cx, found.machines),
            is_gap: found.code.is_gap(),
        }
    }
}

impl Place {
    fn new(span: Span, label: Option<String>, sources: &Sources) -> Self {
        let start = sources.locate(span);
        // A construct may end in a file that it includes.
        let end = Some(sources.locate(span.end())).filter(|end| end.path == start.path);
        let end = end.unwrap_or(start);
        Self {
            file: start.path.to_string_lossy().into_owned(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            label,
            span,
        }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

fn severity_by_name<S: Serializer>(severity: &Severity, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "note",
    })
}
