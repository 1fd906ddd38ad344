//! Types, literals, names and suffixes.

use smallvec::SmallVec;

use super::scope::Owner;
use crate::eval::{Evaluator, Outcome};
use crate::limits::Limit;
use crate::store::{Term, Type, Val};
use crate::symbol::Symbol;
use crate::syntax::ast::{ClassRef, Expr, ExprKind, Name, TypeExpr, TypeExprKind};
use crate::syntax::operator::Operator;
use crate::{Diagnostic, Span};

/// What a name that is not local means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lookup {
    Global,
    /// Its own spelling, as in a def's name or after `#`.
    Spelling,
}

impl Evaluator {
    pub(super) fn type_expr(&mut self, ty: &TypeExpr) -> Outcome<Type> {
        Ok(match &ty.kind {
            TypeExprKind::Bit => Type::BIT,
            TypeExprKind::Int => Type::INT,
            TypeExprKind::String | TypeExprKind::Code => Type::STRING,
            TypeExprKind::Dag => Type::DAG,
            TypeExprKind::Bits(width @ ..0) => {
                return self.refuse_at(ty.span, format!("the width {width} is negative"));
            }
            &TypeExprKind::Bits(width) => {
                self.within(Limit::BitsWidth, width as usize)
                    .map_err(|failed| self.place(failed, ty.span))?;
                self.store.types.bits(width as u32)
            }
            TypeExprKind::List(element) => {
                self.type_expr(element).map(|element| self.store.types.list(element))?
            }
            &TypeExprKind::Named(symbol) => self.type_named(Name { symbol, span: ty.span })?,
        })
    }

    /// `wanted` types an empty list and is checked by some operators. The caller checks the rest.
    #[inline]
    pub(crate) fn value(&mut self, expr: &Expr, wanted: Option<Type>) -> Outcome {
        self.value_as(expr, wanted, Lookup::Global)
    }

    pub(super) fn value_as(
        &mut self,
        expr: &Expr,
        wanted: Option<Type>,
        lookup: Lookup,
    ) -> Outcome {
        let result = match &expr.kind {
            ExprKind::Unset => Ok(Val::UNSET),
            &ExprKind::Int(value) => Ok(self.store.int(value)),
            &ExprKind::Binary { value, width } => Ok(self.store.word(width, value)),
            &ExprKind::Str(text) => Ok(Val::string(text)),
            &ExprKind::Code(text) => Ok(Val::text(text, true)),
            ExprKind::Strs(parts) => {
                let joined: Vec<u8> =
                    parts.iter().flat_map(|&part| self.store.symbols.get(part)).copied().collect();
                self.text(&joined, false)
            }
            &ExprKind::Name(name) => self.named_value(name, wanted, lookup),
            ExprKind::Instance(class) => self.instance_literal(class),
            ExprKind::Bits(parts) => self.bits_literal(parts, expr.span),
            ExprKind::List(items, element) => self.list_literal(items, *element, wanted, expr.span),
            ExprKind::Dag(parts) => self.dag_literal(parts),
            ExprKind::Operation(operator, ty, operands) => {
                self.operation(*operator, *ty, operands, wanted, expr.span)
            }
            ExprKind::BitRange(base, ranges) => {
                self.value_as(base, wanted, lookup).and_then(|base| self.bit_range(base, ranges))
            }
            ExprKind::Slice(base, ranges, has_comma) => self
                .value_as(base, wanted, lookup)
                .and_then(|base| self.slice(base, ranges, *has_comma)),
            ExprKind::Field(base, field) => {
                self.value_as(base, wanted, lookup).and_then(|base| self.field_access(base, *field))
            }
            ExprKind::Paste(left, right) => self.paste(left, *right, wanted, lookup),
        };
        result.map_err(|failed| self.place(failed, expr.span))
    }

    /// A value that is not `?`, and its type.
    pub(super) fn typed_value(
        &mut self,
        expr: &Expr,
        wanted: Option<Type>,
    ) -> Outcome<(Val, Type)> {
        match self.value(expr, wanted)? {
            Val::UNSET => self.refuse_at(expr.span, "expected a value with a type, found `?`"),
            value => Ok((value, self.store.type_of(value))),
        }
    }

    #[cold]
    pub(super) fn expected<T>(&mut self, span: Span, wanted: &str, found: Type) -> Outcome<T> {
        self.refuse_at(span, format!("expected {wanted}, found `{}`", self.show_type(found)))
    }

    #[cold]
    pub(super) fn expected_type<T>(&mut self, span: Span, wanted: Type, found: Type) -> Outcome<T> {
        self.expected(span, &format!("`{}`", self.show_type(wanted)), found)
    }

    fn named_value(&mut self, name: Symbol, wanted: Option<Type>, lookup: Lookup) -> Outcome {
        self.spend(self.context.scopes.len() + self.context.binders.len())?;
        if let Some(local) = self.local(name) {
            return Ok(local);
        }
        if lookup == Lookup::Spelling {
            return Ok(Val::string(name));
        }
        if let Some(global) = self.global(name)? {
            return Ok(global);
        }
        // A def may name itself. The lookup waits until its type is complete.
        let context = &self.context;
        if context.owner == Owner::Def
            && context.multiclass.is_none()
            && context.def.name == Val::string(name)
        {
            let ty = self.store.type_with_parents(context.def.parents);
            return Ok(self.store.node(Term::Unary(Operator::Cast, Val::string(name)), ty));
        }
        if self.store.class_by_name.contains_key(&name) {
            let name = self.store.symbols.show(name);
            let error = Diagnostic::error(format!("`{name}` is a class, not a value"));
            return Err(self.fail(error.help(format!("`{name}<>` makes an instance of it"))));
        }
        let record = wanted.filter(|&wanted| self.store.types.classes(wanted).is_some());
        Err(self.unknown("name", name, None, |this| {
            let mut known = this.local_names();
            known.extend(this.store.globals.keys());
            known.extend(this.def_names(record.unwrap_or(Type::ANY_RECORD)));
            known
        }))
    }

    #[inline(never)]
    fn instance_literal(&mut self, class: &ClassRef) -> Outcome {
        let application = self.application(class)?;
        self.apply(&application, class.name.span).map_err(|failed| self.in_this_record(failed))
    }

    /// llvm-tblgen blames a failed fold on the record around it, so that place is given too.
    #[cold]
    pub(super) fn in_this_record(&mut self, failed: crate::eval::Failed) -> crate::eval::Failed {
        match self.record().map(|record| record.span) {
            Some(span) => self.mention(failed, span, "in this record"),
            None => failed,
        }
    }

    #[inline(never)]
    fn bits_literal(&mut self, parts: &[Expr], span: Span) -> Outcome {
        let mut bits = Vec::new();
        for part in parts {
            let value = self.value(part, None)?;
            let ty = self.store.type_of(value);
            // Of all that is wider than a bit, only bits and plain variables are spliced in.
            let spliced = matches!(
                self.store.term(value),
                Term::Word { .. } | Term::Bits(..) | Term::Var { .. }
            );
            match self.store.types.width(ty).filter(|_| spliced) {
                Some(width) => {
                    self.within(Limit::BitsWidth, bits.len() + width as usize)?;
                    bits.extend(
                        (0..width).rev().filter_map(|index| self.store.bit_of(value, index)),
                    );
                }
                None => match self.store.cast(value, Type::BIT) {
                    Some(bit) => bits.push(bit),
                    None => {
                        let refused = self.expected(part.span, "a bit", ty);
                        return refused
                            .map_err(|failed| self.mention(failed, span, "in these bits"));
                    }
                },
            }
        }
        self.within(Limit::BitsWidth, bits.len())?;
        self.spend(bits.len() / 4)?;
        bits.reverse();
        Ok(self.store.bits(&bits))
    }

    #[inline(never)]
    fn list_literal(
        &mut self,
        items: &[Expr],
        written: Option<&TypeExpr>,
        wanted: Option<Type>,
        span: Span,
    ) -> Outcome {
        let wanted = match wanted.map(|wanted| (wanted, self.store.types.element(wanted))) {
            Some((wanted, None)) => {
                return self.refuse(format!("expected `{}`, found a list", self.show_type(wanted)));
            }
            other => other.and_then(|(_, element)| element),
        };
        let mut values = SmallVec::<[Val; 16]>::new();
        for item in items {
            values.push(self.value(item, wanted)?);
        }
        let written = written.map(|written| self.type_expr(written)).transpose()?;
        let element = self.element_type(items, &values, written, wanted);
        let element = element.map_err(|failed| {
            let failed = self.place(failed, span);
            self.mention(failed, span.last_byte(), "in the list that ends here")
        })?;
        let ty = self.store.types.list(element);
        self.list(ty, &values)
    }

    fn element_type(
        &mut self,
        items: &[Expr],
        values: &[Val],
        written: Option<Type>,
        wanted: Option<Type>,
    ) -> Outcome<Type> {
        let join =
            |so_far, (item, &value): (&Expr, &Val)| self.join_types(so_far, value, item.span);
        let common = items.iter().zip(values).try_fold(None, join)?;
        self.check_elements(common, written, items, values)?;
        self.check_elements(written.or(common), wanted, items, values)?;
        written.or(common).or(wanted).ok_or_else(|| {
            let error = Diagnostic::error("the type of this list is not known");
            self.fail(error.help("write it after the list, as in `[]<int>`"))
        })
    }

    /// The common type of `value` and those before it. `?` goes with any.
    pub(super) fn join_types(
        &mut self,
        so_far: Option<Type>,
        value: Val,
        span: Span,
    ) -> Outcome<Option<Type>> {
        let ty = self.store.type_of(value);
        match so_far {
            _ if value == Val::UNSET => Ok(so_far),
            None => Ok(Some(ty)),
            Some(so_far) => match self.store.common_type(so_far, ty) {
                None => self.expected_type(span, so_far, ty),
                common => Ok(common),
            },
        }
    }

    fn check_elements(
        &mut self,
        element: Option<Type>,
        wanted: Option<Type>,
        items: &[Expr],
        values: &[Val],
    ) -> Outcome<()> {
        let Some((element, wanted)) =
            element.zip(wanted).filter(|&(from, to)| !self.store.converts(from, to))
        else {
            return Ok(());
        };
        let types = values.iter().map(|&value| self.store.type_of(value));
        match items
            .iter()
            .zip(types)
            .find(|&(_, ty)| ty != Type::UNSET && !self.store.converts(ty, wanted))
        {
            Some((item, ty)) => self.expected_type(item.span, wanted, ty),
            None => self.refuse(format!(
                "expected a list of `{}`, found one of `{}`",
                self.show_type(wanted),
                self.show_type(element)
            )),
        }
    }

    #[inline(never)]
    fn dag_literal(&mut self, parts: &[(Expr, Option<Symbol>)]) -> Outcome {
        let mut pairs = SmallVec::<[Val; 16]>::new();
        for (value, name) in parts {
            pairs.push(self.value(value, None)?);
            pairs.push(name.map_or(Val::UNSET, Val::string));
        }
        self.dag(&pairs)
    }

    fn field_access(&mut self, base: Val, field: Name) -> Outcome {
        if let Some(ty) = self.type_of_field(base, field.symbol) {
            return self.field_of(base, field.symbol, ty, self.context.subject());
        }
        let (store, ty) = (&self.store, self.store.type_of(base));
        let Some(classes) = store.types.classes(ty) else {
            return self.expected(field.span, "a record before `.`", ty);
        };
        if classes.iter().any(|&class| store.classes[class].broken) {
            return Err(self.fail_again());
        }
        Err(self.unknown("field", field.symbol, Some(field.span), |Self { store, .. }| {
            let classes = store.types.classes(ty).into_iter().flatten();
            let own = base.as_def().map(|def| &store.defs[def].body);
            let records = classes.map(|&class| &store.classes[class].body).chain(own);
            records.flat_map(|record| store.fields(record)).map(|(field, _)| field.name).collect()
        }))
    }

    #[inline(never)]
    fn paste(
        &mut self,
        left: &Expr,
        right: Option<&Expr>,
        wanted: Option<Type>,
        lookup: Lookup,
    ) -> Outcome {
        let first = self.value_as(left, wanted, lookup)?;
        let ty = self.store.type_of(first);
        if self.store.types.element(ty).is_some() {
            let Some(right) = right else { return Ok(first) };
            let second = self.value(right, wanted)?;
            return self.binary(Operator::ListConcat, first, second, ty);
        }
        let first = self.pasted_text(first, left.span)?;
        let second = match right {
            Some(right) => self
                .value_as(right, None, Lookup::Spelling)
                .and_then(|value| self.pasted_text(value, right.span))?,
            None => Val::string(Symbol::EMPTY),
        };
        self.binary(Operator::StrConcat, first, second, Type::STRING)
    }

    fn pasted_text(&mut self, value: Val, span: Span) -> Outcome {
        match self.store.type_of(value) {
            Type::STRING => Ok(value),
            Type::UNSET => self.refuse_at(span, "`?` cannot be pasted"),
            _ => self.explicit_cast(value, Type::STRING, self.context.subject(), false),
        }
    }
}
