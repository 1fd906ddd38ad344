//! The rows of `registers:` and the body, which are nine tenths of a document. Where they are laid
//! out exactly as llc prints them, they are read without the YAML parser.

use memchr::memmem;

use super::yaml::Node;

/// What has been taken out of a document.
#[derive(Default)]
pub(super) struct Bulk<'t> {
    /// The number and the class of each register.
    pub(super) registers: Vec<(u32, &'t str)>,
    /// With the line of its key.
    pub(super) body: Option<(&'t str, usize)>,
    /// The line of the key `registers`.
    registers_line: usize,
}

const REGISTERS: &str = "\nregisters:\n";
const BODY: &str = "\nbody:             |\n";

impl<'t> Bulk<'t> {
    /// Splits one `document` into its bulk and the YAML of the rest, in which all keep their lines.
    pub(super) fn split(document: &'t str, lines_before: usize) -> Option<(Self, String)> {
        // YAML gives these a meaning of their own.
        memchr::memchr2(b'\r', b'\0', document.as_bytes()).is_none().then_some(())?;
        let (head, mut rest) = cut(document, REGISTERS)?;
        let mut registers = Vec::new();
        while let Some((row, after)) = register(rest) {
            registers.push(row);
            rest = after;
        }
        let (middle, body) = cut(rest, BODY)?;
        let body = body.trim_end_matches('\n').strip_suffix("\n...")?;
        let mut breaks = memchr::memchr_iter(b'\n', body.as_bytes());
        let is_indented = |rest: &str| rest.starts_with("  ") || rest.starts_with('\n');
        let is_plain = middle.starts_with(|c: char| c.is_ascii_alphabetic())
            && body.starts_with("  bb.")
            && breaks.all(|at| is_indented(&body[at + 1..]));
        is_plain.then_some(())?;

        let lines = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1;
        let registers_line = lines_before + lines(head) + 1;
        let body = Some((body, registers_line + registers.len() + lines(middle) + 1));
        let rows = "\n".repeat(registers.len());
        let yaml = [head, "\nregisters: []\n", &rows, middle, "\nbody: []\n"].concat();
        Some((Self { registers, body, registers_line }, yaml))
    }

    /// Whether it was cut from keys of `envelope`, and not from some text that only looks like them.
    pub(super) fn belongs_to(&self, envelope: &Node) -> bool {
        let line = |key| envelope.get(key).map(|node| node.location.line);
        line("registers") == Some(self.registers_line)
            && line("body") == self.body.map(|body| body.1)
    }
}

fn cut<'t>(text: &'t str, mark: &str) -> Option<(&'t str, &'t str)> {
    let at = memmem::find(text.as_bytes(), mark.as_bytes())?;
    Some((&text[..at], &text[at + mark.len()..]))
}

/// A row that gives a register only a class, and what follows it.
fn register(text: &str) -> Option<((u32, &str), &str)> {
    let (number, rest) = span(text.strip_prefix("  - { id: ")?, |byte| byte.is_ascii_digit());
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let (class, rest) = span(rest.strip_prefix(", class: ")?, is_letter);
    let rest = rest.strip_prefix(", preferred-register: '', flags: [  ] }\n")?;
    (!class.is_empty()).then_some(((number.parse().ok()?, class), rest))
}

fn span(text: &str, is_part: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|&byte| is_part(byte)).count())
}
