//! The walk of a pass over a value. A node is folded again only if an operand changed.

use super::pass::{Pass, Variable};
use super::{Evaluator, Outcome};
use crate::store::{InstanceId, Mask, Seq, Stretch, StretchId, Term, Type, Val};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;

impl Evaluator {
    #[inline(always)]
    pub(super) fn resolve(&mut self, value: Val, pass: &Pass<'_>) -> Outcome {
        if !value.is_open() {
            return Ok(value);
        }
        let node = self.store.nodes.of(value);
        if !node.mask.meets(pass.reach) && !pass.watched {
            return Ok(value);
        }
        self.recall(value, pass)
    }

    /// Tries what is cheaper than a visit.
    #[inline(never)]
    fn recall(&mut self, value: Val, pass: &Pass<'_>) -> Outcome {
        let node = self.store.nodes.of(value);
        if node.epoch == pass.epoch {
            return Ok(node.memo);
        }
        if !node.mask.meets(pass.reach) {
            return self.recall_for_watch(value, pass);
        }
        match node.term {
            Term::Var { name, slot } => self.visit_variable(value, name, slot, pass),
            Term::FieldOf { of, name } => self.visit_field(value, of, name, pass),
            _ => self.visit(value, pass),
        }
    }

    #[inline(never)]
    fn recall_for_watch(&mut self, value: Val, pass: &Pass<'_>) -> Outcome {
        let is_looked_for = self.store.mask_of(value).meets(Mask::VARIABLES) && pass.is_looking();
        if is_looked_for { self.visit(value, pass) } else { Ok(value) }
    }

    #[inline(never)]
    fn visit_variable(&mut self, value: Val, name: Symbol, slot: u32, pass: &Pass<'_>) -> Outcome {
        match self.concrete_value(name, slot, pass) {
            Some(known) => Ok(known),
            None => self.visit(value, pass),
        }
    }

    #[inline(never)]
    fn visit_field(&mut self, value: Val, of: Val, field: Symbol, pass: &Pass<'_>) -> Outcome {
        if of.is_open()
            && let Term::Var { name, slot } = self.store.nodes.of(of).term
            && let Some(record) = self.concrete_value(name, slot, pass)
            && let Some(known) = self.concrete_field(record, field, pass.subject)
        {
            return Ok(known);
        }
        self.visit(value, pass)
    }

    #[inline(never)]
    fn visit(&mut self, value: Val, pass: &Pass<'_>) -> Outcome {
        self.spend(1)?;
        let cycles_met = self.cycles_met;
        let result = self.deeper(|this| this.rebuild(value, pass))?;
        if cycles_met == self.cycles_met {
            self.store.nodes.remember(value, pass.epoch, result);
        }
        Ok(result)
    }

    #[inline]
    fn rebuild(&mut self, value: Val, pass: &Pass<'_>) -> Outcome {
        let node = self.store.nodes.of(value);
        let (term, ty) = (node.term, node.ty);
        match term {
            Term::Var { name, slot } => {
                Ok(self.look_up(Variable::Named { name, slot }, pass)?.unwrap_or(value))
            }
            Term::AnonymousName(name) => {
                let settled = if pass.is_final { Val::string(name) } else { value };
                Ok(self.look_up(Variable::AnonymousName(value), pass)?.unwrap_or(settled))
            }
            Term::BitOf { of, index } => match self.resolve(of, pass)? {
                same if same == of => Ok(value),
                changed => self.bit_of(changed, index),
            },
            Term::FieldOf { of, name } => match self.resolve(of, pass)? {
                same if same == of => Ok(value),
                changed => self.field_of(changed, name, ty, pass.subject),
            },
            Term::Unary(operator, a) => match self.resolve(a, pass)? {
                same if same == a && !(pass.is_final && operator == Operator::Cast) => Ok(value),
                a if operator == Operator::Cast => {
                    self.explicit_cast(a, ty, pass.subject, pass.is_final)
                }
                a => self.unary(operator, a, ty),
            },
            Term::Query(operator, of, a) => match self.resolve(a, pass)? {
                same if same == a && !(pass.is_final && operator != Operator::IsA) => Ok(value),
                a => self.query(operator, of, a, pass.subject, pass.is_final),
            },
            Term::Binary(operator, a, b) => {
                let new_a = self.resolve(a, pass)?;
                if let Some(decided) = self.store.short_circuit(operator, new_a) {
                    return Ok(self.store.int(decided));
                }
                let new_b = self.resolve(b, pass)?;
                if (new_a, new_b) == (a, b) {
                    Ok(value)
                } else {
                    self.binary(operator, new_a, new_b, ty)
                }
            }
            Term::Ternary(operator, a, b, c) => {
                self.rebuild_ternary(value, operator, [a, b, c], ty, pass)
            }
            Term::Bits(bits, stretches) => self.rebuild_bits(value, bits, stretches, pass),
            Term::List(items, ..) => self.rebuild_run(value, items, 0, pass, |this, start| {
                let list = this.store.list(ty, &this.scratch[start..]);
                this.admit(list, items.len())
            }),
            // The operator comes after the arguments, which shows in anonymous records' numbers.
            Term::Dag(parts, ..) => self.rebuild_run(value, parts, 1, pass, |this, start| {
                let dag = this.store.dag(&this.scratch[start..]);
                this.admit(dag, parts.len())
            }),
            Term::Cond(arms) => {
                self.rebuild_run(value, arms, 0, pass, |this, start| this.cond_on_stack(start, ty))
            }
            Term::Foldl(parts) => self.rebuild_foldl(value, parts, ty, pass),
            Term::Instance(instance, arguments) => {
                self.rebuild_instance(value, instance, arguments, pass)
            }
            Term::Unset
            | Term::Bit(_)
            | Term::Int(_)
            | Term::Str { .. }
            | Term::Def(_)
            | Term::Word { .. } => Ok(value),
        }
    }

    #[inline]
    fn rebuild_ternary(
        &mut self,
        value: Val,
        operator: Operator,
        [a, b, c]: [Val; 3],
        ty: Type,
        pass: &Pass<'_>,
    ) -> Outcome {
        let new_a = self.resolve(a, pass)?;
        // Only a condition that this very pass decides spares the other arm.
        if operator == Operator::If
            && let Some(condition) = self.store.as_int(new_a)
        {
            return self.resolve(if condition != 0 { b } else { c }, pass);
        }
        let new_b = self.resolve(b, pass)?;
        let new_c = match operator {
            Operator::Foreach | Operator::Filter => self.resolve_body(c, [a, a], pass)?,
            _ => self.resolve(c, pass)?,
        };
        match [new_a, new_b, new_c] {
            same if same == [a, b, c] => Ok(value),
            changed => self.ternary(operator, changed, ty, pass.subject),
        }
    }

    #[inline(never)]
    fn resolve_body(&mut self, body: Val, variables: [Val; 2], pass: &Pass<'_>) -> Outcome {
        let shadow = self.shadow(pass, variables);
        self.resolve(body, &shadow)
    }

    #[inline(never)]
    fn rebuild_foldl(&mut self, value: Val, parts: Seq, ty: Type, pass: &Pass<'_>) -> Outcome {
        let old @ [start, list, total, item, body] =
            std::array::from_fn(|at| self.store.item(parts, at));
        let (start, list) = (self.resolve(start, pass)?, self.resolve(list, pass)?);
        let new = [start, list, total, item, self.resolve_body(body, [total, item], pass)?];
        if new == old { Ok(value) } else { self.foldl(new, ty, pass.subject) }
    }

    #[inline(never)]
    fn rebuild_instance(
        &mut self,
        value: Val,
        instance: InstanceId,
        arguments: Seq,
        pass: &Pass<'_>,
    ) -> Outcome {
        let watch = self.watch(Some(pass));
        self.rebuild_run(value, arguments, 0, &watch, |this, start| {
            let old = &this.store.instances[instance];
            let new = this.store.instance(old.class, &this.scratch[start..], old.span);
            if watch.found_unresolved() { Ok(new) } else { this.instantiate(new) }
        })
    }

    /// Resolves a run onto the scratch stack, from its item `first` round to those before that.
    /// If it changed, `make` builds from where it starts.
    #[inline(never)]
    fn rebuild_run(
        &mut self,
        value: Val,
        run: Seq,
        first: usize,
        pass: &Pass<'_>,
        make: impl FnOnce(&mut Self, usize) -> Outcome,
    ) -> Outcome {
        let (start, mut changed) = (self.scratch.len(), false);
        self.scratch.extend_from_slice(self.store.items(run));
        self.spend(run.len() / 4)?;
        let mut resolve = |this: &mut Self, at: usize| {
            let old = this.scratch[at];
            if old.is_open() {
                let new = this.resolve(old, pass)?;
                (this.scratch[at], changed) = (new, changed | (new != old));
            }
            Ok(())
        };
        for at in start + first..start + run.len() {
            resolve(self, at)?;
        }
        for at in start..start + first {
            resolve(self, at)?;
        }
        let result = if changed { make(self, start)? } else { value };
        self.scratch.truncate(start);
        Ok(result)
    }

    #[inline(never)]
    fn rebuild_bits(
        &mut self,
        value: Val,
        bits: Seq,
        mut stretches: StretchId,
        pass: &Pass<'_>,
    ) -> Outcome {
        let (start, mut changed) = (self.scratch.len(), false);
        self.spend(bits.len() / 4)?;
        let mut last = (Val::UNSET, Val::UNSET);
        while let Some((stretch, next)) = self.store.nodes.stretch(stretches) {
            stretches = next;
            let source = match stretch.first {
                Some(_) if last.0 == stretch.of => last.1,
                _ => self.resolve(stretch.of, pass)?,
            };
            if stretch.first.is_some() {
                last = (stretch.of, source);
                if source == stretch.of {
                    continue;
                }
            }
            let known = self.store.known_bits(source, stretch.first.unwrap_or(0), stretch.len);
            if let Some(word) = known.filter(|_| stretch.len as usize == bits.len()) {
                return Ok(self.store.word(stretch.len, word));
            }
            if self.scratch.len() == start {
                self.scratch.extend_from_slice(self.store.items(bits));
            }
            changed |= match known {
                Some(mut word) => {
                    for bit in
                        &mut self.scratch[start + stretch.at as usize..][..stretch.len as usize]
                    {
                        (*bit, word) = (Val::bit(word & 1 == 1), word >> 1);
                    }
                    true
                }
                None => self.replace_stretch(start, stretch, source, pass)?,
            };
        }
        let result = if changed { self.store.bits(&self.scratch[start..]) } else { value };
        self.scratch.truncate(start);
        Ok(result)
    }

    /// Takes a stretch of the bits at `start` on the scratch stack from `source` instead. Says
    /// whether that changes any.
    fn replace_stretch(
        &mut self,
        start: usize,
        stretch: Stretch,
        source: Val,
        pass: &Pass<'_>,
    ) -> Outcome<bool> {
        let (first, mut changed) = (stretch.first.unwrap_or(0), false);
        for (at, index) in (start + stretch.at as usize..).zip(first..first + stretch.len) {
            let new = self.bit_of(source, index)?;
            if new != self.scratch[at] && !(new == Val::UNSET && pass.keeps_unset_bits()) {
                self.scratch[at] = new;
                changed = true;
            }
        }
        Ok(changed)
    }

    #[inline(always)]
    pub(crate) fn bit_of(&mut self, value: Val, index: u32) -> Outcome {
        self.store.bit_of(value, index).map_or_else(|| self.no_such_bit(value, index), Ok)
    }

    #[cold]
    fn no_such_bit(&mut self, value: Val, index: u32) -> Outcome {
        self.refuse(format!("`{}` has no bit {index}", self.show(value)))
    }
}
