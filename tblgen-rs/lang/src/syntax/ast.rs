//! The syntax tree. It lives in an arena, so that the evaluator finds its nodes side by side.

use super::grammar::Mistake;
use super::operator::Operator;
use crate::Span;
use crate::symbol::Symbol;

#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub(crate) symbol: Symbol,
    pub(crate) span: Span,
}

#[derive(Clone, Copy)]
pub(crate) struct TypeExpr<'t> {
    pub(crate) span: Span,
    pub(crate) kind: TypeExprKind<'t>,
}

#[derive(Clone, Copy)]
pub(crate) enum TypeExprKind<'t> {
    Bit,
    Bits(i64),
    Int,
    String,
    Code,
    Dag,
    List(&'t TypeExpr<'t>),
    Named(Symbol),
}

#[derive(Clone, Copy)]
pub(crate) struct Expr<'t> {
    pub(crate) span: Span,
    pub(crate) kind: ExprKind<'t>,
}

#[derive(Clone, Copy)]
pub(crate) enum ExprKind<'t> {
    Unset,
    Int(i64),
    Binary {
        value: u64,
        width: u32,
    },
    Str(Symbol),
    /// Two or more string literals in a row.
    Strs(&'t [Symbol]),
    Code(Symbol),
    Name(Symbol),
    /// `Class<arguments>`
    Instance(&'t ClassRef<'t>),
    /// `{ a, b }`
    Bits(&'t [Expr<'t>]),
    List(&'t [Expr<'t>], Option<&'t TypeExpr<'t>>),
    /// The operator, then the arguments.
    Dag(&'t [(Expr<'t>, Option<Symbol>)]),
    /// The operands of `!cond` alternate between condition and value.
    Operation(Operator, Option<&'t TypeExpr<'t>>, &'t [Expr<'t>]),
    /// `value{ranges}`
    BitRange(&'t Expr<'t>, &'t [RangePiece<'t>]),
    /// `list[ranges]`, and whether it has a comma.
    Slice(&'t Expr<'t>, &'t [RangePiece<'t>], bool),
    Field(&'t Expr<'t>, Name),
    /// `left # right`. A trailing `#` has no right side.
    Paste(&'t Expr<'t>, Option<&'t Expr<'t>>),
}

/// `first` or `first...last`.
#[derive(Clone, Copy)]
pub(crate) struct RangePiece<'t> {
    pub(crate) first: Expr<'t>,
    pub(crate) last: Option<Expr<'t>>,
}

#[derive(Clone, Copy)]
pub(crate) struct ClassRef<'t> {
    pub(crate) name: Name,
    pub(crate) arguments: &'t [Argument<'t>],
}

#[derive(Clone, Copy)]
pub(crate) struct Argument<'t> {
    pub(crate) name: Option<Name>,
    pub(crate) value: Expr<'t>,
}

/// A template argument or a field.
#[derive(Clone, Copy)]
pub(crate) struct Declaration<'t> {
    /// Whether it is marked `field`, and so may stay unresolved.
    pub(crate) is_field: bool,
    pub(crate) ty: TypeExpr<'t>,
    pub(crate) name: Name,
    pub(crate) value: Option<Expr<'t>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Assignment<'t> {
    pub(crate) name: Name,
    pub(crate) bits: &'t [RangePiece<'t>],
    pub(crate) value: Expr<'t>,
}

#[derive(Clone, Copy)]
pub(crate) enum Check<'t> {
    Assert { condition: Expr<'t>, message: Expr<'t> },
    Dump(Span, Expr<'t>),
}

/// Text that did not parse.
#[derive(Clone, Copy)]
pub(crate) struct Broken<'t> {
    /// Absent when the error is the lexer's, which is reported by itself.
    pub(crate) error: Option<Mistake>,
    /// The names in it, and whether each may be the start of longer ones.
    pub(crate) names: &'t [(Symbol, bool)],
}

#[derive(Clone, Copy)]
pub(crate) enum Item<'t> {
    Declaration(Declaration<'t>),
    Let(Assignment<'t>),
    Defvar(Name, Expr<'t>),
    Check(Check<'t>),
    Broken(Broken<'t>),
}

#[derive(Clone, Copy)]
pub(crate) struct Body<'t> {
    pub(crate) parents: &'t [ClassRef<'t>],
    pub(crate) items: &'t [Item<'t>],
}

#[derive(Clone, Copy)]
pub(crate) struct Statement<'t> {
    /// The first token.
    pub(crate) span: Span,
    pub(crate) kind: StatementKind<'t>,
}

#[derive(Clone, Copy)]
pub(crate) enum StatementKind<'t> {
    Class(Name, &'t [Declaration<'t>], Body<'t>),
    Def(Option<Expr<'t>>, Body<'t>),
    Multiclass(Name, &'t [Declaration<'t>], &'t [ClassRef<'t>], &'t [Statement<'t>]),
    Defm(Option<Expr<'t>>, &'t [ClassRef<'t>]),
    Defset(TypeExpr<'t>, Name, &'t [Statement<'t>]),
    Deftype(Name, TypeExpr<'t>),
    Defvar(Name, Expr<'t>),
    Foreach(Name, Domain<'t>, &'t [Statement<'t>]),
    If(Expr<'t>, &'t [Statement<'t>], Option<&'t [Statement<'t>]>),
    Let(&'t [Assignment<'t>], Block<'t>),
    Check(Check<'t>),
    /// Consecutive includes of TOML, by the spans of their texts.
    Toml(&'t [Span]),
    Broken(Broken<'t>),
}

#[derive(Clone, Copy)]
pub(crate) struct Block<'t> {
    pub(crate) braced: bool,
    pub(crate) statements: &'t [Statement<'t>],
}

/// What `foreach` runs over.
#[derive(Clone, Copy)]
pub(crate) enum Domain<'t> {
    /// A list, one number or one range.
    Piece(RangePiece<'t>),
    Ranges(&'t [RangePiece<'t>]),
}
