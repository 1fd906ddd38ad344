//! The parents and the items of a class or a def.

use super::scope::{Owner, ScopeKind};
use super::values::Lookup;
use crate::Span;
use crate::eval::{Entry, Evaluator, Outcome};
use crate::store::{Check, Class, Field, RecordBody, Step, Type, Val};
use crate::symbol::Symbol;
use crate::syntax::ast::{
    self, Assignment, Body, Broken, ClassRef, Declaration, Expr, ExprKind, Item, Name,
};
use crate::syntax::operator::Operator;

impl Evaluator {
    pub(super) fn def(&mut self, keyword: Span, name: Option<&Expr>, body: &Body) -> Outcome<()> {
        let span = name.filter(|name| starts_with_name(name)).map_or(keyword, |name| name.span);
        self.context.def = match self.record_name(name)? {
            Val::UNSET => RecordBody {
                name: self.provisional_name(),
                anonymous: true,
                span: keyword,
                ..RecordBody::default()
            },
            name => RecordBody {
                name: self.check_name(name).map_err(|failed| self.place(failed, span))?,
                span,
                ..RecordBody::default()
            },
        };
        self.context.owner = Owner::Def;
        let written = self.in_scope(ScopeKind::Record, |this| this.body(body));
        self.context.owner = Owner::Nothing;
        let record = std::mem::take(&mut self.context.def);
        written?;
        self.charge(&record)?;
        self.add_entry(Entry::Record(record))
    }

    /// The name of a `def` or `defm`, or `?`. In a multiclass, `NAME` goes in front unless it is there.
    pub(super) fn record_name(&mut self, name: Option<&Expr>) -> Outcome {
        let Some(name) = name else { return Ok(Val::UNSET) };
        let name = self.value_as(name, Some(Type::STRING), Lookup::Spelling)?;
        match self.context.multiclass.as_ref().map(|open| open.name_variable) {
            Some(variable) if !self.mentions(name, variable)? => {
                self.after_name_variable(variable, name)
            }
            _ => Ok(name),
        }
    }

    pub(super) fn after_name_variable(&mut self, variable: Symbol, name: Val) -> Outcome {
        let prefix = self.name_variable(variable);
        self.binary(Operator::StrConcat, prefix, name, Type::STRING)
    }

    /// Reports each wrong parent, or else each wrong item, and fails if there was one.
    pub(super) fn body(&mut self, body: &Body) -> Outcome<()> {
        let failures = self.failures;
        for parent in body.parents {
            self.attempt(|this| this.parent(parent));
        }
        // Without all its parents, a record lacks fields that its body may rightly use.
        let has_fields = self.failures == failures;
        if has_fields {
            self.attempt(|this| {
                this.with_record(|this, record| this.apply_lets(record, this.context.lets))
            });
        }
        for item in body.items.iter().filter(|item| has_fields || matches!(item, Item::Broken(_))) {
            self.attempt(|this| this.item(item));
        }
        if self.failures == failures { Ok(()) } else { Err(self.fail_again()) }
    }

    fn parent(&mut self, written: &ClassRef) -> Outcome<()> {
        let parent = self.application(written)?;
        let Owner::Class(class) = self.context.owner else {
            return self.with_record(|this, record| {
                this.note_arguments(
                    &mut record.trail,
                    &parent,
                    written.arguments.iter().map(|each| each.value.span),
                );
                this.inherit(record, &parent, record.name, written.name.span)
            });
        };
        if self.store.any_is_a(&[parent.class], class) {
            return self.refuse_at(written.name.span, "a class cannot inherit from itself");
        }
        let name = self.name_variable(self.store.classes[class].name_variable);
        self.with_record(|this, record| this.inherit(record, &parent, name, written.name.span))?;
        self.store.note_new_parent(class, parent.class);
        let Class { is_parent, superclass_count, parameters, .. } = &self.store.classes[class];
        let heirs_sought = if *is_parent { self.store.classes.len() } else { 0 };
        self.spend(2 * (heirs_sought + superclass_count + parameters.len()))?;
        self.settle_defaults(class)
    }

    fn item(&mut self, item: &Item) -> Outcome<()> {
        match item {
            Item::Declaration(declaration) => self.field(declaration),
            Item::Let(assignment) => self.let_item(assignment),
            Item::Defvar(name, value) => {
                self.defvar(*name, value).inspect_err(|_| self.names.lose(name.symbol, false))
            }
            Item::Check(check) => {
                let check = self.check(check)?;
                self.with_record(|_, record| {
                    record.checks.push(check);
                    Ok(())
                })
            }
            Item::Broken(broken) => self.broken(broken),
        }
    }

    pub(super) fn broken(&mut self, broken: &Broken) -> Outcome<()> {
        broken.names.iter().for_each(|&(name, is_stem)| self.names.lose(name, is_stem));
        Err(match broken.error {
            Some(mistake) => self.fail(mistake.diagnose(&self.sources)),
            None => self.fail_again(),
        })
    }

    /// The type of a field or a template argument, once its name is seen to be allowed.
    pub(super) fn declared_type(
        &mut self,
        Declaration { ty, name, .. }: &Declaration,
    ) -> Outcome<Type> {
        let ty = self.type_expr(ty).inspect_err(|_| self.names.lose(name.symbol, false))?;
        if name.symbol == Symbol::NAME {
            self.refuse_at(name.span, "`NAME` is reserved")
        } else {
            Ok(ty)
        }
    }

    fn field(&mut self, declaration: &Declaration) -> Outcome<()> {
        let (ty, name) = (self.declared_type(declaration)?, declaration.name);
        self.check_new_local(name)?;
        let field = Field { name: name.symbol, ty, lenient: declaration.is_field };
        self.with_record(|this, record| this.declare(record, field, name.span))
            .map_err(|failed| self.place(failed, name.span))?;
        declaration.value.as_ref().map_or(Ok(()), |value| self.set_field(name, &[], value, ty))
    }

    fn let_item(&mut self, Assignment { name, bits, value }: &Assignment) -> Outcome<()> {
        let bits = self.bit_indices(bits)?;
        let ty = self.with_record(|this, record| {
            let slot = this.slot_of(record, name.symbol, name.span)?;
            this.store.trails.push(&mut record.trail, Step::Let(name.symbol, name.span));
            Ok(this.store.layouts.fields(record.layout)[slot].ty)
        })?;
        let is_range = !bits.is_empty() && self.store.types.width(ty).is_some();
        let ty = if is_range { self.store.types.bits(bits.len() as u32) } else { ty };
        self.set_field(*name, &bits, value, ty)
    }

    fn set_field(&mut self, name: Name, bits: &[u32], expr: &Expr, ty: Type) -> Outcome<()> {
        let value = self.value(expr, Some(ty))?;
        let set = self.with_record(|this, record| {
            let slot = this.slot_of(record, name.symbol, name.span)?;
            this.assign(record, slot, bits, value)
        });
        set.map_err(|failed| {
            let failed = self.place(failed, if bits.is_empty() { expr.span } else { name.span });
            self.mention(failed, name.span, "set here")
        })
    }

    fn check_new_local(&mut self, name: Name) -> Outcome<()> {
        match self.context.scopes.last() {
            Some(scope) if scope.locals.contains_key(&name.symbol) => {
                Err(self.defined_twice(name, None))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn defvar(&mut self, name: Name, value: &Expr) -> Outcome<()> {
        self.check_new_local(name)?;
        if self.has_field(name.symbol) {
            return self.refuse_at(
                name.span,
                format!("`{}` is a field already", self.store.symbols.show(name.symbol)),
            );
        }
        if self.context.scopes.is_empty() {
            self.check_new_global(name)?;
        }
        let value = self.value(value, None)?;
        let home = self
            .context
            .scopes
            .last_mut()
            .map_or(&mut self.store.globals, |scope| &mut scope.locals);
        home.insert(name.symbol, value);
        Ok(())
    }

    pub(super) fn check(&mut self, check: &ast::Check) -> Outcome<Check> {
        Ok(match check {
            ast::Check::Assert { condition, message } => Check {
                span: condition.span,
                condition: Some(self.value(condition, None)?),
                message: self.value(message, None)?,
            },
            ast::Check::Dump(span, message) => {
                let value = self.value(message, None)?;
                let message = if value.as_def().is_some() {
                    self.unary(Operator::Repr, value, Type::STRING)?
                } else {
                    value
                };
                Check { span: *span, condition: None, message }
            }
        })
    }
}

fn starts_with_name(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Paste(left, _) | ExprKind::Field(left, _) | ExprKind::Slice(left, ..) => {
            starts_with_name(left)
        }
        kind => matches!(kind, ExprKind::Name(_) | ExprKind::Instance(_)),
    }
}
