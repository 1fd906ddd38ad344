//! What a rule says, in names rather than ids, so that it compares with a rule of other tables.

use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use heck::ToSnakeCase;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::Operator;
use tblgen_runtime::rules::explain::type_name;
use xxhash_rust::xxh3::xxh3_128;

/// The columns past which a rule's text is broken into lines.
const WIDTH: usize = 90;

/// How many anonymous functions within one another are written out. They may share parts, so all
/// of them could be very many.
const MAX_INLINED: usize = 2;

/// A hash of content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u128);

impl Key {
    pub(crate) fn of(what: impl Hash) -> Self {
        Self::build(|bytes| what.hash(bytes))
    }

    fn build(fill: impl FnOnce(&mut Bytes)) -> Self {
        let mut bytes = Bytes(Vec::new());
        fill(&mut bytes);
        Self(xxh3_128(&bytes.0))
    }
}

/// Gathers what is hashed, which is faster to hash in one piece.
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}

/// Keeps apart things that could have one name.
#[derive(Clone, Copy, Hash)]
pub(super) enum Space {
    Keyword,
    Opcode,
    Feature,
    Bank,
    Register,
    Hook,
    Primitive,
}

pub(super) enum Node<'r> {
    Name(Space, &'r str),
    /// What has no parts, and is spelled in no other way.
    Atom(String),
    Int(i64),
    Text(&'r str),
    Type(Ty),
    Operator(Operator),
    /// The number counts the bindings before its own, and stands for it in keys.
    Variable(&'r str, usize),
    /// A function, a matcher or a rule.
    Reference(Arc<Spelled<'r>>),
    /// An operator, and then its arguments.
    Dag(Vec<Node<'r>>),
    List(Vec<Node<'r>>),
    /// A list whose order means nothing.
    Set(Vec<Node<'r>>),
    /// Something, and the variable that names it.
    Named(Box<[Node<'r>; 2]>),
}

/// A word, and what it introduces.
pub(super) type Clause<'r> = (&'static str, Node<'r>);

/// A rule, a function, a matcher or a row. Neither key depends on its name or on its variables'.
pub(crate) struct Spelled<'r> {
    pub(crate) name: &'r str,
    /// Whether the name is made up, and so changes with the order of the descriptions.
    pub(crate) is_anonymous: bool,
    /// Of its own text, in which what it refers to is a name.
    pub(crate) own: Key,
    /// Of all that it does, whatever the things that it refers to are called.
    pub(crate) whole: Key,
    clauses: Vec<Clause<'r>>,
}

impl<'r> Spelled<'r> {
    pub(super) fn new(name: &'r str, is_anonymous: bool, clauses: Vec<Clause<'r>>) -> Self {
        let [own, whole] = [Depth::Own, Depth::Whole].map(|depth| key(clauses.iter(), depth));
        Self { name, is_anonymous, own, whole, clauses }
    }

    /// Whether the two do the same where both have the features that they require.
    pub(crate) fn is_alike_where_on(&self, other: &Self) -> bool {
        let rest = |of: &Self| key(of.clauses.iter().filter(|c| c.0 != "requires"), Depth::Whole);
        rest(self) == rest(other)
    }

    /// Its name, or else its pattern.
    pub(crate) fn title(&self) -> String {
        let pattern = self.clauses.iter().find(|clause| self.is_anonymous && clause.0 == "match");
        pattern.map_or_else(|| self.name.to_owned(), |clause| clause.1.flat())
    }

    /// In one line.
    pub(crate) fn line(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, 0);
        text
    }

    /// Each clause on a line of its own, or on several.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (word, node) in &self.clauses {
            node.wrap(format!("{word} "), 2, &mut lines);
        }
        lines
    }

    fn write(&self, out: &mut String, inlined: usize) {
        for (position, (word, node)) in self.clauses.iter().enumerate() {
            let (comma, space) = (if position > 0 { ", " } else { "" }, !word.is_empty());
            _ = write!(out, "{comma}{word}{}", if space { " " } else { "" });
            node.write(out, inlined);
        }
    }
}

#[derive(Clone, Copy)]
enum Depth {
    Own,
    Whole,
}

fn key<'a, 'r: 'a>(clauses: impl Iterator<Item = &'a Clause<'r>>, depth: Depth) -> Key {
    Key::build(|bytes| {
        for (word, node) in clauses {
            word.hash(bytes);
            node.hash(bytes, depth);
        }
    })
}

impl Node<'_> {
    fn hash(&self, bytes: &mut Bytes, depth: Depth) {
        std::mem::discriminant(self).hash(bytes);
        match self {
            Self::Name(space, name) => (space, name).hash(bytes),
            Self::Atom(text) => text.hash(bytes),
            Self::Int(int) => int.hash(bytes),
            Self::Text(text) => text.hash(bytes),
            Self::Type(ty) => ty.hash(bytes),
            Self::Operator(operator) => (*operator as u32).hash(bytes),
            Self::Variable(_, number) => number.hash(bytes),
            Self::Reference(other) => match depth {
                Depth::Whole => other.whole.hash(bytes),
                Depth::Own if other.is_anonymous => other.own.hash(bytes),
                Depth::Own => Key::of(other.name).hash(bytes),
            },
            Self::Dag(items) | Self::List(items) => {
                items.len().hash(bytes);
                items.iter().for_each(|item| item.hash(bytes, depth));
            }
            Self::Set(items) => {
                let key = |item: &Self| Key::build(|bytes| item.hash(bytes, depth));
                let mut keys: Vec<_> = items.iter().map(key).collect();
                keys.sort_unstable();
                keys.dedup();
                keys.hash(bytes);
            }
            Self::Named(pair) => pair.iter().for_each(|item| item.hash(bytes, depth)),
        }
    }

    fn flat(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, 0);
        text
    }

    /// As a description would have it.
    fn write(&self, out: &mut String, inlined: usize) {
        let each = |out: &mut String, items: &[Self]| {
            for (position, item) in items.iter().enumerate() {
                *out += if position > 0 { ", " } else { "" };
                item.write(out, inlined);
            }
        };
        match self {
            Self::Name(_, name) => *out += name,
            Self::Atom(text) => *out += text,
            Self::Int(int) => _ = write!(out, "{int}"),
            Self::Text(text) => _ = write!(out, "{text:?}"),
            Self::Type(ty) => *out += &type_name(*ty),
            Self::Operator(Operator::Values) => *out += "join",
            Self::Operator(operator) => *out += &format!("{operator:?}").to_snake_case(),
            Self::Variable(name, _) => _ = write!(out, "${name}"),
            Self::Reference(other) if !other.is_anonymous => *out += other.name,
            Self::Reference(_) if inlined == MAX_INLINED => *out += "{...}",
            Self::Reference(other) => {
                out.push('{');
                other.write(out, inlined + 1);
                out.push('}');
            }
            Self::Dag(items) => {
                out.push('(');
                items[0].write(out, inlined);
                *out += if items.len() > 1 { " " } else { "" };
                each(out, &items[1..]);
                out.push(')');
            }
            Self::List(items) | Self::Set(items) => {
                out.push('[');
                each(out, items);
                out.push(']');
            }
            Self::Named(pair) => {
                pair[0].write(out, inlined);
                out.push(':');
                pair[1].write(out, inlined);
            }
        }
    }

    /// Adds a line that starts with `lead`. If that is too long, each argument gets its own.
    fn wrap(&self, lead: String, indent: usize, lines: &mut Vec<String>) {
        let flat = self.flat();
        let (opening, items, closing) = match self {
            _ if lead.len() + flat.len() <= WIDTH => return lines.push(lead + &flat),
            Self::Dag(items) => (format!("({}", items[0].flat()), &items[1..], ")".to_owned()),
            Self::List(items) | Self::Set(items) => ("[".to_owned(), &items[..], "]".to_owned()),
            Self::Named(pair) => {
                pair[0].wrap(lead, indent, lines);
                return append(lines, &format!(":{}", pair[1].flat()));
            }
            _ => return lines.push(lead + &flat),
        };
        lines.push(lead + &opening);
        for (position, item) in items.iter().enumerate() {
            append(lines, if position > 0 { "," } else { "" });
            item.wrap(" ".repeat(indent), indent + 2, lines);
        }
        append(lines, &closing);
    }
}

fn append(lines: &mut [String], text: &str) {
    lines.last_mut().into_iter().for_each(|last| *last += text);
}
