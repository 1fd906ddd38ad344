//! The tokens of a function body, and a cursor over one line of them.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_until, take_while1};
use nom::character::complete::{char, digit1, hex_digit1};
use nom::combinator::{map_res, opt, recognize, verify};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

/// A token either matches or does not; the cursor says what was expected.
pub(super) type Token<'a, T> = IResult<&'a str, T, ()>;

/// A syntax error, and the rest of the line from where it is.
pub(super) struct Fault<'a> {
    pub(super) at: &'a str,
    pub(super) message: String,
}

pub(super) type Parsed<'a, T> = Result<T, Fault<'a>>;

/// What is left of a line. It never starts with white space or a comment.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(super) fn new(line: &'a str) -> Self {
        let rest = line.trim_ascii_start();
        if matches!(rest.as_bytes(), [b'/' | b';', ..]) {
            Self::past_comments(rest)
        } else {
            Self { rest }
        }
    }

    #[cold]
    fn past_comments(mut rest: &'a str) -> Self {
        while let Ok((after, _)) = block_comment(rest) {
            rest = after.trim_ascii_start();
        }
        Self { rest: if rest.starts_with(';') { &rest[rest.len()..] } else { rest } }
    }

    pub(super) fn rest(self) -> &'a str {
        self.rest
    }

    pub(super) fn is_done(self) -> bool {
        self.rest.is_empty()
    }

    /// What it has passed since it was `earlier`.
    pub(super) fn since(self, earlier: Self) -> &'a str {
        earlier.rest[..earlier.rest.len() - self.rest.len()].trim_ascii_end()
    }

    /// Passes `token` if that comes next.
    pub(super) fn eat<T>(
        &mut self,
        mut token: impl Parser<&'a str, Output = T, Error = ()>,
    ) -> Option<T> {
        let (rest, value) = token.parse(self.rest).ok()?;
        *self = Self::new(rest);
        Some(value)
    }

    pub(super) fn eat_char(&mut self, c: char) -> bool {
        self.eat(char(c)).is_some()
    }

    pub(super) fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.rest.starts_with(keyword)
            && self.eat(verify(word, |word: &str| word == keyword)).is_some()
    }

    pub(super) fn expect<T>(
        &mut self,
        token: impl Parser<&'a str, Output = T, Error = ()>,
        what: &str,
    ) -> Parsed<'a, T> {
        self.eat(token).ok_or_else(|| self.fault(format!("expected {what}")))
    }

    pub(super) fn expect_char(&mut self, c: char) -> Parsed<'a, ()> {
        if self.eat_char(c) { Ok(()) } else { Err(self.fault(format!("expected `{c}`"))) }
    }

    pub(super) fn fault(self, message: impl Into<String>) -> Fault<'a> {
        Fault { at: self.rest, message: message.into() }
    }
}

fn block_comment(input: &str) -> Token<'_, &str> {
    delimited(tag("/*"), take_until("*/"), tag("*/")).parse(input)
}

/// A keyword, opcode or name.
pub(super) fn word(input: &str) -> Token<'_, &str> {
    take_while1(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.' | '$'))(input)
}

/// The name of a register, which ends before the `.` of a sub-register index.
pub(super) fn register_name(input: &str) -> Token<'_, &str> {
    take_while1(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '$'))(input)
}

/// A string with its quotes. MIR writes a quote inside one as `\22`.
pub(super) fn quoted(input: &str) -> Token<'_, &str> {
    recognize((char('"'), take_till(|c| c == '"'), char('"'))).parse(input)
}

/// A decimal integer that fits in `T`.
pub(super) fn decimal<T: FromStr>(input: &str) -> Token<'_, T> {
    map_res(recognize((opt(char('-')), digit1)), |digits: &str| digits.parse().map_err(drop))
        .parse(input)
}

pub(super) fn decimal_or_hex(input: &str) -> Token<'_, u32> {
    let hex = map_res(hex_digit1, |digits| u32::from_str_radix(digits, 16));
    alt((preceded(tag("0x"), hex), decimal)).parse(input)
}

/// Text that is kept as it is: up to a comma, a closing bracket, `::` or a comment, none of which
/// counts inside brackets or quotes.
pub(super) fn opaque(input: &str) -> Token<'_, &str> {
    balanced(input, |rest| rest.starts_with(b"::") || rest.starts_with(b"/*"))
}

/// Like [`opaque`], but it also ends at white space.
pub(super) fn opaque_word(input: &str) -> Token<'_, &str> {
    balanced(input, |rest| rest[0].is_ascii_whitespace())
}

fn balanced(input: &str, ends: impl Fn(&[u8]) -> bool) -> Token<'_, &str> {
    let (mut depth, mut quote) = (0usize, None);
    let end = input.bytes().enumerate().position(|(at, byte)| {
        match (quote, byte) {
            (Some(open), _) if byte == open => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'`') => quote = Some(byte),
            (None, b'(' | b'{') => depth += 1,
            (None, b')' | b'}') if depth > 0 => depth -= 1,
            (None, _) if depth > 0 => {}
            (None, _) => return b",;)}".contains(&byte) || ends(&input.as_bytes()[at..]),
        }
        false
    });
    let (text, rest) = input.split_at(end.unwrap_or(input.len()));
    if text.is_empty() || depth > 0 || quote.is_some() {
        return Err(nom::Err::Error(()));
    }
    Ok((rest, text.trim_ascii_end()))
}
