//! The walk of a pass over a value. A node is folded again only if an operand changed.

use super::pass::{Pass, Variable};
use super::{Evaluator, Outcome};
use crate::store::{InstanceId, Mask, Seq, Term, Type, Val};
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
        let is_looked_for = || node.mask.meets(Mask::VARIABLES) && pass.is_looking();
        if node.epoch == pass.epoch {
            return Ok(node.memo);
        }
        if !node.mask.meets(pass.reach) && !is_looked_for() {
            return Ok(value);
        }
        if let Term::Var { name, slot } = node.term
            && let Some(argument) = self.concrete_argument(name, slot, pass)
        {
            return Ok(argument);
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
            Term::Bits(bits) => self.rebuild_bits(value, bits, pass),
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
        for part in [start + first..start + run.len(), start..start + first] {
            for at in part {
                let old = self.scratch[at];
                if old.is_open() {
                    self.scratch[at] = self.resolve(old, pass)?;
                    changed |= self.scratch[at] != old;
                }
            }
        }
        let result = if changed { make(self, start)? } else { value };
        self.scratch.truncate(start);
        Ok(result)
    }

    #[inline(never)]
    fn rebuild_bits(&mut self, value: Val, bits: Seq, pass: &Pass<'_>) -> Outcome {
        let (start, mut changed) = (self.scratch.len(), false);
        self.scratch.extend_from_slice(self.store.items(bits));
        self.spend(bits.len() / 4)?;
        // Neighbouring bits mostly come from one value.
        let mut last = (Val::UNSET, Val::UNSET);
        for at in start..start + bits.len() {
            let old = self.scratch[at];
            if !old.is_open() {
                continue;
            }
            let new = match self.store.nodes.of(old).term {
                Term::BitOf { of, index } => {
                    if last.0 != of {
                        last = (of, self.resolve(of, pass)?);
                    }
                    if last.1 == of { old } else { self.bit_of(last.1, index)? }
                }
                _ => self.resolve(old, pass).and_then(|whole| self.bit_of(whole, 0))?,
            };
            if new != old && !(new == Val::UNSET && pass.keeps_unset_bits()) {
                self.scratch[at] = new;
                changed = true;
            }
        }
        let result = if changed { self.store.bits(&self.scratch[start..]) } else { value };
        self.scratch.truncate(start);
        Ok(result)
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
