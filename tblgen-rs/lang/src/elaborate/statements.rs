//! Files and statements. A statement that fails is reported, and the next one goes on.

use super::names::Defset;
use super::scope::ScopeKind;
use crate::Span;
use crate::eval::{Entry, Evaluator, Loop, Outcome};
use crate::limits::Limit;
use crate::store::{OuterLet, Type, Val, VariableKind};
use crate::symbol::Symbol;
use crate::syntax::ast::{
    Assignment, Block, Domain, Expr, Name, Statement, StatementKind, TypeExpr,
};
use crate::syntax::operator::Operator;
use crate::syntax::{Content, Feed};

impl Evaluator {
    /// Evaluates everything that `feed` brings, and then the TOML tables that nothing has named.
    pub(crate) fn run(&mut self, mut feed: Feed) {
        while !self.halted
            && let Some(content) = feed.next(&mut self.sources, &mut self.store.symbols)
        {
            match content {
                Content::TableGen(_) if self.tables.unreadable => self.halted = true,
                Content::TableGen(batch) => {
                    self.statements(batch.statements());
                    feed.give_back(batch);
                }
                Content::Toml(file) => _ = self.read_toml(file),
                Content::Error(error) => {
                    self.report(error);
                    self.halted = true;
                }
            }
        }
        self.evaluate_tables(self.waiting_tables(Type::ANY_RECORD).collect());
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        if self.context.is_outermost() {
            self.renew_steps();
        }
        let done = self.attempt(|this| {
            this.run_statement(statement).map_err(|failed| this.place(failed, statement.span))
        });
        // A loop fails with what is in it, so the outermost one speaks for those inside.
        let is_inner_loop = !self.context.is_outermost()
            && matches!(statement.kind, StatementKind::Foreach(..) | StatementKind::If(..));
        if done.is_none() && !self.halted && !is_inner_loop {
            self.names.lose_all(statement);
        }
    }

    fn run_statement(&mut self, &Statement { span, ref kind }: &Statement) -> Outcome<()> {
        use StatementKind::*;
        match kind {
            Class(..) | Multiclass(..) | Toml(_) if !self.context.is_outermost() => {
                self.refuse("this cannot stand in a multiclass, a `foreach` or an `if`")
            }
            Defset(..) if self.context.multiclass.is_some() => {
                self.refuse("`defset` cannot stand in a multiclass")
            }
            Class(name, parameters, body) => self.class(*name, parameters, body),
            Def(name, body) => self.def(span, name.as_ref(), body),
            Multiclass(name, parameters, parents, body) => {
                self.multiclass(*name, parameters, parents, body)
            }
            Defm(name, parents) => self.defm(name.as_ref(), parents),
            Defset(ty, name, body) => self.defset(ty, *name, body),
            Deftype(name, ty) => self.deftype(*name, ty),
            Defvar(name, value) => self.defvar(*name, value),
            Foreach(name, domain, body) => self.foreach(span, *name, domain, body),
            If(condition, then, otherwise) => self.if_then(span, condition, then, *otherwise),
            Let(assignments, block) => self.let_in(assignments, block),
            Check(check) => self.check(check).and_then(|check| self.add_entry(Entry::Check(check))),
            Toml(files) => self.include_toml(files),
            Broken(broken) => self.broken(broken),
        }
    }

    /// Hands an entry to the loop or multiclass around it, or else finishes it.
    pub(crate) fn add_entry(&mut self, entry: Entry) -> Outcome<()> {
        match (self.context.loops.last_mut(), &mut self.context.multiclass, entry) {
            (Some(innermost), _, entry) => innermost.entries.push(entry),
            (None, Some(_), Entry::Loop(body)) => {
                let mut entries = Vec::new();
                self.unroll(&body, Some(&mut entries))?;
                self.context
                    .multiclass
                    .iter_mut()
                    .for_each(|open| open.entries.append(&mut entries));
            }
            (None, Some(open), entry) => open.entries.push(entry),
            (None, None, entry) => self.finish_entry(entry)?,
        }
        Ok(())
    }

    fn defset(&mut self, ty: &TypeExpr, name: Name, body: &[Statement]) -> Outcome<()> {
        let list = self.type_expr(ty)?;
        let Some(element) = self.store.types.element(list) else {
            return self.expected(ty.span, "a list type", list);
        };
        self.check_new_global(name)?;
        let defset = self.names.defsets.push(Defset { span: name.span, element, members: vec![] });
        self.context.defsets.push(defset);
        self.statements(body);
        self.context.defsets.pop();
        let members = std::mem::take(&mut self.names.defsets[defset].members);
        let members = self.list(list, &members)?;
        self.store.globals.entry(name.symbol).or_insert(members);
        Ok(())
    }

    fn deftype(&mut self, name: Name, ty: &TypeExpr) -> Outcome<()> {
        let class = self
            .store
            .class_by_name
            .get(&name.symbol)
            .map(|&class| self.store.classes[class].body.span);
        if class.is_some() || self.names.aliases.contains_key(&name.symbol) {
            return Err(self.defined_twice(name, class));
        }
        let aliased = self.type_expr(ty)?;
        if self.store.types.classes(aliased).is_some() {
            return self.refuse_at(ty.span, "`deftype` cannot rename a class");
        }
        let depth =
            std::iter::successors(Some(aliased), |&ty| self.store.types.element(ty)).count();
        self.within(Limit::Nesting, depth)?;
        self.spend(depth)?;
        self.names.aliases.insert(name.symbol, aliased);
        Ok(())
    }

    fn foreach(
        &mut self,
        span: Span,
        name: Name,
        domain: &Domain,
        body: &[Statement],
    ) -> Outcome<()> {
        let list = self.domain(domain)?;
        let element = self.store.types.element(self.store.type_of(list)).unwrap_or(Type::INT);
        let variable = self.store.variable(name.symbol, element, VariableKind::Iterator);
        self.run_loop(
            span,
            Some(name.symbol),
            list,
            ScopeKind::Iterator(name.symbol, variable),
            body,
        )
    }

    /// Each branch is a loop over a list of one element or none, since the condition may not be
    /// known until a multiclass is instantiated.
    fn if_then(
        &mut self,
        span: Span,
        condition: &Expr,
        then: &[Statement],
        otherwise: Option<&[Statement]>,
    ) -> Outcome<()> {
        let condition = self.value(condition, None)?;
        let (once, never) =
            (self.list(Type::BIT_LIST, &[Val::bit(true)])?, self.list(Type::BIT_LIST, &[])?);
        for (body, arms) in [(Some(then), [once, never]), (otherwise, [never, once])] {
            let Some(body) = body else { continue };
            let list = self.ternary(
                Operator::If,
                [condition, arms[0], arms[1]],
                Type::BIT_LIST,
                self.context.subject(),
            )?;
            self.run_loop(span, None, list, ScopeKind::Block, body)?;
        }
        Ok(())
    }

    fn run_loop(
        &mut self,
        span: Span,
        variable: Option<Symbol>,
        list: Val,
        scope: ScopeKind,
        body: &[Statement],
    ) -> Outcome<()> {
        let failures = self.failures;
        self.context.loops.push(Loop { span, variable, list, entries: Vec::new() });
        self.in_scope(scope, |this| this.statements(body));
        match self.context.loops.pop() {
            Some(written) if self.failures == failures => self.add_entry(Entry::Loop(written)),
            _ => Err(self.fail_again()),
        }
    }

    fn let_in(&mut self, assignments: &[Assignment], block: &Block) -> Outcome<()> {
        let outer = self.context.lets;
        let mut lets = outer;
        for Assignment { name, bits, value } in assignments {
            let (bits, value) = (self.bit_indices(bits)?, self.value(value, None)?);
            self.store.record_bytes += size_of_val(&bits[..]);
            let each = OuterLet { outer: lets, name: name.symbol, span: name.span, bits, value };
            lets = Some(self.store.trails.lets.push(each));
        }
        self.context.lets = lets;
        match block.braced {
            true => self.in_scope(ScopeKind::Block, |this| this.statements(block.statements)),
            false => self.statements(block.statements),
        }
        self.context.lets = outer;
        Ok(())
    }
}
