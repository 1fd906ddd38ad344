//! Changes to a record under construction: parents, new fields, `let`s and substitution.

use smallvec::SmallVec;

use super::pass::Pass;
use super::{Binding, Evaluator, Failed, Outcome, Subject};
use crate::limits::Limit;
use crate::store::{
    Application, ArgumentKey, ClassId, Field, Layout, Lets, OpenSlots, Parameter, RecordBody, Step,
    Term, Type, Val,
};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;
use crate::{Diagnostic, Span};

impl Evaluator {
    /// Makes `record` a subclass. `name` is what the parent's `NAME` stands for.
    pub(crate) fn inherit(
        &mut self,
        record: &mut RecordBody,
        parent: &Application,
        name: Val,
        span: Span,
    ) -> Outcome<()> {
        let class = parent.class;
        self.check_parent(record, class).map_err(|failed| self.place(failed, span))?;
        self.take_fields(record, class).map_err(|failed| self.place(failed, span))?;

        let (start, epoch) = (self.bindings.len(), self.epoch.advance());
        let definition = &self.store.classes[class];
        push_arguments(&mut self.bindings, &definition.parameters, &parent.arguments);
        self.bindings.push(Binding::new(definition.name_variable, name));
        self.with_pushed(start, Subject::Unfinished, epoch, |this, pass| {
            this.resolve_record(record, &pass)
        })
    }

    fn check_parent(&mut self, record: &RecordBody, class: ClassId) -> Outcome<()> {
        let definition = &self.store.classes[class];
        if definition.broken {
            return Err(self.fail_again());
        }
        if self.store.any_is_a(self.store.parents(record.parents), class) {
            return self.refuse(format!(
                "already a subclass of `{}`",
                self.store.symbols.show(definition.name)
            ));
        }
        let count = self.store.superclass_count(record.parents) + definition.superclass_count + 1;
        self.within(Limit::Superclasses, count)
    }

    /// Copies in the fields and checks of `class`, with its template arguments still in them.
    pub(super) fn take_fields(&mut self, record: &mut RecordBody, class: ClassId) -> Outcome<()> {
        record.parents = self.store.add_parent(record.parents, class);
        self.store.trails.push(&mut record.trail, Step::Parent(class));
        let RecordBody { row, checks, .. } = &self.store.classes[class].body;
        self.spend(row.len() / 4 + checks.len() + self.store.parents(record.parents).len())?;
        let parent = &self.store.classes[class].body;
        record.checks.extend_from_slice(&parent.checks);
        if record.row.is_empty() {
            record.layout = parent.layout;
            record.row.clone_from(&parent.row);
            return Ok(());
        }
        let (own_count, inherited) = (record.row.len(), parent.layout);
        let merge = self.store.layouts.merge(record.layout, inherited);
        record.layout = merge.layout;
        record.row.reserve_exact(self.store.layouts.fields(merge.layout).len() - own_count);
        if merge.types_agree {
            record.row.resize(self.store.layouts.fields(merge.layout).len(), Val::UNSET);
            let inherited = merge.slots.iter().zip(&self.store.classes[class].body.row);
            inherited.for_each(|(&slot, &value)| record.row[slot as usize] = value);
            return Ok(());
        }
        for (index, &slot) in merge.slots.iter().enumerate() {
            let (slot, value) = (slot as usize, self.store.classes[class].body.row[index]);
            if slot >= own_count {
                record.row.push(value);
                continue;
            }
            let field = self.store.layouts.fields(merge.layout)[slot];
            let same_type = field.ty == self.store.layouts.fields(inherited)[index].ty;
            record.row[slot] = if same_type { value } else { self.fit(value.read(), field)? };
        }
        Ok(())
    }

    /// Adds an unset field. Declaring one again only unsets it.
    pub(crate) fn declare(
        &mut self,
        record: &mut RecordBody,
        field: Field,
        span: Span,
    ) -> Outcome<()> {
        self.store.trails.push(&mut record.trail, Step::Declare(field.name, span));
        self.spend(self.store.types.width(field.ty).unwrap_or(1) as usize)?;
        let unset = self.fit(Val::UNSET, field)?;
        match self.store.layouts.slot(record.layout, field.name) {
            Some(slot) => {
                record.row[slot] =
                    self.fit(unset, self.store.layouts.fields(record.layout)[slot])?
            }
            None => {
                record.layout = self.store.layouts.extend(record.layout, field);
                record.row.push(unset);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn fit(&mut self, value: Val, field: Field) -> Outcome {
        self.store.fit(value, field.ty).ok_or_else(|| self.does_not_fit(value, field))
    }

    #[cold]
    fn does_not_fit(&mut self, value: Val, field: Field) -> Failed {
        let wanted = format!("the field `{}`", self.store.symbols.show(field.name));
        self.mismatch(&wanted, field.ty, value)
    }

    #[cold]
    pub(crate) fn mismatch(&mut self, what: &str, wanted: Type, value: Val) -> Failed {
        let (wanted, found) = (self.show_type(wanted), self.show_type(self.store.type_of(value)));
        let value = self.show(value);
        self.fail(Diagnostic::error(format!(
            "{what} has type `{wanted}`, but `{value}` has type `{found}`"
        )))
    }

    pub(crate) fn slot_of(
        &mut self,
        record: &RecordBody,
        name: Symbol,
        span: Span,
    ) -> Outcome<usize> {
        self.slots.get(&self.store.layouts, record.layout, name).ok_or_else(|| {
            let names =
                |this: &Self| this.store.fields(record).map(|(field, _)| field.name).collect();
            self.unknown("field", name, Some(span), names)
        })
    }

    /// Sets a field, or only some of its `bits`, which are listed from the value's lowest up.
    #[inline]
    pub(crate) fn assign(
        &mut self,
        record: &mut RecordBody,
        slot: usize,
        bits: &[u32],
        value: Val,
    ) -> Outcome<()> {
        let field = self.store.layouts.fields(record.layout)[slot];
        record.row[slot] = match self.store.term(value) {
            _ if !bits.is_empty() => self.with_bits(record.row[slot], field, bits, value)?,
            Term::Var { name, .. } if name == field.name => {
                return self
                    .refuse(format!("`{}` is set to itself", self.store.symbols.show(name)));
            }
            _ => self.fit(value, field)?,
        };
        Ok(())
    }

    fn with_bits(&mut self, old: Val, field: Field, bits: &[u32], value: Val) -> Outcome {
        let name = |this: &Self| this.store.symbols.show(field.name).into_owned();
        let Some(width) = self.store.types.width(field.ty) else {
            return self.refuse(format!(
                "`{}` has type `{}`, which has no bits to set",
                name(self),
                self.show_type(field.ty)
            ));
        };
        self.spend(width as usize / 4)?;
        let ty = self.store.types.bits(bits.len() as u32);
        let value = self
            .store
            .cast(value, ty)
            .ok_or_else(|| self.mismatch("this range of bits", ty, value))?;
        let mut new = SmallVec::<[Option<Val>; 64]>::from_elem(None, width as usize);
        for (index, &bit) in (0..).zip(bits) {
            match new.get_mut(bit as usize) {
                None => {
                    return self
                        .refuse(format!("`{}` has {width} bits, so no bit {bit}", name(self)));
                }
                Some(Some(_)) => {
                    return self.refuse(format!("bit {bit} of `{}` is set twice", name(self)));
                }
                Some(unset) => *unset = Some(self.bit_of(value, index)?),
            }
        }
        let merged =
            (0..).zip(new).map(|(index, new)| new.map_or_else(|| self.bit_of(old, index), Ok));
        let merged = merged.collect::<Outcome<SmallVec<[Val; 64]>>>()?;
        Ok(self.store.bits(&merged))
    }

    /// Applies the `let`s around a statement, outermost first.
    pub(crate) fn apply_lets(&mut self, record: &mut RecordBody, lets: Lets) -> Outcome<()> {
        let Some(innermost) = lets else { return Ok(()) };
        self.store.trails.push(&mut record.trail, Step::OuterLets(innermost));
        let all: SmallVec<[_; 16]> = self.store.trails.outer_lets(lets).collect();
        self.spend(4 * all.len())?;
        for &each in all.iter().rev() {
            let each = &self.store.trails.lets[each];
            let (name, span, value, bits) = (each.name, each.span, each.value, each.bits.clone());
            let applied = self
                .slot_of(record, name, span)
                .and_then(|slot| self.assign(record, slot, &bits, value));
            applied.map_err(|failed| {
                self.amend(failed, |this, error| {
                    this.store
                        .with_defms(error.or_at(span).label(record.span, "in this record"), record)
                })
            })?;
        }
        Ok(())
    }

    pub(super) fn resolve_record(
        &mut self,
        record: &mut RecordBody,
        pass: &Pass<'_>,
    ) -> Outcome<()> {
        let name = self.resolve(record.name, pass).and_then(|name| self.check_name(name));
        record.name = name.map_err(|failed| self.blame(failed, record, None))?;
        let mut open = OpenSlots::default();
        while let Some(slot) = open.next(&record.row) {
            let resolved = self.resolve_field(record.row[slot], record.layout, slot, pass);
            record.row[slot] = resolved.map_err(|failed| self.blame(failed, record, Some(slot)))?;
        }
        for index in 0..record.checks.len() {
            let resolved = self.resolve_check(record.checks[index], pass);
            record.checks[index] = resolved.map_err(|failed| self.blame(failed, record, None))?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn resolve_field(
        &mut self,
        old: Val,
        layout: Layout,
        slot: usize,
        pass: &Pass<'_>,
    ) -> Outcome {
        match self.resolve(old, pass)? {
            same if same == old => Ok(old),
            Val::UNSET
                if matches!(self.store.term(old), Term::Unary(Operator::GetDagOpName, _)) =>
            {
                Ok(Val::BLANK)
            }
            new => self.fit(new, self.store.layouts.fields(layout)[slot]),
        }
    }

    pub(crate) fn check_name(&mut self, name: Val) -> Outcome {
        match self.store.type_of(name) {
            Type::STRING => Ok(name),
            _ => {
                self.refuse(format!("a record's name must be a string, not `{}`", self.show(name)))
            }
        }
    }

    /// Says which record, and which of its fields, was being evaluated.
    #[cold]
    pub(super) fn blame(
        &mut self,
        failed: Failed,
        record: &RecordBody,
        slot: Option<usize>,
    ) -> Failed {
        self.amend(failed, |this, mut error| {
            let store = &this.store;
            // An instance inside this record has placed the error already.
            if error.span().is_some_and(|span| span != record.span) {
                error = error.label(record.span, "needed by this record");
            }
            if let Some(field) = slot.map(|slot| store.layouts.fields(record.layout)[slot].name)
                && error.span().is_none()
            {
                let text = format!("while evaluating `{}`", store.symbols.show(field));
                error = error.label(store.field_expression(record, field), text);
            }
            store.with_defms(error.or_at(record.span), record)
        })
    }
}

/// Binds each parameter, in order, to its argument or else its default.
pub(super) fn push_arguments(
    bindings: &mut Vec<Binding>,
    parameters: &[Parameter],
    arguments: &[Val],
) {
    let start = bindings.len();
    bindings.extend(parameters.iter().map(|each| Binding::new(each.qualified, each.default)));
    for pair in arguments.chunks(2) {
        bindings[start + ArgumentKey::decode(pair[0]).slot].value = pair[1];
    }
}
