//! Lays out the expressions of static tables: on one line where they fit, else an item a line.
//!
//! The result is close to rustfmt's but not the same, so the table carries `#[rustfmt::skip]`.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use serde::{Serialize, Serializer};

use super::text;

const MAX_WIDTH: usize = 100;
const INDENT: usize = 4;
/// The width of what must never be on one line.
const TOO_WIDE: usize = usize::MAX;

/// A Rust expression. It serializes as its text, laid out for an item at the top of a module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expr {
    shape: Shape,
    /// Columns on one line.
    width: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Atom(String),
    Group {
        open: Cow<'static, str>,
        items: Vec<Expr>,
        close: char,
        breaks: Breaks,
    },
    /// A receiver, then its method calls.
    Chain(Vec<Expr>, Breaks),
    Commented(String, Box<Expr>),
}

/// Where the lines of a group or a chain that is too wide end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Breaks {
    AfterEachItem,
    WhenFull,
}

impl Expr {
    /// Code that is never broken, such as a path, a number or a `bool`.
    pub(crate) fn atom(code: impl Display) -> Self {
        Self::owned(code.to_string())
    }

    /// An [`atom`](Self::atom) that is spelled out already.
    pub(crate) fn owned(code: String) -> Self {
        Self { width: code.chars().count(), shape: Shape::Atom(code) }
    }

    /// A string literal.
    pub(crate) fn string(value: &str) -> Self {
        Self::owned(text::string(value))
    }

    /// `callee(a, b)`.
    pub(crate) fn call(callee: impl Display, args: impl IntoIterator<Item = Self>) -> Self {
        let mut open = String::with_capacity(32);
        _ = write!(open, "{callee}(");
        Self::group(open.into(), args, ')', Breaks::AfterEachItem)
    }

    /// `Some(value)` or `None`.
    pub(crate) fn option(value: Option<Self>) -> Self {
        value.map_or_else(|| Self::atom("None"), |value| Self::call("Some", [value]))
    }

    /// `(a, b)`, of two items or more.
    pub(crate) fn tuple(items: impl IntoIterator<Item = Self>) -> Self {
        Self::group("(".into(), items, ')', Breaks::AfterEachItem)
    }

    /// `&[a, b]`.
    pub(crate) fn slice(items: impl IntoIterator<Item = Self>) -> Self {
        Self::group("&[".into(), items, ']', Breaks::AfterEachItem)
    }

    /// `&[a, b]` with as many items on a line as fit, for long runs of short items.
    pub(crate) fn packed_slice(items: impl IntoIterator<Item = Self>) -> Self {
        Self::group("&[".into(), items, ']', Breaks::WhenFull)
    }

    /// `&[a, b]` with each row on lines of its own, so that a new row changes no other.
    pub(crate) fn rows(rows: impl IntoIterator<Item = Self>) -> Self {
        let table = Self::slice(rows);
        if table.width == "&[]".len() { table } else { Self { width: TOO_WIDE, ..table } }
    }

    /// `self.name(a, b)`.
    pub(crate) fn method(self, name: &str, args: impl IntoIterator<Item = Self>) -> Self {
        let call = Self::call(format_args!(".{name}"), args);
        let width = self.width.saturating_add(call.width);
        let mut links = match self.shape {
            Shape::Chain(links, _) => links,
            _ => vec![self],
        };
        links.push(call);
        Self { shape: Shape::Chain(links, Breaks::AfterEachItem), width }
    }

    /// This chain with as many calls on a line as fit.
    pub(crate) fn packed(mut self) -> Self {
        if let Shape::Chain(_, breaks) = &mut self.shape {
            *breaks = Breaks::WhenFull;
        }
        self
    }

    /// `self.name(a, b)` if `wanted`, for a setter that the default makes needless.
    pub(crate) fn method_if(
        self,
        wanted: bool,
        name: &str,
        args: impl IntoIterator<Item = Self>,
    ) -> Self {
        if wanted { self.method(name, args) } else { self }
    }

    /// This row under a `//` comment.
    pub(crate) fn comment(self, comment: &str) -> Self {
        match text::comment(comment) {
            line if line.is_empty() => self,
            line => Self { shape: Shape::Commented(line, Box::new(self)), width: TOO_WIDE },
        }
    }

    /// The text of an expression that starts at `indent` and is followed by a comma or semicolon.
    pub(crate) fn layout(&self, indent: usize) -> String {
        let mut printer = Printer { out: String::new(), column: indent };
        printer.expr(self, indent, 1);
        printer.out
    }

    fn group(
        open: Cow<'static, str>,
        items: impl IntoIterator<Item = Self>,
        close: char,
        breaks: Breaks,
    ) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let punctuation = open.len() + ", ".len() * items.len().saturating_sub(1) + 1;
        let width = items.iter().fold(punctuation, |sum, item| sum.saturating_add(item.width));
        Self { shape: Shape::Group { open, items, close, breaks }, width }
    }
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.layout(0))
    }
}

struct Printer {
    out: String,
    column: usize,
}

impl Printer {
    /// Prints `expr`, leaving room for `trailing` columns after it.
    fn expr(&mut self, expr: &Expr, indent: usize, trailing: usize) {
        let fits = self.fits(expr.width.saturating_add(trailing));
        match &expr.shape {
            Shape::Atom(code) => {
                self.out.push_str(code);
                self.column += expr.width;
            }
            Shape::Commented(comment, row) => {
                self.push("// ");
                self.push(comment);
                self.new_line(indent);
                self.expr(row, indent, trailing);
            }
            Shape::Chain(links, breaks) => {
                let mut may_join = false;
                for (i, link) in links.iter().enumerate() {
                    let trailing = if i + 1 == links.len() { trailing } else { 0 };
                    let width = link.width.saturating_add(trailing);
                    let joins = fits || i == 0 || (may_join && self.fits(width));
                    // Brackets that close in the margin do not get a line to themselves.
                    let is_apart = !joins && self.column > "])".len();
                    let indent = if is_apart { indent + INDENT } else { indent };
                    if is_apart {
                        self.new_line(indent);
                    }
                    may_join = *breaks == Breaks::WhenFull && i > 0 && self.fits(width);
                    self.expr(link, indent, trailing);
                }
            }
            Shape::Group { open, items, close, breaks } => {
                self.push(open);
                match items.as_slice() {
                    _ if fits || items.is_empty() => self.items_on_one_line(items),
                    // A lone slice shares its call's lines: `f(&[` ... `])`.
                    [only @ Expr { shape: Shape::Group { close: ']', .. }, .. }]
                        if *close == ')' =>
                    {
                        self.expr(only, indent, trailing + 1);
                    }
                    // So does a last argument that must be broken anyway: `f(a, g(` ... `))`.
                    [before @ .., last] if *close == ')' && self.can_open(before, last, indent) => {
                        for item in before {
                            self.expr(item, 0, 0);
                            self.push(", ");
                        }
                        self.expr(last, indent, trailing + 1);
                    }
                    _ => self.items_on_lines(items, *breaks, indent),
                }
                self.push(close.encode_utf8(&mut [0; 4]));
            }
        }
    }

    /// Whether `last` is packed or too wide for a line of its own, and its start fits after `before`.
    fn can_open(&self, before: &[Expr], last: &Expr, indent: usize) -> bool {
        let (start, breaks) = match &last.shape {
            Shape::Group { open, breaks, .. } => (open.len(), breaks),
            Shape::Chain(links, breaks @ Breaks::WhenFull) => (links[0].width, breaks),
            _ => return false,
        };
        let widths = before.iter().map(|item| item.width.saturating_add(", ".len()));
        // At the top of a module, the item's name has taken some of the line.
        indent > 0
            && (*breaks == Breaks::WhenFull
                || last.width >= MAX_WIDTH.saturating_sub(indent + INDENT))
            && self.fits(widths.fold(start, usize::saturating_add))
    }

    fn items_on_one_line(&mut self, items: &[Expr]) {
        for (i, item) in items.iter().enumerate() {
            if i > 0 {
                self.push(", ");
            }
            self.expr(item, 0, 0);
        }
    }

    fn items_on_lines(&mut self, items: &[Expr], breaks: Breaks, indent: usize) {
        let mut may_join = false;
        for item in items {
            if may_join && self.fits(item.width.saturating_add(2)) {
                self.push(" ");
            } else {
                self.new_line(indent + INDENT);
            }
            // Nothing follows the end of an item that is broken.
            may_join = breaks == Breaks::WhenFull && self.fits(item.width.saturating_add(1));
            self.expr(item, indent + INDENT, 1);
            self.push(",");
        }
        self.new_line(indent);
    }

    fn fits(&self, width: usize) -> bool {
        self.column.saturating_add(width) <= MAX_WIDTH
    }

    fn push(&mut self, code: &str) {
        self.out.push_str(code);
        self.column += if code.is_ascii() { code.len() } else { code.chars().count() };
    }

    fn new_line(&mut self, indent: usize) {
        self.out.push('\n');
        const SPACES: &str = "                                ";
        (0..indent / SPACES.len()).for_each(|_| self.out.push_str(SPACES));
        self.out.push_str(&SPACES[..indent % SPACES.len()]);
        self.column = indent;
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::Expr;

    fn wide(width: usize) -> Expr {
        Expr::atom("x".repeat(width))
    }

    #[test]
    fn a_row_breaks_only_past_column_100() {
        let table = |width| Expr::rows([Expr::call("f", [wide(width), Expr::atom(1)])]).layout(0);
        assert_eq!(table(89), format!("&[\n    f({}, 1),\n]", "x".repeat(89)));
        assert_eq!(
            table(90),
            format!("&[\n    f(\n        {},\n        1,\n    ),\n]", "x".repeat(90))
        );
    }

    #[test]
    fn a_long_chain_has_a_call_on_each_line_under_its_comment() {
        let row = Expr::call("Rule::new", [Expr::string("a\"b")])
            .method("when", [Expr::slice([wide(45), wide(45)])])
            .method_if(false, "never", [])
            .method(
                "bank",
                [Expr::option(None), Expr::option(Some(Expr::tuple([wide(1), wide(2)])))],
            )
            .comment("First\nrule");
        let x = "x".repeat(45);
        let expected = format!(
            r#"&[
    // First rule
    Rule::new("a\"b")
        .when(&[
            {x},
            {x},
        ])
        .bank(None, Some((x, xx))),
]"#
        );
        assert_eq!(Expr::rows([row]).layout(0), expected);
    }

    #[test]
    fn a_packed_slice_fills_its_lines() {
        let x = "x".repeat(47);
        let packed = Expr::packed_slice([wide(47), wide(46), wide(47), wide(47)]).layout(0);
        assert_eq!(packed, format!("&[\n    {x}, {},\n    {x},\n    {x},\n]", &x[1..]));
    }

    #[test]
    fn a_packed_chain_starts_on_its_row_and_fills_the_lines_below() {
        let call = |chain: Expr, width| chain.method("f", [wide(width)]);
        let chain = [40, 40, 40].into_iter().fold(Expr::atom("new()"), call).packed();
        let f = format!(".f({})", "x".repeat(40));
        let expected = format!("&[\n    (A, new()\n        {f}{f}\n        {f}),\n]");
        assert_eq!(Expr::rows([Expr::tuple([Expr::atom("A"), chain])]).layout(0), expected);
    }

    #[test]
    fn an_empty_table_stays_on_one_line() {
        assert_eq!(Expr::rows([]).layout(0), "&[]");
    }
}
