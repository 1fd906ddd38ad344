//! Going on after a syntax error: the statement or item that holds it is skipped.

use nom::{Input, Parser};
use smallvec::SmallVec;

use super::ast::{Block, Broken, Item, Statement, StatementKind};
use super::grammar::{Parsed, Problem, SyntaxError, Tokens, mark, unwrap_error};
use super::statements::{item, statement};
use super::token::{Keyword, Kind, Token};
use crate::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Statement,
    Item,
}

/// Skips the statement or item that starts at `input` and holds `error`.
fn recover<'t>(
    input: Tokens<'t>,
    error: SyntaxError<'t>,
    level: Level,
) -> (Tokens<'t>, Broken<'t>) {
    let tokens = &input.rest[..input.rest.len() - 1];
    let blamed = input.rest.len() - error.at.len();
    // A statement inside a body most likely means a lost `}`: the rest of the body is no use.
    let lost_brace = level == Level::Item && error.at[0].kind.starts_outer_statement();
    let (mut braces, mut length) = (0_usize, tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let resumes = match level {
            Level::Statement => token.kind.starts_statement(),
            Level::Item => !lost_brace && at > blamed && tokens[at - 1].kind == Kind::Mark(b';'),
        };
        if braces == 0 && at > 0 && at >= blamed && (resumes || token.kind == Kind::Mark(b'}')) {
            length = at;
            break;
        }
        match token.kind {
            Kind::Mark(b'{') => braces += 1,
            Kind::Mark(b'}') => braces = braces.saturating_sub(1),
            _ => {}
        }
    }
    // Each statement around this one may be broken too, and would be scanned all over again.
    const MOST_RESCANNED: usize = 1 << 20;
    if *error.problem == Problem::TooDeep || input.depth as usize * blamed > MOST_RESCANNED {
        length = tokens.len();
    }
    let names = (0..length).filter_map(|at| {
        let (Kind::Name(name) | Kind::Str(name)) = tokens[at].kind else { return None };
        let after_defm = at > 0 && tokens[at - 1].kind == Kind::Keyword(Keyword::Defm);
        Some((name, after_defm || input.rest[at + 1].kind == Kind::Mark(b'#')))
    });
    let error = (error.at[0].kind != Kind::Unreadable).then(|| input.mistake(error));
    let names = input.arena.alloc_slice_copy(&names.collect::<Vec<_>>());
    (input.take_from(length), Broken { error, names })
}

/// What a pair of braces holds many of.
pub(super) trait Part<'t>: Copy + 't {
    const LEVEL: Level;
    fn parse(input: Tokens<'t>) -> Parsed<'t, Self>;
    fn broken(span: Span, broken: Broken<'t>) -> Self;
    /// Whether the last thing in it did not parse.
    fn ends_broken(&self) -> bool;

    fn parse_or_skip(input: Tokens<'t>) -> (Tokens<'t>, Self) {
        Self::parse(input).unwrap_or_else(|error| {
            let (rest, broken) = recover(input, unwrap_error(error), Self::LEVEL);
            (rest, Self::broken(input.peek().span, broken))
        })
    }
}

impl<'t> Part<'t> for Statement<'t> {
    const LEVEL: Level = Level::Statement;

    fn parse(input: Tokens<'t>) -> Parsed<'t, Self> {
        statement(input)
    }

    fn broken(span: Span, broken: Broken<'t>) -> Self {
        Self { span, kind: StatementKind::Broken(broken) }
    }

    fn ends_broken(&self) -> bool {
        use StatementKind::*;
        match &self.kind {
            Broken(_) => true,
            Class(_, _, body) | Def(_, body) => body.items.last().is_some_and(Part::ends_broken),
            Multiclass(.., inner)
            | Defset(.., inner)
            | Foreach(.., inner)
            | If(_, _, Some(inner))
            | If(_, inner, None)
            | Let(_, Block { statements: inner, .. }) => {
                inner.last().is_some_and(Part::ends_broken)
            }
            _ => false,
        }
    }
}

impl<'t> Part<'t> for Item<'t> {
    const LEVEL: Level = Level::Item;

    fn parse(input: Tokens<'t>) -> Parsed<'t, Self> {
        item(input)
    }

    fn broken(_: Span, broken: Broken<'t>) -> Self {
        Self::Broken(broken)
    }

    fn ends_broken(&self) -> bool {
        matches!(self, Self::Broken(_))
    }
}

/// `{ part... }`. A lost `}` is an error, unless a broken part has taken the rest of the text.
pub(super) fn braced<'t, T: Part<'t>>(input: Tokens<'t>) -> Parsed<'t, &'t [T]> {
    let (mut rest, ()) = mark(b'{').parse(input)?;
    let mut parts = SmallVec::<[T; 2]>::new();
    loop {
        match rest.peek() {
            Token { kind: Kind::Mark(b'}'), .. } => {
                return Ok((rest.skip(), input.arena.alloc_slice_copy(&parts)));
            }
            Token { kind: Kind::End, span } => {
                if !parts.last().is_some_and(T::ends_broken) {
                    let error = input
                        .mistake(SyntaxError { at: rest.rest, problem: &Problem::Expected("`}`") });
                    parts.push(T::broken(span, Broken { error: Some(error), names: &[] }));
                }
                return Ok((rest, input.arena.alloc_slice_copy(&parts)));
            }
            _ => {
                let (after, part) = T::parse_or_skip(rest);
                parts.push(part);
                rest = after;
            }
        }
    }
}
