//! A description's text, made inert in each place where Rust source can hold it.

/// A string literal, with its quotes.
pub(crate) fn string(text: &str) -> String {
    format!("{text:?}")
}

/// One line for a `//` comment.
pub(crate) fn comment(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        for c in word.chars() {
            // rustc rejects some invisible characters, such as bidirectional overrides.
            if c.is_ascii_graphic() { line.push(c) } else { line.extend(c.escape_debug()) }
        }
    }
    line
}

/// One line for a `///` comment, which Markdown shows as written: no link, list, tag or doctest.
pub(crate) fn doc(text: &str) -> String {
    let line = comment(text);
    let after_digits = line.find(|c: char| !c.is_ascii_digit());
    let mut escaped = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let opens_block = match c {
            '#' | '+' | '-' | '=' | '>' | '_' => at == 0,
            '.' | ')' => at > 0 && Some(at) == after_digits,
            _ => false,
        };
        if opens_block || matches!(c, '\\' | '`' | '*' | '[' | ']' | '<' | '~' | '|') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// A [`comment`] or [`doc`] line, for a `/* */` comment. It neither ends that nor opens another,
/// whatever stands next to it.
pub(crate) fn in_block(line: &str) -> String {
    let line = line.replace("*/", "* /").replace("/*", "/ *");
    let before = if line.is_empty() || line.starts_with(['*', '/', '!']) { " " } else { "" };
    let after = if line.ends_with(['*', '/']) { " " } else { "" };
    format!("{before}{line}{after}")
}

/// A name for a `///` comment, in code style where Markdown can show it so.
pub(crate) fn code(name: &str) -> String {
    match comment(name) {
        line if line.is_empty() => r#"`""`"#.to_owned(),
        line if line.contains('`') => doc(name),
        line => format!("`{line}`"),
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn a_string_cannot_leave_its_quotes() {
        assert_eq!(string("a\"; b\\\r\n\u{202e}é"), r#""a\"; b\\\r\n\u{202e}é""#);
    }

    #[test]
    fn a_comment_stays_on_one_visible_line() {
        assert_eq!(comment(" a\r\nfn b() {}\u{2028}\u{202e}\0é "), r"a fn b() {} \u{202e}\0é");
    }

    #[test]
    fn a_block_comment_is_neither_closed_nor_opened() {
        assert_eq!(["a*/b/*/c", "/*", ""].map(in_block), ["a* /b/ * /c", " / * ", " "]);
    }

    #[test]
    fn documentation_holds_no_markdown() {
        assert_eq!(doc("```\npanic!()\n```"), r"\`\`\` panic!() \`\`\`");
        assert_eq!(doc("- v[0:1] <b>"), r"\- v\[0:1\] \<b>");
        assert_eq!(doc("12. A 16-bit half_word."), r"12\. A 16-bit half_word.");
    }

    #[test]
    fn a_name_cannot_leave_its_code_span() {
        assert_eq!([code("v[0]"), code("a`[b]"), code("")], ["`v[0]`", r"a\`\[b\]", "`\"\"`"]);
    }
}
