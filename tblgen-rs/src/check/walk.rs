//! Visits all that a rule mentions, through the functions and matchers that it uses.

use rustc_hash::FxHashSet;
use tblgen_runtime::rules::{Expr, Function, Pattern, Rule, Test};

#[derive(Clone, Copy)]
pub(crate) enum Mention<'r> {
    Pattern(Pattern<'r>),
    Expr(Expr<'r>),
    Function(&'r Function<'r>),
}

/// Enters each function and matcher once.
pub(crate) struct Walk<'r, F> {
    /// `None` if it enters none.
    entered: Option<FxHashSet<&'r str>>,
    visit: F,
}

impl<'r, F: FnMut(Mention<'r>)> Walk<'r, F> {
    pub(crate) fn new(visit: F) -> Self {
        Self { entered: Some(FxHashSet::default()), visit }
    }

    /// One that stays out of functions and matchers.
    pub(crate) fn shallow(visit: F) -> Self {
        Self { entered: None, visit }
    }

    fn enters(&mut self, name: &'r str) -> bool {
        self.entered.as_mut().is_some_and(|entered| entered.insert(name))
    }

    pub(crate) fn rule(&mut self, rule: &Rule<'r>) {
        self.head(rule);
        self.expr(rule.body);
    }

    /// What decides whether `rule` matches.
    pub(crate) fn head(&mut self, rule: &Rule<'r>) {
        self.pattern(rule.pattern);
        self.exprs(rule.when);
    }

    pub(crate) fn pattern(&mut self, pattern: Pattern<'r>) {
        (self.visit)(Mention::Pattern(pattern));
        match pattern {
            Pattern::Bind(_, &inner) | Pattern::EachElement(&inner) => self.pattern(inner),
            Pattern::Is(test, &inner) => {
                self.test(test);
                self.pattern(inner);
            }
            Pattern::Inst(_, inputs) => inputs.iter().for_each(|&input| self.pattern(input)),
            Pattern::Operand(matcher, outputs) => {
                if self.enters(matcher.name) {
                    matcher.cases.iter().for_each(|case| self.rule(case));
                }
                outputs.iter().for_each(|&output| self.pattern(output));
            }
            _ => {}
        }
    }

    pub(crate) fn test(&mut self, test: Test<'r>) {
        if let Test::Set(set) = test {
            self.function(set);
        }
    }

    pub(crate) fn function(&mut self, function: &'r Function<'r>) {
        if self.enters(function.name) {
            (self.visit)(Mention::Function(function));
            self.expr(function.body);
        }
    }

    pub(crate) fn exprs(&mut self, exprs: &[Expr<'r>]) {
        exprs.iter().for_each(|&expr| self.expr(expr));
    }

    pub(crate) fn expr(&mut self, expr: Expr<'r>) {
        (self.visit)(Mention::Expr(expr));
        match expr {
            Expr::Is(test, &inner) => {
                self.test(test);
                self.expr(inner);
            }
            Expr::Let(_, &inner) | Expr::Unpack(_, &inner) | Expr::Assign(_, &inner) => {
                self.expr(inner);
            }
            Expr::Op(_, args)
            | Expr::Block(args)
            | Expr::Hook(_, args)
            | Expr::Primitive(_, args) => {
                self.exprs(args);
            }
            Expr::Repeat(_, &count, &body) => self.exprs(&[count, body]),
            Expr::Match(&subject, arms) => {
                self.expr(subject);
                arms.iter().for_each(|arm| self.expr(arm.1));
            }
            Expr::Call(function, args) => {
                self.function(function);
                self.exprs(args);
            }
            Expr::Build(build) => {
                let accesses = build.part.into_iter().chain(build.constant_access);
                accesses.for_each(|pair| self.exprs(pair));
                self.exprs(build.types);
                self.exprs(build.inputs);
            }
            _ => {}
        }
    }
}
