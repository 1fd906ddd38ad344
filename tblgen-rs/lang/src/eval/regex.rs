//! POSIX extended regular expressions, translated for the regex engine.
//!
//! TableGen matches bytes, so each byte stands for the character of the same number.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take};
use nom::character::complete::{alpha1, char, one_of, u8 as count};
use nom::combinator::{all_consuming, cut, map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{Evaluator, Outcome};
use crate::limits::Limit;
use crate::symbol::Symbol;

type Translated<'t, T = String> = IResult<&'t [u8], T, ()>;

const DEEPEST_GROUP: usize = 50;
const CLASSES: [&str; 12] = [
    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space",
    "upper", "xdigit",
];

pub(super) struct Compiled {
    regex: fancy_regex::Regex,
    /// The steps that each byte of a text may take.
    weight: usize,
}

impl Evaluator {
    pub(super) fn compile_regex(&mut self, pattern: Symbol) -> Outcome<()> {
        const STEPS_PER_REGEX: usize = 10_000;
        const MOST_KEPT: usize = 64;
        if self.regexes.contains_key(&pattern) {
            return Ok(());
        }
        if self.regexes.len() == MOST_KEPT {
            self.regexes.clear();
        }
        self.within(Limit::RegexBytes, self.store.symbols.get(pattern).len())?;
        let size = unrolled_size(self.store.symbols.get(pattern));
        self.spend(STEPS_PER_REGEX + 50 * size)?;
        let translated =
            all_consuming(|input| alternatives(input, 0)).parse(self.store.symbols.get(pattern));
        let problem = match translated
            .map(|(_, text)| fancy_regex::Regex::new(&format!("(?s){text}")).ok())
        {
            Ok(Some(regex)) => {
                self.regexes.insert(pattern, Compiled { regex, weight: size / 256 });
                return Ok(());
            }
            Ok(None) => "is too large, or refers to a group that it lacks",
            Err(_) => "is not a POSIX extended regular expression",
        };
        self.refuse(format!("`{:.80}` {problem}", self.store.symbols.show(pattern)))
    }

    pub(super) fn matches(&mut self, text: Symbol, pattern: Symbol) -> Outcome<bool> {
        self.compile_regex(pattern)?;
        let length = self.store.symbols.get(text).len();
        self.spend(8 + length / 8 + length * self.regexes[&pattern].weight)?;
        let bytes = self.store.symbols.get(text);
        let text: Cow<'_, str> = match std::str::from_utf8(bytes) {
            Ok(text) if text.is_ascii() => text.into(),
            _ => bytes.iter().copied().map(char::from).collect(),
        };
        match self.regexes[&pattern].regex.is_match(&text) {
            Ok(found) => Ok(found),
            Err(_) => self
                .refuse(format!("`{:.80}` backtracks too much", self.store.symbols.show(pattern))),
        }
    }
}

/// A bound on the size of a pattern once its counted repeats are written out.
fn unrolled_size(pattern: &[u8]) -> usize {
    /// The engine refuses what is much larger.
    const LARGEST: usize = 1 << 17;
    let most = |bounds: &[u8]| {
        let counts = separated_list1(char::<_, ()>(','), count).parse(bounds);
        counts.ok().and_then(|(_, counts)| counts.into_iter().max()).unwrap_or(1).max(1)
    };
    let counts = pattern.split(|&byte| byte == b'{').skip(1).map(most);
    counts.fold(pattern.len(), |size, count| (size * usize::from(count)).min(LARGEST))
}

fn alternatives(input: &[u8], depth: usize) -> Translated<'_> {
    let branch = many1(|input| piece(input, depth)).map(|pieces| pieces.concat());
    separated_list1(char('|'), branch).map(|branches| branches.join("|")).parse(input)
}

fn piece(input: &[u8], depth: usize) -> Translated<'_> {
    let (rest, atom) = atom(input, depth)?;
    let (rest, repeat) = opt(terminated(repeat, cut(not(repeat)))).parse(rest)?;
    match repeat {
        None => Ok((rest, atom)),
        Some(_) if atom == "^" => Err(nom::Err::Failure(())),
        Some(repeat) => {
            // The engine will not repeat an anchor that stands alone.
            let filler = if atom == "$" || atom.starts_with("(?<") { ".{0}" } else { "" };
            Ok((rest, format!("(?:{atom}{filler}){}", String::from_utf8_lossy(repeat))))
        }
    }
}

fn repeat(input: &[u8]) -> Translated<'_, &[u8]> {
    let bounds = (count, opt(preceded(char(','), opt(count))));
    let ordered = verify(bounds, |(least, most)| most.flatten().is_none_or(|most| *least <= most));
    let counted = (char('{'), peek(one_of("0123456789")), cut((ordered, char('}'))));
    alt((recognize(one_of("*+?")), recognize(counted))).parse(input)
}

fn atom(input: &[u8], depth: usize) -> Translated<'_> {
    const WORD: &str = "[0-9A-Za-z_]";
    match input {
        [b'(', rest @ ..] if depth < DEEPEST_GROUP => {
            let inside = opt(|input| alternatives(input, depth + 1));
            terminated(inside, char(')'))
                .map(|inside| format!("({})", inside.unwrap_or_default()))
                .parse(rest)
        }
        [b'[', b'[', b':', b'<', b':', b']', b']', rest @ ..] => {
            Ok((rest, format!("(?<!{WORD})(?={WORD})")))
        }
        [b'[', b'[', b':', b'>', b':', b']', b']', rest @ ..] => {
            Ok((rest, format!("(?<={WORD})(?!{WORD})")))
        }
        [b'[', rest @ ..] => bracket(rest),
        [b'\\', group @ b'1'..=b'9', rest @ ..] => {
            Ok((rest, format!(r"(?:\{})", char::from(*group))))
        }
        [b'\\', byte, rest @ ..] => Ok((rest, literal(*byte))),
        [special @ (b'.' | b'^' | b'$'), rest @ ..] => Ok((rest, char::from(*special).into())),
        [] | [b'(' | b')' | b'|' | b'*' | b'+' | b'?' | b'\\', ..] | [b'{', b'0'..=b'9', ..] => {
            Err(nom::Err::Error(()))
        }
        [byte, rest @ ..] => Ok((rest, literal(*byte))),
    }
}

/// After the `[`. In here a backslash is itself, and so are `]` at the start and `-` at either end.
fn bracket(input: &[u8]) -> Translated<'_> {
    let class = map_opt(delimited(tag("[:"), alpha1, tag(":]")), |name: &[u8]| {
        CLASSES.iter().find(|class| class.as_bytes() == name).map(|class| format!("[:{class}:]"))
    });
    let member = preceded(not(one_of("]-")), alt((class, range)));
    let (rest, (negated, first, members, last, _)) =
        (opt(char('^')), opt(one_of("]-")), many0(member), opt(char('-')), char(']'))
            .parse(input)?;
    let mut text = String::from(if negated.is_some() { "[^" } else { "[" });
    for edge in first.into_iter().chain(last) {
        text += &literal(edge as u8);
    }
    Ok((rest, text + &members.concat() + "]"))
}

fn range(input: &[u8]) -> Translated<'_> {
    let last = opt(preceded((char('-'), not(char(']'))), element));
    map_opt((element, last), |(first, last)| {
        let last = last.unwrap_or(first);
        (first <= last).then(|| format!("{}-{}", literal(first), literal(last)))
    })
    .parse(input)
}

fn element(input: &[u8]) -> Translated<'_, u8> {
    let byte = || take(1_usize).map(|byte: &[u8]| byte[0]);
    let plain = preceded(not(value((), (char('['), one_of(":.=")))), byte());
    alt((delimited(tag("[."), byte(), tag(".]")), delimited(tag("[="), byte(), tag("=]")), plain))
        .parse(input)
}

fn literal(byte: u8) -> String {
    format!(r"\x{{{byte:02X}}}")
}
