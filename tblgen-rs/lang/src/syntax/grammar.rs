//! Tokens as input for nom, and the combinators that both halves of the grammar use.
//!
//! One token always decides which rule applies, so nothing backtracks: `Error` means "this
//! optional part is absent", and `Failure` is a syntax error.

use std::iter::{Copied, Enumerate};
use std::slice;

use bumpalo::Bump;
use nom::combinator::opt;
use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Input, Needed, Parser};

use smallvec::SmallVec;

use super::ast::Name;
use super::operator::Operator;
use super::token::{Keyword, Kind, Token};
use crate::limits::Limit;
use crate::{Diagnostic, Sources, Span};

/// The tokens left to parse. The last is `End`, and is never consumed.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'t> {
    pub(super) rest: &'t [Token],
    pub(super) arena: &'t Bump,
    /// The token before `rest`.
    pub(super) previous: Span,
    pub(super) depth: u32,
}

#[derive(Clone, Copy)]
pub(super) struct SyntaxError<'t> {
    /// The tokens from the offending one on.
    pub(super) at: &'t [Token],
    pub(super) problem: &'static Problem,
}

#[derive(PartialEq, Eq)]
pub(super) enum Problem {
    Expected(&'static str),
    Other(&'static str),
    TooDeep,
}

pub(super) const A_STATEMENT: &Problem = &Problem::Expected("a statement");

pub(super) type Parsed<'t, T> = IResult<Tokens<'t>, T, SyntaxError<'t>>;

/// Shorthand for a parser of tokens.
pub(super) trait Rule<'t, T>:
    Parser<Tokens<'t>, Output = T, Error = SyntaxError<'t>>
{
}
impl<'t, T, P: Parser<Tokens<'t>, Output = T, Error = SyntaxError<'t>>> Rule<'t, T> for P {}

impl<'t> Tokens<'t> {
    pub(super) fn new(rest: &'t [Token], arena: &'t Bump) -> Self {
        Self { rest, arena, previous: Span::default(), depth: 0 }
    }

    #[inline]
    pub(super) fn peek(self) -> Token {
        self.rest[0]
    }

    #[inline]
    pub(super) fn skip(self) -> Self {
        self.take_from(1)
    }

    pub(super) fn fail<T>(self, problem: &'static Problem) -> Parsed<'t, T> {
        Err(nom::Err::Failure(SyntaxError { at: self.rest, problem }))
    }

    /// One level deeper, if the limit allows.
    #[inline]
    pub(super) fn deeper(self) -> Parsed<'t, ()> {
        match self.depth as usize >= Limit::Nesting.max() {
            true => self.fail(&Problem::TooDeep),
            false => Ok((Self { depth: self.depth + 1, ..self }, ())),
        }
    }

    /// Runs `rule` one level deeper.
    #[inline]
    pub(super) fn nested<T>(self, rule: impl FnOnce(Self) -> Parsed<'t, T>) -> Parsed<'t, T> {
        let (rest, parsed) = rule(self.deeper()?.0)?;
        Ok((Self { depth: self.depth, ..rest }, parsed))
    }

    /// `error` as one in what starts here.
    pub(super) fn mistake(self, error: SyntaxError<'_>) -> Mistake {
        Mistake { start: self.peek().span, at: error.at[0], problem: error.problem }
    }
}

/// A syntax error, apart from its tokens.
#[derive(Clone, Copy)]
pub(crate) struct Mistake {
    start: Span,
    at: Token,
    problem: &'static Problem,
}

impl Mistake {
    pub(crate) fn diagnose(self, sources: &Sources) -> Diagnostic {
        let Self { start, at: Token { kind, span }, problem } = self;
        let found = String::from_utf8_lossy(sources.text(span));
        let diagnostic = match (problem, kind) {
            (Problem::TooDeep, _) => Limit::Nesting.error(),
            (Problem::Other(message), _) => Diagnostic::error(*message),
            (_, Kind::UnknownBang) => Diagnostic::error(format!("unknown operator `{found}`"))
                .suggest(&found, Operator::NAMES),
            (Problem::Expected(wanted), _) => {
                let shown = match kind {
                    Kind::End if found.is_empty() => "the end of the text".to_owned(),
                    Kind::Str(_) | Kind::Code(_) => "a string".to_owned(),
                    Kind::Toml(_) => "an include of TOML".to_owned(),
                    Kind::Keyword(_) => format!("the keyword `{found}`"),
                    _ => format!("`{found:.40}`"),
                };
                let keywords = Keyword::STATEMENTS.iter().filter(|_| problem == A_STATEMENT);
                Diagnostic::error(format!("expected {wanted}, found {shown}"))
                    .suggest(&found, keywords)
            }
        };
        let (here, there) = (sources.locate(span), sources.locate(start));
        match (here.path, here.line) == (there.path, there.line) {
            true => diagnostic.at(span),
            false => diagnostic.at(span).label(start, "in what starts here"),
        }
    }
}

pub(super) fn unwrap_error(error: nom::Err<SyntaxError<'_>>) -> SyntaxError<'_> {
    match error {
        nom::Err::Error(error) | nom::Err::Failure(error) => error,
        nom::Err::Incomplete(_) => unreachable!("tokens are complete"),
    }
}

impl<'t> ParseError<Tokens<'t>> for SyntaxError<'t> {
    fn from_error_kind(input: Tokens<'t>, _: ErrorKind) -> Self {
        Self { at: input.rest, problem: &Problem::Expected("something else") }
    }

    fn append(_: Tokens<'t>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl<'t> Input for Tokens<'t> {
    type Item = Token;
    type Iter = Copied<slice::Iter<'t, Token>>;
    type IterIndices = Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.rest.len()
    }

    fn take(&self, count: usize) -> Self {
        Self { rest: &self.rest[..count], ..*self }
    }

    #[inline]
    fn take_from(&self, count: usize) -> Self {
        let (taken, rest) = self.rest.split_at(count);
        Self { rest, previous: taken.last().map_or(self.previous, |last| last.span), ..*self }
    }

    fn take_split(&self, count: usize) -> (Self, Self) {
        (self.take_from(count), self.take(count))
    }

    fn position<P: Fn(Token) -> bool>(&self, predicate: P) -> Option<usize> {
        self.iter_elements().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.rest.iter().copied()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.iter_elements().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        if count <= self.rest.len() { Ok(count) } else { Err(Needed::Unknown) }
    }
}

/// A token that `pick` accepts.
pub(super) fn token<'t, T>(pick: impl Fn(Kind) -> Option<T>) -> impl Rule<'t, T> {
    move |input: Tokens<'t>| match pick(input.peek().kind) {
        Some(picked) => Ok((input.skip(), picked)),
        None => Err(nom::Err::Error(SyntaxError::from_error_kind(input, ErrorKind::Tag))),
    }
}

pub(super) fn exactly<'t>(wanted: Kind) -> impl Rule<'t, ()> {
    token(move |kind| (kind == wanted).then_some(()))
}

pub(super) fn mark<'t>(wanted: u8) -> impl Rule<'t, ()> {
    token(move |kind| matches!(kind, Kind::Mark(mark) if mark == wanted).then_some(()))
}

pub(super) fn keyword<'t>(wanted: Keyword) -> impl Rule<'t, ()> {
    exactly(Kind::Keyword(wanted))
}

/// Makes the absence of `rule` a syntax error.
pub(super) fn require<'t, T>(
    mut rule: impl Rule<'t, T>,
    problem: &'static Problem,
) -> impl Rule<'t, T> {
    move |input: Tokens<'t>| match rule.parse(input) {
        Err(nom::Err::Error(_)) => input.fail(problem),
        other => other,
    }
}

/// `need!(rule, "what")` requires `rule`; `need!(";")` requires that mark.
macro_rules! need {
    ($mark:literal) => {
        need!($crate::syntax::grammar::mark($mark.as_bytes()[0]), concat!("`", $mark, "`"))
    };
    ($rule:expr, $what:expr) => {
        $crate::syntax::grammar::require($rule, &$crate::syntax::grammar::Problem::Expected($what))
    };
}
pub(super) use need;

pub(super) fn name(input: Tokens<'_>) -> Parsed<'_, Name> {
    match input.peek() {
        Token { kind: Kind::Name(symbol), span } => Ok((input.skip(), Name { symbol, span })),
        _ => input.fail(&Problem::Expected("a name")),
    }
}

/// What `rule` parses, in the arena.
pub(super) fn stored<'t, T: 't>(mut rule: impl Rule<'t, T>) -> impl Rule<'t, &'t T> {
    move |input: Tokens<'t>| rule.parse(input).map(|(rest, it)| (rest, &*input.arena.alloc(it)))
}

/// One or more of `item`, each but the first after a `separator`.
#[inline]
pub(super) fn separated<'t, T: Copy + 't>(
    mut separator: impl Rule<'t, ()>,
    mut item: impl Rule<'t, T>,
) -> impl Rule<'t, &'t [T]> {
    move |input: Tokens<'t>| {
        let (mut rest, first) = item.parse(input)?;
        let mut items = SmallVec::<[T; 4]>::new();
        items.push(first);
        while let Ok((after, ())) = separator.parse(rest)
            && let (after, Some(next)) = opt(|input| item.parse(input)).parse(after)?
        {
            items.push(next);
            rest = after;
        }
        Ok((rest, &*input.arena.alloc_slice_copy(&items)))
    }
}

/// One or more of `item` in a row.
pub(super) fn several<'t, T: Copy + 't>(item: impl Rule<'t, T>) -> impl Rule<'t, &'t [T]> {
    separated(nom::combinator::success(()), item)
}

pub(super) fn commas<'t, T: Copy + 't>(item: impl Rule<'t, T>) -> impl Rule<'t, &'t [T]> {
    separated(mark(b','), item)
}

/// Any number of `item` between commas, perhaps with one more comma, up to the mark `close`.
pub(super) fn commas_before<'t, T: Copy + 't>(
    close: u8,
    mut item: impl Rule<'t, T>,
) -> impl Rule<'t, &'t [T]> {
    let unless_closed = move |input: Tokens<'t>| {
        (nom::combinator::not(mark(close)), |rest| item.parse(rest)).parse(input)
    };
    opt((commas(unless_closed.map(|((), item)| item)), opt(mark(b','))))
        .map(|items| items.map(|(items, _)| items).unwrap_or_default())
}
