//! The syntax tree.

use super::operator::Operator;
use crate::symbol::Symbol;
use crate::{Diagnostic, Span};

#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub(crate) symbol: Symbol,
    pub(crate) span: Span,
}

pub(crate) struct TypeExpr {
    pub(crate) span: Span,
    pub(crate) kind: TypeExprKind,
}

pub(crate) enum TypeExprKind {
    Bit,
    Bits(i64),
    Int,
    String,
    Code,
    Dag,
    List(Box<TypeExpr>),
    Named(Symbol),
}

pub(crate) struct Expr {
    pub(crate) span: Span,
    pub(crate) kind: ExprKind,
}

pub(crate) enum ExprKind {
    Unset,
    Int(i64),
    Binary {
        value: u64,
        width: u32,
    },
    Str(Symbol),
    /// Two or more string literals in a row.
    Strs(Vec<Symbol>),
    Code(Symbol),
    Name(Symbol),
    /// `Class<arguments>`
    Instance(Box<ClassRef>),
    /// `{ a, b }`
    Bits(Vec<Expr>),
    List(Vec<Expr>, Option<Box<TypeExpr>>),
    /// The operator, then the arguments.
    Dag(Vec<(Expr, Option<Symbol>)>),
    /// The operands of `!cond` alternate between condition and value.
    Operation(Operator, Option<Box<TypeExpr>>, Vec<Expr>),
    /// `value{ranges}`
    BitRange(Box<Expr>, Vec<RangePiece>),
    /// `list[ranges]`, and whether it has a comma.
    Slice(Box<Expr>, Vec<RangePiece>, bool),
    Field(Box<Expr>, Name),
    /// `left # right`. A trailing `#` has no right side.
    Paste(Box<Expr>, Option<Box<Expr>>),
}

/// `first` or `first...last`.
pub(crate) struct RangePiece {
    pub(crate) first: Expr,
    pub(crate) last: Option<Expr>,
}

pub(crate) struct ClassRef {
    pub(crate) name: Name,
    pub(crate) arguments: Vec<Argument>,
}

pub(crate) struct Argument {
    pub(crate) name: Option<Name>,
    pub(crate) value: Expr,
}

/// A template argument or a field.
pub(crate) struct Declaration {
    /// Whether it is marked `field`, and so may stay unresolved.
    pub(crate) is_field: bool,
    pub(crate) ty: TypeExpr,
    pub(crate) name: Name,
    pub(crate) value: Option<Expr>,
}

pub(crate) struct Assignment {
    pub(crate) name: Name,
    pub(crate) bits: Vec<RangePiece>,
    pub(crate) value: Expr,
}

pub(crate) enum Check {
    Assert { condition: Expr, message: Expr },
    Dump(Span, Expr),
}

/// Text that did not parse.
pub(crate) struct Broken {
    /// Absent when the error is the lexer's, which is reported by itself.
    pub(crate) error: Option<Diagnostic>,
    /// The names in it, and whether each may be the start of longer ones.
    pub(crate) names: Vec<(Symbol, bool)>,
}

pub(crate) enum Item {
    Declaration(Declaration),
    Let(Assignment),
    Defvar(Name, Expr),
    Check(Check),
    Broken(Broken),
}

pub(crate) struct Body {
    pub(crate) parents: Vec<ClassRef>,
    pub(crate) items: Vec<Item>,
}

pub(crate) struct Statement {
    /// The first token.
    pub(crate) span: Span,
    pub(crate) kind: StatementKind,
}

pub(crate) enum StatementKind {
    Class(Name, Vec<Declaration>, Body),
    Def(Option<Expr>, Body),
    Multiclass(Name, Vec<Declaration>, Vec<ClassRef>, Vec<Statement>),
    Defm(Option<Expr>, Vec<ClassRef>),
    Defset(TypeExpr, Name, Vec<Statement>),
    Deftype(Name, TypeExpr),
    Defvar(Name, Expr),
    Foreach(Name, Domain, Vec<Statement>),
    If(Expr, Vec<Statement>, Option<Vec<Statement>>),
    Let(Vec<Assignment>, Block),
    Check(Check),
    /// Consecutive includes of TOML, by the spans of their texts.
    Toml(Vec<Span>),
    Broken(Broken),
}

pub(crate) struct Block {
    pub(crate) braced: bool,
    pub(crate) statements: Vec<Statement>,
}

/// What `foreach` runs over.
pub(crate) enum Domain {
    /// A list, one number or one range.
    Piece(RangePiece),
    Ranges(Vec<RangePiece>),
}
