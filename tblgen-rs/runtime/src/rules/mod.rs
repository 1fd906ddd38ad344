//! The one form of combines, expansions, bank lowerings and selection patterns, and the tables
//! that say which to try. The prelude's `rules.td` and `expressions.td` define the language.

mod atoms;
mod blocks;
mod eval;
#[doc(hidden)]
pub mod explain;
mod expr;
mod host;
mod matcher;
mod operators;
mod query;
mod tables;

pub use atoms::{Flag, FlagSet, Predicate, SymbolId, float_bits};
#[doc(hidden)]
pub use blocks::Blocks;
pub use eval::{Datum, EvalError, Evaluator};
pub use expr::{Build, Expr, Function, HookId, Test};
#[doc(hidden)]
pub use host::NoProgram;
pub use host::{Host, NewAccess, NewInstruction};
#[doc(hidden)]
pub use matcher::{Graph, Inputs};
pub use operators::Operator;
pub use query::{Access, Query, Setting};
#[doc(hidden)]
pub use query::{Circumstances, Question};
pub use tables::{
    Action, BankAction, BankRules, CrossCopy, Decision, LaneMerge, Legality, PartCopy, Place, Row,
    RuleSet, Selection, Step, Table, TypeAction,
};

pub use crate::meaning::{Meanings, Primitive};
use crate::{FeatureId, OpcodeId};

/// Matches a tree of instructions, tests conditions, and builds what replaces the tree's root.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rule<'a> {
    /// Its name in the description.
    pub name: &'a str,
    /// The features without which it is off.
    pub requires: &'a [FeatureId],
    /// What it matches.
    pub pattern: Pattern<'a>,
    /// What must hold of the match.
    pub when: &'a [Expr<'a>],
    /// What yields the values that replace the root's results.
    pub body: Expr<'a>,
}

impl<'a> Rule<'a> {
    /// A rule that does nothing to what `pattern` matches, until it is given a body.
    pub const fn new(name: &'a str, pattern: Pattern<'a>) -> Self {
        Self { name, requires: &[], pattern, when: &[], body: Expr::Block(&[]) }
    }

    setters! { requires: &'a [FeatureId], when: &'a [Expr<'a>], body: Expr<'a> }
}

/// What an operand must look like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pattern<'a> {
    /// Anything.
    Any,
    /// Names what the inner pattern matches. A name met twice must be the same thing both times.
    Bind(&'a str, &'a Pattern<'a>),
    /// A value that passes the test and matches the inner pattern.
    Is(Test<'a>, &'a Pattern<'a>),
    /// This integer, as an immediate or as a constant value.
    Int(i64),
    /// This predicate.
    Predicate(Predicate),
    /// The first result of an instruction whose inputs match these patterns.
    Inst(OpcodeId, &'a [Pattern<'a>]),
    /// What one of the matcher's cases accepts, with outputs that match these patterns.
    Operand(&'a OperandMatcher<'a>, &'a [Pattern<'a>]),
    /// A value that is put together from pieces which all match. A name of a value stands for the
    /// list of what it is in each piece; any other must be the same thing in all.
    EachElement(&'a Pattern<'a>),
}

impl Pattern<'_> {
    /// The opcode at the top of the tree.
    #[inline]
    pub fn opcode(&self) -> Option<OpcodeId> {
        let mut top = self;
        while let Self::Bind(_, inner) | Self::Is(_, inner) = top {
            top = inner;
        }
        if let Self::Inst(opcode, _) = *top { Some(opcode) } else { None }
    }
}

/// A named way to take an operand apart, such as an addressing mode.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OperandMatcher<'a> {
    /// Its name in the description.
    pub name: &'a str,
    /// Tried in order. The body of the first that matches yields the list of outputs.
    pub cases: &'a [Rule<'a>],
}

impl<'a> OperandMatcher<'a> {
    /// A matcher with these cases.
    pub const fn new(name: &'a str, cases: &'a [Rule<'a>]) -> Self {
        Self { name, cases }
    }
}
