//! Bytes to tokens.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take, take_till, take_while, take_while1};
use nom::character::complete::{alpha0, char, digit1, hex_digit1, one_of};
use nom::combinator::{not, opt, recognize, value};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::operator::Operator;
use super::token::{Keyword, Kind};
use crate::limits::Limit;
use crate::symbol::Symbols;

/// What is wrong, and the text from that place on.
#[derive(Debug)]
pub(super) struct LexError<'t> {
    pub(super) rest: &'t [u8],
    pub(super) message: Cow<'static, str>,
}

impl<'t> ParseError<&'t [u8]> for LexError<'t> {
    fn from_error_kind(rest: &'t [u8], _: ErrorKind) -> Self {
        Self { rest, message: Cow::Borrowed("unexpected character") }
    }

    fn append(_: &'t [u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(super) type Lexed<'t, T> = IResult<&'t [u8], T, LexError<'t>>;

#[cold]
pub(super) fn refuse(rest: &[u8], message: impl Into<Cow<'static, str>>) -> nom::Err<LexError<'_>> {
    nom::Err::Failure(LexError { rest, message: message.into() })
}

/// Skips space and comments. Says whether a line ended outside a block comment.
#[inline(always)]
pub(super) fn trivia(mut input: &[u8]) -> Lexed<'_, bool> {
    let mut new_line = false;
    loop {
        input = match input {
            [b' ' | b'\t', rest @ ..] => rest,
            [b'\n' | b'\r', rest @ ..] => {
                new_line = true;
                rest
            }
            [b'/', b'/', ..] => rest_of_line(input)?.0,
            [b'/', b'*', ..] => block_comment(input)?.0,
            _ => return Ok((input, new_line)),
        }
    }
}

pub(super) fn rest_of_line(input: &[u8]) -> Lexed<'_, &[u8]> {
    take(memchr::memchr2(b'\n', b'\r', input).unwrap_or(input.len()))(input)
}

/// Block comments nest.
pub(super) fn block_comment(input: &[u8]) -> Lexed<'_, ()> {
    let (mut rest, mut depth) = (&input[2..], 1_usize);
    while depth > 0 {
        (rest, depth) = match rest {
            [b'*', b'/', rest @ ..] => (rest, depth - 1),
            [b'/', b'*', rest @ ..] => (rest, depth + 1),
            [_, rest @ ..] => (rest, depth),
            [] => return Err(refuse(input, "this comment never ends")),
        };
    }
    Ok((rest, ()))
}

#[inline(always)]
pub(super) fn token<'t>(input: &'t [u8], symbols: &mut Symbols) -> Lexed<'t, Kind> {
    match input {
        [] => Ok((input, Kind::End)),
        [b'0'..=b'9', ..] if !digits_start_name(input) => number(input),
        [b'+' | b'-', b'0'..=b'9', ..] => number(input),
        [first, ..] if is_name_byte(*first) => {
            let (rest, word) = take_while(is_name_byte)(input)?;
            let name = || Kind::Name(symbols.intern(word));
            Ok((rest, Keyword::named(word).map_or_else(name, Kind::Keyword)))
        }
        [b'"', ..] => string(input).map(|(rest, text)| (rest, Kind::Str(symbols.intern(&text)))),
        [b'[', b'{', ..] => {
            let code: Lexed<'t, _> = delimited(tag("[{"), code_text, tag("}]")).parse(input);
            let (rest, code) = code.map_err(|_| refuse(input, "this code block never ends"))?;
            Ok((rest, Kind::Code(symbols.intern(&unix_line_ends(code)))))
        }
        [b'$', rest @ ..] => {
            let (rest, name) =
                name(rest).map_err(|_| refuse(input, "expected a name after `$`"))?;
            Ok((rest, Kind::DagName(symbols.intern(name))))
        }
        [b'!', ..] => recognize((char('!'), alpha0))
            .map(|word| Operator::named(word).map_or(Kind::UnknownBang, Kind::Bang))
            .parse(input),
        [b'.', b'.', b'.', rest @ ..] => Ok((rest, Kind::Ellipsis)),
        [b'.', b'.', ..] => Err(refuse(input, "a range is written with three dots")),
        [
            mark @ (b'+' | b'-' | b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'<' | b'>' | b':'
            | b';' | b',' | b'.' | b'=' | b'?' | b'#'),
            rest @ ..,
        ] => Ok((rest, Kind::Mark(*mark))),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
            Err(refuse(input, "this file is in UTF-16; save it as UTF-8"))
        }
        _ => Err(stray(input)),
    }
}

#[cold]
fn stray(input: &[u8]) -> nom::Err<LexError<'_>> {
    let start = String::from_utf8_lossy(&input[..input.len().min(4)]);
    let found = start.chars().next().unwrap_or_default();
    refuse(input, format!("unexpected character {found:?} (U+{:04X})", found as u32))
}

#[inline]
fn is_name_byte(byte: u8) -> bool {
    const IN_NAMES: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IN_NAMES[usize::from(byte)]
}

/// A name that does not start with a digit.
pub(super) fn name(input: &[u8]) -> Lexed<'_, &[u8]> {
    let first = take_while1(|byte: u8| byte.is_ascii_alphabetic() || byte == b'_');
    recognize((first, take_while(is_name_byte))).parse(input)
}

/// `8i` is a name, for pasting, but `0x8` and `0b1` are numbers.
fn digits_start_name(input: &[u8]) -> bool {
    match &input[input.iter().take_while(|byte| byte.is_ascii_digit()).count()..] {
        [b'b', b'0' | b'1', ..] => false,
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => false,
        [next, ..] => is_name_byte(*next),
        [] => false,
    }
}

fn number(input: &[u8]) -> Lexed<'_, Kind> {
    let (rest, (radix, digits)) = alt((
        preceded(tag("0x"), hex_digit1).map(|digits| (16, digits)),
        preceded(tag("0b"), take_while1(|byte| matches!(byte, b'0' | b'1')))
            .map(|digits| (2, digits)),
        recognize((opt(one_of("+-")), digit1)).map(|digits| (10, digits)),
    ))
    .parse(input)?;
    // Any 64-bit pattern may be written, signed or not.
    let text = String::from_utf8_lossy(digits);
    let value = match digits[0] {
        b'-' => text.parse::<i64>(),
        _ => u64::from_str_radix(&text, radix).map(|value| value as i64),
    };
    let value = value.map_err(|_| refuse(input, "this number does not fit in 64 bits"))?;
    match radix {
        2 if digits.len() > Limit::BitsWidth.max() => {
            Err(refuse(input, Limit::BitsWidth.error().to_string()))
        }
        2 => Ok((rest, Kind::Binary { value: value as u64, width: digits.len() as u32 })),
        _ => Ok((rest, Kind::Int(value))),
    }
}

/// As in llvm-tblgen, the byte after a `}` cannot start the closing `}]`, so code may hold `}}]`.
fn code_text(input: &[u8]) -> Lexed<'_, &[u8]> {
    recognize(many0_count(alt((is_not("}"), preceded(not(tag("}]")), take(2_usize)))))).parse(input)
}

fn string(input: &[u8]) -> Lexed<'_, Cow<'_, [u8]>> {
    let plain = |rest| take_till(|byte| matches!(byte, b'"' | b'\\' | b'\n' | b'\r'))(rest);
    let (mut rest, start) = plain(&input[1..])?;
    let mut text = Cow::Borrowed(start);
    loop {
        match rest {
            [b'"', rest @ ..] => return Ok((rest, text)),
            [b'\\', ..] => {
                let (after, (byte, more)) = (escape, plain).parse(rest)?;
                text.to_mut().push(byte);
                text.to_mut().extend_from_slice(more);
                rest = after;
            }
            _ => return Err(refuse(input, "this string does not end on its line")),
        }
    }
}

fn escape(input: &[u8]) -> Lexed<'_, u8> {
    let meaning =
        alt((value('\t', char('t')), value('\n', char('n')), one_of::<_, _, LexError>("\\'\"")));
    let escape = preceded(char('\\'), meaning).map(|meaning| meaning as u8).parse(input);
    escape.map_err(|_| refuse(input, r#"unknown escape; the escapes are \\, \', \", \t and \n"#))
}

/// `text` with CRLF as LF, so that a value does not depend on how its file was checked out.
pub(crate) fn unix_line_ends(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\r') {
        return Cow::Borrowed(text);
    }
    (0..text.len()).filter(|&at| !text[at..].starts_with(b"\r\n")).map(|at| text[at]).collect()
}
