//! The syntax of the preprocessor's directives.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, multispace1, space0, space1};
use nom::combinator::{eof, peek, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};

use super::lexer::{Lexed, block_comment, name, refuse, rest_of_line, trivia};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

/// The word of a directive. Anything else that starts with `#` is a paste.
pub(super) fn word(input: &[u8]) -> Lexed<'_, Directive> {
    let word = alt((
        value(Directive::Define, tag("define")),
        value(Directive::Ifdef, tag("ifdef")),
        value(Directive::Ifndef, tag("ifndef")),
        value(Directive::Else, tag("else")),
        value(Directive::Endif, tag("endif")),
    ));
    delimited(char('#'), word, peek(alt((multispace1, tag("//"), tag("/*"), eof)))).parse(input)
}

pub(super) fn macro_name(input: &[u8]) -> Lexed<'_, &[u8]> {
    preceded(space0, name).parse(input).map_err(|_| refuse(input, "expected a macro name"))
}

pub(crate) fn is_macro_name(text: &str) -> bool {
    matches!(name(text.as_bytes()), Ok(([], _)))
}

/// What may follow a directive on its line.
pub(super) fn end(input: &[u8]) -> Lexed<'_, ()> {
    let comment = preceded(peek(tag("/*")), block_comment);
    let (rest, _) = many0_count(alt((value((), space1), comment))).parse(input)?;
    match rest {
        [] | [b'\n' | b'\r', ..] | [b'/', b'/', ..] => Ok((rest, ())),
        _ => Err(refuse(rest, "only a comment may follow a directive")),
    }
}

/// Skips excluded lines, up to the next directive or the end. Their text need not be TableGen.
pub(super) fn skip_excluded(mut input: &[u8]) -> Lexed<'_, ()> {
    loop {
        (input, _) = (rest_of_line, trivia).parse(input)?;
        if input.is_empty() || word(input).is_ok() {
            return Ok((input, ()));
        }
    }
}
