//! Folding of the operators with one operand, of field access, and of those that look up defs.
//!
//! Here and in the other folds, an operator that cannot be decided yet becomes a node.

use super::{Evaluator, Outcome, Subject};
use crate::store::{DefId, Term, Type, Val};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;
use crate::{Diagnostic, output};

impl Evaluator {
    pub(crate) fn unary(&mut self, operator: Operator, a: Val, ty: Type) -> Outcome {
        let folded = self.fold_unary(operator, a, ty)?;
        Ok(folded.unwrap_or_else(|| self.store.node(Term::Unary(operator, a), ty)))
    }

    fn fold_unary(&mut self, operator: Operator, a: Val, ty: Type) -> Outcome<Option<Val>> {
        use Operator::*;
        Ok(match (operator, self.store.term(a)) {
            (Not, _) => self.store.as_int(a).map(|a| Val::flag(a == 0)),
            (Initialized, _) => (!a.is_open()).then_some(Val::flag(a != Val::UNSET)),
            (Size, _) => self.size(a).map(|size| self.store.int(size as i64)),
            (Empty, _) => self.size(a).map(|size| Val::flag(size == 0)),
            (LogTwo, _) => match self.store.as_int(a) {
                Some(a @ ..=0) => return self.refuse(format!("`!logtwo` of {a} is undefined")),
                a => a.map(|a| self.store.int(a.ilog2().into())),
            },
            (Head | Tail, Term::List(items, ..)) => match self.store.items(items) {
                [] => return self.refuse(format!("`{}` of an empty list", operator.name())),
                [head, ..] if operator == Head => Some(*head),
                [_, tail @ ..] => Some(self.list(self.store.type_of(a), &Vec::from(tail))?),
            },
            (ListFlatten, Term::List(..)) => self.flatten(a)?,
            (ToLower | ToUpper, Term::Str { text, .. }) => {
                let text = self.store.symbols.get(text);
                let changed = if operator == ToLower {
                    text.to_ascii_lowercase()
                } else {
                    text.to_ascii_uppercase()
                };
                Some(self.text(&changed, false)?)
            }
            (Repr, _) if !a.is_open() => match output::repr(&self.store, a) {
                Ok(text) => Some(self.text(&text, false)?),
                Err(limit) => return Err(self.exceed(limit)),
            },
            (GetDagOp, Term::Dag(parts, ..)) => Some(self.dag_operator(parts, ty)?),
            (GetDagOpName, Term::Dag(parts, ..)) => Some(self.store.item(parts, 1)),
            _ => None,
        })
    }

    fn size(&self, value: Val) -> Option<usize> {
        match self.store.term(value) {
            Term::List(items, ..) => Some(items.len()),
            Term::Dag(parts, ..) => Some(parts.len() / 2 - 1),
            Term::Str { text, .. } => Some(self.store.symbols.get(text).len()),
            _ => None,
        }
    }

    fn flatten(&mut self, list: Val) -> Outcome<Option<Val>> {
        let store = &self.store;
        let inner = store.types.element(store.type_of(list));
        let Some(inner) = inner.filter(|&inner| store.types.element(inner).is_some()) else {
            return Ok(Some(list));
        };
        let lists = store.as_list(list).map_or(&[][..], |lists| store.items(lists));
        let parts: Option<Vec<_>> =
            lists.iter().map(|&each| Some(store.items(store.as_list(each)?))).collect();
        parts.map(|parts| parts.concat()).map(|items| self.list(inner, &items)).transpose()
    }

    /// `of.name`. `ty` is the field's type, for when `of` has stopped being a record.
    pub(crate) fn field_of(
        &mut self,
        of: Val,
        name: Symbol,
        ty: Type,
        subject: Subject,
    ) -> Outcome {
        if let Some(value) = self.concrete_field(of, name, subject) {
            return Ok(value);
        }
        if of.as_def().is_some_and(|def| subject == Subject::Def(def)) {
            let name = self.store.symbols.show(name);
            return Err(self.fail(
                Diagnostic::error(format!(
                    "`{}` reads its own field `{name}` through its name",
                    self.show(of)
                ))
                .help(format!("write just `{name}`")),
            ));
        }
        let ty = self.type_of_field(of, name).unwrap_or(ty);
        Ok(self.store.node(Term::FieldOf { of, name }, ty))
    }

    #[inline(always)]
    pub(super) fn concrete_field(
        &mut self,
        of: Val,
        name: Symbol,
        subject: Subject,
    ) -> Option<Val> {
        let def = of.as_def().filter(|&def| subject != Subject::Def(def))?;
        let body = &self.store.defs[def].body;
        let value = body.row.get(self.slots.get(&self.store.layouts, body.layout, name)?)?;
        (!value.is_open()).then(|| value.read())
    }

    /// A def may have fields that none of its classes has.
    pub(crate) fn type_of_field(&self, of: Val, name: Symbol) -> Option<Type> {
        let Some(def) = of.as_def() else {
            return self.store.field_type(self.store.type_of(of), name);
        };
        let (layouts, layout) = (&self.store.layouts, self.store.defs[def].body.layout);
        Some(layouts.fields(layout)[layouts.slot(layout, name)?].ty)
    }

    pub(crate) fn explicit_cast(
        &mut self,
        a: Val,
        ty: Type,
        subject: Subject,
        is_final: bool,
    ) -> Outcome {
        let folded = match (self.store.term(a), self.store.as_int(a)) {
            (Term::Def(def), _) if ty == Type::STRING => {
                Some(Val::string(self.store.defs[def].name))
            }
            (_, Some(number)) if ty == Type::STRING => {
                Some(self.store.string(itoa::Buffer::new().format(number).as_bytes()))
            }
            (Term::Str { text, .. }, _) if self.store.types.classes(ty).is_some() => {
                self.def_of_type(text, ty, subject, is_final)?
            }
            _ => self.store.convert(a, ty),
        };
        Ok(folded.unwrap_or_else(|| self.store.node(Term::Unary(Operator::Cast, a), ty)))
    }

    fn def_of_type(
        &mut self,
        name: Symbol,
        ty: Type,
        subject: Subject,
        is_final: bool,
    ) -> Outcome<Option<Val>> {
        match self.visible_def(name, subject, is_final)? {
            Some(def) if self.store.is_a(self.store.defs[def].ty, ty) => Ok(Some(Val::def(def))),
            Some(def) => {
                let message = format!(
                    "`{}` is not a `{}`",
                    self.store.symbols.show(name),
                    self.show_type(ty)
                );
                Err(self.fail(
                    Diagnostic::error(message)
                        .label(self.store.defs[def].body.span, "defined here"),
                ))
            }
            None if is_final => Err(self.unknown_def(name, ty, None)),
            None => Ok(None),
        }
    }

    /// A record sees itself only in its final pass, when its type is settled.
    fn visible_def(
        &mut self,
        name: Symbol,
        subject: Subject,
        is_final: bool,
    ) -> Outcome<Option<DefId>> {
        match subject {
            Subject::Def(own) if self.store.defs[own].name == name => Ok(is_final.then_some(own)),
            _ => self.find_def(name),
        }
    }

    /// `!isa<of>(a)`, `!exists<of>(a)` or `!instances<of>(a)`.
    pub(crate) fn query(
        &mut self,
        operator: Operator,
        of: Type,
        a: Val,
        subject: Subject,
        is_final: bool,
    ) -> Outcome {
        let ty =
            if operator == Operator::Instances { self.store.types.list(of) } else { Type::INT };
        let folded = match (operator, a.as_text()) {
            (Operator::IsA, _) => self.is_a(a, of).map(Val::flag),
            (Operator::Exists, Some(name)) => match self.visible_def(name, subject, is_final)? {
                Some(def) => Some(Val::flag(self.store.is_a(self.store.defs[def].ty, of))),
                None => is_final.then_some(Val::flag(false)),
            },
            (Operator::Instances, Some(regex)) if is_final || subject == Subject::Nothing => {
                let found = self.instances(of, regex)?;
                Some(self.list(ty, &found)?)
            }
            _ => None,
        };
        Ok(folded.unwrap_or_else(|| self.store.node(Term::Query(operator, of, a), ty)))
    }

    fn is_a(&self, value: Val, ty: Type) -> Option<bool> {
        let own = self.store.type_of(value);
        if value == Val::UNSET {
            return None;
        }
        if self.store.converts(own, ty) {
            return Some(true);
        }
        // An open value may yet turn out to be of a subclass.
        (!value.is_open() || self.store.types.classes(ty).is_none()).then_some(false)
    }

    fn instances(&mut self, ty: Type, regex: Symbol) -> Outcome<Vec<Val>> {
        self.compile_regex(regex)?;
        let Some(&[class]) = self.store.types.classes(ty) else { return Ok(Vec::new()) };
        self.evaluate_tables_of(class)?;
        // Descriptions ask again and again, so each call looks only at the defs that are new.
        let (seen, mut members) = self.names.members.remove(&ty).unwrap_or_default();
        let store = &self.store;
        let new = store.published[seen..].iter();
        members.extend(new.filter(|&&def| store.is_a(store.defs[def].ty, ty)));
        self.spend(self.store.published.len() - seen)?;

        let mut found = Vec::new();
        for &def in &members {
            if self.matches(self.store.defs[def].name, regex)? {
                found.push(def);
            }
        }
        self.names.members.insert(ty, (self.store.published.len(), members));
        self.spend(16 * found.len())?;
        self.store.sort_naturally(&mut found);
        Ok(found.into_iter().map(Val::def).collect())
    }
}
