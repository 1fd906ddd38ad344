//! The limits that turn runaway input into a quick, located error. docs/language.md lists them.

use std::{panic, thread};

use crate::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    SourceBytes,
    IncludeDepth,
    Includes,
    StatementTokens,
    TomlTokens,
    Nesting,
    EvaluationDepth,
    Steps,
    AllSteps,
    BitsWidth,
    Elements,
    StringBytes,
    RegexBytes,
    PrintedBytes,
    Superclasses,
    Records,
    Memory,
    Errors,
    RemarkBytes,
}

impl Limit {
    const fn describe(self) -> (usize, &'static str) {
        match self {
            Self::SourceBytes => (1 << 28, "bytes of source text"),
            Self::IncludeDepth => (1_000, "levels of includes"),
            Self::Includes => (100_000, "includes"),
            Self::StatementTokens => (1 << 23, "tokens in one statement"),
            Self::TomlTokens => (1 << 23, "words and marks in one TOML file"),
            Self::Nesting => (5_000, "levels of nesting"),
            Self::EvaluationDepth => (25_000, "levels of evaluation"),
            Self::Steps => (200_000_000, "evaluation steps in one statement"),
            Self::AllSteps => (600_000_000, "evaluation steps"),
            Self::BitsWidth => (1 << 16, "bits in one value"),
            Self::Elements => (1 << 24, "elements in one list, dag or range"),
            Self::StringBytes => (1 << 26, "bytes in one string"),
            Self::RegexBytes => (1 << 16, "bytes in one regular expression"),
            Self::PrintedBytes => (1 << 28, "bytes in one printed value or record"),
            Self::Superclasses => (4_096, "superclasses of one record"),
            Self::Records => (2_000_000, "records, those in multiclasses included"),
            Self::Memory => (1 << 30, "bytes of values and records"),
            Self::Errors => (50, "errors"),
            Self::RemarkBytes => (1 << 23, "bytes of warnings and notes"),
        }
    }

    pub(crate) const fn max(self) -> usize {
        let max = self.describe().0;
        // A fuzzer should meet the limits on work and memory in milliseconds.
        if cfg!(fuzzing) && max > 1 << 20 { max >> 10 } else { max }
    }

    pub(crate) fn error(self) -> Diagnostic {
        let (max, what) = (self.max(), self.describe().1);
        let error = Diagnostic::error(format!("over the limit of {max} {what}"));
        match self {
            Self::EvaluationDepth => error.help("does a class instantiate itself without end?"),
            _ => error,
        }
    }
}

/// Holds the deepest recursion that the limits allow. Pages are committed only when touched.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 512 << 20 } else { 128 << 20 };

/// Syntax nests a fifth as deep as evaluation may.
const PARSER_STACK_BYTES: usize = STACK_BYTES / 4;

/// Runs `deep` on a large stack while `meanwhile` runs on the caller's.
pub(crate) fn beside_large_stack<A: Send, B>(
    deep: impl FnOnce() -> A + Send,
    meanwhile: impl FnOnce() -> B,
) -> std::io::Result<(A, B)> {
    beside(STACK_BYTES, deep, meanwhile)
}

/// Runs the evaluator and the parser side by side, each on a stack that is large enough.
pub(crate) fn beside_parser<T: Send>(
    evaluate: impl FnOnce() -> T + Send,
    parse: impl FnOnce() + Send,
) -> std::io::Result<T> {
    beside(PARSER_STACK_BYTES, parse, || on_large_stack(evaluate))?.1
}

fn beside<A: Send, B>(
    stack_bytes: usize,
    deep: impl FnOnce() -> A + Send,
    meanwhile: impl FnOnce() -> B,
) -> std::io::Result<(A, B)> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, deep)?;
        let shallow = meanwhile();
        Ok((worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), shallow))
    })
}

pub(crate) fn on_large_stack<T: Send>(deep: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    beside_large_stack(deep, || ()).map(|(result, ())| result)
}
