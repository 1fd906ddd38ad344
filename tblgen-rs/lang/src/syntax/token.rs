//! Tokens.

use super::operator::Operator;
use crate::Span;
use crate::symbol::Symbol;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name(Symbol),
    /// `$name`
    DagName(Symbol),
    Int(i64),
    /// `0b0101`, which is as wide as it is written.
    Binary {
        value: u64,
        width: u32,
    },
    Str(Symbol),
    Code(Symbol),
    Bang(Operator),
    UnknownBang,
    Keyword(Keyword),
    /// One of `+-[]{}()<>:;,.=?#`.
    Mark(u8),
    Ellipsis,
    /// `include "x.toml"`, by the span of the included text.
    Toml(Span),
    /// Where the lexer gave up. It has reported why.
    Unreadable,
    /// The end of what the parser is given. It has the span of whatever follows.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    Assert,
    Bit,
    Bits,
    Class,
    Code,
    Dag,
    Def,
    Defm,
    Defset,
    Deftype,
    Defvar,
    Dump,
    Else,
    False,
    Field,
    Foreach,
    If,
    In,
    Include,
    Int,
    Let,
    List,
    Multiclass,
    String,
    Then,
    True,
}

impl Keyword {
    pub(super) const STATEMENTS: [&str; 12] = [
        "assert",
        "class",
        "def",
        "defm",
        "defset",
        "deftype",
        "defvar",
        "dump",
        "foreach",
        "if",
        "let",
        "multiclass",
    ];

    pub(super) fn named(word: &[u8]) -> Option<Self> {
        Some(match word {
            b"assert" => Self::Assert,
            b"bit" => Self::Bit,
            b"bits" => Self::Bits,
            b"class" => Self::Class,
            b"code" => Self::Code,
            b"dag" => Self::Dag,
            b"def" => Self::Def,
            b"defm" => Self::Defm,
            b"defset" => Self::Defset,
            b"deftype" => Self::Deftype,
            b"defvar" => Self::Defvar,
            b"dump" => Self::Dump,
            b"else" => Self::Else,
            b"false" => Self::False,
            b"field" => Self::Field,
            b"foreach" => Self::Foreach,
            b"if" => Self::If,
            b"in" => Self::In,
            b"include" => Self::Include,
            b"int" => Self::Int,
            b"let" => Self::Let,
            b"list" => Self::List,
            b"multiclass" => Self::Multiclass,
            b"string" => Self::String,
            b"then" => Self::Then,
            b"true" => Self::True,
            _ => return None,
        })
    }
}

impl Kind {
    pub(super) fn starts_statement(self) -> bool {
        use Keyword::*;
        matches!(self, Self::Keyword(Assert | Defvar | Dump | Let)) || self.starts_outer_statement()
    }

    /// Whether this starts a statement that a record's body cannot hold.
    pub(super) fn starts_outer_statement(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Self::Keyword(Class | Def | Defm | Defset | Deftype | Foreach | If | Multiclass)
        )
    }

    /// Whether this ends the name of a `def`, and so makes a `#` before it a trailing one.
    pub(super) fn starts_body(self) -> bool {
        matches!(self, Self::Mark(b':' | b';' | b'{'))
    }
}
