//! Splits Rust into just those tokens that decide how text must be written within them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// An identifier, a keyword or a number.
    Word,
    Quoted(Quotes),
    Comment {
        is_block: bool,
        is_doc: bool,
    },
    Open,
    Close,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    String,
    ByteString,
    CString,
    Raw,
    Char,
    Byte,
}

pub(super) fn is_in_word(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

/// The token that `text` starts with, and its length. What is never closed runs to the end.
pub(super) fn first(text: &str) -> Option<(Token, usize)> {
    let c = text.chars().next()?;
    let word = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
    let (prefix, rest) = text.split_at(word);
    let quoted = |quotes, length| (Token::Quoted(quotes), word + length);
    Some(match (prefix, rest.as_bytes()) {
        ("", [b'"', ..]) => quoted(Quotes::String, escaped(rest, b'"')),
        ("b", [b'"', ..]) => quoted(Quotes::ByteString, escaped(rest, b'"')),
        ("c", [b'"', ..]) => quoted(Quotes::CString, escaped(rest, b'"')),
        ("b", [b'\'', ..]) => quoted(Quotes::Byte, escaped(rest, b'\'')),
        ("", [b'\'', ..]) if is_char(rest) => quoted(Quotes::Char, escaped(rest, b'\'')),
        ("r" | "br" | "cr", _) if rest.trim_start_matches('#').starts_with('"') => {
            quoted(Quotes::Raw, raw(rest))
        }
        ("", [b'/', b'/', ..]) => (comment(text), text.find('\n').unwrap_or(text.len())),
        ("", [b'/', b'*', ..]) => (comment(text), block(text.as_bytes())),
        ("", [b'(' | b'[' | b'{', ..]) => (Token::Open, 1),
        ("", [b')' | b']' | b'}', ..]) => (Token::Close, 1),
        ("", _) => (Token::Other, c.len_utf8()),
        _ => (Token::Word, word),
    })
}

/// Rather than a lifetime or a label.
fn is_char(text: &str) -> bool {
    text.starts_with("'\\") || text.chars().nth(2) == Some('\'')
}

fn escaped(text: &str, quote: u8) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        if byte == quote {
            return at + 1;
        }
        if byte == b'\\' {
            bytes.next();
        }
    }
    text.len()
}

fn raw(text: &str) -> usize {
    let hashes = text.find('"').unwrap_or(0);
    let end = format!("\"{}", &text[..hashes]);
    text[hashes + 1..].find(&end).map_or(text.len(), |at| hashes + 1 + at + end.len())
}

fn comment(text: &str) -> Token {
    let starts_with = |openings: &[&str]| openings.iter().any(|opening| text.starts_with(opening));
    let is_doc = starts_with(&["///", "//!", "/**", "/*!"]) && !starts_with(&["////", "/***"]);
    Token::Comment { is_block: text.starts_with("/*"), is_doc }
}

/// Block comments nest.
fn block(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match text[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

#[cfg(test)]
mod tests {
    use super::first;

    #[test]
    fn each_token_ends_where_rustc_ends_it() {
        for token in [
            r#""a\"//\\""#,
            r###"br##"a"#\"##"###,
            r"'\''",
            "'\"'",
            "'é'",
            "b'/'",
            "/* a /* \" */ b */",
            "/**/",
            "r",
            "x1é",
        ] {
            assert_eq!(
                first(&format!("{token} \"'*/")).map(|(_, length)| length),
                Some(token.len())
            );
        }
        assert_eq!(first("'a>(x: &'a str)").map(|(_, length)| length), Some(1));
        assert_eq!(first("r#type").map(|(_, length)| length), Some(1));
    }
}
